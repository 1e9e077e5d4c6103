"""The baseline `random`: one hand steers a legal move drawn by lot, and each of the others draws an open job."""

from strategies.boarding import best_blow, feet_between, gap_between, rating_of
from strategies.compiled import NOBODY, kernel, leaf
from strategies.hands import assign, assign_one, best_worker, damage_taken
from strategies.hazards import hazard_at, map_hazards
from strategies.heroes import launcher
from strategies.hold import draw_target
from strategies.limits import LONGEST_MOVE
from strategies.lots import draw
from strategies.notes import Notes
from strategies.orders import CAPTAIN, Job, Orders, add_order
from strategies.outlook import Outlook
from strategies.plans import Plans
from strategies.wake import trace

OPEN_JOBS = 8  # about how many are open to a hand, for the jobs that are drawn earlier in the round


@leaf
def _one_in(outlook: Outlook, choices: int) -> bool:
    return draw(outlook.lots, choices) == 0


@kernel
def _draw_hand(plans: Plans, outlook: Outlook, officer: bool) -> int:
    """Each idle hand who could do an early job has a chance to draw it. The slot of the first who does, or NOBODY."""
    vessel = plans.chart.vessels[outlook.me]
    for slot in range(0 if outlook.captain_works else 1, vessel.slot_count):
        for _ in range(outlook.idle[slot] if vessel.ratings[slot].officer or not officer else 0):
            if _one_in(outlook, OPEN_JOBS):
                return slot
    return NOBODY


@leaf
def declare(plans: Plans, outlook: Outlook, orders: Orders) -> None:
    orders.push = outlook.may_push and _one_in(outlook, OPEN_JOBS)
    helmsman = best_worker(outlook, plans.commands[outlook.me].helmsmen)
    if helmsman != NOBODY:
        outlook.idle[helmsman] -= 1
    captain_draws = outlook.idle[CAPTAIN] > 0 and not outlook.captain_works and _one_in(outlook, 3)
    orders.lookout = CAPTAIN if captain_draws else _draw_hand(plans, outlook, False)
    orders.hang_back = _one_in(outlook, 2)


@leaf
def make_sail(plans: Plans, outlook: Outlook, orders: Orders) -> None:
    if not plans.chart.stations:
        assign_one(outlook, orders, Job.STEER, outlook.controller)
        assign_one(outlook, orders, Job.FULL_SPEED, _draw_hand(plans, outlook, True))
        return
    helmsman = best_worker(outlook, plans.commands[outlook.me].helmsmen)
    if helmsman != NOBODY:
        outlook.idle[helmsman] -= 1
        assign_one(outlook, orders, Job.WINCH, _draw_hand(plans, outlook, False))
        add_order(orders, Job.STEER, helmsman, 1, 0, 0)
        assign_one(outlook, orders, Job.RIG, _draw_hand(plans, outlook, False))


@kernel
def draw_move(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """Sailing into something is legal; swinging a hull into it is not."""
    chart, offer, vessel = plans.chart, outlook.offer, plans.chart.vessels[outlook.me]
    if vessel.creature:
        _draw_strokes(plans, notes, outlook, orders)
        return
    map_hazards(plans, notes, outlook, vessel.speed + 3 if vessel.length > 1 else 0)
    while offer.spaces != 0:
        seen = 0
        for spaces in range(LONGEST_MOVE + 1):
            if (offer.spaces >> spaces) & 1:
                count = (
                    chart.moves_end[spaces, offer.turn_limit if spaces > 0 or chart.pivots else 0]
                    - chart.first_move[spaces]
                )
                seen += count
                lot = draw(outlook.lots, seen)
                if lot < count:
                    orders.move = chart.first_move[spaces] + lot
        move = chart.moves[orders.move]
        trace(chart.sea, move, move.turns, outlook.sightings[outlook.me].heading, vessel.length, notes.wake)
        legal = True
        for position in range(notes.wake.count):
            entered = notes.wake.spaces[position]
            legal = legal and not (entered.swinging and hazard_at(notes, entered.x, entered.y) != NOBODY)
        if legal:
            return


@leaf
def _draw_strokes(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    sea, speed = plans.chart.sea, plans.chart.vessels[outlook.me].speed
    map_hazards(plans, notes, outlook, speed)
    x = y = orders.stroke_count = 0
    for _ in range(draw(outlook.lots, speed + 1)):
        heading = draw(outlook.lots, sea.headings)
        if hazard_at(notes, x + sea.step_x[heading], y + sea.step_y[heading]) == NOBODY:
            x, y = x + sea.step_x[heading], y + sea.step_y[heading]
            orders.strokes[orders.stroke_count] = heading
            orders.stroke_count += 1


@kernel
def draw_jobs(plans: Plans, outlook: Outlook, orders: Orders) -> None:
    """After the move. The captain draws last, so that there is someone to encourage."""
    chart, vessel = plans.chart, plans.chart.vessels[outlook.me]
    for slot in range(vessel.slot_count - 1, -1, -1):
        for _ in range(outlook.idle[slot]):
            works = slot != CAPTAIN or outlook.captain_works
            last = orders.items[max(orders.count - 1, 0)]
            supportable = chart.stations and orders.count > 0 and last.job != Job.CROSS
            battery, target = _draw_shot(plans, outlook, True)
            idle_battery = _draw_shot(plans, outlook, False)[0]
            skill, deck = _draw_strike(plans, outlook, slot, outlook.armed[slot], outlook.me)
            alongside = _draw_deck(plans, outlook, outlook.me) if chart.stations else NOBODY
            open_jobs = int(works and battery != NOBODY) << Job.FIRE.value
            open_jobs |= int(works and chart.readying and idle_battery != NOBODY) << Job.READY.value
            open_jobs |= (
                int(works and outlook.carpenters_left > 0 and damage_taken(plans, outlook) > 0) << Job.REPAIR.value
            )
            open_jobs |= int(chart.officers and vessel.ratings[slot].officer and not outlook.braced) << Job.BRACE.value
            open_jobs |= int(skill != NOBODY) << Job.STRIKE.value
            open_jobs |= int(alongside != NOBODY) << Job.CROSS.value
            open_jobs |= int(supportable and last.helper == NOBODY) << Job.HELP.value
            open_jobs |= int(supportable and slot == CAPTAIN) << Job.MORALE.value
            job = _draw_bit(outlook, open_jobs)
            if job == Job.FIRE or job == Job.READY:
                battery = battery if job == Job.FIRE else idle_battery
                outlook.loaded[battery] -= 1
                assign(outlook, orders, Job.FIRE if job == Job.FIRE else Job.READY, slot, 1, battery, max(target, 0))
            elif job == Job.REPAIR:
                outlook.carpenters_left -= 1
                assign_one(outlook, orders, Job.REPAIR, slot)
            elif job == Job.BRACE:
                outlook.braced = True
                assign_one(outlook, orders, Job.BRACE, slot)
            elif job == Job.STRIKE:
                assign(outlook, orders, Job.STRIKE, slot, 1, 0, deck).skill = skill
            elif job == Job.CROSS:
                assign(outlook, orders, Job.CROSS, slot, 1, 0, alongside)
            elif job == Job.HELP:
                last.helper = slot
            elif job == Job.MORALE:
                last.morale = True


@kernel
def draw_deck_change(plans: Plans, outlook: Outlook, orders: Orders) -> None:
    """An independent stays, swings or is launched."""
    person = outlook.person
    rating, target = (plans.chart.vessels[outlook.me].ratings[person.slot], draw(outlook.lots, plans.chart.combatants))
    if target == person.deck or outlook.sightings[target].foes == 0:
        return
    battery = launcher(plans, outlook, rating, 1 << 30, target) if person.deck == outlook.me else NOBODY
    if feet_between(plans, outlook, person.deck, target) <= rating.swing_feet:
        add_order(orders, Job.SWING, person.slot, 1, 0, target)
    elif battery != NOBODY:
        add_order(orders, Job.LAUNCH, person.slot, 1, battery, target)


@kernel
def draw_action(plans: Plans, outlook: Outlook, orders: Orders) -> None:
    """A hand who acts alone draws one of its techniques or a strike."""
    person, vessel, me = outlook.person, plans.chart.vessels[outlook.me], outlook.sightings[outlook.me]
    rating = vessel.ratings[person.slot]
    lot = draw(outlook.lots, rating.technique_count + 1)
    if lot < rating.technique_count and person.deck == outlook.me and not plans.chart.stations:
        spell, battery = (vessel.spells[rating.techniques[lot]], draw(outlook.lots, max(vessel.battery_count, 1)))
        taken = (vessel.battery_count == 0 or outlook.infusable[battery] == 0, me.barrier, me.fair_wind)[spell.kind]
        if spell.usable and spell.cost <= person.energy and not taken:
            add_order(orders, Job.CAST, person.slot, 1, battery, outlook.me).skill = lot
            return
    skill, deck = _draw_strike(plans, outlook, person.slot, person.armed, person.deck)
    if skill != NOBODY:
        add_order(orders, Job.STRIKE, person.slot, 1, 0, deck).skill = skill


@leaf
def _draw_bit(outlook: Outlook, bits: int) -> int:
    drawn, seen = NOBODY, 0
    for bit in range(Job.MORALE.value + 1):
        seen += (bits >> bit) & 1
        if (bits >> bit) & 1 and _one_in(outlook, seen):
            drawn = bit
    return drawn


@kernel
def _draw_shot(plans: Plans, outlook: Outlook, aimed: bool) -> tuple[int, int]:
    """A loaded battery that has a target, and that target; or one that has none."""
    drawn, mark, seen = NOBODY, NOBODY, 0
    for battery in range(plans.chart.vessels[outlook.me].battery_count):
        target = draw_target(plans, outlook, battery, False)
        if outlook.loaded[battery] > 0 and (target != NOBODY) == aimed:
            seen += 1
            if _one_in(outlook, seen):
                drawn, mark = battery, target
    return drawn, mark


@kernel
def _draw_strike(plans: Plans, outlook: Outlook, slot: int, armed: int, deck: int) -> tuple[int, int]:
    """An attack, and a deck with enemies that it reaches."""
    drawn, mark, seen = NOBODY, NOBODY, 0
    for target in range(plans.chart.combatants):
        if outlook.sightings[target].foes > 0:
            feet = NOBODY if target == deck else feet_between(plans, outlook, deck, target)
            skill = best_blow(plans.chart, outlook.me, rating_of(plans, outlook, slot), armed, target, feet, False)[0]
            seen += int(skill != NOBODY)
            if skill != NOBODY and _one_in(outlook, seen):
                drawn, mark = skill, target
    return drawn, mark


@leaf
def _draw_deck(plans: Plans, outlook: Outlook, deck: int) -> int:
    for other in range(plans.chart.combatants):
        if outlook.sightings[other].foes > 0 and gap_between(plans, outlook, deck, other) == 1:
            return other
    return NOBODY
