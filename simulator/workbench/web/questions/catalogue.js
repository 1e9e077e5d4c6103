// Draws the fields that the server's table of questions names, and makes a request from their values.

import { rulesetChoices } from "../fight/rules.js";
import { filesOf, marksOf, rosterName, STOCK } from "../state/fleet.js";
import { distinct, isAmong, titleOf } from "../state/paths.js";
import { store } from "../state/store.js";
import { fieldOf } from "../widgets/fields.js";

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

export function valuesField(doc, key, label, rest) {
  const ofShips = shipField(doc).choices.flatMap((name) => {
    const { values } = castOf(doc).find((own) => [own.name, own.stem].includes(name));
    const own = Object.entries({ ...values, count: "number of ships" });
    return own.map(([stat, words]) => ({ value: `${name}.${stat}`, label: `${name}: ${words}`, group: name }));
  });
  const rules = Object.keys(doc.view.rules ?? {}).map((name) => ({
    value: `rules.${name}`,
    label: fieldOf("rules", name).label,
    group: "House rules",
  }));
  const distance = castOf(doc).some(({ at }) => at)
    ? []
    : [{ value: "distance", label: "starting distance", group: "The fight" }];
  return choice(key, label, [...ofShips, ...distance, ...rules], rest);
}

function sweepFields(doc, values) {
  const first = valuesField(doc, "first", "Vary");
  const second = valuesField(doc, "second", "And also", { isNeeded: false, none: "Nothing else", more: true });
  first.default = first.choices[0]?.value;
  const help = "First:last:step, or a list such as 1d8,2d8.";
  const range = (key, label, more) => ({ key, label, help, kind: "text", more, none: "Around its present value" });
  const others = values.second ? [range("secondValues", "And over", true)] : [];
  return [first, range("firstValues", "Over", false), second, ...others];
}

function rulesetFields(doc) {
  const { base = "station", ruleset = doc.kind === "ruleset" ? doc.name : base } = doc.view;
  const [first, second] = ruleset === base ? ["momentum", "station"] : [base, ruleset];
  return [
    choice("first", "From", rulesetChoices(), { default: first }),
    choice("second", "To", rulesetChoices(), { default: second }),
  ];
}

const OF_THE_FIGHT = "";

// The names of the ships that a fight brings: those that sail in it, and the others of its own file and its rosters.
function shipsOfFight(doc) {
  const homes = [doc.name, rosterName(doc), ...castOf(doc).map((each) => each.home)];
  const listed = store.files.filter((file) => homes.includes(file.name)).flatMap((file) => file.ships);
  return distinct([...castOf(doc).map((each) => each.design), ...listed]);
}

// Edits to a fleet go to one file, so for those the ships of a fight are not on offer.
function fleetField(doc, { least = 2, isEdited = false } = {}) {
  const files = store.files.filter((file) => ["roster", "fight"].includes(file.kind) && file.ships.length >= least);
  const homes = [doc.name, rosterName(doc), ...castOf(doc).map((each) => each.home)];
  const isOffered = doc.kind === "fight" && !isEdited && (doc.data.ship || homes.slice(1).some(Boolean));
  const own = isOffered ? OF_THE_FIGHT : homes.find((name) => files.some((file) => file.name === name));
  const choices = [{ value: STOCK, label: "The stock fleet" }, ...fileChoices(files)];
  return choice("roster", "Ships", [...(isOffered ? [{ value: own, label: "This fight's" }] : []), ...choices], {
    default: own ?? STOCK,
    help: doc.kind === "fight" && "They take over this fight's rules, effects, surrender and captains.",
  });
}

function rulesetField(doc) {
  const ruleset = doc.kind === "ruleset" ? doc.name : (doc.view.ruleset ?? "station");
  return choice("ruleset", "Ruleset", rulesetChoices(), { default: ruleset });
}

function fleetPart(options) {
  const toOptions = ({ roster }, doc) => {
    const like = doc.kind === "fight" ? doc.name : undefined;
    return { like, roster: roster === STOCK && !like ? undefined : roster };
  };
  return { fields: (doc) => fleetField(doc, options), toOptions };
}

function castFields(doc, values) {
  const roster = values.roster ?? fleetField(doc, { least: 1 }).default;
  const own = store.files.find((file) => file.name === roster)?.ships ?? [];
  const names = distinct([...own, ...shipsOfFight(doc), ...store.catalogue.stock.map((ship) => ship.name)]);
  const side = doc.view.party ?? castOf(doc)[0]?.side;
  const party = side
    ? { help: `With none, ${side} as it is in this fight.`, more: true }
    : { default: names.slice(0, 1) };
  const enemies = { help: "With none, the other armed ships.", more: true };
  const leader = { isNeeded: false, none: "No chosen leader", help: "A ship that every group holds." };
  return [
    { key: "party", label: "The party's ships", kind: "several", choices: names, ...party },
    { key: "enemies", label: "Enemies to choose from", kind: "several", choices: names, ...enemies },
    choice("leader", "Led by", names, leader),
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

const typed = (key, label, help) => ({ key, label, help, kind: "typed" });

// Each part has `fields`. Their values are options of the same names, unless `toOptions` says otherwise.
const PARTS = {
  ship: { fields: (doc) => shipField(doc, "For") },
  toAct: {
    fields: (doc) => {
      const names = castOf(doc).map(({ name }) => name);
      const next = [doc.data.order ?? []].flat().find((name) => isAmong(name, names));
      return choice("ship", "For", names, {
        default: next ?? castOf(doc).find(({ side }) => side === doc.view.party)?.name ?? names[0],
      });
    },
  },
  edited: { fields: (doc) => shipField(doc, "By changing") },
  target: {
    fields: () => typed("target", "Until her side scores", "As in 60%. Left empty, an even share."),
    toOptions: ({ target }) => ({ target: shareIn(target) }),
  },
  finishes: {
    fields: () => typed("target", "Until so many are finished", "As in 80%. Left empty, half."),
    toOptions: ({ target }) => ({ target: shareIn(target) }),
  },
  stats: {
    fields: () => ({ key: "vary", label: "What may change", kind: "several", choices: VARY, default: ["hull"] }),
  },
  stat: {
    fields: () => choice("vary", "By changing", ["hull", { value: "ac", label: "AC" }, "cost"], { default: "hull" }),
    toOptions: ({ vary }) => ({ vary: [vary] }),
  },
  sweep: {
    fields: sweepFields,
    toOptions: ({ first, firstValues, second, secondValues }) => ({
      vary: { [first]: firstValues ?? "", ...(second ? { [second]: secondValues ?? "" } : {}) },
    }),
  },
  ruleset: { fields: rulesetField },
  rulesets: { fields: rulesetFields, toOptions: ({ first, second }) => ({ rulesets: [first, second] }) },
  fleet: fleetPart(),
  editedFleet: fleetPart({ isEdited: true }),
  anyFleet: fleetPart({ least: 1 }),
  difficulty: {
    fields: () => choice("difficulty", "Difficulty", ["easy", "medium", "hard", "deadly"], { default: "medium" }),
  },
  cast: { fields: castFields, toOptions: ({ enemies, leader }) => ({ enemies, leader }) },
  yard: {
    fields: (doc) =>
      choice("file", "Yard", fileChoices(filesOf("yard")), {
        default: doc.kind === "yard" ? doc.name : filesOf("yard")[0]?.name,
        none: "Start one from the first screen",
      }),
    toOptions: () => ({}),
  },
  against: {
    fields: (doc) => {
      const others = filesOf("roster").filter(({ name }) => name !== doc.name);
      const help = "To keep a version, press “Mark this version” under Ships.";
      return choice("against", "Since", fileChoices(others), { default: (marksOf(doc)[0] ?? others[0])?.name, help });
    },
    toOptions: ({ against }, doc) => {
      if (!against) throw new Error("Mark a version first, under Ships.");
      return { roster: doc.name, against };
    },
  },
  results: {
    fields: () => ({
      key: "results",
      label: "File of results",
      kind: "text",
      default: "results.csv",
      help: "A CSV file in this folder, with the columns fight, winner, rounds and hull left.",
    }),
    toOptions: () => ({}),
  },
  asIs: { fields: () => [], toOptions: () => ({ as_is: true }) },
  budget: { fields: () => typed("budget", "Budget", "For one ship. Left empty, the file's.") },
};

function asQuestion(form) {
  const parts = form.fields.split(" ").flatMap((name) => PARTS[name] ?? []);
  const request = (doc, values) => {
    const named = (part) => [part.fields(doc, values)].flat().map(({ key }) => [key, values[key]]);
    const options = parts.map((part) => part.toOptions?.(values, doc) ?? Object.fromEntries(named(part)));
    const file = ["fight", "brief", "voyage"].includes(form.of) ? doc.name : values.file;
    return { file, party: values.results ? [values.results] : values.party, options: Object.assign({}, ...options) };
  };
  return [form.name, { ...form, request, fields: (doc, values) => parts.flatMap((part) => part.fields(doc, values)) }];
}

export function questionsFor(doc) {
  // A question's second form follows all first ones. A full report comes last, since the live odds give its headline.
  const rank = ({ name, command }) => (["run", "advise"].includes(name) ? 2 : Number(name !== command));
  const forms = [...store.catalogue.questions].sort((one, other) => rank(one) - rank(other));
  const about = (...kinds) =>
    Object.fromEntries(kinds.flatMap((kind) => forms.filter((form) => form.of === kind)).map(asQuestion));
  if (doc.kind === "yard") return { "This yard": about("yard") };
  if (doc.kind === "brief") return { "This brief": about("brief") };
  if (doc.kind === "voyage") return { "This voyage": about("voyage") };
  if (doc.kind === "roster") return { "Whole fleets": about("fleet", "roster", "yard") };
  return {
    ...(doc.kind === "fight" ? { "This fight": about("fight", "results") } : {}),
    "Whole fleets": about("fleet", "yard"),
  };
}
