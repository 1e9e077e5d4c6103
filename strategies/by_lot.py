"""The baseline `random`: chance picks the move, and each hand's job."""

from strategies.boarding import best_blow, feet_between, gap_between, rating_of
from strategies.bridge import Bridge
from strategies.chart import END
from strategies.compiled import NOBODY, kernel, leaf, rare
from strategies.hands import assign, assign_one, best_worker, damage_taken
from strategies.hazards import hazard_at, map_hazards, wake_of
from strategies.heroes import launcher
from strategies.hold import draw_target
from strategies.limits import LONGEST_MOVE
from strategies.lots import draw
from strategies.orders import CAPTAIN, Job, add_order

OPEN_JOBS = 8  # about how many are open to a hand, for the jobs that are drawn earlier in the round


@leaf
def _one_in(bridge: Bridge, choices: int) -> bool:
    return draw(bridge.outlook.lots, choices) == 0


@kernel
def _draw_hand(bridge: Bridge, officer: bool) -> int:
    """Each idle hand who could do an early job has a chance to draw it. The slot of the first who does, or NOBODY."""
    vessel = bridge.vessel
    for slot in range(0 if bridge.outlook.captain_works else 1, vessel.slot_count):
        for _ in range(bridge.outlook.idle[slot] if vessel.ratings[slot].officer or not officer else 0):
            if _one_in(bridge, OPEN_JOBS):
                return slot
    return NOBODY


@rare
def declare(bridge: Bridge) -> None:
    bridge.orders.push = bridge.outlook.may_push and _one_in(bridge, OPEN_JOBS)
    helmsman = best_worker(bridge, bridge.command.helmsmen)
    if helmsman != NOBODY:
        bridge.outlook.idle[helmsman] -= 1
    captain_draws = bridge.outlook.idle[CAPTAIN] > 0 and not bridge.outlook.captain_works and _one_in(bridge, 3)
    bridge.orders.lookout = CAPTAIN if captain_draws else _draw_hand(bridge, False)
    bridge.orders.hang_back = _one_in(bridge, 2)


@rare
def make_sail(bridge: Bridge) -> None:
    if not bridge.chart.stations:
        assign_one(bridge, Job.STEER, bridge.outlook.controller)
        assign_one(bridge, Job.FULL_SPEED, _draw_hand(bridge, True))
        return
    helmsman = best_worker(bridge, bridge.command.helmsmen)
    if helmsman != NOBODY:
        bridge.outlook.idle[helmsman] -= 1
        assign_one(bridge, Job.WINCH, _draw_hand(bridge, False))
        bridge.outlook.idle[helmsman] += 1
        assign_one(bridge, Job.STEER, helmsman)
        assign_one(bridge, Job.RIG, _draw_hand(bridge, False))


@kernel
def draw_move(bridge: Bridge) -> None:
    """Sailing into something is legal; swinging a hull into it is not."""
    chart, offer, vessel = bridge.chart, bridge.outlook.offer, bridge.vessel
    if vessel.creature:
        _draw_strokes(bridge)
        return
    map_hazards(bridge, vessel.speed + 3 if vessel.length > 1 else 0)
    while offer.spaces != 0:
        seen = 0
        for spaces in range(LONGEST_MOVE + 1):
            if (offer.spaces >> spaces) & 1:
                count = (
                    chart.moves_end[spaces, offer.turn_limit if spaces > 0 or chart.pivots else 0]
                    - chart.first_move[spaces]
                )
                seen += count
                lot = draw(bridge.outlook.lots, seen)
                if lot < count:
                    bridge.orders.move = chart.first_move[spaces] + lot
        wake, legal = wake_of(bridge, bridge.orders.move, END), True
        for position in range(wake.count):
            entered = wake.spaces[position]
            legal = legal and not (entered.swinging and hazard_at(bridge.notes, entered.x, entered.y) != NOBODY)
        if legal:
            return


@leaf
def _draw_strokes(bridge: Bridge) -> None:
    sea, speed = bridge.sea, bridge.vessel.speed
    map_hazards(bridge, speed)
    x = y = bridge.orders.stroke_count = 0
    for _ in range(draw(bridge.outlook.lots, speed + 1)):
        heading = draw(bridge.outlook.lots, sea.headings)
        if hazard_at(bridge.notes, x + sea.step_x[heading], y + sea.step_y[heading]) == NOBODY:
            x, y = x + sea.step_x[heading], y + sea.step_y[heading]
            bridge.orders.strokes[bridge.orders.stroke_count] = heading
            bridge.orders.stroke_count += 1


@kernel
def draw_jobs(bridge: Bridge) -> None:
    """After the move. The captain draws last, so that there is someone to encourage."""
    chart, vessel = bridge.chart, bridge.vessel
    for slot in range(vessel.slot_count - 1, -1, -1):
        for _ in range(bridge.outlook.idle[slot]):
            works = slot != CAPTAIN or bridge.outlook.captain_works
            last = bridge.orders.items[max(bridge.orders.count - 1, 0)]
            supportable = chart.stations and bridge.orders.count > 0 and last.job != Job.CROSS
            battery, target = _draw_shot(bridge, True)
            idle_battery = _draw_shot(bridge, False)[0]
            skill, deck = _draw_strike(bridge, slot, bridge.outlook.armed[slot], bridge.me)
            alongside = _draw_deck(bridge, bridge.me) if chart.stations else NOBODY
            open_jobs = int(works and battery != NOBODY) << Job.FIRE.value
            open_jobs |= int(works and chart.readying and idle_battery != NOBODY) << Job.READY.value
            open_jobs |= (
                int(works and bridge.outlook.carpenters_left > 0 and damage_taken(bridge) > 0) << Job.REPAIR.value
            )
            open_jobs |= (
                int(chart.officers and vessel.ratings[slot].officer and not bridge.outlook.braced) << Job.BRACE.value
            )
            open_jobs |= int(skill != NOBODY) << Job.STRIKE.value
            open_jobs |= int(alongside != NOBODY) << Job.CROSS.value
            open_jobs |= int(supportable and last.helper == NOBODY) << Job.HELP.value
            open_jobs |= int(supportable and slot == CAPTAIN) << Job.MORALE.value
            job = _draw_bit(bridge, open_jobs & ~bridge.command.banned)
            if job == Job.FIRE or job == Job.READY:
                battery = battery if job == Job.FIRE else idle_battery
                bridge.outlook.loaded[battery] -= 1
                assign(bridge, Job.FIRE if job == Job.FIRE else Job.READY, slot, 1, battery, max(target, 0))
            elif job == Job.REPAIR:
                bridge.outlook.carpenters_left -= 1
                assign_one(bridge, Job.REPAIR, slot)
            elif job == Job.BRACE:
                bridge.outlook.braced = True
                assign_one(bridge, Job.BRACE, slot)
            elif job == Job.STRIKE:
                assign(bridge, Job.STRIKE, slot, 1, 0, deck).skill = skill
            elif job == Job.CROSS:
                assign(bridge, Job.CROSS, slot, 1, 0, alongside)
            elif job == Job.HELP:
                last.helper = slot
            elif job == Job.MORALE:
                last.morale = True


@kernel
def draw_deck_change(bridge: Bridge) -> None:
    """An independent stays, swings or is launched."""
    person = bridge.outlook.person
    rating, target = (bridge.vessel.ratings[person.slot], draw(bridge.outlook.lots, bridge.chart.combatants))
    if target == person.deck or bridge.side.foes[target] == 0:
        return
    battery = launcher(bridge, rating, 1 << 30, target) if person.deck == bridge.me else NOBODY
    if feet_between(bridge, person.deck, target) <= rating.swing_feet:
        add_order(bridge.orders, Job.SWING, person.slot, 1, 0, target)
    elif battery != NOBODY:
        add_order(bridge.orders, Job.LAUNCH, person.slot, 1, battery, target)


@kernel
def draw_action(bridge: Bridge) -> None:
    """A hand who acts alone draws one of its techniques or a strike."""
    person, vessel, me = bridge.outlook.person, bridge.vessel, bridge.ship
    rating = vessel.ratings[person.slot]
    lot = draw(bridge.outlook.lots, rating.technique_count + 1)
    if lot < rating.technique_count and person.deck == bridge.me and not bridge.chart.stations:
        spell, battery = (
            vessel.spells[rating.techniques[lot]],
            draw(bridge.outlook.lots, max(vessel.battery_count, 1)),
        )
        taken = (vessel.battery_count == 0 or bridge.outlook.infusable[battery] == 0, me.barrier, me.fair_wind)[
            spell.kind
        ]
        if spell.usable and spell.cost <= person.energy and not taken:
            add_order(bridge.orders, Job.CAST, person.slot, 1, battery, bridge.me).skill = lot
            return
    skill, deck = _draw_strike(bridge, person.slot, person.armed, person.deck)
    if skill != NOBODY:
        add_order(bridge.orders, Job.STRIKE, person.slot, 1, 0, deck).skill = skill


@leaf
def _draw_bit(bridge: Bridge, bits: int) -> int:
    drawn, seen = NOBODY, 0
    for bit in range(Job.MORALE.value + 1):
        seen += (bits >> bit) & 1
        if (bits >> bit) & 1 and _one_in(bridge, seen):
            drawn = bit
    return drawn


@kernel
def _draw_shot(bridge: Bridge, aimed: bool) -> tuple[int, int]:
    """A loaded battery that has a target, and that target; or one that has none."""
    drawn, mark, seen = NOBODY, NOBODY, 0
    for battery in range(bridge.vessel.battery_count):
        target = draw_target(bridge, battery, False)
        if bridge.outlook.loaded[battery] > 0 and (target != NOBODY) == aimed:
            seen += 1
            if _one_in(bridge, seen):
                drawn, mark = battery, target
    return drawn, mark


@kernel
def _draw_strike(bridge: Bridge, slot: int, armed: int, deck: int) -> tuple[int, int]:
    """An attack, and a deck with enemies that it reaches."""
    drawn, mark, seen = NOBODY, NOBODY, 0
    for target in range(bridge.chart.combatants):
        if bridge.side.foes[target] > 0:
            feet = feet_between(bridge, deck, target)
            skill = best_blow(bridge.chart, bridge.me, rating_of(bridge, slot), armed, target, feet, False)[0]
            seen += int(skill != NOBODY)
            if skill != NOBODY and _one_in(bridge, seen):
                drawn, mark = skill, target
    return drawn, mark


@leaf
def _draw_deck(bridge: Bridge, deck: int) -> int:
    for other in range(bridge.chart.combatants):
        if bridge.side.foes[other] > 0 and gap_between(bridge, deck, other) == 1:
            return other
    return NOBODY
