"""The mathematics behind the panels."""

import math

import numpy as np
import pytest

import svmgui
from svmgui.document.datasets import generate
from svmgui.svm.analysis import geometry
from svmgui.svm.analysis.standard_form import dual_form, primal_form
from svmgui.svm.kernels.linear import Linear
from tests.samples import set_a

X, y = set_a().training
UPRIGHT = np.array([(2.0, 0), (2, 5)])


@pytest.mark.parametrize("ends", [UPRIGHT, UPRIGHT[::-1]])
def test_your_line_is_scored_whichever_way_it_is_drawn(ends):
    score = geometry.score_line(X, y, ends, math.inf)
    assert (score.margin, len(score.wrong), score.objective) == (1, 0, 0.5)


@pytest.mark.parametrize("C", [0.01, 0.3, 5])
def test_the_soft_objective_of_a_line_is_the_least_over_its_scale(C):
    X, y = generate("overlap", 30).training
    score = geometry.score_line(X, y, np.array([(0.0, 0), (1, 2)]), C)
    scales = np.linspace(0, 10, 100_001)[:, None]
    distances = y * (X @ score.line[:2] + score.line[2])
    least = (scales[:, 0] ** 2 / 2 + C * np.maximum(1 - scales * distances, 0).sum(axis=1)).min()
    assert score.objective == pytest.approx(least, rel=1e-4)
    assert score.objective >= svmgui.fit(X, y, C=C).primal


def test_hulls_and_their_nearest_points():
    assert geometry.class_means(X, y, svmgui.fit(X, y, C=math.inf).alpha).ravel() == pytest.approx(
        [3, 3, 1, 1]
    )
    assert len(geometry.convex_hull(np.vstack((X[:3], [4, 3.3])))) == 3
    assert geometry.convex_hull(np.array([[1.0, 1], [0, 0], [2, 2]])).tolist() == [[0, 0], [2, 2]]


@pytest.mark.parametrize(
    "fit",
    [
        svmgui.fit(X, y, C=math.inf),
        svmgui.fit(X, y, C=0.1, sample_weight=[1, 2, 1, 0.5, 1, 1]),
        svmgui.fit_regression(X, X[:, 0] * y, epsilon=0.5),
        svmgui.fit_one_class(X + 2, nu=0.4, kernel="linear"),
    ],
)
def test_the_solution_is_feasible_and_optimal_in_both_standard_forms(fit):
    problem, points = fit.problem, X + 2 * (fit.nu is not None)
    slack = np.maximum(problem.sides * (problem.p - problem.per_variable(fit.values)), 0)
    primal = np.concatenate((fit.w, [fit.b], slack if math.inf > fit.C else []))
    dual = np.maximum(problem.sides * problem.per_variable(fit.beta), 0)
    forms = (
        (primal_form(problem, points), primal, fit.primal),
        (dual_form(problem, points, Linear()), dual, -fit.dual),
    )
    for form, omega, value in forms:
        assert omega @ form.D.dense() @ omega / 2 + form.W.dense()[0] @ omega == pytest.approx(value)
        assert (form.A.dense() @ omega >= form.z.dense()[0] - 1e-9).all()
    assert primal_form(problem, X, penalize_bias=True).D.dense()[:3, :3].tolist() == np.eye(3).tolist()
