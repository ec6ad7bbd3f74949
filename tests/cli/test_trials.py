import csv
import json
import sys

import pytest

from svmgui.cli.main import main
from svmgui.document.datasets import generate
from svmgui.document.evaluation import EvaluationSettings, TrialSettings
from svmgui.document.screen import Screen
from svmgui.files.saved import dump_saved


def report(capsys, words, *more, status=0):
    assert main(["trials", *words.split(), *more, "--json"]) == status
    return json.loads(capsys.readouterr().out)


def test_on_ten_points_of_a_random_line_the_svm_beats_the_perceptron_three_times_in_five(capsys):
    found = report(capsys, "random-line --size 10 --repeat 1000 --hard --against perceptron")
    assert found["wins"] == pytest.approx(0.6, abs=0.04)
    assert (found["test_error"], found["against_error"]) == pytest.approx((0.09, 0.10), abs=0.008)
    assert (found["bayes_error"], found["certified"]) == (0, 1000) and 2 < found["support_vectors"] < 3


def test_the_learning_curve_of_overlap_falls_towards_the_bayes_error(capsys):
    found = report(capsys, "overlap --curve --repeat 30")
    errors = [point["test_error"] for point in found["curve"]]
    assert found["bayes_error"] == pytest.approx(0.115, abs=0.0005)
    assert errors[0] > errors[3] > errors[-1] == pytest.approx(0.115, abs=0.007)


def test_trials_with_no_answer_are_counted_and_said(capsys):
    found = report(capsys, "overlap --hard --size 12 --repeat 20")
    assert 0 < found["certified"] == 20 - found["left_out"]["not_separable"] < 20
    assert main(["trials", "rings", "--kernel", "linear", "--hard", "--repeat", "2"]) == 1
    assert "no certified answer: 2 not separable" in capsys.readouterr().out


def test_a_table_is_split_and_its_numbers_are_written(tmp_path, capsys, monkeypatch):
    table, out = tmp_path / "table.csv", tmp_path / "out.csv"
    table.write_text(
        "a,b,kind\n" + "".join(f"{at}.5,{at % 7}.1,{'xy'[at % 2]}\n" for at in range(20)), "utf-8"
    )
    found = report(capsys, "--standardize --repeat 6", str(table), "-o", str(out))
    errors = [float(row["test_error"]) for row in csv.DictReader(out.read_text("utf-8").split())]
    assert (found["size"], found["bayes_error"], found["wins"]) == (14, None, None)
    assert sum(errors) / 6 == pytest.approx(found["test_error"])
    assert main(["trials", str(table), "-o", str(table)]) == main(["trials", str(table), "--size", "20"]) == 2
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["trials", str(table), "--repeat", "2"]) == 0
    assert "Trials [####" in capsys.readouterr().err


def test_a_saved_shape_gives_the_same_trials_and_exports_their_numbers(tmp_path, capsys):
    saved, out = tmp_path / "saved.json", tmp_path / "curve.csv"
    screen = Screen(evaluation=EvaluationSettings(trials=TrialSettings(size=9, repeat=3, seed=4)))
    saved.write_bytes(dump_saved(generate("moons"), screen))
    assert report(capsys, "", str(saved)) == report(capsys, "moons --size 9 --repeat 3 --seed 4")
    assert main(["export", str(saved), "--view", "learning", "-o", str(out)]) == 0
    assert out.read_text("utf-8").split()[-1].startswith("200,")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("moon", "the shapes are"),
        ("moons --repeat 0", "from 1 to 10,000"),
        ("moons --size 1", "from 2 to"),
        ("moons --size 100000", "20,000"),
        ("moons --seed -1", "seed"),
        ("moons --noise nan", "--noise"),
        ("moons --label a", "is for a file"),
        ("wave --against perceptron", "is for classes"),
    ],
)
def test_bad_input_is_refused_with_its_cause(words, cause, capsys):
    assert main(["trials", *words.split()]) == 2
    assert cause in capsys.readouterr().err
