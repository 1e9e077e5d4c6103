"""How often does `playtests` name a planted level of skill, and how often does it cry wolf?

The planted tables come from captains who adapted apart from those that judge them, on other dice.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

import numpy as np

import simulator as sim
from simulator.files.playtests import Playtest
from strategies.levels import LEVELS

SEED = 1
DUELS = [("Sloop", "Galleon", "station"), ("Brig", "Frigate", "momentum")]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=50, help="for each duel, level and size")
    options, folder = parser.parse_args(), Path(mkdtemp())
    for first, second, ruleset in DUELS:
        sim.duel(first, second, ruleset=ruleset).save(folder / f"{first}.toml")
        (folder / "results.csv").write_text(f"fight,winner\n{first}.toml,{first}\n", encoding="utf-8")
        judge = sim.playtests(folder / "results.csv", seed=SEED)
        (scenario,) = judge.played
        for size in (10, 100):
            found = []
            for level in LEVELS:
                other = scenario.set({"max_rounds": "+1"}).at_level(level)
                fights = sim.run(other, n=size * options.tables, seed=SEED + 1).engagements
                winners = fights.winner.map({first: 0, second: 1}).fillna(-1)
                rows = [
                    Playtest("", scenario, *row) for row in zip(winners, fights.rounds, fights.winner_hull, strict=True)
                ]
                tables = (replace(judge, played={scenario: rows[at : at + size]}) for at in range(0, len(rows), size))
                found += [(table.likeliest["name"] == level, not table.consistent) for table in tables]
            named, alarms = np.sum(found, axis=0)
            print(
                f"{first} against {second}, {size} fights: of {len(found)} tables, {named} named, {alarms} false alarms"
            )


if __name__ == "__main__":
    main()
