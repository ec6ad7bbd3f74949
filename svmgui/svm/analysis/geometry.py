"""The plane geometry of a linear classifier: hulls, and how good a given line is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmgui.svm.arrays import EPSILON, Array


def convex_hull(points: Array) -> Array:
    """The corners in order; the two ends if the points lie on a line."""
    from scipy.spatial import ConvexHull, QhullError  # slow to import, and seldom needed

    try:
        return points[ConvexHull(points - points[0]).vertices]
    except QhullError:
        return points[np.lexsort(points.T)[[0, -1]]]


def class_means(X: Array, y: Array, weights: Array) -> Array:
    """The weighted mean of each class. With a hard margin's α, these are the hulls' nearest points."""
    return np.array([np.average(X[side], axis=0, weights=weights[side]) for side in (y > 0, y < 0)])


def affine(line: Array, X: Array) -> Array:
    """(n,): w·x + b, from (m + 1,) w and b."""
    return X @ line[:-1] + line[-1]


def nearest_distance(X: Array, y: Array, line: Array) -> float:
    """How far the nearest point is from w·x + b = 0; negative if a point is on the wrong side."""
    length = float(np.linalg.norm(line[:-1]))
    return float((y * affine(line, X)).min()) / length if length else -math.inf


@dataclass(frozen=True, eq=False)
class LineScore:
    """How good a given line is as a classifier."""

    line: Array  # w and b, with ‖w‖ = 1
    wrong: Array  # the misclassified points
    margin: float  # half the street; 0 if a hard margin has none
    objective: float  # with the best length of w
    written: Array  # w and b as they were typed, or else with that length
    geometric: float  # the least y·f/‖w‖
    written_objective: float  # infinite if they break a hard margin

    @property
    def functional(self) -> float:
        """The least y·f."""
        return self.geometric * math.hypot(*self.written[:-1])


def score_line(
    X: Array, y: Array, ends: Array, C: float | Array, typed: Sequence[float] | None = None, power: int = 1
) -> LineScore:
    """Judge the line through (2, 2) ends, turned as best suits it, or as `typed` if that is the same line.

    C is the price of slack, or (n,) prices. A point pays that times this `power` of its slack.
    """
    if typed is not None and passes_through(np.array(typed), ends):
        return score_typed(X, y, np.array(typed), C, power)
    along = ends[1] - ends[0]
    w = np.array([-along[1], along[0]]) / math.hypot(*along)
    distances = y * ((X - ends[0]) @ w)
    if (np.count_nonzero(distances > 0), distances.sum()) < (
        np.count_nonzero(distances < 0),
        -distances.sum(),
    ):
        w, distances = -w, -distances
    b = -w @ ends[0]
    b *= abs(b) > 8 * EPSILON * np.abs(ends).max()  # a line through the origin reads as one
    return _scored(np.append(w, b), distances, C, None, power)


def score_typed(X: Array, y: Array, typed: Array, C: float | Array, power: int = 1) -> LineScore:
    """Judge (m + 1,) w and b, of which w is not 0."""
    length, values = math.hypot(*typed[:-1]), affine(typed, X)
    noise = 4 * EPSILON * (np.abs(X) @ np.abs(typed[:-1]) + abs(typed[-1]))  # 0.1 + 0.2 − 0.3 is on the line
    return _scored(typed / length, y * values * (np.abs(values) > noise) / length, C, typed, power)


def passes_through(line: Array, places: Array) -> bool:
    """Whether w·x + b = 0 at each of the (k, m) places, to within rounding."""
    if len(line) != places.shape[1] + 1 or not line[:-1].any():
        return False
    size = (np.abs(places) @ np.abs(line[:-1])).max() + abs(line[-1])
    return bool(np.abs(affine(line, places)).max() <= 1e-13 * size)


def _scored(line: Array, distances: Array, C: float | Array, typed: Array | None, power: int) -> LineScore:
    prices = np.broadcast_to(C, distances.shape)
    wrong = (distances <= 0).nonzero()[0]
    distances, prices = distances[prices > 0], prices[prices > 0]
    nearest, hard = float(distances.min(initial=math.inf)), np.isinf(C).any()

    def objective(norm: float) -> float:
        if hard:
            return norm * norm / 2 if norm * nearest > 1 - 1e-9 else math.inf
        return norm * norm / 2 + float(prices @ np.maximum(1 - norm * distances, 0) ** power)

    if not hard:
        best = _best_norm(distances, prices, power)
    elif nearest > 0:
        best = 1 / nearest
    else:
        best = math.inf
    written = line * (best if 0 < best < math.inf else 1) if typed is None else typed
    margin = 1 / best if best else math.inf
    return LineScore(
        line, wrong, margin, objective(best), written, nearest, objective(math.hypot(*written[:-1]))
    )


def _best_norm(distances: Array, prices: Array, power: int) -> float:
    """The s ≥ 0 that minimizes ½s² + Σ Cᵢ max(0, 1 − s·dᵢ)^power, which is quadratic between the 1/dᵢ."""
    far_first = (-distances).argsort()[: np.count_nonzero(distances > 0)]

    def of_those_with_slack(terms: Array) -> Array:
        """The sum on each piece."""
        return terms.sum() - np.append(0, terms[far_first].cumsum())

    minima = of_those_with_slack(prices * distances)
    if power != 1:
        assert power == 2, "a higher power is not quadratic"
        minima = minima / (0.5 + of_those_with_slack(prices * distances**2))
    return max(float(np.minimum(minima, np.append(1 / distances[far_first], math.inf)).max()), 0.0)
