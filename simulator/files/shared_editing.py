"""Saves an edit to an effect or a load that every ship has, in the scenario or the ruleset file that holds it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from simulator.files.own_results import is_own_result, record_result
from simulator.files.roster_document import RosterDocument, holds_ships
from simulator.files.saving import check_toml, saving
from simulator.files.toml_file import read_toml
from simulator.model.effect_changes import owner_in, with_part_changed
from simulator.model.mistakes import InputError, validated
from simulator.model.scenario import Scenario, Setting


def home_of_shared(scenario: Scenario, addresses: Sequence[str], path: Path, force: bool) -> Path:
    """The file that holds them, which is edited in place or copied to `path`. To be called before the long run."""
    check_toml(path, force)
    homes = {scenario.file if owner_in([scenario], address) else scenario.edition.file for address in addresses}
    if len(homes) > 1:
        raise InputError(f"{path}: some of these effects are the scenario's and some the ruleset's. Vary one kind.")
    if (home := homes.pop()) is None:
        raise InputError(f"{path}: an effect that every ship has is saved in its own file, and this one has none.")
    if holds_ships(path) and path.resolve() != home and not is_own_result(path):
        raise InputError(f"{path}: this effect is saved in {home.name} itself, or in a new file.")
    return home


def write_shared_edits(
    scenario: Scenario, addresses: Sequence[str], changes: Mapping[str, Any], path: Path, force: bool
) -> None:
    home = home_of_shared(scenario, addresses, path, force)
    document, data = RosterDocument.read(home), read_toml(home)
    old = new = validated(Setting, {key: data.get(key, ()) for key in ("effect", "shot")}, str(home))
    for address, value in changes.items():
        name, _, key = address.rpartition(".")
        new = with_part_changed(new, name, key, value)
    document.edit_top(old, new)
    document.move(home.parent, path.resolve().parent)
    is_result = path.resolve() != home or is_own_result(path)
    with saving(path, force) as file:
        file.write(document.text())
    if is_result:
        record_result(path)
