"""What the desktop expects of a program: a name for its icon, and opening the files that it is handed."""

import ctypes
import sys
from collections import deque
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from svmgui.files.disk import same_file
from svmgui.qt.shell.window import Window

APP_ID = "svmgui"  # Windows's AppUserModelID, and the name of the desktop entry on Linux
_RETRY_MS = 100


class OpenRequests:
    """Files that the desktop has asked for. Each waits until the start is over and no dialog is open."""

    def __init__(self) -> None:
        self._paths: deque[Path] = deque()
        self._ready = False
        self._timer = QTimer(interval=_RETRY_MS)
        self._timer.timeout.connect(self._open_next)

    def add(self, path: Path) -> None:
        self._paths.append(path)
        self._timer.start()

    def begin(self) -> None:
        self._ready = True

    def _open_next(self) -> None:
        if not self._paths:
            self._timer.stop()
        elif self._ready and not QApplication.activeModalWidget():
            self._ready = False
            try:
                _open(self._paths.popleft())
            finally:
                self._ready = True


def _open(path: Path) -> None:
    """No work is replaced: the file gets a new window, unless one shows it already or holds nothing."""
    showing = next((each for each in Window.opened if _shows(each, path)), None)
    window = showing or next(filter(_is_vacant, Window.opened), None) or Window()
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
    if not showing:
        window.file_actions.open(path)


def _shows(window: Window, path: Path) -> bool:
    played = window.stage.player.lesson_session
    shown = played.source if played else window.workspace.editor.session.path
    return bool(shown and same_file(Path(shown), path))


def _is_vacant(window: Window) -> bool:
    session = window.workspace.editor.session
    holds_work = session.unsaved or window.teaching.unsaved().written
    return not (holds_work or session.path or session.imported or session.in_lesson)


class Application(QApplication):
    """The application. macOS tells it of a double-clicked file by an event, and not by an argument."""

    def __init__(self) -> None:
        # Or the taskbar would count the window as Python's. A download's svmgui.exe has its own identity.
        program = next(iter(sys.orig_argv), "")  # a program that embeds Python may give none
        if sys.platform == "win32" and Path(program).name.lower().startswith("python"):
            ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APP_ID)
        self.setDesktopFileName(APP_ID)
        # macOS also sends an event for each argument, even Python's script. Qt drops those that it knows.
        arguments = sys.orig_argv[1:] if sys.platform == "darwin" else []
        super().__init__(["svmgui", *(each for each in arguments if not each.startswith("-"))])
        self.requests = OpenRequests()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.requests.add(Path(event.file()))
            return True
        return super().event(event)
