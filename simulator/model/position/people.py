"""Works out the state of each hand in a position."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from simulator.common.mistakes import hint
from simulator.common.words import plural
from simulator.model.combatant import named, nothing_named, numbered
from simulator.model.fields import same_name
from simulator.model.numbering import hands_of
from simulator.model.people.crew import Crew
from simulator.model.scenario import Scenario
from simulator.model.state import AFLOAT, Concentration, Person

DOWN = ("dying", "stable")
_AS_SAID = "death_saves prone disabled inspired went_down commands acted initiative boon ac_bonus reacted"


@dataclass
class HandState:
    name: str
    crew: Crew
    deck: int
    hp: int
    energy: int
    status: str = "standing"
    death_saves: tuple[int, int] = (0, 0)
    spent: dict[str, int] = field(default_factory=dict)  # by the labels of `skills_of`
    slots_spent: tuple[int, ...] = ()
    surges_spent: int = 0
    boon: Concentration | None = None
    boon_from: tuple[int, int] | None = None  # the caster's ship and hand
    ac_bonus: int = 0
    reacted: bool = False
    prone: bool = False
    disabled: bool = False
    inspired: bool = False
    went_down: bool = False
    commands: bool = False
    acted: bool | None = None  # or else whether their turn has passed
    initiative: float | None = None


def skills_of(crew: Crew) -> dict[str, int | None]:
    """Returns the uses of each of a hand's `skills`, by a label."""
    skills = crew.skills.values()
    return dict(zip(numbered([skill.name for skill in skills]), (skill.uses for skill in skills), strict=True))


def hands_named(hands: list[HandState], name: str) -> list[HandState]:
    """Returns the hands of the crew entry with this name, or else the one hand."""
    return [hand for hand in hands if same_name(hand.crew.name, name)] or [
        hand for hand in hands if same_name(hand.name, name)
    ]


def nobody_named(hands: list[HandState], name: str) -> str:
    known = dict.fromkeys(word for hand in hands[:40] for word in (hand.crew.name, hand.name))
    return f'nobody of her crew is called "{name}". {hint(name, known) if hands else "She has no crew."}'


def usual_status(scenario: Scenario, ship: int, deck: int) -> str:
    """Returns what has become of a hand on this deck, unless the position says otherwise."""
    own, under = (scenario.combatants[each].status for each in (ship, deck))
    if under == "sunk":
        return "dead" if scenario.rules.drowning else "overboard"
    if own == "withdrawn":
        return "gone"
    return {"surrendered": "prisoner", "hulk": "dead"}.get(own, "standing") if deck == ship else "standing"


def read_people(scenario: Scenario, ship: int, hands: list[HandState]) -> Iterator[str]:
    """Fills `hands` with a combatant's, and yields what is wrong with them."""
    combatant = scenario.combatants[ship]
    hands += [HandState(name, crew, ship, crew.hp, crew.energy) for name, crew in hands_of(scenario.designs[ship])]
    said: dict[str, Person] = {}
    # An entry comes before its single hands, who overrule it.
    for person in sorted(combatant.people, key=lambda each: not any(each.name == hand.crew.name for hand in hands)):
        meant = hands_named(hands, person.name)
        if not meant:
            yield f"people: {nobody_named(hands, person.name)}"
        elif (person.standing or 0) > len(meant):
            yield f"people: {meant[0].crew.name}: standing = {person.standing}: expected at most {len(meant)}."
        for position, hand in enumerate(meant):
            own = person if person.standing is None or position < person.standing else Person(name="-", hp_now=0)
            earlier = said.get(hand.name, own)
            said[hand.name] = earlier.model_copy(update={key: value for key, value in own if value not in (None, ())})
    for hand in hands:
        for fault in _settle(scenario, ship, hand, said.get(hand.name)):
            yield f"people: {hand.name}: {fault}"


def _settle(scenario: Scenario, ship: int, hand: HandState, person: Person | None) -> Iterator[str]:
    crew, hand.status = hand.crew, usual_status(scenario, ship, ship)
    if person and person.aboard:
        yield from _board(scenario, ship, hand, person.aboard)
    usual, deck = hand.status, scenario.combatants[hand.deck]
    is_said = person and (person.status or person.hp_now == 0)
    fate = "a hulk" if deck.status == "hulk" else "sunk"
    if crew.player and usual in ("dead", "overboard") and not is_said:
        yield f'{deck.name} is {fate}, so say what became of them, as in status = "dead".'
    if person:
        hand.status = person.status or (("dying" if crew.player else "dead") if person.hp_now == 0 else usual)
        hand.hp = crew.hp if person.hp_now is None else min(person.hp_now, crew.hp)
        hand.energy = crew.energy if person.energy_now is None else min(person.energy_now, crew.energy)
        for key in _AS_SAID.split():
            if getattr(person, key) is not None:
                setattr(hand, key, getattr(person, key))
        yield from _faults_of(hand, person, deck.name, deck.status)
        is_said_to_stand = person.status == "standing" or (not person.status and (person.standing or person.hp_now))
        if is_said_to_stand and usual in ("dead", "overboard"):
            yield f"nobody of hers is standing on {deck.name}, which is {fate}."
        yield from _spend(hand, person)
    hand.hp = 0 if hand.status in (*DOWN, "dead") else max(hand.hp, int(hand.status == "standing"))
    hand.status = "dead" if hand.status in DOWN and not crew.player else hand.status
    hand.status = usual if hand.status == "standing" else hand.status
    hand.went_down |= hand.status in DOWN


def _board(scenario: Scenario, ship: int, hand: HandState, name: str) -> Iterator[str]:
    decks = named(scenario.combatants, name)
    if not decks:
        yield f"aboard: {nothing_named(scenario.combatants, name)}"
        return
    if len(decks) > 1:
        yield f'aboard = "{name}": means {len(decks)} ships. Say which, as in "{decks[0].name}".'
    deck = next(number for number, each in enumerate(scenario.combatants) if each is decks[0])
    if scenario.designs[deck].is_creature:
        yield f"aboard: nobody can stand on {decks[0].name}, which is a creature."
    elif deck != ship and any(scenario.is_awaited(scenario.combatants[each]) for each in (ship, deck)):
        yield "aboard: nobody can have gone over to or from a ship that has yet to arrive."
    else:
        hand.deck, hand.status = deck, usual_status(scenario, ship, deck)


def _faults_of(hand: HandState, person: Person, deck: str, decks_status: str) -> Iterator[str]:
    crew = hand.crew
    for key, most in (("hp_now", crew.hp), ("energy_now", crew.energy), ("surges_left", crew.surges)):
        if (getattr(person, key) or 0) > most:
            yield f"{key} = {getattr(person, key)}: expected at most {most}."
    if not crew.player and (hand.status in DOWN or person.death_saves):
        yield "only a player character rolls death saves. Anyone else is dead at 0 hit points."
    if hand.status in DOWN and person.hp_now:
        yield f"one who is {hand.status} has no hit points, so hp_now must be 0."
    if hand.status == "standing" and person.hp_now == 0:
        yield "nobody is standing at hp_now = 0."
    if hand.status != "dying" and any(hand.death_saves):
        yield "death_saves are counted only for one who is dying, at hp_now = 0."
    if person.status == "prisoner" and decks_status != "surrendered":
        yield f"a prisoner is aboard a ship that has surrendered, and {deck} has not."


def _spend(hand: HandState, person: Person) -> Iterator[str]:
    skills, slots, left = skills_of(hand.crew), hand.crew.slots, person.slots_left
    hand.surges_spent = 0 if person.surges_left is None else max(hand.crew.surges - person.surges_left, 0)
    if left is not None:
        hand.slots_spent = tuple(max(whole - own, 0) for whole, own in zip_longest(slots, left, fillvalue=0))
        if any(own > whole for whole, own in zip_longest(slots, left, fillvalue=0)):
            yield f"slots_left = {list(left)}: expected at most {list(slots)}."
    for name, spent in person.spent:
        label = next((label for label in skills if same_name(label, name)), None)
        if label is None:
            yield f'spent: they have no attack, healing, boon or reaction called "{name}". {hint(name, skills)}'
        elif (uses := skills[label]) is None:
            yield f"spent: {label} has no limit of uses, so none can be spent.{' Give slots_left.' * bool(slots)}"
        else:
            hand.spent[label] = min(spent, uses)
            if spent > uses:
                yield f"spent: {label} = {spent}: it has only {plural(uses, 'use')}."


def boon_number(hand: HandState) -> int | None:
    """Returns which of a hand's boons they concentrate on, if they have it."""
    labels = numbered([boon.name for boon in hand.crew.boons])
    return next((at for at, label in enumerate(labels) if hand.boon and same_name(label, hand.boon.name)), None)


def read_boons(scenario: Scenario, ship: int, crews: list[list[HandState]]) -> Iterator[str]:
    """Marks those whom the boons of a ship's hands are on, and yields what is wrong with those boons."""
    cast = scenario.combatants
    friends = {
        f"{cast[at].name}.{hand.name}" if at != ship else hand.name: hand
        for at in range(len(cast))
        for hand in crews[at] * (cast[at].side == cast[ship].side and any(own.boon for own in crews[ship]))
    }
    for who, hand in enumerate(crews[ship]):
        said, number, where = hand.boon, boon_number(hand), f"people: {hand.name}: boon"
        if said is None:
            continue
        if number is None or hand.status != "standing":
            known, hand.boon = [boon.name for boon in hand.crew.boons], None
            lacking = f'they have none called "{said.name}". {hint(said.name, known) if known else ""}'.strip()
            yield f"{where}: {lacking if number is None else 'only one who is standing keeps it up.'}"
            continue
        boon = hand.crew.boons[number]
        if not 0 < len(said.on) <= boon.targets or (said.rounds or 0) > boon.rounds:
            yield f"{where}: expected it on 1 to {boon.targets} people, for at most {plural(boon.rounds, 'round')}."
        for name in said.on[: boon.targets]:
            other = next((own for label, own in friends.items() if same_name(label, name)), None)
            if other is None or other.boon_from:
                why = "is under another already." if other else f"is none of their friends. {hint(name, friends)}"
                yield f'{where}: "{name}" {why}'
            else:
                other.boon_from = ship, who


def is_standing(scenario: Scenario, hand: HandState) -> bool:
    """Returns whether a hand stands on a deck that is on the sea."""
    deck = scenario.combatants[hand.deck]
    return hand.status == "standing" and deck.status in AFLOAT and not scenario.is_awaited(deck)
