// Keeps the visitor's classes in this browser. recognizer/teaching/mirror.py is the other side.

const NAME = "sketch-recognizer-taught";
const RECORDS = "records";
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
    return await new Promise((resolve, reject) => {
      const request = work(transaction.objectStore(RECORDS));
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

async function readAll() {
  const records = await transact("readonly", (store) => store.getAll());
  records.sort((one, other) => one.time - other.time || one.turn - other.turn);
  return records.map(({ key, text }) => [String(key), String(text)]);
}

function write({ put, remove }) {
  const time = Date.now();
  return transact("readwrite", (store) => {
    put.forEach(([key, text], turn) => store.put({ key, text, time, turn }));
    remove.forEach((key) => store.delete(key));
  });
}

class Store {
  number = Date.now(); // never repeats a number that an earlier store sent
  queue = Promise.resolve();
  otherTabs = new BroadcastChannel(NAME);

  constructor() {
    this.otherTabs.onmessage = () => this.enqueue(true);
  }

  receive({ data, setStateValue }) {
    [this.data, this.setStateValue] = [data, setStateValue];
    this.enqueue(false);
  }

  enqueue(changedElsewhere) {
    this.queue = this.queue.then(() => this.step(changedElsewhere));
  }

  async step(changedElsewhere) {
    const { session, heard, change } = this.data;
    if (session !== this.session) {
      Object.assign(this, { session, tried: null, stored: null, problem: null });
      changedElsewhere = true;
    }
    // A report with every record would travel with each rerun, so it is replaced once it is heard.
    const canShrink = this.owesRecords && heard === this.number;
    const isNew = change && change.number !== this.tried;
    if (!(changedElsewhere || canShrink || isNew)) return;
    this.owesRecords = changedElsewhere || (this.owesRecords && !canShrink);

    let records = null;
    try {
      if (isNew) {
        this.tried = change.number;
        await write(change);
        [this.stored, this.problem] = [change.number, null];
        this.otherTabs.postMessage("changed");
      }
    } catch (error) {
      this.problem = error?.name ?? "UnknownError";
    }
    try {
      if (this.owesRecords) records = await readAll();
    } catch (error) {
      [this.problem, this.owesRecords] = [error?.name ?? "UnknownError", false];
    }
    const { tried, stored, problem } = this;
    this.send({ session, number: ++this.number, tried, stored, problem, records }, FIRST_WAIT_MS);
  }

  // A report can be lost with the connection, so it is repeated, ever more slowly, until heard.
  send(report, wait) {
    clearTimeout(this.timer);
    if (this.closed || this.data.heard === report.number) return;
    this.setStateValue("report", { ...report, wait });
    this.timer = setTimeout(() => this.send(report, 2 * wait), wait);
  }

  close() {
    this.closed = true;
    this.queue.then(() => this.otherTabs.close());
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
