import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.solution import solve
from svmgui.document.view import Lift
from svmgui.lessons.library import built_in_lessons, load_lesson
from svmgui.scene.views.space.gram import gram_of
from svmgui.scene.views.space.lifting import lifted
from svmgui.svm.analysis import tuning
from svmgui.svm.analysis.standard_form import primal_form
from svmgui.svm.kernels.linear import Linear

VERSION_1 = Path(__file__).parent / "fixtures" / "lesson_v1.toml"
STEPS = {
    (name, at): step for name in built_in_lessons() for at, step in enumerate(load_lesson(name).steps, 1)
}


def percentages(s):
    return [100 * s.errors / len(s.fit.alpha), 100 * s.test_errors / s.document.held_out.sum()]


def moved_right(document):
    return edits.shift(document, np.arange(len(document)), (10, 0))


def hard_from(s):
    return list(tuning.c_path(*s.document.training, Linear()))[-1].hard_from


def best_cell(document):
    result = list(tuning.accuracy_map(*document.training, Linear()))[-1]
    return edits.configure(document, gamma=result.gammas[result.best[0]], C=tuning.MAP_CS[result.best[1]])


def limit(name, at):
    """The finite end of the range of the goal's first measure."""
    return next(end for end in STEPS[name, at].goal.ranges[0][1:] if np.isfinite(end))


# Every number that a step's caption and goal quote outside formulas, in order, from its solution s.
QUOTED = {
    ("widest-street", 4): lambda s: [s.fit.margin],
    ("support-vectors", 1): lambda s: [
        len(s.fit.support),
        len(s.document),
        solve(edits.delete(s.document, [1])).fit.margin,
    ],
    ("support-vectors", 2): lambda s: [s.fit.margin / 2],
    ("support-vectors", 3): lambda s: [2 * s.fit.margin],
    ("support-vectors", 4): lambda s: [
        *(len(s.document), len(s.fit.support), s.fit.margin, s.fit.support[0] + 1),
        solve(edits.delete(s.document, [41])).fit.margin,
    ],
    ("primal", 1): lambda s: [*s.fit.w, s.fit.b],
    ("primal", 2): lambda s: [(A := primal_form(s.fit.problem, s.training[0]).A).columns, A.rows],
    ("primal", 3): lambda s: [s.penalized_distance],
    ("primal", 4): lambda s: [(far := solve(moved_right(s.document))).fit.margin, 10, far.penalized_distance],
    ("dual", 1): lambda s: [*set(s.alpha[s.alpha > 0].round(9))],
    ("dual", 2): lambda s: [s.fit.dual, *s.fit.w, limit("dual", 2)],
    ("dual", 4): lambda s: [
        *s.alpha[(s.alpha > 0) & (s.document.y < 0)],
        *s.alpha[(s.alpha > 0) & (s.document.y > 0)],
    ],
    ("slack", 2): lambda s: [s.document.settings.C, s.slack[6], s.fit.primal],
    ("slack", 3): lambda s: [s.document.settings.C, s.fit.margin],
    ("slack", 4): lambda s: [s.document.settings.C, s.at_bound.sum(), hard_from(s), limit("slack", 4)],
    ("lifting", 2): lambda s: [1 / np.linalg.norm(lifted(s, Lift.PRODUCT).plane[:3])],
    ("kernels", 1): lambda s: [*np.unique(gram_of(s).matrix)[::-1], *set(s.alpha.round(9))],
    ("kernels", 2): lambda s: [s.document.settings.degree, s.errors],
    ("kernels", 3): lambda s: [len(s.fit.support)],
    ("kernels", 4): lambda s: [len(s.document)],
    ("overfitting", 1): lambda s: [len(s.document), s.document.held_out.sum(), *percentages(s)],
    ("overfitting", 2): lambda s: [
        s.document.settings.gamma,
        *percentages(s),
        100 * (limit("overfitting", 2) + 1) / 398,
    ],
    ("overfitting", 3): lambda s: [s.document.settings.gamma, *percentages(s)],
    ("overfitting", 4): lambda s: [tuning.FOLDS, 100 * (limit("overfitting", 4) + 1) / 171],
}


def along_the_optimum(document):
    fit = solve(document).fit
    foot = -fit.b * fit.w * fit.margin**2
    return replace(document, line=(tuple(foot), tuple(foot + fit.w[::-1] * (1, -1))))


SOLUTIONS = {
    ("widest-street", 3): along_the_optimum,
    ("support-vectors", 1): lambda d: edits.keep(d, [0, 3]),
    ("support-vectors", 2): lambda d: edits.place(d, [0], (2, 2)),
    ("support-vectors", 3): lambda d: edits.place(d, [1], (4, 1)),
    ("support-vectors", 4): lambda d: edits.delete(d, [41]),
    ("primal", 4): moved_right,
    ("dual", 2): lambda d: edits.place(d, [0], (2, 2)),
    ("slack", 1): lambda d: edits.add_signed(d, (4, 3.3), -1),
    ("slack", 3): lambda d: edits.configure(d, C=0.1),
    ("slack", 4): lambda d: edits.configure(d, C=0.25),
    ("lifting", 4): lambda d: edits.configure(d, kernel="rbf"),
    ("kernels", 2): lambda d: edits.configure(d, degree=3),
    ("kernels", 4): lambda d: edits.configure(d, gamma=100.0),
    ("overfitting", 2): lambda d: edits.configure(d, gamma=1.0),
    ("overfitting", 4): best_cell,
}


@pytest.mark.parametrize("key", STEPS, ids=str)
def test_every_quoted_number_is_right(key):
    step = STEPS[key]
    prose = re.sub(r"\$[^$]*\$", "", f"{step.caption} {step.goal.text if step.goal else ''}").replace(
        "−", "-"
    )
    quoted = re.findall(r"-?\d+(?:\.\d+)?", prose)
    actual = QUOTED[key](solve(step.document)) if key in QUOTED else []
    assert quoted == [
        f"{value:.{len(text.partition('.')[2])}f}" for text, value in zip(quoted, actual, strict=True)
    ]


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.goal], ids=str)
def test_a_goal_starts_unmet_and_can_be_met(key):
    step = STEPS[key]
    assert not step.goal.is_met(solve(step.document))
    assert step.goal.is_met(solve(SOLUTIONS[key](step.document)))


def test_the_command_lists_eight_lessons_and_checks_a_file(cli):
    assert [line.split()[0] for line in cli("lessons")[1].splitlines()] == list(built_in_lessons())
    assert len(built_in_lessons()) == 8
    assert cli("lessons", VERSION_1)[0] == 0
