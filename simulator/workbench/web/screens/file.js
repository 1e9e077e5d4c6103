// The screen of one file: its tabs, its mistakes and, for a fight, the odds.

import { BriefTab } from "../brief/brief.js";
import { MapTab } from "../fight/map.js";
import { Odds } from "../fight/odds.js";
import { RulesTab } from "../fight/rules.js";
import { SidesTab } from "../fight/sides.js";
import { QuestionsTab } from "../questions/asking.js";
import { WatchTab } from "../questions/watch.js";
import { ShipsTab } from "../ships/ships.js";
import { change, create, rewrite } from "../state/changes.js";
import { useDocs } from "../state/documents.js";
import { useRosters } from "../state/fleet.js";
import { titleOf, whyNotCalled } from "../state/paths.js";
import { linkTo } from "../state/route.js";
import { looseScope } from "../state/scopes.js";
import { store, telling } from "../state/store.js";
import { HelmTab } from "../table/helm.js";
import { NowTab } from "../table/now.js";
import { VoyageTab } from "../voyage/voyage.js";
import { Field } from "../widgets/fields.js";
import { useTyping } from "../widgets/inputs.js";
import { Component, html } from "../widgets/ui.js";
import { BringBack } from "./history.js";

const TABS = {
  sides: ["Sides", SidesTab],
  ships: ["Ships", ShipsTab],
  map: ["Map and goals", MapTab],
  rules: ["Rules", RulesTab],
  watch: ["Watch", WatchTab],
  now: ["Mid-fight", NowTab],
  helm: ["Take the helm", HelmTab],
  questions: ["Questions", QuestionsTab],
  brief: ["Brief", BriefTab],
  voyage: ["Voyage", VoyageTab],
  file: ["File", FileTab],
};
const TABS_FOR = {
  fight: ["sides", "ships", "map", "rules", "watch", "now", "helm", "questions", "file"],
  brief: ["brief", "file"],
  voyage: ["voyage", "file"],
  roster: ["ships", "questions", "file"],
  ruleset: ["rules", "questions", "file"],
  yard: ["file", "questions"],
};

function FileTab({ doc }) {
  const typed = useTyping(doc.text, (text, before) => rewrite(doc.name, text, before));
  const [, folder, title] = titleOf(doc.name).match(/^(.*\/)?(.*)$/s);
  const taken = store.files.map((file) => titleOf(file.name)).filter((own) => own.startsWith(folder ?? ""));
  const whyNot = (name) =>
    whyNotCalled(
      name,
      title,
      taken.map((own) => own.slice(folder?.length)),
    );
  const rename = ({ name }) => change("rename", { name: doc.name, title: name });
  return html`
    <div class="toolbar">
      <${Field} scope=${looseScope({ name: title }, rename)} field=${{ key: "name", label: "Name of the file", kind: "text", whyNot }} />
      <div class="buttons">
        <button type="button" onClick=${telling(() => create(`${titleOf(doc.name)} copy`, doc.text))}>Make a copy</button>
        <button type="button" onClick=${telling(() => change("delete", { name: doc.name }))}>Delete the file</button>
      </div>
    </div>
    <div class="field">
      <label for="file-text">${doc.name}</label>
      <textarea id="file-text" class="source" spellcheck="false" aria-invalid=${Boolean(doc.mistake)} ...${typed} />
      <p class="help">The file as the command line reads it. It is saved as you type, whenever it has no mistake.</p>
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

// A draft that has no mistake was mended by a change in another program.
function Mistake({ doc, isOwn, isText }) {
  const button = (method, words) =>
    html`<button type="button" onClick=${telling(() => change(method, { name: doc.name, ...(method === "edit" && { edits: [] }) }))}>${words}</button>`;
  return html`
    <div class="mistake-bar" role="alert">
      <span>${!isOwn && `${titleOf(doc.name)}: `}${(isText || !doc.data ? doc.mistake_in_text : doc.mistake) || "This has no mistake any more, but is not saved yet."}</span>
      ${!doc.mistake && button("edit", "Save it")}
      ${doc.is_draft && button("drop_draft", "Back to what is saved")}
    </div>`;
}

function Gone({ doc }) {
  const deleted = store.history.deleted.find(({ name }) => name === doc.name);
  return html`
    <main class="home">
      <h1>${doc.failure ?? `${doc.name} is not in the folder.`}</h1>
      <div class="buttons">
        ${deleted && html`<${BringBack} file=${deleted} />`}
        <a class="button" href="#">All files</a>
      </div>
    </main>`;
}

export function FileScreen({ name }) {
  const [doc] = useDocs([name]);
  const rosters = useRosters(doc);
  if (!doc) return null;
  if (doc.failure || doc.text === null) return html`<${Gone} doc=${doc} />`;
  const tabs = TABS_FOR[doc.kind] ?? ["file"];
  const tab = doc.data ? (tabs.find((own) => own === store.route.tab) ?? tabs[0]) : "file";
  const link = (own) =>
    html`<a href=${linkTo(name, own)} aria-current=${own === tab ? "page" : undefined}>${TABS[own][0]}</a>`;
  return html`
    <div class="screen ${doc.kind} ${tab === "helm" ? "at-helm" : ""}">
      <main>
        <h1>${titleOf(name)}</h1>
        <nav class="tabs" aria-label="Parts of this file">${tabs.map(link)}</nav>
        <${OrAsText} doc=${doc} key=${tab}><${TABS[tab][1]} doc=${doc} /><//>
        <div class="mistakes">
          ${[doc, ...rosters].map((own) => (own.mistake || own.is_draft) && html`<${Mistake} doc=${own} isOwn=${own === doc} isText=${own === doc && tab === "file"} />`)}
        </div>
      </main>
      ${doc.kind === "fight" && tab !== "helm" && html`<${Odds} doc=${doc} hasDraft=${[doc, ...rosters].some((own) => own.is_draft)} />`}
    </div>`;
}
