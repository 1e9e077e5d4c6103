"""Making and editing ships in the browser."""

import json

import pytest
from playwright.sync_api import expect

import simulator as sim
from simulator.common.mistakes import keys_of
from simulator.model.state import UNTOUCHED
from simulator.workbench.catalogue import MODELS, catalogue
from tests.workbench.bench import FIGHT, FILES, ROSTER

pytestmark = pytest.mark.slow

BLOCK = """Sea Hag
Huge vehicle (water)
Armor Class 15
Hit Points 200
Speed 200 ft.

Actions
Ballista. Ranged Weapon Attack: +6 to hit, range 120/480 ft., one target. Hit: 16 (3d10) piercing damage.
"""
TABLE = "Name,AC,Hull,Speed,Scale\nЧайка,13,40,4,ship\nGull,12,30,5,ship\n"


def test_a_stock_ship_is_copied_whole(bench):
    bench = bench()
    bench.page.get_by_role("button", name="Bring your own ships").click()
    bench.page.get_by_role("button", name="Stormcaller").click()
    bench.text("my ships.toml")
    assert sim.load_roster("my ships.toml")["Stormcaller"].written() == sim.ships("Stormcaller").blocks[0].written()


@pytest.mark.parametrize(
    ("text", "name"),
    [(BLOCK, "a.md"), (TABLE.replace(",", "\t"), "a.tsv"), (ROSTER, "a.toml")],
    ids=["block", "rows", "toml"],
)
def test_what_is_pasted_gives_the_ships_that_import_does(text, name, bench, file):
    bench, typed = bench(), file("typed.toml", "")
    sim.import_ships(file(name, text), typed, force=True, scale="creature")
    wanted = sim.load_roster(typed)
    bench.page.get_by_role("button", name="Bring your own ships").click()
    bench.page.locator("textarea").fill(text)
    bench.press("Read it")
    add = bench.page.get_by_role("button", name=f"Add {len(wanted)} ship")
    if add.is_disabled():
        bench.choose("Their hulls are counted in", "5th edition hit points")
    add.click()
    bench.text("my ships.toml")
    assert [ship.written() for ship in sim.load_roster("my ships.toml").values()] == [
        s.written() for s in wanted.values()
    ]


def test_dropped_files_add_their_ships_and_a_bad_one_says_why(bench):
    bench = bench({"ships.toml": ROSTER})
    drop = """(zone, files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
      zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    bench.page.locator(".drop-zone").evaluate(drop, [["photo.png", "no ship"]])
    expect(bench.page.locator("dialog .mistake")).to_contain_text("photo.png: expected a file that ends in")
    bench.page.locator("dialog .drop-zone").evaluate(drop, [["fleet.csv", TABLE], ["a.png", ""], ["b.csv", TABLE]])
    expect(bench.page.locator("dialog .mistake")).to_contain_text("a.png")
    bench.press("Add 4 ships")
    assert bench.text("ships.toml").startswith(ROSTER)
    assert list(sim.load_roster("ships.toml")) == ["Petrel", "Bulwark", "Чайка", "Gull", "Чайка 2", "Gull 2"]
    assert sorted(path.name for path in bench.folder.iterdir()) == [".navalsim", "ships.toml"]


def test_weapons_crew_players_and_effects_are_edited_and_the_arcs_follow(bench):
    bench = bench(FILES, "ships")
    gun = bench.part("Gun")
    expect(bench.page.locator(".arcs .arc")).to_have_count(2)
    bench.field("bow", gun).check()
    bench.type("Range", "4/8", gun)
    expect(bench.page.locator(".arcs .arc.long")).to_have_count(3)
    bench.press("Add another load", gun)
    bench.press("Add a player character")
    bench.type("Hit points", 44, bench.part("Hero"))
    for button in ("Add an attack or spell", "Add healing", "Add a technique"):
        bench.press(button, bench.part("Hero"))
    bench.press("Add an effect", bench.part("Effects"))
    bench.type("Only if", "into stern, within 2", bench.part("Effects"))
    bench.type("Name", "Мира", bench.part("Hero"))
    assert [person["name"] for person in bench.odds_agree_with_the_command_line()["people"]] == ["Мира"]
    ship = sim.load_roster("ships.toml")["Petrel"]
    assert (ship.weapons[0].facing, len(ship.weapons[0].shots)) == (("port", "starboard", "bow"), 1)
    assert (ship.crew[1].hp, len(ship.crew[1].heals), len(ship.crew[1].techniques)) == (44, 1, 1)
    assert ship.effects[0].in_words == "damage x0.5 on defence, if into stern and within 2"
    assert '# The slow one.\n[[ship]]\nname = "Bulwark"' in bench.text("ships.toml")


def test_slots_saves_boons_reactions_and_recharge_are_set_and_then_spent_in_mid_fight(bench):
    bench = bench(FILES, "ships")
    bench.press("Add a player character")
    hero = bench.part("Hero")
    for button in ("Add a boon", "Add a reaction", "Add an attack or spell"):
        bench.press(button, hero)
    expect(bench.part("Cutlass")).to_be_visible()
    bench.page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    for label, text in (("Spell slots", "4, 2"), ("Action surges", 1), ("Wisdom save", 7)):
        bench.type(label, text, hero)
    bench.type("Level", 1, bench.part("Bless"))
    bench.type("To hit", "always", bench.part("Cutlass"))
    bench.choose("Recharge", "5–6", bench.part("Gun"))
    bench.type("Save DC", 14, bench.part("Gun"))
    ship = bench.data("ships.toml")["ship"][0]
    own, gun = ship["crew"][1], ship["weapon"][0]
    assert (own["slots"], own["saves"], own["boon"][0]["level"], own["reaction"][0]["ac"]) == ([4, 2], {"wis": 7}, 1, 5)
    assert (own["attack"][0]["to_hit"], gun["recharge"], gun["save_dc"]) == ("always", 5, 14)
    bench.follow("Mid-fight")
    bench.type("Level 2 slots left", 1)
    bench.type("Action surges left", 0)
    bench.page.get_by_label(": recharging").first.fill("2")
    bench.page.keyboard.press("Tab")
    bench.text("friday.toml")
    petrel = sim.load_scenario("friday.toml").combatants[0]
    assert (petrel.people[0].slots_left, petrel.people[0].surges_left, petrel.recharging[0][1]) == ((4, 1), 0, 2)


def test_an_edit_for_one_ruleset_leaves_the_other_alone(bench):
    bench = bench({"ships.toml": ROSTER})
    bench.choose("Her values under", "momentum")
    bench.field("Edit for momentum alone").check()
    bench.type("Hull", 200)
    bench.type("Damage", "4d10")
    bench.text("ships.toml")
    ship = sim.load_roster("ships.toml")["Petrel"]
    assert [(own.hull, str(own.weapons[0].damage)) for own in (ship.station, ship.momentum)] == [
        (40, "2d8"),
        (200, "4d10"),
    ]
    bench.press("Remove Gun")
    bench.text("ships.toml")
    ship = sim.load_roster("ships.toml")["Petrel"]
    assert (len(ship.station.weapons), len(ship.momentum.weapons)) == (1, 0)


def test_each_mistake_shows_beside_its_field_and_spoils_no_file(bench):
    bench = bench(FILES, "ships")

    def beside(label):
        return bench.page.locator(".field", has=bench.page.get_by_label(label, exact=True)).locator(".mistake")

    bench.type("Speed", 200)
    bench.type("Damage", "2d")
    expect(beside("Speed")).to_contain_text('For feet, write "200 ft".')
    expect(beside("Damage")).to_contain_text("expected dice")
    bench.type("Speed", "200 ft")
    bench.type("Damage", "2d6")
    saved = bench.text("ships.toml")
    bench.type("Range", "")
    expect(beside("Range")).to_contain_text("“Range” is missing")
    expect(bench.page.locator(".saving")).to_have_text("Not saved")
    bench.press("Back to what is saved")
    assert bench.text("ships.toml") == saved


@pytest.mark.parametrize(
    ("tab", "label", "name"), [("ships", "Name", "bulwark"), ("ships", "Name", ""), ("sides", "Side", "RAIDERS")]
)
def test_a_name_that_is_taken_or_empty_is_refused(tab, label, name, bench):
    files = FILES | {"friday.toml": FIGHT.replace("Bulwark", "Sloop")}
    bench = bench(files, tab)
    bench.type(label, name)
    expect(bench.page.locator(".field .mistake")).to_contain_text("Another is called" if name else "needs a name")
    assert {own: bench.text(own) for own in files} == files


def test_a_double_click_removes_one_thing_and_each_label_names_its_own_field(bench):
    bench = bench({"ships.toml": ROSTER})
    for _ in range(2):
        bench.press("Add a weapon")
    ids = bench.page.evaluate("[...document.querySelectorAll('[id]')].map((each) => each.id)")
    assert len(set(ids)) == len(ids)
    bench.page.get_by_role("button", name="Remove Gun").dblclick()
    assert [weapon["name"] for weapon in bench.data("ships.toml")["ship"][0]["weapon"]] == ["Cannon", "Cannon 2"]


def test_going_back_while_typing_saves_the_edit_and_leaves_the_page_sound(bench):
    bench = bench(FILES)
    bench.follow("Ships")
    bench.field("Hull").fill("44")
    bench.page.go_back()
    bench.follow("File")
    expect(bench.page.locator("textarea")).to_have_value(FIGHT)
    assert bench.data("ships.toml")["ship"][0]["hull"] == 44


IN_MID_FIGHT = {"reloading", "recharging", "readied", "people"}  # whose fields follow from the ship
ONLY_IN_THE_FILE = {"taken", "feet_over", "infused", "in_force", "mood", "began"}


@pytest.mark.parametrize("form", MODELS)
def test_every_key_has_a_field_that_explains_it(form):
    elsewhere = {
        "weapon",
        "crew",
        "effect",
        "shot",
        "attack",
        "heal",
        "boon",
        "reaction",
        "saves",
        "technique",
        "obstacle",
        "zone",
        "goal",
        "rules",
        "at",
    }
    elsewhere |= {
        "combatant": {"side", "ship", "from", "captain", *UNTOUCHED},
        "state": keys_of(MODELS["state"]).keys() - UNTOUCHED.keys() | IN_MID_FIGHT | ONLY_IN_THE_FILE,
        "stage": {"first_wind", "goals_lost", *keys_of(MODELS["fight"])},
        "obstacle": {"destroyed"},
        "fight": {"ruleset"},
        "shot": {"count", "kind"},
    }.get(form, set())
    fields = json.loads(json.dumps(catalogue()["forms"][form]))
    assert keys_of(MODELS[form]).keys() - elsewhere <= {field["key"] for field in fields if field["help"]}


def test_a_figure_that_is_left_over_is_marked_in_the_pasted_text_and_a_remark_goes_when_it_is_mended(bench):
    bench = bench()
    bench.page.get_by_role("button", name="Bring your own ships").click()
    bench.page.locator("textarea").fill("## Tern\nAC 15, or <b>17</b> at anchor\nHP 100\nSpeed 40 ft.\n")
    bench.press("Read it")
    expect(bench.page.locator(".as-read p mark")).to_have_text(["17"])
    bench.press("Add 1 ship")
    remarks = bench.page.locator(".remarks")
    expect(remarks).to_contain_text("converted to 4 spaces")
    bench.type("Speed", "5")
    expect(remarks).not_to_contain_text("converted to 4 spaces")
    remarks.locator("li", has_text="17 at anchor").get_by_role("button", name="Dismiss").click()
    expect(remarks).not_to_contain_text("17 at anchor")
    assert "17 at anchor" not in bench.text("my ships.toml")


def test_a_pasted_block_is_corrected_before_it_is_added(bench):
    bench = bench({"ships.toml": ROSTER})
    bench.press("Add ships")
    bench.page.locator("textarea").fill(BLOCK)
    bench.press("Read it")
    expect(bench.page.locator(".found")).to_contain_text("hull 200")
    bench.page.locator("textarea").fill(BLOCK.replace("Points 200", "Points 250"))
    bench.press("Add 1 ship")
    assert bench.data("ships.toml")["ship"][2]["hull"] == 250


def test_a_ship_is_copied(bench):
    bench = bench({"ships.toml": ROSTER})
    bench.press("Copy her")
    expect(bench.field("Name")).to_have_value("Petrel copy")
    bench.type("Hull", "1,000")
    first, _, copy = bench.data("ships.toml")["ship"]
    assert copy == first | {"name": "Petrel copy", "hull": 1000} and first["hull"] == 40


def test_a_crew_is_reordered_with_its_comments_and_its_captain_is_chosen(bench):
    ann, ben, cat = (f'\n# About {name}.\n[[ship.crew]]\nname = "{name}"\n' for name in ("Ann", "Ben", "Cat"))
    ship = ROSTER[: ROSTER.index("\n# The slow")]
    bench = bench({"ships.toml": ship + ann + ben + cat})
    bench.press("Make Cat the captain")
    bench.press("Move Ann down")
    assert bench.text("ships.toml") == ship + cat + ben + ann
    expect(bench.part("Cat").locator(".tag")).to_have_text("Captain")


def test_a_load_that_is_added_under_one_ruleset_is_there_under_both(bench):
    bench = bench(
        {"duel.toml": FIGHT.replace('roster = "ships.toml"', "").replace("Petrel", "Sloop").replace("Bulwark", "Brig")},
        "ships",
    )

    def loads():
        bench.text("duel.toml")
        fights = (sim.load_scenario("duel.toml", ruleset=name) for name in ("station", "momentum"))
        return [
            [
                (shot.name, shot.damage.mean * fight.odds.point(fight.designs[0], shot))
                for shot in fight.designs[0].weapons[0].shots
            ]
            for fight in fights
        ]

    bench.press("Add another load")
    bench.type("Damage", "2d6", bench.part("Chain shot"))
    assert loads() == [[("Chain shot", 35)]] * 2
    bench.press("Remove Chain shot")
    assert loads() == [[], []]
