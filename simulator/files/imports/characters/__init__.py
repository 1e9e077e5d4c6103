"""Reads player characters from Foundry and D&D Beyond files, each as one entry of a crew."""

from pathlib import Path

from simulator.common.mistakes import InputError
from simulator.core import limits
from simulator.files.imports.characters import beyond_powers, foundry_powers
from simulator.files.imports.characters.entry import Character, character_of
from simulator.files.imports.exports.document import is_character, records_in
from simulator.files.imports.exports.foundry_rolls import type_of
from simulator.files.imports.exports.picking import in_words


def read_characters(path: Path) -> list[Character]:
    """Returns the characters in a file. One of another format, or with only ships, has none."""
    if path.suffix.lower() not in (".json", ".yml", ".yaml"):
        return []
    characters, where = [], f"{path}: "
    try:
        records = list(filter(is_character, records_in(path)))
        if len(records) > limits.PLAYERS:
            raise InputError(f"it holds more than {limits.PLAYERS} characters, which is the limit.")
        for record in records:
            where = f'{path}: character "{in_words(record.get("name"))[:80]}": '
            reader = foundry_powers if type_of(record) == "character" else beyond_powers
            characters.append(character_of(reader.read(record)))
    except InputError as mistake:
        raise InputError(where + str(mistake).removeprefix(f"{path}: ")) from None
    return characters
