"""The exact odds that a captain may ask for before a fight. Combatants are numbered; damage is in creature points."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol


class Gunners(NamedTuple):
    """A crew entry whose hands may man a weapon."""

    hands: int
    attack_bonus: int


class Collision(NamedTuple):
    """Of sailing into the other, after as long a run as the ship can make."""

    dealt: float
    taken: float
    stopped: bool


class Caught(NamedTuple):
    """A crew entry, when an infused shot bursts on one of its hands."""

    hands: int
    hp: int
    fails: float  # the chance that the save fails
    wound: float  # mean hit points lost


class Infusion(NamedTuple):
    hits: float  # the chance that its shot does
    to_hull: float  # what it adds to a hit
    crew: list[Caught]


class Contingency(NamedTuple):
    """An effect that may or may not bear on a shot."""

    row: int  # of its owner's
    is_theirs: bool
    role: int


class ShotOdds(NamedTuple):
    hurts: float  # the chance that it does damage
    criticals: float  # and that it does so on a natural 20
    damage: float  # on average, misses included


class Aftermath(NamedTuple):
    """What an effect on `hit` does to the other: to its people at once, and the rest for as long as it lasts."""

    row: int
    wounds: float  # mean hit points
    exposure: float  # what each of our best shots gains
    weakening: float  # and each of theirs loses
    slowing: float  # the share of its speed that it loses
    stiffening: float  # and of its turns


class ExactOdds(Protocol):
    """A `weapon` is a `Battery.weapon`, and a `gunner` one in `gunners`, or None for a creature."""

    def identity(self, me: int) -> Hashable:
        """Equal, in any scenario, for ships of which every answer on their guns, blows and crashes is the same."""

    def weapons(self, me: int) -> list[float]:
        """The mean of each one's dice, with its own load."""

    def gunners(self, me: int) -> list[Gunners]: ...

    def shot(
        self,
        me: int,
        other: int,
        weapon: int,
        gunner: int | None,
        edges: Sequence[int] = (),
        cover: int = 0,
        case: int = 0,
    ) -> ShotOdds:
        """At a target whose AC is raised by `cover`. `case` has a bit for each of `contingencies` that applies."""

    def contingencies(self, me: int, other: int, weapon: int) -> list[Contingency]: ...

    def aftermaths(
        self, me: int, other: int, weapon: int, gunner: int | None, their_gunner: int | None
    ) -> list[Aftermath]: ...

    def collision(self, me: int, other: int) -> Collision: ...

    def blows(self, me: int, other: int) -> list[tuple[float, float]]:
        """For each personal attack, its mean damage to the hull and to a hand drawn by lot."""

    def sinking_risks(self, me: int, other: int, gunner: int | None) -> list[float]:
        """For each load, the chance that the hit which would make the other surrender sinks it instead."""

    def infusion(self, me: int, other: int, technique: int, weapon: int, gunner: int) -> Infusion: ...
