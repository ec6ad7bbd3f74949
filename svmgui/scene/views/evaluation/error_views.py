"""The views of a model's errors: the page, and each of its figures alone."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from svmgui.document.caveats import held_out_caveats, validation_caveats
from svmgui.document.document import Document
from svmgui.document.evaluation import ScoredSet
from svmgui.document.screen import Screen
from svmgui.errors import UserError
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.text.results import certificate_text, sentence
from svmgui.scene.text.words import counted
from svmgui.scene.views.evaluation.assessment import Assessment
from svmgui.scene.views.evaluation.errors import confusion_figure, residuals_figure, roc_figure
from svmgui.scene.views.evaluation.labels import failure
from svmgui.scene.views.evaluation.notes import noted
from svmgui.scene.views.evaluation.overlays import Threshold
from svmgui.scene.views.evaluation.report import ErrorReport, error_reports, scored_set
from svmgui.scene.views.mathematics.markup import escaped, line, table, table_row
from svmgui.scene.views.notices import notice_of
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.plane.plot_context import Overlay
from svmgui.scene.views.view import Content, Drawing, Plot, Scene, Size, View

_MAX_LIVE_POINTS = 400
_NO_ROC = "a ROC curve needs points of both classes"


class ErrorsView(View[ErrorReport]):
    """The three errors, and where the chosen ones are. It lays a moved threshold over the plane."""

    name, title, tip = (
        "errors",
        "Errors and ROC",
        "Training, test and cross-validated errors, and where they are",
    )
    panel = Panel.EVALUATE
    plots = (
        Plot("The confusion matrix; click a cell to select its points"),
        Plot("The ROC curve, whose threshold can be dragged; or the residuals", with_axes=True),
    )
    takes_long = True
    keywords = (
        "ROC curve",
        "ROC",
        "AUC",
        "confusion matrix",
        "accuracy",
        "baseline",
        "precision",
        "recall",
        "cross-validation",
        "test error",
        "residuals",
        "threshold",
        "leave-one-out",
    )
    findable_controls = (("Hold out", ("train/test split", "test set", "holdout")), ("Folds", ("k-fold",)))

    def question(self, scene: Scene) -> object:
        return scene.solution, scene.screen.evaluation.folds, _waits_for_release(scene)

    def compute(self, scene: Scene) -> Iterator[ErrorReport]:
        solution = scene.solution
        if not solution.solved:
            notice = notice_of(solution)
            raise UserError(notice.text if notice else certificate_text(solution))
        reports = error_reports(solution, scene.screen.evaluation.folds, scene.checkpoint)
        return islice(reports, 1) if _waits_for_release(scene) else reports

    def progress(self, result: ErrorReport) -> float:
        return result.done

    def draw(self, result: ErrorReport, scene: Scene) -> Content:
        settings, theme = scene.screen.evaluation, scene.theme
        assessment, has_classes = result.chosen(settings), bool(result.solution.document.class_names)
        if assessment is None:
            why = "" if result.validation is None else sentence(result.validation.explanation)
            return Content(drawings=[_blank("") if has_classes else None, _blank(why)])
        notes = list(_notes(result, assessment))
        if not has_classes:
            return Content(drawings=[None, noted(partial(residuals_figure, assessment, theme=theme), notes)])
        matrix = partial(confusion_figure, assessment, settings.threshold, theme=theme)
        curve = partial(roc_figure, assessment, settings.threshold, theme=theme)
        return Content(
            drawings=[matrix, noted(curve if assessment.roc else _blank(sentence(_NO_ROC)), notes)]
        )

    def draw_on_paper(self, result: ErrorReport, scene: Scene) -> Content:
        chosen = scored_set(scene.screen.evaluation, result.solution.document)
        rows = (
            table_row([f"{result.title(scored)} error", escaped(result.summary(scored))])
            for scored in ScoredSet
        )
        text = table(rows) + line(f"Shown below: the {result.title(chosen).lower()} error.")
        return replace(self.draw(result, scene), text=text)

    def draws_on_plane(self, screen: Screen, document: Document) -> bool:
        return screen.page == self.name and screen.evaluation.threshold != 0

    def overlay(self, result: ErrorReport, scene: Scene) -> Overlay | None:
        assessment = result.chosen(scene.screen.evaluation)
        return Threshold(scene.screen.evaluation.threshold) if assessment and assessment.roc else None


def _waits_for_release(scene: Scene) -> bool:
    """Whether cross-validation is put off, so that the other two errors can follow a drag."""
    return scene.in_gesture and len(scene.document) > _MAX_LIVE_POINTS


def _blank(caption: str) -> Drawing:
    return lambda size: Figure((0, 1, 0, 1), caption=caption)


def _caveats(report: ErrorReport) -> list[str]:
    document, validation = report.solution.document, report.validation
    return held_out_caveats(document) + (
        [] if validation is None else validation_caveats(document, validation)
    )


def _notes(report: ErrorReport, assessment: Assessment) -> Iterator[str]:
    if report.solution.document.class_names:
        yield f"Always guessing the commonest class is wrong on {assessment.baseline_error:.1%}."
    if count := assessment.scores.boundary_count:
        yield f"At {counted(count, 'point')} on the boundary f = 0, which predicts −1."
    yield from _caveats(report)
    validation = report.validation
    if validation is not None and validation.bound is not None:
        share = validation.bound / len(validation)
        yield f"Leave-one-out errors ≤ {counted(validation.bound, 'support vector')} ({share:.1%})."


class ErrorFigureView(View[ErrorReport]):
    """One figure of the page Errors, for export, with the error in its caption."""

    def applies(self, document: Document) -> bool:
        return bool(document.class_names)

    def question(self, scene: Scene) -> object:
        return scene.solution, scene.screen.evaluation.folds, scene.screen.evaluation.scored

    def compute(self, scene: Scene) -> Iterator[ErrorReport]:
        solution, settings = scene.solution, scene.screen.evaluation
        if not solution.solved:
            raise UserError(f"there are no predictions to judge: {certificate_text(solution)}")
        for report in error_reports(solution, settings.folds, scene.checkpoint):
            if assessment := report.chosen(settings):
                self.check(assessment)
                yield replace(report, done=1.0)
                return
            if report.validation is None:
                yield report
        raise UserError(
            report.validation.explanation if report.validation else "there are no points to judge"
        )

    def check(self, assessment: Assessment) -> None:
        """Refuse an assessment that has no such figure."""

    def progress(self, result: ErrorReport) -> float:
        return result.done

    @abstractmethod
    def figure(self, assessment: Assessment, scene: Scene, size: Size) -> Figure: ...

    def draw(self, result: ErrorReport, scene: Scene) -> Content:
        assessment = result.chosen(scene.screen.evaluation)
        if assessment is None:
            return Content(drawings=[None])
        title = result.title(scored_set(scene.screen.evaluation, result.solution.document))
        heading = f"{title} error: {assessment.summary}"
        if result.validation is not None and (doubt := failure(result.validation.status)):
            heading += f" ({doubt})"

        def drawing(size: Size) -> Figure:
            figure = self.figure(assessment, scene, size)
            return replace(figure, caption=f"{heading}. {figure.caption}")

        return Content(drawings=[noted(drawing, _caveats(result))])


class ConfusionView(ErrorFigureView):
    """How many points of each class were taken for each class."""

    name, title = "confusion", "Confusion matrix"
    plots = (Plot("The confusion matrix"),)

    def figure(self, assessment: Assessment, scene: Scene, size: Size) -> Figure:
        return confusion_figure(assessment, scene.screen.evaluation.threshold, size, scene.theme)


class RocView(ErrorFigureView):
    """The true against the false positive rate, for every threshold."""

    name, title = "roc", "ROC curve"
    plots = (Plot("The ROC curve", with_axes=True),)

    def check(self, assessment: Assessment) -> None:
        if not assessment.roc:
            raise UserError(_NO_ROC)

    def figure(self, assessment: Assessment, scene: Scene, size: Size) -> Figure:
        return roc_figure(assessment, scene.screen.evaluation.threshold, size, scene.theme)


class ResidualsView(ErrorFigureView):
    """How far each point is off, where there are no classes."""

    name, title = "residuals", "Residuals"
    plots = (Plot("The residuals", with_axes=True),)

    def applies(self, document: Document) -> bool:
        return not document.class_names

    def figure(self, assessment: Assessment, scene: Scene, size: Size) -> Figure:
        return residuals_figure(assessment, size, scene.theme)
