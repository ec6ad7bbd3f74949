"""The view that compares the model with its pins, and with other learners."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from svmgui.document.document import Document
from svmgui.document.learning import takes_learners
from svmgui.document.screen import Screen
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.views.evaluation.compare_figure import can_overlay, compare_figure, compared_models
from svmgui.scene.views.evaluation.compare_table import compare_table
from svmgui.scene.views.evaluation.learners import learner_results, learner_text, without_test_errors
from svmgui.scene.views.evaluation.overlays import OtherBoundaries
from svmgui.scene.views.evaluation.pins import fitted_pins
from svmgui.scene.views.mathematics.markup import escaped, line
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.plane.plot_context import Overlay
from svmgui.scene.views.view import Content, Plot, Scene, Size, View
from svmgui.svm.learners.registry import LEARNERS

_MIN_CAPTIONED = 380  # pixels of plot height, below which the pins' settings would take too much of the page


@dataclass(frozen=True, eq=False)
class Comparison:
    """The pinned models and the other learners, fitted."""

    others: OtherBoundaries
    figure: Figure | None = None  # for the page, if it is open and shows the pins side by side


class CompareView(View[Comparison]):
    """The pins, in a table or side by side. It lays their boundaries over the plane."""

    name, title, tip = "compare", "Compare", "Pin models to compare them"
    panel = Panel.EVALUATE
    plots = (Plot("The pinned models", with_legend=True),)
    shows_plane = True
    takes_long = True
    keywords = ("side by side", "pin a model")
    findable_controls = tuple((each.label, ("another learner",)) for each in LEARNERS.values())

    def control_needs(self, control: str, document: Document) -> str:
        return "points with classes" if control and not takes_learners(document) else ""

    def question(self, scene: Scene) -> object:
        screen, settings = scene.screen, scene.screen.evaluation
        solution = scene.solution if screen.learners else None
        if scene.room is None:
            return screen.pins, screen.learners, solution
        look = (screen.plane, settings.side_by_side, scene.theme, scene.room)
        return screen.pins, screen.learners, solution, scene.solution, look

    def compute(self, scene: Scene) -> Iterator[Comparison]:
        others = OtherBoundaries(fitted_pins(scene), learner_results(scene))
        yield Comparison(others, _page_figure(others, scene))

    def draw(self, result: Comparison, scene: Scene) -> Content:
        """A table, where the plane already shows the boundaries."""
        if figure := result.figure:

            def drawing(size: Size) -> Figure:
                learners = "\n".join(map(learner_text, result.others.learners))
                settings = figure.caption if size[1] > _MIN_CAPTIONED * scene.theme.scale else learners
                return replace(figure, axes=None, caption=settings)

            return Content(drawings=[drawing])
        hint = (
            "The plane shows each pinned model."
            if result.others.pins
            else "Pin this model, then change its settings or its points."
        )
        table = compare_table(compared_models(result.others, scene), scene.theme, result.others.learners)
        return Content(table + line(escaped(hint)), [None])

    def draw_on_paper(self, result: Comparison, scene: Scene) -> Content:
        return Content(drawings=[partial(compare_figure, result.others, scene)])

    def draws_on_plane(self, screen: Screen, document: Document) -> bool:
        return bool(screen.learners) or (bool(screen.pins) and not screen.evaluation.side_by_side)

    def overlay(self, result: Comparison, scene: Scene) -> Overlay:
        others = result.others
        if scene.hides_test_error:
            others = replace(others, learners=without_test_errors(others.learners))
        return replace(others, pins=()) if scene.screen.evaluation.side_by_side else others


def _page_figure(others: OtherBoundaries, scene: Scene) -> Figure | None:
    """The pins side by side, unless they lie over the plane. It is too slow for the window's thread."""
    screen = scene.screen
    on_plane = can_overlay(scene.solution.document, screen) and not screen.evaluation.side_by_side
    if scene.room is None or on_plane or not others.pins:
        return None
    return compare_figure(others, scene, scene.room)
