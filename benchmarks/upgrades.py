"""Does a better ship do better? Each match is played before and after an upgrade, on the same dice."""

import argparse
import random

from random_designs import random_design

import simulator as sim
from simulator.files.roster import stock_fleet
from simulator.runs.trials import try_all

SEED = 1
ALLOWED = 0.03  # of the wins


def unlike_pairs(seed):
    """Each stock design against another, and eight pairs of random ones."""
    draw, stock = random.Random(seed), list(stock_fleet().values())
    pairs = [(ship, draw.choice([other for other in stock if other is not ship])) for ship in stock]
    return pairs + [(random_design(draw.randrange(10**6)), random_design(draw.randrange(10**6))) for _ in range(8)]


def upgrades(design):
    gun = f"{design.name}.{design.weapons[0].name}"
    changes = {f"{design.name}.ac": "+1", f"{design.name}.hull": f"+{design.hull // 5}"}
    changes |= {f"{gun}.damage": "+1d6", f"{gun}.range": "+1", f"{gun}.count": "+1"}
    return changes | ({f"{design.name}.{design.crew[-1].name}.count": "+1"} if design.crew else {})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=4000)
    parser.add_argument("--pairs", type=int, default=1, help="the seed from which they are drawn")
    parser.add_argument("--captains", nargs="+", default=["broadside", "admiral"])
    options = parser.parse_args()
    print(f"{options.n:,} engagements a match, seed {SEED}. Losses clearly over {ALLOWED}, with 95% intervals:")
    for ruleset in ("station", "momentum"):
        for captain in options.captains:
            tried, lost = 0, 0
            for ship, enemy in unlike_pairs(options.pairs):
                duel, changes = (
                    sim.duel(ship, enemy, ruleset=ruleset, captains=[captain]),
                    upgrades(ship.under(ruleset)),
                )
                matches = [duel, *(duel.set({address: value}) for address, value in changes.items())]
                base, *trials = try_all(matches, options.n, SEED, None, "Sailing")
                for address, trial in zip(changes, trials, strict=True):
                    gain = trial.gain_over(base, 0, for_a_draw=0)
                    tried, lost = tried + 1, lost + (gain.high < -ALLOWED)
                    if gain.high < -ALLOWED:
                        print(f"  {address} against {enemy.name}: {gain.value:.2f} ({gain.low:.2f} to {gain.high:.2f})")
            print(f"{ruleset}, {captain}: {lost} of {tried} upgrades lose")


if __name__ == "__main__":
    main()
