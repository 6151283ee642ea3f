// Small helpers for the page, which need no kernel. This file comes first in every script.

const now = () => performance.timeOrigin + performance.now();
const appOf = (node) => node?.closest?.(".bl-app");
const isShown = (node) => node.getClientRects().length > 0;
const isField = (node) => node.matches("textarea, input, select");
const isChord = (event) => event.ctrlKey || event.metaKey || event.altKey;

const addTo = (parent, tagName, properties) =>
  Object.assign(parent.appendChild(document.createElement(tagName)), properties);

function element(parent, className, attributes = {}) {
  const made = addTo(parent, "div", { className });
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// Listen on the window and capturing, to be ahead of a notebook's own listeners.
const intercept = (type, listener, signal) => window.addEventListener(type, listener, { capture: true, signal });

// Keep an event from the browser and from the notebook.
function claim(event) {
  event.preventDefault();
  event.stopPropagation();
}

// The shown element that matches a selector and is nearest to `node`, within its app.
function nearest(node, selector) {
  const app = appOf(node);
  for (let around = node; app?.contains(around); around = around.parentElement) {
    const found = [...around.querySelectorAll(selector)].find(isShown);
    if (found) return found;
  }
  return null;
}

function focusApp(app) {
  app.tabIndex = -1;
  app.focus({ preventScroll: true });
}

const boardNear = (node) => nearest(node, '.bl-grid[aria-readonly="false"]');

// The picture in a paste, if any. Cells copied from a spreadsheet come with a picture of
// themselves, but it is their text that is meant.
function pastedPicture({ clipboardData }) {
  if (/[\t\n]/.test(clipboardData.getData("text/plain").trim())) return undefined;
  return [...clipboardData.files].find((file) => file.type.startsWith("image/"));
}
