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
let isDue = false;

export function onUpdate(listener) {
  draw = listener;
}

// The page is drawn afterwards, since drawing can itself end an edit, by taking away the field that was being typed in.
export function update(changes = {}) {
  Object.assign(store, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

export function setSeed(seed) {
  sessionStorage.setItem("seed", seed);
  update({ seed });
}

const TOAST_TIME = 9000; // milliseconds

export function toast(words) {
  const own = { words };
  update({ toast: own });
  setTimeout(() => store.toast === own && update({ toast: null }), TOAST_TIME);
}

// For work that a click starts, whose failure the user must hear of.
export function telling(work) {
  return (...given) => Promise.resolve(work(...given)).catch((failure) => toast(failure.message));
}
