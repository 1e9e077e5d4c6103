"""What makes the engine fast changes no result."""

import numba
import numpy as np
import pandas as pd
import pytest

import simulator as sim
from simulator.core.protocol.summary import END, SLIP
from simulator.engine import arena
from simulator.engine.play.observing import show_ships
from simulator.engine.play.rounds import begin_round
from simulator.engine.play.start import begin_engagement
from simulator.engine.setup.packing import pack_world
from strategies import captain
from strategies.memory_pool import sized_for
from strategies.movement.end_values import end_value, may_slip, scan
from strategies.movement.gunfire import gunfire, gunfire_entry_for, gunfire_until
from strategies.movement.hazards import map_hazards
from strategies.movement.table_lookup import begin_lookups
from strategies.situation import situation_of
from tests.staging import CASES, both_rulesets, rock
from tests.terminal import printed


def fleets(ruleset, **changes):
    duel = sim.load_scenario(CASES / "benchmark_duel.toml", ruleset=ruleset)
    ships = [ship.changed({"name": f"{ship.name} {number}"}) for ship in duel.combatants for number in range(3)]
    return duel.changed({"combatant": ships} | changes)


@both_rulesets
def test_rows_depend_on_neither_workers_nor_later_engagements_nor_caches(ruleset):
    scenario = sim.duel("Frigate", "Corsair", ruleset=ruleset, captains=("admiral", "boarder"))
    long, short = sim.run(scenario, n=15_000, seed=9, jobs=2), sim.run(scenario, n=6_001, seed=9, jobs=1)
    pd.testing.assert_frame_equal(long.ships.head(2 * 6_001), short.ships)
    # A new arena has remembered no moves, where the first has seen thousands of fights.
    late = arena.Arena(scenario).play(9, 14_500, 500, rows=True)
    assert list(late.outcomes[:, 2]) == list(long.engagements.rounds.tail(500))
    assert list(late.fates[:, :, 0].ravel() / scenario.point(scenario.designs[0])) == list(long.ships.hull.tail(1000))


@both_rulesets
def test_a_fleet_fights_the_same_with_nothing_remembered(ruleset):
    seasoned = arena.Arena(fleets(ruleset, obstacle=[rock((0, 0)), rock((2, -3))]))
    rows = seasoned.play(1, 0, 500, rows=True).fates
    for number in range(495, 500):
        assert (arena.Arena(seasoned.scenario).play(1, number, 1, rows=True).fates == rows[number]).all()


@both_rulesets
@pytest.mark.parametrize("distance", [3, 11, 25])  # within the tables, at their rim, and beyond
def test_a_scan_and_the_remembered_gunfire_agree_with_each_move_worked_out_alone(ruleset, distance):
    scenario = fleets(ruleset, distance=distance)
    plans, world = arena.Arena(scenario).plans, pack_world(scenario)
    memory = sized_for(plans)
    summary, spaces = plans.summary, 3
    with np.errstate(over="ignore"):
        for number in range(6):
            begin_engagement(world, plans, memory, 1, number)
            show_ships(world, world.fight.ships[number])
            memory.captains.states[number].impatience = number % 3
            situation = getattr(situation_of, "py_func", situation_of)(plans, memory, world.observation, world.orders)
            begin_lookups(situation)
            map_hazards(situation, spaces)
            turns = situation.vessel.extra_turn_limit
            scan(situation, 0b11100, turns, 0)  # with a length on either side
            gunfire_entry = gunfire_entry_for(situation)
            for outcome in (END, SLIP) if may_slip(situation, turns, 0) else (END,):
                for index in range(summary.first_move[spaces], summary.moves_end[spaces, turns]):
                    end, heading = summary.moves[index]["slip" if outcome == SLIP else "end"], situation.ship.heading
                    pose = (
                        int(end["dx"][heading]),
                        int(end["dy"][heading]),
                        (heading + end["swing"]) % summary.grid.headings,
                    )
                    assert memory.end_values[outcome].of[index] == pytest.approx(
                        end_value(situation, *pose, spaces), abs=1e-5
                    )
                    damage = gunfire_until(situation, index, outcome, spaces)
                    assert [gunfire(situation, gunfire_entry, index, outcome) for _ in range(2)] == [damage, damage]


def test_before_initiative_each_captain_sees_its_own_friends_and_foes(monkeypatch):
    scenario, seen = sim.duel("Sloop", "Galleon", captains=["hold"]), []
    plans, world = arena.Arena(scenario).plans, pack_world(scenario)
    memory = sized_for(plans)

    def look(plans, memory, observation, orders):
        side = observation.sides[observation.sightings[observation.me].side]
        seen.append((list(side.friends[:2]), list(side.foes[:2])))

    monkeypatch.setattr(captain, "_open_round", look)
    with np.errstate(over="ignore"):
        begin_engagement(world, plans, memory, 1, 0)
        begin_round(world, plans, memory)
    sloop, galleon = (design.hands for design in scenario.designs)
    assert seen == [([sloop, 0], [0, galleon]), ([0, galleon], [sloop, 0])]


@pytest.mark.slow
@pytest.mark.parametrize("change", [{"Sloop.hull": 77}, {"Sloop.ac": 17}])
def test_a_changed_ship_compiles_nothing_and_has_the_rows_of_a_fresh_process(change):
    duel = sim.duel("Sloop", "Galleon")
    sim.run(duel, n=2000, seed=1)
    with numba.core.event.install_recorder("numba:compile") as compiles:
        rows = sim.run(duel.set(change), n=2000, seed=1).ships.to_csv(lineterminator="\n")
    assert not compiles.buffer
    fresh = f"sim.run(sim.duel('Sloop', 'Galleon', captains='broadside').set({change}), n=2000, seed=1).ships"
    assert rows == printed(f"print({fresh}.to_csv(lineterminator='\\n'), end='')")
