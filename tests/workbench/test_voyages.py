"""A game master lays a voyage out in its form, and sails it."""

import json

import pytest
from playwright.sync_api import expect

from simulator.workbench.plain_words import in_plain_words
from tests.workbench.bench import FILES


@pytest.mark.slow
def test_a_voyage_is_laid_out_and_sailed(bench):
    bench = bench(FILES)
    bench.page.evaluate("location.hash = ''")
    bench.page.get_by_role("button", name="Lay out a voyage").click()
    expect(bench.page.get_by_role("heading", name="friday voyage")).to_be_visible()
    bench.type("Hull repaired", "4d10")
    bench.press("Add an upgrade")
    bench.type("Cost", 200)
    bench.choose("Also change", "Petrel: hull")
    bench.type("Petrel: hull", "+20")
    assert bench.data("friday voyage.toml") == {
        "leg": [{"fight": "friday.toml"}, {"rest": "short", "repair": "4d10"}, {"fight": "friday.toml"}],
        "upgrade": [{"name": "Upgrade", "cost": 200, "set": {"Petrel.ac": "+1", "Petrel.hull": "+20"}}],
    }
    card = bench.answered(bench.ask("Sail the voyage", 1000))
    found = json.loads(bench.repeat(card, "--json"))
    assert card.locator(".verdict").inner_text() == in_plain_words(found["verdict"])
    assert "Upgrade helps most" in found["verdict"]
    bench.follow("Sweep a value")
    expect(bench.answered(bench.ask("Sweep a value", 200)).locator(".verdict")).to_contain_text("of voyages")
