"""Keep the documents of one drag, as the shots of a recording."""

import time

from PySide6.QtCore import QObject, QTimer, Signal

from svmgui.document.document import Document
from svmgui.qt.state.editor import Editor
from svmgui.scene.views.evaluation.animation import MAX_FRAMES, Shot

_FRAME_SECONDS = 0.08  # a GIF plays no faster in some viewers
_LONGEST_PAUSE = 1.0
MAX_SECONDS = round(MAX_FRAMES * _FRAME_SECONDS)


class DragRecorder(QObject):
    """A recorder that, once armed, follows the next drag of a point, a slider or a marker."""

    recorded = Signal(object)  # the shots
    full = Signal()
    switched = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self.armed = editor, False
        self._seen: list[tuple[Document, float]] = []
        editor.document_changed.connect(self._follow)
        editor.settled.connect(self._finish)
        editor.opening.connect(lambda: self.arm(False))

    def arm(self, armed: bool) -> None:
        self.armed, self._seen = armed, []
        self.switched.emit()

    def _follow(self) -> None:
        gesture, seen, now = self._editor.gesture, self._seen, time.monotonic()
        if not (self.armed and gesture) or len(seen) == MAX_FRAMES:
            return
        if not seen:
            seen.append((gesture.before, now - _LONGEST_PAUSE / 2))
        if now - seen[-1][1] >= _FRAME_SECONDS:
            seen.append((self._editor.document, now))
        else:
            seen[-1] = (self._editor.document, seen[-1][1])
        if len(seen) == MAX_FRAMES:
            self.full.emit()

    def _finish(self) -> None:
        if self._editor.gesture or not self._seen:
            return
        ends = [*(began for _, began in self._seen[1:]), self._seen[-1][1] + _FRAME_SECONDS]
        pairs = zip(self._seen, ends, strict=True)
        shots = [Shot(document, min(end - began, _LONGEST_PAUSE)) for (document, began), end in pairs]
        self.arm(False)
        # A dialog must wait for the mouse's release.
        QTimer.singleShot(0, self, lambda: self.recorded.emit(shots))
