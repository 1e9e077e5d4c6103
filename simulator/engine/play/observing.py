"""Fills in the observation: all that a captain gets to see of the world."""

from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.observation import BOONS, CONCENTRATES, HEALS, ONLY_ARMED, Spending
from simulator.engine.basics.goals import is_open
from simulator.engine.basics.hands import captain_may_work, count_idle, is_aboard, is_free, next_hand, slot_of
from simulator.engine.damage.death_saves import can_rise
from simulator.engine.damage.hull import is_crippled
from simulator.engine.guns.gunnery import count_loaded
from simulator.engine.people.boons import may_bestow
from simulator.engine.people.healing import has_healing, healing_of
from simulator.engine.people.melee import foes_on, has_uses
from simulator.engine.people.reserves import is_kept_back, kept_of
from simulator.engine.play.effects import show_effects
from simulator.engine.state.fight import HIT_DICE, SLOTS, Plight, Ship
from simulator.engine.state.fixed import UNTIL_RECHARGED, Battery
from simulator.engine.state.status import Status, has_status, is_afloat, is_fighting
from simulator.engine.state.world import World, crew_of, design_of
from simulator.engine.station.command import may_push


@leaf
def show_ships(world: World, ship: Ship) -> None:
    """Shows everyone's place and state to this ship's captain."""
    fight = world.fight
    for index in range(world.count.ships):
        other, sighting = fight.ships[index], world.observation.sightings[index]
        sighting.x, sighting.y, sighting.heading = other.x, other.y, other.heading
        sighting.momentum, sighting.hull, sighting.turn_in = other.momentum, other.hull, other.turn_in
    world.observation.round_number, world.observation.wind = fight.round_number, fight.wind
    show_side(world, ship)


@leaf
def show_readied_guns(world: World) -> None:
    """Shows which facings of each ship have a readied gun, since its gunner can be seen from another deck."""
    for index in range(world.count.ships):
        ship, facings = world.fight.ships[index], 0
        if ship.guns.readied > 0:
            design = design_of(world, ship)
            for battery in range(design.load_count):
                facings |= int(ship.guns.batteries[battery].readied > 0) << design.batteries[battery].facing
        world.observation.sightings[index].readied = facings


@kernel
def show_conditions(world: World) -> None:
    for index in range(world.count.ships):
        ship, condition = world.fight.ships[index], world.observation.conditions[index]
        effects = ship.effects
        condition.anchored, condition.crippled = ship.anchored, is_crippled(world, ship)
        condition.may_push = world.rules.station and may_push(ship)
        condition.pushed = effects.pushed_in == world.fight.round_number
        condition.fair_wind = int(effects.surge + effects.next_surge + effects.fair_wind.rounds > 0)
        condition.foul_wind = int(effects.foul_wind.rounds > 0)
        condition.guarded = effects.braced or effects.barrier.rounds > 0 or effects.lookout != NOBODY
        condition.taken, condition.reloading = ship.tally.taken, _turns_reloading(world, ship)
        condition.wounds, condition.spent = _wounds_and_spent(world, ship) if ship.crew.disturbed else (0, 0)


@leaf
def _turns_reloading(world: World, ship: Ship) -> int:
    design, round_number, turns = design_of(world, ship), world.fight.round_number, 0
    has_had_turn = ship.turn_in == round_number and ship.index != world.observation.me
    for index in range(design.battery_count):
        battery = design.batteries[index]
        for gun in range(battery.first_gun, battery.first_gun + (0 if battery.plain else battery.guns)):
            loaded_in = ship.guns.each[gun].loaded_in
            turns += (
                battery.recharge // 2
                if loaded_in > UNTIL_RECHARGED
                else max(loaded_in - round_number - has_had_turn, 0)
            )
    return turns


@leaf
def _wounds_and_spent(world: World, ship: Ship) -> tuple[int, int]:
    wounds = spent = 0
    for who in range(design_of(world, ship).hand_count):
        hand, crew = ship.crew.hands[who], crew_of(world, ship, who)
        wounds += crew.hp - hand.hp
        spent += crew.energy - hand.energy
        for skill in range(crew.attack_count):
            spent += hand.spent[skill]
        for place in range(SLOTS, HIT_DICE if design_of(world, ship).has_skills else 0):
            spent += hand.spent[place]
    return wounds, spent


@leaf
def show_side(world: World, ship: Ship) -> None:
    world.observation.me = ship.index
    if world.scratch.shown_at[ship.side] != world.fight.clock.changes:
        _show_changes(world, ship.side)


@kernel
def _show_changes(world: World, number: int) -> None:
    """Shows what seldom changes: who is for and against a side, and which obstacles stand."""
    fight = world.fight
    side = world.observation.sides[number]
    world.scratch.shown_at[number], side.enemy_count = fight.clock.changes, 0
    for index in range(world.count.ships):
        other, sighting = fight.ships[index], world.observation.sightings[index]
        sighting.afloat, sighting.fighting = is_afloat(other), is_fighting(other)
        sighting.awaited, sighting.fleeing = has_status(other, Status.AWAITED), other.fleeing
        sighting.stranded_on = NOBODY
        if other.crew.away > 0:
            _show_stranded(world, other)
        side.foes[index] = foes_on(world, other, number)
        side.friends[index] = (other.crew.on_deck[index] + other.crew.visitors) * sighting.afloat - side.foes[index]
        side.enemies[side.enemy_count] = index
        side.enemy_count += int(sighting.fighting and other.side != number)
    for index in range(world.count.obstacles):
        world.observation.rocks[index].standing = fight.standing[index] == 1
    world.observation.open_goals = 0
    for goal in range(world.count.goals):
        world.observation.open_goals |= int(is_open(world, goal)) << goal
    for index in range(world.count.ships if world.rules.has_effects else 0):
        show_effects(world, fight.ships[index])


@rare
def _show_stranded(world: World, ship: Ship) -> None:
    sighting, design = world.observation.sightings[ship.index], design_of(world, ship)
    sighting.stranded, sighting.stranded_player = 0, False
    for deck in range(world.count.ships):
        is_idle = deck != ship.index and foes_on(world, world.fight.ships[deck], ship.side) == 0
        if is_idle and ship.crew.on_deck[deck] > sighting.stranded:
            sighting.stranded_on, sighting.stranded = deck, ship.crew.on_deck[deck]
    for number in range(design.first_player, design.end_player):
        hand = ship.crew.hands[world.fixed.players[number].hand]
        sighting.stranded_player |= hand.plight == Plight.FIT and hand.deck == sighting.stranded_on


@leaf
def show_hands(world: World, ship: Ship) -> None:
    """Shows who has an action left, and clears the orders."""
    design = design_of(world, ship)
    observation = world.observation
    world.orders.count = observation.kept = observation.posted = 0
    if ship.crew.disturbed | design.has_skills:
        _show_people(world, ship)
    else:
        observation.captain_slot = 1
    for slot in range(design.crew_count + 1):
        observation.idle[slot] = ship.crew.idle[slot]
    observation.captain_works = captain_may_work(world, ship)
    observation.carpenters_left = world.rules.carpenter_limit - world.fight.turn.carpenters


@leaf
def show_deck(world: World, ship: Ship) -> None:
    """Shows the hands and guns that a ship has left on its turn."""
    show_hands(world, ship)
    world.observation.braced = ship.effects.braced
    for battery in range(design_of(world, ship).battery_count):
        world.observation.loaded[battery] = ship.guns.batteries[battery].loaded


@leaf
def show_guns_to_come(world: World, ship: Ship) -> None:
    """Shows, before initiative, how many guns will be loaded on the ship's turn."""
    design = design_of(world, ship)
    for index in range(design.battery_count):
        battery = design.batteries[index]
        world.observation.loaded[index] = battery.guns if battery.plain else _count_reloaded(world, ship, battery)


@kernel
def _count_reloaded(world: World, ship: Ship, battery: Battery) -> int:
    """Returns how many of a battery's guns will be loaded, with readied ones, which are let go as the turn starts."""
    loaded = 0
    for gun in range(battery.first_gun, battery.first_gun + battery.guns):
        loaded += int(ship.guns.each[gun].loaded_in <= world.fight.round_number)
    return loaded


@leaf
def show_offer(world: World) -> None:
    """Shows a copy of the offer, since a captain may write in it. Fields just set are faster to copy one by one."""
    offer, shown = world.fight.turn.offer, world.observation.offer
    shown.spaces, shown.turn_limit, shown.edge, shown.code = offer.spaces, offer.turn_limit, offer.edge, offer.code


@leaf
def show_rig(world: World, ship: Ship) -> None:
    """Shows what holds for a whole turn, or matters only as it starts: the anchor, the surge, the push, who steers."""
    observation = world.observation
    observation.anchored, observation.stuck = ship.anchored, is_crippled(world, ship)
    observation.surging = ship.effects.surge + ship.effects.fair_wind.rounds + ship.effects.foul_wind.rounds > 0
    observation.pushed = ship.effects.pushed_in == world.fight.round_number
    can_steer = ship.crew.controller != NOBODY and (
        not ship.crew.disturbed or is_free(world, ship, ship.crew.controller)
    )
    observation.controller = slot_of(ship, ship.crew.controller) if can_steer else NOBODY


@rare
def _show_people(world: World, ship: Ship) -> None:
    design = design_of(world, ship)
    if ship.crew.disturbed:
        count_idle(world, ship)
    world.observation.captain_slot = (
        ship.crew.hands[ship.crew.captain].entry + 1 if ship.crew.captain != NOBODY else NOBODY
    )
    for slot in range(design.crew_count + 1):
        who = next_hand(world, ship, slot) if ship.crew.idle[slot] > 0 else NOBODY
        world.observation.armed[slot] = _armed(world, ship, who) if who != NOBODY else 0
        world.observation.energy[slot] = _energy_to_spend(world, ship, who) if who != NOBODY else 0
    if design.casts_on_turn:
        _show_techniques(world, ship)
    if design.has_healers:
        _show_wounded(world, ship.side, ship.index)
    for entry in range(design.crew_count):
        crew, waiting = design.crews[entry], 0
        if crew.independent:
            for who in range(crew.first, crew.end):
                waiting += int(is_aboard(ship, who) and ship.crew.hands[who].acted != world.fight.clock.rounds)
        world.observation.waiting[entry + 1] = waiting


@kernel
def _armed(world: World, ship: Ship, who: int) -> int:
    """Returns a bit for each skill that a hand can pay for now. Their own healing is left out while it is a waste."""
    hand, crew = ship.crew.hands[who], crew_of(world, ship, who)
    armed = ONLY_ARMED * (world.fight.turn.spending == Spending.BONUS_ACTION) | CONCENTRATES * (hand.boon != NOBODY)
    for skill in range(crew.attack_count):
        armed |= int(has_uses(world, ship, who, skill)) << skill
    for skill in range(crew.heal_count):
        healing = healing_of(world, ship, who, skill)
        is_wasted = healing.on_self and crew.hp - hand.hp < max(healing.amount.average + healing.amount.bonus, 1)
        armed |= int(has_healing(world, ship, who, skill) and not is_wasted) << HEALS + skill
    for skill in range(crew.boon_count):
        armed |= int(may_bestow(world, ship, who, skill)) << BOONS + skill
    for skill in range(SLOTS if world.on_a_voyage else 0):
        armed ^= int((armed >> skill) & 1 == 1 and is_kept_back(world, ship, who, skill)) << skill
    return armed


@leaf
def _energy_to_spend(world: World, ship: Ship, who: int) -> int:
    return max(ship.crew.hands[who].energy - kept_of(world, ship, crew_of(world, ship, who).energy, False), 0)


@kernel
def _show_wounded(world: World, side: int, deck: int) -> None:
    observation = world.observation
    observation.down = observation.dying = observation.failing = observation.worst_wound = 0
    for index in range(world.count.ships):
        owner = world.fight.ships[index]
        for who in range(design_of(world, owner).hand_count if owner.side == side and owner.crew.disturbed else 0):
            hand, whole = owner.crew.hands[who], crew_of(world, owner, who).hp
            if hand.deck == deck and can_rise(world, hand):
                observation.down += 1
                observation.dying += int(hand.plight == Plight.DYING)
                observation.failing += int(
                    hand.plight == Plight.DYING and world.fight.players[hand.player].failures > 0
                )
            if hand.deck == deck and hand.plight == Plight.FIT:
                observation.worst_wound = max(observation.worst_wound, whole - hand.hp)


@kernel
def show_hand(world: World, ship: Ship, who: int) -> None:
    """Shows what a hand who acts alone can see, and clears the orders."""
    design = design_of(world, ship)
    observation, hand = world.observation, ship.crew.hands[who]
    world.orders.count = 0
    show_ships(world, ship)
    observation.stuck = is_crippled(world, ship)
    person = observation.person
    person.slot, person.deck, person.hp = hand.entry + 1, hand.deck, hand.hp
    person.armed, person.energy = _armed(world, ship, who), _energy_to_spend(world, ship, who)
    person.spending, person.is_early = world.fight.turn.spending, False
    _show_techniques(world, ship)
    if design.has_healers or world.count.players > 0:  # any hand may tend a player
        _show_wounded(world, ship.side, hand.deck)
    for position in range(design.battery_count):
        observation.loaded[position] = count_loaded(world, ship, design.batteries[position])


@kernel
def _show_techniques(world: World, ship: Ship) -> None:
    """Shows the barriers and winds in force, and how many guns could take an infusion."""
    design, observation = design_of(world, ship), world.observation
    for index in range(world.count.ships):
        other, sighting = world.fight.ships[index], observation.sightings[index]
        sighting.barrier = other.effects.barrier.rounds > 0
        sighting.fair_wind, sighting.foul_wind = other.effects.fair_wind.rounds > 0, other.effects.foul_wind.rounds > 0
    for position in range(design.battery_count):
        battery, plain = design.batteries[position], 0
        for gun in range(battery.first_gun, battery.first_gun + battery.guns):
            plain += int(ship.guns.each[gun].infusion == NOBODY)
        observation.infusable[position] = plain
