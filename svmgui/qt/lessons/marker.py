"""Marking in the window: from dropped or chosen files to the marks, and from there to a student's step."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from svmgui.errors import UserError
from svmgui.files.disk import blaming, same_file
from svmgui.files.endings import LESSON
from svmgui.lessons.lesson import Feedback, Lesson
from svmgui.marking.gathering import Gathered, gather
from svmgui.marking.marks import ClassMarks, Row, items_of, mark_class
from svmgui.marking.matching import lesson_of, sample_of
from svmgui.marking.sheet import csv_bytes
from svmgui.qt.lessons import files
from svmgui.qt.lessons.marks_dialog import MarksDialog
from svmgui.qt.lessons.player import LessonPlayer
from svmgui.qt.state.writing import write
from svmgui.qt.widgets import dialogs
from svmgui.scene.text.words import counted, shortened
from svmgui.scene.views.registry import PAGES
from svmgui.svm.arrays import Cancelled


class Marker(QObject):
    """A window's marking of hand-ins."""

    def __init__(
        self, window: QWidget, player: LessonPlayer, at_hand: Callable[[], list[Lesson | str]]
    ) -> None:
        """`at_hand` gives the lessons that are open, or their files."""
        super().__init__(window)
        self._window, self._player, self._at_hand = window, player, at_hand
        self.dialog: MarksDialog | None = None
        self._lesson_file: Path | None = None  # the last that was asked for; it is read again each time
        self._played: list[str] = []
        player.review_ended.connect(self._show)

    def choose(self) -> None:
        answer = dialogs.ask(self._window, "Where are the hand-ins?", ["In a zip…", "In a folder…", "Cancel"])
        if answer == "Cancel":
            return
        filters = [] if answer == "In a folder…" else ["All files (*)"]
        if path := dialogs.choose_file(self._window, "Mark hand-ins", filters):
            self.takes([path], insists=True)

    def takes(self, paths: list[Path], insists: bool = False) -> bool:
        """Marks them, with a lesson file among them. False if they are files that hold no hand-in."""
        lesson_file = next(filter(LESSON.matches, paths), None)
        paths = [each for each in paths if each is not lesson_file or insists]
        insists = insists or any(map(os.path.isdir, paths))
        if not (insists or all(map(os.path.isfile, paths))):  # a pipe can be read only once
            return False
        try:
            gathered = dialogs.with_progress(self._window, "Reading the files…", partial(gather, paths))
            if not gathered.contents:
                raise gathered.nothing_found()
            insists = True
            if lesson := self._lesson_of(gathered, lesson_file):
                self._mark(lesson, gathered)
        except Cancelled:
            pass
        except UserError as problem:
            if not insists:
                return False
            dialogs.complain(self._window, problem)
        return True

    def _lesson_of(self, gathered: Gathered, path: Path | None) -> Lesson | None:
        if path is None:
            text, at_hand = "Looking for the lesson…", self._at_hand()
            at_hand += [*self._played, *([str(self._lesson_file)] if self._lesson_file else [])]
            sample = dialogs.with_progress(self._window, text, lambda _: sample_of(gathered.contents))
            if lesson := dialogs.with_progress(
                self._window, text, lambda _: lesson_of(sample, at_hand, PAGES)
            ):
                return lesson
            titles = [each.lesson for each in sample]
            title = f' "{shortened(max(titles, key=titles.count), 60)}"' if titles else ""
            path = dialogs.choose_file(self._window, f"To mark these, open the lesson{title}", files.FILTERS)
        self._lesson_file = path or self._lesson_file
        return files.read_lesson(self._window, str(path)) if path else None

    def _mark(self, lesson: Lesson, gathered: Gathered) -> None:
        with blaming(shortened(lesson.title, 60)):
            items_of(lesson)
        if len(gathered.contents) == 1 and lesson.feedback is Feedback.LATER:  # a student may be checking it
            question = "This is one student's hand-in. Its marks and right answers are for the teacher."
            if dialogs.ask(self._window, question, ["Mark it", "Cancel"]) == "Cancel":
                return
        text = f"Marking {counted(len(gathered.contents), 'hand-in')}…"
        marks = dialogs.with_progress_bar(self._window, text, partial(mark_class, lesson, gathered.hand_ins))
        if self.dialog:
            self.dialog.hide()
            self.dialog.deleteLater()
        left_out = [each.name for each in gathered.others]
        self.dialog = MarksDialog(self._window, marks, left_out, self._player.workspace)
        self.dialog.step_wanted.connect(self._review)
        self.dialog.save_wanted.connect(partial(self._save, self.dialog, marks, gathered.files))
        self._show()

    def _show(self) -> None:
        if self.dialog and self._window.isVisible():
            self.dialog.show()
            self.dialog.raise_()
            self.dialog.activateWindow()

    def _review(self, row: Row, at: int) -> None:
        """The marks would cover the plane, so they wait until the step is left."""
        assert self.dialog and row.lesson and row.progress
        self.dialog.hide()
        if (played := self._player.lesson_session) and played.source:  # the review takes its place
            self._played = [played.source]
        self._player.review(row.lesson, row.progress, at)

    def _save(self, parent: QWidget, marks: ClassMarks, inputs: list[Path]) -> None:
        name = f"{files.file_name(marks.lesson.title, 'marks')}.csv"
        path = dialogs.choose_file(parent, "Save the marks", ["CSV (*.csv)"], name)
        if path and any(same_file(path, each) for each in (*inputs, self._lesson_file) if each):
            dialogs.complain(parent, f"{path} is one of the files that were read. Choose another name")
        else:
            write(parent, self._player.workspace, path, lambda _: csv_bytes(marks))
