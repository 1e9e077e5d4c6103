"""Works out formulas in Foundry's notation, such as "(ceil(@classes.rogue.levels / 2))d6 + @mod"."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from simulator.model.dice import Dice

Terms = Mapping[str, object]  # by the name that follows an @

_LONGEST = 300
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
    "abs": abs,
    "max": max,
    "min": min,
}
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
_PLAIN_BRACKETS = re.compile(rf"({'|'.join(_FUNCTIONS)})?\(([-+*/.,\d ]*)\)")
_REROLLS = re.compile(r"(d\d+)(?:min|rr?[<=]{0,2})\d+")  # as in 2d6min3 or 2d6r<=2, which are played as plain dice
_PRODUCT = re.compile(r"(?<![\dd.])\d[\d.]*(?: *[*/] *-?\d[\d.]*)+(?![\dd.])")


def dice_of(formula: object, terms: Terms) -> Dice | None:
    """Returns a formula as dice, or None if it names an unknown term or cannot be read. An empty one is 0."""
    formula = int(formula) if isinstance(formula, float) and formula.is_integer() else formula
    text = re.sub(r"\[[^\[\]]*\]", "", str(formula or 0)[:_LONGEST])  # as in 1d6[fire]
    text = re.sub(r"@(\w+(?:[.-][a-zA-Z]\w*)*)", lambda term: str(terms.get(term[1], "?")), text)[:_LONGEST]
    text = _REROLLS.sub(r"\1", text)
    try:
        while found := _PLAIN_BRACKETS.search(text):
            text = f"{text[: found.start()]}{_number(found[0]):.10g}{text[found.end() :]}"
        text = _PRODUCT.sub(lambda product: str(math.floor(_number(product[0]))), text)
        text = re.sub(r"[+-](?: *[+-])+", lambda signs: "+-"[signs[0].count("-") % 2], text)
        return Dice.parse(re.sub(r"(?<![\d.])0d\d+", "0", text).strip().removeprefix("+"))
    except (ValueError, SyntaxError, ArithmeticError, TypeError):
        return None


def total_of(formula: object, terms: Terms) -> int | None:
    """Returns a formula as a whole number, or None if it has dice or cannot be worked out."""
    dice = dice_of(formula, terms)
    return dice.flat if dice is not None and not dice.terms else None


def _number(text: str) -> float:
    return float(_value(ast.parse(text.strip(), mode="eval").body))


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(sign, inner):
            return -_value(inner) if isinstance(sign, ast.USub) else _value(inner)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError
