"""The learners, against hand calculation, scikit-learn and the certified SVM."""

import math
from itertools import islice

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import svmgui
from svmgui.errors import UserError
from svmgui.svm.kernels.gaussian import Gaussian
from svmgui.svm.kernels.given import Given
from svmgui.svm.kernels.linear import Linear
from svmgui.svm.kernels.polynomial import Polynomial
from svmgui.svm.kernels.sigmoid import Sigmoid
from svmgui.svm.learners.registry import LEARNERS
from tests.samples import A_POINTS, A_SIGNS

A = np.array(A_POINTS, float), np.array(A_SIGNS, float)
B = np.vstack((A[0], (4, 3.3))), np.append(A[1], -1)
XOR = np.array([(1, 1), (-1, -1), (1, -1), (-1, 1)], float), np.array([1.0, 1, -1, -1])
PERCEPTRON, PEGASOS, LOGISTIC = (LEARNERS[name] for name in ("perceptron", "pegasos", "logistic"))
every_learner = pytest.mark.parametrize("learner", LEARNERS.values(), ids=list(LEARNERS))


def noisy(n=30):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(n, 2))
    return X, np.sign(X[:, 0] * X[:, 1] + X[:, 0] + 0.5 * rng.normal(size=n)), rng.uniform(0.5, 2, n)


def test_the_perceptron_on_set_a():
    lines = [(*each.trained.w, each.trained.b) for each in PERCEPTRON.run(Linear(), *A) if each.changed]
    assert lines[:2] == [(3, 3, 1), (2, 2, 0)] and lines[-1] == (1, 1, -5) and len(lines) == 9
    trained = PERCEPTRON.train(Linear(), *A, math.inf)
    assert (*trained.w, trained.b) == (1, 1, -5) and trained.finished and "9 updates" in trained.note


def test_the_perceptron_says_that_it_stopped_at_its_limit():
    trained = PERCEPTRON.train(Linear(), *XOR)
    assert not trained.finished and "limit of 1,000 passes" in trained.note


def test_pegasos_on_set_a():
    updates = list(islice(PEGASOS.run(Linear(), *A, 1.0), 4))
    assert [tuple(each.trained.w) for each in updates] == [(18, 18), (9, 9), (6, 6), (3, 3)]
    assert [each.step_size for each in updates] == [6, 3, 2, 1.5]
    assert [each.changed for each in updates] == [True, False, False, True]


def test_pegasos_nears_the_optimum_with_no_bias():
    X, y, weights = noisy()
    mirrored = np.vstack((X, -X)), np.append(y, -y)  # by symmetry its b is 0
    optimum = svmgui.fit(*mirrored, C=0.5, sample_weight=np.tile(weights, 2)).primal
    reached = PEGASOS.objective(PEGASOS.train(Linear(), X, y, 1.0, weights, seed=0), y, 1.0, weights)
    assert optimum <= reached < 1.001 * optimum


def test_logistic_regression_on_set_b():
    trained = LOGISTIC.train(Linear(), *B, 1.0)
    assert (*trained.w, trained.b) == pytest.approx((0.5264, 0.5585, -3.116), abs=5e-4)


@pytest.mark.parametrize("bias", [True, False])
def test_logistic_regression_with_a_kernel_agrees_with_scikit_learn(bias):
    (X, y, weights), kernel = noisy(), Gaussian(0.5)
    values, vectors = np.linalg.eigh(kernel(X, X))
    features = vectors * np.sqrt(values.clip(0))
    theirs = LogisticRegression(C=3, fit_intercept=bias, tol=1e-10, max_iter=9999).fit(features, y, weights)
    ours = LOGISTIC.train(kernel, X, y, 3.0, weights, bias=bias)
    assert ours.w is None and ours.values(X) == pytest.approx(theirs.decision_function(features), abs=1e-4)


@every_learner
@pytest.mark.parametrize("bias", [True, False])
def test_written_features_and_the_kernel_matrix_give_the_same_function(learner, bias):
    (X, y, weights), kernel = noisy(12), Polynomial(0.5, 2, 2.0)
    rows = np.arange(12.0)[:, None]
    written = learner.train(kernel, X, y, 1.0, weights, 3, bias=bias)
    given = learner.train(Given(kernel(X, X)), rows, y, 1.0, weights, 3, bias=bias)
    assert written.values(X) == pytest.approx(given.values(rows), abs=1e-6)
    assert written.values(X) == pytest.approx(kernel(X, X) @ written.beta + written.b, abs=1e-6)
    assert written.w_norm_squared == pytest.approx(given.w_norm_squared)
    assert bias or written.b == 0


@every_learner
def test_a_point_with_no_weight_does_not_count(learner):
    weighted = learner.train(Linear(), *B, 1.0, np.append(np.ones(6), 0))
    assert weighted.values(A[0]) == pytest.approx(learner.train(Linear(), *A).values(A[0]))


def test_what_cannot_be_learned_is_refused():
    for learner in (PEGASOS, LOGISTIC):
        with pytest.raises(UserError, match="no hard margin"):
            learner.train(Linear(), *A, math.inf)
    with pytest.raises(UserError, match="both classes"):
        PERCEPTRON.train(Linear(), A[0], np.ones(6))
    with pytest.raises(UserError, match="positive semidefinite"):
        LOGISTIC.train(Sigmoid(), *noisy()[:2])
    with pytest.raises(UserError, match="at most 3,000"):
        LOGISTIC.train(Gaussian(), *noisy(3001)[:2])
