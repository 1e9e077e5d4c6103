"""Puts the dice of a replay's events in words."""

from itertools import groupby, repeat

from simulator.common.words import listed
from simulator.results.events import Row


def number(value: float) -> str:
    return f"{value:.10g}"


def plus(bonus: int) -> str:
    return f" {'+' if bonus > 0 else '-'} {abs(bonus)}" if bonus else ""


def _rolled(event: Row, *purposes: str) -> list[tuple[int, int, int]]:
    """Returns the sides, the face and the multiplier of each die that was rolled for one of these purposes."""
    dice = zip(event.get("dice", ()), event.get("dice_times") or repeat(1), strict=False)
    return [(sides, face, times) for (why, sides, face), times in dice if why in purposes]


def dice_for(event: Row, purpose: str) -> str:
    """Returns words such as "2d6 [3, 5] × 5 + 1d4 [2]"."""
    terms = ""
    for (sides, adds, times), alike in groupby(_rolled(event, purpose), lambda die: (die[0], die[1] > 0, die[2])):
        faces = [abs(face) for _, face, _ in alike]
        terms += f" {'+' if adds else '-'} {len(faces)}d{sides} {faces}" + f" × {times}" * (times != 1)
    return terms.removeprefix(" + ").strip()


def roll_for(event: Row, purpose: str, bonus: str) -> str:
    """Returns the words for an event's dice for one purpose, plus the value in its column named `bonus`."""
    return f"{dice_for(event, purpose)}{plus(event[bonus])}".removeprefix(" + ") or "0"


def sum_for(event: Row, *purposes: str) -> int:
    return sum(face * times for _, face, times in _rolled(event, *purposes))


def d20(event: Row) -> str:
    faces = [face for why, _, face in event["dice"] if why == "d20"]
    edge = f" with {event['edge']}" if "edge" in event else ""
    morale = f" + morale {text}" if (text := dice_for(event, "morale")) else ""
    extra = [*filter(None, [dice_for(event, "aim"), (text := dice_for(event, "boon")) and f"the boon's {text}"])]
    aim = f" (counting {listed(extra)})" if extra else ""
    return f"d20 {faces}{edge}{plus(event['bonus'])}{aim}{morale} = {event['total']}"


def under(event: Row) -> str:
    return f", under {listed(event['effects'])}" if "effects" in event else ""


def with_effects(event: Row, roll: str) -> str:
    """Returns a damage roll in hit points with effects' bonuses and multiplier. Their dice may be in ship points."""
    dice = f" + effect {text}" if (text := dice_for(event, "effect")) else ""
    roll, times = f"{roll}{dice}{plus(event.get('effect_bonus', 0))}", event.get("effect_times", 1)
    return roll if times == 1 else f"({roll}) × {times:.6g}"


def slot_in(event: Row) -> str:
    return f" (a slot of level {event['slot']})" if "slot" in event else ""


def to_hit(event: Row) -> str:
    if "roll" not in event:
        return f"no roll, but a save at DC {event['dc']}" if "dc" in event else "it always hits"
    outcome = "a natural 20, a hit" if event["roll"] == 20 else "a natural 1, a miss" if event["roll"] == 1 else ""
    return f"{d20(event)} against AC {event['ac']}: {outcome or ('a hit' if event['hit'] else 'a miss')}"
