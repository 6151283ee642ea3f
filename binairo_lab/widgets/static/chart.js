// A chart as a picture. A click goes to the kernel, which knows where the points are.

function render({ model, el, signal }) {
  const frame = element(el, "bl-chart");
  const image = addTo(frame, "img");
  const ring = element(frame, "bl-ring");
  const send = connectWithNotices(model, el, signal);

  follow(model, "source", signal, (source) => {
    frame.hidden = !source;
    if (source) image.src = source;
  });
  follow(model, "description", signal, (text) => (image.alt = text));
  follow(model, "ring", signal, ([x, y]) => {
    ring.hidden = x === undefined;
    Object.assign(ring.style, { left: `${100 * x}%`, top: `${100 * (1 - y)}%` });
  });
  image.addEventListener("click", (event) => {
    const box = image.getBoundingClientRect();
    const [x, y] = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    send({ type: "click", x, y });
  });
}

export default { render };
