"""Changes the value at an address such as `Sloop.ac` or `Sloop.Cannon.damage`, for `--set` and `Scenario.set`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from simulator.common.mistakes import InputError, hint, keys_of, validated
from simulator.model.combatant import Combatant, Start, is_best, named, nothing_named, numbered, plain_captain
from simulator.model.edits.counts import recounted
from simulator.model.edits.effects import parts_named, parts_of, with_part_changed
from simulator.model.edits.relative import is_change, resolved
from simulator.model.effect import Effect
from simulator.model.fields import RULESETS, Block, RulesetName, same_name
from simulator.model.hull_mark import HULL_MARKS, HullMark
from simulator.model.map.goals import Goal, Zone
from simulator.model.people.crew import SKILL_TABLES, Crew
from simulator.model.people.skills import Skill, Technique, short_ability
from simulator.model.ship import Design, Ship
from simulator.model.state import Person
from simulator.model.weapon import Shot, Weapon
from strategies.doctrine import Doctrine, Stance

_AnyBlock = TypeVar("_AnyBlock", bound=Block)
_GOAL = re.compile(r"goal ?(\d{1,3})?", re.IGNORECASE)
_OF_A_PERSON = Person.model_fields.keys() - keys_of(Crew).keys()
_IN_POINTS = ("hull", "damage_threshold", "critical_threshold", "damage")


@dataclass(frozen=True)
class Changes:
    """Records what was set, by address. Equality ignores it, so scenarios that play alike are equal."""

    made: Mapping[str, str] = field(default_factory=dict, compare=False)

    def then(self, changes: Mapping[str, Any]) -> "Changes":
        made = dict(self.made)
        for address, value in changes.items():
            earlier = made.pop(address, None)
            made[address] = f"{earlier} then {value}" if earlier and is_change(address, value) else str(value)
        return Changes(made)

    @property
    def unlisted(self) -> dict[str, str]:
        """Returns the changes but those of the ruleset, house rules and captains, which an answer shows anyway."""
        shown = re.compile(r"ruleset|rules\.\w*|.*\.captain(\..*)?")
        return {address: value for address, value in self.made.items() if not shown.fullmatch(address)}


def as_keyed(address: str) -> str:
    """Respells the key of an address, such as `Sloop.AC` or `Sloop.damage threshold`, as a file spells it."""
    owner, dot, key = address.rpartition(".")
    return f"{owner}{dot}{'_'.join(key.lower().split())}"


def changed_combatants(
    combatants: tuple[Combatant, ...], ruleset: RulesetName, address: str, value: Any
) -> tuple[Combatant, ...]:
    """Returns the combatants, with the value at `address` changed in all that it names."""
    names, path = addressed(combatants, address)
    try:
        if path == "count":
            return recounted(combatants, address.removesuffix(".count"), value)
        return tuple(_changed(c, ruleset, path, value) if c.name in names else c for c in combatants)
    except InputError as mistake:
        raise InputError(f"{address}: {mistake}") from None


def is_of_a_ship(combatants: tuple[Combatant, ...], zones: tuple[Zone, ...], address: str) -> bool:
    """Returns whether an address is of a ship, and not of a scenario's key, a house rule, a goal or a zone."""
    owner = address.rpartition(".")[0]
    on_the_map = _GOAL.fullmatch(owner) or any(same_name(owner, zone.name) for zone in zones)
    return bool(owner and not address.startswith("rules.") and (not on_the_map or named(combatants, owner)))


def changed_goals(
    goals: tuple[Goal, ...], zones: tuple[Zone, ...], address: str, value: Any
) -> tuple[tuple[Goal, ...], tuple[Zone, ...]]:
    """Returns the goals and zones after a change such as `goal.round`, `goal 2.round` or `Strait.radius`."""
    owner, _, key = address.rpartition(".")
    try:
        if not (numbered := _GOAL.fullmatch(owner)):
            return goals, tuple(_with(zone, key, value) if same_name(owner, zone.name) else zone for zone in zones)
        number = int(numbered[1] or len(goals) == 1)
        if not 1 <= number <= len(goals):
            advice = f'expected from "goal 1" to "goal {len(goals)}".' if goals else "this scenario has no [[goal]]."
            raise InputError(advice)
        return tuple(_with(goal, key, value) if at == number else goal for at, goal in enumerate(goals, 1)), zones
    except InputError as mistake:
        raise InputError(f"{address}: {mistake}") from None


def addressed(
    combatants: tuple[Combatant, ...], address: str, shared: Sequence[Effect | Shot] = ()
) -> tuple[set[str], str]:
    """Returns the names of the combatants that an address means, and the rest of the address.

    Names may hold dots themselves, so every dot is tried, the last first. `shared` only improves the error message.
    """
    for dot in reversed([at for at, letter in enumerate(address) if letter == "."]):
        if found := named(combatants, address[:dot]):
            _check_is_own(found, address, address[dot + 1 :], shared)
            return {combatant.name for combatant in found}, address[dot + 1 :]
    first = address.partition(".")[0]
    for combatant in combatants:
        designs = map(combatant.ship.under, RULESETS)
        if any(_entries(design, first)[1] or parts_named(design, first) for design in designs):
            raise InputError(f"{address}: begin with the ship, as in {combatant.ship.name}.{address}.")
    raise InputError(f"{address}: {nothing_named(combatants, first, 'rules', *(part.name for part in shared))}")


def _check_is_own(meant: list[Combatant], address: str, path: str, shared: Sequence[Effect | Shot]) -> None:
    entry, _, key = path.rpartition(".")
    designs = [combatant.ship.under(ruleset) for combatant in meant for ruleset in RULESETS]
    is_own = any(_entries(design, entry)[1] or parts_named(design, entry) for design in designs)
    for part in () if is_own else shared:
        if same_name(part.name, entry.rpartition(".")[2]):
            raise InputError(f"{address}: every ship has {part.name}, so write {part.name}.{key}.")


def _changed(combatant: Combatant, ruleset: RulesetName, path: str, value: Any) -> Combatant:
    if path == "captain":
        return combatant.changed({path: value})
    if path in Start.model_fields:
        return _with(combatant, path, value).stated_under(ruleset)
    if (key := path.rpartition(".")[2]) in _OF_A_PERSON and "." in path:
        name, design = path.rpartition(".")[0], combatant.ship.under(ruleset)
        # A barrier has an ac_bonus, as a person does.
        if key not in keys_of(Technique) or not any(
            _skills(crew, _ruleset_in(combatant.ship, name)[1]) for crew in design.crew
        ):
            return _with_person(combatant, ruleset, name, key, value)
    if path.startswith("captain.") and path.removeprefix("captain.") in Doctrine.model_fields:
        return combatant.changed(
            {"captain": _changed_doctrine(combatant.captain, path.removeprefix("captain."), value)}
        )
    return combatant.changed({"ship": changed_ship(combatant.ship, ruleset, path, value)})


def _with_person(combatant: Combatant, ruleset: RulesetName, name: str, key: str, value: Any) -> Combatant:
    """Returns the combatant with one key of a hand's present state changed, as in `Gull.Ilsa.hp_now`."""
    crews = combatant.ship.under(ruleset).crew
    crew = next(
        (own for own in crews if same_name(own.name, name) or same_name(own.name, name.rpartition(" ")[0])), None
    )
    if crew is None:
        raise InputError(f'"{combatant.name}" has no crew entry "{name}". {hint(name, [own.name for own in crews])}')
    person = next((own for own in combatant.people if same_name(own.name, name)), Person(name=name))
    usual = {"hp_now": crew.hp, "energy_now": crew.energy, "standing": crew.count, "surges_left": crew.surges}.get(key)
    new = person.changed({key: resolved(key, value, usual if getattr(person, key) is None else getattr(person, key))})
    if key == "hp_now" and new.hp_now:  # which stands them up
        new = new.changed({"death_saves": None, "status": None})
    return combatant.changed({"people": (*(own for own in combatant.people if own is not person), new)})


def changed_ship(ship: Ship, ruleset: RulesetName, path: str, value: Any) -> Ship:
    """Returns the changed ship. A value that both rulesets share stays shared, unless `path` begins by naming one."""
    only, path = _ruleset_in(ship, path)
    before = ship.under(only or ruleset)
    entry, _, key = path.rpartition(".")
    if entry and not _entries(before, entry)[1] and parts_named(before, entry):
        after = with_part_changed(before, entry, key, value)
        keys: dict[str, Any] = {"weapon": after.weapons, "effect": after.effects}
        keys = {key: new for key, new in keys.items() if new != _value(before, key)}
    else:
        keys = dict([_change_of(before, path, value)])
        after = before.changed(keys)
    if only:
        return ship.model_copy(update={only: after})

    def shared_by(design: Design) -> dict[str, Any]:
        fields = keys_of(Design)
        return {key: new for key, new in keys.items() if getattr(design, fields[key]) == getattr(before, fields[key])}

    designs = {other: ship.under(other).changed(shared_by(ship.under(other))) for other in RULESETS}
    return ship.changed(shared_by(ship) | designs).with_origin(ship.origin)


def _ruleset_in(ship: Ship, path: str) -> tuple[RulesetName | None, str]:
    """Splits the ruleset off a path such as `station.hull`, unless a weapon or crew entry has that name."""
    first, _, rest = path.partition(".")
    for ruleset in RULESETS:
        if rest and same_name(first, ruleset) and not _entries(ship.under(ruleset), first)[1]:
            return ruleset, rest
    return None, path


def _with(block: _AnyBlock, key: str, value: Any) -> _AnyBlock:
    known = key in keys_of(type(block))
    return block.changed({key: resolved(key, value, _value(block, key)) if known else value})


def _value(block: Block, key: str) -> Any:
    if key == "crew" and isinstance(block, Design):
        return block.hands
    if key == "range" and isinstance(block, Weapon):
        return block.reach
    return getattr(block, keys_of(type(block)).get(key, ""), None)


def _changed_doctrine(doctrine: Doctrine, key: str, value: Any) -> Doctrine:
    """Returns the captain with a key changed in every phase. `best` picks its own stance, so becomes `broadside`."""
    if key not in ("name", "about", "without", "level") and is_best(doctrine) and (key, value) != ("manner", "learn"):
        doctrine = plain_captain(doctrine)

    def turned(keys: dict[str, Any]) -> dict[str, Any]:
        return keys | {key: resolved(key, value, keys.get(key))}

    keys = turned(doctrine.model_dump(by_alias=True))
    keys["phase"] = [turned(phase) if key in Stance.model_fields else phase for phase in keys["phase"]]
    changed = validated(Doctrine, keys)
    return changed if changed == doctrine else changed.model_copy(update={"name": f"{doctrine.name} ({key} = {value})"})


def _entries(design: Design, name: str) -> tuple[str, list[Block]]:
    """Returns "weapon" and the weapons of this name, or if there are none, "crew" and the crew entries of it."""
    weapons: list[Block] = [weapon for weapon in design.weapons if same_name(name, weapon.name)]
    # Weapons of one name are told apart by number, as in "Cannon 2".
    labels = numbered([weapon.name for weapon in design.weapons])
    weapons = weapons or [own for own, label in zip(design.weapons, labels, strict=True) if same_name(name, label)]
    return ("weapon", weapons) if weapons else ("crew", [crew for crew in design.crew if same_name(name, crew.name)])


def _change_of(design: Design, path: str, value: Any) -> tuple[str, Any]:
    """Returns the ship's key that `path` lies under, and that key's new value."""
    entry, _, key = path.rpartition(".")
    if entry:
        table, meant = _entries(design, entry)
        if not meant and (savers := _savers(design, entry)):
            return "crew", tuple(_with_save(crew, key, value) if crew in savers else crew for crew in design.crew)
        if not meant and any(_skills(crew, entry) for crew in design.crew):
            return "crew", tuple(_with_skill(crew, entry, key, value) for crew in design.crew)
        if not meant:
            known = [block.name for block in (*design.weapons, *design.crew, *(part for _, part in parts_of(design)))]
            raise InputError(f'"{design.name}" has no weapon, crew entry or effect "{entry}". {hint(entry, known)}')
        blocks: tuple[Block, ...] = design.weapons if table == "weapon" else design.crew
        return table, tuple(
            _with(block, key, value) if any(block is own for own in meant) else block for block in blocks
        )
    if design.weapons and key in keys_of(Weapon).keys() - keys_of(Design).keys() - {"count"}:
        raise InputError(f"name the weapon too, as in {design.name}.{design.weapons[0].name}.{key}.")
    value = resolved(key, value, _value(design, key)) if key in keys_of(Design) else value
    if key == "crew" and design.crew and str(value).strip().isdecimal() and int(value) > 0:
        return key, crew_of(design, int(value))
    return key, value


def _savers(design: Design, entry: str) -> list[Crew]:
    """Returns the crew entries whose saving throws are meant by an entry such as `Mira.saves`."""
    return [crew for crew in design.crew if same_name(entry, f"{crew.name}.saves")]


def _with_save(crew: Crew, ability: str, value: Any) -> Crew:
    return crew.changed({"saves": crew.saves.changed({short_ability(ability): value})})


def _skills(crew: Crew, name: str) -> list[Block]:
    """Returns a hand's skills and techniques of this name, written as `Fireball` or as `Mira.Fireball`."""
    skills: tuple[Skill | Technique, ...] = (*crew.skills.values(), *crew.techniques)
    return [skill for skill in skills if same_name(name, skill.name) or same_name(name, f"{crew.name}.{skill.name}")]


def _with_skill(crew: Crew, name: str, key: str, value: Any) -> Crew:
    meant = _skills(crew, name)
    tables = {key: getattr(crew, name) for key, name in (SKILL_TABLES | {"technique": "techniques"}).items()}
    return crew.changed(
        {
            table: tuple(_with(skill, key, value) if skill in meant else skill for skill in skills)
            for table, skills in tables.items()
        }
    )


def check_alike_under_both(combatants: tuple[Combatant, ...], address: str, value: Any) -> None:
    """Refuses a change, to be made under each ruleset, that gives one value for two that differ between them."""
    address = as_keyed(address)
    names, path = addressed(combatants, address)
    entry, _, key = path.rpartition(".")
    for ship in (combatant.ship for combatant in combatants if combatant.name in names):
        if _ruleset_in(ship, path)[0]:
            continue
        designs = [ship.under(ruleset) for ruleset in RULESETS]
        if path in HULL_MARKS and designs[0].hull != designs[1].hull and _is_in_points(value):
            raise InputError(f'{address}: the hull of {ship.name} differs between the two, so give a share, as "25%".')
        values = [_value(_block_at(design, entry), key) for design in designs]
        scales = [design.scale for design in designs]
        if key in _IN_POINTS and scales[0] != scales[1]:
            shown = [
                f"{value} {scale} points" if scale else str(value) for value, scale in zip(values, scales, strict=True)
            ]
        elif values[0] != values[1] and not is_change(key, value):
            shown = list(map(str, values))
        else:
            continue
        owner = address.removesuffix(f".{path}")
        raise InputError(
            f"{address}: {ship.name} has {shown[0]} under momentum and {shown[1]} under station, so say which is "
            f"meant: {owner}.momentum.{path} or {owner}.station.{path}."
        )


def _block_at(design: Design, entry: str) -> Block:
    skills = (skill for crew in design.crew for skill in _skills(crew, entry))
    parts = (part for _, part in parts_named(design, entry))
    saves = (crew.saves for crew in _savers(design, entry))
    return next(iter([*_entries(design, entry)[1], *saves, *skills, *parts]), design) if entry else design


def _is_in_points(value: Any) -> bool:
    with suppress(ValueError):
        return (mark := HullMark.parse(value)) is not None and not mark.is_share
    return False


def crew_of(design: Design, hands: int) -> tuple[Block, ...]:
    """Returns the crew resized to `hands`. Hands join or leave at the end, so that the officers keep their skills."""
    entries = []
    for crew in design.crew[:-1]:
        entries.append(crew.changed({"count": min(crew.count, hands)}))
        hands -= entries[-1].count
    return (*entries, design.crew[-1].changed({"count": hands}))


def scales_apart(changes: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Splits the changes into those of scale, without which a match may not load, and the others."""
    scales = {address: value for address, value in changes.items() if as_keyed(address).endswith(".scale")}
    return scales, {address: value for address, value in changes.items() if address not in scales}
