"""JSON and YAML as people keep them, and their limits."""

import json

import pytest

import simulator as sim
from tests.imports.looking import guns
from tests.imports.samples import FIVE_E_TOOLS, MONSTER

NOTE = "---\ntags: [eel]\n---\n```statblock\nname: Eel\ntype: beast\nac: 14\nhp: 60\nspeed: swim 60 ft.\n{}\n```\n"
ATTACK = {"name": "Bite", "desc": "+5 to hit. Hit: 1d6"}


@pytest.mark.parametrize("label", ["Melee Weapon Attack:", "*Melee Weapon Attack:*"])
def test_a_description_may_hold_unquoted_colons(one, label):
    actions = f"actions:\n  - name: Bite\n    desc: {label} +6 to hit, reach 5 ft. Hit: 7 (2d6) damage."
    assert guns(one(NOTE.format(actions))) == [("2d6", 6, 1, ())]


def test_a_mistake_in_a_fence_is_placed_by_the_line_of_the_file(one):
    with pytest.raises(sim.InputError, match="line 10,"):
        one(NOTE.format("size: Large: very"))


def test_an_export_may_be_saved_with_its_fence(one):
    assert one(f"```json\n{json.dumps(MONSTER)}\n```\n", "copied.json") == one(MONSTER)


@pytest.mark.parametrize(
    ("export", "limit"),
    [
        ([MONSTER | {"name": f"Eel {number}", "action": [ATTACK] * 400} for number in range(100)], "10,000 traits"),
        (FIVE_E_TOOLS["vehicle"][0] | {"action": [{"items": [ATTACK] * 400}] * 1000}, "512 traits"),
        ({"name": "Tern", "ac": 12, "hp": 90, "speed": 3, "weapons": ["Gun 1d6"] * 300}, "256 weapons"),
    ],
    ids=["file", "block", "list"],
)
def test_too_many_attacks_are_refused(one, export, limit):
    with pytest.raises(sim.InputError, match=f"more than {limit}"):
        one(export)
