"""The pages that try a range of settings: the curve, the path and the map. A click in one sets the model."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox

from svmgui.lessons.locks import Control
from svmgui.qt.panels.evaluation.controls import HoldOut, ask_ranges, folds_box
from svmgui.qt.panels.evaluation.page import TunePage
from svmgui.qt.state.editor import Gesture
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import button, combo_box
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.text.settings import symbol_of
from svmgui.scene.views.evaluation.curve import curve_figure, curve_search
from svmgui.scene.views.evaluation.grid import map_figure, map_search, settings_at
from svmgui.scene.views.evaluation.path import has_path, path_figure, path_value
from svmgui.scene.views.evaluation.settings import with_values
from svmgui.svm.analysis.path import PATH_RANGE, c_path
from svmgui.svm.arrays import Array, Checkpoint
from svmgui.svm.methods.model import Model
from svmgui.svm.ranges import Range

_SWEEP = PATH_RANGE.values(141)  # seven seconds
_SWEEP_MS = 50
_LEGIBLE_MAP = 136  # pixels of height


class RangePage(TunePage):
    def __init__(self, workspace: Workspace, name: str, with_legend: bool = True) -> None:
        super().__init__(workspace, name, with_legend=with_legend)
        self._points = workspace.document  # the first document with the present points
        self._gesture: Gesture | None = None

    def values_at(self, place: Array) -> dict[str, float]:
        raise NotImplementedError

    def search(
        self, spans: tuple[Range, ...], choice: object, work: Callable[[Checkpoint], Iterator[Any]]
    ) -> None:
        """The work tries every value of these ranges, so the present ones are no part of the question."""
        model = (document := self.workspace.document).model
        if not document.same_points(self._points):
            self._points = document
        for span in spans:
            model = model.having(span.name, span.low)
        self.ask((self._points, model, spans, choice), work)

    @property
    def marked(self) -> Model:
        """The user's model; or the survey's, while that is over a parameter that the user's has lost."""
        model = self.workspace.document.model
        return model if all(span.name in model.parameters for span in self.model.ranges) else self.model.model

    def drag_to(self, place: Array) -> None:
        if self.model is not None and not self.stale:
            self._use(self.values_at(place))

    def _use(self, values: dict[str, float]) -> None:
        editor, document = self.workspace.editor, self.workspace.document
        softens = "C" in values and document.settings.is_hard
        if not values or not all(map(editor.offers, [*map(Control, values), *[Control.MARGIN] * softens])):
            return
        self._gesture = self._gesture or editor.begin("Set " + " and ".join(map(symbol_of, values)))
        self._gesture.preview(with_values(document, values))

    def release(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.end()

    def step(self, right: int, up: int) -> None:
        if self.model is None or self.stale:
            return
        values, model = dict[str, float](), self.marked
        for span, grid, way in zip(self.model.ranges, self.model.grids, (right, up), strict=False):
            beyond = [value for value in grid if way * (value - model.value(span.name)) > 0]
            values |= {span.name: beyond[0 if way > 0 else -1]} if beyond else {}
        self._use(values)
        self.release()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.release()


class CurvePage(RangePage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "The errors against one parameter; drag to set it")
        self.parameter = combo_box("Parameter", "The parameter that runs across")
        self.parameter.setMinimumContentsLength(1)
        self.parameter.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.parameter.activated.connect(lambda: workspace.judging.set(swept=self.parameter.currentData()))
        self.range = button("Range…", "Choose where the curve begins and ends", self._ask_range)
        self.folds, self.hold_out = folds_box(workspace), HoldOut(workspace)
        self.hold_out.share.hide()
        self.arrange([self.parameter, self.range, self.folds, self.hold_out])

    def refresh(self) -> None:
        document = self.workspace.document
        names = document.model.parameters
        if names != tuple(map(self.parameter.itemData, range(self.parameter.count()))):
            self.parameter.clear()
            for name in names:
                self.parameter.addItem(symbol_of(name), name)
        self.parameter.setCurrentIndex(names.index(self.evaluation.curve_range(document).name))
        super().refresh()

    def study(self) -> None:
        document, evaluation = self.workspace.document, self.evaluation
        self.search(
            (evaluation.curve_range(document),), evaluation.folds, partial(curve_search, document, evaluation)
        )

    def redraw(self) -> None:
        super().redraw()
        self.hold_out.setVisible(self.cancel.isHidden() or self.width() > 460 * self.workspace.theme.scale)

    def figure(self) -> Figure:
        return curve_figure(self.model, self.marked, self.room, self.workspace.theme)

    def values_at(self, place: Array) -> dict[str, float]:
        (span,), (grid,) = self.model.ranges, self.model.grids
        return {span.name: min(grid, key=lambda value: abs(span.place(value) - place[0]))}

    def _ask_range(self) -> None:
        for name in ask_ranges(self, self.workspace, [self.evaluation.curve_range(self.workspace.document)]):
            self.workspace.judging.set(swept=name)


class MapPage(RangePage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Cross-validated error for each setting; click a cell to use it")
        self.range = button(
            "Ranges…", "Choose the parameters, and where they begin and end", self._ask_ranges
        )
        self.folds = folds_box(workspace)
        self.plot.setMinimumHeight(_LEGIBLE_MAP)
        self.arrange([self.range, self.folds])

    def study(self) -> None:
        document, evaluation = self.workspace.document, self.evaluation
        self.search(
            evaluation.map_ranges(document), evaluation.folds, partial(map_search, document, evaluation)
        )

    def figure(self) -> Figure:
        return map_figure(self.model, self.marked, self.room, self.workspace.theme)

    def values_at(self, place: Array) -> dict[str, float]:
        return settings_at(self.model, place)

    def _ask_ranges(self) -> None:
        if names := ask_ranges(self, self.workspace, self.evaluation.map_ranges(self.workspace.document)):
            self.workspace.judging.set(mapped=names)


class PathPage(RangePage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "The path over C; drag to set C", with_legend=False)
        self.sweep = button("Sweep", "Play C from small to large", self._start_or_stop)
        self._to_come = iter(_SWEEP)
        self._timer = QTimer(self, interval=_SWEEP_MS)
        self._timer.timeout.connect(self._advance)
        self.arrange([self.sweep])

    def study(self) -> None:
        document = self.workspace.document
        self.sweep.setVisible(self.workspace.editor.offers(Control.C))
        if has_path(document):
            self.search((PATH_RANGE,), None, partial(c_path, document.model, *document.problem))

    def figure(self) -> Figure:
        return path_figure(self.model, self.workspace.document.model.C, self.room, self.workspace.theme)

    def values_at(self, place: Array) -> dict[str, float]:
        return {"C": path_value(float(place[0]))}

    def step(self, right: int, up: int) -> None:
        self.drag_to(np.array([np.log10(self.workspace.document.settings.C) + right / 5]))
        self.release()

    def release(self) -> None:
        self._timer.stop()
        self.sweep.setText("Sweep")
        super().release()

    def _start_or_stop(self) -> None:
        if self._timer.isActive():
            return self.release()
        self._to_come = iter(_SWEEP)
        self.sweep.setText("Stop")
        return self._timer.start()

    def _advance(self) -> None:
        if self._gesture and not self._gesture.active:
            self.release()
        elif self.workspace.fitter.current:
            self._use({"C": C}) if (C := next(self._to_come, None)) else self.release()
