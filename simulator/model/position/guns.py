"""Works out which guns are reloading, readied or infused in a position."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from simulator.common.mistakes import hint
from simulator.common.words import plural
from simulator.model.combatant import numbered
from simulator.model.fields import same_name
from simulator.model.numbering import batteries_of, mounts_of, techniques_of
from simulator.model.position.people import HandState, hands_named, nobody_named
from simulator.model.scenario import Scenario
from simulator.model.ship import Design


@dataclass
class GunState:
    mount: int
    load: int  # the battery that it is readied as
    wait: int | None = None  # turns of her own before it is loaded; None if it is loaded now
    is_recharging: bool = False
    gunner: int | None = None
    infusion: int | None = None


def battery_labels(design: Design) -> list[str]:
    """Returns words that tell each battery from the others, such as "port Cannon" or "Mortar with Chain shot"."""
    batteries, mounts = batteries_of(design), mounts_of(design)
    own = numbered([f"{m.facing} {m.weapon.name}" if len(m.weapon.facing) > 1 else m.weapon.name for m in mounts])
    return [own[each.mount] + f" with {each.load.name}" * (each.mount != at) for at, each in enumerate(batteries)]


def technique_labels(design: Design) -> list[str]:
    return numbered([technique.name for technique in techniques_of(design)])


def _batteries_named(design: Design, name: str) -> list[int]:
    """Returns the batteries that a key of a table of guns means: by their label, their weapon or their facing."""
    labels, batteries = battery_labels(design), batteries_of(design)
    loads = [f" with {each.load.name}" * (each.mount != at) for at, each in enumerate(batteries)]
    ways = (labels, *([words(each) + load for each, load in zip(batteries, loads, strict=True)] for words in _WORDS))
    found = ([at for at, label in enumerate(way) if same_name(label, name)] for way in ways)
    return next(filter(None, found), [])


_WORDS = (lambda own: own.weapon.name, lambda own: own.facing, lambda own: f"{own.facing} {own.weapon.name}")


class Guns:
    """This reads the tables of guns of one combatant. `faults` yields what is wrong, and fills `each` as it goes."""

    def __init__(self, scenario: Scenario, ship: int, hands: list[HandState]) -> None:
        self.scenario, self.ship, self.hands = scenario, ship, hands
        self.design, self.combatant = scenario.designs[ship], scenario.combatants[ship]
        self.mounts = mounts_of(self.design)
        self.each = [GunState(at, at) for at, mount in enumerate(self.mounts) for _ in range(mount.weapon.count)]

    def faults(self) -> Iterator[str]:
        batteries = batteries_of(self.design)
        readers = {"reloading": self._reload, "recharging": self._recharge, "infused": self._infuse}
        for key, read in (readers | {"readied": self._ready}).items():
            for name, value in getattr(self.combatant, key):
                loads = {batteries[at].mount: at for at in _batteries_named(self.design, name)}
                guns = [(gun, loads[gun.mount]) for gun in self.each if gun.mount in loads]
                if not guns:
                    known = [*battery_labels(self.design), *(mount.facing for mount in self.mounts)]
                    yield f'{key}: she has no guns called "{name}". {hint(name, known) if known else ""}'.strip()
                    continue
                if isinstance(value, tuple) and len(value) > len(guns):
                    yield f"{key}: {name}: lists {len(value)} guns, and she has {len(guns)} of those."
                yield from (f"{key}: {name}: {fault}" for fault in read(guns, value))

    def _reload(self, guns: list[tuple[GunState, int]], value: Any) -> Iterator[str]:
        may_launch = any(map(self.scenario.odds.is_independent, self.design.crew))  # which costs a gun its next shot
        for (gun, _), wait in zip(guns, value if isinstance(value, tuple) else [value] * len(guns), strict=False):
            most = max(may_launch, *(load.reload for load in self.mounts[gun.mount].weapon.loads))
            gun.wait = None if wait == "" or not most else min(wait, most)
            if wait and wait > most:
                yield f"it never waits {f'more than {most}' if most else 'a turn'} to be loaded."

    def _recharge(self, guns: list[tuple[GunState, int]], value: Any) -> Iterator[str]:
        for (gun, _), own in zip(
            guns, value if isinstance(value, tuple) else [1] * min(value, len(guns)), strict=False
        ):
            gun.is_recharging = bool(own and self.mounts[gun.mount].weapon.recharge)
            if own and not gun.is_recharging:
                yield "it has no recharge."

    def _infuse(self, guns: list[tuple[GunState, int]], value: Any) -> Iterator[str]:
        pairs = enumerate(zip(technique_labels(self.design), techniques_of(self.design), strict=True))
        known = {label: at for at, (label, technique) in pairs if technique.kind == "infuse"}
        for (gun, _), name in zip(guns, value if isinstance(value, tuple) else [value], strict=False):
            gun.infusion = next((at for label, at in known.items() if same_name(label, name)), None)
            if name and gun.infusion is None:
                yield f'nobody of her crew can infuse a shot with "{name}". {hint(name, known) if known else ""}'

    def _ready(self, guns: list[tuple[GunState, int]], value: Any) -> Iterator[str]:
        if not value:
            return
        if not self.scenario.rules.ready or self.design.is_creature:
            yield "no shot can be readied here. The house rule ready allows it for a ship."
        elif isinstance(value, tuple):
            for (gun, load), name in zip(guns, value, strict=False):
                yield from self._hold(gun, load, name) if name else ()
        else:
            loaded = [(gun, load) for gun, load in guns if not (gun.wait or gun.is_recharging) and gun.gunner is None]
            free = self._free_hands()
            for (gun, load), who in zip(loaded[:value], free, strict=False):
                gun.gunner, gun.load = who, load
            if value > min(len(loaded), len(free)):
                yield f"she has only {plural(len(loaded), 'such gun')} loaded, and {plural(len(free), 'hand')} free."

    def _hold(self, gun: GunState, load: int, name: str) -> Iterator[str]:
        meant, busy = hands_named(self.hands, name), {each.gunner for each in self.each}
        free = [who for who, hand in enumerate(self.hands) if any(hand is own for own in meant) and who not in busy]
        if not free:
            yield f"{name} can hold only one gun." if meant else nobody_named(self.hands, name)
        elif gun.wait or gun.is_recharging:
            yield "a gun that is reloading cannot be readied."
        else:
            gun.gunner, gun.load = free[0], load

    def _free_hands(self) -> list[int]:
        """Returns those who could be holding a gun: fixed gunners first, and the captain last."""
        busy = {gun.gunner for gun in self.each}
        free = [
            who
            for who, hand in enumerate(self.hands)
            if (hand.status, hand.deck) == ("standing", self.ship)
            and who not in busy
            and not self.scenario.odds.is_independent(hand.crew)
        ]
        return sorted(free, key=lambda who: ({"gunner": 0, None: 1}.get(self.hands[who].crew.station, 2), -who))
