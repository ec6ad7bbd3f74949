"""Whether the two classes' convex hulls meet in feature space, with the points that prove it."""

from dataclasses import replace

import numpy as np

from svmgui.svm.arrays import EPSILON, Array, Checkpoint
from svmgui.svm.kernels.polynomial import Polynomial
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.solver.spaces import ExplicitSpace, Space


def twins(X: Array, y: Array) -> Array | None:
    """Weights on a place that is in both classes, if there is one."""
    order = np.lexsort((y, *X.T))
    clash = (y[order[1:]] != y[order[:-1]]) & (X[order[1:]] == X[order[:-1]]).all(axis=1)
    if not clash.any():
        return None
    weights = np.zeros(len(y))
    weights[order[clash.argmax() :][:2]] = 1
    return weights


def overlap_witness(space: Space, y: Array) -> Array | None:
    """Weights, summing to 1 in each class, whose two means coincide to within rounding."""
    if isinstance(space, ExplicitSpace):
        features, tolerance = _well_scaled_features(space.X, space.kernel)
    else:
        features, rest = space.factor(0, len(y) if len(y) <= 2000 else 400)
        if rest.max() > 1e-12 * space.largest:
            return None
        tolerance = 1e-8 * space.largest**0.5
    weights, distance = nearest_hull_points(features, y, tolerance, space.checkpoint)
    return weights if distance <= tolerance else None


def _well_scaled_features(X: Array, kernel: Kernel) -> tuple[Array, float]:
    """Features that separate the same sets as φ, and how close counts as touching among them.

    Stretching an axis changes no answer; nor does a shift, unless the polynomial is homogeneous.
    """
    homogeneous = isinstance(kernel, Polynomial) and kernel.coef0 == 0 and kernel.degree > 1
    size = np.abs(X).max(axis=0)
    X = X if homogeneous else X - (X.min(axis=0) + X.max(axis=0)) / 2
    reach = np.abs(X).max(axis=0)
    varies = reach > 0
    blur = EPSILON * float((size[varies] / reach[varies]).max(initial=1))
    unit_kernel = kernel
    if isinstance(kernel, Polynomial):
        unit_kernel = replace(kernel, gamma=1.0, coef0=0.0 if homogeneous else 1.0)
    features = unit_kernel.features(X / np.where(varies, reach, 1))
    return features, 2e-14 * max(1.0, float(np.abs(features).max())) + 2 * blur


def nearest_hull_points(
    features: Array, y: Array, tolerance: float, checkpoint: Checkpoint
) -> tuple[Array, float]:
    """Wolfe's method for the shortest difference p − q, with p in one hull and q in the other."""
    positives, negatives = (y > 0).nonzero()[0], (y < 0).nonzero()[0]
    pairs = np.array([[positives[0], negatives[0]]])
    shares = np.ones(1)
    nearest = features[:, positives[0]] - features[:, negatives[0]]
    for _ in range(50 + 20 * len(features)):
        checkpoint()
        square = float(nearest @ nearest)
        heights = nearest @ features
        p, q = positives[heights[positives].argmin()], negatives[heights[negatives].argmax()]
        if square <= tolerance**2 or heights[p] - heights[q] > 0.5 * square:
            break  # they touch, or this direction already separates them
        pairs, shares = np.vstack((pairs, (p, q))), np.append(shares, 0)
        while True:
            corners = features[:, pairs[:, 0]] - features[:, pairs[:, 1]]
            along = np.linalg.lstsq(corners[:, 1:] - corners[:, :1], -corners[:, 0], rcond=None)[0]
            target = np.append(1 - along.sum(), along)
            leaving = (target < 0).nonzero()[0]
            if not len(leaving):
                break
            lengths = shares[leaving] / (shares[leaving] - target[leaving])
            kept = np.arange(len(shares)) != leaving[lengths.argmin()]
            pairs, shares = pairs[kept], (shares + lengths.min() * (target - shares))[kept].clip(0)
        shares, nearest = target, corners @ target
        # Rounding leaves a part along the corners' flat, which would swamp a short difference.
        edges = corners[:, 1:] - corners[:, :1]
        nearest = nearest - edges @ np.linalg.lstsq(edges, nearest, rcond=None)[0]
        if nearest @ nearest >= square:
            break
    shares = np.where(shares > 1e-13, shares, 0)
    weights = np.bincount(pairs.ravel(), np.repeat(shares, 2), len(y))
    return weights, float(nearest @ nearest) ** 0.5
