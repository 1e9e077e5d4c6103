"""Hashes what tables and cached moves depend on, so that scenarios which differ in other ways can share them."""

import hashlib
from typing import Any

import numpy as np

from simulator.core.grid import FACINGS, SIGHT
from simulator.core.jit.records import array
from simulator.core.memos import remembered
from simulator.core.protocol.summary import RulesSummary
from simulator.core.reprs import whole_repr
from strategies.planning.matchup import VANTAGES
from strategies.planning.plans import Plans

OF_THE_RULES = ("postures", "has_wind", "reshuffled", "pivots", "ram_run", "jobs")
OF_A_HULL = (
    "creature", "speed", "length", "size_class", "longest_range", "usual_spaces", "rigged_spaces", "idle_spaces",
    "momentum_after", "turn_limit", "extra_turn_limit", "extra_turn_chance", "turn_chance",
)  # fmt: skip
OF_GUNS = ("volley", "stopped", "positional", "usual_peak", "damage_by_range")
OF_A_MOUNT = ("facing", "guns", "min_range", "normal_range", "long_range", "reload")
OF_A_CHOICE = ("ceiling", "idle_ceiling", "ram", "crash", "normal_range")  # besides those, which tables read too


def digest(*parts: Any) -> bytes:
    """Returns the SHA-256 of some arrays, digests and plain values."""
    whole = hashlib.sha256()
    for part in parts:
        whole.update(part.tobytes() if isinstance(part, np.ndarray) else whole_repr(part).encode())
        whole.update(b";")
    return whole.digest()


def of_the_moves(summary: RulesSummary) -> bytes:
    return digest(array(summary.moves)[: summary.move_count])


def of_the_outline(summary: RulesSummary) -> bytes:
    """Returns a digest of how each ship moves and where her guns reach, which is what shapes her way to sail."""
    parts: list[Any] = []
    for vessel in array(summary.vessels)[: summary.combatants]:
        batteries = vessel["batteries"][: vessel["load_count"]]
        parts += [*_fields(vessel, ("speed", "length", "turn_limit")), *_fields(batteries, OF_A_MOUNT)]
    return digest(*parts)


def _fields(record: Any, names: tuple[str, ...]) -> list[Any]:
    return [record[name] for name in names]


class Fingerprints:
    """Hashes parts of plans whose matchups are filled in. Ships are named by the first combatant with their design."""

    def __init__(self, plans: Plans) -> None:
        self._plans, self._summary, summary = plans, plans.summary, plans.summary
        seen = slice(SIGHT - summary.grid.sight, SIGHT + summary.grid.sight + 1)
        arcs = array(summary.grid.arcs)[: summary.grid.headings, seen, seen]
        self._rules = digest(summary.grid.hexes, arcs, *_fields(summary, OF_THE_RULES))

    def of_a_duel(self, me: int, enemy: int) -> bytes:
        """Returns a digest of all that a table depends on besides its stance and resolution."""
        return digest(self._rules, self._hull(me), self._hull(enemy), self._guns(me, enemy), self._guns(enemy, me))

    def of_a_pairing(self, me: int, enemy: int) -> bytes:
        """Returns a digest of all that a cached move depends on besides its table, its plan and the list of moves."""
        matchups = self._plans.matchups[me, enemy], self._plans.matchups[enemy, me]
        return digest(self.of_a_duel(me, enemy), *(digest(*_fields(each, OF_A_CHOICE)) for each in matchups))

    @remembered
    def _hull(self, me: int) -> bytes:
        """Returns a digest of a hull and its own moves, which are the same whatever longer ones other ships have."""
        summary, vessel = self._summary, self._summary.vessels[me]
        ends = array(summary.moves_end)[: vessel.speed + 1, max(vessel.turn_limit, vessel.extra_turn_limit)]
        moves = (array(summary.moves)[summary.first_move[spaces] : end] for spaces, end in enumerate(ends))
        return digest(*_fields(vessel, OF_A_HULL), *moves)

    @remembered
    def _guns(self, me: int, other: int) -> bytes:
        matchup = self._plans.matchups[me, other]
        vantages = array(self._plans.vantages)[matchup.first_vantage :][: VANTAGES * FACINGS * matchup.distances]
        return digest(*_fields(matchup, OF_GUNS), vantages)
