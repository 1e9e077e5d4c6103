"""How does `best` do against a captain that learns each match from nothing, with luck left in?

The matches are of ships that training never saw. A gain is a change in a side's score when it alone changes captain,
as a mean over both sides, so 0.5 means that the other loses every fight. The third column is the most that `broadside`
or `admiral` gains on `best`, from either side.
"""

import argparse
import time
from itertools import islice
from random import Random
from unittest.mock import patch

import numpy as np
from best_trials import AFRESH, unlike_pairs

import simulator as sim
from simulator.core.cancellation import Cancellation
from simulator.engine.arena import Arena
from simulator.engine.play.rows import Outcome
from simulator.files.roster import stock_fleet
from simulator.runs.workers import warm_up
from simulator.training import self_play
from simulator.training.policies import learned, policies_for
from simulator.training.pretraining.matches import drawn_match
from strategies.policy.training import judge

SEED, DUELS, FEWEST = 1, 4000, 200  # fights of a duel; a fleet has fewer
NAMED = "broadside", "admiral"
EXECUTOR = self_play.Executor(Cancellation())


def unseen_matches(ruleset, draw, pairs, sizes):
    """Stock pairs, then half as many of the kinds that are kept out of training, then fleets."""
    yield from islice(unlike_pairs(ruleset, draw, 2 * pairs), 0, None, 2)
    lots = Random(f"unseen {draw} {ruleset}")
    yield from (drawn_match(lots, ruleset, is_unseen=True, ships=1).scenario() for _ in range(pairs // 2))
    for size, names in zip(sizes, [("Sloop", "Sloop"), ("Brig", "Frigate")] * len(sizes), strict=False):
        cast = [
            {"name": f"{name} {side}{number}", "side": side, "ship": stock_fleet()[name], "captain": "best"}
            for side, name in zip("AB", names, strict=True)
            for number in range(size)
        ]
        yield sim.duel(*names, ruleset=ruleset).changed({"combatant": cast})


def learned_from_nothing(arena):
    def judge_with_luck_left_in(samples, rewards, first):
        samples["luck"] = 0
        judge(samples, rewards, first)

    weights = arena.untrained()
    samples = {"station": 9000, "momentum": 7000}[arena.scenario.ruleset]
    with patch.multiple(self_play, judge=judge_with_luck_left_in, SAMPLES_AN_ITERATION=samples):
        for schedule in AFRESH:
            weights = self_play.teach(arena, weights, schedule, EXECUTOR)
    return weights


def score(arena, weights, side):
    arena.set_policies(weights)
    winners = arena.play(SEED, 0, max(4 * DUELS // weights.shape[-2] ** 2, FEWEST)).outcomes[:, Outcome.WINNER]
    return np.mean((winners == side) + (winners < 0) / 2)


def gain(arena, new, old):
    is_first = np.array([[each.side == arena.scenario.sides[0]] for each in arena.scenario.combatants])
    return (score(arena, np.where(is_first, new, old), 0) - score(arena, np.where(is_first, old, new), 0)) / 2


def named_gain(arena, weights):
    match, gains = arena.scenario, []
    for side in (0, 1):
        others = (match.with_captains({match.sides[side]: sim.captains(name).doctrines[0]}) for name in NAMED)
        gains.append(max(score(Arena(other), weights, side) for other in others) - score(arena, weights, side))
    return max(gains)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("ruleset")
    parser.add_argument("--pairs", type=int, default=6, help="of stock ships; half as many are of unseen kinds")
    parser.add_argument("--draw", type=int, default=4, help="the pairs' seed")
    parser.add_argument("--fleets", type=int, nargs="*", default=[16, 3, 8], help="ships a side")
    options, rows = parser.parse_args(), []
    warm_up()
    learned.uses_disk = False
    print(f"{'Gain: as it comes':>54}{'adapted':>9}{'named':>9}{'seconds':>9}{'afresh':>9}")
    for match in unseen_matches(options.ruleset, options.draw, options.pairs, options.fleets):
        arena, clock = Arena(match), [time.process_time()]
        adapted = policies_for(match, EXECUTOR)
        clock.append(time.process_time())
        afresh = learned_from_nothing(arena)
        clock.append(time.process_time())
        start = policies_for(match.learned_from(None, adapts=False), EXECUTOR)
        rows.append(
            [*(gain(arena, new, afresh) for new in (start, adapted)), named_gain(arena, adapted), *np.diff(clock)]
        )
        title = f"{match.designs[0].name} against {match.designs[-1].name}, {len(match.designs)} ships"
        print(f"{title:45}", *(f"{figure:+8.3f}" for figure in rows[-1]), flush=True)
    print(f"{'Mean':45}", *(f"{figure:+8.3f}" for figure in np.mean(rows, axis=0)))


if __name__ == "__main__":
    main()
