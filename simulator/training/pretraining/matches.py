"""Matches drawn by lot, as users write them: duels, fleets and encounters, with house rules, effects and rocks."""

from contextlib import suppress
from itertools import cycle
from random import Random
from typing import NamedTuple

from simulator.files.ruleset import library, load_ruleset
from simulator.model.checks.goals import check_goals
from simulator.model.checks.stalemate import is_stalemate
from simulator.model.map.grid import GRIDS
from simulator.model.rules.house_rules import UNCLEAR, HouseRules, values_of
from simulator.model.scenario import Scenario
from simulator.training.pretraining.designs import Keys, drawn_design
from strategies.doctrine import PLANNERS

SHIPS_A_SIDE = {1: 66, 2: 10, 3: 7, 4: 4, 6: 4, 10: 3, 16: 4, 32: 2}  # each with its weight
MIXED_SHARE, TWIN_SHARE = 0.2, 0.06  # of sides, that have two designs; of rivals, that are alike
NAMED_SHARE = 0.12  # of matches, in which one side has a named captain
SIDES = "Red", "Blue", "Green"


class Rivals(NamedTuple):
    """Rivals are all that a match's tables depend on. Those are costly, so training makes several matches of them."""

    setting: Keys
    designs: list[list[Keys]]  # by side
    captains: list[str]

    def match(self, counts: list[int]) -> "Match":
        """Returns a plain fight with so many ships on each side. A third has the first side's designs and captain."""
        cast = [
            {"name": f"{side} {at}", "side": side, "captain": captain, "ship": designs[at % len(designs)]}
            for side, count, designs, captain in zip(SIDES, counts, cycle(self.designs), cycle(self.captains))
            for at in range(count)
        ]
        return Match(dict(self.setting), cast)


class Match(NamedTuple):
    """A match is held as the keys of its file, so that its hulls can be changed."""

    setting: Keys
    cast: list[Keys]

    def scenario(self, lead: float = 1.0) -> Scenario:
        """Returns it with the first side's hulls multiplied by `lead`, and all others divided by it."""

        def scaled(combatant: Keys) -> Keys:
            ship, factor = combatant["ship"], lead if combatant["side"] == SIDES[0] else 1 / lead
            hull = max(round(ship["hull"] * factor), ship.get("critical_threshold", 0) + 10)
            return combatant | {"ship": ship | {"hull": hull}}

        return Scenario.of(self.setting, map(scaled, self.cast), {})


def drawn_rivals(lots: Random, ruleset: str, is_unseen: bool = False) -> Rivals:
    """Returns rivals who can fight. With `is_unseen` the first side is of a kind that training leaves out."""
    while True:
        setting: Keys = {"ruleset": ruleset, "written_for": ruleset, "rules": _house_rules(lots, ruleset)}
        if lots.random() < 0.2:
            editions = [load_ruleset(path) for path in lots.sample(sorted(library().values()), lots.randint(1, 2))]
            setting["effect"] = list({effect.name: effect for each in editions for effect in each.effects}.values())
            setting["shot"] = list({shot.name: shot for each in editions for shot in each.shots}.values())
        designs = [
            [
                drawn_design(lots, f"{side} design {kind}", is_unseen and side == SIDES[0])
                for kind in range(1 + (lots.random() < MIXED_SHARE))
            ]
            for side in SIDES[:2]
        ]
        captains = ["best", "best"]
        if lots.random() < NAMED_SHARE and not is_unseen:
            captains[lots.randrange(2)] = lots.choice(PLANNERS)
        rivals = Rivals(setting, [designs[0]] * 2 if lots.random() < TWIN_SHARE else designs, captains)
        if _can_be_played(rivals.match([2, 2])) and _can_be_played(rivals.match([1, 1])):
            return rivals


def match_between(lots: Random, rivals: Rivals, ships: int | None = None) -> Match:
    """Returns a duel, a fleet action or an encounter between the rivals."""
    while True:
        size = ships or lots.choices(*zip(*SHIPS_A_SIDE.items(), strict=True))[0]
        counts = [size, min(max(round(size * lots.choice([1, 1, 1, 1, 1, 1, 0.5, 1.5, 2.6])), 1), 32)]
        lots.shuffle(counts)
        setting, cast = rivals.match(counts + [1] * (size < 3 and lots.random() < 0.01))
        setting |= {"distance": lots.choice([4, 6, 8, 10, 10, 10, 10, 14, 20])}
        setting["max_rounds"] = lots.choice([50, 50, 50, 50, 30, 20, 80])
        if len(cast) <= 12 and lots.random() < 0.25:
            _make_an_encounter(lots, setting, cast)
        if _can_be_played(match := Match(setting, cast)):
            return match


def drawn_match(lots: Random, ruleset: str, is_unseen: bool = False, ships: int | None = None) -> Match:
    return match_between(lots, drawn_rivals(lots, ruleset, is_unseen), ships)


def _can_be_played(match: Match) -> bool:
    with suppress(ValueError):
        check_goals(scenario := match.scenario())
        return not is_stalemate(scenario)
    return False


def _house_rules(lots: Random, ruleset: str) -> Keys:
    unclear = [name for name in UNCLEAR if name in HouseRules.under(ruleset).in_play(ruleset)]  # type: ignore[arg-type]
    chosen = {name: lots.choice(values_of(name)) for name in lots.sample(unclear, lots.choice([0, 0, 1, 2, 4]))}
    return {name: value for name, value in chosen.items() if value is not None}


def _make_an_encounter(lots: Random, setting: Keys, cast: list[Keys]) -> None:
    """Adds a goal, places among rocks, or ships that surrender, flee or come late."""
    side, kind = lots.choice(SIDES[:2]), lots.choice(["reach", "survive", "escape", "sink", "capture", None, None])
    own, others = ([each for each in cast if (each["side"] == side) == wanted] for wanted in (True, False))
    if kind == "reach" or lots.random() < 0.3:
        _place_among_rocks(lots, setting, own, others)
    if kind:
        named = lots.choice(others if kind in ("sink", "capture") else own)
        goal: Keys = {"side": side, "kind": kind, "ships": [named["name"]]}
        goal |= {"round": lots.randint(5, 14)} if kind == "survive" or lots.random() < 0.5 else {}
        setting |= {"goal": [goal | ({"zone": "Haven"} if kind == "reach" else {})]}
        setting |= {"escape_distance": lots.choice([15, 20, 40])} if kind == "escape" else {}
    mark = lots.choice([{}, {}, {"surrender_at": "25%"}, {"surrender_at": "50%"}, {"flee_at": "30%"}])
    for each in others:
        each |= mark
    if len(others) > 1 and lots.random() < 0.25:
        others[-1]["arrives"] = lots.randint(2, 5)


def _place_among_rocks(lots: Random, setting: Keys, own: list[Keys], others: list[Keys]) -> None:
    gap, grid = lots.randint(8, 16), GRIDS[setting["ruleset"]]
    for y, heading, ships in ((0, 0, own), (gap, 180, others)):
        for number, each in enumerate(ships):
            each |= {"at": grid.space_at((3.0 * number - len(ships), y)), "heading": heading}
    rocks = {grid.space_at((lots.uniform(-9, 9), lots.uniform(3, gap - 3))) for _ in range(lots.choice([0, 4, 10, 20]))}
    setting["obstacle"] = [
        {"at": at, "size": lots.choice(["gargantuan", "gargantuan", "large"])} for at in sorted(rocks)
    ]
    setting["zone"] = [{"name": "Haven", "at": [0, gap + lots.randint(4, 10)], "radius": lots.randint(1, 2)}]
    del setting["distance"]
