// From spaces to the picture, where y runs down and one step is one unit long.

const HEX_WIDTH = Math.sqrt(3) / 2;
const HEX_SIDE = 1 / Math.sqrt(3);

export function pointOf(hexes, [x, y]) {
  return hexes ? [x * HEX_WIDTH, -(y + x / 2)] : [x, -y];
}

export function spaceAt(hexes, [across, down]) {
  const x = hexes ? across / HEX_WIDTH : across;
  const near = [Math.floor(x), Math.ceil(x)].map((whole) => [whole, Math.round(-down - (hexes ? whole / 2 : 0))]);
  const miss = (space) => Math.hypot(pointOf(hexes, space)[0] - across, pointOf(hexes, space)[1] - down);
  return miss(near[0]) <= miss(near[1]) ? near[0] : near[1];
}

// One repeat of the grid's lines, for an SVG pattern.
export function gridTile(hexes) {
  if (!hexes) return { x: -0.5, y: -0.5, width: 1, height: 1, d: "M0 0H1V1H0Z" };
  const [half, two] = [HEX_SIDE / 2, 2 * HEX_SIDE];
  const d = `M0 0H${half}L${HEX_SIDE} .5H${two}L${two + half} 0H${3 * HEX_SIDE}M0 1H${half}L${HEX_SIDE} .5M${two} .5L${two + half} 1H${3 * HEX_SIDE}`;
  return { x: 0, y: -0.5, width: 3 * HEX_SIDE, height: 1, d };
}

// Range is counted in steps, so a rim follows the grid and is no circle.
function rim(hexes, steps, from, to) {
  const bearings = [from, to];
  for (let corner = 15 * Math.ceil(from / 15); corner < to; corner += 15) bearings.splice(-1, 0, corner);
  return bearings.map((degrees) => {
    const [east, north] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    const [x, y] = hexes ? [east / HEX_WIDTH, north - east / HEX_WIDTH / 2] : [east, north];
    const length = steps / Math.max(Math.abs(x), Math.abs(y), hexes ? Math.abs(x + y) : 0);
    return [east * length, -north * length];
  });
}

export const zoneOutline = (hexes, radius) => rim(hexes, radius + 0.5, 0, 360).join(" ");

// The bands in which a ship's weapons reach, around her own space: from the least range to the normal, and on to the long.
export function arcBands(hexes, arcs, heading) {
  return arcs.flatMap(({ facing, half, least, normal, long }) => {
    const [from, to] = [-1, 1].map((way) => heading + facing + way * Math.max(half, 2));
    const band = (kind, first, last) => {
      const inner = rim(hexes, first > 1 ? first - 0.5 : 0, from, to).reverse();
      return { class: kind, points: [...rim(hexes, last + 0.5, from, to), ...inner].join(" ") };
    };
    const near = least <= normal ? [band("arc", least, normal)] : [];
    return long > normal ? [...near, band("arc long", Math.max(least, normal + 1), long)] : near;
  });
}
