"""What effects plainly allow, for the judging of a stalemate (B14).

An effect that hinders is taken to apply unless it cannot. One that helps counts only if it surely can.
"""

from tests.referee.changes import changed
from tests.referee.effects import those_on

DAMAGE_TYPES = {
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
}


def with_best_luck(figure, key, effects, is_sure, more_helps=True):
    changes = []
    for effect in (effect for effect in effects if key in effect.changes):
        change = effect.changes[key]
        change = change.fixed_at(change.added.most if more_helps else change.added.least)
        raises = change.added.flat > 0 or change.times > 1
        if raises != more_helps or is_sure(effect):
            changes.append(change)
    return max(changed(figure, changes), 0)


def is_unconditional(effect):
    return set(effect.conditions) <= {"round 1"}


def plain_speed(ship):
    return with_best_luck(ship.sheet.speed, "speed", those_on(ship.effects, "always"), is_unconditional)


def plain_threshold(ship):
    written, effects = ship.sheet.damage_threshold * ship.point, those_on(ship.effects, "always")
    return with_best_luck(written, "damage_threshold", effects, is_unconditional, more_helps=False)


def plain_damage(fight, points, attack, enemy, own=(), can_move=False):
    """The best of a load or a personal attack. A ship that can move may pick its aspect."""
    other_types = DAMAGE_TYPES - {attack.damage_type}
    effects = those_on(own, "attack") + those_on(enemy.effects, "defence")
    effects = [effect for effect in effects if not other_types & set(effect.conditions)]
    sure = {attack.damage_type, *(f"round {number}" for number in range(1, fight.setting.max_rounds + 1))}
    sure |= {"critical"} if attack.save_dc is None and attack.to_hit != "always" else set()
    aspects = ("into bow", "into side", "into stern") if can_move and not enemy.creature else (None,)
    return max(
        with_best_luck(points, "damage", effects, lambda effect, facts=sure | {aspect}: facts >= set(effect.conditions))
        for aspect in aspects
    )
