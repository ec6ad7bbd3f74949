import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.scaling import standardize
from svmgui.document.screen import Lift
from svmgui.document.solution import solve
from svmgui.qt.panels.points.columns import columns_of
from svmgui.scene.text.features import feature_symbols, renamed, target_symbol
from svmgui.scene.views.space.lifting import lifted, lifts_for
from svmgui.scene.views.space.weights import weights_of
from svmgui.scene.views.summary import summary
from svmgui.svm.tasks.regression import REGRESSION


def table(names, features=None):
    X = np.random.default_rng(0).normal(size=(12, len(names)))
    return edits.new(X, np.arange(12) % 2, column_names=tuple(names), features=features)


@pytest.mark.parametrize(
    ("names", "features", "symbols"),
    [
        (["x1", "x2", "x3"], (1, 2), ["x₂", "x₃"]),
        (["x₁", "x₂", "x₃"], (0, 2), ["x₁", "x₃"]),
        (["X2", "x_1"], None, ["x₂", "x₁"]),
        (["x0", "x1"], None, ["x₀", "x₁"]),
        (["x1", "x2"], (1,), ["x₂"]),
        (["x1", "x2"], (0,), ["x"]),
        (["x", "age"], (1,), ["(age)"]),
        (["age", "x1"], None, ["(age)", "x₁"]),
        (["x1", "age", "height"], (1, 2), ["(age)", "(height)"]),
        (["x2", "X2"], None, ["(column 1)", "(column 2)"]),
        (["id", "age", "height"], (1, 2), ["x₁", "x₂"]),
    ],
)
def test_no_feature_takes_the_name_of_another_column(names, features, symbols):
    document = table(names, features)
    assert feature_symbols(document) == feature_symbols(standardize(document)) == symbols


def test_formulas_axes_and_headings_name_the_columns_in_use():
    document = table(["x1", "x2", "x3"], (1, 2))
    solution = solve(document)
    function = summary(solution)[0].text
    assert "x₁" not in function and function.index("x₂") < function.index("x₃")
    assert [column.heading for column in columns_of(document, solution, False, False)][1:3] == ["x₂", "x₃"]
    assert lifts_for(document)[Lift.RADIUS] == "Height: x₂² + x₃²"
    assert lifted(solution, Lift.PRODUCT).names == ("x₂", "x₃", "x₂x₃")
    assert lifted(solution, Lift.SURFACE).names == ("x₂", "x₃", "f(x)")
    squared = solve(edits.configure(document, kernel="poly", degree=2))
    assert weights_of(squared).names == ["x₂²", "√2 x₂x₃", "x₃²", "√2 x₂", "√2 x₃", "1"]


def test_only_features_are_renamed_in_a_formula():
    formulas = ["exp(x₁)", "(x²)₂", "max(x₂, 0)", "‖x‖"]
    assert renamed(formulas, table(["x1", "x2", "x3"], (1, 2))) == ["exp(x₂)", "(x²)₃", "max(x₃, 0)", "‖x‖"]
    assert renamed(["exp(x)", "x₁²"], table(["x1", "x2"], (1,))) == ["exp(x₂)", "x₂²"]


@pytest.mark.parametrize(("names", "symbol"), [("xyz", "(z)"), ("xy", "y"), ("ab", "y")])
def test_the_target_is_y_unless_a_feature_is(names, symbol):
    assert target_symbol(edits.configure(table(names), task=REGRESSION)) == symbol
