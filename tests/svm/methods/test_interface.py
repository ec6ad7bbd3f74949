import math
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import make_moons

import svmgui
from svmgui.svm.solver import driver
from svmgui.svm.solver.warm_start import warm_start
from tests import awkward, oracle
from tests.samples import A_POINTS, A_SIGNS


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"X": [[0, math.nan]] * 6}, "X contains NaN"),
        ({"X": pd.DataFrame([[0, None], [1, 2]] * 3, dtype="Int64")}, "X contains (missing values|NaN)"),
        ({"X": [1, 2, 3, 4, 5, 6]}, "X must be"),
        ({"y": [1, -1]}, "X and y differ in length"),
        ({"y": [math.nan] * 6}, "y contains NaN"),
        ({"C": 0}, "C must be"),
        ({"C": math.nan}, "C must be"),
        ({"gamma": "scale"}, "gamma must be"),
        ({"degree": 2.5}, "degree must be"),
        ({"kernel": "cubic"}, "kernel must be"),
        ({"kernel": "poly", "coef0": -1}, "coef0"),
        ({"nu": 0}, "nu must be greater than 0 and at most 1"),
        ({"nu": 1.5}, "nu must be"),
        ({"sample_weight": [1, 1, -2, 1, 1, 1]}, "must not be negative, but sample_weight is -2 in row 2"),
        ({"sample_weight": [1, 1]}, "sample_weight must hold a number for each of 6 points"),
        ({"class_weight": {1: -1}}, "not negative, but class 1"),
        ({"class_weight": {"cat": 2}}, "'cat', which has no training point"),
        ({"class_weight": "even"}, "class_weight must be"),
        ({"X": list("abcdef")}, "for texts, use the kernel"),
        ({"kernel": "words"}, "X must be a list of texts"),
        ({"kernel": "x3 * z3"}, "x3"),
        ({"X": sparse.eye(6, 10**8)}, "the limit is 50,000,000"),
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
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").strip() == "[]"


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: svmgui.fit_regression(A_POINTS, list("abcdef")), "y must hold real numbers"),
        (lambda: svmgui.fit_regression(A_POINTS, [1, 2, math.nan, 4, 5, 6]), "first in row 2"),
        (lambda: svmgui.fit_regression(A_POINTS, A_SIGNS, epsilon=-1), "epsilon must be"),
        (lambda: svmgui.fit_regression(A_POINTS, A_SIGNS, C=math.inf), "C must be .*finite"),
        (lambda: svmgui.fit_one_class(A_POINTS, nu=2), "nu must be"),
        (lambda: svmgui.fit_classes(A_POINTS, A_SIGNS, "all"), "strategy must be"),
        (lambda: svmgui.fit_classes(np.eye(101), range(101)), "101 classes"),
        (lambda: svmgui.fit_classes(A_POINTS, [1] * 6).predict(A_POINTS), "at least two classes"),
    ],
)
def test_the_other_tasks_name_a_bad_argument(call, named):
    with pytest.raises(ValueError, match=named):
        call()


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
def test_a_class_with_no_weight_is_named(strategy):
    fit = svmgui.fit_classes(A_POINTS, list("aabbcc"), strategy, class_weight={"b": 0})
    assert fit.status == "needs_both_classes" and fit.explanation.startswith("Class b has no training point")


@pytest.mark.parametrize("method", awkward.METHODS)
def test_no_points_are_a_status(method):
    fit = awkward.fit(method, [], [], **({"nu": 0.5} if "nu" in method else {}))
    assert fit.status == "needs_both_classes" and "training point" in fit.explanation and not fit.solved


def test_a_continuous_y_gets_a_warning():
    with pytest.warns(UserWarning, match="fit_regression"):
        svmgui.fit(A_POINTS, [0.1, 0.5, 0.2, 0.9, 1.4, 1.1])


@pytest.mark.parametrize("wrap", [pd.DataFrame, sparse.csr_matrix, sparse.coo_array])
def test_frames_and_sparse_matrices(wrap):
    X = wrap(np.array(A_POINTS))
    fit = svmgui.fit(X, pd.Series(list("dddccc")), C=math.inf)
    assert fit.w == pytest.approx([0.5, 0.5]) and fit.predict(X).tolist() == list("dddccc")


@pytest.mark.parametrize("fit", [svmgui.fit, svmgui.fit_classes, svmgui.fit_regression])
def test_the_columns_of_a_frame_are_read_by_name(fit):
    frame = pd.DataFrame(np.array(A_POINTS) * [1, -3], columns=["u", "v"])
    result = pickle.loads(pickle.dumps(fit(frame, A_SIGNS)))
    expected = result.predict(frame.to_numpy()).tolist()
    assert result.predict(frame[["v", "u"]]).tolist() == expected
    assert result.predict(frame.set_axis(["a", "b"], axis=1)).tolist() == expected


def test_labels_of_mixed_kinds_are_predicted_as_they_are():
    y = pd.Series([1, "a", 2.5])
    assert svmgui.fit_classes(np.eye(3), y).predict(np.eye(3)).tolist() == y.tolist()


@pytest.mark.parametrize("label", ["cat", "dog"])
def test_one_of_two_classes_with_no_weight_is_named(label):
    assert (
        f"Class {label} has no" in svmgui.fit([[0], [1]], ["cat", "dog"], class_weight={label: 0}).explanation
    )


@pytest.mark.parametrize("method", awkward.METHODS)
def test_weights_that_overflow_are_named(method):
    nu = {"nu": 0.5} if method.startswith("nu") else {}
    fit = awkward.fit(method, A_POINTS, A_SIGNS, sample_weight=[1e308] * 6, **nu)
    assert fit.status == "inexact" and "weights are too large" in fit.explanation


def test_a_small_fit_loads_no_parser_and_no_scipy():
    code = "import sys, svmgui; svmgui.fit([[0], [1]], [0, 1]); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, encoding="utf-8", check=True
    ).stdout
    assert not [word for word in ("formula", "predictor", "scipy") if word in loaded]


def test_texts():
    texts = ["the cat sat", "a cat ran", "the dog ran", "one dog sat", "one owl flew", "an owl sat"]
    fit = svmgui.fit_classes(texts, list("ccddoo"), kernel="spectrum", k=3, C=10)
    assert fit.predict(["cats", "dogs", "my owl "]).tolist() == list("cdo")
    edited = svmgui.fit_classes([*texts[1:], "cat"], list("cddooc"), kernel="spectrum", C=10, start=fit)
    again = svmgui.fit_classes([*texts[1:], "cat"], list("cddooc"), kernel="spectrum", C=10)
    assert edited.values(texts) == pytest.approx(again.values(texts))


@pytest.mark.parametrize("kernel", ["exp(-gamma * dist(x, z)^2)", "function", "precomputed"])
@pytest.mark.parametrize("method", awkward.METHODS)
def test_any_kernel_serves_any_method_and_starts_warm(method, kernel, each_solver, monkeypatch):
    def rbf(A, B):
        return oracle.gram(A, B, "rbf").astype(float)

    def fit(start=None):
        points, own = rbf(X, X) if kernel == "precomputed" else X, rbf if kernel == "function" else kernel
        return awkward.fit(method, points, y, kernel=own, start=start, **settings)

    def watched(*arguments):
        dual, nearness = warm_start(*arguments)
        spreads.append(dual.kkt.max_violation)
        return dual, nearness

    X, y = make_moons(300, noise=0.3, random_state=0)
    settings, spreads = {"nu": 0.4} if "nu" in method else {}, []
    first = fit()
    X[first.support[0]] += 0.01
    monkeypatch.setattr(driver, "warm_start", watched)
    warm, new = fit(first), X[:5] + 0.1
    assert warm.status == "optimal" and 0 < spreads[0] < 0.5
    values = warm.decision_function(rbf(new, X) if kernel == "precomputed" else new)
    assert values == pytest.approx(
        awkward.fit(method, X, y, kernel="rbf", **settings).decision_function(new), abs=1e-5
    )


def test_several_classes_with_a_precomputed_kernel():
    X, y = np.array(A_POINTS, float), list("aabbcc")
    for strategy in ("ovo", "ovr"):
        fit, expected = (
            svmgui.fit_classes(X @ X.T, y, strategy, "precomputed"),
            svmgui.fit_classes(X, y, strategy),
        )
        assert fit.values((X + 1) @ X.T) == pytest.approx(expected.values(X + 1), abs=1e-9)
        assert fit.training_values == pytest.approx(expected.training_values, abs=1e-9)


@pytest.mark.parametrize(("X", "kernel"), [([[1, 2], [2, 1]], "precomputed"), ([[0], [1]], "dist(x, z)")])
def test_a_negative_eigenvalue_makes_a_fit_stationary(X, kernel):
    assert svmgui.fit(X, [1, -1], kernel).status == "stationary"
    assert "without limit" in svmgui.fit(X, [1, -1], kernel, math.inf).explanation


def test_a_fit_can_be_pickled():
    fit = pickle.loads(pickle.dumps(svmgui.fit(A_POINTS, A_SIGNS, "rbf", checkpoint=lambda: None)))
    assert svmgui.fit(A_POINTS, A_SIGNS, "rbf", start=fit).values == pytest.approx(
        fit.decision_function(A_POINTS)
    )


def lopsided(A, B):
    return (A * [1, 5]) @ B.T


@pytest.mark.parametrize("fit", [svmgui.fit, svmgui.fit_classes, svmgui.fit_regression])
@pytest.mark.parametrize("kernel", ["rbf", "(dot(x, z) + 1)^2", lopsided, "precomputed"])
def test_every_kernel_reads_a_frame_by_name(fit, kernel):
    points = np.array(A_POINTS) * [1.0, -3.0]
    frame = pd.DataFrame(points @ points.T if kernel == "precomputed" else points).add_prefix("x")
    result = fit(frame, A_SIGNS, kernel=kernel)
    expected = result.decision_function(frame.to_numpy())
    assert result.decision_function(frame[frame.columns[::-1]]) == pytest.approx(expected)
    with pytest.warns(UserWarning, match=r"partly match.*missing: \['x1'\], unknown: \['z'\]"):
        assert result.decision_function(frame.rename(columns={"x1": "z"})) == pytest.approx(expected)


@pytest.mark.filterwarnings("error")
def test_a_frame_may_have_more_columns_than_the_training_ones():
    frame = pd.DataFrame({"class": ["no", "yes"], "b": [0.0, 0.0], "a": [-1.0, 1.0]})
    assert svmgui.fit(frame[["a", "b"]], frame["class"]).predict(frame).tolist() == ["no", "yes"]
