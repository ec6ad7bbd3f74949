"""Fits with b fixed at 0, against independent solvers."""

import math
from fractions import Fraction

import numpy as np
import pytest
from quadprog import solve_qp
from scipy.optimize import linprog
from sklearn.kernel_ridge import KernelRidge

import svmgui
from svmgui.errors import UserError
from svmgui.svm.analysis.exact import exact_fit
from svmgui.svm.analysis.multipliers import Trial
from svmgui.svm.analysis.path import c_path
from svmgui.svm.analysis.standard_form import dual_form, primal_form
from svmgui.svm.solver import native

POINTS, SIGNS = np.array([(2.0, 2), (2, 3), (0, -1), (-3, -2)]), np.array([1, 1, -1, -1])
KERNELS = ("linear", "poly", "rbf", "exp(-dist(x, z))")


def test_four_points_by_hand():
    plain = svmgui.fit(POINTS, SIGNS, C=math.inf)
    assert [*plain.w, plain.b] == pytest.approx([4 / 13, 6 / 13, -7 / 13])
    fit = svmgui.fit(POINTS, SIGNS, C=math.inf, fit_intercept=False, start=plain)
    assert fit.status == "optimal" and fit.w == pytest.approx([0, 1]) and fit.b_interval == (0, 0)
    exact = exact_fit(fit, POINTS)
    assert (exact.w.tolist(), exact.b, exact.primal) == ([0, 1], 0, Fraction(1, 2))
    trial = Trial.of(fit.problem, fit.model.kernel, POINTS, np.array([0, 0, 1.0, 0]))
    assert trial.optimal and [*trial.w, trial.b, trial.primal, trial.dual] == pytest.approx(
        [0, 1, 0, 0.5, 0.5]
    )


def test_the_matrices_state_the_same_problem():
    fit = svmgui.fit(POINTS, SIGNS, C=0.05, fit_intercept=False)
    forms = (primal_form(fit.problem, POINTS), dual_form(fit.problem, POINTS, fit.model.kernel))
    for form, value in zip(forms, (fit.primal, -fit.dual), strict=True):
        D, W, A, z = (matrix.dense() for matrix in vars(form).values())
        assert solve_qp(D + 1e-8 * np.eye(len(D)), -W[0], A.T, z[0])[1] == pytest.approx(value, abs=1e-6)


def random_case(seed):
    rng = np.random.default_rng(seed)
    n, kernel = rng.choice([3, 12, 45, 90]), KERNELS[seed % 4]
    X = rng.normal(size=(n, rng.integers(1, 4)))
    X = X.round() if seed % 7 == 0 else X
    y = X @ rng.normal(size=X.shape[1]) + rng.choice([0, 0.5]) * rng.normal(size=n)
    weights = np.append([1, 1], rng.choice([0, 0.5, 1, 3], n - 2)) if seed % 3 == 0 else np.ones(n)
    options = {"kernel": kernel, "degree": 2, "sample_weight": weights, "C": rng.choice([1e-5, 0.3, 30])}
    options["loss"] = ("hinge", "squared")[rng.integers(2)]
    X = X + rng.choice([0, 0, 3 if kernel == "poly" else 100])
    if rng.random() < 0.4:
        return svmgui.fit_regression, X, y + 5, options | {"epsilon": rng.choice([0, 0.2])}
    y = np.append([1, -1], np.where(y[2:] > 0, 1, -1))
    return svmgui.fit, X, y, options | ({"C": math.inf} if seed % 4 < 2 and rng.random() < 0.4 else {})


def objectives(beta, K, y, prices, loss, epsilon):
    """The primal and the dual of a feasible β. They are equal only at the optimum."""
    f, squared = K @ beta, loss == "squared"
    assert (squared or (np.abs(beta) <= prices).all()) and (epsilon is not None or (beta * y >= 0).all())
    slack = np.maximum(1 - y * f if epsilon is None else np.abs(y - f) - epsilon, 0)
    cost = np.where(slack > 1e-6, prices, 0) @ slack ** (1 + squared)
    gain = y @ beta - (epsilon or 0) * np.abs(beta).sum() - squared * (beta**2 / (4 * prices)).sum()
    return beta @ f / 2 + cost, gain - beta @ f / 2


def best_dual(K, y, prices, loss, epsilon):
    """By quadprog, whose ridge leaves it a little below the optimum."""
    K = K + np.diag(0.5 / prices) * (loss == "squared")
    sides, gains = y, np.ones(len(y))
    if epsilon is not None:
        sides, K, prices = np.repeat([1, -1], len(y)), np.tile(K, (2, 2)), np.tile(prices, 2)
        gains = sides * np.tile(y, 2) - epsilon
    Q, eye = K * np.outer(sides, sides), np.eye(len(K))
    bounded = np.isfinite(prices) & (loss == "hinge")
    limits = np.append(np.zeros(len(K)), -prices[bounded])
    alpha = solve_qp(Q + 1e-10 * (1 + Q.max()) * eye, gains, np.vstack((eye, -eye[bounded])).T, limits)[0]
    alpha = alpha.clip(0, np.where(bounded, prices, np.inf))
    return gains @ alpha - alpha @ Q @ alpha / 2


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize("seed", range(100))
def test_random_sets_against_an_independent_qp(seed, compiled, monkeypatch):
    if not compiled:
        monkeypatch.setattr(native, "library", lambda: None)
    fit_with, X, y, options = random_case(seed)
    fit = fit_with(X, y, fit_intercept=False, **options)
    K, weights = fit.model.kernel(X, X), options["sample_weight"]
    live = weights > 0
    if options["C"] == math.inf:
        rows = (K / K.max() * y[:, None])[live]
        separable = linprog(np.zeros(len(y)), -rows, -np.ones(len(rows)), bounds=(None, None)).success
        if fit.status == "not_separable":
            assert not separable and np.abs(K @ (fit.witness * y)).max() < 1e-7 * K.max()
            return
    assert fit.status == "optimal" and fit.b == 0
    assert fit.decision_function(X) == pytest.approx(K @ fit.beta, abs=1e-5)
    assert fit.primal == pytest.approx(fit.dual, rel=1e-5)
    problem = (K[live][:, live], y[live], options["C"] * weights[live], options["loss"], fit.epsilon)
    assert objectives(fit.beta[live], *problem) == pytest.approx((fit.dual, fit.dual), rel=1e-5)
    if K.max() < 100 and options["C"] > 0.1:  # beyond that, quadprog loses its digits
        assert fit.dual == pytest.approx(best_dual(*problem), rel=1e-4)

    moved = X + 0.3 * (np.arange(len(X)) == 2)[:, None]
    for start in (fit_with(X, y, **options), fit_with(moved, y, fit_intercept=False, **options)):
        warm = fit_with(X, y, fit_intercept=False, start=start, **options)
        assert warm.status == "optimal" and warm.values == pytest.approx(fit.values, abs=1e-5)
    back, cold = fit_with(X, y, start=fit, **options), fit_with(X, y, **options)
    assert back.status == cold.status and back.values == pytest.approx(cold.values, abs=1e-5)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_squared_slack_with_no_tube_is_kernel_ridge_regression(kernel):
    rng = np.random.default_rng(0)
    X = rng.uniform(0, 6, (250, 1))
    y = 20 * np.sin(X[:, 0]) + rng.normal(30, 5, 250)
    fit = svmgui.fit_regression(X, y, 0, kernel=kernel, gamma=0.2, C=2, loss="squared", fit_intercept=False)
    ridge = KernelRidge(alpha=1 / (2 * 2), kernel=kernel, gamma=0.2).fit(X, y)
    assert fit.status == "optimal" and fit.model.title == "Kernel ridge regression"
    assert fit.beta == pytest.approx(ridge.dual_coef_, abs=1e-6)
    assert fit.predict(X + 0.1) == pytest.approx(ridge.predict(X + 0.1), abs=1e-6)


def test_leave_one_out_and_several_classes_keep_b_at_zero():
    rng = np.random.default_rng(1)
    y = np.arange(24) % 3
    X = rng.normal(size=(24, 2)) + 2 * np.eye(3)[y, :2] + 1
    found = svmgui.cross_validate(X, y, "loo", fit_intercept=False).predictions
    for at in range(24):
        rest = svmgui.fit_classes(np.delete(X, at, 0), np.delete(y, at), fit_intercept=False)
        assert rest.predict(X[[at]])[0] == found[at] and not any(fit.b for fit in rest.machines.values())


def test_the_path_finds_the_hard_margin_when_one_class_holds_it():
    X = np.array([(-1.0, 1), (0, 1), (3, 1), (0, -5)])  # α = (3, 3, 1, 0)/7 has the least largest part
    model = svmgui.fit(X, [1, 1, 1, -1], fit_intercept=False).model
    assert list(c_path(model, X, np.array([0, 0, 0, 1])))[-1].hard_from == pytest.approx(3 / 7, rel=1e-4)


def test_a_point_at_the_origin_is_on_no_side():
    fit = svmgui.fit([[0.0], [1]], [1, -1], C=math.inf, fit_intercept=False)
    assert fit.witness.tolist() == [1, 0] and "b = 0" in fit.explanation


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"nu": 0.5}, "needs its bias"),
        ({"C": math.inf, "penalize_bias": True}, "no bias to penalize"),
        ({"fit_intercept": "no"}, "True or False"),
    ],
)
def test_what_does_not_apply_is_refused(options, words):
    with pytest.raises(UserError, match=words):
        svmgui.fit(POINTS, SIGNS, **{"fit_intercept": False} | options)
