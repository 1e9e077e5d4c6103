"""How long the studies take, compiled already, on all cores. Each is also given in NumPy d20 rolls."""

import argparse
import os

from yardstick import seconds_a_roll, timed

import simulator as sim


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--captains", default="broadside")
    captains = parser.parse_args().captains
    sim.run(sim.duel("Brig", "Brig", captains="broadside"), n=1, seed=1)
    roll = seconds_a_roll()
    print(f"{os.cpu_count()} cores; one roll takes {roll * 1e9:.2f} ns; seed 1, default precision.")
    for ruleset in ("station", "momentum"):
        duel = sim.duel("Sloop", "Galleon", ruleset=ruleset, captains=captains)
        studies = {
            "run --all-captains": (30, sim.all_captains, [duel]),
            "compare": (30, sim.compare, [duel]),
            "sweep, 11 values": (30, sim.sweep, [duel, {"Sloop.hull": "50:250:20"}]),
            "worth": (30, sim.worth, [duel]),
            "balance": (30, sim.balance, [duel]),
            "audit": (30, sim.audit, [duel]),
            "train": (120, sim.train, [duel]),
            "league, stock fleet": (180, sim.league, [(), None, ruleset, captains]),
        }
        for name, (target, study, arguments) in studies.items():
            seconds, answer = timed(lambda study=study, arguments=arguments: repr(study(*arguments, seed=1)))
            print(f"{ruleset:9}{name:20} {seconds:5.1f} s, target {target}; {seconds / roll / 1e9:.1f} billion rolls")
        print(answer, flush=True)


if __name__ == "__main__":
    main()
