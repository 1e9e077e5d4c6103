"""Plays a range of engagements."""

from simulator.core.jit.kernels import entry
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.ending import is_over
from simulator.engine.damage.death_saves import save_to_the_end
from simulator.engine.play.rounds import is_paused, play_round
from simulator.engine.play.rows import (
    Counts,
    Lots,
    Sums,
    enter_end,
    enter_luck,
    enter_players,
    enter_round,
    enter_start,
    note_standings,
)
from simulator.engine.play.scripted import rewind
from simulator.engine.play.snapshot import Snapshot, restore, save
from simulator.engine.play.stalls import count_at_half_time, count_at_limit
from simulator.engine.play.start import begin_engagement, seed_dice
from simulator.engine.play.voyage import keep_stores
from simulator.engine.state.endings import End
from simulator.engine.state.log import Event, log_values
from simulator.engine.state.world import World
from strategies import captain
from strategies.memory import Memory
from strategies.planning.plans import Plans

SAME_DICE = -1  # as a seed: a snapshot is played on with the dice that it has


@entry
def play_batch(
    world: World,
    plans: Plans,
    memory: Memory,
    snapshot: Snapshot,
    seed: int,
    first: int,
    outcomes: Counts,
    fates: Counts,
    totals: Sums,
    curves: Sums,
    late: Counts,
    people: Lots,
) -> None:
    """Plays one engagement for each row of `outcomes`, numbered from `first`.

    If `snapshot` is taken, each goes on from there. If the world pauses, the fight is saved into it if wanted.
    `fates` has as many rows, or just one if they are not wanted. The members of the panel of captains take the
    engagements in turn, and `totals` is by (member, `Sum`, ship, column of a fate).
    `curves` is by (member, ended, round, ship, column): the sums of `Curve`, then a histogram of hull.
    A finished fight is also entered under `ended`, in its last round, so that it can be carried forward.
    `late` is by (engagement, ship, `Late`), and has meaning only for fights that reach the round limit.
    `people` is by (engagement, player, column of a lot).
    """
    fight, rows = world.fight, fates.shape[0] == outcomes.shape[0]
    for row in range(outcomes.shape[0]):
        member = (first + row) % totals.shape[0]
        world.script.position, world.script.row = 0, first + row
        if world.on_a_voyage:
            world.voyage.row = row
            if not world.voyage.voyagers[row].goes_on:
                continue
        if snapshot.taken:
            restore(world, memory, snapshot)
            if seed != SAME_DICE:
                seed_dice(world, memory, seed, first + row)
        else:
            begin_engagement(world, plans, memory, seed, first + row)
        if rows:
            enter_start(world, plans.captain_plans[0].first_enemy, outcomes[row])
        while True:
            enter_round(world, curves[member], 0)
            if rows:
                note_standings(world, outcomes[row])
            if is_over(world) or is_paused(world) or world.cancelled:
                break
            if fight.round_number == world.rules.max_rounds // 2:
                count_at_half_time(world, late[row])
            play_round(world, plans, memory)
        if world.scripted and world.script.halted:
            rewind(world)
            return
        if world.pause_at != NOBODY and snapshot.is_wanted:
            save(world, memory, snapshot)
        if world.cancelled:
            return
        if not is_over(world):
            continue
        if fight.ending == End.ROUND_LIMIT:
            count_at_limit(world, late[row])
        enter_round(world, curves[member], 1)
        if world.counts_luck:
            enter_luck(world, captain.end_engagement(plans, memory, world.observation), outcomes[row])
        if world.count.players > 0:
            save_to_the_end(world)
            enter_players(world, people[row])
        if world.on_a_voyage:
            keep_stores(world)
        log_values(world.log, Event.END, NOBODY, NOBODY, NOBODY, (fight.ending, fight.winner))
        enter_end(world, memory, outcomes[row], fates[row if rows else 0], totals[member], rows)
