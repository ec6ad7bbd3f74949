"""Choosing C and γ: the path over C, the cross-validated map, and held-out test points."""

from typing import Any

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QSpinBox

from svmgui.document import edits
from svmgui.lessons.lesson import Page
from svmgui.qt.panels.figure_panel import FigurePanel
from svmgui.qt.state.editor import Gesture
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel, button, check_box, column, described, row
from svmgui.scene.drawing.heat import cell_at
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.text.results import error_rates
from svmgui.scene.views.tuning.figures import map_cell, map_figure, path_figure
from svmgui.svm.analysis.tuning import MAP_CS, PATH_CS, AccuracyMap, CPath, accuracy_map, c_path
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.table import kernel_of

_PAGES = {
    Page.PATH: ("Path over C", "Margin, support vectors and errors against C"),
    Page.MAP: ("C–γ map", "Cross-validated accuracy"),
}
_SWEEP = [float(f"{C:.2g}") for C in np.geomspace(PATH_CS[0], PATH_CS[-1], 141)]


class TunePanel(FigurePanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "The tuning figure; click to use its settings", with_axes=True)
        self.run = button("Sweep", "", self._run)
        self.progress = described(QProgressBar(textVisible=False), "Cross-validation progress")
        self.hold_out = check_box(
            "Hold out",
            "Keep a random share of the points out of the fit, as a test",
            lambda _: self._hold_out(),
        )
        self.share = described(
            QSpinBox(minimum=5, maximum=90, value=30, singleStep=5, suffix="%"), "Share held out"
        )
        self.share.setKeyboardTracking(False)
        self.share.valueChanged.connect(self._hold_out)
        self.errors = FittingLabel()
        top = row(self.page_buttons(_PAGES), self.run)
        layout = column(
            top, self.plot, self.progress, self.caption, row(self.hold_out, self.share, self.errors), margin=4
        )
        layout.setStretch(1, 1)
        layout.setSpacing(4)
        self.setLayout(layout)
        self.progress.setMaximumHeight(6)
        self.progress.hide()
        self._points = workspace.document  # the first document with the present points
        self._sweep: Gesture | None = None
        self._sweep_at = 0
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(self._advance_sweep)
        self.pages.idToggled.connect(self._turn_page)
        self.plot.pressed.connect(self._use)

    @property
    def _on_map(self) -> bool:
        return self.page is Page.MAP

    def _turn_page(self) -> None:
        self._end_sweep()
        self.forget()
        self.receive(None)
        self.caption.setText("Working…")

    def refresh(self) -> None:
        document, solution = self.workspace.document, self.workspace.solution
        if not document.same_points(self._points):
            self._points = document
        (X, y), kernel = document.training, document.settings.kernel_function
        if self._on_map:  # the map tries every γ itself, so the present one is no part of its question
            kernel = kernel_of("poly" if kernel.name == "poly" else "rbf", **vars(kernel) | {"gamma": 1.0})
        compute = accuracy_map if self._on_map else c_path
        self.ask((self._points, kernel, self._on_map), lambda checkpoint: compute(X, y, kernel, checkpoint))
        self.hold_out.setChecked(bool(document.held_out.any()))
        if (
            self.hold_out.isChecked()
            and round(self.share.value() * len(document) / 100) != document.held_out.sum()
        ):
            self.share.blockSignals(True)
            self.share.setValue(round(100 * document.held_out.mean()))
            self.share.blockSignals(False)
        tested = solution.fit.solved and solution.document.held_out.any()
        self.errors.setText(f"Error: {error_rates(solution)}" if tested else "")
        self._show_run()

    def receive(self, model: Any) -> None:
        super().receive(model)
        self._show_run()

    def _show_run(self) -> None:
        if not self._on_map:
            title, tip = ("Stop" if self._sweep else "Sweep"), "Play C from small to large"
        else:
            title = "Cancel" if self._computing else "Restart"
            tip = "Cancel the cross-validation, or run it again"
        self.run.setText(title)
        described(self.run, title, tip)
        self.progress.setVisible(self._on_map)
        known = isinstance(self.model, AccuracyMap)
        self.progress.setValue(100 * self.model.done // self.model.accuracy.size if known else 0)

    @property
    def _computing(self) -> bool:
        finished = isinstance(self.model, AccuracyMap) and self.model.done == self.model.accuracy.size
        return not finished and not self.worker.idle

    def figure(self) -> Figure:
        state = (self.workspace.document.settings, self.plot.plot_size, self.workspace.theme)
        return (
            path_figure(self.model, *state)
            if isinstance(self.model, CPath)
            else map_figure(self.model, *state)
        )

    def _use(self, place: Array) -> None:
        self._end_sweep()
        workspace, document = self.workspace, self.workspace.document
        if isinstance(self.model, CPath):
            C = float(f"{10 ** np.clip(place[0], *np.log10(PATH_CS[[0, -1]])):.2g}")
            workspace.editor.apply("Set C", edits.configure(document, hard=False, C=C))
        elif self.model and (cell := cell_at(place, self.model.accuracy.shape)):
            at_gamma, at_C = map_cell(self.model, cell)
            gamma, C = float(f"{self.model.gammas[at_gamma]:.3g}"), float(MAP_CS[at_C])
            workspace.editor.apply(
                "Set C and γ",
                edits.configure(document, kernel=self.model.kernel, hard=False, C=C, gamma=gamma),
            )

    def _run(self) -> None:
        if self._on_map and self._computing:
            self.worker.cancel()
            self.run.setText("Restart")
        elif self._on_map:
            self._turn_page()
            self.refresh()
        elif self._sweep:
            self._end_sweep()
        else:
            self._sweep, self._sweep_at = self.workspace.editor.begin("Sweep C"), 0
            self._timer.start()
            self._show_run()

    def _advance_sweep(self) -> None:
        if not self._sweep or not self._sweep.active or self._sweep_at == len(_SWEEP):
            self._end_sweep()
        elif self.workspace.fitter.current:
            self._sweep.preview(
                edits.configure(self.workspace.document, hard=False, C=_SWEEP[self._sweep_at])
            )
            self._sweep_at += 1

    def _end_sweep(self) -> None:
        sweep, self._sweep = self._sweep, None
        self._timer.stop()
        if sweep:
            sweep.end()
            self._show_run()

    def _hold_out(self) -> None:
        share = self.share.value() / 100 * self.hold_out.isChecked()
        self.workspace.editor.apply("Hold out test points", edits.hold_out(self.workspace.document, share))
        self.schedule()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._end_sweep()
