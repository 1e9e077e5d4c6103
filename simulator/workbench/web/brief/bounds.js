// What a brief lets change, each with its least and its most.

import { isAmong } from "../state/paths.js";
import { looseScope, scopeOf } from "../state/scopes.js";
import { Field } from "../widgets/fields.js";
import { RemoveButton } from "../widgets/parts.js";
import { html } from "../widgets/ui.js";
import { Span } from "./span.js";

const OF_EVERY_SHIP = {
  hull: "hull",
  ac: "AC",
  damage: "damage",
  guns: "number of guns",
  speed: "speed",
  range: "range",
};

// The path to each pair of bounds. A dotted key that is not in quotes is a table within the table.
const pathsIn = (table, path) =>
  Object.entries(table ?? {}).flatMap(([key, own]) =>
    own?.constructor === Object ? pathsIn(own, [...path, key]) : [[...path, key]],
  );

function choicesFor(doc) {
  const ofAll = Object.entries(OF_EVERY_SHIP).map(([stat, words]) => ["Every ship", stat, words]);
  const ofEach = Object.entries(doc.view.values ?? {}).flatMap(([ship, own]) =>
    Object.entries(own).map(([stat, { words }]) => [ship, `${ship}.${stat}`, words]),
  );
  return [...ofAll, ...ofEach].map(([group, value, words]) => ({ group, value, label: `${group}: ${words}` }));
}

// Bounds to start from, which hold the values that the ships have now.
export function boundsFor(key, values) {
  const ending = `.${key === "guns" ? "count" : key}`;
  const now = Object.entries(values)
    .flatMap(([ship, own]) => Object.entries(own).map(([stat, value]) => [`.${ship}.${stat}`, value.now]))
    .flatMap(([address, value]) => (address.endsWith(ending) ? [value] : []));
  if (key.endsWith("size")) return ["large", "gargantuan"];
  const figures = now.map((own) => Number.parseInt(own, 10));
  const [least, most] = [Math.min(...figures, 999), Math.max(...figures, 1)];
  if (key.endsWith("damage")) return ["1d4", `${2 * most}d12`];
  if (key.endsWith("hull")) return [Math.ceil(least / 2), 2 * most];
  return [Math.max(least - 2, Math.min(least, 1)), most + 2];
}

export function Bounds({ doc }) {
  const [paths, choices] = [pathsIn(doc.data.vary, ["vary"]), choicesFor(doc)];
  const keyOf = (path) => path.slice(1).join(".");
  const bound = (path) => {
    const label = choices.find(({ value }) => isAmong(value, [keyOf(path)]))?.label ?? keyOf(path);
    const remove = () => scopeOf(doc).edit([{ path: paths.length > 1 ? path : ["vary"], value: null }]);
    return html`
      <${Span} key=${keyOf(path)} scope=${scopeOf(doc, path.slice(0, -1))} name=${path.at(-1)} label=${label}>
        <${RemoveButton} what=${label} onClick=${remove} />
      <//>`;
  };
  const add = ({ key }) =>
    key && scopeOf(doc).edit([{ path: ["vary", key], value: boundsFor(key, doc.view.values ?? {}) }]);
  const free = choices.filter(({ value }) => !isAmong(value, paths.map(keyOf)));
  const adding = { key: "key", label: "Let another value change", kind: "choice", choices: free, none: "Choose one" };
  return html`<div class="fields wide">${paths.map(bound)}<${Field} key=${paths.length} scope=${looseScope({}, add)} field=${adding} /></div>`;
}
