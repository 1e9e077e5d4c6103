// Any one fight of the run behind the odds, roll by roll.

import { go } from "../state/route.js";
import { looseScope } from "../state/scopes.js";
import { store, telling } from "../state/store.js";
import { Field } from "../widgets/fields.js";
import { html, useEffect } from "../widgets/ui.js";
import { Answer } from "./answer.js";
import { ask } from "./asking.js";

const NUMBER = { key: "engagement", label: "Fight number", kind: "number", default: 0 };

export function WatchTab({ doc, roster }) {
  const engagement = Number(store.route.item ?? 0);
  const watch = (number) => go(doc.name, "watch", Number.isInteger(number) ? Math.max(number, 0) : 0);
  useEffect(() => {
    telling(ask)(doc, "replay", `Fight ${engagement}`, { file: doc.name, options: { engagement } });
  }, [engagement, doc.version, roster?.version, store.seed]);
  const answer = store.answers.find((own) => own.is_replay);
  return html`
    <div class="toolbar">
      <${Field} scope=${looseScope({ engagement }, (change) => watch(change.engagement))} field=${NUMBER} />
      <button type="button" onClick=${() => watch(engagement + 1)}>Next fight</button>
    </div>
    ${answer && html`<${Answer} key=${answer.number} answer=${answer} isLatest />`}`;
}
