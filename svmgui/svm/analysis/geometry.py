"""The plane geometry of a linear classifier: hulls, and how good a given line is."""

import math
from dataclasses import dataclass

import numpy as np

from svmgui.svm.arrays import Array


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


def nearest_distance(X: Array, y: Array, line: Array) -> float:
    """How far the nearest point is from w·x + b = 0; negative if a point is on the wrong side."""
    length = float(np.linalg.norm(line[:-1]))
    return float((y * (X @ line[:-1] + line[-1])).min()) / length if length else -math.inf


@dataclass(frozen=True, eq=False)
class LineScore:
    line: Array  # w and b, with ‖w‖ = 1
    wrong: Array  # the misclassified points
    margin: float  # half the street; 0 if a hard margin has none
    objective: float


def score_line(X: Array, y: Array, ends: Array, C: float) -> LineScore:
    """Judge the line through two ends, turned and scaled as best suits it."""
    along = ends[1] - ends[0]
    w = np.array([-along[1], along[0]]) / math.hypot(*along)
    distances = y * ((X - ends[0]) @ w)
    if (np.count_nonzero(distances > 0), distances.sum()) < (
        np.count_nonzero(distances < 0),
        -distances.sum(),
    ):
        w, distances = -w, -distances
    line, wrong = np.append(w, -w @ ends[0]), (distances <= 0).nonzero()[0]
    if math.isinf(C):
        margin = max(float(distances.min(initial=math.inf)), 0.0)
        return LineScore(line, wrong, margin, 0.5 / margin / margin if margin else math.inf)
    norm = _best_norm(distances, C)
    objective = norm * norm / 2 + C * float(np.maximum(1 - norm * distances, 0).sum())
    return LineScore(line, wrong, 1 / norm if norm else math.inf, objective)


def _best_norm(distances: Array, C: float) -> float:
    """The s ≥ 0 that minimizes ½s² + C Σ max(0, 1 − s·dᵢ), which is quadratic between the 1/dᵢ."""
    far_first = -np.sort(-distances[distances > 0])
    minima = C * (distances.sum() - np.append(0, far_first.cumsum()))
    return max(float(np.minimum(minima, np.append(1 / far_first, math.inf)).max()), 0.0)
