"""A window's lessons: the one being played, and the one being written."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from svmgui.lessons.lesson import Lesson
from svmgui.qt.lessons import files
from svmgui.qt.lessons.player import LessonPlayer
from svmgui.qt.widgets import dialogs

if TYPE_CHECKING:
    from svmgui.qt.lessons.chooser import LessonChooser
    from svmgui.qt.lessons.editor import LessonEditor
    from svmgui.qt.lessons.marker import Marker


class Unsaved(NamedTuple):
    """What a crash would interrupt."""

    written: Lesson | None
    played: str | None  # the name or file of a lesson with work in it


class Teaching(QObject):
    """A window's lesson player, and its lesson editor once that is needed."""

    changed = Signal()  # there is something new to autosave
    editing = Signal(object)  # the editor, when it is to stand in the left column; None when no longer

    def __init__(self, window: QWidget, player: LessonPlayer) -> None:
        super().__init__(window)
        self._window, self.player = window, player
        self._editor: LessonEditor | None = None
        self.start = player.open

    @property
    def editor(self) -> "LessonEditor":
        from svmgui.qt.lessons.editor import LessonEditor

        if self._editor is None:
            self._editor = LessonEditor(self.player.workspace)
            self._editor.setParent(self._window)
            self._editor.wanted.connect(self._place_editor)
            self._editor.changed.connect(self.changed)
            self._editor.played.connect(self.player.start)
        return self._editor

    def _place_editor(self, wanted: bool) -> None:
        if wanted:
            self.player.leave()
        self.editing.emit(self._editor if wanted else None)

    @cached_property
    def chooser(self) -> "LessonChooser":
        from svmgui.qt.lessons.chooser import LessonChooser

        chooser = LessonChooser(self._window)
        chooser.chosen.connect(self.start)
        chooser.file_wanted.connect(self.choose)
        return chooser

    @cached_property
    def marker(self) -> "Marker":
        from svmgui.qt.lessons.marker import Marker

        return Marker(self._window, self.player, self._open_lessons)

    def _open_lessons(self) -> list[Lesson | str]:
        """The one that is played goes by its file, since the player holds only one student's variant."""
        played = self.player.lesson_session and self.player.lesson_session.source
        return [each for each in (self._editor and self._editor.lesson, played) if each]

    def show_lessons(self) -> None:
        if self.player.lesson_session:
            self.player.lesson_session.flush()  # the list reads the progress from disk
        self.chooser.show()
        self.chooser.raise_()

    def unsaved(self) -> Unsaved:
        lesson_session = self.player.lesson_session
        played = (
            lesson_session.source
            if lesson_session and lesson_session.progress.has_work(lesson_session.lesson)
            else None
        )
        return Unsaved(self._editor.unsaved if self._editor else None, played)

    def may_discard(self) -> bool:
        return self._editor is None or self._editor.may_discard()

    def choose(self) -> None:
        if path := dialogs.choose_file(self._window, "Open a lesson", files.FILTERS):
            self.start(str(path))

    def export_slides(self) -> None:
        if lesson := self.player.lesson:
            files.export_slides(self._window, self.player.workspace, lesson)

    def export_handout(self) -> None:
        """Of the lesson being played. Its answers are for the editor to give."""
        if played := self.player.lesson_session:
            student = played.progress.name if played.lesson.varies else ""
            files.export_handout(self._window, self.player.workspace, played.lesson, False, student)
