"""The list of the built-in lessons, with the student's progress in each."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from svmgui.errors import UserError
from svmgui.lessons.homework import with_goals_checked
from svmgui.lessons.lesson import Group, Lesson
from svmgui.lessons.library import GROUP_TITLES, built_in_lessons, group_of, load_lesson, title_of
from svmgui.lessons.progress import Progress
from svmgui.qt.lessons.progress_file import ProgressFile, progress_folder
from svmgui.qt.widgets.basic import STRETCH, button, column, described, row
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.text.words import counted
from svmgui.svm.arrays import Checkpoint

_NUMBER, _TITLE, _PROGRESS = range(3)
_ROW_LINES = 1.6  # a row's height, in lines of text


class LessonChooser(QDialog):
    """A dialog that starts a built-in lesson with one click, or asks for a lesson file."""

    chosen = Signal(str)  # a built-in lesson's name
    file_wanted = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Lessons")
        self.list = described(QTreeWidget(columnCount=3), "Lessons", "Click a lesson; your own work is kept")
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setAllColumnsShowFocus(True)
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_TITLE, QHeaderView.ResizeMode.Stretch)
        self.headings: dict[Group, QTreeWidgetItem] = {}
        self.rows: dict[str, QTreeWidgetItem] = {}
        for number, (name, path) in enumerate(built_in_lessons().items(), 1):
            if (group := group_of(path)) not in self.headings:
                self.headings[group] = self._add_heading(GROUP_TITLES[group])
            self.rows[name] = QTreeWidgetItem(self.list, [f" {number} ", title_of(path), ""])
        self.list.setCurrentItem(next(iter(self.rows.values())))
        self.list.itemClicked.connect(self._follow_click)
        self.start = button("Start", "Start the selected lesson; your own work is kept", self._choose)
        self.start.setDefault(True)
        self.from_file = button("Open a lesson file…", "Play a lesson from your teacher", self._ask_for_file)
        self.setLayout(column(self.list, row(self.from_file, STRETCH, self.start), margin=12))
        self.worker = Worker()
        self.worker.done.connect(self._show_progress)

    def _add_heading(self, title: str) -> QTreeWidgetItem:
        """The arrow keys pass over it."""
        heading, font = QTreeWidgetItem(self.list, [f" {title}"]), self.font()
        font.setBold(True)
        heading.setFont(_NUMBER, font)
        heading.setForeground(_NUMBER, self.palette().text())
        heading.setFirstColumnSpanned(True)
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        return heading

    def showEvent(self, event: QShowEvent) -> None:
        line = self.fontMetrics().height()
        items = (*self.headings.values(), *self.rows.values())
        for item in items:
            size = self.fontMetrics().size(0, " 0000 ")
            size.setHeight(round(_ROW_LINES * line))
            item.setSizeHint(_NUMBER, size)
        for item in self.rows.values():
            for part in (_NUMBER, _PROGRESS):
                item.setTextAlignment(part, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        height = len(items) * round(_ROW_LINES * line) + self.start.sizeHint().height() + 40
        self.resize(30 * line, min(height, self.screen().availableSize().height() - 2 * line))
        self.list.setFocus()
        self.worker.submit(partial(_read_progress, progress_folder()))
        super().showEvent(event)

    def _show_progress(self, texts: dict[str, str]) -> None:
        for name, item in self.rows.items():
            item.setText(_PROGRESS, f"{texts.get(name, '')} ")

    def _follow_click(self, item: QTreeWidgetItem) -> None:
        if item is self.list.currentItem():  # a heading never is
            self._choose()

    def _choose(self) -> None:
        self.accept()
        self.chosen.emit(next(name for name, item in self.rows.items() if item is self.list.currentItem()))

    def _ask_for_file(self) -> None:
        self.accept()
        self.file_wanted.emit()


def _read_progress(folder: Path, checkpoint: Checkpoint) -> dict[str, str]:
    texts = {}
    for name in built_in_lessons():
        checkpoint()
        with suppress(UserError):  # starting the lesson tells what is wrong
            lesson = load_lesson(name)
            progress = with_goals_checked(lesson, ProgressFile(folder, lesson).read(), checkpoint)
            texts[name] = _in_words(lesson, progress)
    return texts


def _in_words(lesson: Lesson, progress: Progress) -> str:
    if not progress.has_work(lesson):
        return counted(len(lesson.steps), "step")
    if progress.at < len(lesson.steps):
        return f"At step {progress.at + 1} of {len(lesson.steps)}"
    score = progress.score(lesson)
    return "✓ Finished" if score == lesson.marks else f"{score} of {lesson.marks} done"
