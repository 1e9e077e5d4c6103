// Which part of the sea is shown. A view has its `centre` on the sea, its `scale` in pixels a space, and its size.

import { clamp } from "./shapes.js";

const [FARTHEST, CLOSEST] = [2, 110];
const [READABLE, ROOMY] = [22, 46];
const BORDER = 46; // pixels, for names

export function toScreen({ centre, scale, width, height }, [x, y]) {
  return [width / 2 + (x - centre[0]) * scale, height / 2 + (y - centre[1]) * scale];
}

export function toSea({ centre, scale, width, height }, [x, y]) {
  return [centre[0] + (x - width / 2) / scale, centre[1] + (y - height / 2) / scale];
}

export const seaTransform = (view) => `translate(${toScreen(view, [0, 0])}) scale(${view.scale})`;
export const zoomed = (view, factor) => ({ ...view, scale: clamp(view.scale * factor, FARTHEST, CLOSEST) });

// In pixels a space. Hulls stay large enough to see, however far the view draws back.
export const hullScale = (view) => Math.max(view.scale, READABLE);

export function panned(view, across, down) {
  return { ...view, centre: [view.centre[0] - across / view.scale, view.centre[1] - down / view.scale] };
}

export function isInView(view, point, border = 0) {
  const [x, y] = toScreen(view, point);
  return x >= border && y >= border && x <= view.width - border && y <= view.height - border;
}

export function fitted({ width, height }, points) {
  const ends = [0, 1].map((axis) => [Math.min, Math.max].map((pick) => pick(...points.map((point) => point[axis]))));
  const scales = [width, height].map((room, axis) => (room - 2 * BORDER) / (ends[axis][1] - ends[axis][0] + 2));
  const centre = ends.map(([least, most]) => (least + most) / 2);
  return { width, height, centre, scale: clamp(Math.min(...scales), FARTHEST, ROOMY) };
}

// Shows the action, and as much of the rest as stays readable. The view moves only when it must.
export function following(view, action, rest) {
  let shown = action;
  for (const point of rest) if (fitted(view, [...shown, point]).scale >= READABLE) shown = [...shown, point];
  const best = fitted(view, shown);
  const isGood = view.scale > Math.max(0.7 * best.scale, Math.min(best.scale, READABLE) - 0.01);
  return isGood && shown.every((point) => isInView(view, point, 0.7 * BORDER)) ? view : best;
}
