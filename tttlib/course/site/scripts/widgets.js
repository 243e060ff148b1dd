// Swaps each still for JupyterLab's own view, joined to the same model in a worker.

import { notify } from "./notices.js";
import { CannotFetch, CannotLoad, ENDLESS_RECURSION, isEndlessRecursion, NO_FILE, Python, TooSlow } from "./python.js";
import view from "./view.js";
import { codeOf } from "./work.js";

export const NEAR = { rootMargin: "100% 0px" }; // within a screen of what is in view
const SECONDS_TO_OPEN = 30;
const SECONDS_PER_EVENT = 12;
const WAKING = "Waking up…";
const RESTARTED = "Python had to start again, and so has this widget.";
const NO_PYTHON = "This is a still picture, as Python couldn’t be loaded.";
const UNASKED = "This uses code of yours that hasn’t been run yet, so it is still the published picture. ";

function sentenceFor(error, seconds) {
  if (error instanceof CannotFetch) return NO_FILE;
  if (isEndlessRecursion(error)) return ENDLESS_RECURSION;
  if (!(error instanceof TooSlow)) return "That needs more memory than a browser has.";
  const advice = "If it uses a player or other code of yours, look there for a loop that never ends.";
  return `That was still running after ${seconds} seconds, so it was stopped. ${advice}`;
}

let styles;

export class LiveWidget {
  // `request()` asks Python to run the widget's cell.
  constructor(frame, python, request) {
    Object.assign(this, { frame, python, request, still: [...frame.children] });
    this.stage = Object.assign(document.createElement("div"), { className: "live" });
    this.note = Object.assign(document.createElement("p"), { className: "widget-note", role: "status" });
    frame.append(this.note);
    const href = new URL("view.css", import.meta.url);
    styles ??= document.head.appendChild(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  }

  // Code that hasn't been run before is run only if `asked`.
  async open(words = "", asked = false) {
    const request = this.request();
    if (asked) this.allowed = JSON.stringify(request);
    request.asked ??= this.allowed === JSON.stringify(request);
    this.ready = false;
    this.opened = true;
    this.note.textContent = words || WAKING;
    let result;
    try {
      result = await this.python.ask(request, SECONDS_TO_OPEN);
    } catch (error) {
      if (!(error instanceof CannotLoad)) return this.rest(`This is a still picture. ${sentenceFor(error, SECONDS_TO_OPEN)}`);
      notify("no-python");
      return this.rest(NO_PYTHON);
    }
    if (!result) {
      const button = Object.assign(document.createElement("button"), { textContent: "Run my code" });
      button.onclick = () => this.open("", true);
      return this.rest(UNASKED, button);
    }
    const number = this.number in result.widgets ? this.number : Object.keys(result.widgets).at(-1);
    if (number) this.show(number, result.widgets[number], words);
    else this.rest("This is a still picture, as its code failed.\n", result.outputs.at(-1)?.traceback?.join("\n") ?? "");
  }

  rest(...note) {
    this.note.replaceChildren(...note);
    this.frame.replaceChildren(...this.still, this.note);
  }

  show(number, state, words = "") {
    Object.assign(this, { number, state, ready: true, starts: this.python.starts });
    this.stage.replaceChildren();
    this.frame.replaceChildren(this.stage, this.note);
    view.render({ model: this, el: this.stage });
    this.note.textContent = words;
  }

  // These three are all that the view asks of anywidget's model.
  get() {
    return this.state;
  }

  on(_, repaint) {
    this.repaint = repaint;
  }

  async send(event) {
    if (!this.ready) return;
    if (this.starts !== this.python.starts) return this.open(RESTARTED);
    this.key ??= this.request().key;
    try {
      const request = { do: "event", key: this.key, number: Number(this.number), event };
      const reply = await this.python.ask(request, SECONDS_PER_EVENT);
      if (!reply || !this.ready) return; // it was queued behind one that was stopped
      this.state = reply.state;
      this.note.textContent = reply.fault;
      this.repaint();
    } catch (error) {
      if (this.ready) this.open(`${sentenceFor(error, SECONDS_PER_EVENT)} The widget has started again.`);
    }
  }
}

// Resolves once the first is live. The rest wait until they are near, so as not to hold up clicks.
export async function wakeWidgets(lesson) {
  const python = new Python(lesson);
  const keyOf = (frame) => lesson.widgets[frame.dataset.cell];
  const widgets = [...document.querySelectorAll(".widget")].map((frame) => {
    const [key, source] = lesson.code.find(([id]) => id === keyOf(frame));
    return new LiveWidget(frame, python, () => ({ do: "run", cells: codeOf(lesson), key, source }));
  });
  if (!widgets.length) return;
  const wakeIfNear = (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearness.unobserve(target);
      widgets.find((widget) => widget.frame === target).open();
    }
  };
  const nearness = new IntersectionObserver(wakeIfNear, NEAR);
  for (const { frame } of widgets.slice(1)) nearness.observe(frame);
  // The event lists the cells that use code which has changed.
  addEventListener("ran", ({ detail }) => {
    for (const widget of widgets) if (widget.opened && detail.includes(keyOf(widget.frame))) widget.open();
  });
  await widgets[0].open();
}
