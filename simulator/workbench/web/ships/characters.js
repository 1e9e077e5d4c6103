// The dialog for player characters whose files were dropped on a ship.

import { edit } from "../state/changes.js";
import { call } from "../state/server.js";
import { telling } from "../state/store.js";
import { Dialog } from "../widgets/parts.js";
import { html } from "../widgets/ui.js";

const KINDS = ["attack", "heal", "boon", "reaction"];

async function enlist({ doc, position, block, borrowing = [] }, entries) {
  const edits = await call("enlist", { ship: block, entries });
  const own = edits.map(({ path, value }) => ({ path: ["ship", position, ...path], value }));
  const words = `Put ${entries.map((entry) => entry.name).join(", ")} aboard ${block.name}`;
  edit(doc.name, [...borrowing, ...own], { words });
}

function Character({ block, remark }) {
  const played = KINDS.flatMap((kind) => block[kind] ?? []).map((each) => each.name);
  return html`
    <li>
      <strong>${block.name}</strong> <span class="help">${block.hp} hit points · AC ${block.ac} · ${played.join(", ")}</span>
      <p class="help">${remark}</p>
    </li>`;
}

export function AddCharacters({ found, ship, onClose }) {
  const entries = found.characters.map((each) => each.block);
  const add = telling(() => enlist(ship, entries).then(onClose));
  return html`
    <${Dialog} title="Add characters" onClose=${onClose}>
      ${found.mistakes.map((mistake) => html`<p class="mistake" role="alert">${mistake}</p>`)}
      <ul class="found">${found.characters.map((each) => html`<${Character} ...${each} />`)}</ul>
      ${
        ship
          ? html`<div class="buttons"><button type="button" class="primary" onClick=${add}>Put aboard ${ship.block.name}</button></div>`
          : html`<p class="mistake" role="alert">A character needs a ship. Open one, and drop the file on her.</p>`
      }
    <//>`;
}
