// A least and a most, which a file holds as one list.

import { markOn, setting } from "../state/scopes.js";
import { TextInput } from "../widgets/inputs.js";
import { html, useId } from "../widgets/ui.js";

// An end that is left empty is the `usual` one. With none such, the file's reader asks for it.
export function Span({ scope, name, label, help, usual = [], children }) {
  const [id, mistake] = [useId(), markOn(scope, name)];
  const ends = Array.isArray(scope.block[name]) ? scope.block[name] : [];
  const setEnd = (end) => (value) => {
    const next = [0, 1].map((at) => (at === end ? value : ends[at] === "" ? null : (ends[at] ?? null)));
    const filled = next.map((own, at) => own ?? usual[at] ?? "");
    scope.edit([setting(scope, name, next.every((own) => own === null) ? null : filled)]);
  };
  const input = (end, word) => html`
    <${TextInput} field=${{ kind: "typed", default: usual[end] }} value=${ends[end]} onValue=${setEnd(end)}
      aria-label=${`${label}: ${word}`} aria-invalid=${Boolean(mistake)} aria-describedby=${id} />`;
  return html`
    <fieldset class="field span">
      <legend>${label}</legend>
      <div class="ends">${input(0, "least")}<span>to</span>${input(1, "most")}${children}</div>
      <div id=${id}>
        ${mistake && html`<p class="mistake" role="alert">${mistake}</p>`}
        ${help && html`<p class="help">${help}</p>`}
      </div>
    </fieldset>`;
}
