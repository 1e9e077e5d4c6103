"""What one ship's turn costs in the benchmark duel: on one core, compiled already, tables included."""

import argparse

from yardstick import CASES, seconds_a_roll, timed

import simulator as sim

TARGET = 250


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=500_000)
    n = parser.parse_args().n
    sim.run(sim.duel("Sloop", "Galleon"), n=1, seed=1)
    roll = seconds_a_roll()
    print(f"One roll takes {roll * 1e9:.2f} ns. {n:,} engagements, seed 1. The target is {TARGET} rolls a turn.")
    for captain in ("broadside", "admiral"):
        for ruleset in ("station", "momentum"):
            scenario = sim.load_scenario(CASES / "benchmark_duel.toml", ruleset=ruleset, captains=[captain])
            seconds, result = timed(lambda scenario=scenario: sim.run(scenario, n=n, seed=1, jobs=1))
            turns = result.summary.turns.sum() * n
            print(
                f"{captain:10}{ruleset:9} {seconds / turns / roll:4.0f} rolls a turn, "
                f"{turns / seconds / 1e6:.2f} million turns a second, {turns / n:.1f} turns a fight"
            )


if __name__ == "__main__":
    main()
