"""The functions of `rulebook.py`, for kernels to call."""

from simulator.core import rulebook
from simulator.core.jit.kernels import leaf

runs_over = leaf(rulebook.runs_over)
sails_on = leaf(rulebook.sails_on)
cripples = leaf(rulebook.cripples)
feet_between_decks = leaf(rulebook.feet_between_decks)
