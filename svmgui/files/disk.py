"""Bytes in and out, with failures told in the user's terms."""

import os
import shutil
import stat
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MOST_BYTES = 64 * 2**20


class FileProblem(ValueError):
    """Its message names the file and the cause."""


@contextmanager
def blaming(name: object) -> Iterator[None]:
    """Turn a complaint about content, or the system's refusal, into a FileProblem."""
    try:
        yield
    except (FileProblem, BrokenPipeError):  # a closed pipe is no fault of the file's
        raise
    except ValueError as error:
        raise FileProblem(f"{name}: {error}") from error
    except OSError as error:
        raise FileProblem(f"{name}: {error.strerror or error}") from error


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise ValueError(f"the file is larger than the limit of {MOST_BYTES // 2**20} MB")
    return data


def write_atomically(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is safely on disk."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".svmgui-{uuid.uuid4().hex[:12]}.tmp")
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
                shutil.copymode(target, draft)
            draft.replace(target)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
    except OSError as error:
        raise FileProblem(
            f"{path} was not written: {error.strerror or error}. Nothing on disk changed."
        ) from error
