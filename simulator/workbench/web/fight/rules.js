// The ruleset, house rules and shared effects of a fight, or those of a ruleset file.

import { Effects, Loads } from "../ships/effects.js";
import { edit } from "../state/documents.js";
import { filesOf } from "../state/fleet.js";
import { blocksOf, namedFrom, titleOf } from "../state/paths.js";
import { RULESETS, scopeOf } from "../state/scopes.js";
import { store } from "../state/store.js";
import { Field, Fields } from "../widgets/fields.js";
import { html } from "../widgets/ui.js";
import { nearestHeading } from "./places.js";

// As the file `from` would name them, each with its `base`.
export function rulesetChoices(from = "") {
  return [
    ...RULESETS.map((name) => ({ value: name, label: name, base: name })),
    ...filesOf("ruleset").map(({ name, base }) => ({
      value: namedFrom(from, name),
      label: titleOf(name),
      base,
      group: "In this folder",
    })),
    ...store.catalogue.rulesets.map(({ name, title, base }) => ({
      value: name,
      label: title,
      base,
      group: "New rules to try",
    })),
  ];
}

export function RulesetField({ doc, isBrief }) {
  const choices = rulesetChoices(doc.name);
  // The two grids have different headings, so each ship turns to the nearest.
  const onValue = (value) => {
    const hexes = choices.find((choice) => choice.value === value)?.base === "station";
    const turns = blocksOf(doc.data, "combatant").flatMap(({ heading }, position) =>
      typeof heading === "number"
        ? [{ path: ["combatant", position, "heading"], value: nearestHeading(hexes, heading) }]
        : [],
    );
    edit(doc.name, [...turns, { path: ["ruleset"], value }]);
  };
  const about = store.catalogue.rulesets.find(({ name }) => name === doc.data.ruleset)?.about;
  const help = about ?? "Station is played on hexes, with wind and crew stations; momentum on squares.";
  const field = { key: "ruleset", label: "Ruleset", help, kind: "choice", choices, default: "station", onValue };
  return html`<${Field} scope=${scopeOf(doc)} field=${field} isBrief=${isBrief} />`;
}

function HouseRules({ doc }) {
  const { base, rules = {} } = doc.view;
  const changes = Object.fromEntries(Object.entries(rules).map(([key, value]) => [key, { default: value ?? "none" }]));
  return html`
    <h3>House rules</h3>
    <p class="help">What the texts leave open. Each shows the reading that is played.</p>
    <div class="card house-rules">
      <${Fields} scope=${scopeOf(doc, ["rules"])} form="rules" ruleset=${base} changes=${changes} more="Figures that the texts state" />
    </div>`;
}

export function RulesTab({ doc }) {
  const scope = scopeOf(doc);
  const changes = { distance: null, wind: null };
  return html`
    <div class="card">
      ${
        doc.kind === "fight"
          ? html`<${Fields} scope=${scope} form="fight" changes=${changes} more="Pace at the table"><${RulesetField} doc=${doc} /><//>`
          : html`<${Fields} scope=${scope} form="ruleset" />`
      }
    </div>
    <h3>Effects and loads for every ship</h3>
    <${Effects} scope=${scope} of="all" />
    <${Loads} scope=${scope} />
    <${HouseRules} doc=${doc} />`;
}
