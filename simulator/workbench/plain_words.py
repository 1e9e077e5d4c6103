"""Puts messages into the words of the page's forms, where the command line would name a key, a block or an option."""

import re
from functools import cache

from bs4 import BeautifulSoup
from bs4.element import NavigableString

from simulator.common.mistakes import NEXT_MISTAKE
from simulator.model.rules.house_rules import RULINGS, UNCLEAR, spelt, values_of
from simulator.workbench.fields import form_words

_OPTION = r"(?<![\w-])--[a-z]|\bnavalsim [a-z]+ \S"
_VALUE = r'"[^"]*"|[+-]?[\w%]+(?:\.\d+%?)?'
_WORDS = {"true": "yes", "false": "no"}
_VALUES = {spelt(value) for name in UNCLEAR for value in values_of(name)}


def without_options(text: str) -> str:
    """Drops each bracket, and each sentence but the first, that tells what to type on the command line."""
    if NEXT_MISTAKE in text:
        return NEXT_MISTAKE.join(map(without_options, text.split(NEXT_MISTAKE)))
    first, *others = re.split(r"(?<=[.?]) (?=[A-Z])", re.sub(r" \(--[^)]*\)", "", text))
    return " ".join([first, *(sentence for sentence in others if not re.search(_OPTION, sentence))])


def in_plain_words(text: str) -> str:
    if NEXT_MISTAKE in text:
        return NEXT_MISTAKE.join(map(in_plain_words, text.split(NEXT_MISTAKE)))
    if all(word in _VALUES for word in text.split(" → ")):  # a cell of a table of rules
        return " → ".join(map(_value, text.split(" → ")))

    def key(found: re.Match[str]) -> str:
        name, value = found["key"] or found["quoted"], found["value"]
        is_rule = name in RULINGS and (name not in _labels() or found["dot"] == "rules." or (value or "")[:1].isalpha())
        label = RULINGS[name].question if is_rule else _label(name, text[: found.start()])
        if not label or not (value or "_" in name or found["quoted"] or found["dot"] == "rules."):
            return found[0]
        if found["dot"] == ".":
            return f"'s {name.replace('_', ' ')}{f' {_value(value)}' if value else ''}"
        said = "this rule" if is_rule and label in text else f"“{label}”"
        return f"{said} ({_value(value)})" if value else said

    text = re.sub(r"\[\[(?:\w+\.)?(\w+)\]\](?: block(s?))?", r"\1\2", without_options(text))
    text = re.sub(r"(?<=\?) \([a-z_]+\)$", "", text)  # a rule's name after its question
    keys = (
        rf'(?:the key "(?P<quoted>\w+)"|(?P<dot>\brules\.|(?<=\w)\.)?\b(?P<key>[a-z_]+)\b)(?: ?= ?(?P<value>{_VALUE}))?'
    )
    return re.sub(keys, key, text)


def article_in_plain_words(html: str) -> str:
    """Returns an article in the page's words, without the hints on what to type, since the page has buttons."""
    article = BeautifulSoup(html, "html.parser")
    for hint in article.select(".hint"):
        hint.decompose()
    for text in article.find_all(string=True):
        if type(text) is NavigableString and not text.find_parent(["pre", "h1"]):
            text.replace_with(in_plain_words(text))
    return str(article)


def _label(key: str, before: str) -> str | None:
    """Returns a key's label in the form that the text before it names last, or else in any form."""
    forms = [form for form in re.findall(r"(\w+) (?:\d+|\"[^\"]*\")", before) if key in form_words().get(form, ())]
    return form_words()[forms[-1]][key]["label"] if forms else _labels().get(key)


@cache
def _labels() -> dict[str, str]:
    forms = reversed(form_words().values())
    return {key: words["label"] for form in forms for key, words in form.items()}


def _value(written: str) -> str:
    return _WORDS.get(written, written.strip('"').replace("_", " "))
