// Makes the page match the HTML from Python, keeping every element that can be kept.

function patch(shown, wanted) {
  const nodes = [...wanted.childNodes];
  nodes.forEach((node, index) => {
    const old = shown.childNodes[index];
    if (!old) shown.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old.isEqualNode(node)) return;
    else if (node.nodeType !== Node.ELEMENT_NODE) old.data = node.data;
    else {
      for (const name of old.getAttributeNames()) {
        if (!node.hasAttribute(name)) old.removeAttribute(name);
      }
      for (const { name, value } of node.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      patch(old, node);
    }
  });
  while (shown.childNodes.length > nodes.length) shown.lastChild.remove();
}

export default function ({ parentElement, data, setTriggerValue }) {
  return follow(parentElement, data.key, data.html, (html) => {
    const template = document.createElement("template");
    template.innerHTML = `<div class="panel"><style>${data.css}</style>${html}</div>`;
    const wanted = template.content.firstChild;
    const shown = parentElement.querySelector(".panel");
    if (shown) patch(shown, wanted);
    else parentElement.append(wanted);
    (shown ?? wanted).onclick = ({ target }) => {
      const button = target.closest("[data-choice]");
      if (button) setTriggerValue("choice", button.dataset.choice);
    };
  });
}
