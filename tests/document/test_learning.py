"""A learner gets the points, the scaling and the weights of the machine in focus."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from svmgui.document import edits
from svmgui.document.datasets import real_data
from svmgui.document.learning import learner_result
from svmgui.document.scaling import standardize
from svmgui.document.solution import solve
from svmgui.svm.learners.registry import LEARNERS
from tests.samples import set_b


@pytest.mark.parametrize("focus", range(3))
def test_logistic_regression_beside_each_machine_agrees_with_scikit_learn(focus):
    document = edits.hold_out(edits.weigh(real_data("iris-species"), np.arange(40, 80), 3.0), 0.3)
    document = edits.configure(standardize(document), kernel="linear", hard=False, C=0.05)
    solution = solve(document).focused(focus)
    result = learner_result(solution, LEARNERS["logistic"])
    X, y, own = document.inputs, solution.y, solution.members
    theirs = LogisticRegression(C=0.05, tol=1e-10).fit(X[own], y[own], document.weights[own])
    tests = document.held_out & (y != 0)
    assert result.trained.w == pytest.approx(theirs.coef_[0], abs=1e-5)
    assert result.error == pytest.approx(1 - theirs.score(X[own], y[own]))
    assert result.test_error == pytest.approx(1 - theirs.score(X[tests], y[tests]))


@pytest.mark.parametrize("name", LEARNERS)
def test_a_learner_has_no_bias_if_the_svm_has_none(name):
    solution = solve(set_b(fit_intercept=False))
    trained = learner_result(solution, LEARNERS[name]).trained
    assert trained.b == 0
    if name == "pegasos":
        assert trained.w == pytest.approx(solution.fit.w, abs=0.01)
