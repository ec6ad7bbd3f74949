import json
import os
import subprocess
import sys

import pytest
from sklearn.datasets import load_iris

from svmgui.document.screen import Screen
from svmgui.errors import UserError
from svmgui.files.saved import dump_saved
from svmgui.svm.kernels.gaussian import Gaussian
from svmgui.svm.kernels.registry import KERNELS
from svmgui.version import VERSION
from tests.samples import set_a

SETOSA = ("--features", "Sepal.Width,Petal.Width", "--positive", "setosa", "--hard")


@pytest.fixture
def iris(tmp_path):
    data, path = load_iris(), tmp_path / "iris.csv"
    rows = zip(data.data.tolist(), data.target_names[data.target], strict=True)
    lines = [f'"{at}",{",".join(map(str, row))},"{name}"\n' for at, (row, name) in enumerate(rows, 1)]
    path.write_text(
        '"",Sepal.Length,Sepal.Width,Petal.Length,Petal.Width,Species\n' + "".join(lines), encoding="utf-8"
    )
    return path


def test_fit_prints_the_solution_and_the_columns_it_took(cli, iris):
    status, out, _ = cli("fit", iris, *SETOSA)
    assert status == 0
    for text in ("(0.8333333333, -3.333333333)", "0.08333333333", "Sepal.Width, Petal.Width", "42, 44, 68"):
        assert text in out


def test_the_json_keys(cli, iris):
    report = json.loads(cli("fit", iris, "--features", "3,5", "--hard", "--json")[1])
    assert [*report.pop("w"), report.pop("b")] == pytest.approx([5 / 6, -10 / 3, 1 / 12])
    assert len(report.pop("alpha")) == len(report.pop("slack")) == 150
    assert report.pop("b_interval") == pytest.approx([1 / 12] * 2)
    numbers = [report.pop(key) for key in ("margin", "primal", "dual", "gap", "kkt_violation")]
    assert numbers == pytest.approx([0.29104, 5.90278, 5.90278, 0, 0], abs=1e-5)
    expected = {
        "status": "optimal",
        "support": [41, 43, 67],
        "n": 150,
        "features": ["Sepal.Width", "Petal.Width"],
        "label": "Species",
        "classes": {"setosa": 50, "versicolor": 50, "virginica": 50},
        "positive": "setosa",
        "negative": "the rest",
        "skipped": [],
        "task": "classes",
        "notes": [],
        "error": 0,
        "confusion": [[50, 0], [0, 100]],
    }
    assert {key: report[key] for key in expected} == expected


def test_all_features_and_two_chosen_classes(cli, iris):
    options = ("--features", "all", "--positive", "virginica", "--negative", "versicolor", "--standardize")
    report = json.loads(cli("fit", iris, *options, "--json")[1])
    assert (report["n"], len(report["w"]), report["features"][0]) == (100, 4, "Sepal.Length (standardized)")


def test_no_solution_is_status_1_and_valid_json(cli, iris):
    status, out, _ = cli("fit", iris, "--positive", "versicolor", "--hard", "--json")
    assert (status, json.loads(out)["status"], json.loads(out)["b"]) == (1, "not_separable", None)


def test_skipped_rows_are_reported(cli, iris):
    iris.write_text(iris.read_text(encoding="utf-8").replace('"3",4.7', '"3",NA'), encoding="utf-8")
    _, out, errors = cli("fit", iris, "--json")
    assert json.loads(out)["skipped"] == [4]
    assert "line 4" in errors


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--features", "Sepal.Width,nope"), 'no column "nope"'),
        (("--positive", "rose"), 'no class "rose"'),
        (("-C", "0"), "C must be greater than 0"),
        (("--penalize-bias", "--kernel", "rbf"), "--penalize-bias needs"),
        (("--label", "Species", "--features", "Species,2"), "both a feature and the label"),
    ],
)
def test_bad_input_is_status_2_with_the_file_and_the_cause(cli, iris, options, cause):
    status, out, errors = cli("fit", iris, *options)
    assert (status, out) == (2, "")
    assert "iris.csv" in errors and cause in errors


def test_a_saved_document_brings_settings_that_options_override(cli, tmp_path):
    (path := tmp_path / "a.json").write_bytes(dump_saved(set_a(C=0.01), Screen()))
    assert json.loads(cli("fit", path, "--json")[1])["w"] == pytest.approx([0.5, 0.5])
    assert json.loads(cli("fit", path, "-C", 0.01, "--json")[1])["alpha"] == [0.01] * 6


def test_past_the_limit_it_offers_a_sample(cli, tmp_path):
    (path := tmp_path / "big.csv").write_text(
        "".join(f"{at % 97}.5,{at % 89}.5,{at % 2}\n" for at in range(20_001)), encoding="utf-8"
    )
    status, _, errors = cli("fit", path, "--kernel", "rbf")
    assert status == 2 and "--sample 20000" in errors
    assert json.loads(cli("fit", path, "--kernel", "rbf", "--sample", 50, "--json")[1])["n"] == 50


def test_export_never_overwrites_the_imported_file(cli, iris):
    before = iris.read_bytes()
    assert cli("export", iris, "-o", iris)[0] == 2
    assert iris.read_bytes() == before


def without_display(*arguments, **variables):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden} | variables
    command = [sys.executable, "-m", "svmgui", *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=60)


def test_version_and_help():
    assert without_display("--version").stdout == f"svmgui {VERSION}\n"
    assert "svmgui export" in without_display("--help").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_a_message_and_figures_need_none(iris, tmp_path):
    result = without_display()
    assert result.returncode == 2 and "no display" in result.stderr
    assert without_display("export", iris, *SETOSA, "-o", tmp_path / "iris.png").returncode == 0
    assert (tmp_path / "iris.png").read_bytes().startswith(b"\x89PNG")


def test_a_missing_system_library_is_named(tmp_path):
    (tmp_path / "PySide6.py").write_text(
        "raise ImportError('libEGL.so.1: cannot open shared object file')", encoding="utf-8"
    )
    result = without_display(PYTHONPATH=str(tmp_path))
    assert result.returncode == 2 and "libEGL.so.1" in result.stderr and "Traceback" not in result.stderr


def test_a_fault_in_a_kernel_ends_in_a_traceback_and_not_in_advice(cli, capsys, iris, monkeypatch):
    class Transposed(Gaussian):
        name = title = "transposed"
        gaussian_gamma = None

        def __call__(self, A, B):
            return super().__call__(A, B).T

    monkeypatch.setitem(KERNELS, Transposed.name, Transposed)
    with pytest.raises(ValueError) as fault:
        cli("fit", iris, "--kernel", "transposed")
    assert not isinstance(fault.value, UserError)
    assert not capsys.readouterr().err


def test_a_fault_in_a_reader_is_not_blamed_on_the_file(cli, iris, monkeypatch):
    monkeypatch.setattr("svmgui.files.readers.delimited._split_rows", lambda *_: int("a bug"))
    with pytest.raises(ValueError, match="a bug") as fault:
        cli("fit", iris)
    assert not isinstance(fault.value, UserError)
