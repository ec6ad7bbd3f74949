"""The street view: the feature space, projected orthogonally on a plane that contains w.

across is f(x)/‖w‖. along is the first principal component of what is left, K − uuᵀ with u = across.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from svmgui.svm.arrays import Array, Checkpoint, chunks, never_cancel
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.methods.result import Fit

MAX_EXACT = 2_000  # points; their matrix takes 32 MB, and is kept from fit to fit
_SAMPLE = 1_000  # every other point costs a kernel value for each of these
_MAX_STEPS = 80  # only a spectrum with no gap needs more, and there the directions are all about as wide
_MAX_DIRECT = 40  # features, up to which their whole scatter matrix is quicker than Lanczos
_NOISE = 1e-11  # a variance this far below the largest entry is rounding
_MATCHED = 300  # points by which the sign is carried over when some have come or gone


class _Direction(NamedTuple):
    """A direction in feature space: Σ weightsᵢ φ(Xᵢ), less `overlap` times the first direction."""

    X: Array
    weights: Array
    overlap: float


@dataclass(frozen=True, eq=False)
class FeaturePlane:
    """The points' coordinates in a plane of the feature space: across the margin, and along it."""

    across: Array  # (n,)
    along: Array  # (n,)
    slope: float | None  # f = slope · across: ‖w‖, or 1 where ‖w‖² < 0. None without a w
    directions: Array | None  # (2, m) unit vectors or zeros, for the linear kernel
    kernel: Kernel = field(repr=False)
    X: Array = field(repr=False)
    gram: Array | None = field(repr=False)  # of the sample
    second: _Direction | None = field(repr=False)  # of `along`, for the other kernels

    @np.errstate(all="ignore")
    def places_of(self, X: Array, values: Array, checkpoint: Checkpoint = never_cancel) -> Array:
        """(k, 2): of other points, at which f has those values. NaN without a w."""
        across = values / (self.slope or math.nan)
        if self.directions is not None:
            along = (X - self.X[0]) @ self.directions[1]
        else:
            assert self.second
            sample, weights, overlap = self.second
            first = self.kernel.weighted_sum(self.X[:1], sample, weights, checkpoint)
            sums = self.kernel.weighted_sum(X, sample, weights, checkpoint)
            along = sums - first - overlap * (across - self.across[0])
        return np.column_stack((across, along + self.along[0]))


@np.errstate(all="ignore")  # a kernel that overflows has no fit, but its points still need places
def feature_plane_of(
    kernel: Kernel,
    X: Array,
    fit: Fit | None = None,
    values: Array | None = None,
    previous: FeaturePlane | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> FeaturePlane:
    """Of the points X, where the fit's f has the (n,) `values`. Without a w: two principal components.

    `previous` lends its signs, so that the picture does not turn over between fits.
    """
    slope, found = None, []
    if fit is not None and values is not None and fit.solved and fit.margin != math.inf:
        slope = 1 / fit.margin if fit.margin > 0 else 1.0
        found = [values / slope]
    directions = gram = second = None
    if kernel.linear:
        first = [fit.w / slope] if fit and slope and fit.w is not None else []
        directions, centred = _directions(X, first, checkpoint)
        found += [centred @ direction for direction in directions[len(found) :]]
    else:
        rows = np.arange(len(X))
        if len(X) > MAX_EXACT:
            rows = np.sort(np.random.default_rng(0).choice(len(X), _SAMPLE, replace=False))
        same = previous and previous.kernel == kernel and np.array_equal(previous.X, X)
        gram = previous.gram if previous and same else _gram(kernel, X[rows], checkpoint)
        assert gram is not None
        while len(found) < 2:
            known = found[0] if found and not (fit and slope and math.isnan(fit.margin)) else np.zeros(len(X))
            component, second = _component(kernel, X, rows, gram, known, checkpoint)
            found.append(component)
    signs = [
        1.0 if slope else _sign(found[0], X, (previous.across, previous.X) if previous else None),
        _sign(found[1], X, (previous.along, previous.X) if previous else None),
    ]
    directions = None if directions is None else directions * np.array(signs)[:, None]
    if second:
        second = _Direction(second.X, signs[1] * second.weights, signs[1] * second.overlap)
    across, along = signs[0] * found[0], signs[1] * found[1] + 0.0
    return FeaturePlane(across, along, slope, directions, kernel, X, gram, second)


def _directions(X: Array, found: list[Array], checkpoint: Checkpoint) -> tuple[Array, Array]:
    """`found`, filled up to two with the widest directions at right angles; and X centred."""
    centred = X - X.sum(axis=0) / max(len(X), 1)
    size = float(np.abs(centred).max(initial=0)) or 1.0
    while len(found) < 2:
        known = found[0] if found else np.zeros(X.shape[1])

        def scatter(v: Array, known: Array = known) -> Array:
            """Of one direction, or of several in rows."""
            image = ((v - np.multiply.outer(v @ known, known)) @ centred.T / size) @ centred / size
            return image - np.multiply.outer(image @ known, known)

        if 0 < X.shape[1] <= _MAX_DIRECT:
            values, vectors = np.linalg.eigh(np.nan_to_num(scatter(np.eye(X.shape[1]))))
            found = [*found, vectors[:, -1] if values[-1] > _NOISE else np.zeros(X.shape[1])]
        else:
            found = [*found, _leading(scatter, X.shape[1], checkpoint)[1]]
    return np.array(found), centred


def _gram(kernel: Kernel, X: Array, checkpoint: Checkpoint) -> Array:
    gram = np.empty((len(X), len(X)))
    for rows in chunks(len(X), len(X) // 8):
        checkpoint()
        gram[rows] = kernel(X[rows], X)
    return np.nan_to_num(gram, copy=False, posinf=0, neginf=0)


def _component(
    kernel: Kernel, X: Array, rows: Array, gram: Array, u: Array, checkpoint: Checkpoint
) -> tuple[Array, _Direction]:
    """The first principal component of K − uuᵀ, and its direction, which is taken from those rows."""
    if not len(X):
        return np.zeros(0), _Direction(X, np.zeros(0), 0.0)
    own, size = u[rows] - u[rows].mean(), float(max(gram.max(), -gram.min())) or 1.0

    def rest(a: Array) -> Array:
        image = gram @ (a - a.mean()) - own * (own @ a)
        return (image - image.mean()) / size

    variance, a = _leading(rest, len(rows), checkpoint)
    deviation = math.sqrt(variance * size)
    weights = a / (deviation or 1)
    direction = _Direction(X[rows], weights, float(own @ weights))
    if len(rows) == len(X) or not deviation:
        return a * deviation if deviation else np.zeros(len(X)), direction
    component = kernel.weighted_sum(X, direction.X, weights, checkpoint) - u * direction.overlap
    return component - component.mean(), direction


def _leading(operator: Callable[[Array], Array], size: int, checkpoint: Checkpoint) -> tuple[float, Array]:
    """The largest eigenvalue of a symmetric operator, and its vector, by Lanczos; zeros if it is noise."""
    steps = min(size, _MAX_STEPS)
    basis, small = np.zeros((steps + 1, size)), np.zeros((steps, steps))
    image = operator(np.random.default_rng(0).normal(size=size))
    length = math.sqrt(image @ image)
    for step in range(steps if length > _NOISE else 0):
        checkpoint()
        basis[step], known = image / length, basis[: step + 1]
        image = operator(basis[step])
        small[step, : step + 1] = known @ image
        image = image - small[step, : step + 1] @ known
        image -= (known @ image) @ known  # twice keeps the basis orthogonal
        length = math.sqrt(image @ image)
        last = step == steps - 1 or length <= _NOISE * max(abs(small[0, 0]), 1)
        if last or step % 6 == 5:
            values, vectors = np.linalg.eigh(small[: step + 1, : step + 1])
            if (last or abs(length * vectors[-1, -1]) < 1e-9 * values[-1]) and values[-1] > _NOISE:
                return float(values[-1]), vectors[:, -1] @ known
            if last:
                break
    return 0.0, np.zeros(size)


def _sign(values: Array, X: Array, before: tuple[Array, Array] | None) -> float:
    """The one that agrees with the earlier values of the same points; or else, the farthest point is up."""
    agreement = 0.0
    if before and len(before[0]) == len(values):
        agreement = float(before[0] @ values)
    elif before:
        old = dict(zip(_keys(before[1]), before[0].tolist(), strict=False))
        agreement = sum(
            old.get(key, 0) * value for key, value in zip(_keys(X), values.tolist(), strict=False)
        )
    if not agreement and len(values):
        agreement = values[np.abs(values).argmax()]
    return -1.0 if agreement < 0 else 1.0


def _keys(X: Array) -> list[bytes]:
    return [np.asarray(point).tobytes() for point in X[:_MATCHED]]
