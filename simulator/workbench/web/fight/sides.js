// Who fights: each side with its ships, their captains and their main values.

import { AddShip } from "../ships/adding.js";
import { shipsOf } from "../ships/ships.js";
import { edit } from "../state/documents.js";
import { bringIn, findShip, STOCK } from "../state/fleet.js";
import { appending, applied, blocksOf, distinct, freeName, sameName } from "../state/paths.js";
import { linkTo } from "../state/route.js";
import { looseScope, markOn, scopeOf, shipScope } from "../state/scopes.js";
import { store, telling } from "../state/store.js";
import { Field, Fields, fieldOf } from "../widgets/fields.js";
import { AddButton, RemoveButton } from "../widgets/parts.js";
import { choiceOf, shipChoices } from "../widgets/ship_choice.js";
import { html, useState } from "../widgets/ui.js";
import { captainChoices } from "./captains.js";
import { removingCombatant, renaming, whyNotCalled } from "./names.js";
import { placeForAnother } from "./places.js";
import { RulesetField } from "./rules.js";

export const sidesOf = (doc) => distinct(blocksOf(doc.data, "combatant").map((each) => String(each.side)));
export const tintOf = (doc, side) => `--side: ${doc.colours[String(side).toLowerCase()] ?? "var(--edge)"}`;

// A side that is only called after its one ship follows her design.
async function changeShip(doc, position, choice) {
  const [{ name, edits }, old] = [await bringIn(doc, choice), doc.data.combatant[position]];
  const others = doc.data.combatant.filter((each) => each !== old);
  const follows = sameName(old.side, old.ship) && !others.some((each) => sameName(each.side, old.side));
  if (follows)
    edits.push(
      ...renaming(
        doc.data,
        "side",
        old.side,
        freeName(
          name,
          others.map((each) => each.side),
        ),
      ),
    );
  if (!others.some((each) => sameName(each.ship, old.ship))) edits.push(...renaming(doc.data, "ship", old.ship, name));
  edit(doc.name, [...edits, { path: ["combatant", position, "ship"], value: name }]);
}

async function addShips(doc, side, ships) {
  const all = [];
  for (const ship of ships) {
    const now = { ...doc, data: applied(doc.data, all) };
    const { name, edits } = await bringIn(now, ship.isStock ? { name: ship.name } : ship);
    const own = side ?? freeName(name, sidesOf(now));
    all.push(...edits, appending(now.data, "combatant", { side: own, ship: name, ...placeForAnother(now, own) }));
  }
  edit(doc.name, all);
}

function Combatant({ doc, roster, position }) {
  const scope = scopeOf(doc, ["combatant", position]);
  const [combatant, base] = [scope.block, doc.view.base ?? "station"];
  const ship = findShip(doc, roster, combatant.ship);
  const choices = shipChoices(doc);
  const value = ship && choiceOf(ship.block.name, ship.source === STOCK ? undefined : ship.source);
  const chosen = choices.some((choice) => choice.value === value) ? value : combatant.ship;
  const onValue = telling((choice) => changeShip(doc, position, JSON.parse(choice)));
  const design = { key: "ship", label: "Ship", kind: "choice", choices, isNeeded: true, onValue };
  const captain = {
    key: "captain",
    label: "Captain",
    kind: "choice",
    choices: captainChoices(doc.name),
    default: "best",
  };
  const number = ship && shipsOf(doc, roster).findIndex((own) => own.block === ship.block);
  const hasTwin = doc.data.combatant.some((each) => each !== combatant && sameName(each.ship, combatant.ship));
  const canGo = sidesOf({ data: { combatant: doc.data.combatant.filter((each) => each !== combatant) } }).length > 1;
  return html`
    <div class="combatant" role="group" aria-label=${combatant.name ?? combatant.ship}>
      <div class="fields">
        <${Field} scope=${{ ...scope, block: { ship: chosen } }} field=${design} />
        <${Field} scope=${scope} field=${fieldOf("combatant", "count")} isBrief />
        <${Field} scope=${scope} field=${captain} />
        ${ship && ["ac", "hull", "speed"].map((key) => html`<${Field} scope=${{ ...shipScope(ship, base), tagOf: undefined }} field=${fieldOf("ship", key)} isBrief />`)}
      </div>
      <p class="help">${store.catalogue.captains.find(({ name }) => sameName(name, combatant.captain ?? "best"))?.about}</p>
      <${Fields} scope=${scope} form="combatant" ruleset=${base} changes=${{ count: null }} more="Damage, surrender, arrival" />
      <div class="buttons">
        ${ship && html`<a href=${linkTo(doc.name, "ships", number)}>Guns, crew and the rest</a>`}
        ${ship?.source === roster?.name && roster && html`<span class="help">Kept in ${roster.name}</span>`}
        ${hasTwin && html`<span class="help">Shares her values with the other ${combatant.ship}</span>`}
        ${canGo && html`<${RemoveButton} what=${combatant.name ?? combatant.ship} onClick=${() => edit(doc.name, removingCombatant(doc.data, combatant))} />`}
      </div>
    </div>`;
}

function Side({ doc, roster, side, onAdd }) {
  const positions = doc.data.combatant.flatMap((each, position) => (sameName(each.side, side) ? [position] : []));
  const rename = ({ name }) => edit(doc.name, renaming(doc.data, "side", side, name));
  const mistake = positions.map((position) => markOn(scopeOf(doc, ["combatant", position]), "side")).find(Boolean);
  const scope = { ...looseScope({ name: side }, rename), marks: mistake ? [{ path: ["name"], message: mistake }] : [] };
  return html`
    <section class="card side" style=${tintOf(doc, side)} aria-label=${`Side ${side}`}>
      <div class="side-title"><${Field} scope=${scope} field=${{ key: "name", label: "Side", kind: "text", whyNot: (name) => whyNotCalled(name, side, sidesOf(doc)) }} /></div>
      ${positions.map((position) => html`<${Combatant} key=${position} doc=${doc} roster=${roster} position=${position} />`)}
      <${AddButton} onClick=${onAdd}>Add a ship<//>
    </section>`;
}

export function SidesTab({ doc, roster }) {
  const [adding, setAdding] = useState(null); // with the side, unless it is a new one
  return html`
    <div class="toolbar"><${RulesetField} doc=${doc} isBrief /></div>
    <div class="sides">
      ${sidesOf(doc).map((side) => html`<${Side} doc=${doc} roster=${roster} side=${side} onAdd=${() => setAdding({ side })} />`)}
    </div>
    <${AddButton} onClick=${() => setAdding({})}>Add a side<//>
    ${adding && html`<${AddShip} onAdd=${(ships) => addShips(doc, adding.side, ships)} onClose=${() => setAdding(null)} />`}`;
}
