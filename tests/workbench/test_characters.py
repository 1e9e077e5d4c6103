"""Dropping a player character's file on a ship in the browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import simulator as sim
from tests.workbench.bench import ROSTER

pytestmark = pytest.mark.slow

FIGHTER = Path(__file__).parents[2] / "examples" / "characters" / "brannoch.json"
DROP = """(zone, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "brannoch.json"));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_a_dropped_character_joins_the_ship_that_is_shown_as_on_the_command_line(bench):
    bench = bench({"ships.toml": ROSTER})
    expected = sim.import_ships(FIGHTER, aboard="Bulwark", roster="ships.toml").ship
    bench.page.get_by_role("link", name="Bulwark").click()
    for _ in range(2):
        bench.page.locator(".drop-zone").evaluate(DROP, FIGHTER.read_text())
        expect(bench.page.locator("dialog")).to_contain_text("not played: Improved Critical")
        bench.press("Put aboard Bulwark")
        expect(bench.page.locator("dialog")).to_have_count(0)
        assert "# The slow one." in bench.text("ships.toml")
        assert sim.load_roster("ships.toml")["Bulwark"] == expected
