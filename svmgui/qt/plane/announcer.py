"""Tells a screen reader what the plane shows, and what has changed on it."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from svmgui.qt.plane import reach
from svmgui.qt.plane.keyboard import Keyboard
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.text.words import vector
from svmgui.scene.views.plane.spoken import fit_in_words, point_in_words, selection_in_words
from svmgui.scene.views.registry import hides_test_error

_KEYS = (
    "Arrow keys move a cursor, and Enter adds a point there. "
    "Period and comma go from point to point, and Space selects."
)
_PAUSE_MS = 150  # longer than the gap between the repeats of a held key


class Announcer(QObject):
    """Keeps the plane's accessible description current, and announces what changed once the user pauses."""

    def __init__(self, plane: QWidget, workspace: Workspace, keyboard: Keyboard) -> None:
        super().__init__(plane)
        self._plane, self._workspace, self._keyboard = plane, workspace, keyboard
        self._said = ["", selection_in_words(workspace.document, ()), ""]
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pause.timeout.connect(self._announce)
        workspace.fitter.solved.connect(self.follow)
        workspace.state_changed.connect(self.follow)
        self.follow()

    def follow(self) -> None:
        """It does nothing during a gesture, whose end is a change of state."""
        if self._workspace.editor.gesture is None:
            description = f"{self._fit() or 'Solving.'} {_KEYS}"
            if description != self._plane.accessibleDescription():
                self._plane.setAccessibleDescription(description)
            self.pause.start()

    def _fit(self) -> str:
        """Empty until the fit is finished."""
        if not self._workspace.revealed:
            return "The solution is hidden."
        if self._workspace.fitter.has_failed:
            return "The solver failed."
        return (
            fit_in_words(self._workspace.solution, hides_test_error(self._workspace.screen))
            if self._workspace.fitter.current
            else ""
        )

    def _cursor(self) -> str:
        workspace, keyboard = self._workspace, self._keyboard
        if workspace.tool_state.tool is Tool.LINE and (line := reach.line_in_view(workspace)):
            return f"Handle {keyboard.handle + 1} of your line at {vector(line[keyboard.handle])}."
        if (point := keyboard.point) is not None:
            return f"{point_in_words(workspace.document, point)}."
        if keyboard.cursor is None or len(workspace.selection.points):
            return ""
        point = keyboard.point_at_cursor()
        there = "" if point is None else f" {point_in_words(workspace.document, point)}."
        return f"Cursor at {vector(keyboard.cursor)}.{there}"

    def _announce(self) -> None:
        workspace = self._workspace
        if workspace.editor.gesture is not None:
            return
        now = [self._cursor(), selection_in_words(workspace.document, workspace.screen.selected), self._fit()]
        news = [text for text, before in zip(now, self._said, strict=True) if text and text != before]
        self._said = now
        if news:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._plane, " ".join(news)))
