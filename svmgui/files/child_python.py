"""A function of svmgui, run in a process of its own."""

import subprocess
import sys
from collections.abc import Callable

_NO_CONSOLE = 0x08000000  # Windows's CREATE_NO_WINDOW
_NO_CRASH_DIALOG = "import ctypes; ctypes.windll.kernel32.SetErrorMode(2); "


def run_in_child(
    function: Callable[..., None], *arguments: str, data: bytes | None = None
) -> subprocess.CompletedProcess[bytes]:
    """With data for its standard input, its output is captured too.

    The search path is passed as arguments, since a Python with a `._pth` file ignores PYTHONPATH.
    It is set before any import, which would otherwise look in the current folder first.
    """
    on_windows, end = sys.platform == "win32", len(arguments) + 1
    code = (
        f"import sys; sys.path[:] = sys.argv[{end}:]; {_NO_CRASH_DIALOG if on_windows else ''}"
        f"from {function.__module__} import {function.__name__} as run; run(*sys.argv[1:{end}])"
    )
    return subprocess.run(
        [sys.executable, "-c", code, *arguments, *sys.path],
        input=data,
        capture_output=data is not None,
        creationflags=_NO_CONSOLE if on_windows else 0,
    )
