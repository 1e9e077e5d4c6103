// Keeps a fight's goals and targets pointing at a side, a ship or a zone whose name changes, or that is removed.

import { blocksOf, sameName } from "../state/paths.js";

// For each kind of thing: the blocks and keys that may name one.
const NAMED_IN = {
  side: [
    ["combatant", "side"],
    ["goal", "side"],
  ],
  ship: [
    ["combatant", "ship"],
    ["combatant", "target"],
    ["goal", "ships"],
  ],
  zone: [["goal", "zone"]],
};

export function renaming(data, kind, from, to) {
  const renamed = (name) => (sameName(name, from) ? to : name);
  return NAMED_IN[kind].flatMap(([list, key]) =>
    blocksOf(data, list).flatMap((block, position) => {
      if (![block[key] ?? []].flat().some((name) => sameName(name, from))) return [];
      return [{ path: [list, position, key], value: Array.isArray(block[key]) ? block[key].map(renamed) : to }];
    }),
  );
}

// The edits that remove the blocks of a list for which `test` holds.
export function removingAll(data, list, test) {
  const blocks = blocksOf(data, list);
  if (blocks.length && blocks.every(test)) return [{ path: [list], value: null }];
  return blocks.flatMap((block, position) => (test(block) ? [{ path: [list, position], value: null }] : [])).reverse();
}
