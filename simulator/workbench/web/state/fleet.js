// Where a fight's ships are kept, and how others come into it.

import { useDocs } from "./documents.js";
import { appending, blocksOf, foundFrom, freeName, isAmong, namedFrom, sameName, titleOf } from "./paths.js";
import { store } from "./store.js";

export const STOCK = "stock";
export const filesOf = (kind) => store.files.filter((file) => file.kind === kind);
export const MARK = "mark";
// The copies that were made of a roster by marking it, the latest first.
export const marksOf = (doc) =>
  filesOf("roster")
    .filter(({ name }) => name.startsWith(`${titleOf(doc.name)} ${MARK} `))
    .toSorted((a, b) => b.modified - a.modified);
export const shipNames = (data) => blocksOf(data, "ship").map((ship) => ship.name);
export const rosterName = (doc) => doc.data?.roster && foundFrom(doc.name, doc.data.roster);
const isEditable = (name) => store.files.some((file) => file.name === name && file.kind !== "unreadable");
const played = (fight, name, home) =>
  fight.view?.cast?.find((own) => sameName(own.ship.name, name) && (own.home ?? STOCK) === home)?.ship;

// The file in which a combatant's ship is found, or STOCK.
export function homeOf(fight, { ship, from }) {
  if (from !== undefined) return /^\s*(the )?stock( fleet)?\s*$/i.test(from) ? STOCK : foundFrom(fight.name, from);
  if (isAmong(ship, shipNames(fight.data))) return fight.name;
  const roster = rosterName(fight);
  const listed = store.docs[roster]?.data ? shipNames(store.docs[roster].data) : [];
  const ships = store.files.find((file) => file.name === roster)?.ships ?? [];
  return roster && (isAmong(ship, [...listed, ...ships]) || played(fight, ship, roster)) ? roster : STOCK;
}

// The other files that hold a fight's ships, as far as they have loaded.
export function useRosters(fight) {
  const homes = blocksOf(fight?.data, "combatant").map((each) => homeOf(fight, each));
  const names = [...new Set([fight && rosterName(fight), ...homes])];
  return useDocs(names.filter((name) => name !== fight?.name && isEditable(name))).filter(Boolean);
}

// The positions of the combatants that sail a ship.
export function sailing(fight, name, home) {
  const isHers = (each) => sameName(each.ship, name) && homeOf(fight, each) === home;
  return blocksOf(fight.data, "combatant").flatMap((each, position) => (isHers(each) ? [position] : []));
}

// A combatant's ship: the `doc` and `position` that take an edit, her `block`, and her `home`.
// One that cannot be edited where she is has the `borrowing` that gives the fight a copy.
export function findShip(fight, combatant) {
  const home = homeOf(fight, combatant);
  if (home === fight.name || isEditable(home)) {
    const doc = home === fight.name ? fight : store.docs[home];
    const position = shipNames(doc?.data).findIndex((own) => sameName(own, combatant.ship));
    return position >= 0 ? ownShip(doc, position, fight) : undefined;
  }
  const stock = home === STOCK ? store.catalogue.stock.find(({ name }) => sameName(name, combatant.ship)) : undefined;
  const card = played(fight, combatant.ship, home) ?? stock;
  if (!card) return;
  const [position, sailors] = [shipNames(fight.data).length, sailing(fight, card.name, home)];
  const others = fight.data.combatant.filter((_, at) => !sailors.includes(at)).map((each) => each.ship);
  const taken = [...shipNames(fight.data), ...others];
  const name = isAmong(card.name, taken) ? freeName(toldApart(card.name, home), taken) : card.name;
  const borrowing = [
    { path: ["ship", position], value: { ...card.block, name } },
    ...sailors.flatMap((at) => settingAll(at, { ship: name, from: null })),
  ];
  return { doc: fight, position, block: { ...card.block, name }, under: card.under, home, sailors, borrowing };
}

export function ownShip(doc, position, fight) {
  const block = doc.data.ship[position];
  const under = played(fight, block.name, doc.name)?.under ?? doc.view.ships?.[block.name];
  return { doc, position, block, under, home: doc.name, sailors: sailing(fight, block.name, doc.name) };
}

export const toldApart = (name, home) => (home === STOCK ? `Stock ${name}` : `${name} (${titleOf(home)})`);

export function settingAll(position, keys) {
  return Object.entries(keys).map(([key, value]) => ({ path: ["combatant", position, key], value }));
}

// The `keys` of a combatant that sails a ship, and any `edits` that must come first. A choice has her `name`, and her
// `block` or the `file` that holds her; with neither she is a stock ship. `others` are the other combatants.
export function bringIn(fight, { name, file = STOCK, block }, others = blocksOf(fight.data, "combatant")) {
  if (block) {
    const free = freeName(name, [
      ...shipNames(fight.data),
      ...blocksOf(fight.data, "combatant").map((own) => own.ship),
    ]);
    return { keys: { ship: free }, edits: [appending(fight.data, "ship", { ...block, name: free })] };
  }
  const keys = { ship: name };
  if (file === STOCK) keys.from = STOCK;
  else if (homeOf(fight, keys) !== file) keys.from = namedFrom(fight.name, file);
  const hasNamesake = others.some((each) => sameName(each.name ?? each.ship, name) && homeOf(fight, each) !== file);
  return { keys: hasNamesake ? { ...keys, name: toldApart(name, file) } : keys, edits: [] };
}

// The files of one kind, each as this file would name it.
export const fileChoices = (doc, kind) =>
  filesOf(kind).map(({ name }) => ({ value: namedFrom(doc.name, name), label: titleOf(name) }));
