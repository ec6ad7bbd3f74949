"""Fractions, any multipliers, SMO and the smooth losses."""

import math
from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

import svmgui
from svmgui.document import edits
from svmgui.document.datasets import generate, real_data
from svmgui.document.fractions import fractions_of
from svmgui.document.solution import solve
from svmgui.scene.text.fractions import written
from svmgui.svm.analysis import geometry
from svmgui.svm.analysis.exact import exact_fit
from svmgui.svm.analysis.multipliers import Trial, problem_of
from svmgui.svm.analysis.smo import first_multipliers, run_smo
from svmgui.svm.kernels.from_text import kernel_of
from svmgui.svm.kernels.linear import Linear
from svmgui.svm.learners import losses
from svmgui.svm.learners.smooth import linear_classifier
from svmgui.svm.methods.model import Model
from svmgui.svm.methods.predictor import train
from svmgui.svm.tasks.outlier_detection import OUTLIER_DETECTION
from svmgui.svm.tasks.regression import REGRESSION
from tests.samples import set_a

A, y_A = set_a().training
B, y_B = np.vstack((A, [4, 3.3])), np.append(y_A, -1)
XOR, y_XOR = np.array([(1.0, 1), (-1, -1), (1, -1), (-1, 1)]), np.array([1, 1, -1, -1])
MODELS = {
    "C-SVC": {},
    "balanced": {"class_weight": "balanced", "C": 0.3},
    "ν-SVC": {"nu": 0.6},
    "ε-SVR": {"task": REGRESSION, "epsilon": 0.5},
    "ν-SVR": {"task": REGRESSION, "nu": 0.5},
    "squared": {"C": 0.5, "loss": "squared"},
    "squared SVR": {"task": REGRESSION, "epsilon": 0.5, "loss": "squared"},
    "one-class": {"task": OUTLIER_DETECTION, "nu": 0.4},
}


def machine(model, X, target, weights=None):
    (fit,) = train(model, X, target, weights).machines.values()
    return fit


def texts(values):
    return [written(value) for value in values]


def test_fractions_of_exercises():
    X = np.array([(0, 0), (1.5, 1.5)])
    exact = exact_fit(svmgui.fit(X, [-1, 1], C=math.inf), X)
    assert texts([*exact.alpha, *exact.w, exact.b, exact.primal]) == ["4/9", "4/9", "2/3", "2/3", "−1", "4/9"]
    iris = fractions_of(solve(real_data("iris")))
    assert texts([*iris.w, iris.b, iris.alpha[41]]) == ["5/6", "−10/3", "1/12", "175/54"]
    line = np.arange(-2.0, 3)[:, None]
    lifted = exact_fit(svmgui.fit(line, [1, -1, -1, -1, 1], C=math.inf, phi="x, x^2"), line)
    assert texts([*lifted.w, lifted.b]) == ["0", "2/3", "−5/3"]


@pytest.mark.parametrize(
    "kernel", ["poly", "(dot(x, z) + 1)^2", "(x1*z1 + x2*z2 + coef0)^degree", "1 * poly"]
)
def test_fractions_with_rational_kernels(kernel):
    assert texts(exact_fit(svmgui.fit(XOR, y_XOR, kernel=kernel, degree=2), XOR).alpha) == ["1/8"] * 4


@pytest.mark.parametrize("kernel", ["rbf", "exp(-100 * dist(x, z))"])
def test_a_decimal_that_only_looks_like_a_fraction_is_not_one(kernel):
    fit = svmgui.fit(XOR, y_XOR, kernel=kernel, gamma=100, C=10)
    assert fit.alpha == pytest.approx(1, abs=1e-12) and exact_fit(fit, XOR) is None


def test_a_near_miss_is_not_a_fraction():
    X = np.array([(0, 0), (1.5, 1.5)])
    assert exact_fit(svmgui.fit(X, [-1, 1], C=math.inf), X + np.array([(0, 0), (1e-6, -1e-6)])) is None


@pytest.mark.parametrize("name", MODELS)
def test_every_method_has_fractions_on_small_whole_numbers(name):
    rng, found = np.random.default_rng(0), 0
    for _ in range(25):
        X = rng.integers(-3, 4, (6, 2)).astype(float)
        target = rng.integers(0, 5, 6) if "SVR" in name else np.array([0, 0, 0, 1, 1, 1])
        fit = machine(Model(Linear(), **MODELS[name]), X, target, rng.integers(1, 3, 6).astype(float))
        exact = exact_fit(fit, X)
        found += exact is not None or not fit.solved
        for part in ("beta", "b", "w", "values", "slack", "primal") if exact else ():
            assert all(isinstance(value, Fraction) for value in np.ravel(getattr(exact, part)))
            assert np.array(getattr(exact, part), float) == pytest.approx(getattr(fit, part), abs=1e-7)
    assert found >= 24


def test_your_multipliers_are_judged_point_by_point():
    problem = problem_of(svmgui.fit(A, y_A, C=math.inf))

    def trial(*alpha):
        return Trial.of(problem, Linear(), A, np.array(alpha, float))

    small = trial(0.1, 0, 0, 0.1, 0, 0)
    assert small.feasible and (small.dual, small.b) == pytest.approx((0.16, -0.8))
    assert small.intruding.all() and small.loose.nonzero()[0].tolist() == [0, 3]
    assert trial(0.25, 0, 0, 0.25, 0, 0).optimal
    assert trial(0.3, 0, 0, 0.1, 0, 0).imbalance == pytest.approx(0.2)
    assert trial(0.1, -0.1, 0, 0, 0, 0).out_of_range.nonzero()[0].tolist() == [1]
    assert trial(0.1, 0.2, 0, 0.3, 0, 0).feasible


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("name", [*MODELS, "hard"])
def test_smo_climbs_to_the_certified_optimum(name, kernel):
    X, y = (A, y_A) if name == "hard" else generate("overlap", 40).training
    model = Model(kernel_of(kernel), **MODELS.get(name, {"C": math.inf}))
    fit = machine(model, X + 3, X[:, 0] * y if "SVR" in name else y)
    *_, run = run_smo(Trial.of(fit.problem, model.kernel, X + 3, first_multipliers(fit.problem)))
    end, (_, primal, dual) = run.after(len(run)), run.chart.T
    for count in range(1, min(len(run), 5) + 1):
        step, rise = run.step(count), run.after(count).dual - run.after(count - 1).dual
        assert step.gain(abs(step.after[0] - step.before[0])) == pytest.approx(rise, rel=1e-6, abs=1e-9)
    best = fit.dual - (fit.epsilon * fit.alpha.sum() if name == "ν-SVR" else 0)  # as the ε-SVR that it equals
    assert end.optimal and end.values == pytest.approx(fit.values, abs=1e-4)
    assert (np.diff(dual) > -1e-11).all() and (primal >= best - 1e-9).all()
    assert (end.primal, end.dual) == pytest.approx((best, best), rel=1e-5)
    for count in range(1, min(len(run), 30) + 1):
        before, after, step = run.after(count - 1), run.after(count), run.step(count)
        assert after.feasible and set((before.beta != after.beta).nonzero()[0]) == set(step.pair)
        assert not step.clipped or ((step.after == 0) | (step.after == fit.problem.upper[step.pair])).any()


@pytest.mark.parametrize("shape", [(7, 2), (60, 5), (10, 40)])
def test_the_smooth_losses_agree_with_scikit_learn(shape):
    X = B if shape == B.shape else np.random.default_rng(0).normal(size=shape)
    y = y_B if X is B else np.where(X[:, 0] + X[::-1, 1] > 0, 1, -1)
    prices = np.arange(len(y)) % 3 + 0.5
    peers = {
        losses.LOGISTIC: LogisticRegression(tol=1e-10, max_iter=10_000),
        losses.SQUARED_HINGE: LinearSVC(tol=1e-12, dual=False, intercept_scaling=1e3, max_iter=10_000),
    }
    for loss, peer in peers.items():
        peer.fit(X, y, sample_weight=prices)
        expected = np.append(peer.coef_, peer.intercept_)
        assert linear_classifier(loss, X, y, prices) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("loss", [losses.LOGISTIC, losses.SQUARED_HINGE])
@pytest.mark.parametrize(("scale", "shift", "C"), [(1, 1e6, 1), (1e6, 0, 1e4), (1e-6, 0, 1e-3), (1, 0, 1e9)])
def test_the_smooth_losses_settle_at_any_scale(loss, scale, shift, C):
    X = A * scale + shift
    line = linear_classifier(loss, X, y_A, np.full(6, float(C)))
    assert (y_A * (X @ line[:2] + line[2]) > 0).all()


def test_rescaling_a_typed_line_changes_only_its_functional_margin():
    ends = np.array([(4.0, 0), (0, 4)])
    for factor, functional, objective in ((1, 2, 1), (0.5, 1, 0.25), (0.25, 0.5, math.inf)):
        score = geometry.score_line(A, y_A, ends, math.inf, np.multiply((1, 1, -4), factor))
        assert (score.functional, score.geometric) == pytest.approx((functional, 2**0.5))
        assert (score.written_objective, score.objective) == pytest.approx((objective, 0.25))
    assert len(geometry.score_line(A, y_A, ends, math.inf, (-1, -1, 4)).wrong) == 6
    moved = geometry.score_line(A, y_A, ends + 0.25, math.inf, (-1, -1, 4))
    assert (moved.functional, len(moved.wrong)) == (pytest.approx(1), 0)


def test_test_points_keep_their_decimals():
    document = edits.mark_test(set_a(), [1], True)
    assert texts(fractions_of(solve(document)).alpha) == ["1/4", "0", "0", "1/4", "0", "0"]
    assert isinstance(fractions_of(solve(document)).values[1], float)
