// Open files. An edit shows at once, and goes to the server after those before it.

import { useEffect } from "../widgets/ui.js";
import { applied } from "./paths.js";
import { go } from "./route.js";
import { call } from "./server.js";
import { store, toast, update } from "./store.js";

const unsent = []; // each with a file's `name`, and `edits`, a whole `text`, or a step `isBack` or forward
const users = new Map(); // how many parts of the screen show each file
export const typing = new Set(); // fields that hold letters which are not yet an edit
let isSending = false;
let editListener = () => {};

export const shownFiles = () => [...users].filter(([, count]) => count).map(([name]) => name);
export const isSaving = () => unsent.length > 0;

// Undefined while it loads. A file that cannot be opened has only a `failure`.
export function useDoc(name) {
  useEffect(() => {
    if (!name) return;
    users.set(name, (users.get(name) ?? 0) + 1);
    if (users.get(name) === 1) reopen(name);
    return () => users.set(name, users.get(name) - 1);
  }, [name]);
  return store.docs[name];
}

export async function reopen(name) {
  const before = store.docs[name];
  const doc = await call("open", { name }).catch((failure) => ({ name, failure: failure.message }));
  if (store.docs[name] === before && !isSaving() && !store.isCutOff) receive(doc);
}

// `saved` is the text that the server has, to which the next edits are made.
export function receive(doc) {
  const shown = { ...doc, saved: doc.text };
  for (const change of unsent.filter(({ name }) => name === doc.name)) show(shown, change);
  store.docs[doc.name] = shown;
  update(doc.conflict ? { conflict: doc.name } : {});
}

function show(doc, change) {
  if ("text" in change) doc.text = change.text;
  if (change.edits && doc.data) doc.data = applied(doc.data, change.edits);
}

function queue(change) {
  store.docs[change.name] = { ...store.docs[change.name] };
  show(store.docs[change.name], change);
  unsent.push(change);
  if (!("isBack" in change)) noteEdit(change.name);
  update();
  send();
}

export function onEdit(listener) {
  editListener = listener;
}

export const noteEdit = (name) => editListener(name);
export const edit = (name, edits) => edits.length && queue({ name, edits });
export const rewrite = (name, text) => queue({ name, text });
export const step = (name, isBack) => queue({ name, isBack });

function request({ name, edits = [], text, isBack, overwrites }) {
  const { version, saved } = store.docs[name];
  if (isBack !== undefined && !overwrites) return call("step", { name, version, is_back: isBack });
  return call("edit", { name, version: overwrites ? null : version, text: text === undefined ? saved : text, edits });
}

export async function send() {
  if (isSending || store.conflict || !unsent.length) return;
  isSending = true;
  const { name } = unsent[0];
  const outcome = await request(unsent[0]).catch((failure) => failure);
  isSending = false;
  if (outcome.isConflict) return update({ conflict: name });
  if (outcome.isCutOff) return;
  unsent.shift();
  if (outcome instanceof Error) {
    forgetUnsent(name); // they were made on top of the one that failed
    toast(outcome.message);
    reopen(name);
  } else {
    receive(outcome);
  }
  send();
}

function forgetUnsent(name) {
  unsent.splice(0, unsent.length, ...unsent.filter((change) => change.name !== name));
}

export function keepMine(name) {
  if (unsent[0]?.name !== name) unsent.unshift({ name });
  unsent[0].overwrites = true;
  update({ conflict: null });
  send();
}

export async function takeSaved(name) {
  forgetUnsent(name);
  const doc = await call("drop_draft", { name });
  store.conflict = null;
  receive(doc);
  send();
}

export async function create(title, text, edits = [], ...place) {
  const doc = await call("create", { title, text, edits });
  receive(doc);
  go(doc.name, ...place);
}

addEventListener("beforeunload", (leaving) => {
  document.activeElement?.blur(); // which turns what was typed into an edit
  if (isSaving()) leaving.preventDefault();
});
