"""Turns the engine's log into events in tabletop words."""

from itertools import groupby
from typing import Any

from simulator.engine.damage.death_saves import passes_death_save
from simulator.engine.setup.move_list import handling_of, moves_of
from simulator.engine.state.fixed import FIRST_OBSTACLE
from simulator.engine.state.log import Cause, Check, Event
from simulator.model.numbering import batteries_of, hands_of, mounts_of, techniques_of
from simulator.model.odds.dice import Roll
from simulator.model.scenario import Scenario
from simulator.results.tally import ENDINGS

Row = dict[str, Any]

_WHOLE = "x y heading wind momentum dc total bonus ac roll gun distance spaces turns hp energy obstacle"
_WHOLE += " damage_bonus crew_bonus multiplier successes failures rounds slot"
COLUMNS = {
    **dict.fromkeys(["actor", "event", "hand", "target", "target_hand", "name", "cause", "weapon", "facing"], object),
    **dict.fromkeys(["edge", "course", "winner", "side", "save", "shot", "effects"], object),
    **dict.fromkeys(_WHOLE.split(), "Int64"),
    **dict.fromkeys(["success", "hit", "readied", "anchored", "subtracts"], "boolean"),
    **dict.fromkeys(["damage", "amount", "hull", "wound", "effect_bonus", "effect_times"], float),
    "dice": object,
    "dice_times": object,
}
_EDGES = {1: "advantage", 0: None, -1: "disadvantage"}


def course_in_words(course: str, degrees: int) -> str:
    """Returns the legs of a course such as "FFRF", on a grid whose headings lie so many degrees apart."""
    legs = ((letter, len(list(alike))) for letter, alike in groupby(course))
    sides = {"L": "port", "R": "starboard"}
    words = (
        f"{count * degrees}° to {sides[letter]}" if letter in sides else f"{count} ahead" for letter, count in legs
    )
    return ", ".join(words) or "lie still"


class Wording:
    """This words the entries of a scenario's log, but for the columns that `EventLog` works out for all at once."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.designs = scenario, scenario.designs
        self.odds = scenario.odds
        self.names = [combatant.name for combatant in scenario.combatants]
        self.hands = [hands_of(design) for design in self.designs]
        self.points = [scenario.point(design) for design in self.designs]
        self.guns = [
            [mount for mount in mounts_of(design) for _ in range(mount.weapon.count)] for design in self.designs
        ]
        self.batteries = [batteries_of(design) for design in self.designs]
        self.effects = [design.all_effects for design in self.designs]
        self.rocks = sorted((rock.at, number) for number, rock in enumerate(scenario.obstacles, 1))  # as packed
        self.handling = handling_of(scenario)

    def row(self, code: int, actor: int, hand: int, target: int, values: list[int]) -> Row:
        """Returns the columns that an entry uses."""
        row: Row = {"event": Event(code).name.lower()}
        if actor >= 0:
            row["actor"] = self.names[actor]
        if hand >= 0:
            row["hand"] = self.hands[actor][hand][0]
        if target >= FIRST_OBSTACLE:
            row |= {"target": "obstacle", "obstacle": self.rocks[target - FIRST_OBSTACLE][1]}
        elif target >= 0:
            row["target"] = self.names[target]
        row |= self._details(Event(code), actor, hand, target, values)
        return {key: value for key, value in row.items() if value is not None}

    def _heading(self, heading: int) -> Row:
        return {"heading": heading * self.scenario.grid.degrees}

    def _gun(self, actor: int, gun: int, battery: int | None = None) -> Row:
        mount = self.guns[actor][gun]
        facing = None if self.designs[actor].is_creature else mount.facing
        shot = None if battery in (None, mount.mount) else self.batteries[actor][battery or 0].load.name
        return {"weapon": mount.weapon.name, "facing": facing, "gun": gun + 1, "shot": shot}

    def _applied(self, *rows: tuple[int, int]) -> Row:
        """Returns the names, bonus and multiplier of the effects on an attack. `rows` are (ship, effect bitmask)."""
        roll, names = Roll.flat(0), []
        for owner, bits in rows:
            for effect in (effect for number, effect in enumerate(self.effects[owner]) if (bits >> number) & 1):
                roll = self.odds.changed(roll, "damage", effect, self.designs[owner])
                names.append(effect.name)
        flat = sum(dice.flat * scale for dice, scale in roll.added)
        return {"effects": tuple(names), "effect_bonus": flat, "effect_times": roll.times} if names else {}

    def _technique(self, actor: int, index: int) -> str | None:
        return techniques_of(self.designs[actor])[index].name if index >= 0 else None

    def _details(self, event: Event, actor: int, hand: int, target: int, values: list[int]) -> Row:
        """Returns the columns that are particular to one event. `log.Event` lists the values of each."""
        station = self.scenario.ruleset == "station"
        match event, values:
            case Event.START | Event.AWAITED, [_, _, heading, wind, hull, momentum, anchored, *_]:
                rig = {"wind": 60 * wind, "anchored": bool(anchored)} if station else {"momentum": momentum}
                return self._heading(heading) | rig | {"hull": hull / self.points[actor]}
            case Event.STEP, [_, _, heading, cause, *_]:
                return self._heading(heading) | {"cause": Cause(cause).name.lower()}
            case Event.LOOKOUT, [subtracts, *_]:
                return {"subtracts": bool(subtracts)}
            case Event.INITIATIVE, [total, bonus, edge, *_]:
                return {"total": total, "bonus": bonus, "edge": _EDGES[edge]}
            case Event.CHECK, [which, dc, total, bonus, edge, *_]:
                roll = {"total": total, "bonus": bonus, "edge": _EDGES[edge]}
                return roll | {"name": Check(which).name.lower(), "dc": dc, "success": total >= dc}
            case Event.ANCHOR, [down, *_]:
                return {"anchored": bool(down)}
            case Event.FULL_SPEED, [bonus, *_]:
                return {"amount": bonus}
            case Event.HELP | Event.MORALE, [other, *_]:
                return {"target_hand": self.hands[actor][other][0]}
            case Event.READY, [gun, battery, *_]:
                return self._gun(actor, gun, battery)
            case Event.LAUNCH, [gun, *_]:
                return self._gun(actor, gun)
            case Event.MOVE, [spaces, turns, index, *_]:
                steps = moves_of(self.handling, spaces)["steps"][index, : spaces + turns]
                return {"spaces": spaces, "turns": turns, "course": "".join("FRL"[step] for step in steps)}
            case Event.ATTACK, [gun, _, bonus, edge, ac, _, hit, _, _, readied, infusion, battery, *rows]:
                save_dc = self.batteries[actor][battery].load.save_dc
                shot = self._gun(actor, gun, battery)
                shot |= _attack_roll(bonus, edge, ac, hit) if save_dc is None else {"dc": save_dc, "hit": True}
                shot |= {"readied": bool(readied), "name": self._technique(actor, infusion)}
                shot |= self._applied((actor, rows[0]), (target, rows[1]))
                return shot | (self._bonuses(actor, hand, battery, target) if hit else {})
            case Event.DAMAGE, [damage, cause, hull, rows, *_]:
                why = {"name": self.effects[actor][rows].name} if cause == Cause.BURN else self._applied((target, rows))
                lost = {"damage": damage / self.points[target], "hull": hull / self.points[target]}
                return lost | {"cause": Cause(cause).name.lower()} | why
            case Event.EFFECT, [row, *_]:
                effect = self.effects[actor][row]
                return {
                    "name": effect.name,
                    "cause": effect.on,
                    "rounds": effect.rounds if effect.on == "hit" else None,
                }
            case Event.WEARS_OFF, [row, cause, *_]:
                return {"name": self.effects[actor][row].name, "cause": Cause(cause).name.lower()}
            case Event.CHANCE, [row, success, *_]:
                return {"name": self.effects[actor][row].name, "success": bool(success)}
            case Event.WOUNDS, [row, damage, *_]:
                effect = self.effects[actor][row]
                return {"name": effect.name, "total": damage, "damage_bonus": effect.wounds and effect.wounds.flat}
            case Event.WIND, [wind, *_]:
                return {"wind": 60 * wind}
            case Event.REPAIR, [amount, hull, *_]:
                flat = self.odds.rules.repair_dice.flat + self.designs[actor].con_mod
                return {"amount": amount / self.points[actor], "hull": hull / self.points[actor], "bonus": flat}
            case Event.STRIKE, [skill, total, bonus, edge, ac, roll, hit, victim, rows, slot, is_first, *_]:
                attack = self.hands[actor][hand][1].attacks[skill]
                whom = {"name": attack.name, "target_hand": self.hands[target][victim][0] if victim >= 0 else None}
                whom |= {"effects": self._applied((target, rows)).get("effects")}
                flat = attack.damage.flat + self.hands[actor][hand][1].once_a_turn.flat * is_first
                rolled = _attack_roll(bonus, edge, ac, hit) | {"total": total, "roll": roll} if roll else {"hit": True}
                return whom | rolled | {"damage_bonus": flat, "slot": slot or None}
            case Event.WOUND, [damage, cause, left, *_]:
                return {"wound": damage, "cause": Cause(cause).name.lower(), "hp": left}
            case Event.TECHNIQUE, [index, gun, energy, *_]:
                return {"name": self._technique(actor, index), "energy": energy} | (
                    self._gun(actor, gun) if gun >= 0 else {}
                )
            case Event.EFFECT_ENDS, [index, *_]:
                return {"name": self._technique(actor, index)}
            case Event.ARRIVE, [_, _, heading, *_]:
                return self._heading(heading)
            case Event.GOAL, [number, *_]:
                goal = self.scenario.objectives[number]
                return {"side": goal.side, "name": goal.in_words(self.scenario.combatants), "cause": goal.kind}
            case Event.FAIL, _:
                return {"side": self.scenario.combatants[actor].side}
            case Event.SPELL, [skill, damage, at_hull, slot, *_]:
                spell = self.hands[actor][hand][1].attacks[skill]
                save = {
                    "name": spell.name,
                    "dc": spell.save_dc,
                    "save": spell.save,
                    "total": damage,
                    "slot": slot or None,
                }
                return save | {"damage_bonus": spell.damage.flat, "cause": "hull" if at_hull else "deck"}
            case Event.HEAL, [skill, amount, patient, hp, slot, *_]:
                heal = self.hands[actor][hand][1].heals[skill]
                whom = {"name": heal.name, "target_hand": self.hands[target][patient][0]}
                return whom | {"amount": amount, "hp": hp, "bonus": heal.amount.flat, "slot": slot or None}
            case Event.TEND, [patient, *_]:
                return {"target_hand": self.hands[target][patient][0]}
            case Event.RISE, [hp, *_]:
                return {"hp": hp}
            case Event.DEATH_SAVE, [roll, successes, failures, total, *_]:
                rolled = {"roll": roll, "total": total, "success": bool(passes_death_save(roll, total))}
                return rolled | {"successes": successes, "failures": failures}
            case Event.BOON | Event.REACTION, [skill, slot, *_]:
                crew = self.hands[actor][hand][1]
                return {
                    "name": (crew.boons if event == Event.BOON else crew.reactions)[skill].name,
                    "slot": slot or None,
                }
            case Event.BOON_ON, [skill, other, *_]:
                return {
                    "name": self.hands[actor][hand][1].boons[skill].name,
                    "target_hand": self.hands[target][other][0],
                }
            case Event.BOON_ENDS, [skill, cause, *_]:
                return {"name": self.hands[actor][hand][1].boons[skill].name, "cause": Cause(cause).name.lower()}
            case Event.RECHARGE, [gun, is_ready, *_]:
                return self._gun(actor, gun) | {"success": bool(is_ready)}
            case Event.SAVED | Event.DEATH | Event.LEAVE, [how, *_]:
                return {"cause": Cause(how).name.lower()}
            case Event.END, [ending, winner, *_]:
                return {"name": ENDINGS[ending], "winner": self.scenario.sides[winner] if winner >= 0 else None}
        return {}

    def _bonuses(self, actor: int, hand: int, battery: int, target: int) -> Row:
        """Returns the terms of a hit's damage in creature points: (dice + damage_bonus) × multiplier + crew_bonus."""
        gunner = self.hands[actor][hand][1] if hand >= 0 else None
        damage = self.odds.shot_damage(
            self.designs[actor], self.batteries[actor][battery].load, gunner, self.designs[target]
        )
        return {"damage_bonus": damage.dice.flat, "multiplier": damage.scale, "crew_bonus": damage.extra.flat}


def _attack_roll(bonus: int, edge: int, ac: int, hit: int) -> Row:
    return {"bonus": bonus, "edge": _EDGES[edge], "ac": ac, "hit": bool(hit)}
