"""The log: the end of what the window's processes wrote to the standard error. It needs no Qt."""

import io
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from svmgui.version import VERSION

MAX_BYTES = 200_000
_PAUSE_SECONDS = 2  # what is written after such a pause gets a heading of its own


def log_path() -> Path:
    if named := os.environ.get("SVMGUI_LOG"):
        return Path(named)
    variable, usual = {
        "win32": ("LOCALAPPDATA", "~/AppData/Local"),
        "darwin": ("", "~/Library/Logs"),
    }.get(sys.platform, ("XDG_DATA_HOME", "~/.local/share"))
    return Path(os.environ.get(variable) or os.path.expanduser(usual), "svmgui", "log.txt")


def read_log() -> str:
    try:
        return log_path().read_bytes()[-MAX_BYTES:].decode(errors="replace")
    except OSError:
        return ""


def _append(text: str) -> None:
    """The file is neither held open nor renamed, since on Windows that would fail for a second process."""
    path, data = log_path(), text.encode(errors="backslashreplace")
    with suppress(OSError):  # a log that cannot be written must not stop the program
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            if file.tell() + len(data) > MAX_BYTES:
                file.seek(max(file.tell() - MAX_BYTES, 0))
                data = (file.read() + data)[-MAX_BYTES // 2 :]
                file.truncate(0)
            file.write(data)


class LoggedStream(io.TextIOBase):
    """Stands in for the standard error: it writes to the log, and to the real stream if there is one."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream, self._written_at = stream, -float("inf")

    def write(self, text: str) -> int:
        is_new = time.monotonic() - self._written_at > _PAUSE_SECONDS
        self._written_at = time.monotonic()
        heading = f"\n--- {time.strftime('%Y-%m-%d %H:%M:%S')}, svmgui {VERSION} on {sys.platform}\n"
        _append(heading + text if is_new else text)
        if self._stream:
            with suppress(OSError):  # its terminal has been closed
                self._stream.write(text)
                self._stream.flush()
        return len(text)
