"""Writes ships as stat blocks to publish, in the words of one ruleset.

A comment above each holds the whole ship, for what a stat block does not say.
"""

import json
import math
import re
from collections.abc import Iterable

from simulator.core.rulebook import FEET_A_SPACE
from simulator.files.model_keys import ship_table
from simulator.model.edits.effects import parts_of
from simulator.model.fields import RULESETS, Block, RulesetName
from simulator.model.people.crew import Crew
from simulator.model.people.skills import ABILITY_NAMES, Skill
from simulator.model.ship import ONLY_UNDER, Design, Ship
from simulator.model.weapon import Weapon

MARK = "navalsim 1"  # with the version of the comment's form
ABILITIES = ("str", "dex", "con")
SITES = {"homebrewery": 66, "legacy": 57, "gmbinder": 54}  # the lines in a column; the last two share a form
LETTERS_A_LINE = 56
_HULL = {"momentum": "Hull Points", "station": "Hit Points"}
_SPACES = {"momentum": ("space", "spaces"), "station": ("hex", "hexes")}
_SAILOR = Crew.model_validate({})
_LABELS = {"attack_rolls": "attacks an action", "slots": "spell slots", "slots_rest": "rest for slots"}
_LABELS |= {"saves": "saving throws", "surges": "action surges", "once_a_turn": "extra damage once a turn"}
# A line that differs from the one written is taken for an edit, so these keep the order that blocks have always had.
_FIRST = ("to_hit", "damage", "damage_type", "amount", "range", "uses")


def as_text(words: str) -> str:
    """Returns the words with all the markup of Markdown, HTML and Homebrewery escaped."""
    return re.sub(r"[\\`*_{}\[\]<>#|&~^$:=\n\r]", lambda found: f"&#{ord(found[0])};", words)


def markdown(ships: Iterable[Ship], ruleset: RulesetName, site: str) -> str:
    parts, columns = list[str](), [0]  # the lines used in each column of the page
    for ship in ships:
        lines = block_lines(ship.under(ruleset), ruleset)
        height = 5 + sum(math.ceil(len(re.sub(r"&#\d+;|\*", "", line)) / LETTERS_A_LINE) or 0.3 for line in lines)
        is_wide = height > SITES[site]
        if is_wide or columns[-1] + height > SITES[site]:
            is_full = len(columns) == 2 or (is_wide and any(columns))
            parts += ["\\page\n" if site == "homebrewery" else "\\pagebreak\n"] * is_full
            columns = [SITES[site], 0] if is_wide else [0] if is_full else [*columns, 0]
        columns[-1] += math.ceil(height)
        frame = _in_braces if site == "homebrewery" else _quoted
        parts.append(f"{_comment(ship, ruleset)}\n\n{frame(lines, is_wide)}\n\n")
    return "\n".join(parts)


def _in_braces(lines: list[str], is_wide: bool) -> str:
    """Returns a block for Homebrewery, which lists figures with a double colon and parts entries with a single one."""
    text = re.sub(r"(?m)^- (\*\*.+?\*\*)", r"\1 ::", "\n".join(lines))
    text = re.sub(r"\n\n(?=#)|(?<=\w)\n\n", "\n", text).replace("\n\n", "\n:\n")
    return f"{{{{monster,frame{',wide' * is_wide}\n{text}\n}}}}"


def _quoted(lines: list[str], is_wide: bool) -> str:
    """Returns a block for GM Binder or Legacy Homebrewery: a quotation after a rule, or after two if it is wide."""
    return "\n".join(["___"] * (1 + is_wide) + [f"> {line}".rstrip() for line in lines])


def _comment(ship: Ship, ruleset: RulesetName) -> str:
    """Returns the ship as JSON in a comment, escaped so that nothing ends it or reads as a page break or variable."""
    keys = ship_table(ship)
    for table, design in ((keys, ship), *((keys.get(each, {}), ship.under(each)) for each in RULESETS)):
        if not design.states_crew:
            table.pop("crew", None)
    text = json.dumps({"ruleset": ruleset, "ship": keys}, indent=0, ensure_ascii=False)
    markup = r"\\\\|[<>$]|(?<=-)-|(?<=\{)\{|(?<=\})\}"
    text = re.sub(markup, lambda found: f"\\u{ord(found[0][0]):04x}", text.replace("\n", " "))
    return f"<!-- {MARK} {text} -->"


def block_lines(design: Design, ruleset: RulesetName) -> list[str]:
    figures = [f"- **{label}** {value}" for label, value in _figures(design, ruleset).items() if value is not None]
    modifiers = [f"{getattr(design, f'{ability}_mod'):+}" for ability in ABILITIES]
    table = [f"|{'|'.join(row)}|" for row in (map(str.upper, ABILITIES), [":---:"] * 3, modifiers)]
    traits = [f"***{as_text(title)}.*** {as_text(text)}" for title, text in _traits(design)]
    actions = [weapon_line(weapon, design.is_creature) for weapon in design.weapons]
    heading = ["### Actions" if design.is_creature else "### Weapons"] * bool(actions)
    prose = [line for entry in (*traits, *heading, *actions) for line in (entry, "")][:-1]
    title = [f"## {as_text(design.name)}", f"*{design.size.capitalize()} {design.kind}*"]
    return [*title, "___", *figures, "___", *table, "___", *prose]


def _figures(design: Design, ruleset: RulesetName) -> dict[str, str | None]:
    def spaces(count: int) -> str:
        return f"{count} {_SPACES[ruleset][count != 1]}"

    points = {"ship": " (ship points)", "creature": " (creature points)", None: ""}[design.scale]
    own = {
        "critical_threshold": str(design.critical_threshold),
        "turn_circle": str(design.turn_circle),
        "maneuverability": f"{design.maneuverability:+}",
        "tier": str(design.tier),
        "length": spaces(design.length),
    }
    return {
        "Armor Class": str(design.ac),
        _HULL["station" if design.is_creature else ruleset]: f"{design.hull}{points}",
        "Damage Threshold": str(design.damage_threshold) if design.damage_threshold else None,
        "Speed": f"{spaces(design.speed)} ({design.speed * FEET_A_SPACE} ft.)",
        **{
            key.replace("_", " ").title(): value
            for key, value in own.items()
            if ONLY_UNDER[key] == ruleset and not design.is_creature
        },
        "Crew": str(design.hands) if design.hands else None,
        "Cost": None if design.cost is None else f"{design.cost:,.15g}",
    }


def _traits(design: Design) -> list[tuple[str, str]]:
    traits = [("Description", design.about)] * bool(design.about)
    traits += [("Built to Ram", "It is built to run other ships down.")] * design.ram
    traits += [("Siege Monster", "Its attacks can damage a hull.")] * design.siege
    for crew in design.crew:
        if crew.count and (words := _crew_in_words(crew)):
            traits.append((f"{crew.name} ({crew.count})" if crew.count > 1 else crew.name, words))
    for trail, part in parts_of(design):
        if len(trail) < 3:
            title = "Effect" if part.name == part.in_words else part.name
            owner = f" ({trail[0]})" if len(trail) > 1 else ""
            traits.append((title + owner, _as_a_sentence(part.in_words)))
    return traits


def _crew_in_words(crew: Crew) -> str:
    """Returns a sentence on what sets this crew entry apart from a default sailor."""
    words = []
    for key in Crew.model_fields:
        value, label = getattr(crew, key), _LABELS.get(key, key.replace("_", " "))
        if key in ("name", "count") or value == getattr(_SAILOR, key):
            continue
        if isinstance(value, bool):
            words.append(label if value else f"not {label}")
        elif isinstance(value, tuple):
            words.append(f"{label} {', '.join(map(_skill_in_words, value)) or 'none'}")
        else:
            words.append(f"{label} {value}")
    return _as_a_sentence("; ".join(words))


def _as_a_sentence(words: str) -> str:
    words = re.sub(r"\b(ac|hp|dc)\b", lambda found: found[0].upper(), words)
    return words and f"{words[0].upper()}{words[1:]}."


def _skill_in_words(skill: object) -> str:
    if not isinstance(skill, Block):
        return str(skill)
    keys = skill.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude={"name"})
    if isinstance(skill, Skill):
        keys = {key: keys[key] for key in _FIRST if key in keys} | keys
    details = ", ".join(f"{key.replace('_', ' ')} {str(value).lower()}" for key, value in keys.items())
    return skill.written()["name"] + f" ({details})" * bool(details)


def weapon_line(weapon: Weapon, of_a_creature: bool) -> str:
    reach, dice = weapon.reach, weapon.damage
    feet = "/".join(str(spaces * FEET_A_SPACE) for spaces in dict.fromkeys(reach[:2]))
    is_melee = of_a_creature and reach.long <= 2 and weapon.save_dc is None
    span = f"{reach.name} range" if reach.name else f"{'reach' if is_melee else 'range'} {feet} ft."
    span += f", and at least {weapon.min_range * FEET_A_SPACE} ft." * bool(weapon.min_range)
    counts = f"{weapon.count} a turn" if of_a_creature else ", ".join(f"{weapon.count} {f}" for f in weapon.facing)
    bonus = "the gunner's bonus" if weapon.to_hit is None else f"{weapon.to_hit:+}"
    damage = f"{math.floor(dice.mean)} ({dice})" if dice.terms else str(dice)
    damage += f" {weapon.damage_type}" * bool(weapon.damage_type)
    notes = f" ({counts})" * (counts != "1 a turn" or not weapon.recharge)
    notes += f" (Recharge {weapon.recharge_faces})" * bool(weapon.recharge)
    if weapon.save_dc is None:
        way = f"*{'Melee' if is_melee else 'Ranged'} Weapon Attack:* {bonus} to hit"
        outcome = f"*Hit:* {damage} damage."
    else:
        way = f"*{ABILITY_NAMES[weapon.save].title()} Saving Throw:* DC {weapon.save_dc}"
        outcome = f"*Failure:* {damage} damage. *Success:* Half damage. A ship fails the save."
    return (
        f"***{as_text(weapon.name)}{notes}.*** {way}, {span}, one target. {outcome}"
        + f" Turns to reload: {weapon.reload}." * bool(weapon.reload)
        + f" It counts as a {weapon.kind}." * bool(weapon.kind)
    )
