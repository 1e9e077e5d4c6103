"""Holds the comparisons that a brief wants kept, such as that one ship has less hull than another."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from simulator.common.mistakes import InputError, Mistakes
from simulator.files.brief import Brief
from simulator.files.brief_blocks import Comparison, comparisons_in
from simulator.model.fields import RulesetName
from simulator.studies.tune.addresses import Value, names_a_ship, values_at
from simulator.studies.tune.dials import Dial
from simulator.studies.tune.figures import measure_of


class Term(NamedTuple):
    """A term is one end of a comparison: a dial's measure times `unit`, or with no dial, `unit` itself."""

    dial: int | None
    unit: float


class Kept(NamedTuple):
    name: str
    left: Term
    sign: str
    right: Term

    def ends(self, measure: Callable[[int], Any]) -> tuple[Any, Any]:
        """Returns the two values that are compared, given the measure of each dial."""
        left, right = (unit * (1 if dial is None else measure(dial)) for dial, unit in (self.left, self.right))
        return left, right

    def holds(self, left: Any, right: Any) -> Any:
        gap = np.round(left - right, 9)
        return ((gap < 0) & ("<" in self.sign)) | ((gap > 0) & (">" in self.sign)) | ((gap == 0) & ("=" in self.sign))


def kept_in(brief: Brief, dials: list[Dial]) -> list[Kept]:
    kept, found = dict[str, Kept](), Mistakes(brief.source)
    for number, text in enumerate(brief.file.keep):
        with found.noting(f'keep: "{text}"', ("keep", number)):
            kept |= {each.name: each for part in comparisons_in(text) for each in _under_each(brief, part, dials)}
    found.check()
    return list(kept.values())


def _under_each(brief: Brief, comparison: Comparison, dials: list[Dial]) -> Iterator[Kept]:
    """Yields the comparison once, or for each ruleset if a value in it differs between them."""
    texts = comparison.left, comparison.right
    ends = [_operand(brief, text) for text in texts]
    if not any(ends):
        raise InputError(f"expected a ship's value, as in {brief.fleets[0].sides[0]}.hull.")
    is_apart = any(len(value.rulesets) < len(brief.rulesets) for end in ends for value in end)
    for ruleset in brief.rulesets if is_apart else brief.rulesets[:1]:
        meant = [[value for value in end if ruleset in value.rulesets] for end in ends]
        if several := next((own for own in meant if own[1:]), None):
            raise InputError(f"name one of her weapons, as in {several[0].ship}.{several[0].knob.stat}.")
        if list(map(bool, meant)) == list(map(bool, ends)):
            left, right = (
                _term(brief, own[0], ruleset, dials, _is_converted(brief, ruleset, meant))
                if own
                else Term(None, measure_of(text))
                for own, text in zip(meant, texts, strict=True)
            )
            unit = ", in hit points" * _is_converted(brief, ruleset, meant)
            yield Kept(f"{comparison}{unit}" + f", under {ruleset}" * is_apart, left, comparison.sign, right)


def _operand(brief: Brief, text: str) -> list[Value]:
    """Returns the values that an address means, or none for a figure."""
    return values_at(brief, text) if names_a_ship(brief, text) or ("." in text and text[0].isalpha()) else []


def _scale_of(brief: Brief, value: Value, ruleset: RulesetName) -> str:
    return brief.ships[value.ship].under(ruleset).scale_under(ruleset)


def _is_converted(brief: Brief, ruleset: RulesetName, ends: list[list[Value]]) -> bool:
    """Returns whether the comparison is between two ships that count in unlike points."""
    return len({_scale_of(brief, value, ruleset) for end in ends for value in end if value.is_in_points}) > 1


def _term(brief: Brief, value: Value, ruleset: RulesetName, dials: list[Dial], is_converted: bool) -> Term:
    unit = brief.fleets[0].rules.ship_point if is_converted and _scale_of(brief, value, ruleset) == "ship" else 1
    for number, dial in enumerate(dials):
        if (dial.ship, dial.knob.stat) == (value.ship, value.knob.stat) and ruleset in dial.rulesets:
            return Term(number, unit)
    return Term(None, unit * measure_of(value.knob.value(0)))
