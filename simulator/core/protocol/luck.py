"""Defines luck: what the dice gave, less what they give on average. Its mean is 0, whatever a captain chooses.

It is taken out of each outcome, as a control variate, so that training and answers need fewer fights.
"""

from enum import IntEnum


class Luck(IntEnum):
    """Lists the kinds that are counted for each side. More is better for that side."""

    HULL = 0  # in points of hull, from shots and repairs
    PEOPLE = 1  # in hit points
    SAILING = 2  # in checks passed
    INITIATIVE = 3  # in pips


LUCKS = len(Luck)
