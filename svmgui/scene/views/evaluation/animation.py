"""The frames of a recording: the plane for each of some documents, under its errors."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from svmgui.document.document import Document
from svmgui.document.solution import Solution, solve
from svmgui.errors import UserError
from svmgui.scene.drawing.shapes import Figure, Label
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.text.results import certificate_text
from svmgui.scene.text.settings import settings_text, values_text
from svmgui.scene.views.evaluation.labels import failure, folds_title, rate
from svmgui.scene.views.evaluation.ranges import with_values
from svmgui.scene.views.plane.views import plane_drawing
from svmgui.scene.views.view import Drawing, Scene, Size
from svmgui.svm.analysis.validation import validating
from svmgui.svm.methods.result import Status
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.progress import finished
from svmgui.svm.ranges import Range

MAX_FRAMES = 150  # at 800 × 600, a few megabytes
SWEEP_FRAMES = 41
_SWEEP_SECONDS = 7.0
_HEADLINE = 1.5  # text size: it must be legible on a slide


class Shot(NamedTuple):
    """One frame of a recording: a document, and how long it is shown."""

    document: Document
    seconds: float


def check_sweepable(name: str, document: Document) -> None:
    if name not in (names := document.model.parameters):
        raise UserError(f"this model has no {name} to sweep; it has {', '.join(names)}")


def sweep(document: Document, span: Range, frames: int = SWEEP_FRAMES) -> list[Shot]:
    check_sweepable(span.name, document)
    values = span.values(frames)
    return [Shot(with_values(document, {span.name: value}), _SWEEP_SECONDS / len(values)) for value in values]


def drawings(scene: Scene, shots: list[Shot]) -> Iterator[Drawing]:
    """The parameters that change are in each frame's headline, and the others in its caption."""
    models, solution = [shot.document.model for shot in shots], scene.solution
    changing = [
        name
        for name in PARAMETERS
        if len({each.value(name) for each in models if name in each.parameters}) > 1
    ]
    for document, _ in shots:
        start = None if solution.status is Status.STATIONARY else solution
        solution = solve(document, start, scene.checkpoint).focused(scene.screen.focus)
        values = {name: document.model.value(name) for name in changing if name in document.model.parameters}
        parts = [
            values_text(values),
            *(_errors(solution, scene) if scene.screen.revealed else ()),
        ]
        frame = replace(
            scene, solution=solution, extras=replace(scene.extras, ghost=None), newer_document=None
        )
        yield partial(
            _frame,
            plane_drawing(frame),
            scene.theme,
            "     ".join(filter(None, parts)),
            settings_text(document, changing),
        )


def _errors(solution: Solution, scene: Scene) -> list[str]:
    """On the training points, and on the test points or else by cross-validation."""
    document, task, folds = solution.document, solution.document.task, scene.screen.evaluation.folds
    if not (solution.predictor and solution.solved):
        return [certificate_text(solution)]
    if document.held_out.any():
        unseen = f"test {rate(task, solution.test_error)}"
    else:
        result = finished(
            validating(
                solution.predictor,
                *document.problem[1:],
                folds,
                scene.checkpoint,
                scaling=document.scaling_kind,
                divisors=document.divisors,
            )
        )
        unseen = f"{folds_title(folds)} {rate(task, math.nan if failure(result.status) else result.error)}"
    return [f"training {task.error_name} {rate(task, solution.error)}", unseen, failure(solution.status)]


def _frame(plane: Drawing, theme: Theme, headline: str, caption: str, size: Size) -> Figure:
    figure = plane(size)
    (left, _, _, top), backing = figure.bounds, translucent(theme.paper, 0.9)
    label = Label((left, top), headline, theme.ink, (0, 0), (6, 5), backing, size=_HEADLINE)
    return replace(figure, shapes=[*figure.shapes, label] if headline else figure.shapes, caption=caption)
