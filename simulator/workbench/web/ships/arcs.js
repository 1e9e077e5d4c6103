// A ship from above, with the spaces that her weapons reach.

import { arcBands, gridTile } from "../../../reports/web/grid.js";
import { hullOutline } from "../../../reports/web/shapes.js";
import { countOf } from "../widgets/parts.js";
import { html, useId } from "../widgets/ui.js";

export function Grid({ hexes, transform, ...box }) {
  const [id, { d, ...tile }] = [useId(), gridTile(hexes)];
  return html`
    <pattern id=${id} patternUnits="userSpaceOnUse" patternTransform=${transform} ...${tile}><path class="tile" d=${d} /></pattern>
    <rect fill=${`url(#${id})`} ...${box} />`;
}

export function Arcs({ ship, hexes }) {
  const reach = Math.max(0, ...ship.arcs.map((arc) => arc.long));
  const edge = Math.max(reach, 2) + 1;
  const box = { x: -edge, y: -edge, width: 2 * edge, height: 2 * edge };
  const paler = ship.arcs.some((arc) => arc.long > arc.normal) ? ", paler at long range" : "";
  return html`
    <figure class="arcs">
      <svg class="sea" viewBox=${Object.values(box).join(" ")} role="img" aria-label="Her arcs of fire">
        <${Grid} hexes=${hexes} ...${box} />
        ${arcBands(hexes, ship.arcs, 0).map((band) => html`<polygon ...${band} />`)}
        <path class="hull" d=${hullOutline(ship)} transform=${`scale(${Math.max(edge / 9, 1)})`} />
      </svg>
      <figcaption class="help">${reach ? `Her weapons reach up to ${countOf(reach, "space")}${paler}.` : "She has no weapons."}</figcaption>
    </figure>`;
}
