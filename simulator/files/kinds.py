"""Tells the kinds of file apart."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from simulator.common.mistakes import keys_of
from strategies.doctrine import Doctrine

_OF_A_BRIEF = {"tiers", "within_tier", "next_tier", "rounds", "draws", "keep", "aim", "vary", "rulesets"}


class Kind(Enum):
    """A kind of file has its name in a sentence, the name of its format, and its endings."""

    ROSTER = "a roster", "TOML", (".toml",)
    FIGHT = "a scenario", "TOML", (".toml",)
    YARD = "a yard", "TOML", (".toml",)
    BRIEF = "a brief", "TOML", (".toml",)
    VOYAGE = "a voyage", "TOML", (".toml",)
    RULESET = "a ruleset", "TOML", (".toml",)
    DOCTRINE = "a doctrine", "TOML", (".toml",)
    OTHER_TOML = "settings that navalsim does not know", "TOML", (".toml",)
    TABLE = "a table", "CSV", (".csv",)
    PAGE = "a report", "HTML", (".html", ".htm")
    STAT_BLOCKS = "stat blocks", "Markdown", (".md", ".markdown")
    RECORD = "a record of the workbench", "JSON", (".json",)

    def __init__(self, words: str, form: str, endings: tuple[str, ...]) -> None:
        self.words, self.form, self.endings, self.is_toml = words, form, endings, form == "TOML"


def kind_of(keys: Mapping[str, Any]) -> Kind:
    """Returns the kind of a TOML file with these keys, whether it is sound or not."""
    if keys.keys() & {"leg", "upgrade"} and "combatant" not in keys:
        return Kind.VOYAGE
    if keys.keys() & {"part", "budget"}:
        return Kind.YARD
    if keys.keys() & _OF_A_BRIEF and "combatant" not in keys:
        return Kind.BRIEF
    if keys.keys() & {"combatant", "ship"}:
        return Kind.FIGHT if "combatant" in keys else Kind.ROSTER
    if keys.keys() & {"base", "rules", "effect", "shot"} and "ruleset" not in keys:
        return Kind.RULESET
    return Kind.DOCTRINE if keys and keys.keys() <= keys_of(Doctrine).keys() else Kind.OTHER_TOML
