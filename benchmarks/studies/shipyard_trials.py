"""How well do points and the yard's search hold? Each trial prints its figures and its time."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

import simulator as sim
from simulator.studies.search.quick_matches import QuickMatch
from simulator.training.pretraining.designs import varied_design

SEED = 1
ROOT = Path(__file__).parents[2]


def points(options):
    """The share of unseen fights between equal totals that are fair: the stock fleet, and eight random designs."""
    for ruleset in options.rulesets:
        for label, ships in (("stock", ()), ("random", [varied_design(seed) for seed in range(8)])):
            share = sim.rate(ships, ruleset=ruleset, captains=options.captain, seed=SEED).fair_share
            print(f"{ruleset}, {label}: {share.value:.2f} ({share.low:.2f} to {share.high:.2f})", flush=True)


def yard(options):
    """The default search of the test yard; then 60 builds by lot, each with its budget spent, meet its leader."""
    path = ROOT / "tests" / "cases" / "yard.toml"
    start = time.perf_counter()
    found = sim.yard(path, seed=SEED)
    print(f"{time.perf_counter() - start:.0f} s. {found.verdict}")
    survey, rng = found.now.survey, np.random.default_rng(SEED)
    space, leader = (
        survey.space,
        next(b for b in found.now.finalists if survey.space.in_words(b) == found.builds.name[0]),
    )
    rows = space.filled(space.bare([leader.index(1)] * 200), survey.prices, space.yard.budget, rng)
    matches = [QuickMatch((space.ship(build),), (space.ship(leader),), SEED) for build in survey.legal(rows, 60)]
    print(f"The best of them scores {survey.sea.play(matches, 2000, 'Playing').score.value.max():.2f}.")


def huge_yard(options):
    """Thirty small parts and one bargain, with more than a million builds."""
    text = (ROOT / "examples" / "yards" / "river.toml").read_text()
    for number in range(30):
        text += f'\n[[part]]\nname = "Plank {number}"\ncost = 150\nchange = {{ hull = "+{1 + number % 3}" }}\n'
    text += '\n[[part]]\nname = "Bargain"\ncost = 150\nchange = { hull = "+25" }\n'
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "huge.toml"
        path.write_text(text)
        found = sim.yard(path, captains="broadside", seed=SEED)
    print(found.parts.query("name == 'Bargain'").round(2).to_dict("records"), f"{len(found.now.survey.duels)} matches")


def main():
    trials = {trial.__name__: trial for trial in (points, yard, huge_yard)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=trials, choices=trials)
    parser.add_argument("--rulesets", nargs="+", default=("station", "momentum"))
    parser.add_argument("--captain", default="best", help="for the points")
    options = parser.parse_args()
    for name in options.only:
        print(f"\n{trials[name].__doc__} Seed {SEED}.")
        start = time.perf_counter()
        with sim.Context(progress=lambda step: None, warn=lambda words: None):
            trials[name](options)
        print(f"In {time.perf_counter() - start:.0f} s.")


if __name__ == "__main__":
    main()
