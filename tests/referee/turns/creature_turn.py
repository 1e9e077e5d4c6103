"""A sea creature's turn (P6)."""

from tests.referee.ending import enter_zone
from tests.referee.gunnery import fire, man_gun, set_off_readied_shots, shot_comes, take_shot
from tests.referee.table.log import agree, require


def creature_turn(fight, creature):
    bite(fight, creature)
    swum, speed = 0, fight.speed(creature)
    while creature.in_fight and (step := fight.log.take_if("step", actor=creature.name, cause="swim")):
        swum += 1
        there = step["x"], step["y"]
        require("P6", swum <= speed, f"{creature.name} swims further than its speed")
        require("P6", fight.grid.distance(creature.at, there) == 1, f"{creature.name} skips a space")
        require("P6", not fight.holders({there}), f"{creature.name} swims into a held space")
        agree("P6", step, heading=0)
        creature.at = there
        enter_zone(fight, creature)
        set_off_readied_shots(fight, creature)
    bite(fight, creature)


def bite(fight, creature):
    while creature.in_fight and shot_comes(fight.log):
        event, saves = take_shot(fight.log)
        agree("P6", event, actor=creature.name, readied=False)
        gun = creature.gun(event)
        man_gun(fight, creature, gun, event)
        fire(fight, creature, gun, None, event, saves)
