"""What is pointed at: the points under the mouse and those selected, in whichever view."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from svmgui.document.document import Document
from svmgui.qt.state.editor import Editor
from svmgui.scene.drawing.shapes import Mark
from svmgui.svm.arrays import Array


def _space_of(document: Document) -> object:
    """It changes when the same numbers would mean another input."""
    return document.reads, document.input_columns, document.scaling is None


class Selection(QObject):
    changed = Signal()
    selected = Signal()  # the selection, rather than the hover
    moved = Signal()  # `place`
    probed = Signal()
    lit = Signal()  # `highlight`

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._count = editor, len(editor.document)
        self.points: Array = np.zeros(0, int)
        self.hover: tuple[int, ...] = ()
        # Inputs as the kernel reads them, so that `place[None]` is a set of one point.
        self.place: Array | None = None  # under the mouse
        self.probe: Array | None = None  # pinned
        self.highlight: Mark | None = None
        self._space = _space_of(editor.document)
        editor.opening.connect(self._clear)
        editor.opening.connect(self._leave_space)
        editor.document_changed.connect(self._notice_renumbering)

    def _clear(self) -> None:
        if len(self.points) or self.hover:
            self.points, self.hover = np.zeros(0, int), ()
            self.changed.emit()

    def _notice_renumbering(self) -> None:
        if self._count != (count := len(self._editor.document)):
            self._count = count
            self._clear()
        if self._space != (space := _space_of(self._editor.document)):
            self._space = space
            self._leave_space()

    def _leave_space(self) -> None:
        self.set_place(None)
        self.set_probe(None)

    def set_place(self, inputs: Array | None) -> None:
        if inputs is not self.place:
            self.place = inputs
            self.moved.emit()

    def set_probe(self, inputs: Array | None) -> None:
        if inputs is not self.probe:
            self.probe = inputs
            self.probed.emit()

    def light(self, mark: Mark | None) -> None:
        if mark is not self.highlight:
            self.highlight = mark
            self.lit.emit()

    def select(self, points: ArrayLike) -> None:
        points = np.unique(np.asarray(points, int))
        points = points[points < self._count]
        if not np.array_equal(points, self.points):
            self.points = points
            self.hover = self.hover if np.isin(self.hover, points).any() else ()  # the later pointing wins
            self.changed.emit()
            self.selected.emit()

    def point_at(self, *points: int | None) -> None:
        hover = tuple(point for point in points if point is not None and point < self._count)
        if hover != self.hover:
            self.hover = hover
            self.changed.emit()
