// Where a fight's ships are kept, and how others come into it.

import { useDoc } from "./documents.js";
import { appending, blocksOf, foundFrom, freeName, namedFrom, sameName } from "./paths.js";
import { call } from "./server.js";
import { store } from "./store.js";

export const STOCK = "the stock fleet";
export const filesOf = (kind) => store.files.filter((file) => file.kind === kind);
export const shipNames = (data) => blocksOf(data, "ship").map((ship) => ship.name);
export const rosterName = (doc) => doc.data?.roster && foundFrom(doc.name, doc.data.roster);

// The roster that a fight names, if the workbench can edit it.
export function useRoster(doc) {
  const name = rosterName(doc);
  const roster = useDoc(filesOf("roster").some((file) => file.name === name) ? name : undefined);
  return roster?.data ? roster : undefined;
}

// The ship of this name as the fight finds her: the `doc` and `position` that take an edit, her `block`, and `source`.
export function findShip(fight, roster, name) {
  for (const doc of [fight, roster].filter(Boolean)) {
    const position = shipNames(doc.data).findIndex((own) => sameName(own, name));
    if (position >= 0) return ownShip(doc, position, fight);
  }
  const played = fight.view.cast?.find(({ ship }) => sameName(ship.name, name));
  const card = played?.ship ?? store.catalogue.stock.find((ship) => sameName(ship.name, name));
  const position = shipNames(fight.data).length;
  return (
    card && {
      doc: fight,
      position,
      block: card.block,
      under: card.under,
      source: played?.home ?? STOCK,
      isBorrowed: true,
    }
  );
}

export function ownShip(doc, position, fight) {
  const block = doc.data.ship[position];
  const played = fight?.view.cast?.find(({ ship }) => sameName(ship.name, block.name));
  return { doc, position, block, under: played?.ship.under ?? doc.view.ships?.[block.name], source: doc.name };
}

// The edits that let a fight use a ship, and the name that she then has. A choice has her `name`, and her `block` or
// the `file` that holds her; with neither she is to be found already.
export async function bringIn(fight, { name, file, block }) {
  const isFound = file === fight.name || file === rosterName(fight) || !(file || block);
  const taken = shipNames(fight.data);
  const isHidden = file !== fight.name && !block && taken.some((own) => sameName(own, name));
  if (isFound && !isHidden) return { name, edits: [] };
  if (file && !fight.data.roster && !isHidden && !wouldReplaceAny(fight, file)) {
    return { name, edits: [{ path: ["roster"], value: namedFrom(fight.name, file) }] };
  }
  const cards = block
    ? [{ name, block }]
    : file
      ? (await call("ships_in", { name: file })).ships
      : store.catalogue.stock;
  const free = freeName(name, [...taken, ...blocksOf(fight.data, "combatant").map((each) => each.ship)]);
  const copy = { ...cards.find((card) => sameName(card.name, name)).block, name: free };
  return { name: free, edits: [appending(fight.data, "ship", copy)] };
}

// Naming a roster would turn a stock ship in the fight into the roster's of the same name.
function wouldReplaceAny(fight, file) {
  const { ships } = store.files.find((each) => each.name === file);
  return blocksOf(fight.data, "combatant").some(({ ship }) => ships.some((name) => sameName(name, ship)));
}
