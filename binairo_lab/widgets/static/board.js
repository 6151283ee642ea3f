// The board: Python's picture under a grid of see-through cells, which is never redrawn mid-tap.

const CELL = 100;
const MOVES = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
const SHARED_KEYS = {
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right",
  w: "up", s: "down", a: "left", d: "right",
  home: "home", end: "end", " ": "cycle", enter: "cycle",
};
const EDIT_KEYS = { 0: "zero", 1: "one", backspace: "clear", delete: "clear", z: "undo" };

function render({ model, el, signal }) {
  const stage = element(el, "bl-stage");
  const picture = element(stage, "bl-picture", { "aria-hidden": "true" });
  const grid = element(stage, "bl-grid", { role: "grid", tabindex: "0" });
  const post = connectWithNotices(model, el, signal);
  const send = (message) => {
    post(message);
    el.dispatchEvent(new Event("bl-move", { bubbles: true })); // for the game's clock
  };
  const id = `bl-${Math.random().toString(36).slice(2)}`;
  let [rows, cols, cells, cursor] = [0, 0, [], [0, 0]];

  function build(size) {
    [rows, cols] = size;
    grid.replaceChildren();
    cells = [];
    for (let row = 0; row < rows; row++) {
      const line = element(grid, "bl-row", { role: "row" });
      for (let col = 0; col < cols; col++) {
        cells.push(element(line, "bl-cell", { role: "gridcell", id: `${id}-${row}-${col}` }));
      }
    }
    moveTo(0, 0);
  }

  function moveTo(row, col) {
    cursor = [Math.max(0, Math.min(rows - 1, row)), Math.max(0, Math.min(cols - 1, col))];
    const cell = cells[cursor[0] * cols + cursor[1]];
    grid.querySelector(".bl-cursor")?.classList.remove("bl-cursor");
    cell.classList.add("bl-cursor");
    grid.setAttribute("aria-activedescendant", cell.id);
    return cell;
  }

  function draw(view) {
    if (!view.svg) return;
    if (view.size[0] !== rows || view.size[1] !== cols) build(view.size);
    picture.innerHTML = view.svg;
    const [left, top, width, height] = view.box;
    el.style.setProperty("--bl-across", width / CELL);
    el.style.setProperty("--bl-down", height / CELL);
    Object.assign(grid.style, {
      left: `${(-100 * left) / width}%`,
      top: `${(-100 * top) / height}%`,
      width: `${(100 * cols * CELL) / width}%`,
      height: `${(100 * rows * CELL) / height}%`,
    });
    cells.forEach((cell, at) => {
      const label = `r${Math.floor(at / cols) + 1}c${(at % cols) + 1} ${view.cells[at]}`;
      if (cell.getAttribute("aria-label") !== label) cell.setAttribute("aria-label", label);
    });
  }

  function tap(event) {
    const at = cells.indexOf(event.target);
    if (at < 0 || event.button !== 0) return;
    grid.focus({ preventScroll: true });
    if (model.get("read_only")) return;
    moveTo(Math.floor(at / cols), at % cols);
    send({ type: "tap", cell: cursor });
  }

  function press(event) {
    if (event.target !== grid) return;
    if (event.key === "Escape") return leave(event);
    const name = event.key.toLowerCase();
    const readOnly = model.get("read_only");
    const key = SHARED_KEYS[name] ?? (readOnly ? undefined : EDIT_KEYS[name]);
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (chord ? key !== "undo" || event.altKey || event.shiftKey : name === "enter" && event.shiftKey) {
      return; // Ctrl+S, Shift+Enter and the like are the notebook's.
    }
    // A slip onto X or M must not cut the notebook's cell or turn it into Markdown.
    if (key || name.length === 1) event.stopPropagation();
    if (!key) return;
    event.preventDefault();
    if (readOnly) send({ type: "key", key, cell: cursor });
    else if (key in MOVES) show(moveTo(cursor[0] + MOVES[key][0], cursor[1] + MOVES[key][1]));
    else if (key === "home" || key === "end") show(moveTo(cursor[0], key === "end" ? cols : 0));
    else send({ type: "key", key, cell: cursor });
  }

  const show = (cell) => cell.scrollIntoView({ block: "nearest", inline: "nearest" });

  function leave(event) {
    event.stopPropagation();
    const outer = el.parentElement.closest(".jp-Cell");
    if (outer) outer.focus({ preventScroll: true });
    if (document.activeElement === grid) grid.blur();
  }

  function paste(event) {
    if (document.activeElement !== grid || !model.get("pastes")) return;
    event.preventDefault();
    event.stopPropagation();
    send({ type: "paste", text: event.clipboardData.getData("text/plain") });
  }

  // A finger may be starting to scroll, so its tap counts when it lifts; a mouse's counts at once.
  // Assistive tools send a click and no pointer event.
  const fingers = new Set();
  grid.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch") fingers.add(event.pointerId);
    else tap(event);
  });
  grid.addEventListener("pointerup", (event) => fingers.delete(event.pointerId) && tap(event));
  grid.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  grid.addEventListener("click", (event) => event.detail === 0 && tap(event));
  // On the window and capturing, to be ahead of JupyterLab's own listeners.
  window.addEventListener("keydown", press, { capture: true, signal });
  window.addEventListener("paste", paste, { capture: true, signal });

  followClasses(model, el, signal);
  follow(model, "view", signal, draw);
  follow(model, "label", signal, (label) => grid.setAttribute("aria-label", label));
  follow(model, "read_only", signal, (on) => grid.setAttribute("aria-readonly", on));
  onMessage(model, "focus", signal, () => focusSoon(() => grid));
}

export default { render };
