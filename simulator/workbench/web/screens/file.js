// The screen of one file: its tabs, its mistakes and, for a fight, the odds.

import { MapTab } from "../fight/map.js";
import { Odds } from "../fight/odds.js";
import { RulesTab } from "../fight/rules.js";
import { SidesTab } from "../fight/sides.js";
import { QuestionsTab } from "../questions/asking.js";
import { WatchTab } from "../questions/watch.js";
import { ShipsTab } from "../ships/ships.js";
import { create, rewrite, step, takeSaved, useDoc } from "../state/documents.js";
import { useRoster } from "../state/fleet.js";
import { titleOf } from "../state/paths.js";
import { linkTo } from "../state/route.js";
import { store, telling } from "../state/store.js";
import { useTyping } from "../widgets/inputs.js";
import { Component, html } from "../widgets/ui.js";

const TABS = {
  sides: ["Sides", SidesTab],
  ships: ["Ships", ShipsTab],
  map: ["Map and goals", MapTab],
  rules: ["Rules", RulesTab],
  watch: ["Watch", WatchTab],
  questions: ["Questions", QuestionsTab],
  file: ["File", FileTab],
};
const TABS_FOR = {
  fight: Object.keys(TABS),
  roster: ["ships", "questions", "file"],
  ruleset: ["rules", "questions", "file"],
  yard: ["file", "questions"],
};

function FileTab({ doc }) {
  const typed = useTyping(doc.text, (text) => rewrite(doc.name, text));
  return html`
    <div class="field">
      <label for="file-text">${doc.name}</label>
      <textarea id="file-text" class="source" spellcheck="false" aria-invalid=${Boolean(doc.mistake)} ...${typed} />
      <p class="help">The file as the command line reads it. It is saved as you type, whenever it has no mistake.</p>
    </div>
    <div class="buttons">
      <button type="button" onClick=${telling(() => create(`${titleOf(doc.name)} copy`, doc.text))}>Make a copy</button>
      <button type="button" onClick=${() => rewrite(doc.name, null)}>Delete the file</button>
    </div>`;
}

// A file may hold a number where the forms expect a block, and can then be mended as text.
class OrAsText extends Component {
  componentDidCatch() {
    this.setState({ failedOn: this.props.doc.data });
  }

  render({ doc, children }, { failedOn }) {
    return failedOn === doc.data ? html`<${FileTab} doc=${doc} />` : children;
  }
}

function Mistake({ doc, isOwn }) {
  return html`
    <div class="mistake-bar" role="alert">
      <span>${!isOwn && `${doc.name}: `}${doc.mistake}</span>
      ${doc.is_draft && html`<button type="button" onClick=${telling(() => takeSaved(doc.name))}>Back to what is saved</button>`}
    </div>`;
}

function Gone({ doc }) {
  return html`
    <main class="home">
      <h1>${doc.failure ?? `${doc.name} is not in the folder.`}</h1>
      <div class="buttons">
        ${doc.can_undo && html`<button type="button" class="primary" onClick=${() => step(doc.name, true)}>Bring it back</button>`}
        <a class="button" href="#">All files</a>
      </div>
    </main>`;
}

export function FileScreen({ name }) {
  const doc = useDoc(name);
  const roster = useRoster(doc ?? {});
  if (!doc) return null;
  if (doc.failure || doc.text === null) return html`<${Gone} doc=${doc} />`;
  const tabs = TABS_FOR[doc.kind] ?? ["file"];
  const tab = doc.data ? (tabs.find((own) => own === store.route.tab) ?? tabs[0]) : "file";
  const link = (own) =>
    html`<a href=${linkTo(name, own)} aria-current=${own === tab ? "page" : undefined}>${TABS[own][0]}</a>`;
  return html`
    <div class="screen ${doc.kind}">
      <main>
        <h1>${titleOf(name)}</h1>
        <nav class="tabs" aria-label="Parts of this file">${tabs.map(link)}</nav>
        <${OrAsText} doc=${doc} key=${tab}><${TABS[tab][1]} doc=${doc} roster=${roster} /><//>
        <div class="mistakes">
          ${[doc, roster].map((own) => own?.mistake && html`<${Mistake} doc=${own} isOwn=${own === doc} />`)}
        </div>
      </main>
      ${doc.kind === "fight" && html`<${Odds} doc=${doc} roster=${roster} />`}
    </div>`;
}
