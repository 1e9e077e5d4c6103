"""Defines a combatant: one ship or creature in a fight, with its side, its captain and its start."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, Protocol, TypeVar

from pydantic import BeforeValidator, Field

from simulator.common.mistakes import InputError, hint
from simulator.model.fields import Name, Names, Rounds, RulesetName, same_name
from simulator.model.hull_mark import HULL_MARKS, HullMark, HullMarkField
from simulator.model.ship import Ship
from simulator.model.state import UNTOUCHED, Berth, State
from strategies.doctrine import Doctrine, built_in_doctrines

DEFAULT_CAPTAIN = "best"
PLAIN_CAPTAIN = "broadside"


def built_in_captain(name: str) -> Doctrine:
    captains = built_in_doctrines()
    if (doctrine := captains.get(name.strip().lower())) is None:
        raise InputError(f'there is no built-in captain "{name}". {hint(name, captains)}')
    return doctrine


def plain_captain(like: Doctrine) -> Doctrine:
    """Returns the captain `broadside`, set to go without the same stations as `like`."""
    return built_in_captain(PLAIN_CAPTAIN).model_copy(update={"without": like.without})


def is_best(doctrine: Doctrine) -> bool:
    """Returns whether this is the captain `best`, whatever its name and level, and whatever it goes without."""
    best = built_in_captain(DEFAULT_CAPTAIN)
    return (
        doctrine.model_copy(update={"name": best.name, "about": best.about, "without": (), "level": best.level}) == best
    )


def _captain(value: Any) -> Any:
    return built_in_captain(value) if isinstance(value, str) else value


class Start(State):
    """A start is how a combatant begins, and its orders."""

    arrives: Rounds = 1
    surprised: bool = False
    surrender_at: HullMarkField = None
    flee_at: HullMarkField = None
    target: Names = ()


@dataclass(frozen=True)
class Listing:
    """A listing says where a combatant comes from. Equality ignores it, so combatants that play alike are equal."""

    stem: str = field(compare=False)  # its name before it was numbered
    block: int = field(compare=False)  # the number of its [[combatant]] block, from 0
    ship: Ship = field(compare=False)  # before anything was set
    says_from: bool = field(default=False, compare=False)  # whether its block says where that ship is from


class Marks(NamedTuple):
    """Holds the hull at which a ship starts, surrenders and runs, in creature points. A mark of 0 means never."""

    hull_now: int
    surrender_at: int
    flee_at: int


class Combatant(Start):
    name: Name
    side: Name
    ship: Ship
    captain: Annotated[Doctrine, BeforeValidator(_captain)]
    listing: Listing | None = Field(None, repr=False, exclude=True)

    @property
    def listed(self) -> Listing:
        return self.listing or Listing(self.name, -1, self.ship)

    @property
    def labels(self) -> tuple[str, str, str, str]:
        """Returns the words that may stand for the combatant, in the order in which `named` tries them."""
        return self.name, self.ship.name, self.side, self.listed.stem

    def marks(self, ruleset: RulesetName, point: int) -> Marks:
        start, surrender, flight = (
            mark.points(self.ship, ruleset, point) if mark else 0
            for mark in (self.hull_now or HullMark(1, True), self.surrender_at, self.flee_at)
        )
        return Marks(start * (self.status != "sunk"), surrender, flight)

    @property
    def berth(self) -> Berth:
        return Berth.model_construct(**{key: getattr(self, key) for key in Berth.model_fields})

    @property
    def is_untouched(self) -> bool:
        return all(getattr(self, key) == usual for key, usual in UNTOUCHED.items())

    def stated_under(self, ruleset: RulesetName) -> "Combatant":
        """Returns a copy whose hull marks count in this ruleset's points, unless they already name a ruleset."""
        marks = {key: mark.stated_under(ruleset) for key in HULL_MARKS if (mark := getattr(self, key))}
        if self.began and self.began.hull_now:
            marks["began"] = self.began.model_copy(update={"hull_now": self.began.hull_now.stated_under(ruleset)})
        return self.model_copy(update=marks) if marks else self


class Labelled(Protocol):
    @property
    def labels(self) -> tuple[str, str, str, str]: ...


_AnyLabelled = TypeVar("_AnyLabelled", bound=Labelled)


def named(combatants: Sequence[_AnyLabelled], name: str) -> list[_AnyLabelled]:
    """Returns those with this name; or else of this ship; or else on this side; or else numbered from this name."""
    ranks = ([c for c in combatants if same_name(name, c.labels[rank])] for rank in range(4))
    # The first of several keeps her number when she is left alone.
    return next(filter(None, ranks), None) or [c for c in combatants if same_name(name, f"{c.labels[0]} 1")]


def numbered(stems: Sequence[str]) -> list[str]:
    """Returns the names with a number after each that is repeated."""
    return [f"{stem} {stems[: at + 1].count(stem)}" if stems.count(stem) > 1 else stem for at, stem in enumerate(stems)]


def nothing_named(combatants: Sequence[Combatant], name: str, *also: str) -> str:
    known = [*also, *(word for c in combatants for word in (c.name, c.ship.name, c.side))]
    return f'nothing in this match is named "{name}". {hint(name, known)}'


def named_among(combatants: Sequence[Combatant], names: Sequence[str], side: str, enemies: bool) -> tuple[int, ...]:
    """Returns the numbers of the combatants that the names mean, among a side's own or among its enemies."""
    among, meant = [c for c in combatants if (c.side != side) == enemies], set[str]()
    for name in names:
        if not named(combatants, name):
            raise ValueError(nothing_named(combatants, name))
        if not (found := named(among, name)):
            whose = f"is on the side {side} itself; expected an enemy" if enemies else f"is not on the side {side}"
            raise ValueError(f'"{name}" {whose}.')
        meant |= {combatant.name for combatant in found}
    return tuple(number for number, combatant in enumerate(combatants) if combatant.name in meant)
