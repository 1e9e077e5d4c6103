// Where things stand on a fight's map, and where there is room for more.

import { pointOf, spaceAt } from "../../../reports/web/grid.js";
import { blocksOf, distinct, sameName } from "../state/paths.js";

const BERTH = 3; // spaces, so that the longest hulls lie clear of each other

export const isHexes = (doc) => doc.view.base !== "momentum";
export const turnOf = (hexes) => (hexes ? 60 : 45);
export const nearestHeading = (hexes, degrees) => (Math.round((degrees + 360) / turnOf(hexes)) * turnOf(hexes)) % 360;
export const isPlaced = (doc) => blocksOf(doc.data, "combatant").some((each) => each.at);
export const spaceOf = (at) => (Array.isArray(at) ? at : (String(at).match(/-?\d+/g) ?? [0, 0])).map(Number);

export function spacesTaken(doc) {
  const blocks = ["combatant", "obstacle", "zone"].flatMap((list) => blocksOf(doc.data, list));
  return [...blocks, ...(doc.view.cast ?? [])].filter((each) => each.at).map((each) => spaceOf(each.at));
}

// The space nearest to a point that lies so far from all of `taken`.
export function freeSpace(hexes, [x, y], taken, berth = BERTH) {
  const points = taken.map((space) => pointOf(hexes, space));
  for (let turn = 0; ; turn++) {
    const out = Math.sqrt(turn) / 2;
    const space = spaceAt(hexes, [x + out * Math.sin(2.4 * turn), y + out * Math.cos(2.4 * turn)]);
    const [across, down] = pointOf(hexes, space);
    if (points.every((point) => Math.hypot(point[0] - across, point[1] - down) > berth - 0.2)) return space;
  }
}

function facingTheMiddle(hexes, at) {
  const [x, y] = pointOf(hexes, at);
  return { at, heading: nearestHeading(hexes, (Math.atan2(-x, y) * 180) / Math.PI) };
}

// For each combatant its `at` and `heading`. Where the file leaves them to the dice, the sides stand round a ring.
export function startsOf(doc) {
  const [hexes, combatants, taken] = [isHexes(doc), blocksOf(doc.data, "combatant"), spacesTaken(doc)];
  const sides = distinct(combatants.map((each) => each.side));
  const radius = (Number(doc.data.distance) || 10) / (2 * Math.sin(Math.PI / Math.max(sides.length, 2)));
  return combatants.map((each) => {
    if (each.at) return { at: spaceOf(each.at), heading: each.heading };
    const angle = (2 * Math.PI * sides.findIndex((side) => sameName(side, each.side))) / sides.length;
    const point = [-radius * Math.cos(angle) * pointOf(hexes, [1, 0])[0], radius * Math.sin(angle)];
    const start = facingTheMiddle(hexes, freeSpace(hexes, point, taken));
    taken.push(start.at);
    return { ...start, heading: each.heading ?? start.heading };
  });
}

// The edits that fix every ship where the map shows her, since a fight gives places to all or to none.
export function fixingPlaces(doc) {
  return startsOf(doc).flatMap((start, position) =>
    doc.data.combatant[position].at
      ? []
      : Object.entries(start).map(([key, value]) => ({ path: ["combatant", position, key], value })),
  );
}

// The keys that put a new ship beside her side, in a fight that has places.
export function placeForAnother(doc, side) {
  if (!isPlaced(doc)) return {};
  const [hexes, friend] = [isHexes(doc), doc.data.combatant.find((each) => each.at && sameName(each.side, side))];
  const start = facingTheMiddle(
    hexes,
    freeSpace(hexes, friend ? pointOf(hexes, spaceOf(friend.at)) : [0, 8], spacesTaken(doc)),
  );
  return { ...start, heading: friend?.heading ?? start.heading };
}
