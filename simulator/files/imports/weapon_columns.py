"""A weapon whose name, damage, range and facings each have a column."""

from typing import Any

from simulator.files.imports.draft import Draft
from simulator.files.imports.labels import Column
from simulator.files.imports.values import NOTHING, whole
from simulator.files.imports.weapon_words import Words, facings_in, known
from simulator.model.mistakes import InputError


def read_weapon(draft: Draft, cells: list[tuple[Column, str]], where: str) -> None:
    weapon: dict[str, Any] = {
        each.key: f"{cell} {each.unit}" if each.unit and cell[-1].isdigit() else cell
        for each, cell in cells
        if cell.lower() not in NOTHING
    }
    if not weapon:
        return
    if weapon.get("name", "").isdecimal():  # a column of "Guns" may only count them
        weapon |= {"name": "Gun", "total": weapon["name"]}
    if lacking := [key for key in ("name", "damage") if key not in weapon]:
        raise InputError(f"{where}: the weapon has no {lacking[0]}.")
    try:
        weapon |= {key: whole(weapon[key]) for key in ("count", "total", "to_hit", "reload") if key in weapon}
    except ValueError:
        raise InputError(f"{where}: expected whole numbers for the count, to hit and reload.") from None
    if not weapon.keys() & {"count", "total"} and (count := (name := Words(weapon["name"][:200])).take_count()):
        weapon |= {"name": name.left.strip(), "count": count}
    if far := weapon.pop("long_range", None):
        weapon["range"] = f"{weapon['range']}/{far}" if "range" in weapon else far
    facings = facings_in(weapon.get("facing", ""))
    total, sides = weapon.pop("total", None), len(facings) or 1
    if total is not None and (total % sides or (facings and weapon.get("count", total // sides) != total // sides)):
        raise InputError(f"{where}: a total of {total} does not agree with the weapon's facings and count.")
    draft.arm(weapon | known({"facing": facings, "count": total and total // sides}))
