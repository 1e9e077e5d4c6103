"""Changes a house rule, for `--rule` and `Scenario.set`."""

from typing import Any

from simulator.model.edits.relative import is_change, resolved
from simulator.model.rules.house_rules import HouseRules
from simulator.model.rules.ruleset import Edition


def changed_rule(edition: Edition, stated: dict[str, Any], name: str, value: Any) -> dict[str, Any]:
    if not (name in HouseRules.model_fields and is_change(f"rules.{name}", value)):
        return {name: value}
    return {name: resolved(name, value, rules_so_far(edition, stated).value_of(name))}


def rules_so_far(edition: Edition, stated: dict[str, Any]) -> HouseRules:
    return HouseRules.under(edition.base, dict(edition.stated_rules) | stated)
