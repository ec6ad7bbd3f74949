"""`svmgui fit --against`."""

import json

import pytest

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.document.screen import Screen
from svmgui.files.saved import dump_saved
from tests.samples import set_a, set_b


@pytest.fixture
def fit(cli, tmp_path):
    def run(document, *options):
        (path := tmp_path / "points.json").write_bytes(dump_saved(document, Screen()))
        return cli("fit", path, *options)

    return run


def test_the_json_keys(fit):
    against = json.loads(fit(set_a(), "--against", "perceptron", "--json")[1])["against"]
    assert against == {
        "learner": "perceptron",
        "w": [1, 1],
        "b": -5,
        "finished": True,
        "error": 0,
        "test_error": None,
    }
    tested = edits.add_signed(set_b(), [(9, 9), (-9, -9)], 1)
    against = json.loads(fit(edits.mark_test(tested, [7, 8]), "--against", "logistic", "--json")[1])[
        "against"
    ]
    assert [*against["w"], against["b"]] == pytest.approx([0.5264, 0.5585, -3.116], abs=5e-4)
    assert (against["error"], against["test_error"]) == (1 / 7, 0.5)


def test_the_text_says_that_the_perceptron_stopped(fit):
    status, out, _ = fit(set_b(), "--against", "perceptron")
    assert status == 0 and "against    the perceptron" in out and "limit of 1,000 passes" in out


def test_with_several_classes_the_errors_are_those_of_the_vote(fit):
    options = ("--loss", "squared", "--against", "squared-hinge", "--json")
    report = json.loads(fit(generate("three-blobs", 60, noise=2.0), *options)[1])
    assert report["against"]["error"] == report["error"] > 0
    for ours, svm in zip(report["against"]["machines"], report["machines"], strict=True):
        assert ours["b"] == pytest.approx(svm["b"], abs=1e-5)


def test_regression_is_refused(fit):
    status, out, err = fit(generate("wave", 10), "--against", "pegasos")
    assert status != 0 and not out and "two classes" in err
