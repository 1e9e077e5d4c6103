// The ships of a roster or of a fight, and the form of the one that is chosen.

import { startDuel } from "../screens/home.js";
import { edit } from "../state/documents.js";
import { findShip, ownShip, shipNames } from "../state/fleet.js";
import { appending, applied, blocksOf, distinct, freeName, sameName } from "../state/paths.js";
import { go, linkTo } from "../state/route.js";
import { removing, scopeOf } from "../state/scopes.js";
import { store, telling } from "../state/store.js";
import { AddButton, DropZone, RemoveButton } from "../widgets/parts.js";
import { html, useState } from "../widgets/ui.js";
import { AddShip } from "./adding.js";
import { ShipForm } from "./form.js";

const sailing = (doc) => distinct(blocksOf(doc.data, "combatant").map((each) => each.ship));

// Those that sail in a fight come first, wherever they are kept.
export function shipsOf(doc, roster) {
  const found = sailing(doc)
    .map((name) => findShip(doc, roster, name))
    .filter(Boolean);
  const own = shipNames(doc.data).map((_, position) => ownShip(doc, position, doc));
  return [...found, ...own.filter(({ block }) => !found.some((ship) => ship.block === block))];
}

export function ShipsTab({ doc, roster }) {
  const [adding, setAdding] = useState(null);
  const ships = shipsOf(doc, roster);
  const chosen = Math.min(Number(store.route.item ?? 0), ships.length - 1);
  const add = (added) => {
    const edits = [];
    for (const { name, block } of added) {
      const data = applied(doc.data, edits);
      edits.push(appending(data, "ship", { ...block, name: freeName(name, [...shipNames(data), ...sailing(doc)]) }));
    }
    edit(doc.name, edits);
    go(doc.name, "ships", ships.length);
  };
  const link = ({ block }, position) =>
    html`<a href=${linkTo(doc.name, "ships", position)} aria-current=${position === chosen ? "true" : undefined}>${block.name}</a>`;
  return html`
    <${DropZone} onFile=${(file) => setAdding({ file })}>
      <nav class="chips" aria-label="Ships">${ships.map(link)}<${AddButton} onClick=${() => setAdding({})}>Add ships<//></nav>
      ${ships[chosen] && html`<${Chosen} key=${chosen} doc=${doc} ship=${ships[chosen]} isOnly=${ships.length === 1} />`}
    <//>
    ${adding && html`<${AddShip} file=${adding.file} onAdd=${add} onClose=${() => setAdding(null)} />`}`;
}

function Chosen({ doc, ship, isOnly }) {
  const { name } = ship.block;
  const isSailing = sailing(doc).some((own) => sameName(own, name));
  const remove = () => edit(doc.name, [removing(scopeOf(doc), "ship", ship.position)]);
  const tryOut = telling(() => startDuel([{ name, file: doc.name }, { name: "Sloop" }]));
  return html`
    <${ShipForm} ship=${ship} screen=${doc}>
      ${doc.kind === "roster" && html`<button type="button" onClick=${tryOut}>Try her in a fight</button>`}
      ${!isSailing && html`<${RemoveButton} what=${name} disabled=${isOnly} onClick=${remove} />`}
    <//>`;
}
