// HTML whose buttons, forms and fields put the action in their data-action on the queue.

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PX = 30;

// By a second click, something else may lie under the pointer. Not every browser counts taps.
function isRepeat({ detail, timeStamp, clientX, clientY }) {
  const last = queue.lastClick;
  if (detail === 0 || !last) return false; // 0 is the keyboard
  const isNear = Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_CLICK_PX;
  return isNear && (detail === 2 || timeStamp - last.timeStamp < DOUBLE_CLICK_MS);
}

function send(control, ...more) {
  return enqueue([...JSON.parse(control.dataset.action), ...more]);
}

function listen(board) {
  board.onclick = (event) => {
    const button = event.target.closest("button[data-action]");
    if (!button || (isRepeat(event) && !("repeats" in button.dataset))) return;
    queue.lastClick = event;
    if (!button.dataset.confirm || confirm(button.dataset.confirm)) send(button);
  };
  board.onchange = ({ target }) => {
    if (!target.dataset.action || target.value === target.defaultValue) return;
    target.defaultValue = target.value;
    target.sentAs = send(target, target.value);
  };
  board.onsubmit = (event) => {
    event.preventDefault();
    const field = event.target.querySelector("input");
    if (field.value.trim()) send(event.target, field.value);
    field.value = "";
  };
  board.onkeydown = (event) => {
    const { target, key, repeat } = event;
    if (target.matches("input")) {
      event.stopPropagation(); // or Streamlit takes letters for its shortcuts
      if (key === "Escape") target.value = target.defaultValue;
    } else if (repeat && key === "Enter" && !("repeats" in target.dataset)) event.preventDefault();
  };
}

// Elements are matched by data-key and kept, so typing and a click under way are not cut short.
function patch(shown, wanted, done) {
  const keyOf = (element, index) => element.dataset.key ?? `${element.nodeName} ${index}`;
  const fresh = new Map([...wanted.children].map((child, index) => [keyOf(child, index), child]));
  const old = new Map([...shown.children].map((child, index) => [keyOf(child, index), child]));
  for (const [key, child] of old) if (!fresh.has(key)) child.remove();
  [...fresh].forEach(([key, child], index) => {
    const kept = old.get(key);
    if (kept && !kept.isEqualNode(child)) update(kept, child, done);
    const element = kept ?? child;
    if (shown.children[index] !== element) shown.insertBefore(element, shown.children[index] ?? null);
  });
}

function update(old, fresh, done) {
  if (old.matches("input")) {
    if (old.sentAs > done && queue.waiting.some(([number]) => number === old.sentAs)) return;
    if (old.value === old.defaultValue) old.value = fresh.defaultValue; // else it is being typed in
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  if (old.children.length && fresh.children.length) patch(old, fresh, done);
  else if (old.innerHTML !== fresh.innerHTML) old.replaceChildren(...fresh.childNodes);
}

export default function ({ parentElement, data }) {
  let board = parentElement.querySelector(".panel");
  if (!board) {
    board = parentElement.appendChild(document.createElement("div"));
    board.className = "panel";
    listen(board);
  }
  return follow(parentElement, data.key, data.html, (html) => {
    const wanted = document.createElement("template");
    wanted.innerHTML = html;
    // Whoever removes something by the keyboard stays where they were.
    const controls = () => [...board.querySelectorAll("[data-action]")];
    const focused = parentElement.activeElement;
    const place = controls().indexOf(focused);
    patch(board, wanted.content, data.done);
    const next = controls()[place];
    if (next?.matches("button") && !focused.isConnected) next.focus({ preventScroll: true });
  });
}
