// Elements, and the outlines of things at sea. Words enter a page only as textContent, so they are never markup.

export function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

export const tinted = (colour) => `--side: ${colour}`;
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

// In spaces, from its own space, with the bow up.
export function hullEnds({ length }) {
  return [length > 2 ? -1.46 : -0.46, length > 1 ? 1.42 : 0.42];
}

export function hullOutline(ship) {
  if (ship.creature) return "M0 -.45L.17 -.2 .43 -.14 .27 .09 .27 .37 0 .28 -.27 .37 -.27 .09 -.43 -.14 -.17 -.2Z";
  const [bow, stern] = hullEnds(ship);
  return `M0 ${bow}Q.3 ${bow + 0.3} .26 ${bow + 0.6}L.22 ${stern}H-.22L-.26 ${bow + 0.6}Q-.3 ${bow + 0.3} 0 ${bow}Z`;
}

// The box that a hull covers on the screen, where a space is `size` pixels long.
export function hullBox(ship, [x, y], heading, size) {
  const [east, north] = [Math.sin, Math.cos].map((part) => part((heading * Math.PI) / 180) * size);
  const [xs, ys] = [hullEnds(ship).map((end) => x - end * east), hullEnds(ship).map((end) => y + end * north)];
  const beam = 0.27 * size;
  return {
    left: Math.min(...xs) - beam,
    right: Math.max(...xs) + beam,
    top: Math.min(...ys) - beam,
    bottom: Math.max(...ys) + beam,
  };
}

export const rockRadius = (size) => 0.16 + 0.06 * size;
export const WIND_ARROW = "M-2 -14h4V3h5L0 14 -7 3h5Z";
