// Sends the kernel a picture that is pasted, dropped or chosen anywhere in this widget's app.

const PART_BYTES = 2 ** 20;
const MOST_MEGABYTES = 100;

function render({ model, el, signal }) {
  const status = element(el, "bl-receiving", { role: "status" });
  const refusal = element(el, "bl-error", { role: "alert" });
  const chooser = addTo(el, "input", { type: "file", accept: "image/png,image/jpeg,image/webp", hidden: true });
  const send = connect(model, signal, (late) => {
    if (late) status.textContent = "Reading the picture… If this takes long, Python is busy or gone.";
  });
  const isOurs = (node) => Boolean(appOf(node)) && appOf(node) === appOf(el);
  let lastSent = 0;

  async function take(file) {
    refusal.textContent = "";
    if (file.size > MOST_MEGABYTES * 1e6) {
      refusal.textContent = `That file is over ${MOST_MEGABYTES} MB. Crop the picture to its board.`;
      return;
    }
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) {
      refusal.textContent = `${file.name} cannot be read as a file.`;
      return;
    }
    status.textContent = "Reading the picture…";
    focusApp(appOf(el));
    status.scrollIntoView({ block: "nearest" });
    const parts = Math.max(1, Math.ceil(bytes.byteLength / PART_BYTES));
    for (let at = 0; at < parts; at++) {
      const part = bytes.slice(at * PART_BYTES, (at + 1) * PART_BYTES);
      lastSent = send({ type: "part", at, last: at === parts - 1 }, [part]);
    }
  }

  const hear = (type, listener) => intercept(type, listener, signal);
  hear("paste", (event) => {
    const file = isOurs(document.activeElement) && pastedPicture(event);
    if (!file) return;
    claim(event);
    take(file);
  });
  for (const type of ["dragenter", "dragover", "dragleave", "drop"]) {
    hear(type, (event) => {
      const over = isOurs(event.target) && event.dataTransfer?.types.includes("Files");
      appOf(el)?.classList.toggle("bl-dropping", Boolean(over) && !["dragleave", "drop"].includes(type));
      if (over) claim(event);
      if (over && type === "drop" && event.dataTransfer.files.length) take(event.dataTransfer.files[0]);
    });
  }
  hear("click", (event) => isOurs(event.target) && event.target.closest("[data-picture]") && chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files.length) take(chooser.files[0]);
    chooser.value = ""; // so that the same file can be chosen again
  });

  followClasses(model, el, signal);
  follow(model, "answered", signal, (answered) => {
    if (answered >= lastSent) status.textContent = "";
  });
}

export default { render };
