import math
import subprocess
import sys

import numpy as np
import pytest

import svmgui
from tests import oracle
from tests.samples import A_POINTS, A_SIGNS


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"X": [[0, math.nan]] * 6}, "X contains NaN"),
        ({"X": [1, 2, 3, 4, 5, 6]}, "X must be"),
        ({"y": [1, -1]}, "X and y differ in length"),
        ({"y": [math.nan] * 6}, "y contains NaN"),
        ({"C": 0}, "C must be"),
        ({"C": math.nan}, "C must be"),
        ({"gamma": "scale"}, "gamma must be"),
        ({"degree": 2.5}, "degree must be"),
        ({"kernel": "cubic"}, "kernel must be"),
        ({"kernel": "poly", "coef0": -1}, "coef0"),
        ({"start": 3}, "start must be"),
        ({"penalize_bias": True}, "penalize_bias needs"),
        ({"X": np.zeros((20_001, 2)), "y": np.arange(20_001) % 2, "kernel": "rbf"}, "limit is 20,000"),
    ],
)
def test_a_bad_argument_is_named(changes, named):
    with pytest.raises(ValueError, match=named):
        svmgui.fit(**{"X": A_POINTS, "y": A_SIGNS} | changes)


def test_the_later_label_is_positive_and_predictions_use_the_labels():
    fit = svmgui.fit(A_POINTS, ["dog"] * 3 + ["cat"] * 3, C=math.inf)
    assert fit.w == pytest.approx([0.5, 0.5])
    assert fit.predict([[9, 9], [0, 0]]).tolist() == ["dog", "cat"]


def test_the_result_is_immutable():
    fit = svmgui.fit(A_POINTS, A_SIGNS)
    with pytest.raises(AttributeError):
        fit.b = 0
    with pytest.raises(ValueError, match="read-only"):
        fit.alpha[0] = 1


@pytest.mark.parametrize("C", [1, math.inf])
def test_a_precomputed_or_callable_kernel_equals_the_built_in_one(C):
    def rbf(A, B):
        return oracle.gram(A, B, "rbf").astype(float)

    new = [[2, 1], [4, 0]]
    expected = svmgui.fit(A_POINTS, A_SIGNS, "rbf", C).decision_function(new)
    assert svmgui.fit(A_POINTS, A_SIGNS, rbf, C).decision_function(new) == pytest.approx(expected)
    precomputed = svmgui.fit(rbf(A_POINTS, A_POINTS), A_SIGNS, "precomputed", C)
    assert precomputed.decision_function(rbf(new, A_POINTS)) == pytest.approx(expected)


def test_a_string_kernel():
    def shared_letters(A, B):
        return [[len(set(a) & set(b)) for b in B] for a in A]

    fit = svmgui.fit(["aab", "abc", "xyz", "xxy"], [1, 1, -1, -1], shared_letters, C=math.inf)
    assert fit.status == "optimal"
    assert fit.predict(["cab", "zyx"]).tolist() == [1, -1]


@pytest.mark.parametrize(
    ("matrix", "reason"),
    [
        ([[1, 0], [1, 1]], "not symmetric"),
        ([[1], [1]], "square"),
    ],
)
def test_a_matrix_that_is_no_kernel_is_refused(matrix, reason):
    with pytest.raises(ValueError, match=reason):
        svmgui.fit(matrix, [1, -1], "precomputed")


def test_importing_loads_no_qt():
    code = "import sys, svmgui, svmgui.cli.main; print([name for name in sys.modules if 'PySide' in name])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
