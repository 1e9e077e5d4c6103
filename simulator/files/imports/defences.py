"""Turns resistances, immunities and vulnerabilities into effects."""

from typing import Any

from simulator.files.imports.wording.defence_words import PHYSICAL, read_defence
from simulator.model.fields import hurts_hulls
from simulator.model.words import listed

_DAMAGE = {"resistance": "x0.5", "immunity": "x0", "vulnerability": "x2"}


def defence_effects(stated: dict[str, list[str]], is_creature: bool) -> tuple[list[dict[str, Any]], list[str]]:
    """One for each type of damage, and the remarks on them. `stated` holds the words of each defence."""
    played, remarks = dict[tuple[str, str], None](), list[str]()
    for defence in _DAMAGE:
        for against in (against for text in stated.get(defence, ()) for against in read_defence(text)):
            # No hull takes poison or psychic damage as it is (M10).
            types = [kind for kind in dict.fromkeys(against.types) if is_creature or hurts_hulls(kind)]
            what = f"its {defence} to {listed(types)} {against.proviso[:120]}" if types else ""
            if not against.types and against.proviso:
                remarks.append(f'"{against.proviso[:120]}" is not played as a damage {defence}')
            elif types and against.proviso and not against.holds_for_ordinary_weapons:
                remarks.append(f"{what} is not played, since the simulator cannot tell when it holds")
            elif types:
                played |= dict.fromkeys((kind, defence) for kind in types)
                remarks += [f"{what} is played against all such damage, magical or not"] * bool(against.proviso)
            elif against.types and defence == "vulnerability":
                remarks.append(f"its {defence} to {listed(against.types)} is not played, since that never hurts a hull")
    if physical := [kind for kind in PHYSICAL if any(kind == own for own, _ in played)]:
        remarks.append(f"a weapon counts as {listed(physical, 'or')} against it only if it states that damage_type")
    effects = [
        {"name": f"{kind.title()} {defence}", "on": "defence", "if": [kind], "damage": _DAMAGE[defence]}
        for kind, defence in played
    ]
    return effects, remarks
