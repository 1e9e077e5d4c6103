"""How the cost grows with workers and engagements, and how long a user waits for a first answer. For Linux."""

import os
import random
import subprocess
import sys
import tempfile

from yardstick import DUEL, timed

import simulator as sim

# The child reads its own peak, since the one that the system reports starts from the size of its parent.
WITH_PEAK = """import atexit, pathlib, simulator.cli
atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]))
simulator.cli.main()"""


def seconds_for(scenario, n, jobs=None):
    return timed(lambda: sim.run(scenario, n=n, seed=1, jobs=jobs))[0]


def in_a_new_process(*arguments, **settings):
    """The seconds that it took, and how it ended."""
    command, settings = [sys.executable, *map(str, arguments)], os.environ | settings
    return timed(lambda: subprocess.run(command, check=True, capture_output=True, text=True, env=settings))


def megabytes(n, jobs):
    done = in_a_new_process("-c", WITH_PEAK, "run", DUEL, "--seed", 1, "-n", n, "--jobs", jobs)[1]
    return int(done.stdout.split()[-1]) / 1024


def main():
    duel, command = sim.load_scenario(DUEL), ("-m", "simulator", "run", "Sloop", "Galleon", "--captains", "broadside")
    seconds_for(duel, 1)
    importing = min(in_a_new_process("-c", "import numba, pandas")[0] for _ in range(3))
    print(f"Importing Numba and pandas takes {importing:.2f} s. {os.cpu_count()} cores, station, seed 1.")

    with tempfile.TemporaryDirectory() as folder:
        seconds, done = in_a_new_process(*command, NUMBA_CACHE_DIR=folder)
    print(f"The first run: {seconds / importing:.0f} imports, target 150; says why: {'Compiling' in done.stderr}")
    warm = min(in_a_new_process(*command)[0] for _ in range(3))
    print(f"navalsim run Sloop Galleon, under broadside: {warm / importing:.1f} imports, target 7")
    for ruleset in ("station", "momentum"):
        # A match that is not in the store, whatever has been run before.
        new = (*command[:-1], "best", "--ruleset", ruleset, "--set", f"escape_distance={random.randrange(100, 10_000)}")
        first, again = (in_a_new_process(*new)[0] / importing for _ in range(2))
        print(f"A new duel under best, {ruleset}: {first:.0f} imports, target 15; the same again: {again:.1f}")
    for key, value in (("hull", 77), ("ac", 17)):
        changed = seconds_for(duel.set({f"Heron.{key}": value}), 20_000)
        print(f"A changed {key}, 20,000 engagements: {changed / importing:.2f} imports, target 2")

    one, two = (seconds_for(duel, 2_000_000, jobs) for jobs in (1, 2))
    print(f"Two workers: {one / two:.2f} times one, target 1.8")
    many = seconds_for(duel, 20_000_000, 2)
    print(f"20 million engagements against 2 million: {many / two:.1f} times the time, target 11")
    for n, jobs in ((2_000_000, 2), (20_000_000, 2), (2_000_000, 16)):
        print(f"The command line, {n:,} engagements, {jobs} workers: {megabytes(n, jobs):.0f} MB, target 500")


if __name__ == "__main__":
    main()
