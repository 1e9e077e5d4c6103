"""Says what a ship should do on her next turn: her three best and unlike plans, each with its chance."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.common.words import listed, percent, possessive
from simulator.model.combatant import named
from simulator.model.position.reading import position_of
from simulator.model.scenario import Scenario
from simulator.results import frames
from simulator.results.answer import Answer, ChartMethod, provenance
from simulator.results.panel import from_rows
from simulator.results.statistics import NO_CHANGE, Estimate, paired, wilson
from simulator.runs.foresight.plans import Tried, best_plans, settled
from simulator.runs.run import warn
from simulator.runs.trials import engagements_for
from simulator.runs.workers import chosen_seed

USUALLY = 0.75  # the share of fights in which a move must end as shown, or a note says that it may not


@dataclass(repr=False, eq=False)
class Advice(Answer):
    """Advice is a ship's best plans for her next turn. After it, her captain plays on."""

    scenario: Scenario
    seed: int
    ship: str
    tried: list[Tried]
    was_open: bool  # whether the scenario left places or the wind to chance

    plot = ChartMethod("Draws the plans on the map.")

    @property
    def side(self) -> str:
        return self.scenario.find(self.ship).side

    @cached_property
    def options(self) -> pd.DataFrame:
        """Returns a row for each plan, the best first: its `orders`, its `win_rate`, and how far it is `behind`."""
        rows: list[dict[str, Any]] = []
        for plan, wins in self.tried:
            rate = from_rows([self.scenario], lambda own: wilson(own.sum(), len(own)), wins, least=0)
            gap = from_rows([self.scenario], paired, self.tried[0].wins - wins) if rows else NO_CHANGE
            figures = Estimate(*map(float, rate)).columns("win_rate") | Estimate(*map(float, gap)).columns("behind")
            (x, y), heading = plan.track[-1], plan.heading
            rows.append({"orders": plan.orders} | figures | {"x": x, "y": y, "heading": heading})
        return pd.DataFrame(rows)

    @property
    def verdict(self) -> str:
        best, *others = self.options.itertuples()
        chance = f"{'her' if self.side == self.ship else self.side} a chance of {percent(best.win_rate)}"
        close = [str(number) for number, other in enumerate(others, 2) if other.behind_low <= 0]
        rest = f" Plan {close[0]} is about as good." if len(close) == 1 else ""
        rest = " The other two are about as good." if len(close) > 1 else rest
        return f"{possessive(self.ship)} best plan gives {chance}. {best.orders}{rest}"

    @property
    def notes(self) -> list[str]:
        scenario, position, notes = self.scenario, position_of(self.scenario), []
        own = next(at for at, each in enumerate(scenario.combatants) if each.name == self.ship), None
        if self.was_open:
            notes.append(f"The fight leaves places, headings or the wind to chance. These are of seed {self.seed}.")
        first = position.order[: position.order.index(own)] if own in position.order else []
        again = "so ask again when her turn has come, with her name first in order."
        if own not in position.order:
            notes.append(f"Her next turn is in a round that has yet to begin. Others may act first, {again}")
        elif first:
            notes.append(f"{listed(list(map(position.name_of, first))[:4])} will act first, {again}")
        elif unsure := [str(at) for at, (plan, _) in enumerate(self.tried, 1) if plan.share < USUALLY]:
            plans = f"plan{'s' * (len(unsure) > 1)} {listed(unsure)}"
            notes.append(f"In {plans} the move depends on a check. Its commonest outcome is shown.")
        return notes + ["No other plan that her captain found is really different."] * (len(self.tried) < 3)

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.options

    def to_dict(self) -> dict[str, Any]:
        own = {"ship": self.ship, "side": self.side, "engagements": len(self.tried[0].wins)}
        found = {"options": frames.records(self.options), "notes": self.notes}
        return {"verdict": self.verdict} | provenance(self.scenario, self.seed) | own | found


@checked
def advise(
    scenario: Scenario,
    ship: str | None = None,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float | None = None,
) -> Advice:
    """Finds a ship's three best and unlike plans for her next turn, each with her side's chance of winning.

    By default the ship is the first that is still to act, or else the players', or else the first.
    """
    warn(scenario)
    seed, number = chosen_seed(seed), _ship_to_advise(scenario, ship)
    count = None if n is None and precision is None else engagements_for(n, precision or 0.5)
    position, name = settled(scenario, seed), scenario.combatants[number].name
    if not (tried := best_plans(position, number, seed, count, jobs)):
        raise InputError(f"{name} does not get another turn in the fights that were tried from here.")
    return Advice(position, seed, name, tried, position is not scenario)


def _ship_to_advise(scenario: Scenario, name: str | None) -> int:
    cast, position = scenario.combatants, position_of(scenario)
    to_act = [ship for ship, hand in position.order if hand is None]
    if name is not None:
        scenario.find(name)
    meant = {each.name for each in (cast if name is None and to_act else named(cast, name or scenario.party or ""))}
    ships = [at for at in dict.fromkeys([*to_act, *range(len(cast))]) if cast[at].name in meant or not meant]
    ship = next((at for at in ships if position.ships[at].status == "fighting"), ships[0])
    if (status := position.ships[ship].status) != "fighting":
        why = {"awaited": "has yet to arrive", "hulk": "is a hulk"}.get(status, f"is out of the fight ({status})")
        raise InputError(f"{cast[ship].name} {why}, so she has no turn to plan.")
    if not cast[ship].captain.has_plans:
        raise InputError(f"{possessive(cast[ship].name)} captain {cast[ship].captain.name} makes no plans. Try best.")
    return ship
