"""Elo ratings from games between pairs, by the Bradley-Terry model."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

ELO = 400 / math.log(10)  # Points for one unit of log-odds.
PRIOR = 600 / ELO  # The prior's standard deviation. It keeps a perfect score's rating finite.
Z95 = 1.96


@dataclass(frozen=True)
class Rating:
    """Points above the average player, with a 95% interval."""

    elo: float
    low: float
    high: float


def rate(players: Sequence[str], duels: Iterable[tuple[str, str, float]]) -> dict[str, Rating]:
    """Fit the most probable ratings. A duel is two players, and the first's 1, 0.5 or 0.

    >>> duels = [("a", "b", 1)] * 300 + [("a", "b", 0)] * 100
    >>> round(2 * rate(["a", "b"], duels)["a"].elo)
    191
    """
    import numpy as np

    size = len(players)
    points = np.zeros((size, size))
    for first, second, score in duels:
        i, j = players.index(first), players.index(second)
        points[i, j] += score
        points[j, i] += 1 - score
    games, strength = points + points.T, np.zeros(size)
    for _ in range(100):  # Newton's method on the log of the posterior.
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        slope = (points - games * chance).sum(axis=1) - strength / PRIOR**2
        weights = games * chance * (1 - chance)
        curvature = np.diag(weights.sum(axis=1) + 1 / PRIOR**2) - weights
        strength += np.clip(np.linalg.solve(curvature, slope), -0.5, 0.5)
    centring = np.eye(size) - 1 / size
    errors = np.sqrt(np.diag(centring @ np.linalg.inv(curvature) @ centring))
    return {
        player: Rating(float(elo), float(elo - spread), float(elo + spread))
        for player, elo, spread in zip(players, strength * ELO, errors * ELO * Z95, strict=True)
    }
