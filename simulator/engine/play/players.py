"""Begins a player character's turn with any death save, and counts the turn when it ends (P7)."""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.ending import is_over
from simulator.engine.basics.hands import count_use, is_standing
from simulator.engine.damage.death_saves import can_rise, save_on_turn
from simulator.engine.people.melee import may_strike
from simulator.engine.state.fight import IDLE, OUT_OF_ACTION, OUT_OF_REACH, Ship
from simulator.engine.state.world import World, crew_of, design_of


@leaf
def _acts_in(world: World, ship: Ship, who: int, place_hand: int) -> bool:
    return who == place_hand or (place_hand == NOBODY and not crew_of(world, ship, who).independent)


@leaf
def _can_reach_an_enemy(world: World, ship: Ship, who: int) -> bool:
    for skill in range(crew_of(world, ship, who).attack_count):
        for index in range(world.count.ships):
            for at_hull in (False, True):
                if may_strike(world, ship, who, skill, world.fight.ships[index], at_hull):
                    return True
    return False


@rare
def begin_players(world: World, ship: Ship, place_hand: int) -> None:
    """Rolls any death saves of the players who act at this place in the order."""
    for number in range(design_of(world, ship).first_player, design_of(world, ship).end_player):
        if _acts_in(world, ship, world.fixed.players[number].hand, place_hand) and not is_over(world):
            save_on_turn(world, ship, world.fixed.players[number].hand)


@rare
def end_players(world: World, ship: Ship, place_hand: int) -> None:
    """Counts unspent turns of this place's players as idle or out of action, unless the fight's end cut them short."""
    for number in range(design_of(world, ship).first_player, design_of(world, ship).end_player):
        who, is_busy = world.fixed.players[number].hand, world.fight.players[number].busy_in == world.fight.clock.rounds
        if is_busy or is_over(world) or not _acts_in(world, ship, who, place_hand):
            continue
        if ship.crew.hands[who].bonus_in == world.fight.clock.rounds:
            count_use(world, ship, who, ship.crew.hands[who].bonus_job)
        elif is_standing(world, ship, who):
            count_use(world, ship, who, IDLE)
            world.fight.players[number].turns[OUT_OF_REACH] += int(not _can_reach_an_enemy(world, ship, who))
        elif can_rise(world, ship.crew.hands[who]):
            count_use(world, ship, who, OUT_OF_ACTION)
