"""Taking the helm, and a fight that is under way, through the screens."""

import json

import pytest
from playwright.sync_api import expect

import simulator as sim
from tests.browsing import CUT_OFF, PHONE
from tests.terminal import ROOT
from tests.workbench.bench import FIGHT, FILES, ROSTER

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("brief_learning")]

SHORT = {"friday.toml": "max_rounds = 4\ndistance = 5\n" + FIGHT, "ships.toml": ROSTER.replace("hull = ", "hull = 1")}
EXAMPLES = ROOT / "examples"
MID_FIGHT = {
    "now.toml": (EXAMPLES / "pirates_round_3.toml").read_text(),
    "rosters/party.toml": (EXAMPLES / "rosters" / "party.toml").read_text(),
}


def set_sail(bench, **options):
    bench = bench(SHORT, "helm", reduced_motion="reduce", **options)
    bench.page.locator("form details").evaluate("(fold) => (fold.open = true)")
    bench.type("Seed", 3)
    bench.press("Set sail")
    asked_after(bench, 0)
    return bench


def asked_after(bench, orders):
    expect(bench.page.locator(f".helm[data-asked='{orders}'], .ending")).to_be_visible(timeout=120_000)


def log_of(bench):
    return bench.page.locator(".helm .log li").all_inner_texts()


def test_a_move_is_a_click_which_survives_a_reload_and_can_be_taken_back(bench):
    bench = set_sail(bench)
    before, space = log_of(bench), bench.page.locator("[data-space]").last
    x, y = space.get_attribute("data-space").split(",")
    box = space.locator("circle").bounding_box()
    bench.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    asked_after(bench, 1)
    after = log_of(bench)
    assert f"Petrel sails to ({x}, {y})" in after
    bench.page.reload()
    asked_after(bench, 1)
    assert log_of(bench) == after
    bench.press("Take back")
    asked_after(bench, 0)
    assert log_of(bench) == before


def test_a_fight_is_played_to_its_review_by_the_keys_alone(bench):
    bench = set_sail(bench)
    for orders in range(1, 20):
        for key in ("h", "ArrowLeft", "ArrowUp", "e", "Enter"):
            bench.page.keyboard.press(key)
        asked_after(bench, orders)
        if bench.page.locator(".ending").count():
            break
    review = bench.part("Review")
    expect(review).to_contain_text("of your choices differed from the mate's")
    expect(review.locator(".chances .reading")).to_contain_text("Red")
    bench.press("Play again")
    expect(bench.page.locator(".helm[data-asked='0']")).to_be_visible()


def test_on_a_phone_a_tap_chooses_and_jobs_can_be_given_by_hand(bench):
    bench = set_sail(bench, width=PHONE, has_touch=True)
    bench.page.locator("[data-space] circle").first.tap(force=True)
    expect(bench.page.locator(".steering output")).to_contain_text("To (")
    assert bench.page.evaluate(CUT_OFF) == []
    bench.page.get_by_label("Give jobs by hand").tap()
    asked_after(bench, 1)
    bench.press("Hint")
    bench.press("Move")
    asked_after(bench, 2)
    expect(bench.page.locator(".prompt")).to_have_text("Petrel: give the hands their jobs")
    bench.page.get_by_role("button", name="ready the port Gun").tap()
    asked_after(bench, 3)
    assert bench.page.evaluate(CUT_OFF) == []


def test_a_game_waits_while_its_fight_is_changed_and_can_be_saved_as_a_position(bench):
    bench = set_sail(bench)
    bench.press("Leave it to the mate")
    asked_after(bench, 1)
    (bench.folder / "friday.toml").write_text("wind = 60\n" + SHORT["friday.toml"])
    expect(bench.page.locator(".notice")).to_contain_text("has changed since this game began")
    (bench.folder / "friday.toml").write_text(SHORT["friday.toml"])
    asked_after(bench, 1)
    bench.press("Save this position")
    expect(bench.page.locator("h1")).to_have_text("friday, round 2")
    assert sim.load_scenario("friday, round 2.toml").order[0] == "Petrel"


def test_a_replay_has_its_line_of_chances_and_can_be_forked(bench):
    bench = bench(FILES, "watch")
    card = bench.answered(bench.part("Answer: A typical fight"))
    found = json.loads(bench.repeat(card, "--json"))
    card.locator(".viewer").focus()
    bench.page.keyboard.press("End")
    expect(card.locator(".chances .reading")).to_contain_text(f"{found['winner']} 100%")
    bench.type("Round", 3)
    bench.press("Save this position")
    expect(bench.field("Round")).to_have_value("3")
    expect(bench.page.locator("h1").first).to_have_text("friday, round 3")
    bench.odds_agree_with_the_command_line()


def test_a_position_is_edited_in_forms_and_advised_on(bench):
    bench = bench(MID_FIGHT, "now")
    mira = bench.page.get_by_role("group", name="Mira")
    bench.type("Hit points", 9, mira)
    bench.type("Fireball spent, of 2", 2, mira)
    assert bench.data("now.toml")["combatant"][0]["people"]["Mira"] == {"hp_now": 9, "spent": {"Fireball": 2}}
    bench.follow("What should she do now?")
    card = bench.answered(bench.ask("What should she do now?"))
    for option in json.loads(bench.repeat(card, "--json"))["options"]:
        expect(card).to_contain_text(option["orders"])
    expect(card.get_by_alt_text("Chart: The plans on the map")).to_be_visible()


def test_a_renamed_ship_keeps_her_turn_and_her_boarders(bench):
    bench = bench(MID_FIGHT, "sides")
    for position, name in ((2, "Shark"), (0, "Lark")):
        card = bench.page.locator(".combatant").nth(position)
        card.locator("details").evaluate("(fold) => (fold.open = true)")
        bench.type("Called", name, card)
        bench.text("now.toml")
    assert bench.data("now.toml")["order"][1] == "Shark"
    assert sim.load_scenario("now.toml").find("Lark").name == "Lark"
