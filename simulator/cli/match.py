"""From the words of a command line to a scenario."""

from pathlib import Path

from simulator.files.scenario import duel, load_scenario
from simulator.model.mistakes import InputError
from simulator.model.scenario import Scenario


def changes_from(rules: list[str] | None, sets: list[str] | None) -> dict[str, str]:
    changes = {}
    for option, prefix, example, pairs in (("--rule", "rules.", "arc=60", rules), ("--set", "", "Sloop.ac=15", sets)):
        for pair in pairs or ():
            key, equals, value = pair.rpartition("=")
            if not equals or not key.strip():
                raise InputError(f"{option} {pair}: expected a name and a value, as in {option} {example}.")
            changes[prefix + key.strip().removeprefix(prefix)] = value.strip().strip("\"'")
    return changes


def scenario_from(
    match: list[str], ruleset: str | None, roster: Path | None, captains: list[str] | None, changes: dict[str, str]
) -> Scenario:
    if len(match) == 2:
        return duel(*match, ruleset=ruleset or "station", roster=roster, captains=captains or None, changes=changes)
    if len(match) == 1 and (Path(match[0]).suffix or Path(match[0]).is_file()):
        return load_scenario(match[0], ruleset=ruleset, roster=roster, captains=captains or None, changes=changes)
    raise InputError(
        f"expected a scenario file or two ship names, but got: {' '.join(match)}. "
        'Put a name with spaces in quotes, as in "Bomb Ketch".'
    )
