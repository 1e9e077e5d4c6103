"""Has the referee judge many engagements of random scenarios. Exits 1 if there is a foul or a refused order.

python benchmarks/referee_marathon.py --engagements 20000 --seed 1
"""

import argparse
import contextlib
import io
import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))  # the tests are no part of the installed package

import simulator as sim
from tests.random_scenarios import draw_scenarios, load, scenarios, with_characters
from tests.referee import Foul, judge
from tests.referee.table.log import require

FOULS_SHOWN = 2  # of each rule


def marathon(engagements, each, kind, seed, folder):
    events, endings, fouls, refused, played = Counter(), Counter(), Counter(), 0, 0
    drawn = draw_scenarios(-(-engagements // each), seed, kind)
    for dice_seed, scenario in enumerate(drawn, seed):
        loaded, count = load(scenario, folder), min(each, engagements - played)
        played += count
        result = sim.run(loaded, n=count, seed=dice_seed, jobs=1)
        rows = result.ships.to_dict("records")
        if refusals := result.tally.refused:
            refused += refusals
            print(f"{refusals} refused on seed {dice_seed} of {json.dumps(scenario)}\n")
        for engagement in range(count):
            log = sim.replay(loaded, dice_seed, engagement).log
            events.update(event["event"] for event in log)
            try:
                verdict = judge(scenario, log)
                survivors = {row["name"]: row["survivors"] for row in rows if row["engagement"] == engagement}
                require(
                    "rows", verdict.survivors == survivors, f"{verdict.survivors} live, and its rows say {survivors}"
                )
                endings[verdict.ending] += 1
            except Foul as foul:
                fouls[foul.rule] += 1
                if fouls[foul.rule] <= FOULS_SHOWN:
                    print(foul, *getattr(foul, "__notes__", ()), sep="\n")
                    print(f"in engagement {engagement} on seed {dice_seed} of {json.dumps(scenario)}\n")

    print(f"{len(drawn):,} scenarios, {played:,} engagements, {events.total():,} events")
    for kind, count in events.most_common():
        print(f"{count:>12,} {kind}")
    print("Endings", *(f"{ending}: {count:,}" for ending, count in endings.most_common()), sep="; ")
    print(f"{fouls.total():,} fouls", *(f"{rule}: {count:,}" for rule, count in fouls.most_common()), sep="; ")
    print(f"{refused:,} refused orders")
    return not fouls and not refused


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--engagements", type=int, default=20_000)
    parser.add_argument("--each", type=int, default=5, help="engagements of one scenario")
    parser.add_argument("--characters", action="store_true", help="only scenarios that have P10 to P14 and E7")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    kind = with_characters if options.characters else scenarios
    started = time.perf_counter()
    # Random ships are often useless, and the simulator warns of each.
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stderr(io.StringIO()):
        clean = marathon(options.engagements, options.each, kind, options.seed, Path(folder))
    print(f"{time.perf_counter() - started:.0f} s")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
