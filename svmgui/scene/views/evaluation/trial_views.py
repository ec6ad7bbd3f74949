"""The views that repeat the fit on other samples."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from svmgui.document.document import Document
from svmgui.document.samples import samples_for
from svmgui.document.screen import Screen
from svmgui.document.trials import Trials, learning_curve, repeated
from svmgui.scene.drawing.shapes import Shape, Stroke
from svmgui.scene.drawing.theme import translucent
from svmgui.scene.text.words import counted
from svmgui.scene.views.evaluation.boundaries import boundary_in
from svmgui.scene.views.evaluation.range_views import SamePoints
from svmgui.scene.views.evaluation.trial_figures import histogram_figure, learning_curve_figure
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.plane.fields import DRAFT
from svmgui.scene.views.plane.plot_context import Overlay, PlotContext
from svmgui.scene.views.view import Content, Plot, Scene, View

_MEASURES = ("error", "test_error", "against_error", "support_vectors")
_TITLES = ("training_error", *_MEASURES[1:])


@dataclass(frozen=True)
class TrialBoundaries:
    """The boundaries of the first trials, as hairlines."""

    trials: Trials

    def __call__(self, context: PlotContext) -> list[Shape]:
        current = self.trials.samples.document.same_problem(context.solution.document)
        coarse, solutions = replace(context, detail=DRAFT), self.trials.solutions
        lines = [line for each in solutions for line in boundary_in(coarse, each)]
        if not lines:
            return []
        stroke = Stroke(lines, translucent(context.theme.heat, 0.5 if current else 0.25), 1.1)
        context.legend.append((stroke, counted(len(solutions), "trial") if current else "updating…"))
        return [stroke]


class SamplingView(View[Trials]):
    """A view of the model's errors on many other samples."""

    panel = Panel.EVALUATE
    tab = "Trials"
    takes_long = True
    has_numbers = True
    waits_for_fit = False

    def question(self, scene: Scene) -> object:
        document = scene.document
        return SamePoints(document), document.settings, document.recipe, scene.screen.evaluation.trials

    def progress(self, result: Trials) -> float:
        return result.done


class TrialsView(SamplingView):
    """A histogram of the test errors. While its page is open, it lays boundaries over the plane."""

    name, title, tip = "trials", "Repeated trials", "Fit the model to many other samples"
    plots = (Plot("The test errors of the trials", with_axes=True, with_legend=True),)
    keywords = (
        "resample",
        "bootstrap",
        "variance",
        "experiment",
        "Monte Carlo",
        "random splits",
        "histogram",
    )

    def compute(self, scene: Scene) -> Iterator[Trials]:
        return repeated(samples_for(scene.document), scene.screen.evaluation.trials, scene.checkpoint)

    def draw(self, result: Trials, scene: Scene) -> Content:
        return Content(drawings=[partial(histogram_figure, result, theme=scene.theme)])

    def numbers(self, result: Trials) -> list[list[object]]:
        rows: list[list[object]] = [
            [number, trial.size, *(getattr(trial, name) for name in _MEASURES), trial.status]
            for number, trial in enumerate(result.trials, 1)
        ]
        return [["trial", "size", *_TITLES, "status"], *rows]

    def draws_on_plane(self, screen: Screen, document: Document) -> bool:
        return screen.page == self.name

    def overlay(self, result: Trials, scene: Scene) -> Overlay | None:
        return TrialBoundaries(result) if result.solutions else None


class LearningCurveView(SamplingView):
    """The mean training and test errors against the number of training points."""

    name, title, tip = "learning", "Learning curve", "The errors against the number of training points"
    plots = (Plot("The errors against the number of points", with_axes=True, with_legend=True),)
    keywords = ("sample size", "more data", "generalization")

    def compute(self, scene: Scene) -> Iterator[Trials]:
        return learning_curve(samples_for(scene.document), scene.screen.evaluation.trials, scene.checkpoint)

    def draw(self, result: Trials, scene: Scene) -> Content:
        return Content(drawings=[partial(learning_curve_figure, result, theme=scene.theme)])

    def numbers(self, result: Trials) -> list[list[object]]:
        rows: list[list[object]] = [
            [size, *map(group.mean, _MEASURES), len(group.certified), group.failures.total()]
            for size, group in result.by_size.items()
        ]
        return [["size", *_TITLES, "certified", "not_certified"], *rows]
