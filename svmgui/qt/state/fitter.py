"""Keeps the solution and its figure in step with the document, from a thread of its own."""

import time
import traceback
from contextlib import suppress
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from svmgui.document.document import Document
from svmgui.document.solution import Solution, solve
from svmgui.qt.state.display import Display
from svmgui.qt.state.editor import Editor
from svmgui.qt.widgets.worker import PATIENCE, Job, Worker
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.views.plane.feature_projection import FeatureProjection, feature_projection
from svmgui.scene.views.plane.fields import DRAFT, FINE
from svmgui.scene.views.plane.figure import figure_on
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.arrays import Cancelled, Checkpoint

_FRAME_WAIT = 0.014  # numpy and the painter share the GIL, so taking turns beats overlapping
_QUICK = _FRAME_WAIT / 2  # a job this short runs on the window's thread; a handover costs half a millisecond
_REST_MS = 160
Drawn = tuple[PlotContext, Figure]


def _within_a_frame(job: Job) -> Drawn | None:
    """Run it on this thread. If it is late or fails, the worker must run it again."""
    due = time.perf_counter() + _FRAME_WAIT

    def checkpoint() -> None:
        if time.perf_counter() > due:
            raise Cancelled

    with suppress(Exception), np.errstate(all="ignore"):
        return job(checkpoint)
    return None


class Fitter(QObject):
    """The newest solution of the open document, and its picture of the plane."""

    solved = Signal()  # a newer solution or figure
    failed = Signal(str)

    def __init__(self, editor: Editor, display: Display) -> None:
        super().__init__()
        self._editor, self._display = editor, display
        self.solution = solve(Document())
        self.figure: Figure | None = None  # None while there is no picture of this document
        self.frame: object = None  # what the figure's axes measure
        self.busy = False
        self.has_failed = False  # whether the last fit ended in a fault of the program
        self._revealed = editor.screen.revealed
        self._requested = self.solution.document
        self._warm: Solution | None = None  # used by one job at a time
        self._quick = False  # whether the last job was
        self.worker = Worker()
        self.worker.done.connect(self._receive)
        self.worker.failed.connect(self._report_failure)
        self._slow = QTimer(self, singleShot=True, interval=int(PATIENCE * 1000))
        self._slow.timeout.connect(self._become_busy)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._refresh)
        editor.opening.connect(self._forget)
        editor.opened.connect(self.solved)
        editor.starting.connect(self._keep_ghost)
        editor.document_changed.connect(lambda: self._refresh(draft=editor.gesture is not None))
        display.outdated.connect(self._refresh)

    @property
    def current(self) -> bool:
        """Whether the solution is that of the document as it is now."""
        return self.solution.document.same_problem(self._editor.document)

    def _forget(self) -> None:
        self.worker.cancel()
        self.figure, self.solution = None, solve(Document())

    def _keep_ghost(self) -> None:
        self._display.extras = replace(self._display.extras, ghost=self.solution)

    def _refresh(self, draft: bool = False) -> None:
        document, screen, display = self._editor.document, self._editor.screen, self._display
        wanted, size, theme, extras = display.projection, display.plot_size, display.theme, display.extras

        shown = self.solution
        if self._revealed and not screen.revealed:
            self.figure = None  # at once, however long the next figure takes
            self.worker.cancel()
            self.solved.emit()
        self._revealed = screen.revealed

        def job(checkpoint: Checkpoint) -> Drawn:
            self._quick, began = False, time.perf_counter()
            self._warm = solve(document, self._warm, checkpoint)
            solution, projection = self._warm.focused(screen.focus), wanted
            if solution.document is shown.document and solution.focus == shown.focus:
                solution = shown  # the same object, so that pages keep what they have computed from it
            if isinstance(wanted, FeatureProjection):
                projection = feature_projection(solution, screen, extras.street, checkpoint)
            viewport = projection.viewport(screen, size, theme.scale)
            context = PlotContext(
                solution, projection, viewport, screen, theme, DRAFT if draft else FINE, checkpoint
            )
            figure = figure_on(context, extras)
            self._quick = draft and time.perf_counter() - began < _QUICK
            return context, figure

        outdates = not document.same_problem(self._requested)
        self._requested = document
        if draft and wanted.holds_inputs:
            self._rest.start()
        else:
            self._rest.stop()
        if draft and self._quick and self.worker.idle and (drawn := _within_a_frame(job)):
            self._receive(drawn)
            return
        self.worker.submit(job, outdates)
        if not self.busy and not self.worker.wait(_FRAME_WAIT) and not self._slow.isActive():
            self._slow.start()

    def _receive(self, result: Drawn) -> None:
        context, self.figure = result
        self.solution, self.frame, self.busy = context.solution, context.projection.frame, False
        self.has_failed = False
        self._slow.stop()
        self._display.adopt(context.projection)
        if not self.current:
            self._slow.start()
        self.solved.emit()

    def _become_busy(self) -> None:
        if not self.worker.idle:
            self.busy = True
            self.solved.emit()

    def _report_failure(self, error: Exception) -> None:
        traceback.print_exception(error)
        self.has_failed = True
        self.solution, self.figure, self.busy = solve(Document()), None, False
        self.solved.emit()
        self.failed.emit(f"The solver failed ({type(error).__name__}: {error}). Your points are intact.")
