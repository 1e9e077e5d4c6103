// The form of a voyage: its fights and rests in order, and the upgrades to try.

import { QuestionsTab } from "../questions/asking.js";
import { valuesField } from "../questions/catalogue.js";
import { create } from "../state/changes.js";
import { fileChoices } from "../state/fleet.js";
import { blocksOf, freeName, titleOf } from "../state/paths.js";
import { adding, scopeOf } from "../state/scopes.js";
import { Blocks, Field } from "../widgets/fields.js";
import { AddButton, RemoveButton } from "../widgets/parts.js";
import { html } from "../widgets/ui.js";

const choice = (key, label, choices, rest) => ({ key, label, kind: "choice", choices, ...rest });

// Starts a voyage on which the fight is fought twice, with a short rest between.
export function startVoyage(fight) {
  const own = { fight: fight.split("/").at(-1) };
  return create(`${titleOf(fight)} voyage`, "", [{ path: ["leg"], value: [own, { rest: "short" }, own] }]);
}

function Leg({ doc, scope }) {
  const repair = { key: "repair", label: "Hull repaired", kind: "typed", help: "In her own points, as in 2d10." };
  const fields =
    scope.block.fight === undefined
      ? [choice("rest", "Rest", ["short", "long"], { none: "None" }), repair]
      : [choice("fight", "Fight", fileChoices(doc, "fight"), { isNeeded: true })];
  return html`<div class="fields wide">${fields.map((field) => html`<${Field} scope=${scope} field=${field} />`)}</div>`;
}

function Legs({ doc, scope }) {
  const [legs, [fight]] = [blocksOf(doc.data, "leg"), fileChoices(doc, "fight")];
  const earlier = (at) => () =>
    scope.edit([{ path: ["leg"], value: legs.with(at - 1, legs[at]).with(at, legs[at - 1]) }], {
      words: `Move leg ${at + 1} earlier`,
    });
  const tools = (at) =>
    at > 0 &&
    html`<button type="button" aria-label=${`Move leg ${at + 1} earlier`} onClick=${earlier(at)}>Earlier</button>`;
  const add = (leg) => () => scope.edit([adding(scope, "leg", leg)]);
  return html`
    <${Blocks} scope=${scope} list="leg" noun="Leg" tools=${tools}>${(own) => html`<${Leg} doc=${doc} scope=${own} />`}<//>
    <div class="buttons">
      ${fight && html`<${AddButton} onClick=${add({ fight: fight.value })}>Add a fight<//>`}
      <${AddButton} onClick=${add({ rest: "short" })}>Add a rest<//>
    </div>`;
}

function Upgrade({ doc, scope }) {
  const changes = { ...scope, block: scope.block.set ?? {}, pathOf: (key) => [...scope.pathOf("set"), key] };
  const values = valuesField(doc, "another", "Also change", { isNeeded: false, none: "Nothing else" });
  const put = (key, value) => key && scope.edit([{ path: changes.pathOf(key), value }]);
  const change = (key) => {
    const label = values.choices.find(({ value }) => value === key)?.label ?? key;
    return html`
      <div key=${key} class="toolbar">
        <${Field} scope=${changes} field=${{ key, label, kind: "text", help: "A new value, or a change such as +1." }} />
        ${Object.keys(changes.block).length > 1 && html`<${RemoveButton} what=${label} onClick=${() => put(key, null)} />`}
      </div>`;
  };
  return html`
    <div class="fields wide">
      <${Field} scope=${scope} field=${{ key: "name", label: "Name", kind: "text" }} />
      <${Field} scope=${scope} field=${{ key: "cost", label: "Cost", kind: "number" }} />
      ${Object.keys(changes.block).map(change)}
      <${Field} scope=${scope} field=${{ ...values, onValue: (key) => put(key, "+1") }} />
    </div>`;
}

export function VoyageTab({ doc }) {
  const scope = scopeOf(doc);
  const side = choice("side", "The side that sails", doc.view.sides ?? [], { default: doc.view.party });
  const help = "They share spells and uses out among the fights, unless one is going badly.";
  const keepBack = { key: "keep_back", label: "Keep something back", kind: "switch", default: true, help };
  const own = doc.view.cast?.find((each) => each.side === doc.view.party);
  const names = blocksOf(doc.data, "upgrade").map(({ name }) => name);
  const fresh = own && { name: freeName("Upgrade", names), set: { [`${own.stem}.ac`]: "+1" } };
  return html`
    <div class="fields wide">${[side, keepBack].map((field) => html`<${Field} scope=${scope} field=${field} />`)}</div>
    <h3>Fights and rests</h3>
    <p class="help">Each fight begins as the last one left her. Hull comes back only by a repair.</p>
    <${Legs} doc=${doc} scope=${scope} />
    <h3>Upgrades</h3>
    <p class="help">Each is tried alone, on the same dice.</p>
    <${Blocks} scope=${scope} list="upgrade" noun="Upgrade" fresh=${fresh} addLabel="Add an upgrade">${(each) => html`<${Upgrade} doc=${doc} scope=${each} />`}<//>
    <${QuestionsTab} doc=${doc} />`;
}
