"""A designer writes a brief in its form, meets it with a click, and asks what has changed."""

import json
import re

import pytest
from playwright.sync_api import expect

import simulator as sim
from simulator.workbench.plain_words import in_plain_words
from tests.workbench.bench import FILES, edit, opened
from tests.workbench.test_questions import JARGON

BRIEF = """roster = "ships.toml"
tiers = [["Petrel"], ["Bulwark"]]  # for now
keep = ["Petrel.hull < Bulwark.hull"]

[[aim]]
fight = "friday.toml"
rounds = [1, 20]

[vary]
"Petrel.hull" = [20, 60]
"""


@pytest.mark.slow
def test_a_brief_is_written_in_its_form_judged_and_met(bench):
    bench = bench(dict(reversed(FILES.items())))
    bench.press("Write a brief")
    expect(bench.page.get_by_role("heading", name="ships brief")).to_be_visible()
    bench.choose("Bulwark", "Tier 2")
    bench.type("Score against the tier below: least", "80%")
    bench.type("Score against the tier below: most", 0.9)
    bench.type("Rounds of each design: least", 2)
    expect(bench.page.locator(".field .mistake")).to_contain_text("the least and the most")
    bench.type("Rounds of each design: most", 9)
    bench.type("Keep", "Petrel.hull < Bulwark.hull")
    bench.choose("Let another value change", "Petrel: AC")
    bench.press("Add an aim for a fight")
    bench.type("Score: least", 0.05, bench.part("Aim 1"))
    assert bench.data("ships brief.toml") == {
        "roster": "ships.toml",
        "ruleset": "station",
        "tiers": [["Petrel"], ["Bulwark"]],
        "next_tier": ["80%", 0.9],
        "rounds": [2, 9],
        "keep": ["Petrel.hull < Bulwark.hull"],
        "vary": {"hull": [20, 110], "Petrel.ac": [12, 16]},
        "aim": [{"fight": "friday.toml", "score": [0.05, 0.55]}],
    }
    bench.follow("Check the ships as they are")
    card = bench.answered(bench.ask("Check the ships as they are", 2000))
    expect(card.get_by_role("row", name="Bulwark against Petrel")).to_contain_text("NO")
    assert card.locator(".command code").inner_text().count("--as-is") == 1
    bench.follow("Meet the brief")
    card = bench.answered(bench.ask("Meet the brief", 2000))
    found = json.loads(bench.repeat(card, "--json"))
    assert card.locator(".verdict").inner_text() == in_plain_words(found["verdict"])
    assert not re.findall(JARGON, " ".join(card.locator(".answer :is(p, li, td, th, caption)").all_text_contents()))
    bench.press("Apply", card)
    expect(card.get_by_text("Applied")).to_be_visible()
    assert "# by eye" in bench.text("ships.toml")
    assert sim.tune(bench.folder / "ships brief.toml", as_is=True, seed=2).met


@pytest.mark.slow
def test_a_marked_version_is_compared_with_the_ships_as_they_are(bench):
    bench = bench(dict(reversed(FILES.items())))
    bench.press("Mark this version")
    expect(bench.page.get_by_role("link", name="What changed?")).to_be_visible()
    bench.type("Hull", 60)
    bench.follow("What changed?")
    card = bench.answered(bench.ask("What changed?", 1000))
    expect(card.locator(".verdict")).to_contain_text("Petrel's hull went from 40 to 60")
    assert json.loads(bench.repeat(card, "--json"))["shifts"][0]["delta_ci"][0] > 0


def test_a_brief_follows_a_renamed_ship(address, folder):
    for name, text in (FILES | {"brief.toml": BRIEF}).items():
        (folder / name).write_text(text)
    assert edit(address, ["ship", 0, "name"], "Fulmar")[0] == 200
    assert (folder / "brief.toml").read_text() == BRIEF.replace("Petrel", "Fulmar")
    assert not opened(address, "brief.toml")["mistake"]
