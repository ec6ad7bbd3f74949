"""A screen of its own, with a mouse and a keyboard, for programs that run apart from the tests.

It needs Xvfb, openbox and xdotool. A window under Wine is a window like any other.
"""

import os
import re
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress

from PIL import ImageGrab

PATIENCE = 120  # seconds; a first start under Wine on a busy machine is slow


def wait_for(condition, what):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.05)
    return value


@contextmanager
def _running(command, **options):
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def virtual_desktop():
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with _running(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        desktop = Desktop(f":{int(xvfb.stdout.readline())}")
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with _running(["openbox"], env=desktop.environment, **silent):
            wait_for(lambda: desktop.xdotool("get_num_desktops"), "the window manager")
            yield desktop


class Desktop:
    """An X display. Keys and clicks go to the active window, as a user's do."""

    def __init__(self, display):
        self.display = display
        self._program = None
        inherited = {name: value for name, value in os.environ.items() if not _steers_the_window(name)}
        self.environment = inherited | {"DISPLAY": display, "LC_ALL": "C.UTF-8"}

    def xdotool(self, *arguments):
        """What it prints, which is nothing if the window that it asks about has gone."""
        command = ["xdotool", *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, timeout=PATIENCE)
        return done.stdout.decode("utf-8", "replace").strip()

    def title(self):
        return self.xdotool("getactivewindow", "getwindowname")

    def wait_for_title(self, pattern):
        """Until the active window's title begins with this regular expression."""

        def shown():
            assert not (self._program and self._program.poll()), "the program has ended with an error"
            if not (title := self.title()):  # as Wine leaves it when a dialog closes
                self.xdotool("search", "--onlyvisible", "--name", " svmgui$", "windowactivate")
            return re.match(pattern, title)

        wait_for(shown, f"a window called {pattern}")

    def press(self, *keys):
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--", text)

    def click(self, across, down):
        """At these shares of the active window's width and height."""
        left, top, right, bottom = self._bounds()
        self.xdotool("mousemove", int(left + across * (right - left)), int(top + down * (bottom - top)))
        self.xdotool("click", 1)

    def picture(self):
        return ImageGrab.grab(xdisplay=self.display)

    def _bounds(self):
        lines = self.xdotool("getactivewindow", "getwindowgeometry", "--shell").splitlines()
        _, left, top, width, height, _ = (int(line.partition("=")[2]) for line in lines)
        return left, top, left + width, top + height

    @contextmanager
    def started(self, command, environment, folder):
        """Runs a program, which must have ended well and without a traceback when the block ends."""
        with tempfile.TemporaryFile() as output:
            # Through a pipe, since Python under Wine cannot use a Linux file as a standard stream.
            copier = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=output)
            streams = {"stdout": copier.stdin, "stderr": copier.stdin}
            try:
                with _running(command, env=environment, cwd=folder, **streams) as process:
                    self._program = process
                    try:
                        yield process
                        status = process.wait(PATIENCE)
                    except Exception as error:
                        self.picture().save(screen := folder / "screen.png")
                        error.add_note(f"The active window is {self.title()!r}, as {screen} shows.")
                        raise
            finally:
                self._program = None
                copier.stdin.close()
                with suppress(subprocess.TimeoutExpired):  # Wine's own services may keep the pipe open
                    copier.wait(2)
                copier.terminate()
                copier.wait()
                output.seek(0)
                print(printed := output.read().decode("utf-8", "replace"))
        assert status == 0
        assert "Traceback" not in printed
        assert "compiled solver could not be loaded" not in printed


def _steers_the_window(name):
    return name.startswith(("QT_", "WAYLAND_", "PYTHON"))
