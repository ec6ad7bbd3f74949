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

from svmgui.files.disk import write_atomically
from svmgui.files.saved import dump_saved
from svmgui.lessons.lesson import Lesson
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.worker import Worker
from svmgui.svm.arrays import Checkpoint

WORK, NAME, LESSON = "work.json", "name.txt", "lesson.toml"
_DELAY_MS = 700


def recovery_root() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation),
        "svmgui",
        "recovery",
    )


@dataclass(frozen=True)
class Slot:
    folder: Path
    lock: QLockFile

    @classmethod
    def at(cls, folder: Path) -> "Slot":
        lock = QLockFile(str(folder / "lock"))
        lock.setStaleLockTime(0)  # only its owner's death makes it stale, never its age
        return cls(folder, lock)

    def remove(self) -> None:
        self.lock.unlock()
        shutil.rmtree(self.folder, ignore_errors=True)


def abandoned_slots() -> Iterator[Slot]:
    """Each is locked while it is offered, so that no other window offers it too."""
    for folder in sorted(recovery_root().glob("*")):
        slot = Slot.at(folder)
        if slot.lock.tryLock(0):
            if (folder / WORK).exists() or (folder / LESSON).exists():
                yield slot
                slot.lock.unlock()
            else:
                slot.remove()


class Autosave(QObject):
    def __init__(self, workspace: Workspace, unsaved_lesson: Callable[[], Lesson | None]) -> None:
        super().__init__(workspace)
        self._workspace, self._unsaved_lesson = workspace, unsaved_lesson
        self._slot = Slot.at(recovery_root() / uuid.uuid4().hex)
        self._kept: tuple[object, object] = (None, None)
        self._warned = self._closed = False
        self.worker = Worker()
        self.worker.failed.connect(self._warn)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write)
        workspace.state_changed.connect(self.schedule)

    def schedule(self) -> None:
        if not self._timer.isActive() and not self._closed:
            self._timer.start()

    def write(self) -> None:
        session, lesson = self._workspace.editor.session.own_work, self._unsaved_lesson()
        document, view, name = session.document if session.modified else None, session.view, session.name
        if self._kept[0] is document and self._kept[1] is lesson:
            return
        self._kept = (document, lesson)
        folder, lock = self._slot.folder, self._slot.lock

        def job(checkpoint: Checkpoint) -> None:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not lock.isLocked():
                lock.tryLock(1000)
            if document is None:
                (folder / WORK).unlink(missing_ok=True)
            else:
                write_atomically(folder / NAME, name.encode(errors="replace"))
                write_atomically(folder / WORK, dump_saved(document, view))
            if lesson is None:
                (folder / LESSON).unlink(missing_ok=True)
            else:
                from svmgui.lessons.toml_format import dump_lesson

                write_atomically(folder / LESSON, dump_lesson(lesson))

        self.worker.submit(job)

    def flush(self) -> bool:
        """Whether the unsaved work is on disk now."""
        self.write()
        self.worker.wait(None)
        return not self._warned

    def _warn(self, error: Exception) -> None:
        self._kept = (self, self)  # so that the next change tries again
        if not self._warned:
            self._warned = True
            self._workspace.warned.emit(f"Autosave is not working, so save often. {error}")

    def close(self) -> None:
        self._closed = True
        self._timer.stop()
        self.worker.cancel()
        self.worker.wait(None)
        self._slot.remove()
