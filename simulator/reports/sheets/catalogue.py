"""Lays out lists of ships, captains and house rules."""

from simulator.files.writing.doctrine_writing import doctrine_text
from simulator.model.edits.effects import parts_of
from simulator.model.people.crew import Crew
from simulator.model.rules.house_rules import spelt
from simulator.model.ship import ONLY_UNDER, Design
from simulator.model.weapon import Weapon
from simulator.reports.sheets.footer import sources_line
from simulator.reports.sheets.sheet import Sheet, Table, sheet_of
from simulator.studies.catalogue import Captains, Rules, Ships
from simulator.studies.importing import Imported


def _cost(design: Design) -> str:
    return "" if design.cost is None else f"{design.cost:,.12g}"


def _armament(weapon: Weapon) -> str:
    figures = [str(weapon.damage), f"range {weapon.reach}", *_save_and_recharge(weapon)]
    return f"{weapon.guns} × {weapon.name} ({', '.join(figures)})"


def _save_and_recharge(weapon: Weapon) -> list[str]:
    save = [f"DC {weapon.save_dc} {weapon.save.title()} save"] * (weapon.save_dc is not None)
    return save + [f"recharge {weapon.recharge_faces}"] * bool(weapon.recharge)


@sheet_of.register
def _(ships: Ships) -> Sheet:
    if ships.in_full:
        return _stat_block(ships, ships.designs[0])
    rows = [
        [design.name, _cost(design), *map(str, (design.ac, design.hull, design.speed, design.hands))]
        + [", ".join(map(_armament, design.weapons)) or "none"]
        for design in ships.designs
    ]
    header = ["Ship", "Cost", "AC", "Hull", "Speed", "Crew", "Weapons"]
    table = Table(f"Ships under the {ships.ruleset} rules", header, rows, words=(0, 6))
    return Sheet(
        table.title,
        tables=[table],
        notes=ships.notes,
        behind=[sources_line(ships.sources), "For one ship in full: navalsim ships NAME"],
    )


def _stat_block(ships: Ships, design: Design) -> Sheet:
    unplayed = (key for key, ruleset in ONLY_UNDER.items() if ruleset != ships.ruleset)
    hidden = {"name", "about", "weapons", "crew", "effects", *unplayed, *(() if design.is_creature else ("siege",))}
    keys = design.model_dump(exclude=hidden) | {"scale": ships.scale(design), "cost": _cost(design) or None}
    values = [[key, spelt(value)] for key, value in keys.items() if value is not None]
    shown = {"name", "count", "facing", "damage", "range", "effects", "shots", "recharge", "save_dc", "save"}
    weapons = [
        [weapon.name, f"{weapon.count} {', '.join(weapon.facing)}", str(weapon.damage), str(weapon.reach)]
        + [", ".join(filter(None, (*_save_and_recharge(weapon), _unusual(weapon, shown))))]
        for weapon in design.weapons
    ]
    crew = [[crew.name, str(crew.count), _unusual(crew, {"name", "count"})] for crew in design.crew]
    parts = [[" / ".join(trail), part.in_words] for trail, part in parts_of(design) if len(trail) < 3]
    tables = [
        Table(f"{design.name}, under the {ships.ruleset} rules", ["Key", "Value"], values, words=(0, 1)),
        Table("Weapons", ["Name", "On each facing", "Damage", "Range", "Also"], weapons, words=(0, 1, 2, 4)),
        Table("Crew", ["Name", "Count", "Unlike a default sailor"], crew, words=(0, 2)),
        Table("Effects and other loads", ["Name", "What it does"], parts, words=(0, 1)),
    ]
    return Sheet(
        design.name, design.about, [table for table in tables if table.rows], ships.notes, [sources_line(ships.sources)]
    )


def _unusual(block: Weapon | Crew, shown: set[str]) -> str:
    def spell(key: str, value: object) -> str:
        if isinstance(value, list):
            return " / ".join(str(getattr(item, "name", item)) for item in block.written()[key])
        return str(block.written()[key]).replace(", ", " / ") if isinstance(value, dict) else spelt(value)

    keys = block.model_dump(mode="json", by_alias=True, exclude=shown, exclude_defaults=True)
    return ", ".join(f"{key} {spell(key, value)}" for key, value in keys.items())


@sheet_of.register
def _(imported: Imported) -> Sheet:
    sheet = sheet_of(imported.ships)
    sheet.title, sheet.verdict = "Imported ships", imported.verdict
    sheet.tables[0].title = "Ships"
    sheet.behind[1:] = (
        [] if imported.written else ["Nothing was written. Save them as a roster with --write FILE.toml."]
    )
    return sheet


@sheet_of.register
def _(captains: Captains) -> Sheet:
    if captains.in_full:
        return Sheet(captains.doctrines[0].name, text=doctrine_text(captains.doctrines[0]))
    table = Table("Captains", ["Name", "How it fights"], captains.frame.to_numpy().tolist(), words=(0, 1))
    return Sheet(table.title, tables=[table], behind=["For a doctrine file to start from: navalsim captains NAME"])


@sheet_of.register
def _(rules: Rules) -> Sheet:
    if rules.text:
        return Sheet(rules.shown[0].name, text=rules.text)

    def table(title: str, unclear: bool) -> Table:
        rows = [
            [rule["name"], rule["rule"], f"{rule['question']} ({rule['values']})"]
            + [spelt(rule[each.base]) if rule["only"] in (None, each.base) else "-" for each in rules.shown]
            for rule in rules.rows
            if rule["unclear"] == unclear
        ]
        return Table(title, ["Name", "Rule", "Question", *(each.name for each in rules.shown)], rows, (0, 1, 2, 3, 4))

    parts = [[part.name, part.in_words] for each in rules.shown for trail, part in parts_of(each) if len(trail) == 1]
    files = [[name, file.about] for name, file in rules.library.items()]
    tables = [
        table("House rules for what the texts leave open", True),
        table("House rules for the figures that they state", False),
        Table("Every ship has", ["Name", "What it does"], parts, words=(0, 1)),
        Table("Ruleset files to play, or to copy from", ["Name", "What it changes"], files, words=(0, 1)),
    ]
    lines = [
        "Set a house rule with --rule NAME=VALUE, or under [rules] in a scenario or a ruleset file.",
        "Play a ruleset file with --ruleset NAME. For a copy to edit: navalsim rules NAME > mine.toml",
    ]
    return Sheet("House rules", tables=[table for table in tables if table.rows], behind=lines)
