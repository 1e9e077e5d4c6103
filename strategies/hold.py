"""The baseline `hold`: after the ship has coasted or drifted, fire what bears at the nearest enemy."""

from strategies.bridge import Bridge, distance_to, facings_on, may
from strategies.compiled import NOBODY, kernel
from strategies.gunnery import in_reach
from strategies.hands import assign, best_worker
from strategies.lots import draw
from strategies.orders import Job, add_order


@kernel
def fire_at_nearest(bridge: Bridge) -> None:
    """The best gunner takes the highest mean damage."""
    vessel, loaded = bridge.vessel, bridge.outlook.loaded
    while may(bridge, Job.FIRE):
        slot, best = best_worker(bridge, bridge.command.gunners), NOBODY
        for index in range(vessel.battery_count):
            if loaded[index] > 0 and (
                best == NOBODY or vessel.batteries[index].mean_damage > vessel.batteries[best].mean_damage
            ):
                best = index
        if best == NOBODY or (slot == NOBODY and not vessel.creature):
            return
        target = draw_target(bridge, best, True)
        loaded[best] = 0 if target == NOBODY else loaded[best] - 1
        if target != NOBODY and vessel.creature:
            add_order(bridge.orders, Job.FIRE, NOBODY, 1, best, target)
        elif target != NOBODY:
            assign(bridge, Job.FIRE, slot, 1, best, target)


@kernel
def draw_target(bridge: Bridge, index: int, nearest_only: bool) -> int:
    """By lot, from the enemies that a battery can reach; or NOBODY."""
    battery = bridge.vessel.batteries[index]
    target, nearest, ties = NOBODY, battery.long_range, 0
    for position in range(bridge.side.enemy_count):
        enemy = bridge.side.enemies[position]
        distance = distance_to(bridge, enemy)
        if distance <= nearest and in_reach(battery, facings_on(bridge, enemy), distance, nearest):
            if nearest_only and distance < nearest:
                nearest, ties = distance, 0
            ties += 1
            if ties == 1 or draw(bridge.outlook.lots, ties) == 0:
                target = enemy
    return target
