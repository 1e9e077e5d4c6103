import io
import re
import zipfile

import openpyxl
import pytest

import simulator as sim
from simulator.files.imports import read_ships
from simulator.files.roster import stock_fleet
from tests.imports.looking import guns, remarks
from tests.imports.samples import ROWS, delimited, markdown, workbook
from tests.terminal import answer, navalsim

UNTIDY = [["The fleet, as of spring"], [], [cell.upper() for cell in ROWS[0]], ROWS[1], [""] * 7, ROWS[2]]


def test_a_clean_table_gives_what_it_says(file):
    heron, tern = sim.load_roster(file("fleet.csv", delimited())).values()
    assert (heron.name, heron.ac, heron.hull, heron.damage_threshold) == ("Héron", 14, 180, 0)
    assert (heron.speed, heron.cost, heron.scale, tern.speed) == (2, 30_000, None, 3)
    assert [(gun.name, gun.count, gun.facing) for gun in heron.weapons] == [("Cannon", 2, ("port", "starboard"))]
    assert [(str(gun.damage), gun.facing) for gun in tern.weapons] == [("4d8", ("port",)), ("2d8 + 1", ("bow",))]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("semicolons.csv", delimited(UNTIDY, ";").encode("cp1252")),
        ("marked.csv", delimited().replace("\n", "\r\n").encode("utf-8-sig")),
        ("scientific.csv", delimited().replace("900", "9.00E+02").replace("14", "1.4E+01")),
        ("tabs.tsv", delimited(UNTIDY, "\t")),
        ("unicode.txt", delimited(ROWS, "\t").encode("utf-16")),
        ("bars.txt", delimited(ROWS, "|")),
        ("ragged.md", markdown().replace("\n", " Notes |\n", 1)),
        ("turned.csv", delimited(zip(*ROWS, strict=True))),
        ("notes.md", f"# Our fleet\n\nSome words.\n\n{markdown()}"),
        ("book.xlsx", workbook(".xlsx", Notes=[["Buy dice"]], Fleet=UNTIDY)),
        ("book.ods", workbook(".ods", Fleet=UNTIDY)),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_any_form_of_a_table_gives_the_same_ships(file, name, content):
    assert dict(sim.load_roster(file(name, content))) == dict(sim.load_roster(file("clean.csv", delimited())))


def test_the_written_table_has_whole_numbers_and_a_rulesets_column_beside_the_one_that_it_overrides(tmp_path):
    sim.ships().to_csv(tmp_path / "fleet.csv")
    headings, sloop, *_ = (line.split(",") for line in (tmp_path / "fleet.csv").read_text("utf-8").splitlines())
    assert sloop[-2] == "6"
    assert headings[headings.index("Hull Points") + 1] == "Hull Points (momentum)"


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_weapons_may_stand_on_a_second_sheet(file, suffix):
    armoury = [
        ["Ship", "Weapon", "Damage", "Range", "Facing", "Count"],
        ["Héron", "Cannon", "3d10", "medium", "port/starboard", 2],
        ["Tern", "Carronade", "4d8", "short", "Port", 1],
        ["", "Chaser", "2d8+1", "long", "fore", 1],
    ]
    book = file(f"book{suffix}", workbook(suffix, Ships=[row[:-1] for row in ROWS], Guns=armoury))
    assert dict(sim.load_roster(book)) == dict(sim.load_roster(file("clean.csv", delimited())))


def test_the_table_that_ships_writes_reads_back_as_the_same_ships(tmp_path):
    assert navalsim("ships", "--out", tmp_path / "stock.csv").status == 0
    assert dict(sim.load_roster(tmp_path / "stock.csv")) == dict(stock_fleet())


@pytest.mark.parametrize(
    "words", ["2d6 + 8 to hit +9", "2d6+8, +9 to hit,", "+9 to hit 2d6 + 8", "15 (2d6 + 8) to hit: +9"]
)
def test_flat_damage_is_not_taken_for_the_bonus_to_hit(file, words):
    table = delimited([["Name", "AC", "HP", "Speed", "Weapons"], ["Tern", 12, 90, 3, f"Gun {words} long bow"]])
    (gun,) = sim.load_roster(file("fleet.csv", table))["Tern"].weapons
    assert (str(gun.damage), gun.to_hit) == ("2d6 + 8", 9)


def test_a_name_like_a_formula_survives_the_round_trip(file, tmp_path):
    roster = file("fleet.csv", delimited().replace("Tern", "=1+1"))
    navalsim("ships", "--roster", roster, "--out", tmp_path / "again.csv")
    assert "\n'=1+1," in (tmp_path / "again.csv").read_text(encoding="utf-8")
    assert list(sim.load_roster(tmp_path / "again.csv")) == ["Héron", "=1+1"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("14,180", ",180", ["Héron", "AC"]),
        ("12,320", "12,0", ["Tern", "hull"]),
        ("320", "1.200", ["Tern", "thousands or decimals"]),
        ("150 ft", "fast", ["Tern", "speed"]),
        ("150 ft", "21", ["Tern", "speed", "20"]),
        ('"30,000 GP"', "30,000 GP", ["Héron", "row 2", "more cells than the header"]),
        ("4d8", "1001d8", ["Tern", "1,000"]),
    ],
)
def test_a_row_that_cannot_be_known_is_skipped_by_name_and_alone_is_refused(file, old, new, words):
    name, *causes = words
    table = delimited().replace(old, new)
    read = read_ships(file("fleet.csv", table))
    assert (len(read.ships), list(read.skipped)) == (1, [name])
    assert all(cause in read.skipped[name] and cause in read.remarks[0] for cause in causes)
    alone = "\n".join(line for line in table.split("\n") if line.startswith(("Ship", name)))
    done = navalsim("import", file("fleet.csv", alone))
    assert done.status == 2
    assert all(word in done.err for word in ("fleet.csv", *words)), done.err


def test_a_skipped_ship_is_not_played_as_the_stock_ship_of_its_name(file):
    roster = file("fleet.csv", "Name,AC,Hull,Speed,Scale\nTern,12,50,4,ship\nSloop,twelve?,50,4,ship\n")
    done = navalsim("run", "Tern", "Sloop", "--roster", roster, "-n", 10)
    assert (done.status, '"Sloop" could not be read: row 3' in done.err) == (2, True)


def test_two_rows_of_one_name_are_refused(file):
    with pytest.raises(sim.InputError, match="two ships are named"):
        sim.load_roster(file("fleet.csv", delimited().replace("Tern", "HÉRON")))


def test_a_dropped_column_is_remarked_on_by_the_ships_that_fill_it(file):
    tern, gull = read_ships(file("a.csv", "Name,AC,HP,Speed,Crwe\nTern,12,90,3,9\nGull,12,90,3,")).ships
    assert 'dropped the column "Crwe" (did you mean "crew"?)' in remarks(tern)
    assert "Crwe" not in remarks(gull)


def test_a_weapon_row_that_is_skipped_is_remarked_on_by_its_ship(file):
    armoury = [["Ship", "Weapon", "Damage"], ["Tern", "Grapnel", ""], ["Turn", "Gun", "2d6"]]
    book = file("book.xlsx", workbook(".xlsx", Ships=[row[:-1] for row in ROWS], Guns=armoury))
    heron, tern = read_ships(book).ships
    assert ("skipped Grapnel" in remarks(tern), 'no ship named "Turn"' in remarks(tern)) == (True, True)
    assert "skipped" not in remarks(heron)


@pytest.mark.parametrize(("heading", "cell"), [("Ram", "yes"), ("Ram", "4d10"), ("Weapons", "Iron Ram 4d10")])
def test_a_ram_is_read_and_survives_the_round_trip(file, tmp_path, heading, cell):
    table = file("a.csv", f"Name,AC,HP,Speed,{heading}\nTern,12,90,3,{cell}\nGull,12,90,3,")
    navalsim("ships", "--roster", table, "--out", tmp_path / "b.csv")
    for path in (table, tmp_path / "b.csv"):
        assert [(ship.ram, ship.weapons) for ship in read_ships(path).ships] == [(True, ()), (False, ())]


@pytest.mark.parametrize("negative", ["1-", "(1)"])
def test_a_negative_that_cannot_be_read_still_shows_that_abilities_are_modifiers(file, negative):
    read = read_ships(file("a.csv", f"Name,AC,HP,Speed,STR\nTern,12,90,3,4\nGull,12,90,3,{negative}"))
    assert (read.ships[0].str_mod, list(read.skipped)) == (4, ["Gull"])


def test_feet_in_a_table_are_spaces_of_fifty(file):
    (ship,) = read_ships(file("a.csv", "Name,AC,HP,Speed\nTern,12,90,60 ft")).ships
    assert (ship.speed, "give it in mph" in remarks(ship)) == (1, True)


def test_a_ship_may_be_merged_across_the_rows_of_its_weapons(file):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ["The fleet"],
        ["Ship", "AC", "HP", "Speed", "Weapon", "Damage", "Facing"],
        ["Tern", 12, 90, 3, "Gun", "2d6", "stern"],
        [None, None, None, None, "Mortar", "3d6"],
    ):
        book.active.append(row)
    for cells in ("A1:G1", *(f"{column}3:{column}4" for column in "ABCDG")):
        book.active.merge_cells(cells)
    book.save(saved)
    (ship,) = read_ships(file("book.xlsx", saved.getvalue())).ships
    assert guns(ship) == [("2d6", None, 1, ("stern",)), ("3d6", None, 1, ("stern",))]


def open_document(cell):
    """With `cell` in place of the start of the one that holds Tern's threshold."""
    rows = [["Ship", "AC", "HP", "Speed", "DT"], ["Tern", 12, 90, 3, 77], ["Gull", 13, 80, 4, ""]]
    whole, saved = zipfile.ZipFile(io.BytesIO(workbook(".ods", Fleet=rows))), io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name in whole.namelist():
            old = rb'<table:table-cell [^>]*value="77"[^>]*>(<text:p>77</text:p>)?'
            archive.writestr(name, re.sub(old, b"<table:table-cell " + cell + b">", whole.read(name)))
    return saved.getvalue()


def test_an_open_document_has_merged_cells_and_unsaved_formulas_too(file):
    merged = open_document(b'office:value-type="float" office:value="7" table:number-rows-spanned="2"')
    assert [ship.damage_threshold for ship in read_ships(file("a.ods", merged)).ships] == [7, 7]
    unsaved = open_document(b'table:formula="of:=3+4"')
    assert "cell E2 holds a formula" in read_ships(file("b.ods", unsaved)).skipped["Tern"]


def test_records_may_nest_their_values_and_their_weapons(file):
    weapons = "[{name: Gun, damage: 2d6, count: 4}]"
    text = "ships:\n- {name: Tern, ac: 12, hp: {max: 90}, speed: {value: 3, unit: mph}, weapons: " + weapons + "}"
    (ship,) = read_ships(file("fleet.yml", text)).ships
    assert (ship.hull, ship.speed, guns(ship)) == (90, 3, [("2d6", None, 2, ("port", "starboard"))])


def test_import_lists_its_conversions_and_writes_a_roster_of_the_same_ships(file, tmp_path):
    table = file("fleet.csv", delimited())
    notes = answer("import", table, "--write", tmp_path / "fleet.toml")["notes"]
    assert any("Héron: a speed of 1.5 mph is converted to 2 spaces" in note for note in notes)
    assert dict(sim.load_roster(tmp_path / "fleet.toml")) == dict(sim.load_roster(table))


def test_a_table_serves_as_a_roster_for_any_command(file):
    book = file("fleet.xlsx", workbook(".xlsx"))
    assert answer("run", "Héron", "Tern", "--roster", book, "-n", 20)["engagements"] == 20
    assert "Carronade" in navalsim("check", book).out


@pytest.mark.parametrize("name", ["Gun", "Four Winds", "12 pdr x2", 'The "Bell"; port', "Left Hook"])
def test_any_weapon_survives_the_round_trip(file, tmp_path, name):
    keys = 'damage = "2d6 + 1d4", damage_type = "poison", range = 30, min_range = 25, facing = "bow", count = 2'
    roster = file(
        "a.toml", f"[[ship]]\nname = 'A'\nac = 9\nhull = 9\nspeed = 1\nweapon = [{{name = '{name}', {keys}}}]"
    )
    navalsim("ships", "--roster", roster, "--out", tmp_path / "a.csv")
    assert sim.load_roster(tmp_path / "a.csv")["A"].weapons == sim.load_roster(roster)["A"].weapons
