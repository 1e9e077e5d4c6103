"""Stages small situations from dicts, and picks events out of their logs."""

import math
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import pytest

import simulator as sim

CASES = Path(__file__).parent / "cases"
SEED = 1
SURE, HOPELESS = 100, -100  # bonuses that settle a check, or the order of turns
RULESETS = ("momentum", "station")
ENCOUNTER_KEYS = ("hull_now", "arrives", "surrender_at", "flee_at", "target")
both_rulesets = pytest.mark.parametrize("ruleset", RULESETS)


def ship(name, at=(0, 0), *, side=None, captain="hold", heading=0, momentum=0, anchored=True, **block):
    """A combatant. Unless told otherwise it lies still, outlasts any test, and counts in creature points."""
    told = {key: block.pop(key) for key in ENCOUNTER_KEYS if key in block}
    block = {"name": name, "ac": 10, "hull": 10_000, "speed": 3, "scale": "creature"} | block
    start = {"at": at, "heading": heading, "momentum": momentum, "anchored": anchored}
    return {"name": name, "side": side or name, "captain": captain, "ship": block} | start | told


def creature(name, at=(0, 0), **keys):
    return ship(name, at, kind="creature", **keys)


def bystander(side="Blue"):
    """A distant armed ship, which keeps a fight from being a stalemate or from ending."""
    return ship("Far", (500, 0), side=side, weapon=[gun("1000")])


def gun(damage="10", range=4, facing="turret", name="Gun", **keys):
    return {"name": name, "damage": damage, "range": range, "facing": facing} | keys


def hand(name="Sailor", count=1, **keys):
    return {"name": name, "count": count} | keys


def hero(name="Hero", **keys):
    """An independent who acts first."""
    return hand(name, **{"independent": True, "initiative": SURE} | keys)


def player(name="Ann", **keys):
    return hand(name, **{"player": True} | keys)


def goal(side, kind, **keys):
    return {"side": side, "kind": kind} | keys


def blow(damage="20", to_hit=SURE, name="Blow", **keys):
    """A personal attack. By default one hit fells a sailor."""
    return {"name": name, "damage": damage, "to_hit": to_hit} | keys


def effect(on, *conditions, **keys):
    return {"on": on, "if": list(conditions)} | keys


def rock(at, size="gargantuan"):
    return {"at": at, "size": size}


def stage(ruleset, *combatants, rounds=1, rules=None, obstacles=(), **setting):
    """A scenario in a south wind, from which nobody escapes. Turrets turn, so that headings need not matter."""
    rules = {"turrets": "free"} | (rules or {})
    setting = {"ruleset": ruleset, "written_for": ruleset, "wind": 180, "escape_distance": 10_000} | setting
    setting |= {"max_rounds": rounds, "obstacle": obstacles}
    return sim.Scenario.of(setting | {"rules": {k: v for k, v in rules.items() if v is not None}}, combatants, {})


def logs(scenario, n=20):
    return [sim.replay(scenario, SEED, engagement).log for engagement in range(n)]


def events(scenario, n=20):
    """The logs of `n` engagements, end to end."""
    return [event for log in logs(scenario, n) for event in log]


def is_a(event, kind, **columns):
    return event["event"] == kind and all(event.get(key) == value for key, value in columns.items())


def pick(log, kind, **columns):
    return [event for event in log if is_a(event, kind, **columns)]


def some(log, kind, **columns):
    """As `pick`, but there must be one."""
    found = pick(log, kind, **columns)
    assert found, f"no {kind} event with {columns}"
    return found


def sequels(log, kind, **columns):
    """For each such event, a list of it and what follows it up to the next turn or round. There must be one."""
    found = []
    for start, event in enumerate(log):
        if is_a(event, kind, **columns):
            end = start + 1
            while end < len(log) and log[end]["event"] not in ("turn", "hand_turn", "end"):
                if log[end]["round"] != event["round"]:
                    break
                end += 1
            found.append(log[start:end])
    assert found, f"no {kind} event with {columns}"
    return found


def turns(log, actor):
    """The events of each of a combatant's turns."""
    return sequels(log, "turn", actor=actor)


def values(picked, *columns):
    """The set of values in one column, or of tuples from several."""
    rows = [tuple(event.get(column) for column in columns) for event in picked]
    return {row[0] for row in rows} if len(columns) == 1 else set(rows)


def faces(event, purpose="damage"):
    return [face for why, _, face in event.get("dice", ()) if why == purpose]


def dice(event, purpose="damage"):
    """Which dice were rolled, as in "2d6"; or "" for none."""
    counts = Counter(sides for why, sides, _ in event.get("dice", ()) if why == purpose)
    return " + ".join(f"{count}d{sides}" for sides, count in counts.items())


def actions(log, actor):
    """The events that cost one of the actor's hands an action."""
    plain = ("steer", "brace", "anchor", "full_speed", "help", "morale", "ready", "lookout", "strike", "cross")
    return [
        event
        for event in log
        if event.get("actor") == actor
        and (
            event["event"] in (*plain, "technique")
            or is_a(event, "attack", readied=False)
            or (event["event"] == "check" and event["name"] in ("rigger", "carpenter"))
        )
    ]


def track(log, actor):
    """The spaces that a combatant enters, in order. Rotations are left out."""
    places = [(e["x"], e["y"]) for e in log if e["event"] in ("start", "step") and e["actor"] == actor]
    return [place for before, place in pairwise(places) if place != before]


def sea(ruleset, drawing):
    """The spaces of each mark in a drawing, with north up and `R` at (0, 0).

    Columns are two characters apart. On hexes, neighbours in a column are two lines apart.
    """
    marks = [(mark, c, r) for r, line in enumerate(drawing.splitlines()) for c, mark in enumerate(line) if mark != " "]
    _, column, row = next(found for found in marks if found[0] == "R")
    spaces = defaultdict(list)
    for mark, c, r in marks:
        x, up = (c - column) / 2, row - r
        y = up if ruleset == "momentum" else (up - x) / 2
        assert x.is_integer() and float(y).is_integer(), f"{mark} is drawn between spaces"
        spaces[mark].append((int(x), int(y)))
    return spaces


def numbered(spaces):
    """The spaces drawn as 1, 2, 3..., in that order."""
    return [spaces[mark][0] for mark in sorted(spaces) if mark.isdigit()]


def steps_apart(ruleset, one, other):
    dx, dy = other[0] - one[0], other[1] - one[1]
    return max(abs(dx), abs(dy), abs(dx + dy) if ruleset == "station" else 0)


def assert_mean(observed, expected, deviation, n):
    """Within four standard errors."""
    assert n > 0
    allowed = 4 * deviation / math.sqrt(n) + 1e-9
    assert abs(observed - expected) <= allowed, f"{observed} is not within {allowed} of {expected}"


def assert_rate(outcomes, chance):
    outcomes = list(outcomes)
    assert len(outcomes) >= 30, "too few to judge"
    assert_mean(sum(outcomes) / len(outcomes), chance, math.sqrt(chance * (1 - chance)), len(outcomes))


def assert_by_lot(drawn, choices):
    """Each of the choices is drawn as often as another, and nothing else ever is."""
    drawn, choices = list(drawn), set(choices)
    assert set(drawn) == choices, f"drew {set(drawn)}, not {choices}"
    for choice in choices:
        assert_rate((one == choice for one in drawn), 1 / len(choices))
