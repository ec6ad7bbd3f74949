"""What release 2.0 promised. Later releases may add to it, so nothing here may be edited to pass.

Release 2.0 wrote the files in fixtures/release_2_0, except exercise.toml.
"""

import csv
import inspect
import json
import math
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import svmgui

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures" / "release_2_0"
X = [[3, 3], [4, 4], [5, 3], [1, 1], [0, 1], [1, -1]]
Y = [1, 1, 1, -1, -1, -1]
THREE = list("aabccc")
LINE = [[0], [1], [2]], [0, 1, 2]
NUMBERS = "status alpha beta b w support margin slack primal dual gap kkt_violation b_interval unique"
NUMBERS += " C nu epsilon"
ABOUT = "task n features label classes positive negative skipped unused notes error"
TABLE = "a,b,mass,kind\n3,3,1,cat\n4,4,2,cat\n5,3,1,emu\n6,2,1,emu\n1,1,1,dog\n0,1,3,dog\n"


def close(expected):
    return pytest.approx(expected, rel=1e-5, abs=1e-6)


def written(path, text, encoding="utf-8"):
    path.write_text(text, encoding=encoding)
    return path


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.fixture
def table(tmp_path):
    return written(tmp_path / "a.csv", TABLE)


@pytest.fixture
def report(cli):
    def run(*arguments):
        status, out, errors = cli("fit", *arguments, "--json")
        assert status == 0, errors
        return json.loads(out)

    return run


# Python

NEEDED = inspect.Parameter.empty
SHAPE = {"gamma": 1.0, "degree": 3, "coef0": 1.0, "start": None}
MODEL = {"kernel": "linear", "C": 1.0, **SHAPE}
KEYWORDS = {"sample_weight": None, "k": 3, "phi": None}
FOR_CLASSES = {"nu": None, "class_weight": None, **KEYWORDS}
SIGNATURES = {
    "fit": ({"X": NEEDED, "y": NEEDED, **MODEL}, {"penalize_bias": False, **FOR_CLASSES}),
    "fit_classes": ({"X": NEEDED, "y": NEEDED, "strategy": "ovo", **MODEL}, FOR_CLASSES),
    "fit_regression": ({"X": NEEDED, "y": NEEDED, "epsilon": 0.1, "nu": None, **MODEL}, KEYWORDS),
    "fit_one_class": ({"X": NEEDED, "nu": 0.5, "kernel": "linear", **SHAPE}, KEYWORDS),
    "cross_validate": (
        {"X": NEEDED, "y": None, "folds": 5, **MODEL},
        {"task": None, "strategy": "ovo", "epsilon": None, **FOR_CLASSES},
    ),
    "explore": ({"X": None, "y": None}, {}),
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_functions_keep_their_arguments(name):
    ordered, keywords = SIGNATURES[name]
    arguments = inspect.signature(getattr(svmgui, name)).parameters
    assert list(arguments)[: len(ordered)] == list(ordered)
    assert all(arguments[each].kind is inspect.Parameter.POSITIONAL_OR_KEYWORD for each in ordered)
    assert {each: arguments[each].default for each in ordered | keywords} == ordered | keywords
    assert name == "explore" or "checkpoint" in arguments


def test_names_stay():
    assert {*SIGNATURES, "Fit", "Predictor", "Status", "__version__"} <= set(svmgui.__all__)
    values = "optimal stationary inexact not_separable needs_both_classes nu_too_large nu_too_small refused"
    assert all(svmgui.Status[value.upper()] == value for value in values.split())


def test_a_fit_keeps_its_attributes():
    fit = svmgui.fit(X, Y, C=math.inf)
    assert isinstance(fit, svmgui.Fit) and all(hasattr(fit, name) for name in NUMBERS.split())
    assert fit.beta == close([0.25, 0, 0, -0.25, 0, 0]) and fit.unique and fit.explanation == ""
    assert (fit.C, fit.nu, fit.epsilon) == (math.inf, None, None)
    assert svmgui.fit(X, Y, C=math.inf, start=fit).beta == close(fit.beta)
    assert svmgui.fit(X, Y, "rbf").w is None


def test_a_fit_without_a_solution_says_why():
    fit = svmgui.fit([[0], [1], [2]], [1, -1, 1], C=math.inf)
    assert fit.status == "not_separable" and fit.explanation and not fit.solved and math.isnan(fit.b)
    assert fit.witness / fit.witness[1] == close([0.5, 1, 0.5])
    assert svmgui.fit(X, [1, *[-1] * 5], nu=0.9).status == "nu_too_large"
    with pytest.raises(ValueError):
        fit.predict([[0]])


def test_nu_and_weights():
    fit = svmgui.fit(X, Y, nu=0.5)
    assert fit.nu == 0.5 and fit.values == close(svmgui.fit(X, Y, C=fit.C).values)
    pair = [[0], [1]], ["no", "yes"]
    assert svmgui.fit(*pair, C=0.1, sample_weight=[3, 2]).alpha == close([0.2, 0.2])
    assert svmgui.fit(*pair, C=0.1, class_weight={"no": 3, "yes": 4}).alpha == close([0.3, 0.3])
    assert svmgui.fit(LINE[0], [0, 0, 1], C=0.1, class_weight="balanced").alpha == close([0.075, 0.075, 0.15])


def test_kernels_keep_their_meaning():
    points = np.array(X, float)
    gram, distances = points @ points.T, ((points[:, None] - points) ** 2).sum(axis=2)
    for options, matrix in (
        ({"kernel": "poly", "gamma": 0.5, "degree": 2, "coef0": 3}, (0.5 * gram + 3) ** 2),
        ({"kernel": "rbf", "gamma": 0.5}, np.exp(-0.5 * distances)),
        ({"kernel": "sigmoid", "gamma": 0.01, "coef0": 0}, np.tanh(0.01 * gram)),
        ({"kernel": "(dot(x, z) + 1)^2"}, (gram + 1) ** 2),
        ({"phi": "x1^2, x2^2"}, points**2 @ (points**2).T),
    ):
        fit = svmgui.fit(X, Y, **options)
        assert fit.decision_function(X) == close(matrix @ fit.beta + fit.b), options


def test_kinds_of_points():
    for points in (pd.DataFrame(X), sparse.csr_matrix(X)):
        assert svmgui.fit(points, Y).w == close([0.5, 0.5])
    assert svmgui.fit(["AAAT", "CCCG"], ["a", "c"], "spectrum", k=2).predict(["TCC"]).tolist() == ["c"]
    assert svmgui.fit(["good film", "bad film"], [1, -1], "words").predict(["so bad"]).tolist() == [-1]


def test_several_classes():
    pairs, rest = (svmgui.fit_classes(X, THREE, strategy, C=100) for strategy in ("ovo", "ovr"))
    assert list(pairs.machines) == [("a", "b"), ("a", "c"), ("b", "c")] and list(rest.machines) == list("abc")
    assert pairs.machines["a", "c"].w == close([0.5, 0.5])
    for each in (pairs, rest):
        assert isinstance(each, svmgui.Predictor) and each.status is svmgui.Status.OPTIMAL
        assert list(each.classes) == list("abc") and each.predict(X).tolist() == THREE


def test_regression():
    fit = svmgui.fit_regression(*LINE, 0.5, C=10)
    assert [*fit.w, fit.b, fit.epsilon, *fit.predict([[4]])] == close([0.5, 0.5, 0.5, 2.5])
    assert fit.beta == close([-0.25, 0, 0.25]) and fit.alpha == close([0.25, 0, 0.25])
    fit = svmgui.fit_regression(*LINE, nu=0.5, C=10)
    assert [*fit.w, fit.nu, fit.epsilon] == close([1, 0.5, 0])


def test_one_class():
    fit = svmgui.fit_one_class(X, 0.3, "rbf", 0.1)
    assert [fit.nu, fit.b, fit.alpha.sum()] == close([0.3, -0.8144605, 1.8])
    assert fit.predict([[4.5, 3.5], [20, 20]]).tolist() == [1, -1]


def test_cross_validation():
    result = svmgui.cross_validate(X, THREE, "loo", C=100)
    assert result.status is svmgui.Status.OPTIMAL and result.predictions[2] == "a"
    assert result.error == close(np.mean(result.predictions != np.array(THREE)))
    assert svmgui.cross_validate(X, Y, 3).predictions.tolist() == Y
    result = svmgui.cross_validate(*LINE, "loo", C=10, task="regression", epsilon=0.25)
    assert [*result.predictions, result.error] == close([0.75, 1, 1.25, 0.375**0.5])
    assert len(svmgui.cross_validate(X, folds=2, kernel="rbf").predictions) == 6


@pytest.mark.parametrize(
    ("name", "argument", "value"),
    [
        ("fit", "C", 0),
        ("fit", "nu", 2),
        ("fit", "kernel", "nonsense"),
        ("fit", "sample_weight", [1]),
        ("fit", "class_weight", "heavy"),
        ("fit_classes", "strategy", "all"),
        ("fit_regression", "epsilon", -1),
        ("cross_validate", "folds", 1),
        ("cross_validate", "task", "ranking"),
        ("explore", "task", "ranking"),
    ],
)
def test_a_bad_argument_is_named_in_a_value_error(name, argument, value):
    with pytest.raises(ValueError, match=argument):
        getattr(svmgui, name)(X, Y, **{argument: value})


# Installing and starting


def test_extras_and_entry_points():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert {"fast", "test", "dev"} <= set(project["optional-dependencies"])
    assert project["scripts"]["svmgui"] == project["gui-scripts"]["svmgui-window"] == "svmgui.cli:main"


def test_it_runs_as_a_module_and_loads_no_qt():
    command = [sys.executable, "-X", "importtime", "-m", "svmgui", "--version"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.split() == ["svmgui", svmgui.__version__] and "PySide6" not in done.stderr


# Commands


def test_json_for_classes(report, table):
    found = report(table, "--multiclass", "ovo", "-C", 100, "--test", table, "--cv", "loo")
    assert set(f"{NUMBERS} {ABOUT} cv_error".split()) <= set(found)
    assert [found[key] for key in ("task", "n", "unused", "test_error")] == ["classes", 6, ["mass"], 0]
    assert found["confusion"] == (2 * np.eye(3)).tolist()
    assert sorted(found["confusion_classes"]) == ["cat", "dog", "emu"] and len(found["machines"]) == 3
    for machine in found["machines"]:
        assert set(f"{NUMBERS} positive negative points".split()) <= set(machine)
    assert found["machines"][0]["beta"] == found["beta"]
    assert report(table, "--hard", "--positive", "dog")["C"] is None


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--task regression --features a --label b --epsilon 0.5", {"task": "regression", "epsilon": 0.5}),
        ("--task regression --features a --label b --nu 1/4 --cv 2", {"label": "b", "nu": 0.25}),
        ("--task one-class --kernel rbf", {"task": "one-class", "nu": 0.5}),
        ("--task classes --positive dog --nu 0.5", {"task": "classes", "nu": 0.5}),
        ("--positive dog --negative cat", {"n": 4, "positive": "dog", "negative": "cat"}),
        ("--multiclass ovr --features all", {"features": ["a", "b", "mass"]}),
        ("--phi x1,x1*x2", {"status": "optimal"}),
        ("--kernel (dot(x,z)+1)^2", {"w": None}),
    ],
)
def test_json_for_each_task_and_method(report, table, flags, expected):
    found = report(table, *flags.split())
    assert set(f"{NUMBERS} {ABOUT}".split()) <= set(found)
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--weights mass", {"sample_weight": [1, 2, 1, 1, 1, 3]}),
        ("--class-weight balanced", {"class_weight": "balanced"}),
        ("--class-weight dog=3", {"class_weight": {1: 3}}),
    ],
)
def test_flags_for_weights(report, table, flags, options):
    points = [[3, 3], [4, 4], [5, 3], [6, 2], [1, 1], [0, 1]]
    expected = svmgui.fit(points, [-1] * 4 + [1] * 2, C=0.01, **options).primal
    assert report(table, "--positive", "dog", "-C", 0.01, *flags.split())["primal"] == close(expected)


def test_flags_for_reading(report, table, tmp_path):
    assert report(table, "--header")["n"] == 6
    assert report(written(tmp_path / "b.csv", TABLE.partition("\n")[2]), "--no-header")["n"] == 6
    turned = written(tmp_path / "c.csv", "3,4,1,0\n3,4,1,1\n1,1,-1,-1\n")
    assert report(turned, "--transpose")["w"] == close([0.5, 0.5])
    czech = written(tmp_path / "d.csv", TABLE.replace("kind", "třída"), "cp1250")
    assert report(czech, "--encoding", "cp1250")["label"] == "třída"
    saved = FIXTURES / "texts.json"
    assert report(saved, "-k", 2)["b"] == report(saved)["b"] != report(saved, "-k", 3)["b"]


def test_exit_statuses(cli, table, tmp_path):
    assert cli("fit", table)[0] == 0
    assert cli("fit", table, "--nu", 0.99)[0] == 1
    assert cli("export", table, "--nu", 0.99, "--results", "-o", tmp_path / "b.csv")[0] == 1
    for arguments in (
        ("fit", tmp_path / "missing.csv"),
        ("fit", table, "--cv", 1),
        ("export", table, "-o", table),
        ("export", table, "-o", tmp_path / "a.unknown"),
        ("lessons", table),
        ("--lesson", "no-such-lesson"),
    ):
        status, _, errors = cli(*arguments)
        assert status == 2 and errors, arguments


@pytest.mark.parametrize(
    ("source", "name", "flags"),
    [
        *(("table", "a.svg", f"--view {view}") for view in ("weights", "confusion", "roc", "loss")),
        ("table", "a.svg", "--view curve --sweep C --range 0.5 2 --cv 2"),
        ("table", "a.svg", "--multiclass ovr --focus 2 --caption --theme light"),
        ("table", "a.svg", "--view lift --lift auto"),
        ("nu", "a.svg", "--view lift --lift map"),
        ("regression", "a.svg", "--view residuals"),
        ("table", "a.gif", "--kernel poly --sweep degree --range 1 2"),
    ],
)
def test_figures(cli, table, qapp, source, name, flags):
    source, out = table if source == "table" else FIXTURES / f"{source}.json", table.with_name(name)
    assert cli("export", source, "-o", out, *flags.split())[0] == 0
    assert (b"GIF8" if name == "a.gif" else b"<svg") in out.read_bytes()[:400]


@pytest.mark.parametrize("library", ["quadprog", "sklearn"])
def test_scripts(cli, table, library):
    assert cli("export", table, "-o", out := table.with_name("a.py"), "--script", library)[0] == 0
    assert library in out.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "columns", "results"),
    [
        ("version_1", "width höhe class sign held_out", "alpha xi f(x) role"),
        (
            "classes",
            "a b c d class sample_weight held_out point_name",
            "alpha xi f(x) role predicted across along",
        ),
        ("regression", "x y", "beta xi f(x) role"),
        ("one_class", "C#x1 C#x2 mD#class", "alpha xi f(x) role"),
        ("texts", "text class", "alpha xi f(x) role across along"),
        ("matrix", "K(:,1) K(:,2) K(:,3) class", "alpha xi f(x) role across along"),
    ],
)
def test_exported_tables_keep_their_columns(cli, tmp_path, name, columns, results):
    for flags, expected in (([], columns), (["--results"], f"{columns} {results}")):
        assert cli("export", FIXTURES / f"{name}.json", "-o", tmp_path / "a.csv", *flags)[0] == 0
        found = [column for column in rows_of(tmp_path / "a.csv")[0] if column in expected.split()]
        assert found == expected.split()


# Saved files


@pytest.mark.parametrize(
    ("name", "task", "primal", "b"),
    [
        ("version_1", "classes", 0.0227273, -1.4545455),
        ("classes", "classes", 1.8208649, -0.3196076),
        ("nu", "classes", 0.0180235, -1.0259740),
        ("regression", "regression", 1.1646569, 1.2904751),
        ("one_class", "one-class", -0.7330144, -0.8144605),
        ("texts", "classes", 1.4864729, 0.0672391),
        ("matrix", "classes", 0.8, -0.2),
    ],
)
def test_a_document_means_the_same_and_is_written_back_whole(cli, report, tmp_path, name, task, primal, b):
    found = report(saved := FIXTURES / f"{name}.json")
    assert found["task"] == task and [found["primal"], found["b"]] == close([primal, b])
    assert cli("export", saved, "-o", tmp_path / "again.json")[0] == 0
    assert json.loads((tmp_path / "again.json").read_bytes()) == json.loads(saved.read_bytes())


def test_lessons_keep_their_names(cli):
    names = "several-classes regression outliers many-dimensions building-a-kernel smo losses"
    assert set(names.split()) <= {line.split()[0] for line in cli("lessons")[1].splitlines()}


@pytest.mark.parametrize("name", ["lesson_1", "lesson_2", "exercise"])
def test_lesson_files_are_read(cli, name):
    assert cli("lessons", FIXTURES / f"{name}.toml")[0] == 0


def lesson_of(folder, steps):
    head = 'format = "svmgui-lesson"\nversion = 2\ntitle = "T"\n'
    return written(folder / "a.toml", head + "".join(f'[[step]]\ncaption = "c"\n{step}\n' for step in steps))


def test_data_sets_keep_their_names(cli, tmp_path):
    real = "iris iris-species breast-cancer cancer-30 wine digits digits-all dna"
    shapes = "blobs overlap outlier xor rings moons spirals three-blobs pinwheel trend wave step clusters"
    steps = [f'data.name = "{name}"' for name in f"{real} {shapes} ring-cloud".split()]
    assert cli("lessons", lesson_of(tmp_path, steps))[0] == 0


def test_measures_keep_their_meaning(cli, tmp_path):
    values = {"points": 7, "features": 2, "margin": 2**0.5, "objective": 0.25, "support_vectors": 2}
    values |= {"at_C": 0, "largest_alpha": 0.25, "errors": 0, "error": 0, "test_errors": 1, "test_error": 1}
    values |= {"not_separable": 0, "line_errors": 0, "line_share": 0.5**0.5, "C": 1, "nu": 0.5}
    values |= {"epsilon": 0.1, "gamma": 1, "degree": 3, "coef0": 1, "k": 3}
    points = [[*x, y] for x, y in zip([*X, [9, 9]], [*Y, -1], strict=True)]
    start = f'points = {points}\nheld_out = [7]\nline = [[2, 4], [2, 0]]\ngoal.text = "g"\n'
    using = dict.fromkeys(("gamma", "degree", "coef0"), 'kernel = "poly"')  # a model that has the parameter
    using |= {"nu": "use_nu = true", "epsilon": 'task = "regression"'}
    starts = {name: f"{start}settings = {{ {using.get(name, '')} }}\n" for name in values}
    starts["k"] = 'data.name = "dna"\nsettings.k = 3\ngoal.text = "g"\n'
    steps = [
        f"{starts[name]}goal.{name} = {{ min = {x - 1e-6}, max = {x + 1e-6} }}" for name, x in values.items()
    ]
    work = {"format": "svmgui-progress", "version": 1, "lesson": "T", "edition": "", "name": "", "at": 1}
    work["steps"] = [{"step": at + 1} for at in range(len(steps))]
    out = cli("mark", lesson_of(tmp_path, steps), written(tmp_path / "a.json", json.dumps(work)))[1]
    (row,) = csv.DictReader(out.splitlines())
    assert [name for at, name in enumerate(values, 1) if row[f"step {at} goal"] != "1"] == []


def test_marking(cli, tmp_path):
    (folder := tmp_path / "class").mkdir()
    work = (FIXTURES / "handed_in.json").read_text(encoding="utf-8")
    written(folder / "1.json", work)
    work = work.replace("Zoë", "Another student")
    written(folder / "2.json", work.replace('"C":0.02', '"C":5').replace("1/4", "1/2"))
    written(folder / "3.json", work.replace('"kernel":"linear"', '"kernel":"rbf"'))
    assert cli("mark", FIXTURES / "exercise.toml", folder, "-o", tmp_path / "marks.csv")[0] == 0
    right, wrong, unlocked = rows_of(tmp_path / "marks.csv")
    expected = {"file": str(folder / "1.json"), "name": "Zoë", "marks": "5", "out of": "5"}
    expected |= {"step 1 goal": "1", "step 1 question": "1", "step 1 answer": "B"}
    expected |= {"step 2 question": "1", "step 2 answer": "'1/4", "step 3 question": "1"}
    expected |= {"step 3 answer": "1, 4", "step 4 goal": "1", "notes": ""}
    assert [item for item in right.items() if item[0] in expected] == list(expected.items())
    assert (wrong["marks"], wrong["step 1 goal"], wrong["step 2 question"]) == ("3", "0", "0")
    assert unlocked["marks"] == "3" and unlocked["notes"]
    written(folder / "4.json", "{")
    assert cli("mark", FIXTURES / "exercise.toml", folder, "--output", tmp_path / "marks.csv")[0] == 2
    assert len(rows_of(tmp_path / "marks.csv")) == 4


def test_a_handout(cli, tmp_path, qapp):
    assert cli("export", FIXTURES / "exercise.toml", "--output", tmp_path / "a.pdf", "--answers")[0] == 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
