"""Caches the best moves from each pose, for when it comes again."""

from simulator.core.grid import FACINGS, steps
from simulator.core.jit.kernels import kernel, leaf, prefetch
from simulator.core.jit.records import NOBODY
from simulator.core.limits import MOST_TURNS, SPEED
from simulator.core.protocol.observation import rocks_near
from simulator.core.random_numbers import slot_for
from strategies.encounter.sparing import must_spare
from strategies.memory import FIRST_CACHED, MOST_IMPATIENCE, UNCACHED
from strategies.movement.end_values import has_errand
from strategies.movement.hazards import reach_of
from strategies.movement.table_lookup import layer_for, second_enemy
from strategies.planning.plans import KEYED, POSES, Plan
from strategies.situation import Situation, distance_to, has_moved, offset_to

PROBES = 8
KEYED_PLANS = 1000  # more would not fit in a key
USUAL = 2047  # in place of an offer's code


@leaf
def cache_key(situation: Situation, lengths: int, code: int, limit: int, edge: int) -> int:
    """Packs all that a choice depends on into at most 63 bits, if that is just one enemy nearby; else returns 0."""
    return _with_offer(_pose_key(situation, lengths), code, limit, edge)


@leaf
def cache_slot(situation: Situation, key: int) -> int:
    """Returns the cache slot that holds a key, or a blank one near its place, or failing both, one to overwrite."""
    if key == 0:
        return UNCACHED
    first = _first_slot(situation, key)
    for probe in range(PROBES):
        held = situation.memory.move_cache[first ^ probe].key
        if held == key or held == 0:
            return first ^ probe
    return first ^ (PROBES - 1)


@leaf
def _first_slot(situation: Situation, key: int) -> int:
    return FIRST_CACHED + slot_for(key, situation.plans.cache_bits)


@leaf
def is_crowded(situation: Situation) -> bool:
    return situation.summary.combatants > 2 or situation.observation.rock_count + situation.summary.goal_count > 0


@kernel
def _has_neighbours(situation: Situation, lengths: int) -> bool:
    """Returns whether anything but the quarry is near enough to matter."""
    observation, reach = situation.observation, reach_of(lengths)
    for other in range(situation.summary.combatants):
        near = observation.sightings[other].afloat and distance_to(situation, other) <= reach + 1
        if near and other != situation.me and other != situation.quarry:
            return True
    for index in rocks_near(observation, situation.ship.x, reach):
        rock = observation.rocks[index]
        if steps(situation.grid, rock.x - situation.ship.x, rock.y - situation.ship.y) <= reach:
            return True
    return second_enemy(situation) != NOBODY


@leaf
def _pose_key(situation: Situation, lengths: int) -> int:
    ship, enemy, (dx, dy) = situation.ship, situation.enemy, offset_to(situation, situation.quarry)
    if not enemy.fighting or situation.plan.number >= KEYED_PLANS or must_spare(situation, situation.quarry):
        return 0
    if has_errand(situation) or (is_crowded(situation) and _has_neighbours(situation, lengths)):
        return 0
    stance = _stance_key(
        situation.plan, situation.state.impatience, layer_for(situation, situation.quarry), enemy.readied
    )
    return _key_of(situation, stance, dx, dy, ship.heading, ship.momentum, enemy.heading, enemy.momentum)


@leaf
def _stance_key(plan: Plan, impatience: int, layer: int, readied: int) -> int:
    return ((((plan.number + 1) * (MOST_IMPATIENCE + 1) + impatience) * 2 + layer) << FACINGS) + readied


@leaf
def _key_of(
    situation: Situation,
    stance: int,
    dx: int,
    dy: int,
    heading: int,
    momentum: int,
    their_heading: int,
    their_momentum: int,
) -> int:
    pose = situation.plans.pose_numbers[situation.observation.wind, their_heading]
    place = dx * pose.per_x + dy * pose.per_y + pose.by_heading[heading]
    key = ((stance * POSES + place) * (SPEED + 1) + momentum) * (SPEED + 1) + their_momentum
    return key if max(abs(dx), abs(dy)) < KEYED else 0


@leaf
def _with_offer(key: int, code: int, limit: int, edge: int) -> int:
    return ((key * (USUAL + 1) + code) * (MOST_TURNS + 1) + limit) * 3 + edge + 1 if key else 0


@leaf
def prefetch_reply(situation: Situation) -> None:
    """Prefetches the cache entry that the quarry will want, now that this ship has moved. It only saves time."""
    ship, enemy, summary, quarry = situation.ship, situation.enemy, situation.summary, situation.quarry
    (dx, dy), heading, momentum = offset_to(situation, quarry), ship.heading, ship.momentum
    state = situation.memory.captains.states[quarry]
    we_have_moved = summary.reshuffled and not has_moved(situation, enemy)
    stance = _stance_key(
        situation.plans.plans[quarry, situation.me, state.phase], state.impatience, int(we_have_moved), 0
    )
    key = _key_of(situation, stance, -dx, -dy, enemy.heading, enemy.momentum, heading, momentum)
    _prefetch_usual(situation, key, summary.vessels[quarry].turn_limit)
    if summary.reshuffled & has_moved(situation, enemy):  # then initiative may give us the next move
        stance = _stance_key(situation.plan, situation.state.impatience, 0, 0)
        key = _key_of(situation, stance, dx, dy, heading, momentum, enemy.heading, enemy.momentum)
        _prefetch_usual(situation, key, situation.vessel.turn_limit)


@leaf
def prefetch_stance(situation: Situation, phase: int, impatience: int) -> None:
    """Prefetches the cache entry that a learner will want if it chooses this stance. It only saves time."""
    ship, enemy, (dx, dy) = situation.ship, situation.enemy, offset_to(situation, situation.quarry)
    plan = situation.plans.plans[situation.me, situation.quarry, phase]
    stance = _stance_key(plan, impatience, layer_for(situation, situation.quarry), enemy.readied)
    key = _key_of(situation, stance, dx, dy, ship.heading, ship.momentum, enemy.heading, enemy.momentum)
    _prefetch_usual(situation, key, situation.vessel.turn_limit)


@leaf
def _prefetch_usual(situation: Situation, key: int, limit: int) -> None:
    prefetch(situation.memory.move_cache[_first_slot(situation, _with_offer(key, USUAL, limit, 0))])
