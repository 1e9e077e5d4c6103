// The first screen: a fight in one click, other ways to begin, and the folder's files.

import { startBrief } from "../brief/brief.js";
import { AddShip, addingShips } from "../ships/adding.js";
import { change, create } from "../state/changes.js";
import { bringIn, filesOf } from "../state/fleet.js";
import { appending, applied, freeName, titleOf } from "../state/paths.js";
import { linkTo } from "../state/route.js";
import { looseScope } from "../state/scopes.js";
import { store, telling } from "../state/store.js";
import { startVoyage } from "../voyage/voyage.js";
import { Field } from "../widgets/fields.js";
import { countOf, DropZone } from "../widgets/parts.js";
import { choiceOf, shipChoices } from "../widgets/ship_choice.js";
import { html, useState } from "../widgets/ui.js";
import { BringBack, when } from "./history.js";

const KINDS = {
  fight: "Fights",
  voyage: "Voyages",
  roster: "Ships",
  brief: "Briefs",
  ruleset: "Rulesets",
  yard: "Yards",
  doctrine: "Captains",
  unreadable: "With a mistake",
};

export function startDuel(choices) {
  const [fight, edits] = [{ name: "", data: {} }, []];
  for (const choice of choices) {
    const { keys } = bringIn(fight, choice);
    const side = freeName(keys.name ?? keys.ship, fight.data.combatant?.map((each) => each.side) ?? []);
    edits.push(appending(fight.data, "combatant", { side, ...keys }));
    fight.data = applied({}, edits);
  }
  const names = fight.data.combatant.map((each) => (each.name ?? each.ship).replaceAll("/", " "));
  return create(names.join(" against "), 'ruleset = "station"\n', edits);
}

async function startFleet() {
  const ships = store.catalogue.stock.filter(({ name }) => ["Sloop", "Brig", "Frigate"].includes(name));
  const reply = await change("create", { title: "my fleet", text: "", edits: addingShips({}, ships) });
  if (reply)
    await startBrief(
      reply.name,
      ships.map(({ block }) => block),
    );
}

// A voyage begins with the latest fight, or else with a new game night.
async function layOutVoyage() {
  const [latest] = filesOf("fight").toSorted((a, b) => b.modified - a.modified);
  const fight =
    latest ?? (await change("create", { title: "game night", text: store.catalogue.starters.party, edits: [] }));
  if (fight) await startVoyage(fight.name);
}

function NewDuel() {
  const [chosen, setChosen] = useState({ first: choiceOf("Sloop"), second: choiceOf("Galleon") });
  const scope = looseScope(chosen, (change) => setChosen({ ...chosen, ...change }));
  const field = (key, label) => ({ key, label, kind: "choice", choices: shipChoices(), isNeeded: true });
  const start = telling(() => startDuel([chosen.first, chosen.second].map((choice) => JSON.parse(choice))));
  return html`
    <section class="hero">
      <h1>Is this fight fair?</h1>
      <p>Choose two ships. They fight thousands of times, and the odds follow whatever you change.</p>
      <div class="duel">
        <${Field} scope=${scope} field=${field("first", "This ship")} />
        <${Field} scope=${scope} field=${field("second", "Against")} />
        <button type="button" class="primary" onClick=${start}>Show me the odds</button>
      </div>
    </section>`;
}

function Files() {
  const line = (file) => html`
    <li>
      <a href=${linkTo(file.name)}>${titleOf(file.name)}</a>
      ${file.kind === "roster" && html` <span class="help">${countOf(file.ships.length, "ship")}</span>`}
    </li>`;
  return Object.entries(KINDS).map(([kind, heading]) => {
    const files = filesOf(kind).toSorted((a, b) => b.modified - a.modified);
    return files.length > 0 && html`<section class="card"><h3>${heading}</h3><ul>${files.map(line)}</ul></section>`;
  });
}

function Deleted() {
  const line = (file) =>
    html`<li><span>${titleOf(file.name)} <span class="help">${when(file.time)}</span></span><${BringBack} file=${file} /></li>`;
  return html`
    <details class="card more">
      <summary>Deleted files (${store.history.deleted.length})</summary>
      <ul class="history">${store.history.deleted.map(line)}</ul>
    </details>`;
}

export function Home() {
  const [adding, setAdding] = useState(null); // with any files that were dropped
  const { starters } = store.catalogue;
  const addShips = (ships) => create("my ships", "", addingShips({}, ships));
  const ways = [
    [
      "Bring your own ships",
      "Paste a stat block, drop a spreadsheet, or start from a stock ship.",
      () => setAdding({}),
    ],
    ["Balance a fleet to a brief", "Start from three ships, and say what you want of them.", startFleet],
    [
      "Prepare a game night",
      "Start from a party of three, and see who might die.",
      () => create("game night", starters.party),
    ],
    ["Lay out a voyage", "Put fights and rests in a row, and see who gets to the end.", layOutVoyage],
    [
      "Try a new rule",
      "Start a ruleset of your own, to play and to compare.",
      () => create("my rules", 'name = "My rules"\nbase = "station"\n'),
    ],
    ["Price a shipyard", "Start from a small yard of hulls and parts.", () => create("my yard", starters.yard)],
  ];
  return html`
    <${DropZone} onFiles=${(files) => setAdding({ files })}>
      <main class="home">
        <${NewDuel} />
        ${store.files.length > 0 && html`<h2>In this folder</h2><div class="files"><${Files} /></div>`}
        ${store.history.deleted.length > 0 && html`<${Deleted} />`}
        <h2>Or begin another way</h2>
        <div class="tiles">
          ${ways.map(([title, words, start]) => html`<button type="button" onClick=${telling(start)}><strong>${title}</strong><span>${words}</span></button>`)}
        </div>
      </main>
    <//>
    ${adding && html`<${AddShip} files=${adding.files} onAdd=${addShips} onClose=${() => setAdding(null)} />`}`;
}
