"""Other learners beside the SVM: their boundaries on the plane, and their words."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from svmgui.document.learning import LearnerResult, learner_C, learner_result, takes_learners
from svmgui.scene.drawing.shapes import Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.fractions import written_vector
from svmgui.scene.text.results import sentence
from svmgui.scene.text.words import number, tidy
from svmgui.scene.views.evaluation.boundaries import same_units, shares_axes
from svmgui.scene.views.evaluation.labels import rate
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.scene.views.space.subject import whose
from svmgui.scene.views.view import Scene
from svmgui.svm.arrays import Array
from svmgui.svm.learners.learner import Learner
from svmgui.svm.learners.registry import LEARNERS

_DASHES = (20, 1.5, 9, 4)  # none is a pin's, so that they differ without colour too
_MAX_DETAILED = 2  # learners; with more, the legend has room for only one number each


def dash_of(learner: Learner) -> float:
    return _DASHES[list(LEARNERS).index(learner.name) % len(_DASHES)]


def chosen_learners(scene: Scene) -> list[Learner]:
    if not takes_learners(scene.solution.document):
        return []
    return [learner for name, learner in LEARNERS.items() if name in scene.screen.learners]


def learner_results(scene: Scene) -> tuple[LearnerResult, ...]:
    return tuple(learner_result(scene.solution, each, scene.checkpoint) for each in chosen_learners(scene))


def without_test_errors(results: Sequence[LearnerResult]) -> tuple[LearnerResult, ...]:
    return tuple(replace(each, test_error=math.nan) for each in results)


def errors_text(result: LearnerResult) -> str:
    task = result.solution.document.task
    test = "" if math.isnan(result.test_error) else f", test {rate(task, result.test_error)}"
    return f"{task.error_name} {rate(task, result.error)}{test}"


def details_text(result: LearnerResult) -> str:
    """Its C, its w and b, and how its training ended; or why it has no result."""
    trained, solution = result.trained, result.solution
    if trained is None:
        assert result.refusal
        return sentence(result.refusal)
    numbers = [f"C = {number(learner_C(solution))}"] if result.learner.uses_C else []
    if trained.kernel.linear and (w := trained.w) is not None:
        numbers.append(f"w = {written_vector(w * (np.abs(w) > 1e-12 * np.abs(w).max()), 3, None)}")
    numbers.append(f"b = {number(tidy(trained.b))}")
    return f"{whose(solution)}{', '.join(numbers)}. {trained.note}".rstrip()


def learner_text(result: LearnerResult) -> str:
    """All of it, as a line of a caption."""
    errors = f"{errors_text(result)}. " if result.trained else ""
    return f"{result.learner.label}: {errors}{details_text(result)}"


def learner_stroke(learner: Learner, lines: Sequence[Array], theme: Theme) -> Stroke:
    return Stroke(lines, theme.rival, 2.2, dash_of(learner))


def learner_boundaries(context: PlotContext, results: Sequence[LearnerResult]) -> list[Shape]:
    """Their lines over the plane. Their errors go into its legend."""
    shapes: list[Shape] = []
    for at, result in enumerate(results if context.revealed else ()):
        lines, name = [], result.learner.label
        if result.trained and _has_same_inputs(context, result):
            lines = context.level_lines(partial(result.trained.values, checkpoint=context.checkpoint))
        stroke = learner_stroke(result.learner, lines, context.theme)
        context.labeller.along(lines, name, context.theme.rival, (0.2 + 0.2 * at, 0.2 if at % 2 else 0.8))
        outcome = _outcome(context, result, bool(lines), brief=len(results) > _MAX_DETAILED)
        context.legend.append((stroke, f"{name}: {outcome}"))
        shapes.append(stroke)
    return shapes


def _has_same_inputs(context: PlotContext, result: LearnerResult) -> bool:
    """The result can be older than the picture."""
    now, then = context.solution.document, result.solution.document
    return context.projection.reads_as(then) and shares_axes(now, then) and same_units(now, then)


def _outcome(context: PlotContext, result: LearnerResult, drawn: bool, brief: bool) -> str:
    now, then = context.solution, result.solution
    if now.focus != then.focus or not now.document.same_problem(then.document):
        return "updating…"
    if result.trained is None:
        return "no result (see Compare)"
    if brief:
        task = now.document.task
        if math.isnan(result.test_error):
            return rate(task, result.error)
        return f"test {rate(task, result.test_error)}"
    remarks = [] if result.trained.finished else ["stopped at its limit"]
    remarks += [] if drawn else ["no line in this view"]
    return errors_text(result) + (f" ({', '.join(remarks)})" if remarks else "")
