"""The view that compares the model with its pins, and with itself on other samples."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakKeyDictionary

from svmgui.document.datasets import SHAPES
from svmgui.document.document import Document
from svmgui.document.learning import takes_learners
from svmgui.document.resampling import RESAMPLES, recipe_of, resampled
from svmgui.document.screen import Screen
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.views.evaluation.compare_figure import can_overlay, compare_figure, compared_models
from svmgui.scene.views.evaluation.compare_table import compare_table
from svmgui.scene.views.evaluation.learners import learner_results, learner_text, without_test_errors
from svmgui.scene.views.evaluation.overlays import OtherBoundaries, Resamples
from svmgui.scene.views.evaluation.pins import fitted_pins
from svmgui.scene.views.mathematics.markup import escaped, line
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.plane.plot_context import Overlay
from svmgui.scene.views.view import Content, Plot, Scene, Size, View
from svmgui.svm.learners.registry import LEARNERS
from svmgui.svm.methods.predictor import Predictor

_MIN_CAPTIONED = 380  # pixels of plot height, below which the pins' settings would take too much of the page
# Those of the last fit only, so that a new size or a new pin does not fit them all again.
_RESAMPLES: WeakKeyDictionary[Predictor, Resamples] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Comparison:
    """The other models, as far as they have been fitted."""

    others: OtherBoundaries
    resampling_text: str = ""  # where the samples come from
    figure: Figure | None = None  # for the page, if it is open and shows the pins side by side
    done: float = 1.0


class CompareView(View[Comparison]):
    """The pins, in a table or side by side. It lays their boundaries, and resamples', over the plane."""

    name, title, tip = "compare", "Compare", "Pin models to compare them, and resample the points"
    panel = Panel.EVALUATE
    plots = (Plot("The pinned models", with_legend=True),)
    shows_plane = True
    takes_long = True
    keywords = ("side by side", "pin a model", "bootstrap", "resample", "variance")
    findable_controls = tuple((each.label, ("another learner",)) for each in LEARNERS.values())

    def control_needs(self, control: str, document: Document) -> str:
        return "points with classes" if control and not takes_learners(document) else ""

    def question(self, scene: Scene) -> object:
        screen, settings = scene.screen, scene.screen.evaluation
        solution = scene.solution if settings.resampling or screen.learners else None
        if scene.room is None:
            return screen.pins, screen.learners, solution
        look = (screen.plane, settings.side_by_side, scene.theme, scene.room)
        return screen.pins, screen.learners, solution, scene.solution, look

    def compute(self, scene: Scene) -> Iterator[Comparison]:
        pins, text = fitted_pins(scene), ""
        others = OtherBoundaries(pins, None, learner_results(scene))
        if scene.screen.evaluation.resampling:
            text = _resampling_text(scene.solution.document)
            figure = None
            for resamples in _resampling(scene):
                others, share = replace(others, resamples=resamples), len(resamples.solutions) / RESAMPLES
                if share < 1:
                    figure = figure or _page_figure(others, scene)
                    yield Comparison(others, text, figure, share)
        yield Comparison(others, text, _page_figure(others, scene))

    def progress(self, result: Comparison) -> float:
        return result.done

    def draw(self, result: Comparison, scene: Scene) -> Content:
        """A table, where the plane already shows the boundaries."""
        if figure := result.figure:

            def drawing(size: Size) -> Figure:
                learners = "\n".join(map(learner_text, result.others.learners))
                settings = figure.caption if size[1] > _MIN_CAPTIONED * scene.theme.scale else learners
                return replace(figure, axes=None, caption=result.resampling_text or settings)

            return Content(drawings=[drawing])
        hint = (
            "The plane shows each pinned model."
            if result.others.pins
            else "Pin this model, then change its settings or its points."
        )
        notes = "".join(line(escaped(note)) for note in (hint, result.resampling_text) if note)
        return Content(
            compare_table(compared_models(result.others, scene), scene.theme, result.others.learners) + notes,
            [None],
        )

    def draw_on_paper(self, result: Comparison, scene: Scene) -> Content:
        return Content(drawings=[partial(compare_figure, result.others, scene, note=result.resampling_text)])

    def draws_on_plane(self, screen: Screen, document: Document) -> bool:
        return (
            bool(screen.learners)
            or screen.evaluation.resampling
            or (bool(screen.pins) and not screen.evaluation.side_by_side)
        )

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


def _resampling(scene: Scene) -> Iterator[Resamples]:
    document, predictor = scene.solution.document, scene.solution.predictor
    if not (predictor and scene.solution.keys):
        return
    if known := _RESAMPLES.get(predictor):
        yield known
        return
    for solutions in resampled(document, scene.checkpoint):
        resamples = Resamples(document, solutions)
        yield resamples
    _RESAMPLES.clear()
    _RESAMPLES[predictor] = resamples


def _resampling_text(document: Document) -> str:
    recipe = recipe_of(document)
    source = f"fresh samples of {SHAPES[recipe.name].title}" if recipe else "draws with replacement"
    return f"The same model on {RESAMPLES} {source}. Their spread is its variance."
