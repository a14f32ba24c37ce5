"""A logistic model, for a game's fitted estimate of who will win."""

from collections.abc import Mapping
from math import tanh

Features = dict[str, float]


def chance_from(weights: Mapping[str, float], features: Features) -> float:
    """A feature that has no weight counts for nothing."""
    return 0.5 + 0.5 * tanh(sum(weights.get(name, 0.0) * value for name, value in features.items()) / 2)
