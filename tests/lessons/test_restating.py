"""Giving a step another state."""

from dataclasses import replace

import numpy as np
import pytest

from svmgui.document import datasets, edits
from svmgui.document.scaling import rescale
from svmgui.document.screen import screen_of
from svmgui.errors import UserError
from svmgui.lessons.homework import lesson_for
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.questions import ChoiceQuestion, NumberQuestion, PointsQuestion
from svmgui.lessons.restating import doubt_about, varying
from svmgui.lessons.toml_format import dump_lesson, parse_lesson
from svmgui.svm.arrays import never_cancel
from svmgui.svm.scaling import STANDARD
from tests.samples import set_a


def doubt_after_moving(question, point, to):
    document = set_a()
    step, X = Step("", "", document, screen_of(document), question=question), document.X.copy()
    X[point - 1] = to
    return doubt_about(step, replace(step, document=replace(document, X=X)), never_cancel)


def test_an_answer_that_was_the_support_vectors_follows_them():
    doubt = doubt_after_moving(PointsQuestion(text="Which?", answer=(1, 4)), 2, (2, 2))
    assert doubt.mended.answer == (2, 4)


@pytest.mark.parametrize(
    "question",
    [
        PointsQuestion(text="Which?", answer=(2,)),
        NumberQuestion(text="How far?", answer=17.5),
        ChoiceQuestion(text="Which?", choices=("This", "That"), answer=1),
    ],
)
def test_an_answer_that_cannot_be_worked_out_is_left_to_the_teacher(question):
    doubt = doubt_after_moving(question, 2, (2, 2))
    assert question.stated in doubt.reason and doubt.mended is None


def test_an_answer_from_the_solution_needs_a_solution():
    question = NumberQuestion(text="How wide?", answer="margin")
    assert doubt_after_moving(question, 2, (2, 2)) is None
    with pytest.raises(UserError, match="no such value"):
        doubt_after_moving(question, 2, (0, 0))


def test_scaled_and_held_out_points_vary_alike_in_the_editor_and_from_the_file():
    document = rescale(edits.hold_out(datasets.generate("moons", 40, seed=5), 0.25), STANDARD)
    lesson = Lesson("Moons", (varying(Step("", "", document, screen_of(document))),))
    ours, theirs = (
        lesson_for(each, "A student").steps[0].document
        for each in (lesson, parse_lesson(dump_lesson(lesson).decode()))
    )
    assert np.allclose(ours.X, theirs.X) and ours.held_out.sum() == theirs.held_out.sum() == 10
