// Choosing among the poses that a ship can reach: by pointing at the sea, or by keys. Also draws them.

import { toScreen, toSea } from "../../../reports/web/camera.js";
import { arcBands, pointOf } from "../../../reports/web/grid.js";
import { add, hullOutline, tinted } from "../../../reports/web/shapes.js";

const REACH = 0.75; // spaces from a space's middle, within which it is pointed at
const WAYS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const sameSpace = (one, other) => one[0] === other[0] && one[1] === other[1];
const apart = (one, other) => Math.abs(((one - other + 540) % 360) - 180);
const least = (items, measure) => items.reduce((one, other) => (measure(other) < measure(one) ? other : one), items[0]);
const inSpace = (courses, space) => courses.filter(({ pose }) => sameSpace(pose, space));
export const courseTo = (courses, pose) => pose && courses.find((own) => String(own.pose) === String(pose));

// The side of a space that is pointed at picks the heading, so that one click says all.
export function pointedAt(sea, courses, { clientX, clientY }) {
  const { left, top } = sea.svg.getBoundingClientRect();
  const [x, y] = toSea(sea.view, [clientX - left, clientY - top]);
  const offset = ({ pose }) => [x - sea.point(pose)[0], y - sea.point(pose)[1]];
  const nearest = least(courses, (own) => Math.hypot(...offset(own)));
  if (!nearest || Math.hypot(...offset(nearest)) > REACH) return undefined;
  const bearing = (Math.atan2(offset(nearest)[0], -offset(nearest)[1]) * 180) / Math.PI;
  return least(inSpace(courses, nearest.pose), ({ pose }) => apart(pose[2], bearing));
}

export function stepped(hexes, courses, from, key) {
  const [[x, y], [across, down]] = [pointOf(hexes, from), WAYS[key]];
  const cost = ({ pose }) => {
    const [dx, dy] = [pointOf(hexes, pose)[0] - x, pointOf(hexes, pose)[1] - y];
    const [ahead, aside] = [dx * across + dy * down, Math.abs(dx * down - dy * across)];
    return ahead > 0.1 ? ahead + 2 * aside + apart(pose[2], from[2]) / 3600 : Infinity;
  };
  const best = least(courses, cost);
  return cost(best) < Infinity ? best : (courseTo(courses, from) ?? courses[0]);
}

export function turned(courses, { pose }, way) {
  const onward = (own) => (way * (own.pose[2] - pose[2]) + 359) % 360;
  return least(inSpace(courses, pose), onward);
}

export const headingsAt = (courses, { pose }) => inSpace(courses, pose).length;

// Each space has a tick for each heading that she can end on there.
export function drawCourses(sea, ship, courses, chosen) {
  const ground = add(sea.wakes, "g", { class: "courses", style: tinted(ship.colour) });
  for (const own of Map.groupBy(courses, ({ pose }) => String(pose.slice(0, 2))).values()) {
    const space = add(ground, "g", {
      transform: `translate(${sea.point(own[0].pose)})`,
      "data-space": own[0].pose.slice(0, 2),
    });
    add(space, "circle", { r: 0.42 });
    for (const { pose } of ship.creature ? [] : own) {
      add(space, "path", { d: "M0 -.4L.1 -.22H-.1Z", transform: `rotate(${pose[2]})` });
    }
  }
  if (!chosen) return;
  const { pose, path } = chosen;
  for (const band of arcBands(sea.fight.hexes, ship.arcs, pose[2])) {
    add(ground, "polygon", { ...band, transform: `translate(${sea.point(pose)})` });
  }
  add(ground, "polyline", { points: [ship.pose, ...path].map((at) => sea.point(at)).join(" ") });
  const place = `translate(${toScreen(sea.view, sea.point(pose))}) rotate(${pose[2]}) scale(${sea.view.scale})`;
  add(sea.layer, "path", { class: "hull ghost", d: hullOutline(ship), transform: place, style: tinted(ship.colour) });
}
