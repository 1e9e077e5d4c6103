"""Lists the figures that a designer would print for a value, and gives each a number to compare it by."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from simulator.common.mistakes import InputError
from simulator.model.dice import Dice, Term
from simulator.model.distances import spaces_in
from simulator.model.fields import SIZES
from simulator.studies.search.knobs import Knob

DIE_SIDES = (6, 8, 10, 12, 4)  # the likeliest first
MOST_SMALL_DICE = 4  # nobody prints 9d4
FINEST = 0.006  # of a large figure, the least step that is worth printing
MOST_STEPS = 40


def measure_of(value: Any) -> float:
    """Returns a number itself, the mean of dice, a distance in spaces, a multiplier, or the rank of a size."""
    text = str(value).strip().lower()
    if text in SIZES:
        return SIZES.index(text)
    if reach := re.fullmatch(r"(\d+)/\d+( \w+)?", text):
        text = reach[1] + (reach[2] or "")
    for read in (lambda: float(text.removeprefix("x")), lambda: Dice.parse(text).mean, lambda: spaces_in(text)):
        with suppress(ValueError):
            if math.isfinite(measure := read()):
                return measure
    raise InputError(f'"{value}" is no figure. Expected a number, or dice such as "2d6".')


def figures_for(knob: Knob, least: float, most: float) -> list[Any]:
    """Returns the knob's present value, and those whose measure lies from `least` to `most`, in rising order."""
    now = knob.value(0)
    if isinstance(now, int):
        others: Iterator[Any] = _whole_numbers(math.ceil(least), math.floor(most))
    elif re.match(r"\d+d\d", str(now)):
        others = _dice_like(Dice.parse(now), most)
    else:
        others = (knob.value(steps) for steps in range(-MOST_STEPS, MOST_STEPS + 1))
    by_measure = {measure_of(now): now}
    for value in others:
        with suppress(InputError):
            if least <= (measure := measure_of(value)) <= most:
                by_measure.setdefault(measure, value)
    return [by_measure[measure] for measure in sorted(by_measure)]


def _whole_numbers(least: int, most: int) -> Iterator[int]:
    """Yields each whole number, but of large ones only the round."""
    while least < most:
        yield least
        step = next(step for step in (1, 5, 10, 50, 100, 500, 1000, 5000, math.inf) if step >= FINEST * least)
        least = most if step == math.inf else int(least // step + 1) * int(step)
    yield most


def _dice_like(dice: Dice, most: float) -> Iterator[str]:
    """Yields the expression with other dice for its first. Of two with one mean, that with its own die comes first."""
    first, *rest = dice.terms
    for sides in dict.fromkeys((first.sides, *DIE_SIDES)):
        limit = MOST_SMALL_DICE if sides == 4 and sides != first.sides else math.ceil(2 * most / sides) + 1
        for count in _whole_numbers(1, limit):
            yield str(replace(dice, terms=(Term(count, sides, first.times), *rest)))
