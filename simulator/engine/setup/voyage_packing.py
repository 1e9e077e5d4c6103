"""Lays a batch of voyages' stores out in a world, for one of their fights."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.core.jit.records import allot, array, fill, layout
from simulator.engine.setup.effect_packing import pack_dice
from simulator.engine.state.voyage import AFTER, BEFORE, HandStores, Rest, ShipStores
from simulator.engine.state.world import World
from simulator.model.dice import Dice

Records = np.ndarray[Any, Any]


class Stowed(NamedTuple):
    """Says where a ship's stores lie, and from which stop on she has rested, if she has fought before."""

    ship: int
    first_hand: int
    first_stop: int | None


class Passage(NamedTuple):
    """A passage is what one fight of a voyage needs to know of the rest."""

    side: int
    stowed: dict[int, Stowed]  # by combatant
    stops: Sequence[tuple[str | None, Dice]]  # each rest and repair before it
    keeps: tuple[float, float]  # of what a long rest renews, and a short one


class Stores(NamedTuple):
    """Holds what a batch of voyages carries, by voyage and then by BEFORE and AFTER the latest fight."""

    goes_on: NDArray[np.bool_]
    ships: Records
    hands: Records

    @classmethod
    def empty(cls, voyages: int, ships: int, hands: int) -> "Stores":
        rows = np.zeros((voyages, 2, ships), layout(ShipStores)), np.zeros((voyages, 2, hands), layout(HandStores))
        return cls(np.ones(voyages, bool), *rows)


@contextmanager
def under_way(world: World, passage: Passage, stores: Stores) -> Iterator[None]:
    """Gives a world the stores for one batch, and afterwards copies back what the fight has made of them."""
    voyage, parts = world.voyage, {"ships": stores.ships, "hands": stores.hands}
    world.on_a_voyage = True
    fill(voyage, side=passage.side, stop_count=len(passage.stops))
    fill(voyage, ship_count=stores.ships.shape[2], hand_count=stores.hands.shape[2])
    voyage.keeps_long, voyage.keeps_short = passage.keeps
    allot(voyage, voyagers=len(stores.goes_on), ships=stores.ships.size, hands=stores.hands.size + 1)
    array(voyage.voyagers)["goes_on"][: len(stores.goes_on)] = stores.goes_on
    for name, own in parts.items():
        own[:, BEFORE] = own[:, AFTER]
        array(getattr(voyage, name))[: own.size] = own.ravel()
    array(voyage.stowage)[:] = 0
    for index, (ship, first_hand, first_stop) in passage.stowed.items():
        fill(voyage.stowage[index], is_kept=True, ship=ship, first_hand=first_hand)
        fill(voyage.stowage[index], has_fought=first_stop is not None, first_stop=first_stop or 0)
    for at, (rest, repair) in enumerate(passage.stops):
        voyage.stops[at].rest = Rest[(rest or "none").upper()]
        pack_dice(voyage.stops[at].repair, repair)
    yield
    for name, own in parts.items():
        own[:] = array(getattr(voyage, name))[: own.size].reshape(own.shape)
    world.on_a_voyage = False
    array(world.fight.ships)["crew"]["disturbed"] = True  # so that the next fight restores every hand
