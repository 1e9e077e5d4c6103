// Undo and Redo. The server keeps each file's history, and this the order in which this tab changed the files.

import { onEdit, shownFiles, step } from "./documents.js";
import { store } from "./store.js";

const trails = { undo: [], redo: [] }; // each entry lists the files that one action changed
let action = null;

onEdit((name) => {
  if (!action) {
    action = [];
    trails.undo.push(action);
    trails.redo = [];
    queueMicrotask(() => {
      action = null;
    });
  }
  action.push(name);
});

// The latest action on this screen or, with none, such as after a reload, a file on it that has a history.
function nextStep(isBack) {
  const can = (name) => shownFiles().includes(name) && store.docs[name]?.[isBack ? "can_undo" : "can_redo"];
  const own = trails[isBack ? "undo" : "redo"].findLast((names) => names.some(can));
  const name = [store.route.file, ...shownFiles()].find(can);
  return own ?? (name && [name]);
}

export const canStep = (isBack) => Boolean(nextStep(isBack));

export function takeStep(isBack, names = nextStep(isBack)) {
  if (!names) return;
  const [from, to] = isBack ? [trails.undo, trails.redo] : [trails.redo, trails.undo];
  const position = from.findLastIndex((own) => String(own) === String(names));
  if (position >= 0) from.splice(position, 1);
  to.push(names);
  for (const name of names) step(name, isBack);
}
