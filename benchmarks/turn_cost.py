"""What one ship's turn costs: on one core, compiled already, with the making of the captains' tables."""

import argparse

from yardstick import DUEL, seconds_a_roll, seconds_a_turn, ten_a_side

import simulator as sim


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=2_000_000, help="duels; the fleets fight a hundredth as often")
    n = parser.parse_args().n
    sim.run(sim.duel("Sloop", "Galleon", captains="broadside"), n=1, seed=1)
    roll = seconds_a_roll()
    print(f"One roll takes {roll * 1e9:.2f} ns. Seed 1.")
    for ruleset in ("station", "momentum"):
        fights = {
            "duel, broadside": (sim.load_scenario(DUEL, ruleset=ruleset), n),
            "duel, admiral": (sim.load_scenario(DUEL, ruleset=ruleset, captains=["admiral"]), n),
            "duel, best": (sim.load_scenario(DUEL, ruleset=ruleset, captains=["best"]), n // 4),
            "ten a side, broadside": (ten_a_side(ruleset=ruleset), n // 100),
        }
        for name, (scenario, count) in fights.items():
            if scenario.has_learners:
                sim.replay(scenario, seed=1)  # so that the learning is not timed
            seconds, turns = seconds_a_turn(scenario, count)
            print(
                f"{ruleset:9}{name:22}{seconds / roll:5.0f} rolls a turn; "
                f"{1e-6 / seconds:.2f} million turns a second; {count:,} fights of {turns:.1f} turns"
            )


if __name__ == "__main__":
    main()
