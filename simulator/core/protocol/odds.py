"""The exact odds that a captain may ask for before a fight. Combatants are numbered; damage is in creature points."""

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


class ExactOdds(Protocol):
    """A `weapon` is a place in `weapons`, and a `gunner` one in `gunners`, or None for a creature."""

    def weapons(self, me: int) -> list[float]:
        """The mean of each one's dice, in the ship's own points."""

    def gunners(self, me: int) -> list[Gunners]: ...

    def shot(self, me: int, other: int, weapon: int, gunner: int | None, edge: int = 0, cover: int = 0) -> float:
        """Mean damage, misses included, at a target whose AC is raised by `cover`."""

    def collision(self, me: int, other: int) -> Collision: ...

    def blows(self, me: int, other: int) -> list[tuple[float, float]]:
        """For each personal attack, its mean damage to the hull and to a hand drawn by lot."""

    def sinking_risks(self, me: int, other: int, gunner: int | None) -> list[float]:
        """For each weapon, the chance that the hit which would make the other surrender sinks it instead."""

    def infusion(self, me: int, other: int, technique: int, weapon: int, gunner: int) -> Infusion: ...
