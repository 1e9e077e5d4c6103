"""The wait for an answer, from the command line, start to finish, in imports. With its peak memory. For Linux.

Each command starts with nothing stored, unless its row says "again" or "then".
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from yardstick import CASES, timed

# The child reads its own peak, since the one that the system reports starts from the size of its parent.
# The system keeps no peak of what is mapped for writing, so that is sampled.
WITH_PEAK = """import atexit, pathlib, threading, time, simulator.cli
def kilobytes(key):
    return int(pathlib.Path("/proc/self/status").read_text().split(key)[1].split()[0])
def sample():
    while True:
        mapped.append(kilobytes("VmData:"))
        time.sleep(0.2)
mapped = []
threading.Thread(target=sample, daemon=True).start()
atexit.register(lambda: print(kilobytes("VmHWM:"), max(mapped)))
simulator.cli.start()"""
DUEL, PLAIN, EDIT = "Sloop Galleon --seed 1", "--captains broadside --seed 1", "--set Brig.ac=15"
SIX, YARD = 'Sloop Galleon Cutter Frigate Brig "Bomb Ketch" --seed 1', shlex.quote(str(CASES / "yard.toml"))
# As in a notebook: the libraries and the engine are loaded, and the duel is new.
IN_A_NOTEBOOK = """import time, simulator as sim
sim.run(sim.duel("Brig", "Brig", captains="hold"), n=1).to_text()
start = time.perf_counter()
sim.run(sim.duel("Sloop", "Galleon"), seed=1).to_text()
print(time.perf_counter() - start)"""
ROWS = {
    "duel": {
        "run, broadside": f"run Sloop Galleon {PLAIN}",
        "run, station": f"run {DUEL}",
        "again": f"run {DUEL}",
        "again, on other dice": "run Sloop Galleon --seed 2",
        "run, momentum": f"run {DUEL} --ruleset momentum",
        "again, momentum": f"run {DUEL} --ruleset momentum",
    },
    "studies": {
        "worth": f"worth {DUEL}",
        "balance": f"balance {DUEL}",
        "worth, broadside": f"worth Sloop Galleon {PLAIN}",
        "balance, broadside": f"balance Sloop Galleon {PLAIN}",
        "league, broadside": f"league {PLAIN}",
        "then with one ship edited": f"league {PLAIN} {EDIT}",
        "then on other dice": "league --captains broadside --seed 2",
    },
    "league": {"league": "league --seed 1", "then with one ship edited": f"league --seed 1 {EDIT}"},
    "priced": {f"league of six, {ruleset}": f"league {SIX} --ruleset {ruleset}" for ruleset in ("station", "momentum")},
    "encounter": {"encounter": "encounter Sloop Brig --difficulty hard --seed 1"},
    "yard": {"yard": f"yard {YARD} --seed 1"},
    "memory of best": {
        f"{study}, ten times the fights": f"{study} {DUEL} -n {n}"
        for study, n in (("run", 200_000), ("worth", 100_000))
    },
    "memory": {
        f"{study}, ten times the fights": f"{study} {match} {PLAIN} -n {n}"
        for study, match, n in (
            ("run", "Sloop Galleon", 400_000),
            ("worth", "Sloop Galleon", 100_000),
            ("balance", "Sloop Galleon", 400_000),
            ("compare", "Sloop Galleon", 400_000),
            ("audit", "Sloop Galleon", 100_000),
            ("league", "", 100_000),
        )
    },
}


def in_a_new_process(*arguments, **settings):
    """The seconds that it took, and what it printed."""
    command, settings = [sys.executable, *arguments], os.environ | settings
    return timed(lambda: subprocess.run(command, check=True, capture_output=True, text=True, env=settings).stdout)


def forget(folder):
    for stored in {path.parent for path in Path(folder).rglob("*.npz")}:
        shutil.rmtree(stored)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=list(ROWS), help=f"of {', '.join(ROWS)}")
    parser.add_argument("--answers", action="store_true", help="print each command's answer too")
    options, importing = parser.parse_args(), min(in_a_new_process("-c", "import numba, pandas")[0] for _ in range(3))
    print(f"An import takes {importing:.2f} s, on {os.cpu_count()} cores.")
    with tempfile.TemporaryDirectory() as folder:
        rows = [row for part in options.parts for row in ROWS[part].items()]
        for name, command in [("the first run", f"run {DUEL}"), *rows]:
            if not name.startswith(("again", "then")):
                forget(folder)
            seconds, printed = in_a_new_process("-c", WITH_PEAK, *shlex.split(command), NUMBA_CACHE_DIR=folder)
            answer, _, peak = printed.rstrip().rpartition("\n")
            resident, mapped = (int(each) // 1024 for each in peak.split())
            waited = f"{seconds / importing:7.1f} imports {seconds:7.1f} s"
            print(f"{name:34}{waited} {resident:6} MB resident {mapped:6} mapped", flush=True)
            if options.answers:
                print(answer, flush=True)
        forget(folder)
        seconds = float(in_a_new_process("-c", IN_A_NOTEBOOK, NUMBA_CACHE_DIR=folder)[1])
        print(f"{'run, in a notebook':34}{seconds / importing:7.1f} imports {seconds:7.1f} s")


if __name__ == "__main__":
    main()
