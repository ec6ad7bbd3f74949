"""The lessons on the ideas say only what is true."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.evaluation import EvaluationSettings
from svmgui.document.solution import solve
from svmgui.lessons.goals import MEASURES
from svmgui.lessons.lesson import Group, Results
from svmgui.lessons.library import built_in_lessons, group_of, load_lesson
from svmgui.lessons.locks import Lock
from svmgui.lessons.questions import listed
from svmgui.scene.views.evaluation.grid import map_search
from svmgui.scene.views.space.gram import gram_of
from svmgui.svm.analysis.validation import FOLDS
from svmgui.svm.progress import last_of

STEPS = {
    (name, step.id): step
    for name, path in built_in_lessons().items()
    if group_of(path) is Group.IDEAS
    for step in load_lesson(name).steps
}
CIRCLE, TRIANGLE = 0, 1


def having(s, **settings):
    return solve(edits.configure(s.document, **settings))


def percentages(s):
    return [100 * s.error, 100 * s.test_error]


def cells(document):
    """The settings of each cell of the map, with the error that it shows."""
    search = last_of(map_search(document, EvaluationSettings()))
    return [(search.settings(at), error) for at, error in np.ndenumerate(search.table("validated"))]


def best_cell(document):
    return edits.configure(document, **min(cells(document), key=lambda cell: cell[1])[0])


def halfway(document, first, second):
    """With your line halfway between two places."""
    middle, along = (first + second) / 2, (first - second)[::-1] * (1, -1)
    return replace(document, line=(tuple(middle), tuple(middle + along)))


def between_the_nearest(document):
    circles, triangles = (document.X[document.labels == label] for label in (CIRCLE, TRIANGLE))
    distances = np.linalg.norm(circles[:, None] - triangles, axis=2)
    circle, triangle = np.unravel_index(distances.argmin(), distances.shape)
    return halfway(document, circles[circle], triangles[triangle])


def turns(s):
    """The most times that a level line through the points crosses the boundary."""
    low, high = s.document.X[:, :2].min(axis=0), s.document.X[:, :2].max(axis=0)
    grid = np.stack(np.meshgrid(*np.linspace(low, high, 60).T), axis=-1)
    return np.count_nonzero(np.diff(s.fit.predict(grid.reshape(-1, 2)).reshape(60, 60)), axis=1).max()


# What meets each goal: an edit, or settings.
WAYS = {
    ("widest-street", "separate"): between_the_nearest,
    ("widest-street", "new-point"): lambda d: edits.add(d, (-0.3, -0.3), CIRCLE),
    ("widest-street", "3"): between_the_nearest,
    ("widest-street", "widest"): lambda d: edits.add(d, (0.5, 0.3), CIRCLE),
    ("support-vectors", "1"): lambda d: edits.keep(d, [0, 3]),
    ("support-vectors", "2"): lambda d: edits.place(d, [0], (2, 2)),
    ("support-vectors", "3"): lambda d: edits.place(d, [1], (4, 1)),
    ("support-vectors", "5"): lambda d: edits.delete(d, [41]),
    ("slack", "1"): lambda d: edits.add(d, (4, 3.3), TRIANGLE),
    ("slack", "3"): {"C": 0.1},
    ("slack", "soft-to-hard"): {"C": 0.25},
    ("slack", "no-cure"): {"C": 100},
    ("lifting", "best-line"): lambda d: replace(d, line=((0, 1), (1, 0))),
    ("lifting", "one-map"): lambda d: edits.add(d, (4, 0), CIRCLE),
    ("lifting", "4"): {"kernel": "rbf"},
    ("kernels", "2"): {"degree": 3},
    ("kernels", "4"): {"gamma": 100},
    ("kernels", "long-reach"): {"gamma": 0.01},
    ("overfitting", "2"): {"gamma": 1},
    ("overfitting", "two-errors"): {"gamma": 1},
    ("overfitting", "lower-price"): {"C": 1},
    ("overfitting", "validate"): best_cell,
}


def worked(key):
    document, way = STEPS[key].document, WAYS[key]
    return solve(way(document) if callable(way) else edits.configure(document, **way))


def limit(key):
    """The finite end of the range of the goal's first measure."""
    return next(end for end in STEPS[key].goal.ranges[0][1:] if np.isfinite(end))


# Every number that a step quotes outside formulas, in order, from its solution s and its key.
QUOTED = {
    ("widest-street", "widest"): lambda s, _: [s.fit.margin, 0, *s.values[s.fit.support]],
    ("support-vectors", "2"): lambda s, _: [s.fit.margin / 2],
    ("support-vectors", "3"): lambda _, key: worked(key).document.X[1],
    ("support-vectors", "5"): lambda s, _: [s.fit.margin],
    ("slack", "3"): lambda _, key: [limit(key)],
    ("slack", "soft-to-hard"): lambda s, _: [s.fit.C],
    ("slack", "no-cure"): lambda _, key: [limit(key)],
    ("kernels", "alike"): lambda s, _: s.document.kernel(np.zeros((1, 2)), np.array([[0.0, 0], [5, 0]]))[0],
    ("kernels", "4"): lambda s, _: [len(s.fit.support)],
    ("kernels", "long-reach"): lambda _, key: [limit(key)],
    ("kernels", "trick"): lambda s, _: [1, 2, 2, 1, np.dot((1, 2), (2, 1)), s.document.settings.coef0],
    ("overfitting", "two-errors"): lambda s, key: [
        *(*percentages(s), limit(key), limit(key)),
        *percentages(worked(key)),
    ],
    ("overfitting", "lower-price"): lambda s, key: [s.fit.C, limit(key), limit(key)],
    ("overfitting", "validate"): lambda _, key: [FOLDS, 100 * limit(key)],
    ("overfitting", "final-test"): lambda s, _: percentages(s)[::-1],
}


def centres_are_worse(s, after):
    centres = (s.document.X[s.document.labels == label].mean(axis=0) for label in (CIRCLE, TRIANGLE))
    step = STEPS["widest-street", "3"]
    is_widest = after.line_score.margin == pytest.approx(s.fit.margin)
    return is_widest and not step.is_met(solve(halfway(s.document, *centres)))


def boundary_moves_half(s, after):
    moved = abs(after.fit.b * after.fit.margin - s.fit.b * s.fit.margin)
    return moved == pytest.approx(np.linalg.norm(after.document.X - s.document.X) / 2)


def stray_is_wrong_but_pulls(s, _):
    soft = having(s, hard=False)
    without = solve(edits.delete(soft.document, [6]))
    return soft.wrong[6] and soft.values[6] < without.fit.sketch(s.document.X[6:])[0]


def margin_falls_and_stays(s, _):
    margins = [having(s, C=C).fit.margin for C in np.logspace(-2, 4, 13)]
    hard = pytest.approx(having(s, hard=True).fit.margin)
    return all(a >= b - 1e-9 for a, b in pairwise(margins)) and margins[0] != hard and margins[3] == hard


def only_the_bowl_separates(s, _):
    lifted = (having(s, hard=True, kernel="phi", phi=f"x1, x2, {z}") for z in ("x1*x2", "x1^2 + x2^2"))
    return [each.solved for each in lifted] == [False, True]


def far_row_has_a_single_one(s, _):
    row = gram_of(solve(edits.place(s.document, [0], (-2.3, 3.8)))).matrix[0]
    return sorted(row.round(2)) == [0, 0, 0, 1]


# For each prediction: its right choice, and a test of that on the solutions before and after the goal.
OUTCOMES = {
    ("widest-street", "new-point"): (
        "Yes, even near an old circle",
        lambda s, after: not len(s.line_score.wrong) and list(after.line_score.wrong) == [24],
    ),
    ("widest-street", "3"): ("Halfway between the nearest circle and triangle", centres_are_worse),
    ("widest-street", "widest"): ("It gets smaller", lambda s, after: after.fit.margin < s.fit.margin),
    ("support-vectors", "2"): ("Half as far as the point", boundary_moves_half),
    ("support-vectors", "3"): (
        "Two",
        lambda _, after: (after.document.labels[after.fit.support] == CIRCLE).sum() == 2,
    ),
    ("support-vectors", "5"): (
        "It gets larger",
        lambda s, after: (
            len(s.fit.support) == 3
            and all(
                s.fit.margin + 0.01 < solve(edits.delete(s.document, [point])).fit.margin <= after.fit.margin
                for point in s.fit.support
            )
        ),
    ),
    ("slack", "soft"): ("It gets it wrong, but moves towards it", stray_is_wrong_but_pulls),
    ("slack", "3"): (
        "It gets wider",
        lambda s, _: having(s, C=0.75 * s.fit.C).fit.margin > 1.1 * s.fit.margin,
    ),
    ("slack", "soft-to-hard"): ("It falls, and then stays the same", margin_falls_and_stays),
    ("slack", "no-cure"): (
        "Still one",
        lambda s, after: s.errors == after.errors == having(s, C=1e6).errors == 1,
    ),
    ("lifting", "height"): ("The distance from the centre, squared", only_the_bowl_separates),
    ("lifting", "one-map"): ("No boundary works", lambda s, after: s.solved and not after.solved),
    ("kernels", "alike"): ("A single one, and zeros", far_row_has_a_single_one),
    ("kernels", "4"): ("Many more", lambda s, after: len(after.fit.support) > 5 * len(s.fit.support)),
    ("kernels", "long-reach"): (
        "Almost straight",
        lambda s, after: after.errors > 0 and turns(after) == 1 < turns(s),
    ),
    ("overfitting", "two-errors"): (
        "It rises",
        lambda s, after: after.error < s.error and after.test_error > 1.5 * s.test_error,
    ),
    ("overfitting", "lower-price"): (
        "Training rises, test falls",
        lambda s, after: after.error > s.error and after.test_error < s.test_error,
    ),
    ("overfitting", "validate"): (
        "It is smooth, with few bends",
        lambda s, after: turns(after) == 1 < turns(s),
    ),
}


@pytest.mark.parametrize("key", STEPS, ids=str)
def test_every_quoted_number_is_right(key):
    prose = re.sub(r"\$\$[^$]*\$\$|\$[^$]*\$", "", " ".join(STEPS[key].texts.values())).replace("−", "-")
    quoted = re.findall(r"-?\d+(?:\.\d+)?", prose)
    actual = QUOTED[key](solve(STEPS[key].document), key) if key in QUOTED else []
    assert quoted == [
        f"{value:.{len(text.partition('.')[2])}f}" for text, value in zip(quoted, actual, strict=True)
    ]


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.goal], ids=str)
def test_a_goal_starts_unmet_and_can_be_met_within_the_locks(key):
    step, after = STEPS[key], worked(key)
    assert not step.is_met(solve(step.document))
    assert step.is_met(after) and step.lock_against(after.document) is None
    if after.document.settings != step.document.settings:  # or deleting points would do
        assert {Lock.POINTS, Lock.SETTINGS} <= step.locks


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.prediction], ids=str)
def test_every_prediction_comes_true(key):
    step, (choice, holds) = STEPS[key], OUTCOMES[key]
    assert step.prediction.lettered[step.prediction.key] == choice
    assert holds(solve(step.document), worked(key) if step.goal else None)


def test_the_answers_are_right():
    step = STEPS["support-vectors", "4"]
    assert step.question.is_right(listed((solve(step.document).fit.support + 1).tolist()))
    step = STEPS["kernels", "trick"]
    assert step.question.answer == step.document.kernel(np.array([[1.0, 2]]), np.array([[2.0, 1]]))[0, 0]


def test_no_lower_degree_gets_every_point_right():
    s = solve(STEPS["kernels", "2"].document)
    assert all(having(s, degree=degree).errors for degree in (1, 2))


def test_the_choice_of_a_cell_is_marked_by_its_own_number_and_not_by_the_test_error():
    step, final = STEPS["overfitting", "validate"], STEPS["overfitting", "final-test"]
    assert step.results is Results.NONE and final.document.settings == best_cell(step.document).settings
    best, lucky = solve(final.document), 0
    for settings, shown in cells(step.document):
        s = having(best, **settings)
        assert MEASURES["cv_error"](s) == pytest.approx(shown)
        assert step.is_met(s) == (shown < 0.11)
        lucky += s.test_error < best.test_error and not step.is_met(s)
    assert lucky  # as the last step's question says


def test_many_points_are_cross_validated_for_a_goal():
    document = edits.hold_out(STEPS["overfitting", "validate"].document, 0)
    assert len(document.training_points) > 500 and 0.05 < MEASURES["cv_error"](solve(document)) < 0.3
