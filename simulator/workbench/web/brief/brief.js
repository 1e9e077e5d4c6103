// The form of a brief: what the designer wants of a fleet, and what may change to get it.

import { rulesetChoices } from "../fight/rules.js";
import { QuestionsTab } from "../questions/asking.js";
import { create } from "../state/changes.js";
import { fileChoices, filesOf, rosterName } from "../state/fleet.js";
import { blocksOf, distinct, isAmong, sameName, titleOf } from "../state/paths.js";
import { linkTo } from "../state/route.js";
import { adding, looseScope, RULESETS, scopeOf, setting } from "../state/scopes.js";
import { store } from "../state/store.js";
import { Blocks, Field } from "../widgets/fields.js";
import { AddButton } from "../widgets/parts.js";
import { html } from "../widgets/ui.js";
import { Bounds, boundsFor } from "./bounds.js";
import { Span } from "./span.js";

const BOTH = { value: "both", label: "Both station and momentum" };
const DIFFICULTIES = ["easy", "medium", "hard", "deadly"];

const choice = (key, label, choices, rest) => ({ key, label, kind: "choice", choices, ...rest });
const tiersOf = (doc) => blocksOf(doc.data, "tiers").map((tier) => [tier].flat());

// Starts a brief that wants all of a roster's ships level. `ships` has each one's name and hull.
export function startBrief(roster, ships) {
  const values = Object.fromEntries(ships.map(({ name, hull }) => [name, { hull: { now: hull } }]));
  const keys = {
    roster: roster.split("/").at(-1),
    ruleset: "station",
    tiers: [ships.map(({ name }) => name)],
    vary: { hull: boundsFor("hull", values) },
  };
  return create(
    `${titleOf(roster)} brief`,
    "",
    Object.entries(keys).map(([key, value]) => ({ path: [key], value })),
  );
}

function shipsOf(doc) {
  const listed = store.files.find((file) => file.name === rosterName(doc))?.ships;
  const known =
    listed ?? (doc.data.roster ? Object.keys(doc.view.values ?? {}) : store.catalogue.stock.map(({ name }) => name));
  return distinct([...known, ...tiersOf(doc).flat()]);
}

function Setting({ doc, scope }) {
  const setRuleset = (value) =>
    scope.edit([
      setting(scope, "ruleset", value === BOTH.value ? null : value),
      setting(scope, "rulesets", value === BOTH.value ? RULESETS : null),
    ]);
  const ruleset = { default: doc.data.rulesets ? BOTH.value : "station", onValue: setRuleset };
  return html`
    <div class="fields wide">
      <${Field} scope=${scope} field=${choice("roster", "Ships", fileChoices(doc, "roster"), { none: "The stock fleet" })} />
      <${Field} scope=${scope} field=${choice("ruleset", "Ruleset", [BOTH, ...rulesetChoices(doc.name)], ruleset)} />
    </div>
    ${filesOf("roster").some(({ name }) => name === rosterName(doc)) && html`<p><a href=${linkTo(rosterName(doc))}>Open the ships</a></p>`}`;
}

function Tiers({ doc, scope }) {
  const tiers = tiersOf(doc);
  const choices = [...tiers, []].map((_, at) => ({ value: at + 1, label: `Tier ${at + 1}` }));
  const field = (ship) => {
    const move = ({ tier }) => {
      const others = [...tiers, []].map((own) => own.filter((name) => !sameName(name, ship)));
      others[tier - 1]?.push(ship);
      const filled = others.filter((own) => own.length);
      const idle = filled.length ? [] : ["within_tier", "next_tier"].map((key) => setting(scope, key, null));
      scope.edit([setting(scope, "tiers", filled.length ? filled : null), ...idle]);
    };
    const tier = tiers.findIndex((own) => isAmong(ship, own)) + 1 || undefined;
    return html`<${Field} key=${ship} scope=${looseScope({ tier }, move)} field=${choice("tier", ship, choices, { none: "In no tier" })} />`;
  };
  return html`
    <div class="fields">${shipsOf(doc).map(field)}</div>
    ${
      tiers.length > 0 &&
      html`
      <div class="fields wide">
        <${Span} scope=${scope} name="within_tier" label="Score within a tier" usual=${[0.44, 0.56]} help="0.5 is an even fight." />
        <${Span} scope=${scope} name="next_tier" label="Score against the tier below" usual=${[0.68, 0.82]} help="0.75 is three wins in four." />
      </div>`
    }`;
}

function Aim({ doc, scope }) {
  const ships = distinct([...shipsOf(doc), ...store.catalogue.stock.map(({ name }) => name)]);
  const fields =
    scope.block.fight === undefined
      ? [choice("ship", "Ship", ships, { isNeeded: true }), choice("against", "Against", ships, { isNeeded: true })]
      : [
          choice("fight", "Fight", fileChoices(doc, "fight"), { isNeeded: true }),
          { key: "side", label: "For the side", kind: "text", none: "The players, or the first" },
          choice("difficulty", "Difficulty", DIFFICULTIES, { none: "Any" }),
        ];
  return html`
    <div class="fields wide">
      ${fields.map((field) => html`<${Field} scope=${scope} field=${field} />`)}
      <${Span} scope=${scope} name="score" label="Score" />
      <${Span} scope=${scope} name="rounds" label="Rounds" />
    </div>`;
}

function Aims({ doc, scope }) {
  const [[ship, against = "Sloop"], [fight], score] = [shipsOf(doc), fileChoices(doc, "fight"), [0.45, 0.55]];
  const add = (aim) => () => scope.edit([adding(scope, "aim", aim)]);
  return html`
    <${Blocks} scope=${scope} list="aim" noun="Aim">${(own) => html`<${Aim} doc=${doc} scope=${own} />`}<//>
    <div class="buttons">
      <${AddButton} onClick=${add({ ship, against, score })}>Add an aim for a duel<//>
      ${fight && html`<${AddButton} onClick=${add({ fight: fight.value, score })}>Add an aim for a fight<//>`}
    </div>`;
}

export function BriefTab({ doc }) {
  const scope = scopeOf(doc);
  const draws = { key: "draws", label: "Most draws", kind: "typed", help: "In any match, as in 2%." };
  const keep = {
    key: "keep",
    label: "Keep",
    kind: "words",
    help: "With commas between, as in Dart.hull < Cog.hull, Dart.speed > 5.",
  };
  return html`
    <${Setting} doc=${doc} scope=${scope} />
    <h3>Tiers</h3>
    <p class="help">Tier 1 is the weakest. Ships of one tier should be even, and each should beat those of the tier below.</p>
    <${Tiers} doc=${doc} scope=${scope} />
    <h3>Length of fights</h3>
    <div class="fields wide">
      <${Span} scope=${scope} name="rounds" label="Rounds of each design" help="The mean of her duels." />
      <${Field} scope=${scope} field=${draws} />
    </div>
    <h3>Other aims</h3>
    <${Aims} doc=${doc} scope=${scope} />
    <h3>What may change</h3>
    <${Bounds} doc=${doc} />
    <div class="fields whole"><${Field} scope=${scope} field=${keep} /></div>
    <${QuestionsTab} doc=${doc} />`;
}
