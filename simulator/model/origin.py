"""Where a ship came from, which every answer that uses it repeats."""

from dataclasses import dataclass, field
from pathlib import Path

STOCK = "the stock fleet"
NO_CREW = "it states no crew, so it has hands for its largest broadside, a helmsman and a captain"


@dataclass(frozen=True)
class Origin:
    """It is only for telling the user: ships that play alike stay equal."""

    source: str = field(default="Python", compare=False)  # as an answer names it
    path: Path | None = field(default=None, compare=False)  # of the user's own file
    remarks: tuple[str, ...] = field(default=(), compare=False)  # what was assumed, converted or dropped
