import math

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.svm import SVC, SVR

from svmgui.svm.analysis import leave_one_out, validation
from svmgui.svm.analysis.cross_validate import cross_validate
from svmgui.svm.analysis.scoring import Roc, confusion
from svmgui.svm.arrays import Cancelled
from svmgui.svm.kernels.from_text import kernel_of
from svmgui.svm.kernels.linear import Linear
from svmgui.svm.methods.model import Model
from svmgui.svm.methods.predictor import train
from svmgui.svm.tasks.outlier_detection import OUTLIER_DETECTION
from svmgui.svm.tasks.regression import REGRESSION

RBF, LINEAR = kernel_of("rbf", gamma=0.7), kernel_of("linear")
MODELS = {
    "soft": (Model(RBF, C=3), 2),
    "linear": (Model(LINEAR, C=0.5), 2),
    "all at C": (Model(RBF, C=0.02), 2),
    "tiny C": (Model(RBF, C=1e-5), 2),
    "hard": (Model(kernel_of("rbf", gamma=5), C=math.inf), 2),
    "cubic": (Model(kernel_of("poly"), C=2), 2),
    "balanced": (Model(RBF, class_weight="balanced"), 3),
    "nu": (Model(RBF, nu=0.5), 2),
    "votes": (Model(RBF, C=3), 3),
    "rest": (Model(RBF, nu=0.35, strategy="ovr"), 3),
    "tube": (Model(RBF, REGRESSION, 2, epsilon=0.3), 0),
    "closed tube": (Model(LINEAR, REGRESSION, epsilon=0), 0),
    "nu tube": (Model(RBF, REGRESSION, 2, nu=0.4), 0),
    "outliers": (Model(RBF, OUTLIER_DETECTION, nu=0.3), 0),
}


def blobs(n, classes, seed=0):
    random = np.random.default_rng(seed)
    labels, X = np.arange(n) % max(classes, 1), random.normal(size=(n, 2))
    X[:, 0] += 1.5 * labels
    return X, labels if classes else np.sin(2 * X[:, 0]) + 0.3 * random.normal(size=n)


@pytest.mark.parametrize("awkward", [False, True])
@pytest.mark.parametrize("name", MODELS)
def test_leaving_one_out_equals_refitting(name, awkward):
    model, classes = MODELS[name]
    (X, y), weights = blobs(36, classes, seed=awkward), np.ones(36)
    if awkward:
        X[:6], y[:6], weights = X[6:12], y[6:12], np.random.default_rng(1).choice([0, 1, 1, 1, 2.5], 36)
    result = validation.validate(train(model, X, y, weights), y, weights, "loo")
    assert result.status == "optimal"
    for point in range(len(y)):
        refit = train(model, *(np.delete(each, point, 0) for each in (X, y, weights)))
        assert result.values[point] == pytest.approx(refit.values(X[[point]])[0], abs=2e-5)
    assert result.bound is None or (classes and result.errors <= result.bound)


@pytest.mark.parametrize("name", [name for name in MODELS if name not in ("tiny C", "closed tube")])
def test_leaving_one_out_seldom_refits(name):
    model, classes = MODELS[name]
    X, y = blobs(90, classes)
    whole = train(model, X, y)
    values = np.empty((90, len(whole.machines)))
    assert list(leave_one_out.left_out_values(whole, y, np.ones(90), values, lambda: None))[-1] == 1
    assert np.isnan(values).any(axis=1).sum() <= 2


def test_folds_are_stratified_and_agree_with_scikit_learn():
    X, y = blobs(90, 3)
    names = np.array(["a", "b", "c"])[y]
    result = cross_validate(X, names, 6, "rbf", C=2)
    assert np.bincount(result.fold_of * 3 + y).tolist() == [5] * 18
    peer = cross_val_predict(SVC(C=2, gamma=1, tol=1e-9), X, names, cv=PredefinedSplit(result.fold_of))
    assert result.predictions.tolist() == peer.tolist() and result.error == (peer != names).mean()


def test_regression_reports_the_root_mean_square():
    X, y = blobs(30, 0)
    peer = cross_val_predict(SVR(gamma=1, epsilon=0.2, tol=1e-9), X, y, cv=LeaveOneOut())
    result = cross_validate(X, y, "loo", "rbf", epsilon=0.2)
    assert result.error == pytest.approx(np.sqrt(np.square(peer - y).mean()), abs=1e-5)


@pytest.mark.parametrize("folds", [4, "loo"])
def test_every_form_of_a_kernel_gives_the_same_predictions(folds):
    X, y = blobs(40, 2)
    expected = cross_validate(X, y, folds).predictions.tolist()
    for points, kernel in ((X @ X.T, "precomputed"), (X, lambda A, B: A @ B.T), (X, "dot(x, z)")):
        assert cross_validate(points, y, folds, kernel).predictions.tolist() == expected
    texts = ["aab", "aaab", "abaa", "baaa", "ccd", "cccd", "cdcc", "dccc"]
    assert cross_validate(texts, [0] * 4 + [1] * 4, folds, "spectrum", C=10, k=1).error == 0
    assert 0.2 <= cross_validate(X, None, folds, "rbf", nu=0.2).error < 1


def test_a_class_of_one_point_is_missed_when_that_is_left_out():
    for labels in ([0, 0, 0, 1], [0, 0, 0, 1, 2, 2]):
        X = 10.0 * np.array(labels)[:, None] + np.arange(len(labels))[:, None]
        result = cross_validate(X, labels, "loo", C=100)
        assert result.status == "optimal" and result.wrong.nonzero()[0].tolist() == [3]


def test_the_support_vectors_bound_nothing_where_any_point_can_move_b():
    X, y, weights = np.array([[0.0], [1.0], [5.0]]), np.array([-1, 1, 1]), np.ones(3)
    model = Model(Linear(), C=1e-3)
    assert validation.validate(train(model, X, y), y, weights, "loo").bound is None
    assert validation.validate(train(model.having("C", 100), X, y), y, weights, "loo").bound == 2


def test_a_point_on_the_boundary_is_predicted_as_minus_one_and_counted():
    result = cross_validate(100.0 * np.arange(10)[:, None], np.arange(10) % 2, 5, "rbf")
    assert (result.error, result.undecided, result.boundary_count) == (0.5, 5, 10)


def test_a_fit_with_no_answer_gives_its_status_and_no_error():
    X, y = blobs(40, 2)
    result = cross_validate(X, y, C=math.inf)
    assert result.status == "not_separable" and math.isnan(result.error)
    result = cross_validate(X, y, "loo", nu=1)
    assert result.status == "nu_too_large" and "one fold" in result.explanation
    assert cross_validate(X, y, "loo", "sigmoid").status == "stationary"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"folds": folds}, "folds must be") for folds in (1, 2.5, "all", True, None)),
        ({"folds": 11}, "there are 10"),
        ({"task": "ranking"}, "task must be"),
        ({"task": "classes", "epsilon": 1}, "epsilon does not apply"),
        ({"C": -1}, "C must be"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        cross_validate(*blobs(10, 2), **options)


def test_it_can_be_cancelled():
    def cancel():
        raise Cancelled

    X, y = blobs(40, 2)
    with pytest.raises(Cancelled):
        validation.validate(train(Model(RBF), X, y), y, None, "loo", cancel)


def test_the_roc_curve_and_the_confusion_matrix():
    random = np.random.default_rng(0)
    positive = random.random(200) < 0.3
    values = (random.normal(size=200) + positive).round(1)
    roc = Roc.of(positive, values)
    assert roc.area == pytest.approx(roc_auc_score(positive, values))
    assert pytest.approx(np.array(roc_curve(positive, values, drop_intermediate=False)[:2])) == roc.rates.T
    for threshold, rates in zip(roc.thresholds, roc.rates, strict=True):
        assert [(values[kind] > threshold).mean() for kind in (~positive, positive)] == pytest.approx(rates)
    assert confusion(np.array([0, 0, 1, 2]), np.array([0, 1, 1, 0]), 3).tolist() == [
        [1, 1, 0],
        [0, 1, 0],
        [1, 0, 0],
    ]
