"""One ship or creature in a fight, with its side, its captain and its start."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from simulator.core import limits
from simulator.model.fields import Block, Name, Whole
from simulator.model.mistakes import InputError, hint
from simulator.model.ship import Ship
from strategies.doctrine import Doctrine, built_in_doctrines

DEFAULT_CAPTAIN = "best"
PLAIN_CAPTAIN = "broadside"


def built_in_captain(name: str) -> Doctrine:
    captains = built_in_doctrines()
    if (doctrine := captains.get(name.strip().lower())) is None:
        raise InputError(f'there is no built-in captain "{name}". {hint(name, captains)}')
    return doctrine


def plain_captain(like: Doctrine) -> Doctrine:
    """`broadside`, without the stations that another goes without."""
    return built_in_captain(PLAIN_CAPTAIN).model_copy(update={"without": like.without})


def is_best(doctrine: Doctrine) -> bool:
    """Whatever it is called, and whichever stations it goes without."""
    best = built_in_captain(DEFAULT_CAPTAIN)
    return doctrine.model_copy(update={"name": best.name, "about": best.about, "without": ()}) == best


def _captain(value: Any) -> Any:
    return built_in_captain(value) if isinstance(value, str) else value


def _pair(value: Any) -> Any:
    pair = value.strip("[]() ").split(",") if isinstance(value, str) else value
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise ValueError("expected two whole numbers, as in [3, 4].")
    return pair


_Coordinate = Annotated[Whole, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Place = Annotated[tuple[_Coordinate, _Coordinate], BeforeValidator(_pair)]


class Start(Block):
    """How a combatant begins. What is left open is drawn anew for each engagement."""

    at: Place | None = None
    heading: Annotated[Whole, Field(ge=0, le=360), AfterValidator(lambda degrees: degrees % 360)] | None = None
    momentum: Annotated[Whole, Field(ge=0)] | None = None
    anchored: bool = False


class Combatant(Start):
    name: Name
    side: Name
    ship: Ship
    captain: Annotated[Doctrine, BeforeValidator(_captain)]
