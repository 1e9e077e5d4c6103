// The tab on which a player takes the helm: the terms of a game, the game, and its review.

import { startViewers } from "../../../reports/web/viewer.js";
import { sidesOf } from "../fight/sides.js";
import { change } from "../state/changes.js";
import { isUnderWay } from "../state/documents.js";
import { go } from "../state/route.js";
import { looseScope } from "../state/scopes.js";
import { call } from "../state/server.js";
import { telling, toast } from "../state/store.js";
import { Fields } from "../widgets/fields.js";
import { Progress } from "../widgets/parts.js";
import { html, useEffect, useRef, useState } from "../widgets/ui.js";
import { Game } from "./game.js";

const POLL = 250; // milliseconds

function useGame(doc) {
  const [[game, setGame], isBusy] = [useState(null), useRef(false)];
  const send = async (method, given) => {
    if (isBusy.current) return;
    isBusy.current = true;
    await call(method, { name: doc.name, ...given }).then(setGame, ({ message }) => toast(message));
    isBusy.current = false;
  };
  useEffect(() => void (doc.version && send("game")), [doc.version]);
  useEffect(() => {
    const timer = game?.job && isUnderWay(game.job) && setInterval(() => send("game"), POLL);
    return () => clearInterval(timer);
  }, [game]);
  return [game, send];
}

function TermsForm({ doc, earlier, onStart }) {
  const sides = sidesOf(doc);
  const [chosen, setChosen] = useState({});
  const side = [chosen.side, earlier?.side, doc.view.party].find((own) => sides.includes(own)) ?? sides[0];
  const terms = { level: "veteran", by_hand: false, ...earlier, seed: undefined, ...chosen, side };
  const fields = [
    { key: "side", label: "You sail", kind: "choice", choices: sides, isNeeded: true },
    { key: "level", label: "Against", kind: "choice", choices: ["novice", "veteran", "best"], isNeeded: true },
    { key: "by_hand", label: "Give jobs by hand", kind: "switch", help: "Or the mate gives them, to suit your move." },
    {
      key: "seed",
      label: "Seed",
      kind: "typed",
      help: "The same seed rolls the same dice. Left empty, it is drawn.",
      more: true,
    },
  ];
  const submit = (event) => {
    event.preventDefault();
    onStart(terms);
  };
  return html`
    <form class="card" aria-label="Take the helm" onSubmit=${submit}>
      <p class="blurb">Play this fight yourself. You choose each move, and afterwards see what your choices cost.</p>
      <${Fields} scope=${looseScope(terms, (values) => setChosen({ ...chosen, ...values }))} form=${fields} />
      <div class="buttons"><button class="primary" disabled=${Boolean(doc.mistake)}>Set sail</button></div>
    </form>`;
}

// The server's templates escape whatever users wrote.
function Review({ article }) {
  const holder = useRef();
  useEffect(() => {
    holder.current.innerHTML = article;
    startViewers(holder.current);
  }, [article]);
  return html`<section class="card reply replay" aria-label="Review" ref=${holder} />`;
}

function Ending({ game, again }) {
  const { winner, review } = game.end;
  const words = winner === game.terms.side ? "You win!" : winner ? "You lose." : "It is a draw.";
  return html`
    <div class="buttons ending">
      <h2>${words}</h2>
      <button type="button" class="primary" onClick=${again}>Play again</button>
    </div>
    ${review && html`<${Review} article=${review} />`}`;
}

export function HelmTab({ doc }) {
  const [game, send] = useGame(doc);
  const earlier = useRef();
  if (!game) return null;
  earlier.current = game.terms ?? earlier.current;
  const start = (terms) => send("start_game", { terms });
  const job =
    game.job &&
    (isUnderWay(game.job)
      ? html`<${Progress} ...${game.job} />`
      : game.job.error && html`<p class="mistake" role="alert">${game.job.error}</p>`);
  if (!game.scene && !(game.job && isUnderWay(game.job)))
    return html`${game.halted && html`<p class="notice">${game.halted}</p>`}${job}<${TermsForm} doc=${doc} earlier=${earlier.current} onStart=${start} />`;
  const give = (order) => send("give_order", { after: game.orders, order });
  const fork = async () => {
    const reply = await change("fork", { name: doc.name });
    if (reply) go(reply.name, "now");
  };
  return html`
    ${
      game.scene &&
      html`
      <${Game} key=${game.terms.seed} game=${game} give=${give} takeBack=${() => give(null)}>
        ${game.end && html`<${Ending} game=${game} again=${() => start({ ...game.terms, seed: null })} />`}
      <//>`
    }
    ${job}
    <div class="buttons">
      <span class="help">${game.terms.side} against ${game.terms.level}, with seed ${game.terms.seed}.</span>
      ${game.asked && html`<button type="button" onClick=${telling(fork)}>Save this position</button>`}
      <button type="button" onClick=${() => send("end_game")}>${game.end ? "Change the terms" : "Give up this game"}</button>
    </div>`;
}
