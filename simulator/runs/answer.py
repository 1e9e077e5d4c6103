"""What every result has in common: it shows itself, and saves itself as a page or a table."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from simulator.files.csv_writing import check_table, write_csv
from simulator.files.saving import check_page, saving
from simulator.model.scenario import Scenario


class Answer:
    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        raise NotImplementedError

    def tidy(self) -> Iterator[pd.DataFrame]:
        """What `--out` writes: one table with a row an observation, in as many parts as keep memory flat."""
        raise NotImplementedError

    def to_csv(self, path: str | PathLike[str], force: bool = False) -> None:
        """An earlier table of figures is replaced, but a roster or any other file only with `force`."""
        check_table(Path(path), force)
        write_csv(self.tidy(), path)

    def report(self, path: str | PathLike[str], force: bool = False) -> None:
        """Writes one HTML page, which needs no network. Without `force` it replaces only an earlier page."""
        from simulator.reports.page import as_page

        check_page(Path(path), force)
        page = as_page(self)
        with saving(path, overwrite=True) as file:
            file.write(page)

    def __repr__(self) -> str:
        from simulator.reports.show import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from simulator.reports.show import as_html

        return as_html(self)


def provenance(scenario: Scenario, seed: int) -> dict[str, Any]:
    """What lies behind a figure."""
    return {
        "ruleset": scenario.ruleset,
        "seed": seed,
        "captains": {combatant.name: combatant.captain.name for combatant in scenario.combatants},
        "rules": scenario.rules.in_play(scenario.ruleset),
        "set": scenario.changes.unlisted,
    }
