"""What random scenarios and set pieces add for characters, recharge and surprise (P10 to P14, E7)."""

import copy

from hypothesis import strategies as st

from tests.random_blocks import block, damage, damage_types, joined, named, one_of, skills

abilities = one_of("dex", "con", "wis")
costs = {"level": one_of(1, 0, 2, 3), "uses": one_of(2, 1, 3)}
deeds = costs | {"action": one_of("bonus", "action")}
reach = {"range": one_of(150, 30, 300), "damage_type": damage_types}
attacks = st.one_of(
    block({"to_hit": one_of(5, "always", 0, 9), "damage": damage}, rolls=one_of(2, 1, 3), **reach, **deeds),
    block({"damage": damage, "save_dc": one_of(13, 8, 18), "targets": one_of(3, 1, 6)}, **reach, **deeds),
)
heals = block({"amount": one_of("1d8+2", "2", "1d4-2")}, self=st.booleans(), **deeds)
boons = block({"dice": one_of("1d4", "1d6+1", "2", "1d4-2")}, targets=one_of(3, 1, 9), rounds=one_of(2, 1, 10), **deeds)
reactions = joined(one_of({"ac": 5}, {"halves": True}, {"ac": 2}), block(**costs))
characters = block(
    {
        "hp": one_of(20, 8, 45),
        "slots": one_of([2, 1, 1], [4], [0, 2], [1, 0, 3]),
        "attack": named(attacks, ("Sword", "Bolt", "Darts"), min_size=1),
        "heal": named(heals, ("Word", "Second Wind")),
        "boon": named(boons, ("Bless", "Song")),
        "reaction": named(reactions, ("Shield", "Dodge")),
    },
    player=st.booleans(),
    surges=one_of(1, 3),
    once_a_turn=one_of("2d6", "1d4+1", "3"),
    resists=st.lists(damage_types, min_size=1, max_size=3, unique=True),
    saves=block(dex=skills, con=skills, wis=skills),
)
odd_weapons = st.one_of(
    block(recharge=one_of(5, "5-6", 2, 6)), block({"save_dc": one_of(13, 8, 18)}, save=abilities, recharge=one_of(4, 6))
)


def add_characters(draw, scenario):
    scenario["ship"] = copy.deepcopy(scenario["ship"])
    for ship in scenario["ship"]:
        if isinstance(ship.get("crew"), list):
            ship["crew"] = [character(draw, hand) if draw(one_of(True, True, False)) else hand for hand in ship["crew"]]
        for weapon in ship["weapon"]:
            weapon |= draw(odd_weapons) if draw(st.booleans()) else {}
            for load in (weapon, *weapon.get("shot", ())):
                if "recharge" in weapon:
                    load.pop("reload", None)
                if "save_dc" in weapon:
                    load.pop("to_hit", None)
    for start in scenario["combatant"]:
        start |= draw(block(surprised=st.booleans()))


def character(draw, hand):
    """Of several who are alike, none is a player, since a scenario has room for only so many."""
    drawn = hand | draw(characters)
    return drawn | {"player": hand.get("player", False)} if hand.get("count", 1) > 1 else drawn


SWORD = {"name": "Sword", "to_hit": 6, "damage": "1d8+3"}
BOW = {"name": "Bow", "to_hit": 6, "damage": "1d8+3", "range": 150}
BLAST = {"name": "Blast", "damage": "3d6", "damage_type": "fire", "save_dc": 13, "targets": 3, "range": 150, "level": 2}
DARTS = {"name": "Darts", "to_hit": "always", "damage": "1d4+1", "rolls": 3, "range": 150, "level": 1}
BLESS = {"name": "Bless", "dice": "1d4", "targets": 3, "rounds": 2, "level": 1}
WORD = {"name": "Word", "amount": "1d4+3", "level": 1, "action": "bonus"}
SECOND_WIND = {"name": "Second Wind", "amount": "1d6+2", "uses": 1, "action": "bonus", "self": True}
SHIELD = {"name": "Shield", "ac": 5, "level": 1}
DODGE = {"name": "Dodge", "halves": True}
PLAYER = {"player": True, "hp": 20}
PARTY = [
    PLAYER | {"name": "Ann", "attacks": 2, "surges": 1, "attack": [SWORD, BOW], "heal": [SECOND_WIND]},
    PLAYER | {"name": "Ben", "slots": [3, 1], "saves": {"con": 4}, "boon": [BLESS], "heal": [WORD]},
    PLAYER | {"name": "Cat", "slots": [2, 2], "attack": [BLAST, DARTS], "reaction": [SHIELD], "independent": True},
    PLAYER | {"name": "Dan", "once_a_turn": "2d6", "resists": ["fire"], "attack": [BOW], "reaction": [DODGE]},
    {"count": 2},
]
WYRM = {
    "name": "Wyrm",
    "kind": "creature",
    "ac": 12,
    "hull": 120,
    "speed": 3,
    "siege": True,
    "weapon": [{"name": "Breath", "damage": "3d6", "range": 2, "save_dc": 14, "recharge": "5-6"}],
}
