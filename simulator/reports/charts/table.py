"""Draws what helps at the table: plans on the map, and the chances through a fight."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle, Polygon

from simulator.common.words import percent
from simulator.model.map.grid import Grid, Space
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.model.state import AFLOAT
from simulator.reports.charts.registry import draws
from simulator.reports.charts.style import DASHES, GREY, INK, axes, in_percent, label, legend
from simulator.reports.colours import side_colours
from simulator.runs.replay import Replay
from simulator.studies.advice import Advice

NEAR, MARGIN = 12, 1.6  # spaces: the furthest enemy that the map takes in, and the sea around all that it shows
MOST_SPACES = 2500  # that are outlined
_HULL = np.array([(0, 0.48), (0.24, 0), (0.2, -0.42), (-0.2, -0.42), (-0.24, 0)])


@draws(Advice)
def plot_plans(advice: Advice, ax: Axes | None = None) -> Axes:
    ax, scenario, marks = axes(ax, 4.6), advice.scenario, {}
    grid, colours, own = scenario.grid, side_colours(scenario.sides), scenario.find(advice.ship)
    afloat = [c for c in scenario.combatants if c.at and c.status in AFLOAT and not scenario.is_awaited(c)]
    places = {c.name: c.at for c in afloat if c.at}
    enemies = sorted((grid.distance(places[own.name], places[c.name]), c.name) for c in afloat if c.side != own.side)
    shown = [name for rank, (gap, name) in enumerate(enemies) if rank < 4 and gap <= NEAR + NEAR * (rank == 0)]
    tracks = [space for plan, _ in advice.tried for space in plan.track]
    aimed = [name for plan, _ in advice.tried for name in plan.targets if name in places]
    _draw_sea(ax, scenario, [*tracks, *(places[name] for name in (*shown, *aimed))])
    for each in afloat:
        design, colour = scenario.design_of(each), colours[each.side]
        is_out = each.status != "fighting"
        _draw_hull(
            ax,
            scenario,
            design,
            places[each.name],
            scenario.heading_of(each) or 0,
            color=colour,
            alpha=1 - 0.65 * is_out,
        )
        x, y = grid.point_of(places[each.name])
        # A name goes on the side away from the plans.
        side = 1 if y > np.mean([grid.point_of(space)[1] for space in tracks]) else -1
        name = label(each.name, 1) + f" ({each.status})" * is_out
        ax.text(x, y + 0.75 * side, name, ha="center", va="center", fontsize="small", clip_on=True, zorder=6)
    for number, ((plan, _), row) in enumerate(zip(advice.tried, advice.options.itertuples(), strict=True), 1):
        points = np.array([grid.point_of(space) for space in plan.track]) + 0.07 * (number - 2)
        style: dict[str, Any] = {
            "color": INK,
            "linestyle": DASHES[number - 1],
            "linewidth": 2.4 if number == 1 else 1.4,
        }
        (marks[f"Plan {number}: {percent(row.win_rate)}"],) = ax.plot(*points.T, **style)
        ghost = {"facecolor": "none", "edgecolor": colours[own.side], "linewidth": style["linewidth"]}
        _draw_hull(ax, scenario, scenario.design_of(own), plan.track[-1], plan.heading, **ghost)
        alike = [at for at, (other, _) in enumerate(advice.tried, 1) if other.track[-1] == plan.track[-1]]
        if number == alike[0]:
            x, y = grid.point_of(plan.track[-1])
            ax.text(x + 0.4, y + 0.35, ", ".join(map(str, alike)), fontweight="bold", zorder=7)
    legend(ax, marks)
    wind = f" The wind is from {scenario.wind}°." * (scenario.ruleset == "station")
    ax.set_title("The plans on the map")
    ax.set_xlabel(f"North is up. Each outline is where a plan ends.{wind}")
    return ax


def _draw_sea(ax: Axes, scenario: Scenario, spaces: Sequence[Space]) -> None:
    """Fits the view to these spaces, and draws the grid, the zones and the rocks in it."""
    grid, points = scenario.grid, np.array([scenario.grid.point_of(space) for space in spaces])
    middle, half = (points.max(axis=0) + points.min(axis=0)) / 2, np.ptp(points, axis=0) / 2 + MARGIN
    half = np.maximum(half, [half[1] * 1.2, half[0] / 1.6])
    ax.set(xlim=middle[0] + half[0] * np.array([-1, 1]), ylim=middle[1] + half[1] * np.array([-1, 1]), aspect="equal")
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    if 4 * half.prod() <= MOST_SPACES:
        ax.add_collection(LineCollection(_outlines(grid, middle, half), color=GREY, linewidth=0.4, alpha=0.45))
    for zone in scenario.zones:
        ax.add_patch(Circle(grid.point_of(zone.at), zone.radius + 0.5, color="#3D7D6C", alpha=0.2))
    for rock in scenario.obstacles:
        if not rock.destroyed and (abs(grid.point_of(rock.at) - middle) <= half + 1).all():
            ax.add_patch(Circle(grid.point_of(rock.at), 0.4, color="#7D7264"))


def _outlines(grid: Grid, middle: Any, half: Any) -> list[Any]:
    """Returns half of the outline of each space in view, which with its neighbours' makes the whole."""
    angles = np.radians([0, 60, 120, 180] if grid.hexes else [-45, 45, 135])
    corners = np.stack([np.cos(angles), np.sin(angles)], axis=1) / 3**0.5 * (1 if grid.hexes else 1.5**0.5)
    across, along = (np.arange(-reach - 1, reach + 1.5, 0.5) for reach in half)
    spaces = {grid.space_at((middle[0] + x, middle[1] + y)) for x, y in product(across, along)}
    return [corners + grid.point_of(space) for space in sorted(spaces)]


def _draw_hull(ax: Axes, scenario: Scenario, design: Design, at: Space, heading: int, **style: Any) -> None:
    centre, length, angle = scenario.grid.point_of(at), design.spaces(scenario.ruleset), np.radians(heading)
    if design.is_creature:
        ax.add_patch(Circle(centre, 0.36, zorder=4, **style))
        return
    outline = _HULL + np.array([[0, 1], [0, 1], [0, 0], [0, 0], [0, 1]]) * (length > 2)
    outline[2:4, 1] -= length > 1
    turned = outline @ np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    ax.add_patch(Polygon(turned + centre, zorder=4, **style))


@draws(Replay)
def plot_chances(replay: Replay, ax: Axes | None = None) -> Axes:
    ax, marks = axes(ax, 2.8), {}
    for side, colour in side_colours(replay.scenario.sides).items():
        own = replay.chances[replay.chances.side == side]
        (marks[side],) = ax.plot(own.turn, own.chance, color=colour)
        ax.fill_between(own.turn, own.chance_low, own.chance_high, color=colour, alpha=0.15, linewidth=0)
    for cause, own in replay.turning_points.groupby("cause"):
        shape = "D" if cause == "choice" else "o"
        (marks[f"turned by {cause}"],) = ax.plot(own.turn, own.after, shape, color=INK, markersize=5)
    ax.set(ylim=(-0.02, 1.02), title="The chance of winning", xlabel="Turn", ylabel="Chance of winning")
    in_percent(ax.yaxis)
    legend(ax, marks)
    return ax
