"""Puts a replay in words, with every die, so that a game master can check each roll by hand."""

from collections.abc import Iterator

from simulator.common.words import listed, percent, plural, possessive
from simulator.model.effect import Effect
from simulator.model.people.skills import ABILITY_NAMES
from simulator.model.scenario import Scenario
from simulator.reports.sheets.footer import behind, match_title
from simulator.reports.sheets.outlook import odds_by_round, review_note, review_tables, turning_lines
from simulator.reports.sheets.roll_words import (
    d20,
    dice_for,
    number,
    plus,
    roll_for,
    slot_in,
    sum_for,
    to_hit,
    under,
    with_effects,
)
from simulator.reports.sheets.sheet import Sheet, sheet_of
from simulator.results.events import Row, course_in_words
from simulator.runs.replay import Replay

_PLAIN = {
    "push": "{who} pushes the crew: advantage on this round's station rolls",
    "steer": "{who} takes the helm",
    "help": "{who} helps {target_hand}",
    "morale": "{who} tries to raise the morale of {target_hand}",
    "ready": "{who} readies {gun}",
    "crash": "{actor} CRASHES into {target}",
    "run_over": "{actor} RUNS OVER {target}",
    "destroyed": "{actor} has destroyed the obstacle",
    "crippled": "{actor} is CRIPPLED, and stops",
    "sink": "{actor} SINKS",
    "hulk": "{actor} has none of her crew standing aboard, and is a HULK",
    "recrewed": "{actor} has a crew again",
    "fall": "{who} FALLS",
    "command": "{who} takes command",
    "cross": "{who} tries to cross to {target}",
    "swing": "{who} swings for {target}",
    "launch": "{who} is launched at {target} from {gun}",
    "board": "{who} now stands on {target}",
    "effect_ends": "{name} ends on {target}",
    "disabled": "{who} will lose the next action",
    "lost_action": "{who} loses this action",
    "overboard": "{who} is overboard: out of the fight, but alive",
    "tend": "{who} tends {target_hand}",
    "bonus_action": "{who} takes a bonus action",
    "surge": "{who} surges, and takes another action",
    "boon": "{who} casts {name}{slot}",
    "boon_on": "{name} is on {target_hand}",
    "reaction": "{who} reacts with {name}{slot}",
    "surprised": "{who} is surprised, and loses this turn",
    "stable": "{who} is stable",
    "rise": "{who} stands up again",
    "surrender": "{actor} STRIKES HER COLOURS",
    "flee": "{actor} has had enough, and RUNS",
    "arrive": "{actor} ARRIVES at ({x}, {y}), heading {heading}°",
    "wind": "the wind shifts, and now blows from {wind}°",
    "goal": "GOAL for {side}: {name}",
    "fail": "no goal of {side} can still be met",
}
_CHECKS = {
    "turn": "turning check",
    "save": "Dexterity save",
    "technique_save": "Dexterity save",
    "wall": "Constitution save",
    "concentration": "Constitution save to keep concentrating",
    "weapon_save": "save for half",
    "medicine": "Medicine check",
    "douse": "fighting the fire",
}
_MOTIONS = {"coast": "coasts", "drift": "drifts", "shove": "is shoved", "helm": "sails", "swim": "swims"}
_SAVED = {"trait": "needs no boat, and lives", "rescue": "is rescued", "swim": "swims to land"}
_DEATHS = {"wounds": "DIES", "drowning": "drowns", "massive_damage": "is KILLED outright"}
_LEAVING = {
    "reach": "enters the zone, and is SAFE",
    "escape": "is clear of all enemies, and ESCAPES",
    "flight": "has FLED",
    "failure": "has nothing left to fight for, and withdraws",
}
_BOON_ENDS = {"time": "has run out", "another": "gives way", "fall": "ends", "concentration": "is broken"}
_WEARING_OFF = {"time": "wears off", "condition": "no longer applies to", "doused": "is put out on"}
ROCKS_SHOWN = 20
_HEADS = (
    "start",
    "awaited",
    "arrive",
    "wind",
    "push",
    "lookout",
    "initiative",
    "turn",
    "hand_turn",
    "death_save",
    "goal",
    "fail",
    "end",
)
_DRAWS = {
    "goal": "A draw in round {round}: two sides meet their goals at once",
    "failed": "A draw in round {round}: a goal is lost, and nobody is left",
}
_ENDINGS = {
    "goal": "{wins} in round {round}: the goal is met",
    "failed": "{wins} in round {round}: the enemy's goal is lost",
    "surrendered": "{wins} in round {round}: the last enemy surrenders",
    "fled": "{wins} in round {round}: the last enemy has fled",
    "sunk": "{wins} in round {round}: the last enemy is sunk",
    "captured": "{wins} in round {round}: the last enemy is captured",
    "mutual": "A draw in round {round}: nobody is left",
    "stalemate": "A draw before round 1: no side has any means to hurt another",
    "escaped": "A draw after round {round}: the sides have sailed out of each other's reach",
    "round_limit": "A draw after round {round}, the limit",
}


def ending_of(replay: Replay) -> str:
    wins = replay.winner and replay.scenario.does(replay.winner, "win")
    return (_ENDINGS if wins else _ENDINGS | _DRAWS)[replay.ending].format(wins=wins, round=replay.rounds) + "."


@sheet_of.register
def _(replay: Replay) -> Sheet:
    lines, round_number, odds = [], -1, odds_by_round(replay)
    opening = ["Start", *_map_of(replay.scenario)]
    for event, sentence in narrate(replay):
        if event["round"] != round_number:
            round_number = event["round"]
            lines += ["", f"Round {round_number}{odds.get(round_number, '')}"] if round_number else opening
        heads = event["event"] in _HEADS
        lines.append(("  " if heads else "    ") + sentence)
    count = (
        f"Engagement {replay.engagement}. Dice are in [brackets]; places are (x, y), and headings degrees from north."
    )
    title = f"{match_title(replay.scenario)}: engagement {replay.engagement}"
    behind_it = behind(replay.seed, count, replay.scenario)
    return Sheet(
        title,
        ending_of(replay),
        review_tables(replay),
        notes=[*review_note(replay), *replay.notes],
        behind=behind_it,
        text="\n".join([*lines, *turning_lines(replay)]),
        fights=lambda: {"The fight": replay},
    )


def _map_of(scenario: Scenario) -> list[str]:
    zones = [f"  Zone {zone.name} at {zone.at}, radius {zone.radius}" for zone in scenario.zones]
    rocks = [str(rock.at) for rock in scenario.obstacles if not rock.destroyed]
    shown = rocks if len(rocks) <= ROCKS_SHOWN else [*rocks[:ROCKS_SHOWN], f"{len(rocks) - ROCKS_SHOWN} more places"]
    return zones + [f"  Obstacles at {listed(shown)}"] if rocks else zones


def narrate(replay: Replay, alone: bool = False) -> Iterator[tuple[Row, str]]:
    """Yields each event with a sentence on it. With `alone`, a sentence names its ship even in that ship's turn."""
    narrator = _Narrator(replay, alone)
    for event in replay.log:
        yield event, narrator.tell(event)


class _Narrator:
    def __init__(self, replay: Replay, alone: bool) -> None:
        scenario = replay.scenario
        self.replay, self.rules, self.alone = replay, scenario.rules, alone
        self.designs = {c.name: design for c, design in zip(scenario.combatants, scenario.designs, strict=True)}
        self.points = {name: scenario.point(design) for name, design in self.designs.items()}
        self.places: dict[str, tuple[int, int]] = {}
        self.mover = self.save = ""

    def tell(self, event: Row) -> str:
        kind, actor = event["event"], event.get("actor", "")
        if kind in ("turn", "hand_turn"):
            self.mover = "" if self.alone else actor
        elif kind in ("push", "lookout", "initiative", "death_save"):
            self.mover = ""
        if kind == "arrive":
            self.places[actor] = event["x"], event["y"]
        own = "" if actor == self.mover and kind != "hand_turn" else f"{possessive(actor)} "
        words = event | {"who": f"{own}{event['hand']}" if "hand" in event else actor, "slot": slot_in(event)}
        if "gun" in event:
            words["gun"] = f"{event.get('facing', '')} {event['weapon']} (no. {event['gun']})".strip()
            words["gun"] += f" with {event['shot']}" if "shot" in event else ""
        return _PLAIN[kind].format(**words) if kind in _PLAIN else getattr(self, f"_{kind}")(words)

    def _start(self, event: Row) -> str:
        self.places[event["actor"]] = event["x"], event["y"]
        state = f"momentum {event['momentum']}" if "momentum" in event else f"wind from {event['wind']}°"
        if self.designs[event["actor"]].is_creature:
            return f"{event['actor']} at ({event['x']}, {event['y']}), {number(event['hull'])} hit points"
        status = self.replay.scenario.find(event["actor"]).status
        anchor = ", at anchor" * bool(event.get("anchored")) + f", {status}" * (status != "fighting")
        pose = f"at ({event['x']}, {event['y']}), heading {event['heading']}°"
        return f"{event['actor']} {pose}{anchor}, hull {number(event['hull'])}, {state}"

    def _awaited(self, event: Row) -> str:
        arrives = self.replay.scenario.find(event["actor"]).arrives
        return f"{event['actor']} will arrive in round {arrives}, at ({event['x']}, {event['y']})"

    def _brace(self, event: Row) -> str:
        return f"{event['who']} orders Brace: {self.rules.brace_ac:+} AC"

    def _effect_of(self, event: Row) -> Effect:
        return next(effect for effect in self.designs[event["actor"]].all_effects if effect.name == event["name"])

    def _effect(self, event: Row) -> str:
        effect, dice = self._effect_of(event), f", rolling {text}" if (text := dice_for(event, "effect")) else ""
        what = listed([words for key, words in effect.deeds_in_words.items() if key != "wounds"])
        time = f", for {plural(event['rounds'], 'turn')} of hers" if "rounds" in event else ""
        return f"{event['name']} takes hold of {event['target']}: {what}{dice}{time}"

    def _wears_off(self, event: Row) -> str:
        return f"{event['name']} {_WEARING_OFF[event['cause']]} {event['target']}"

    def _chance(self, event: Row) -> str:
        chance, outcome = percent(self._effect_of(event).chance), "yes" if event["success"] else "no"
        return f"{event['name']} follows {chance} of such hits: {dice_for(event, 'chance')}: {outcome}"

    def _wounds(self, event: Row) -> str:
        roll = roll_for(event, "damage", "damage_bonus")
        return f"{event['name']} strikes the people aboard {event['target']}: {roll} = {event['total']}"

    def _lookout(self, event: Row) -> str:
        how = "subtracts" if event["subtracts"] else "adds"
        return f"{event['who']} is lookout: {self.rules.lookout_ac:+} AC, and {how} Perception"

    def _initiative(self, event: Row) -> str:
        return f"{event['who']} rolls initiative: {d20(event)}"

    def _turn(self, event: Row) -> str:
        return f"{possessive(event['who'])} turn"

    _hand_turn = _turn

    def _check(self, event: Row) -> str:
        name = (_CHECKS | {"spell_save": f"{self.save} save"}).get(event["name"], f"{event['name']} check")
        outcome = "passed" if event["success"] else "failed"
        return f"{event['who']}, {name}: {d20(event)} against DC {event['dc']}: {outcome}"

    def _anchor(self, event: Row) -> str:
        return f"{event['who']} {'drops' if event['anchored'] else 'weighs'} the anchor"

    def _full_speed(self, event: Row) -> str:
        flat, times = self.rules.full_speed_dice.flat, self.rules.full_speed_times
        roll = roll_for(event | {"flat": flat}, "speed", "flat")
        roll = f"{f'({roll})' if flat else roll} × {times} = {event['amount']} {self.rules.full_speed}"
        return f"{event['who']} orders Full Speed Ahead: {roll}"

    def _move(self, event: Row) -> str:
        course = course_in_words(event["course"], self.replay.scenario.grid.degrees)
        return f"{self._unless_moving(event)}sets a course: {course}"

    def _unless_moving(self, event: Row) -> str:
        return "" if event["actor"] == self.mover else f"{event['actor']} "

    def _step(self, event: Row) -> str:
        actor, place = event["actor"], (event["x"], event["y"])
        turned, self.places[actor] = self.places[actor] == place, place
        who = self._unless_moving(event)
        return f"{who}turns to {event['heading']}°" if turned else f"{who}{_MOTIONS[event['cause']]} to {place}"

    def _attack(self, event: Row) -> str:
        verb = "uses" if "hand" not in event else "looses the readied" if event["readied"] else "fires"
        load = f", infused with {event['name']}," if "name" in event else ""
        shot = (
            f"{event['who']} {verb} {event['gun']}{load} at {event['target']}, {plural(event['distance'], 'space')} off"
        )
        return f"{shot}{under(event)}: {to_hit(event)}" + (f". {self._shot_damage(event)}" if event["hit"] else "")

    def _shot_damage(self, event: Row) -> str:
        roll = roll_for(event, "damage", "damage_bonus")
        own, later = (
            "".join(f" {sign} {purpose} {text}" for sign, purpose in parts if (text := dice_for(event, purpose)))
            for parts in ([("+", "haki")], [("+", "technique"), ("-", "barrier")])
        )
        own = plus(event["crew_bonus"]) + own
        is_bare = not (own or later or event.get("effect_bonus") or dice_for(event, "effect"))
        if event["multiplier"] == self.points[event["target"]] and (is_bare or event["multiplier"] == 1):
            return f"Damage {with_effects(event, roll + own)}{later}: {self._hull(event)}"
        scaled = roll if event["multiplier"] == 1 else f"({roll}) × {event['multiplier']}"
        return f"Damage {with_effects(event, scaled + own)}{later} in hit points: {self._hull(event, converted=True)}"

    def _hull(self, event: Row, converted: bool = False) -> str:
        design, point = self.designs[event["target"]], self.points[event["target"]]
        if not event["damage"]:
            why = f", with a damage threshold of {design.damage_threshold}" if design.damage_threshold else ""
            return f"none gets through{why}"
        lost = number(event["damage"])
        if converted and point > 1:
            lost = f"{number(event['damage'] * point)}, which is {lost} in ship points"
        return f"{lost}, leaving {event['target']} {number(event['hull'])}"

    def _damage(self, event: Row) -> str:
        dice, rolled = dice_for(event, "damage"), sum_for(event, "damage")
        if event["cause"] == "burn":
            return f"{event['target']} burns from {event['name']}{f', {dice}' if dice else ''}: {self._hull(event)}"
        if "effects" in event or dice_for(event, "barrier"):
            barrier = f" - barrier {text}" if (text := dice_for(event, "barrier")) else ""
            taken = f"{with_effects(event, 'that')}{barrier}{under(event)}"
            return f"{event['target']} takes {taken}: {self._hull(event, converted=True)}"
        times = self.rules.crash_damage if dice else 1
        halved = (
            dice and event["damage"] and round(event["damage"] * self.points[event["target"]]) < int(rolled * times)
        )
        roll = f" {dice} = {rolled}{f' × {times:g}' * (times != 1)}{', halved' if halved else ''}" if dice else ""
        return f"{event['target']} takes{roll or ' damage'}: {self._hull(event, converted=True)}"

    def _repair(self, event: Row) -> str:
        roll = roll_for(event, "repair", "bonus") + (f" + effect {text}" if (text := dice_for(event, "effect")) else "")
        return f"{event['who']} repairs {roll} ship points: hull +{number(event['amount'])}, to {number(event['hull'])}"

    def _strike(self, event: Row) -> str:
        whom = f"{possessive(event['target'])} {event['target_hand']}" if "target_hand" in event else event["target"]
        dice = " + ".join(filter(None, (dice_for(event, why) for why in ("damage", "swing", "once_a_turn"))))
        damage = f". Damage {dice}{plus(event['damage_bonus'])}" if event["hit"] and dice else ""
        return (
            f"{event['who']} attacks {whom} with {event['name']}{event['slot']}{under(event)}: {to_hit(event)}{damage}"
        )

    def _wound(self, event: Row) -> str:
        dice = f" ({text})" if (text := dice_for(event, "damage")) else ""
        return f"{event['who']} loses {number(event['wound'])} hit points{dice}, and has {event['hp']}"

    def _technique(self, event: Row) -> str:
        onto = event.get("gun", event["target"])
        return f"{event['who']} casts {event['name']} on {onto}; energy left {event['energy']}"

    def _spell(self, event: Row) -> str:
        self.save = ABILITY_NAMES[event["save"]].capitalize()
        whom = event["target"] if event["cause"] == "hull" else f"the enemies aboard {event['target']}"
        roll = roll_for(event, "damage", "damage_bonus")
        return f"{event['who']} casts {event['name']}{event['slot']} at {whom}: damage {roll} = {event['total']}"

    def _heal(self, event: Row) -> str:
        roll = roll_for(event, "healing", "bonus")
        gain = f"+{number(event['amount'])} hit points, to {event['hp']}"
        return f"{event['who']} uses {event['name']}{event['slot']} on {event['target_hand']}: {roll}: {gain}"

    def _death_save(self, event: Row) -> str:
        outcome = {20: "a natural 20, and 1 hit point", 1: "a natural 1, which fails twice"}.get(event["roll"])
        outcome = outcome or ("passed" if event["success"] else "failed")
        count = "" if event["roll"] == 20 else f"; {event['successes']} passed and {event['failures']} failed so far"
        boon = f" + the boon's {text} = {event['total']}" if (text := dice_for(event, "boon")) else ""
        return f"{event['who']}, death save: d20 [{event['roll']}]{boon}: {outcome}{count}"

    def _boon_ends(self, event: Row) -> str:
        return f"{possessive(event['who'])} {event['name']} {_BOON_ENDS[event['cause']]}"

    def _recharge(self, event: Row) -> str:
        outcome = "ready again" if event["success"] else "not yet"
        return f"{event['who']} rolls to recharge {event['gun']}: {dice_for(event, 'chance')}: {outcome}"

    def _death(self, event: Row) -> str:
        return f"{event['who']} {_DEATHS[event['cause']]}"

    def _leave(self, event: Row) -> str:
        return f"{event['actor']} {_LEAVING[event['cause']]}"

    def _saved(self, event: Row) -> str:
        return f"{event['who']} {_SAVED[event['cause']]}"

    def _end(self, event: Row) -> str:
        return ending_of(self.replay)
