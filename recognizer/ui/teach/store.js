// Keeps the visitor's classes in this browser. teaching/editing/sync.py is the other side.

const NAME = "sketch-recognizer-taught";
const RECORDS = "records";
const HEAD = "head";
const FIRST_WAIT_MS = 3000;

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// All of the work is done, or none of it. Opened each time, as site data can be cleared at any time.
async function transact(mode, work) {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(RECORDS, { keyPath: "key" });
  const database = await result(opening);
  try {
    const transaction = database.transaction(RECORDS, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const worked = work(transaction.objectStore(RECORDS)).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([worked, ended]))[0];
  } finally {
    database.close();
  }
}

// Write only over the head that the server knows. If there is another, return the records instead.
async function exchange(store, { head: known, write }) {
  const head = String((await result(store.get(HEAD)))?.text ?? "");
  if (head === known && write) {
    for (const key of write.remove) store.delete(key);
    for (const [key, text] of [...write.put, [HEAD, write.head]]) store.put({ key, text });
    return { head: write.head, records: null };
  }
  if (head === known || head === write?.head) return { head, records: null };
  const records = (await result(store.getAll())).filter(({ key }) => key !== HEAD);
  // Records of version 1 have their order only in these two fields.
  records.sort((a, b) => (a.time ?? 0) - (b.time ?? 0) || (a.turn ?? 0) - (b.turn ?? 0));
  return { head, records: records.map(({ key, text }) => [String(key), String(text)]) };
}

class Store {
  steps = Promise.resolve();
  otherTabs = new BroadcastChannel(NAME);

  constructor() {
    this.otherTabs.onmessage = () => this.enqueue();
  }

  receive({ data, setTriggerValue }) {
    const isNew = data.turn !== this.request?.turn;
    [this.request, this.setTriggerValue] = [data, setTriggerValue];
    if (isNew) this.enqueue();
  }

  enqueue() {
    this.steps = this.steps.then(() => this.answer(this.request));
  }

  async answer(request) {
    const { turn, write } = request;
    if (turn === this.answered) return; // the next turn will find whatever has changed since
    const report = { turn, head: null, records: null, problem: null };
    try {
      const mode = write ? "readwrite" : "readonly";
      Object.assign(report, await transact(mode, (store) => exchange(store, request)));
    } catch (error) {
      report.problem = error?.name ?? "UnknownError";
    }
    if (write && report.head === write.head) {
      this.otherTabs.postMessage("changed");
      // Asked once there is something to keep, because Firefox puts the question to the visitor.
      this.persisting ??= navigator.storage?.persist?.().catch(() => false);
    }
    if (write || report.records || (report.problem && report.problem !== request.problem)) {
      this.answered = turn;
      this.send(report, FIRST_WAIT_MS);
    }
  }

  // A report can be lost with the connection, so it is repeated, ever more slowly, until heard.
  send(report, wait) {
    if (this.closed || this.request.turn !== report.turn) return;
    this.setTriggerValue("report", report);
    setTimeout(() => this.send(report, 2 * wait), wait);
  }

  close() {
    this.closed = true;
    this.steps.then(() => this.otherTabs.close());
  }
}

const stores = new WeakMap();

export default function (component) {
  const { parentElement } = component;
  if (!stores.has(parentElement)) stores.set(parentElement, new Store());
  stores.get(parentElement).receive(component);
  return () => {
    stores.get(parentElement)?.close();
    stores.delete(parentElement);
  };
}
