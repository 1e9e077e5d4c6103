"""Rewrites a fight for another ruleset, so that it keeps the layout of its map and its shares of hull."""

from contextlib import suppress
from pathlib import Path

import simulator as sim
from simulator.common.mistakes import InputError
from simulator.files.links import blocks_of
from simulator.files.scenario import own_ruleset
from simulator.files.toml_file import Keys, toml_data
from simulator.files.writing.toml_editing import rewritten
from simulator.model.combatant import Combatant
from simulator.model.edits.other_grid import Layout
from simulator.model.fields import RulesetName
from simulator.model.hull_mark import HULL_MARKS
from simulator.model.map.grid import GRIDS
from simulator.model.position.reading import position_of, unplayed_keys
from simulator.model.rules.house_rules import rules_under
from simulator.model.scenario import Scenario
from simulator.model.state import State
from simulator.workbench.editing.merging import merged
from simulator.workbench.editing.transaction import Transaction


def with_ruleset(transaction: Transaction, name: str, text: str, ruleset: str) -> str:
    with transaction.folder.confined():
        base = own_ruleset({"ruleset": ruleset}, Path(name).parent, name).base
    transaction.switched[name] = str(toml_data(text, Path(name)).get("ruleset", "station"))
    return switched(transaction, name, ruleset, base, ruleset, text)


def switched(transaction: Transaction, name: str, label: str, base: str, ruleset: str | None, text: str) -> str:
    """Returns the fight's text converted to this base, naming this `ruleset` if one is given.

    Converting rounds places, so whatever is unchanged since the fight last left `label` gets its earlier value back.
    """
    history, path = transaction.history, Path(name)
    steps = (step for step in reversed(history.log.steps) if step.switched.get(name) == label and not step.is_undone)
    with suppress(InputError, StopIteration, KeyError):
        before, after = map(history.text, next(steps).changes[name])
        if before and after == text:
            return before
        now, then = (_converted(transaction, name, own or "", base, ruleset) for own in (text, after))
        return merged(then, now, before, path).text or now
    return _converted(transaction, name, text, base, ruleset)


def _converted(transaction: Transaction, name: str, text: str, base: str, ruleset: str | None) -> str:
    def convert(keys: Keys) -> None:
        of_combatants = {key for block in blocks_of(keys, "combatant") for key in block}
        if "obstacle" in keys or of_combatants & {*State.model_fields, *HULL_MARKS}:
            with transaction.folder.confined({name: text.encode()}):
                if (scenario := _scenario(name, keys, base)) is not None:
                    _redraw(keys, scenario, "momentum" if base == "momentum" else "station")
        keys |= {"ruleset": ruleset} if ruleset else {}

    return rewritten(text, Path(name), convert)


def _scenario(name: str, keys: Keys, base: str) -> Scenario | None:
    """Returns the scenario whose map is to be converted, or None if the base is the same or the old one is unknown."""
    try:
        if own_ruleset(keys, Path(name).parent, name).base == base:
            return None
    except InputError:
        return None
    try:
        return sim.load_scenario(name)
    except InputError:
        raise InputError(f"Mend the mistake in {name} first, so that its map can be carried over.") from None


def _redraw(keys: Keys, scenario: Scenario, ruleset: RulesetName) -> None:
    cast = scenario.combatants
    new = Layout(scenario.ruleset, tuple(c.at for c in cast), scenario.obstacles, scenario.zones).redrawn(cast, ruleset)
    for combatant in reversed(new.placing(cast)):  # so that the first of a block gives it its place
        block = blocks_of(keys, "combatant")[combatant.listed.block]
        block |= {"at": list(combatant.at)} if combatant.at else {}
        block |= {"heading": GRIDS[ruleset].nearest_heading(combatant.heading)} if combatant.heading else {}
        block |= _marks(combatant, ruleset)
        for key in ("began", *unplayed_keys(ruleset, rules_under(ruleset, scenario.stated_rules))):
            block.pop(key, None)
    if scenario.order and ruleset == "station":  # under which no hand has a turn of their own
        position = position_of(scenario)
        keys["order"] = [position.name_of(place) for place in position.order if place[1] is None]
    for block, zone in zip(blocks_of(keys, "zone"), new.zones, strict=True):
        block["at"] = list(zone.at)
    if new.obstacles:
        keys["obstacle"] = [rock.model_dump(mode="json", exclude_unset=True) for rock in new.obstacles]


def _marks(combatant: Combatant, ruleset: RulesetName) -> Keys:
    """Converts each hull mark in points to the same share of the new hull: as points if whole, or else as a share."""
    marks = {}
    for key in HULL_MARKS:
        if (mark := getattr(combatant, key)) and not mark.is_share:
            points = round((share := mark.as_share(combatant.ship)).amount * combatant.ship.under(ruleset).hull, 6)
            marks[key] = int(points) if points.is_integer() else str(share)
    return marks
