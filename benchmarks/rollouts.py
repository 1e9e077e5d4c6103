"""A yardstick for `best`: a captain who tries out each option on fresh dice before every turn, and takes the best.

Its gain is the sum, over its own fights, of what each changed order adds to its chance. That is measured on further
dice, so that a lucky option is not counted as a good one.
"""

import argparse
from collections import defaultdict
from itertools import count

import numpy as np
from best_trials import unlike_pairs
from joblib import Parallel, delayed

import simulator as sim
from simulator.core.cancellation import Cancellation
from simulator.core.jit.records import NOBODY, fill
from simulator.engine.arena import Line
from simulator.engine.setup.packing import pack_world
from simulator.engine.state.endings import NOT_YET
from simulator.results.statistics import mean
from simulator.runs.foresight.plans import briefings_for
from simulator.runs.workers import arena_for, warm_up
from strategies.instructions import Briefing
from strategies.levers import Lever

SEED = 1
HEATS = ((40, 8), (160, 2), (600, 1))  # playouts for each option, and how many go on
CHECK = 600
FREE = Briefing(0).fields


def options(arena):
    """Of the first ship, by kind of order: each stance, lever and kind of move that `advise` tries."""
    for briefing in list(briefings_for(arena, 0))[1:]:
        kind = (
            "stance" if briefing.stance >= 0 else Lever(briefing.lever).name.lower() if briefing.lever >= 0 else "move"
        )
        yield (kind, briefing), briefing.fields


def decide(arena, snapshot, dice):
    """The best option, what it sets, and what it adds to the chance of winning."""

    def wins(order, seed, playouts):
        fill(snapshot.captains.states[0].told, **order or FREE)
        return (arena.play(seed, 0, playouts, start=snapshot).outcomes[:, 0] == 0).sum()

    orders = {None: {}} | dict(options(arena))
    scores = dict.fromkeys(orders, 0)
    for playouts, kept in HEATS:
        seed = next(dice)
        scores = {name: score + wins(orders[name], seed, playouts) for name, score in scores.items()}
        leaders = sorted((name for name in scores if name), key=scores.get, reverse=True)[:kept]
        scores = {name: scores[name] for name in (None, *leaders)}
    name, seed = max(scores, key=scores.get), next(dice)
    return name, orders[name], (wins(orders[name], seed, CHECK) - wins({}, seed, CHECK)) / CHECK if name else 0


def fight(arena, engagement, dice):
    """The gain in one fight, by kind of order."""
    world, gains = pack_world(arena.scenario), defaultdict(float)
    snapshot = arena.snapshot(Line(SEED, engagement), 0)
    while snapshot.fight.ending == NOT_YET:
        place = snapshot.fight.next_place
        if place != NOBODY and tuple(world.fixed.places[snapshot.fight.order[place]]) == (0, NOBODY):
            name, order, gain = decide(arena, snapshot, dice)
            fill(snapshot.captains.states[0].told, **order or FREE)
            gains[name[0] if name else "stance"] += gain
        arena.play_on(snapshot)
    return gains


def measure(match, fights):
    arena, dice = arena_for(match, Cancellation()), count(10**6)
    gains = [fight(arena, engagement, dice) for engagement in range(fights)]
    totals = np.array([sum(gain.values()) for gain in gains])
    value, _, high = mean(totals.sum(), totals @ totals, fights)
    kinds = {kind: np.mean([gain.get(kind, 0) for gain in gains]) for kind in {k for gain in gains for k in gain}}
    largest = ", ".join(f"{kind} {kinds[kind]:.3f}" for kind in sorted(kinds, key=kinds.get, reverse=True)[:4])
    print(f"{' against '.join(match.sides)}: gains {value:.2f} ± {high - value:.2f}; {largest}", flush=True)
    return value


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-n", type=int, default=20, help="fights a match")
    parser.add_argument("--rulesets", nargs="+", default=["station", "momentum"])
    parser.add_argument("--pairs", type=int, default=20, help="under each ruleset")
    parser.add_argument("--draw", type=int, default=4, help="the pairs' seed")
    options = parser.parse_args()
    warm_up()
    print(f"Gain in the first ship's wins, from {options.n} fights of seed {SEED}, with 95% intervals.")
    for ruleset in options.rulesets:
        with sim.Context(lambda _: None, lambda _: None):
            calls = [delayed(measure)(each, options.n) for each in unlike_pairs(ruleset, options.draw, options.pairs)]
        gains = np.array(Parallel(-1, prefer="threads", batch_size=1)(calls))
        value, _, high = mean(gains.sum(), gains @ gains, len(gains))
        print(
            f"{ruleset}: mean {value:.3f} ± {high - value:.3f}, median {np.median(gains):.3f}, most {gains.max():.2f}"
        )


if __name__ == "__main__":
    main()
