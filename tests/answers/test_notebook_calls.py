"""What a notebook asks for needs no loop, and what it shows is short."""

from collections import defaultdict

import numpy as np
import pandas as pd
import pytest

import simulator as sim
from simulator.engine import arena
from simulator.runs.stored_sums import fights_key
from tests.random_scenarios import draw_scenarios, load
from tests.staging import CASES, SEED
from tests.terminal import ROOT

EXAMPLES = [*sorted((ROOT / "examples").glob("*.toml")), CASES / "party_and_pirates.toml"]


def assert_is_that_of_the_replays(result, events):
    for number, own in events.groupby("engagement"):
        pd.testing.assert_frame_equal(
            own.drop(columns="engagement").reset_index(drop=True), result.replay(number).events
        )


@pytest.mark.parametrize("path", EXAMPLES[::3], ids=lambda path: path.stem)
def test_the_events_of_many_fights_are_those_of_their_replays(path):
    result = sim.run(sim.load_scenario(path, captains="broadside"), n=12, seed=SEED)
    assert list(result.events().engagement.unique()) == list(range(12))
    assert_is_that_of_the_replays(result, result.events(n=8))
    with pytest.raises(sim.InputError, match="from 1 to 12"):
        result.events(n=13)


def test_no_event_is_lost_when_the_fights_outgrow_the_log(monkeypatch):
    result = sim.run(sim.duel("Sloop", "Galleon"), n=60, seed=SEED)
    whole = result.events()
    monkeypatch.setattr(arena, "LOG_SHARE", 5)
    pd.testing.assert_frame_equal(sim.run(result.scenario, n=5000, seed=SEED).events(3000)[: len(whole)], whole)


@pytest.mark.parametrize("ruleset", ["station", "momentum"])
def test_the_first_hit_the_lead_and_the_winners_hull_follow_from_the_events(ruleset):
    result = sim.run(sim.duel("Sloop", "Galleon", ruleset=ruleset), n=300, seed=SEED)
    events, fights = result.events(), result.engagements
    assert list(fights.first_hit) == list(events.query("event == 'attack' and hit").groupby("engagement").actor.first())
    full = {design.name: design.hull for design in result.scenario.designs}
    hulls = events.dropna(subset="hull").assign(whose=lambda own: own.target.where(own.event == "attack", own.actor))
    hulls["whose"] = hulls.whose.where(hulls.event != "damage", hulls.target)
    shares = (hulls.pivot_table("hull", ["engagement", "round"], "whose", "last").ffill() / pd.Series(full)).round(6)
    lead = np.sign(shares.Sloop - shares.Galleon).replace(0, np.nan).dropna()
    changes = lead.groupby("engagement").apply(lambda own: (own.diff().dropna() != 0).sum())
    assert list(fights.lead_changes) == list(changes)
    assert fights.lead_changes.max() > 1
    last = shares.groupby("engagement").last()
    assert list(fights.winner_hull) == pytest.approx(
        [last[side][at] for at, side in enumerate(fights.winner)], abs=1e-5
    )


def test_a_sweep_takes_any_number_of_keys(tmp_path):
    duel, keys = sim.duel("Sloop", "Galleon"), {"Sloop.hull": [50, 70], "Sloop.ac": [14, 16], "rules.arc": [45, 90]}
    swept = sim.sweep(duel, keys, n=300, seed=SEED)
    last = sim.run(duel.set({key: values[-1] for key, values in keys.items()}), n=300, seed=SEED)
    assert (len(swept.table), swept.table.score.iloc[-1]) == (8, last.table.score[0])
    swept.report(tmp_path / "page.html")
    assert "rules.arc" in str(swept)


def saved_again(scenario, path):
    scenario.save(path)
    return sim.load_scenario(path)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_saved_scenario_loads_to_the_same(path, tmp_path):
    scenario = sim.load_scenario(path)
    first = scenario.combatants[0].name
    assert saved_again(scenario, tmp_path / "same.toml") == scenario
    changes = {f"{first}.hull": "+7", f"{first}.captain.caution": 2, "rules.arc": 60, "ruleset": "momentum"}
    changed = scenario.set(changes)
    again = saved_again(changed, tmp_path / "changed.toml")
    assert [c.captain for c in again.combatants] == [c.captain for c in changed.combatants]
    pd.testing.assert_frame_equal(*(sim.run(each, n=20, seed=SEED).ships for each in (again, changed)))


def test_any_saved_scenario_gives_the_same_fights(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    for number, keys in enumerate(draw_scenarios(40, SEED)):
        scenario = load(keys, tmp_path)
        again = saved_again(scenario, tmp_path / "elsewhere" / f"{number}.toml")
        assert fights_key(again) == fights_key(scenario)


def test_a_changed_roster_is_saved_and_no_file_is_lost(tmp_path):
    path, roster = tmp_path / "v2.toml", sim.load_roster(ROOT / "examples" / "rosters" / "supplement.toml")
    changed = roster.set({"skua.Hull": "+5", "Hoy.Cannon.damage": "2d12"})
    changed.save(path)
    assert dict(sim.load_roster(path)) == dict(changed) != dict(roster)
    assert (changed["Skua"].momentum.hull, roster["Skua"].hull) == (35, 30)
    with pytest.raises(sim.InputError, match="exists already"):
        roster.save(path)
    path.write_text(text := roster.source.read_text())
    roster.set({"Hoy.hull": 61}).save(path, force=True)
    assert path.read_text() == text.replace("hull = 60", "hull = 61")
    with pytest.raises(sim.InputError, match=r"as in Skua\.Swivel\.damage"):
        roster.set({"Skua.damage": "1d4"})
    with pytest.raises(sim.InputError, match="would be lost"):
        sim.duel("Sloop", "Brig").save(path, force=True)
    with pytest.raises(sim.InputError, match='Did you mean "Skua"'):
        roster.set({"Skau.hull": 3})


@pytest.fixture(scope="module")
def answers():
    fight, duel = sim.load_scenario(CASES / "party_and_pirates.toml"), sim.duel("Sloop", "Galleon")
    few, pair = {"n": 40, "seed": SEED}, ["Sloop", "Galleon", "Brig"]
    return [
        sim.run(fight, **few),
        sim.replay(duel, SEED),
        sim.sweep(duel, {"Sloop.ac": [14, 15]}, **few),
        sim.worth(duel, **few),
        sim.balance(duel, vary="hull", **few),
        sim.league(pair, against="stock", changes={"Sloop.ac": 16}, **few),
        sim.compare(duel, rulesets=("station", "shifting_wind"), **few),
        sim.audit(duel, **few),
        sim.tune({"tiers": [pair[:2]], "vary": {"hull": [40, 90]}}, **few),
        sim.check(CASES / "party.toml"),
        sim.ships(),
        sim.captains(),
        sim.rules(),
    ]


def public_parts(owner):
    for name in dir(owner):
        if not name.startswith(("_", "model_")):
            try:
                yield name, getattr(owner, name)
            except sim.InputError:
                continue


def test_every_answer_has_a_table_and_every_public_object_a_short_repr(answers):
    for answer in answers:
        assert isinstance(answer.table, pd.DataFrame)
        parts = [answer, *(part for _, part in public_parts(answer))]
        parts += [each for part in parts if isinstance(part, list | tuple) for each in part[:1]]
        for part in (part for part in parts if type(part).__module__.startswith(("simulator", "strategies"))):
            assert len(repr(part)) < 400, (type(answer), type(part))
    scenario = answers[0].scenario
    for part in (
        answers[0].party,
        scenario,
        scenario.rules,
        scenario.combatants[0].ship,
        scenario.combatants[0].captain,
    ):
        assert len(str(part)) < 600
    assert "\n" not in repr(sim.Fight(scenario, seed=SEED, outside=[scenario.combatants[0].name]))


def test_a_column_is_a_share_in_every_frame_or_in_none(answers):
    is_a_share = defaultdict(set)
    for answer in answers:
        for _, frame in public_parts(answer):
            for column in ("hull", "damage_dealt", "rounds", "score", "cost"):
                if isinstance(frame, pd.DataFrame) and column in frame and frame[column].notna().any():
                    is_a_share[column].add(bool(frame[column].max() <= 1))
    assert is_a_share["hull"] == {False}
    assert all(len(kinds) == 1 for kinds in is_a_share.values())
