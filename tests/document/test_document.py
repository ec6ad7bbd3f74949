"""Documents of every kind: their edits, and their saved form."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from svmgui.document import datasets, edits
from svmgui.document.scaling import standardize, unstandardize
from svmgui.document.screen import Layer, Screen
from svmgui.document.settings import Settings
from svmgui.document.solution import solve
from svmgui.files.saved import dump_saved, parse_saved
from tests.samples import set_a, set_b

VERSION_2 = Path(__file__).parents[1] / "fixtures" / "document_v2.json"


def version_of(document, screen=None):
    return json.loads(dump_saved(document, screen or Screen()))["version"]


def given_matrix():
    X = set_b().X
    return edits.delete(edits.new(labels=set_b().labels, matrix=X @ X.T), [1])


@pytest.mark.parametrize("name", [*datasets.REAL_DATA, *datasets.SHAPES])
def test_ready_made_data_are_saved_whole(name):
    document = datasets.ready_made(name)[0]
    assert parse_saved(dump_saved(document, Screen())).document.same_as(document)


def test_a_given_matrix_is_saved_without_its_deleted_points():
    again = parse_saved(dump_saved(given_matrix(), Screen())).document
    assert again.matrix.shape == (6, 6)
    assert solve(again).values == pytest.approx(solve(edits.delete(set_b(), [1])).values)


def test_version_2_opens_whole():
    saved = parse_saved(VERSION_2.read_bytes())
    document, settings = saved.document, saved.document.settings
    assert (document.labels.tolist(), document.classes) == ([0, 1, 2, 0], ("cat", "dog", "émeu"))
    assert (document.input_columns, document.target_column, document.image) == ((0, 2), 3, (2, 2))
    assert (document.weights.tolist(), document.names.tolist()) == ([1, 2, 0, 0.5], ["A", "B", "", "P"])
    assert (settings.task.name, settings.use_nu, settings.nu, settings.class_weights) == (
        "regression",
        True,
        0.25,
        (2, 1, 1),
    )
    assert (document.kernel.parameters, saved.screen.focus, Layer.NAMES in saved.screen.layers) == (
        ("gamma",),
        1,
        True,
    )
    assert json.loads(dump_saved(document, saved.screen)) == json.loads(VERSION_2.read_bytes())


def test_the_lowest_version_that_holds_a_document_is_written():
    there_and_back = edits.configure(edits.configure(set_a(), task="regression"), task="classes")
    plain = [set_a(kernel="rbf"), standardize(set_a()), edits.weigh(set_a(), [0], 1), there_and_back]
    newer = [
        set_a(kernel="sigmoid"),
        set_a(use_nu=True),
        edits.weigh(set_a(), [0], 2),
        edits.add_class(set_a()),
    ]
    assert [*map(version_of, plain), *map(version_of, newer)] == [1] * 4 + [2] * 4
    assert version_of(set_a(), Screen(layers=frozenset({Layer.FORCES}))) == 2


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"weights": [1, 2]}, '"weights" has 2 entries for 4 points'),
        ({"weights": [1, 1, 1, -1]}, "weight must be finite and at least 0"),
        ({"features": [1, 9]}, "columns from 1 to 4"),
        ({"classes": ["a", "b"]}, "class of point 3 must be from 1 to 2"),
        ({"classes": list("abcdefghijklm")}, "from 2 to 12 names"),
        ({"image": [3, 3]}, "make 4 pixels"),
        ({"points": [[1, 2, 3, 4, 1], [1, 2]]}, 'entry 2 of "points" has 2 numbers'),
        ({"settings": {"task": "ranking"}}, '"ranking" is not a known task; the choices are classes'),
        ({"settings": {"sigma": 1}}, '"sigma" is not a known setting'),
        ({"settings": {"kernel": "words"}}, "the points are numbers"),
        ({"settings": {"kernel": "formula", "formula": "__import__('os')"}}, "__import__"),
        ({"scaling": [[0, 0, 0, 0], [1, 0, 1, 1]]}, "divisor above 0"),
    ],
)
def test_a_fault_is_named(changes, cause):
    with pytest.raises(ValueError, match=cause):
        parse_saved(json.dumps(json.loads(VERSION_2.read_bytes()) | changes).encode())


@pytest.mark.parametrize("filler", [b"[],", b"[1],", b"1,"])
def test_a_costly_document_is_refused_before_it_is_read(filler):
    with pytest.raises(ValueError, match="past a document's limit"):
        parse_saved(b'{"format": "svmgui", "version": 1, "points": [' + filler * 15_000_000 + b"[]]}")


def test_standardizing_can_be_turned_off_exactly_also_after_saving():
    wine = unstandardize(datasets.real_data("wine"))
    assert wine.X[0, :3].tolist() == [14.23, 1.71, 2.43] and wine.column_names[0] == "alcohol"
    again = parse_saved(dump_saved(standardize(wine), Screen())).document
    assert unstandardize(again).same_as(wine)


def test_standardizing_spares_the_target_and_ignores_test_points():
    wave = edits.hold_out(datasets.generate("wave"), 0.3)
    scaled = standardize(wave)
    assert scaled.targets.tolist() == wave.targets.tolist()
    assert (scaled.training[0].mean(), scaled.training[0].std()) == pytest.approx((0, 1))


@pytest.mark.parametrize("share", [0.3, 0.5, 0.9])
def test_hold_out_never_takes_a_classs_last_training_point(share):
    for lone in (0, 1):
        document = edits.new(np.arange(20).reshape(10, 2), [lone] + [1 - lone] * 9)
        assert edits.hold_out(document, share).has_both_classes


def test_new_points_get_the_next_free_names():
    named = edits.delete(edits.name_points(set_a()), [0])
    assert edits.add(named, [(0, 0), (1, 0)], 0).names.tolist() == list("BCDEFAG")


def test_removing_a_class_keeps_the_others_labels_and_weights():
    three = edits.configure(datasets.generate("three-blobs", 6), class_weights=(1.0, 2.0, 3.0))
    two = edits.remove_class(three, 1)
    assert (two.classes, two.labels.tolist(), two.settings.class_weights) == (
        ("A", "C"),
        [0, 1, 0, 1],
        (1, 3),
    )


def test_numpy_numbers_become_plain_settings():
    settings = Settings(gamma=np.float32(0.5), degree=np.int64(2))
    assert (type(settings.gamma), type(settings.degree)) == (float, int)
    assert version_of(replace(set_a(), settings=settings)) == 1


@pytest.mark.parametrize(
    "content",
    ['"points": [], "names": [' + '"a",' * 700_000 + '"a"]', '"points": [[' + "1," * 200_000 + "1]]"],
    ids=len,
)
def test_too_many_names_or_columns_are_refused(content):
    with pytest.raises(ValueError, match="limit"):
        parse_saved(('{"format": "svmgui", "version": 2, ' + content + "}").encode())
