"""The engine's replays pass an independent referee, and the referee catches rules that are broken on purpose."""

import ast
import re
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import simulator as sim
from simulator.training import policies
from strategies.policy import training
from tests.random_characters import BLAST, BLESS, BOW, DARTS, SHIELD
from tests.random_scenarios import ADEPT, BLAZE, CANNON, CHAIN, GAGE, GULL, RAKE, SET_PIECES, load, match, scenarios
from tests.referee import Foul, judge
from tests.referee.table.grid import Hexes, Squares

TESTS = Path(__file__).parents[1]
SEED = 1


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("scenarios")


def refereed(scenario, folder, engagements):
    """Plays a batch, holds each replay against the rules and against its own row, and returns the replays."""
    loaded = load(scenario, folder)
    result = sim.run(loaded, n=engagements, seed=SEED, jobs=1)
    assert result.tally.refused == 0
    logs = [sim.replay(loaded, SEED, number).log for number in range(engagements)]
    ships = result.ships.to_dict("records")
    verdicts = [judge(scenario, log) for log in logs]
    for verdict, row in zip(verdicts, result.engagements.itertuples(), strict=True):
        fates = [ship for ship in ships if ship["engagement"] == row.engagement]
        assert verdict.winner == (None if pd.isna(row.winner) else row.winner)
        assert (verdict.ending, verdict.rounds) == (row.ending, row.rounds)
        assert verdict.hull == pytest.approx({ship["name"]: ship["hull"] for ship in fates})
        assert verdict.survivors == {ship["name"]: ship["survivors"] for ship in fates}
    lots = np.sum([verdict.players for verdict in verdicts], axis=0)
    assert result.tally.party.lots.ravel().tolist() == lots.ravel().tolist()
    return logs


@pytest.fixture(scope="module")
def set_pieces(folder):
    """Each as (scenario, replay), passed by the referee."""
    return [(scenario, log) for scenario in SET_PIECES for log in refereed(scenario, folder, 40)]


EMBER, _, SQUALL = ADEPT["technique"]
FIRESHIP = GULL | {"crew": [{"count": 4}, ADEPT | {"technique": [EMBER]}]}
BECALMER = GULL | {"name": "Becalmer", "crew": [{"count": 3}, ADEPT | {"count": 4, "hp": 1, "technique": [SQUALL]}]}
LONE_HAND = {"name": "Skiff", "ac": 5, "hull": 3, "speed": 0, "crew": [{"hp": 1}]}


def test_a_shot_that_takes_the_last_hull_and_the_last_hand_sinks(folder):
    logs = refereed(match("momentum", [FIRESHIP, LONE_HAND], ["broadside", "hold"]), folder, 20)
    assert any([event["event"] for event in log[-3:]] == ["fall", "sink", "end"] for log in logs)


def test_a_foul_wind_ends_before_the_move_when_its_caster_is_shot(folder):
    logs = refereed(match("momentum", [FIRESHIP, BECALMER], ["broadside", "broadside"], distance=2), folder, 100)
    assert any(one["event"] == "effect_ends" and two["event"] == "move" for log in logs for one, two in pairwise(log))


@pytest.mark.slow
@settings(max_examples=40)
@given(scenario=scenarios())
def test_random_scenarios_are_played_by_the_rules(scenario, folder):
    assert all(log[-1]["event"] == "end" for log in refereed(scenario, folder, 3))


@pytest.mark.slow
@pytest.mark.usefixtures("brief_learning")
@pytest.mark.parametrize("scenario", SET_PIECES)
def test_a_captain_who_tries_every_lever_keeps_the_rules(scenario, folder, monkeypatch):
    monkeypatch.setattr(training, "HABIT", 0.0)
    monkeypatch.setattr(policies.learned, "uses_disk", False)
    learners = [combatant | {"captain": "best"} for combatant in scenario["combatant"]]
    assert len(refereed(scenario | {"combatant": learners}, folder, 10)) == 10


def test_a_stalemate_is_a_foul_where_an_effect_lets_a_shot_through(folder):
    walled = {"damage_threshold": 30, "size": "tiny"}
    logs = refereed(duel("momentum", "hold", walled), folder, 1)
    assert logs[0][-1]["name"] == "stalemate"
    assert first_fouls(duel("momentum", "hold", walled | {"effect": [RAKE | {"damage": "x1"}]}), logs) == set()
    assert first_fouls(duel("momentum", "hold", walled | {"effect": [RAKE]}), logs) == {"B14"}


@pytest.mark.slow
def test_the_referee_has_passed_every_documented_kind_of_event(set_pieces):
    page = (TESTS.parent / "docs" / "replays.md").read_text(encoding="utf-8")
    first_cells = re.findall(r"^\| (`.*?) \|", page[page.index("## Events of ships") :], re.MULTILINE)
    documented = set(re.findall(r"`(\w+)`", " ".join(first_cells)))
    assert {event["event"] for _, log in set_pieces for event in log} == documented


def test_the_referee_imports_nothing_of_the_product():
    imported = set()
    for path in {*(TESTS / "referee").rglob("*.py")} - {Path(__file__)}:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                modules = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
                imported |= {module.split(".")[0] for module in modules}
    assert "tests" in imported
    assert not imported & {"simulator", "strategies"}


@pytest.mark.parametrize(
    ("grid", "target", "direction", "edge"),
    [(Squares(), (3, 3), 90, 45), (Squares(), (0, 5), 270, 90), (Hexes(), (2, 2), 90, 60), (Hexes(), (4, -2), 0, 90)],
)
def test_an_arc_includes_its_edge_and_no_more(grid, target, direction, edge):
    assert grid.bears((0, 0), direction, edge, target)
    assert not grid.bears((0, 0), direction, edge - 1, target)


def first_fouls(scenario, logs):
    """The rule under which each replay is first stopped, where it is."""
    rules = set()
    for log in logs:
        try:
            judge(scenario, log)
        except Foul as foul:
            rules.add(foul.rule)
    return rules


BRIG = {"name": "Brig", "ac": 10, "hull": 120, "speed": 4, "weapon": [CANNON], "crew": 6}
BOARDER = {"independent": True, "hp": 40, "size": "huge"}  # too large for a cannon, so they must swing
HEAVY = {"name": "Heavy", "on": "attack", "damage": "x1.5"}
KEEN = {"name": "Keen", "on": "attack", "damage": "+2"}


def loaded(shot):
    return {"weapon": [CANNON | {"shot": [shot]}]}


def archers(**keys):
    return {"weapon": [], "crew": [{"count": 6, "hp": 40, "attack": [BOW]} | keys]}


QUICK_DARTS = DARTS | {"action": "bonus"}

# The engine plays under one stat block or house rule and the referee judges under another, so the engine really does
# break the referee's rule. Each is (rule, ruleset, captain, as played, as judged).
BREACHES = [
    ("B2", "station", "broadside", {}, {"rules": {"critical_hits": False}}),
    ("B3", "momentum", "broadside", {}, {"weapon": [CANNON | {"range": 1}]}),
    ("B4", "momentum", "broadside", {}, {"rules": {"arc": 30}}),
    ("B5", "momentum", "broadside", {}, {"weapon": [CANNON | {"reload": 1}]}),
    ("B6", "station", "broadside", {}, {"rules": {"ready": False}}),
    ("B7", "station", "broadside", {}, {"rules": {"initiative": "once"}}),
    ("B8", "station", "broadside", {"damage_threshold": 8}, {"rules": {"threshold_equal": "ignored"}}),
    ("B10", "momentum", "ram", {}, {"rules": {"same_size_crash": "stops"}}),
    ("B11", "momentum", "ram", {}, {"rules": {"struck_ship": "unharmed"}}),
    ("B13", "station", "random", {}, {"rules": {"carpenter_limit": 0}}),
    ("M4", "momentum", "random", {"turn_circle": 0}, {"turn_circle": 4}),
    ("M6", "momentum", "broadside", {"tier": 2}, {"tier": 1}),
    ("M8", "momentum", "random", {"rules": {"full_speed": "spaces"}}, {"rules": {"full_speed": "feet"}}),
    ("M9", "momentum", "broadside", {}, {"critical_threshold": 60}),
    ("S8", "station", "random", {"rules": {"captain_works": True}}, {"rules": {"captain_works": False}}),
    ("S9", "station", "broadside", {}, {"crew": [{"count": 6, "martial": False}]}),
    ("S11", "station", "ram", {}, {"rules": {"ramming": False}}),
    ("P5", "station", "broadside", {"hull": 10}, {"rules": {"drowning": True}}),
    ("P9", "station", "hold", {}, {"crew": [{"count": 6, "station": "lookout"}]}),
    ("P4", "momentum", "boarder", {"crew": [{"count": 4}, BOARDER]}, {"rules": {"deck_gap": 40}}),
    ("X1", "station", "broadside", {"effect": [GAGE]}, {"effect": [GAGE | {"if": ["within 1"]}]}),
    ("X1", "momentum", "broadside", {"effect": [BLAZE]}, {"effect": [BLAZE | {"rounds": 2}]}),
    ("X1", "momentum", "broadside", {"effect": [BLAZE]}, {"effect": [BLAZE | {"chance": 0.1}]}),
    ("X2", "momentum", "broadside", {"effect": [HEAVY]}, {"effect": [HEAVY | {"damage": "x1.6"}]}),
    ("X2", "station", "broadside", {"effect": [KEEN]}, {"effect": [KEEN | {"scale": "creature"}]}),
    ("X3", "momentum", "broadside", {"effect": [RAKE]}, {"effect": [RAKE | {"if": ["into bow"]}]}),
    ("X4", "momentum", "broadside", {"effect": [BLAZE]}, {"effect": [BLAZE | {"burn": "1d4+1"}]}),
    ("X5", "station", "broadside", {"rules": {"wind_shift": 0.5}}, {"rules": {"wind_shift": 0}}),
    ("X5", "station", "broadside", {"rules": {"wind_shift": 0.5}}, {"rules": {"wind_shift": 1}}),
    ("loads", "momentum", "random", loaded(CHAIN), loaded(CHAIN | {"facing": ["bow"]})),
    ("B3", "momentum", "random", loaded(CHAIN), loaded(CHAIN | {"range": 1})),
    ("B5", "station", "random", loaded(CHAIN), loaded(CHAIN | {"reload": 3})),
    ("S9", "station", "broadside", {}, {"weapon": [CANNON | {"scale": "creature"}]}),
    ("B10", "momentum", "ram", {}, {"rules": {"crash_dc": 11}}),
    ("B11", "momentum", "ram", {}, {"rules": {"struck_dc": 11}}),
    ("M3", "momentum", "random", {"rules": {"slowing": 0, "full_speed_times": 0}}, {"rules": {"full_speed_times": 0}}),
    ("M4", "momentum", "random", {}, {"rules": {"degrees_per_dc": 5}}),
    ("S3", "station", "random", {"rules": {"rotations_per_hex": 2}}, {"rules": {"rotations_per_hex": 1}}),
    ("S4", "station", "random", {}, {"rules": {"rigger_dc": 13}}),
    ("S5", "station", "hold", {}, {"rules": {"drift_hexes": 2}}),
    ("S8", "station", "random", {"rules": {"pushes": 3}}, {"rules": {"pushes": 1}}),
    ("P10", "station", "boarder", archers(surges=2), archers(surges=1)),
    ("P10", "momentum", "boarder", archers(once_a_turn="1d6"), archers()),
    (
        "P10",
        "momentum",
        "boarder",
        archers(slots=[9], attack=[BOW, QUICK_DARTS]),
        archers(slots=[9], attack=[BOW, DARTS]),
    ),
    ("P11", "momentum", "boarder", archers(slots=[0, 3], attack=[BLAST]), archers(slots=[0, 1], attack=[BLAST])),
    (
        "P12",
        "momentum",
        "boarder",
        archers(slots=[1], reaction=[SHIELD]),
        archers(slots=[1], reaction=[SHIELD | {"ac": 6}]),
    ),
    (
        "P12",
        "station",
        "boarder",
        archers(slots=[1], boon=[BLESS | {"action": "bonus"}]),
        archers(slots=[1], boon=[BLESS | {"action": "bonus", "dice": "1d6"}]),
    ),
    ("P14", "station", "broadside", {"weapon": [CANNON | {"recharge": 4}]}, {"weapon": [CANNON | {"recharge": 5}]}),
]


def duel(ruleset, captain, changes):
    ship = BRIG | {key: value for key, value in changes.items() if key != "rules"}
    return match(ruleset, [ship, ship], [captain, captain], changes.get("rules"))


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "ruleset", "captain", "played", "judged"), BREACHES, ids=[b[0] for b in BREACHES])
def test_a_rule_that_the_engine_really_breaks_is_caught(folder, rule, ruleset, captain, played, judged):
    logs = refereed(duel(ruleset, captain, played), folder, 8)
    assert first_fouls(duel(ruleset, captain, played | judged), logs) == {rule}


def left_out(event):
    return []


def twice(event):
    return [event, event]


def one_more(column):
    return lambda event: [event | {column: event[column] + 1}]


# Each is (rule, what picks out the event, what takes its place).
FORGERIES = [
    ("start", {"event": "start"}, left_out),
    ("B1", {"event": "check"}, one_more("total")),
    ("B2", {"event": "attack"}, one_more("ac")),
    ("B5", {"event": "brace"}, twice),
    ("B6", {"event": "attack", "readied": True, "hit": False}, left_out),
    ("B9", {"event": "attack", "hit": True}, one_more("hull")),
    ("B12", {"event": "destroyed"}, left_out),
    ("B13", {"event": "repair"}, one_more("amount")),
    ("B14", {"event": "hulk", "actor": "Gull 3"}, left_out),
    ("B14", {"event": "end", "name": "sunk"}, lambda event: [event | {"name": "captured"}]),
    ("M5", {"event": "step", "cause": "coast"}, one_more("x")),
    ("M11", {"event": "lost_action"}, left_out),
    ("M12", {"event": "effect_ends", "name": "Mist"}, left_out),
    ("M13", {"event": "technique", "name": "Squall"}, one_more("energy")),
    ("S5", {"event": "step", "cause": "drift"}, one_more("y")),
    ("S7", {"event": "lookout"}, twice),
    ("S8", {"event": "command"}, left_out),
    ("P2", {"event": "wound", "cause": "strike"}, one_more("wound")),
    ("P3", {"event": "check", "name": "landing"}, left_out),
    ("P5", {"event": "saved", "cause": "rescue"}, left_out),
    ("P5", {"event": "overboard"}, left_out),
    ("P7", {"event": "death_save"}, one_more("failures")),
    ("P7", {"event": "heal"}, one_more("amount")),
    ("P8", {"event": "spell"}, one_more("total")),
    ("P10", {"event": "surge"}, twice),
    ("P10", {"event": "bonus_action"}, twice),
    ("P11", {"event": "boon"}, one_more("slot")),
    ("P12", {"event": "boon_on"}, twice),
    ("P12", {"event": "boon_ends", "cause": "time"}, left_out),
    ("P12", {"event": "check", "name": "concentration"}, one_more("dc")),
    ("P12", {"event": "reaction"}, left_out),
    ("P14", {"event": "recharge"}, left_out),
    ("P14", {"event": "check", "name": "weapon_save"}, left_out),
    ("E7", {"event": "surprised"}, left_out),
    ("E2", {"event": "leave", "cause": "reach"}, left_out),
    ("E1", {"event": "goal"}, left_out),
    ("E3", {"event": "surrender"}, left_out),
    ("E4", {"event": "flee"}, left_out),
    ("E5", {"event": "arrive"}, one_more("x")),
    ("P6", {"event": "step", "cause": "swim"}, twice),
    ("X1", {"event": "effect", "cause": "always"}, left_out),
    ("X1", {"event": "effect", "cause": "hit"}, one_more("rounds")),
    ("X1", {"event": "wears_off", "cause": "time"}, left_out),
    ("X1", {"event": "wears_off", "cause": "condition"}, left_out),
    ("X1", {"event": "chance", "success": False}, left_out),
    ("X1", {"event": "wounds"}, one_more("total")),
    ("X2", {"event": "attack", "effects": ("Rake",), "hit": True}, one_more("damage")),
    ("X2", {"event": "damage", "cause": "strike", "effects": ("Fire-proof", "Hide")}, one_more("damage")),
    ("X3", {"event": "attack", "effects": ("Rake",)}, lambda event: [event | {"effects": ()}]),
    ("X4", {"event": "damage", "cause": "burn"}, left_out),
    ("X4", {"event": "wears_off", "cause": "doused"}, left_out),
    ("X5", {"event": "wind"}, lambda event: [event | {"wind": (event["wind"] + 60) % 360}]),
]


@pytest.mark.parametrize(("rule", "marks", "forge"), FORGERIES, ids=[f"{f[0]}-{f[1]['event']}" for f in FORGERIES])
def test_a_forged_replay_is_caught(set_pieces, rule, marks, forge):
    scenario, log, at = next(
        (scenario, log, at)
        for scenario, log in set_pieces
        for at, event in enumerate(log)
        if marks.items() <= event.items()
    )
    assert first_fouls(scenario, [log[:at] + forge(log[at]) + log[at + 1 :]]) == {rule}
