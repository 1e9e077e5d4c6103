// The ships of a roster or of a fight, and the form of the one that is chosen.

import { startBrief } from "../brief/brief.js";
import { startDuel } from "../screens/home.js";
import { change, edit } from "../state/changes.js";
import { findShip, MARK, marksOf, ownShip, shipNames } from "../state/fleet.js";
import { blocksOf, titleOf } from "../state/paths.js";
import { go, linkTo } from "../state/route.js";
import { removing, scopeOf } from "../state/scopes.js";
import { store, telling, toast } from "../state/store.js";
import { AddButton, DropZone, RemoveButton } from "../widgets/parts.js";
import { html, useState } from "../widgets/ui.js";
import { AddShip, addingShips } from "./adding.js";
import { ShipForm } from "./form.js";

export const isSameShip = (one, other) => one.home === other.home && one.block.name === other.block.name;

// Those that sail in a fight come first, wherever they are kept.
export function shipsOf(doc) {
  const sailing = blocksOf(doc.data, "combatant").map((each) => findShip(doc, each));
  const all = [...sailing.filter(Boolean), ...shipNames(doc.data).map((_, position) => ownShip(doc, position, doc))];
  return all.filter((ship, at) => !ship.sailors.length || all.findIndex((other) => isSameShip(ship, other)) === at);
}

export function ShipsTab({ doc }) {
  const [adding, setAdding] = useState(null);
  const ships = shipsOf(doc);
  const chosen = Math.min(Number(store.route.item ?? 0), ships.length - 1);
  const add = (added) => {
    edit(doc.name, addingShips(doc.data, added), added.length > 1 ? { words: `Add ${added.length} ships` } : {});
    go(doc.name, "ships", ships.length);
  };
  const link = ({ block }, position) =>
    html`<a href=${linkTo(doc.name, "ships", position)} aria-current=${position === chosen ? "true" : undefined}>${block.name}</a>`;
  return html`
    <${DropZone} onFiles=${(files) => setAdding({ files })}>
      ${doc.kind === "roster" && html`<${FleetTools} doc=${doc} />`}
      <nav class="chips" aria-label="Ships">${ships.map(link)}<${AddButton} onClick=${() => setAdding({})}>Add ships<//></nav>
      ${ships[chosen] && html`<${Chosen} key=${chosen} doc=${doc} ship=${ships[chosen]} isOnly=${ships.length === 1} onAdd=${add} />`}
    <//>
    ${adding && html`<${AddShip} files=${adding.files} shown=${ships[chosen]} onAdd=${add} onClose=${() => setAdding(null)} />`}`;
}

function FleetTools({ doc }) {
  const mark = async () => {
    const reply = await change("create", {
      title: `${titleOf(doc.name)} ${MARK} ${marksOf(doc).length + 1}`,
      text: doc.text,
      edits: [],
    });
    if (reply) toast(`This version is kept as ${titleOf(reply.name)}. After your edits, choose “What changed?”`);
  };
  const ships = blocksOf(doc.data, "ship").map((block) => ({ ...block, ...block.station }));
  return html`
    <div class="buttons">
      <button type="button" disabled=${ships.length < 2} onClick=${telling(() => startBrief(doc.name, ships))}>Write a brief</button>
      <button type="button" disabled=${doc.is_draft} onClick=${telling(mark)}>Mark this version</button>
      ${marksOf(doc).length > 0 && html`<a class="button" href=${linkTo(doc.name, "questions", "changes")}>What changed?</a>`}
    </div>`;
}

function Chosen({ doc, ship, isOnly, onAdd }) {
  const { name } = ship.block;
  const copy = () => onAdd([{ name: `${name} copy`, block: ship.block }]);
  const remove = () => edit(doc.name, [removing(scopeOf(doc), "ship", ship.position)]);
  const tryOut = telling(() => startDuel([{ name, file: doc.name }, { name: "Sloop" }]));
  return html`
    <${ShipForm} ship=${ship} screen=${doc}>
      ${doc.kind === "roster" && html`<button type="button" onClick=${tryOut}>Try her in a fight</button>`}
      <button type="button" onClick=${copy}>Copy her</button>
      ${!ship.sailors.length && html`<${RemoveButton} what=${name} disabled=${isOnly} onClick=${remove} />`}
    <//>`;
}
