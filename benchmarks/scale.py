"""How the cost grows with workers, ships and engagements, and how long a user waits for a first answer."""

import resource
import subprocess
import sys

from yardstick import DUEL, seconds_a_roll, ten_a_side, timed

import simulator as sim


def seconds_for(scenario, n, jobs=None):
    return timed(lambda: sim.run(scenario, n=n, seed=1, jobs=jobs))[0]


def seconds_in_a_new_process(*arguments):
    return timed(lambda: subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True))[0]


def main():
    duel, roll = sim.load_scenario(DUEL), seconds_a_roll()
    seconds_for(duel, 1)
    importing = min(seconds_in_a_new_process("-c", "import numba, pandas") for _ in range(3))
    print(f"One roll takes {roll * 1e9:.2f} ns, and importing Numba and pandas {importing:.2f} s. Station, seed 1.")

    command = min(seconds_in_a_new_process("-m", "simulator", "run", "Sloop", "Galleon") for _ in range(3))
    print(f"navalsim run Sloop Galleon: {command / importing:.1f} imports, target 7")
    changed = seconds_for(duel.set({"Heron.hull": 77}), 20_000)
    print(f"A changed hull, 20,000 engagements: {changed / importing:.2f} imports, target 2")
    one, two = (seconds_for(duel, 500_000, jobs) for jobs in (1, 2))
    print(f"Two workers: {one / two:.2f} times one, target 1.8")

    seconds, result = timed(lambda: sim.run(ten_a_side(), n=5000, seed=1, jobs=1))
    print(f"Ten ships a side: {seconds / result.summary.turns.sum() / 5000 / roll:.0f} rolls a turn, target 1,000")

    few, many = (seconds_in_a_new_process("-m", "simulator", "run", DUEL, "-n", n) for n in (300_000, 3_000_000))
    # An upper bound, since a child's peak starts from the size of this process.
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"Ten times the engagements: {many / few:.1f} times the time, target 11; at most {peak:.0f} MB")


if __name__ == "__main__":
    main()
