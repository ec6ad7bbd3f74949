"""What is pointed at: the points under the mouse and those selected, in whichever view."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from svmgui.qt.state.editor import Editor
from svmgui.svm.arrays import Array


class Pointing(QObject):
    changed = Signal()
    selected = Signal()  # the selection, rather than the hover

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._count = editor, len(editor.document)
        self.selection: Array = np.zeros(0, int)
        self.hover: tuple[int, ...] = ()
        editor.opening.connect(self._clear)
        editor.document_changed.connect(self._notice_renumbering)

    def _clear(self) -> None:
        if len(self.selection) or self.hover:
            self.selection, self.hover = np.zeros(0, int), ()
            self.changed.emit()

    def _notice_renumbering(self) -> None:
        if self._count != (count := len(self._editor.document)):
            self._count = count
            self._clear()

    def select(self, points: ArrayLike) -> None:
        points = np.unique(np.asarray(points, int))
        points = points[points < self._count]
        if not np.array_equal(points, self.selection):
            self.selection = points
            self.hover = self.hover if np.isin(self.hover, points).any() else ()  # the later pointing wins
            self.changed.emit()
            self.selected.emit()

    def point_at(self, *points: int | None) -> None:
        hover = tuple(point for point in points if point is not None and point < self._count)
        if hover != self.hover:
            self.hover = hover
            self.changed.emit()
