"""Trains the hypernetwork of one ruleset and member, and saves it after each round of shifts.

Run it again to go on.
"""

import argparse
import time
from contextlib import nullcontext
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from joblib import Parallel, delayed, parallel_config

from simulator.core.limits import PANEL
from simulator.model.combatant import built_in_captain
from simulator.model.fields import RULESETS
from simulator.training.pretraining.matches import drawn_match
from simulator.training.pretraining.shift import Progress, first_sides_facts, work_a_shift
from strategies.doctrine import Extra
from strategies.levers import Lever
from strategies.network import INPUTS
from strategies.policy.hypernetwork import Hypernetwork, weights_file

FIRST_STEP_SIZE, HALVED_AFTER = 1.2e-3, 60  # rounds
NEWEST_SHARE = 0.5  # of the last round, in the moving average that is saved


def untrained(ruleset: str, seed: int) -> Hypernetwork:
    """Returns a start whose facts are centred on those of some matches."""
    lots = Random(f"{seed} centre")
    facts = [first_sides_facts(drawn_match(lots, ruleset)) for _ in range(150)]
    return Hypernetwork.untrained(np.mean([list(each.values()) for each in facts], axis=0), seed)


def meaning(ruleset: str) -> list[str]:
    """Returns the names of what the weights read and choose among. They are stale once these change."""
    facts = first_sides_facts(drawn_match(Random(0), ruleset))
    stances = [phase.name for phase in built_in_captain("best").course]
    return [*facts, f"{INPUTS} inputs", *(lever.name for lever in Lever), *stances, *(extra.name for extra in Extra)]


def save(path: Path, network: Hypernetwork, ruleset: str, rounds: int) -> None:
    """Saves the weights at half precision. Adam's means are left out, since a few steps find them again."""
    halves: dict[str, Any] = {name: part.astype(np.float16) for name, part in network._asdict().items()}
    if not all(np.isfinite(part).all() for part in halves.values()):
        raise FloatingPointError(f"Round {rounds} gave weights that are not finite, so {path} is left as it was.")
    np.savez(draft := path.with_suffix(".new.npz"), rounds=rounds, meaning=meaning(ruleset), **halves)
    draft.replace(path)


def averaged(shifts: list[Progress]) -> Progress:
    network, squares = (
        Hypernetwork(*(np.mean(parts, axis=0) for parts in zip(*each, strict=True)))
        for each in zip(*(shift[:2] for shift in shifts), strict=True)
    )
    return Progress(network, squares, max(shift.steps for shift in shifts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset", choices=RULESETS)
    parser.add_argument("member", type=int, choices=range(1, PANEL + 1), help="of the panel, which seeds its matches")
    parser.add_argument("--file", type=Path, help="of weights, ending in .npz; by default the one that is shipped")
    parser.add_argument("--minutes", type=float, default=60, help="after which no further round is begun")
    parser.add_argument("--shifts", type=int, default=1, help="in a round; they run side by side, and are averaged")
    parser.add_argument("--scheduler", help="the address of a Dask cluster")
    options, began = parser.parse_args(), time.monotonic()
    file = options.file or weights_file(options.ruleset, options.member - 1)
    network = Hypernetwork.read(file) if file.exists() else untrained(options.ruleset, options.member)
    done = int(np.load(file)["rounds"]) if file.exists() else 0
    progress = Progress(network, Hypernetwork(*map(np.zeros_like, network)), 0)
    minutes = 0.0
    with _on_a_cluster(options.scheduler) if options.scheduler else nullcontext():
        while minutes <= options.minutes:
            step_size = FIRST_STEP_SIZE / (1 + done / HALVED_AFTER)
            seeds = (f"{options.member} {options.ruleset} {done} {shift}" for shift in range(options.shifts))
            calls = (delayed(work_a_shift)(progress, options.ruleset, seed, step_size) for seed in seeds)
            shifts, even = zip(*Parallel(options.shifts)(calls), strict=True)
            progress, done = averaged(list(shifts)), done + 1
            pairs = zip(network, progress.network, strict=True)
            network = Hypernetwork(*(old + np.float32(NEWEST_SHARE) * (new - old) for old, new in pairs))
            save(file, network, options.ruleset, done)
            minutes = (time.monotonic() - began) / 60
            print(f"Round {done}, after {minutes:.1f} minutes: {np.mean(even):.0%} of matches ended even.", flush=True)


def _on_a_cluster(address: str) -> parallel_config:
    from distributed import Client

    return parallel_config("dask", client=Client(address))


if __name__ == "__main__":
    main()
