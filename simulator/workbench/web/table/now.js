// A fight that is under way: its round, who is still to act, and what has become of each ship and her people.

import { tintOf } from "../fight/sides.js";
import { blocksOf, sameName } from "../state/paths.js";
import { linkTo } from "../state/route.js";
import { scopeOf, setting, within } from "../state/scopes.js";
import { Field, Fields, fieldOf } from "../widgets/fields.js";
import { html } from "../widgets/ui.js";

const BERTH = ["at", "heading", "momentum", "anchored", "hull_now"];
const number = (key, label, usual) => ({ key, label, kind: "number", default: usual });

function named(scope, { name, key }, label, usual) {
  return number(Object.keys(scope.block).find((spelt) => sameName(spelt, name)) ?? key, label, usual);
}

function Person({ scope, person, decks }) {
  const [own, isDown] = [within(scope, person), within(scope, person).block.hp_now === 0];
  const spent = within(own, { name: "spent" });
  const onHp = (value) =>
    own.edit([
      setting(own, "hp_now", value),
      ...(value !== 0 && own.block.death_saves ? [setting(own, "death_saves", null)] : []),
    ]);
  const saves = own.block.death_saves ?? [0, 0];
  const save = (label, at) => ({
    ...number(at, label),
    onValue: (value) => own.edit([setting(own, "death_saves", saves.with(at, value ?? 0))]),
  });
  // A level that the file's list leaves out has none left.
  const left = own.block.slots_left && person.slots.map((_, at) => own.block.slots_left[at] ?? 0);
  const slot = (whole, at) => ({
    ...number("slots_left", `Level ${at + 1} slots left`, whole),
    onValue: (value) => own.edit([setting(own, "slots_left", (left ?? person.slots).with(at, value ?? whole))]),
  });
  const fields = [
    person.count > 1 && number("standing", "Standing", person.count),
    { ...number("hp_now", "Hit points", person.hp), onValue: onHp },
    ...(person.player && isDown ? [save("Saves passed", 0), save("Saves failed", 1)] : []),
    person.energy > 0 && number("energy_now", "Energy", person.energy),
    person.surges > 0 && number("surges_left", "Action surges left", person.surges),
    { key: "aboard", label: "Aboard", kind: "choice", choices: decks, none: "Their own ship" },
  ];
  return html`
    <div class="person" role="group" aria-label=${person.name}>
      <h4>${person.name}</h4>
      <div class="fields">
        ${fields.filter(Boolean).map((field) => html`<${Field} key=${field.label} scope=${{ ...own, block: { ...own.block, ...saves } }} field=${field} />`)}
        ${person.slots.map((whole, at) => whole > 0 && html`<${Field} scope=${{ ...own, block: { slots_left: left?.[at] } }} field=${slot(whole, at)} />`)}
        ${person.limited.map((skill) => html`<${Field} scope=${spent} field=${named(spent, skill, `${skill.name} spent, of ${skill.uses}`, 0)} />`)}
      </div>
    </div>`;
}

function Ship({ doc, position }) {
  const scope = scopeOf(doc, ["combatant", position]);
  const cast = (doc.view.cast ?? []).filter(({ block }) => block === position);
  if (!cast.length) return null;
  const [{ now, side }, title] = [cast[0], cast.length > 1 ? `Each ${cast[0].stem}` : cast[0].name];
  const decks = doc.view.cast.filter(({ block }) => block !== position).map(({ name }) => name);
  const [reloading, recharging, readied, people] = ["reloading", "recharging", "readied", "people"].map((name) =>
    within(scope, { name }),
  );
  const gun = (table, own, label) => html`<${Field} scope=${table} field=${named(table, own, label, 0)} />`;
  // Ships of one block share their state, so the block is split into one for each.
  const split = () => {
    const own = cast.map(({ at }) => ({ ...scope.block, count: undefined, at: at ?? undefined }));
    scope.edit([{ path: ["combatant"], value: doc.data.combatant.toSpliced(position, 1, ...own) }], {
      words: `Set each ${cast[0].stem} apart`,
    });
  };
  return html`
    <section class="card side" style=${tintOf(doc, side)} aria-label=${title}>
      <header>
        <h3 class="side-name">${title}</h3>
        ${cast.length > 1 && html`<button type="button" onClick=${split}>Set each apart</button>`}
      </header>
      <${Fields} scope=${scope} form="state" ruleset=${doc.view.base} changes=${{ hull_now: { default: now.hull, kind: "number" } }} more="Orders in force" />
      <details class="more" open=${now.people.some(({ player }) => player) || undefined}>
        <summary>People and guns</summary>
        ${now.people.map((person) => html`<${Person} scope=${people} person=${person} decks=${decks} />`)}
        <div class="fields">
          ${now.guns.map((own) => own.reloads && gun(reloading, own, `${own.name}: turns to reload`))}
          ${now.guns.map((own) => own.recharges && gun(recharging, own, `${own.name}: recharging`))}
          ${now.guns.map((own) => now.readies && gun(readied, own, `${own.name}: readied`))}
        </div>
      </details>
    </section>`;
}

// As the fight gets under way its opening is noted, so that the captains keep what they have learned of it.
function noteOpening(doc) {
  const blocks = blocksOf(doc.data, "combatant");
  if ((doc.data.round ?? 1) > 1 || doc.data.order || blocks.some((block) => block.began)) return [];
  const began = (block) => Object.fromEntries(BERTH.filter((key) => key in block).map((key) => [key, block[key]]));
  const edits = blocks.map((block, position) => ({ path: ["combatant", position, "began"], value: began(block) }));
  const wind = { path: ["first_wind"], value: doc.data.wind ?? "random" };
  return [...edits.filter(({ value }) => Object.keys(value).length), ...(doc.view.base === "station" ? [wind] : [])];
}

export function NowTab({ doc }) {
  const scope = scopeOf(doc);
  const field = (key) => ({
    ...fieldOf("stage", key),
    onValue: (value) => scope.edit([...noteOpening(doc), setting(scope, key, value)]),
  });
  return html`
    <div class="card">
      <p class="blurb">Say how the fight stands, and the odds are those from here. The ships' places are under Map and goals.</p>
      <div class="fields">${["round", "order"].map((key) => html`<${Field} scope=${scope} field=${field(key)} />`)}</div>
      <div class="buttons">
        <a class="button" href=${linkTo(doc.name, "questions", "advise")}>What should she do now?</a>
        <a class="button" href=${linkTo(doc.name, "helm")}>Play on from here</a>
      </div>
    </div>
    ${blocksOf(doc.data, "combatant").map((_, position) => html`<${Ship} key=${position} doc=${doc} position=${position} />`)}`;
}
