"""Corrects the model of builds' strength for the captains who were asked for, where a quicker one has screened them.

Some good builds meet under both. The changes in their leads are fitted by a second Gaussian process, which has the
model's own kernel at a smaller scale.
"""

from typing import NamedTuple

import numpy as np

from simulator.studies.search.quick_matches import Floats
from simulator.studies.yard.space import Rows
from simulator.studies.yard.survey import FIGHTS, Survey

MATCHES = 24
SHARE = 0.2  # of a hull's or a part's worth, by which captains are expected to differ
MISFIT = 0.3  # the standard deviation of a change in lead that is about one match alone


class Correction(NamedTuple):
    """A correction holds what to add to each build's strength, and the covariance of that."""

    mean: Floats
    covariance: Floats


def correction_for(survey: Survey, rows: Rows) -> Correction:
    """Returns the correction to these builds, from matches between neighbours in strength among them."""
    if survey.own_sea == survey.sea:
        return Correction(np.zeros(len(rows)), np.zeros((len(rows), len(rows))))
    builds = survey.legal(survey.rng.permutation(rows), 2 * MATCHES)
    ranked = [builds[at] for at in np.argsort(survey.strength(builds), kind="stable")]
    duels = [survey.evened(*pair) for pair in zip(ranked[::2], ranked[1::2], strict=False)]
    prior = SHARE**2 * survey.strength.kernel(rows, rows)
    if not duels:
        return Correction(np.zeros(len(rows)), prior)
    matches = [survey.match_of(duel, survey.seed) for duel in duels]
    own, quick = (sea.play(matches, FIGHTS, "Pricing") for sea in (survey.own_sea.briefly(1), survey.sea))
    places = {tuple(row): at for at, row in enumerate(rows.tolist())}
    signs = np.zeros((len(duels), len(rows)))
    for sign, duel in zip(signs, duels, strict=True):
        sign[[places[duel.first], places[duel.second]]] = 1, -1
    noise = MISFIT**2 / np.maximum(np.minimum(own.weight, quick.weight), 0.02)
    gain = np.linalg.solve(signs @ prior @ signs.T + np.diag(noise), signs @ prior).T
    return Correction((gain @ (own.lead - quick.lead)).round(6), prior - gain @ signs @ prior)
