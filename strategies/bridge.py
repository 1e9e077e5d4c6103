"""The bridge: all that one captain consults for a decision, looked up once."""

from typing import NamedTuple

from strategies.chart import Chart, Matchup, Vessel, between
from strategies.compiled import leaf, pasted
from strategies.notes import Mind, Notes
from strategies.orders import Job, Orders
from strategies.outlook import Outlook, Side, Sighting
from strategies.plans import Command, Plan, Plans
from strategies.sea import Sea, bearing_facings, steps


class Bridge(NamedTuple):
    plans: Plans
    chart: Chart
    sea: Sea
    notes: Notes
    outlook: Outlook
    orders: Orders
    me: int
    side: Side
    ship: Sighting
    vessel: Vessel
    command: Command
    mind: Mind
    quarry: int
    enemy: Sighting  # the quarry
    plan: Plan  # against it
    matchup: Matchup


@pasted
def take_bridge(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> Bridge:
    """It must be taken anew when the quarry or the phase may have changed."""
    chart, me = plans.chart, outlook.me
    mind, ship = notes.minds[me], outlook.sightings[me]
    quarry = mind.quarry
    return Bridge(
        plans, chart, chart.sea, notes, outlook, orders,
        me, outlook.sides[ship.side], ship, chart.vessels[me], plans.commands[me], mind,
        quarry, outlook.sightings[quarry], plans.plans[me, quarry, mind.phase], between(chart, me, quarry),
    )  # fmt: skip


@leaf
def has_moved(bridge: Bridge, other: Sighting) -> bool:
    """On this round."""
    return other.turn_in == bridge.outlook.round_number


@leaf
def may(bridge: Bridge, job: Job) -> bool:
    """Whether the doctrine allows it."""
    return (bridge.command.banned >> job.value) & 1 == 0


@leaf
def plan_against(bridge: Bridge, enemy: int) -> Plan:
    return bridge.plans.plans[bridge.me, enemy, bridge.mind.phase]


@leaf
def offset_to(bridge: Bridge, other: int) -> tuple[int, int]:
    sighting = bridge.outlook.sightings[other]
    return sighting.x - bridge.ship.x, sighting.y - bridge.ship.y


@leaf
def distance_to(bridge: Bridge, other: int) -> int:
    dx, dy = offset_to(bridge, other)
    return steps(bridge.sea, dx, dy)


@leaf
def facings_on(bridge: Bridge, other: int) -> int:
    """A bit for each facing that now bears on a combatant within sight."""
    dx, dy = offset_to(bridge, other)
    return bearing_facings(bridge.sea, bridge.ship.heading, dx, dy)
