// Finds each name a place where it covers no other, and if it can, no hull.

const LINE = 14; // pixels
const WIDEST = 130;
const GAPS = [2, 14, 30, 50, 76];
const WAYS = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [1, -1],
  [-1, 1],
  [-1, -1],
  [1, 1],
];
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "12px system-ui, sans-serif";

const widthOf = (text) => ruler.measureText(text).width;
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const middleOf = (box) => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];

// The end is kept, since names that begin alike differ there.
function shortened(text) {
  if (widthOf(text) <= WIDEST) return text;
  const letters = [...text];
  const [head, tail] = [letters.slice(0, -3).slice(0, 40), `…${letters.slice(-3).join("")}`];
  while (head.length && widthOf(head.join("") + tail) > WIDEST) head.pop();
  return head.join("").trimEnd() + tail;
}

function placesAround(box, width, height) {
  const [x, y] = middleOf(box);
  return GAPS.flatMap((gap) =>
    WAYS.map(([across, down]) => {
      const left = x + across * (box.right - x + width / 2 + gap) - width / 2;
      const top = y + down * (box.bottom - y + height / 2 + gap) - height / 2;
      return { left, top, right: left + width, bottom: top + height, isFar: gap > GAPS[0] };
    }),
  );
}

// Each thing has its `box` and its `lines` of text. Earlier ones choose first, and one that finds no room is left out.
export function placeLabels(things, { width, height }, reserved = []) {
  const taken = [...reserved];
  const isFree = (place, boxes) => !boxes.some((box) => overlap(place, box));
  const bodies = things.map((thing) => thing.box);
  return things.flatMap((thing) => {
    const lines = thing.lines.map(shortened);
    const places = placesAround(thing.box, Math.max(...lines.map(widthOf)) + 6, LINE * lines.length + 4)
      .filter((place) => place.left >= 0 && place.top >= 0 && place.right <= width && place.bottom <= height)
      .filter((place) => isFree(place, taken));
    const place = places.find((each) => isFree(each, bodies)) ?? places[0];
    if (!place) return [];
    taken.push(place);
    const [x, [x1, y1]] = [middleOf(place)[0], middleOf(thing.box)];
    const [x2, y2] = [Math.min(Math.max(x1, place.left), place.right), Math.min(Math.max(y1, place.top), place.bottom)];
    const texts = lines.map((text, line) => ({ text, x, y: place.top + LINE * (line + 1) - 1 }));
    return [{ thing, texts, leader: place.isFar && { x1, y1, x2, y2 } }];
  });
}

// Where the wind's arrow and the zoom buttons lie.
export function cornersOf({ width }) {
  return [
    { left: 0, top: 0, right: 52, bottom: 58 },
    { left: width - 160, top: 0, right: width, bottom: 44 },
  ];
}
