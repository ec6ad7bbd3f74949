"""`svmgui predict`."""

import csv
import io

import numpy as np
import pytest

from svmgui.cli import main

LINE = "a,b,class\n0,0,no\n0,1,no\n2,0,yes\n2,1,yes\n"


@pytest.fixture
def predict(tmp_path):
    def run(training, new, *options, status=0):
        (tmp_path / "train").write_text(training, encoding="utf-8")
        (tmp_path / "new").write_text(new, encoding="utf-8")
        out = tmp_path / "out.csv"
        assert main(["predict", f"{tmp_path}/train", f"{tmp_path}/new", "-o", str(out), *options]) == status
        return list(csv.DictReader(out.read_text("utf-8-sig").splitlines())) if out.exists() else None

    return run


def column(rows, name="predicted"):
    return [row[name] for row in rows]


def test_columns_match_by_name_and_are_scaled_and_every_row_keeps_its_place(predict):
    rows = predict(LINE, "who,b,a\n=1+1,0,3\nBo,1,\nCy,5,-1\n", "--hard", "--standardize")
    assert column(rows) == ["yes", "", "no"] and column(rows, "who") == ["'=1+1", "Bo", "Cy"]
    assert abs(float(rows[0]["f(x)"])) == pytest.approx(2)
    assert rows[1]["not predicted because"] == "a is missing"


@pytest.mark.parametrize(
    ("training", "new"),
    [
        (LINE, "3,0\n-1,0\n"),
        ("no,0,0\nno,0,1\nyes,2,0\nyes,2,1\n", "3,0\n-1,0\n"),
        (LINE, "1:3\n1:-1 2:1\n"),
        ("no 2:1\nno 2:2\nyes 1:2 2:1\nyes 1:2 2:2\n", "1:3\n1:-1 2:1\n"),
        ("no 2:1\nno 2:2\nyes 1:2 2:1\nyes 1:2 2:2\n", "no 1:3\nno 1:-1 2:1\n"),
    ],
)
def test_columns_without_names_match_by_position(predict, training, new):
    assert column(predict(training, new, "--hard")) == ["yes", "no"]


def test_an_unseen_word_is_a_reason(predict):
    training = "colour,class\n" + "red,yes\nblue,no\n" * 3
    rows = predict(training, "colour\nblue\ngreen\nred\n", "--label", "class")
    assert column(rows) == ["no", "", "yes"] and "green" in rows[1]["not predicted because"]


def test_several_classes_regression_and_outliers(predict):
    rows = predict(LINE + "9,0,far\n9,1,far\n", "a,b\n10,0\n0,0\n", "--multiclass", "ovo", "--hard")
    assert column(rows) == ["far", "no"] and "f(x) far against no" in rows[0]
    options = "--task", "regression", "--label", "y", "-C", "100", "--epsilon", "0"
    rows = predict("x,y\n0.5,1\n1.5,3\n4,8\n", "x,z\n5,1\n", *options)
    assert float(rows[0]["predicted"]) == pytest.approx(10)
    rows = predict(LINE, "a,b\n50,50\n", "--task", "one-class", "--kernel", "rbf")
    assert column(rows) == ["outside"]


def test_texts(predict):
    training = "text,class\nwin free money now,spam\nfree money for you,spam\n"
    training += "see you at lunch,ham\nlunch is at noon,ham\n"
    rows = predict(training, "text\nwin some free money\nlunch at noon then\n", "--kernel", "words")
    assert column(rows) == ["spam", "ham"]


def test_a_file_that_does_not_match_is_refused(predict, capsys):
    assert predict(LINE, "a,c\n1,2\n", status=2) is None
    assert "needs the columns b, but it has a, c" in capsys.readouterr().err


@pytest.mark.parametrize("code", ["007", "+4420", "9007199254740993"])
def test_an_id_keeps_its_digits(predict, code):
    assert column(predict(LINE, f"id,a,b\n1,0,0\n{code},3,0\n"), "id") == ["1", code]


@pytest.mark.parametrize(("training", "new"), [("t.csv", "n.npy"), ("t.npz", "n.csv"), ("t.npz", "n.npz")])
def test_the_columns_of_a_matrix_match_by_position(tmp_path, capsys, training, new):
    rows = [[3, 0], [-1, 0], [4, 1]]
    (tmp_path / "t.csv").write_text(LINE, "utf-8")
    (tmp_path / "n.csv").write_text("a,b\n3,0\n-1,0\n4,1\n", "utf-8")
    np.savez(tmp_path / "t.npz", points=[[0, 0], [0, 1], [2, 0], [2, 1]], y=["no", "no", "yes", "yes"])
    np.save(tmp_path / "n.npy", rows)
    np.savez(tmp_path / "n.npz", new=rows)
    assert main(["predict", str(tmp_path / training), str(tmp_path / new)]) == 0
    assert column(csv.DictReader(capsys.readouterr().out.splitlines())) == ["yes", "no", "yes"]


def test_redirected_output_is_utf_8(tmp_path, monkeypatch):
    (tmp_path / "train").write_text(LINE, "utf-8")
    (tmp_path / "new").write_text("city,a,b\nŁódź,3,0\n東京,0,0\n", "utf-8-sig")
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(output := io.BytesIO(), "cp1252", write_through=True))
    assert main(["predict", f"{tmp_path}/train", f"{tmp_path}/new"]) == 0
    assert "Łódź,3,0,yes" in output.getvalue().decode()
