"""Exported scripts, run and held to the window's answer."""

import io
import runpy
import shutil
import subprocess
import sys
from contextlib import redirect_stdout
from dataclasses import replace

import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.datasets import first_example, generate, real_data
from svmgui.document.settings import Settings
from svmgui.document.solution import solve
from svmgui.files.writers.scripts import dump_script
from tests.awkward import ages_and_salaries
from tests.samples import set_a

ODD_NAMES = ("<b>&amp;\\", '"""\nprint("w = 9 9")#', "β $y 😀")
SET_B = edits.add_signed(set_a(hard=False), (4, 3.3), -1)
SEVEN = [(3, 4), (2, 2), (4, 4), (1, 4), (2, 1), (4, 3), (4, 1)]
WAVE, OVERLAP, BLOBS = generate("wave", 40), generate("overlap", 60), generate("three-blobs", 45)
TEXTS = ['a "cat" sat', "the cat\\ sat\n", "a dog ran", "the dög ran 😀", "cat and dog", "$y ran"]


def made(X, labels, **settings):
    return edits.new(np.array(X, float), labels, settings=Settings(**settings))


def weighted(document):
    return edits.weigh(document, np.arange(len(document)), np.arange(len(document)) % 4 / 2)


PROBLEMS = {
    "iris": real_data("iris"),
    "not unique": made(SEVEN, [0, 0, 0, 0, 1, 1, 1], hard=True),
    "not unique, soft": made(SEVEN, [0, 0, 0, 0, 1, 1, 1], C=10),
    "penalized": edits.shift(set_a(penalize_bias=True), range(6), (10, 0)),
    "soft": SET_B,
    "test points": edits.mark_test(SET_B, [1, 4], True),
    "no free vector": set_a(hard=False, C=0.01),
    "tiny": made(np.multiply([(3, 3), (4, 4), (1, 1), (0, 1)], 1e-6), [0, 0, 1, 1]),
    "tiny and hard": made(np.multiply([(3, 3), (4, 4), (1, 1), (0, 1)], 1e-6), [0, 0, 1, 1], hard=True),
    "far and large": replace(OVERLAP, X=OVERLAP.X * 100 + 1e5),
    "rbf": generate("moons", 80),
    "hard poly": edits.configure(generate("xor", 4, 0), hard=True),
    "weights": weighted(edits.configure(OVERLAP, balanced=True)),
    "ν-SVC": weighted(edits.configure(OVERLAP, use_nu=True, nu=0.43, class_weights=(1.0, 1.5))),
    "ε-SVR": weighted(WAVE),
    "closed tube": made([(0, 0), (1, 1), (2, 2)], 0, task="regression", C=10, epsilon=0),
    "ν-SVR": edits.configure(WAVE, use_nu=True, nu=0.47, kernel="linear"),
    "squared": edits.mark_test(edits.configure(SET_B, loss="squared"), [1], True),
    "squared, against the rest": weighted(edits.configure(BLOBS, loss="squared", multiclass="ovr")),
    "squared, one against one": edits.configure(BLOBS, loss="squared", kernel="rbf"),
    "squared SVR": weighted(edits.configure(WAVE, loss="squared")),
    "ridge": edits.configure(WAVE, loss="squared", epsilon=0, kernel="linear"),
    "one-class": weighted(generate("clusters", 40)),
    "one against one": replace(BLOBS, classes=ODD_NAMES, column_names=("<img src=x>", "$x\\\r1")),
    "against the rest": weighted(edits.configure(BLOBS, multiclass="ovr", kernel="rbf")),
    "wide": made(np.random.default_rng(0).normal(size=(12, 40)), np.arange(12) % 2, hard=True),
    "formula": edits.configure(OVERLAP, kernel="formula", formula="exp(-gamma * dist(x, z)) + dot(x, z)"),
    "map": made([[-2], [-1], [0], [1], [2]], [0, 1, 1, 1, 0], hard=True, kernel="phi"),
    "distance": edits.configure(OVERLAP, kernel="formula", formula="-dist(x, z)"),
    "distance, three classes": edits.configure(BLOBS, kernel="formula", formula="-dist(x, z)"),
    "largest ν": edits.configure(OVERLAP, use_nu=True, nu=1.0),
    "largest ν, one class": edits.configure(generate("clusters", 40), nu=1.0),
    "texts": edits.new(None, [0, 0, 1, 1, 0, 1], texts=np.array(TEXTS, object)),
    "given": edits.new(None, SET_B.labels, matrix=(SET_B.X @ SET_B.X.T + 1) ** 2),
}
needs_R = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")


@pytest.fixture
def run(tmp_path):
    def printed(document, language, library="quadprog"):
        (path := tmp_path / f"script.{language}").write_bytes(dump_script(document, language, library))
        if language == "R":
            return subprocess.check_output(["Rscript", path], encoding="utf-8", errors="replace", timeout=120)
        with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as output:
            runpy.run_path(path)
        output.seek(0)
        return output.read()

    return printed


def numbers(text, key):
    lines = (line.partition(" = ") for line in text.splitlines())
    return [float(each) for name, _, values in lines if name == key for each in values.split()]


def multipliers(text):
    lines = (line.replace("[", " ").replace("]", " ").split() for line in text.splitlines())
    return [(int(words[1]), float(words[3])) for words in lines if words[2:3] == ["="] and words[1].isdigit()]


def assert_same_machines(text, solution, rel):
    fits = [solution.focused(at).fit for at in range(len(solution.keys))]
    assert numbers(text, "b") == pytest.approx([fit.b for fit in fits], rel=rel, abs=rel)
    w = [each for fit in fits if fit.w is not None for each in fit.w]
    assert numbers(text, "w") == pytest.approx(w, abs=rel * np.abs(w).max(initial=0))
    assert ("not unique" in text) == (not all(fit.unique for fit in fits))


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.parametrize("language", ["py", pytest.param("R", marks=needs_R)])
def test_a_quadprog_script_prints_our_solution(run, name, language):
    text, solution = run(PROBLEMS[name], language), solve(PROBLEMS[name]).with_bias_penalized()
    assert_same_machines(text, solution, 1e-5)
    machines = [solution.focused(at) for at in range(len(solution.keys))]
    assert numbers(text, "margin") == pytest.approx([each.fit.margin for each in machines], rel=1e-5)
    shown = "alpha" if PROBLEMS[name].class_names else "beta"
    ours = [(at + 1, getattr(each, shown)[at]) for each in machines for at in each.beta.nonzero()[0]]
    assert np.array(multipliers(text)) == pytest.approx(np.array(ours), rel=1e-4)
    assert numbers(text, "training errors") == [solution.errors] * (len(machines) > 1)
    assert "Not converged" not in text


@pytest.mark.parametrize("name", [name for name in PROBLEMS if name not in ("penalized", "far and large")])
def test_a_scikit_learn_script_fits_the_same_model(run, name):
    text, solution = run(PROBLEMS[name], "py", "sklearn"), solve(PROBLEMS[name])
    assert_same_machines(text, solution, 2e-3)
    if PROBLEMS[name].weights is None and name != "tiny":  # there every f is 0 to within rounding
        assert numbers(text, "training error") == pytest.approx([solution.error], abs=1e-4)
    assert numbers(text, "test error") == [solution.test_error] * bool(PROBLEMS[name].held_out.any())


@pytest.mark.parametrize("language", ["py", pytest.param("R", marks=needs_R)])
def test_a_script_says_when_b_is_one_of_many(run, language):
    assert "Other values of b" in run(PROBLEMS["no free vector"], language)
    assert "Other values of b" not in run(SET_B, language)


@pytest.mark.parametrize(
    ("language", "library"),
    [("py", "quadprog"), pytest.param("R", "quadprog", marks=needs_R), ("py", "sklearn")],
)
def test_a_script_says_when_nu_leaves_the_width_open(run, language, library):
    text = run(edits.configure(first_example(), hard=False, use_nu=True, nu=0.3), language, library)
    assert "margin is not unique" in text and "same f" not in text
    assert ("any from 1.66" in text) == (library == "sklearn")
    steps = made([(0, 0), (1, 3), (2, -2), (3, 1)], 0, task="regression", C=0.01, use_nu=True, nu=0.5)
    assert "epsilon is not unique" in run(steps, language, library)
    assert "not unique" not in run(edits.configure(steps, nu=0.6), language, library)


def test_scikit_learn_takes_the_largest_nu_of_unequal_classes(run):
    document = edits.configure(SET_B, use_nu=True, nu=6 / 7)
    text, least = run(document, "py", "sklearn"), solve(document).fit.margin_interval[0]
    assert 1 / np.linalg.norm(numbers(text, "w")) == pytest.approx(least, rel=1e-5) and "not unique" in text


def test_an_indefinite_kernel_is_for_scikit_learn_only(run):
    document = edits.configure(OVERLAP, kernel="sigmoid", gamma=0.01, coef0=0)
    with pytest.raises(ValueError, match="indefinite"):
        dump_script(document, "py")
    assert numbers(run(document, "py", "sklearn"), "b") == pytest.approx([solve(document).fit.b], abs=1e-3)


@pytest.mark.parametrize(
    ("settings", "message"), [({"hard": True}, "Not separable"), ({"use_nu": True, "nu": 0.9}, "too large")]
)
def test_a_problem_with_no_answer_says_why(run, settings, message):
    with pytest.raises(SystemExit, match=message):
        run(edits.configure(SET_B, **settings), "py")
    with pytest.raises(ValueError, match="no model"):
        dump_script(edits.configure(SET_B, **settings), "py", "sklearn")


def test_comments_show_names_as_they_read():
    assert '# Each point\'s "x₁", "x₂".' in dump_script(set_a(), "R").decode()


def test_the_command_line_writes_a_script_that_runs_alone(cli, tmp_path):
    (tmp_path / "in.csv").write_text("x,y,class\n0,0,a\n1.5,1.5,b\n", encoding="utf-8")
    assert cli("export", tmp_path / "in.csv", "--hard", "-o", tmp_path / "qp.py")[0] == 0
    text = subprocess.check_output([sys.executable, tmp_path / "qp.py"], encoding="utf-8")
    assert multipliers(text) == [(1, 0.444444), (2, 0.444444)]


def test_a_script_that_rounding_defeats_says_so(tmp_path, capsys):
    X, y = ages_and_salaries(1, 40)
    (path := tmp_path / "script.py").write_bytes(dump_script(made(X, (y > 0) * 1, C=1e6), "py", "quadprog"))
    runpy.run_path(str(path))
    assert "Not converged" in capsys.readouterr().out
