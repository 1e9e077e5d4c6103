"""Defines a scenario: who fights whom, where, and under which rules."""

from collections.abc import Callable, Iterable, Mapping
from itertools import combinations
from os import PathLike
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError, Mistakes, validated
from simulator.common.words import does
from simulator.core import limits
from simulator.model.changing import keys_after
from simulator.model.combatant import Combatant, Marks, Start, named, named_among, nothing_named
from simulator.model.edits.addresses import Changes, is_of_a_ship
from simulator.model.edits.effects import is_shared
from simulator.model.edits.other_grid import Layout
from simulator.model.fields import RulesetField, derived, same_name
from simulator.model.fitting import fitted
from simulator.model.map.goals import Objective, check_names, objective_of
from simulator.model.map.grid import GRIDS, Grid
from simulator.model.map.places import check_places, spread_out
from simulator.model.odds.combat import Odds
from simulator.model.origin import IDLE_FIGURES
from simulator.model.rules.house_rules import HouseRules, rules_under
from simulator.model.rules.ruleset import Edition, as_written
from simulator.model.setting import NOT_BEGUN, PACE, Stage
from simulator.model.ship import ONLY_UNDER, Design, scale_clash
from simulator.model.state import UNTOUCHED, Berth
from strategies.doctrine import Doctrine

SEA_ROOM = 20  # spaces; ships that start on opposite courses may draw this much further apart before they close


class Scenario(Stage):
    """A scenario is a fight, ready to run. It never changes: `set` returns a changed copy."""

    combatants: tuple[Combatant, ...] = Field(alias="combatant", max_length=limits.COMBATANTS, fail_fast=True)
    amended: Edition | None = None  # the ruleset file, of which `ruleset` is the base
    written_for: RulesetField = "station"  # the ruleset whose grid the headings were given on
    switch: tuple[Layout, Layout] | None = None  # the map before and after the last change of grid
    file: Path | None = None  # the file that it was read from
    skipped: tuple[str, ...] = ()  # of a whole roster, sentences on what was left out in reading it
    changes: Changes = Changes()  # what was set since it was read
    basis: "Scenario | None" = None  # in a study, the match that its learning captains start from
    adapts: bool = True  # whether they may then adapt to this one
    brief_panel: int = 0  # if above 0, only so many of the panel sail, and they adapt only briefly
    brief_spells: int = 1  # of that brief adaptation

    def __eq__(self, other: object) -> bool:
        """Returns whether the two hold the same fight, whatever files they were read from."""
        return isinstance(other, Scenario) and self._values == other._values

    def __hash__(self) -> int:
        return hash(self._values)

    @property
    def _values(self) -> tuple[Any, ...]:
        return tuple(getattr(self, name) for name in Scenario.model_fields if name != "file")

    @property
    def edition(self) -> Edition:
        return self.amended or as_written(self.ruleset)

    @property
    def rules(self) -> HouseRules:
        return rules_under(self.ruleset, self.edition.stated_rules + self.stated_rules)

    @property
    def odds(self) -> Odds:
        return Odds(self.ruleset, self.rules)

    def point(self, design: Design) -> int:
        """Returns how many creature points one of the design's own points is worth (B9)."""
        return self.odds.point(design)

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
    def has_effects(self) -> bool:
        return any(design.all_effects for design in self.designs)

    @property
    def studied_from(self) -> "Scenario | None":
        """Returns the basis, or None if that is of the other ruleset, from which no learning would carry over."""
        return self.basis if self.basis and self.basis.ruleset == self.ruleset else None

    @property
    @derived
    def is_position(self) -> bool:
        """Returns whether the scenario starts in the middle of a fight."""
        has_begun = any(getattr(self, key) != usual for key, usual in NOT_BEGUN.items())
        is_untouched = all(c.is_untouched for c in self.combatants) and not any(o.destroyed for o in self.obstacles)
        return has_begun or not is_untouched

    @property
    def opening(self) -> "Scenario":
        """Returns the fight as it began. Its captains prepare for that, and so serve for each of its positions."""
        return self._opening if self.is_position else self

    @property
    @derived
    def _opening(self) -> "Scenario":
        # What a position does not say of its opening is left to chance, but zones are of no use without places.
        is_under_way = self.round > 1 or bool(self.order)
        is_placed = bool(self.zones) or any(c.began and c.began.at for c in self.combatants)
        cast = []
        for combatant in self.combatants:
            began = combatant.began or (Berth() if is_under_way else combatant.berth)
            berth = dict(began) | ({"at": began.at or combatant.at} if is_placed else {})
            cast.append(combatant.model_copy(update=UNTOUCHED | berth))
        if not all(combatant.at for combatant in cast):
            cast = [combatant.model_copy(update={"at": None}) for combatant in cast]
        wind = self.first_wind if self.first_wind is not None else "random" if is_under_way else self.wind
        is_needed = self.zones and self.first_wind != "random" and not self.rules.wind_shift  # for the ways to them
        rocks = tuple(rock.model_copy(update={"destroyed": False}) for rock in self.obstacles)
        keys = {
            "combatants": spread_out(self.ruleset, cast, rocks, self.zones),
            "obstacles": rocks,
            "wind": self.wind if is_needed else wind,
        }
        return self.model_copy(update=NOT_BEGUN | keys)

    @property
    def _arrived(self) -> int:
        """Returns the last round whose newcomers are on the sea at the start."""
        return max(self.round - (not self.order), 1)

    def is_awaited(self, combatant: Combatant) -> bool:
        return combatant.arrives > self._arrived and combatant.status != "withdrawn"

    @property
    def even_share(self) -> float:
        """Returns the share of the wins that each side has in an even match."""
        return 1 / len(self.sides)

    @property
    def designs(self) -> tuple[Design, ...]:
        return tuple(map(self.design_of, self.combatants))

    def design_of(self, combatant: Combatant) -> Design:
        """Returns a combatant's stat block under the ruleset played, with the effects and loads that all ships have."""
        design = combatant.ship.under(self.ruleset)
        if combatant.captain.seeks_ram and self.ruleset == "station" and not design.is_creature:
            design = design.model_copy(update={"ram": True})
        return fitted(design, self.edition, self.rules, self.effects, self.shots)

    def marks_of(self, combatant: Combatant) -> Marks:
        return combatant.marks(self.ruleset, self.point(combatant.ship.under(self.ruleset)))

    @property
    def marks(self) -> list[Marks]:
        return [self.marks_of(combatant) for combatant in self.combatants]

    @property
    def objectives(self) -> list[Objective]:
        return [objective_of(goal, self.combatants, self.zones) for goal in self.goals]

    def targets_of(self, combatant: Combatant) -> tuple[int, ...]:
        return named_among(self.combatants, combatant.target, combatant.side, enemies=True)

    @property
    def party(self) -> str | None:
        """Returns the first side that has players, or None."""
        return next(
            (c.side for c in self.combatants if any(own.player for own in c.ship.under(self.ruleset).crew)), None
        )

    @property
    def player_count(self) -> int:
        return sum(crew.count for design in self.designs for crew in design.crew if crew.player)

    @property
    def remarks(self) -> list[str]:
        """Returns remarks on what was assumed, converted, dropped or skipped in reading the ships."""
        on_ships = (remark for c in self.combatants for remark in c.ship.remarks if IDLE_FIGURES not in remark)
        return list(dict.fromkeys([*on_ships, *self.skipped]))

    @property
    def sources(self) -> dict[str, str]:
        """Returns where each ship came from, by name. Of two with one name, the second goes by her combatant's."""
        sources: dict[str, str] = {}
        for combatant in self.combatants:
            if sources.setdefault(combatant.ship.name, source := combatant.ship.origin.source) != source:
                sources[combatant.name] = source
        return sources

    @property
    def files_read(self) -> frozenset[Path]:
        homes = (combatant.listed.ship.origin.path for combatant in self.combatants)
        return frozenset(filter(None, (self.file, self.edition.file, *homes)))

    @property
    def gap(self) -> int:
        """Returns how many spaces apart the nearest enemies start."""
        pairs = ((one.at, other.at) for one, other in combinations(self.combatants, 2) if one.side != other.side)
        return min(self.grid.distance(one, other) if one and other else self.distance for one, other in pairs)

    @property
    def escape_beyond(self) -> int:
        """Returns the escape distance in effect. It is raised for sides that start far apart, to leave room to turn."""
        if self.is_position:
            return self.opening.escape_beyond
        if self.gap <= min(SEA_ROOM, self.escape_distance):
            return self.escape_distance
        room = max(SEA_ROOM, 4 * max(self.odds.speed(design).usual for design in self.designs))
        return max(self.escape_distance, self.gap + room)

    def plays_like(self, other: "Scenario") -> bool:
        """Returns whether the two differ only in what the ruleset ignores, so that every fight is the same in both."""
        return self.as_played() == other.as_played()

    def as_played(self) -> list[object]:
        """Returns the scenario's values for comparison, less those that the ruleset ignores."""
        ignored = {key for key, only in ONLY_UNDER.items() if only != self.ruleset} | {"cost", "about", "turn_circle"}
        ignored |= set() if self.rules.repairs else {"con_mod"}
        designs = [(d.model_dump(exclude=ignored), self.odds.plain_turns(d)) for d in self.designs]
        setting = self.model_dump(include=set(Stage.model_fields) - {"stated_rules", "effects", "shots", *PACE})
        starts = [(c.side, c.captain, *(getattr(c, key) for key in Start.model_fields)) for c in self.combatants]
        return [setting, self.rules.in_play(self.ruleset), starts, designs]

    def heading_of(self, combatant: Combatant) -> int | None:
        return None if combatant.heading is None else self.grid.nearest_heading(combatant.heading)

    def find(self, name: str) -> Combatant:
        """Returns the first combatant of this name, ship or side."""
        if found := named(self.combatants, name):
            return found[0]
        raise InputError(nothing_named(self.combatants, name))

    def does(self, side: str, verb: str) -> str:
        """Returns a side's name, followed by the verb in agreement with it."""
        return does(side, verb, [name for c in self.combatants for name in (c.name, c.ship.name)])

    def is_of_a_ship(self, address: str) -> bool:
        """Returns whether an address, as `set` takes it, is of a ship."""
        is_everyones = is_shared(self.combatants, (self, self.edition), address)
        return not is_everyones and is_of_a_ship(self.combatants, self.zones, address)

    def side_of(self, name: str | None) -> int:
        """Returns the number of the side of `find(name)`, or 0 if there is no name."""
        return 0 if name is None else self.sides.index(self.find(name).side)

    def own_name(self, name: str | None) -> str:
        """Returns `name` if it means several combatants of one design and side, or else the name of the first."""
        first = self.combatants[0] if name is None else self.find(name)
        meant = named(self.combatants, name or first.ship.name)
        alike = len(meant) > 1 and all((other.side, other.ship) == (first.side, first.ship) for other in meant)
        return name or first.ship.name if alike else first.name

    def duel_of(self, first: int, second: int) -> "Scenario":
        """Returns the scenario with only two of its combatants, given by number."""
        pair = self.combatants[first], self.combatants[second]
        basis = self.basis and self.basis.duel_of(first, second)
        return self.model_copy(update={"combatants": pair, "basis": basis})

    def learned_from(self, basis: "Scenario | None", adapts: bool = True) -> "Scenario":
        """Returns a copy for a study. It and its changed copies start learning from `basis`, or with None, afresh.

        Without `adapts` they learn nothing more, which is quick and rough.
        """
        basis = basis.learned_from(None) if basis and self.has_learners else None
        return self.model_copy(update={"basis": basis, "adapts": adapts})

    def briefly_learned(self, members: int = 1, spells: int = 1) -> "Scenario":
        """Returns a copy in which only so many of the panel sail, after a brief adaptation. With 0 it is as usual."""
        return self.model_copy(update={"brief_panel": members, "brief_spells": spells})

    def with_captains(self, by_side: Mapping[str, Doctrine]) -> "Scenario":
        cast = tuple(c.model_copy(update={"captain": by_side.get(c.side, c.captain)}) for c in self.combatants)
        return self.model_copy(update={"combatants": cast})

    def at_level(self, level: str) -> "Scenario":
        """Returns the scenario with each learning captain at this level of skill."""
        cast = tuple(c.model_copy(update={"captain": c.captain.at_level(level)}) for c in self.combatants)
        return self.model_copy(update={"combatants": cast})

    @checked
    def set(self, changes: Mapping[str, Any]) -> "Scenario":
        """Returns a changed copy, given {"Sloop.hull": 180, "Sloop.ac": "+1", "rules.arc": 60} or the like."""
        return self.of(self.written(), self.combatants, changes)

    @checked
    def save(self, path: str | PathLike[str], force: bool = False) -> None:
        """Writes a scenario file that loads to the same fight, with its ships in it.

        A captain that is not built in is written beside it. A file that you have written or changed is never replaced.
        """
        _writer[0](self, Path(path), force)

    @classmethod
    def of(
        cls, setting: Mapping[str, Any], combatants: Iterable[Any], changes: Mapping[str, Any], source: str = ""
    ) -> "Scenario":
        """Builds a scenario. It applies `changes` before it checks the whole, so that a change can mend a match."""
        return validated(cls, keys_after(setting, combatants, changes, source), source)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if len(self.sides) < 2:
            raise ValueError("a fight needs [[combatant]] blocks on at least two sides.")
        for position, combatant in enumerate(self.combatants):
            if any(same_name(combatant.name, other.name) for other in self.combatants[:position]):
                raise ValueError(f'two combatants are named "{combatant.name}"; give each its own name.')
            try:
                self.design_of(combatant).check_limits()
            except ValueError as failure:
                raise ValueError(f'combatant "{combatant.name}": {failure}') from None
        found = Mistakes()
        self._check_combatants(found)
        try:
            if not found:  # since a place depends on a sound heading and arrival
                self._check_cast()
        except ValueError as failure:
            found.add(failure)
        check_names(self.goals, self.combatants, self.zones, found)
        found.check()
        return self

    def _check_combatants(self, found: Mistakes) -> None:
        """Notes what is wrong with each combatant. Those of one block are told of once."""
        faulty = set[int]()
        for position, combatant in enumerate(self.combatants):
            block = combatant.listing.block if combatant.listing else position
            for check in () if block in faulty else (self._check_start, self._check_marks):
                try:
                    check(combatant)
                except ValueError as failure:
                    found.add(failure, f'combatant "{combatant.name}"')
                    faulty.add(block)

    def _check_cast(self) -> None:
        if self.player_count > limits.PLAYERS:
            raise ValueError(f"it has {self.player_count:,} player characters; the limit is {limits.PLAYERS}.")
        self._check_scales()
        check_places(self.ruleset, self.combatants, self.obstacles, self._arrived)

    def _check_start(self, combatant: Combatant) -> None:
        design, written_on = self.design_of(combatant), GRIDS[self.written_for].headings
        speed = self.odds.speed(design, self.designs).most if self.is_position else self.odds.speed(design).usual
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
        design, marks = combatant.ship.under(self.ruleset), self.marks_of(combatant)
        whole, as_share = design.hull * self.point(design), 'For a share of the hull write it as "25%".'
        if combatant.status == "sunk":
            return
        if not 0 < marks.hull_now <= whole:
            advice = as_share if marks.hull_now else 'For a ship that has gone down, write status = "sunk".'
            raise ValueError(f"hull_now = {combatant.hull_now}: expected above 0 and at most {design.hull}. {advice}")
        if marks.surrender_at >= marks.hull_now and combatant.status != "surrendered":
            raise ValueError(f"surrender_at = {combatant.surrender_at}: it would give up before the fight. {as_share}")
        if marks.flee_at > whole:
            raise ValueError(f"flee_at = {combatant.flee_at}: expected at most its hull, {design.hull}. {as_share}")

    def _check_scales(self) -> None:
        if clash := scale_clash(self.designs):
            silent, other = clash
            raise ValueError(
                f'ship "{silent.name}" states no scale, and "{other.name}" does, so the match is ambiguous. '
                f'Give "{silent.name}" the key "scale": "creature" for 5th edition hit points, or "ship" for points '
                "worth five of those. In a table that is a column. "
                "For a whole roster, add --scale ship or --scale creature."
            )


_writer: list[Callable[[Scenario, Path, bool], None]] = []


def plug_in_writer(write: Callable[[Scenario, Path, bool], None]) -> None:
    """Registers the writer from `files`, so that a scenario can save itself though the model writes no file."""
    _writer[:] = [write]
