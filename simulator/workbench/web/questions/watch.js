// One fight of the run behind the odds, roll by roll: chosen by its kind, or by its number.

import { sidesOf } from "../fight/sides.js";
import { change } from "../state/changes.js";
import { go, linkTo } from "../state/route.js";
import { looseScope } from "../state/scopes.js";
import { store, telling } from "../state/store.js";
import { Field } from "../widgets/fields.js";
import { html, useEffect, useState } from "../widgets/ui.js";
import { Answer } from "./answer.js";
import { ask } from "./asking.js";

const NUMBER = { key: "engagement", label: "Fight number", kind: "number" };

function kindsOf(doc) {
  const wins = sidesOf(doc).map((side, number) => [
    `win${number + 1}`,
    { title: `A win for ${side}`, kind: "win", side },
  ]);
  return {
    typical: { title: "A typical fight", kind: "typical" },
    close: { title: "A close fight", kind: "close" },
    ...Object.fromEntries(wins),
    ...(doc.view.party ? { death: { title: "A character dies", kind: "death" } } : {}),
  };
}

// The address holds a fight's number, or a kind and how many others of it have been passed over.
export function WatchTab({ doc }) {
  const [kinds, [item, passed = 0]] = [kindsOf(doc), (store.route.item ?? "typical").split("-")];
  const [chosen, number] = [kinds[item], Number(item) || 0];
  const watch = (next) => go(doc.name, "watch", Number.isInteger(next) ? Math.max(next, 0) : 0);
  useEffect(() => {
    if (!doc.version) return; // until the edit is saved
    const { title = `Fight ${number}`, ...pick } = chosen ?? {};
    const which = chosen ? { pick: { ...pick, rank: Number(passed) } } : { options: { engagement: number } };
    telling(ask)(doc, "replay", title, { file: doc.name, ...which });
  }, [item, passed, doc.version, store.seed]);
  const answer = store.answers.find((own) => own.is_replay);
  const engagement = chosen ? (answer?.engagement ?? undefined) : number;
  const next = () => (chosen ? go(doc.name, "watch", `${item}-${Number(passed) + 1}`) : watch(number + 1));
  const link = ([key, { title }]) =>
    html`<a href=${linkTo(doc.name, "watch", key)} aria-current=${key === item ? "true" : undefined}>${title}</a>`;
  return html`
    <nav class="chips" aria-label="Fights to watch">${Object.entries(kinds).map(link)}</nav>
    <div class="toolbar">
      <${Field} scope=${looseScope({ engagement }, (own) => watch(own.engagement))} field=${NUMBER} />
      <button type="button" data-repeats title=${chosen && "Another of this kind"} onClick=${next}>Next fight</button>
    </div>
    ${answer && html`<${Answer} key=${answer.number} answer=${answer} isLatest />`}
    ${answer?.state === "done" && html`<${Fork} doc=${doc} engagement=${answer.engagement ?? 0} />`}`;
}

function Fork({ doc, engagement }) {
  const first = (doc.data.round ?? 1) + 1;
  const [round = first, setRound] = useState();
  const fork = async () => {
    const reply = await change("fork", { name: doc.name, seed: store.seed, engagement, round });
    if (reply) go(reply.name, "now");
  };
  return html`
    <div class="toolbar">
      <${Field} scope=${looseScope({ round }, (own) => setRound(own.round))} field=${{ key: "round", label: "Round", kind: "number" }} />
      <button type="button" onClick=${telling(fork)}>Save this position</button>
    </div>`;
}
