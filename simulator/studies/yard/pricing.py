"""Finds prices at which good builds of equal cost are equally strong.

A build's points are proportional to the number of ships that it is worth. Prices are fitted to the points of the best
builds on each hull and of their neighbours; then the best at those prices are added, and they are fitted again.
"""

import numpy as np
from numpy.typing import NDArray

from simulator.results.statistics import Estimate
from simulator.studies.search.quick_matches import Floats
from simulator.studies.yard.correction import correction_for
from simulator.studies.yard.space import Rows
from simulator.studies.yard.survey import Survey

PASSES = 3
BUDGETS = (1.0, 0.7)  # shares of the yard's, so that the cost of the builds differs
KEPT, NEIGHBOURS, MOST_BUILDS = 8, 120, 900
LEAST_FOR_A_HULL = 0.15  # of the points of its builds; a weak hull is still worth something
DRAWS = 80


def fair_prices(survey: Survey) -> Estimate:
    """Returns a fair price for each hull and part. The useful and affordable ones keep their present total cost."""
    prices, rows = survey.prices, np.zeros((0, survey.space.columns), int)
    for _ in range(PASSES):
        rows = np.unique(np.r_[rows, _good_builds(survey, prices)], axis=0)
        rows = rows[np.sort(survey.rng.permutation(len(rows))[:MOST_BUILDS])]
        prices = _fitted(survey, rows, survey.strength(rows))
    correction = correction_for(survey, rows)
    strengths, covariance = survey.strength(rows) + correction.mean, survey.strength.covariance(rows)
    root = np.linalg.cholesky(covariance + correction.covariance + 1e-6 * np.eye(len(rows)))
    prices, draws = _fitted(survey, rows, strengths), strengths + survey.rng.normal(size=(DRAWS, len(rows))) @ root.T
    low, high = np.quantile([_fitted(survey, rows, draw) for draw in draws], [0.025, 0.975], axis=0)
    return Estimate(prices, np.minimum(low, prices), np.maximum(high, prices))


def _good_builds(survey: Survey, prices: Floats) -> Rows:
    space, rng, budget, on_sale = survey.space, survey.rng, survey.space.yard.budget, survey.on_sale(prices)
    usual = np.median(prices[space.hulls :]) if space.yard.parts else 0
    best = []
    for hull in range(space.hulls):
        for share in BUDGETS:
            money = prices[hull] + share * max(budget - prices[hull], 2 * usual)
            best.append(space.evolved(survey.strength, [hull], on_sale, money, rng, generations=5)[:KEPT])
    good = np.concatenate(best)
    # Each loses a part or two, and gains one or two at any price, so that every part is among them.
    near = space.thinned(good[rng.integers(len(good), size=NEIGHBOURS + 4 * len(prices))], rng)
    # A part that every good build takes could not otherwise be told from its hull.
    lacking = [row - (np.arange(space.columns) == at) for row in good[::4] for at in np.flatnonzero(row)[1:]]
    return np.r_[
        good,
        np.reshape(lacking, (-1, space.columns)).astype(int),
        near[::3],
        space.filled(near, survey.on_sale(0 * prices), 0, rng, 0.6),
    ]


def _fitted(survey: Survey, rows: Rows, strengths: Floats) -> Floats:
    from scipy.optimize import nnls

    items, hulls = survey.space.items(rows), survey.space.hulls
    points = np.exp((strengths - strengths.max()) / survey.strength.slope)
    least = np.zeros(items.shape[1])
    least[:hulls] = LEAST_FOR_A_HULL * (points @ items[:, :hulls]) / np.maximum(items[:, :hulls].sum(axis=0), 1)
    # The strong builds are those that players will compare.
    weights = np.sqrt(points)
    worths = least + nnls(weights[:, None] * items * ~survey.is_useless, weights * (points - items @ least))[0]
    on_offer = _on_offer(survey)
    return (worths * survey.prices[on_offer].sum() / worths[on_offer].sum()).round(6)


def _on_offer(survey: Survey) -> NDArray[np.bool_]:
    """Returns which hulls and parts are useful and affordable. The others say nothing of the level of prices."""
    space, prices = survey.space, survey.on_sale(survey.prices)
    hulls = space.affordable(prices, space.yard.budget)
    columns = space.room(space.bare(hulls), prices, space.yard.budget).any(axis=0)
    return np.isin(np.arange(len(prices)), [*hulls, *space.item_of[columns]])
