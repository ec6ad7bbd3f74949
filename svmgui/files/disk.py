"""Bytes in and out, with failures told in the user's terms."""

import errno
import os
import shutil
import stat
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from svmgui.errors import UserError
from svmgui.svm.arrays import Checkpoint, never_cancel

MAX_BYTES = 64 * 2**20
_DRAFT = ".svmgui-{}.tmp"
_ABANDONED_SECONDS = 60  # a draft that is being written changes far more often
_IN_USE = (errno.EACCES, errno.EBUSY, errno.ETXTBSY)  # how Windows and its shares refuse a file that is open
_PAUSES = (0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4)  # seconds before each try; a virus scanner soon lets go

Stamp = tuple[int, int, int]


class FileProblem(UserError):
    """A file that cannot be read or written. Its message names the file and the cause."""


@contextmanager
def blaming(name: object) -> Iterator[None]:
    """Turn a complaint about content, or the system's refusal, into a FileProblem."""
    try:
        yield
    except FileProblem:
        raise
    except UserError as error:
        raise FileProblem(f"{name}: {error}") from error
    except OSError as error:
        raise FileProblem(f"{name}: {error.strerror or error}") from error


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    with path.open("rb") as file:
        return read_within(file, limit)


def read_within(file: BinaryIO, limit: int) -> bytes:
    """All of an open file, unless it has more bytes than the limit."""
    size = os.fstat(file.fileno()).st_size  # 0 for a pipe, which may have no end
    check_file_size(size, limit)
    data = file.read() if size else file.read(limit + 1)
    check_file_size(len(data), limit)
    return data


def check_file_size(size: int, limit: int) -> None:
    if size > limit:
        raise UserError(f"the file is larger than the limit of {limit // 2**20} MB")


def stamp_of(path: Path) -> Stamp | None:
    """It differs once the file has been written again. None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def same_file(one: Path, other: Path) -> bool:
    """Under whatever name: through a link, or in another case on a disk that ignores case."""
    try:
        return one.samefile(other)
    except OSError:
        return False


def write_atomically(path: Path, data: bytes, checkpoint: Checkpoint = never_cancel) -> None:
    """The old file stays whole until the new one is safely on disk."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(_DRAFT.format(uuid.uuid4().hex[:12]))
    _remove_abandoned_drafts(target.parent)
    try:
        replacing = target.exists()
        # A rename would succeed over these, which is never what is meant.
        if replacing and not (target.is_file() and target.stat().st_mode & stat.S_IWUSR):
            raise OSError("it is read-only" if target.is_file() else "it is not an ordinary file")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if replacing:
                with suppress(OSError):  # a memory stick or a share may have no modes
                    shutil.copymode(target, draft)
            _once_free(lambda: draft.replace(target), checkpoint)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise FileProblem(
            f"{path} was not written: {error.strerror or error}. Nothing on disk changed."
        ) from error


def delete(path: Path) -> None:
    """If it is there."""
    with blaming(path):
        _once_free(lambda: path.unlink(missing_ok=True), never_cancel)


def _once_free(change: Callable[[], object], checkpoint: Checkpoint) -> None:
    """Windows neither replaces nor deletes a file while a program has it open."""
    for pause in _PAUSES:
        time.sleep(pause)
        checkpoint()
        try:
            change()
            return
        except OSError as error:
            if error.errno not in _IN_USE:
                raise
    raise OSError("another program probably has it open; close it there, and try again")


def _remove_abandoned_drafts(folder: Path) -> None:
    """Those of a save that was killed, or whose disk went away."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFT.format("[0-9a-f]" * 12)):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()
