"""Does `tune` meet briefs that can be met, and in how many fights?

Each brief is made from the league of a real fleet: every duel that is not lopsided keeps its score within 0.06, and
each design about its rounds. The ships are then spoiled. With --optuna, which must be installed, its TPE gets the
same dials and the same objective. It stops at its first fleet that is judged to meet the brief, or at a cap.
"""

import argparse
import time
from pathlib import Path
from random import Random

import numpy as np

import simulator as sim
from simulator.files.brief import load_brief
from simulator.files.roster import Roster, stock_fleet
from simulator.model.dice import Dice, Term
from simulator.model.edits.addresses import changed_ship
from simulator.runs.precision import fresh_seed
from simulator.runs.workers import Work, play, warm_up
from simulator.studies.tune.aims import Figure
from simulator.studies.tune.judging import Judge
from simulator.studies.tune.objective import Objective
from simulator.studies.tune.problem import Problem
from simulator.studies.tune.search import Search
from simulator.studies.tune.surrogate import linked

SUPPLEMENT = Path(__file__).parents[2] / "examples" / "rosters" / "supplement.toml"
SEED, WIDTH, A_TRIAL, CAP = 1, 0.06, 400, 2  # TPE plays so many fights a match, and up to so many times ours in all


def real_fleet(number, size):
    """Stock ships under each ruleset by turns, and every fifth time ships of the example supplement."""
    if number % 5 == 4:
        return Random(number).sample(list(sim.load_roster(SUPPLEMENT).values()), size), "station"
    ships = [ship for ship in stock_fleet().values() if not ship.is_creature]
    return Random(number).sample(ships, size), ("station", "momentum")[number % 2]


def spoiled(ship, ruleset, lots):
    design = ship.under(ruleset)
    gun = design.weapons[0]
    (count, sides, _), *_ = gun.damage.terms
    dice = Dice((Term(max(count + lots.choice([-1, 0, 1]), 1), sides),), gun.damage.flat)
    hull, ac = round(design.hull * 1.6 ** lots.uniform(-1, 1)), design.ac + lots.randint(-2, 2)
    for key, value in {"hull": hull, "ac": ac, f"{gun.name}.damage": str(dice)}.items():
        ship = changed_ship(ship, ruleset, key, value)
    return ship


def problem_for(number, size, captain):
    ships, ruleset = real_fleet(number, size)
    league = sim.league(ships, ruleset=ruleset, captains=captain, seed=SEED)
    duels = league.matchups.query("ship < opponent and 0.05 < score < 0.95 and draw_rate < 0.15")
    aims = [
        {"ship": duel.ship, "against": duel.opponent, "score": [max(duel.score - WIDTH, 0), min(duel.score + WIDTH, 1)]}
        for duel in duels.itertuples()
    ]
    vary = {}
    for design in league.fleet.designs:
        vary[f"{design.name}.hull"] = [design.hull // 2, design.hull * 2]
        vary[f"{design.name}.ac"] = [design.ac - 3, design.ac + 3]
        vary[f"{design.name}.{design.weapons[0].name}.damage"] = ["1d4", round(2.2 * design.weapons[0].damage.mean)]
    rounds = [0.85 * league.ships.rounds.min(), 1.15 * league.ships.rounds.max()]
    draws = min(league.matchups.draw_rate.max() + 0.03, 1)
    brief = {"ruleset": ruleset, "rounds": rounds, "draws": draws, "aim": aims, "vary": vary}
    lots = Random(f"spoil {number}")
    roster = Roster(spoiled(ship, ruleset, lots) for ship in ships)
    return Problem.of(load_brief(brief, roster=roster, captains=captain))


def by_tpe(judge, most):
    """Returns the fights that TPE needed, or None if it reached `most` first."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    problem, objective, fights = judge.problem, Objective.of(judge.problem), 0
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=SEED))
    bounds = {str(at): dial.allowed for at, dial in enumerate(problem.dials)}
    study.enqueue_trial(
        {
            name: int(np.clip(d.now, own[0], own[-1]))
            for (name, own), d in zip(bounds.items(), problem.dials, strict=True)
        }
    )
    while fights < most:
        trial = study.ask()
        point = tuple(trial.suggest_int(name, own[0], own[-1]) for name, own in bounds.items())
        works = [
            Work(each, fresh_seed(SEED, f"{fights} {at}"), 0, A_TRIAL) for at, each in enumerate(judge.scenarios(point))
        ]
        found = (match.figures(played.tally) for match, played in zip(problem.matches, play(works, None), strict=True))
        weighed = np.array([point]), np.array([[[linked(at, own[at].value) for at in Figure] for own in found]])
        study.tell(trial, float(objective.misses(*weighed).sum()))
        fights += A_TRIAL * len(works)
        if objective.worst(*weighed)[0] < 0:
            judgement = judge(point, fresh_seed(SEED, f"check {fights}"))
            fights += sum(tally.n for tally in judgement.tallies)
            if judgement.is_met:
                return fights
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--captain", default="best")
    parser.add_argument("--briefs", type=int, nargs="+", default=range(10), help="their numbers")
    parser.add_argument("--ships", type=int, default=4)
    parser.add_argument("--optuna", action="store_true")
    options, met = parser.parse_args(), 0
    warm_up()
    for number in options.briefs:
        with sim.Context(lambda _: None, lambda _: None):
            judge = Judge(problem := problem_for(number, options.ships, options.captain), 10_000, 0.01, None)
            began, search = time.process_time(), Search(judge, SEED, int)
            found = search.first_solution()
            seconds, met = time.process_time() - began, met + found.is_met
            line = (
                f"{number} {', '.join(problem.brief.ships)} ({problem.brief.rulesets[0]}), {len(problem.aims)} aims: "
            )
            line += f"{len(found.missed)} missed, {len(problem.turned(found.point))} edits"
            line += f"{', as a variant' * found.is_variant}, {search.fights:,} fights, {seconds:.0f} CPU seconds"
            if options.optuna:
                needed = by_tpe(judge, CAP * search.fights)
                line += f"; TPE {f'{needed:,} fights' if needed else f'not met in {CAP} times as many'}"
        print(line, flush=True)
    print(f"Met: {met} of {len(options.briefs)}.")


if __name__ == "__main__":
    main()
