"""Holds a set of seeded runs fixed while the engine is tuned. Exits 1 if any result has changed.

python benchmarks/fixed_runs.py held.json

The first time, this draws the scenarios and writes them to the file with a digest of each one's rows.
"""

import argparse
import contextlib
import hashlib
import io
import json
import sys
import tempfile
from itertools import product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))  # the tests are no part of the installed package

from yardstick import DUEL, ten_a_side

import simulator as sim
from simulator.core.cancellation import Cancellation
from simulator.engine.arena import Arena, Line
from simulator.runs.workers import arena_for
from tests.random_scenarios import SET_PIECES, draw_scenarios, load

EXAMPLES = Path(__file__).parents[1] / "examples"
RANDOM_SCENARIOS = 200


def runs(drawn, folder):
    """A name, a scenario and a number of engagements for each."""
    for ruleset, captain in product(
        ("station", "momentum"), ("broadside", "admiral", "ram", "kite", "boarder", "best")
    ):
        setting = {"ruleset": ruleset, "captains": [captain]}
        yield f"duel, {ruleset}, {captain}", sim.load_scenario(DUEL, **setting), 5000
        yield f"ten a side, {ruleset}, {captain}", ten_a_side(**setting), 50
    for path in sorted(EXAMPLES.glob("*.toml")):
        yield path.name, sim.load_scenario(path), 300
    for number, scenario in enumerate(drawn):
        yield f"scenario {number}", load(scenario, folder), 30


def arena_of(name, scenario):
    """To learn every random scenario would take too long, so only the duels are learned."""
    if name.startswith("duel") or not scenario.has_learners:
        return arena_for(scenario, Cancellation())
    arena = Arena(scenario)
    arena.set_policies(arena.untrained())
    return arena


def digest(arena, engagements):
    parts = (*arena.play(1, 0, engagements, rows=True)[:5], arena.follow(Line(1, 0), log=True).entries)
    return hashlib.sha256(b"".join(part.tobytes() for part in parts)).hexdigest()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    path = parser.parse_args().file
    held = json.loads(path.read_text(encoding="utf-8")) if path.exists() else None
    drawn = held["scenarios"] if held else [*SET_PIECES, *draw_scenarios(RANDOM_SCENARIOS, 1)]
    # Random ships are often useless, and the simulator warns of each.
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stderr(io.StringIO()):
        digests = {name: digest(arena_of(name, each), count) for name, each, count in runs(drawn, Path(folder))}
    if not held:
        path.write_text(json.dumps({"scenarios": drawn, "digests": digests}), encoding="utf-8")
        print(f"{len(digests)} runs are now held in {path}.")
        return 0
    changed = [name for name in digests if digests[name] != held["digests"].get(name)]
    print(f"{len(changed)} of {len(digests)} runs have changed.", *changed, sep="\n")
    return int(bool(changed))


if __name__ == "__main__":
    sys.exit(main())
