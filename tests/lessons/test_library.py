"""The lessons that come with the program say only what is true."""

import re
from dataclasses import replace

import numpy as np
import pytest

import svmgui
from svmgui.document import datasets, edits
from svmgui.document.evaluation import EvaluationSettings
from svmgui.document.solution import solve
from svmgui.lessons.library import built_in_lessons, load_lesson
from svmgui.lessons.locks import Lock
from svmgui.lessons.questions import ChoiceQuestion, NumberQuestion, listed
from svmgui.scene.views.by_hand.trial import trial_of
from svmgui.scene.views.evaluation.grid import map_search
from svmgui.scene.views.space.gram import gram_of
from svmgui.scene.views.space.weights import weights_of
from svmgui.svm.analysis.path import c_path
from svmgui.svm.analysis.standard_form import primal_form
from svmgui.svm.analysis.validation import FOLDS, validate
from svmgui.svm.learners.losses import HINGE, LOGISTIC
from svmgui.svm.learners.smooth import linear_classifier
from svmgui.svm.progress import last_of

STEPS = {
    (name, at): step for name in built_in_lessons() for at, step in enumerate(load_lesson(name).steps, 1)
}


def having(s, **settings):
    return solve(edits.configure(s.document, **settings))


def percentages(s):
    return [100 * s.error, 100 * s.test_error]


def moved_right(document):
    return edits.shift(document, np.arange(len(document)), (10, 0))


def best_cell(document):
    search = last_of(map_search(document, EvaluationSettings()))
    return edits.configure(document, **search.winner[0])


def limit(name, at):
    """The finite end of the range of the goal's first measure."""
    return next(end for end in STEPS[name, at].goal.ranges[0][1:] if np.isfinite(end))


def validated(s):
    return validate(s.predictor, *s.document.problem[1:], FOLDS).errors


def dual_at(s, t):
    """With this α at points 1 and 4."""
    return trial_of(s, t * np.array([1, 0, 0, 1, 0, 0])).dual


def logistic(document):
    return linear_classifier(LOGISTIC, *document.training, np.ones(len(document)))


def least_eigenvalue(s):
    return np.linalg.eigvalsh(gram_of(s).matrix)[0]


def heaviest(s):
    weights = weights_of(s)
    return weights.names[np.abs(weights.values).argmax()]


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
    ("primal", 1): lambda s: [np.linalg.norm(s.fit.w), s.fit.margin, np.hypot(3, 4)],
    ("primal", 2): lambda s: [*s.fit.w, s.fit.b],
    ("primal", 3): lambda s: [(A := primal_form(s.fit.problem, s.document.X).A).columns, A.rows],
    ("primal", 4): lambda s: [s.penalized_distance],
    ("primal", 5): lambda s: [(far := solve(moved_right(s.document))).fit.margin, 10, far.penalized_distance],
    ("dual", 1): lambda s: [*set(s.alpha[s.alpha > 0].round(9))],
    ("dual", 2): lambda s: [s.fit.dual, limit("dual", 2)],
    ("dual", 4): lambda s: [*s.alpha[(s.alpha > 0) & (s.y < 0)], *s.alpha[(s.alpha > 0) & (s.y > 0)]],
    ("dual", 5): lambda s: [
        *s.document.X.flat,
        -np.diff(s.values)[0],
        4.5 * s.alpha[0],
        np.square(s.document.X).sum(),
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
    ("several-classes", 1): lambda s: [len(s.document.classes), len(s.keys), 10, 10 - 1],
    ("several-classes", 2): lambda s: [s.errors, len(s.document)],
    ("several-classes", 3): lambda s: [s.errors],
    ("several-classes", 4): lambda s: [having(s, multiclass="ovo").errors],
    ("regression", 1): lambda s: [s.fit.epsilon, *s.fit.w],
    ("regression", 2): lambda s: [s.errors, len(s.document), *STEPS["regression", 2].goal.ranges[0][1:]],
    ("regression", 4): lambda s: [s.error, s.document.recipe.noise, limit("regression", 4)],
    ("outliers", 1): lambda s: [
        s.alpha.sum() / s.fit.C,
        len(s.fit.support),
        s.at_bound.sum(),
        limit("outliers", 1),
    ],
    ("outliers", 2): lambda s: [*(counts := np.bincount(s.document.labels)), 2 * counts.min(), counts.sum()],
    ("outliers", 3): lambda s: [
        s.fit.nu,
        s.errors,
        len(s.document),
        len(s.fit.support),
        limit("outliers", 3),
    ],
    ("outliers", 4): lambda s: [s.document.settings.gamma, (np.abs(s.values) < 1e-6).sum()],
    ("many-dimensions", 1): lambda s: [*s.document.X.shape, s.fit.margin],
    ("many-dimensions", 3): lambda s: [s.errors, validated(s), validated(having(s, hard=True))],
    ("many-dimensions", 4): lambda s: [*s.document.image, *s.document.X.shape[::-1], len(s.fit.support)],
    ("many-dimensions", 5): lambda s: [len(s.document), s.errors],
    ("building-a-kernel", 2): lambda s: [np.dot((1, 2), (3, 1))],
    ("building-a-kernel", 3): lambda s: [s.errors],
    ("building-a-kernel", 4): lambda s: [least_eigenvalue(s)],
    ("smo", 1): lambda s: [1, 0.1, 4, dual_at(s, 0.1)],
    ("smo", 2): lambda s: [*s.fit.support + 1, *s.document.X[s.fit.support].flat],
    ("losses", 3): lambda s: [*logistic(s.document)[:2], *s.fit.w],
    ("losses", 4): lambda s: s.document.X[4],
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
    ("primal", 5): moved_right,
    ("dual", 2): lambda d: edits.place(d, [0], (2, 2)),
    ("slack", 1): lambda d: edits.add(d, (4, 3.3), 1),
    ("slack", 3): {"C": 0.1},
    ("slack", 4): {"C": 0.25},
    ("lifting", 4): {"kernel": "rbf"},
    ("kernels", 2): {"degree": 3},
    ("kernels", 4): {"gamma": 100},
    ("overfitting", 2): {"gamma": 1},
    ("overfitting", 4): best_cell,
    ("several-classes", 4): {"kernel": "rbf"},
    ("regression", 2): {"epsilon": 0.6},
    ("regression", 4): {"gamma": 0.5},
    ("outliers", 1): {"nu": 0.75},
    ("outliers", 3): {"nu": 0.3},
    ("many-dimensions", 3): {"hard": True},
    ("building-a-kernel", 1): {"phi": "x1, x1^2"},
    ("building-a-kernel", 3): {"formula": "dot(x, z) + 1 + rbf(x, z)"},
}


def first_where(holds, values):
    return next(value for value in values if holds(value))


def moves_without_point_5(s):
    fewer = edits.delete(s.document, [4])
    return [
        not np.allclose(logistic(fewer), logistic(s.document)),
        not np.allclose(solve(fewer).fit.w, s.fit.w),
    ]


# For each question: its number; its points; or a test that only the right choice passes.
ANSWERS = {
    ("support-vectors", 4): lambda s: s.fit.support,
    ("primal", 1): lambda s: svmgui.fit([[0.12, 0.16], [-0.12, -0.16]], [1, -1], C=np.inf).margin,
    ("dual", 5): lambda s: s.alpha[0],
    ("several-classes", 1): lambda s: len(svmgui.fit_classes(np.eye(10), range(10)).machines),
    ("several-classes", 2): lambda s, name: (
        not s.wrong[s.document.labels == s.document.classes.index(name)].any()
    ),
    ("several-classes", 3): lambda s, why: "both sides" in why and s.key == 1 and s.fit.margin == np.inf,
    ("regression", 1): lambda s: first_where(
        lambda e: abs(having(s, epsilon=e).fit.w[0]) < 1e-6, np.arange(20) / 10
    ),
    ("regression", 3): lambda s, which: "inside" in which and ((s.beta == 0) == (s.fit.excess > 1e-6)).all(),
    ("outliers", 2): lambda s: first_where(lambda nu: having(s, nu=nu).solved, np.arange(1000, 0, -1) / 1000),
    ("outliers", 4): lambda s, what: (
        "more than" in what
        and np.delete(s.fit.predict(datasets.generate("clusters", 1000, seed=1).X) < 0, np.s_[::20]).mean()
        > s.fit.nu
    ),
    ("many-dimensions", 2): lambda s, name: name == heaviest(s),
    ("many-dimensions", 5): lambda s, word: word == heaviest(having(s, k=7)).upper(),
    ("building-a-kernel", 2): lambda s: s.document.kernel(np.array([[1.0, 2]]), np.array([[3.0, 1]]))[0, 0],
    ("building-a-kernel", 4): lambda s, formula: (
        least_eigenvalue(having(s, formula=formula.strip("`"))) > -1e-9
    ),
    ("smo", 2): lambda s: max(np.arange(100) / 100, key=lambda t: dual_at(s, t)),
    ("smo", 4): lambda s: 14 - 12.5,
    ("losses", 1): lambda s: HINGE.value(-0.5),
    ("losses", 2): lambda s: (HINGE.value(s.y * s.values) > 1e-6).nonzero()[0],
    ("losses", 4): lambda s, why: "never zero" in why and moves_without_point_5(s) == [True, False],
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
    assert len(built_in_lessons()) == 15
