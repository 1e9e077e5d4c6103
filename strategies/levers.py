"""The choices that a learning captain makes, beside its stance. Each overrules one rule of thumb."""

from enum import IntEnum

USUAL, LESS, MORE = range(3)  # a lever's settings; other captains leave all at USUAL
SETTINGS = 3


class Lever(IntEnum):
    """Each comment says what MORE means."""

    # As a turn starts.
    PRESS = 0  # it closes as if out of patience
    HELM = 1  # a hand steers, whatever else there is to do
    ANCHOR = 2
    SAIL = 3  # the rigger, or Full Speed Ahead
    REPAIRS = 4
    AMBUSH = 5  # guns are readied for the enemy's move
    HOLD_FIRE = 6  # a slow gun waits for a near shot
    BRACE = 7
    BOARD = 8  # at any odds
    REPEL = 9
    PEOPLE = 10  # bows and spells go for the crew
    WIND = 11
    BARRIER = 12
    TARGET = 13  # it goes further for the most urgent enemy
    GOAL = 14  # it heeds only the ship that a goal is about; LESS is to fight whichever suits
    GUARD = 15  # it keeps between its quarry and what that is after
    SPARE = 16  # it takes no risk of sinking a prize
    LOADS = 17  # a gun is loaded for what its hit leaves behind; LESS is to keep to its own load
    DOUSE = 18
    # Before initiative.
    LOOKOUT = 19
    LEAD = 20  # the lookout tries to move first
    PUSH = 21


LEVERS = len(Lever)
CHOICES = LEVERS + 1  # with the stance
