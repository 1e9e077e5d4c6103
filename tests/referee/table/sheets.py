"""Reading a scenario's stat blocks, with the defaults for whatever they leave out (B3, B9)."""

from collections import Counter
from types import SimpleNamespace

from tests.referee.table.armament import arm
from tests.referee.table.dice import Dice
from tests.referee.table.distances import spaces
from tests.referee.table.fight import Fight
from tests.referee.table.house_rules import read_rules
from tests.referee.table.pieces import HARMLESS_TO_HULLS, SIZES, Hand, Obstacle, Ship

SETTING = {"ruleset": "station", "max_rounds": 50, "escape_distance": 40, "distance": 10, "wind": "random"}
SHIP = {"size": "huge", "kind": "ship", "siege": False, "turn_circle": 2, "length": 1, "weapon": ()} | dict.fromkeys(
    ("damage_threshold", "critical_threshold", "maneuverability", "tier", "str_mod", "dex_mod", "con_mod"), 0
)
SKILLS = (
    *("water_vehicles", "perception", "carpentry", "athletics"),
    *("acrobatics", "sleight_of_hand", "persuasion", "intimidation"),
)
SAILOR = dict.fromkeys(SKILLS, 4) | {
    "name": "Sailor",
    "count": 1,
    "officer": False,
    "player": False,
    "station": None,
    "attacks": 1,
    "heal": (),
    "boon": (),
    "reaction": (),
    "slots": (),
    "surges": 0,
    "saves": {},
    "resists": (),
    "once_a_turn": 0,
    "int_mod": 0,
    "wis_mod": 0,
    "cha_mod": 0,
    "str_mod": 1,
    "dex_mod": 2,
    "con_mod": 1,
    "proficiency": 2,
    "martial": True,
    "hp": 11,
    "ac": 12,
    "size": "medium",
    "independent": False,
    "haki": 0,
    "energy": 0,
    "traits": (),
    "attack": ({},),
    "technique": (),
}
SKILL = {"uses": None, "level": 0, "action": "action", "damage_type": None}
ATTACK = SKILL | {"name": "Cutlass", "to_hit": 3, "damage": "1d6+1", "range": None, "rolls": None}
ATTACK |= {"save_dc": None, "save": "dex", "targets": 1, "half": True}
HEAL = SKILL | {"name": "Healing", "self": False}
BOON = SKILL | {"name": "Boon", "targets": 1, "rounds": 10}
REACTION = SKILL | {"name": "Reaction", "ac": 0, "halves": False}
TECHNIQUE = {"rank": "blues", "damage_type": None, "save_dc": 13, "disables": False, "rounds": 1} | dict.fromkeys(
    ("cost", "damage", "targets", "ac_bonus", "absorbs", "range"), 0
)


def lay_out(scenario, log):
    setting = SimpleNamespace(**SETTING | scenario)
    edition = setting.ruleset if isinstance(setting.ruleset, dict) else {"base": setting.ruleset}
    setting.ruleset = edition.get("base", "station")
    station = setting.ruleset == "station"
    rules = read_rules(setting.ruleset, edition.get("rules", {}) | scenario.get("rules", {}))
    blocks = {block["name"]: block for block in scenario["ship"]}
    starts = [start for start in scenario["combatant"] for _ in range(start.get("count", 1))]
    names = numbered([start.get("name", start["ship"]) for start in starts])
    ships = [
        read_ship(name, s, blocks[s["ship"]], setting.ruleset, rules) for name, s in zip(names, starts, strict=True)
    ]
    obstacles = [
        Obstacle(number, tuple(block["at"]), SIZES.index(block.get("size", "gargantuan")))
        for number, block in enumerate(scenario.get("obstacle", ()), 1)
    ]
    goals = [read_goal(block, ships, scenario.get("zone", ())) for block in scenario.get("goal", ())]
    fight = Fight(log, setting, rules, ships, obstacles, goals)
    for ship in ships:
        arm(ship, fight, edition, scenario)
        for hand in ship.crew:
            hand.sheet.claim = claim_to_the_helm(hand, rules, station)
    return fight


def claim_to_the_helm(hand, rules, station):
    """P9: 1 for a hand who is fixed there, and -1 for one who has another station to work."""
    has_work = {
        "gunner": bool(hand.ship.guns),
        "carpenter": rules.repairs and rules.carpenter_limit != 0,
        "lookout": station,
        "rigger": station,
    }
    return 1 if hand.sheet.station == "helmsman" else -has_work.get(hand.sheet.station, 0)


def read_goal(block, ships, zones):
    hostile = block["kind"] in ("sink", "capture")
    about = [ship for ship in ships if (ship.side != block["side"]) == hostile]
    if "ships" in block:
        by_name = [[ship for ship in about if ship.name == name] for name in block["ships"]]
        meant = [
            found or [s for s in about if s.sheet.name == name]
            for found, name in zip(by_name, block["ships"], strict=True)
        ]
        about = [ship for ship in about if any(ship in found for found in meant)]
    zone = next((SimpleNamespace(**{"radius": 0} | zone) for zone in zones if zone["name"] == block.get("zone")), None)
    keys = {"ships": about, "count": block.get("count", len(about)), "zone": zone, "round": block.get("round")}
    return SimpleNamespace(**block | keys, open=True)


def hull_mark(written, ship):
    """In creature points."""
    return ship.full_hull * int(written.removesuffix("%")) // 100 if isinstance(written, str) else written * ship.point


def numbered(names):
    repeats = Counter(names)
    return [f"{name} {names[: at + 1].count(name)}" if repeats[name] > 1 else name for at, name in enumerate(names)]


def read_ship(name, start, block, ruleset, rules):
    station = ruleset == "station"
    sheet = SimpleNamespace(**{"scale": "ship" if station else "creature"} | SHIP | block | block.get(ruleset, {}))
    sheet.speed = spaces(sheet.speed)
    creature = sheet.kind == "creature"
    point = rules.ship_point if sheet.scale == "ship" and not creature else 1
    length = sheet.length if station and not creature else 1
    ship = Ship(name, start["side"], sheet, start, point, SIZES.index(sheet.size), length, sheet.hull * point)
    ship.hull, ship.awaited = hull_mark(start.get("hull_now", "100%"), ship), start.get("arrives", 1) > 1
    ship.surrender_at, ship.flee_at = (hull_mark(start.get(key, 0), ship) for key in ("surrender_at", "flee_at"))
    if not creature:
        ship.crew = read_crew(ship, getattr(sheet, "crew", 5), station)
        ship.captain = ship.crew[0]
    return ship


def read_crew(ship, blocks, station):
    blocks = [{"count": blocks}] if isinstance(blocks, int) else blocks
    kinds = [SimpleNamespace(**{"initiative": block.get("dex_mod", 2)} | SAILOR | block) for block in blocks]
    for sheet in kinds:
        sheet.haki, sheet.once_a_turn = Dice.read(sheet.haki), Dice.read(sheet.once_a_turn)
    sheets = [sheet for sheet in kinds for _ in range(sheet.count)]
    return [
        Hand(
            name,
            ship,
            sheet,
            independent=sheet.independent and not station,
            hp=sheet.hp,
            energy=sheet.energy,
            attacks=read_skills(sheet.attack, ATTACK, "damage"),
            techniques=read_skills(sheet.technique, TECHNIQUE, "damage", "absorbs"),
            deck=ship,
            heals=read_skills(sheet.heal, HEAL, "amount"),
            boons=read_skills(sheet.boon, BOON, "dice"),
            reactions=read_skills(sheet.reaction, REACTION),
            slots=list(sheet.slots),
            surges=sheet.surges,
        )
        for name, sheet in zip(numbered([sheet.name for sheet in sheets]), sheets, strict=True)
    ]


def read_skills(blocks, defaults, *dice_keys):
    """One hand's own copy of their attacks or techniques, by name."""
    skills = [SimpleNamespace(**defaults | block) for block in blocks]
    for skill in skills:
        skill.hurts_hulls = skill.damage_type not in HARMLESS_TO_HULLS
        for key in dice_keys:
            setattr(skill, key, Dice.read(getattr(skill, key)))
    return {skill.name: skill for skill in skills}
