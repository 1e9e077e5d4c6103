"""Begins an engagement: seeds its dice, and resets each ship."""

from simulator.core import limits
from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.effects import SUMMED
from simulator.core.protocol.observation import Spending
from simulator.core.protocol.orders import JOBS
from simulator.core.random_numbers import Stream, randrange, seed_stream, split_stream
from simulator.engine.basics.effects import review_standing_effects
from simulator.engine.basics.ending import is_over, judge
from simulator.engine.basics.initiative import draw_order
from simulator.engine.basics.luck import clear_luck
from simulator.engine.basics.placement import take_places
from simulator.engine.damage.hull import check_flight, is_crippled
from simulator.engine.play.voyage import take_on_stores
from simulator.engine.state.copying import take_up
from simulator.engine.state.endings import NOT_YET, End
from simulator.engine.state.fight import SPENDS, TURN_USES, DiceStreams, GoalState, Player, Plight, Ship, Tally
from simulator.engine.state.fixed import OPEN
from simulator.engine.state.log import Event, log_values
from simulator.engine.state.status import Status, has_status, is_afloat, set_status
from simulator.engine.state.world import World, crew_of, design_of
from strategies import captain
from strategies.memory import Memory
from strategies.planning.plans import Plans


@kernel
def begin_engagement(world: World, plans: Plans, memory: Memory, seed: int, engagement: int) -> None:
    """Starts a fight. Its dice depend on the seed and its number alone, so that it plays the same in any batch."""
    fight, rules = world.fight, world.rules
    if rules.is_resumed:
        take_up(world, world.position)
    else:
        reset_fight(world)
    seed_dice(world, memory, seed, engagement)
    world.log.round_number = world.log.turn = 0
    fight.wind = randrange(fight.rng, 6) if rules.wind == OPEN else rules.wind
    take_places(world)
    clear_luck(world)
    if world.on_a_voyage:
        take_on_stores(world)
    for index in range(world.count.ships):
        ship = fight.ships[index]
        values = (ship.x, ship.y, ship.heading, fight.wind, ship.hull, ship.momentum, int(ship.anchored))
        event = Event.AWAITED if has_status(ship, Status.AWAITED) else Event.START
        log_values(world.log, event, index, NOBODY, NOBODY, values)
    for index in range(world.count.ships if rules.closes_rounds and not rules.is_resumed else 0):
        check_flight(world, fight.ships[index])
    for index in range(world.count.ships if rules.has_effects else 0):
        ship = fight.ships[index]
        if is_afloat(ship):
            review_standing_effects(world, ship, design_of(world, ship).start.settled)
    captain.begin_engagement(plans, memory, engagement)
    if rules.is_resumed:
        _resume(world, plans, memory)
    if (rules.is_resumed or world.on_a_voyage) and not is_over(world):
        judge(world)


@leaf
def reset_fight(world: World) -> None:
    """Puts all as it is before round 1, but for what is drawn by lot."""
    fight = world.fight
    fight.clock.engagements += 1
    fight.clock.changes += 1
    fight.clock.began = fight.clock.turns
    fight.round_number = fight.readied = fight.losses = fight.closed_round = fight.awaited = fight.rolls = 0
    fight.next_place = fight.winner = fight.first_mover = NOBODY
    fight.turn.spending, fight.turn.swung = Spending.ACTION.value, False
    fight.ending = End.STALEMATE.value if world.rules.stalemate else NOT_YET
    for index in range(world.count.obstacles):
        fight.standing[index] = 1
    for index in range(world.count.goals):
        fight.goals[index] = GoalState.OPEN.value
    for index in range(world.count.players):
        _clear_player(fight.players[index])
    for index in range(world.count.ships):
        _refit(world, fight.ships[index])


@rare
def _resume(world: World, plans: Plans, memory: Memory) -> None:
    """Settles what a position leaves open, and reminds each captain of the fight so far."""
    world.log.round_number = world.fight.round_number
    if world.rules.draws_order:
        draw_order(world)
    for index in range(world.count.ships):
        captain.take_up(plans, memory, index, world.fixed.designs[index].start.mood)


@kernel
def seed_dice(world: World, memory: Memory, seed: int, engagement: int) -> None:
    root = world.scratch.root
    seed_stream(root, seed)
    split_stream(root, root, engagement)
    split_stream(world.fight.rng, root, limits.COMBATANTS)
    split_stream(memory.captains.rng, root, limits.COMBATANTS + 1)
    split_stream(world.fight.weather, root, limits.COMBATANTS + 2)
    for index in range(world.count.ships):
        _split_dice(world.fight.ships[index].dice, root, index)


@leaf
def _split_dice(dice: DiceStreams, root: Stream, index: int) -> None:
    split_stream(dice.people, root, index)
    streams = dice.initiative, dice.sailing, dice.attack, dice.damage, dice.crash, dice.repair, dice.morale, dice.people
    split_stream(dice.effects, dice.people, len(streams))
    for purpose in range(len(streams)):
        split_stream(streams[purpose], dice.people, purpose)


@leaf
def _refit(world: World, ship: Ship) -> None:
    design, effects = design_of(world, ship), ship.effects
    set_status(ship, Status.AWAITED if design.start.arrives > 1 else Status.FIGHTING)
    world.fight.awaited += int(design.start.arrives > 1)
    ship.hull, ship.anchored = design.start.hull, design.start.anchored
    ship.fleeing = ship.escaped = ship.taken = False
    ship.momentum = 0 if is_crippled(world, ship) else design.start.momentum
    ship.turn_in = ship.lost_at = 0
    effects.pushed_in = effects.surge = effects.next_surge = effects.feet = 0
    effects.barrier.rounds = effects.fair_wind.rounds = effects.foul_wind.rounds = 0
    effects.lookout, effects.braced = NOBODY, False
    effects.held_count, effects.pushes = 0, world.fixed.figures.pushes
    for stat in range(SUMMED):
        effects.plus[stat], effects.times[stat] = 0, 1.0
    _clear(ship.tally)
    for source in range(design.source_count):
        ship.dealt_by[source] = 0
    ship.guns.readied = 0
    for battery in range(design.load_count):
        ship.guns.batteries[battery].readied = 0
    for number in range(design.gun_count):
        gun = ship.guns.each[number]
        gun.loaded_in, gun.gunner, gun.infusion = 0, NOBODY, NOBODY
    _bring_crew_aboard(world, ship)


@leaf
def _clear(tally: Tally) -> None:
    tally.dealt = tally.taken = tally.repaired = tally.turns = tally.turns_in_irons = 0
    tally.shots = tally.side_shots = tally.hits = tally.glances = 0
    tally.crashes = tally.crash_damage = tally.saved = tally.cut_down = tally.boardings = 0
    for job in range(JOBS):
        tally.jobs[job] = 0


@leaf
def _clear_player(player: Player) -> None:
    player.went_down = player.beyond_help = False
    for use in range(TURN_USES):
        player.turns[use] = 0


@leaf
def _bring_crew_aboard(world: World, ship: Ship) -> None:
    design, crew = design_of(world, ship), ship.crew
    crew.away = crew.visitors = crew.morale_waiting = 0
    crew.captain, crew.controller = 0 if design.hand_count > 0 else NOBODY, design.first_controller
    for deck in range(world.count.ships):
        crew.on_deck[deck] = design.hand_count if deck == ship.index else 0
    if crew.disturbed:
        _restore_hands(world, ship)


@kernel
def _restore_hands(world: World, ship: Ship) -> None:
    ship.crew.disturbed = False
    for who in range(design_of(world, ship).hand_count):
        hand, crew = ship.crew.hands[who], crew_of(world, ship, who)
        hand.hp, hand.energy, hand.deck = crew.hp, crew.energy, ship.index
        hand.plight, hand.disabled, hand.prone = Plight.FIT.value, False, False
        hand.boon = hand.boon_from = NOBODY
        hand.ac_bonus = 0
        for place in range(SPENDS if design_of(world, ship).has_skills or world.on_a_voyage else 0):
            hand.spent[place] = 0
