// A ship's crew: a number of plain sailors, or a list with player characters in it.

import { blocksOf, freeName } from "../state/paths.js";
import { adding, setting, within } from "../state/scopes.js";
import { Blocks, Field, Fields } from "../widgets/fields.js";
import { AddButton } from "../widgets/parts.js";
import { html } from "../widgets/ui.js";

const HANDS = {
  key: "crew",
  label: "Hands",
  help: "Plain sailors: for the guns, the helm and the rest.",
  kind: "number",
};
const SKILLS = [
  ["attack", "Attack", "Add an attack or spell", { name: "Cutlass", to_hit: 3, damage: "1d6 + 1" }],
  ["heal", "Healing", "Add healing", { name: "Cure Wounds", amount: "1d8 + 3", uses: 2 }],
  ["boon", "Boon", "Add a boon", { name: "Bless", dice: "1d4", targets: 3, uses: 1 }],
  ["reaction", "Reaction", "Add a reaction", { name: "Shield", ac: 5, uses: 2 }],
  ["technique", "Technique", "Add a technique", { name: "Barrier", kind: "barrier", ac_bonus: 2 }],
];

// A file may spell an ability out.
function Saves({ scope }) {
  const spelt = Object.keys(scope.block).map((key) => [key.slice(0, 3).toLowerCase(), { key }]);
  return html`<${Fields} scope=${scope} form="saves" changes=${Object.fromEntries(spelt)} more="Saving throws" />`;
}

function Hand(scope) {
  const skills = SKILLS.map(
    ([list, noun, addLabel, fresh]) => html`
      <${Blocks} scope=${scope} list=${list} noun=${noun} addLabel=${addLabel} fresh=${fresh}>
        ${(skill) => html`<${Fields} scope=${skill} form=${list} />`}
      <//>`,
  );
  return html`<${Fields} scope=${scope} form="crew" /><${Saves} scope=${within(scope, { name: "saves" })} />${skills}`;
}

export function Crew({ scope, hands = 5 }) {
  const isListed = Array.isArray(scope.block.crew);
  const sailors = { name: "Sailor", count: scope.block.crew ?? hands };
  const add = (entry) => {
    const name = freeName(entry.name, isListed ? blocksOf(scope.block, "crew").map((own) => own.name) : [sailors.name]);
    scope.edit([
      isListed ? adding(scope, "crew", { ...entry, name }) : setting(scope, "crew", [sailors, { ...entry, name }]),
    ]);
  };
  const tools = (from) => {
    const { crew } = scope.block;
    const name = crew[from].name ?? `Crew ${from + 1}`;
    const button = (to, words, label) => {
      const move = () =>
        scope.edit([setting(scope, "crew", crew.toSpliced(from, 1).toSpliced(to, 0, crew[from]))], { words: label });
      return html`<button type="button" class="quiet" aria-label=${label} onClick=${move}>${words}</button>`;
    };
    return html`
      ${from ? button(0, "Make captain", `Make ${name} the captain`) : html`<span class="tag">${crew[0].count > 1 ? "One is the captain" : "Captain"}</span>`}
      ${from > 0 && button(from - 1, "Up", `Move ${name} up`)}
      ${from < crew.length - 1 && button(from + 1, "Down", `Move ${name} down`)}`;
  };
  return html`
    ${
      isListed
        ? html`<${Blocks} scope=${scope} list="crew" noun="Crew" tools=${tools}>${Hand}<//>`
        : html`<div class="card fields"><${Field} scope=${scope} field=${{ ...HANDS, default: hands }} /></div>`
    }
    <${AddButton} onClick=${() => add({ name: "Hero", player: true, hp: 30, ac: 15 })}>Add a player character<//>
    <${AddButton} onClick=${() => add({ name: "Marine", count: 2 })}>Add other crew<//>`;
}
