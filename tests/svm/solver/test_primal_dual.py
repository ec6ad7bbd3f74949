"""Unscaled columns and a large C, where w has to be a variable of its own."""

import numpy as np
import pytest
from sklearn.datasets import make_moons

import svmgui
from svmgui.svm.solver import driver
from tests import awkward, oracle


@pytest.mark.parametrize("seed", range(4))
def test_ages_and_salaries_are_certified_at_every_c_cold_and_warm(seed, each_solver):
    (X, y), warm, normals = awkward.ages_and_salaries(seed), None, []
    for C in 10.0 ** np.arange(7):
        cold, warm = (svmgui.fit(X, y, C=C, start=start) for start in (None, warm))
        for fit in (cold, warm):
            assert fit.status == "optimal"
            assert oracle.method_breach("c-svc", X, y, fit.beta, fit.b, C, w=fit.w) <= 1e-6
        assert warm.w == pytest.approx(cold.w, rel=1e-6)
        normals.append(cold.w)
    assert normals[-1] == pytest.approx(normals[3], rel=1e-6)  # the optimum has long stopped changing


@pytest.mark.parametrize("seed", range(20))
def test_a_cubic_on_noisy_points_is_certified_at_a_huge_c(seed, each_solver):
    X, y = make_moons(40, noise=0.4, random_state=seed)
    assert awkward.verdict("c-svc", X, 2.0 * y - 1, {"kernel": "poly", "C": 1e6}) == "right"


@pytest.mark.parametrize("C", [1, 1e6])
@pytest.mark.parametrize("method", ["epsilon-svr", "nu-svr"])
def test_regression_on_unscaled_columns_is_certified(method, C):
    X, y = awkward.ages_and_salaries(1)
    settings = {"C": C} | ({"nu": 0.5} if method == "nu-svr" else {"epsilon": 0.1})
    assert awkward.verdict(method, X, y + X[:, 0] / 10, settings) == "right"


@pytest.mark.parametrize("cents", [1, 100])
@pytest.mark.parametrize("nu", [0.48, 0.8])
def test_nu_svc_on_unscaled_columns_is_certified(nu, cents):
    X, y = awkward.ages_and_salaries(1)
    X[:, 1] *= cents
    assert svmgui.fit(X, y, nu=0.46).status == "nu_too_small"
    fit = svmgui.fit(X, y, nu=nu)
    assert fit.status == "optimal" and oracle.verdict("nu-svc", X, y, fit, {"nu": nu}) == "right"


@pytest.mark.parametrize("C", [1, 1e3, 1e6])
def test_squared_slack_on_unscaled_columns_is_certified(C):
    X, y = awkward.ages_and_salaries(1)
    fit = svmgui.fit(X, y, C=C, loss="squared")
    slack = np.maximum(1 - y * oracle.from_w(X, fit.beta, fit.b, fit.w), 0).astype(float)
    assert fit.status == "optimal" and fit.alpha / (2 * C) == pytest.approx(slack, abs=1e-6)


@pytest.mark.parametrize("kernel", ["linear", "poly"])
def test_an_ordinary_fit_does_not_pay_for_it(kernel, monkeypatch):
    monkeypatch.setattr(driver, "solve_with_w", lambda *_: pytest.fail("it was not needed"))
    assert svmgui.fit(*make_moons(100, noise=0.25, random_state=0), kernel, C=10).status == "optimal"


@pytest.mark.parametrize("seed", [0, 1, 3, 10, 15, 21])
@pytest.mark.parametrize("C", [1e6, 1e12])
def test_a_margin_that_rounding_chose_is_not_certified(seed, C):
    """Points with both labels cost the same slack under many w. The widest margin scales with the data."""
    rng = np.random.default_rng(seed)
    X = rng.integers(-20, 21, ([8, 30, 120][seed % 3], 2 + seed % 2)).astype(float)
    y = np.where(X[:, 0] > 0, 1, -1)
    X[:, 0] += 5 * y
    both = rng.integers(-3, 4, (1 + seed % 4 // 2, X.shape[1]))
    X, y = np.vstack((X, both, both)), np.concatenate((y, np.repeat([1, -1], len(both))))
    margin = svmgui.fit(X, y, "poly", 10, degree=2, coef0=0.25).margin
    for scale, may_be_inexact in ((2.0**5, False), (2.0**17, True)):
        fit = svmgui.fit(X * scale, y, "poly", C, degree=2, coef0=scale**2 / 4)
        if fit.status == "optimal":
            assert fit.margin == pytest.approx(margin * scale**2, rel=1e-5)
        else:
            assert may_be_inexact
