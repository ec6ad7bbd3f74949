"""The lessons that come with the program say only what is true."""

import re
from dataclasses import replace

import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.evaluation import EvaluationSettings
from svmgui.document.solution import solve
from svmgui.lessons.library import built_in_lessons, load_lesson
from svmgui.lessons.locks import Lock
from svmgui.lessons.questions import ChoiceQuestion, NumberQuestion, listed
from svmgui.scene.views.evaluation.grid import map_search
from svmgui.scene.views.space.gram import gram_of
from svmgui.svm.analysis.path import c_path
from svmgui.svm.analysis.validation import FOLDS
from svmgui.svm.progress import last_of
from tests.lessons.test_further_topics import FURTHER_TOPICS

# These are played in tests/qt/lessons/test_mathematics.py.
MATHEMATICS = ("practical-recipe", "primal", "dual", "losses", "smo", "learning-by-steps")
STEPS = {
    (name, at): step
    for name in built_in_lessons()
    if name not in (*FURTHER_TOPICS, *MATHEMATICS)
    for at, step in enumerate(load_lesson(name).steps, 1)
}


def having(s, **settings):
    return solve(edits.configure(s.document, **settings))


def percentages(s):
    return [100 * s.error, 100 * s.test_error]


def best_cell(document):
    search = last_of(map_search(document, EvaluationSettings()))
    return edits.configure(document, **search.winner[0])


def limit(name, at):
    """The finite end of the range of the goal's first measure."""
    return next(end for end in STEPS[name, at].goal.ranges[0][1:] if np.isfinite(end))


# Every number that a step quotes outside formulas and code, in order, from its solution s.
QUOTED = {
    ("widest-street", 2): lambda s: [10],  # a button's name
    ("widest-street", 3): lambda s: [np.ceil(10 * limit("widest-street", 3) * s.fit.margin) / 10],
    ("widest-street", 4): lambda s: [s.fit.margin],
    ("support-vectors", 1): lambda s: [
        len(s.fit.support),
        len(s.document),
        solve(edits.delete(s.document, [1])).fit.margin,
    ],
    ("support-vectors", 2): lambda s: [s.fit.margin / 2],
    ("support-vectors", 3): lambda s: [2 * s.fit.margin],
    ("support-vectors", 5): lambda s: [
        *(len(s.document), len(s.fit.support), s.fit.margin, s.fit.support[0] + 1),
        solve(edits.delete(s.document, [41])).fit.margin,
    ],
    ("slack", 2): lambda s: [s.fit.C, s.slack[6], s.fit.primal],
    ("slack", 3): lambda s: [s.fit.C, s.fit.margin],
    ("slack", 4): lambda s: [
        *(s.fit.C, s.at_bound.sum()),
        *(last_of(c_path(s.document.model, *s.document.problem)).hard_from, limit("slack", 4)),
    ],
    ("lifting", 2): lambda s: [s.fit.margin],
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
    ("overfitting", 4): lambda s: [FOLDS, 100 * (limit("overfitting", 4) + 1) / 171],
}


def along_the_optimum(document):
    fit = solve(document).fit
    foot = -fit.b * fit.w * fit.margin**2
    return replace(document, line=(tuple(foot), tuple(foot + fit.w[::-1] * (1, -1))))


# What meets each goal: an edit, or settings.
SOLUTIONS = {
    ("widest-street", 3): along_the_optimum,
    ("support-vectors", 1): lambda d: edits.keep(d, [0, 3]),
    ("support-vectors", 2): lambda d: edits.place(d, [0], (2, 2)),
    ("support-vectors", 3): lambda d: edits.place(d, [1], (4, 1)),
    ("support-vectors", 5): lambda d: edits.delete(d, [41]),
    ("slack", 1): lambda d: edits.add(d, (4, 3.3), 1),
    ("slack", 3): {"C": 0.1},
    ("slack", 4): {"C": 0.25},
    ("lifting", 4): {"kernel": "rbf"},
    ("kernels", 2): {"degree": 3},
    ("kernels", 4): {"gamma": 100},
    ("overfitting", 2): {"gamma": 1},
    ("overfitting", 4): best_cell,
}


# For each question: its number; its points; or a test that only the right choice passes.
ANSWERS = {
    ("support-vectors", 4): lambda s: s.fit.support,
}


@pytest.mark.parametrize("key", STEPS, ids=str)
def test_every_quoted_number_is_right(key):
    step = STEPS[key]
    texts = [step.caption, step.goal.text if step.goal else ""]
    texts += [step.question.text, step.question.explanation] if step.question else []
    prose = re.sub(r"\$\$[^$]*\$\$|\$[^$]*\$|`[^`]*`", "", " ".join(texts)).replace("−", "-")
    quoted = re.findall(r"-?\d+(?:\.\d+)?", prose)
    actual = QUOTED[key](solve(step.document)) if key in QUOTED else []
    assert quoted == [
        f"{value:.{len(text.partition('.')[2])}f}" for text, value in zip(quoted, actual, strict=True)
    ]


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.goal], ids=str)
def test_a_goal_starts_unmet_and_can_be_met_within_the_locks(key):
    step, way = STEPS[key], SOLUTIONS[key]
    document = way(step.document) if callable(way) else edits.configure(step.document, **way)
    assert not step.goal.is_met(solve(step.document))
    assert step.goal.is_met(solve(document)) and step.lock_against(document) is None
    if document.settings != step.document.settings:  # or deleting points would do
        assert {Lock.POINTS, Lock.SETTINGS} <= step.locks


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.question], ids=str)
def test_every_answer_is_right(key):
    question, s = STEPS[key].question, solve(STEPS[key].document).focused(STEPS[key].screen.focus)
    if isinstance(question, ChoiceQuestion):
        assert [letter for letter, choice in question.lettered.items() if ANSWERS[key](s, choice)] == [
            question.key
        ]
    elif isinstance(question, NumberQuestion):
        assert question.answer == pytest.approx(ANSWERS[key](s), rel=1e-3)
    else:
        assert question.is_right(listed((ANSWERS[key](s) + 1).tolist()))


def test_the_slider_in_the_price_of_slack_acts_at_once():
    s = solve(STEPS["slack", 3].document)
    assert having(s, C=0.75 * s.fit.C).fit.margin > 1.1 * s.fit.margin


def test_the_command_lists_the_lessons(cli):
    assert [line.split()[0] for line in cli("lessons")[1].splitlines()] == list(built_in_lessons())
    assert len(built_in_lessons()) == 17
