import json
import math
from pathlib import Path

import numpy as np
import pytest

import svmgui
from svmgui.document.datasets import real_data
from tests import awkward

EXAMPLES = json.loads((Path(__file__).parents[2] / "fixtures" / "worked_examples.json").read_bytes())
IRIS = real_data("iris")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_worked_example(example):
    fit = svmgui.fit(
        example["X"], example["y"], **example["params"] | {"C": example["params"]["C"] or math.inf}
    )
    assert fit.status == example["expect"]["status"]
    for name in example["expect"].keys() - {"status"}:
        assert getattr(fit, name) == pytest.approx(example["expect"][name], rel=1e-7, abs=1e-9), name


@pytest.mark.parametrize("shift", [0, 10])
def test_iris_does_not_depend_on_the_origin(shift):
    fit = svmgui.fit(IRIS.X + np.array([shift, 0]), IRIS.y, C=math.inf)
    assert [*fit.w, fit.b] == pytest.approx([5 / 6, -10 / 3, 1 / 12 - shift * 5 / 6])
    assert fit.support.tolist() == [41, 43, 67]


@pytest.mark.parametrize(("shift", "w"), [(0, [0.8333, -3.3333]), (10, [0.3112, -4.3776])])
def test_penalizing_b_does(shift, w):
    fit = svmgui.fit(IRIS.X + np.array([shift, 0]), IRIS.y, C=math.inf, penalize_bias=True)
    assert fit.status == "optimal"
    assert fit.w == pytest.approx(w, abs=5e-5)
    assert fit.b == pytest.approx(fit.alpha @ IRIS.y)


def test_b_has_an_interval_without_a_free_vector():
    fit = svmgui.fit([[0], [1], [3], [7]], [-1, -1, 1, 1], C=0.01)
    assert fit.b_interval == pytest.approx((-1, 0.37))


def test_an_unscaled_cubic_on_salaries_is_certified_unless_it_is_a_formula():
    rng = np.random.default_rng(0)
    X = np.column_stack((rng.integers(18, 60, 400), rng.integers(15, 150, 400) * 1000))
    y = X[:, 0] + X[:, 1] / 4000 + rng.normal(0, 6, 400) > 60
    assert awkward.verdict("c-svc", X, 2.0 * y - 1, {"kernel": "poly"}) == "right"
    assert svmgui.fit(X, y, "(dot(x, z) + 1)^3").status == "inexact"  # its features are not written out
    assert svmgui.fit((X - X.mean(axis=0)) / X.std(axis=0), y, "poly").status == "optimal"


def test_a_tube_of_no_width_about_tiny_targets():
    fit = svmgui.fit_regression([[-1e-60], [1e-60]], [1e-60, 2e-60], epsilon=0, kernel="(dot(x, z) + 1)^2")
    assert fit.solved and np.isfinite(fit.values).all()
