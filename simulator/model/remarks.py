"""Tells which remarks on an imported ship still hold. One on a value that has since been changed does not."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from simulator.model.distances import spaces_in
from simulator.model.weapon import Weapon

Design = Any  # not imported, since ship.py imports this module

_UNREAD = r"(.+?)(?:: no {0} could be read| states no {0}); assumed"  # the second form is in files of version 2
_OF_A_WEAPON: dict[str, Callable[[Weapon, re.Match[str]], object]] = {
    _UNREAD.format("range"): lambda weapon, _: weapon.range and weapon.range.name == "medium",
    _UNREAD.format("bonus to hit"): lambda weapon, _: weapon.to_hit is None and weapon.save_dc is None,
    _UNREAD.format("number"): lambda weapon, _: weapon.guns == 1,
    _UNREAD.format("facing") + r" (\d+) to port": lambda weapon, said: (
        (set(weapon.facing), weapon.count) == ({"port", "starboard"}, int(said[2]))
    ),
    _UNREAD.format("facing") + r" ([a-z]+)": lambda weapon, said: weapon.facing == (said[2],),
    r"(.+?): a range of (?:\d+/)?(\d{1,6} ft) is": lambda weapon, said: weapon.reach.long == spaces_in(said[2]),
    r"(.+?): dropped the (?:actions to load|limit on its use)": lambda weapon, _: not weapon.wait,
    r"(.+?): only its damage is played, on one target": lambda weapon, _: weapon.save_dc is not None,
    r"(.+?): (.+) averages [\d.]+, not": lambda weapon, said: str(weapon.damage) == said[2],
}
_OF_THE_SHIP: dict[str, Callable[[Design, re.Match[str]], object]] = {
    r"assumed size (\w+)$": lambda ship, said: ship.size == said[1],
    r"assumed (?:size \w+ and )?a crew of (\d+(?:,\d{3})?)": lambda ship, said: (
        ship.hands == int(said[1].replace(",", ""))
    ),
    r"a speed of .* converted to (\d+) space": lambda ship, said: ship.speed == int(said[1]),
    r"no weapons could be read|it has no (?:weapons|attack)": lambda ship, _: not ship.weapons,
    r"a weapon may be missing.* Weapons read: (\d+)": lambda ship, said: len(ship.weapons) <= int(said[1]),
    r'it has no heading, so it is named "(.*)"': lambda ship, said: ship.name == said[1],
    r"dropped ([^,(]+?)(?: \(.*\))?, (?:of which nothing|which the)": lambda ship, said: all(
        weapon.name != said[1] for weapon in ship.weapons
    ),
    r"it uses .* as well as its other attacks": lambda ship, _: any(weapon.recharge for weapon in ship.weapons),
    r"it moves in hexes": lambda ship, _: ship.scale == "ship",
    r"it is read as a creature": lambda ship, _: ship.is_creature,
    r".* is read as a ram;": lambda ship, _: ship.ram,
}


def still_true(remarks: Iterable[str], designs: Iterable[Design]) -> list[str]:
    """Returns the remarks that hold for any of a ship's designs. A remark of no known form always does."""
    ships = list(designs)
    return [remark for remark in remarks if any(_holds(remark[:5000], ship) for ship in ships)]


def _holds(remark: str, ship: Design) -> bool:
    for pattern, holds in _OF_THE_SHIP.items():
        if said := re.match(pattern, remark):
            return bool(holds(ship, said))
    for pattern, holds_for in _OF_A_WEAPON.items():
        if said := re.match(pattern, remark[:400]):
            named = [weapon for weapon in ship.weapons if weapon.name.startswith(said[1])]
            return any(holds_for(weapon, said) for weapon in named or ship.weapons)  # it may have been renamed
    return True
