// The replay viewer: keeps the moment, and hands the state of the fight to the sea and the panel.

import { ChanceLine } from "./chances.js";
import { bindKeys } from "./keys.js";
import { drawLog, drawSides, sentenceOf } from "./panel.js";
import { Sea } from "./sea.js";
import { clamp, tinted } from "./shapes.js";

export const PAUSES = { step: 150, check: 250, attack: 800, strike: 700, crash: 900, board: 700, fall: 900, sink: 900 }; // milliseconds
const ZOOM = 1.4;

// Each ship as it is after an event. Arcs are shown for the ship whose turn it is, and for one that fires, as it fires.
export function stateAt({ ships: cast, sides, events }, moment) {
  const ships = cast.map((ship) => ({ ...ship, colour: sides[ship.side].colour, track: [] }));
  const state = { ships, broken: new Set() };
  let mover;
  for (const event of events.slice(0, moment + 1)) {
    for (const [number, change] of event.changes ?? []) {
      Object.assign(ships[number], change);
      if (change.pose) ships[number].track.push(change.pose);
    }
    if ("broken" in event) state.broken.add(event.broken);
    if (event.event === "turn") mover = ships[event.actor];
    if (["hand_turn", "initiative", "end"].includes(event.event)) mover = undefined;
    state.wind = event.wind ?? state.wind;
    state.actor = ships[event.actor] ?? state.actor;
  }
  const { event, mark, round } = events[moment];
  const aiming = event === "attack" ? state.actor : mover;
  const action = mark ? [ships[mark.from], ships[mark.to]] : round ? [mover ?? state.actor] : ships;
  const showsArcs = (ship) => !ship.fate && (ship === aiming || (!round && ships.length <= 2));
  return { ...state, mark, action, showsArcs };
}

class Viewer {
  constructor(section) {
    this.part = (selector) => section.querySelector(selector);
    this.fight = JSON.parse(this.part("script").textContent);
    this.sea = new Sea(this.part(".sea"), this.fight, this.part("[data-action=follow]"));
    this.slider = this.part("input");
    this.first = this.fight.ships.length - 1; // when all have their places
    this.last = this.fight.events.length - 1;
    Object.assign(this.slider, { min: this.first, max: this.last });
    this.listen(section);
    this.chances = new ChanceLine(this.part(".chances"), this.fight, (moment) => this.goTo(moment));
    this.show(this.first);
  }

  listen(section) {
    const actions = {
      play: () => (this.timer ? this.pause() : this.play()),
      back: () => this.goTo(this.now - 1),
      forward: () => this.goTo(this.now + 1),
      closer: () => this.sea.zoom(ZOOM),
      further: () => this.sea.zoom(1 / ZOOM),
      follow: () => this.sea.toggleFollowing(),
    };
    for (const button of section.querySelectorAll("button")) button.onclick = actions[button.dataset.action];
    this.slider.oninput = () => this.goTo(Number(this.slider.value));
    bindKeys(section, {
      " ": actions.play,
      ArrowLeft: actions.back,
      ArrowRight: actions.forward,
      ArrowUp: () => this.goTo(this.turnFrom(-1)),
      ArrowDown: () => this.goTo(this.turnFrom(1)),
      Home: () => this.goTo(this.first),
      End: () => this.goTo(this.last),
      "+": actions.closer,
      "=": actions.closer,
      "-": actions.further,
      f: actions.follow,
    });
    addEventListener("beforeprint", () => this.now === this.first && this.goTo(this.last));
  }

  turnFrom(direction) {
    let at = this.now + direction;
    while (at > this.first && at < this.last && this.fight.events[at].event !== "turn") at += direction;
    return at;
  }

  play() {
    this.show(this.now === this.last ? this.first : this.now + 1);
    if (this.now === this.last || !this.slider.isConnected) return this.pause();
    this.part("[data-action=play]").textContent = "Pause";
    this.timer = setTimeout(() => this.play(), PAUSES[this.fight.events[this.now].event] ?? 350);
  }

  pause() {
    this.timer = clearTimeout(this.timer);
    this.part("[data-action=play]").textContent = "Play";
  }

  goTo(moment) {
    this.pause();
    this.show(clamp(moment, this.first, this.last));
  }

  show(moment) {
    const [event, state] = [this.fight.events[moment], stateAt(this.fight, moment)];
    const clock = event.round ? `Round ${event.round}` : "Start";
    this.now = moment;
    this.slider.value = moment;
    this.slider.setAttribute("aria-valuetext", `${clock}: ${event.text}`);
    this.part("output").textContent = clock;
    this.part(".now").textContent = sentenceOf(event);
    this.part(".now").style = "actor" in event ? tinted(state.actor.colour) : "";
    this.sea.draw(state);
    this.chances.show(moment);
    drawSides(this.part(".hulls"), this.fight.sides, state.ships);
    drawLog(this.part(".log"), this.fight.events, moment, state.ships);
  }
}

export function startViewers(root) {
  for (const section of root.querySelectorAll(".viewer")) new Viewer(section);
}
