"""The views that try a range of settings: the curve, the path and the map."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from svmgui.document.caveats import selection_caveats
from svmgui.document.document import Document
from svmgui.document.settings import Settings
from svmgui.document.solution import solve
from svmgui.errors import UserError
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.views.evaluation.curve import curve_figure, curve_search
from svmgui.scene.views.evaluation.grid import is_long_search, map_figure, map_search
from svmgui.scene.views.evaluation.notes import noted
from svmgui.scene.views.evaluation.path import has_path, path_figure
from svmgui.scene.views.evaluation.ranges import curve_parameter, map_parameters
from svmgui.scene.views.notices import notice_of
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.view import Content, Plot, Result, Scene, Size, View
from svmgui.svm.analysis.grid_search import GridSearch
from svmgui.svm.analysis.path import CPath, c_path
from svmgui.svm.analysis.tuning import Tuning
from svmgui.svm.methods.model import Model

_DEFAULTS = Settings()


@dataclass(frozen=True, eq=False)
class SamePoints:
    """A document, equal to any other that has the same points."""

    document: Document

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SamePoints) and self.document.same_points(other.document)


class RangeView(View[Result]):
    """A view that fits the model for many values of some parameters, and marks the present ones."""

    panel = Panel.EVALUATE
    tab = "Tune"
    takes_long = True
    hides_test_error = True
    waits_for_fit = False

    @abstractmethod
    def varied(self, scene: Scene) -> tuple[str, ...]:
        """The names of those parameters."""

    @abstractmethod
    def search(self, scene: Scene) -> Iterator[Result]: ...

    def question(self, scene: Scene) -> object:
        """The varied parameters' present values are no part of it, so that dragging them starts no work."""
        names, model = self.varied(scene), scene.document.model
        for name in names:
            model = model.having(name, getattr(_DEFAULTS, name))
        return SamePoints(scene.document), model, names, bool(scene.solution.keys)

    def compute(self, scene: Scene) -> Iterator[Result]:
        solution = solve(scene.document, scene.solution, scene.checkpoint)
        if not solution.keys and (notice := notice_of(solution)):
            raise UserError(notice.text)
        yield from self.search(scene)


class GridSearchView(RangeView[GridSearch]):
    """A view of cross-validated errors over the user's ranges."""

    has_numbers = True

    def question(self, scene: Scene) -> object:
        settings, names = scene.screen.evaluation, self.varied(scene)
        return (
            super().question(scene),
            settings.folds,
            {span for span in settings.ranges if span.name in names},
        )

    def progress(self, result: GridSearch) -> float:
        return result.done


def marked_model(search: GridSearch, document: Document) -> Model:
    """The user's model; or the search's, while that is over a parameter that the user's has lost."""
    has_all = all(span.name in document.model.parameters for span in search.ranges)
    return document.model if has_all else search.model


def _with_caveats(drawing: Callable[[Size], Figure], scene: Scene) -> Content:
    return Content(drawings=[noted(drawing, selection_caveats(scene.document))])


class CurveView(GridSearchView):
    """The training, test and cross-validated errors against one parameter."""

    name, title, tip = "curve", "Curve", "The errors against one parameter"
    plots = (Plot("The errors against one parameter; drag to set it", with_axes=True, with_legend=True),)
    keywords = ("validation curve", "tune", "overfitting", "model selection")

    def varied(self, scene: Scene) -> tuple[str, ...]:
        return (curve_parameter(scene.screen.evaluation, scene.document.model),)

    def search(self, scene: Scene) -> Iterator[GridSearch]:
        return curve_search(scene.document, scene.screen.evaluation, scene.checkpoint)

    def draw(self, result: GridSearch, scene: Scene) -> Content:
        model = marked_model(result, scene.document)
        return _with_caveats(partial(curve_figure, result, model, theme=scene.theme, with_test=False), scene)

    def draw_on_paper(self, result: GridSearch, scene: Scene) -> Content:
        model = marked_model(result, scene.document)
        return _with_caveats(partial(curve_figure, result, model, theme=scene.theme, with_test=True), scene)

    def numbers(self, result: GridSearch) -> list[list[object]]:
        titles: list[object] = [result.ranges[0].name, "training_error", "test_error", "cv_error", "status"]
        return [titles, *result.rows(("training", "test", "validated"))]


class MapView(GridSearchView):
    """The search for the best values of two parameters, or of the only one, as a map of their errors."""

    name, title, tip = "map", "Map", "Search for the parameters with the least cross-validated error"
    plots = (
        Plot(
            "Cross-validated error for each setting; click a cell to use it", with_axes=True, with_legend=True
        ),
    )
    keywords = (
        "grid search",
        "tune",
        "hyperparameters",
        "heat map",
        "best parameters",
        "GridSearchCV",
        "model selection",
    )
    needs = "a model with two parameters, such as C and γ with the RBF kernel"

    def varied(self, scene: Scene) -> tuple[str, ...]:
        return map_parameters(scene.screen.evaluation, scene.document.model)

    def search(self, scene: Scene) -> Iterator[GridSearch]:
        if scene.unasked and is_long_search(scene.document, scene.screen.evaluation):
            points = len(scene.document.training_points)
            raise UserError(
                f"a search over all {points:,} training points can take minutes. Press Search to start it"
            )
        return map_search(scene.document, scene.screen.evaluation, scene.checkpoint)

    def numbers(self, result: GridSearch) -> list[list[object]]:
        titles: list[object] = [*(span.name for span in result.ranges), "cv_error", "status", "grid"]
        grids = {"coarse": result, "fine": result.fine if isinstance(result, Tuning) else None}
        rows = [[*row, name] for name, grid in grids.items() if grid for row in grid.rows(("validated",))]
        return [titles, *rows]

    def draw(self, result: GridSearch, scene: Scene) -> Content:
        model = marked_model(result, scene.document)
        return _with_caveats(partial(map_figure, result, model, theme=scene.theme), scene)


class PathView(RangeView[CPath]):
    """The margin, the support vectors and the errors against C."""

    name, title, tip = "path", "Path", "Margin, support vectors and errors against C"
    plots = (Plot("The path over C; drag to set C", with_axes=True),)
    keywords = ("regularization path", "solution path")
    needs = "a method whose margin is set by C, not by ν"

    def applies(self, document: Document) -> bool:
        return has_path(document)

    def varied(self, scene: Scene) -> tuple[str, ...]:
        return ("C",)

    def search(self, scene: Scene) -> Iterator[CPath]:
        return c_path(scene.document.model, *scene.document.problem, scene.checkpoint)

    def progress(self, result: CPath) -> float:
        return result.done

    def draw(self, result: CPath, scene: Scene) -> Content:
        return Content(drawings=[partial(path_figure, result, scene.document.model.C, theme=scene.theme)])
