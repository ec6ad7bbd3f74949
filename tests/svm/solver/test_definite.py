"""Which kernels make a convex problem, and so may be called optimal."""

import math

import numpy as np
import pytest
from sklearn import svm

import svmgui

RANDOM = np.random.default_rng(0)
Y = np.tile([1, -1], 30)
X = RANDOM.normal(size=(60, 2)) + 0.6 * Y[:, None]
NEW = RANDOM.normal(size=(9, 2))
VALUES = np.sin(X[:, 0]) + X[:, 1]


def distances(A, B):
    return np.linalg.norm(A[:, None] - B, axis=2)


CONDITIONAL = {
    "-dist(x, z)": lambda A, B: -distances(A, B),
    "-dist(x, z)^2": lambda A, B: -(distances(A, B) ** 2),
    "dot(x, z) - 1": lambda A, B: A @ B.T - 1,
}
METHODS = {
    "C-SVC": (svmgui.fit, svm.SVC, Y, {"C": 2.0}),
    "ν-SVC": (svmgui.fit, svm.NuSVC, Y, {"nu": 0.63}),
    "ε-SVR": (svmgui.fit_regression, svm.SVR, VALUES, {"C": 2.0}),
    "ν-SVR": (svmgui.fit_regression, svm.NuSVR, VALUES, {"nu": 0.43}),
}


@pytest.mark.parametrize("formula", CONDITIONAL)
@pytest.mark.parametrize("method", METHODS)
def test_a_conditionally_definite_kernel_is_optimal_where_beta_sums_to_zero(method, formula):
    (ours, theirs, y, settings), k = METHODS[method], CONDITIONAL[formula]
    reference = theirs(kernel=k, tol=1e-9, **settings).fit(X, y)
    expected = k(NEW, X[reference.support_]) @ reference.dual_coef_[0] + reference.intercept_
    for kernel, points, new in ((formula, X, NEW), (k, X, NEW), ("precomputed", k(X, X), k(NEW, X))):
        fit = ours(points, y, kernel=kernel, **settings)
        assert fit.status == "optimal" and fit.gap == pytest.approx(0, abs=1e-5)
        assert fit.decision_function(new) == pytest.approx(expected, abs=1e-3)
        assert fit.decision_function(new) == pytest.approx(k(NEW, X) @ fit.beta + fit.b, abs=1e-9)
        assert fit.values == pytest.approx(k(X, X) @ fit.beta + fit.b, abs=1e-9)


@pytest.mark.parametrize("settings", [{}, {"loss": "squared"}, {"C": math.inf}])
def test_a_constant_taken_off_a_kernel_changes_nothing(settings):
    shifted, plain = (svmgui.fit(X, Y, kernel, **settings) for kernel in ("dot(x, z) - 50", "linear"))
    assert shifted.status == plain.status and shifted.beta == pytest.approx(plain.beta, abs=1e-6)
    assert (shifted.b, shifted.margin) == pytest.approx((plain.b, plain.margin), nan_ok=True)


@pytest.mark.parametrize("moved", [0, 7])
def test_a_warm_start_follows_the_anchor(moved):
    start, points = svmgui.fit(X, Y, "-dist(x, z)"), X.copy()
    points[moved] += 0.3
    for C in (1, 3):
        start, cold = (svmgui.fit(points, Y, "-dist(x, z)", C, start=each) for each in (start, None))
        assert start.status == "optimal" and [*start.beta, start.b] == pytest.approx([*cold.beta, cold.b])
    assert svmgui.fit_one_class(points, kernel="-dist(x, z)", start=start).status == "stationary"


def test_leave_one_out_equals_refits():
    X_few, y = X[:20], Y[:20]
    refits = [
        svmgui.fit(np.delete(X_few, at, 0), np.delete(y, at), "-dist(x, z)").predict(X_few[[at]])[0]
        for at in range(20)
    ]
    result = svmgui.cross_validate(X_few, y, "loo", "-dist(x, z)")
    assert result.status == "optimal" and result.predictions.tolist() == refits


@pytest.mark.parametrize("formula", ["dist(x, z)", "-dist(x, z)^3", "tanh(dot(x, z))"])
@pytest.mark.parametrize("constant", ["", " + 1e7", " - 1e7"])
def test_no_constant_hides_an_indefinite_kernel(formula, constant):
    assert svmgui.fit(X, Y, formula + constant, C=0.01).status == "stationary"


WRITINGS = {
    "six decimals": lambda K: K.round(6),
    "six digits": np.vectorize(lambda value: float(f"{value:g}")),
    "single precision": lambda K: K.astype(np.float32),
}
TRUE_KERNELS = {
    "linear": lambda A: A @ A.T / 10,
    "wide rbf": lambda A: np.exp(-0.02 * distances(A, A) ** 2),
    "squared distance": lambda A: -(distances(A, A) ** 2) / 50,
}


@pytest.mark.parametrize("writing", WRITINGS)
@pytest.mark.parametrize("kernel", TRUE_KERNELS)
@pytest.mark.parametrize("copies", [1, 4])
def test_a_rounded_matrix_is_still_a_kernel(writing, kernel, copies):
    K, y = TRUE_KERNELS[kernel](np.tile(X, (copies, 1))), np.tile(Y, copies)
    for C in (1, 100):
        fit, exact = (svmgui.fit(matrix, y, "precomputed", C) for matrix in (WRITINGS[writing](K), K))
        assert fit.status == "optimal" and fit.values == pytest.approx(exact.values, abs=0.05)


def test_rounding_excuses_no_more_than_it_could_have_caused():
    K, across = X @ X.T / 10, np.linalg.svd(np.column_stack((X, np.ones(60))))[0][:, -1]
    assert svmgui.fit((K - 1e-4 * np.outer(across, across)).round(6), Y, "precomputed").status == "stationary"
    assert svmgui.fit(K - 5e-6 * np.outer(across, across), Y, "precomputed").status == "stationary"
    assert svmgui.fit([[1e-6, 2e-6], [2e-6, 1e-6]], [1, -1], "precomputed").status == "stationary"
