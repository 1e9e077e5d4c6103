"""Works out the effects, barriers and winds that are in force on a ship in a position."""

from collections.abc import Iterator
from typing import NamedTuple

from simulator.common.mistakes import hint
from simulator.common.words import plural
from simulator.model.combatant import named, nothing_named, numbered
from simulator.model.fields import same_name
from simulator.model.numbering import marks_of, techniques_of
from simulator.model.position.guns import technique_labels
from simulator.model.position.people import HandState, hands_named, is_standing
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.model.state import InForce

SUMMED = ("ac", "damage_threshold", "speed", "turns")  # whose dice are rolled as an effect takes hold


class Held(NamedTuple):
    owner: int
    row: int
    rounds: int
    amounts: tuple[int, ...] | None  # by `SUMMED`, in the effect's own points; None if it has lapsed


class Casting(NamedTuple):
    owner: int
    caster: int
    technique: int
    rounds: int


def effect_labels(design: Design) -> list[str]:
    return numbered([effect.name for effect in design.all_effects])


def _on_offer(scenario: Scenario, ship: int, owner: int) -> dict[str, tuple[bool, int]]:
    """Returns what one combatant could have put on another, by label: whether it is a technique, and its number."""
    design, is_own = scenario.designs[owner], owner == ship
    effects = enumerate(zip(effect_labels(design), design.all_effects, strict=True))
    techniques = enumerate(zip(technique_labels(design), techniques_of(design), strict=True))
    offers = {label: (False, at) for at, (label, each) in effects if each.lasts and (each.on == "always") == is_own}
    kinds = ("wind", "barrier") if is_own else ("wind",)
    return offers | {label: (True, at) for at, (label, each) in techniques if each.kind in kinds}


def read_in_force(
    scenario: Scenario, ship: int, crews: list[list[HandState]], found: list[Held | Casting]
) -> Iterator[str]:
    """Fills `found` with what is in force on a combatant, and yields what is wrong with it."""
    cast, kinds = scenario.combatants, set[object]()
    for said in cast[ship].in_force:
        meant = {each.name for each in (named(cast, said.by) if said.by else cast)}
        owners = [at for at, each in enumerate(cast) if each.name in meant]
        owners.sort(key=lambda at: (at != ship, cast[at].side == cast[ship].side))
        offers = [(at, *each) for at in owners for each in _on_offer(scenario, ship, at).items()]
        if not (own := next((each for each in offers if same_name(each[1], said.name)), None)):
            advice = hint(said.name, [label for _, label, _ in offers]) if offers else ""
            unknown = f'nothing that could be in force on her is called "{said.name}". {advice}'.strip()
            yield f"in_force: {unknown if owners else nothing_named(cast, said.by or '')}"
            continue
        owner, label, (is_cast, number) = own
        design, new = scenario.designs[owner], list[Held | Casting]()
        source = (techniques_of(design) if is_cast else design.all_effects)[number]
        rounds = source.rounds if said.rounds is None else min(said.rounds, source.rounds)
        if (said.rounds or 0) > source.rounds:
            yield f"in_force: {label}: rounds = {said.rounds}: it lasts only {plural(source.rounds, 'round')}."
        if is_cast:
            kind: object = techniques_of(design)[number].kind, owner == ship
            faults = _cast(scenario, Casting(owner, 0, number, rounds), said, crews[owner], new)
        else:
            kind = marks_of(scenario.designs)[design.all_effects[number]]
            faults = _hold(design, Held(owner, number, rounds, None), said, new)
        yield from (f"in_force: {label}: {fault}" for fault in faults)
        if kind in kinds:
            yield f"in_force: {label}: a second one of a kind would only renew the first."
        else:
            found += new
        kinds.add(kind)


def _cast(
    scenario: Scenario, casting: Casting, said: InForce, hands: list[HandState], found: list[Held | Casting]
) -> Iterator[str]:
    technique = techniques_of(scenario.designs[casting.owner])[casting.technique]
    meant = {hand.name for hand in (hands_named(hands, said.caster) if said.caster else hands)}
    able = [
        who
        for who, hand in enumerate(hands)
        if hand.name in meant and technique in hand.crew.techniques and is_standing(scenario, hand)
    ]
    found += [casting._replace(caster=who) for who in able[:1] if casting.rounds]
    if not able:
        who = f"{said.caster} is not" if said.caster else "nobody is"
        yield f"it ends when its caster falls, and {who} standing with it."


def _hold(design: Design, held: Held, said: InForce, found: list[Held | Casting]) -> Iterator[str]:
    effect, rolled, amounts = design.all_effects[held.row], dict(said.rolled), []
    if said.lapsed and effect.on == "always":
        found.append(held)
        return
    if said.lapsed:
        yield 'only an effect on "always" can have lapsed. Take this one off the list.'
    for key in SUMMED:
        dice = getattr(effect, key) and getattr(effect, key).dice
        amount = rolled.pop(key, None)
        if dice and dice.terms and (amount is None or not dice.least <= amount <= dice.most):
            yield f"say what {dice} came to, as in rolled = {{ {key} = {dice.most} }}."
            amount = round(dice.mean)
        amounts.append((amount or 0) if dice and dice.terms else dice.flat if dice else 0)
    if rolled:
        yield f"rolled: expected some of {', '.join(SUMMED)}."
    found.append(held._replace(rounds=held.rounds or int(effect.on == "always"), amounts=tuple(amounts)))
