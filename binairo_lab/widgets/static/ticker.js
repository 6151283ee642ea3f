// The game's clock. While a game runs in sight it reports the browser's time to Python, which
// settles cells and counts seconds by it, and whose silence shows within two seconds.

const REPORT_MS = 800;
const SETTLING_MS = 1005;

function clockText(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

function initialize({ model }) {
  model.send({ type: "opened" });
}

function render({ model, el, signal }) {
  const face = element(el, "bl-time", { role: "timer", "aria-label": "Clock" });
  const send = connectWithNotices(model, el, signal);
  const game = () => el.closest(".bl-game");
  let watchedSince = null;
  let lastReport = 0;
  let settling;
  let onScreen = false;
  const inSight = () => onScreen && !document.hidden;
  const sight = new IntersectionObserver((changes) => {
    onScreen = changes.at(-1).isIntersecting;
    update();
  });

  function report() {
    lastReport = send({ type: "tick" });
    watchedSince ??= lastReport;
  }

  function update() {
    if (game()) sight.observe(game()); // not before this view is in place; again is harmless
    const { seconds, at, running } = model.get("reading");
    if (running && inSight()) {
      if (watchedSince === null || now() - lastReport >= REPORT_MS) report();
    } else if (watchedSince !== null) {
      watchedSince = null;
      if (running) send({ type: "away" });
    }
    const counting = watchedSince !== null && at >= watchedSince - 1;
    const text = clockText(seconds + (counting ? Math.max(0, now() - at) / 1000 : 0));
    if (face.textContent !== text) face.textContent = text;
  }

  function moved(event) {
    if (!game()?.contains(event.target)) return;
    if (model.get("sound")) wakeSpeaker(); // some browsers allow it only during a tap
    lastReport = now(); // a move carries the time too
    clearTimeout(settling);
    settling = setTimeout(() => watchedSince !== null && report(), SETTLING_MS);
  }

  const timer = setInterval(update, 100);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    sight.disconnect();
    clearTimeout(settling);
    if (watchedSince !== null) send({ type: "away" });
  });
  document.addEventListener("visibilitychange", update, { signal });
  document.addEventListener("bl-move", moved, { signal });
  follow(model, "reading", signal, update);
  onMessage(model, "reveal", signal, () => {
    if (inSight()) requestAnimationFrame(() => game().scrollIntoView({ block: "nearest" }));
  });
  onMessage(model, "sound", signal, ({ name }) => inSight() && playTones(name));
}

export default { initialize, render };
