"""The `attack` and `defence` effects on one shot, blow or spell (X1 to X3)."""

from tests.referee.changes import changed, changes_to
from tests.referee.conditions import facts_of_shot, holds
from tests.referee.effects import those_on
from tests.referee.table.log import require


class Shot:
    """`origin` is the ship that fires, or the deck from which a person attacks. A person has no `own` effects."""

    def __init__(self, fight, origin, target, damage_type, own=(), critical=False):
        self.fight, self.origin, self.target, self.own = fight, origin, target, own
        self.damage_type = damage_type
        self.critical = {"critical"} if critical else set()
        self.facts = facts_of_shot(fight, origin, target, damage_type) | self.critical
        self.effects = self.effects_given(self.facts)

    def effects_given(self, facts):
        fight, origin, target = self.fight, self.origin, self.target
        attack = [effect for effect in those_on(self.own, "attack") if holds(fight, effect, origin, target, facts)]
        attack += [effect for effect in those_on(self.own, "always") if effect in origin.aims]
        return attack + [e for e in those_on(target.effects, "defence") if holds(fight, e, target, origin, facts)]

    def check_names(self, event):
        named, due = event.get("effects", ()), [effect.name for effect in self.effects]
        differing = [e for e in (*self.own, *self.target.effects) if (e.name in named) != (e.name in due)]
        by_aspect = any(word.startswith("into") for effect in differing for word in effect.conditions)
        require("X3" if by_aspect else "X1", sorted(named) == sorted(due), f"it meets {named}, where {due} are due")

    def has(self, edge):
        return any(effect.edge == edge for effect in self.effects)

    def aim(self, tray, bonus, in_force=()):
        changes = changes_to("to_hit", [*in_force, *self.effects])
        return changed(bonus, [change.rolled(tray, "aim") for change in changes])

    def damage(self, tray, points):
        doubled, at_creature = bool(self.critical) and self.fight.rules.critical_hits, self.target.creature
        changes = [change.rolled(tray, "effect", doubled, at_creature) for change in changes_to("damage", self.effects)]
        return max(changed(points, changes), 0)

    def technique_damage(self, points, damage_type):
        """It meets only the target's multipliers that name its damage type."""
        facts = facts_of_shot(self.fight, self.origin, self.target, damage_type) | self.critical
        naming = [
            effect for effect in those_on(self.effects_given(facts), "defence") if damage_type in effect.conditions
        ]
        return changed(points, [change.fixed_at(0) for change in changes_to("damage", naming)])
