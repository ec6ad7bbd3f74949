"""Our own CSV, LIBSVM text and clipboard read back; and a second table joins a document."""

import json
from dataclasses import replace

import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.scaling import standardize
from svmgui.document.solution import solve
from svmgui.files.readers.pasting import pasted
from svmgui.files.tables.matching import add_test_set
from svmgui.files.writers.libsvm import dump_libsvm, libsvm_remarks
from svmgui.files.writers.spreadsheet import dump_csv, points_text
from tests.files.sample_tables import csv_of, points_in, table_in
from tests.samples import set_a

X = np.random.default_rng(0).normal(size=(12, 4)).round(2)
TWO, THREE = np.arange(12) % 2, np.arange(12) % 3
TEXTS = ["#one, two", '=say "three"', "4", "five\nsix", "'seven'", "NA", *"abcdef"]
SIDES = [
    ("+1", "−1"),
    ("=1+1", "@x"),
    ("a", "b"),
    ("b", "a"),
    ("NA", 'a, "b"'),
    ("0", "1"),
    ("'=x", "-y"),
    ("é", "猫"),
    ("+", "-"),
    ("'a'", "?"),
]
AXES = [
    ("=cmd()", "v"),
    ("# items", "% fat"),
    ("id", "date"),
    ("1", "2"),
    ("C#u", "label"),
    ("held_out", "y"),
    ("// a", "class"),
]
DOCUMENTS = {
    **{" ".join(sides): replace(set_a(), classes=sides) for sides in SIDES},
    **{" ".join(column_names): replace(set_a(), column_names=column_names) for column_names in AXES},
    "one feature": edits.new(np.arange(12.0)[:, None], TWO),
    "a few points that count up": edits.new(np.c_[1:7, X[:6, 0]], TWO[:6], column_names=("u", "v")),
    "three classes": edits.new(X, THREE, classes=("A", "NA", "a")),
    "regression": edits.configure(edits.new(X, column_names=("a", "b", "c", "pay")), task="regression"),
    "regression on few values": edits.configure(edits.new(np.c_[X[:, 0], TWO]), task="regression"),
    "outliers": edits.configure(edits.new(X[:, :2], column_names=("u", "v")), task="one-class"),
    "texts": edits.new(None, TWO, texts=TEXTS),
    "a matrix": edits.new(None, TWO, matrix=X @ X.T),
    "all parts": edits.new(X, TWO, weights=THREE / 2, held_out=np.arange(12) > 8, names=TEXTS),
}


@pytest.mark.parametrize("kind", DOCUMENTS)
@pytest.mark.parametrize("with_results", [False, True])
def test_csv_reads_back_whole_and_holds_no_formula(kind, with_results):
    document = DOCUMENTS[kind]
    data = dump_csv(document, solve(document) if with_results else None)
    points = points_in(data, every=True, several=True)
    back = points.document
    assert replace(back, settings=document.settings).same_as(document) and back.task is document.task
    assert not points.skipped and all(note.option.startswith(("--task", "--label")) for note in points.notes)
    cells = data.decode().replace("\n", ",").replace('"', "").split(",")
    assert not any(cell.startswith(("=", "@", "+", "-y")) for cell in cells)


def test_results_hold_the_places_in_the_street_view():
    solution = solve(document := DOCUMENTS["all parts"])
    columns = {each.name: each.numbers for each in table_in(dump_csv(document, solution)).columns}
    assert columns["across"] == pytest.approx(solution.values / np.linalg.norm(solution.fit.w))
    assert np.isfinite(columns["along"]).all() and b"across" not in dump_csv(set_a(), solve(set_a()))


def test_a_usual_document_has_a_plain_header():
    assert points_text(DOCUMENTS["all parts"]).startswith(
        "x1,x2,x3,x4,class,sample_weight,held_out,point_name\n"
    )
    assert points_text(DOCUMENTS["regression"]).startswith("a,b,c,pay\n")


@pytest.mark.parametrize("kind", ["a b", "three classes", "regression", "texts", "a matrix"])
def test_libsvm_text_gives_the_same_fit(kind):
    document = DOCUMENTS[kind]
    back = points_in(dump_libsvm(document), every=True, several=True).document
    assert solve(back).scores == pytest.approx(solve(document).scores, abs=1e-5)


def test_libsvm_says_what_it_leaves_out():
    assert "the test points or the weights" in libsvm_remarks(DOCUMENTS["all parts"])
    assert not libsvm_remarks(set_a())


@pytest.mark.parametrize("points", [[0], [3], [0, 3]])
@pytest.mark.parametrize("kind", [kind for kind in DOCUMENTS if kind != "a matrix"])
@pytest.mark.parametrize("scaled", [False, True])
def test_copied_points_are_pasted_as_they_were(points, kind, scaled):
    document = standardize(DOCUMENTS[kind]) if scaled else DOCUMENTS[kind]
    part = edits.keep(document, points)
    result = pasted(points_text(part, delimiter="\t"), document, 0)
    assert edits.keep(result.document, np.arange(len(points)) + len(document)).same_points(part)


def test_a_sample_of_a_saved_document_reports_the_classes_of_the_whole(cli, tmp_path):
    (table := tmp_path / "a.csv").write_bytes(dump_csv(edits.new(X, TWO)))
    cli("export", table, "-o", saved := tmp_path / "a.json")
    report = json.loads(cli("fit", saved, "--sample", "6", "--json")[1])
    assert (report["n"], report["classes"]) == (6, {"-1": 6, "1": 6})


def test_one_bare_row_is_pasted_into_a_regression():
    assert pasted("1\t2\t3\t4", DOCUMENTS["regression"], 0).document.X[-1].tolist() == [1, 2, 3, 4]


def test_pasted_rows_without_a_class_get_the_active_one():
    document = pasted("1\t2\r\n3\t4,5\r\n", set_a(), 1).document
    assert (document.X[6:].tolist(), document.y[6:].tolist()) == ([[1, 2], [3, 4.5]], [-1, -1])
    assert pasted("good soup\nbad, cold soup", DOCUMENTS["texts"], 1).document.texts[-1] == "bad, cold soup"


def test_a_test_set_takes_the_columns_classes_and_scale_of_the_document():
    train = csv_of(u=X[:, 0], c=["p", "q", "r"] * 4, k=np.array(["a", "b", "c"])[TWO + (THREE == 0)])
    document = points_in(train, features=(0, 1), label=2, scaling="standard").document
    test = table_in(csv_of(k=["c", "A.", "?"], extra=[7, 8, 9], c=["q", "p", "p"], U=X[[1, 0, 2], 0]))
    added = add_test_set(document, test, None)
    assert added.document.X[12:] == pytest.approx(document.X[[1, 0]]) and added.skipped == (4,)
    assert added.document.y[12:].tolist() == [-1, 1] and added.document.held_out[12:].all()


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("u,w,z,k\n1,2,3,a\n", "needs the columns u, v"),
        ("u,v,k\n1,2,x\n", "one of the classes"),
        ("u,v\n1,2\n", "no column of classes"),
    ],
)
def test_a_test_set_that_does_not_match_is_refused(test, cause):
    with pytest.raises(ValueError, match=cause):
        add_test_set(replace(set_a(), column_names=("u", "v"), classes=("a", "b")), table_in(test), None)


def test_a_precomputed_test_set_scores_as_its_features_do(cli, tmp_path):
    K, errors = X @ X[:8].T, []
    for serial, values in ((True, K), (False, X)):
        rows = [
            f"{TWO[i]} "
            + f"0:{i + 1 if i < 8 else '?'} " * serial
            + " ".join(f"{j}:{v}" for j, v in enumerate(values[i], 1))
            for i in range(12)
        ]
        (tmp_path / "train").write_text("\n".join(rows[:8]), encoding="utf-8")
        (tmp_path / "test").write_text("\n".join(rows[8:]), encoding="utf-8")
        report = json.loads(
            cli("fit", tmp_path / "train", "--test", tmp_path / "test", "--features", "all", "--json")[1]
        )
        errors.append((report["n"], report["test_error"], pytest.approx(report["b"]), report["notes"]))
    assert errors[0] == errors[1]
