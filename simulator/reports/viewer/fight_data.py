"""Gathers what the replay viewer needs to know of a fight."""

from typing import Any

import numpy as np

from simulator.reports.colours import side_colours
from simulator.reports.sheets.outlook import turning_point_in_words
from simulator.reports.sheets.replay import ending_of, narrate
from simulator.reports.viewer.sea_chart import sea_of, shape_of
from simulator.reports.viewer.tableau import Tableau
from simulator.results.events import Row
from simulator.runs.replay import Replay

_MARKS = {"attack": "shot", "crash": "crash", "run_over": "crash", "strike": "blow", "spell": "blow", "heal": "heal"}
_MARKS |= {"tend": "heal", "boon": "heal"}
_MARKS |= dict.fromkeys(("cross", "swing", "launch"), "crossing") | {"fall": "fall", "death": "fall"}


def fight_data(title: str, replay: Replay) -> dict[str, Any]:
    caption = f"Engagement {replay.engagement} of seed {replay.seed}. {ending_of(replay)}"
    caption += " It is too long to show whole." * (not replay.is_whole)
    return scene_of(replay) | {"title": title, "caption": caption} | _outlook(replay)


def _outlook(replay: Replay) -> dict[str, Any]:
    """Returns the chances after each turn, with the event that ends it, and the turning points."""
    shares = replay.chances.groupby("turn").chance.agg(lambda own: own.round(3).tolist())
    ends, turns = np.searchsorted(replay.turns, shares.index, "right") - 1, shares.index.tolist()
    turning = [
        {"point": turns.index(row.turn), "side": replay.scenario.sides.index(row.side), "cause": row.cause}
        | {"text": turning_point_in_words(replay, row)}
        for row in replay.turning_points.itertuples()
    ]
    points = zip(turns, ends.tolist(), shares, strict=True)
    return {"chances": [{"turn": turn, "event": end, "shares": own} for turn, end, own in points], "turning": turning}


def scene_of(replay: Replay) -> dict[str, Any]:
    """Returns the sea, the sides, the ships and the events of a fight, which need not be over."""
    scenario, tableau = replay.scenario, Tableau(replay)
    goals = [(goal.side, goal.in_words(scenario.combatants)) for goal in scenario.objectives]
    sides = [
        {"name": side, "colour": colour, "goals": [words for own, words in goals if own == side]}
        for side, colour in side_colours(scenario.sides).items()
    ]
    ships = [
        {"name": c.name, "side": scenario.sides.index(c.side), "full": design.hull}
        | shape_of(design, scenario.ruleset, scenario.rules)
        for c, design in zip(scenario.combatants, scenario.designs, strict=True)
    ]
    return sea_of(scenario) | {
        "sides": sides,
        "ships": ships,
        "events": [_shown(event, text, tableau) for event, text in narrate(replay, alone=True)],
    }


def _shown(event: Row, text: str, tableau: Tableau) -> dict[str, Any]:
    shown: Row = {key: event[key] for key in ("round", "event", "wind") if key in event}
    shown |= {"text": text, "actor": tableau.numbers.get(event.get("actor", "")), "mark": _mark(event, tableau)}
    shown |= {"broken": event["obstacle"] - 1} if event["event"] == "destroyed" else {}
    shown["changes"] = list(tableau.changes_by(event))
    return {key: value for key, value in shown.items() if value not in (None, [])}


def _mark(event: Row, tableau: Tableau) -> dict[str, Any] | None:
    """Returns the mark to draw for an event, or None. A person's mark starts or ends at the deck they stand on."""
    kind, actor = _MARKS.get(event["event"]), event.get("actor", "")
    if kind is None or event.get("target") == "obstacle":
        return None
    start = actor if kind in ("shot", "crash") else tableau.deck_of(actor, event.get("hand"))
    end = start if kind == "fall" else tableau.deck_of(event["target"], event.get("target_hand"))
    return {"kind": kind, "from": tableau.numbers[start], "to": tableau.numbers[end], "hit": event.get("hit", True)}
