"""Short views of a ship, to compare with what its source says."""

SIDES = ("port", "starboard")


def figures(ship):
    return ship.ac, ship.hull, ship.damage_threshold, ship.speed


def modifiers(ship):
    return ship.str_mod, ship.dex_mod, ship.con_mod


def guns(ship):
    return [(str(gun.damage), gun.to_hit, gun.count, gun.facing) for gun in ship.weapons]


def turn(creature):
    return {attack.name: attack.count for attack in creature.weapons}


def defences(ship):
    return [effect.name for effect in ship.effects]


def remarks(ship):
    return "\n".join(ship.origin.remarks)
