"""Each question gives the answer of the command that it shows."""

import html
import json
import re

import pytest
from playwright.sync_api import expect

import simulator as sim
from simulator.model.rules.house_rules import RULINGS
from simulator.studies.points import study as rate
from simulator.studies.search.knobs import knobs_of
from simulator.studies.sweep.values import values_around, values_from
from simulator.workbench.plain_words import in_plain_words
from tests.workbench.bench import FIGHT, FILES, ROSTER, call, fetch, opened

pytestmark = pytest.mark.slow

JARGON = r"--[a-z]+|\[\[|\w+_\w+|\w+ ?= ?\w+|\brules\.\w"
YARD = """budget = 300
[[ship]]
name = "Punt"
cost = 100  # a guess
ac = 12
hull = 20
speed = 2
mounts = { side = 1 }

[[part]]
name = "Gun"
cost = 100
weapon = { damage = "2d8", range = 3 }

[[part]]
name = "Flag"
cost = 100
change = { con_mod = "+0" }
"""


@pytest.mark.parametrize(
    "title",
    ["Make it fair", "What is each value worth?", "Sweep a value", "Compare rulesets", "Audit the rules", "Full report",
     "League", "Points", "Compare rulesets for a fleet", "Audit for a fleet"],
)  # fmt: skip
def test_the_answer_is_that_of_the_command_shown_and_saves_as_its_page(title, bench, tmp_path, monkeypatch):
    monkeypatch.setattr(rate, "TESTS", 4)
    monkeypatch.setattr(rate, "FEWEST_TESTS", 2)
    bench = bench(FILES | {"ships.toml": ROSTER.replace("cost = 900", "")}, "questions")
    bench.follow(title)
    card = bench.answered(bench.ask(title, 100))
    found = json.loads(bench.repeat(card, "--json", "--report", tmp_path / "typed.html"))
    assert card.locator(".verdict").inner_text() == in_plain_words(found["verdict"])
    assert not re.findall(JARGON, " ".join(card.locator(".answer :is(p, li, td, th, caption)").all_text_contents()))
    saved = bench.page.evaluate("(link) => link.href", card.get_by_role("link", name="Save as a page").element_handle())
    page, command = re.split(r' *<div class="answer repeat">', fetch(saved)[1])
    assert re.findall(r"data:image[^\"]*", page) == re.findall(
        r"data:image[^\"]*", (tmp_path / "typed.html").read_text("utf-8")
    )
    assert card.locator(".command code").inner_text() in html.unescape(command)


def test_a_proposed_edit_is_applied_with_a_click_and_undone(bench):
    bench = bench(FILES, "questions")
    card = bench.answered(bench.ask("Make it fair", 6000))
    hull = json.loads(bench.repeat(card, "--json"))["edits"][1]["changes"]["hull"]
    assert "Written to" not in card.text_content()
    bench.press("Apply", card)
    expect(card.get_by_text("Applied")).to_be_visible()
    assert bench.text("ships.toml") == ROSTER.replace("hull = 40", f"hull = {hull}")
    assert bench.odds_agree_with_the_command_line()["sides"][0]["score"] == pytest.approx(0.5, abs=0.03)
    bench.press("Undo it", card)
    expect(card.get_by_role("button", name="Apply")).to_be_enabled()
    assert bench.text("ships.toml") == ROSTER

    (bench.folder / "ships.toml").write_text(ROSTER + "# Mine.\n")
    expect(card).to_contain_text("ships.toml changed after this was worked out")
    expect(card.get_by_role("button", name="Apply")).to_be_disabled()


def test_a_fleet_is_repriced(bench):
    bench = bench({"ships.toml": ROSTER}, "questions")
    bench.follow("Balance the fleet")
    bench.choose("By changing", "cost")
    card = bench.answered(bench.ask("Balance the fleet"))
    costs = [ship["cost"] for ship in json.loads(bench.repeat(card, "--json"))["ships"]]
    bench.press("Apply", card)
    expect(card.get_by_text("Applied")).to_be_visible()
    assert [ship["cost"] for ship in bench.data("ships.toml")["ship"]] == costs != [900, 900]


def test_an_encounter_that_is_found_becomes_a_fight(bench):
    bench = bench(FILES, "questions")
    bench.follow("Find an encounter")
    bench.choose("Difficulty", "deadly")
    bench.choose("Led by", "Cutter")
    card = bench.answered(bench.ask("Find an encounter"))
    first = json.loads(bench.repeat(card, "--json"))["encounters"][0]
    assert first["enemies"][0] == "Cutter"
    bench.press("Apply", card)
    expect(bench.page.locator("main > h1")).to_have_text("deadly encounter")
    assert len(bench.odds_agree_with_the_command_line()["captains"]) == 1 + len(first["enemies"])


def test_a_yard_is_searched_and_takes_its_fair_prices(bench):
    bench = bench({"yard.toml": YARD}, "questions")
    card = bench.answered(bench.ask("Search the yard", 100))
    bench.repeat(card, "--write", "typed.toml")
    bench.press("Apply", card)
    expect(card.get_by_text("Applied")).to_be_visible()
    assert bench.text("yard.toml") == (bench.folder / "typed.toml").read_text() != YARD


def test_a_long_question_shows_its_progress_and_is_cancelled(bench):
    bench = bench(FILES, "questions")
    bench.follow("What is each value worth?")
    card = bench.ask("What is each value worth?", 1_000_000)
    expect(card.locator(".progress")).to_contain_text("Weighing")
    bench.press("Cancel", card)
    expect(card).to_contain_text("Cancelled.")
    bench.follow("Sweep a value")
    bench.type("Over", "1:9000")
    expect(bench.ask("Sweep a value").locator(".mistake")).to_contain_text("that is 9,000 values, and the limit is")


def test_only_so_many_questions_wait(address, folder):
    question = {"title": "League", "about": "a.toml", "command": "league", "options": {"n": 1_000_000}}
    replies = [call(address, "ask", question=question) for _ in range(9)]
    assert [status for status, _ in replies] == [200] * 8 + [400]
    call(address, "cancel", number=replies[5][1]["number"])
    assert call(address, "ask", question=question)[0] == 200
    assert call(address, "ask", question=question | {"options": {"n": 1_000_001}})[0] == 400


@pytest.mark.parametrize("starter", ["Prepare a game night", "Try a new rule", "Price a shipyard"])
def test_each_way_to_begin_makes_a_sound_file(starter, bench):
    bench = bench()
    bench.page.get_by_role("button", name=starter).click()
    expect(bench.page.locator(".saving")).to_have_text("Saved")
    (path,) = bench.folder.glob("*.toml")
    assert "is sound" in sim.check(path).verdict


@pytest.mark.parametrize("ruleset", ["station", "momentum"])
def test_the_values_that_a_sweep_tries_by_itself_are_legal_and_more_than_one(ruleset):
    scenario = sim.duel("Ironclad", "Leviathan", ruleset=ruleset, changes={"Ironclad.ac": 30, "Ironclad.hull_now": 45})
    addresses = [
        f"{c.name}.{stat}"
        for c, own in zip(scenario.combatants, scenario.designs, strict=True)
        for stat in (*knobs_of(own), "count")
    ]
    for address in [*addresses, "distance", *(f"rules.{name}" for name in scenario.rules.in_play(ruleset))]:
        values = values_from(address, values_around(scenario, address))
        assert len([scenario.set({address: value}) for value in values]) > 1, address


def test_numbers_are_taken_as_they_are_printed(bench):
    bench = bench(FILES, "questions")
    bench.type("Until her side scores", "60%")
    assert "--target 0.6 " in (command := bench.ask("Make it fair", "2,000").locator(".command").inner_text())
    assert "-n 2000 " in command
    bench.follow("Sweep a value")
    bench.type("Over", "900, 1,000, 1,100")
    expect(bench.answered(bench.ask("Sweep a value")).locator("tbody tr").first).to_contain_text("900")
    assert values_from("hull", "900, 1,000, 1,100") == values_from("hull", "900:1,100:100") == [900, 1000, 1100]
    bench.follow("Rules")
    bench.page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    bench.type(RULINGS["wind_shift"].question, "60%")
    bench.text("friday.toml")
    assert sim.load_scenario("friday.toml").rules.wind_shift == 0.6


def test_an_edit_that_was_found_under_other_captains_says_so_beside_apply(bench):
    bench = bench(FILES, "questions")
    expect(bench.answered(bench.ask("Make it fair", 4000)).locator(".offers .notice")).to_have_count(0)
    bench.choose("Captains", "admiral: a quick answer")
    offers = bench.answered(bench.ask("Make it fair", 4000)).locator(".offers")
    expect(offers).to_contain_text("Found under the captain admiral, and may not hold under this fight's broadside.")


@pytest.mark.parametrize(
    "mistake",
    [
        FIGHT + "surrender_at = 500\n",
        FIGHT + "arrives = 99\n",
        FIGHT + '[[goal]]\nside = "Red"\nkind = "reach"\n',
        FIGHT + '[[goal]]\nside = "Red"\nkind = "survive"\nround = 99\n',
        FIGHT.replace("Raiders", "Red"),
        FIGHT + '[[ship]]\nname = "Bulwark"\nac = 1\nhull = 5\nspeed = 1\n',
        FIGHT + "[rules]\ncrash_dc = -1\n",
    ],
    ids=range(7),
)
def test_a_mistake_is_put_in_the_words_of_the_forms(mistake, address, folder):
    for name, text in (FILES | {"friday.toml": mistake}).items():
        (folder / name).write_text(text)
    doc = opened(address, "friday.toml")
    assert doc["mistake"] and not re.findall(
        JARGON, " ".join([doc["mistake"], *(own["message"] for own in doc["marks"])])
    )


def test_a_tables_own_results_are_checked(bench, brief_learning):
    bench = bench(FILES | {"results.csv": "fight,winner\nfriday.toml,Raiders\nfriday.toml,Red\n"}, "questions")
    bench.follow("Check our own results")
    card = bench.answered(bench.ask("Check our own results", 200))
    assert card.locator(".verdict").inner_text() == json.loads(bench.repeat(card, "--json"))["verdict"]
