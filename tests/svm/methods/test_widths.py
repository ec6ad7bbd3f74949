"""The margins and tubes that ν leaves open."""

import json
import math

import numpy as np
import pytest

import svmgui
from svmgui.document import edits
from svmgui.document.datasets import first_example
from svmgui.document.solution import solve
from svmgui.files.writers.report import json_report, text_report
from svmgui.scene.views.summary import summary


def opening(nu):
    return solve(edits.configure(first_example(), hard=False, use_nu=True, nu=nu))


def test_the_opening_example_has_a_range_of_margins():
    solution = opening(0.3)
    fit = solution.fit
    assert fit.status == "optimal" and not fit.unique and not fit.multipliers_vary
    assert fit.margin_interval == pytest.approx((1.666, 2.201), abs=5e-4)
    lines = [line.text for line in summary(solution)]
    assert "The margin is not unique: any from 1.666 to 2.201" in lines and "α is not unique" not in lines
    assert "(not unique: any from 1.66" in text_report(solution, "")
    assert json.loads(json_report(solution, {}))["margin_interval"] == list(fit.margin_interval)


def test_the_ends_of_the_range_are_the_margins_just_beside_that_nu():
    below, above = opening(0.3 - 1e-6).fit, opening(0.3 + 1e-6).fit
    assert below.unique and above.unique and below.margin_interval == (below.margin, below.margin)
    assert opening(0.3).fit.margin_interval == pytest.approx((below.margin, above.margin), rel=1e-4)


def test_the_largest_nu_allows_any_wider_margin():
    solution = opening(1.0)
    assert solution.fit.margin_interval == (solution.fit.margin, math.inf)
    assert any(line.text.endswith(" up") for line in summary(solution))


@pytest.mark.parametrize("nu", [0.2, 0.4, 0.45, 0.6, 1.0])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_range_of_epsilon_ends_at_the_tubes_just_beside_that_nu(nu, kernel):
    X, y = np.arange(10.0)[:, None], np.random.default_rng(1).normal(size=10)
    fit, wider, narrower = (
        svmgui.fit_regression(X, y, nu=min(nu + step, 1), C=0.01, kernel=kernel) for step in (0, -1e-5, 1e-5)
    )
    assert fit.epsilon_interval == pytest.approx((narrower.epsilon * (nu < 1), wider.epsilon), abs=1e-4)
    assert fit.unique == (wider.epsilon - narrower.epsilon * (nu < 1) < 1e-4)


def test_nu_bounds_shares_of_the_weight():
    document = edits.configure(first_example(), hard=False, use_nu=True, nu=0.3)
    solution = solve(edits.weigh(document, np.array([0, 19]), np.array([9.0, 9.0])))
    assert any(line.text.endswith(", by weight") for line in summary(solution))
    assert not any("weight" in line.text for line in summary(solve(document)))
