// Beside the sea: each side with its goals, ships and people, and the log.

import { add, tinted } from "./shapes.js";

const MOST_PIPS = 16;
const HEADINGS = ["turn", "hand_turn", "goal", "end"];

export function drawSides(panel, sides, ships) {
  panel.replaceChildren();
  for (const [number, side] of sides.entries()) {
    const block = add(panel, "div", { style: tinted(side.colour) });
    add(block, "h3", { class: "side-name" }, side.name);
    for (const goal of side.goals) add(block, "p", { class: "goal" }, `Goal: ${goal}`);
    for (const ship of ships.filter((each) => each.side === number)) drawShipState(block, ship, ships);
  }
}

function drawShipState(block, ship, ships) {
  const row = add(block, "div", { class: "ship-state" });
  const heading = add(row, "div", {}, `${ship.name}: ${Number(ship.hull.toFixed(1))} of ${ship.full}`);
  if (ship.states.length) add(heading, "span", { class: "states" }, ship.states.join(", "));
  add(add(row, "div", { class: "bar" }), "div", { style: `width: ${(100 * ship.hull) / ship.full}%` });
  for (const [owner, standing, fallen] of ship.fate === "sunk" ? [] : ship.deck) {
    const line = add(row, "p", { class: "deck", style: tinted(ships[owner].colour) });
    const pips = standing + fallen <= MOST_PIPS ? "●".repeat(standing) + "○".repeat(fallen) : "●";
    add(line, "span", { class: "pips", "aria-hidden": true }, pips);
    const whose = ships[owner] === ship ? "crew" : `from ${ships[owner].name}`;
    line.append(`${standing} ${whose}${fallen ? `, ${fallen} fallen` : ""}`);
  }
  const players = ship.players.map(([name, plight, deck]) => {
    const where = ships[deck] === ship ? "" : ` on ${ships[deck].name}`;
    return plight === "standing" ? `${name}${where}` : `${name} (${plight}${where})`;
  });
  if (players.length) add(row, "p", { class: "players" }, players.join(", "));
}

export const sentenceOf = ({ event, round, text }) => (event === "turn" ? `Round ${round}: ${text}` : text);

// Holds every line up to the moment. Only those that come or go are touched.
export function drawLog(log, events, moment, ships) {
  for (let line = log.childElementCount - 1; line > moment; line--) log.lastChild.remove();
  for (const event of events.slice(log.childElementCount, moment + 1)) {
    const style = "actor" in event ? tinted(ships[event.actor].colour) : "";
    add(log, "li", { class: HEADINGS.includes(event.event) ? "heads" : "", style }, sentenceOf(event));
  }
  log.scrollTop = log.scrollHeight;
}
