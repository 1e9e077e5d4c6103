// A list of every ship that a fight could use.

import { filesOf, shipNames } from "../state/fleet.js";
import { titleOf } from "../state/paths.js";
import { store } from "../state/store.js";

// As the choices of a field. Each value is the JSON of a choice as `bringIn` takes it.
export function shipChoices(fight) {
  const choice = (group, file) => (name) => ({ group, label: name, value: choiceOf(name, file) });
  return [
    ...shipNames(fight?.data).map(choice("In this fight", fight?.name)),
    ...filesOf("roster").flatMap((file) => file.ships.map(choice(titleOf(file.name), file.name))),
    ...store.catalogue.stock.map((ship) => choice("Stock fleet")(ship.name)),
  ];
}

export const choiceOf = (name, file) => JSON.stringify({ name, file });
