"""Seeded properties, judged by checks that share no code with the solver."""

import math
import os
import tracemalloc

import numpy as np
import pytest
from sklearn.datasets import make_moons

import svmgui
from tests import awkward, oracle

CASES = int(os.environ.get("SVMGUI_CASES", 180))


def check(X, y, fit, settings):
    if fit.status == "optimal":
        assert oracle.kkt_breach(X, y, fit.alpha, fit.b, **settings) <= 1e-6
    elif fit.status == "not_separable":
        assert settings["C"] == math.inf
        assert oracle.separating_room(X, y, **settings) < 1e-7


@pytest.mark.parametrize("seed", range(CASES))
def test_an_awkward_set_is_solved_or_says_why_not(seed):
    X, y, settings = awkward.case(seed)
    fit = svmgui.fit(X, y, **settings)
    check(X, y, fit, settings)
    if fit.status == "inexact":
        # Allowed only where f is a sum of terms so large that doubles lose its sixth decimal.
        assert fit.alpha.sum() * float(oracle.gram(X, X, **settings).max()) > 1e8


def edited(X, y, settings, rng):
    X, y, point = X.copy(), y.copy(), rng.integers(len(y))
    match rng.integers(8):
        case 0:
            X, y = np.vstack((X, rng.normal(size=2))), np.append(y, rng.choice([-1, 1]))
        case 1 if len(y) > 4:
            X, y = np.delete(X, point, 0), np.delete(y, point)
        case 2:
            y[point] *= -1
        case 3:
            settings = settings | {"C": rng.choice([0.01, 1, 100, math.inf])}
        case 4:
            settings = settings | {"kernel": str(rng.choice(["linear", "poly", "rbf"]))}
        case 5:
            settings = settings | {"gamma": rng.choice([0.3, 1, 3]), "degree": rng.integers(1, 4)}
        case _:
            X[point] += rng.normal(size=2) * rng.choice([0.02, 1])
    return X, y, settings


@pytest.mark.parametrize("seed", range(CASES // 6))
def test_a_warm_fit_equals_a_cold_one_after_any_edits(seed):
    rng = np.random.default_rng(seed)
    X, y = awkward.points(awkward.SHAPES[seed % len(awkward.SHAPES)], rng)
    settings, warm = {"kernel": ["linear", "poly", "rbf"][seed // 9 % 3], "C": 1.0}, None
    for _ in range(15):
        X, y, settings = edited(X, y, settings, rng)
        warm, cold = svmgui.fit(X, y, start=warm, **settings), svmgui.fit(X, y, **settings)
        check(X, y, warm, settings)
        assert warm.status == cold.status or cold.status == "inexact"
        if cold.status == "optimal":
            assert warm.dual == pytest.approx(cold.dual, rel=1e-6)
            assert warm.values == pytest.approx(cold.values, rel=1e-4, abs=1e-4)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("seed", range(9))
def test_order_translation_and_swapping_change_only_what_they_should(seed, kernel):
    rng = np.random.default_rng(seed)
    X, y = awkward.points(awkward.SHAPES[seed], rng)
    f = svmgui.fit(X, y, kernel, C=3).decision_function(X)
    order = rng.permutation(len(y))
    assert svmgui.fit(X[order], y[order], kernel, C=3).decision_function(X) == pytest.approx(f, abs=1e-5)
    assert svmgui.fit(X, -y, kernel, C=3).decision_function(X) == pytest.approx(-f, abs=1e-5)
    if kernel != "poly":
        assert svmgui.fit(X + 1e4, y, kernel, C=3).decision_function(X + 1e4) == pytest.approx(f, abs=1e-5)


@pytest.mark.parametrize("seed", range(CASES // 3))
def test_separability_agrees_with_a_linear_program(seed):
    X, y = awkward.points(awkward.SHAPES[seed % len(awkward.SHAPES)], np.random.default_rng(seed))
    fit = svmgui.fit(X, y, C=math.inf)
    assert fit.status == ("optimal" if oracle.separating_room(X, y) > 1e-7 else "not_separable")
    if fit.status == "not_separable":
        assert (fit.witness * y) @ X == pytest.approx([0, 0], abs=1e-9)


@pytest.mark.parametrize(("n", "gamma"), [(1500, 50), (1200, 600)])
def test_hundreds_of_free_vectors(n, gamma):
    X, y = make_moons(n, noise=0.25, random_state=0)
    fit = svmgui.fit(X, y, "rbf", C=10, gamma=gamma)
    assert fit.status == "optimal"
    check(X, 2 * y - 1, fit, {"kernel": "rbf", "C": 10, "gamma": gamma})


@pytest.mark.parametrize(("n", "kernel"), [(200_000, "linear"), (20_000, "rbf")])
def test_the_largest_sets_need_no_square_matrix(n, kernel):
    X, y = make_moons(n, noise=0.25, random_state=0)
    tracemalloc.start()
    try:
        assert svmgui.fit(X, y, kernel).status == "optimal"
        assert tracemalloc.get_traced_memory()[1] < 300e6
    finally:
        tracemalloc.stop()
