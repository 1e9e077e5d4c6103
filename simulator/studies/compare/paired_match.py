"""Plays one match under two rulesets on the same dice, and shares the shift out among their differences."""

from dataclasses import dataclass
from functools import partial

from simulator.model.scenario import Scenario
from simulator.results.statistics import Estimate
from simulator.runs.records import Record, record_all
from simulator.runs.result import Result
from simulator.runs.trials import Trial, try_all
from simulator.studies.compare.differences import Difference
from simulator.studies.compare.rule_words import SHIPS
from simulator.studies.compare.sharing import Sharing

COMEBACK = 0.25  # how far behind in hull a winner must have been
SHORTLISTED, IN_FULL = 2, 10_000  # single changes that are played again, and their fights
Figures = dict[str, Estimate]
Change = tuple[Difference, int]  # made alone, under the first ruleset or under the second


@dataclass(repr=False)
class PairedMatch:
    """This holds one match's figures under two rulesets. Their rows are not kept, since a roster has many matches."""

    results: list[Result]
    play: list[Figures]  # by ruleset
    # These are by side first.
    sides: dict[str, Figures]
    causes: dict[str, dict[Difference, Estimate]]
    groups: dict[str, Figures]
    changed: dict[str, dict[Change, Estimate]]  # the score after each


def as_studied(first: Scenario, second: Scenario) -> tuple[Scenario, Scenario]:
    """Returns both scenarios as a study plays them: under one text, learning captains adapt from first to second."""
    return first.learned_from(first), second.learned_from(first if first.ruleset == second.ruleset else second)


def play_paired(first: Scenario, second: Scenario, n: int, seed: int, jobs: int | None, is_alone: bool) -> PairedMatch:
    """Plays both rulesets, and matches between them. One of a roster's many, which is not alone, gets fewer."""
    before, after = records = record_all(as_studied(first, second), n, seed, jobs, "Comparing")
    sharing = Sharing((before, after), seed, jobs, is_alone)
    trials = sharing.after_one_change(lambda each: is_alone or each.group != SHIPS)
    trials = _nearest_in_full(trials, records, seed, jobs) if is_alone else trials
    results = [Result(record.scenario, seed, record.tally, jobs) for record in records]
    match = PairedMatch(results, list(map(_manner_of_play, records)), {}, {}, {}, {})
    groups = dict.fromkeys(each.group for each in sharing.differences)
    for side, name in enumerate(first.sides):
        share = sharing.shares(side)
        match.sides[name] = {"first": before.score(side), "second": after.score(side)} | {
            "shift": after.gain_over(before, side),
            "by_rules": share(lambda each: each.group != SHIPS),
            "by_ships": share(partial(_is_in, SHIPS)),
        }
        match.causes[name] = {each: share(each.__eq__) for each in sharing.differences}
        match.groups[name] = {group: share(partial(_is_in, group)) for group in groups}
        match.changed[name] = {change: trial.score(side) for change, trial in trials.items()}
    return match


def _is_in(group: str, difference: Difference) -> bool:
    return difference.group == group


def _nearest_in_full(
    trials: dict[Change, Trial], ends: list[Record], seed: int, jobs: int | None
) -> dict[Change, Trial]:
    """Returns the changes that bring one ruleset nearest to the other, played with captains who adapt to them."""

    def gap(change: Change) -> float:
        own, wanted = (trial.tally.score(slice(None)).value for trial in (trials[change], ends[1 - change[1]]))
        return float(abs(own - wanted).max())

    nearest = sorted(trials, key=gap)[:SHORTLISTED]
    scenarios = [trials[change].scenario.learned_from(trials[change].scenario.basis) for change in nearest]
    played = try_all(scenarios, min(ends[0].n, IN_FULL), seed, jobs, "Checking") if nearest else []
    return dict(zip(nearest, played, strict=True))


def _manner_of_play(record: Record) -> Figures:
    fights = record.fights
    return {
        "rounds": record.rounds,
        "draw_rate": record.draw_rate,
        "stalls": record.tally.rate(lambda own: own.undecided),
        "comebacks": record.rate_of(fights.deficit >= COMEBACK),
        "going_first": record.worth_of_going_first(),
        "weather_gauge": record.worth_of(fights.upwind > 0, fights.upwind < 0),
    }
