"""Do captains understand effects? Each trial is a gain in score on paired fights, or a share of shots."""

import argparse
import contextlib
import io
from itertools import product
from pathlib import Path

import numpy as np

import simulator as sim
from simulator.core.conditions import INTO_STERN, aspect_of
from simulator.runs.trials import try_all

SEED = 1
EXAMPLES = Path(__file__).parents[1] / "examples"
PAIRS = [("Sloop", "Galleon"), ("Galleon", "Sloop"), ("Frigate", "Brig"), ("Brig", "Cutter"), ("Sloop", "Sloop")]
WEAK = {"name": "Weak", "on": "attack", "damage": "x0.5"}


def on_hit(**keys):
    return {"name": "Left", "on": "hit"} | keys


LOADS = {
    "chain": {"effect": [WEAK, on_hit(speed="x0.5", rounds=2)]},
    "grape": {"range": 2, "effect": [WEAK, on_hit(wounds="2d4", targets=2)]},
    "heavy grape": {"range": 3, "effect": [WEAK, on_hit(wounds="2d6", targets=3)]},
    "heated": {"effect": [WEAK | {"damage": "x0.75"}, on_hit(burn="2d6", chance=0.6, rounds=10)]},
    "rudder": {"effect": [WEAK, on_hit(turns="x0", rounds=2)]},
    "breaching": {"effect": [WEAK, on_hit(ac="-4", rounds=3)]},
    "smoke": {"effect": [WEAK, on_hit(to_hit="-4", rounds=2)]},
    "double": {"range": 2, "reload": 1, "effect": [WEAK | {"damage": "x2"}]},
    "long and weak": {"range": 8, "effect": [WEAK | {"damage": "x0.25"}]},
    "wild": {"effect": [WEAK | {"damage": "x1.5", "to_hit": "-4"}]},
}


def armed(scenario, name, **keys):
    """With these keys on each weapon of the ships of one name."""
    design = scenario.find(name).ship.under(scenario.ruleset)
    return scenario.set({f"{name}.{weapon.name}.{key}": keys[key] for weapon in design.weapons for key in keys})


def gains(base, variants, n, side=0):
    base, *trials = try_all([base, *variants], n, SEED, None, "")
    return [trial.gain_over(base, side) for trial in trials]


def duels(options):
    for pair, ruleset, captain in product(PAIRS[: options.pairs], options.rulesets, options.captains):
        duel = sim.duel(*pair, ruleset=ruleset, captains=captain)
        yield f"{ruleset}, {captain}, {' against '.join(pair)}", duel.learned_from(duel), duel.sides[0]


def loads(options):
    """What a ship gains from being offered a load."""
    print(f"{'':46}", *(f"{name[:7]:>7}" for name in LOADS))
    found = []
    for label, duel, name in duels(options):
        row = gains(duel, [armed(duel, name, shot=[keys | {"name": "Other"}]) for keys in LOADS.values()], options.n)
        found += row
        print(f"{label:46}", *(f"{gain.value:+7.3f}" for gain in row), flush=True)
    worst, mean = min(found), np.mean([gain.value for gain in found])
    print(f"Mean {mean:+.3f}; worst {worst.value:+.3f} ({worst.low:+.3f} to {worst.high:+.3f});", end=" ")
    print(f"{sum(gain.high < 0 for gain in found)} of {len(found)} are clearly losses.")


def stern_share(scenario, name, fights=150):
    """Of this ship's shots."""
    grid, shots = scenario.grid, []
    for engagement in range(fights):
        poses = {}
        for event in sim.replay(scenario, SEED, engagement).log:
            if "heading" in event:
                poses[event["actor"]] = event["x"], event["y"], grid.steps[event["heading"] // grid.degrees]
            elif event["event"] == "attack" and event["actor"] == name:
                (x, y, _), (to_x, to_y, ahead) = poses[name], poses[event["target"]]
                shots.append(aspect_of(*ahead, x - to_x, y - to_y, grid.hexes) == INTO_STERN)
    return np.mean(shots)


def raking(options):
    """The share of shots into a stern: as it is; when only that pays; and when the target must fear it."""
    rake = [{"name": "Rake", "on": "attack", "if": ["into stern"], "damage": "x3"}]
    for label, duel, name in duels(options):
        raked = duel.set({f"{name}.effect": rake})
        blind = [each.set({f"{duel.sides[1]}.captain": "random"}) for each in (duel, raked)]
        hunted = [each.set({f"{name}.captain": "random"}) for each in (duel, raked)]
        seeks, avoids, both = ([stern_share(each, name) for each in pair] for pair in (blind, hunted, (duel, raked)))
        words = (
            f"{what} {old:.2f} to {new:.2f}" for what, (old, new) in zip(RAKING, (seeks, avoids, both), strict=True)
        )
        print(f"{label:46}", "; ".join(words), flush=True)


RAKING = ("on a random helm", "from one", "between the two")


def fires(options):
    """What a ship gains by being allowed to fight fires, of each size."""
    burns = ("1", "1d4", "2d6", "4d6")
    print(f"{'':46}", *(f"{burn:>7}" for burn in burns))
    for label, duel, name in duels(options):
        row = []
        for burn in burns:
            lit = armed(duel, duel.sides[1], effect=[on_hit(burn=burn, chance=0.3, rounds=10)])
            row += gains(lit.set({f"{name}.captain.without": "fire fighting"}), [lit], options.n)
        print(f"{label:46}", *(f"{gain.value:+7.3f}" for gain in row), flush=True)


def chase(options):
    """What chain shot gains those who must stop a runner."""
    for example, ruleset, captain in product(("blockade_run", "convoy_in_a_reef"), options.rulesets, options.captains):
        plain = chained = sim.load_scenario(EXAMPLES / f"{example}.toml", ruleset=ruleset, captains=captain)
        plain = chained = plain.learned_from(plain)
        side = next(side for side in plain.sides if side != plain.objectives[0].side)
        for combatant in plain.combatants:
            if combatant.side == side:
                chained = armed(chained, combatant.name, shot=[LOADS["chain"] | {"name": "Chain"}])
        (gain,) = gains(plain, [chained], options.n, plain.sides.index(side))
        print(f"{ruleset}, {captain}, {example}: {gain.value:+.3f} ({gain.low:+.3f} to {gain.high:+.3f})", flush=True)


def main():
    trials = {trial.__name__: trial for trial in (loads, raking, fires, chase)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=trials, choices=trials)
    parser.add_argument("--captains", nargs="+", default=("broadside", "admiral"))
    parser.add_argument("--rulesets", nargs="+", default=("station", "momentum"))
    parser.add_argument("--pairs", type=int, default=len(PAIRS))
    parser.add_argument("-n", type=int, default=4000)
    options = parser.parse_args()
    for name in options.only:
        print(f"\n{trials[name].__doc__} Seed {SEED}.")
        with contextlib.redirect_stderr(io.StringIO()):
            trials[name](options)


if __name__ == "__main__":
    main()
