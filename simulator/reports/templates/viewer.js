"use strict";
// The replay viewer. Names and sentences enter the page only as textContent, so they are never read as markup.

const COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"];
const DASHES = ["none", "0.3 0.15", "0.08 0.14", "0.4 0.12 0.08 0.12"];
const HEX_WIDTH = Math.sqrt(3) / 2;
const LOG_LINES = 200;
const PAUSES = { step: 150, attack: 800, crash: 900, sink: 900, check: 250 }; // milliseconds
const LEAVING = { reach: "safe", escape: "escaped", flight: "fled", failure: "gone" };
const LINES = ["attack", "strike", "spell", "launch", "swing", "cross", "crash", "run_over"];

function draw(parent, tag, attributes, text = "") {
  const shape = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  return parent.appendChild(shape);
}

class Viewer {
  constructor(section) {
    this.fight = JSON.parse(section.querySelector("script").textContent);
    [this.sea, this.hulls, this.log, this.slider, this.clock, this.playButton] = [
      ".sea", ".hulls", ".log", "input", "output", "[data-action=play]",
    ].map((selector) => section.querySelector(selector));
    this.first = this.fight.ships.length - 1; // when all have their places
    this.last = this.fight.events.length - 1;
    Object.assign(this.slider, { min: this.first, max: this.last });
    this.drawSea();
    this.listen(section);
    this.show(this.first);
  }

  listen(section) {
    const actions = {
      play: () => (this.timer ? this.pause() : this.play()),
      back: () => this.goTo(this.now - 1),
      forward: () => this.goTo(this.now + 1),
    };
    const keys = {
      " ": actions.play,
      ArrowLeft: actions.back,
      ArrowRight: actions.forward,
      ArrowUp: () => this.goTo(this.turnFrom(-1)),
      ArrowDown: () => this.goTo(this.turnFrom(1)),
      Home: () => this.goTo(this.first),
      End: () => this.goTo(this.last),
    };
    for (const button of section.querySelectorAll("button")) button.onclick = actions[button.dataset.action];
    this.slider.oninput = () => this.goTo(Number(this.slider.value));
    section.onkeydown = (press) => {
      const pressesButton = press.key === " " && press.target.tagName === "BUTTON";
      if (!keys[press.key] || pressesButton || press.altKey || press.ctrlKey || press.metaKey) return;
      press.preventDefault();
      keys[press.key]();
    };
    addEventListener("beforeprint", () => this.now === this.first && this.goTo(this.last));
  }

  turnFrom(direction) {
    let at = this.now + direction;
    while (at > this.first && at < this.last && this.fight.events[at].event !== "turn") at += direction;
    return at;
  }

  play() {
    this.show(this.now === this.last ? this.first : this.now + 1);
    if (this.now === this.last) return this.pause();
    this.playButton.textContent = "Pause";
    this.timer = setTimeout(() => this.play(), PAUSES[this.fight.events[this.now].event] ?? 350);
  }

  pause() {
    this.timer = clearTimeout(this.timer);
    this.playButton.textContent = "Play";
  }

  goTo(moment) {
    this.pause();
    this.show(Math.min(Math.max(moment, this.first), this.last));
  }

  // From a space to the picture, where y runs down and one step is one unit long.
  place(x, y) {
    return this.fight.hexes ? [x * HEX_WIDTH, -(y + x / 2)] : [x, -y];
  }

  // The corners of the spaces within so many steps.
  rimOf(x, y, radius) {
    const corners = this.fight.hexes
      ? [[0, 1], [1, 0], [1, -1], [0, -1], [-1, 0], [-1, 1]]
      : [[1, 1], [1, -1], [-1, -1], [-1, 1]];
    return corners.map(([dx, dy]) => this.place(x + dx * (radius + 0.5), y + dy * (radius + 0.5)));
  }

  drawSea() {
    const { events, rocks, zones, hexes, wind } = this.fight;
    const spots = events.filter((event) => "x" in event).map((event) => this.place(event.x, event.y));
    spots.push(...zones.flatMap(([, x, y, radius]) => this.rimOf(x, y, Math.min(radius, 4))));
    const ends = (axis, pick) => spots.reduce((most, spot) => pick(most, spot[axis]), spots[0][axis]);
    const [left, top] = [ends(0, Math.min) - 3, ends(1, Math.min) - 3];
    const [width, height] = [ends(0, Math.max) + 3 - left, ends(1, Math.max) + 3 - top];
    const span = Math.max(width, height);
    this.letter = span / 32;
    this.sea.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);

    const id = `grid-${[...document.querySelectorAll(".sea")].indexOf(this.sea)}`;
    const side = 1 / Math.sqrt(3);
    const tile = hexes ? { x: 0, y: -0.5, width: 3 * side, height: 1 } : { x: -0.5, y: -0.5, width: 1, height: 1 };
    const outline = hexes
      ? `M0 0H${side / 2}L${side} .5H${2 * side}L${2.5 * side} 0H${3 * side}M0 1H${side / 2}L${side} .5M${2 * side} .5L${2.5 * side} 1H${3 * side}`
      : "M0 0H1V1H0Z";
    const pattern = draw(this.sea, "pattern", { id, patternUnits: "userSpaceOnUse", ...tile });
    draw(pattern, "path", { d: outline, fill: "none", stroke: "#c5d6e2", "stroke-width": 0.035 });
    draw(this.sea, "rect", { x: left - 2 * span, y: top - 2 * span, width: 5 * span, height: 5 * span, fill: `url(#${id})` });

    for (const [name, x, y, radius] of zones) {
      const look = { fill: "#009E73", "fill-opacity": 0.14, stroke: "#00674b", "stroke-width": 0.05 };
      draw(this.sea, "polygon", { class: "zone", points: this.rimOf(x, y, radius).join(" "), ...look });
      this.label(this.sea, ...this.place(x, y), name, "#00674b");
    }
    this.rocks = rocks.map(([x, y, size]) => {
      const [cx, cy] = this.place(x, y);
      return draw(this.sea, "circle", { class: "rock", cx, cy, r: 0.16 + 0.06 * size, fill: "#6b6256" });
    });
    if (wind !== null) {
      const [x, y] = [left + 2 * this.letter, top + 2 * this.letter];
      const arrow = draw(this.sea, "path", { class: "wind", d: "M-.15 -1.2h.3V.3h.45L0 1.2 -.6 .3h.45Z", fill: "#333" });
      this.turnVane = (from) => arrow.setAttribute("transform", `translate(${x} ${y}) rotate(${from}) scale(${this.letter})`);
      this.label(this.sea, x, y + 2.3 * this.letter, "wind", "#333");
    }
    this.layer = draw(this.sea, "g", {});
  }

  label(parent, x, y, text, fill) {
    // Drawn large and scaled down, since browsers round very small type.
    const transform = `translate(${x} ${y}) scale(${this.letter / 16})`;
    draw(parent, "text", { transform, fill, "font-size": 16, "stroke-width": 4 }, text);
  }

  // Each ship as it is after an event, with its track; and whose turn it is.
  stateAt(moment) {
    const ships = new Map(this.fight.ships.map((ship) => [ship.name, { ...ship, left: ship.hull, track: [], fate: "" }]));
    const broken = new Set();
    let [mover, wind] = [null, this.fight.wind];
    for (const event of this.fight.events.slice(0, moment + 1)) {
      wind = event.wind ?? wind;
      const ship = ships.get(event.actor);
      if ("x" in event) {
        ship.heading = event.heading;
        ship.track.push((ship.at = this.place(event.x, event.y)));
      }
      if ("hull" in event) (ships.get(event.target) ?? ship).left = event.hull;
      if (event.event === "destroyed") broken.add(event.obstacle - 1);
      if (event.event === "turn" || event.event === "attack") mover = ship;
      const fates = { sink: "sunk", hulk: "hulk", recrewed: "", surrender: "surrendered", awaited: "to come", arrive: "" };
      const fate = event.event === "leave" ? LEAVING[event.cause] : fates[event.event];
      if (fate !== undefined) ship.fate = fate;
    }
    return { ships, broken, mover, wind };
  }

  show(moment) {
    const event = this.fight.events[moment];
    const { ships, broken, mover, wind } = this.stateAt(moment);
    this.now = this.slider.value = moment;
    this.clock.textContent = event.round ? `Round ${event.round}` : "Start";
    this.slider.setAttribute("aria-valuetext", `${this.clock.textContent}: ${event.text}`);
    this.rocks.forEach((rock, index) => rock.setAttribute("opacity", broken.has(index) ? 0.15 : 1));
    if (wind !== null) this.turnVane(wind);
    this.layer.replaceChildren();
    this.hulls.replaceChildren();
    // Names stand on the side away from the other ships.
    const middle = [...ships.values()].reduce((sum, ship) => sum + ship.at[1], 0) / ships.size;
    for (const ship of ships.values()) this.drawWake(ship, ship === mover || (!mover && ships.size <= 2));
    for (const ship of ships.values()) this.drawShip(ship, ship.at[1] > middle || (ship.at[1] === middle && ship.side % 2));
    if (LINES.includes(event.event) && ships.has(event.target)) this.drawShot(event, ships);

    this.log.replaceChildren();
    for (const { event: kind, round, text } of this.fight.events.slice(Math.max(moment + 1 - LOG_LINES, 0), moment + 1)) {
      const heads = ["turn", "hand_turn", "end"].includes(kind);
      draw(this.log, "li", heads ? { class: "heads" } : {}, kind === "turn" ? `Round ${round}: ${text}` : text);
    }
    this.log.scrollTop = this.log.scrollHeight;
  }

  drawWake(ship, withArcs) {
    const stroke = COLOURS[ship.side % COLOURS.length];
    const line = { fill: "none", stroke, "stroke-width": 0.07, "stroke-dasharray": DASHES[ship.side % DASHES.length] };
    draw(this.layer, "polyline", { class: "track", points: ship.track.join(" "), opacity: 0.55, ...line });
    for (const [facing, half, reach] of withArcs && !ship.fate ? ship.arcs : []) {
      // Range is counted in steps, so an arc's rim follows the grid and is no circle.
      const rim = [];
      for (let turn = -half; turn <= half; turn += half / 45 || 1) {
        const bearing = ((ship.heading + facing + turn) * Math.PI) / 180;
        const [east, north] = [Math.sin(bearing), Math.cos(bearing)];
        const [x, y] = this.fight.hexes ? [east / HEX_WIDTH, north - east / HEX_WIDTH / 2] : [east, north];
        const length = (reach + 0.4) / Math.max(Math.abs(x), Math.abs(y), this.fight.hexes ? Math.abs(x + y) : 0);
        rim.push([ship.at[0] + east * length, ship.at[1] - north * length]);
      }
      draw(this.layer, "polygon", { class: "arc", points: [ship.at, ...rim].join(" "), fill: stroke, opacity: 0.11 });
    }
  }

  drawShip(ship, nameBelow) {
    const colour = COLOURS[ship.side % COLOURS.length];
    const [bow, stern] = [ship.length > 2 ? -1.46 : -0.46, ship.length > 1 ? 1.42 : 0.42];
    const d = ship.creature
      ? "M0 -.45L.17 -.2 .43 -.14 .27 .09 .27 .37 0 .28 -.27 .37 -.27 .09 -.43 -.14 -.17 -.2Z"
      : `M0 ${bow}Q.3 ${bow + 0.3} .26 ${bow + 0.6}L.22 ${stern}H-.22L-.26 ${bow + 0.6}Q-.3 ${bow + 0.3} 0 ${bow}Z`;
    const look = { fill: ship.fate ? "#fff" : colour, stroke: ship.fate ? colour : "#fff", "stroke-width": 0.05 };
    const transform = `translate(${ship.at.join(" ")}) rotate(${ship.heading})`;
    draw(this.layer, "path", { class: "hull", d, transform, opacity: ["", "hulk", "surrendered"].includes(ship.fate) ? 1 : 0.45, ...look });
    const name = ship.fate ? `${ship.name} (${ship.fate})` : ship.name;
    const clear = 0.7 + (ship.length > 1) * Math.abs(Math.cos((ship.heading * Math.PI) / 180));
    this.label(this.layer, ship.at[0], ship.at[1] + (nameBelow ? clear + this.letter : -clear), name, colour);

    draw(this.hulls, "div", {}, `${name}: ${Number(ship.left.toFixed(1))} of ${ship.hull}`);
    const bar = draw(this.hulls, "div", { class: "bar" });
    draw(bar, "div", { style: `width: ${(100 * ship.left) / ship.hull}%; background: ${colour}` });
  }

  // A hit is a solid line that ends in a burst, and a miss a broken one.
  drawShot(event, ships) {
    const [[x1, y1], [x2, y2]] = [ships.get(event.actor).at, ships.get(event.target).at];
    const dashes = event.hit === false ? "0.15 0.15" : "none";
    draw(this.layer, "line", { class: "shot", x1, y1, x2, y2, stroke: "#111", "stroke-width": 0.07, "stroke-dasharray": dashes });
    if (event.hit || event.event === "crash") {
      draw(this.layer, "circle", { cx: x2, cy: y2, r: 0.17, fill: "#F0E442", stroke: "#111", "stroke-width": 0.05 });
    }
  }
}

for (const section of document.querySelectorAll(".viewer")) new Viewer(section);
