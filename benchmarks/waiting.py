"""The wait for an answer, from the command line, start to finish, in imports. With its peak memory. For Linux.

Each command starts with nothing stored, unless its row says "again" or "then".
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from yardstick import timed

# The child reads its own peak, since the one that the system reports starts from the size of its parent.
WITH_PEAK = """import atexit, pathlib, simulator.cli
atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]))
simulator.cli.start()"""
DUEL, PLAIN, EDIT = "Sloop Galleon --seed 1", "--captains broadside --seed 1", "--set Brig.ac=15"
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


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=list(ROWS), help=f"of {', '.join(ROWS)}")
    importing = min(in_a_new_process("-c", "import numba, pandas")[0] for _ in range(3))
    print(f"An import takes {importing:.2f} s, on {os.cpu_count()} cores.")
    with tempfile.TemporaryDirectory() as folder:
        rows = [row for part in parser.parse_args().parts for row in ROWS[part].items()]
        for name, command in [("the first run", f"run {DUEL}"), *rows]:
            for stored in () if name.startswith(("again", "then")) else {p.parent for p in Path(folder).rglob("*.npz")}:
                shutil.rmtree(stored)
            seconds, printed = in_a_new_process("-c", WITH_PEAK, *command.split(), NUMBA_CACHE_DIR=folder)
            megabytes = int(printed.split()[-1]) / 1024
            print(f"{name:34}{seconds / importing:7.1f} imports {seconds:7.1f} s {megabytes:6.0f} MB", flush=True)


if __name__ == "__main__":
    main()
