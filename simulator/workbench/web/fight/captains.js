// The captains on offer: the built-in ones, and the folder's doctrine files.

import { filesOf } from "../state/fleet.js";
import { namedFrom, titleOf } from "../state/paths.js";
import { store } from "../state/store.js";

// As the file `from` would name them.
export function captainChoices(from = "") {
  return [
    ...store.catalogue.captains.map(({ name }) => name),
    ...filesOf("doctrine").map(({ name }) => ({
      value: namedFrom(from, name),
      label: titleOf(name),
      group: "In this folder",
    })),
  ];
}
