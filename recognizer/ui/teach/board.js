// HTML whose buttons and text fields tell Python the action in their data-action.

export default function ({ parentElement, data, setTriggerValue }) {
  let board = parentElement.querySelector(".panel");
  if (!board) {
    board = parentElement.appendChild(document.createElement("div"));
    board.className = "panel";
  }
  const send = (control, ...more) => {
    if (control) setTriggerValue("action", [...JSON.parse(control.dataset.action), ...more]);
  };
  board.onclick = ({ target }) => send(target.closest("button"));
  board.onchange = ({ target }) => {
    send(target, target.value);
    target.value = target.defaultValue; // until Python has accepted the new one
  };
  return follow(parentElement, data.key, data.html, (html) => {
    if (board.shown === html) return;
    // Whoever uses the keyboard stays where they were.
    const controls = () => [...board.querySelectorAll("[data-action]")];
    const focused = controls().indexOf(parentElement.activeElement);
    board.innerHTML = board.shown = html;
    if (controls()[focused]?.matches("button")) controls()[focused].focus({ preventScroll: true });
  });
}
