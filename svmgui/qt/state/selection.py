"""What is pointed at: the points under the mouse and those selected, in whichever view."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from svmgui.document.screen_edits import input_space
from svmgui.qt.state.editor import Editor
from svmgui.scene.drawing.shapes import Mark
from svmgui.svm.arrays import Array


class Selection(QObject):
    """The hover, which passes; and the screen's selected points and its probe, as arrays."""

    changed = Signal()  # the hover or the selected points
    selected = Signal()  # the selected points
    moved = Signal()  # `place`
    probed = Signal()
    lit = Signal()  # `highlight`

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.points: Array = np.zeros(0, int)
        self.hover: tuple[int, ...] = ()
        # Inputs as the kernel reads them, so that `place[None]` is a set of one point.
        self.place: Array | None = None  # under the mouse
        self.probe: Array | None = None
        self.highlight: Mark | None = None
        self._count, self._space = len(editor.document), input_space(editor.document)
        self._selected: tuple[int, ...] = ()
        self._probe: tuple[float, ...] | str | None = None
        editor.opening.connect(self._forget_pointer)
        editor.opening.connect(self._follow_editor)
        editor.document_changed.connect(self._follow_editor)
        editor.screen_changed.connect(self._follow_editor)

    def _forget_pointer(self) -> None:
        self.point_at()
        self.set_place(None)

    def _follow_editor(self) -> None:
        document, screen = self._editor.document, self._editor.screen
        count, space = len(document), input_space(document)
        renumbered = count != self._count
        reselected = screen.selected is not self._selected
        self._count = count
        self._selected = screen.selected
        if reselected:
            self.points = np.array(screen.selected, int)
        if renumbered or (reselected and not np.isin(self.hover, self.points).any()):
            hovered, self.hover = bool(self.hover), ()
            if hovered and not reselected:
                self.changed.emit()
        if space != self._space:
            self._space = space
            self.set_place(None)
        if screen.probe != self._probe:
            self._probe, self.probe = screen.probe, screen.probe_input
            self.probed.emit()
        if reselected:
            self.changed.emit()
            self.selected.emit()

    def set_place(self, inputs: Array | None) -> None:
        if inputs is not self.place:
            self.place = inputs
            self.moved.emit()

    def set_probe(self, inputs: Array | None) -> None:
        if inputs is None:
            self._editor.set_screen(probe=None)
        else:
            self._editor.set_screen(probe=tuple(inputs.tolist()) if inputs.ndim else str(inputs.item()))

    def light(self, mark: Mark | None) -> None:
        if mark is not self.highlight:
            self.highlight = mark
            self.lit.emit()

    def select(self, points: ArrayLike) -> None:
        points = np.unique(np.asarray(points, int))
        points = points[points < self._count]
        if not np.array_equal(points, self.points):
            self._editor.set_screen(selected=tuple(points.tolist()))

    def point_at(self, *points: int | None) -> None:
        hover = tuple(point for point in points if point is not None and point < self._count)
        if hover != self.hover:
            self.hover = hover
            self.changed.emit()
