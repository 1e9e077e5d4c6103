// The controls of a form. Each shows a `value`, and calls `onValue` with a new one, or with null for none.

import { typing } from "../state/documents.js";
import { sameName } from "../state/paths.js";
import { html, useEffect, useRef, useState } from "./ui.js";

const PAUSE = 350; // milliseconds without a key, after which what is typed counts

// Holds what is typed until it counts: after a pause or, if `waits`, only as the user leaves the control.
// An empty control waits too, since it is mostly on its way to another value.
export function useTyping(shown, onText, waits = false) {
  const [typed, setTyped] = useState(null);
  const own = useRef({}).current;
  own.onText = onText;
  const commit = () => {
    clearTimeout(own.timer);
    if (typing.delete(own)) own.onText(own.text, own.before);
  };
  useEffect(() => commit, []);
  // What the user typed stays as it is, unless the value changes for another reason, such as Undo.
  useEffect(() => void (typing.has(own) || own.isEcho?.(shown) || setTyped(null)), [shown]);
  const onInput = ({ target }) => {
    clearTimeout(own.timer);
    own.isEcho = (text) => text === target.value.trim() || Number(text) === numberIn(target.value);
    if (!typing.has(own)) own.before = typed ?? shown;
    own.text = target.value;
    if (!waits && own.text.trim()) own.timer = setTimeout(commit, PAUSE);
    typing.add(own);
    setTyped(target.value);
  };
  const onBlur = () => {
    commit();
    setTyped(null);
  };
  return { value: typed ?? shown, onInput, onChange: commit, onBlur };
}

// As it may be printed: with a true minus sign, or with commas or spaces between the thousands. Otherwise NaN.
function numberIn(text) {
  const words = String(text).trim().replace("−", "-");
  const isNumber = /^[+-]?(\d{1,15}|[1-9]\d{0,2}([,\s]\d{3}){1,4})?(\.\d+)?$/.test(words) && /\d/.test(words);
  return isNumber ? Number(words.replace(/[,\s]/g, "")) : Number.NaN;
}

// Numbers are saved as numbers, and all else as text, for the file's reader to judge.
function parsed(text, kind) {
  const words = text.trim();
  if (!words) return null;
  if (kind === "numbers") return (words.match(/[^\s,/]+/g) ?? []).map((word) => parsed(word, "number"));
  if (kind === "words")
    return words
      .split(",")
      .map((word) => word.trim())
      .filter(Boolean);
  return kind === "text" || Number.isNaN(numberIn(words)) ? words : numberIn(words);
}

export function TextInput({ field, value, onValue, ...rest }) {
  const shown = [value ?? ""].flat().join(", ");
  const typed = useTyping(
    shown,
    (text) => onValue(parsed(text, field.kind)),
    field.key === "name" || ["words", "numbers"].includes(field.kind),
  );
  const input = html`<input type="text" autocomplete="off" placeholder=${field.default ?? field.none ?? ""} ...${typed} ...${rest} />`;
  if (field.kind !== "number") return input;
  const now = numberIn(typed.value || (field.default ?? 0));
  const nudge = (step) => Number.isFinite(now) && onValue(now + step);
  const onKeyDown = (press) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[press.key];
    if (!step) return;
    press.preventDefault();
    typed.onBlur();
    nudge(step * (press.shiftKey ? 10 : 1));
  };
  const button = (step, sign, word) =>
    html`<button type="button" tabindex="-1" aria-hidden="true" title=${word} onClick=${() => nudge(step)}>${sign}</button>`;
  return html`<div class="stepper ${Number.isFinite(now) ? "" : "in-words"}" onKeyDown=${onKeyDown}>${button(-1, "−", "Less")}${input}${button(1, "+", "More")}</div>`;
}

// A choice is a value, or has a `value`, a `label` and perhaps a `group`.
const optionOf = (choice) =>
  typeof choice === "object"
    ? choice
    : { value: choice, label: String(choice).replace(/^([a-z]+)_([a-z]+)$/, "$1 $2") };

// With what the file says added, where that is none of the choices.
function optionsOf(field, values) {
  const options = field.choices.map(optionOf);
  return [...options, ...values.filter((value) => !options.some((own) => sameName(own.value, value))).map(optionOf)];
}

export function Select({ field, value, onValue, ...rest }) {
  const now = value ?? field.default ?? null;
  const options = optionsOf(field, now === null ? [] : [now]);
  if ((field.default ?? null) === null && !(field.isNeeded && now !== null))
    options.unshift({ value: null, label: field.none ?? "" });
  const chosen = options.find((own) =>
    now === null ? own.value === null : own.value !== null && sameName(own.value, now),
  );
  const shown = (own) => html`<option value=${options.indexOf(own)}>${own.label}</option>`;
  const groups = [...Map.groupBy(options, (own) => own.group)];
  return html`
    <select value=${options.indexOf(chosen)} onChange=${({ target }) => onValue(options[target.value].value)} ...${rest}>
      ${groups.map(([group, own]) => (group ? html`<optgroup label=${group}>${own.map(shown)}</optgroup>` : own.map(shown)))}
    </select>`;
}

export function Several({ field, value, onValue }) {
  const values = typeof value === "string" ? value.split(/\s*[,/]\s*/) : (value ?? []);
  const has = (option) => values.some((own) => sameName(own, option.value));
  const toggle = (option) => {
    const next = has(option) ? values.filter((own) => !sameName(own, option.value)) : [...values, option.value];
    onValue(next.length ? next : null);
  };
  return html`
    <div class="several">
      ${optionsOf(field, values).map(
        (option) =>
          html`<label><input type="checkbox" checked=${has(option)} onChange=${() => toggle(option)} />${option.label}</label>`,
      )}
    </div>`;
}

export function Switch({ field, value, onValue, ...rest }) {
  return html`<input type="checkbox" checked=${value ?? field.default} onChange=${({ target }) => onValue(target.checked)} ...${rest} />`;
}
