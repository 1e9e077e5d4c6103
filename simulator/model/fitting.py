"""Fits a stat block to the fight that it is in, so that nothing else need look beyond the block."""

from functools import lru_cache
from typing import Any, TypeVar

from simulator.model.distances import Range
from simulator.model.edits.effects import parts_of
from simulator.model.effect import Effect, overlaid
from simulator.model.fields import RULESET_SCALE, Block, RulesetName, same_name
from simulator.model.rules.house_rules import HouseRules
from simulator.model.rules.ruleset import Edition, SharedShot
from simulator.model.ship import Design, Ship
from simulator.model.weapon import Shot, Weapon

_AnyBlock = TypeVar("_AnyBlock", bound=Block)
_Ranged = TypeVar("_Ranged", Weapon, Shot)


@lru_cache(maxsize=1024)
def fitted(
    design: Design,
    edition: Edition,
    rules: HouseRules,
    effects: tuple[Effect, ...] = (),
    shots: tuple[SharedShot, ...] = (),
) -> Design:
    """Returns the design with the named ranges of `rules`, and the effects and loads of the ruleset and a scenario.

    Creatures get none of those effects and loads. A weapon keeps only the effects that apply to its own shots.
    """
    scale = RULESET_SCALE[edition.base]
    shared = overlaid(_in_scale(edition.effects, scale), effects)
    offered = [shot.model_copy(update={"effects": _in_scale(shot.effects, scale)}) for shot in edition.shots]
    offered = [shot for shot in offered if not _has_one_named(shots, shot.name)] + list(shots)
    if design.is_creature:
        shared, offered = (), []
    weapons = tuple(_fitted_weapon(weapon, rules, offered) for weapon in design.weapons)
    carried = [part for weapon in design.weapons if weapon.count for part in _on_the_ship(weapon.effects)]
    own = overlaid(design.effects, tuple(dict.fromkeys(carried)))
    return design.model_copy(update={"weapons": weapons, "effects": overlaid(shared, own)})


def _in_scale(effects: tuple[Effect, ...], scale: str) -> tuple[Effect, ...]:
    return tuple(effect.model_copy(update={"scale": effect.scale or scale}) for effect in effects)


def _has_one_named(shots: tuple[Shot, ...], name: str) -> bool:
    return any(same_name(shot.name, name) for shot in shots)


def takes(weapon: Weapon, shot: SharedShot) -> bool:
    is_meant = not shot.weapons or any(same_name(weapon.name, name) for name in shot.weapons)
    faces = not shot.facing or bool(set(shot.facing) & set(weapon.facing))
    return is_meant and faces and not weapon.clash_with(shot) and not _has_one_named(weapon.shots, shot.name)


def _fitted_weapon(weapon: Weapon, rules: HouseRules, offered: list[SharedShot]) -> Weapon:
    def own(shot: SharedShot) -> Shot:
        keys: dict[str, Any] = {key: getattr(shot, key) for key in Shot.model_fields}
        keys["facing"] = tuple(facing for facing in shot.facing if facing in weapon.facing)
        return Shot.model_construct(**keys)

    shots = (*weapon.shots, *(own(shot) for shot in offered if takes(weapon, shot)))
    keys = {"shots": tuple(_ranged(shot, rules) for shot in shots), "effects": _on_its_shots(weapon.effects)}
    return _ranged(weapon, rules).model_copy(update=keys)


def _ranged(block: _Ranged, rules: HouseRules) -> _Ranged:
    if not (block.range and block.range.name):
        return block
    spaces = getattr(rules, f"{block.range.name}_range")
    return block.model_copy(update={"range": Range(spaces, spaces, block.range.name)})


def _on_its_shots(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Returns a weapon's effects on its own shots. Its `to_hit` is among them, even if it is always in force."""
    aims = [
        effect.model_copy(update=dict.fromkeys(effect.deeds) | {"on": "attack", "to_hit": effect.to_hit})
        for effect in effects
        if effect.on == "always" and effect.to_hit
    ]
    return (*(effect for effect in effects if effect.on in ("attack", "hit")), *aims)


def _on_the_ship(effects: tuple[Effect, ...]) -> list[Effect]:
    rest = (effect.model_copy(update={"to_hit": None}) for effect in effects if effect.on == "always")
    return [*(effect for effect in effects if effect.on == "defence"), *(effect for effect in rest if effect.deeds)]


def effects_on_shots(design: Design, weapon: Weapon) -> tuple[Effect, ...]:
    """Returns the effects on `attack` and on `hit` that apply to one load of a fitted ship."""
    return overlaid((effect for effect in design.effects if effect.on in ("attack", "hit")), weapon.effects)


def with_ranges(ship: Ship, ruleset: RulesetName, rules: HouseRules) -> Ship:
    """Returns the ship with its named ranges as `rules` sets them, so that a change such as "+1" starts from those."""
    design = ship.under(ruleset)
    weapons = tuple(
        _ranged(weapon, rules).model_copy(update={"shots": tuple(_ranged(shot, rules) for shot in weapon.shots)})
        for weapon in design.weapons
    )
    return ship.model_copy(update={ruleset: design.model_copy(update={"weapons": weapons})})


def with_scales(block: _AnyBlock, scale: str) -> _AnyBlock:
    """Gives a scale to each effect in the block that counts in points, so that it means the same under either text."""
    if isinstance(block, Effect):
        counts = block.burn or any(
            each and each.times == 1 for each in (block.damage, block.damage_threshold, block.repair)
        )
        return block.model_copy(update={"scale": block.scale or scale}) if counts else block
    if not any(parts_of(block)):
        return block
    lists = (field for field in ("weapons", "shots", "effects") if field in type(block).model_fields)
    return block.model_copy(
        update={field: tuple(with_scales(part, scale) for part in getattr(block, field)) for field in lists}
    )
