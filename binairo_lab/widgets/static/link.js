// Messages to the kernel, each stamped with the browser's time. This file is joined to the front
// of each widget's script.

const PATIENCE_MS = 900;
const NO_ANSWER = "Waiting for Python, which is busy or has stopped. Your moves will count, in order, when it answers.";

const now = () => performance.timeOrigin + performance.now();

function element(parent, className, attributes = {}) {
  const made = parent.appendChild(document.createElement("div"));
  made.className = className;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// Call `update` now and whenever a trait changes, until the view goes.
function follow(model, name, signal, update) {
  const run = () => update(model.get(name));
  model.on(`change:${name}`, run);
  signal.addEventListener("abort", () => model.off(`change:${name}`, run));
  run();
}

// Returns `send(message)`. `onWait` hears whether an answer is overdue.
function connect(model, signal, onWait) {
  let unanswered = [];
  let last = 0;
  let timer;
  const check = () => {
    clearTimeout(timer);
    const left = unanswered.length ? unanswered[0] + PATIENCE_MS - now() : Infinity;
    onWait(left <= 0);
    if (left > 0 && left < Infinity) timer = setTimeout(check, left + 5);
  };
  follow(model, "answered", signal, (answered) => {
    unanswered = unanswered.filter((time) => time > answered);
    check();
  });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return (message) => {
    last = Math.max(now(), last + 0.01);
    unanswered.push(last);
    check();
    try {
      model.send({ ...message, time: last });
    } catch {
      // The kernel has gone, and the missing answer will say so.
    }
  };
}

// A place for the kernel's silence and for the errors of callbacks. Returns `send`.
function connectWithNotices(model, el, signal) {
  const waiting = element(el, "bl-waiting", { role: "status" });
  const error = element(el, "bl-error", { role: "alert" });
  follow(model, "error", signal, (text) => (error.textContent = text));
  return connect(model, signal, (late) => {
    const text = late ? NO_ANSWER : "";
    if (waiting.textContent !== text) waiting.textContent = text;
  });
}

function onMessage(model, type, signal, act) {
  const hear = (message) => message.type === type && act(message);
  model.on("msg:custom", hear);
  signal.addEventListener("abort", () => model.off("msg:custom", hear));
}

// Focus what `find` returns, as soon as the updates sent before this request have shown it.
function focusSoon(find, tries = 20) {
  const target = find();
  if (target?.offsetParent) target.focus({ preventScroll: true });
  else if (tries) requestAnimationFrame(() => focusSoon(find, tries - 1));
}
