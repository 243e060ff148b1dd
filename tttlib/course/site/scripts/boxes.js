// The boxes that a student writes in. Each keeps what is typed, and shows what Python makes of it.

import { notify } from "./notices.js";
import { element, shownOutput } from "./outputs.js";
import { CannotFetch, CannotLoad, ENDLESS_RECURSION, isEndlessRecursion, NO_FILE, Stopped, TooSlow } from "./python.js";
import { letKeysScroll } from "./scrolling.js";
import * as store from "./store.js";

export const SECONDS_PER_CHECK = 20; // the checker stops a slow function sooner, in its own words
export const WAITING = "Waiting for the code that is running…";
const TOO_SLOW = "That was stopped, as it was taking too long. Look for a loop that never ends.";
const TOO_LARGE = "That ran out of memory. Try a smaller size, or download your work and try it in JupyterLab.";
const NO_PYTHON = "This can’t be run, as Python couldn’t be loaded. What you wrote is still here.";

// A box for words, which are kept and not checked.
export class Box {
  // `place` is one of page_data.py's.
  constructor(form, place, lesson, python) {
    Object.assign(this, { form, place, lesson, python });
    this.fields = [...form.querySelectorAll("textarea")];
    this.verdict = form.querySelector(".verdict");
    form.querySelector("fieldset").disabled = false;
    for (const field of this.fields) {
      field.addEventListener("input", () => this.edited());
      field.addEventListener("keydown", (event) => {
        if (event.key === "Enter" && !event.isComposing) this.onEnter(event);
      });
    }
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.check();
    });
    // A field that is folded away has no height to measure.
    form.closest("details")?.addEventListener("toggle", () => this.fit());
    form.querySelector("details")?.addEventListener("toggle", () => this.fit());
  }

  get entry() {
    return store.read(this.lesson.name, this.place.key) ?? { text: this.place.text, given: true };
  }

  // Stores `text` with its `results`. The results of any earlier text go.
  put(text, results = {}) {
    const before = this.entry;
    const { kind, after, rank, change, attachments } = before;
    const given = text === this.place.text; // for code that has been run, `results` say
    const downloaded = before.downloaded && text === before.text;
    const { asked } = this.place;
    const entry = { text, kind, after, rank, change, attachments, given, downloaded, asked, version: this.lesson.version };
    store.write(this.lesson.name, this.place.key, { ...entry, ...results });
    this.show();
  }

  edited() {
    this.put(this.fields[0].value);
  }

  onEnter() {}

  show() {
    this.showText(this.entry);
    this.fit();
  }

  showText({ text }) {
    if (this.fields[0].value !== text) this.fields[0].value = text;
  }

  // Makes each field as tall as its text.
  fit() {
    this.form.style.minHeight = `${this.form.offsetHeight}px`; // or the page would jump
    for (const field of this.fields) {
      field.style.height = "auto";
      const borders = field.offsetHeight - field.clientHeight;
      if (field.scrollHeight) field.style.height = `${field.scrollHeight + borders}px`;
    }
    this.form.style.minHeight = "";
  }
}

// A box whose text goes to Python. Each kind has `ask`, which sends it, and `finished`, which is
// given the result or else the words that say why there is none.
export class CheckedBox extends Box {
  job = null; // the check that is under way
  onShow = null; // the outputs that are on the page, as JSON

  show() {
    super.show();
    if (!this.job) this.showOutputs(this.entry);
  }

  // Only when they are new, so that a live widget or an open hint stays as it is.
  showOutputs({ outputs = null, loaded }) {
    const json = JSON.stringify(outputs);
    if (json === this.onShow) return;
    this.onShow = json;
    this.verdict.replaceChildren(...(outputs ?? []).map((each) => shownOutput(each, loaded)));
    if (outputs?.length === 0) this.verdict.append(element("p", "aside", "It ran, and had nothing to show."));
    letKeysScroll(this.verdict);
  }

  // These words stand until there are new outputs.
  say(words, ...above) {
    this.verdict.replaceChildren(...above, element("p", "aside", words));
    this.onShow = JSON.stringify(this.entry.outputs ?? null);
  }

  // Asking again while the same text is being checked gives the same promise.
  check(asked = true) {
    const { text } = this.entry;
    if (this.job?.text === text) return this.job.done;
    const job = { text };
    this.job = job;
    this.form.ariaBusy = "true";
    job.done = this.ask(text, asked).then(
      (result) => {
        notify("no-python", false);
        this.finish(job, result);
      },
      (error) => {
        const words = sentenceFor(error);
        if (words === NO_PYTHON) notify("no-python");
        this.finish(job, null, words);
      },
    );
    return job.done;
  }

  finish(job, result, words) {
    if (job !== this.job) return; // it was stopped, or a later one has taken its place
    this.job = null;
    this.onShow = null;
    this.finished(job.text, result, words);
    this.form.ariaBusy = null;
  }
}

function sentenceFor(error) {
  if (error instanceof Stopped) return "Stopped.";
  if (error instanceof CannotFetch) return NO_FILE;
  if (error instanceof CannotLoad) return NO_PYTHON;
  if (isEndlessRecursion(error)) return ENDLESS_RECURSION;
  return error instanceof TooSlow ? TOO_SLOW : TOO_LARGE;
}
