"""Unsaved work, kept on disk until it is saved or discarded, so that a crash loses nothing.

Each window has a folder of its own and holds a lock in it. A folder whose lock has no living
owner is what a crash left.
"""

import shutil
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer

from svmgui.files.autosaved import WorkWriter
from svmgui.files.disk import write_atomically
from svmgui.files.saved import Saved
from svmgui.lessons.lesson import Lesson
from svmgui.qt.lessons.teaching import Unsaved
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.worker import Worker

# The braces take "" for the newest work, and "-1", "-2", … for older work that a data set replaced.
WORK, NAME, LESSON, PLAYED = "work{}.json", "name{}.txt", "lesson.toml", "played.txt"
_DELAY_MS = 700


def recovery_root() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation),
        "svmgui",
        "recovery",
    )


@dataclass(frozen=True)
class Slot:
    """One window's recovery folder, with its lock."""

    folder: Path
    lock: QLockFile

    @classmethod
    def at(cls, folder: Path) -> "Slot":
        lock = QLockFile(str(folder / "lock"))
        lock.setStaleLockTime(0)  # only its owner's death makes it stale, never its age
        return cls(folder, lock)

    def claim(self) -> bool:
        if not self.lock.tryLock(0) and self.lock.getLockInfo()[0] <= 0:
            self.lock.removeStaleLockFile()  # a crash emptied it; the system refuses if its owner lives
        return self.lock.isLocked() or self.lock.tryLock(0)

    def files(self) -> list[Path]:
        """Those that hold work, the oldest work first."""
        works = sorted(
            self.folder.glob(WORK.format("*")), key=lambda path: (len(path.name), path.name), reverse=True
        )
        return [*works, *(path for name in (LESSON, PLAYED) if (path := self.folder / name).exists())]

    def release(self, keep: bool) -> None:
        self.lock.unlock()
        if not keep:
            shutil.rmtree(self.folder, ignore_errors=True)


def abandoned_slots() -> Iterator[Slot]:
    """Each is locked while it is offered, so that no other window offers it too."""
    for folder in sorted(recovery_root().glob("*")):
        slot = Slot.at(folder)
        if slot.claim():
            if slot.files():
                yield slot
            slot.release(keep=bool(slot.files()))


_Content = Saved | Lesson | str


class _SlotWriter:
    """The writer of a slot's files, which skips those that are up to date. Only one thread may use it."""

    def __init__(self, slot: Slot) -> None:
        self._slot = slot
        self._on_disk: dict[str, _Content] = {}
        self._works = WorkWriter(slot.folder)

    def write(self, wanted: dict[str, _Content]) -> None:
        folder, lock = self._slot.folder, self._slot.lock
        if wanted and not (lock.isLocked() and folder.exists()):
            self._on_disk, self._works = {}, WorkWriter(folder)
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            lock.unlock()
            lock.tryLock(1000)
        for name, content in reversed(wanted.items()):  # older work first, before its file is reused
            if self._on_disk.get(name) != content:
                write_atomically(folder / name, self._dump(content))
                self._on_disk[name] = content
        for name in self._on_disk.keys() - wanted.keys():
            (folder / name).unlink(missing_ok=True)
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
        self._slot = Slot.at(recovery_root() / uuid.uuid4().hex)
        self._writer = _SlotWriter(self._slot)
        self._failed = self._closed = False
        self.worker = Worker()
        self.worker.done.connect(self._notice_success)
        self.worker.failed.connect(self._warn)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write)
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
        self.worker.cancel()
        self.worker.wait(None)
        self._slot.release(keep)
