"""The pages that try a range of settings: the curve, the path and the map. A click in one sets the model."""

import math

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox

from svmgui.document.screen import Layer
from svmgui.lessons.locks import Control
from svmgui.qt.panels.evaluation.controls import HoldOut, ask_ranges, folds_box
from svmgui.qt.panels.evaluation.page import DraggablePage
from svmgui.qt.state.editor import Gesture
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import button, combo_box
from svmgui.scene.text.settings import symbol_of
from svmgui.scene.views.evaluation.grid import is_long_search, settings_at
from svmgui.scene.views.evaluation.path import path_value
from svmgui.scene.views.evaluation.range_views import marked_model
from svmgui.scene.views.evaluation.ranges import curve_parameter, curve_range, map_ranges, with_values
from svmgui.scene.views.view import Result, View
from svmgui.svm.analysis.grid_search import GridSearch
from svmgui.svm.analysis.path import PATH_RANGE, CPath
from svmgui.svm.analysis.tuning import Tuning
from svmgui.svm.arrays import Array

_SWEEP = PATH_RANGE.values(141)  # seven seconds
_SWEEP_MS = 50
_LEGIBLE_MAP = 136  # pixels of height
_ROOMY_ROW = 460  # pixels of width, in which Cancel fits beside all of the curve's controls


class RangePage(DraggablePage[Result]):
    """A page on which a drag sets the model's parameters, as one undo step."""

    def __init__(self, workspace: Workspace, view: View[Result]) -> None:
        super().__init__(workspace, view)
        self._gesture: Gesture | None = None

    def values_at(self, result: Result, place: Array) -> dict[str, float]:
        """The parameters that this place in the figure stands for."""
        raise NotImplementedError

    def drag_to(self, place: Array) -> None:
        if self.fresh_result is not None:
            self._use(self.values_at(self.fresh_result, place))

    def _may_set(self, values: dict[str, float]) -> bool:
        controls = [Control(name) for name in values]
        if "C" in values and self.workspace.document.settings.is_hard:
            controls.append(Control.MARGIN)
        return all(map(self.workspace.editor.offers, controls))

    def _use(self, values: dict[str, float]) -> None:
        editor, document = self.workspace.editor, self.workspace.document
        if values and self._may_set(values):
            self._gesture = self._gesture or editor.begin("Set " + " and ".join(map(symbol_of, values)))
            self._gesture.preview(with_values(document, values))

    def release(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.end()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.release()


class GridSearchPage(RangePage[GridSearch]):
    """A page on which an arrow key goes to the next setting that was tried."""

    def step(self, right: int, up: int) -> None:
        search = self.fresh_result
        if search is None:
            return
        model, values = marked_model(search, self.workspace.document), dict[str, float]()
        for span, grid, way in zip(search.ranges, search.grids, (right, up), strict=False):
            if beyond := [value for value in grid if way * (value - model.value(span.name)) > 0]:
                values[span.name] = beyond[0] if way > 0 else beyond[-1]
        self._use(values)
        self.release()


class CurvePage(GridSearchPage):
    """The curve, with a choice of its parameter, its range, the folds and the test points."""

    def __init__(self, workspace: Workspace, view: View[GridSearch]) -> None:
        super().__init__(workspace, view)
        self.parameter = combo_box("Parameter", "The parameter that runs across")
        self.parameter.setMinimumContentsLength(1)
        self.parameter.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.parameter.activated.connect(
            lambda: workspace.editor.set_evaluation(swept=self.parameter.currentData())
        )
        self.range = button("Range…", "Choose where the curve begins and ends", self._ask_range)
        self.folds, self.hold_out = folds_box(workspace), HoldOut(workspace, shows_share=False)
        self.add_controls(self.parameter, self.range, self.folds, self.hold_out)

    def show_controls(self) -> None:
        model = self.workspace.document.model
        if model.parameters != tuple(map(self.parameter.itemData, range(self.parameter.count()))):
            self.parameter.clear()
            for name in model.parameters:
                self.parameter.addItem(symbol_of(name), name)
        self.parameter.setCurrentIndex(model.parameters.index(curve_parameter(self.evaluation, model)))
        shows_cancel = self.runner.working or self.runner.cancelled
        self.hold_out.setVisible(not shows_cancel or self.width() > _ROOMY_ROW * self.workspace.theme.scale)

    def values_at(self, result: GridSearch, place: Array) -> dict[str, float]:
        (span,), (grid,) = result.ranges, result.grids
        return {span.name: min(grid, key=lambda value: abs(span.place(value) - place[0]))}

    def _ask_range(self) -> None:
        for name in ask_ranges(self, self.workspace, [curve_range(self.evaluation, self.workspace.document)]):
            self.workspace.editor.set_evaluation(swept=name)


class MapPage(GridSearchPage):
    """The search, with a button that applies its best, and a choice of its ranges and the folds."""

    def __init__(self, workspace: Workspace, view: View[GridSearch]) -> None:
        super().__init__(workspace, view)
        self.range = button(
            "Ranges…", "Choose the parameters, and where they begin and end", self._ask_ranges
        )
        self.folds = folds_box(workspace)
        self.plot.setMinimumHeight(_LEGIBLE_MAP)
        self.use_best = button("Use best", "Set the model to the best values that were found", self._use_best)
        self.start = button("Search", "Start the search. You can cancel it", self._start)
        self.add_controls(self.start, self.use_best, self.range, self.folds)

    def show_controls(self) -> None:
        runner, document, best = self.runner, self.workspace.document, self._best_settings()
        busy = runner.working or runner.cancelled
        waits = runner.answer is None and not busy and is_long_search(document, self.evaluation)
        self.start.setVisible(waits and Layer.SOLUTION in self.workspace.screen.layers)
        self.use_best.setVisible(not (busy or waits) and document.task.can_be_tuned)
        differs = any(
            document.model.value(name) != best[name] for name in best if name in document.model.parameters
        )
        self.use_best.setEnabled(differs and self._may_set(best))

    def _best_settings(self) -> dict[str, float]:
        search = self.fresh_result
        return search.winner[0] if isinstance(search, Tuning) and search.winner else {}

    def _use_best(self) -> None:
        self._use(self._best_settings())
        self.release()

    def _start(self) -> None:
        self.runner.restart(self.workspace.views.scene(self.view))

    def values_at(self, result: GridSearch, place: Array) -> dict[str, float]:
        return settings_at(result, place)

    def _ask_ranges(self) -> None:
        if names := ask_ranges(self, self.workspace, map_ranges(self.evaluation, self.workspace.document)):
            self.workspace.editor.set_evaluation(mapped=names)


class PathPage(RangePage[CPath]):
    """The path, with a button that plays C along it."""

    def __init__(self, workspace: Workspace, view: View[CPath]) -> None:
        super().__init__(workspace, view)
        self.sweep = button("Sweep", "Play C from small to large", self._start_or_stop)
        self._to_come = iter(_SWEEP)
        self._timer = QTimer(self, interval=_SWEEP_MS)
        self._timer.timeout.connect(self._advance)
        self.add_controls(self.sweep)

    def show_controls(self) -> None:
        self.sweep.setVisible(self.workspace.editor.offers(Control.C))

    def values_at(self, result: CPath, place: Array) -> dict[str, float]:
        return {"C": path_value(float(place[0]))}

    def step(self, right: int, up: int) -> None:
        if self.fresh_result is not None:
            self._use({"C": path_value(math.log10(self.workspace.document.settings.C) + right / 5)})
            self.release()

    def release(self) -> None:
        self._timer.stop()
        self.sweep.setText("Sweep")
        super().release()

    def _start_or_stop(self) -> None:
        if self._timer.isActive():
            self.release()
        else:
            self._to_come = iter(_SWEEP)
            self.sweep.setText("Stop")
            self._timer.start()

    def _advance(self) -> None:
        if self._gesture and not self._gesture.active:
            self.release()
        elif self.workspace.fitter.current:
            C = next(self._to_come, None)
            if C is None:
                self.release()
            else:
                self._use({"C": C})
