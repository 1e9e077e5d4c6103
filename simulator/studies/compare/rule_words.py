"""Gives each house rule its group, and each of its values a clause."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

SAILING, JOBS = "sailing and turning", "the crew's jobs"
SHIPS, ADDED = "the ships' own blocks", "effects and loads"


@cache
def _by_rule() -> dict[str, tuple[str, Any]]:
    groups = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {rule: (group, words) for group, rules in groups.items() for rule, words in rules.items()}


def group_of(rule: str) -> str:
    return _by_rule()[rule][0]


def clause_for(rule: str, value: str) -> str:
    """Returns a clause such as "initiative is rolled once", given the value as it is typed."""
    words = _by_rule()[rule][1]
    return (words if isinstance(words, str) else words.get(value) or words["*"]).format(value)
