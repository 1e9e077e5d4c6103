// The dialog for new ships: from the stock fleet, a pasted stat block, or files.

import { shipNames } from "../state/fleet.js";
import { blocksOf, freeName } from "../state/paths.js";
import { looseScope } from "../state/scopes.js";
import { upload } from "../state/server.js";
import { store } from "../state/store.js";
import { Field } from "../widgets/fields.js";
import { countOf, Dialog, DropZone } from "../widgets/parts.js";
import { html, useEffect, useRef, useState } from "../widgets/ui.js";
import { AddCharacters } from "./characters.js";

const LARGEST_FILE = 20 * 1024 * 1024;
const PAUSE = 350; // milliseconds without a key, after which corrected text is read again
const MOST_SHOWN = 20; // stat blocks
const SCALE = {
  key: "scale",
  label: "Their hulls are counted in",
  help: "The stat block does not say, and a fight against other ships needs to know.",
  kind: "choice",
  isNeeded: true,
  none: "Choose…",
  choices: [
    { value: "creature", label: "5th edition hit points" },
    { value: "ship", label: "Ship points, each worth five hit points" },
  ],
};

export const figuresOf = ({ ac, hull, speed, guns }) =>
  `AC ${ac} · hull ${hull} · speed ${speed} · ${countOf(guns, "weapon").replace(" ", "\u00a0")}`;

// The edits that add ships to a file, each under a name that nothing in it has.
export function addingShips(data, ships) {
  const taken = [...shipNames(data), ...blocksOf(data, "combatant").map((each) => each.ship)];
  return ships.map(({ name, block }, position) => {
    taken.push(freeName(name, taken));
    return { path: ["ship", shipNames(data).length + position], value: { ...block, name: taken.at(-1) } };
  });
}

// The readers go by a file's ending, which pasted text lacks.
function endingFor(text) {
  if (/^\s*\[\[ship\]\]/m.test(text)) return "toml";
  if (/^\s*(\{\s*"|\[\s*\{)/.test(text)) return "json";
  return /^([^\n]*\t){3}/.test(text.trimStart()) ? "tsv" : "md";
}

const MARKS = { missing: "may be a weapon", unread: "not understood", idle: "not played" };

// The words that she was read from, with each figure that is left over marked.
function AsRead({ name, lines }) {
  const used = Object.entries(MARKS).filter(([mark]) => lines.flat().some(([, own]) => own === mark));
  const piece = ([text, mark]) => (mark ? html`<mark class=${mark} title=${MARKS[mark]}>${text}</mark>` : text);
  if (!used.length) return null;
  return html`
    <figure class="as-read">
      <figcaption>${name}, as pasted. ${used.map(([mark, words]) => html`<mark class=${mark}>${words}</mark> `)}</figcaption>
      <div tabindex="0">${lines.map((line) => html`<p>${line.map(piece)}</p>`)}</div>
    </figure>`;
}

function Found({ found, isStale, onAdd }) {
  const [{ scale }, setChosen] = useState({});
  const lacksScale = ({ block }) => !block.scale && block.kind !== "creature";
  const isAsked = found.ships.some(lacksScale);
  const add = () =>
    onAdd(found.ships.map((ship) => (lacksScale(ship) ? { ...ship, block: { ...ship.block, scale } } : ship)));
  return html`
    <ul class="found">${found.ships.map((ship) => html`<li><strong>${ship.name}</strong> <span class="help">${figuresOf(ship.under.station)}</span></li>`)}</ul>
    ${found.ships.slice(0, MOST_SHOWN).map((ship) => html`<${AsRead} ...${ship} />`)}
    <ul class="help">${found.remarks.map((remark) => html`<li>${remark}</li>`)}</ul>
    ${isAsked && html`<${Field} scope=${looseScope({ scale }, setChosen)} field=${SCALE} />`}
    <div class="buttons">
      <button type="button" class="primary" disabled=${isStale || (isAsked && !scale)} onClick=${add}>Add ${countOf(found.ships.length, "ship")}</button>
    </div>`;
}

// The ships of all the files that can be read, and why each other cannot.
async function readAll(files) {
  const read = ({ name, content }) =>
    content.size > LARGEST_FILE
      ? { mistake: `${name}: is larger than 20 MB, which is the limit.` }
      : upload(name, content).catch((failure) => ({ mistake: failure.message }));
  const replies = await Promise.all(files.map(read));
  const all = (key) => replies.flatMap((reply) => reply[key] ?? []);
  return { ships: all("ships"), remarks: all("remarks"), characters: all("characters"), mistakes: all("mistake") };
}

// `onAdd` gets a list, in which each ship has her `name` and her `block`, and says if she `isStock`.
// Any characters in the files join the ship that is `shown`.
export function AddShip({ files, shown, onAdd, onClose }) {
  const [[pasted, setPasted], latest] = [useState(""), useRef()];
  const [found, setFound] = useState({ ships: [], mistakes: [] }); // with the `text` that was pasted, if any
  const read = async (sources, text) => {
    latest.current = sources;
    const outcome = await readAll(sources);
    if (latest.current === sources) setFound({ ...outcome, text });
  };
  const readFiles = (own) => own.length && read(own.map((file) => ({ name: file.name, content: file })));
  const readPasted = () => read([{ name: `pasted.${endingFor(pasted)}`, content: pasted }], pasted);
  const add = (ships) => {
    onClose();
    onAdd(ships);
  };
  useEffect(() => void readFiles(files ?? []), [files]);
  useEffect(() => {
    const timer = found.text !== undefined && pasted.trim() && setTimeout(readPasted, PAUSE);
    return () => clearTimeout(timer);
  }, [pasted]);
  const [hasShips, isPasted] = [found.ships.length > 0, found.text !== undefined];
  const tile = (ship) => html`
    <button type="button" title=${ship.about} onClick=${() => add([{ ...ship, isStock: true }])}>
      <strong>${ship.name}</strong><span>${figuresOf(ship.under.station)}</span>
    </button>`;
  if (found.characters?.length && !hasShips)
    return html`<${AddCharacters} found=${found} ship=${shown} onClose=${onClose} />`;
  return html`
    <${Dialog} title="Add ships" onClose=${onClose}>
      <${DropZone} onFiles=${readFiles}>
        <div class="field" hidden=${hasShips && !isPasted}>
          <label for="pasted">${hasShips ? "Correct anything that was misread, here in the text" : "Paste a stat block, or rows from a spreadsheet"}</label>
          <textarea id="pasted" rows=${hasShips ? 8 : 4} value=${pasted} aria-invalid=${isPasted && !hasShips} onInput=${({ target }) => setPasted(target.value)} />
        </div>
        ${found.mistakes.map((mistake) => html`<p class="mistake" role="alert">${mistake}</p>`)}
        ${
          hasShips
            ? html`<${Found} found=${found} isStale=${isPasted && found.text !== pasted} onAdd=${add} />`
            : html`
              <div class="buttons">
                <button type="button" class="primary" disabled=${!pasted.trim()} onClick=${readPasted}>Read it</button>
                <label class="button">Choose files<input type="file" multiple class="unseen" onChange=${({ target }) => readFiles([...target.files])} /></label>
                <span class="help">or drop them here: spreadsheets, Markdown, or 5etools or Foundry exports.</span>
              </div>
              <h3>Or start from a stock ship</h3>
              <div class="tiles">${store.catalogue.stock.map(tile)}</div>`
        }
      <//>
    <//>`;
}
