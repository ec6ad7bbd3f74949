"""Scaling is learnt again in each fold, as in scikit-learn's Pipeline."""

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC, SVR

from svmgui import cross_validate
from svmgui.errors import UserError
from svmgui.svm import scaling
from svmgui.svm.analysis import validation

SCALERS = {"standard": StandardScaler(), "min-max": MinMaxScaler((-1, 1))}
RAW = np.random.default_rng(0).normal(size=(24, 3))
X, Y = RAW * [1, 50, 0.01] + 7, RAW.sum(axis=1) + np.sin(np.arange(24)) > 0


def piped(kind, machine, X, y, result, method):
    folds = PredefinedSplit(result.fold_of)
    return cross_val_predict(make_pipeline(SCALERS[kind], machine), X, y, cv=folds, method=method)


@pytest.mark.parametrize("kind", SCALERS)
@pytest.mark.parametrize("folds", [4, "loo"])
def test_classes_and_regression_match_a_pipeline(kind, folds):
    result = cross_validate(X, Y, folds, "rbf", C=5, gamma=0.5, scaling=kind)
    expected = piped(kind, SVC(C=5, gamma=0.5, tol=1e-9), X, Y, result, "decision_function")
    assert -result.values[:, 0] == pytest.approx(expected, abs=1e-4)
    assert result.bound is None
    result = cross_validate(X, RAW[:, 1], folds, "rbf", epsilon=0.1, scaling=kind)
    expected = piped(kind, SVR(gamma=1, tol=1e-9), X, RAW[:, 1], result, "predict")
    assert result.predictions == pytest.approx(expected, abs=1e-4)


def test_a_column_that_is_constant_in_one_fold_keeps_its_raw_unit():
    rare = np.column_stack((X, 0.7 * (np.arange(24) == 3), np.ones(24)))
    result = cross_validate(rare, Y, "loo", "rbf", scaling="standard")
    expected = piped("standard", SVC(gamma=1, tol=1e-9), rare, Y, result, "decision_function")
    assert -result.values[:, 0] == pytest.approx(expected, abs=1e-4)


def test_min_max_fits_again_only_without_an_extreme_point(monkeypatch):
    fits, train = [], validation.train
    monkeypatch.setattr(validation, "train", lambda *given, **named: fits.append(1) or train(*given, **named))
    cross_validate(X, Y, "loo", "rbf", scaling="min-max")
    assert len(fits) == len({*X.argmin(axis=0), *X.argmax(axis=0)})


def test_min_max_takes_a_constant_feature_to_zero():
    rows = np.array([[1.0, 5], [2, 5], [5, 5]])
    assert scaling.apply(scaling.learn("min-max", rows), rows).tolist() == [[-1, 0], [-0.5, 0], [1, 0]]


def test_what_cannot_be_scaled_is_refused():
    with pytest.raises(UserError, match="standard, min-max"):
        cross_validate(X, Y, scaling="minmax")
    with pytest.raises(UserError, match="features that are numbers"):
        cross_validate(X @ X.T, Y, kernel="precomputed", scaling="standard")
