"""Chooses what a creature does in a turn: the best option of its Multiattack, or else its best attack."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from simulator.common.mistakes import InputError
from simulator.files.imports.blocks.attacks import Attack
from simulator.files.imports.blocks.features import Feature, stems
from simulator.files.imports.blocks.recharges import add_recharging, weapon_of, worth_of
from simulator.files.imports.draft import Draft, some_of
from simulator.files.imports.wording.weapon_words import NUMBER, counted

Turn = Counter[str]  # how often it uses each attack, by name

_MOST_ATTACKS = 30  # kinds of attack that a Multiattack is searched for
_TIMES = {"once": 1, "twice": 2, "thrice": 3, "a": 1, "an": 1, "both": 2}
_COUNT = rf"\b({NUMBER}|{'|'.join(_TIMES)})\b(?! ?(?:ft|feet))"
_ANY_ATTACK = (
    rf"{_COUNT} (?:(?:melee|ranged|weapon|spell|or) )*(?:attacks?|times)\b(?! with its)|attacks (?:twice|thrice)$"
)
_OR = rf",? or (?=(?:it |he |she |they )?(?:can|makes?|uses?|attacks)\b|(?:{NUMBER}|once|twice|an?)\b)"
_SWAPS = (
    r"(?:replaces?|forgo|swap) (?P<old>.+?) (?:with|for|to make) (?P<new>.+)",
    r"(?P<new>.+?) (?:in place of|instead of) (?P<old>.+)",
)
_NO_COUNT = r"as many|equal to|\dd\d|^[^:,]*(?:can['’]t|cannot)"
# As in "four attacks, one of which she can replace with a bite".
_SWAP_AS_CLAUSE = (
    rf",? (?:up to |any (?=one))?(each|any|all|either|{NUMBER}) of (?:which|them|these|those) [^,.]{{0,30}}?"
    r"\b(?:can|may) (?:be )?(?:replace|swap|exchange|substitute)\w* (?:with|by|for)\b"
)
_NEEDLESS = r"with (?:a|any|one of its) weapons?"
_MIXED = r",? or (?:an?y? combination (?:thereof|of).*|one of each|both)"
_CONDITION = r"\b(?:if|when|while|for each)\b"
_FILLERS = set(stems("attack weapon melee ranged of the and"))


class Option(NamedTuple):
    feature: Feature
    attack: Attack
    worth: float  # its mean damage to a hull


def choose_attacks(draft: Draft, features: list[Feature]) -> list[Feature]:
    """Arms a creature's draft with the attacks of its best turn and those that recharge, and returns them."""
    options: dict[str, Option] = {}
    for feature in features:
        attack = feature.attack
        is_usual = not feature.is_limited and feature.section != "extra"
        if attack and attack.is_playable and is_usual:
            name = feature.name if feature.title in options else feature.title or "Attack"
            options[name] = Option(feature, attack, worth_of(name, attack))
    if len(options) > _MOST_ATTACKS:
        raise InputError(f"it has more than {_MOST_ATTACKS} kinds of attack, which is the limit.")
    routines = [each for each in features if re.match(r"(?i)multi-? ?attack", each.name) and each.section != "extra"]
    turns = [turn for each in routines[:3] for turn in _turns(_clarified(each.text, features), options) if turn]
    if routines and options and not turns:
        draft.remarks.append("its Multiattack is not understood; assumed its best attack, once a turn")
    turns += [Counter([name]) for name, option in options.items() if option.attack.is_saved or not turns]
    best = max(turns, key=lambda turn: _worth(turn, options), default=Turn())
    for name, times in best.items():
        draft.arm(weapon_of(draft, name, options[name].feature, options[name].attack), times)
    recharging = add_recharging(draft, features, routines, _worth(best, options))
    if riders := [name for name in best if options[name].attack.rider]:
        draft.remarks.append(f"only the damage of {some_of(riders)} is played, and no other effect")
    if unused := [name for name in options if name not in best]:
        played = some_of([name + f" {times} times" * (times > 1) for name, times in best.items()])
        draft.remarks.append(f"each turn it uses {played}; dropped {some_of(unused)}")
    taken = {id(each) for each in (*routines, *recharging, *(option.feature for option in options.values()))}
    dropped = [feature.title for feature in features if feature.title and id(feature) not in taken]
    draft.dropped += [f"the extra use of {title}" if title in options else title for title in dropped]
    for routine in routines:
        draft.ledger.use(" ".join(map(str, {*best.values(), best.total()} - {1})), routine.words, is_there=False)
    return [options[name].feature for name in best] + recharging


def _worth(turn: Turn, options: dict[str, Option]) -> float:
    return round(sum(options[name].worth * times for name, times in turn.items()), 9)


def _clarified(text: str, features: list[Feature]) -> str:
    """Returns the text with a number for "as many bite attacks as it has heads", and without non-attacks' names."""
    attacks = {each.title for each in features if each.attack and not (each.attack.is_saved and each.is_limited)}
    for title in sorted({each.title for each in features} - attacks):
        if " " in title and not title.lower().endswith("attack"):
            text = text.replace(title, "something")
    many = re.search(r"(?i)as many (.{1,40}?) as it (?:currently )?has (\w+)", text)
    found = (re.search(rf"(?i)\b({NUMBER}) {many[2]}", feature.text) for feature in features if many)
    count = next(filter(None, found), None)
    return text.replace(many[0], f"{count[1]} {many[1]}") if many and count else text


def _turns(text: str, options: dict[str, Option]) -> Iterator[Turn]:
    """Yields each turn of attacks that a Multiattack allows. One with a condition counts only if it comes first."""
    usual = Turn()
    plain = re.sub(r" ?(?:--|—|–) ?", ", ", re.sub(r"\([^()]*\)", "", text.lower()))
    plain = re.sub(_SWAP_AS_CLAUSE, r". it can replace \1 with", plain)
    for sentence in re.split(r"[.;] ", plain)[:8]:
        if not options or re.search(_NO_COUNT, sentence):
            continue
        # The creature's own name may hold that of an attack.
        verb = re.search(r"\b(?:makes?|attacks|uses?|can|may|strikes|replaces?)\b", sentence)
        words = re.sub(_MIXED, " or so", re.sub(_NEEDLESS, "", sentence[verb.start() if verb else 0 :])).strip(" .,")
        swap = next(filter(None, (re.search(pattern, words) for pattern in _SWAPS)), None)
        if usual and re.search(_CONDITION, sentence):
            continue
        if usual and swap:
            yield _swapped(usual, swap["old"], swap["new"], options)
        elif usual and re.search(r"\b(?:also|then|additional|in addition)\b", sentence):
            yield (usual := usual + _turn(words, options))
        else:
            steps = re.split(r", and (?:it |he |she )?(?=makes|uses|attacks)", words[: swap.start() if swap else None])
            choices = [[_turn(each, options) for each in _choices(step)] for step in steps[:3]]
            turns = [sum(way, Turn()) for way in product(*choices)]
            usual = usual or turns[0]
            yield from turns


def _choices(words: str) -> list[str]:
    if " or " in words and not re.search(r" and |:", words):  # then commas also separate alternatives
        words = re.sub(r", (?:or )?", " or ", words)
    shared, _, choices = words.rpartition(" either ")
    first, *others = re.split(_OR, choices)[:6]
    return [f"{shared} {each}".strip() for each in (first, *(o for o in others if not re.search(_CONDITION, o)))]


def _swapped(usual: Turn, old: str, new: str, options: dict[str, Option]) -> Turn:
    given_up = min(_named(old, options) or usual, key=lambda name: options[name].worth)
    times = _times(old) or (usual[given_up] if _named(old, options) else 1)
    gained = _turn(new, options)
    if not _times(old) and re.match(r"(?:each|any|all)\b", old):  # then once for each attack that is given up
        times = usual[given_up]
        gained = Counter({name: count * times for name, count in gained.items()})
    return usual - Counter({given_up: times}) + gained if gained and usual[given_up] >= times else Turn()


def _turn(words: str, options: dict[str, Option]) -> Turn:
    """Counts the attacks in "three attacks: one with its bite and two with its claws", or in "using Bite or Claw"."""
    clauses: list[str] = []
    for clause in re.split(r"[:,] ?(?:and )?| and | then | - ", words)[:12]:
        is_open = clauses and re.search(rf"{_COUNT} (?:\w+ )?(?:attacks|times)(?: with .*)?$", clauses[-1])
        goes_on = re.match(r"or |using |in any", clause) or (is_open and not re.search(r"\b(?:uses?|can)\b", clause))
        if clauses and not _times(clause) and (goes_on or "combination" in words):
            clauses[-1] += f" and {clause}"
        else:
            clauses.append(clause)
    turn, unnamed = Turn(), list[str]()
    for clause in clauses:
        names, times = _named(clause, options), _times(clause)
        if len(names) > 1 and not re.search(r"\bor\b|combination", clause):
            turn += Counter(names) + Counter({_best(names, options): (times or 0) - len(names)})
        elif names:
            turn[_best(names, options)] += times or 1
        elif re.search(_ANY_ATTACK, clause):
            unnamed.append(clause)
    for clause in unnamed[:1]:
        is_total = (
            (clause == clauses[0] or f"{clause}:" in words) and bool(turn) and not words.startswith(f"{clause} and ")
        )
        if not is_total or "of which" in words:
            fitting = [name for name in options if _fits(options[name], clause) and not (is_total and name in turn)]
            times = (_times(clause) or 0) - (turn.total() if is_total else 0)
            ranked = sorted(fitting or options, key=lambda name: -options[name].worth)
            turn += Counter(ranked[: max(times, 0)]) if "different" in words else Counter({ranked[0]: times})
    return turn


def _fits(option: Option, clause: str) -> bool:
    is_melee = option.attack.is_melee or "melee" in option.feature.text[:40].lower()
    is_of_that_kind = is_melee if "melee" in clause else not option.attack.is_melee
    return not option.attack.is_saved and (is_of_that_kind or ("melee" in clause) == ("ranged" in clause))


def _best(names: list[str], options: dict[str, Option]) -> str:
    return max(names, key=lambda name: options[name].worth)


def _times(clause: str) -> int | None:
    counts = re.findall(_COUNT, clause)
    count = next((word for word in counts if word not in ("a", "an")), counts[0] if counts else None)
    return (_TIMES.get(count) or counted(count)) if count else None


def _named(clause: str, options: dict[str, Option]) -> list[str]:
    """Returns the attacks that a clause names in full or, failing that, by one word: "sword" for Longsword."""
    words = stems(clause)
    own = {name: set(stems(name.partition("(")[0])) for name in options}
    whole = [name for name in options if own[name] - _FILLERS and own[name] <= set(words)]
    whole = [name for name in whole if not any(own[name] < own[other] for other in whole)]
    whole = [name for name in whole if name == _best([each for each in whole if own[each] == own[name]], options)]
    if (whole and " or " not in clause) or re.search(r"\buses?\b", clause):
        return whole
    taken = _FILLERS.union(*(own[name] for name in whole))
    telling = [word for word in words if len(word) > 2 and word not in taken]
    partly = [name for name in options if any(stem.endswith(word) for stem in own[name] for word in telling)]
    return whole + ([_best(partly, options)] if partly else [])
