"""Applies changes to the parts of a scenario, before they are checked as a whole."""

from collections.abc import Iterable, Mapping
from typing import Any

from simulator.common.mistakes import InputError, hint, validated
from simulator.model.combatant import Combatant, Listing
from simulator.model.edits.addresses import (
    Changes,
    addressed,
    as_keyed,
    changed_combatants,
    changed_goals,
    is_of_a_ship,
)
from simulator.model.edits.effects import changed_shared, is_shared
from simulator.model.edits.other_grid import on_grid_of
from simulator.model.edits.relative import is_change, resolved
from simulator.model.edits.rules import changed_rule, rules_so_far
from simulator.model.fitting import with_ranges
from simulator.model.map.places import spread_out
from simulator.model.rules.ruleset import Edition, as_written, find_ruleset
from simulator.model.setting import PACE, Setting, Stage


def keys_after(
    setting: Mapping[str, Any], combatants: Iterable[Any], changes: Mapping[str, Any], source: str
) -> dict[str, Any]:
    """Returns the keys of the scenario that has this setting and these combatants, after the changes."""
    cast, changes = _listed(combatants, setting, source), {as_keyed(key): new for key, new in changes.items()}
    plain = {key: value for key, value in changes.items() if "." not in key}
    known = ("ruleset", "max_rounds", "escape_distance", "distance", "wind", "round", "order", "effect", "shot", *PACE)
    if unknown := next((key for key in plain if key not in known), None):
        raise InputError(
            f'unknown setting "{unknown}". {hint(unknown, known)} For a ship\'s value write '
            f"{cast[0].name}.{unknown}, and for a house rule, rules.NAME."
        )
    if "distance" in plain and cast[0].at is not None:
        raise InputError("distance: this scenario gives each combatant a place, so set those, as in Sloop.at=3,4.")
    made, setting = setting.get("changes", Changes()).then(changes), dict(setting)
    setting |= keys_for(find_ruleset(plain.pop("ruleset"))) if "ruleset" in plain else {}
    lists: dict[str, Any] = {key: plain.pop(key) for key in ("effect", "shot") if key in plain}
    validated(Setting, lists)
    setting |= lists
    if isinstance(plain.get("order"), str):
        plain["order"] = [name for name in plain["order"].split(",") if name.strip()]
    plain = {
        key: resolved(key, value, setting.get(key, Stage.model_fields[key].default)) for key, value in plain.items()
    }
    # Checked alone first, so that a mistake in a change is not blamed on the file.
    ruleset = validated(Stage, {"ruleset": setting["ruleset"], **plain}).ruleset
    own = ("obstacle", "zone", "goal", "effect", "shot")
    sea = validated(Setting, {key: setting.get(key, ()) for key in own}, source)
    edition, stated = setting.get("amended") or as_written(ruleset), dict(setting.get("rules", ()))
    cast, sea, setting["switch"] = on_grid_of(ruleset, cast, sea, setting)
    goals, zones, basis = sea.goals, sea.zones, setting.get("basis")
    for key, value in changes.items():
        if "." not in key:
            continue
        if is_shared(cast, (sea, edition), key):
            sea, edition = changed_shared(sea, edition, key, value)
        elif key.startswith("rules."):
            stated |= changed_rule(edition, stated, key.removeprefix("rules."), value)
        elif is_of_a_ship(cast, zones, key):
            # What was learned for one number of ships is of no use to another.
            path = addressed(cast, key, (*sea.effects, *sea.shots, *edition.effects, *edition.shots))[1]
            basis = basis.set({key: value}) if basis and path == "count" else basis
            if path.endswith(".range") and is_change(key, value):
                rules = rules_so_far(edition, stated)
                cast = tuple(c.model_copy(update={"ship": with_ranges(c.ship, ruleset, rules)}) for c in cast)
            cast = changed_combatants(cast, ruleset, key, value)
        else:
            goals, zones = changed_goals(goals, zones, key, value)
    validated(Setting, {"rules": stated})
    changed: dict[str, Any] = {
        "rules": stated,
        "goal": goals,
        "zone": zones,
        "obstacle": sea.obstacles,
        "effect": sea.effects,
        "shot": sea.shots,
    }
    changed |= keys_for(edition) | {"changes": made, "basis": basis}
    cast = spread_out(ruleset, cast, sea.obstacles, zones)
    return {**setting, **plain, **changed, "combatant": cast}


def keys_for(edition: Edition) -> dict[str, Any]:
    """Returns the keys that set a scenario to be played under this edition."""
    return {"ruleset": edition.base, "amended": None if edition == as_written(edition.base) else edition}


def _listed(combatants: Iterable[Any], setting: Mapping[str, Any], source: str) -> tuple[Combatant, ...]:
    """Returns the combatants, each with a `Listing` and with hull marks in the points of the ruleset written for."""
    ruleset = validated(Setting, {"ruleset": setting.get("written_for", setting["ruleset"])}).ruleset
    cast = (validated(Combatant, combatant, source).stated_under(ruleset) for combatant in combatants)
    return tuple(
        c if c.listing else c.model_copy(update={"listing": Listing(c.name, block, c.ship)})
        for block, c in enumerate(cast)
    )
