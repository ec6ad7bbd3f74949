"""The lessons on several classes, regression, outliers, many dimensions and own kernels say what is true."""

import re

import numpy as np
import pytest

import svmgui
from svmgui.document import datasets, edits
from svmgui.document.screen import NO_PAGE
from svmgui.document.solution import solve
from svmgui.lessons.lesson import Results
from svmgui.lessons.library import load_lesson
from svmgui.lessons.locks import Lock
from svmgui.lessons.questions import ChoiceQuestion
from svmgui.scene.views.space.gram import gram_of
from svmgui.scene.views.space.weights import weights_of

FURTHER_TOPICS = ("several-classes", "regression", "outliers", "many-dimensions", "building-a-kernel")
STEPS = {(name, step.id): step for name in FURTHER_TOPICS for step in load_lesson(name).steps}


def start(*key):
    return solve(STEPS[key].document).focused(STEPS[key].screen.focus)


def having(s, **settings):
    return solve(edits.configure(s.document, **settings))


def limits(*key):
    return [end for end in STEPS[key].goal.ranges[0][1:] if np.isfinite(end)]


def least_eigenvalue(s):
    return np.linalg.eigvalsh(gram_of(s).matrix)[0]


def heaviest(s):
    weights = weights_of(s)
    return weights.names[np.abs(weights.values).argmax()]


def errors_with_only(s, feature):
    column = next(at for at, name in enumerate(s.document.column_names) if name.startswith(feature))
    return solve(edits.use_columns(s.document, [column])).errors


def keeps_its_line(s, edited):
    fit = solve(edited).fit
    return np.allclose([*fit.w, fit.b], [*s.fit.w, s.fit.b])


def errors_near_zero(s):
    return {(True, True): "Both", (True, False): "Only", (False, False): "Neither"}[
        s.error < 0.11, s.test_error < 0.11
    ]


# Every number that a step quotes outside formulas and code, in the order of its texts, from its solution s.
QUOTED = {
    ("several-classes", "1"): lambda s: [10, 10 - 1],
    ("several-classes", "2"): lambda s: [s.errors, len(s.document)],
    ("several-classes", "hard-class"): lambda s: [s.errors],
    ("several-classes", "4"): lambda s: [having(s, multiclass="ovo").errors],
    ("regression", "2"): lambda s: limits("regression", "2"),
    ("regression", "too-close"): lambda s: [1000, (end := having(s, gamma=1000)).error, end.test_error],
    ("regression", "noise"): lambda s: [s.document.recipe.noise, *limits("regression", "noise")],
    ("outliers", "3"): lambda s: [s.fit.nu, s.errors, len(s.document), *limits("outliers", "3")],
    ("outliers", "new-points"): lambda s: [
        *(100 * s.test_error, s.fit.nu, 10, 10),
        100 * having(s, gamma=10).test_error,
    ],
    ("outliers", "1"): lambda s: [s.fit.nu, len(s.fit.support), len(s.document), *limits("outliers", "1")],
    ("outliers", "2"): lambda s: [*(n := np.bincount(s.document.labels)), n.min(), 2 * n.min(), n.sum()],
    ("many-dimensions", "1"): lambda s: [len(s.fit.w)],
    ("many-dimensions", "weights"): lambda s: [
        errors_with_only(s, "worst texture"),
        errors_with_only(s, "worst radius"),
    ],
    ("many-dimensions", "coins"): lambda s: [*s.training[0].shape, 100 * having(s, C=1000).test_error],
    ("many-dimensions", "4"): lambda s: [*s.document.image, *s.document.X.shape[::-1], len(s.fit.support)],
    ("many-dimensions", "5"): lambda s: [len(s.document), s.errors],
    ("building-a-kernel", "2"): lambda s: [np.dot((1, 2), (3, 1))],
    ("building-a-kernel", "3"): lambda s: [s.errors],
    ("building-a-kernel", "4"): lambda s: [least_eigenvalue(s)],
}

# The settings that meet each goal.
WAYS = {
    ("several-classes", "4"): {"kernel": "rbf"},
    ("regression", "2"): {"epsilon": 0.6},
    ("regression", "too-close"): {"gamma": 1000},
    ("regression", "noise"): {"gamma": 0.1},
    ("outliers", "new-points"): {"gamma": 10},
    ("outliers", "3"): {"nu": 0.3},
    ("outliers", "1"): {"nu": 0.75},
    ("many-dimensions", "coins"): {"C": 1},
    ("building-a-kernel", "1"): {"phi": "x1, x1^2"},
    ("building-a-kernel", "3"): {"formula": "(dot(x, z) + 1)^3"},
}


def support_vectors_are_unusual(s):
    """Further from the mean picture of their class than the other digits are."""
    X, labels = s.document.X, s.document.labels
    distance = np.linalg.norm(X - np.array([X[labels == at].mean(axis=0) for at in (0, 1)])[labels], axis=1)
    return distance[s.alpha > 0].mean() > 1.1 * distance[s.alpha == 0].mean()


# For each prediction, a test that only the right choice passes.
OUTCOMES = {
    ("several-classes", "third-class"): lambda s, choice: (
        "not move" in choice and keeps_its_line(s, edits.place(s.document, [2], (0.3, 1.5)))
    ),
    ("several-classes", "hard-class"): lambda s, name: (
        s.focused(s.document.classes.index(name)).fit.margin == np.inf
    ),
    ("regression", "1"): lambda s, choice: "flatter" in choice and having(s, epsilon=0.7).fit.w < s.fit.w,
    ("regression", "far-point"): lambda s, choice: (
        "not move" in choice
        and s.at_bound.sum() == 1
        and keeps_its_line(s, edits.shift(s.document, s.at_bound.nonzero()[0], (0, 5)))
    ),
    ("regression", "too-close"): lambda s, choice: choice.startswith(errors_near_zero(having(s, gamma=1000))),
    ("outliers", "3"): lambda s, choice: (
        "More" in choice and len(having(s, nu=0.2).fit.support) > len(s.fit.support)
    ),
    ("outliers", "new-points"): lambda s, choice: "half" in choice and having(s, gamma=10).test_error > 0.5,
    ("many-dimensions", "weights"): lambda s, choice: (
        heaviest(s) == "worst texture"
        and choice.startswith("Worst")
        and errors_with_only(s, choice.lower().removesuffix(".")) < errors_with_only(s, heaviest(s)) / 2
    ),
    ("many-dimensions", "coins"): lambda s, choice: choice.startswith(errors_near_zero(having(s, C=1000))),
    ("many-dimensions", "4"): lambda s, choice: "unusual" in choice and support_vectors_are_unusual(s),
    ("building-a-kernel", "parabola"): lambda s, choice: (
        having(s, phi=f"x1, {choice.split('`')[1]}").errors == 0
    ),
    ("building-a-kernel", "3"): lambda s, choice: having(s, formula=choice.strip("`")).errors == 0,
}

# For each question, its number, or a test that only the right choice passes.
ANSWERS = {
    ("several-classes", "1"): lambda s: len(svmgui.fit_classes(np.eye(10), range(10)).machines),
    ("several-classes", "2"): lambda s, name: (
        not s.wrong[s.document.labels == s.document.classes.index(name)].any()
    ),
    ("regression", "1"): lambda s: next(
        e for e in np.arange(20) / 10 if abs(having(s, epsilon=e).fit.w[0]) < 1e-6
    ),
    ("outliers", "2"): lambda s: next(nu for nu in np.arange(1000, 0, -1) / 1000 if having(s, nu=nu).solved),
    ("many-dimensions", "5"): lambda s, word: word == heaviest(having(s, k=7)).upper(),
    ("building-a-kernel", "2"): lambda s: s.document.kernel(np.array([[1.0, 2]]), np.array([[3.0, 1]]))[0, 0],
    ("building-a-kernel", "4"): lambda s, formula: (
        least_eigenvalue(having(s, formula=formula.strip("`"))) > -1e-9
    ),
}


def assert_only_the_key_passes(asked, test, s):
    assert [letter for letter, choice in asked.lettered.items() if test(s, choice)] == [asked.key]
    assert [letter for letter in asked.lettered if not asked.hint_for(letter)] == [asked.key]


@pytest.mark.parametrize("name", FURTHER_TOPICS)
def test_a_lesson_starts_plainly_and_asks_before_it_shows(name):
    steps = load_lesson(name).steps
    assert (steps[0].screen.page, steps[0].results) == (NO_PAGE, Results.NONE)
    assert sum(step.prediction is not None for step in steps) >= 2


@pytest.mark.parametrize("key", STEPS, ids=str)
def test_every_quoted_number_is_right(key):
    prose = re.sub(r"\$\$[^$]*\$\$|\$[^$]*\$|`[^`]*`", "", " ".join(STEPS[key].texts.values()))
    quoted = re.findall(r"-?\d+(?:\.\d+)?", prose.replace("−", "-"))
    actual = QUOTED[key](start(*key)) if key in QUOTED else []
    assert quoted == [
        f"{value:.{len(text.partition('.')[2])}f}" for text, value in zip(quoted, actual, strict=True)
    ]


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.goal], ids=str)
def test_a_goal_starts_unmet_and_can_be_met_within_the_locks(key):
    step, reached = STEPS[key], having(start(*key), **WAYS[key])
    assert not step.is_met(start(*key)) and step.is_met(reached)
    assert step.lock_against(reached.document) is None and {Lock.POINTS, Lock.SETTINGS} <= step.locks


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.prediction], ids=str)
def test_every_prediction_comes_true(key):
    assert_only_the_key_passes(STEPS[key].prediction, OUTCOMES[key], start(*key))


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.question], ids=str)
def test_every_answer_is_right(key):
    if isinstance(question := STEPS[key].question, ChoiceQuestion):
        assert_only_the_key_passes(question, ANSWERS[key], start(*key))
    else:
        assert question.answer == pytest.approx(ANSWERS[key](start(*key)), rel=1e-3)


def test_only_curves_that_predict_well_meet_the_goal_of_regression():
    step, s = STEPS["regression", "noise"], start("regression", "noise")
    fresh = datasets.fresh_sample(s.document.recipe, 2, seed=5)
    met = [each for gamma in np.logspace(-3, 3, 61) if step.is_met(each := having(s, gamma=gamma))]
    assert len(met) >= 5
    for each in met:
        assert each.error >= s.document.recipe.noise
        assert np.sqrt(np.mean((each.predictor.values(fresh.inputs)[:, 0] - fresh.targets) ** 2)) < 0.33


def test_the_coins_can_be_separated_whatever_their_classes():
    X = start("many-dimensions", "coins").training[0]
    assert np.linalg.matrix_rank(X) == len(X) < X.shape[1]
