"""Is this file right, and is any value in it useless?"""

from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from simulator.files.doctrine import load_doctrine
from simulator.files.roster import RosterSource, load_roster
from simulator.files.scenario import load_scenario
from simulator.files.toml_file import read_toml
from simulator.model.arguments import checked
from simulator.model.chances import DISADVANTAGE, hit_chance
from simulator.model.fields import RULESETS
from simulator.model.house_rules import HouseRules
from simulator.model.idle_values import idle_values
from simulator.model.mistakes import InputError, keys_of, validated
from simulator.model.odds import Odds
from simulator.model.scenario import Setting
from simulator.model.ship import Ship, scale_clash
from simulator.model.warnings import no_scale_note, notes_on_match
from simulator.model.words import plural
from simulator.runs.answer import Answer
from simulator.runs.frames import records
from simulator.runs.presenter import presenter
from strategies.doctrine import Doctrine

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_HULLS = 64  # that damage is worked out against
_COLUMNS = ["ruleset", "ship", "weapon", "target", "hit_chance", "damage", "damage_far"]


@dataclass(repr=False, eq=False)
class Check(Answer):
    """`damage` has a row for each ruleset, weapon and hull: the exact mean of one shot, in the target's own points."""

    path: Path
    holds: str
    damage: pd.DataFrame
    notes: list[str]
    sources: dict[str, str]

    @property
    def verdict(self) -> str:
        remarks = f"{plural(len(self.notes), 'remark')} below" if self.notes else "nothing idle in it"
        return f"{self.path} is sound: {self.holds}, with {remarks}."

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        return presenter().chart(self, "plot", ax)

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.damage

    def to_dict(self) -> dict[str, Any]:
        figures = {"damage": records(self.damage), "sources": self.sources, "notes": self.notes}
        return {"verdict": self.verdict, "file": str(self.path), **figures}


@checked
def check(
    file: str | PathLike[str], ruleset: str | None = None, roster: RosterSource = None, scale: str | None = None
) -> Check:
    """Reads a roster, a scenario or a doctrine, and raises InputError at its first mistake."""
    path = Path(file)
    keys = read_toml(path).keys() if path.suffix.lower() == ".toml" else set()
    if keys & keys_of(Doctrine).keys() and not keys & {"ship", "combatant"} and not keys & {"ac", "hull"}:
        if (ruleset, roster, scale) != (None, None, None):
            raise InputError(f"{path}: is a doctrine, which is checked without --ruleset, --roster or --scale.")
        return Check(path, f"the doctrine {load_doctrine(path).name}", pd.DataFrame(columns=_COLUMNS), [], {})
    if keys & {"combatant", *keys_of(Setting)}:
        scenario = load_scenario(path, ruleset=ruleset, roster=roster, scale=scale)
        ships, remarks = list(dict.fromkeys(c.ship for c in scenario.combatants)), notes_on_match(scenario)
        holds, odds = (f"a scenario of {plural(len(scenario.combatants), 'combatant')}", [scenario.odds])
    else:
        if roster is not None:
            raise InputError(f"{path}: is a roster itself. --roster is for checking a scenario.")
        loaded = load_roster(path, scale)
        ships, remarks, holds = (
            list(loaded.values()),
            [*loaded.remarks, *no_scale_note(ship.under(name) for ship in loaded.values() for name in RULESETS)],
            f"a roster of {plural(len(loaded), 'ship')}",
        )
        rulesets = RULESETS if ruleset is None else [validated(Setting, {"ruleset": ruleset}).ruleset]
        odds = [Odds(name, HouseRules.under(name)) for name in rulesets]
    if len(ships) > MOST_HULLS:
        remarks.append(f"Damage is worked out only against the first {MOST_HULLS} hulls, which is the limit.")
    rows = [row for each in odds for row in _damage(ships, each)]
    idle = [idle_values(ships, ships[:MOST_HULLS], each) for each in odds]
    for each, found in zip(odds, idle, strict=True):
        remarks += [note if all(note in other for other in idle) else f"Under {each.ruleset}: {note}" for note in found]
    return Check(
        path,
        holds,
        pd.DataFrame(rows, columns=_COLUMNS),
        list(dict.fromkeys(remarks)),
        {ship.name: ship.origin.source for ship in ships},
    )


def _damage(ships: list[Ship], odds: Odds) -> Iterator[tuple[Any, ...]]:
    """For the ship's best gunner, with no lookout, Brace or Help."""
    designs = [ship.under(odds.ruleset) for ship in ships]
    for ship in designs:
        gunner = max(odds.station_hands(ship), key=lambda crew: odds.gunnery(ship, crew), default=None)
        for weapon in ship.weapons if gunner or ship.is_creature else ():
            for target in (target for target in designs[:MOST_HULLS] if not scale_clash((ship, target))):
                point, has_long = odds.point(target), weapon.reach.long > weapon.reach.normal
                near, far = (odds.shot(ship, weapon, gunner, target, edge) / point for edge in (0, DISADVANTAGE))
                chance = hit_chance(odds.to_hit(ship, weapon, gunner), target.ac)
                yield (
                    odds.ruleset,
                    ship.name,
                    weapon.name,
                    target.name,
                    chance,
                    round(near, 9),
                    round(far, 9) if has_long else None,
                )
