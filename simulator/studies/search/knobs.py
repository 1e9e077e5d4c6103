"""Defines knobs: the values of a ship that a designer can turn up or down, each in whole tabletop steps."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from simulator.common.mistakes import InputError, hint
from simulator.common.words import possessive
from simulator.core import limits
from simulator.model.combatant import numbered
from simulator.model.dice import Dice
from simulator.model.distances import Range
from simulator.model.edits.counts import groups_named
from simulator.model.edits.effects import Trail, is_meant, parts_of
from simulator.model.effect import Change, Effect
from simulator.model.fields import SIZES
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.model.weapon import Shot, Weapon

COUNT = "count"
_MOUNTED = {
    "bow": "at the bow",
    "stern": "at the stern",
    "port": "to port",
    "starboard": "to starboard",
    "turret": "in turrets",
}


@dataclass(frozen=True)
class Knob:
    stat: str  # as after the ship's name in `Scenario.set`
    value: Callable[[int], Any]  # gives the value after a number of steps up
    reach: int  # how many steps either way a search tries
    size: float = 1.0  # how big an edit one step is; a point of AC is 1
    trail: Trail = ()  # the path to the effect or load that it belongs to
    is_shared: bool = False  # whether every ship has it, so that it is set without a ship's name
    called: str = ""  # a label, for a key that would not tell a reader what it is

    @property
    def weakens(self) -> bool:
        """Returns whether a higher value makes the ship worse."""
        return self.stat.rpartition(".")[2] in ("turn_circle", "critical_threshold", "reload", "recharge")

    @property
    def words(self) -> str:
        return self.called or self.stat.replace(".", " ").replace("_", " ")

    def address(self, ship: str) -> str:
        """Returns the key by which `Scenario.set` changes this value."""
        return self.stat if self.is_shared else f"{ship}.{self.stat}"

    def turned(self, scenario: Scenario, ship: str, steps: int) -> Scenario | None:
        """Returns the scenario with the knob turned by `steps`, or None if the rules or limits allow no such value."""
        try:
            return scenario.set({self.address(ship): self.value(steps)})
        except InputError:
            return None


def _number(stat: str, now: int, reach: int, size: float = 1.0, called: str = "") -> Knob:
    return Knob(stat, lambda steps: now + steps, reach, size, called=called)


def _guns_in_words(weapon: Weapon) -> str:
    """Returns a label for a weapon's `count`, which is the number of guns on each of its facings."""
    facing = sorted(weapon.facing)
    if len(facing) < 2:
        return f"{weapon.name} {_MOUNTED[facing[0]] if facing else 'attacks'}"
    return f"{weapon.name} on each {'side' if facing == ['port', 'starboard'] else 'facing'}"


def _damage(dice: Dice) -> Callable[[int], str]:
    return lambda steps: str(replace(dice, flat=dice.flat + steps))


def _range(span: Range) -> Callable[[int], str]:
    return lambda steps: f"{Range(span.normal + steps, span.long + steps)} spaces"


def _told_apart(design: Design) -> list[Weapon]:
    """Returns a weapon for each name. Namesakes whose values differ are numbered, so that each keeps her own."""
    labels, weapons = numbered([weapon.name for weapon in design.weapons]), dict[str, Weapon]()
    for weapon, label in zip(design.weapons, labels, strict=True):
        values = {
            (w.damage, w.count, w.range, w.to_hit, w.save_dc, w.wait) for w in design.weapons if w.name == weapon.name
        }
        own = weapon.model_copy(update={"name": label}) if len(values) > 1 else weapon
        weapons.setdefault(own.name, own)
    return list(weapons.values())


def knobs_of(design: Design) -> dict[str, Knob]:
    """Returns a design's knobs, by stat. A tenth of the hull counts as an edit of the same size as a point of AC."""
    size, tenth = SIZES.index(design.size), design.hull / 10
    knobs = [
        _number("hull", design.hull, 3 * design.hull, 1 / tenth),
        _number("ac", design.ac, 6, called="AC"),
        _number("speed", design.speed, 3, 1.5),
        _number("damage_threshold", design.damage_threshold, 10, 0.5),
        *(
            _number(stat, getattr(design, stat), 3, 0.7)
            for stat in ("str_mod", "dex_mod", "con_mod", "maneuverability")
        ),
        _number("critical_threshold", design.critical_threshold, 10, 1 / tenth),
        *(_number(stat, getattr(design, stat), 3, 1.5) for stat in ("tier", "turn_circle", "length")),
        Knob("size", lambda steps: dict(enumerate(SIZES)).get(size + steps), 2, 2.0),
    ]
    for weapon in reversed(_told_apart(design)):
        if design.is_creature and weapon.recharge:  # a monster breathes more often, and not twice at once
            knobs.append(_number(f"{weapon.name}.recharge", weapon.recharge, 4, 2.0))
        else:
            knobs.append(_number(f"{weapon.name}.count", weapon.count, 3, 2.0, _guns_in_words(weapon)))
        knobs.append(Knob(f"{weapon.name}.damage", _damage(weapon.damage), 8, 10 / max(weapon.damage.mean, 5)))
        knobs.append(Knob(f"{weapon.name}.range", _range(weapon.reach), 3, 1.5))
    if design.hands:
        knobs.append(_number("crew", design.hands, 4, 10 / max(design.hands, 7)))
    for crew in {crew.name: crew for crew in design.crew if crew.count}.values():
        knobs += [_number(f"{crew.name}.{stat}", getattr(crew, stat), 3) for stat in ("dex_mod", "water_vehicles")]
    return {knob.stat: knob for knob in knobs}


def stated_knobs(design: Design) -> Iterator[Knob]:
    """Yields the knobs that are turned only when they are named: each weapon's wait, and a bonus to hit or a DC."""
    for weapon in _told_apart(design):
        if weapon.recharge:
            yield _number(f"{weapon.name}.recharge", weapon.recharge, 4, 2.0)
        else:
            yield _number(f"{weapon.name}.reload", weapon.reload, 2, 4.0)
        if weapon.save_dc is not None:
            yield _number(f"{weapon.name}.save_dc", weapon.save_dc, 6)
        if weapon.to_hit is not None:
            yield _number(f"{weapon.name}.to_hit", weapon.to_hit, 6)


def _of_a_change(stat: str, change: Change, reach: int) -> Knob:
    """Returns the knob for an effect's bonus or multiplier. A multiplier moves in steps of a quarter."""
    if change.times == 1:
        return Knob(stat, lambda steps: str(Change(replace(change.dice, flat=change.dice.flat + steps))), reach)
    return Knob(stat, lambda steps: f"x{float(change.times) + steps / 4:.6g}", 12)


def _of_a_part(name: str, part: Effect | Shot) -> Iterator[Knob]:
    if isinstance(part, Shot):
        yield from [Knob(f"{name}.damage", _damage(part.damage), 8)] if part.damage else ()
        yield from [Knob(f"{name}.range", _range(part.range), 3, 1.5)] if part.range else ()
        return
    for key, value in part.deeds.items():
        if isinstance(value, Change):
            yield _of_a_change(f"{name}.{key}", value, 3 if key in ("speed", "turns") else 8)
        elif isinstance(value, Dice):
            yield Knob(f"{name}.{key}", _damage(value), 8)
    if part.on == "hit":
        yield Knob(f"{name}.chance", lambda steps: round(part.chance + steps / 10, 9), 10)
        yield from [_number(f"{name}.rounds", part.rounds, 6)] * part.lasts
        yield from [_number(f"{name}.targets", part.targets, 4)] * bool(part.wounds)


def parts_for(scenario: Scenario, ship: str) -> dict[tuple[Trail, bool], Effect | Shot]:
    """Returns the effects and loads that a ship has, each keyed by its trail and whether every ship has it."""
    shared = {(trail, True): part for block in (scenario.edition, scenario) for trail, part in parts_of(block)}
    return {(trail, False): part for trail, part in parts_of(scenario.find(ship).ship.under(scenario.ruleset))} | shared


def effect_knobs(scenario: Scenario, ship: str) -> list[Knob]:
    return [
        replace(knob, trail=trail, is_shared=is_shared)
        for (trail, is_shared), part in parts_for(scenario, ship).items()
        for knob in _of_a_part(".".join(trail), part)
    ]


def count_knob(scenario: Scenario, ship: str) -> Knob:
    """Returns the knob for the number of such ships. One more is as large an edit as doubling a ship's hull."""
    group = groups_named(scenario.combatants, ship)[0]
    if sum(other.listed.block == group[0].listed.block for other in scenario.combatants) > len(group):
        raise InputError(
            f"vary: count is of a whole [[combatant]] block, and {ship} is one ship of it. Name the block, as in "
            f"{group[0].listed.stem}.count. If other blocks share that name, give it one of its own."
        )
    return _number(COUNT, len(group), limits.COMBATANTS, 10.0, "number")


def chosen_knobs(design: Design, stats: list[str], *others: Knob, option: str = "vary: ") -> list[Knob]:
    """Returns the knobs named. `damage`, `range` and `guns` mean every weapon's, as does `count` if not in `others`."""
    knobs, chosen = {knob.stat: knob for knob in others if knob.trail} | knobs_of(design), []
    knobs |= {knob.stat: knob for knob in others if not knob.trail}
    for stat in stats:
        wanted = re.sub(r"\.guns$", f".{COUNT}", stat.strip().casefold())
        found = [knob for name, knob in knobs.items() if wanted in (name.casefold(), knob.words.casefold())]
        wanted = COUNT if wanted == "guns" else wanted
        found = found or [
            knob for name, knob in knobs.items() if name.casefold().endswith(f".{wanted}") and not knob.trail
        ]
        found = found or [knob for knob in knobs.values() if knob.trail and _is_named(knob, wanted)]
        if not found:
            raise InputError(f'{option}{design.name} has no value "{stat}" to turn. {hint(stat, knobs)}')
        chosen += found
    return list({knob.stat: knob for knob in chosen}.values())


def _is_named(knob: Knob, stat: str) -> bool:
    """Returns whether `stat` names this knob of an effect. An effect's name alone stands for each of its values."""
    name, _, key = stat.rpartition(".")
    return is_meant(knob.trail, stat) or (knob.stat.endswith(f".{key}") and (not name or is_meant(knob.trail, name)))


@dataclass(frozen=True)
class Edit:
    """An edit turns knobs of one ship, each by so many steps, and holds the scenario that comes of it."""

    scenario: Scenario
    turns: tuple[tuple[Knob, int], ...] = ()
    miss: float = field(default=0, compare=False)  # how far from the target the search found it
    # In log-odds, in which edits roughly add up.
    moves: float = field(default=0, compare=False)  # how far it moves the score; 0 if too little to matter
    leaves: float = field(default=0, compare=False)  # and how far that then is from the target

    @property
    def size(self) -> float:
        return sum(knob.size * abs(steps) for knob, steps in self.turns)

    @property
    def changes(self) -> dict[str, Any]:
        return {knob.stat: knob.value(steps) for knob, steps in self.turns}

    @property
    def words(self) -> str:
        return " and ".join(f"{knob.words} from {knob.value(0)} to {knob.value(steps)}" for knob, steps in self.turns)

    def settings_for(self, ship: str) -> dict[str, str]:
        """Returns the edit's keys and values as `--set` takes them."""
        return {knob.address(ship): str(knob.value(steps)) for knob, steps in self.turns}

    def words_for(self, ship: str) -> str:
        return f"{possessive('every ship' if self.turns[0][0].is_shared else ship)} {self.words}"
