"""Whether the two classes' convex hulls meet in feature space, by Wolfe's nearest-point method.

Here y is ±1, or 0 for a point that does not count.
"""

import numpy as np

from svmgui.svm.arrays import EPSILON, Array, Checkpoint
from svmgui.svm.solver.matching import place_keys
from svmgui.svm.solver.spaces import MAX_RANK, Space

_MAX_FULL_RANK = 2000  # points whose whole factor takes about a second


def twins(X: Array, y: Array) -> Array | None:
    """(n,): weights on a place that is in both classes, if there is one."""
    order = np.lexsort((y, X[:, 0], place_keys(X)))
    order = order[y[order] != 0]
    clash = (y[order[1:]] != y[order[:-1]]) & (X[order[1:]] == X[order[:-1]]).all(axis=1)
    if not clash.any():
        return None
    weights = np.zeros(len(y))
    weights[order[clash.argmax() :][:2]] = 1
    return weights


def overlap_witness(space: Space, y: Array) -> Array | None:
    """(n,): weights, summing to 1 in each class, whose two means coincide to within rounding."""
    X, kernel, blur = space.X, space.kernel.affine_twin or space.kernel, 0.0
    if space.kernel.affine_twin:
        X, blur = _well_scaled(X.T)
        X = X.T
    if space.features is not None:
        features = kernel.features(X)
        if not space.kernel.affine_twin:
            features, blur = _well_scaled(features)
        tolerance = 2e-14 * max(1.0, float(np.abs(features).max())) + 2 * blur  # a hundred epsilons
        weights, distance = nearest_hull_points(features, y, tolerance, space.checkpoint)
        return weights if distance <= tolerance else None
    space = space if X is space.X else Space(X, kernel, space.checkpoint)
    features, rest = space.factor(0, len(y) if len(y) <= _MAX_FULL_RANK else MAX_RANK)
    if rest.max() > 1e-12 * space.largest:
        return None
    weights, _ = nearest_hull_points(features, y, 1e-12 * space.largest**0.5, space.checkpoint)
    return weights if _means_coincide(space, weights * y) else None


def origin_witness(space: Space, y: Array) -> Array | None:
    """(n,): weights that sum to 1 and give Σ weightᵢ yᵢ φ(xᵢ) = 0, so that no f without a bias separates."""
    if space.features is not None:
        sizes = np.abs(space.features).max(axis=1, keepdims=True)
        features, tolerance = space.features / np.where(sizes > 0, sizes, 1), 2e-14
    else:
        features, rest = space.factor(0, len(y) if len(y) <= _MAX_FULL_RANK else MAX_RANK)
        tolerance = 1e-12 * space.largest**0.5
        if rest.max() > 1e-12 * space.largest:
            return None
    with_origin, sides = np.pad(features * y, ((0, 0), (0, 1))), np.append(np.abs(y), -1)
    weights, distance = nearest_hull_points(with_origin, sides, tolerance, space.checkpoint)
    found = _means_coincide(space, weights[:-1] * y) if space.features is None else distance <= tolerance
    return weights[:-1] if found else None


def _well_scaled(rows: Array) -> tuple[Array, float]:
    """Each row shifted and stretched to fill [−1, 1], and the rounding that this magnifies."""
    size = np.abs(rows).max(axis=1)
    rows = rows - (rows.min(axis=1) + rows.max(axis=1))[:, None] / 2
    reach = np.abs(rows).max(axis=1)
    varies = reach > 0
    blur = EPSILON * float((size[varies] / reach[varies]).max(initial=1))
    return rows / np.where(varies, reach, 1)[:, None], blur


def _means_coincide(space: Space, signed: Array) -> bool:
    """The factor drops whatever is small beside the largest point, so check on the kernel's own values."""
    points = signed.nonzero()[0]
    square = float(signed[points] @ space.block(points) @ signed[points])
    return square <= 4 * EPSILON * space.amplification * float(np.abs(signed) @ space.norms) ** 2


def nearest_hull_points(
    features: Array, y: Array, tolerance: float, checkpoint: Checkpoint
) -> tuple[Array, float]:
    """Wolfe's method for the shortest difference p − q, with p in one hull and q in the other."""
    positives, negatives = (y > 0).nonzero()[0], (y < 0).nonzero()[0]
    pairs = np.array([[positives[0], negatives[0]]])
    shares = np.ones(1)
    nearest = features[:, positives[0]] - features[:, negatives[0]]
    for _ in range(50 + 20 * len(features)):  # it usually needs about one step for each feature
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
