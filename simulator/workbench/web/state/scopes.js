// A scope is one block of a file as a form sees it: its values, the path to each key, and the way to edit it.

import { edit } from "./changes.js";
import { blocksOf, sameName, startsWith, valueAt } from "./paths.js";

export const RULESETS = ["station", "momentum"];

export function scopeOf(doc, path = []) {
  return {
    block: valueAt(doc.data, path) ?? {},
    marks: doc.marks,
    pathOf: (key) => [...path, key],
    edit: (edits, options) => edit(doc.name, edits, options),
  };
}

export function inside(scope, key, position) {
  const pathOf = (inner) => [...scope.pathOf(key), position, inner];
  return { ...scope, block: scope.block[key][position], pathOf, tagOf: undefined };
}

// The scope of a table inside a block. A name is matched as the file spells it.
export function within(scope, { name, key = name }) {
  const own = Object.keys(scope.block).find((spelt) => sameName(spelt, name)) ?? key;
  return { ...scope, block: scope.block[own] ?? {}, pathOf: (inner) => [...scope.pathOf(own), inner] };
}

// For values that belong to no file.
export function looseScope(block, onChange) {
  const edit = (edits) => onChange(Object.fromEntries(edits.map(({ path, value }) => [path[0], value ?? undefined])));
  return { block, marks: [], pathOf: (key) => [key], edit };
}

export const setting = (scope, key, value) => ({ path: scope.pathOf(key), value });
export const adding = (scope, key, value) => ({
  path: [...scope.pathOf(key), blocksOf(scope.block, key).length],
  value,
});

export function removing(scope, key, position) {
  const path = scope.pathOf(key);
  if (blocksOf(scope.block, key).length > 1) return { path: [...path, position], value: null };
  // Without its list, a ruleset's sub-table would have the ship's again.
  return { path, value: RULESETS.includes(path.at(-2)) ? [] : null };
}

export const markOn = (scope, key) => scope.marks.find((mark) => startsWith(mark.path, scope.pathOf(key)))?.message;
