"""Lists what the page offers, whatever the folder holds: stock ships, captains, rules, and each form's fields."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import PydanticUndefined

import simulator as sim
from simulator.common.mistakes import keys_of
from simulator.common.questions import QUESTIONS
from simulator.common.words import capital
from simulator.files.roster import stock_fleet
from simulator.files.ruleset import library
from simulator.files.scenario import CombatantBlock
from simulator.model.effect import Effect
from simulator.model.map.goals import Goal, Zone
from simulator.model.map.places import Obstacle
from simulator.model.people.crew import Crew, Saves
from simulator.model.people.skills import Attack, Boon, Heal, Reaction, Technique
from simulator.model.rules.house_rules import RULINGS, UNCLEAR, HouseRules, choices
from simulator.model.rules.ruleset import RulesetFile
from simulator.model.setting import Setting, Stage
from simulator.model.ship import ONLY_UNDER, Design
from simulator.model.weapon import Shot, Weapon
from simulator.workbench.fields import form_words
from simulator.workbench.views import ship_card

HERE = Path(__file__).parent
MODELS: dict[str, type[BaseModel]] = {
    "ship": Design, "weapon": Weapon, "shot": Shot, "crew": Crew, "attack": Attack, "heal": Heal,
    "boon": Boon, "reaction": Reaction, "saves": Saves, "technique": Technique,
    "effect": Effect, "combatant": CombatantBlock, "obstacle": Obstacle, "zone": Zone,
    "goal": Goal, "fight": Setting, "stage": Stage, "state": CombatantBlock, "ruleset": RulesetFile,
}  # fmt: skip


@cache
def catalogue() -> dict[str, Any]:
    forms = {
        form: [_field(MODELS[form], key, own) for key, own in fields.items()] for form, fields in form_words().items()
    }
    rulesets = [
        {"name": name, "title": file.name, "base": file.base, "about": file.about}
        | {"text": library()[name].read_text("utf-8")}
        for name, file in sim.rules().library.items()
    ]
    return {
        "stock": list(map(ship_card, stock_fleet().values())),
        "captains": sim.captains().frame.to_dict("records"),
        "rulesets": rulesets,
        "forms": forms | {"rules": list(map(_rule, RULINGS))},
        "questions": [form._asdict() | {"command": name} for name, each in QUESTIONS.items() for form in each.forms],
        "starters": {path.stem: path.read_text("utf-8") for path in (HERE / "starters").glob("*.toml")},
    }


def _field(model: type[BaseModel], key: str, words: dict[str, Any]) -> dict[str, Any]:
    """Returns a form's field. Its type and default come from the model, and its words from `fields.toml`."""
    field = model.model_fields[keys_of(model)[key]]
    kinds = list(_kinds_in(field.annotation))
    options = [word for kind in kinds if get_origin(kind) is Literal for word in get_args(kind)]
    is_list = any(get_origin(kind) is tuple for kind in kinds)
    kind = "switch" if bool in kinds else "text" if str in kinds else "number" if {int, float} & {*kinds} else "typed"
    default = None if field.default is PydanticUndefined else field.default
    return {
        "key": key,
        "kind": ("several" if is_list else "choice") if options else kind,
        "choices": options,
        "default": default if isinstance(default, int | float | str | None) else str(default or ""),
        "only": ONLY_UNDER.get(key) if model is Design else None,
    } | words


def _kinds_in(annotation: Any) -> Iterator[Any]:
    yield annotation
    for inner in get_args(annotation) if get_origin(annotation) is not Literal else ():
        if isinstance(inner, type) or get_origin(inner):
            yield from _kinds_in(inner)


def _rule(name: str) -> dict[str, Any]:
    ruling = RULINGS[name]
    field = _field(HouseRules, name, {"label": ruling.question, "more": name not in UNCLEAR, "only": ruling.only})
    if field["kind"] == "choice" and bool in _kinds_in(HouseRules.model_fields[name].annotation):
        field["choices"] += [{"value": True, "label": "yes"}, {"value": False, "label": "no"}]
    takes = "" if field["kind"] in ("switch", "choice") else choices(name)
    return field | {"help": f"{capital(takes)}.".replace("follow dc", "follow the usual DC") * bool(takes)}
