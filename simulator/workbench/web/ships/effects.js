// Effects, and other loads for a gun, wherever they stand: on a ship, a weapon, a fight or a ruleset.

import { blocksOf, freeName } from "../state/paths.js";
import { Blocks, Fields } from "../widgets/fields.js";
import { html } from "../widgets/ui.js";

const FRESH = {
  ship: { on: "defence", if: ["fire"], damage: "x0.5" },
  weapon: { on: "attack", if: ["within 1"], to_hit: "+2" },
  load: { on: "hit", speed: "-1" },
  all: { on: "attack", if: ["into stern"], damage: "x2" },
};

// The keys that make no sense at an effect's moment are left out, unless the file has them.
function unusedBy(effect) {
  const on = String(effect.on ?? "always")
    .toLowerCase()
    .replace("defense", "defence");
  const ofAShip = ["ac", "speed", "turns", "damage_threshold", "repair"];
  const ofAHit = ["burn", "wounds", "targets", "chance", "rounds"];
  const unused = { always: ["damage", "edge", ...ofAHit], hit: ["damage", "edge"] }[on] ?? [...ofAShip, ...ofAHit];
  return Object.fromEntries(unused.filter((key) => !(key in effect)).map((key) => [key, null]));
}

export function Effects({ scope, of }) {
  return html`
    <${Blocks} scope=${scope} list="effect" noun="Effect" fresh=${FRESH[of]} addLabel="Add an effect">
      ${(effect) => html`<${Fields} scope=${effect} form="effect" changes=${unusedBy(effect.block)} />`}
    <//>`;
}

export function Loads({ scope }) {
  const name = freeName(
    "Chain shot",
    blocksOf(scope.block, "shot").map((shot) => shot.name),
  );
  return html`
    <${Blocks} scope=${scope} list="shot" noun="Load" fresh=${{ name, damage: "1d8", effect: [FRESH.load] }} addLabel="Add another load">
      ${(shot) => html`<${Fields} scope=${shot} form="shot" /><${Effects} scope=${shot} of="load" />`}
    <//>`;
}
