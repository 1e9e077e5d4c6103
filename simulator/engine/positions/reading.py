"""Writes a snapshot down as a position, with as few keys as say it all."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Any

from simulator.core import limits
from simulator.core.jit.records import NOBODY, array
from simulator.engine.basics.initiative import TIES
from simulator.engine.play.snapshot import Snapshot
from simulator.engine.positions.packing import PLIGHTS
from simulator.engine.state.fight import SLOTS, SURGES, GoalState, Ship
from simulator.engine.state.fixed import UNTIL_RECHARGED
from simulator.engine.state.status import Status, is_afloat, is_fighting
from simulator.engine.state.world import World
from simulator.model.combatant import Combatant, numbered
from simulator.model.hull_mark import HullMark
from simulator.model.numbering import hands_of, mounts_of
from simulator.model.position.guns import battery_labels, technique_labels
from simulator.model.position.in_force import SUMMED, effect_labels
from simulator.model.position.people import DOWN, skills_of, usual_status
from simulator.model.position.reading import Position
from simulator.model.scenario import Scenario
from simulator.model.state import UNTOUCHED, Berth, Person
from strategies.targeting import PACE

Keys = dict[str, Any]
_WORDS: dict[int, str] = {plight: word for word, plight in PLIGHTS.items()}


def read_position(scenario: Scenario, world: World, snapshot: Snapshot) -> Scenario:
    """Returns the scenario that starts at the snapshot. Of the world it reads only what is fixed."""
    fight, opening = snapshot.fight, scenario.opening
    is_between_rounds, reader = fight.next_place == NOBODY, _Reader(scenario, world, snapshot)
    places = sorted(rock.at for rock in scenario.obstacles)
    rocks = [rock.changed({"destroyed": not fight.standing[places.index(rock.at)]}) for rock in scenario.obstacles]
    keys = {
        "round": int(fight.round_number + is_between_rounds),
        "order": () if is_between_rounds else tuple(reader.names),  # until it is known who can act
        "wind": int(fight.wind) * 60 if world.rules.station else opening.wind,
        "first_wind": None,
        "goals_lost": tuple(at + 1 for at in range(world.count.goals) if fight.goals[at] == GoalState.CLOSED),
        "obstacles": tuple(rocks),
        "written_for": scenario.ruleset,
        "switch": None,
        "file": None,
    }
    # Each pass needs the last: what has become of the ships says what is usual for their people, and who takes turns.
    draft = scenario.model_copy(update=keys)
    for read in (reader.hull, reader.people, reader.initiative):
        cast = tuple(c.changed(read(fight.ships[at], draft)) for at, c in enumerate(draft.combatants))
        draft = draft.model_copy(update={"combatants": cast})
        reader.position = Position(draft)
    places_now = list(reader.position.initiative)
    to_act = [] if is_between_rounds else array(fight.order)[fight.next_place : world.count.places].tolist()
    order = [reader.position.name_of(places_now[at]) for at in to_act if reader.position.can_act(places_now[at])]
    return _with_opening(draft.model_copy(update={"order": tuple(order)}), opening)


def _with_opening(position: Scenario, opening: Scenario) -> Scenario:
    """Returns the position with as much of its opening as would not be taken for granted."""

    def berths(scenario: Scenario) -> list[Berth]:
        return [c.berth.changed({"heading": scenario.heading_of(c)}) for c in scenario.combatants]

    if berths(position.opening) != berths(opening):
        cast = (c.changed({"began": own}) for c, own in zip(position.combatants, berths(opening), strict=True))
        position = position.model_copy(update={"combatants": tuple(cast)})
    return position.changed({} if position.opening.wind == opening.wind else {"first_wind": opening.wind})


class _Reader:
    position: Position  # of the draft so far

    def __init__(self, scenario: Scenario, world: World, snapshot: Snapshot) -> None:
        self.scenario, self.world, self.fight, self.captains = scenario, world, snapshot.fight, snapshot.captains
        self.designs, self.names = scenario.designs, [combatant.name for combatant in scenario.combatants]
        self.hands = [hands_of(design) for design in self.designs]
        self.places = [tuple(place) for place in array(world.fixed.places)[: world.count.places].tolist()]
        order = array(self.fight.order)[: max(self.fight.next_place, 0)]
        self.have_acted = {self.places[at] for at in order.tolist()}
        self.is_mid_round = self.fight.next_place != NOBODY

    def hull(self, ship: Ship, _: Scenario) -> Keys:
        scenario, design, effects = self.scenario, self.designs[ship.index], ship.effects
        combatant: Combatant = scenario.combatants[ship.index]
        status, is_station = Status(ship.status).name.lower(), scenario.ruleset == "station"
        hull = HullMark(int(ship.hull) / scenario.point(design), False, scenario.ruleset)
        written = hull.as_share(combatant.ship) if hull.amount < 1 else hull  # since "0.8" is read as a share
        keys = UNTOUCHED | {
            "listing": replace(combatant.listed, block=int(ship.index)),
            "at": (int(ship.x), int(ship.y)),
            "heading": None if design.is_creature else int(ship.heading) * scenario.grid.degrees,
            "momentum": None if is_station or design.is_creature or not is_afloat(ship) else int(ship.momentum),
            "anchored": bool(ship.anchored),
            "hull_now": written if 0 < hull.amount < design.hull else None,
            "status": "escaped" if ship.escaped else "fighting" if status == "awaited" else status,
            "taken": bool(ship.taken and status == "sunk"),
            "fleeing": bool(ship.fleeing),
        }
        if status == "awaited":
            return keys | {"momentum": combatant.momentum}
        if is_afloat(ship):
            keys |= {"braced": bool(effects.braced), "full_speed": int(effects.next_surge)}
            keys |= {"feet_over": int(effects.feet), "in_force": tuple(self._in_force(ship))} | self._guns(ship)
            keys["pushes_left"] = int(effects.pushes) if effects.pushes < self.world.fixed.figures.pushes else None
            keys["pushed"] = bool(self.is_mid_round and effects.pushed_in == self.fight.round_number)
            keys["lookout"] = None if effects.lookout == NOBODY else self.hands[ship.index][effects.lookout][0]
        return keys | {"mood": self._mood(ship) if is_afloat(ship) or ship.crew.away else None}

    def _guns(self, ship: Ship) -> Keys:
        design, now = self.designs[ship.index], self.fight.round_number + (not self.is_mid_round)
        labels, techniques = battery_labels(design), technique_labels(design)
        next_turn = now + ((ship.index, NOBODY) in self.have_acted)
        may_launch = any(map(self.scenario.odds.is_independent, design.crew))
        tables: dict[str, dict[str, Any]] = {"reloading": {}, "recharging": {}, "readied": {}, "infused": {}}
        for mount, mounting in enumerate(mounts_of(design)):
            first, count = self.world.fixed.designs[ship.index].batteries[mount].first_gun, mounting.weapon.count
            for at, gun in enumerate(ship.guns.each[first + own] for own in range(count)):
                found: list[tuple[str, int, Any]] = []
                if gun.loaded_in > UNTIL_RECHARGED:
                    found.append(("recharging", mount, 1))
                elif gun.loaded_in > (now if may_launch else next_turn):
                    found.append(("reloading", mount, int(gun.loaded_in - next_turn)))
                if gun.gunner != NOBODY:
                    found.append(("readied", gun.load, self.hands[ship.index][gun.gunner][0]))
                if gun.infusion != NOBODY:
                    found.append(("infused", mount, techniques[gun.infusion]))
                for key, battery, value in found:
                    tables[key].setdefault(labels[battery], [""] * count)[at] = value
        for table, label, values in ((key, *each) for key in tables for each in list(tables[key].items())):
            last = max(at for at, value in enumerate(values) if value != "")
            is_alike = table == "reloading" and len(set(values)) == 1
            is_counted = table == "recharging" and all(values[: last + 1])
            tables[table][label] = values[0] if is_alike else last + 1 if is_counted else values[: last + 1]
        return dict(tables)

    def _in_force(self, ship: Ship) -> Iterator[Keys]:
        held = [ship.held[place] for place in range(ship.effects.held_count)]
        for each in held:
            design, row = self.designs[each.owner], self.world.fixed.designs[each.owner].effects[each.row]
            changes = ((key, row.changes[stat], each.amounts[stat]) for stat, key in enumerate(SUMMED))
            rolled = {key: int(amount // change.point) for key, change, amount in changes if change.dice.terms}
            whose = {"by": self.names[each.owner], "rounds": int(each.turns)} if each.owner != ship.index else {}
            yield {"name": effect_labels(design)[each.row], "rolled": rolled} | whose
        design, own = self.designs[ship.index], {each.row for each in held if each.owner == ship.index}
        for number, (label, effect) in enumerate(zip(effect_labels(design), design.all_effects, strict=True)):
            if effect.on == "always" and number not in own:
                yield {"name": label, "lapsed": True}
        for casting in (ship.effects.barrier, ship.effects.fair_wind, ship.effects.foul_wind):
            if casting.rounds:
                name = technique_labels(self.designs[casting.owner])[casting.technique]
                whose = {"by": self.names[casting.owner], "caster": self.hands[casting.owner][casting.caster][0]}
                yield {"name": name, "rounds": int(casting.rounds)} | whose

    def _mood(self, ship: Ship) -> Keys | None:
        state, captain = self.captains.states[ship.index], self.scenario.combatants[ship.index].captain
        if not captain.has_plans or not self.fight.round_number:
            return None
        keys: Keys = {
            "quarry": self.names[state.quarry] if len(self.names) > 2 else None,
            "phase": int(state.stage) + 1,
        }
        keys |= {"behind": round(float(state.behind), 9), "lull": int(state.lull) * captain.learns}
        keys["harmed"] = bool(captain.learns and state.harm != self._harm)
        first = round(PACE / state.turns_a_point) if state.lowest else 0
        return keys | {"first_strength": first, "least_strength": int(state.lowest)}

    @cached_property
    def _harm(self) -> int:
        """Returns all the damage and the wounds so far, as a captain counts them."""
        ships = [self.fight.ships[index] for index in range(len(self.names))]
        hit_points = (
            (crew.hp, ship.crew.hands[who].hp) for ship in ships for who, (_, crew) in enumerate(self.hands[ship.index])
        )
        return sum(ship.tally.taken for ship in ships) + sum(full - now for full, now in hit_points)

    def people(self, ship: Ship, draft: Scenario) -> Keys:
        each = [self._person(ship, who, draft) for who in range(len(self.hands[ship.index]))]
        standing = [who for who, keys in enumerate(each) if self._is_standing(ship, who)]
        if standing and standing[0] != ship.crew.captain != NOBODY:
            each[ship.crew.captain]["commands"] = True
        return {"people": dict(self._grouped(ship.index, each))}

    def _is_standing(self, ship: Ship, who: int) -> bool:
        hand = ship.crew.hands[who]
        return _WORDS[hand.plight] == "standing" and is_afloat(self.fight.ships[hand.deck])

    def _person(self, ship: Ship, who: int, draft: Scenario) -> Keys:
        hand, crew, fight = ship.crew.hands[who], self.hands[ship.index][who][1], self.fight
        status, player = _WORDS[hand.plight], fight.players[hand.player] if crew.player else None
        is_in_play = self._is_standing(ship, who) or status in DOWN
        deck = int(hand.deck) if is_in_play or status in ("standing", "prisoner") else int(ship.index)
        usual = usual_status(draft, ship.index, deck)
        status = usual if status == "standing" else status  # a like crew is lost as one, and not hand by hand
        keys: Keys = {"aboard": self.names[deck]} if deck != ship.index else {}
        if status == ("dying" if crew.player else "dead") and (status != usual or crew.player):
            keys["hp_now"] = 0
        elif status != usual or (crew.player and status != "standing"):
            keys["status"] = status
        if status == "standing" and hand.hp < crew.hp:
            keys["hp_now"] = int(hand.hp)
        if player and status == "dying" and player.successes + player.failures:
            keys["death_saves"] = [int(player.successes), int(player.failures)]
        if player and player.went_down and status not in DOWN:
            keys["went_down"] = True
        return keys | (self._deeds(ship, who) if is_in_play else {})

    def _deeds(self, ship: Ship, who: int) -> Keys:
        hand, crew, clock = ship.crew.hands[who], self.hands[ship.index][who][1], self.fight.clock
        spent = array(hand.spent).tolist()
        skills = zip(skills_of(crew).items(), (spent[place] for place in crew.skills), strict=True)
        keys: Keys = {
            "spent": {label: count for (label, uses), count in skills if count and uses is not None},
            "boon": self._boon(ship, who),
            "ac_bonus": int(hand.ac_bonus),
            "reacted": bool(self.is_mid_round and hand.reacted_in == clock.rounds),
            "prone": bool(hand.prone),
            "disabled": bool(hand.disabled),
            "inspired": bool(hand.inspired == clock.engagements),
        }
        keys = {key: value for key, value in keys.items() if value}
        keys |= {"energy_now": int(hand.energy)} if hand.energy < crew.energy else {}
        left = [whole - used for whole, used in zip(crew.slots, spent[SLOTS:], strict=False)]
        keys |= {"slots_left": left} if any(spent[SLOTS:SURGES]) else {}
        keys |= {"surges_left": crew.surges - spent[SURGES]} if spent[SURGES] else {}
        is_alone = self.scenario.odds.is_independent(crew)
        has_passed = (ship.index, who if is_alone else NOBODY) in self.have_acted
        has_acted = bool(hand.acted == clock.rounds)
        if (
            self.is_mid_round
            and has_acted != (has_passed or who == ship.effects.lookout)
            and (is_alone or not has_passed)
        ):
            keys["acted"] = has_acted
        return keys

    def _boon(self, ship: Ship, who: int) -> Keys | None:
        hand, crew = ship.crew.hands[who], self.hands[ship.index][who][1]
        if hand.boon == NOBODY or not self._is_standing(ship, who):
            return None
        on = [
            name if index == ship.index else f"{self.names[index]}.{name}"
            for index, hands in enumerate(self.hands)
            for other, (name, _) in enumerate(hands)
            if self.fight.ships[index].crew.hands[other].boon_from == ship.index * limits.HANDS + who
        ]
        label = numbered([boon.name for boon in crew.boons])[hand.boon]
        return {"name": label, "rounds": int(hand.boon_rounds), "on": on}

    def _grouped(self, ship: int, each: list[Keys]) -> Iterator[tuple[str, Keys]]:
        """Yields one line for an entry whose hands are alike, or whose standing ones are, or else a line for each."""
        hands = self.hands[ship]
        for entry in dict.fromkeys(crew.name for _, crew in hands):
            own = [(name, keys) for (name, crew), keys in zip(hands, each, strict=True) if crew.name == entry]
            runs = [(keys, len(list(alike))) for keys, alike in groupby(keys for _, keys in own)]
            if len(runs) == 1 and len(own) > 1 and runs[0][0] == {"hp_now": 0}:
                yield entry, {"standing": 0}
            elif len(runs) == 2 and runs[1][0] == {"hp_now": 0} and "status" not in runs[0][0]:
                yield entry, {"standing": runs[0][1]} | runs[0][0]
            else:
                yield from ((name, keys) for name, keys in ([(entry, runs[0][0])] if len(runs) == 1 else own) if keys)

    def initiative(self, ship: Ship, draft: Scenario) -> Keys:
        """Returns the counts, where any will be used again. A fraction breaks a tie."""
        fight, places = self.fight, list(self.position.initiative)
        counts = {place: int(fight.initiative[at]) for at, place in enumerate(places) if self.position.can_act(place)}
        if not fight.round_number and not self.scenario.is_position:
            return {}
        if self.world.rules.reroll_initiative:
            counts = {place: count for place, count in counts.items() if place[1] is not None or not is_fighting(ship)}
        elif fight.round_number < self.world.rules.first_rolled:
            return {}
        wholes = Counter(count // TIES for count in counts.values())
        is_close = self.world.rules.reroll_initiative or fight.awaited
        own = {
            who: round(count / TIES, 9) if is_close or wholes[count // TIES] > 1 else count // TIES
            for (index, who), count in counts.items()
            if index == ship.index
        }
        people = {str(person.name): person for person in draft.combatants[ship.index].people}
        for name, count in ((self.hands[ship.index][who][0], own[who]) for who in own if who is not None):
            people[name] = people.get(name, Person(name=name)).changed({"initiative": count})
        return {"initiative": own.get(None), "people": tuple(people.values())}
