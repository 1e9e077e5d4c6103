"""An amount of hull, as a share of the whole or in points: where a ship starts, surrenders or runs (E3 to E5)."""

import math
import re
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from simulator.model.fields import RulesetName
from simulator.model.ship import Ship
from strategies.doctrine import share_in

HULL_MARKS = ("hull_now", "surrender_at", "flee_at")


@dataclass(frozen=True)
class HullMark:
    amount: float
    is_share: bool
    ruleset: RulesetName | None = None  # whose hull the points are of

    @classmethod
    def parse(cls, written: Any) -> "HullMark | None":
        text = " ".join(str(written).lower().split())
        if isinstance(written, HullMark) or text in ("none", "never"):
            return written if isinstance(written, HullMark) else None
        if (share := share_in(text)) is not None and share <= 1:
            return cls(float(share), True)
        if re.fullmatch(r"\d{1,7}(\.\d{1,12})?", text):
            return cls(float(text), False)
        raise ValueError('expected points of hull, or a share of it up to the whole, as in "25%".')

    def stated_under(self, ruleset: RulesetName) -> "HullMark":
        return self if self.is_share or self.ruleset else replace(self, ruleset=ruleset)

    def points(self, ship: Ship, ruleset: RulesetName, point: int) -> int:
        """In creature points, rounded down. Under the other ruleset, points stand for the same share of the hull."""
        design = ship.under(ruleset)
        share = self.amount if self.is_share else self.amount / ship.under(self.ruleset or ruleset).hull
        return math.floor(share * design.hull * point + 1e-6)

    def __str__(self) -> str:
        return f"{100 * self.amount:.4g}%" if self.is_share else f"{self.amount:.10g}"


HullMarkField = Annotated[HullMark | None, PlainValidator(HullMark.parse), PlainSerializer(lambda at: at and str(at))]
