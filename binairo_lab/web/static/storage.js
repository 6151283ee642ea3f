// What outlasts a reload. A sandboxed frame may not use localStorage, and a browser may forbid it or have
// no room: the tab's history then stands in for it. Where that fails too, the page remembers until it is closed.

const STORED = "binairo-lab/page/1/"; // the 1 is the version of what is stored

function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const unstored = { ...attempt(() => history.state[STORED]) };

const recall = (key) => attempt(() => JSON.parse(unstored[key] ?? localStorage.getItem(STORED + key)));

function keep(key, value) {
  try {
    localStorage.setItem(STORED + key, JSON.stringify(value));
    if (!(key in unstored)) return;
    delete unstored[key];
  } catch {
    unstored[key] = JSON.stringify(value);
  }
  attempt(() => history.replaceState({ [STORED]: unstored }, ""));
}
