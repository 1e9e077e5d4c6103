"""Sets a world's fight up as a position says, by the engine's own functions, and keeps it for each engagement."""

from simulator.core import limits
from simulator.core.jit.records import NOBODY, allot, array, fill
from simulator.core.protocol.effects import SUMMED, Stat
from simulator.engine.basics.castings import begin_casting
from simulator.engine.basics.effects import multiply_out, shift
from simulator.engine.basics.hands import appoint_controller, count_on_deck, muster
from simulator.engine.basics.initiative import TIES
from simulator.engine.basics.leaving import record_loss
from simulator.engine.guns.ready import ready_shot
from simulator.engine.momentum.officers import brace
from simulator.engine.people.techniques import casting_on
from simulator.engine.play.start import reset_fight
from simulator.engine.state.copying import copy_fight
from simulator.engine.state.endings import End
from simulator.engine.state.fight import SLOTS, SURGES, GoalState, Plight, Ship
from simulator.engine.state.fixed import UNTIL_RECHARGED
from simulator.engine.state.status import Status, is_afloat, set_status
from simulator.engine.state.world import World
from simulator.model.combatant import Combatant
from simulator.model.position.in_force import Casting, Held
from simulator.model.position.people import HandState, boon_number, skills_of
from simulator.model.position.reading import Position, ShipState, position_of
from simulator.model.scenario import Scenario
from simulator.model.state import AFLOAT, Mood

STATUSES = {status.name.lower(): status for status in Status} | {"escaped": Status.SAFE}
PLIGHTS = {"standing" if plight == Plight.FIT else plight.name.lower(): plight for plight in Plight}
_LOST_AS = {"hulk": End.CAPTURED, "surrendered": End.SURRENDERED, "sunk": End.SUNK, "fled": End.FLED}


def pack_position(world: World, scenario: Scenario) -> None:
    position, fight = position_of(scenario), world.fight
    reset_fight(world)
    fight.clock.rounds = fight.round_number = min(scenario.round, scenario.max_rounds) - (not position.order)
    fight.closed_round = fight.round_number - bool(position.order)
    fight.clock.turns = fight.clock.began = 1  # as 0 is the stamp of what has never happened
    fight.clock.rounds += 1
    fight.awaited = sum(state.status == "awaited" for state in position.ships)
    for at, rock in enumerate(sorted(scenario.obstacles, key=lambda rock: rock.at)):
        fight.standing[at] = int(not rock.destroyed)
    for number in scenario.goals_lost:
        fight.goals[number - 1] = GoalState.CLOSED
    for index, state in enumerate(position.ships):
        set_status(fight.ships[index], STATUSES[state.status])
    for index, (combatant, state) in enumerate(zip(scenario.combatants, position.ships, strict=True)):
        ship = fight.ships[index]
        _pack_hull(world, ship, combatant, position)
        _pack_company(world, ship, position)
        _pack_orders(world, ship, combatant, state)
        _pack_guns(world, ship, state, scenario.round + int(_has_acted(position, index, None)))
        for each in state.in_force if state.status in AFLOAT else ():
            _pack_in_force(world, ship, each)
        _pack_mood(world, index, combatant.mood or Mood(), position)
    _pack_order(world, position)
    world.rules.is_resumed = True
    allot(world.position, ships=world.count.ships)
    copy_fight(world, fight, world.position)


def _has_acted(position: Position, ship: int, who: int | None) -> bool:
    return bool(position.order) and (ship, who) not in position.order


def _pack_hull(world: World, ship: Ship, combatant: Combatant, position: Position) -> None:
    status, now = position.ships[ship.index].status, world.fight.closed_round + 1
    fill(ship, escaped=status == "escaped", taken=position.is_taken(ship.index))
    if status in ("fighting", "awaited"):
        ship.fleeing = combatant.fleeing or ship.hull <= world.fixed.designs[ship.index].flee_at
    else:
        fill(ship, momentum=0, fleeing=combatant.fleeing)
        is_prize = status == "sunk" and combatant.taken
        record_loss(world, ship, End.CAPTURED if is_prize else _LOST_AS.get(status, End.FAILED))
    ship.turn_in = now - int(status != "fighting" or not _has_acted(position, ship.index, None))


def _pack_company(world: World, ship: Ship, position: Position) -> None:
    state, crew, scenario = position.ships[ship.index], ship.crew, position.scenario
    muster(world, ship)
    crew.on_deck[ship.index], crew.captain = 0, NOBODY if state.captain is None else state.captain
    has_failed = any(
        own.status == "withdrawn" for own in scenario.combatants if own.side == scenario.combatants[ship.index].side
    )
    for who, own in enumerate(state.hands):
        hand, deck = crew.hands[who], world.fight.ships[own.deck]
        _pack_hand(world, ship, who, own)
        has_acted = _has_acted(position, ship.index, who if scenario.odds.is_independent(own.crew) else None)
        is_busy = own.acted if own.acted is not None else has_acted or who == state.lookout
        hand.acted = world.fight.clock.rounds * int(is_busy and bool(position.order))
        if own.status == "standing" and (is_afloat(deck) or state.status == "awaited"):
            count_on_deck(world, ship, own.deck, 1)
        else:
            ship.tally.saved += int(own.status in ("standing", "prisoner", "overboard", "gone"))
        if hand.player != NOBODY:
            is_lost = has_failed or (state.status == "surrendered" and own.deck == ship.index)
            successes, failures = own.death_saves
            player = world.fight.players[hand.player]
            fill(player, went_down=own.went_down, beyond_help=is_lost, successes=successes, failures=failures)
    combatant = scenario.combatants[ship.index]
    is_marked = combatant.people or combatant.lookout or any(hand.boon_from for hand in state.hands)
    crew.disturbed = bool(is_marked or state.status not in ("fighting", "awaited"))
    appoint_controller(world, ship)


def _pack_hand(world: World, ship: Ship, who: int, own: HandState) -> None:
    hand, spent = ship.crew.hands[who], [own.spent.get(label, 0) for label in skills_of(own.crew)]
    fill(hand, plight=PLIGHTS[own.status], hp=own.hp, deck=own.deck, energy=own.energy)
    fill(hand, prone=own.prone, disabled=own.disabled, inspired=world.fight.clock.engagements * own.inspired)
    ship.crew.morale_waiting += int(own.inspired)
    hand.spent[list(own.crew.skills)], hand.spent[SURGES] = spent, own.surges_spent
    hand.spent[SLOTS : SLOTS + len(own.slots_spent)] = own.slots_spent
    fill(hand, ac_bonus=own.ac_bonus, reacted_in=world.fight.clock.rounds * own.reacted)
    if own.boon_from:
        hand.boon_from = own.boon_from[0] * limits.HANDS + own.boon_from[1]
    if own.boon and (boon := boon_number(own)) is not None:
        hand.boon, hand.boon_rounds = boon, own.boon.rounds or own.crew.boons[boon].rounds


def _pack_orders(world: World, ship: Ship, combatant: Combatant, state: ShipState) -> None:
    """Packs what her officers have ordered, as far as the ruleset has it."""
    effects = ship.effects
    if not world.rules.station:
        fill(effects, next_surge=combatant.full_speed, feet=combatant.feet_over)
        if combatant.braced:
            brace(world, ship, NOBODY)
        return
    effects.pushes = effects.pushes if combatant.pushes_left is None else min(combatant.pushes_left, effects.pushes)
    effects.pushed_in = world.fight.round_number * combatant.pushed
    if state.lookout is not None:
        effects.lookout = state.lookout
        shift(ship, Stat.AC, world.rules.lookout_ac)


def _pack_guns(world: World, ship: Ship, state: ShipState, next_turn: int) -> None:
    for number, own in enumerate(state.guns):
        gun = ship.guns.each[number]
        gun.loaded_in = UNTIL_RECHARGED + 1 if own.is_recharging else 0 if own.wait is None else next_turn + own.wait
        gun.infusion = NOBODY if own.infusion is None else own.infusion
        if own.gunner is not None and state.status == "fighting":
            ready_shot(world, ship, own.gunner, world.fixed.designs[ship.index].batteries[own.load], number)


def _pack_in_force(world: World, ship: Ship, each: Held | Casting) -> None:
    owner, design = world.fight.ships[each.owner], world.fixed.designs[each.owner]
    if isinstance(each, Casting):
        casting = casting_on(ship, owner, design.techniques[each.technique])
        begin_casting(world, ship, casting, owner, each.caster, each.technique)
        casting.rounds = each.rounds
        return
    design.start.settled |= int(each.owner == ship.index) << each.row
    if each.amounts is not None:
        amounts = array(design.effects[each.row].changes)["point"][:SUMMED] * each.amounts
        fill(ship.held[ship.effects.held_count], owner=each.owner, row=each.row, turns=each.rounds, amounts=amounts)
        ship.effects.held_count += 1
        array(ship.effects.plus)[:] += amounts
        multiply_out(world, ship)


def _pack_mood(world: World, index: int, mood: Mood, position: Position) -> None:
    into, quarry = world.fixed.designs[index].start.mood, position.ships[index].quarry
    fill(into, quarry=NOBODY if quarry is None else quarry, stage=mood.phase - 1, behind=mood.behind, lull=mood.lull)
    fill(into, first_strength=mood.first_strength, lowest=mood.least_strength * bool(mood.first_strength))
    wounds = sum(hand.crew.hp - hand.hp for state in position.ships for hand in state.hands)
    into.harm = NOBODY if mood.harmed else wounds


def _pack_order(world: World, position: Position) -> None:
    fight, counts = world.fight, position.initiative
    places = list(counts)
    values = [round((count or 0) * TIES) for count in counts.values()]
    first = sorted(set(range(len(places))) - set(map(places.index, position.order)), key=lambda at: (-values[at], at))
    fight.order[: len(places)] = [*first, *map(places.index, position.order)]
    fight.initiative[: len(places)], fight.next_place = values, len(first) if position.order else NOBODY
    if not any(count is not None for count in counts.values()):
        world.rules.draws_order = bool(position.order)
        world.rules.first_rolled = 1 if position.order else fight.round_number + 1
    elif not position.order:
        world.rules.first_rolled = 0
