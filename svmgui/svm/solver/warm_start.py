"""Carry an earlier solution over to points and settings that may differ in any way."""

import math
from dataclasses import dataclass

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.spaces import GaussianSpace, Space


@dataclass(frozen=True)
class Memory:
    """What a fit keeps so that the next one can start from it."""

    X: Array
    y: Array
    kernel: Kernel | None
    C: float
    beta: Array
    scores: Array
    rounding: float
    nearness: Array  # |yf − 1|


def warm_start(space: Space, y: Array, C: float, old: Memory) -> tuple[Dual, Array] | None:
    """A feasible dual near the old one, and each point's old distance from the margin."""
    X = space.X
    if X.shape[1:] != old.X.shape[1:] or X.dtype != float or old.X.dtype != float:
        return None
    source, moved = _match(X, y, old)
    if len(moved) > 16 and len(moved) > len(y) // 2:
        return None
    # Points at the bound stay there when C changes; scaling all of β keeps Σβ = 0.
    largest = float(np.abs(old.beta).max())
    rescaled = largest > C or (largest == old.C and math.isfinite(C))
    stretch = C / largest if rescaled else 1.0
    carried = old.beta
    if stretch != 1:
        carried = np.where(np.abs(carried) == largest, old.y * C, (carried * stretch).clip(-C, C))
    beta, nearness = carried[source], old.nearness[source]
    nearness[moved] = 0
    same_place = len(y) == len(old.y)
    beta[moved] = np.where(old.y[source[moved]] == y[moved], beta[moved], 0) if same_place else 0
    costly = len(y) * np.count_nonzero(beta) > 20_000
    if costly and isinstance(space, GaussianSpace) and space.kernel == old.kernel:
        scores, rounding = _updated_scores(space, beta, source, moved, old, carried, stretch)
        dual = Dual(space, y, C, beta, scores, rounding)
    else:
        dual = Dual(space, y, C, beta)
    dual.balance(nearness)
    return dual, nearness


def _match(X: Array, y: Array, old: Memory) -> tuple[Array, Array]:
    """For each point its old index, and the points that differ from the one at that index."""
    if len(y) == len(old.y):
        source = np.arange(len(y))
        differs = y != old.y
        differs[np.ravel(X != old.X).nonzero()[0] // X.shape[1]] = True
        return source, differs.nonzero()[0]
    mix = np.sqrt(np.arange(2, X.shape[1] + 2))
    old_keys = old.X @ mix + old.y
    order = old_keys.argsort()
    source = order[np.searchsorted(old_keys[order], X @ mix + y).clip(max=len(order) - 1)]
    return source, ((old.X[source] != X).any(axis=1) | (y != old.y[source])).nonzero()[0]


def _updated_scores(
    space: GaussianSpace,
    beta: Array,
    source: Array,
    moved: Array,
    old: Memory,
    carried: Array,
    stretch: float,
) -> tuple[Array, float]:
    """Kβ from the old scores, with kernel values only for the points that changed."""
    X, kernel = space.X, space.kernel
    stayed = beta.copy()
    stayed[moved] = 0
    lost = np.bincount(source, stayed, len(carried)) - carried
    gone = lost.nonzero()[0]
    centers = np.concatenate((old.X[gone], X[moved]))
    weights = np.concatenate((lost[gone], beta[moved]))
    scores = old.scores[source] * stretch + kernel.weighted_sum(X, centers, weights, space.checkpoint)
    support = beta.nonzero()[0]
    scores[moved] = kernel.weighted_sum(X[moved], X[support], beta[support], space.checkpoint)
    return scores, old.rounding * stretch + space.rounding(support, beta[support]) / space.amplification
