"""Saves a fight between two turns, with its captains' state. It can be played on in any world of its scenario."""

from simulator.core.jit.kernels import kernel, rare
from simulator.core.jit.records import Record
from simulator.engine.state.copying import copy_fight, take_up
from simulator.engine.state.fight import Fight
from simulator.engine.state.world import World
from strategies.memory import Captains, Memory, copy_captains


class Snapshot(Record):
    is_wanted: bool
    taken: bool
    steps: int  # of the script, that led to it
    captains: Captains
    fight: Fight


@kernel
def save(world: World, memory: Memory, into: Snapshot) -> None:
    into.taken, into.steps = True, world.script.position
    copy_fight(world, world.fight, into.fight)
    copy_captains(memory.captains, into.captains, world.count.ships)


@rare
def restore(world: World, memory: Memory, snapshot: Snapshot) -> None:
    take_up(world, snapshot.fight)
    copy_captains(snapshot.captains, memory.captains, world.count.ships)
