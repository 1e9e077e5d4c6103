"""When a fight is over, and how (B14)."""

from itertools import combinations
from typing import NamedTuple

from tests.referee.log import agree, require


class Verdict(NamedTuple):
    winner: str | None
    ending: str
    rounds: int
    hull: dict  # by combatant, in its own units
    survivors: dict  # by combatant


class FightOver(Exception):
    """Unwinds whatever was under way, since a fight can end in the middle of a move."""

    def __init__(self, verdict):
        self.verdict = verdict


def presence(fight):
    """Each side, with each ship or deck that keeps it in the fight."""
    afloat = [(ship.side, ship) for ship in fight.ships if ship.in_fight]
    return afloat + [(hand.ship.side, hand.deck) for hand in fight.people if hand.deck.side != hand.ship.side]


def end_if_decided(fight):
    sides = {side for side, _ in presence(fight)}
    if not sides:
        finish(fight, "mutual")
    if len(sides) == 1:
        (winner,) = sides
        finish(fight, [how for side, how in fight.losses if side != winner][-1], winner)


def end_round(fight):
    pairs = combinations(presence(fight), 2)
    nearest = min(fight.distance(a, b) for (side, a), (other, b) in pairs if side != other)
    if nearest > fight.escape_beyond:
        finish(fight, "escaped")
    if fight.log.round == fight.setting.max_rounds:
        finish(fight, "round_limit")
    require("B14", not fight.log.comes("end"), "the fight ends while two sides are still in it")


def finish(fight, ending, winner=None):
    log = fight.log
    agree("B14", log.expect("B14", "end"), name=ending, winner=winner)
    require("B14", log.read == len(log.events), "events follow the end")
    hull = {ship.name: ship.shown(ship.hull) for ship in fight.ships}
    survivors = {ship.name: sum(hand.standing or hand.saved for hand in ship.crew) for ship in fight.ships}
    raise FightOver(Verdict(winner, ending, log.round, hull, survivors))
