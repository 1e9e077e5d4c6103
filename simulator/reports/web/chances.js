// The line under a replay: each side's chance of winning, turn by turn, with the turning points marked.

import { add, clamp, tinted } from "./shapes.js";

const [TOP, BOTTOM] = [8, 92]; // percent of the height
export const asPercent = (share) =>
  share > 0 && share < 0.005 ? "<1%" : share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;

export class ChanceLine {
  // `goTo` is given the event with which a turn ends.
  constructor(figure, { sides, chances, turning }, goTo) {
    Object.assign(this, { chances, sides, reading: figure.querySelector(".reading") });
    const svg = figure.querySelector("svg");
    const x = (point) => 1.5 + (97 * point.turn) / Math.max(chances.at(-1).turn, 1);
    const y = (share) => BOTTOM - (BOTTOM - TOP) * share;
    this.x = x;
    add(svg, "line", { class: "even", x1: 0, x2: "100%", y1: "50%", y2: "50%" });
    const lines = add(svg, "svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
    for (const [number, { colour }] of [...sides.entries()].reverse()) {
      const points = chances.map((point) => [x(point), y(point.shares[number])]).join(" ");
      add(lines, "polyline", { points, style: tinted(colour) });
    }
    this.cursor = add(svg, "line", { class: "cursor", y1: 0, y2: "100%" });
    for (const { point, side, cause, text } of turning) {
      const own = chances[point];
      const mark = add(svg, "svg", { x: `${x(own)}%`, y: `${y(own.shares[side])}%`, class: "turning" });
      add(mark, cause === "luck" ? "circle" : "path", { r: 5, d: "M0 -7L7 0 0 7 -7 0Z", class: cause });
      const item = add(figure.querySelector("ol"), "li", { class: cause });
      add(item, "button", { type: "button" }, text).onclick = () => goTo(own.event);
    }
    svg.onclick = ({ offsetX }) => {
      const at = clamp((100 * offsetX) / svg.getBoundingClientRect().width, 0, 100);
      goTo(chances.reduce((one, other) => (Math.abs(x(other) - at) < Math.abs(x(one) - at) ? other : one)).event);
    };
  }

  show(moment) {
    const point = this.chances.findLast((own) => own.event <= moment) ?? this.chances[0];
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, `${this.x(point)}%`);
    const parts = this.sides.slice(0, 4).map(({ name }, number) => `${name} ${asPercent(point.shares[number])}`);
    this.reading.textContent = parts.join(", ");
  }
}
