// Choosing a question and asking it.

import { captainChoices } from "../fight/captains.js";
import { isSaving } from "../state/changes.js";
import { refresh } from "../state/documents.js";
import { linkTo } from "../state/route.js";
import { looseScope } from "../state/scopes.js";
import { call } from "../state/server.js";
import { setSeed, store } from "../state/store.js";
import { Fields } from "../widgets/fields.js";
import { html, useRef, useState } from "../widgets/ui.js";
import { Answer } from "./answer.js";
import { questionsFor } from "./catalogue.js";

let earlier = Promise.resolve();

// It waits for edits to be saved, since the answer is worked out from the files, and for earlier questions to be sent.
export function ask(doc, command, title, { options, ...subject }) {
  const send = async () => {
    while (isSaving() && !store.isCutOff) await new Promise((resume) => setTimeout(resume, 30));
    const question = { about: doc.name, command, title, ...subject, options: { ...options, seed: store.seed } };
    await call("ask", { question });
  };
  earlier = earlier.then(send, send);
  return earlier.then(refresh);
}

function howFields() {
  const choices = captainChoices().map((own) =>
    own === "admiral" ? { value: own, label: "admiral: a quick answer" } : own,
  );
  const onSeed = (seed) => setSeed(Number.isInteger(seed) && seed >= 0 ? seed : 1);
  return [
    {
      key: "captains",
      label: "Captains",
      help: "Skilled ones learn each match, which can take minutes. Another sails every ship, and gives other odds.",
      kind: "choice",
      choices,
      none: "As in the fight, or skilled",
    },
    { key: "n", label: "Fights", help: "For each match. Left empty, as many as it needs.", kind: "typed", more: true },
    {
      key: "seed",
      label: "Seed",
      help: "The same seed rolls the same dice.",
      kind: "number",
      default: store.seed,
      onValue: onSeed,
      more: true,
    },
  ];
}

function QuestionForm({ doc, question }) {
  const chosen = useRef({}); // a ref, so that Enter in a field sends what was just typed
  const [[, redraw], [mistake, setMistake]] = [useState(), useState()];
  const fieldsNow = () => [...question.fields(doc, chosen.current), ...howFields()];
  const defaults = (fields) =>
    Object.fromEntries(fields.map((field) => [field.key, chosen.current[field.key] ?? field.default]));
  const onChange = (change) => {
    Object.assign(chosen.current, change);
    redraw({});
  };
  const send = async () => {
    const { captains, n, ...values } = defaults(fieldsNow());
    const request = question.request(doc, values);
    await ask(doc, question.command, question.title, { ...request, options: { ...request.options, captains, n } });
  };
  const submit = (event) => {
    event.preventDefault();
    send().then(
      () => setMistake(),
      (failure) => setMistake(failure.message),
    );
  };
  const fields = fieldsNow();
  const ticked = defaults(fields.filter((field) => field.kind === "several"));
  return html`
    <form class="card" aria-label=${question.title} onSubmit=${submit}>
      <p class="blurb">${question.blurb}</p>
      <${Fields} scope=${looseScope({ ...chosen.current, ...ticked }, onChange)} form=${fields} />
      ${mistake && html`<p class="mistake" role="alert">${mistake}</p>`}
      <div class="buttons"><button class="primary" disabled=${Boolean(doc.mistake)}>${question.title}</button></div>
    </form>`;
}

export function QuestionsTab({ doc }) {
  const groups = questionsFor(doc);
  const all = Object.assign({}, ...Object.values(groups));
  const name = Object.keys(all).find((own) => own === store.route.item) ?? Object.keys(all)[0];
  const link = ([own, { title }]) =>
    html`<a href=${linkTo(doc.name, "questions", own)} aria-current=${own === name ? "true" : undefined}>${title}</a>`;
  const answers = store.answers.filter((answer) => !answer.is_replay);
  return html`
    ${Object.entries(groups).map(([heading, own]) => html`<nav class="chips" aria-label=${heading}><span class="help">${heading}</span>${Object.entries(own).map(link)}</nav>`)}
    <${QuestionForm} key=${name} doc=${doc} question=${all[name]} />
    ${answers.map((answer, age) => html`<${Answer} key=${answer.number} answer=${answer} isLatest=${age === 0} />`)}`;
}
