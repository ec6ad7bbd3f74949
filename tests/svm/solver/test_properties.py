"""Seeded properties, judged by checks that share no code with the solver."""

import math
import os
import pickle
import tracemalloc

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.datasets import make_moons

import svmgui
from svmgui.svm.methods.registry import METHODS
from svmgui.svm.solver import working_set
from tests import awkward, oracle

CASES = int(os.environ.get("SVMGUI_CASES", 180))
extended = pytest.mark.skipif(np.longdouble(1) + 2.0**-60 == 1, reason="the checker needs a long double")


def check(X, y, fit, settings, method="c-svc"):
    assert oracle.verdict(method, X, y, fit, settings) != "wrong"


def verdicts(cases):
    return [awkward.verdict(*case) for case in cases]


@extended
def test_awkward_sets_of_two_classes_are_certified_and_none_wrongly(each_solver):
    found = verdicts(("c-svc", *awkward.case(seed)) for seed in range(1800))
    assert "wrong" not in found and found.count("right") >= 0.99 * len(found)


@extended
@pytest.mark.parametrize("method", awkward.METHODS)
def test_awkward_sets_of_every_method_are_certified_where_doubles_allow(method, each_solver):
    cases = [case for case in map(awkward.family_case, range(3 * CASES)) if case[0] == method]
    for case, verdict in zip(cases, verdicts(cases), strict=True):
        assert verdict == "right" or (verdict == "unsure" and not awkward.within_doubles(*case))


@pytest.mark.parametrize("seed", [136, 349, 404, 866, 1519, 1630, 1725, 1790, 1862, 2026, 2096, 3022, 3340])
def test_sets_with_huge_terms_are_certified(seed, each_solver):
    assert awkward.verdict("c-svc", *awkward.case(seed)) == "right"


@pytest.mark.parametrize("seed", [390, 1119, 1469, 2458])
def test_every_reader_of_a_linear_f_with_huge_terms_uses_w(seed, each_solver):
    method, X, y, settings = awkward.family_case(seed)
    fit = awkward.fit(method, X, y, **settings)
    assert not awkward.within_doubles(method, X, y, settings)
    assert fit.status == "optimal" and oracle.verdict(method, X, y, fit, settings) == "right"
    f = oracle.from_w(X, fit.beta, fit.b, fit.w).astype(float)
    for values in (fit.values, fit.sketch(X), pickle.loads(pickle.dumps(fit)).decision_function(X)):
        assert values == pytest.approx(f, rel=1e-15, abs=1e-6 + 1e-15 * abs(fit.b))


def test_copies_far_from_the_origin_share_their_beta():
    X = np.repeat([[1e4 + 0.1], [1e4 + 1.3], [1e4 + 2.9]], 4, axis=0)
    fit = svmgui.fit_one_class(X, 0.5)
    assert fit.status == "optimal" and not fit.unique
    assert fit.beta == pytest.approx([1] * 4 + [0.5] * 4 + [0] * 4)


@pytest.mark.parametrize("seed", range(12))
def test_a_beta_far_shorter_than_its_bounds_is_still_the_shortest(seed, each_solver):
    rng = np.random.default_rng(seed)
    X = rng.integers(-2, 3, (40, 2)).astype(float)
    y, weights = X @ [0.01, 0.02], rng.choice([1, 1e6], 40)
    fit = svmgui.fit_regression(X, y, nu=1, kernel="rbf", C=100, gamma=0.5, sample_weight=weights)
    assert fit.status == "optimal" and not fit.unique
    assert fit.beta == pytest.approx(svmgui.fit_regression(X, y, 0, None, "rbf", 100, 0.5).beta, abs=1e-6)


def test_not_separable_needs_a_witness_that_checks():
    X = np.zeros((3, 11))
    X[:, 0] = 0, 1, 1000
    fit = svmgui.fit(X, [-1, 1, 1], "poly", math.inf)
    assert fit.status == "optimal" and fit.alpha == pytest.approx([2 / 7, 2 / 7, 0])
    X[:, 0] = 1, 1 + 1e-300, 1000
    assert svmgui.fit(X, [-1, 1, 1], "poly", math.inf).status == "not_separable"


def test_a_start_from_a_far_narrower_kernel_is_dropped(monkeypatch, each_solver):
    X, y = make_moons(500, noise=0.1, random_state=0)
    narrow, sizes = svmgui.fit(X, y, "rbf", math.inf, 1000), []
    make = working_set.Subproblem
    monkeypatch.setattr(working_set, "Subproblem", lambda *parts: sizes.append(len(parts[1])) or make(*parts))
    assert len(narrow.support) > 400
    assert svmgui.fit(X, y, "rbf", math.inf, 2, start=narrow).status == "optimal" and max(sizes) < 200


@extended
@pytest.mark.parametrize("seed", [10, 82])
def test_the_decision_function_has_the_certificates_precision(seed):
    X, y, settings = awkward.case(seed)
    fit = svmgui.fit(X, y, **settings | {"C": 1e9})
    assert np.abs(fit.sketch(X) - fit.values).max() > 1e-7
    assert fit.status == "optimal" and np.abs(fit.decision_function(X) - fit.values).max() < 1e-7


def tied_case(seed):
    """Small whole numbers, with many points on the margins and many copies."""
    rng, method = np.random.default_rng(seed), awkward.METHODS[seed % 5]
    X = rng.integers(0, 4, (rng.integers(6, 30), rng.integers(1, 4))).astype(float)
    y = X[:, 0] + rng.integers(-1, 2, len(X)) * (rng.random(len(X)) < 0.3)
    if method.endswith("svc"):
        y = np.where(y > 1, 1.0, -1.0)
    settings = {"kernel": ["linear", "poly", "rbf"][seed // 5 % 3], "degree": 2}
    own = {"c-svc": {"C": 2.0}, "epsilon-svr": {"epsilon": rng.choice([0, 0.5])}}
    return method, X, y, settings | own.get(method, {"nu": rng.choice([0.3, 0.5])})


@pytest.mark.parametrize("seed", range(CASES))
def test_beta_is_the_shortest_optimum_in_any_order(seed, each_solver):
    method, X, y, settings = tied_case(seed)
    fit, order = awkward.fit(method, X, y, **settings), np.random.default_rng(0).permutation(len(y))
    other = awkward.fit(
        method, X[order], y[order], start=awkward.fit(method, X[1:], y[1:], **settings), **settings
    )
    assert other.status == fit.status != "inexact" and other.unique == fit.unique
    assert other.beta == pytest.approx(fit.beta[order], abs=1e-6)
    if fit.solved and fit.epsilon != 0 and settings["kernel"] != "rbf":
        # Over all optimal β, by linear programs: none has a smaller product with β, and how far they range.
        sides = np.sign(y - fit.values) if method.endswith("svr") else fit.y
        rows = np.vstack(
            (oracle.gram(X, X, **settings).astype(float), np.ones(len(y)), sides * (method == "nu-svr"))
        )
        tight = np.abs(fit.excess) < 1e-7
        box = np.where(tight, np.sort([0 * y, sides * fit.upper], axis=0), fit.beta).T
        tilt = np.random.default_rng(0).normal(size=len(y))
        least = [
            linprog(cost, A_eq=rows, b_eq=rows @ fit.beta, bounds=box).fun for cost in (fit.beta, tilt, -tilt)
        ]
        assert least[0] == pytest.approx(fit.beta @ fit.beta, abs=1e-6)
        assert fit.multipliers_vary == (-least[2] - least[1] >= 1e-6)
        assert fit.unique == (not fit.multipliers_vary and fit.width_interval is None)


def edited(X, y, settings, rng):
    X, y, point = X.copy(), y.copy(), rng.integers(len(y))
    match rng.integers(9):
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
        case 6:
            settings = settings | {"nu": rng.choice([0.1, 0.5, 1])}
        case _:
            X[point] += rng.normal(size=2) * rng.choice([0.02, 1])
    return X, y, settings


@pytest.mark.parametrize("seed", range(CASES // 4))
def test_a_warm_fit_equals_a_cold_one_after_any_edits(seed, each_solver):
    rng, method = np.random.default_rng(seed), awkward.METHODS[seed % 5]
    X, y = awkward.points(awkward.SHAPES[seed % len(awkward.SHAPES)], rng)
    settings, warm = {"kernel": ["linear", "poly", "rbf"][seed // 9 % 3], "C": 1.0, "nu": 0.4}, None
    for _ in range(15):
        X, y, settings = edited(X, y, settings, rng)
        own = {name: value for name, value in settings.items() if name not in ("C", "nu")}
        own |= {name: settings[name] for name in METHODS[method].parameters if name in settings}
        if method.endswith("svr"):
            own["C"] = min(own["C"], 10)
        warm, cold = (awkward.fit(method, X, y, start=start, **own) for start in (warm, None))
        check(X, y, warm, own, method)
        assert warm.status == cold.status or cold.status == "inexact"
        if cold.status == "optimal":
            assert warm.dual == pytest.approx(cold.dual, rel=1e-5, abs=1e-6)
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
@pytest.mark.parametrize("method", ["c-svc", "nu-svr"])
def test_hundreds_of_free_vectors(method, n, gamma, each_solver):
    X, y = make_moons(n // (1 + (method == "nu-svr")), noise=0.25, random_state=0)
    y, settings = (
        2.0 * y - 1,
        {"kernel": "rbf", "C": 10, "gamma": gamma} | ({"nu": 0.1} if method == "nu-svr" else {}),
    )
    fit = awkward.fit(method, X, y, **settings)
    X[fit.support[0]] += 0.05
    moved = awkward.fit(method, X, y, start=fit, **settings)
    assert fit.status == moved.status == "optimal"
    check(X, y, moved, settings, method)


@pytest.mark.parametrize(("n", "kernel"), [(200_000, "linear"), (20_000, "rbf")])
def test_the_largest_sets_need_no_square_matrix(n, kernel):
    X, y = make_moons(n, noise=0.25, random_state=0)
    tracemalloc.start()
    try:
        assert svmgui.fit(X, y, kernel).status == "optimal"
        assert tracemalloc.get_traced_memory()[1] < 300e6
    finally:
        tracemalloc.stop()
