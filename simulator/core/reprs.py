"""Gives models a short repr for people, and keeps the whole one for the keys of what is stored."""

from contextvars import ContextVar
from typing import Any

LONGEST = 240
MOST_NAMED = 6

_is_whole = ContextVar("is_whole", default=False)


def whole_repr(value: object) -> str:
    """Returns a repr in which every model shows every field, so that it differs for unlike values."""
    token = _is_whole.set(True)
    try:
        return repr(value)
    finally:
        _is_whole.reset(token)


def shortened(text: str, most: int = LONGEST) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rpartition(' ')[0]} …"


class ShortRepr:
    """This base of a pydantic model shows the fields that are not at their defaults, and its parts by name."""

    __slots__ = ()

    def __repr__(self) -> str:
        if _is_whole.get():
            return super().__repr__()
        model: Any = self
        fields = ((name, field, getattr(self, name)) for name, field in type(model).model_fields.items())
        shown = (
            f"{name}={_brief(value)}"
            for name, field, value in fields
            if field.repr and value != field.default and name not in ("about", "momentum", "station")
        )
        return f"{type(self).__name__}({shortened(', '.join(shown))})"

    def __str__(self) -> str:
        return repr(self)


def _brief(value: Any) -> str:
    if type(value) is tuple:
        return f"[{', '.join([*map(_brief, value[:MOST_NAMED]), *['…'] * (len(value) > MOST_NAMED)])}]"
    if isinstance(value, ShortRepr):
        return getattr(value, "name", "") or type(value).__name__
    return repr(value) if isinstance(value, str) else str(value)
