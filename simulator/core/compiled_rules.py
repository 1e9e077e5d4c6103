"""Registers the functions of `rulebook.py` and `conditions.py`, so that kernels can call them."""

from simulator.core import conditions, rulebook
from simulator.core.jit.kernels import leaf

multiplied = leaf(rulebook.multiplied)
chance_of_at_least = leaf(rulebook.chance_of_at_least)
runs_over = leaf(rulebook.runs_over)
shoves_aside = leaf(rulebook.shoves_aside)
cripples = leaf(rulebook.cripples)
feet_between_decks = leaf(rulebook.feet_between_decks)
holds = leaf(conditions.holds)
aspect_of = leaf(conditions.aspect_of)
windward_of = leaf(conditions.windward_of)
