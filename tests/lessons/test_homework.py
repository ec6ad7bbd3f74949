"""Variants, keys from the solution, and progress that outlives changes to its lesson."""

import json
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest
from sklearn.svm import SVC

from svmgui.document import edits
from svmgui.errors import UserError
from svmgui.lessons.homework import lesson_for, parse_hand_in, with_goals_checked
from svmgui.lessons.identity import edition_in_release_2
from svmgui.lessons.lesson import Counts, Feedback
from svmgui.lessons.library import built_in_lessons, load_lesson
from svmgui.lessons.marking import checked
from svmgui.lessons.progress import Attempt, Progress, dump_progress, parse_progress, within_locks
from svmgui.lessons.questions import NumberQuestion
from svmgui.lessons.toml_format import dump_lesson, parse_lesson

FIXTURES = Path(__file__).parents[1] / "fixtures"
HOMEWORK, EXERCISE = (load_lesson(str(FIXTURES / name)) for name in ("homework.toml", "lesson_v2.toml"))
FIRST = EXERCISE.steps[0]
SOLVED = Attempt(edits.configure(FIRST.document, C=0.02), FIRST.screen, "B", met=True)
WORK = dump_progress(EXERCISE, Progress({0: SOLVED, 1: Attempt(EXERCISE.steps[1].document, response="1/4")}))


def changed(lesson, at, **changes):
    steps = list(lesson.steps)
    steps[at] = replace(steps[at], **changes)
    return replace(lesson, steps=tuple(steps))


def asking(lesson, at, **changes):
    return changed(lesson, at, question=msgspec.structs.replace(lesson.steps[at].question, **changes))


def score(lesson, data):
    """The window's, which must also be the teacher's."""
    shown = with_goals_checked(lesson, within_locks(lesson, parse_progress(lesson, data))).score(lesson)
    assert checked(*parse_hand_in(lesson, data))[0].score(lesson) == shown
    return shown


def test_a_variant_goes_by_the_name_but_not_by_its_case_or_spacing():
    zoe, again, other = (lesson_for(HOMEWORK, name) for name in ("Zoë Li", " ZOE\u0308  li", "Zoe Li"))
    assert zoe.steps[0].document.same_as(again.steps[0].document)
    assert zoe.steps[0].question.answer != other.steps[0].question.answer
    assert all(np.array_equal(step.document.X, zoe.steps[0].document.X) for step in zoe.steps)
    assert [step.document.settings for step in zoe.steps] == [
        step.document.settings for step in HOMEWORK.steps
    ]


def test_keys_are_those_of_the_optimum():
    margin, vector, _ = lesson_for(asking(HOMEWORK, 0, answer="b"), "A").steps
    X, labels = margin.document.X, margin.document.labels
    reference = SVC(kernel="linear", C=1e8, tol=1e-9).fit(X, 1 - 2 * labels)
    assert vector.question.answer == pytest.approx(reference.coef_[0], abs=1e-4)
    assert margin.question.answer == pytest.approx(reference.intercept_[0], abs=1e-4)


def test_every_student_gets_points_that_have_an_answer():
    text = (FIXTURES / "homework.toml").read_text(encoding="utf-8")
    lesson = parse_lesson(text.replace('"blobs", size = 12', '"overlap", size = 8'))
    assert all(lesson_for(lesson, name).steps[0].question.answer > 0 for name in "abcdefgh")
    with pytest.raises(UserError, match=r'step 2: .* "w", but its solution has no such value'):
        lesson_for(changed(HOMEWORK, 1, document=edits.configure(HOMEWORK.steps[1].document, kernel="rbf")))


def test_a_saved_lesson_gives_the_same_variant():
    before, after = (
        lesson_for(each, "A") for each in (HOMEWORK, parse_lesson(dump_lesson(HOMEWORK).decode()))
    )
    assert [step.question for step in before.steps] == [step.question for step in after.steps]


def test_a_file_of_version_2_is_marked_on_every_machine():
    lesson, progress = parse_hand_in(HOMEWORK, (FIXTURES / "progress_v2.json").read_bytes())
    margin, vector, soft = progress.attempts.values()
    assert (margin.first, vector.draft, soft.response) == ("7", "1, ", "A low C\nwidens the street.")
    assert checked(lesson, progress)[0].score(lesson) == 3 and not progress.aside


def test_work_follows_its_step_through_typos_and_moves():
    mended = replace(asking(EXERCISE, 1, text=EXERCISE.steps[1].question.text + "!"), title="An exercize")
    moved = replace(mended, steps=mended.steps[::-1])
    assert [score(lesson, WORK) for lesson in (EXERCISE, mended, moved)] == [3, 3, 3]
    assert json.loads(WORK)["version"] == 1


def test_a_changed_key_goal_or_points_keep_no_false_tick():
    harder = replace(FIRST.goal, ranges=(("margin", 1e3, 1e4),))
    closer = replace(FIRST.document, X=FIRST.document.X / 1e3, settings=FIRST.document.settings)
    assert score(asking(EXERCISE, 1, answer=0.5), WORK) == 2
    assert score(changed(EXERCISE, 0, goal=harder), WORK) == 2
    assert parse_progress(changed(EXERCISE, 0, document=closer), WORK).attempts[0].met is None


def test_work_on_a_removed_step_earns_nothing_and_comes_back_with_it():
    shorter = replace(EXERCISE, steps=EXERCISE.steps[1:])
    kept = dump_progress(shorter, parse_progress(shorter, WORK))
    assert (score(shorter, kept), score(EXERCISE, kept)) == (1, 3)


def test_lessons_with_other_ids_share_nothing():
    data = dump_progress(replace(EXERCISE, id="one"), Progress({0: SOLVED}))
    assert score(replace(EXERCISE, id="one", title="Renamed"), data) == 2
    with pytest.raises(UserError, match="another lesson"):
        parse_progress(replace(EXERCISE, id="two"), data)


@pytest.mark.parametrize(
    "name", [name for name in built_in_lessons() if edition_in_release_2(load_lesson(name))]
)
def test_work_from_release_2_goes_to_the_built_in_step_with_its_number_as_id(name):
    lesson = load_lesson(name)
    steps = [{"step": number, "response": str(number)} for number in range(1, 8)]
    about = {"format": "svmgui-progress", "version": 1, "lesson": "Its old title", "name": "", "at": 1}
    data = json.dumps(about | {"edition": edition_in_release_2(lesson), "steps": steps})
    progress = parse_progress(lesson, data.encode())
    assert all(lesson.steps[at].id == each.response for at, each in progress.attempts.items())
    assert len(progress.attempts) == sum(step.id.isdecimal() for step in lesson.steps)
    assert len(progress.attempts) + len(progress.aside) == len(steps)


@pytest.mark.parametrize(("tries", "marks"), [(["1", "1/4"], 0), (["1/4", "1"], 1), (["one", "1/4"], 1)])
def test_only_the_first_readable_try_counts(tries, marks):
    lesson = replace(EXERCISE, counts=Counts.FIRST)
    attempt = Attempt.untouched(lesson.steps[1])
    for response in tries:
        attempt = attempt.with_response(lesson.steps[1], response)
    assert score(lesson, dump_progress(lesson, Progress({1: attempt}))) == marks


def test_with_feedback_held_back_a_file_does_not_tell_right_from_wrong():
    lesson = replace(EXERCISE, feedback=Feedback.LATER)
    right, wrong = (dump_progress(lesson, Progress({0: replace(SOLVED, met=met)})) for met in (True, False))
    assert right == wrong and score(lesson, right) == 2


@pytest.mark.parametrize(
    ("value", "tolerance", "stated"),
    [(0.770991377, None, "0.771"), (-12345.0, None, "−12345"), (1.41421356, 1e-5, "1.414214"), (0.0, 0, "0")],
)
def test_a_stated_answer_is_short_and_still_right(value, tolerance, stated):
    question = NumberQuestion(text="?", answer=value, tolerance=tolerance)
    assert question.stated == stated and question.is_right(stated)
