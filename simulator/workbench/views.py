"""Describes a file for the page: its values, its mistakes, and what follows from it, such as places and arcs."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import simulator as sim
from simulator.common.mistakes import InputError, KeyPath
from simulator.files.brief import load_brief
from simulator.files.fight_terms import told_apart
from simulator.files.links import blocks_of
from simulator.files.model_keys import ship_table
from simulator.files.ruleset import LIBRARY
from simulator.files.toml_file import plain_key, read_toml
from simulator.files.yard import load_yard
from simulator.model.fields import RULESETS
from simulator.model.fitting import fitted
from simulator.model.numbering import crews_of, mounts_of
from simulator.model.position.guns import battery_labels
from simulator.model.position.people import skills_of
from simulator.model.rules.house_rules import HouseRules
from simulator.model.rules.ruleset import Edition, as_written
from simulator.model.scenario import Scenario
from simulator.model.ship import Design, Ship
from simulator.reports.colours import side_colours
from simulator.reports.viewer.sea_chart import shape_of
from simulator.studies.search.knobs import knobs_of
from simulator.studies.tune.problem import Problem
from simulator.workbench.folder import Folder, kind_name
from simulator.workbench.plain_words import in_plain_words, without_options


@dataclass
class Reading:
    name: str
    kind: str | None = None
    data: dict[str, Any] | None = None  # None where the text is not TOML
    mistake: InputError | None = None
    view: dict[str, Any] = field(default_factory=dict)  # of the file on disk, while the text has a mistake

    def check_is_toml(self) -> None:
        if self.data is None and self.mistake:
            raise self.mistake

    def for_page(self, last_edited: KeyPath) -> dict[str, Any]:
        """Returns the reading for the page. A mistake in no one value is shown beside the one edited last."""
        message = str(self.mistake or "").removeprefix(f"{self.name}: ")
        places = self.mistake.places if self.mistake else {}
        marks = [{"path": path, "message": _without_key(words, path)} for path, words in places.items()]
        is_placed = any(not _is_a_block(self.data, path) for path in places)
        marks += [{"path": last_edited, "message": message}] * bool(message and last_edited and not is_placed)
        sides = {str(block.get("side")).casefold(): None for block in blocks_of(self.data or {}, "combatant")}
        shown = {"kind": self.kind, "data": self.data, "view": self.view, "colours": side_colours(list(sides))}
        marks = [mark | {"message": in_plain_words(str(mark["message"]))} for mark in marks]
        # Beside the text of the file, a mistake names its keys.
        return shown | {"mistake": in_plain_words(message), "mistake_in_text": without_options(message), "marks": marks}


def _is_a_block(data: Any, path: KeyPath) -> bool:
    """Returns whether a path leads to a block or a list of them. A ruleset's sub-table counts even if absent."""
    try:
        found = reduce(getitem, path, data)
    except (LookupError, TypeError):
        return path[-1] in RULESETS or isinstance(path[-1], int)
    return isinstance(found, dict) or (isinstance(found, list) and any(isinstance(item, dict) for item in found))


def _without_key(complaint: str, path: KeyPath) -> str:
    """Returns a complaint without its opening key and value, since it is shown beside that field."""
    return re.sub(rf'^{re.escape(str(path[-1]))}( = (".*?"|\S+))?: ', "", complaint) if path else complaint


def reading_of(folder: Folder, name: str, text: str | None, files: Mapping[str, bytes] | None = None) -> Reading:
    """Returns a text's kind, values, view and any mistake. `files` are read in place of those on disk."""
    reading, path, saved_kind = Reading(name), folder.path(name), None
    if text is None:
        return reading
    with suppress(InputError), folder.confined():
        saved_kind = kind_name(read_toml(path))
    try:
        with folder.confined({**(files or {}), name: text.encode()}):
            reading.kind, reading.data = saved_kind, read_toml(path)
            # A fight that has lost its last combatant is a fight with a mistake, and no roster.
            reading.kind = saved_kind or kind_name(reading.data)
            reading.view = _VIEWS[reading.kind](folder, path)
    except InputError as mistake:
        reading.kind, reading.mistake = reading.kind or saved_kind, mistake
        with suppress(InputError), folder.confined():
            reading.view = _VIEWS[saved_kind](folder, path)
    return reading


def ship_card(ship: Ship) -> dict[str, Any]:
    """Returns what the page shows of a ship on offer, with the block that would be added to a file."""
    return {"name": ship.name, "about": ship.about, "block": ship_table(ship), "under": _under(ship)}


def _under(ship: Ship, scenario: Scenario | None = None) -> dict[str, Any]:
    """Returns a ship's remarks and, by ruleset, her main figures and shape under any scenario's house rules."""
    views: dict[str, Any] = {"remarks": ship.open_remarks}
    for ruleset in RULESETS:
        rules = scenario.rules if scenario and scenario.ruleset == ruleset else HouseRules.under(ruleset)
        design = fitted(ship.under(ruleset), as_written(ruleset), rules)
        figures = {key: getattr(design, key) for key in ("ac", "hull", "speed", "hands")}
        figures["guns"] = sum(weapon.guns for weapon in design.weapons)
        views[ruleset] = figures | shape_of(design, ruleset, rules)
    return views


def _fight(folder: Folder, path: Path) -> dict[str, Any]:
    scenario = sim.load_scenario(path)
    own = sim.load_roster(path) if read_toml(path).get("ship") else {}
    cast = [
        {"name": c.name, "side": c.side, "block": c.listed.block, "at": c.at}
        | {"stem": c.listed.stem, "design": told_apart(c, scenario.combatants)}
        | {"home": c.ship.origin.path and folder.name_of(c.ship.origin.path)}
        | {"ship": ship_card(c.ship) | {"under": _under(c.ship, scenario)}}
        | {"values": {knob.stat: knob.words for knob in knobs_of(design).values()}}
        | {"now": _open_to_change(scenario, design)}
        for c, design in zip(scenario.combatants, scenario.designs, strict=True)
    ]
    return {
        "base": scenario.ruleset,
        "ruleset": _named(folder, scenario.edition),
        "rules": scenario.edition.rules.in_play(scenario.ruleset),
        "cast": cast,
        "party": scenario.party,
        "ships": {ship.name: _under(ship, scenario) for ship in own.values()},
    }


def _open_to_change(scenario: Scenario, design: Design) -> dict[str, Any]:
    """Returns what a position can say of a ship's people and guns, each with the key that a file has it under."""

    def called(name: str) -> dict[str, Any]:
        return {"name": name, "key": plain_key(name)}

    people = [
        called(crew.name)
        | {key: getattr(crew, key) for key in ("count", "hp", "energy", "player", "slots", "surges")}
        | {"limited": [called(name) | {"uses": uses} for name, uses in skills_of(crew).items() if uses]}
        for crew in crews_of(design)
    ]
    mounts = zip(battery_labels(design), mounts_of(design), strict=False)
    guns = [
        called(name)
        | {"reloads": any(load.reload for load in own.weapon.loads), "recharges": bool(own.weapon.recharge)}
        for name, own in mounts
    ]
    return {"hull": design.hull, "people": people, "guns": guns, "readies": scenario.rules.ready and bool(people)}


def _named(folder: Folder, edition: Edition) -> str:
    if edition.file is None:
        return edition.base
    return edition.file.stem if edition.file.parent == LIBRARY.resolve() else folder.name_of(edition.file)


def _roster(_: Folder, path: Path) -> dict[str, Any]:
    return {"ships": {ship.name: _under(ship) for ship in sim.load_roster(path).values()}}


def _brief(_: Folder, path: Path) -> dict[str, Any]:
    brief = Problem.of(load_brief(path)).brief
    knobs = {name: knobs_of(ship.under(brief.rulesets[0])).values() for name, ship in brief.ships.items()}
    return {
        "values": {name: {k.stat: {"words": k.words, "now": k.value(0)} for k in own} for name, own in knobs.items()}
    }


def _voyage(folder: Folder, path: Path) -> dict[str, Any]:
    """Returns the view of its first fight, with everyone of any fight in the cast."""
    voyage = sim.load_voyage(path)
    views = [_fight(folder, file) for file in dict.fromkeys(fight.file for fight in voyage.fights.values()) if file]
    cast = {each["name"]: each for view in views for each in view["cast"]}
    in_order = sorted(cast.values(), key=lambda each: each["side"] != voyage.side)
    return views[0] | {"cast": in_order, "party": voyage.side, "sides": voyage.first.sides}


def _ruleset(_: Folder, path: Path) -> dict[str, Any]:
    base = sim.load_ruleset(path).base
    return {"base": base, "rules": HouseRules.under(base).in_play(base)}


def _only_checked(load: Callable[[Path], object]) -> Callable[[Folder, Path], dict[str, Any]]:
    def view(_: Folder, path: Path) -> dict[str, Any]:
        load(path)
        return {}

    return view


_VIEWS: Mapping[str | None, Callable[[Folder, Path], dict[str, Any]]] = {
    "fight": _fight,
    "roster": _roster,
    "ruleset": _ruleset,
    "brief": _brief,
    "voyage": _voyage,
    "yard": _only_checked(load_yard),
    "doctrine": _only_checked(sim.load_doctrine),
    None: _only_checked(sim.check),
}
