// Follows the pointer over the canvas and sends the strokes to Python while they are drawn.

const LEAST_GAP_MS = 120; // between updates while the pen moves
const MOST_GAP_MS = 800;
const BACK_OFF = 12; // more milliseconds of gap for each one that answers spend in the server's queue
const GIVE_UP_MS = 2000; // an update with no answer by then was lost with the connection
const LATE_LIFT_MS = 80; // the canvas repaints all strokes at a pen-up, so it hears of that after the answer

// The canvas has a fixed size and a toolbar that shows only on hover; ours replaces it.
const canvasStyle = new CSSStyleSheet();
canvasStyle.replaceSync(`
  .dc-toolbar { display: none !important; }
  .dc-root, .dc-container, .canvas-container { width: 100% !important; height: auto !important; }
  .dc-container, .canvas-container { aspect-ratio: 1; }
  canvas { width: 100% !important; height: 100% !important; outline: none !important; }
`);

// Streamlit sends from a timer of 0 ms, which after a pen-up Chromium holds for a whole frame.
function promptly(send) {
  const timer = window.setTimeout;
  window.setTimeout = (task, delay) => (delay ? timer(task, delay) : queueMicrotask(task));
  try {
    send();
  } finally {
    window.setTimeout = timer;
  }
}

class Pad {
  strokes = [];
  pointer = null;
  lateLift = null;
  changed = true;
  number = Date.now(); // never repeats a number that an earlier pad sent
  waiting = false;
  sentAt = -Infinity;
  sentMidStroke = false;
  quickest = Infinity;
  queueing = 0;
  listeners = new AbortController();

  constructor({ parentElement, data }) {
    this.sheet = data.sheet;
    this.frame = document.querySelector(`.${data.frame}`);
    const bar = parentElement.appendChild(document.createElement("div"));
    bar.className = "pad-buttons";
    bar.innerHTML = "<button>Undo</button><button>Clear</button>";
    [this.bar, this.buttons] = [bar, [...bar.children]];
    this.buttons[0].onclick = () => this.edit("Undo", this.strokes.slice(0, -1));
    this.buttons[1].onclick = () => this.clear();

    const options = { signal: this.listeners.signal, capture: true };
    this.frame.addEventListener("pointerdown", (event) => this.down(event), options);
    window.addEventListener("pointermove", (event) => this.move(event), options);
    window.addEventListener("pointerup", (event) => this.up(event), options);
    window.addEventListener("pointercancel", (event) => this.up(event), options);
    for (const type of ["mouseup", "mousemove"]) {
      window.addEventListener(type, (event) => this.lateLift && event.stopPropagation(), options);
    }
    this.findCanvas();
  }

  findCanvas() {
    const roots = [...this.frame.querySelectorAll("*")].map((element) => element.shadowRoot);
    this.root = roots.find((root) => root?.querySelector(".upper-canvas"));
    if (this.root) {
      this.root.adoptedStyleSheets = [...this.root.adoptedStyleSheets, canvasStyle];
      this.canvas = this.root.querySelector(".upper-canvas");
      this.canvas.setAttribute("aria-label", "Drawing area");
      this.frame.dataset.ready = "true";
    } else if (!this.listeners.signal.aborted) {
      requestAnimationFrame(() => this.findCanvas());
    }
  }

  receive({ data, setStateValue }) {
    [this.data, this.setStateValue] = [data, setStateValue];
    this.frame.dataset.locked = data.locked;
    publish(data.feeds);
    if (this.waiting && data.answered === this.number) {
      this.waiting = false;
      const roundTrip = performance.now() - this.sentAt;
      this.quickest = Math.min(this.quickest, roundTrip);
      this.queueing += (roundTrip - this.quickest - this.queueing) / 4;
    }
    // A server that was restarted has not seen the ink.
    if (!this.waiting && !data.answered && this.strokes.length) this.changed = true;
    if (data.sheet !== null && data.sheet !== this.sheet) {
      this.sheet = data.sheet;
      this.clear();
    }
    this.flush();
  }

  down(event) {
    if (this.lateLift) this.lift();
    if (!event.isPrimary || event.button !== 0 || event.composedPath()[0] !== this.canvas) return;
    this.pointer = event.pointerId;
    this.strokes.push([[], []]);
    this.move(event);
  }

  move(event) {
    if (event.pointerId !== this.pointer) return;
    const box = this.canvas.getBoundingClientRect();
    const scale = this.canvas.width / box.width;
    const x = Math.round((event.clientX - box.left) * scale);
    const y = Math.round((event.clientY - box.top) * scale);
    const [xs, ys] = this.strokes.at(-1);
    if (x === xs.at(-1) && y === ys.at(-1)) return;
    xs.push(x);
    ys.push(y);
    this.changed = true;
    this.flush();
  }

  up(event) {
    if (event.pointerId !== this.pointer) return;
    this.pointer = null;
    this.changed = true;
    if (event.pointerType === "mouse") this.lateLift = setTimeout(() => this.lift(), LATE_LIFT_MS);
    this.flush();
  }

  // End the canvas's own stroke.
  lift() {
    clearTimeout(this.lateLift);
    this.pointer = this.lateLift = null;
    document.dispatchEvent(new MouseEvent("mouseup"));
  }

  clear() {
    this.edit("Reset", []);
  }

  edit(canvasButton, strokes) {
    if (this.pointer !== null || this.lateLift) this.lift();
    // The canvas files a stroke in its history from a microtask, which has to come first.
    queueMicrotask(() => this.root?.querySelector(`button[title^="${canvasButton}"]`).click());
    this.strokes = strokes;
    this.changed = true;
    this.flush();
  }

  // Send the strokes if an update is due; otherwise come back when it will be.
  flush() {
    clearTimeout(this.timer);
    const empty = this.strokes.length === 0;
    this.frame.dataset.empty = empty;
    this.frame.dataset.settled = !this.changed && !this.waiting;
    for (const button of this.buttons) button.disabled = empty || this.data.locked;

    const wait = this.sentAt + this.gap() - performance.now();
    if (wait > 0) {
      if (wait < Infinity) this.timer = setTimeout(() => this.flush(), wait);
      return;
    }
    [this.changed, this.waiting, this.sentAt] = [false, true, performance.now()];
    this.sentMidStroke = this.pointer !== null;
    const strokes = JSON.stringify(this.strokes);
    const update = { number: ++this.number, sheet: this.sheet, strokes, penIsDown: this.sentMidStroke };
    promptly(() => this.setStateValue("update", update));
    this.flush();
  }

  gap() {
    const penIsUp = this.pointer === null;
    // The finished stroke does not wait for the answer to a part of it.
    if (this.changed && penIsUp && (!this.waiting || this.sentMidStroke)) return 0;
    if (this.waiting) return GIVE_UP_MS;
    const unhurried = Math.min(LEAST_GAP_MS + BACK_OFF * this.queueing, MOST_GAP_MS);
    if (this.changed) return unhurried;
    const { tick } = this.data.feeds;
    return tick ? Math.max(tick, unhurried) : Infinity;
  }

  close() {
    this.listeners.abort();
    clearTimeout(this.timer);
    clearTimeout(this.lateLift);
    this.bar.remove();
    publish({});
  }
}

const pads = new WeakMap();

export default function (component) {
  const { parentElement } = component;
  if (!pads.has(parentElement)) pads.set(parentElement, new Pad(component));
  pads.get(parentElement).receive(component);
  return () => {
    pads.get(parentElement)?.close();
    pads.delete(parentElement);
  };
}
