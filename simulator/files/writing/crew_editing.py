"""Puts characters into a ship's crew, among the keys of a roster, a scenario or a yard."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from simulator.common.mistakes import InputError, hint, validated
from simulator.files.kinds import Kind
from simulator.files.links import file_named, links_in
from simulator.files.roster import Roster, stock_fleet
from simulator.files.toml_file import Keys, read_toml
from simulator.files.writing.door import Destination
from simulator.files.writing.roster_editing import as_written
from simulator.files.writing.ship_blocks import HOLD_SHIPS, add_block, block_named, blocks_in
from simulator.files.writing.toml_editing import Inline
from simulator.model.fields import RULESETS, same_name
from simulator.model.people.crew import Crew
from simulator.model.ship import Ship

# These are the game master's to set, and no character's file has them, so an entry that is replaced keeps them.
_OWN_KEYS = ("station", "officer", "independent", "haki", "energy", "traits", "technique")


def crew_destination(path: Path) -> Destination:
    """Returns where a crew is saved. Adding to the file is what was asked for, so it needs no --force."""
    return Destination(path, Kind.ROSTER, True, edits=HOLD_SHIPS, is_result=False)


def block_to_board(keys: Keys, name: str, roster: Roster, path: Path | None) -> tuple[Keys, str]:
    """Returns the ship's block, and where she was copied from if the keys lacked her."""
    if block := block_named(keys, name):
        return block, ""
    if path and name not in roster:
        _check_not_linked(keys, name, path)
    if ship := roster.get(name) or stock_fleet().get(name):
        return add_block(keys, "ship", as_written(ship)), ship.origin.source
    known = [*(str(block.get("name")) for block in blocks_in(keys, "ship")), *roster, *stock_fleet()]
    places = [str(place) for place in (path, roster.source) if place] + ["the stock fleet"]
    raise InputError(
        f'there is no ship named "{name}" in {" or ".join(places)}. {hint(name, known)} '
        "For a ship of your own, give her file to --write, or to --roster to copy her from it."
    )


def _check_not_linked(keys: Keys, name: str, path: Path) -> None:
    """Refuses a ship that a fight takes from another file, since a copy would hide her."""
    for owner, key in links_in(keys):
        linked = file_named(path.resolve().parent, owner[key])
        if linked.suffix == ".toml" and linked.is_file() and block_named(read_toml(linked), name):
            raise InputError(f"{path}: its {name} is kept in {owner[key]}. Give that file to --write.")


def ship_of(block: Keys) -> Ship:
    """Returns the ship of a block, without a yard's mounts, or refuses her."""
    own = {key: value for key, value in block.items() if key != "mounts"}
    return validated(Ship, own, f'ship "{block.get("name")}"')


def take_aboard(block: Keys, entries: Sequence[Keys]) -> list[str]:
    """Adds entries to her crew under both rulesets, each in place of any namesake. Returns the names so replaced."""
    ship = ship_of(block)
    if any(ship.under(ruleset).is_creature for ruleset in RULESETS):
        raise InputError(f"{ship.name} is a creature, and has no crew. Choose a ship.")
    # A crew that is not stated follows the guns, which may differ by ruleset.
    for ruleset in RULESETS if "crew" not in block else ():
        if "crew" not in block.get(ruleset, {}) and (hands := ship.under(ruleset).hands) != ship.hands:
            block.setdefault(ruleset, {})["crew"] = hands
    block.setdefault("crew", ship.hands)
    names = [validated(Crew, entry).name for entry in entries]
    replaced = []
    for table in (table for table in (block, *(block.get(ruleset, {}) for ruleset in RULESETS)) if "crew" in table):
        if not isinstance(table["crew"], list):
            table["crew"] = [{"name": "Sailor", "count": int(table["crew"])}]
        replaced += [name for name, own in zip(names, entries, strict=True) if _put(table["crew"], name, own)]
    ship_of(block)
    return list(dict.fromkeys(replaced))


def _put(crew: list[Keys], name: str, entry: Keys) -> bool:
    """Puts the entry after the players and the named hands at the head of the list, since the first is captain."""
    entry = _on_few_lines(entry)
    for at, old in enumerate(crew):
        if same_name(str(old.get("name", "")), name) and old.get("count", 1) == 1:
            crew[at] = entry | {key: old[key] for key in _OWN_KEYS if key in old}
            return True
    ranks = (
        at for at, old in enumerate(crew) if "name" not in old or old.get("count", 1) != 1 or old["name"] == "Sailor"
    )
    players = (at + 1 for at, old in enumerate(crew) if old.get("player"))
    crew.insert(max([next(ranks, len(crew)), *players]), entry)
    return False


def _on_few_lines(entry: Keys) -> Keys:
    def inline(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(inline, value))
        return Inline(value) if isinstance(value, dict) else value

    return {key: inline(value) for key, value in entry.items()}
