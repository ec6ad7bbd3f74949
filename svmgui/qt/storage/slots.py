"""The folders that hold unsaved work, and which of them a crash left.

Each window has a folder of its own and holds a lock in it. On the same computer, a lock whose process is
gone shows a crash. From another computer that shares the home folder no process can be seen, so a window
also renews a heartbeat file. There a crash shows as a heartbeat that has stopped and a lock that the system
no longer holds.
"""

import os
import shutil
import sys
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QSysInfo

# The braces take "" for the newest work, and "-1", "-2", … for older work that a data set replaced.
WORK, NAME, LESSON, PLAYED = "work{}.json", "name{}.txt", "lesson.toml", "played.txt"
HEARTBEAT = "heartbeat"
HEARTBEAT_SECONDS = 5.0
SILENCE_SECONDS = 30.0  # without a heartbeat, before its window may be taken for dead


@dataclass(frozen=True)
class Slot:
    """One window's recovery folder, with its lock."""

    folder: Path
    lock: QLockFile

    @classmethod
    def at(cls, folder: Path) -> "Slot":
        lock = QLockFile(str(folder / "lock"))
        lock.setStaleLockTime(0)  # age alone never makes it stale
        return cls(folder, lock)

    @classmethod
    def new(cls, root: Path) -> "Slot":
        """It is on disk and locked."""
        slot = cls.at(root / uuid.uuid4().hex)
        slot.folder.mkdir(parents=True, mode=0o700)
        slot.lock.tryLock(1000)
        slot.beat()
        return slot

    def beat(self) -> None:
        (self.folder / HEARTBEAT).write_bytes(b"alive")

    @property
    def lost(self) -> bool:
        """Whether it was deleted, or claimed while its computer slept or was cut off."""
        return not (self.folder / HEARTBEAT).exists()

    def claim(self) -> bool:
        """Take it over, if its window is dead."""
        process, host, _ = self.lock.getLockInfo()
        named = process > 0  # a crash may have emptied the lock
        # Qt would take a computer that was cloned from this one's image for this one, so the name decides.
        if not ((not named or _is_this_computer(host)) and self.lock.tryLock(0)):
            if named and not self._is_silent():
                return False
            # The system refuses this while the owner lives, wherever the disk can lock files.
            if not (self.lock.removeStaleLockFile() and self.lock.tryLock(0)):
                return False
        with suppress(OSError):
            (self.folder / HEARTBEAT).unlink()
        return True

    def _is_silent(self) -> bool:
        """By the disk's own clock, since those of two computers may differ. Release 2.0 had no heartbeat."""
        try:
            with tempfile.TemporaryFile(dir=self.folder.parent.parent, buffering=0) as probe:
                probe.write(b"now")
                os.fsync(probe.fileno())
                now = os.fstat(probe.fileno()).st_mtime
            return now - max(path.stat().st_mtime for path in self.folder.iterdir()) > SILENCE_SECONDS
        except (OSError, ValueError):  # its files are changing, or the disk is away
            return False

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


def _is_this_computer(host: str) -> bool:
    names = [QSysInfo.machineHostName()]
    if sys.platform == "win32":  # there Qt writes this shorter name
        names.append(os.environ.get("COMPUTERNAME", ""))
    return host.casefold() in map(str.casefold, names)


def abandoned(folders: Iterable[Path]) -> Iterator[Slot]:
    """Each is locked while it is offered, so that no other window offers it too."""
    for slot in map(Slot.at, folders):
        if slot.claim():
            if slot.files():
                yield slot
            slot.release(keep=bool(slot.files()))
