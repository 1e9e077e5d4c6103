// What is drawn for one moment: a shot, a crash, a blow on a deck, a crossing, a fall.

import { add, tinted } from "./shapes.js";

const BURST = "M0 -10L3 -4 9 -6 6 0 10 5 3 4 0 10 -3 4 -10 5 -6 0 -9 -6 -3 -4Z";
// What people do is shown on a disc, so that it is never taken for gunfire.
const SIGNS = {
  blow: "M-5 -5L5 5M5 -5L-5 5M-5 2L-2 5M5 2L2 5",
  heal: "M0 -5V5M-5 0H5",
  fall: "M0 -5V5M-4 1L0 5 4 1",
  crossing: "M0 -5v.1M0 -2V2L-3 6M0 2L3 6M-4 -1H4",
};

export function drawMark(layer, { kind, hit }, [x1, y1], [x2, y2], colour) {
  const mark = add(layer, "g", { class: `mark ${kind}${hit ? "" : " missed"}`, style: tinted(colour) });
  if (x1 !== x2 || y1 !== y2) add(mark, "line", { x1, y1, x2, y2 });
  const end = add(mark, "g", { transform: `translate(${x2} ${y2})` });
  if (kind in SIGNS) {
    add(end, "circle", { class: "disc", r: 10 });
    add(end, "path", { d: SIGNS[kind] });
  } else if (hit) {
    add(end, "path", { class: "burst", d: BURST });
  }
}
