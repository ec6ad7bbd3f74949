"""Learners that minimize ½‖w‖² + C Σ sᵢ loss(yᵢ f(xᵢ)) for a smooth loss, by Newton's method."""

from contextlib import suppress

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.arrays import Array, Checkpoint, chunks, never_cancel
from svmgui.svm.learners.features import written_features
from svmgui.svm.learners.learner import Learner, Trained, Training
from svmgui.svm.learners.losses import Loss

MAX_KERNEL_POINTS = 3_000  # where the features are not written out, each round takes up to n³ operations
_MAX_SMALL_SYSTEM = 200  # unknowns; past this, least squares is much slower than elimination
_MAX_ROUNDS = 200  # a separable set at a huge C takes about one for each factor e in C
_MAX_HALVINGS = 60
_SETTLED = 1e-8  # the largest change in any f that another round would make


class SmoothLearner(Learner):
    """A learner whose loss has `derivatives`. The order of the rows does not matter to it."""

    def _train(self, training: Training) -> Trained:
        kernel, X, y, prices = training.kernel, training.X, training.y, training.C * training.weights
        if (features := written_features(kernel, X)) is not None:
            line = linear_classifier(self.loss, features, y, prices, training.checkpoint, training.bias)
            assert self.loss.derivatives
            slopes = self.loss.derivatives(y * (features @ line[:-1] + line[-1]))[0]
            return Trained(kernel, X, -prices * y * slopes, float(line[-1]), line[:-1])
        features, pivots = self._factor(training)
        line = linear_classifier(self.loss, features, y, prices, training.checkpoint, training.bias)
        beta = np.zeros(len(X))
        beta[pivots] = np.linalg.solve(features[pivots].T, line[:-1])
        return Trained(kernel, X, beta, float(line[-1]), None)

    def _factor(self, training: Training) -> tuple[Array, Array]:
        """F, (n, rank), with F Fᵀ = K; and the rows whose φ(x) span all the others."""
        from scipy.linalg.lapack import dpstrf

        kernel, X, n = training.kernel, training.X, len(training.X)
        if n > MAX_KERNEL_POINTS:
            raise UserError(
                f"with this kernel, {self.title} takes at most {MAX_KERNEL_POINTS:,} points; there are {n:,}"
            )
        K = np.empty((n, n))
        for rows in chunks(n, n):
            training.checkpoint()
            K[rows] = kernel(X[rows], X)
        size = float(np.abs(K).max())
        factor, order, rank, _ = dpstrf(K, tol=max(1e-13 * size, 10 * kernel.stored_error), lower=True)
        features = np.empty((n, rank))
        features[order - 1] = np.tril(factor[:, :rank])
        if not np.abs(features @ features.T - K).max() <= 1e-8 * size + 1e3 * kernel.stored_error:
            raise UserError(f"{self.title} needs a kernel that is positive semidefinite on these points")
        return features, order[:rank] - 1


def linear_classifier(
    loss: Loss, X: Array, y: Array, C: Array, checkpoint: Checkpoint = never_cancel, bias: bool = True
) -> Array:
    """(m + 1,): the w and b that minimize ½‖w‖² + Σ Cᵢ loss(yᵢ f(xᵢ)), by Newton's method."""
    assert loss.derivatives
    middle = X.mean(axis=0) if bias else np.zeros(X.shape[1])
    Z, basis = X - middle, None
    if X.shape[1] > len(X):  # w lies in the span of the points
        basis = np.linalg.qr(Z.T)[0]
        Z = Z @ basis
    rows = np.column_stack((Z, np.full(len(Z), float(bias)))) * y[:, None]
    penalty = np.append(np.ones(Z.shape[1]), 0 if bias else 1)

    def objective(line: Array) -> float:
        return float(penalty @ line**2 / 2 + C @ loss.value(rows @ line))

    line = np.zeros(len(penalty))
    for _ in range(_MAX_ROUNDS):
        checkpoint()
        slope, curvature = loss.derivatives(rows @ line)
        hessian = np.diag(penalty) + (rows.T * (C * curvature)) @ rows
        sizes = np.sqrt(np.where(hessian.diagonal() > 0, hessian.diagonal(), 1))  # evens out the units
        gradient = penalty * line + (C * slope) @ rows
        step = _solved(hessian / sizes / sizes[:, None], gradient / sizes) / sizes
        if np.abs(rows @ step).max() < _SETTLED:
            line = line - step
            return np.append(w := line[:-1] if basis is None else basis @ line[:-1], line[-1] - w @ middle)
        ceiling = objective(line) * (1 + 1e-13)  # the last rounds gain less than rounding
        shares = (0.5**halvings for halvings in range(_MAX_HALVINGS))
        line = line - step * next((s for s in shares if objective(line - s * step) <= ceiling), 0)
    raise UserError(f"the {loss.title} fit needs more digits than the computer has; scale the features")


def _solved(matrix: Array, right: Array) -> Array:
    """The matrix is singular where no point's loss is curved, since b is then free."""
    if len(right) > _MAX_SMALL_SYSTEM and matrix.diagonal().all():
        with suppress(np.linalg.LinAlgError):
            return np.linalg.solve(matrix, right)
    return np.linalg.lstsq(matrix, right, rcond=None)[0]
