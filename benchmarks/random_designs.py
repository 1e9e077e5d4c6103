"""Ship designs drawn by lot, over the ranges that designers use."""

import random

from simulator.model.ship import Ship


def random_design(seed):
    lots = random.Random(seed)

    def weapon(name, facing, count):
        keys = {"name": name, "facing": facing, "count": count, "range": lots.choice([2, 3, 4, 4, 5, 6, "4/8"])}
        return keys | {"damage": f"{lots.randint(1, 3)}d{lots.choice([6, 8, 10])}", "reload": int(lots.random() < 0.1)}

    weapons = [weapon("Gun", ["port", "starboard"], lots.randint(1, 4))]
    if lots.random() < 0.5:
        weapons.append(weapon("Chaser", lots.choice(["bow", "bow", "stern", "turret"]), lots.randint(1, 2)))
    return Ship.model_validate(
        {
            "name": f"Design {seed}",
            "ac": lots.randint(12, 17),
            "hull": lots.randint(40, 110),
            "speed": lots.randint(2, 7),
            "size": lots.choice(["large", "huge", "huge", "gargantuan"]),
            "length": lots.randint(1, 3),
            "damage_threshold": lots.choice([0, 0, 0, 3, 5]),
            "critical_threshold": lots.choice([0, 5, 10]),
            "turn_circle": lots.randint(1, 4),
            "maneuverability": lots.randint(-1, 3),
            "str_mod": lots.randint(0, 6),
            "dex_mod": lots.randint(-2, 3),
            "crew": lots.randint(4, 9),
            "scale": "ship",
            "weapon": weapons,
        }
    )
