"""Where a student's progress in one lesson is kept, which several windows may share."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from svmgui.document.json_limits import MAX_BYTES
from svmgui.errors import UserError
from svmgui.files.disk import Stamp, blaming, delete, read_bytes, stamp_of, write_atomically
from svmgui.lessons.identity import digest, identities, student_key
from svmgui.lessons.lesson import Lesson
from svmgui.lessons.progress import (
    Attempt,
    Progress,
    dump_progress,
    parse_progress,
    read_progress,
    within_locks,
)
from svmgui.qt.widgets import dialogs


def progress_folder() -> Path:
    return Path(dialogs.preferences().fileName()).with_name("progress")


class ProgressFile:
    """The file of one lesson's progress, which merges in the work of other windows."""

    def __init__(self, folder: Path, lesson: Lesson, name: str = "") -> None:
        """With the student's name, if the lesson varies. One with no id gets a new file when it is edited."""
        self._lesson, self._student = lesson, student_key(name)
        identity = lesson.id or (lesson.title, identities(lesson))
        self._path = folder / f"{digest(identity, self._student)}.json"
        self._stamp: Stamp | None = None
        self._ours = Progress()  # as this window last read or wrote it
        self._theirs: dict[int, Attempt] = {}  # what other windows have done since, in its place

    def read(self) -> Progress:
        self._ours = self._on_disk()
        if not self._stamp and (earlier := self._earlier()):
            self._ours = parse_progress(self._lesson, earlier)
        self._ours = within_locks(self._lesson, self._ours)
        return self._ours

    def _earlier(self) -> bytes | None:
        """The newest file of an earlier edition of the lesson, or of release 2.0. It is never changed."""
        found = []
        for path in self._path.parent.glob("*.json"):
            with suppress(UserError, OSError):
                file = read_progress(data := read_bytes(path, MAX_BYTES))
                is_theirs = not self._student or student_key(file.name) == self._student
                if path != self._path and is_theirs and file.belongs_to(self._lesson):
                    found.append((path.stat().st_mtime_ns, data))
        return max(found)[1] if found else None

    def _on_disk(self) -> Progress:
        self._stamp = stamp_of(self._path)
        with blaming(self._path):
            return (
                parse_progress(self._lesson, read_bytes(self._path, MAX_BYTES)) if self._stamp else Progress()
            )

    def write(self, progress: Progress) -> bool:
        """Each step keeps the work that was done last. Whether another window's work was found."""
        found = False
        if stamp_of(self._path) != self._stamp:
            with suppress(UserError):  # a damaged file holds nothing to keep
                news = self._news(self._on_disk())
                found, self._theirs = bool(news), news
        mine = self._news(progress)
        self._theirs = {at: each for at, each in self._theirs.items() if at not in mine}
        merged = replace(progress, attempts=progress.attempts | self._theirs)
        if merged.has_work(self._lesson):
            self._store(merged)
        elif self._ours.has_work(self._lesson):
            self.forget()
        self._ours, self._stamp = progress, stamp_of(self._path)
        return found

    def _news(self, progress: Progress) -> dict[int, Attempt]:
        """Its steps whose work is not what this window last had."""
        return {
            at: each
            for at, each in progress.attempts.items()
            if each.differs_from(self._ours.attempts.get(at) or Attempt.untouched(self._lesson.steps[at]))
        }

    def _store(self, progress: Progress) -> None:
        with blaming(self._path.parent):
            self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_atomically(self._path, dump_progress(self._lesson, progress))

    def forget(self) -> None:
        if self._earlier():  # with no file of its own, the lesson would take that one up again
            start = replace(Attempt.untouched(self._lesson.steps[0]), met=None)
            self._store(Progress({0: start}, name=self._student))
            return
        delete(self._path)
