"""Reads files into the model, with one module for each format."""

from collections.abc import Iterable
from pathlib import Path

from simulator.files import roster
from simulator.files.ruleset import read_ruleset
from simulator.model import scenario as fights
from simulator.model.rules.ruleset import plug_in_reader
from simulator.model.ship import Ship


# The writers are slow to import, so that waits until one is needed.
def _write_scenario(scenario: fights.Scenario, path: Path, force: bool) -> None:
    from simulator.files.writing.scenario_writing import write_scenario

    write_scenario(scenario, path, force)


def _write_ships(ships: Iterable[Ship], path: Path, force: bool) -> None:
    from simulator.files.writing.roster_editing import save_ships

    save_ships(ships, path, force)


plug_in_reader(read_ruleset)
fights.plug_in_writer(_write_scenario)
roster.plug_in_writer(_write_ships)
