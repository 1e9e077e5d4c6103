// Draws the map, and lets its pieces be dragged, or moved by the arrow keys.

import {
  fitted,
  hullScale,
  isInView,
  panned,
  seaTransform,
  toScreen,
  toSea,
  zoomed,
} from "../../../reports/web/camera.js";
import { arcBands, pointOf, spaceAt, zoneOutline } from "../../../reports/web/grid.js";
import { cornersOf, placeLabels } from "../../../reports/web/labels.js";
import { hullBox, hullOutline, rockRadius, WIND_ARROW } from "../../../reports/web/shapes.js";
import { Grid } from "../ships/arcs.js";
import { html, useLayoutEffect, useRef, useState } from "../widgets/ui.js";

const ROOM = 2; // spaces around the outermost piece

// Sideways, hexes zigzag, so that a piece keeps to its row.
function stepped(hexes, [x, y], key) {
  const isOdd = Number(hexes && x % 2 !== 0);
  return {
    ArrowUp: [x, y + 1],
    ArrowDown: [x, y - 1],
    ArrowRight: [x + 1, y - isOdd],
    ArrowLeft: [x - 1, y + Number(hexes) - isOdd],
  }[key];
}

function Shape({ piece, hexes, view, isChosen }) {
  const scaled = `scale(${view.scale})`;
  if (piece.list === "zone")
    return html`<polygon class="zone" points=${zoneOutline(hexes, piece.radius)} transform=${scaled} />`;
  if (piece.list === "obstacle")
    return html`<circle class="rock" r=${Math.max(rockRadius(piece.size) * view.scale, 4)} />`;
  return html`
    ${isChosen && arcBands(hexes, piece.shape.arcs, piece.heading ?? 0).map((band) => html`<polygon ...${band} transform=${scaled} />`)}
    <circle class="grip" r="16" />
    <path class="hull" d=${hullOutline(piece.shape)} transform=${`rotate(${piece.heading ?? 0}) scale(${hullScale(view)})`} />`;
}

function Labels({ pieces, hexes, view }) {
  const things = pieces
    .filter((piece) => piece.list !== "obstacle" && isInView(view, pointOf(hexes, piece.at)))
    .map((piece) => {
      const [x, y] = toScreen(view, pointOf(hexes, piece.at));
      const box = piece.shape
        ? hullBox(piece.shape, [x, y], piece.heading ?? 0, hullScale(view))
        : { left: x, right: x, top: y, bottom: y };
      return { box, lines: [String(piece.name)], tint: piece.tint };
    });
  return placeLabels(things, view, cornersOf(view)).map(
    ({ thing, texts: [{ text, x, y }], leader }) => html`
      ${leader && html`<line class="leader" style=${thing.tint} ...${leader} />`}
      <text x=${x} y=${y}>${text}</text>`,
  );
}

// A piece has the `list` and `position` of its block, and is `at` a space. One that `follows` another cannot be moved.
export function Chart({ pieces, hexes, wind, chosen, onChoose, onMove, onKey, viewRef }) {
  const svg = useRef();
  const [view, setView] = useState(null);
  const [drag, setDrag] = useState(null); // the `piece`, where it was `held`, and the space that it is `at`
  const fit = () => {
    const corners = pieces.flatMap(({ at, radius = 0 }) =>
      [-1, 1].map((way) => pointOf(hexes, at).map((part) => part + way * (radius + ROOM))),
    );
    setView(fitted(svg.current.getBoundingClientRect(), corners));
  };
  const latestFit = useRef();
  latestFit.current = fit;
  viewRef.current = view;
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => latestFit.current());
    observer.observe(svg.current);
    return () => observer.disconnect();
  }, [hexes]);

  const pointAt = ({ clientX, clientY }) => {
    const { left, top } = svg.current.getBoundingClientRect();
    return toSea(view, [clientX - left, clientY - top]);
  };
  const press = (event, piece) => {
    event.stopPropagation();
    svg.current.setPointerCapture(event.pointerId);
    setDrag({ piece, held: pointAt(event), at: piece?.at });
  };
  const move = (event) => {
    if (!drag) return;
    const shift = pointAt(event).map((part, axis) => part - drag.held[axis]);
    if (!drag.piece) return setView(panned(view, ...shift.map((part) => part * view.scale)));
    setDrag({
      ...drag,
      at: spaceAt(
        hexes,
        pointOf(hexes, drag.piece.at).map((part, axis) => part + shift[axis]),
      ),
    });
  };
  const drop = () => {
    if (drag?.piece && String(drag.at) !== String(drag.piece.at)) onMove(drag.piece, drag.at);
    setDrag(null);
  };
  const key = (event, piece) => {
    const at = stepped(hexes, piece.at, event.key);
    if (event.ctrlKey || event.metaKey || event.altKey || !(at || onKey(piece, event))) return;
    event.preventDefault();
    if (!at) return;
    onMove(piece, at);
    if (!isInView(view, pointOf(hexes, at), view.scale)) setView({ ...view, centre: pointOf(hexes, at) });
  };

  const shown = pieces.map((piece) => (piece.id === drag?.piece?.id ? { ...piece, at: drag.at } : piece));
  const drawn = (piece) => {
    const controls = {
      tabindex: 0,
      role: "button",
      "aria-label": `${piece.name} at ${piece.at.join(", ")}`,
      onFocus: () => onChoose(piece.id),
      onPointerDown: (event) => {
        onChoose(piece.id);
        press(event, piece);
      },
      onKeyDown: (event) => key(event, piece),
    };
    return html`
      <g key=${piece.id} class="piece ${piece.follows ? "follower" : ""} ${piece.id === chosen ? "chosen" : ""}" style=${piece.tint}
        transform=${`translate(${toScreen(view, pointOf(hexes, piece.at))})`} ...${piece.follows ? {} : controls}>
        <${Shape} piece=${piece} hexes=${hexes} view=${view} isChosen=${piece.id === chosen} />
      </g>`;
  };
  return html`
    <div class="chart">
      <svg ref=${svg} class="sea map" role="group" aria-label="The map" onPointerDown=${press} onPointerMove=${move}
        onPointerUp=${drop} onPointerCancel=${() => setDrag(null)}>
        ${
          view &&
          html`
          <${Grid} hexes=${hexes} transform=${seaTransform(view)} width="100%" height="100%" />
          <g>${shown.map(drawn)}</g>
          <${Labels} pieces=${shown} hexes=${hexes} view=${view} />
          ${typeof wind === "number" && html`<path class="wind" d=${WIND_ARROW} transform=${`translate(26 24) rotate(${wind})`} /><text x="26" y="52">wind</text>`}`
        }
      </svg>
      <div class="zoom">
        <button type="button" aria-label="Zoom in" onClick=${() => setView(zoomed(view, 1.3))}>+</button>
        <button type="button" aria-label="Zoom out" onClick=${() => setView(zoomed(view, 1 / 1.3))}>−</button>
        <button type="button" onClick=${fit}>Show all</button>
      </div>
    </div>`;
}
