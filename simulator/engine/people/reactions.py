"""Answers a personal attack with its victim's reaction. One that would help is always taken (P12)."""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.observation import REACTIONS
from simulator.engine.basics.hands import is_surprised
from simulator.engine.basics.spending import has_left, spend
from simulator.engine.people.reserves import is_kept_back
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import Reaction
from simulator.engine.state.log import Event, log_values
from simulator.engine.state.world import World, crew_of, design_of


@leaf
def reaction_of(world: World, owner: Ship, who: int, skill: int) -> Reaction:
    return design_of(world, owner).reactions[crew_of(world, owner, who).reactions[skill]]


@rare
def best_reaction(world: World, owner: Ship, who: int, hit_by: int) -> int:
    """Returns the first reaction that turns a hit into a miss, or else the first that halves it; or NOBODY.

    `hit_by` is how far the roll beat the victim's own AC.
    """
    hand, found = owner.crew.hands[who], NOBODY
    has_had_no_turn = is_surprised(world, owner) and hand.acted != world.fight.clock.rounds
    if hand.reacted_in == world.fight.clock.rounds or has_had_no_turn:
        return NOBODY
    for skill in range(crew_of(world, owner, who).reaction_count):
        if has_left(world, owner, who, REACTIONS + skill) and not is_kept_back(world, owner, who, REACTIONS + skill):
            reaction = reaction_of(world, owner, who, skill)
            if reaction.ac > hit_by:
                return skill
            found = skill if reaction.halves and found == NOBODY else found
    return found


@rare
def react(world: World, owner: Ship, who: int, skill: int) -> None:
    hand, slot = owner.crew.hands[who], spend(world, owner, who, REACTIONS + skill)
    hand.reacted_in, hand.ac_bonus = (
        world.fight.clock.rounds,
        max(hand.ac_bonus, reaction_of(world, owner, who, skill).ac),
    )
    log_values(world.log, Event.REACTION, owner.index, who, NOBODY, (skill, slot))
