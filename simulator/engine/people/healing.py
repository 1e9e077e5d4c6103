"""Gives healing and first aid to whoever needs it most on the healer's deck (P7)."""

from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.observation import HEALS
from simulator.engine.basics.rolls import check, roll_dice, use_help
from simulator.engine.basics.spending import may_use, spend
from simulator.engine.damage.casualties import rise
from simulator.engine.damage.death_saves import can_rise, make_stable
from simulator.engine.state.fight import Plight, Ship
from simulator.engine.state.fixed import Healing
from simulator.engine.state.log import Check, Event, Purpose, log_values
from simulator.engine.state.world import World, crew_of, design_of

DOWN = 4.0  # the least need of one who is down
MEDICINE_DC = 10


@leaf
def healing_of(world: World, ship: Ship, who: int, skill: int) -> Healing:
    return design_of(world, ship).heals[crew_of(world, ship, who).heals[skill]]


@leaf
def has_healing(world: World, ship: Ship, who: int, skill: int) -> bool:
    return 0 <= skill < crew_of(world, ship, who).heal_count and may_use(world, ship, who, HEALS + skill)


@rare
def may_heal(world: World, ship: Ship, who: int, skill: int) -> bool:
    return has_healing(world, ship, who, skill) and _patient_for(world, ship, who, skill)[1] != NOBODY


@leaf
def _patient_for(world: World, ship: Ship, who: int, skill: int) -> tuple[int, int]:
    if healing_of(world, ship, who, skill).on_self:
        return ship.index, who if need_of(world, ship, who) > 0 else NOBODY
    return _patient(world, ship.side, ship.crew.hands[who].deck)


@rare
def heal(world: World, ship: Ship, who: int, skill: int) -> None:
    dice, slot = healing_of(world, ship, who, skill).amount, spend(world, ship, who, HEALS + skill)
    index, patient = _patient_for(world, ship, who, skill)
    owner = world.fight.ships[index]
    hand, rolled = owner.crew.hands[patient], roll_dice(world, ship.dice.people, dice, 1, Purpose.HEALING) + dice.bonus
    restored = min(max(rolled, 0), crew_of(world, owner, patient).hp - hand.hp)
    hand.hp += restored
    world.fight.clock.changes += world.rules.has_effects  # captains then see hit points
    log_values(world.log, Event.HEAL, ship.index, who, index, (skill, restored, patient, hand.hp, slot))
    if hand.plight != Plight.FIT and restored > 0:
        rise(world, owner, patient)


@rare
def may_stabilise(world: World, ship: Ship, who: int) -> bool:
    index, patient = _patient(world, ship.side, ship.crew.hands[who].deck)
    return patient != NOBODY and world.fight.ships[index].crew.hands[patient].plight == Plight.DYING


@rare
def stabilise(world: World, ship: Ship, who: int) -> None:
    index, patient = _patient(world, ship.side, ship.crew.hands[who].deck)
    log_values(world.log, Event.TEND, ship.index, who, index, (patient,))
    bonus, edge = crew_of(world, ship, who).medicine, int(use_help(world, ship, who))
    if check(world, ship, who, Check.MEDICINE, ship.dice.people, bonus, MEDICINE_DC, edge):
        make_stable(world, world.fight.ships[index], patient)


@kernel
def _patient(world: World, side: int, deck: int) -> tuple[int, int]:
    """Returns the ship and hand of a side who most needs care on a deck, the first listed among equals; or NOBODY."""
    index = patient = NOBODY
    most = 0.0
    for number in range(world.count.ships):
        owner = world.fight.ships[number]
        for who in range(design_of(world, owner).hand_count if owner.side == side else 0):
            if owner.crew.hands[who].deck == deck and need_of(world, owner, who) > most:
                index, patient, most = number, who, need_of(world, owner, who)
    return index, patient


@leaf
def need_of(world: World, owner: Ship, who: int) -> float:
    """Ranks need: the dying first, by failed saves; then the stable; then players; then others, by the share lost."""
    hand = owner.crew.hands[who]
    if can_rise(world, hand):
        return DOWN + (hand.plight == Plight.DYING) * (1 + world.fight.players[hand.player].failures)
    lost = 1 - hand.hp / crew_of(world, owner, who).hp
    return lost + (hand.player != NOBODY) if hand.plight == Plight.FIT and lost > 0 else 0.0
