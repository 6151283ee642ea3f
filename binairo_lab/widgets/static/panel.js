// HTML from Python, patched in place, whose buttons send their action back.

function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, at) => {
    const present = old.childNodes[at];
    if (!present) old.append(node);
    else if (present.nodeName !== node.nodeName) present.replaceWith(node);
    else if (node.nodeType !== Node.ELEMENT_NODE) present.nodeValue = node.nodeValue;
    else if (!present.isEqualNode(node)) {
      for (const name of present.getAttributeNames()) {
        if (!node.hasAttribute(name)) present.removeAttribute(name);
      }
      for (const { name, value } of node.attributes) present.setAttribute(name, value);
      patch(present, node);
    }
  });
}

function render({ model, el, signal }) {
  const content = element(el, "bl-content");
  const send = connectWithNotices(model, el, signal);

  followClasses(model, el, signal);
  follow(model, "html", signal, (html) => {
    const template = document.createElement("template");
    template.innerHTML = html;
    patch(content, template.content);
  });
  onMessage(model, "focus", signal, () =>
    focusSoon(() => content.querySelector("[data-focus]") ?? content.querySelector("button:enabled")),
  );

  content.addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    if (!button) return;
    const value = (button.closest("form")?.querySelector("textarea") ?? button).value ?? "";
    send({ type: "action", action: button.dataset.action, value });
  });

  // A click inside `data-keeps-focus` leaves the keyboard where it is, on the board.
  content.addEventListener("mousedown", (event) => {
    if (event.target.closest("[data-keeps-focus] button")) event.preventDefault();
  });

  // On a button, Enter and Space must press it, and a letter must not edit the notebook.
  const shield = (event) => {
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    const ours = event.key.length === 1 || (event.key === "Enter" && !event.shiftKey);
    if (plain && ours && content.contains(event.target)) event.stopPropagation();
  };
  window.addEventListener("keydown", shield, { capture: true, signal });
}

export default { render };
