// Keeps a fight's goals and targets pointing at a side, a ship or a zone whose name changes, or that is removed.

import { blocksOf, isAmong, sameName } from "../state/paths.js";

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

// Two things of one name could not be told apart again.
export function whyNotCalled(name, now, taken) {
  if (!name) return "It needs a name, so it keeps the one that it has.";
  if (taken.some((own) => sameName(own, name) && !sameName(own, now))) return `Another is called ${name} already.`;
}

// The edits that remove a combatant, with the goals and targets that were about her alone.
export function removingCombatant(data, combatant) {
  const namesOf = ({ name, ship, side }) => [name, ship, side].filter(Boolean);
  const kept = data.combatant.filter((each) => each !== combatant).flatMap(namesOf);
  const isGone = (name) => isAmong(name, namesOf(combatant)) && !isAmong(name, kept);
  const without = (list, key) =>
    blocksOf(data, list).flatMap((block, position) => {
      const [names, path] = [[block[key] ?? []].flat(), [list, position, key]];
      const left = names.filter((name) => !isGone(name));
      return left.length < names.length ? [{ path, value: left.length ? left : null }] : [];
    });
  const isVoid = (goal) => isGone(goal.side) || (goal.ships?.length > 0 && [goal.ships].flat().every(isGone));
  return [
    ...without("goal", "ships"),
    ...without("combatant", "target"),
    ...removingAll(data, "goal", isVoid),
    ...removingAll(data, "combatant", (each) => each === combatant),
  ];
}
