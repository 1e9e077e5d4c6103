"""Lays out imported characters, so that each figure can be held against the player's own sheet."""

from simulator.model.people.crew import Crew
from simulator.model.people.skills import Attack, Boon, Heal, Reaction, Skill
from simulator.reports.sheets.sheet import Sheet, Table, sheet_of
from simulator.studies.enlisting import Enlisted


@sheet_of.register
def _(enlisted: Enlisted) -> Sheet:
    party = [character.crew for character in enlisted.characters]
    figures = [[crew.name, str(crew.hp), str(crew.ac), str(crew.attack_rolls), _extras(crew)] for crew in party]
    skills = [[crew.name, own.name, _effect(own), _cost(own)] for crew in party for own in crew.skills.values()]
    tables = [
        Table("Characters", ["Name", "Hit points", "AC", "Attacks", "Also"], figures, words=(0, 4)),
        Table("What is played", ["Who", "What", "Effect", "Takes"], skills, words=(0, 1, 2, 3)),
    ]
    behind = [] if enlisted.written else ["Nothing was written. Save her with --write FILE.toml."]
    return Sheet("Imported characters", enlisted.verdict, tables, enlisted.remarks, behind)


def _extras(crew: Crew) -> str:
    extras = [f"slots {'/'.join(map(str, crew.slots))}"] * bool(crew.slots)
    extras += [f"surges {crew.surges}"] * bool(crew.surges)
    extras += [f"{crew.once_a_turn} once a turn"] * bool(crew.once_a_turn.mean)
    return ", ".join(extras + [f"resists {kind}" for kind in crew.resists])


def _effect(skill: Skill) -> str:
    match skill:
        case Attack():
            roll = "always hits" if skill.to_hit == "always" else f"{skill.bonus:+}"
            aim = roll if skill.save_dc is None else f"DC {skill.save_dc} {skill.save}"
            many = max(skill.rolls or 1, skill.targets)
            return (
                f"{aim}, {skill.damage}"
                + f", {many} {'targets' if skill.save_dc else 'times'}" * (many > 1)
                + f", {skill.range} ft" * bool(skill.range)
            )
        case Heal():
            return f"heals {'self ' * skill.on_self}{skill.amount}"
        case Boon():
            return f"{skill.dice} to the rolls of {skill.targets}"
    return f"{skill.ac:+} AC" if isinstance(skill, Reaction) and skill.ac else "halves damage"


def _cost(skill: Skill) -> str:
    costs = ["reaction"] * isinstance(skill, Reaction) + ["bonus action"] * skill.is_bonus
    costs += [f"level {skill.level} slot"] * bool(skill.level)
    return ", ".join(costs + [f"{skill.uses} a {skill.rest} rest"] * (skill.uses is not None))
