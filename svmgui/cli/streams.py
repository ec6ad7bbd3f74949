"""The standard output and error, made to behave alike on every system."""

import errno
import io
import sys
from typing import Any, TextIO


class Redirected(io.FileIO):
    """A file or a pipe. Once its reader, such as `head`, has seen enough, the rest is dropped."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            # Windows reports a closed pipe as an invalid argument.
            if error.errno != errno.EPIPE and (sys.platform, error.errno) != ("win32", errno.EINVAL):
                raise
            return len(data)


def prepare_streams() -> None:
    sys.stdout, sys.stderr = _prepared(sys.stdout, sys.__stdout__), _prepared(sys.stderr, sys.__stderr__)


def _prepared(stream: TextIO, original: TextIO | None) -> TextIO:
    """Redirected text is UTF-8, since Windows's code page lacks β and many of the user's letters."""
    if not isinstance(stream, io.TextIOWrapper):  # there is none under pythonw
        return stream
    stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    if stream.isatty() or stream is not original:
        return stream
    file = io.BufferedWriter(Redirected(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(file, stream.encoding, stream.errors, line_buffering=True)
