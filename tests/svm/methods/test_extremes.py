"""Huge and tiny parameters, and kernel functions that misbehave: a result or a message, and no fault."""

from contextlib import suppress
from functools import partial

import numpy as np
import pytest

import svmgui
from svmgui.errors import UserError

Y = np.tile([1, -1], 4)
X = np.random.default_rng(0).normal(size=(8, 2))
VALUES = X[:, 0] ** 2
METHODS = {
    "C-SVC": (partial(svmgui.fit, X, Y), ["C", "class_weight"]),
    "squared": (partial(svmgui.fit, X, Y, loss="squared"), ["C", "class_weight"]),
    "ν-SVC": (partial(svmgui.fit, X, Y, nu=0.9), ["nu", "class_weight"]),
    "ε-SVR": (partial(svmgui.fit_regression, X, VALUES), ["C", "epsilon"]),
    "ridge": (partial(svmgui.fit_regression, X, VALUES, loss="squared"), ["C", "epsilon"]),
    "ν-SVR": (partial(svmgui.fit_regression, X, VALUES, nu=0.6), ["C", "nu"]),
    "one-class": (partial(svmgui.fit_one_class, X), ["nu"]),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", [1e308, 1e-300, 5e-324])
@pytest.mark.parametrize("method", METHODS)
def test_an_extreme_value_gives_a_result_or_a_message(method, value):
    fit_with, names = METHODS[method]
    forms = {"class_weight": {1: value}, "sample_weight": np.full(8, value)}
    for kernel in ("linear", "poly", "rbf"):
        for name in (*names, "sample_weight", "gamma", "coef0"):
            with suppress(UserError):
                fit = fit_with(kernel=kernel, **{name: forms.get(name, value)})
                assert fit.status == "optimal" or fit.explanation
                assert fit.conditions and len(fit.roles) == 8
                if fit.certified:
                    assert np.isfinite(fit.predict(X)).all() and not np.isnan(fit.dual)


@pytest.mark.parametrize(("size", "cause"), [(1e300, "too large"), (1e-300, "too small")])
def test_a_price_beyond_floating_point_is_named(size, cause):
    fit = svmgui.fit(X, Y, C=size, sample_weight=np.full(8, size**0.4))
    assert fit.status == "inexact" and cause in fit.explanation


def test_a_huge_C_is_the_hard_margin_where_there_is_one():
    huge, hard = (svmgui.fit(X + 3 * Y[:, None], Y, C=C) for C in (1e308, np.inf))
    assert huge.status == "optimal" and huge.beta == pytest.approx(hard.beta)


@pytest.mark.parametrize(
    ("kernel", "message"),
    [
        (lambda A, B: B @ B.T, "its shape is"),
        (lambda A, B: B @ A.T, "its shape is"),
        (lambda A, B: np.where(A[:, :1] > 50, np.nan, A @ B.T), "NaN"),
        (lambda A, B: A @ B.T * (1 if A is B else 1j), "complex"),
    ],
)
def test_a_kernel_function_is_checked_at_new_points(kernel, message):
    for fit in (svmgui.fit(X, Y, kernel), svmgui.fit_classes(X, np.arange(8) % 3, kernel=kernel)):
        with pytest.raises(UserError, match=message):
            fit.predict([[99.0, 0.0]])
