// What each side fights for, besides being the last afloat.

import { blocksOf, distinct, sameName } from "../state/paths.js";
import { scopeOf, setting } from "../state/scopes.js";
import { Blocks, Fields } from "../widgets/fields.js";
import { html } from "../widgets/ui.js";
import { sidesOf } from "./sides.js";

const ROUNDS_TO_SURVIVE = 8;
const isOfEnemies = (kind) => ["sink", "capture"].includes(kind);

function Goal({ doc, scope, zones }) {
  const goal = scope.block;
  // Each kind needs its own keys, and means other ships.
  const changeKind = (kind) =>
    scope.edit([
      setting(scope, "zone", kind === "reach" ? (zones[0] ?? null) : null),
      setting(scope, "round", goal.round ?? (kind === "survive" ? ROUNDS_TO_SURVIVE : null)),
      ...(isOfEnemies(kind) === isOfEnemies(goal.kind) ? [] : [setting(scope, "ships", null)]),
      setting(scope, "kind", kind),
    ]);
  const meant = doc.data.combatant.filter((each) => sameName(each.side, goal.side) !== isOfEnemies(goal.kind));
  const changes = {
    side: {
      kind: "choice",
      choices: sidesOf(doc),
      isNeeded: true,
      onValue: (side) => scope.edit([setting(scope, "ships", null), setting(scope, "side", side)]),
    },
    kind: { isNeeded: true, onValue: changeKind },
    zone:
      goal.kind === "reach" ? { kind: "choice", choices: zones, isNeeded: true, none: "Add a zone to the map" } : null,
    ships: { choices: distinct(meant.map((each) => each.name ?? each.ship)) },
  };
  return html`<${Fields} scope=${scope} form="goal" changes=${changes} />`;
}

export function Goals({ doc }) {
  const [zones, [side]] = [blocksOf(doc.data, "zone").map((zone) => zone.name), sidesOf(doc)];
  const fresh = zones.length
    ? { side, kind: "reach", zone: zones.at(-1) }
    : { side, kind: "survive", round: ROUNDS_TO_SURVIVE };
  return html`
    <h3>Goals</h3>
    <p class="help">A side wins by meeting a goal, or by being the last in the fight.</p>
    <${Blocks} scope=${scopeOf(doc)} list="goal" noun="Goal" fresh=${fresh} addLabel="Add a goal">
      ${(scope) => html`<${Goal} doc=${doc} scope=${scope} zones=${zones} />`}
    <//>`;
}
