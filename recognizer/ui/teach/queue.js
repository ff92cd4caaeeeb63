// What the visitor has done and the server has not yet confirmed, in order. Every board adds to it.

const queue = (globalThis.recognizerTeachQueue ??= { number: Date.now(), waiting: [] });

function enqueue(action) {
  queue.waiting.push([++queue.number, action]);
  queue.send?.();
  return queue.number;
}

