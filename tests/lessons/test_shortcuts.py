"""A goal is met only by work on the step's own problem."""

from dataclasses import replace

import numpy as np
import pytest

from svmgui.document import datasets, edits
from svmgui.document.scaling import standardize
from svmgui.document.solution import solve
from svmgui.lessons.library import built_in_lessons, load_lesson
from svmgui.lessons.marking import checked
from svmgui.lessons.progress import Attempt, Progress, dump_progress, parse_progress
from svmgui.lessons.shortcuts import Shortcut, asks_for_data
from svmgui.lessons.toml_format import parse_lesson

MOONS = 'data = { name = "moons", size = 60 }\nsettings.kernel = "linear"\n'
NO_ERRORS = "goal.errors.max = 0\n"


def lesson_of(step, version=2, goal="g"):
    head = f'format = "svmgui-lesson"\nversion = {version}\ntitle = "T"\n'
    return parse_lesson(f'{head}[[step]]\ncaption = "c"\ngoal.text = "{goal}"\n{step}')


def judged(lesson, document):
    """Whether the goal is met, which the marking of a hand-in must confirm; and the marking's notes."""
    handed_in = dump_progress(lesson, Progress({0: Attempt(document, met=True)}))
    marked, notes = checked(lesson, parse_progress(lesson, handed_in))
    assert marked.score(lesson) == lesson.steps[0].is_met(solve(document))
    return bool(marked.score(lesson)), notes


def with_settings(lesson, **settings):
    return judged(lesson, edits.configure(lesson.steps[0].document, **settings))


@pytest.mark.parametrize("version", [1, 2, 3])
def test_another_task_earns_nothing(version):
    lesson = lesson_of(MOONS + NO_ERRORS, version)
    assert with_settings(lesson, task="regression", epsilon=100) == (False, [f"step 1: {Shortcut.TASK}"])
    assert with_settings(lesson, kernel="rbf", gamma=10, C=1000) == (True, [])


@pytest.mark.parametrize(
    "step", ["goal.epsilon.min = 5", NO_ERRORS + 'locks = ["settings"]\ncontrols = ["task", "epsilon"]']
)
def test_a_step_can_ask_for_another_task(step):
    assert with_settings(lesson_of(MOONS + step), task="regression", epsilon=100)[0]


@pytest.mark.parametrize(
    ("name", "value", "using"),
    [("gamma", 10, {"kernel": "rbf"}), ("degree", 5, {"kernel": "poly"}), ("nu", 0.6, {"use_nu": True})],
)
def test_a_parameter_counts_only_while_it_is_used(name, value, using):
    lesson = lesson_of(f"{MOONS}goal.{name}.min = {value}")
    assert not with_settings(lesson, **{name: value})[0]
    assert with_settings(lesson, **{name: value}, **using)[0]


@pytest.mark.parametrize(
    "start", [MOONS, "", "points = [[0, 0, 1], [1, 1, -1]]\n", 'data.name = "iris-species"\n']
)
def test_other_data_earns_nothing(start):
    lesson = lesson_of(start + NO_ERRORS)
    for other in (datasets.real_data("iris"), datasets.generate("blobs"), datasets.generate("blobs", 10)):
        assert solve(other).errors == 0
        assert judged(lesson, other) == (False, [f"step 1: {Shortcut.DATA}"])


def test_edits_keep_the_data_its_own():
    (step,) = lesson_of(MOONS + NO_ERRORS).steps
    start, every = step.document, np.arange(60)
    moved = edits.shift(start, every, (10.3, 0.7))
    edited = [moved, edits.delete(moved, [0, 7]), edits.add(moved, (0, 0), 1), standardize(start)]
    edited += [
        edits.keep(start, every[::2]),
        edits.flip(start, every),
        replace(start, column_names=("a", "b")),
    ]
    edited += [
        edits.shift(start, every[::2], (0, 9)),
        edits.place(edits.keep(start, [0, 1]), [0, 1], np.eye(2)),
    ]
    assert [step.shortcut_in(each) for each in edited] == [None] * len(edited)
    assert step.shortcut_in(replace(datasets.generate("moons", 60, seed=1), recipe=None)) is Shortcut.DATA


@pytest.mark.parametrize(
    ("goal", "counts"),
    [
        ("switch the task to **Regression**.", True),
        ("do not use Regression.", False),
        ("no regression.", False),
    ],
)
def test_a_steps_words_can_ask_for_another_task(goal, counts):
    assert with_settings(lesson_of(MOONS + NO_ERRORS, goal=goal), task="regression", epsilon=100)[0] is counts


@pytest.mark.parametrize(
    ("goal", "counts"),
    [("open **Iris**.", True), ("Import your own CSV.", True), ("open the Table, and mend the data.", False)],
)
def test_a_step_can_ask_for_other_data(goal, counts):
    assert judged(lesson_of(MOONS + NO_ERRORS, goal=goal), datasets.real_data("iris"))[0] is counts


def test_no_built_in_goal_takes_other_data():
    steps = [step for name in built_in_lessons() for step in load_lesson(name).steps if step.goal]
    assert steps and not [step.title for step in steps if asks_for_data(step.caption + step.goal.text)]
