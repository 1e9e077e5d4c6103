"""Who fights whom, where, and under which rules."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, model_validator

from simulator.core import limits
from simulator.model.arguments import checked
from simulator.model.changes import Changes, addressed, changed_combatants, changed_goals, is_of_a_ship
from simulator.model.combatant import Combatant, Listing, Marks, Start, named, named_among, nothing_named
from simulator.model.fields import Block, Rounds, Ruleset, RulesetName, Whole, same_name
from simulator.model.goals import Goal, Objective, Zone, objective_of
from simulator.model.grid import GRIDS, Grid
from simulator.model.house_rules import HouseRules
from simulator.model.mistakes import InputError, hint, validated
from simulator.model.places import Obstacle, check_places, spread_out
from simulator.model.ship import ONLY_UNDER, Design, scale_clash
from simulator.model.signed import resolved
from strategies.doctrine import Doctrine

Stated = tuple[tuple[str, Any], ...]

SEA_ROOM = 20  # spaces; ships that start on opposite courses may draw this much further apart before they close


def _wind(value: Any) -> int | str:
    word = str(value).strip().lower()
    if word == "random":
        return word
    if word.isdecimal() and int(word) in range(0, 361, 60):
        return int(word) % 360
    raise ValueError('expected "random" or the degrees that it blows from: 0, 60, 120, 180, 240 or 300.')


def _stated(rules: Any) -> Stated:
    """Keeps only the rules that were stated, so that the rest follow the ruleset when it is switched."""
    if not isinstance(rules, Mapping | tuple):
        raise ValueError("expected a [rules] table.")
    stated = dict(rules)
    checked = validated(HouseRules, stated)
    return tuple((name, getattr(checked, name)) for name in sorted(stated))


@lru_cache(maxsize=256)
def _rules_under(ruleset: RulesetName, stated: Stated) -> HouseRules:
    return HouseRules.under(ruleset, dict(stated))


_Seconds = Annotated[float, Field(ge=0, le=3600, allow_inf_nan=False)]
PACE = ("seconds_per_player", "seconds_per_ship", "seconds_per_roll")  # at the table; no fight depends on them


class Setting(Block):
    """All of a scenario but its combatants."""

    ruleset: Ruleset = "station"
    max_rounds: Rounds = 50
    escape_distance: Annotated[Whole, Field(ge=1, le=limits.COORDINATE)] = 40
    distance: Annotated[Whole, Field(ge=1, le=limits.COORDINATE)] = 10
    wind: Annotated[int | str, PlainValidator(_wind)] = "random"
    stated_rules: Annotated[Stated, PlainValidator(_stated)] = Field((), alias="rules")
    obstacles: tuple[Obstacle, ...] = Field((), alias="obstacle", max_length=limits.OBSTACLES, fail_fast=True)
    zones: tuple[Zone, ...] = Field((), alias="zone", max_length=limits.GOALS, fail_fast=True)
    goals: tuple[Goal, ...] = Field((), alias="goal", max_length=limits.GOALS, fail_fast=True)
    seconds_per_player: _Seconds = 30.0
    seconds_per_ship: _Seconds = 30.0
    seconds_per_roll: _Seconds = 10.0


class Scenario(Setting):
    """A fight, ready to run. It never changes: `set` returns a changed copy."""

    combatants: tuple[Combatant, ...] = Field(alias="combatant", max_length=limits.COMBATANTS, fail_fast=True)
    written_for: Ruleset = "station"  # the ruleset whose grid the headings were given on
    file: Path | None = None  # that it was read from
    skipped: tuple[str, ...] = ()  # of a whole roster, sentences on what was left out in reading it
    changes: Changes = Changes()  # since then
    basis: "Scenario | None" = None  # in a study, the match that its learning captains start from
    adapts: bool = True  # whether they then go on to learn this one

    @property
    def rules(self) -> HouseRules:
        return _rules_under(self.ruleset, self.stated_rules)

    @property
    def grid(self) -> Grid:
        return GRIDS[self.ruleset]

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(combatant.side for combatant in self.combatants))

    @property
    def has_learners(self) -> bool:
        return any(combatant.captain.learns for combatant in self.combatants)

    @property
    def studied_from(self) -> "Scenario | None":
        """Its basis, unless that is of the other ruleset, of which nothing would carry over."""
        return self.basis if self.basis and self.basis.ruleset == self.ruleset else None

    @property
    def even_share(self) -> float:
        """Of the wins, for each side."""
        return 1 / len(self.sides)

    @property
    def designs(self) -> tuple[Design, ...]:
        """Each combatant's stat block under the ruleset played."""
        return tuple(combatant.ship.under(self.ruleset) for combatant in self.combatants)

    @property
    def marks(self) -> list[Marks]:
        """By combatant."""
        return [combatant.marks(self.ruleset) for combatant in self.combatants]

    @property
    def objectives(self) -> list[Objective]:
        return [objective_of(goal, self.combatants, self.zones) for goal in self.goals]

    def targets_of(self, combatant: Combatant) -> tuple[int, ...]:
        return named_among(self.combatants, combatant.target, combatant.side, enemies=True)

    @property
    def player_count(self) -> int:
        return sum(crew.count for design in self.designs for crew in design.crew if crew.player)

    @property
    def remarks(self) -> list[str]:
        """What was assumed, converted, dropped or skipped in reading its ships."""
        return list(dict.fromkeys([*(remark for c in self.combatants for remark in c.ship.remarks), *self.skipped]))

    @property
    def sources(self) -> dict[str, str]:
        """Where each ship came from."""
        return {combatant.ship.name: combatant.ship.origin.source for combatant in self.combatants}

    @property
    def gap(self) -> int:
        """How far apart the nearest enemies start."""
        pairs = ((one.at, other.at) for one, other in combinations(self.combatants, 2) if one.side != other.side)
        return min(self.grid.distance(one, other) if one and other else self.distance for one, other in pairs)

    @property
    def escape_beyond(self) -> int:
        """The escape distance in effect. Sides that start far off must open the gap by more than it takes to turn."""
        if self.gap <= min(SEA_ROOM, self.escape_distance):
            return self.escape_distance
        room = max(SEA_ROOM, 4 * max(design.speed for design in self.designs))
        return max(self.escape_distance, self.gap + room)

    def plays_like(self, other: "Scenario") -> bool:
        """Whether the two differ only in what the ruleset ignores, so that every fight is the same in both."""
        return self._in_play() == other._in_play()

    def _in_play(self) -> list[object]:
        ignored = {key for key, only in ONLY_UNDER.items() if only != self.ruleset} | {"cost", "about", "turn_circle"}
        ignored |= set() if self.rules.repairs else {"con_mod"}
        designs = [(d.model_dump(exclude=ignored), self.ruleset == "momentum" and d.turn_limit) for d in self.designs]
        setting = self.model_dump(include=set(Setting.model_fields) - {"stated_rules", *PACE})
        starts = [(c.side, c.captain, *(getattr(c, key) for key in Start.model_fields)) for c in self.combatants]
        return [setting, self.rules.in_play(self.ruleset), starts, designs]

    def heading_of(self, combatant: Combatant) -> int | None:
        return None if combatant.heading is None else self.grid.nearest_heading(combatant.heading)

    def find(self, name: str) -> Combatant:
        """The first combatant of this name, ship or side."""
        if found := named(self.combatants, name):
            return found[0]
        raise InputError(nothing_named(self.combatants, name))

    def side_of(self, name: str | None) -> int:
        """The number of the side of `find(name)`, or of the first side."""
        return 0 if name is None else self.sides.index(self.find(name).side)

    def own_name(self, name: str | None) -> str:
        """`name`, if it means combatants of one design on one side; otherwise the name of the first that it means."""
        first = self.combatants[0] if name is None else self.find(name)
        meant = named(self.combatants, name or first.ship.name)
        alike = len(meant) > 1 and all((other.side, other.ship) == (first.side, first.ship) for other in meant)
        return name or first.ship.name if alike else first.name

    def duel_of(self, first: int, second: int) -> "Scenario":
        """Two of the combatants, by number, alone."""
        pair = self.combatants[first], self.combatants[second]
        basis = self.basis and self.basis.duel_of(first, second)
        return self.model_copy(update={"combatants": pair, "basis": basis})

    def learned_from(self, basis: "Scenario | None", adapts: bool = True) -> "Scenario":
        """For a study. This and its changed copies start from what was learned for `basis`, or with None, afresh."""
        basis = basis.learned_from(None) if basis and self.has_learners else None
        return self.model_copy(update={"basis": basis, "adapts": adapts or basis is None})

    def with_captains(self, by_side: Mapping[str, Doctrine]) -> "Scenario":
        cast = tuple(c.model_copy(update={"captain": by_side.get(c.side, c.captain)}) for c in self.combatants)
        return self.model_copy(update={"combatants": cast})

    @checked
    def set(self, changes: Mapping[str, Any]) -> "Scenario":
        """A copy with values changed, such as {"Sloop.hull": 180, "Sloop.ac": "+1", "rules.arc": 60, "distance": 6}."""
        return self.of(self.written(), self.combatants, changes)

    @classmethod
    def of(
        cls, setting: Mapping[str, Any], combatants: Iterable[Any], changes: Mapping[str, Any], source: str = ""
    ) -> "Scenario":
        """Applies `changes` before the whole is checked, so that a change can mend a match."""
        cast = _listed(combatants, setting, source)
        plain = {key: value for key, value in changes.items() if "." not in key}
        known = ("ruleset", "max_rounds", "escape_distance", "distance", "wind", *PACE)
        if unknown := next((key for key in plain if key not in known), None):
            raise InputError(
                f'unknown setting "{unknown}". {hint(unknown, known)} For a ship\'s value write '
                f"{cast[0].name}.{unknown}, and for a house rule, rules.{unknown}."
            )
        if "distance" in plain and cast[0].at is not None:
            raise InputError("distance: this scenario gives each combatant a place, so set those, as in Sloop.at=3,4.")
        rules = {key.removeprefix("rules."): value for key, value in changes.items() if key.startswith("rules.")}
        stated, made = dict(setting.get("rules", ())), setting.get("changes", Changes()).then(changes)
        plain = {
            key: resolved(key, value, setting.get(key, Setting.model_fields[key].default))
            for key, value in plain.items()
        }
        # Checked alone first, so that a mistake in a change is not laid at the file's door.
        ruleset = validated(Setting, {"ruleset": setting["ruleset"], **plain}).ruleset
        now = _rules_under(ruleset, tuple(stated.items())).written()
        rules = {key: resolved(key, value, now[key]) if key in now else value for key, value in rules.items()}
        validated(Setting, {"rules": rules})
        sea = validated(Setting, {key: setting.get(key, ()) for key in ("obstacle", "zone", "goal")}, source)
        goals, zones, basis = sea.goals, sea.zones, setting.get("basis")
        for key, value in changes.items():
            if is_of_a_ship(cast, zones, key):
                # What was learned for one number of ships is of no use to another.
                basis = basis.set({key: value}) if basis and addressed(cast, key)[1] == "count" else basis
                cast = changed_combatants(cast, ruleset, key, value)
            elif key not in plain and not key.startswith("rules."):
                goals, zones = changed_goals(goals, zones, key, value)
        changed = {"rules": stated | rules, "goal": goals, "zone": zones, "changes": made, "basis": basis}
        cast = spread_out(ruleset, cast, sea.obstacles, zones)
        return validated(cls, {**setting, **plain, **changed, "combatant": cast}, source)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if len(self.sides) < 2:
            raise ValueError("a fight needs [[combatant]] blocks on at least two sides.")
        for position, combatant in enumerate(self.combatants):
            if any(same_name(combatant.name, other.name) for other in self.combatants[:position]):
                raise ValueError(f'two combatants are named "{combatant.name}"; give each its own name.')
            try:
                self._check_start(combatant)
                self._check_marks(combatant)
            except ValueError as failure:
                raise ValueError(f'combatant "{combatant.name}": {failure}') from None
        if self.player_count > limits.PLAYERS:
            raise ValueError(f"it has {self.player_count:,} player characters; the limit is {limits.PLAYERS}.")
        self._check_scales()
        check_places(self.ruleset, self.combatants, self.obstacles)
        self._check_goals()
        return self

    def _check_start(self, combatant: Combatant) -> None:
        speed, written_on = combatant.ship.under(self.ruleset).speed, GRIDS[self.written_for].headings
        if combatant.heading not in (None, *self.grid.headings, *written_on):
            raise ValueError(
                f"heading = {combatant.heading}: expected one of "
                f"{', '.join(map(str, written_on))} under the {self.written_for} rules."
            )
        if self.ruleset == "momentum" and (combatant.momentum or 0) > speed:
            raise ValueError(f"momentum = {combatant.momentum}: expected at most its speed, {speed}.")
        if combatant.arrives > self.max_rounds:
            raise ValueError(f"arrives = {combatant.arrives}: the fight is over by then, at max_rounds.")
        try:
            self.targets_of(combatant)
        except ValueError as failure:
            raise ValueError(f"target: {failure}") from None

    def _check_marks(self, combatant: Combatant) -> None:
        design, marks = combatant.ship.under(self.ruleset), combatant.marks(self.ruleset)
        whole, as_share = design.hull * design.point(self.ruleset), 'For a share of the hull write it as "25%".'
        if not 0 < marks.hull_now <= whole:
            raise ValueError(f"hull_now = {combatant.hull_now}: expected above 0 and at most {design.hull}. {as_share}")
        if marks.surrender_at >= marks.hull_now:
            raise ValueError(f"surrender_at = {combatant.surrender_at}: it would give up before the fight. {as_share}")
        if marks.flee_at > whole:
            raise ValueError(f"flee_at = {combatant.flee_at}: expected at most its hull, {design.hull}. {as_share}")

    def _check_goals(self) -> None:
        for position, zone in enumerate(self.zones):
            if self.combatants[0].at is None:
                raise ValueError(f'zone "{zone.name}" is a place on the map, so each combatant needs its "at" too.')
            if any(same_name(zone.name, other.name) for other in self.zones[:position]):
                raise ValueError(f'two zones are named "{zone.name}"; give each its own name.')
        for number, goal in enumerate(self.goals, 1):
            try:
                objective_of(goal, self.combatants, self.zones)
            except ValueError as failure:
                raise ValueError(f"goal {number}: {failure}") from None

    def _check_scales(self) -> None:
        if clash := scale_clash(self.designs):
            silent, other = clash
            raise ValueError(
                f'ship "{silent.name}" states no scale, and "{other.name}" does, so the match is ambiguous. '
                f'Give "{silent.name}" a key or column scale: "creature" for 5th edition hit points, or "ship" for '
                "points worth five of those. Or state it for the whole roster with --scale creature or --scale ship."
            )


def _listed(combatants: Iterable[Any], setting: Mapping[str, Any], source: str) -> tuple[Combatant, ...]:
    """Each with a `Listing`, and with its hull marks in the points of the ruleset that they were written for."""
    ruleset = validated(Setting, {"ruleset": setting.get("written_for", setting["ruleset"])}).ruleset
    cast = (validated(Combatant, combatant, source).stated_under(ruleset) for combatant in combatants)
    return tuple(
        c if c.listing else c.model_copy(update={"listing": Listing(c.name, block, c.ship)})
        for block, c in enumerate(cast)
    )
