"""The window's one source of truth. Every edit passes through it, and it keeps the fit current."""

import traceback
from dataclasses import replace
from enum import Enum
from types import TracebackType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, QTimer, Signal

from svmgui.document.model import Document, Layer, View, bounds_around
from svmgui.document.solution import Solution, solve
from svmgui.qt.state.history import Change
from svmgui.qt.state.session import Session
from svmgui.qt.widgets.worker import PATIENCE, Worker
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.drawing.theme import THEMES, Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.views.lift import Camera
from svmgui.scene.views.plane.figure import DRAFT_CELLS, FINE_CELLS, plane_figure
from svmgui.scene.views.plane.overlays import Extras
from svmgui.svm.arrays import Array, Checkpoint

_FRAME_WAIT = 0.014  # numpy and the painter share the GIL, so taking turns beats overlapping
_REST_MS = 160


class Tool(Enum):
    POINTS = "Points"
    SPRAY = "Spray"
    SELECT = "Select"
    ERASE = "Erase"
    LINE = "Your line"


class Gesture:
    """Many previews that become one undo step. Once it has ended, for any reason, it does nothing."""

    def __init__(self, workspace: "Workspace", text: str) -> None:
        self._workspace, self.text, self.before = workspace, text, workspace.document

    @property
    def active(self) -> bool:
        return self._workspace.gesture is self

    def preview(self, document: Document) -> None:
        if self.active and not document.same_as(self._workspace.document):
            self._workspace.show_document(document)

    def end(self, keep: bool = True) -> None:
        if self.active:
            self._workspace.end_gesture(keep)

    def __enter__(self) -> "Gesture":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.end(keep=kind is not GeneratorExit)


class Workspace(QObject):
    document_changed = Signal()  # also for each preview
    solved = Signal()  # a newer solution or figure
    pointed = Signal()  # the hover or the selection
    view_changed = Signal()
    opened = Signal()  # another session
    restyled = Signal()
    state_changed = Signal()  # anything that menus or the title show
    told = Signal(str)  # for the status bar
    warned = Signal(str)  # must not be missed; an empty one takes the last away

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.theme = THEMES["light"]
        self.tool, self.sign, self.snap = Tool.POINTS, 1, False
        self.selection: Array = np.zeros(0, int)
        self.hover: tuple[int, ...] = ()
        self.gesture: Gesture | None = None
        self.extras, self.camera = Extras(), Camera()
        self.solution = solve(Document())
        self.figure: Figure | None = None  # None while there is no picture of this document
        self.busy = False
        self._plot_size = (800.0, 700.0)
        self._requested = self.solution.document
        self._warm: Solution | None = None  # used by the worker's thread alone
        self.worker = Worker()
        self.worker.done.connect(self._receive)
        self.worker.failed.connect(self._report_failure)
        self._slow = QTimer(self, singleShot=True, interval=int(PATIENCE * 1000))
        self._slow.timeout.connect(self._become_busy)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._refresh)

    @property
    def document(self) -> Document:
        return self.session.document

    @property
    def view(self) -> View:
        return self.session.view

    @property
    def viewport(self) -> Viewport:
        return Viewport.showing(self.view.bounds, self._plot_size, self.view.equal_scales, self.theme.scale)

    @property
    def current(self) -> bool:
        """Whether the solution is that of the document as it is now."""
        return self.solution.document.same_problem(self.document)

    @property
    def revealed(self) -> bool:
        return Layer.SOLUTION in self.view.layers

    def open(self, session: Session) -> None:
        self.end_gesture()
        self.worker.cancel()
        self.session, self.extras, self.figure, self.solution = session, Extras(), None, solve(Document())
        self.selection, self.hover = np.zeros(0, int), ()
        self.view_changed.emit()
        self.show_document(session.document)
        self.opened.emit()
        self.solved.emit()
        self.pointed.emit()
        self.state_changed.emit()

    def apply(self, text: str, document: Document, reveals: bool = False, continues: bool = False) -> None:
        """One edit, as one undo step."""
        self.end_gesture()
        if not document.same_as(self.document):
            change = Change(text, self.document, document, reveals)
            self.session.history.record(change, continues)
            self._travel(change, document, keep_ghost=continues)

    def begin(self, text: str) -> Gesture:
        self.end_gesture()
        self.gesture = Gesture(self, text)
        self.extras = replace(self.extras, ghost=self.solution)
        return self.gesture

    def end_gesture(self, keep: bool = True) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture is None:
            return
        changed = keep and not self.document.same_as(gesture.before)
        if changed:
            self.session.history.record(Change(gesture.text, gesture.before, self.document))
        self.show_document(self.document if changed else gesture.before)
        self.state_changed.emit()

    def undo(self) -> None:
        self.end_gesture()
        if change := self.session.history.undo():
            self._travel(change, change.before)

    def redo(self) -> None:
        self.end_gesture()
        if change := self.session.history.redo():
            self._travel(change, change.after)

    def _travel(self, change: Change, document: Document, keep_ghost: bool = False) -> None:
        if not keep_ghost:
            self.extras = replace(self.extras, ghost=self.solution)
        rescaled = change.before.axes != change.after.axes
        if change.reveals and (rescaled or not self.viewport.holds(document.X).all()):
            self.session.view = replace(self.view, bounds=bounds_around(document.X))
            self.view_changed.emit()
        self.show_document(document)
        self.state_changed.emit()

    def show_document(self, document: Document) -> None:
        renumbered = len(document) != len(self.document)
        self.session.document = document
        if renumbered and (len(self.selection) or self.hover):
            self.selection, self.hover = np.zeros(0, int), ()
            self.pointed.emit()
        self.document_changed.emit()
        self._refresh(draft=self.gesture is not None)

    def set_view(self, **changes: Any) -> None:
        self.session.view = replace(self.view, **changes)
        self.view_changed.emit()
        self._refresh(draft="bounds" in changes)
        self.state_changed.emit()

    def set_layer(self, layer: Layer, shown: bool) -> None:
        self.set_view(layers=self.view.layers | {layer} if shown else self.view.layers - {layer})

    def fit_view(self) -> None:
        self.set_view(bounds=bounds_around(self.document.X))

    def set_plot_size(self, size: tuple[float, float]) -> None:
        self._plot_size = size
        self.view_changed.emit()
        self._refresh(draft=True)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.restyled.emit()
        self.view_changed.emit()
        self._refresh()

    def set_extras(self, **changes: Any) -> None:
        self.extras = replace(self.extras, **changes)
        self._refresh()

    def set_mode(self, tool: Tool | None = None, sign: int | None = None, snap: bool | None = None) -> None:
        self.tool = tool or self.tool
        self.sign = sign or self.sign
        self.snap = self.snap if snap is None else snap
        self.state_changed.emit()

    def select(self, points: ArrayLike) -> None:
        points = np.unique(np.asarray(points, int))
        points = points[points < len(self.document)]
        if not np.array_equal(points, self.selection):
            self.selection = points
            self.hover = self.hover if np.isin(self.hover, points).any() else ()  # the later pointing wins
            self.pointed.emit()
            self.state_changed.emit()

    def point_at(self, *points: int | None) -> None:
        hover = tuple(point for point in points if point is not None and point < len(self.document))
        if hover != self.hover:
            self.hover = hover
            self.pointed.emit()

    def _refresh(self, draft: bool = False) -> None:
        document = self.document
        viewport = self.viewport
        view = self.view
        theme = self.theme
        extras = self.extras

        def job(checkpoint: Checkpoint) -> tuple[Solution, Figure]:
            solution = self._warm = solve(document, self._warm, checkpoint)
            cells = DRAFT_CELLS if draft else FINE_CELLS
            return solution, plane_figure(solution, viewport, view, theme, extras, cells)

        self.worker.submit(job, outdates=not document.same_problem(self._requested))
        self._requested = document
        if draft and not document.settings.linear:
            self._rest.start()
        else:
            self._rest.stop()
        if not self.busy and not self.worker.wait(_FRAME_WAIT) and not self._slow.isActive():
            self._slow.start()

    def _receive(self, result: tuple[Solution, Figure]) -> None:
        self.solution, self.figure = result
        self.busy = False
        self._slow.stop()
        if not self.current:
            self._slow.start()
        self.solved.emit()

    def _become_busy(self) -> None:
        if not self.worker.idle:
            self.busy = True
            self.solved.emit()

    def _report_failure(self, error: Exception) -> None:
        traceback.print_exception(error)
        self.solution, self.figure, self.busy = solve(Document()), None, False
        self.solved.emit()
        self.warned.emit(f"The solver failed ({type(error).__name__}: {error}). Your points are intact.")
