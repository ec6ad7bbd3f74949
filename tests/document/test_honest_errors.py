"""Test points stay out of every choice, and errors are those of `predict`."""

import json

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from svmgui.document import codec, edits
from svmgui.document.caveats import held_out_caveats, validation_caveats
from svmgui.document.datasets import generate
from svmgui.document.document import Document
from svmgui.document.schema import convert
from svmgui.document.solution import solve
from svmgui.errors import UserError
from svmgui.files.readers.reading import read_file
from svmgui.files.tables.choice import Choice
from svmgui.files.tables.matching import add_test_set
from svmgui.files.tables.proposal import propose
from svmgui.files.writers.report import json_report, text_report
from svmgui.svm.analysis.scoring import MeanRoc
from svmgui.svm.analysis.validation import validate


def reopened(document):
    data = json.loads(json.dumps(codec.encode_document(document)))
    return codec.decode_document(convert(data, codec.DocumentData), Document())


def table(path, names, rows):
    np.savetxt(path / "t.csv", rows, "%.8g", ",", header=",".join(names), comments="")
    return read_file(path / "t.csv")


def validated(document, folds):
    return validate(solve(document).predictor, *document.problem[1:], folds)


def test_the_best_pair_ignores_test_rows_and_is_told_beside_the_errors(tmp_path):
    y, test = np.arange(120) % 2, np.arange(120) >= 40
    X = np.random.default_rng(0).normal(size=(120, 6))
    X[~test, 0] = X[~test, 1] + y[~test]  # only together do these two tell the class
    X[test, 4:] += 9 * y[test, None]
    read = table(tmp_path, [*"abcdef", "class", "held_out"], np.column_stack((X, y, test)))
    assert propose(read).suggestion.best == (0, 1)
    chosen = propose(read, Choice(features=(0, 1), whole=True)).points.document
    document = reopened(chosen)
    assert "same rows" in validation_caveats(document, validated(document, 3))[0]
    assert not held_out_caveats(document) and held_out_caveats(edits.hold_out(document, 0.3))
    assert not edits.use_columns(document, range(6)).features_selected


def test_a_loaded_test_set_is_never_drawn_from_or_trained_on(tmp_path):
    X, y = np.random.default_rng(0).normal(size=(12, 20)), np.arange(12) % 2
    K = X @ X[:8].T
    document = edits.new(labels=y[:8], matrix=K[:8], classes=("0", "1"))
    read = table(tmp_path, ["class", *map(str, range(1, 9))], np.column_stack((y, K))[8:])
    document = add_test_set(document, read, None).document
    document = reopened(edits.flip(edits.delete(document, np.array([0])), np.array([9])))
    for share in (0, 0.5, 0):
        document = edits.hold_out(document, share)
        assert document.held_out[7:].all() and document.held_out[:7].any() == bool(share)
    with pytest.raises(UserError, match="cannot be trained on"):
        edits.mark_test(document, np.array([8]), False)


def test_the_roc_is_the_mean_of_the_folds():
    document = edits.configure(generate("moons", 100), kernel="rbf", gamma=2, C=0.01, hard=False)
    result = validated(document, 3)
    positive, f = document.y > 0, result.values[:, 0]
    mean = MeanRoc.of(positive, f, result.fold_of)
    areas = [roc_auc_score(positive[result.fold_of == k], f[result.fold_of == k]) for k in range(3)]
    false, true = mean.rates.T
    assert mean.area == pytest.approx(np.mean(areas)) and mean.area > 0.9
    assert np.diff(false) @ (true[1:] + true[:-1]) / 2 == pytest.approx(mean.area)
    one_by_one = validated(document, "loo")
    assert MeanRoc.of(positive, f, one_by_one.fold_of) is None
    assert "worse than chance" in validation_caveats(document, one_by_one)[0]


def test_points_on_the_boundary_count_as_predict_decides_them():
    X = [[-1, 0], [-1, 1], [1, 0], [1, 1], [0, 0], [0, 0]]
    solution = solve(edits.configure(edits.new(X, [1, 1, 0, 0, 0, 1]), C=10, hard=False))
    assert solution.wrong.tolist() == (solution.predictor.predict(X) != solution.document.labels).tolist()
    assert (solution.roles == 0).tolist() == solution.wrong.tolist()
    report = json.loads(json_report(solution, {}))
    assert (report["error"], report["on_boundary"], report["baseline_error"]) == (1 / 6, 2, 0.5)
    assert "f = 0 at 2 of 6 points" in text_report(solution, "")
