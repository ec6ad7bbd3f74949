"""Formulas in x1 and x2, and their gradients."""

import numpy as np
import pytest

from svmgui.errors import UserError
from svmgui.svm.kernels.formula.operations import OPERATIONS
from svmgui.svm.kernels.formula.plane_function import PARTIALS, PlaneFunction


def test_every_operation_has_its_derivatives():
    assert PARTIALS.keys() == OPERATIONS.keys()


@pytest.mark.parametrize(
    "source",
    [
        "-x1^x2 / (x1 + 2) - 3",
        "dot(x, x^2) + dist(x, 3) * sum(x * x1) + dist(x1, 5)^2 + sum(2) + dist(1, 2)",
        "min(x1, x2) * max(x1, 1) + abs(x2 - 1)",
        "sqrt(x1) * exp(x2) + log(x1) * tanh(x2) + cos(x1) * sin(x2)",
        "2^3",
    ],
)
def test_the_gradient_agrees_with_differences(source):
    function, places = PlaneFunction("F", source), np.random.default_rng(0).uniform(0.2, 2, (20, 2))
    values, gradients = function.with_gradient(places)
    differences = [(function(places + step) - function(places - step)) / 2e-6 for step in 1e-6 * np.eye(2)]
    assert values == pytest.approx(function(places))
    assert gradients == pytest.approx(np.transpose(differences), abs=1e-6)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x1 + z1", "G, at character 6: “z1” cannot be used here"),
        ("x3", "“x3” cannot be used here"),
        ("gamma * x1", "“gamma” cannot be used here"),
        ("x1 + y", "“y” is unknown; the variables are x1 and x2"),
        ("x^2", "x stands for both variables"),
        ("1+" * 300, "longer than 500 characters"),
    ],
)
def test_a_mistake_is_named(source, message):
    with pytest.raises(UserError, match=message):
        PlaneFunction("G", source)
