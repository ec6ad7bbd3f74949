"""A fit in fractions: guessed from its decimals, then proved by the KKT conditions with no tolerance."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from svmgui.svm.analysis.rational import (
    LARGEST_DENOMINATOR,
    Irrational,
    exact_features,
    exact_matrix,
    rational,
    rationals,
)
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.methods.result import Fit

_MAX_PRODUCTS = 12_000  # of two fractions, at some microseconds each
_NEAR = 1e-9  # relative; the solver's α has about twelve digits


@dataclass(frozen=True, eq=False)
class Exact:
    """The namesakes of `Fit`'s numbers, as Fractions."""

    beta: Array  # (n,)
    b: Fraction
    w: Array | None  # for the linear kernel, or an explicit map
    values: Array  # (n,)
    slack: Array  # (n,)
    w_norm_squared: Fraction
    slack_cost: Fraction
    primal: Fraction  # and the dual, which equals it
    C: Fraction | float  # a float only if it is infinite
    epsilon: Fraction
    kernel: Kernel
    centers: Array  # the support vectors

    @property
    def alpha(self) -> Array:
        return np.abs(self.beta)

    @property
    def dual(self) -> Fraction:
        return self.primal

    def similarities(self, x: Array) -> Array | None:
        """(support vectors,): k(xᵢ, x) for one point, if those are rational."""
        try:
            return exact_matrix(self.kernel, self.centers, x[None])[:, 0] if len(self.centers) else None
        except Irrational:
            return None


def exact_fit(fit: Fit, X: Array) -> Exact | None:
    """None unless the fit to these points is proved to be exactly these fractions."""
    kernel = fit.model.kernel
    if not fit.certified or X.size * (1 if kernel.linear else len(fit.support)) > _MAX_PRODUCTS:
        return None
    try:
        return _proved(fit, X)
    except Irrational:
        return None


def _guess(value: float) -> Fraction:
    """The simplest fraction near it."""
    for limit in (100, 10_000, LARGEST_DENOMINATOR):
        if abs((fraction := Fraction(value).limit_denominator(limit)) - value) <= _NEAR * abs(value):
            return fraction
    raise Irrational


def _proved(fit: Fit, X: Array) -> Exact | None:
    problem, kernel, support, given = fit.problem, fit.model.kernel, fit.support, fit.method.parameters
    assert problem
    beta = np.array([_guess(value) if value else Fraction() for value in fit.beta.tolist()], object)
    hard = math.isinf(fit.C)
    from_origin = bool(problem.total)  # then Σβ is ν's budget, and the margin is f = 0
    if beta.sum() and problem.sums_to_zero:
        return None
    C = fit.C if hard else (rational if "C" in given else _guess)(fit.C)
    epsilon = (rational if "epsilon" in given else _guess)(fit.epsilon or 0.0)
    prices = fit.prices.astype(object) if hard else C * rationals(fit.weights)
    diagonal = fit.method.diagonal(prices)
    upper = prices if diagonal is None else fit.upper.astype(object)
    budget = rational(fit.nu) * upper.sum() if fit.nu else 0
    if fit.nu and (spare := budget - np.abs(beta).sum()) and not (spare > 0 and fit.epsilon == 0):
        return None

    features = exact_features(kernel, X)
    w = None if features is None else beta @ features
    scores = exact_matrix(kernel, X, X[support]) @ beta[support] if w is None else features @ w
    sides, bounds = problem.sides.astype(int), problem.per_variable(upper)
    sizes = np.maximum(sides * problem.per_variable(beta), 0)
    targets = 0 if from_origin else rationals(fit.y)
    shortfall = problem.per_variable(targets - scores) - sides * epsilon
    residual = shortfall if diagonal is None else shortfall - problem.per_variable(diagonal * beta)
    may_grow, may_shrink = sizes < bounds, sizes > 0
    top = max(residual[np.where(sides > 0, may_grow, may_shrink)], default=None)
    bottom = min(residual[np.where(sides > 0, may_shrink, may_grow)], default=None)
    if not problem.totals:  # b = 0 must lie between them
        top, bottom = max(top or 0, 0), min(bottom or 0, 0)
    ends = [end for end in (top, bottom) if end is not None]
    if not ends or ends[0] > ends[-1] or (sizes > bounds).any() or (problem.net(sides * sizes) != beta).any():
        return None

    b, square = Fraction(sum(ends), len(ends)), Fraction(beta @ scores)
    slack = problem.net(np.maximum(sides * (shortfall - b), 0)) + Fraction()
    cost = Fraction(0 if hard else fit.method.slack_cost(prices, slack))
    primal = square / 2 + cost + budget * (b if from_origin else epsilon)
    values = scores + b
    if np.abs(values.astype(float) - fit.values).max() > fit.tolerance:  # it must be the fit that is drawn
        return None
    return Exact(beta, b, w, values, slack, square, cost, primal, C, epsilon, kernel, X[support])
