"""Voyage files as users write them, and the questions that take one."""

import pytest

import simulator as sim
from tests.terminal import answer, navalsim
from tests.voyages.seas import beast, fight, written
from tests.voyages.test_sailing import DUEL, SHORT, ends

OTHER = fight([beast("Hero", 3, 0)], [beast("Brute", 2, 0)])


def test_the_command_gives_json_a_table_and_a_page(tmp_path):
    path = written(tmp_path, [DUEL, SHORT, OTHER], upgrade=[{"name": "<b>Hide", "cost": 5, "set": {"Hero.ac": "+4"}}])
    files = "--report", tmp_path / "v.html", "--out", tmp_path / "v.csv"
    found = answer("voyage", path, "-n", 2000, "--seed", 1, *files)
    assert found["finish_rate_ci"][0] < found["finish_rate"] < found["finish_rate_ci"][1]
    assert [(leg["name"], leg["reached"] == 1) for leg in found["legs"]] == [("fight1", True), ("fight3", False)]
    assert found["legs"][0]["hull_before"] == 3 > found["legs"][1]["hull_before"]
    assert found["upgrades"][0]["delta_ci"][0] > found["death_rate"] == 0
    assert "&lt;b&gt;Hide helps most" in (tmp_path / "v.html").read_text(encoding="utf-8")
    assert "a voyage of 2 fights" in navalsim("check", path).out


def test_a_change_goes_to_each_fight_that_has_its_ship_or_to_one_leg(tmp_path):
    voyage = sim.load_voyage(written(tmp_path, [DUEL, SHORT, OTHER]))
    changed = voyage.set({"Hero.ac": "+1", "Brute.hull": 9, "leg 1.Hero.Spit.to_hit": 5, "leg 2.rest": "long"})
    designs = [[(d.ac, d.hull, d.weapons[0].to_hit) for d in own.designs] for own in changed.fights.values()]
    assert designs == [[(12, 3, 5), (11, 1, 4)], [(12, 3, 0), (11, 9, 0)]]
    assert changed.legs[1].rest == "long"
    with pytest.raises(sim.InputError, match='Did you mean "Hero"'):
        voyage.set({"Hreo.ac": 1})


def test_a_sweep_follows_the_exact_odds(tmp_path):
    found = answer("sweep", written(tmp_path, [DUEL]), "--vary", "Hero.hull=1:4", "--seed", 1)
    for hull, point in enumerate(found["points"], 1):
        low, high = point["finish_rate_ci"]
        assert point["finish_rate"] == pytest.approx(sum(ends(hull).values()), abs=high - low)


def test_balance_finds_the_hull_that_gives_the_finish_rate_and_writes_it(tmp_path):
    voyage = sim.load_voyage(written(tmp_path, [DUEL]))
    found = sim.balance(voyage, target=sum(ends(2).values()), vary="hull", seed=1, write=voyage.first.file, force=True)
    assert found.proposed[0].changes == {"hull": 2}
    assert sim.load_voyage(voyage.file).first.designs[0].hull == 2
    assert "--set Hero.hull=2" in found.to_text()
    assert found.plot().get_title()


def test_balance_turns_a_number_of_enemies_in_their_own_fight(tmp_path):
    unplaced = [{key: own for key, own in each.items() if key != "at"} for each in DUEL["combatant"]]
    easy = DUEL | {"combatant": unplaced, "distance": 2, "ship": [beast("Hero", 12, 0), beast("Foe", 1, 4)]}
    voyage = sim.load_voyage(written(tmp_path, [easy, easy]))
    found = sim.balance(voyage, vary="leg 2.Foe.count", n=1000, seed=1)
    assert [len(own.combatants) > 2 for own in found.tried[1][1].scenario.fights.values()] == [False, True]
    assert "in leg 2" in found.verdict


@pytest.mark.parametrize(
    ("legs", "keys", "words"),
    [
        ([SHORT, DUEL], {}, "begins with a fight"),
        ([DUEL, {"fight": "fight1.toml", "rest": "short"}], {}, "leg 2: a rest or a repair is a leg of its own"),
        ([DUEL, {"rest": "shrot"}], {}, 'Did you mean "short"'),
        ([DUEL, {"fight": "lost.toml"}], {}, "leg 2: .*lost.toml"),
        ([DUEL], {"side": "Patry"}, 'has no side "Patry". Did you mean "Party"'),
        ([DUEL, fight([beast("Hero", 9, 0)], [beast("Foe", 1, 0)])], {}, "another hull or crew than that of leg 1"),
        ([DUEL, DUEL | {"round": 3}], {}, "starts in mid-fight"),
        ([DUEL], {"upgrade": [{"name": "Iron", "set": {"Hero.armour": 1}}]}, 'upgrade "Iron": .*armour'),
    ],
)
def test_a_voyage_that_cannot_be_sailed_says_why(tmp_path, legs, keys, words):
    with pytest.raises(sim.InputError, match=words):
        sim.voyage(written(tmp_path, legs, **keys))


def test_a_voyage_and_a_fight_are_not_taken_for_each_other(tmp_path):
    path = written(tmp_path, [DUEL])
    with pytest.raises(sim.InputError, match="navalsim voyage"):
        sim.load_scenario(path)
    with pytest.raises(sim.InputError, match=r"is a scenario\. A voyage has"):
        sim.voyage(tmp_path / "fight1.toml")


@pytest.mark.slow
@pytest.mark.usefixtures("brief_learning")
def test_under_best_a_stronger_ship_finishes_more_voyages(tmp_path):
    cast = [{"side": "Party", "ship": "Sloop"}, {"side": "Foes", "ship": "Cutter"}]
    legs, upgrade = [{"combatant": cast}] * 2, [{"name": "Iron", "set": {"Sloop.ac": "+3"}}]
    found = sim.voyage(written(tmp_path, legs, upgrade=upgrade), n=1500, seed=1, captains="best")
    assert found.legs.win_rate[1] < found.legs.win_rate[0]
    assert found.upgrades.delta_low[0] > 0
