"""`playtests` recovers a planted level of skill, seldom cries wolf, and reads a table as people keep it."""

import numpy as np
import pytest

import simulator as sim
from simulator.studies.playtests.evidence import Sample, oddness
from simulator.studies.playtests.study import ODD
from tests.staging import SEED
from tests.terminal import answer, navalsim

FIGHT = "".join(
    f'[[combatant]]\nside = "{side}"\nship = "{ship}"\n' for side, ship in (("Us", "Sloop"), ("Them", "Galleon"))
)


@pytest.fixture
def results(file):
    file("duel.toml", FIGHT)
    return lambda text: file("results.csv", text)


def planted(folder, level, n, **changes):
    scenario = sim.load_scenario(folder / "duel.toml", captains=level, changes=changes)
    fights = sim.run(scenario, n=n, seed=SEED + 1).engagements.assign(fight="duel.toml").fillna({"winner": "draw"})
    return fights.assign(hull_left=fights.winner_hull.map("{:.1%}".format))[["fight", "winner", "rounds", "hull_left"]]


def test_a_planted_level_is_recovered_and_other_rules_are_noticed(results, tmp_path, brief_learning):
    results("")
    for level in ("novice", "best"):
        found = answer(
            "playtests", results(planted(tmp_path, level, 600).to_csv(index=False)), "-n", 2000, "--seed", SEED
        )
        assert found["consistent"]
        assert max(found["captains"], key=lambda each: each["support"])["name"] == level
        assert sum(each["support"] for each in found["captains"]) == pytest.approx(1)
    other = planted(tmp_path, "best", 60, **{"Sloop.hull": 200})
    found = sim.playtests(results(other.to_csv(index=False)), n=2000, seed=SEED)
    assert not found.consistent
    assert "contradict the simulation at every level" in found.verdict


@pytest.mark.parametrize("count", [1, 10, 40])
def test_it_cries_wolf_at_most_one_time_in_twenty(count):
    rng, tries = np.random.default_rng(SEED), 200

    def fights(n):
        winners = rng.choice([-1, 0, 1], n, p=[0.05, 0.65, 0.3])
        return np.column_stack(
            [winners, np.log(1 + rng.poisson(6, n)), np.where(winners < 0, np.nan, rng.beta(2, 3, n))]
        )

    alarms = sum(oddness([Sample(fights(count), fights(4000))], rng)[0] <= ODD for _ in range(tries))
    assert alarms / tries < 0.05 + 2 * (0.05 * 0.95 / tries) ** 0.5


def test_ten_fights_are_said_to_tell_little(results, tmp_path, brief_learning):
    path = results("fight,winner\n" + "duel.toml,Us\n" * 6 + "duel.toml,Them\n" * 4)
    done = navalsim("playtests", path, "-n", 1000, "--seed", SEED, "--report", tmp_path / "page.html")
    assert "Your level of skill is still open" in done.out
    assert "With 10 fights, a win rate that is out by up to 4" in done.out
    assert "your table" in (tmp_path / "page.html").read_text("utf-8")


def test_a_table_is_read_as_people_keep_it(results, brief_learning):
    clean = "fight,winner,rounds,hull_left\nduel.toml,Us,7,25%\nduel.toml,Them,,50%\nduel.toml,draw,50,\n"
    typed = "Our nights\n\nDate;Fight;Winner;Rounds;Hull left\n"
    typed += "3 May;duel;sloop;7,0;15\n;;;;\n;duel.toml; them ;;0,5\n;duel;Draw;50;\n"
    one, other = (sim.playtests(results(text), n=100, seed=SEED) for text in (clean, typed))
    assert one.captains.equals(other.captains)
    assert list(one.fights.iloc[0][["engagements", "rounds", "winner_hull"]]) == [3, 28.5, 0.375]
    assert other.notes == ["These columns were passed over: Date."]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("fight,victor\nduel.toml,Us", 'headings with "fight" and "winner"'),
        ("fight,winner\n", "has 0"),
        ("fight,winner\nduel.toml,Thme", 'row 2: winner = "Thme": is no side of that fight. Did you mean "Them"?'),
        ("fight,winner\nduel.toml,", 'write "draw"'),
        ("fight,winner\nother.toml,Us", "other.toml: cannot be read"),
        ("fight,winner,rounds\nduel.toml,Us,2.5", "expected a whole number"),
        ("fight,winner,hull_left\nduel.toml,Us,61", "up to 60"),
        ("fight,winner,hull_left\nduel.toml,Us,0,5", "more cells"),
    ],
)
def test_a_mistake_is_named(results, text, words):
    done = navalsim("playtests", results(text))
    assert done.status == 2
    assert words in done.err


def test_captains_who_have_no_levels_are_refused_and_not_passed_over(results):
    with pytest.raises(sim.InputError, match="name best for at least one side"):
        sim.playtests(results("fight,winner\nduel.toml,Us"), captains="broadside")
