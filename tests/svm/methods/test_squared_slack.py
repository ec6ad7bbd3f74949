"""Squared slack against other solvers, and the registry that it is one line of."""

import math
from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import Ridge

import svmgui
from svmgui.errors import UserError
from svmgui.svm.analysis.exact import exact_fit
from svmgui.svm.analysis.geometry import score_typed
from svmgui.svm.learners.losses import SQUARED_HINGE
from svmgui.svm.learners.smooth import linear_classifier
from svmgui.svm.methods.c_svc import CSVC
from svmgui.svm.methods.registry import METHODS, registered
from tests import oracle
from tests.samples import A_POINTS, A_SIGNS

SET_B = np.array([*A_POINTS, (4, 3.3)], float), np.array([*A_SIGNS, -1])


def noisy(n, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3))
    return X, X @ [1, -2, 0.5] + rng.normal(size=n), rng.choice([0, 0.5, 1, 3], n)


def test_the_registry_refuses_a_second_method_with_one_name_or_one_choice():
    class Another(CSVC):
        name = "another"

    with pytest.raises(ValueError, match="named c-svc"):
        registered([*METHODS.values(), CSVC()])
    with pytest.raises(ValueError, match="both c-svc and another"):
        registered([*METHODS.values(), Another()])


def test_set_b():
    fit = svmgui.fit(*SET_B, loss="squared")
    assert fit.status == "optimal" and fit.unique and not fit.at_bound.any()
    assert [*fit.w, fit.b, fit.alpha[-1]] == pytest.approx([0.1773, 0.3370, -1.367, 2.909], abs=5e-4)
    assert fit.alpha == pytest.approx(2 * fit.slack) and fit.primal == pytest.approx(fit.dual)
    score = score_typed(*SET_B, 3 * np.append(fit.w, fit.b), fit.prices, power=2)
    assert (score.objective, score.margin) == pytest.approx((fit.primal, fit.margin))


@pytest.mark.parametrize("n", [30, 5000])
@pytest.mark.parametrize("C", [1e-6, 1, 1e3])
def test_a_linear_fit_is_the_minimum_of_its_primal(n, C):
    X, values, weights = noisy(n)
    fit = svmgui.fit(X, np.sign(values), C=C, loss="squared", sample_weight=weights)
    line = linear_classifier(SQUARED_HINGE, X, np.sign(values), C * weights)
    assert fit.status == "optimal" and [*fit.w, fit.b] == pytest.approx(line, rel=1e-5)
    fit = svmgui.fit_regression(X, values, 0, C=C, loss="squared", sample_weight=weights)
    ridge = Ridge(alpha=1 / (2 * C)).fit(X, values, weights)
    assert fit.status == "optimal" and [*fit.w, fit.b] == pytest.approx([*ridge.coef_, ridge.intercept_])


@pytest.mark.parametrize("newton", [True, False])
@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_with_a_kernel_it_is_the_hard_margin_of_a_larger_diagonal(kernel, newton, monkeypatch, each_solver):
    if not newton:
        monkeypatch.setattr("svmgui.svm.solver.newton._MAX_SYSTEM", 0)
    X, values, _ = noisy(80)
    K = oracle.gram(X, X, kernel=kernel, gamma=1.0, degree=3, coef0=1.0).astype(float)
    fit = svmgui.fit(X, values > 0, kernel, C=5, loss="squared")
    hard = svmgui.fit(K + np.eye(80) / 10, values > 0, "precomputed", C=math.inf)
    assert fit.status == "optimal" and fit.beta == pytest.approx(hard.beta, abs=1e-5)
    assert fit.values == pytest.approx(fit.decision_function(X))
    tube = svmgui.fit_regression(X, values, 0.4, kernel=kernel, C=5, loss="squared")
    error = values - K @ tube.beta - tube.b
    assert tube.beta / 10 == pytest.approx(error - error.clip(-0.4, 0.4), abs=1e-5)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_start_with_either_loss_changes_nothing(kernel):
    X, values, _ = noisy(300)
    starts = [svmgui.fit(X[5:], values[5:] > 0, kernel, loss=loss) for loss in ("hinge", "squared")]
    for loss in ("hinge", "squared"):
        cold = svmgui.fit(X, values > 0, kernel, loss=loss)
        for start in starts:
            warm = svmgui.fit(X, values > 0, kernel, start=start, loss=loss)
            assert warm.values == pytest.approx(cold.values, abs=1e-5)


@pytest.mark.parametrize("epsilon", [None, 0, 0.5])
def test_leave_one_out_is_what_refitting_gives(epsilon):
    X, y, _ = noisy(25)
    options, fit = {"kernel": "rbf", "gamma": 0.3, "C": 3, "loss": "squared"}, svmgui.fit_regression
    if epsilon is None:
        y, fit = (y > 0).astype(int), svmgui.fit
    else:
        options["epsilon"] = epsilon
    refits = [fit(np.delete(X, i, 0), np.delete(y, i), **options).predict(X[[i]])[0] for i in range(25)]
    assert svmgui.cross_validate(X, y, "loo", **options).predictions == pytest.approx(refits, abs=1e-5)


def test_fractions():
    X = np.array([[0.0], [2.0]])
    exact = exact_fit(svmgui.fit(X, [-1, 1], loss="squared"), X)
    assert (exact.w[0], exact.b, exact.slack[0]) == (Fraction(4, 5), Fraction(-4, 5), Fraction(1, 5))
    assert exact.primal == Fraction(2, 5)


def test_the_hard_margin_has_no_slack_to_square():
    assert svmgui.fit(A_POINTS, A_SIGNS, C=math.inf, loss="squared").method is METHODS["c-svc"]


@pytest.mark.parametrize(
    ("options", "message"),
    [({"loss": "cubed"}, "one of hinge, squared"), ({"loss": "squared", "nu": 0.5}, "ν-SVC")],
)
def test_a_loss_that_does_not_apply_is_refused(options, message):
    for fit in (svmgui.fit, svmgui.fit_classes, svmgui.cross_validate):
        with pytest.raises(UserError, match=message):
            fit(*SET_B, **options)
