"""Dice as a stat block writes them, and as an event says that they fell (B1, B2)."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

from tests.referee.table.log import agree, require


class Dice(NamedTuple):
    sides: tuple = ()  # one entry a die, negative if it is subtracted
    flat: int = 0
    each: int = 1  # that every face is multiplied by

    @classmethod
    def read(cls, text):
        """Reads "2d6 + 1d4 - 1", "16 (3d10)", "2d6 x 5 + 1", "(1d4 + 1) * 2" or "7"."""
        if product := re.fullmatch(r"\((.*)\)\*(\d+)", str(text).replace(" ", "")):
            inner, factor = cls.read(product[1]), int(product[2])
            return inner._replace(flat=inner.flat * factor, each=inner.each * factor)
        formula = str(text).replace(" ", "").split("(")[-1]
        sides, flat, each = [], 0, re.search(r"x(\d+)", formula)
        formula = formula.replace(each[0], "") if each else formula
        for minus, count, die in re.findall(r"(-?)(\d+)(?:d(\d+))?", formula):
            sign = -1 if minus else 1
            if die:
                sides += [sign * int(die)] * int(count)
            else:
                flat += sign * int(count)
        return cls(tuple(sides), flat, int(each[1]) if each else 1)

    def times(self, factor):
        return self._replace(sides=self.sides * factor, flat=self.flat * factor)

    def doubled(self, critical):
        return self._replace(sides=self.sides * 2) if critical else self

    @property
    def most(self):
        return sum(max(sides, -1) for sides in self.sides) * self.each + self.flat

    @property
    def least(self):
        return sum(min(sides, 1) for sides in self.sides) * self.each + self.flat

    @property
    def mean(self):
        return Fraction(self.least + self.most, 2)

    @property
    def mean_above_zero(self):
        """Of damage, which is never negative (B1)."""
        ways = Counter([self.flat])
        for sides in self.sides:
            before, ways = ways, Counter()
            for face in range(min(sides, 1), max(sides, -1) + 1):
                ways.update({total + face * self.each: count for total, count in before.items()})
        return Fraction(sum(max(total, 0) * count for total, count in ways.items()), ways.total())


class Tray:
    """The dice of one event. Each must be claimed by a rule, and each that a rule calls for must be there."""

    def __init__(self, event):
        self.event = event
        self._unclaimed = defaultdict(list)
        for purpose, sides, face in event.get("dice", ()):
            require("B1", 1 <= abs(face) <= sides, f"a d{sides} shows {face}")
            self._unclaimed[purpose].append((sides if face > 0 else -sides, face))

    def faces(self, rule, purpose, sides):
        rolled = self._unclaimed.pop(purpose, [])
        kinds = sorted(kind for kind, _ in rolled)
        require(rule, kinds == sorted(sides), f"the {purpose} dice are {kinds}, where {sorted(sides)} are due")
        return [face for _, face in rolled]

    def total(self, rule, purpose, dice):
        return sum(self.faces(rule, purpose, dice.sides)) * dice.each + dice.flat

    def draw(self, rule, purpose, dice):
        """As `total`, where several rolls have one purpose. Each takes the first dice that fit."""
        rolled, total = self._unclaimed[purpose], dice.flat
        for sides in dice.sides:
            die = next((die for die in rolled if die[0] == sides), None)
            require(rule, die, f"a d{abs(sides)} is missing from the {purpose} dice")
            rolled.remove(die)
            total += die[1] * dice.each
        return total

    def clear(self, rule):
        left = [purpose for purpose, rolled in self._unclaimed.items() if rolled]
        require(rule, not left, f"no rule calls for the {', '.join(left)} dice")


def roll(rule, event, purpose, dice):
    """The total of an event that has dice for only one purpose."""
    tray = Tray(event)
    total = tray.total(rule, purpose, dice)
    tray.clear(rule)
    return total


def roll_d20(rule, tray, bonus, hand=None, *, advantage=False, disadvantage=False):
    """The natural roll and its total. It uses up any morale die that the hand was given."""
    morale = (hand and hand.use_morale()) or Dice()
    edge = {1: "advantage", 0: None, -1: "disadvantage"}[bool(advantage) - bool(disadvantage)]
    agree(rule, tray.event, bonus=bonus, edge=edge)
    faces = tray.faces("B1", "d20", [20, 20] if edge else [20])
    natural = max(faces) if edge == "advantage" else min(faces)
    total = natural + bonus + max(tray.total("S8", "morale", morale), 0)
    agree("B1", tray.event, total=total)
    return natural, total


def roll_check(rule, event, dc, bonus, hand=None, **edges):
    """Whether a check or save succeeded."""
    agree(rule, event, dc=dc)
    tray = Tray(event)
    _, total = roll_d20(rule, tray, bonus, hand, **edges)
    tray.clear(rule)
    agree("B1", event, success=total >= dc)
    return total >= dc


def roll_boon(tray, hand):
    """P12."""
    return tray.total("P12", "boon", (hand and hand.boon) or Dice())


def roll_save(rule, event, dc, ability, hand):
    """Whether a person's save succeeded."""
    agree(rule, event, dc=dc)
    tray, bonus = Tray(event), hand.sheet.saves.get(ability, getattr(hand.sheet, f"{ability}_mod"))
    _, total = roll_d20(rule, tray, bonus + roll_boon(tray, hand), hand)
    tray.clear(rule)
    agree("B1", event, success=total >= dc)
    return total >= dc


def reaches_ac(natural, total, ac):
    return natural == 20 or (natural != 1 and total >= ac)


def hits(event, natural, total, ac):
    agree("B2", event, ac=ac, roll=natural, hit=reaches_ac(natural, total, ac))
    return event["hit"]


def roll_attack(rule, tray, bonus, hand=None, **edges):
    """The natural roll and its total."""
    return roll_d20(rule, tray, bonus + roll_boon(tray, hand), hand, **edges)
