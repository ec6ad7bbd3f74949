"""What release 1.0 promised. Later releases may add to it, so nothing here may be edited to pass."""

import inspect
import json
import math
from pathlib import Path

import numpy as np
import pytest

import svmgui

FIXTURES = Path(__file__).parent / "fixtures"
X = [[3, 3], [4, 4], [5, 3], [1, 1], [0, 1], [1, -1]]
Y = [1, 1, 1, -1, -1, -1]
NUMBERS = "status alpha b w support margin slack primal dual gap kkt_violation b_interval"
ABOUT = "n features label classes positive negative skipped"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "a.csv"
    names = {1: "cat", -1: "dog"}
    path.write_text(
        "a,b,kind\n" + "".join(f"{a},{b},{names[y]}\n" for (a, b), y in zip(X, Y, strict=True)),
        encoding="utf-8",
    )
    return path


def test_fit_keeps_its_arguments():
    arguments = inspect.signature(svmgui.fit).parameters
    defaults = {"kernel": "linear", "C": 1.0, "gamma": 1.0, "degree": 3, "coef0": 1.0, "start": None}
    assert list(arguments)[:8] == ["X", "y", *defaults]
    assert {name: arguments[name].default for name in defaults} == defaults
    assert arguments["penalize_bias"].default is False and "checkpoint" in arguments
    assert list(inspect.signature(svmgui.explore).parameters)[:2] == ["X", "y"]


def test_a_fit_keeps_its_attributes():
    fit = svmgui.fit(X, Y, "linear", math.inf)
    assert isinstance(fit, svmgui.Fit) and fit.status is svmgui.Status.OPTIMAL and fit.solved
    assert [*fit.w, fit.b, *fit.b_interval] == pytest.approx([0.5, 0.5, -2, -2, -2])
    assert fit.alpha == pytest.approx([0.25, 0, 0, 0.25, 0, 0]) and fit.support.tolist() == [0, 3]
    assert [fit.margin, fit.primal, fit.dual, fit.gap] == pytest.approx([2**0.5, 0.25, 0.25, 0])
    assert fit.kkt_violation <= 1e-6 and not fit.slack.any() and fit.witness is None
    assert fit.values == pytest.approx(fit.decision_function(X)) and fit.predict(X).tolist() == Y


def test_statuses_keep_their_names():
    assert {"optimal", "not_separable", "needs_both_classes", "inexact"} <= set(svmgui.Status)
    assert svmgui.fit([*X, [4, 3.3]], [*Y, -1], C=math.inf).status == "not_separable"
    assert svmgui.fit(X, [1] * 6).status == "needs_both_classes"


def test_several_labels_are_the_first_against_the_rest():
    assert svmgui.fit(X, list("aaabbc")).predict(X).tolist() == Y


def test_own_kernels():
    gram, expected = np.array(X) @ np.array(X).T, svmgui.fit(X, Y).values
    assert svmgui.fit(gram, Y, "precomputed").decision_function(gram) == pytest.approx(expected)
    assert svmgui.fit(X, Y, lambda A, B: A @ B.T).decision_function(X) == pytest.approx(expected)


def test_json_keeps_its_keys(cli, table):
    status, out, _ = cli("fit", table, "--hard", "--json")
    report = json.loads(out)
    assert status == 0 and set(f"{NUMBERS} {ABOUT}".split()) <= set(report)
    about = [6, ["a", "b"], "kind", {"cat": 3, "dog": 3}, "dog", "cat", []]
    assert [report[key] for key in ABOUT.split()] == about
    assert report["w"] == pytest.approx([-0.5, -0.5]) and report["support"] == [0, 3]


@pytest.mark.parametrize(
    "flags",
    [
        "--kernel poly -C 2 --gamma 0.5 --degree 2 --coef0 3",
        "--kernel rbf --hard",
        "--penalize-bias",
        "--features a,2 --label kind --positive cat --negative dog --standardize --sample 4",
        "--features all",
    ],
)
def test_flags_of_fit_and_export(cli, table, flags):
    assert cli("fit", table, *flags.split())[0] == 0
    assert cli("export", table, "-o", table.with_name("out.json"), *flags.split())[0] == 0
    assert json.loads(table.with_name("out.json").read_text(encoding="utf-8"))["version"] == 1


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        *(("a.svg", f"--view {view}") for view in ("plane", "lift", "gram", "path", "map")),
        ("a.png", "--view lift --lift product --theme dark --scale 0.5"),
        ("a.pdf", "--theme contrast"),
        ("b.csv", "--results"),
        *((f"a{ending}", "") for ending in (".libsvm", ".svm", ".txt", ".py", ".R")),
    ],
)
def test_exports(cli, table, qapp, name, flags):
    assert cli("export", table, "-o", table.with_name(name), *flags.split())[0] == 0
    assert table.with_name(name).stat().st_size > 40


def test_exit_statuses(cli, table):
    table.write_text(table.read_text(encoding="utf-8") + "4,3.3,dog\n", encoding="utf-8")
    assert [cli("fit", table, *flags)[0] for flags in ([], ["--hard"], ["-C", "0"])] == [0, 1, 2]
    assert all(flag in cli("--help")[1] for flag in ("--lesson", "--present", "--version"))


def test_a_saved_document_is_written_back_whole(cli, tmp_path):
    assert cli("export", FIXTURES / "document_v1.json", "-o", tmp_path / "again.json")[0] == 0
    saved = json.loads((FIXTURES / "document_v1.json").read_bytes())
    assert json.loads((tmp_path / "again.json").read_bytes()) == saved


def test_lessons_keep_their_names(cli):
    names = "widest-street support-vectors primal dual slack lifting kernels overfitting"
    assert set(names.split()) <= {line.split()[0] for line in cli("lessons")[1].splitlines()}
    assert cli("lessons", FIXTURES / "lesson_v1.toml")[0] == 0
