// The questions. Each has the `fields` that it asks for, and makes a `request` from their values.

import { rulesetChoices } from "../fight/rules.js";
import { filesOf, rosterName } from "../state/fleet.js";
import { distinct, titleOf } from "../state/paths.js";
import { store } from "../state/store.js";

const choice = (key, label, choices, rest) => ({ key, label, kind: "choice", choices, isNeeded: true, ...rest });
const fileChoices = (files) => files.map(({ name }) => ({ value: name, label: titleOf(name) }));
const castOf = (doc) => doc.view.cast ?? [];

function shipField(doc, label) {
  const cast = castOf(doc);
  // Ships of one block are edited together, unless another side has ships of that name.
  const called = (own) =>
    cast.some((other) => other.stem === own.stem && other.side !== own.side) ? own.name : own.stem;
  const names = distinct(cast.map(called));
  return choice("ship", label, names, { default: names[0] });
}

function valuesField(doc, key, label, rest) {
  const ofShips = shipField(doc).choices.flatMap((name) => {
    const { values } = castOf(doc).find((own) => [own.name, own.stem].includes(name));
    const own = Object.entries({ ...values, count: ["number of ships"] });
    return own.map(([stat, [words, now]]) => ({
      value: `${name}.${stat}`,
      label: `${name}: ${words}`,
      group: name,
      now,
    }));
  });
  const rules = Object.entries(doc.view.rules ?? {}).map(([name, now]) => ({
    value: `rules.${name}`,
    label: name,
    group: "House rules",
    now,
  }));
  const distance = castOf(doc)[0]?.at
    ? []
    : [{ value: "distance", label: "starting distance", group: "The fight", now: doc.data.distance ?? 10 }];
  return choice(key, label, [...ofShips, ...distance, ...rules], rest);
}

// Values to try, around the present one.
function rangeFor(field, address) {
  const now = field.choices.find((own) => own.value === address)?.now;
  if (typeof now === "boolean") return "false,true";
  if (typeof now !== "number")
    return /\.(damage|range)$/.test(address) ? "-1:+2" : address?.endsWith(".count") ? "1:3" : "";
  const step = now > 20 ? Math.round(now / 10) : 1;
  return `${Math.max(now - 3 * step, Math.min(now, 1))}:${now + 3 * step}:${step}`;
}

function sweepFields(doc, values) {
  const first = valuesField(doc, "first", "Vary");
  const second = valuesField(doc, "second", "And also", { isNeeded: false, none: "Nothing else", more: true });
  first.default = first.choices[0]?.value;
  const help = "First:last:step, or a list such as 1d8,2d8.";
  const range = (field, more) => ({
    key: `${field.key}Values`,
    label: "Over",
    help,
    kind: "text",
    more,
    default: rangeFor(field, values[field.key] ?? field.default),
  });
  return [
    first,
    range(first, false),
    second,
    ...(values.second ? [{ ...range(second, true), label: "And over" }] : []),
  ];
}

function rulesetFields(doc) {
  const { base = "station", ruleset = doc.kind === "ruleset" ? doc.name : base } = doc.view;
  const [first, second] = ruleset === base ? ["momentum", "station"] : [base, ruleset];
  return [
    choice("first", "From", rulesetChoices(), { default: first }),
    choice("second", "To", rulesetChoices(), { default: second }),
  ];
}

function fleetField(doc, least = 2) {
  const files = store.files.filter((file) => ["roster", "fight"].includes(file.kind) && file.ships.length >= least);
  const own = [doc.name, rosterName(doc)].find((name) => files.some((file) => file.name === name));
  return choice("roster", "Ships", [{ value: "", label: "The stock fleet" }, ...fileChoices(files)], {
    default: own ?? "",
  });
}

function fleetFields(doc, least) {
  const ruleset = doc.kind === "ruleset" ? doc.name : (doc.view.ruleset ?? "station");
  return [fleetField(doc, least), choice("ruleset", "Ruleset", rulesetChoices(), { default: ruleset })];
}

// A question about a fleet that is asked from a fight keeps that fight's house rules.
function ofFleet(doc, { roster, ruleset }, options) {
  const changes = Object.entries((doc.kind === "fight" && doc.data.rules) || {}).map(([key, value]) => [
    `rules.${key}`,
    value,
  ]);
  return { options: { roster, ruleset, changes: Object.fromEntries(changes), ...options } };
}

function encounterFields(doc, values) {
  const fleet = fleetFields(doc, 1);
  const own = store.files.find((file) => file.name === (values.roster ?? fleet[0].default))?.ships ?? [];
  const names = distinct([...own, ...store.catalogue.stock.map((ship) => ship.name)]);
  const party = castOf(doc)
    .filter((each) => each.side === castOf(doc)[0].side)
    .map((each) => each.ship.name);
  return [
    choice("difficulty", "Difficulty", ["easy", "medium", "hard", "deadly"], { default: "medium" }),
    ...fleet,
    {
      key: "party",
      label: "The party's ships",
      kind: "several",
      choices: names,
      default: party.length ? party : names.slice(0, 1),
    },
    {
      key: "enemies",
      label: "Enemies to choose from",
      help: "With none, the other armed ships.",
      kind: "several",
      choices: names,
      more: true,
    },
  ];
}

function shareIn(typed) {
  const number = Number.parseFloat(typed);
  if (Number.isNaN(number)) return typed;
  return number >= 1 || String(typed).includes("%") ? number / 100 : number;
}

const VARY = [
  { value: "hull", label: "hull" },
  { value: "ac", label: "AC" },
  { value: "damage", label: "damage" },
  { value: "guns", label: "number of guns" },
  { value: "speed", label: "speed" },
  { value: "count", label: "number of ships" },
];

const ABOUT_A_FIGHT = {
  balance: {
    title: "Make it fair",
    blurb: "Finds the smallest edit that evens the odds.",
    fields: (doc) => [
      shipField(doc, "By changing"),
      { key: "target", label: "Until her side scores", help: "As in 60%. Left empty, an even share.", kind: "typed" },
      { key: "vary", label: "What may change", kind: "several", choices: VARY, default: ["hull"] },
    ],
    request: (doc, { ship, target, vary }) => ({ file: doc.name, options: { ship, target: shareIn(target), vary } }),
  },
  worth: {
    title: "What is each value worth?",
    blurb: "What one step of each value, and each crew station, adds to a ship's chances.",
    fields: (doc) => [shipField(doc, "For")],
    request: (doc, { ship }) => ({ file: doc.name, options: { ship } }),
  },
  sweep: {
    title: "Sweep a value",
    blurb: "How the odds move as one or two values change.",
    fields: sweepFields,
    request: (doc, { first, firstValues, second, secondValues }) => ({
      file: doc.name,
      options: { vary: { [first]: firstValues ?? "", ...(second ? { [second]: secondValues ?? "" } : {}) } },
    }),
  },
  compare: {
    title: "Compare rulesets",
    blurb: "What changes between two rulesets, and why.",
    fields: rulesetFields,
    request: (doc, { first, second }) => ({ file: doc.name, options: { rulesets: [first, second] } }),
  },
  audit: {
    title: "Audit the rules",
    blurb: "Which unclear rule matters most here, and where play breaks down.",
    fields: () => [],
    request: (doc) => ({ file: doc.name }),
  },
  run: {
    title: "Full report",
    blurb: "The odds with charts, what becomes of everyone, and three fights to watch.",
    fields: () => [],
    request: (doc) => ({ file: doc.name }),
  },
};

const ABOUT_A_FLEET = {
  league: {
    title: "League",
    blurb: "Which designs dominate, and which nobody would pick.",
    fields: (doc) => fleetFields(doc),
    request: ofFleet,
  },
  rate: {
    title: "Points",
    blurb: "What each design is worth, in points that add up to fair fights.",
    fields: (doc) => fleetFields(doc),
    request: ofFleet,
  },
  encounter: {
    title: "Find an encounter",
    blurb: "Groups of enemies that meet a party at the difficulty that you want.",
    fields: encounterFields,
    request: (doc, values) => ({
      party: values.party,
      ...ofFleet(doc, values, { difficulty: values.difficulty, enemies: values.enemies }),
    }),
  },
  level: {
    command: "balance",
    title: "Balance the fleet",
    blurb: "Edits that make the designs level, or each worth its cost.",
    fields: (doc) => [
      ...fleetFields(doc),
      choice("vary", "By changing", ["hull", { value: "ac", label: "AC" }, "cost"], { default: "hull" }),
    ],
    request: (doc, values) => ofFleet(doc, values, { vary: [values.vary] }),
  },
  fleetCompare: {
    command: "compare",
    title: "Compare rulesets for a fleet",
    blurb: "Which designs gain from one ruleset to the other, and why.",
    fields: (doc) => [fleetField(doc), ...rulesetFields(doc)],
    request: (doc, { roster, first, second }) => ofFleet(doc, { roster }, { rulesets: [first, second] }),
  },
  fleetAudit: {
    command: "audit",
    title: "Audit for a fleet",
    blurb: "Which unclear rule matters most, over all its duels.",
    fields: (doc) => fleetFields(doc),
    request: ofFleet,
  },
};

const ABOUT_A_YARD = {
  yard: {
    title: "Search the yard",
    blurb: "Looks for broken builds, and gives each hull and part a fair price.",
    fields: (doc) => [
      choice("file", "Yard", fileChoices(filesOf("yard")), {
        default: doc.kind === "yard" ? doc.name : filesOf("yard")[0]?.name,
        none: "Start one from the first screen",
      }),
      { key: "budget", label: "Budget", help: "For one ship. Left empty, the file's.", kind: "typed" },
    ],
    request: (_, { file, budget }) => ({ file, options: { budget } }),
  },
};

export function questionsFor(doc) {
  if (doc.kind === "yard") return { "This yard": ABOUT_A_YARD };
  return {
    ...(doc.kind === "fight" ? { "This fight": ABOUT_A_FIGHT } : {}),
    "Whole fleets": { ...ABOUT_A_FLEET, ...ABOUT_A_YARD },
  };
}
