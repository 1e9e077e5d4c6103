"""Finds the values that a brief means by a key such as `hull`, `Dart.ac` or `Sloop.station.Cannon.damage`."""

from contextlib import suppress
from typing import NamedTuple

from simulator.common.mistakes import InputError
from simulator.files.brief import Brief
from simulator.model.edits.addresses import addressed, changed_ship
from simulator.model.fields import RULESETS, RulesetName
from simulator.model.ship import Ship
from simulator.studies.search.knobs import Knob, chosen_knobs, effect_knobs, stated_knobs

IN_POINTS = ("hull", "damage", "damage_threshold", "critical_threshold")


class Value(NamedTuple):
    """A value is a ship's knob under one ruleset, or under both if they share it."""

    ship: str
    knob: Knob
    rulesets: tuple[RulesetName, ...]

    @property
    def is_in_points(self) -> bool:
        return self.knob.stat.rpartition(".")[2] in IN_POINTS


def names_a_ship(brief: Brief, key: str) -> bool:
    with suppress(InputError):
        return bool(addressed(brief.fleets[0].combatants, key))
    return False


def values_at(brief: Brief, address: str) -> list[Value]:
    names, stat = addressed(brief.fleets[0].combatants, address)
    return [value for name in sorted(names) for value in values_of(brief, name, stat)]


def values_of(brief: Brief, name: str, stat: str) -> list[Value]:
    """Returns what a key means for one ship. It may begin with the one ruleset that it is for."""
    first, _, rest = stat.partition(".")
    only = first.lower() if rest and first.lower() in RULESETS else None
    if only not in (None, *brief.rulesets):
        raise InputError(f"the brief is not played under {only}.")
    ship, values = brief.ships[name], list[Value]()
    effects = [knob for knob in effect_knobs(brief.fleets[0], name) if not knob.is_shared]
    for ruleset in (each for each in brief.rulesets if only in (None, each)):
        design = ship.under(ruleset)
        for knob in chosen_knobs(design, [rest if only else stat], *effects, *stated_knobs(design), option=""):
            if not any(knob.stat == value.knob.stat and ruleset in value.rulesets for value in values):
                values.append(Value(name, knob, brief.rulesets if _is_shared(ship, ruleset, knob) else (ruleset,)))
    return values


def _is_shared(ship: Ship, ruleset: RulesetName, knob: Knob) -> bool:
    """Returns whether an edit to the knob under one ruleset is made under the other too."""
    other = next(each for each in RULESETS if each != ruleset)
    for steps in (1, -1):
        with suppress(InputError):
            return changed_ship(ship, ruleset, knob.stat, knob.value(steps)).under(other) != ship.under(other)
    return False
