"""Where a command's complaints go besides the console: to the log, and to a message box if there is none."""

import io
import os
import stat
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout

from svmgui.log import LoggedStream, log_path

FAULT = 1  # as Python itself ends after a traceback
_MAX_SHOWN = 2_000  # characters


class _Remembered(LoggedStream):
    """A logged stream that knows the last line written to it, which is where a refusal is."""

    _end = ""

    def write(self, text: str) -> int:
        self._end = (self._end + text)[-_MAX_SHOWN:]
        return super().write(text)

    @property
    def refusal(self) -> str:
        """From the last line that begins with the program's name."""
        lines = self._end.strip().splitlines()
        first = max((at for at, line in enumerate(lines) if line.startswith("svmgui")), default=0)
        return "\n".join(lines[first:]).removeprefix("svmgui: ").removeprefix("error: ")


def has_console() -> bool:
    """A Linux or Mac desktop gives a program the system's journal or the null device, and Windows nothing."""
    if sys.stderr is None:
        return False
    try:
        mode = os.fstat(sys.stderr.fileno()).st_mode
    except (OSError, ValueError):  # a calling program collects it
        return True
    return sys.stderr.isatty() or stat.S_ISFIFO(mode) or stat.S_ISREG(mode)


def reported(command: Callable[[], int]) -> int:
    """Runs it with the log. With no console, a message box shows why it failed, or its --help."""
    in_a_box, errors, output = not has_console(), _Remembered(sys.stderr), io.StringIO()
    with redirect_stderr(errors), redirect_stdout(sys.stdout or output):
        try:
            status = command()
            message = errors.refusal if status else ""
        except SystemExit as stop:  # from argparse
            status = int(stop.code or 0)
            message = errors.refusal if status else output.getvalue()
        except Exception as error:
            traceback.print_exc()
            cause = f"{type(error).__name__}: {error}"[:_MAX_SHOWN]
            status, message = FAULT, f"svmgui had to stop. {cause}\n\nThe details are in {log_path()}"
        if in_a_box and message:
            from svmgui.qt.startup.message_box import show_message

            show_message(message, is_error=bool(status))
    return status
