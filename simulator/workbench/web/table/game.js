// A game at the helm: the sea, what the player is asked, and the sides and the log.

import { asPercent } from "../../../reports/web/chances.js";
import { drawLog, drawSides, sentenceOf } from "../../../reports/web/panel.js";
import { Sea } from "../../../reports/web/sea.js";
import { PAUSES, stateAt } from "../../../reports/web/viewer.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../widgets/ui.js";
import { courseTo, drawCourses, headingsAt, pointedAt, stepped, turned } from "./cursor.js";

const PACE = 0.7; // of the viewer's pauses
const SILENT = 40; // milliseconds, for an event that shows nothing
const DRAG = 6; // pixels, from which a press moves the map

// Plays the events that have come since the last order, and returns the one that is shown with a way to skip.
function useMoment(events) {
  const last = events.length - 1;
  const [shown, setShown] = useState(last);
  const moment = matchMedia("(prefers-reduced-motion)").matches ? last : Math.min(shown, last);
  useEffect(() => {
    if (moment === last) return setShown(last);
    const { event, mark, changes } = events[moment];
    const timer = setTimeout(() => setShown(moment + 1), mark || changes ? PACE * (PAUSES[event] ?? 350) : SILENT);
    return () => clearTimeout(timer);
  }, [moment, last]);
  return [moment, () => setShown(last)];
}

function useSea(scene, moment, asked, chosen) {
  const [svg, follow, hulls, log, sea] = [useRef(), useRef(), useRef(), useRef(), useRef()];
  useLayoutEffect(() => {
    sea.current ??= new Sea(svg.current, scene, follow.current);
    const state = stateAt(scene, moment);
    const own = asked && state.ships.find((ship) => ship.name === asked.name);
    if (own) {
      const distance = ({ pose }) => Math.hypot(pose[0] - own.pose[0], pose[1] - own.pose[1]);
      const enemies = state.ships.filter((ship) => ship.side !== own.side && !ship.fate);
      const [nearest] = enemies.sort((one, other) => distance(one) - distance(other));
      Object.assign(state, { action: [own], mark: undefined, mustShow: asked.courses.map(({ pose }) => pose) });
      state.showsArcs = (ship) => ship === nearest || (ship === own && !chosen);
      state.overlay = (shown) => drawCourses(shown, own, asked.courses, chosen);
    }
    sea.current.draw(state);
    drawSides(hulls.current, scene.sides, state.ships);
    drawLog(log.current, scene.events, moment, state.ships);
  }, [scene, moment, asked, chosen]);
  return { svg, follow, hulls, log, sea };
}

function Chance({ game }) {
  const own = game.scene.sides.findIndex(({ name }) => name === game.terms.side);
  const { value, low, high } = game.chances[Math.max(own, 0)];
  const range = `${Math.floor(100 * low)} to ${Math.ceil(100 * high)}, if the mate played on`;
  return html`
    <div class="your-chance" style=${`--side: ${game.scene.sides[Math.max(own, 0)].colour}`}>
      <span>Round ${game.round}. Your chance: <strong>${asPercent(value)}</strong> <span class="help">(${range})</span></span>
      <div class="bar"><div style=${`width: ${100 * value}%`} /></div>
    </div>`;
}

function Orders({ asked, chosen, hint, act }) {
  const { courses, options, by_hand: byHand } = asked;
  const button = (words, onClick, rest) => html`<button type="button" onClick=${onClick} ...${rest}>${words}</button>`;
  const canTurn = chosen && headingsAt(courses, chosen) > 1;
  const where = chosen
    ? `To (${chosen.pose.slice(0, 2).join(", ")}), heading ${chosen.pose[2]}°`
    : "Pick a marked space";
  const option = ({ words, kind }) =>
    button(words, () => act.give({ kind: "option", words }), {
      class: `${kind === "done" ? "primary" : ""} ${hint === words ? "hinted" : ""}`,
    });
  return html`
    ${
      courses.length > 0 &&
      html`
      <div class="buttons steering">
        ${button("↶", () => act.turn(-1), { disabled: !canTurn, "aria-label": "Turn to port", "data-repeats": true })}
        ${button("↷", () => act.turn(1), { disabled: !canTurn, "aria-label": "Turn to starboard", "data-repeats": true })}
        ${button("Move", act.move, { disabled: !chosen, class: "primary" })}
        <output>${where}</output>
      </div>`
    }
    ${options.length > 0 && html`<div class="buttons jobs" role="group" aria-label="Jobs">${options.map(option)}</div>`}
    ${
      !byHand &&
      !courses.length &&
      html`
      <div class="buttons">
        ${asked.may_sail && html`<span>The mate would: ${asked.hint.words.toLowerCase()}.</span>`}
        ${button(asked.may_sail ? "Make it so" : "Go on", act.mate, { class: "primary" })}
        ${asked.may_sail && button("No, steer her", () => act.give({ kind: "sail" }))}
      </div>`
    }`;
}

export function Game({ game, give, takeBack, children }) {
  const { scene } = game;
  const [moment, skip] = useMoment(scene.events);
  const isPlaying = moment < scene.events.length - 1;
  const asked = isPlaying ? undefined : game.asked;
  const [{ of, pose, hint }, setPick] = useState({});
  const courses = asked?.courses ?? [];
  const chosen = of === asked ? courseTo(courses, pose) : undefined;
  const choose = (course) => course !== chosen && setPick({ of: asked, pose: course?.pose });
  const { svg, follow, hulls, log, sea } = useSea(scene, moment, asked, chosen);
  const pressed = useRef();
  const act = {
    give,
    mate: () => give({ kind: "mate" }),
    move: () => chosen && give({ kind: "move", pose: chosen.pose }),
    turn: (way) => chosen && choose(turned(courses, chosen, way)),
    hint: () => setPick({ of: asked, pose: asked.hint.pose, hint: asked.hint.words }),
  };

  const onKeyDown = (press) => {
    const { key, target } = press;
    if (press.ctrlKey || press.metaKey || press.altKey || target.matches(".log, select")) return;
    const from = chosen?.pose ?? sea.current.state.action[0]?.pose;
    const keys = {
      u: takeBack,
      ...(asked && { h: act.hint, m: act.mate, q: () => act.turn(-1), e: () => act.turn(1) }),
    };
    if (!target.matches("button, input"))
      keys.enter = isPlaying ? skip : courses.length ? act.move : !asked?.by_hand && asked && act.mate;
    if (courses.length && key.startsWith("Arrow"))
      keys[key.toLowerCase()] = () => choose(stepped(scene.hexes, courses, from, key));
    if (!keys[key.toLowerCase()]) return;
    press.preventDefault();
    svg.current.focus({ preventScroll: true });
    keys[key.toLowerCase()]();
  };
  // A mouse has shown the course by the time that it clicks. A finger has not, so its first tap only chooses.
  const onClick = (click) => {
    if (isPlaying) return skip();
    const { x, y, pointerType } = pressed.current;
    const course = Math.hypot(click.clientX - x, click.clientY - y) < DRAG && pointedAt(sea.current, courses, click);
    if (course) pointerType === "mouse" ? give({ kind: "move", pose: course.pose }) : choose(course);
  };
  const onMouse = (move) =>
    move.pointerType === "mouse" && !move.buttons && choose(pointedAt(sea.current, courses, move) ?? chosen);
  // The button that had the focus may have gone with the last order.
  useEffect(() => void (document.activeElement === document.body && svg.current.focus({ preventScroll: true })));

  const heading = asked ? `${asked.name}: ${asked.prompt.toLowerCase()}` : sentenceOf(scene.events[moment]);
  return html`
    <section class="viewer helm" aria-label="The game" data-asked=${asked ? game.orders : undefined} onKeyDown=${onKeyDown}>
      <div class="stage">
        <div class="scene">
          <div class="chart" onPointerDown=${({ clientX: x, clientY: y, pointerType }) => (pressed.current = { x, y, pointerType })} onPointerMove=${onMouse}>
            <svg ref=${svg} class="sea" tabindex="0" role="application" aria-label="The sea. Arrow keys choose a space, Q and E turn, and Enter moves." onClick=${onClick} />
            <div class="zoom">
              <button type="button" aria-label="Zoom in" onClick=${() => sea.current.zoom(1.4)}>+</button>
              <button type="button" aria-label="Zoom out" onClick=${() => sea.current.zoom(1 / 1.4)}>−</button>
              <button type="button" ref=${follow} aria-pressed="true" onClick=${() => sea.current.toggleFollowing()}>Follow</button>
            </div>
          </div>
          <p class="prompt" aria-live="polite">${heading}</p>
          <div class="orders">
            ${isPlaying && html`<div class="buttons"><button type="button" onClick=${skip}>Skip ahead</button></div>`}
            ${asked && html`<${Orders} asked=${asked} chosen=${chosen} hint=${of === asked && hint} act=${act} />`}
          </div>
          <div class="buttons">
            <button type="button" disabled=${!asked} onClick=${act.hint}>Hint</button>
            <button type="button" data-repeats disabled=${!game.orders} onClick=${takeBack}>Take back</button>
            <button type="button" data-repeats disabled=${!asked} onClick=${act.mate}>Leave it to the mate</button>
            <label><input type="checkbox" checked=${game.asked?.by_hand} disabled=${!asked}
              onChange=${({ target }) => give({ kind: target.checked ? "hands" : "no hands" })} /> Give jobs by hand</label>
          </div>
        </div>
        <div class="panel">
          <div style=${asked ? "" : "visibility: hidden"}><${Chance} game=${game} /></div>
          <div ref=${hulls} class="hulls" role="group" aria-label="The ships, by side" />
          <ol ref=${log} class="log" tabindex="0" aria-label="The dice log" />
        </div>
      </div>
      <p class="caption">A tick in a marked space is a heading that she can end on there. Shaded: where guns reach, yours and the nearest enemy's.</p>
      <p class="caption keys">Click the side of a space that her bow should face. Or: arrows choose, Q and E turn, Enter moves; H is a hint, U takes back, M leaves it to the mate.</p>
    </section>
    ${!isPlaying && children}`;
}
