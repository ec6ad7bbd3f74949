"""The estimators, and `fit_classes`' decision function, against scikit-learn's own."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn import svm
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import svmgui
from svmgui import estimators
from svmgui.estimators import SVC, NuSVC
from svmgui.svm.arguments import dense

rng = np.random.default_rng(0)
X, NEW = rng.normal(size=(48, 3)), rng.normal(size=(200, 3))
VALUES = X[:, 0] + np.sin(2 * X[:, 1]) + rng.normal(size=48) / 3
RANKS = VALUES.argsort().argsort()
TWO = np.array(["yes", "no"])[RANKS // 24]
FOUR = np.array(["9", "10", "2", "1"])[RANKS // 12]  # scikit-learn sorts these as texts
WEIGHTS = rng.uniform(0.5, 2, 48)
CASES = [
    *((name, y) for name in ("SVC", "NuSVC") for y in (TWO, FOUR)),
    ("SVR", VALUES),
    ("NuSVR", VALUES),
    ("OneClassSVM", None),
]
CLOSE = 2e-5  # LIBSVM keeps kernel values in single precision


def laplacian(A, B):
    return np.exp(-np.abs(A[:, None] - B).sum(axis=2) / 3)


def assert_same(name, settings, points, y, new, weights=None):
    ours = getattr(estimators, name)(**settings).fit(points, y, sample_weight=weights)
    ours = pickle.loads(pickle.dumps(ours))
    theirs = getattr(svm, name)(tol=1e-10, **settings).fit(points, y, sample_weight=weights)
    assert ours.status_ == "optimal"
    for attribute in ("support_", "n_support_", "classes_", "shape_fit_", "n_features_in_", "fit_status_"):
        if hasattr(theirs, attribute):
            assert_array_equal(getattr(ours, attribute), getattr(theirs, attribute), attribute)
    for attribute in ("support_vectors_", "dual_coef_", "intercept_", "coef_", "offset_"):
        assert hasattr(ours, attribute) == hasattr(theirs, attribute), attribute
        if hasattr(theirs, attribute):
            got, expected = dense(getattr(ours, attribute)), dense(getattr(theirs, attribute))
            size = max(1, np.abs(expected).max(initial=0))
            assert_allclose(got, expected, atol=CLOSE * size, strict=True, err_msg=attribute)
    for method in ("decision_function", "score_samples", "predict"):
        if hasattr(theirs, method):
            got, expected = getattr(ours, method)(new), getattr(theirs, method)(new)
            if expected.dtype.kind == "f":
                assert_allclose(got, expected, atol=CLOSE * max(1, abs(expected).max()), strict=True)
            else:
                assert_array_equal(got, expected)


@pytest.mark.parametrize(("name", "y"), CASES)
@pytest.mark.parametrize(
    "settings",
    [{}, {"gamma": "auto"}, {"kernel": "linear"}, {"kernel": "poly", "coef0": 1}, {"kernel": laplacian}],
    ids=["default", "auto", "linear", "poly", "function"],
)
def test_the_same_as_scikit_learn(name, y, settings):
    shift = 1.0 if y is None else 0.0  # around the origin, one class has w = 0
    if name == "NuSVC":  # so has a line between overlapping classes, unless ν is large
        settings = settings | {"nu": 0.8}
    assert_same(name, settings, X + shift, y, NEW + shift)


@pytest.mark.parametrize(("name", "y"), CASES)
def test_weights_sparse_points_and_a_precomputed_kernel(name, y):
    assert_same(name, {}, X, y, NEW, WEIGHTS)
    assert_same(name, {}, sparse.csr_matrix(X), y, sparse.csr_matrix(NEW))
    assert_same(name, {"kernel": "precomputed"}, laplacian(X, X), y, laplacian(NEW, X))


@pytest.mark.parametrize(
    "settings",
    [
        {"decision_function_shape": "ovo"},
        {"break_ties": True},
        {"class_weight": "balanced"},
        {"class_weight": {10: 3}},
    ],
)
def test_the_options_of_several_classes(settings):
    assert_same("SVC", settings, X[:41], FOUR[:41].astype(int), NEW, WEIGHTS[:41])


@pytest.mark.parametrize("name", estimators.__all__)
def test_the_parameters_and_defaults(name):
    ours, theirs = (getattr(module, name)().get_params() for module in (estimators, svm))
    assert ours == theirs | ({"probability": False} if "probability" in theirs else {})


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", estimators.__all__)
def test_no_check_fails_that_scikit_learn_passes(name):
    def failures(module):
        results = check_estimator(getattr(module, name)(), on_fail=None)
        return {each["check_name"]: each["exception"] for each in results if each["status"] == "failed"}

    ours = failures(estimators)
    theirs = failures(svm) if ours else {}
    assert {check: error for check, error in ours.items() if check not in theirs} == {}


def test_a_grid_search_of_a_pipeline_in_two_processes():
    grid = {"svc__C": [0.5, 8], "svc__gamma": ["scale", 2]}
    ours, theirs = (
        GridSearchCV(make_pipeline(StandardScaler(), model), grid, cv=3, n_jobs=jobs).fit(X, FOUR)
        for model, jobs in ((SVC(), 2), (svm.SVC(tol=1e-10), 1))
    )
    assert_allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])


def test_folds_cut_a_precomputed_matrix_both_ways():
    by_matrix = cross_val_predict(SVC(kernel="precomputed"), X @ X.T, TWO)
    assert_array_equal(by_matrix, cross_val_predict(SVC(kernel="linear"), X, TWO))


def shared_letters(A, B):
    return np.array([[len(set(a) & set(b)) for b in B] for a in A])


def test_a_function_may_compare_texts():
    model = SVC(kernel=shared_letters).fit(["ab", "abc", "xy", "xyz"], [0, 0, 1, 1])
    assert model.predict(["b", "zzzy"]).tolist() == [0, 1]


@pytest.mark.parametrize("kernel", ["rbf", laplacian])
def test_swapped_columns_are_refused(kernel):
    frame = pd.DataFrame(X, columns=list("abc"))
    with pytest.raises(ValueError, match="same order"):
        SVC(kernel=kernel).fit(frame, TWO).predict(frame[list("cba")])


def test_a_fit_that_is_not_certified_warns():
    with pytest.warns(ConvergenceWarning, match="indefinite"):
        model = SVC(kernel="sigmoid", gamma=2).fit(X, TWO)
    assert (model.status_, model.fit_status_) == ("stationary", 1)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (SVC(probability=True), "CalibratedClassifierCV"),
        (SVC(gamma="wide"), "gamma must be"),
        (SVC(break_ties=True, decision_function_shape="ovo"), "break_ties"),
        (SVC(class_weight={10: 0}), "class 10 has a weight of zero"),
        (NuSVC(nu=0.9, class_weight={9: 5}), "1 against 9: ν = 0.9 is too large"),
    ],
)
def test_refusals(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, FOUR.astype(int))
    with pytest.raises(NotFittedError):
        model.predict(X)


@pytest.mark.parametrize("y", [RANKS // 24, RANKS // 12])
def test_the_decision_function_of_fit_classes(y):
    model = svm.SVC(gamma=1, tol=1e-10)
    for strategy, theirs in (("ovo", model), ("ovr", OneVsRestClassifier(model))):
        ours = svmgui.fit_classes(X, y, strategy, "rbf").decision_function(NEW)
        assert_allclose(ours, theirs.fit(X, y).decision_function(NEW), atol=CLOSE, strict=True)


def test_without_scikit_learn_only_the_estimators_are_missing():
    code = (
        "import sys; sys.modules['sklearn'] = None; import svmgui;"
        "print(svmgui.fit([[0], [1]], [0, 1]).status); import svmgui.estimators"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert result.stdout == "optimal\n" and 'pip install "svmgui[sklearn]"' in result.stderr
