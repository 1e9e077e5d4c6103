// Draws the sea at one moment of a fight, and lets the reader move and zoom it.

import { following, hullScale, isInView, panned, seaTransform, toScreen, zoomed } from "./camera.js";
import { arcBands, gridTile, pointOf, zoneOutline } from "./grid.js";
import { cornersOf, placeLabels } from "./labels.js";
import { drawMark } from "./marks.js";
import { add, hullBox, hullOutline, rockRadius, tinted, WIND_ARROW } from "./shapes.js";

const STILL_AFLOAT = ["", "hulk", "surrendered"];
const TRACK_STEPS = 40;
let seasMade = 0;

export class Sea {
  constructor(svg, fight, followButton) {
    Object.assign(this, { svg, fight, followButton, view: { centre: [0, 0], scale: 0 }, follows: true });
    this.drawGround();
    this.layer = add(svg, "g");
    new ResizeObserver(() => this.state && this.draw(this.state)).observe(svg);
    svg.onpointerdown = (press) => svg.setPointerCapture(press.pointerId);
    svg.onpointermove = (move) => {
      if (svg.hasPointerCapture(move.pointerId)) this.look(panned(this.view, move.movementX, move.movementY));
    };
    svg.onwheel = (turn) => {
      if (!turn.ctrlKey) return; // a pinch sets it too; a plain turn scrolls the page
      turn.preventDefault();
      this.zoom(turn.deltaY < 0 ? 1.1 : 1 / 1.1);
    };
  }

  point(space) {
    return pointOf(this.fight.hexes, space);
  }

  zoom(factor) {
    this.look(zoomed(this.view, factor));
  }

  look(view, follows = false) {
    Object.assign(this, { view, follows });
    this.followButton.setAttribute("aria-pressed", follows);
    this.draw(this.state);
  }

  toggleFollowing() {
    this.look(this.view, !this.follows);
  }

  drawGround() {
    const { hexes, rocks, zones } = this.fight;
    const [id, { d, ...tile }] = [`grid-${seasMade++}`, gridTile(hexes)];
    this.pattern = add(this.svg, "pattern", { id, patternUnits: "userSpaceOnUse", ...tile });
    add(this.pattern, "path", { class: "tile", d });
    add(this.svg, "rect", { width: "100%", height: "100%", fill: `url(#${id})` });
    this.ground = add(this.svg, "g");
    for (const { at, radius } of zones) {
      add(this.ground, "polygon", {
        class: "zone",
        points: zoneOutline(hexes, radius),
        transform: `translate(${this.point(at)})`,
      });
    }
    this.rocks = rocks.map(({ at, size }) => {
      const [cx, cy] = this.point(at);
      return add(this.ground, "circle", { class: "rock", cx, cy, r: rockRadius(size) });
    });
    this.wakes = add(this.ground, "g");
  }

  draw(state) {
    this.state = state;
    const { width, height } = this.svg.getBoundingClientRect();
    if (!width) return;
    this.view = { ...this.view, width, height };
    if (this.follows) this.follow(state);
    this.ground.setAttribute("transform", seaTransform(this.view));
    this.pattern.setAttribute("patternTransform", seaTransform(this.view));
    for (const [number, rock] of this.rocks.entries())
      rock.classList.toggle("gone", state.broken.has(number) || this.fight.rocks[number].gone);
    this.wakes.replaceChildren();
    this.layer.replaceChildren();
    for (const ship of state.ships) this.drawWake(ship, state.showsArcs(ship));
    state.overlay?.(this);
    this.drawLabels(state);
    for (const ship of state.ships) this.drawShip(ship, state);
    if (state.mark) {
      const ends = [state.mark.from, state.mark.to].map((number) => this.onScreen(state.ships[number]));
      drawMark(this.layer, state.mark, ...ends, state.actor.colour);
    }
    if (state.wind !== undefined) {
      add(this.layer, "path", { class: "wind", d: WIND_ARROW, transform: `translate(26 24) rotate(${state.wind})` });
      add(this.layer, "text", { x: 26, y: 52 }, "wind");
    }
  }

  follow({ ships, action, mustShow = [] }) {
    const points = [...action.map((ship) => ship.pose), ...mustShow].map((at) => this.point(at));
    const distance = (point) => Math.hypot(point[0] - points[0][0], point[1] - points[0][1]);
    const nearestFirst = (spaces) => spaces.map((at) => this.point(at)).sort((a, b) => distance(a) - distance(b));
    const afloat = ships.filter((ship) => STILL_AFLOAT.includes(ship.fate)).map((ship) => ship.pose);
    this.view = following(this.view, points, [
      ...nearestFirst(afloat),
      ...nearestFirst(this.fight.zones.map((zone) => zone.at)),
    ]);
  }

  onScreen(ship) {
    return toScreen(this.view, this.point(ship.pose));
  }

  drawWake(ship, withArcs) {
    const wake = add(this.wakes, "g", { style: tinted(ship.colour) });
    add(wake, "polyline", {
      class: "track",
      points: ship.track
        .slice(-TRACK_STEPS)
        .map((at) => this.point(at))
        .join(" "),
    });
    for (const band of withArcs ? arcBands(this.fight.hexes, ship.arcs, ship.pose[2]) : []) {
      add(wake, "polygon", { ...band, transform: `translate(${this.point(ship.pose)})` });
    }
  }

  drawShip(ship, { ships }) {
    const group = add(this.layer, "g", { style: tinted(ship.colour), transform: `translate(${this.onScreen(ship)})` });
    const look = ship.fate ? (STILL_AFLOAT.includes(ship.fate) ? " out" : " out gone") : "";
    const transform = `rotate(${ship.pose[2]}) scale(${hullScale(this.view)})`;
    add(add(group, "path", { class: `hull${look}`, d: hullOutline(ship), transform }), "title", {}, ship.name);
    const boarders = ship.deck.filter(([owner, standing]) => ships[owner] !== ship && standing);
    for (const [place, [owner, standing]] of boarders.entries()) {
      const badge = add(group, "g", {
        class: "boarders",
        style: tinted(ships[owner].colour),
        transform: `translate(${11 + 15 * place} 11)`,
      });
      add(badge, "circle", { r: 8.5 });
      add(badge, "text", { y: 4 }, standing);
    }
  }

  drawLabels({ ships, action }) {
    const afloatFirst = ships.toSorted((a, b) => Boolean(a.fate) - Boolean(b.fate));
    const things = [...new Set([...action, ...afloatFirst])].map((ship) => ({
      at: ship.pose,
      box: hullBox(ship, this.onScreen(ship), ship.pose[2], hullScale(this.view)),
      lines: ship.states.length ? [ship.name, ship.states.join(", ")] : [ship.name],
      colour: ship.colour,
    }));
    for (const { name, at } of this.fight.zones) {
      const [x, y] = toScreen(this.view, this.point(at));
      things.push({ at, box: { left: x, right: x, top: y, bottom: y }, lines: [name], colour: "var(--zone)" });
    }
    const inView = things.filter((thing) => isInView(this.view, this.point(thing.at)));
    for (const { thing, texts, leader } of placeLabels(inView, this.view, cornersOf(this.view))) {
      if (leader) add(this.layer, "line", { class: "leader", style: tinted(thing.colour), ...leader });
      const label = add(this.layer, "g", { class: "label" });
      for (const { text, x, y } of texts) add(label, "text", { x, y }, text);
    }
  }
}
