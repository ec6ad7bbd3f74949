"""A caller's own kernel: a function or a matrix. It is trained as a given matrix, by row number."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from svmgui.errors import UserError
from svmgui.svm import arguments
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.given import Given
from svmgui.svm.methods.result import Fit
from svmgui.svm.solver.accurate import accurate_product

KernelFunction = Callable[[Any, Any], Any]


class OwnKernel(NamedTuple):
    """A caller's kernel function or matrix, with the points that it was given."""

    given: Given
    points: Array  # the caller's training points; of a precomputed kernel, the matrix's rows
    function: KernelFunction | None

    @classmethod
    def of(cls, X: Any, function: KernelFunction | None) -> "OwnKernel":
        points = _things(X)
        if len(points) > arguments.MAX_MATRIX_POINTS:
            raise arguments.TooManyPoints(len(points), arguments.MAX_MATRIX_POINTS, "a kernel of your own")
        matrix = arguments.checked_gram(function(points, points) if function else points, len(points))
        return cls(Given(matrix), points if function else matrix, function)

    @property
    def row_numbers(self) -> Array:
        return np.arange(len(self.points), dtype=float)[:, None]

    def adopt(self, fit: Fit, rows: Array) -> Fit:
        """A machine that was trained on these rows, made to take the caller's kind of points."""
        if fit._decision is None:
            return fit
        support, beta = rows[fit.support], fit.beta[fit.support]
        reader = _things if self.function else partial(arguments.checked_points, columns=len(self.points))
        scores = partial(_scores, self.function, self.points[support] if self.function else support)
        extended = fit._decision.scorer is not fit._decision.rough
        rough = partial(scores, beta)
        scorer = partial(scores, beta, product=accurate_product) if extended else rough
        decision = fit._decision._replace(reader=reader, scorer=scorer, rough=rough, offset=fit.b)
        return replace(fit, _decision=decision)


def _things(X: Any) -> Array:
    X = arguments.dense(X)
    try:
        points = np.array(X)
    except ValueError:  # things of unequal sizes, such as graphs as edge lists
        points = np.fromiter(X, object)
    if points.ndim == 0:
        raise UserError("X must be a sequence of points")
    return points


def _scores(
    function: KernelFunction | None,
    support: Array,
    beta: Array,
    X: Array,
    product: Callable[[Array, Array], Array] = np.matmul,
) -> Array:
    if not len(support):
        return np.zeros(len(X))
    if function is None:
        return product(X[:, support], beta)
    return product(arguments.checked_kernel_values(function(X, support), len(X), len(support)), beta)
