"""The engine trusts no index that a captain hands it. Kernels run as plain Python here, under a scripted captain."""

import numpy as np
import pytest

from simulator.core.jit.records import NOBODY, fill
from simulator.core.protocol.orders import JOBS, MOST_ORDERS, Job, add_order
from simulator.engine.arena import Arena
from simulator.engine.play.actions import carry_out
from simulator.engine.play.hand_turn import take_hand_turn
from simulator.engine.play.rounds import begin_round
from simulator.engine.play.start import begin_engagement
from simulator.engine.play.turn import take_turn
from simulator.engine.setup.packing import pack_world
from strategies import captain
from strategies.memory_pool import sized_for
from tests.random_characters import BLESS, SECOND_WIND
from tests.staging import blow, both_rulesets, creature, gun, hand, hero, ship, stage

pytestmark = pytest.mark.filterwarnings("ignore:overflow")  # the generator wraps on purpose
SAILORS, BLUE, FAR = 1, 1, 10**9
TECHNIQUE = {"name": "Ward", "kind": "barrier", "cost": 1, "ac_bonus": 2}


@pytest.fixture
def begun(monkeypatch):
    """Returns a fight in its first round, whose captains do nothing but what is scripted."""

    def begin(ruleset, red=None, **script):
        for moment in ("open_round", "make_sail", "choose_move", "fight", "move_hand", "use_hand"):

            def give_orders(plans, memory, observation, orders, moment=moment):
                fill(orders, count=0, lookout=NOBODY, push=False, stroke_count=0)
                if observation.me == 0:
                    script.get(moment, lambda orders: None)(orders)

            monkeypatch.setattr(captain, f"_{moment}", give_orders)
        red = red or ship("Red", weapon=[gun(to_hit=100)], crew=[hand(count=5)], anchored=False)
        scenario = stage(ruleset, red, ship("Blue", (3, 0), weapon=[gun()]))
        fight = pack_world(scenario), (plans := Arena(scenario).plans), sized_for(plans)
        begin_engagement(*fight, 1, 0)
        begin_round(*fight)
        return fight

    return begin


def order_of(job, **changes):
    return lambda orders: fill(add_order(orders, job, SAILORS, 1, 0, BLUE), **({"skill": 0} | changes))


@both_rulesets
def test_a_legal_shot_is_fired(begun, ruleset):
    world, plans, memory = begun(ruleset, fight=order_of(Job.FIRE))
    take_turn(world, plans, memory, world.fight.ships[0])
    assert (world.refused, world.fight.ships[0].tally.shots) == (0, 1)


@both_rulesets
@pytest.mark.parametrize(
    ("index", "value"),
    [
        *((index, value) for index in ("job", "slot", "battery", "target", "helper") for value in (-2, FAR)),
        *{"job": JOBS, "slot": 3, "battery": 1, "target": 2, "helper": 3, "hands": 0}.items(),
        *{"job": -1, "slot": -1, "battery": -1, "target": -1, "hands": -1}.items(),
    ],
)
def test_an_order_with_a_bad_index_is_refused_and_changes_nothing(begun, ruleset, index, value):
    world, plans, memory = begun(ruleset)
    take_turn(world, plans, memory, world.fight.ships[0])  # which loads the gun
    order_of(Job.FIRE)(world.orders)
    world.orders.items[0][index] = value
    before = world.fight.tobytes()
    carry_out(world, world.fight.ships[0])
    assert world.refused == 1
    assert world.fight.tobytes() == before


@both_rulesets
@pytest.mark.parametrize(
    ("job", "skill"),
    [(Job.BOON, -1), (Job.BOON, FAR), (Job.BOON, 0), (Job.STRIKE, 0), (Job.HEAL, 0), (Job.FIRE, 0), (Job.CROSS, 0)],
)
def test_what_is_no_bonus_action_is_refused_as_the_turn_opens_and_closes(begun, ruleset, job, skill):
    """The boon and the blow take the action, and the hand is unhurt."""
    crew = [hand(attack=[blow(range=500)], slots=[1], boon=[BLESS], heal=[SECOND_WIND])]
    world, plans, memory = begun(ruleset, ship("Red", weapon=[gun()], crew=crew), use_hand=order_of(job, skill=skill))
    red = world.fight.ships[0]
    take_turn(world, plans, memory, red)
    assert world.refused == 2
    assert not red.crew.hands[0]["spent"].any()


@pytest.mark.parametrize("count", [-1, MOST_ORDERS + 1])
def test_more_orders_than_fit_are_all_refused(begun, count):
    world, plans, memory = begun(
        "station", fight=lambda orders: (order_of(Job.FIRE)(orders), fill(orders, count=count))
    )
    take_turn(world, plans, memory, world.fight.ships[0])
    assert (world.refused, world.fight.ships[0].tally.shots) == (1, 0)


@both_rulesets
@pytest.mark.parametrize("move", [-1, FAR, "too long"])
def test_a_move_that_is_not_on_offer_gives_way_to_one_that_is(begun, ruleset, move):
    def choose(orders):
        orders.move = plans.summary.move_count - 1 if move == "too long" else move

    slow = ship("Red", weapon=[gun()], crew=[hand(count=5)], anchored=False, speed=1)
    steer = order_of(Job.STEER)
    world, plans, memory = begun(ruleset, slow, make_sail=steer, choose_move=choose)
    red = world.fight.ships[0]
    take_turn(world, plans, memory, red)
    assert world.fight.turn.steered
    assert world.refused == 1
    assert max(abs(red.x), abs(red.y)) <= 1


@pytest.mark.parametrize("slot", [-2, 3, FAR])
def test_a_lookout_from_no_slot_is_refused(begun, slot):
    world, _, _ = begun("station", open_round=lambda orders: fill(orders, lookout=slot))
    assert (world.refused, world.fight.ships[0].effects.lookout) == (1, NOBODY)


@pytest.mark.parametrize(("count", "heading"), [(-1, 0), (4, 0), (1, -1), (1, 6)])
def test_a_creature_swims_neither_too_far_nor_in_no_direction(begun, count, heading):
    def swim(orders):
        orders.stroke_count, orders.strokes[0] = count, heading

    world, plans, memory = begun("station", creature("Red", weapon=[blow(range=1)], anchored=False), choose_move=swim)
    red = world.fight.ships[0]
    take_turn(world, plans, memory, red)
    assert (world.refused, red.x, red.y) == (1, 0, 0)


@pytest.mark.parametrize(
    ("moment", "job", "changes"),
    [
        *(("use_hand", job, {"skill": skill}) for job in (Job.STRIKE, Job.CAST) for skill in (-1, 1, FAR)),
        *(("move_hand", Job.LAUNCH, {"battery": battery}) for battery in (-1, 1, FAR)),
        *((moment, Job.SWING, {"target": FAR}) for moment in ("move_hand", "use_hand")),
        ("use_hand", FAR, {}),
    ],
)
def test_an_independents_bad_index_is_refused(begun, moment, job, changes):
    crew = [hero(attack=[blow(range=500)], energy=3, technique=[TECHNIQUE]), hand(count=3)]
    world, plans, memory = begun(
        "momentum", ship("Red", weapon=[gun()], crew=crew), **{moment: order_of(job, **changes)}
    )
    red, blue = world.fight.ships[0], world.fight.ships[BLUE].copy()
    take_hand_turn(world, plans, memory, red, 0)
    assert (world.refused, red.crew.hands[0].energy, red.crew.hands[0].deck) == (1, 3, 0)
    assert np.array_equal(world.fight.ships[BLUE], blue)
