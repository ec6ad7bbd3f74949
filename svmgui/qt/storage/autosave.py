"""Unsaved work, kept on disk until it is saved or discarded, so that a crash loses nothing."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths, QTimer

from svmgui.files.autosaved import WorkWriter
from svmgui.files.disk import delete, write_atomically
from svmgui.files.saved import Saved
from svmgui.lessons.lesson import Lesson
from svmgui.qt.lessons.teaching import Unsaved
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.storage.slots import HEARTBEAT_SECONDS, LESSON, NAME, PLAYED, WORK, Slot
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.worker import Worker

_DELAY_MS = 700


def recovery_root() -> Path:
    if sys.platform == "win32":  # the preferences follow a user between computers; the data folder does not
        return Path(dialogs.preferences().fileName()).with_name("recovery")
    return _data_root()


def _data_root() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation),
        "svmgui",
        "recovery",
    )


def recovery_folders() -> list[Path]:
    """Those of all windows, dead or alive. Release 2.0 used the data folder on Windows too."""
    roots = {recovery_root(), _data_root()} if sys.platform == "win32" else {recovery_root()}
    return sorted(folder for root in roots for folder in root.glob("*"))


_Content = Saved | Lesson | str


class _SlotWriter:
    """The writer of a slot's files, which skips those that are up to date. Only one thread may use it."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._slot: Slot | None = None
        self._on_disk: dict[str, _Content] = {}
        self._works = WorkWriter(root)

    def write(self, wanted: dict[str, _Content]) -> None:
        if wanted and (not self._slot or self._slot.lost):
            self._slot = Slot.new(self._root)
            self._on_disk, self._works = {}, WorkWriter(self._slot.folder)
        if self._slot and not self._slot.lost:
            self._slot.beat()
            self._update(self._slot, wanted)

    def release(self, keep: bool) -> None:
        if self._slot:
            self._slot.release(keep)

    def _update(self, slot: Slot, wanted: dict[str, _Content]) -> None:
        folder = slot.folder
        for name, content in reversed(wanted.items()):  # older work first, before its file is reused
            if self._on_disk.get(name) != content:
                write_atomically(folder / name, self._dump(content))
                self._on_disk[name] = content
        for name in self._on_disk.keys() - wanted.keys():
            delete(folder / name)
            del self._on_disk[name]
        self._works.keep_only(content for content in wanted.values() if isinstance(content, Saved))

    def _dump(self, content: _Content) -> bytes:
        if isinstance(content, Saved):
            return self._works.dump(content)
        if isinstance(content, Lesson):
            from svmgui.lessons.toml_format import dump_lesson

            return dump_lesson(content)
        return content.encode(errors="replace")


class Autosave(QObject):
    """The keeper of a window's slot, which it brings up to date soon after each change."""

    def __init__(self, workspace: Workspace, unsaved_lessons: Callable[[], Unsaved]) -> None:
        super().__init__(workspace)
        self._workspace, self._unsaved_lessons = workspace, unsaved_lessons
        self._writer = _SlotWriter(recovery_root())
        self._failed = self._closed = False
        self.worker = Worker()
        self.worker.done.connect(self._notice_success)
        self.worker.failed.connect(self._warn)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write)
        self._heartbeat = QTimer(self, interval=round(1000 * HEARTBEAT_SECONDS))
        self._heartbeat.timeout.connect(self.write)  # which also makes up for a write that failed
        self._heartbeat.start()
        workspace.state_changed.connect(self.schedule)

    def schedule(self) -> None:
        if not self._timer.isActive() and not self._closed:
            self._timer.start()

    def _wanted(self) -> dict[str, _Content]:
        """By each file's name."""
        written, played = self._unsaved_lessons()
        files: dict[str, _Content | None] = {LESSON: written, PLAYED: played}
        for age, session in enumerate(reversed(self._workspace.editor.session.own_work.unsaved)):
            suffix = f"-{age}" if age else ""
            files[NAME.format(suffix)] = session.name
            files[WORK.format(suffix)] = Saved(session.document, session.screen)
        return {name: content for name, content in files.items() if content is not None}

    def write(self) -> None:
        wanted = self._wanted()
        self.worker.submit(lambda _: self._writer.write(wanted))

    def flush(self) -> bool:
        """Whether the unsaved work is on disk now."""
        self.write()
        self.worker.wait(None)
        return not self._failed

    def _notice_success(self) -> None:
        self._failed = False

    def _warn(self, error: Exception) -> None:
        if not self._failed:
            self._workspace.warned.emit(f"Autosave is not working, so save often. {error}")
        self._failed = True

    def close(self, keep: bool = False) -> None:
        """Work that is kept is offered back at the next start."""
        if self._closed:
            return
        if keep:
            self.flush()
        self._closed = True
        self._timer.stop()
        self._heartbeat.stop()
        self.worker.cancel()
        self.worker.wait(None)
        self._writer.release(keep)
