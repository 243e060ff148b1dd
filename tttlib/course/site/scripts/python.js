// A worker that takes one request at a time, and is replaced if a request takes too long.

export class CannotLoad extends Error {}
export class CannotFetch extends CannotLoad {} // a file that one request needs; Python goes on
export class TooSlow extends Error {}
export class Crashed extends Error {} // out of memory, or of stack
export class Stopped extends Error {}

export const NO_FILE = "This needs another file from the site, which couldn’t be fetched. Check your connection, and try again.";

export const ENDLESS_RECURSION =
  "A function keeps calling itself, and never reaches a case that stops: endless recursion. " +
  "Check that it has such a case, and that each call comes closer to it.";

// Under @cache, the browser's own stack gives out before Python notices.
export const isEndlessRecursion = (error) => /call stack|recursion/i.test(error.message);

const SECONDS_TO_DOWNLOAD = 240;
const WORKER = new URL("worker.js", import.meta.url).href;
// An iPad says that it is a Mac, and only the page can tell by its touch screen.
const IS_IOS = /iPad|iPhone/.test(navigator.userAgent) || (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1);

export class Python {
  #worker = null;
  #last = Promise.resolve();
  #abandon = null; // gives up the reply that is awaited
  running = null; // the job of the box whose code is running, which may be for long
  starts = 0; // what Python knew is lost when this goes up

  // `lesson` is what visit.py needs to know first.
  constructor(lesson) {
    this.lesson = lesson;
  }

  // `onNews` hears { started: true } once Python is free and loaded, and then whatever Python tells.
  ask(request, seconds, onNews = () => {}) {
    const reply = this.#last.then(async () => {
      if (!this.#worker) await this.#start();
      const awaited = this.#reply(seconds, false, onNews);
      onNews({ started: true });
      this.#worker?.postMessage(request);
      return awaited;
    });
    this.#last = reply.catch(() => {});
    return reply;
  }

  // The request in hand fails with Stopped. Those that wait go on, in a new worker.
  stop() {
    if (this.#abandon) this.#abandon(new Stopped());
    else this.#end();
  }

  async #start() {
    if (!this.lesson.live || !window.Worker) throw new CannotLoad();
    const address = window.retypedScript ? await retypedScript(WORKER).catch(() => WORKER) : WORKER;
    this.#worker = new Worker(address, { type: "module", name: IS_IOS ? "iOS" : "" });
    await this.#reply(0, true);
    this.#worker.postMessage({ do: "begin", answers: this.lesson.answers });
    await this.#reply(SECONDS_TO_DOWNLOAD);
  }

  #end() {
    if (!this.#worker) return;
    this.#worker.terminate();
    this.#worker.onmessage = null;
    this.#worker = null;
    this.starts += 1;
  }

  #reply(seconds, downloading = false, onNews = () => {}) {
    return new Promise((resolve, reject) => {
      const settle = () => {
        clearInterval(clock);
        this.#abandon = null;
      };
      const stop = (error) => {
        settle();
        if (!(error instanceof CannotFetch)) this.#end();
        if (error instanceof CannotLoad) dispatchEvent(new Event("python-failed")); // see start.js
        reject(error);
      };
      this.#abandon = stop;
      // Counting ticks, not reading the time, lets a device sleep in the middle of a request.
      const spent = { downloading: 0, working: 0 };
      const clock = setInterval(() => {
        spent[downloading ? "downloading" : "working"] += 1;
        if (spent.downloading > SECONDS_TO_DOWNLOAD) stop(new CannotLoad("timed out"));
        else if (spent.working > seconds) stop(new TooSlow());
      }, 1000);
      this.#worker.onerror = () => stop(new CannotLoad("worker.js"));
      this.#worker.onmessage = ({ data }) => {
        if ("downloading" in data) downloading = data.downloading;
        else if ("news" in data) onNews(data.news);
        else if (data.failure) stop(new CannotLoad(data.failure));
        else if (data.failedDownload) stop(new CannotFetch(data.failedDownload));
        else if (data.crash) stop(new Crashed(data.crash));
        else {
          settle();
          resolve(data.reply);
        }
      };
    });
  }
}
