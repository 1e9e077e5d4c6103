"""One small file of each kind that is imported. The tables all hold the fleet in `ROWS`."""

import csv
import io
import json

import pandas as pd

ROWS = [
    ["Ship", "Armour Class", "Hull Points", "DT", "Speed", "Cost", "Weapons"],
    ["Héron", "14", "180", "—", "1½ mph", "30,000 GP", "2 x Cannon 3d10 medium port/starboard"],
    ["Tern", "12", "320", "10", "150 ft", "900", "Carronade 4d8 short port; Chaser 2d8 + 1 long bow"],
]

STAT_BLOCK = """\
___
> ## Marsh Harrier
>*Huge vehicle (80 ft. by 20 ft.)*
> ___
> - **Creature Capacity** 9 crew, 4 passengers
> - **Travel Pace** 4 miles per hour
>___
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|16 (+3)|7 (−2)|14 (+2)|0|0|0|
>
> ***Smoke Pots.*** Once a day the ship hides in smoke.
> ### Control: Helm
> - **Armor Class** 19
> - **Hit Points** 40
> ### Hull
> - **Armor Class** 13
> - **Hit Points** 210 (damage threshold 8)
> ### Weapons: Sakers (3 port, 3 starboard)
> *Ranged Weapon Attack:* +4 to hit, range 150/450 ft., one target. *Hit:* 12 (4d4) bludgeoning damage.
"""

FIVE_E_TOOLS = {
    "vehicle": [
        {
            "name": "Dunlin", "vehicleType": "SHIP", "size": "G", "capCrew": 14, "pace": 3, "dex": 6,
            "hull": {"ac": 16, "hp": 240, "dt": 12},
            "weapon": [{"name": "Scorpions", "count": 4, "ac": 19, "hp": 30, "entries": [
                "{@atk rw} {@hit 5} to hit, range 100/400 ft., one target. {@h}11 ({@damage 2d10}) piercing damage."
            ]}],
        }
    ]
}  # fmt: skip

FOUNDRY = {
    "name": "Knot", "type": "vehicle",
    "system": {
        "attributes": {"ac": {"flat": 17}, "hp": {"max": 150, "dt": 5}, "movement": {"swim": 200, "units": "ft"}},
        "traits": {"size": "grg"}, "crew": {"max": 7},
    },
    "items": [{"name": "Bow Gun", "type": "weapon", "system": {
        "damage": {"parts": [["3d8", "bludgeoning"]]}, "range": {"value": 200, "long": 600, "units": "ft"},
        "attackBonus": "6",
    }}],
}  # fmt: skip

MONSTER = {
    "name": "Snapper", "size": ["H"], "type": {"type": "monstrosity"}, "ac": [16], "hp": {"average": 150}, "cr": "8",
    "speed": {"walk": 20, "swim": {"number": 60, "condition": "(in salt water)"}}, "str": 20, "dex": 8, "con": 16,
    "resist": ["fire", {"resist": ["cold"], "note": "while wet"}],
    "trait": [{"name": "Siege Monster", "entries": ["It wrecks ships."]}],
    "action": [
        {"name": "Multiattack", "entries": ["It makes one Bite attack and two Claw attacks."]},
        {"name": "Bite", "entries": ["{@atkr m} {@hit 8}, reach 10 ft. {@h}21 ({@damage 3d10 + 5}) Piercing damage."]},
        {"name": "Claw", "entries": ["{@atk mw} {@hit 8} to hit, reach 5 ft. {@h}12 ({@damage 2d6 + 5}) damage."]},
        {"name": "Brine {@recharge 5}", "entries": ["{@actSave con} {@dc 15}. {@actSaveFail} {@damage 9d6} damage."]},
    ],
}  # fmt: skip

FOUNDRY_MONSTER = {
    "name": "Snapper", "type": "npc",
    "system": {
        "abilities": {"str": {"value": 20}, "dex": {"value": 8}, "con": {"value": 16}},
        "attributes": {"ac": {"calc": "natural", "flat": 16}, "hp": {"max": 150}, "movement": {"walk": 20, "swim": 60}},
        "details": {"cr": 8, "type": {"value": "monstrosity"}}, "traits": {"size": "huge", "dr": {"value": ["fire"]}},
    },
    "items": [
        {"name": "Siege Monster", "type": "feat", "system": {}},
        {"name": "Multiattack", "type": "feat", "system": {"description": {
            "value": "<p>The [[lookup @name]] makes one [[/item .b]] attack and two [[/item .c]]{Claw} attacks.</p>"}}},
        {"_id": "b", "name": "Bite", "type": "weapon", "system": {
            "type": {"value": "natural"}, "damage": {"base": {"number": 3, "denomination": 10, "types": ["piercing"]}},
            "activities": {"a": {"type": "attack", "attack": {"ability": "", "bonus": ""}}}}},
        {"_id": "c", "name": "Claw", "type": "weapon", "system": {
            "actionType": "mwak", "range": {"value": 5}, "damage": {"parts": [["2d6 + @mod", "slashing"]]}}},
    ],
}  # fmt: skip


def delimited(rows=ROWS, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def markdown(rows=ROWS):
    return "".join(f"| {' | '.join(row)} |\n" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def workbook(suffix, **sheets):
    saved = io.BytesIO()
    with pd.ExcelWriter(saved, engine={".xlsx": "openpyxl", ".ods": "odf"}[suffix]) as writer:
        for name, rows in (sheets or {"Fleet": ROWS}).items():
            pd.DataFrame(dict(enumerate(row)) for row in rows).to_excel(
                writer, sheet_name=name, header=False, index=False
            )
    return saved.getvalue()


TEXTS = {
    "table.csv": delimited(),
    "table.md": markdown(),
    "block.md": STAT_BLOCK,
    "fiveetools.json": json.dumps(FIVE_E_TOOLS),
    "monster.json": json.dumps(MONSTER),
    "foundry.json": json.dumps(FOUNDRY),
    "foundry.yml": json.dumps(FOUNDRY, indent=1),
}
