"""A fight can be copied between two turns, and played on."""

import pytest

import simulator as sim
from simulator.core.jit.records import allot, blank
from simulator.engine.arena import Arena, Line
from simulator.engine.play.batch import SAME_DICE
from simulator.engine.play.rows import Outcome
from simulator.engine.setup.packing import pack_world
from simulator.engine.state.copying import copy_fight
from simulator.engine.state.fight import Fight
from tests.staging import assert_rate, both_rulesets, goal, gun, player, rock, ship, stage
from tests.terminal import ROOT

FIGHTS = {
    "guns": lambda ruleset: sim.duel("Sloop", "Galleon", ruleset=ruleset, captains=["admiral"]),
    "boarders": lambda ruleset: sim.duel("Corsair", "Stormcaller", ruleset=ruleset, captains=("boarder", "broadside")),
    "chance": lambda ruleset: sim.duel("Corsair", "Stormcaller", ruleset=ruleset, captains=["random"]).set(
        {"distance": 3, "max_rounds": 12}
    ),
    "three sides": lambda ruleset: sim.load_scenario(ROOT / "examples" / "three_sides.toml", ruleset=ruleset).changed(
        {"obstacle": [rock((0, 0)), rock((2, -3), "large")]}
    ),
}


@pytest.mark.slow
@both_rulesets
@pytest.mark.parametrize("fight", FIGHTS)
def test_a_copy_with_the_same_dice_ends_as_the_original_does(ruleset, fight):
    original = Arena(FIGHTS[fight](ruleset))
    other = Arena(original.scenario)
    other.play(2, 0, 50)  # so that whatever is not copied holds something else
    for number in range(12):
        whole = original.play(1, number, 1, rows=True)
        for turns in (1, 2, 5, 9, 14, 23, 10_000):
            rest = other.play(SAME_DICE, 0, 1, rows=True, start=original.snapshot(Line(1, number), turns))
            assert (rest.fates == whole.fates).all(), f"engagement {number}, after {turns} turns"
            for column in (Outcome.WINNER, Outcome.ENDING, Outcome.ROUNDS):
                assert rest.outcomes[0, column] == whole.outcomes[0, column]


def test_a_copy_played_on_with_fresh_dice_has_the_odds_of_its_position():
    # Each hits half the time and sinks with one hit, so whoever fires next wins two fights in three.
    ships = (ship(name, (x, 0), hull=1, ac=11, weapon=[gun(to_hit=0)]) for name, x in (("Red", 0), ("Blue", 3)))
    arena = Arena(stage("momentum", *ships, rounds=100, rules={"initiative": "once"}))
    copies = (arena.snapshot(Line(1, number), 2) for number in range(50))
    missed = next(copy for copy in copies if min(copy.fight.ships[:2]["hull"]) == 1)
    winners = arena.play(7, 0, 4000, start=missed).outcomes[:, Outcome.WINNER]
    assert_rate(winners != missed.fight.first_mover, 2 / 3)
    assert (arena.play(7, 3000, 1000, start=missed).outcomes[:, Outcome.WINNER] == winners[3000:]).all()


def first_of_each(values, path):
    """Each field of a record, with arrays cut down to their first item."""
    if values.dtype.names is None:
        yield path, values.reshape(-1)[:1] if values.size == 1 else values[(0,) * (values.ndim - 1)][:1]
    for name in values.dtype.names or ():
        yield from first_of_each(values[name], f"{path}.{name}")


def test_every_field_of_a_fight_is_copied():
    ships = ship("Red"), ship("Blue", (3, 0), weapon=[gun()], crew=[player()])
    world = pack_world(stage("station", *ships, obstacles=[rock((0, 9))], goal=[goal("Red", "survive", round=1)]))
    fight, copy = blank(Fight), blank(Fight)

    def fields_of(each):
        allot(each, ships=2)
        own = (field for field in first_of_each(each.base, "fight") if not field[0].startswith("fight.ships"))
        return [*own, *first_of_each(each.ships[:1], "ship")]

    for _, value in fields_of(fight):
        value[:] = 1
    fields_of(copy)
    copy_fight(world, fight, copy)
    copied = dict(fields_of(copy))
    assert len(copied) > 100
    assert [path for path, value in copied.items() if value[0] != 1] == []
