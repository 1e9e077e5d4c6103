"""Makes scenarios on the open sea: a duel, or a whole fleet from which studies draw their duels."""

from collections.abc import Mapping, Sequence
from typing import Any

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.common.words import plural
from simulator.core import limits
from simulator.files.doctrine import Captains
from simulator.files.fight_terms import FightFile, Terms
from simulator.files.roster import (
    Roster,
    RosterSource,
    ShipSources,
    as_roster,
    check_scale_has_ships,
    find_ship,
    stock_fleet,
)
from simulator.files.scenario import assemble, default_captain, with_names
from simulator.model.changing import keys_for
from simulator.model.combatant import Combatant, Listing
from simulator.model.hull_mark import GIVING_UP, HULL_MARKS
from simulator.model.rules.ruleset import RulesetSource, find_ruleset
from simulator.model.scenario import Scenario
from simulator.model.ship import Ship


@checked
def duel(
    first: str | Ship,
    second: str | Ship,
    *,
    ruleset: RulesetSource = "station",
    captains: Captains | None = None,
    roster: RosterSource = None,
    changes: Mapping[str, Any] | None = None,
    scale: str | None = None,
) -> Scenario:
    """Returns two ships on the open sea, each on a side named after it. Names come from `roster` or the stock fleet."""
    return fleet((first, second), ruleset, captains, roster, changes, scale)


def fleet(
    names: ShipSources = (),
    ruleset: RulesetSource | None = None,
    captains: Captains | None = None,
    roster: RosterSource = None,
    changes: Mapping[str, Any] | None = None,
    scale: str | None = None,
    least: int = 2,
    terms: Terms | None = None,
    party: int = 0,
) -> Scenario:
    """Returns the named ships, each on a side of its own.

    With none named, they are all of `roster`, or else those of the fight whose `terms` hold, or else the stock fleet.
    For an encounter, the first so many are the `party`, and the others its enemies.
    """
    known, named = as_roster(roster, scale), list(names)
    of_the_fight = terms.ships if terms else Roster()
    everyone = known if roster is not None else (terms and terms.fleet) or stock_fleet()
    check_scale_has_ships(scale, known or of_the_fight or any(isinstance(ship, Ship) for ship in named))
    ships = [
        as_roster({ship.name: ship}, scale)[ship.name]
        if isinstance(ship, Ship)
        else find_ship(ship, [known, of_the_fight])
        for ship in named or everyone.values()
    ]
    if not least <= len(ships) <= limits.COMBATANTS:
        wanted = (
            f"at least {plural(least, 'ship')}"
            if len(ships) < least
            else f"at most {limits.COMBATANTS} ships, which is the limit"
        )
        raise InputError(" ".join([f"expected {wanted}, but got {len(ships)}.", *known.left_out]))
    setting = terms.setting if terms else keys_for(find_ruleset("station"))
    setting |= {} if ruleset is None else keys_for(find_ruleset(ruleset))
    setting["skipped"] = () if named else known.left_out
    if not terms:
        return fleet_in(setting, ships, captains, changes)
    others = terms.enemies if party else terms.scenario.combatants
    marks = [terms.marks_for(ship, terms.party, HULL_MARKS) for ship in ships[:party]]
    marks += [terms.marks_for(ship, others, GIVING_UP) for ship in ships[party:]]
    entrants = fleet_in(setting, ships, captains or (terms.captains and terms.captains[0]), changes, marks=marks)
    return entrants.model_copy(update={"skipped": (*entrants.skipped, terms.note_on(entrants.combatants))})


def fleet_in(
    setting: Mapping[str, Any],
    ships: Sequence[Ship],
    captains: Captains | None,
    changes: Mapping[str, Any] | None,
    source: str = "",
    marks: Sequence[dict[str, Any]] = (),
) -> Scenario:
    """Returns a scenario with each ship on a side of its own, and with any hull marks."""
    listings = (Listing(ship.name, at, ship) for at, ship in enumerate(ships))
    combatants = with_names([{"ship": each.ship, "captain": default_captain(), "listing": each} for each in listings])
    sided = [c | {"side": c["name"]} | own for c, own in zip(combatants, marks or [{}] * len(ships), strict=True)]
    setting = {**setting, "written_for": setting["ruleset"]}
    if len(ships) > 1:
        return assemble(setting, sided, captains, changes, source)
    # A lone ship is checked against her twin.
    twin = sided[0] | dict.fromkeys(("name", "side"), f"{ships[0].name} 2")
    pair = assemble(setting, [*sided, twin], captains, changes, source)
    return pair.model_copy(update={"combatants": pair.combatants[:1]})


def match_or_fleet(
    scenario: Scenario | None,
    ruleset: RulesetSource | None,
    captains: Captains | None,
    roster: RosterSource,
    changes: Mapping[str, Any] | None,
    scale: str | None,
    like: FightFile = None,
) -> Scenario:
    """Returns the scenario with these options applied or, if there is none, a fleet of the whole roster."""
    if scenario is None:
        return fleet((), ruleset, captains, roster, changes, scale, terms=Terms(like, scale) if like else None)
    if option := "like" if like else "roster" if roster is not None else scale and "scale":
        raise InputError(f"{option}: a scenario has its ships already. Pass it to load_scenario or duel.")
    setting = scenario.written() | ({} if ruleset is None else keys_for(find_ruleset(ruleset)))
    return assemble(setting, [combatant.written() for combatant in scenario.combatants], captains, changes)


def regrouped(scenario: Scenario, sides: Mapping[str, Sequence[Combatant]], captains: Captains) -> Scenario:
    """Returns the scenario with some of its combatants on new sides, each as often as it is listed."""
    cast = [combatant.written() | {"side": side} for side, own in sides.items() for combatant in own]
    return assemble(scenario.written(), with_names(cast), captains, None)
