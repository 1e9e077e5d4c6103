"""Words how the chances moved through a fight: its turning points, and the review of a player's choices."""

from typing import Any

from simulator.common.words import percent, possessive
from simulator.reports.sheets.cells import amount, estimate
from simulator.reports.sheets.sheet import Table
from simulator.runs.replay import Replay

MOST_REVIEWED, MOST_SIDES = 5, 4


def turning_point_in_words(replay: Replay, row: Any) -> str:
    what = f"{possessive(row.actor)} turn" if row.actor else "initiative"
    move = f"{replay.scenario.does(row.side, 'go')} from {percent(row.before)}"
    return f"Round {row.round}, {what}: {move} to {percent(row.after)}, by {row.cause}."


def turning_lines(replay: Replay) -> list[str]:
    lines = [turning_point_in_words(replay, row) for row in replay.turning_points.itertuples()]
    return ["", "Turning points", *lines] * bool(lines)


def odds_by_round(replay: Replay) -> dict[int, str]:
    """Returns words on the chances as each round begins, to follow its heading."""
    chances, words = replay.chances, {}
    for number in range(replay.scenario.round, replay.rounds + 1):
        earlier = chances[(chances["round"] < number) | (chances.turn == 0)]
        last = earlier[earlier.turn == earlier.turn.max()]
        if last["round"].iloc[0] >= number - 1:
            parts = (f"{row.side} {percent(row.chance)}" for row in last.head(MOST_SIDES).itertuples())
            words[number] = f" (chance of winning: {', '.join(parts)})"
    return words


def review_tables(replay: Replay) -> list[Table]:
    """Returns the choices that clearly cost most, and any that clearly did better than the captain's."""
    review, tables = replay.review.sort_values("change"), []
    parts = {
        "The choices that cost most": review[review.change_high < 0].head(MOST_REVIEWED),
        "Where you did better than the mate": review[review.change_low > 0][::-1].head(MOST_REVIEWED),
    }
    for title, part in parts.items():
        rows = [
            [str(row.round), row.name, row.chosen, row.suggested, amount(*_in_points(row), 0, "+")]
            for row in part.itertuples()
        ]
        tables += [Table(title, ["Round", "Ship", "You", "The mate", "Wins in 100"], rows, (0, 1, 2, 3))] * bool(rows)
    return tables


def _in_points(row: Any) -> tuple[float, float, float]:
    value, low, high = estimate(row, "change")
    return 100 * value, 100 * low, 100 * high


def review_note(replay: Replay) -> list[str]:
    if not (count := len(replay.review)):
        return []
    clear = int((replay.review.change_high < 0).sum())
    return [f"{count} of your choices differed from the mate's, and {clear or 'none'} clearly cost you."]
