"""A lesson as one student gets it: with that student's own points, and with keys from the solution."""

import math
from dataclasses import replace

import msgspec
import numpy as np

from svmgui.document import datasets, edits
from svmgui.document.scaling import rescale
from svmgui.document.screen import screen_of
from svmgui.document.screen_checks import trimmed
from svmgui.document.solution import solve
from svmgui.errors import UserError
from svmgui.lessons.goals import MEASURES
from svmgui.lessons.identity import digest, student_key
from svmgui.lessons.lesson import Lesson, Step, naming_step
from svmgui.lessons.progress import Attempt, Progress, parse_progress, read_progress
from svmgui.lessons.questions import NumberQuestion, Question, VectorQuestion
from svmgui.svm.arrays import Checkpoint, never_cancel
from svmgui.svm.methods.result import Status

_DRAWS = 20  # sets of points that are tried, until every question has an answer
_ROUNDING = 1e-9  # a key below this is 0


def lesson_for(lesson: Lesson, name: str = "", checkpoint: Checkpoint = never_cancel) -> Lesson:
    """The student's variant, with a value in place of each answer that names a measure. It solves steps."""
    for draw in range(_DRAWS - 1 if lesson.varies else 0):
        try:
            return _keyed(variant(lesson, name, draw), checkpoint)
        except UserError:  # such as points with no hard margin
            continue
    return _keyed(variant(lesson, name, _DRAWS - 1), checkpoint)


def parse_hand_in(
    lesson: Lesson, data: bytes, checkpoint: Checkpoint = never_cancel
) -> tuple[Lesson, Progress]:
    """The lesson as its student got it, and the work with the responses that count."""
    own = lesson_for(lesson, read_progress(data).name, checkpoint)
    progress = parse_progress(own, data)
    return own, replace(progress, attempts={at: each.counted(own) for at, each in progress.attempts.items()})


def variant(lesson: Lesson, name: str, draw: int = 0) -> Lesson:
    if not lesson.varies:
        return lesson
    seed = int(digest(student_key(name), draw)[:7], 16)
    return replace(lesson, steps=tuple(varied(step, seed) for step in lesson.steps))


def varied(step: Step, seed: int) -> Step:
    if not (variation := step.variation):
        return step
    model = step.document
    drawn = datasets.generate(variation.name, variation.size, variation.noise, seed)
    own = {name: getattr(drawn, name) for name in ("X", "labels", "held_out", "recipe")}
    document = replace(model, **own, scaling=None)
    if variation.test_share is not None:
        document = edits.hold_out(document, variation.test_share)
    if model.scaling_kind:
        document = replace(
            rescale(document, model.scaling_kind), line=model.line, typed_line=model.typed_line
        )
    screen = trimmed(replace(step.screen, bounds=screen_of(document).bounds), document)
    return replace(step, document=document, screen=screen)


def _keyed(lesson: Lesson, checkpoint: Checkpoint) -> Lesson:
    steps = []
    for number, step in enumerate(lesson.steps, 1):
        with naming_step(number):
            question = keyed_question(step, checkpoint)
        steps.append(step if question is step.question else replace(step, question=question))
    return replace(lesson, steps=tuple(steps))


def keyed_question(step: Step, checkpoint: Checkpoint = never_cancel) -> Question | None:
    """Its question, with an answer that names a measure read from the optimum of the step as it was set."""
    question = step.question
    if not (isinstance(question, NumberQuestion | VectorQuestion) and isinstance(question.answer, str)):
        return question
    solution = solve(step.document, None, checkpoint).focused(step.screen.focus)
    if isinstance(question, NumberQuestion):
        values = [MEASURES[question.answer](solution, checkpoint)]
    else:
        vector = solution.fit.w if question.answer == "w" else solution.alpha
        values = [math.nan] if vector is None or solution.status is not Status.OPTIMAL else vector.tolist()
    if not np.isfinite(values).all():
        raise UserError(f'its question asks for "{question.answer}", but its solution has no such value')
    key = tuple(0.0 if abs(value) < _ROUNDING else float(f"{value:.9g}") for value in values)
    return msgspec.structs.replace(question, answer=key[0] if isinstance(question, NumberQuestion) else key)


def meets_goal(step: Step, attempt: Attempt, checkpoint: Checkpoint = never_cancel) -> bool:
    return step.is_met(solve(attempt.document, None, checkpoint).focused(attempt.screen.focus), checkpoint)


def with_goals_checked(lesson: Lesson, progress: Progress, checkpoint: Checkpoint = never_cancel) -> Progress:
    """It solves each step whose goal is not known to be met or missed."""
    attempts = dict(progress.attempts)
    for at, each in progress.attempts.items():
        if each.met is None:
            try:
                met = meets_goal(lesson.steps[at], each, checkpoint)
            except ArithmeticError:  # numbers too large to solve
                met = False
            attempts[at] = replace(each, met=met)
    return replace(progress, attempts=attempts)
