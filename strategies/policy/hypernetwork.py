"""A hypernetwork turns the description of a match into the weights of a captain's network.

That is done once for a match, so a turn costs no more than under a network that was learned on the spot.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.core.jit.records import layout
from strategies.network import Network
from strategies.policy.training import WEIGHTS, Weights

Floats = NDArray[np.float32]

UNITS, BASES = 128, 24
LEAK = np.float32(0.1)
SPREAD = np.float32(2.5)  # multiplies a fact's distance from its mean

_PLACES = np.arange(WEIGHTS, dtype=np.float32).view(layout(Network))[0]
BIASES = np.concatenate([_PLACES["first"][0], _PLACES["bias"]]).astype(int)  # their places among the weights


def weights_file(ruleset: str, member: int) -> Path:
    """Returns the file that holds the hypernetwork of one member of the panel."""
    return Path(__file__).with_name("weights") / f"{ruleset}-{member + 1}.npz"


class Hypernetwork(NamedTuple):
    """Its hidden layer gives a mix of the `bases`, which is added to `shared`, and also shifts each bias."""

    mean: Floats  # of each fact; it is not trained
    first: Floats  # by fact, with a last row for the constant
    to_mix: Floats
    to_biases: Floats
    bases: Floats
    shared: Floats

    @classmethod
    def untrained(cls, mean: Floats, seed: int) -> "Hypernetwork":
        """Returns one that adds nothing to a network."""
        rng, zeros = (
            np.random.default_rng(seed),
            (np.zeros(shape) for shape in ((UNITS, len(BIASES)), (BASES, WEIGHTS), WEIGHTS)),
        )
        first, to_mix = (
            rng.normal(0, 1.4 / len(mean) ** 0.5, (len(mean) + 1, UNITS)),
            rng.normal(0, 2 / UNITS**0.5, (UNITS, BASES)),
        )
        return cls(*(np.asarray(part, np.float32) for part in (mean, first, to_mix, *zeros)))

    @classmethod
    def read(cls, path: Path) -> "Hypernetwork":
        with np.load(path) as kept:
            return cls(*(kept[name].astype(np.float32) for name in cls._fields))

    def offsets_for(self, description: Floats) -> Weights:
        """Returns the `offsets` for each combatant of a match. Like ships are worked out once."""
        distinct, places = np.unique(description, axis=0, return_inverse=True)
        return np.stack([self.offsets(facts) for facts in distinct])[places.ravel()]

    def offsets(self, facts: Floats) -> Weights:
        """Returns what it adds to the weights of an untrained network, for one description."""
        _, hidden, mix = self._activity(facts)
        weights = self.shared + _times(mix, self.bases)
        weights[BIASES] += _times(hidden, self.to_biases) / np.float32(UNITS**0.5)
        return weights

    def gradient(self, facts: Floats, at_weights: Weights) -> "Hypernetwork":
        """Returns the gradient of each part, from a row of facts and a row of the weights' gradient for each ship."""
        inputs, hidden, mix = map(np.stack, zip(*map(self._activity, facts), strict=True))
        at_mix, at_biases = at_weights @ self.bases.T / BASES**0.5, at_weights[:, BIASES] / UNITS**0.5
        at_hidden = (at_mix @ self.to_mix.T + at_biases @ self.to_biases.T) * np.where(hidden > 0, np.float32(1), LEAK)
        layers = inputs.T @ at_hidden, hidden.T @ at_mix, hidden.T @ at_biases, mix.T @ at_weights
        return Hypernetwork(np.zeros_like(self.mean), *layers, at_weights.sum(axis=0))

    def _activity(self, facts: Floats) -> tuple[Floats, Floats, Floats]:
        inputs = np.append(SPREAD * (facts - self.mean), np.float32(1))
        hidden = np.maximum(sums := _times(inputs, self.first), LEAK * sums)
        return inputs, hidden, _times(hidden, self.to_mix) / np.float32(BASES**0.5)


def _times(row: Floats, matrix: Floats) -> Floats:
    """Returns their product, summed row by row. BLAS would sum in an order that differs between machines."""
    return np.add.reduce(row[:, None] * matrix, axis=0)
