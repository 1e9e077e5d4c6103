"""How the cost grows with workers and engagements. For Linux."""

from waiting import WITH_PEAK, in_a_new_process
from yardstick import DUEL, timed

import simulator as sim


def seconds_for(scenario, n, jobs=None):
    return timed(lambda: sim.run(scenario, n=n, seed=1, jobs=jobs))[0]


def main():
    duel = sim.load_scenario(DUEL)
    seconds_for(duel, 50_000)
    one, two = (seconds_for(duel, 2_000_000, jobs) for jobs in (1, 2))
    print(f"Two workers: {one / two:.2f} times one")
    print(f"20 million engagements against 2 million: {seconds_for(duel, 20_000_000, 2) / two:.1f} times the time")
    for n, jobs in ((2_000_000, 2), (20_000_000, 2), (2_000_000, 16)):
        printed = in_a_new_process("-c", WITH_PEAK, *map(str, ("run", DUEL, "--seed", 1, "-n", n, "--jobs", jobs)))[1]
        print(f"The command line, {n:,} engagements, {jobs} workers: {int(printed.split()[-1]) / 1024:.0f} MB")


if __name__ == "__main__":
    main()
