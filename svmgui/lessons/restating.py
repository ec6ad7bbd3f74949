"""Give a step another state of the window, and find out what that does to its question's answer."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec import structs

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.document.solution import Solution, solve
from svmgui.errors import UserError
from svmgui.lessons.draft import needed_controls
from svmgui.lessons.goals import MEASURES, measure_title
from svmgui.lessons.homework import keyed_question, varied
from svmgui.lessons.lesson import Step, Variation
from svmgui.lessons.questions import (
    NumberQuestion,
    PointsQuestion,
    Question,
    TextQuestion,
    VectorQuestion,
    listed,
)
from svmgui.svm.arrays import Checkpoint
from svmgui.svm.methods.result import Status
from svmgui.svm.parameters import PARAMETERS


class Doubt(NamedTuple):
    """Why a question's answer may no longer be right, and the question with the answer that follows."""

    reason: str
    mended: Question | None = None


def restated(step: Step, document: Document, screen: Screen) -> Step:
    """Controls that the teacher has not chosen follow the new model."""
    chosen = step.controls != needed_controls(step.document)
    controls = step.controls if chosen else needed_controls(document)
    step = replace(step, document=document, screen=screen, controls=controls)
    return varying(step) if step.variation else step


def varying(step: Step) -> Step:
    """The step with points that vary by student, drawn like those that it has."""
    document = step.document
    if (recipe := document.recipe) is None or len(document.column_names) != 2:
        raise UserError(
            "only a generated shape can vary by student. Choose one in Data sets, and press Replace state"
        )
    share = float(document.held_out.mean()) if document.held_out.any() else None
    variation = Variation(recipe.name, recipe.size, recipe.noise, share)
    plain = replace(document, weights=None, names=None, test_set=None)
    return varied(replace(step, document=plain, variation=variation), 0)


def doubt_about(old: Step, new: Step, checkpoint: Checkpoint) -> Doubt | None:
    """None if the answer is as right in the new state as it was in the old."""
    question = old.question
    if question is None or isinstance(question, TextQuestion):
        return None
    if isinstance(question.answer, str):
        keyed_question(new, checkpoint)  # which fails if the solution has no such value
        return None
    if old.document.same_as(new.document) and old.screen.focus == new.screen.focus:
        return None
    before, after = (solve(step.document, None, checkpoint).focused(step.screen.focus) for step in (old, new))
    if isinstance(question, PointsQuestion):
        return _about_points(question, before, after)
    if isinstance(question, NumberQuestion | VectorQuestion):
        return _about_numbers(question, before, after)
    return _unknown(question, before, after)


def _unknown(question: Question, before: Solution, after: Solution) -> Doubt | None:
    """For an answer that is nothing that can be read from the solution."""
    if before.document.same_problem(after.document):
        return None
    return Doubt(f"The points or the model are different now. Check the answer, which is {question.stated}.")


def _about_points(question: PointsQuestion, before: Solution, after: Solution) -> Doubt | None:
    if _support(before) == set(question.answer) and (support := _support(after)):
        numbers, reason = list(support), "The answer was the support vectors. They are now"
    elif moved := renumbered(question.answer, before.document, after.document):
        numbers, reason = moved, "The points have other numbers. The same points are now"
    else:
        return Doubt(f"The answer is {question.stated}, but one of these has moved or is gone.")
    if question.is_right(listed(numbers)):
        return None
    mended = structs.replace(question, answer=tuple(sorted(numbers)))
    return Doubt(f"{reason} {mended.stated}, not {question.stated}.", mended)


def _support(solution: Solution) -> set[int]:
    return set((np.flatnonzero(solution.alpha) + 1).tolist()) if solution.solved else set()


def renumbered(numbers: tuple[int, ...], old: Document, new: Document) -> list[int] | None:
    """The numbers, from 1, that these points of the old document have in the new. None if one is missing."""
    before, after = _identities(old), _identities(new)
    places: dict[object, list[int]] = {}
    for number, point in enumerate(after, 1):
        places.setdefault(point, []).append(number)
    found = []
    for number in numbers:
        if number > len(before) or not (twins := places.get(before[number - 1])):
            return None
        found.append(twins.pop(twins.index(number) if number in twins else 0))
    return found


def _identities(document: Document) -> list[object]:
    """What tells each point from the others."""
    if document.texts is not None:
        return list(document.texts)
    return [point.tobytes() for point in (document.X if document.rows is None else document.rows)]


def _about_numbers(
    question: NumberQuestion | VectorQuestion, before: Solution, after: Solution
) -> Doubt | None:
    was, now = _answers_from(before, question), _answers_from(after, question)

    def is_kept_by(answer: Question, name: str) -> bool:
        return name in now and answer.is_right(now[name].key)

    names = [name for name, answered in was.items() if question.is_right(answered.key)]
    spoiled = [name for name in names if not is_kept_by(question, name)]
    if not spoiled:  # an answer can equal a parameter by chance, but a question would hardly ask for one
        return None if set(names) - PARAMETERS.keys() else _unknown(question, before, after)
    reason = f'The answer, {question.stated}, was the value of "{measure_title(spoiled[0])}".'
    if (mended := now.get(spoiled[0])) is None:
        return Doubt(f"{reason} That has no value now.")
    # If several measures had the answer's value, only the teacher knows which one the question means.
    is_sure = all(is_kept_by(mended, name) for name in names)
    return Doubt(f"{reason} That is now {mended.stated}.", mended if is_sure else None)


def _answers_from(solution: Solution, question: NumberQuestion | VectorQuestion) -> dict[str, Question]:
    """The question with each measure of the solution as its answer."""
    answers: dict[str, object] = {}
    if isinstance(question, NumberQuestion):
        values = {name: measure(solution) for name, measure in MEASURES.items() if not measure.refits}
        answers = {name: _rounded(value) for name, value in values.items() if math.isfinite(value)}
    elif solution.status is Status.OPTIMAL:
        vectors = {"w": solution.fit.w, "alpha": solution.alpha}
        answers = {name: tuple(map(_rounded, each)) for name, each in vectors.items() if each is not None}
    return {name: structs.replace(question, answer=answer) for name, answer in answers.items()}


def _rounded(value: float) -> float:
    return float(f"{round(value, 12):.6g}")
