"""A window's lessons: the one being played, and the one being written."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from svmgui.lessons.lesson import Lesson, Step
from svmgui.qt.lessons.player import LessonPlayer
from svmgui.qt.widgets import dialogs

if TYPE_CHECKING:
    from svmgui.qt.lessons.editor import LessonEditor


class Teaching(QObject):
    changed = Signal()  # there is something new to autosave

    def __init__(self, window: QWidget, player: LessonPlayer, current_step: Callable[[], Step]) -> None:
        super().__init__(window)
        self._window, self.player, self._current_step = window, player, current_step
        self._editor: LessonEditor | None = None

    @property
    def editor(self) -> "LessonEditor":
        from svmgui.qt.lessons.editor import LessonEditor

        if self._editor is None:
            self._editor = LessonEditor(self._window, self._current_step)
            self._editor.changed.connect(self.changed)
            self._editor.played.connect(self.player.start)
        return self._editor

    def unsaved(self) -> Lesson | None:
        return self._editor.unsaved if self._editor else None

    def may_discard(self) -> bool:
        return self._editor is None or self._editor.may_discard()

    def start(self, name_or_file: str) -> None:
        from svmgui.qt.lessons.editor import read_lesson

        if lesson := read_lesson(self._window, name_or_file):
            self.player.start(lesson)

    def choose(self) -> None:
        from svmgui.qt.lessons.editor import FILTERS

        if path := dialogs.choose_file(self._window, "Open a lesson", FILTERS):
            self.start(str(path))
