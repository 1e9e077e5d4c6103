"""Small voyages whose outcomes can be worked out by hand."""

import tomlkit

import simulator as sim

PLAIN = {"repairs": False, "critical_hits": False, "initiative": "once", "ready": False}


def beast(name, hull, to_hit, damage="1", **keys):
    bite = {"name": "Spit", "damage": damage, "to_hit": to_hit, "range": 9}
    return {
        "name": name,
        "kind": "creature",
        "ac": 11,
        "hull": hull,
        "speed": 0,
        "weapon": [bite],
        "siege": True,
    } | keys


def fight(ours, theirs, captain="hold", **keys):
    """`ours` and `theirs` are lists of stat blocks, which lie in two rows."""
    sides = (("Party", ours, 0), ("Foes", theirs, 1))
    cast = [
        {"side": side, "ship": ship["name"], "captain": captain, "at": [row, 2 * at]}
        | ({} if "kind" in ship else {"anchored": True, "heading": 0})
        for side, ships, row in sides
        for at, ship in enumerate(ships)
    ]
    return {"ship": [*ours, *theirs], "combatant": cast, "rules": PLAIN} | keys


def written(folder, legs, **keys):
    """A leg that is a whole scenario is saved as a fight."""
    blocks = []
    for number, leg in enumerate(legs, 1):
        if "combatant" in leg:
            (folder / f"fight{number}.toml").write_text(tomlkit.dumps(leg), encoding="utf-8")
        blocks.append({"fight": f"fight{number}.toml"} if "combatant" in leg else leg)
    (folder / "voyage.toml").write_text(tomlkit.dumps(keys | {"leg": blocks}), encoding="utf-8")
    return folder / "voyage.toml"


def left(folder, legs, n=200, **keys):
    """What is left before each fight, by the owner and the thing."""
    frame = sim.voyage(written(folder, legs, **keys), n=n, seed=1).left
    return frame.groupby([frame.person.fillna(frame.ship), "what"]).left.agg(list).to_dict()
