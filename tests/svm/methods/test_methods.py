"""The five methods and several classes: the course's figures, and scikit-learn's answers."""

import itertools
import math

import numpy as np
import pytest
from sklearn import svm
from sklearn.datasets import load_iris, make_moons
from sklearn.multiclass import OneVsRestClassifier

import svmgui
from tests import awkward, oracle
from tests.samples import A_POINTS, A_SIGNS

SET_B = [*A_POINTS, (4, 3.3)], [*A_SIGNS, -1]
PETALS, SPECIES = load_iris().data[:, 2:], load_iris().target
KERNELS = [
    {"kernel": "linear"},
    {"kernel": "rbf", "gamma": 2.0},
    {"kernel": "poly", "gamma": 0.5, "coef0": 1.0},
]
PEERS = {
    "c-svc": (svm.SVC, {"C": 3.0}),
    "nu-svc": (svm.NuSVC, {"nu": 0.53}),
    "epsilon-svr": (svm.SVR, {"C": 3.0, "epsilon": 0.2}),
    "nu-svr": (svm.NuSVR, {"C": 3.0, "nu": 0.43}),
    "one-class": (svm.OneClassSVM, {"nu": 0.23}),
}


def sample(method, n=120):
    X, y = make_moons(n, noise=0.3, random_state=1)
    noise = np.random.default_rng(0).normal(0, 0.3, n)
    return X + 2 * (method == "one-class"), np.sin(X[:, 0]) + noise if method.endswith("svr") else 2 * y - 1


@pytest.mark.parametrize("seed", range(12))
def test_seven_points_have_one_answer_by_every_route(seed, each_solver):
    X = np.array([(3, 4), (2, 2), (4, 4), (1, 4), (2, 1), (4, 3), (4, 1)])
    y, order = np.array([1, 1, 1, 1, -1, -1, -1]), np.random.default_rng(seed).permutation(7)
    typed = None
    for count in range(1, 8):
        typed = svmgui.fit(X[order[:count]], y[order[:count]], C=math.inf, start=typed)
    for fit in (typed, svmgui.fit(X[order], y[order], C=math.inf), svmgui.fit(X[order], y[order], C=100)):
        assert [*fit.w, fit.b] == pytest.approx([-2, 2, 1]) and not fit.unique
        assert fit.alpha == pytest.approx(np.array([0, 2.5, 1.5, 0, 1.5, 2.5, 0])[order], abs=1e-9)


def test_three_species_of_iris():
    pairs, rests = (svmgui.fit_classes(PETALS, SPECIES, strategy) for strategy in ("ovo", "ovr"))
    assert pairs.status == rests.status == "optimal" and pairs.classes == [0, 1, 2]
    assert [(fit.predict(PETALS) != SPECIES).sum() for fit in (pairs, rests)] == [5, 11]
    assert list(pairs.machines) == [(0, 1), (0, 2), (1, 2)] and not rests.machines[1].w.any()


def test_a_tube_about_three_points():
    fit = svmgui.fit_regression([[0], [1], [2]], [0, 1, 2], epsilon=0.5, C=10)
    assert [*fit.w, fit.b, *fit.beta] == pytest.approx([0.5, 0.5, -0.25, 0, 0.25])
    assert [fit.method.role_names[role] for role in fit.roles] == [
        "on the tube",
        "inside the tube",
        "on the tube",
    ]


def test_a_constant_target_needs_no_support_vector(each_solver):
    X = np.random.default_rng(0).normal(size=(40, 2))
    fit = svmgui.fit_regression(X, np.full(40, 3), nu=0.5, kernel="rbf", gamma=0.025)
    assert (fit.status, fit.b, fit.epsilon, len(fit.support)) == ("optimal", 3, 0, 0)
    assert svmgui.fit_regression(X, X[:, 0], nu=0.5, kernel="rbf", gamma=0.025, start=fit).status == "optimal"
    assert svmgui.cross_validate(X, np.full(40, 3), "loo", task="regression", nu=0.5).error == 0


def test_nu_finds_its_C_and_its_limit():
    fit = svmgui.fit(*SET_B, nu=0.6)
    assert [*fit.w, fit.b, fit.C] == pytest.approx([0.2857, 0.2857, -1.286, 0.1058], rel=5e-4)
    assert svmgui.fit(*SET_B, C=fit.C).beta == pytest.approx(fit.beta)
    refused = svmgui.fit(*SET_B, nu=0.9)
    assert refused.status == "nu_too_large" and "6/7" in refused.explanation
    assert svmgui.fit(*SET_B, nu=6 / 7).status == "optimal"
    small = svmgui.fit(*SET_B, nu=0.1)
    assert small.status == "nu_too_small" and "w = 0" in small.explanation


@pytest.mark.parametrize("method", awkward.METHODS)
@pytest.mark.parametrize("weight", [0, 2])
def test_a_weight_counts_copies(method, weight):
    (X, y), settings = sample(method, 30), PEERS[method][1] | KERNELS[1]
    for point in awkward.fit(method, X, y, **settings).support[:5]:
        weights = np.where(np.arange(30) == point, weight, 1)
        copied = awkward.fit(method, X.repeat(weights, axis=0), y.repeat(weights), **settings)
        weighted = awkward.fit(method, X, y, sample_weight=weights, **settings)
        assert weighted.values == pytest.approx(copied.decision_function(X), abs=1e-6)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel["kernel"])
@pytest.mark.parametrize("method", awkward.METHODS)
def test_beta_and_b_are_scikit_learns(method, kernel, weighted, each_solver):
    (X, y), (peer, settings) = sample(method), PEERS[method]
    weights = np.random.default_rng(0).uniform(0.2, 3, len(y)) if weighted else None
    fit = awkward.fit(method, X, y, sample_weight=weights, **settings | kernel)
    theirs = peer(tol=1e-9, **settings | kernel).fit(X, y, weights)
    assert fit.status == "optimal" and fit.unique and fit.support.tolist() == sorted(theirs.support_)
    assert fit.beta[theirs.support_] == pytest.approx(theirs.dual_coef_[0], abs=5e-3 * fit.alpha.max())
    assert fit.b == pytest.approx(theirs.intercept_[0], rel=1e-4, abs=1e-4)
    assert fit.predict(X + 0.1) == pytest.approx(theirs.predict(X + 0.1), abs=1e-4)
    assert fit.primal == pytest.approx(fit.dual) and max(row.residual for row in fit.conditions) < 1e-6


@pytest.mark.parametrize("class_weight", [None, "balanced", {"a": 5, "c": 0.5}])
def test_several_classes_are_scikit_learns(class_weight):
    X, y, new = PETALS[20:], np.array(list("abc"))[SPECIES[20:]], PETALS + 0.13
    fit = svmgui.fit_classes(X, y, class_weight=class_weight, **KERNELS[1])
    theirs = svm.SVC(tol=1e-9, class_weight=class_weight, decision_function_shape="ovo", **KERNELS[1]).fit(
        X, y
    )
    assert fit.values(new) == pytest.approx(theirs.decision_function(new), abs=1e-5)
    assert fit.sketch(new) == pytest.approx(fit.values(new)) and fit.training_values == pytest.approx(
        fit.values(X)
    )
    assert fit.predict(new).tolist() == theirs.predict(new).tolist()
    rests = OneVsRestClassifier(svm.SVC(tol=1e-9, **KERNELS[1])).fit(X, y).decision_function(new)
    assert svmgui.fit_classes(X, y, "ovr", **KERNELS[1]).values(new) == pytest.approx(rests, abs=1e-5)


def test_a_tied_vote_goes_to_the_first_class():
    fit, circular = svmgui.fit_classes(PETALS, SPECIES + 7), np.array([[-1.0, 1, -1], [-1, 1, 1]])
    assert fit.tied(circular).tolist() == [True, False] and fit.decide(circular).tolist() == [7, 8]


@pytest.mark.parametrize("method", ["nu-svc", "nu-svr", "one-class"])
@pytest.mark.parametrize("nu", [0.2, 0.5, 1])
def test_nu_lies_between_the_margin_errors_and_the_support_vectors(method, nu):
    fit = awkward.fit(method, *sample(method), nu=nu, **KERNELS[1])
    assert fit.status == "optimal" and math.isfinite(fit.b)
    assert (fit.slack > 1e-6).mean() <= nu <= len(fit.support) / len(fit.y)


@pytest.mark.parametrize("method", awkward.METHODS)
@pytest.mark.parametrize(("gamma", "coef0"), list(itertools.product([0.1, 1, 10], [-1, 1])))
def test_the_sigmoid_is_stationary(method, gamma, coef0):
    (X, y), settings = (
        sample(method),
        PEERS[method][1] | {"kernel": "sigmoid", "gamma": gamma, "coef0": coef0},
    )
    fit = awkward.fit(method, X, y, **settings)
    if fit.status == "nu_too_small":
        assert "no margin" in fit.explanation
    else:
        assert fit.status == "stationary" and not fit.unique
        assert oracle.verdict(method, X, y, fit, settings) == "right"


@pytest.mark.parametrize(
    ("X", "y", "alpha"),
    [
        ([(0, 1), (1, 1), (0, -1), (1, -1)], [1, 1, -1, -1], [0.25] * 4),
        ([(0, 1), (0, 1), (0, 1), (0, -1)], [1, 1, 1, -1], [1 / 6, 1 / 6, 1 / 6, 0.5]),
        ([(0, 1), (1, 1), (2, 1), (0, -1)], [1, 1, 1, -1], None),  # on the margin, but with no way to push
    ],
)
def test_unique_means_that_no_other_alpha_is_optimal(X, y, alpha):
    fit = svmgui.fit(X, y, C=math.inf)
    assert fit.unique == (alpha is None) and fit.alpha == pytest.approx(alpha or [0.5, 0, 0, 0.5])


def test_hundreds_of_points_on_the_margins_are_only_reported():
    X = np.column_stack((np.arange(300) // 2, np.arange(300) % 2))
    fit = svmgui.fit(X, X[:, 1], C=math.inf)
    assert fit.status == "optimal" and not fit.unique


def test_points_in_one_place_have_no_margin_at_any_nu():
    assert svmgui.fit(np.ones((60, 2)), np.arange(60) % 2, nu=0.5).status == "nu_too_small"
