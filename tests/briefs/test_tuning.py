"""`tune` meets a brief that can be met, says why another cannot, and judges a roster as a league would."""

import json

import pytest

import simulator as sim
from simulator.studies.tune import search
from tests.briefs.fleets import TIERS
from tests.staging import SEED
from tests.terminal import ROOT, answer, navalsim

HULLS = "[vary]\nhull = [20, 90]\n"
DUEL = 'roster = "ships.toml"\n[[aim]]\nship = "Tern"\nagainst = "Wren"\nscore = [0.45, 0.55]\n'


def test_judging_gives_the_leagues_figures_and_fails_as_a_test_does(brief):
    path = brief(TIERS + 'rounds = [1, 30]\ndraws = "2%"\nkeep = ["Wren.hull < Tern.hull <= 44"]')
    done = navalsim("tune", path, "--seed", SEED, "--json")
    found, league = json.loads(done.out), sim.league(roster=path.with_name("ships.toml"), seed=SEED)
    aims, scores = {aim["name"]: aim for aim in found["aims"]}, league.matchups.set_index(["ship", "opponent"])
    assert (done.status, found["met"], found["edits"], found["conflicts"]) == (1, False, [], [])
    for ship, other in (("Wren", "Tern"), ("Eagle", "Wren"), ("Eagle", "Tern")):
        own, aim = scores.loc[ship, other], aims[f"{ship} against {other}"]
        assert [aim["value"], *aim["value_ci"]] == pytest.approx([own.score, own.score_low, own.score_high])
    assert aims["Tern's rounds"]["value"] == pytest.approx(league.ships.set_index("name").rounds["Tern"])
    missed = ["Wren against Tern", "Eagle against Wren", "Eagle against Tern", "Tern.hull <= 44"]
    assert [name for name, aim in aims.items() if not aim["met"]] == missed
    assert navalsim("tune", brief(DUEL, Wren=40, Tern=40)).status == 0
    assert navalsim("tune", brief(DUEL + HULLS), "--as-is").status == 1


def test_what_is_written_meets_the_brief_on_other_dice_and_nothing_else_changes(brief):
    path = brief(TIERS + 'keep = ["Tern.hull < Eagle.hull"]\n' + HULLS)
    ships, before = path.with_name("ships.toml"), path.with_name("ships.toml").read_text()
    found = answer("tune", path, "--seed", SEED, "--write", ships, "--force")
    assert found["met"]
    assert all(aim["met"] for aim in found["aims"])
    for edit in found["edits"]:
        assert (edit["key"], type(edit["after"])) == ("hull", int)
        before = before.replace(f"hull = {edit['before']}  #", f"hull = {edit['after']} !#")
    assert ships.read_text() == before.replace("!#", " #")
    assert navalsim("tune", path, "--as-is", "--seed", SEED + 1).status == 0


def test_one_spoiled_ship_is_mended_alone_and_other_ways_are_unlike(brief):
    path = brief(TIERS + HULLS + "ac = [8, 18]", Wren=30, Tern=21, Eagle=54)
    found = sim.tune(path, seed=SEED)
    assert found.met
    assert set(found.edits.ship) == {"Tern"}
    assert found.solutions[0].size < 5
    others = sim.tune(brief(DUEL + HULLS + "ac = [8, 18]"), seed=SEED).solutions
    assert len({frozenset(each.edits.ship + each.edits.key) for each in others}) == len(others) > 1
    assert all(each.met for each in others)
    assert [each.size for each in others] == sorted(each.size for each in others)


def test_a_roster_that_meets_its_brief_is_left_alone(brief):
    found = sim.tune(brief(DUEL + HULLS, Wren=40, Tern=40), seed=SEED)
    assert found.met
    assert found.edits.empty
    assert found.verdict.startswith("No edit is needed")


def test_the_length_of_fights_is_met_by_the_dice(brief):
    found = sim.tune(
        brief("rounds = [2.5, 3.5]\n" + DUEL + '[vary]\ndamage = ["1d4", "12d10"]', Wren=80, Tern=80), seed=SEED
    )
    assert found.met
    assert sim.league(roster=found.roster, seed=SEED).ships.rounds.between(2.5, 3.5).all()


def test_aims_that_conflict_are_named_and_the_others_are_met(brief):
    ring = "".join(
        f'[[aim]]\nship = "{ship}"\nagainst = "{other}"\nscore = [0.7, 0.8]\n'
        for ship, other in (("Wren", "Tern"), ("Tern", "Eagle"), ("Eagle", "Wren"))
    )
    free = '[[aim]]\nship = "Skua"\nagainst = "Wren"\nscore = [0.4, 0.6]\n'
    found = sim.tune(
        brief(f'roster = "ships.toml"\n{ring}{free}{HULLS}', Wren=40, Tern=40, Eagle=40, Skua=70), seed=SEED
    )
    assert not found.met
    assert found.conflicts == ["Wren against Tern", "Tern against Eagle", "Eagle against Wren"]
    assert found.conflicting == [found.conflicts]
    assert found.aims.met.iloc[-1]
    assert found.loosening is None


def test_the_bound_to_loosen_is_named_and_loosening_it_helps(brief):
    done = navalsim("tune", brief(DUEL + '[vary]\n"Wren.hull" = [25, 36]'), "--seed", SEED, "--json")
    found = json.loads(done.out)
    assert (done.status, found["met"], found["conflicts"]) == (0, False, ["Tern against Wren"])
    assert found["edits"] == [{"ship": "Wren", "key": "hull", "before": 30, "after": 36}]
    (bound,) = found["loosen"]
    assert (bound["ship"], bound["key"], bound["bound"]) == ("Wren", "hull", "most")
    assert f"let Wren's hull go up to {bound['to']}" in found["verdict"]
    assert sim.tune(brief(f'{DUEL}[vary]\n"Wren.hull" = [25, {bound["to"] + 2}]'), seed=SEED).met


def test_a_bound_that_is_far_too_tight_is_named_with_the_comparison_behind_it(brief):
    text = 'keep = ["Wren.hull < 50"]\n' + DUEL + '[vary]\n"Wren.hull" = [25, 36]'
    found = sim.tune(brief(text, Wren=30, Tern=100), seed=SEED)
    assert 80 < found.to_dict()["loosen"][0]["to"] < 110
    assert 'drop "Wren.hull < 50"' in found.verdict


def test_a_comparison_is_kept_even_at_the_price_of_an_aim(brief):
    found = sim.tune(brief('keep = ["Wren.hull <= 30", "Tern.hull >= 45"]\n' + DUEL + HULLS), seed=SEED)
    assert list(found.aims.met) == [False, True, True]
    assert found.conflicting == [list(found.aims.name)]
    assert "drop" in found.advice[0]


def test_a_stalemate_is_no_even_fight(brief):
    ships = {name: {"damage": "1d4", "hull": 900} for name in ("Wren", "Tern")}
    found = sim.tune(brief(DUEL, **ships), n=100, seed=SEED)
    assert (found.aims.value[0], found.met) == (0.5, False)
    assert "stalls" in found.verdict


@pytest.mark.parametrize("wanted", ["score = [0.6, 0.7]", 'difficulty = "hard"'])
def test_an_aim_for_a_fight_is_met_there(brief, wanted):
    aim = f'[[aim]]\nfight = "escort.toml"\nside = "Escort"\n{wanted}\n'
    path = brief(f'roster = "ships.toml"\n{aim}[vary]\n"Eagle.hull" = [20, 300]')
    found = sim.tune(path, seed=SEED)
    wins = sim.run(sim.load_scenario(path.with_name("escort.toml"), roster=found.roster), n=4000, seed=SEED).sides
    assert found.met
    assert 0.6 < wins.score[0] < (0.7 if "score" in wanted else 0.9)


def test_a_party_gets_the_difficulty_that_is_asked_for():
    fight = ROOT / "examples" / "pirates.toml"
    enemy = sim.load_scenario(fight).combatants[-1].ship.name
    aim = {"fight": str(fight), "difficulty": "deadly"}
    found = sim.tune(
        {"aim": [aim], "vary": {f"{enemy}.hull": [5, 200]}}, changes={f"{enemy}.hull": 8}, n=2000, seed=SEED
    )
    assert (found.met, found.aims.difficulty[0], len(found.edits)) == (True, "deadly", 1)
    assert sim.run(sim.load_scenario(fight, roster=found.roster), n=2000, seed=SEED).difficulty == "deadly"


def test_both_rulesets_are_met_at_once_and_each_edit_is_written_where_it_counts(brief, tmp_path):
    text = 'rulesets = ["station", "momentum"]\ntiers = [["Sloop", "Galleon"]]\n[vary]\n'
    path = brief(text + '"Sloop.station.hull" = [30, 120]\n"Sloop.momentum.hull" = [100, 500]')
    found = sim.tune(path, write=tmp_path / "out.toml", seed=SEED)
    written = sim.load_roster(tmp_path / "out.toml")["Sloop"]
    assert found.met
    assert dict(zip(found.edits.key, found.edits.after, strict=True)) == {
        "station.hull": written.station.hull,
        "momentum.hull": written.momentum.hull,
    }
    assert sim.tune(path, roster=tmp_path / "out.toml", as_is=True, seed=SEED + 1).met


def test_only_the_duels_that_an_edit_touches_are_played_again(brief, monkeypatch):
    played, play = [], search.play
    monkeypatch.setattr(search, "play", lambda works, *rest, **more: played.extend(works) or play(works, *rest, **more))
    sim.tune(brief(TIERS + '[vary]\n"Eagle.hull" = [20, 90]', Wren=30, Tern=30, Eagle=70), seed=SEED)
    fights = sum(work.engagements for work in played if work.scenario.sides == ("Wren", "Tern"))
    assert fights <= search.FINE < sum(work.engagements for work in played if work.scenario.sides == ("Wren", "Eagle"))


def test_the_answer_does_not_depend_on_the_workers_and_makes_a_page(brief, tmp_path):
    path = brief(DUEL + HULLS)
    one, two = (answer("tune", path, "--seed", SEED, "--jobs", jobs) for jobs in (1, 2))
    assert one == two
    done = navalsim("tune", path, "--seed", SEED, "--report", tmp_path / "page.html", "--out", tmp_path / "aims.csv")
    assert done.out.startswith(one["verdict"])
    assert "Tern against Wren" in (tmp_path / "page.html").read_text("utf-8")
    assert "Tern against Wren" in (tmp_path / "aims.csv").read_text("utf-8")


def test_under_the_default_captain_what_is_reported_is_a_plain_run_of_the_edited_fleet(brief, brief_learning):
    found = sim.tune(brief(DUEL + HULLS), captains="best", seed=SEED)
    league = sim.league(["Wren", "Tern"], roster=found.roster, captains="best", seed=found.to_dict()["check_seed"])
    assert found.met
    assert found.aims.value[0] == pytest.approx(league.matchups.query("ship == 'Tern'").score.item())


def test_two_weapons_of_one_name_each_keep_their_own_dice(brief, tmp_path):
    path = brief(DUEL + '[vary]\n"Wren.Gun 1.damage" = ["1d6", "9d8"]')
    ships = path.with_name("ships.toml")
    other = '{ name = "Gun", damage = "1d4", range = 4, facing = "bow" }'
    ships.write_text(ships.read_text().replace("count = 2 }", f"count = 2 }}, {other}", 1))
    found = sim.tune(path, write=tmp_path / "out.toml", seed=SEED)
    written = [str(gun.damage) for gun in sim.load_roster(tmp_path / "out.toml")["Wren"].weapons]
    assert written == [found.edits.after[0], "1d4"]
    assert list(sim.league(roster=found.roster, against=ships, n=10).edits.key) == ["Gun 1.damage"]
    balanced = sim.balance(sim.duel("Wren", "Tern", roster=ships), "Wren", vary="damage", n=1000, seed=SEED)
    assert [knob.stat for knob in balanced.knobs] == ["Gun 2.damage", "Gun 1.damage"]


def test_a_roster_written_from_a_table_has_the_scale_that_was_given(brief, file, tmp_path):
    rows = (f"{name},13,{hull},3,Gun 3d8 range 4 port/starboard" for name, hull in {"Wren": 20, "Tern": 45}.items())
    table = file("ships.csv", "\n".join(["Name,AC,Hull,Speed,Weapons", *rows]))
    path = brief(DUEL + '[vary]\n"Wren.hull" = [20, 90]')
    sim.tune(path, write=tmp_path / "out.toml", roster=table, scale="ship", seed=SEED)
    assert {ship.scale for ship in sim.load_roster(tmp_path / "out.toml").values()} == {"ship"}


def test_ships_of_unlike_scales_are_compared_in_hit_points():
    aims = sim.tune({"keep": ["Sloop.hull > Leviathan.hull", "Sloop.hull < Galleon.hull"]}).aims
    assert list(aims.name) == ["Sloop.hull > Leviathan.hull, in hit points", "Sloop.hull < Galleon.hull"]
    assert list(aims.value) == [300, 60]
