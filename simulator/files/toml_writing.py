"""Writes doctrines and rosters as TOML."""

import tomlkit

from strategies.doctrine import Doctrine, Stance, built_in_doctrines, built_in_text


def doctrine_text(doctrine: Doctrine) -> str:
    """A built-in captain's own file, with its comments; for any other, every key."""
    if built_in_doctrines().get(doctrine.name) == doctrine:
        return built_in_text(doctrine.name)
    keys = doctrine.model_dump(mode="json", by_alias=True)
    phases = [
        {
            key: value
            for key, value in phase.items()
            if (key not in Stance.model_fields and value) or value != keys.get(key, value)
        }
        for phase in keys.pop("phase")
    ]
    tables = [{key: "never" if value is None else value for key, value in table.items()} for table in (keys, *phases)]
    top = {key: tables[0].pop(key) for key in ("name", "about", "manner", "foresight", "patience")} | tables[0]
    return tomlkit.dumps(top | ({"phase": tables[1:]} if phases else {}))
