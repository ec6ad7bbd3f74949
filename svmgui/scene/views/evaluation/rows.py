"""The views that judge a model."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from svmgui.document.document import Document
from svmgui.errors import UserError
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.results import certificate_text, sentence
from svmgui.scene.views.evaluation.assessment import Assessment
from svmgui.scene.views.evaluation.curve import curve_figure, curve_search
from svmgui.scene.views.evaluation.errors import Size, confusion_figure, residuals_figure, roc_figure
from svmgui.scene.views.evaluation.grid import map_figure, map_search
from svmgui.scene.views.evaluation.labels import scored_title
from svmgui.scene.views.evaluation.path import has_path, path_figure
from svmgui.scene.views.evaluation.settings import EvaluationSettings, ScoredSet
from svmgui.scene.views.kind import Drawing, Scene, ViewKind
from svmgui.svm.analysis.path import c_path
from svmgui.svm.analysis.validation import finished, validating
from svmgui.svm.arrays import Checkpoint
from svmgui.svm.methods.model import Model, Task


def _of_errors(draw: Callable[[Scene, Assessment, Size], Figure]) -> Callable[[Scene], Drawing]:
    def prepare(scene: Scene) -> Drawing:
        solution, evaluation, validation = scene.solution, scene.evaluation, None
        if not (solution.predictor and solution.solved):
            raise UserError(f"there are no predictions to judge: {certificate_text(solution)}")
        scored = evaluation.scored_in(solution.document)
        if scored is ScoredSet.VALIDATED:
            _, target, weights = solution.document.problem
            validation = finished(
                validating(solution.predictor, target, weights, evaluation.folds, scene.checkpoint)
            )
        if not (assessment := Assessment.of(solution, scored, validation)):
            raise UserError(validation.explanation if validation else "there are no points to judge")
        heading = sentence(f"{scored_title(scored, evaluation.folds)} error: {assessment.summary}")

        def drawing(size: Size) -> Figure:
            figure = draw(scene, assessment, size)
            return replace(figure, caption=f"{heading} {figure.caption}")

        return drawing

    return prepare


def _roc(scene: Scene, assessment: Assessment, size: Size) -> Figure:
    if not assessment.roc:
        raise UserError("a ROC curve needs points of both classes")
    return roc_figure(assessment, scene.evaluation.threshold, size, scene.theme)


def _confusion(scene: Scene, assessment: Assessment, size: Size) -> Figure:
    return confusion_figure(assessment, scene.evaluation.threshold, size, scene.theme)


def _residuals(scene: Scene, assessment: Assessment, size: Size) -> Figure:
    return residuals_figure(assessment, size, scene.theme)


@dataclass(frozen=True)
class Gradual:
    """A view's `prepare` whose work can be watched. Each result of the work has the share that is `done`."""

    work: Callable[[Document, EvaluationSettings, Checkpoint], Iterator[Any]]
    draw: Callable[[Any, Model, Size, Theme], Figure]

    def steps(self, scene: Scene) -> Iterator[float | Drawing]:
        document = scene.solution.document
        for result in self.work(document, scene.evaluation, scene.checkpoint):
            yield float(result.done)
        yield lambda size: self.draw(result, document.model, size, scene.theme)

    def __call__(self, scene: Scene) -> Drawing:
        return finished(self.steps(scene))


_PATH = Gradual(
    lambda document, _, checkpoint: c_path(document.model, *document.problem, checkpoint),
    lambda path, model, size, theme: path_figure(path, model.C, size, theme),
)


def _has_classes(document: Document) -> bool:
    return document.task is Task.CLASSES


ROWS = (
    ViewKind("confusion", "Confusion matrix", _of_errors(_confusion), _has_classes),
    ViewKind("roc", "ROC curve", _of_errors(_roc), _has_classes),
    ViewKind("residuals", "Residuals", _of_errors(_residuals), lambda document: not _has_classes(document)),
    ViewKind("curve", "Curve of errors", Gradual(curve_search, curve_figure)),
    ViewKind("path", "Path over C", _PATH, has_path),
    ViewKind("map", "Map of errors", Gradual(map_search, map_figure)),
)
