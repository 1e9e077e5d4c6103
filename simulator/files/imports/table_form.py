"""Writes ships as the rows of a table that reads back as the same ships."""

import re
from collections.abc import Iterable
from typing import Any

from simulator.common.mistakes import keys_of
from simulator.files.imports.weapon_details import DETAILS
from simulator.files.imports.wording.inline_toml import inline
from simulator.files.model_keys import stated_keys
from simulator.model.distances import spelt_range
from simulator.model.fields import RULESETS
from simulator.model.ship import Design, Ship
from simulator.model.weapon import Weapon

_HEADINGS = {"ac": "AC", "hull": "Hull Points", "weapon": "Weapons", "effect": "Effects"}


def _heading(key: str) -> str:
    return _HEADINGS.get(key, key.replace("_", " ").title())


def _clause(weapon: Weapon) -> str:
    plain = re.fullmatch(r"[^\W\d]+(?:[ '-][^\W\d]+)*", weapon.name) and not re.search(
        r"(?i)\b(x|damage)\b", weapon.name
    )
    name = weapon.name if plain else '"' + re.sub(r'(["\\])', r"\\\1", weapon.name) + '"'
    parts = [
        f"{weapon.count} x {name}",
        str(weapon.damage) if weapon.damage.terms else f"damage {weapon.damage}",
        weapon.range and f"range {spelt_range(weapon.range)}",
        "/".join(weapon.facing),
        weapon.damage_type and f"({'all ' * (len(weapon.damage.terms) > 1)}{weapon.damage_type})",
        weapon.to_hit is not None and f"to hit {weapon.to_hit:+}",
        weapon.min_range and f"min range {weapon.min_range} spaces",
        weapon.reload and f"reload {weapon.reload}",
        weapon.recharge and f"recharge {weapon.recharge_faces.replace('–', '-')}",
        weapon.save_dc is not None and f"DC {weapon.save_dc} {weapon.save} save",
        weapon.kind and f"as {weapon.kind}",
    ]
    return " ".join(str(part) for part in parts if part)


def _details(weapons: list[dict[str, Any]]) -> str | None:
    """Returns the Weapon Details cell. It names every weapon, so that a renamed one can be told from a new one."""
    names = [weapon["name"].casefold() for weapon in weapons]
    entries = []
    for weapon, name in zip(weapons, names, strict=True):
        keys = ("name", *["facing"] * (names.count(name) > 1), *DETAILS)
        entries.append({key: weapon[key] for key in keys if key in weapon})
    return inline(entries) if any(key in weapon for weapon in weapons for key in DETAILS) else None


def _cells(design: Design) -> dict[str, Any]:
    cells = {key: getattr(design, name) for key, name in keys_of(Design).items() if key not in ("crew", "effect")}
    stated = stated_keys(design)
    crew = stated.get("crew")
    return cells | {
        "cost": design.cost and f"{design.cost:.15g}",
        "weapon": "; ".join(map(_clause, design.weapons)) or "none",
        "weapon_details": _details(stated.get("weapon", [])),
        "effect": inline(stated["effect"]) if design.effects else None,
        "crew": design.hands or None,
        "crew_details": inline(crew) if isinstance(crew, list) and crew else None,
    }


def table_rows(ships: Iterable[Ship]) -> list[dict[str, Any]]:
    """Returns a row for each ship. A ruleset's own value gets its own column, such as "Hull Points (momentum)"."""
    rows = []
    for ship in ships:
        shared = _cells(ship)
        row = {_heading(key): value for key, value in shared.items()}
        for ruleset in RULESETS:
            own = _cells(ship.under(ruleset))
            differs = [key for key in own if own[key] != shared[key] and key != "name"]
            differs += ["crew", "crew_details"] if {"crew", "crew_details"} & set(differs) else []
            # An empty cell would leave the plain column's in force.
            own |= {key: own[key] or "none" for key in ("effect", "weapon_details")}
            row |= {f"{_heading(key)} ({ruleset})": own[key] for key in differs}
        rows.append(row)
    # Each such column stands beside the one that it overrides, so that whoever edits one sees the other.
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    order = sorted(headings, key=lambda heading: headings.index(heading.partition(" (")[0]))
    return [{heading: row.get(heading) for heading in order} for row in rows]
