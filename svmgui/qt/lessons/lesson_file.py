"""The file of the lesson that is being written."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from svmgui.errors import UserError
from svmgui.files.disk import Stamp, same_file, stamp_of
from svmgui.files.endings import LESSON
from svmgui.lessons.lesson import Lesson
from svmgui.lessons.library import MAX_BYTES
from svmgui.lessons.toml_format import dump_lesson, parse_lesson
from svmgui.qt.lessons import files
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.state.writing import write
from svmgui.qt.widgets import dialogs


class LessonFile:
    """Where the editor's lesson is read from and saved to."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        self._parent, self._workspace = parent, workspace
        self.path: Path | None = None
        self._stamp: Stamp | None = None

    def read(self, path: Path) -> Lesson | None:
        stamp = stamp_of(path)
        if lesson := files.read_lesson(self._parent, str(path)):
            self.path, self._stamp = path, stamp
        return lesson

    def choose_path(self, lesson: Lesson, choose_name: bool) -> Path | None:
        """It asks for a name only if told to, or if the lesson has none yet."""
        name = self.path.name if self.path else files.file_name(lesson.title) + LESSON.ending
        choose = partial(dialogs.choose_file, self._parent, "Save the lesson", files.FILTERS, name)
        path = choose() if choose_name or not self.path else self.path
        if path and self.path and same_file(path, self.path):
            path = dialogs.agreed_path(self._parent, path, self._stamp, choose)
        return path

    def is_other(self, path: Path) -> bool:
        """Whether saving there makes a second file of the lesson."""
        return self.path is not None and not same_file(path, self.path)

    def save(self, lesson: Lesson, path: Path) -> bool:
        if not write(self._parent, self._workspace, path, lambda _: _reopenable(lesson)):
            return False
        self.path, self._stamp = path, stamp_of(path)
        return True


def _reopenable(lesson: Lesson) -> bytes:
    if len(data := dump_lesson(lesson)) > MAX_BYTES:
        raise UserError(f"A lesson can hold {MAX_BYTES // 2**20} MB. Use fewer points in its steps")
    try:
        parse_lesson(data.decode())
    except UserError as error:
        raise UserError(f"This lesson cannot be saved, since the file would not open: {error}") from error
    return data
