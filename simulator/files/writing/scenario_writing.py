"""Writes a fight as a scenario file that needs no roster."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from simulator.files.kinds import Kind
from simulator.files.links import named_from
from simulator.files.model_keys import ship_table
from simulator.files.roster import stock_fleet
from simulator.files.ruleset import LIBRARY, load_ruleset
from simulator.files.scenario import default_captain
from simulator.files.toml_file import Keys
from simulator.files.writing.doctrine_writing import doctrine_text
from simulator.files.writing.door import Destination, write
from simulator.files.writing.ship_blocks import add_block
from simulator.files.writing.toml_editing import Inline, toml_text
from simulator.model.combatant import Combatant, Start, numbered
from simulator.model.fields import RULESET_SCALE
from simulator.model.fitting import with_scales
from simulator.model.hull_mark import HULL_MARKS, HullMark
from simulator.model.position.reading import position_of, unplayed_keys
from simulator.model.rules.house_rules import spelt
from simulator.model.scenario import Scenario
from simulator.model.setting import Stage
from simulator.model.ship import Ship
from strategies.doctrine import Doctrine, built_in_doctrines


def write_scenario(
    scenario: Scenario, path: Path, force: bool, comment: str = "", files: Mapping[Doctrine, Path] | None = None
) -> None:
    """Writes the file. A captain who is not built in, and has none of these `files`, is written beside it."""
    (to := Destination(path, Kind.FIGHT, force)).check()
    folder, captains = path.resolve().parent, {doctrine: name for name, doctrine in built_in_doctrines().items()}
    captains |= {doctrine: named_from(folder, file) for doctrine, file in (files or {}).items()}
    own = [each for each in dict.fromkeys(c.captain for c in scenario.combatants) if each not in captains]
    beside = [
        Destination(path.with_name(f"{path.stem} captain {at + 1}.toml"), Kind.DOCTRINE, force)
        for at in range(len(own))
    ]
    for each in beside:
        each.check()
    for doctrine, each in zip(own, beside, strict=True):
        write(each, [doctrine_text(doctrine)])
        captains[doctrine] = each.path.name
    write(to, [f"# {comment}\n" * bool(comment), toml_text(_keys_of(scenario, captains, folder))])


def _keys_of(scenario: Scenario, captains: Mapping[Doctrine, str], folder: Path) -> Keys:
    plain = set(Stage.model_fields) - {"ruleset", "stated_rules"}
    ruleset, scenario = _ruleset_of(scenario, folder)
    keys = {"ruleset": ruleset} | scenario.model_dump(mode="json", by_alias=True, exclude_defaults=True, include=plain)
    if scenario.order and scenario.ruleset != scenario.written_for:  # in which some may take no turns of their own
        keys["order"] = list(map(position_of(scenario).name_of, position_of(scenario).order))
    if rules := {name: _typed(scenario.rules.value_of(name)) for name, _ in scenario.stated_rules}:
        keys["rules"] = rules
    ships = dict[Ship, str]()
    for combatant in scenario.combatants:
        is_taken = combatant.ship.name in ships.values()
        ships.setdefault(
            combatant.ship, f"{combatant.ship.name} ({combatant.name})" if is_taken else combatant.ship.name
        )
    # A ship with a place of her own has a block of her own.
    for entry, alike in groupby(scenario.combatants, lambda c: _entry(scenario, c, ships[c.ship], captains[c.captain])):
        add_block(keys, "combatant", entry | ({"count": count} if (count := len(list(alike))) > 1 else {}))
    for ship, name in ships.items():
        if name != ship.name or not _is_stock(ship):
            add_block(keys, "ship", ship_table(ship) | {"name": name})
    return keys


def _is_stock(ship: Ship) -> bool:
    return ship.name in stock_fleet() and stock_fleet()[ship.name].written() == ship.written()


def _ruleset_of(scenario: Scenario, folder: Path) -> tuple[str, Scenario]:
    """Returns the ruleset's name and the scenario, into which a ruleset that differs from its file is written out."""
    edition = scenario.edition
    if edition.file and edition == load_ruleset(edition.file):
        return edition.file.stem if edition.file.parent == LIBRARY.resolve() else named_from(
            folder, edition.file
        ), scenario
    scaled = with_scales(edition, RULESET_SCALE[edition.base])
    own = {key: getattr(scaled, key) + getattr(scenario, key) for key in ("effects", "shots", "stated_rules")}
    return edition.base, scenario.model_copy(update=own)


def _typed(value: Any) -> Any:
    return value if isinstance(value, int | float) else spelt(value)


def _inline(value: Any) -> Any:
    """Keeps each small table of a position on one line. Its people have a heading, and a line each."""
    if isinstance(value, dict) and value and all(isinstance(each, dict) for each in value.values()):
        return {name: Inline(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(_inline, value))
    return Inline(value) if isinstance(value, dict) else value


def _entry(scenario: Scenario, combatant: Combatant, ship: str, captain: str) -> Keys:
    played = Start.model_fields.keys() - unplayed_keys(scenario.ruleset, scenario.rules)
    start = combatant.model_dump(mode="json", exclude_defaults=True, include=played)
    start = {key: _inline(value) for key, value in start.items()}
    start |= {} if combatant.heading is None else {"heading": scenario.heading_of(combatant)}
    point = scenario.point(scenario.design_of(combatant))
    for key, points in zip(HULL_MARKS, scenario.marks_of(combatant), strict=True):
        mark = getattr(combatant, key)
        is_as_typed = mark is None or (
            mark.ruleset in (None, scenario.ruleset) and HullMark.parse(str(mark)) == replace(mark, ruleset=None)
        )
        start |= {} if is_as_typed else {key: str(HullMark(points / point, False))}
        start |= {key: int(start[key])} if str(start.get(key)).isdecimal() else {}
    stems = [each.listed.stem for each in scenario.combatants]
    name = combatant.listed.stem if numbered(stems) == [each.name for each in scenario.combatants] else combatant.name
    named = ({} if name == ship else {"name": name}) | ({} if captain == default_captain() else {"captain": captain})
    return {"side": combatant.side, "ship": ship} | named | start
