"""Can `best` be beaten, and does a better ship do better under it? All figures are changes in a side's win rate.

Each pair is tried with the named captains from both sides. The slower trials take its first ship.
"""

import argparse
import random
import tomllib
from itertools import permutations
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from yardstick import CASES

import simulator as sim
from simulator.core.cancellation import Cancellation
from simulator.engine.arena import Arena
from simulator.engine.play.rows import Outcome
from simulator.files.roster import stock_fleet
from simulator.results.statistics import paired
from simulator.runs.trials import try_all
from simulator.runs.workers import warm_up
from simulator.training.policies import policies_for
from simulator.training.pretraining.designs import varied_design
from simulator.training.self_play import Executor, Schedule, teach
from strategies.doctrine import PLANNERS, built_in_doctrines, built_in_text
from strategies.policy.training import untrained

SEED, N = 1, 4000
# Learning one match from nothing, which takes about seven seconds.
AFRESH = (
    Schedule(210, (7e-3, 2.5e-3), (0.025, 0.005), 0.15, 1 << 62),
    Schedule(70, (2.5e-3, 1e-4), (0.005, 0), 0, 5 << 59),
)
HERE = Path(__file__).parent
DEVELOPED_ON = [
    {"Sloop", "Galleon"}, {"Sloop", "Corsair"}, {"Sloop", "Ironbeak"}, {"Brig", "Ironbeak"}, {"Brig", "Frigate"},
    {"Stormcaller", "Frigate"}, {"Bomb Ketch", "Cutter"}, {"Cutter", "Leviathan"},
    {"Stormcaller", "Leviathan"}, {"Galleon", "Leviathan"},
]  # fmt: skip
THREES = [(("Sloop",) * 3, ("Galleon",) * 3), (("Frigate", "Brig", "Cutter"), ("Galleon", "Corsair", "Bomb Ketch"))]


def close_duel(seed, ruleset):
    """Two varied designs, with hulls such that neither is hopeless under `admiral`. Lopsided fights test little."""
    duel = sim.duel(
        varied_design(seed), varied_design(random.Random(seed).randrange(10**6)), ruleset=ruleset, captains=["admiral"]
    )
    for _ in range(3):
        lead = sim.run(duel, n=300, seed=1, jobs=1).sides.score[0] - 0.5
        if abs(lead) > 0.2:
            hulls = zip(duel.designs, (0.5**lead, 2**lead), strict=True)
            duel = duel.set({f"{design.name}.hull": round(design.hull * factor) for design, factor in hulls})
    return duel.with_captains(dict.fromkeys(duel.sides, built_in_doctrines()["best"]))


def unlike_pairs(ruleset, seed, count):
    """Stock and random by turns. No stock design leads twice before all have."""
    draw, names = random.Random(f"{seed} {ruleset}"), list(stock_fleet())
    fresh = [pair for pair in permutations(names, 2) if set(pair) not in DEVELOPED_ON]
    draw.shuffle(names)
    for number in range(count):
        if number % 2:
            yield close_duel(5000 * seed + number // 2, ruleset)
        else:
            yield sim.duel(*draw.choice([p for p in fresh if p[0] == names[number // 2 % len(names)]]), ruleset=ruleset)


def fleets(ruleset, *_):
    for path in [*sorted((HERE.parent / "examples").glob("*.toml")), CASES / "party_and_pirates.toml"]:
        scenario = sim.load_scenario(path, captains="best")
        if len(scenario.combatants) > 2 and scenario.ruleset == ruleset:
            yield scenario
    for sides in THREES:
        ships = [(side, ship) for side, ships in zip("AB", sides, strict=True) for ship in ships]
        cast = [
            {"name": f"{ship} {number}", "side": side, "ship": stock_fleet()[ship], "captain": "best"}
            for number, (side, ship) in enumerate(ships)
        ]
        yield sim.duel("Sloop", "Sloop", ruleset=ruleset).changed({"combatant": cast})


def gains(base, variants, side):
    own, *trials = try_all([base, *variants], N, SEED, 1, "")
    return [paired(trial.points(side, 0) - own.points(side, 0)) for trial in trials]


def named(match):
    """Under station a named captain may ram with any ship, and `best` may not. Those gains are listed apart."""
    for side, name in enumerate(match.sides):
        variants = [
            match.set({f"{c.name}.captain": each for c in match.combatants if c.side == name}) for each in PLANNERS
        ]
        own = [design for c, design in zip(match.combatants, match.designs, strict=True) if c.side == name]
        barred = match.ruleset == "station" and not all(design.ram or design.is_creature for design in own)
        for captain, variant, gain in zip(PLANNERS, variants, gains(match, variants, side), strict=True):
            rams = barred and variant.find(name).captain.ramming > 0
            yield "named, ramming where best may not" if rams else "named", f"{captain} for {name}", gain


def trained(match):
    training = sim.train(match, n=N, seed=SEED, jobs=1)
    gain = paired(training.after.points(0, 0) - training.before.points(0, 0))
    yield "trained", f"ramming = {training.doctrine.ramming}", gain


def challenged(match):
    """A fresh learner with four more stances plays three times the fights against one fixed member of the panel."""
    keys = tomllib.loads(built_in_text("best"))
    keys["phase"] += tomllib.loads((HERE / "challenger.toml").read_text(encoding="utf-8"))["phase"]
    executor, challenger = Executor(Cancellation()), sim.Doctrine.model_validate(keys | {"name": "challenger"})
    arena = Arena(match.with_captains({match.sides[0]: challenger}))
    weights = policies_for(match, executor)[0].copy()
    arena_of_best = Arena(match)
    arena_of_best.set_policies(weights)
    weights[0] = untrained([0])
    for course in AFRESH:
        # Only one side's samples fill its iterations, which so hold twice the fights.
        weights = teach(arena, weights, course._replace(iterations=3 * course.iterations // 2), executor, [0])
    arena.set_policies(weights)
    wins, own = (each.play(SEED, 0, N).outcomes[:, Outcome.WINNER] == 0 for each in (arena, arena_of_best))
    yield "challenger", "", paired(wins * 1.0 - own)


def upgrades(match):
    design = match.designs[0]
    gun, crew = f"{design.name}.{design.weapons[0].name}", design.crew and f"{design.name}.{design.crew[-1].name}"
    changes = {f"{design.name}.ac": "+1", f"{design.name}.hull": f"+{design.hull // 5}"}
    changes |= {f"{gun}.damage": "+1d6", f"{gun}.range": "+1", f"{gun}.count": "+1"}
    changes |= {f"{crew}.count": "+1"} if crew else {}
    changes = [{address: value} for address, value in changes.items()]
    if match.ruleset == "momentum" and crew and design.crew[-1].independent:
        wind = {"name": "Breeze", "kind": "wind", "cost": 2, "rounds": 2}
        changes.append({f"{crew}.technique": [*design.crew[-1].techniques, wind], f"{crew}.energy": "+4"})
    return changes


def upgraded(match):
    """As in a study: three by lot, and a technique where there can be one."""
    base, changes = match.learned_from(match), upgrades(match)
    changes = random.Random(str(match.sides)).sample(changes[:6], 3) + changes[6:]
    for change, gain in zip(changes, gains(base, [base.set(change) for change in changes], 0), strict=True):
        yield "upgrade, loss", next(iter(change)), paired_loss(gain)


def upgraded_afresh(match):
    """As in two plain runs, of one upgrade."""
    change = random.Random(str(match.sides)).choice(upgrades(match))
    yield "upgrade learned afresh, loss", next(iter(change)), paired_loss(gains(match, [match.set(change)], 0)[0])


def paired_loss(gain):
    return gain._make((-gain.value, -gain.high, -gain.low))


TRIALS = {trial.__name__: trial for trial in (named, challenged, upgraded, upgraded_afresh, trained)}


def try_match(match, trials):
    with sim.Context(lambda _: None, lambda _: None):
        rows = [row for trial in trials for row in TRIALS[trial](match)]
        odds = try_all([match], N, SEED, 1, "")[0].tally.wins / N
    worst = {kind: f"{gain.value:+.3f} {what}" for kind, what, gain in sorted(rows, key=lambda row: row[2].value)}
    print(
        f"{' against '.join(match.sides)} {odds.round(2)}:", *(f"\n    {k}: {v}" for k, v in worst.items()), flush=True
    )
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=TRIALS, default=list(TRIALS))
    parser.add_argument("--rulesets", nargs="+", default=["station", "momentum"])
    parser.add_argument("--pairs", type=int, default=20, help="under each ruleset")
    parser.add_argument("--draw", type=int, default=3, help="the pairs' seed; 1 was used in development")
    parser.add_argument("--fleets", action="store_true", help="the named captains in fleets, in place of all else")
    options = parser.parse_args()
    warm_up()
    for ruleset in options.rulesets:
        print(f"\n{ruleset}: {N:,} paired engagements of seed {SEED} a figure. The largest of each kind:")
        with sim.Context(lambda _: None, lambda _: None):
            matches = list((fleets if options.fleets else unlike_pairs)(ruleset, options.draw, options.pairs))
        calls = (delayed(try_match)(match, ["named"] if options.fleets else options.only) for match in matches)
        rows = [row for rows in Parallel(-1, prefer="threads", batch_size=1)(calls) for row in rows]
        for kind in dict.fromkeys(row[0] for row in rows):
            value, low, high = np.transpose([gain for own, _, gain in rows if own == kind])
            print(
                f"{ruleset}, {kind}: {len(value)} trials, median {np.median(value):+.3f}, worst {value.max():+.3f} "
                f"± {(high - low)[value.argmax()] / 2:.3f}; over 0.03 in {(value > 0.03).sum()}, "
                f"over 0.05 in {(value > 0.05).sum()}, over 0.10 in {(value > 0.1).sum()}"
            )


if __name__ == "__main__":
    main()
