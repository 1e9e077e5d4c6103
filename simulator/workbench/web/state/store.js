// All that the screens show. Each update draws the page again.

export const store = {
  route: {},
  catalogue: null,
  files: null, // the folder's
  docs: {}, // those that are open, by name
  answers: [], // on this screen
  seed: Number(sessionStorage.getItem("seed") ?? 1),
  conflict: null, // the name of a file that has changed elsewhere
  toast: null,
  isCutOff: false,
};

let draw = () => {};

export function onUpdate(listener) {
  draw = listener;
}

export function update(changes = {}) {
  Object.assign(store, changes);
  draw();
}

export function setSeed(seed) {
  sessionStorage.setItem("seed", seed);
  update({ seed });
}

const TOAST_TIME = 9000; // milliseconds

// `action` has the `label` of a button, and what it is to `run`.
export function toast(words, action) {
  const own = { words, action };
  update({ toast: own });
  setTimeout(() => store.toast === own && update({ toast: null }), TOAST_TIME);
}

// For work that a click starts, whose failure the user must hear of.
export function telling(work) {
  return (...given) => Promise.resolve(work(...given)).catch((failure) => toast(failure.message));
}
