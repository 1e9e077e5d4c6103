"""Reads what a ship does on one turn out of the log, and words it as orders that a table can carry out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from simulator.common.words import capital, listed
from simulator.model.map.grid import Grid, Space
from simulator.model.numbering import hands_of
from simulator.model.scenario import Scenario
from simulator.results.events import Row, course_in_words

# The words for one hand's job. Those that give no order, such as steering and helping, go without saying.
_JOBS = {
    "push": "push the crew",
    "full_speed": "order Full Speed Ahead",
    "brace": "order Brace",
    "rigger": "work the rigging",
    "carpenter": "repair the hull",
    "douse": "fight the fire",
    "cross": "cross to {target}",
    "strike": "attack {whom} with {name}",
    "spell": "cast {name} at {whom}",
    "heal": "use {name} on {target_hand}",
    "boon": "cast {name}",
    "surge": "surge",
    "tend": "tend {target_hand}",
    "technique": "cast {name}",
    "help": "help the others",
    "morale": "raise morale",
}
_SMALL = ("rigger", "help", "morale")  # which alone do not make another plan
APART = 2  # spaces, or steps of the heading, between the ends of unlike moves


@dataclass(frozen=True)
class Deed:
    kind: str
    words: str
    target: str | None
    hand: str | None


@dataclass(frozen=True)
class TurnPlan:
    orders: str
    track: tuple[Space, ...]  # from where she starts
    heading: int
    deeds: tuple[Deed, ...]
    share: float  # of the fights in which the move ends so

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys(deed.target for deed in self.deeds if deed.target))

    def is_unlike(self, other: "TurnPlan", grid: Grid) -> bool:
        turn = abs((self.heading - other.heading + 180) % 360 - 180) // grid.degrees
        kinds = [{(deed.kind, deed.target) for deed in each.deeds if deed.kind not in _SMALL} for each in (self, other)]
        return grid.distance(self.track[-1], other.track[-1]) + turn >= APART or kinds[0] != kinds[1]


def usual_plan(scenario: Scenario, name: str, log: Sequence[Row], turns: Sequence[int]) -> TurnPlan | None:
    """Returns the commonest way in which a ship's next turn goes in these fights, or None if she has none in them."""
    found = [_Turn(scenario, name, *each) for each in _next_turns(name, log, turns)]
    if not found:
        return None
    end, count = Counter((each.track[-1], each.heading) for each in found).most_common(1)[0]
    alike = [each for each in found if (each.track[-1], each.heading) == end]
    orders = Counter(each.orders for each in alike).most_common(1)[0][0]
    turn = next(each for each in alike if each.orders == orders)
    return TurnPlan(orders, tuple(turn.track), turn.heading, tuple(turn.deeds), count / len(found))


def _next_turns(name: str, log: Sequence[Row], turns: Sequence[int]) -> Iterator[tuple[Row, list[Row]]]:
    """Yields, for each fight, her pose before her next turn and her events in it, with those before initiative."""
    pose, own, turn, is_over = Row(), list[Row](), None, False
    for event, number in zip([*log, {"event": "start", "actor": name}], [*turns, 0], strict=True):
        if event.get("actor") != name:
            continue
        if event["event"] in ("start", "awaited"):
            yield from [(pose, own)] * (turn is not None)
            pose, own, turn, is_over = event, [], None, False
        elif turn is None and event["event"] in ("step", "arrive"):
            pose = pose | event
        elif turn is None and event["event"] in ("lookout", "push", "turn"):
            own.append(event)
            turn = number if event["event"] == "turn" else None
        elif number == turn and not (is_over := is_over or event["event"] == "hand_turn"):
            own.append(event)


class _Turn:
    def __init__(self, scenario: Scenario, name: str, pose: Row, events: list[Row]) -> None:
        design = scenario.design_of(scenario.find(name))
        self.is_named = {hand: hand == crew.name for hand, crew in hands_of(design)}
        self.track, self.heading, self.deeds = [(pose["x"], pose["y"])], pose["heading"], list[Deed]()
        parts: dict[str, list[Deed]] = {"opening": [], "before": [], "after": []}
        when, course, motion, is_anchored = "opening", "", "", pose.get("anchored")
        for event in events:
            when = {"turn": "before", "move": "after", "step": "after"}.get(event["event"], when)
            course = event.get("course", course)
            is_anchored = event.get("anchored", is_anchored)
            if event["event"] == "step":
                motion, self.heading = event["cause"], event["heading"]
                self.track += [(event["x"], event["y"])] * ((event["x"], event["y"]) != self.track[-1])
            elif (deed := _deed_of(event)) and not (deed.kind == "strike" and deed in parts[when]):
                parts[when].append(deed)
                self.deeds.append(deed)
        place = f"to {self.track[-1]}" + f", heading {self.heading}°" * (not design.is_creature)
        if motion == "helm":
            move = f"sail {course_in_words(course, scenario.grid.degrees)}, {place}"
            move = move if len(self.track) > 1 else f"turn in place to {self.heading}°"
        elif motion:
            move = f"swim {place}" if motion == "swim" else f"leave the helm, and {motion} {place}"
        else:
            move = "lie at anchor" if is_anchored else "stay where she is"
        opening, before, after = (listed(list(self._clauses(deeds))) for deeds in parts.values())
        turn = "; then ".join(filter(None, (before, move, after)))
        self.orders = f"Before initiative, {opening}. " * bool(opening) + f"{capital(turn)}."

    def _clauses(self, deeds: list[Deed]) -> Iterator[str]:
        first = {deed.words: at for at, deed in reversed(list(enumerate(deeds)))}
        for words, group in groupby(sorted(deeds, key=lambda deed: first[deed.words]), lambda deed: deed.words):
            alike = list(group)
            hands = [deed.hand for deed in alike if deed.hand]
            names = [hand for hand in hands if self.is_named[hand]]
            unnamed = len(hands) - len(names)
            others = [f"{unnamed} hands" if unnamed > 1 else "a hand"] * bool(unnamed)
            if alike[0].kind in ("fire", "ready", "attack"):
                verb, rest = words.split(" ", 1)
                yield f"{verb} {len(alike) if len(alike) > 1 else 'the'} {rest}" + f" ({listed(names)})" * bool(names)
            elif alike[0].kind in ("push", "morale", "brace", "full_speed", "anchor") and not names:
                yield words
            else:
                yield f"have {listed([*names, *others])} {words}"


def _deed_of(event: Row) -> Deed | None:
    kind, hand = event["name"] if event["event"] == "check" else event["event"], event.get("hand")
    if kind in ("attack", "ready") and not event.get("readied"):
        gun = " ".join(filter(None, (event.get("facing"), event["weapon"]))).removeprefix("turret ")
        gun += f" with {event['shot']}" if "shot" in event else ""
        if kind == "ready":
            return Deed(kind, f"ready {gun}", None, hand)
        words = f"fire {gun} at {event['target']}" if hand else f"use {gun} on {event['target']}"
        return Deed("fire" if hand else kind, words, event["target"], hand)
    if kind == "anchor":
        return Deed(kind, f"{'drop' if event['anchored'] else 'weigh'} the anchor", None, hand)
    if kind == "lookout":
        return Deed(kind, f"keep lookout, and try to move {'last' if event['subtracts'] else 'first'}", None, hand)
    if kind not in _JOBS or (event["event"] == "check" and kind == "morale"):
        return None
    is_at_people = "target_hand" in event or event.get("cause") == "deck"
    whom = f"the enemies aboard {event.get('target')}" if is_at_people else event.get("target")
    is_aimed = kind in ("cross", "strike", "spell")
    return Deed(kind, _JOBS[kind].format(**event, whom=whom), event["target"] if is_aimed else None, hand)
