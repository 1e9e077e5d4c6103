"""Is the chance under a replay calibrated? Of all turns with a chance near p, the side should go on to win in p."""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

import simulator as sim
from simulator.runs.foresight import chances

SEED, BINS = 1, 5
# Fixed beforehand, since turns that are spread over a fight's length would be chosen by how it ends.
TURNS = 0, 4, 10, 20, 40
EXAMPLES = Path(__file__).parents[2] / "examples"


def turns_of(scenario, fights):
    """Each turn's chance for the first side, with whether it won."""
    for number in range(fights):
        replay = sim.replay(scenario, SEED, number)
        *during, end = replay._points
        replay._points = [*(during[turn] for turn in TURNS if turn < len(during)), end]
        own = replay.chances[replay.chances.side == scenario.sides[0]][:-1]
        yield own.assign(won=replay.winner == scenario.sides[0], fight=f"{scenario.sides} {number}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1000, help="fights of each match")
    fights = parser.parse_args().n
    # With the fewest rollouts that any replay has, so that this is the worst case.
    chances.BUDGET = 0
    matches = [
        sim.duel("Sloop", "Galleon"),
        sim.duel("Frigate", "Sloop", ruleset="momentum", captains=["novice", "veteran"]),
        sim.load_scenario(EXAMPLES / "pirates_round_3.toml"),
        sim.load_scenario(EXAMPLES / "escort.toml", captains="admiral"),
    ]
    with sim.Context(lambda _: None, lambda _: None):
        turns = pd.concat([own for match in matches for own in turns_of(match, fights)])
    print(f"{len(turns):,} turns of {turns.fight.nunique():,} fights of seed {SEED}. The margins are 95%, by fight.")
    for _, own in turns.groupby(np.minimum(turns.chance * BINS, BINS - 1).astype(int)):
        misses = own.won - own.chance
        margin = 1.96 * np.sqrt(((misses - misses.mean()).groupby(own.fight).sum() ** 2).sum()) / len(own)
        print(f"said {own.chance.mean():.3f}, won {own.won.mean():.3f}: {misses.mean():+.3f} ± {margin:.3f}")


if __name__ == "__main__":
    main()
