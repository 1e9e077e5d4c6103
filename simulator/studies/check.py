"""Is this file right, and is any value in it useless?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError, keys_of
from simulator.common.words import plural
from simulator.files.brief import load_brief
from simulator.files.doctrine import load_doctrine
from simulator.files.kinds import Kind, kind_of
from simulator.files.roster import RosterSource, as_roster, check_scale_has_ships, load_roster, stock_fleet
from simulator.files.ruleset import load_ruleset
from simulator.files.scenario import load_scenario
from simulator.files.toml_file import read_toml
from simulator.files.voyage import load_voyage
from simulator.files.yard import Yard, load_yard
from simulator.model.checks.idle_effects import idle_effects, idle_shots
from simulator.model.checks.idle_values import idle_values
from simulator.model.checks.warnings import no_scale_note, notes_on_match
from simulator.model.fields import RULESETS
from simulator.model.fitting import fitted
from simulator.model.odds.combat import Odds
from simulator.model.odds.dice import DISADVANTAGE
from simulator.model.parts import built
from simulator.model.rules.house_rules import RULINGS
from simulator.model.rules.ruleset import Edition, RulesetSource, find_ruleset
from simulator.model.setting import Setting
from simulator.model.ship import Design, Ship, scale_clash
from simulator.results.answer import Answer
from simulator.results.frames import records
from simulator.studies.tune.problem import Problem
from simulator.studies.tune.wording import notes_on_brief
from simulator.studies.voyage.study import notes_on_voyage
from strategies.doctrine import Doctrine

MOST_HULLS = 64  # the most targets that damage is worked out against
_COLUMNS = [
    "ruleset",
    "ship",
    "weapon",
    "shot",
    "effect",
    "target",
    "hit_chance",
    "damage",
    "damage_far",
    "in_hit_points",
]


@dataclass(repr=False, eq=False)
class Check(Answer):
    """A check's `damage` has the exact mean of one shot, in the target's own points, by ruleset, weapon and hull.

    `in_hit_points` is the same mean in one unit for all hulls. Effects that always apply are counted.
    A weapon that is saved against has no `hit_chance`. There are further rows for each other `shot`, and under
    each other `effect`.
    """

    path: Path
    holds: str
    damage: pd.DataFrame
    notes: list[str]
    sources: dict[str, str]

    @property
    def verdict(self) -> str:
        remarks = f"{plural(len(self.notes), 'remark')} below" if self.notes else "nothing idle in it"
        return f"{self.path} is sound: {self.holds}, with {remarks}."

    @property
    def shots(self) -> pd.Series:
        """Returns a label for each row of `damage`, naming its ship, weapon, load and effect."""
        load, effect = (
            (joint + self.damage[key].astype("string")).fillna("")
            for joint, key in ((" with ", "shot"), (", under ", "effect"))
        )
        return self.damage.ship + ": " + self.damage.weapon + load + effect

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.damage

    def to_dict(self) -> dict[str, Any]:
        figures = {"damage": records(self.damage), "sources": self.sources, "notes": self.notes}
        return {"verdict": self.verdict, "file": str(self.path), **figures}


class _Reading(NamedTuple):
    """A reading holds a file's ships as they are fitted under one ruleset."""

    name: str
    odds: Odds
    designs: list[Design]
    on_effects: list[str]


@checked
def check(
    file: str | PathLike[str],
    ruleset: RulesetSource | None = None,
    roster: RosterSource = None,
    scale: str | None = None,
) -> Check:
    """Reads a roster, a scenario, a brief, a yard, a ruleset or a doctrine, and raises InputError at a mistake.

    A ruleset is tried on `roster`, or on the stock fleet.
    """
    path = Path(file)
    data = read_toml(path) if path.suffix.lower() == ".toml" else {}
    if kind_of(data) is Kind.YARD:
        if roster is not None:
            raise InputError(f"{path}: is a yard, which has its own hulls. --roster is for a scenario or a ruleset.")
        return _checked_yard(load_yard(path, ruleset=ruleset, scale=scale))
    if kind_of(data) is Kind.VOYAGE:
        voyage = load_voyage(path, ruleset=ruleset, roster=roster, scale=scale)
        ships = [c.ship for fight in voyage.fights.values() for c in fight.combatants]
        return _checked(path, f"a voyage of {plural(len(voyage.fights), 'fight')}", ships, [], notes_on_voyage(voyage))
    if kind_of(data) is Kind.BRIEF:
        return _checked_brief(path, Problem.of(load_brief(path, ruleset, roster, scale=scale)))
    if kind_of(data) is Kind.RULESET:
        if ruleset is not None:
            raise InputError(f"{path}: is a ruleset itself. --ruleset is for checking a roster or a scenario.")
        edition, known = load_ruleset(path), as_roster(roster, scale)
        check_scale_has_ships(scale, known)
        ships, holds = list((known or stock_fleet()).values()), f"the ruleset {edition.name}, based on {edition.base}"
        return _checked(path, holds, ships, [_reading(ships, edition)], _unplayed(edition), of_ships=bool(known))
    if data.keys() & keys_of(Doctrine).keys() and not data.keys() & {"ship", "combatant", "ac", "hull"}:
        if (ruleset, roster, scale) != (None, None, None):
            raise InputError(f"{path}: is a doctrine, which is checked without --ruleset, --roster or --scale.")
        return Check(path, f"the doctrine {load_doctrine(path).name}", pd.DataFrame(columns=_COLUMNS), [], {})
    if data.keys() & {"combatant", *keys_of(Setting)} - ({"effect", "shot"} if "ship" in data else set()):
        scenario = load_scenario(path, ruleset=ruleset, roster=roster, scale=scale)
        reading = _Reading(scenario.edition.name, scenario.odds, list(dict.fromkeys(scenario.designs)), [])
        holds = f"a scenario of {plural(len(scenario.combatants), 'combatant')}"
        return _checked(path, holds, [c.ship for c in scenario.combatants], [reading], notes_on_match(scenario))
    if roster is not None:
        raise InputError(f"{path}: is a roster itself. --roster is for checking a scenario or a ruleset.")
    loaded = load_roster(path, scale)
    ships = list(loaded.values())
    remarks = [*loaded.remarks, *no_scale_note(ship.under(name) for ship in ships for name in RULESETS)]
    readings = [_reading(ships, find_ruleset(each)) for each in (RULESETS if ruleset is None else [ruleset])]
    return _checked(path, f"a roster of {plural(len(loaded), 'ship')}", ships, readings, remarks)


def _checked_brief(path: Path, problem: Problem) -> Check:
    ships, aims = list(problem.brief.ships.values()), len(problem.aims) + len(problem.kept)
    holds = f"a brief of {plural(aims, 'aim')}, in which {plural(len(problem.dials), 'value')} may change"
    return _checked(path, holds, ships, [], list(notes_on_brief(problem)))


def _checked_yard(yard: Yard) -> Check:
    """Checks a yard. Damage is worked out for each hull with one of each gun that it can take."""
    ships = []
    for hull in yard.hulls:
        places = ((part, [each for each in part.places if each and getattr(hull.mounts, each)]) for part in yard.parts)
        guns = [(part.model_copy(update={"changes": ()}), own[0], 1) for part, own in places if own]
        ships.append(built(hull, guns[:MOST_HULLS], yard.fleet.ruleset, hull.name))
    fitting = {"", *(mount for hull in yard.hulls for mount, count in hull.mounts if count)}
    remarks = [f"No hull has a mount for {part.name}." for part in yard.parts if not fitting & set(part.places)]
    holds = f"a yard of {plural(len(yard.hulls), 'hull')} and {plural(len(yard.parts), 'part')}"
    return _checked(yard.path, holds, ships, [_reading(ships, yard.fleet.edition)], remarks, of_ships=False)


def _unplayed(edition: Edition) -> list[str]:
    return [
        f"{name} changes nothing, since only the {RULINGS[name].only} rules have it."
        for name, _ in edition.stated_rules
        if RULINGS[name].only not in (None, edition.base)
    ]


def _reading(ships: list[Ship], edition: Edition) -> _Reading:
    odds, designs = (
        Odds(edition.base, edition.rules),
        [fitted(s.under(edition.base), edition, edition.rules) for s in ships],
    )
    fights = [(design, designs[:MOST_HULLS]) for design in designs]
    return _Reading(edition.name, odds, designs, [*idle_effects(odds, fights), *idle_shots(edition.shots, designs)])


def _checked(
    path: Path, holds: str, ships: list[Ship], readings: list[_Reading], remarks: list[str], of_ships: bool = True
) -> Check:
    """Returns the check of a file. Without `of_ships` the ships are not the file's, so their idle values go unnoted."""
    if any(len(each.designs) > MOST_HULLS for each in readings):
        remarks.append(f"Damage is worked out only against the first {MOST_HULLS} hulls, which is the limit.")
    idle = [
        each.on_effects + (idle_values(each.designs, each.designs[:MOST_HULLS], each.odds) if of_ships else [])
        for each in readings
    ]
    for each, found in zip(readings, idle, strict=True):
        remarks += [note if all(note in other for other in idle) else f"Under {each.name}: {note}" for note in found]
    damage = pd.DataFrame([row for each in readings for row in _damage(each)], columns=_COLUMNS)
    return Check(path, holds, damage, list(dict.fromkeys(remarks)), {ship.name: ship.origin.source for ship in ships})


def _damage(reading: _Reading) -> Iterator[tuple[Any, ...]]:
    """Yields the rows of `Check.damage`, for each ship's best gunner with no lookout, Brace or Help."""
    odds = reading.odds
    for ship in reading.designs:
        gunner = max(odds.station_hands(ship), key=lambda crew: odds.gunnery(ship, crew), default=None)
        loads = ((weapon, load) for weapon in ship.weapons for load in weapon.loads if gunner or ship.is_creature)
        targets = [target for target in reading.designs[:MOST_HULLS] if not scale_clash((ship, target))]
        for (weapon, load), target in product(loads, targets):
            unsure = [influence for influence in odds.influences(ship, load, target) if not influence.is_sure]
            for also in ([], *([influence] for influence in unsure)):
                near, far = (
                    odds.shot_roll(ship, load, gunner, target, [edge], also=also).odds for edge in (0, DISADVANTAGE)
                )
                names = weapon.name, None if load is weapon else load.name, also[0].effect.name if also else None
                means = [round(shot.damage / odds.point(target), 9) for shot in (near, far)]
                has_long = load.reach.long > load.reach.normal and load.save_dc is None
                hits = near.hits if load.save_dc is None else None
                figures = hits, means[0], means[1] if has_long else None, round(near.damage, 9)
                yield reading.name, ship.name, *names, target.name, *figures
