"""The w that the feature space and the weights show."""

import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.settings import Settings
from svmgui.document.solution import solve
from svmgui.scene.views.space.lifting import map_of, w_of
from tests.awkward import ages_and_salaries


@pytest.mark.parametrize(
    "settings",
    [
        {"kernel": "poly", "degree": 2, "coef0": 1.0},
        {"kernel": "poly", "degree": 2, "coef0": 0.0},
        {"kernel": "phi", "phi": "x, x^2"},
    ],
)
def test_the_shown_w_gives_f_where_the_multipliers_cancel(settings):
    X, y = ages_and_salaries(1, 100)
    document = edits.new(X / [1, 100], (y > 0) * 1, settings=Settings(C=1e4, **settings))
    solution, phi = solve(document), map_of(document)
    assert solution.fit.certified
    assert np.ptp(phi.parts(document.inputs) @ w_of(phi, solution) - solution.fit.values) < 1e-6
