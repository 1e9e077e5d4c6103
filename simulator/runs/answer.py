"""What every result has in common: it shows itself in a terminal and in a notebook."""

from typing import Any

from simulator.model.scenario import Scenario


class Answer:
    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        raise NotImplementedError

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
    }
