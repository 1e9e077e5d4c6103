"""A brief is read as people write it, and a mistake in it is named."""

import pytest

import simulator as sim
from simulator.files.brief import load_brief
from simulator.model.dice import Dice
from simulator.studies.tune.problem import Problem
from tests.briefs.fleets import TIERS
from tests.terminal import ROOT, navalsim


def problem_of(path, **options):
    return Problem.of(load_brief(path, **options))


def allowed(problem):
    return {f"{d.ship}.{d.key}": [d.figures[at] for at in d.allowed] for d in problem.dials}


def test_tiers_rounds_and_draws_become_aims(brief):
    problem = problem_of(brief(TIERS + 'rounds = [4, 9]\ndraws = "2%"\nnext_tier = ["70%", 0.8]'))
    assert [(aim.name, aim.low, aim.high) for aim in problem.aims] == [
        ("Wren against Tern", 0.44, 0.56),
        ("Eagle against Wren", 0.7, 0.8),
        ("Eagle against Tern", 0.7, 0.8),
        *((f"{name}'s rounds", 4, 9) for name in ("Wren", "Tern", "Eagle")),
        ("Draws", 0, 0.02),
    ]
    assert len(problem.matches) == 3


def test_a_key_for_one_ship_overrules_that_for_all_however_it_is_written(brief):
    forms = ['"Wren.ac" = [14, 15]', "Wren.ac = [14, 15]", "wren.AC = [14, 15]", '"wren.AC" = ["14", "15"]']
    for form in forms:
        found = allowed(problem_of(brief(f"{TIERS}[vary]\n{form}\nAC = [12, 13]")))
        assert found == {"Wren.ac": [14, 15], "Tern.ac": [12, 13], "Eagle.ac": [12, 13]}


def test_the_figures_are_whole_numbers_and_real_dice_within_the_bounds(brief):
    text = f'{TIERS}[vary]\n"Wren.damage" = ["1d6", "4d10"]\n"Wren.hull" = [20, 3000]\n"Wren.range" = [2, "250 ft"]'
    found = allowed(problem_of(brief(text, Wren={"damage": "2d8 + 1"}, Tern=40, Eagle=40)))
    dice = list(map(Dice.parse, found["Wren.Gun.damage"]))
    assert all(each.flat == 1 and each.terms[0].sides in (4, 6, 8, 10, 12) and 3.5 <= each.mean <= 22 for each in dice)
    assert len(dice) > 15
    assert found["Wren.Gun.range"] == [f"{spaces} spaces" for spaces in (2, 3, 4, 5)]
    hulls = found["Wren.hull"]
    assert (hulls[0], hulls[-1]) == (20, 3000)
    assert {*range(20, 150)} <= {*hulls}
    assert all(hull % 5 == 0 for hull in hulls if hull > 200)


def test_both_rulesets_share_a_value_unless_the_ship_has_one_for_each(brief):
    both = 'rulesets = ["station", "momentum"]\ntiers = [["Sloop", "Brig"]]\n[vary]\n'
    problem = problem_of(brief(both + 'ac = [10, 17]\n"station.hull" = [40, 90]\n"Sloop.momentum.hull" = [100, 300]'))
    assert sorted(allowed(problem)) == [
        "Brig.ac",
        "Brig.station.hull",
        "Sloop.ac",
        "Sloop.momentum.hull",
        "Sloop.station.hull",
    ]
    assert [len(dials) for dials in problem.dials_in] == [4, 3]
    assert [aim.name for aim in problem.aims] == [
        f"Sloop against Brig, under {each}" for each in ("station", "momentum")
    ]
    with pytest.raises(sim.InputError, match=r'its own bounds, as in "station\.hull"'):
        problem_of(brief(both + "hull = [40, 90]"))


def test_a_stock_opponent_is_not_edited_with_the_roster(brief):
    aim = '[[aim]]\nship = "Wren"\nagainst = "Sloop"\nscore = [0.4, 0.6]\n'
    assert list(allowed(problem_of(brief(f'roster = "ships.toml"\n{aim}[vary]\nhull = [20, 90]')))) == ["Wren.hull"]


def test_a_fight_keeps_its_own_ruleset_unless_the_brief_asks_for_both(brief, file):
    path = brief('roster = "ships.toml"\nruleset = "station"\n[[aim]]\nfight = "own.toml"\nscore = [0.4, 0.6]')
    file("own.toml", 'ruleset = "momentum"\n' + (path.parent / "escort.toml").read_text())
    assert [match.scenario.ruleset for match in problem_of(path).matches] == ["momentum"]
    path.write_text(path.read_text().replace('ruleset = "station"', 'rulesets = ["station", "momentum"]'))
    assert [match.scenario.ruleset for match in problem_of(path).matches] == ["station", "momentum"]


def test_a_change_reaches_the_duels_and_the_fights(brief):
    path = brief(TIERS + '[[aim]]\nfight = "escort.toml"\nscore = [0.4, 0.6]')
    for match in problem_of(path, changes={"Wren.ac": "+2", "rules.arc": 60}).matches:
        assert match.scenario.rules.arc == 60
        assert all(design.ac == (15 if design.name == "Wren" else 13) for design in match.scenario.designs)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('roster = "ships.toml"\n[vary]\nhull = [20, 90]', "asks for nothing"),
        (TIERS.replace("Tern", "Turn"), 'no ship named "Turn". Did you mean "Tern"?'),
        (TIERS.replace("Tern", "wren"), "twice"),
        (TIERS + "round = [4, 9]", 'Did you mean "rounds"?'),
        (TIERS + "rounds = [9, 4]", "the least first"),
        (TIERS + "rounds = 6", "the least and the most"),
        (TIERS + "within_tier = [45, 55]", '["45%", "55%"]'),
        (TIERS + "draws = 2", '"25%"'),
        (TIERS + 'ruleset = "station"\nrulesets = ["momentum"]', "Delete one"),
        (TIERS + 'keep = ["Wren.hull"]', "expected a comparison"),
        (TIERS + 'keep = ["Wren.hul < Tern.hull"]', 'Did you mean "hull"?'),
        (TIERS + 'keep = ["Wran.hull < Tern.hull"]', 'Did you mean "Wren"?'),
        (TIERS + 'keep = ["3 < 4"]', "a ship's value"),
        (TIERS + "[vary]\nhul = [20, 90]", 'Did you mean "hull"?'),
        (TIERS + '[vary]\n"Wran.hull" = [20, 90]', 'Did you mean "Wren"?'),
        (TIERS + "[vary]\nhull = [90, 20]", "the least first"),
        (TIERS + "[vary]\nhull = 90", "the least and the most"),
        (TIERS + "[vary]\nhull = [0, 90]", "at least 1"),
        (TIERS + '[vary]\nhull = ["few", "many"]', "is no figure"),
        (TIERS + "[vary]\nhull = [20, 1e30]", "limit"),
        (TIERS + "[vary]\ntier = [0, 2]", "only under momentum"),
        (TIERS + "[vary]\nhull = [20, 90]\nrounds = [4, 9]", "Move it above"),
        (TIERS + '[[aim]]\nship = "Wren"\nscore = [0.4, 0.6]', '"ship" and "against"'),
        (TIERS + '[[aim]]\nship = "Wren"\nagainst = "Tern"', "what is wanted"),
        (TIERS + '[[aim]]\nfight = "none.toml"\ndifficulty = "hard"', "none.toml: cannot be read"),
        (TIERS + '[[aim]]\nfight = "escort.toml"\nside = "Raders"\nscore = [0.4, 0.6]', 'Did you mean "Raiders"?'),
    ],
)
def test_a_mistake_is_named(brief, text, words):
    for command in ("check", "tune"):
        done = navalsim(command, brief(text))
        assert done.status == 2
        assert words in done.err
        assert "brief.toml" in done.err


def test_a_brief_is_told_from_other_files(brief):
    path = brief(TIERS)
    assert "navalsim tune" in navalsim("run", path).err
    assert "holds a roster, and no brief" in navalsim("tune", path.with_name("ships.toml")).err
    assert "is a brief" in navalsim("league", "--roster", path).err


def test_check_only_reads_it():
    checked = sim.check(ROOT / "examples" / "briefs" / "two_tiers.toml")
    assert "a brief of 13 aims, in which 12 values may change" in checked.verdict
