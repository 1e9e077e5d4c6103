"""Defines dials: the values that a brief lets change, each with the figures that it may take."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from simulator.common.mistakes import InputError, Mistakes
from simulator.common.words import possessive
from simulator.files.brief import Brief
from simulator.model.fields import RULESETS, RulesetName
from simulator.model.scenario import Scenario
from simulator.model.ship import ONLY_UNDER
from simulator.studies.search.knobs import Knob
from simulator.studies.search.quick_matches import Floats
from simulator.studies.tune.addresses import Value, names_a_ship, values_at, values_of
from simulator.studies.tune.figures import figures_for, measure_of

ANOTHER_DIE = 0.3  # what it adds to the size of an edit


@dataclass(frozen=True, eq=False)
class Dial:
    ship: str
    knob: Knob
    rulesets: tuple[RulesetName, ...]  # those under which it is played
    is_apart: bool  # whether the brief is also played under a ruleset that has a value of its own
    figures: tuple[Any, ...]  # rising, and past the bounds where the rules allow, to try whether looser ones help
    allowed: range  # the places of those within the bounds

    @property
    def key(self) -> str:
        """Returns what follows the ship's name in an address."""
        return f"{self.rulesets[0]}." * self.is_apart + self.knob.stat

    @property
    def label(self) -> str:
        return self.knob.words + f" under {self.rulesets[0]}" * self.is_apart

    @property
    def words(self) -> str:
        return f"{possessive(self.ship)} {self.label}"

    @cached_property
    def now(self) -> int:
        return self.figures.index(self.knob.value(0))

    @cached_property
    def measures(self) -> Floats:
        return np.array([measure_of(figure) for figure in self.figures], float)

    @cached_property
    def offsets(self) -> Floats:
        """Returns how far each figure lies above the present one. A point of AC is 1, as is a tenth more hull."""
        measures, now = self.measures, self.measures[self.now]
        if self.knob.stat.rpartition(".")[2] in ("hull", "damage") and measures[0] > 0:
            return 10 * np.log(measures / now)
        step = 1 if isinstance(self.knob.value(0), int) else np.diff(measures).min(initial=1)
        return self.knob.size * (measures - now) / step

    @cached_property
    def sizes(self) -> Floats:
        """Returns how large an edit each figure is."""
        dice = np.array([str(figure).partition("d")[2].partition(" ")[0] for figure in self.figures])
        return np.abs(self.offsets) + ANOTHER_DIE * (dice != dice[self.now])


def edited(brief: Brief, scenario: Scenario, turns: Iterable[tuple[Dial, int]]) -> Scenario:
    """Returns the scenario with each of these dials at the figure in that place."""
    changes = {
        f"{combatant.name}.{dial.knob.stat}": dial.figures[place]
        for dial, place in turns
        if place != dial.now and scenario.ruleset in dial.rulesets
        for combatant in brief.sailing(scenario, dial.ship)
    }
    return scenario.set(changes) if changes else scenario


def dials_of(brief: Brief, played: list[Scenario]) -> list[Dial]:
    """Returns the dials of `[vary]`, ship by ship. A key that names a ship overrules one for all."""
    dials, found = dict[tuple[str, str], Dial](), Mistakes(brief.source)
    for key in sorted(brief.file.vary, key=lambda key: (names_a_ship(brief, key), key.count("."))):
        with found.noting(f"[vary] {key}", ("vary", key)):
            dials |= {(dial.ship, dial.key): dial for dial in _dials_at(brief, key, played)}
    found.check()
    return sorted(dials.values(), key=lambda dial: list(brief.ships).index(dial.ship))


def _dials_at(brief: Brief, key: str, played: list[Scenario]) -> Iterator[Dial]:
    values = values_at(brief, key) if names_a_ship(brief, key) else _of_every_ship(brief, key, played)
    for value in values:
        ship, stat = brief.ships[value.ship], value.knob.stat
        if ONLY_UNDER.get(stat) not in (None, *brief.rulesets):
            raise InputError(f"it is played only under {ONLY_UNDER[stat]}, so it would change nothing.")
        is_twice = sum((other.ship, other.knob.stat) == (value.ship, stat) for other in values) > 1
        if is_twice and value.is_in_points and len({ship.under(each).scale_under(each) for each in RULESETS}) > 1:
            raise InputError(
                f"{value.ship} counts in other points under each ruleset, so give each its own bounds, as in "
                f'"station.{key.rpartition(".")[2]}" and "momentum.{key.rpartition(".")[2]}".'
            )
        yield _dial(brief, value, brief.file.vary[key], played)


def _of_every_ship(brief: Brief, key: str, played: list[Scenario]) -> list[Value]:
    """Returns a key's values in the roster's ships, passing over those that lack it or sail in no match."""
    values, mistakes = list[Value](), [InputError("no aim is about a ship of the roster, so there is none to edit.")]
    for name in brief.ships:
        if name in (brief.roster or [name]) and any(brief.sailing(scenario, name) for scenario in played):
            try:
                values += values_of(brief, name, key)
            except InputError as mistake:
                mistakes.append(mistake)
    if not values and "." in key and not key.lower().startswith(RULESETS):
        values_at(brief, key)  # whose message names the nearest ship
    if not values:
        raise mistakes[-1]
    return values


def _dial(brief: Brief, value: Value, ends: Any, played: list[Scenario]) -> Dial:
    least, most = map(measure_of, ends)
    if least > most:
        raise InputError("expected the least first, and then the most.")
    is_apart = len(value.rulesets) < len(brief.rulesets)
    duels = [each for each in played if not each.file and brief.sailing(each, value.ship)]
    settings = [*{each.ruleset: each for each in duels}.values(), *(each for each in played if each.file)]

    def between(lowest: float, highest: float) -> Dial:
        """Returns the dial with these figures, or raises an InputError if the ship cannot have the outermost."""
        dial = Dial(*value, is_apart, tuple(figures_for(value.knob, lowest, highest)), range(0))
        if not len(inside := np.flatnonzero((dial.measures >= least) & (dial.measures <= most))):
            now = f"It is {value.knob.value(0)} now, and dice keep their bonus and multiplier."
            raise InputError(f"no figure for {dial.words} lies from {ends[0]} to {ends[1]}. {now}")
        for scenario in settings:
            for place in (0, len(dial.figures) - 1):
                edited(brief, scenario, [(dial, place)])
        return replace(dial, allowed=range(inside[0], inside[-1] + 1))

    dial, room = between(least, most), max(most - least, 2)
    with suppress(InputError):
        dial = between(max(least - room, min(least, least / 2)), most)
    with suppress(InputError):
        dial = between(dial.measures[0], max(most + room, 4 * most * (value.knob.stat == "hull")))
    return dial
