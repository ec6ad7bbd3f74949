"""Whether and when to load the compiled SMO. Without it the working set solves everything, only slower.

Loading takes half a second, and compiling several seconds once for each installation. So, as in the
ski-rental problem, it is loaded when going without has cost about as much, or plainly will.
"""

import atexit
import importlib
import importlib.util
import os
import sys
import threading
from contextlib import suppress
from types import ModuleType

_MODULE = "svmgui.svm.solver.fast"
_PATIENCE = 0.3  # seconds that the working set may spend on what SMO would do faster
_MANY_POINTS = 800  # from here it is several times faster
_SERIES = 3  # so many such fits are a loop or a drag, and more will follow


class _Loader:
    def __init__(self) -> None:
        self.module: ModuleType | None = None
        self.spent, self.fits, self.begun = 0.0, 0, False
        self.importing = threading.Lock()

    def load(self) -> None:
        self.begun = True
        # numba raises a RuntimeError if it has nowhere to keep its cache.
        with self.importing, suppress(ImportError, RuntimeError):
            self.module = importlib.import_module(_MODULE)

    def begin(self) -> None:
        """Compile in another process, where it cannot hold the interpreter's lock, and then load."""
        begun, self.begun = self.begun, True
        if not begun and importlib.util.find_spec("numba"):
            threading.Thread(target=self._compile_and_load, name="compiler", daemon=True).start()

    def _compile_and_load(self) -> None:
        import subprocess  # slow to import, and seldom needed

        command, quiet = [sys.executable, "-P", "-c", f"import {_MODULE}"], subprocess.DEVNULL
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        with (
            suppress(OSError),
            subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment) as child,
        ):
            atexit.register(child.kill)
            atexit.register(self.importing.acquire)  # a thread that dies inside LLVM crashes the exit
            if child.wait() == 0:
                self.load()


_LOADER = _Loader()


def ready() -> ModuleType | None:
    """The compiled code, if it is ready. This never waits."""
    return _LOADER.module


def load() -> ModuleType | None:
    """The compiled code, waiting for it if need be. None if numba is not installed."""
    if _LOADER.module is None:
        _LOADER.load()
    return _LOADER.module


def expect(points: int, wait: bool) -> None:
    """Note that a fit which SMO could do is coming. A script may `wait` for it, and a window may not."""
    _LOADER.fits += points >= _MANY_POINTS
    if _LOADER.fits >= _SERIES and points >= _MANY_POINTS:
        (load if wait else _LOADER.begin)()


def went_without(seconds: float) -> None:
    _LOADER.spent += seconds
    if _LOADER.spent > _PATIENCE:
        _LOADER.begin()
