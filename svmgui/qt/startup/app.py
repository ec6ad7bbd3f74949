"""The application around the windows: its start, its event loop and its end."""

import gc
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import (
    QEvent,
    QEventLoop,
    QMessageLogContext,
    QObject,
    QTimer,
    QtMsgType,
    qFormatLogMessage,
    qInstallMessageHandler,
)
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from svmgui.document.document import Document
from svmgui.lessons.lesson import Lesson
from svmgui.locate import resource
from svmgui.qt.shell.window import Window
from svmgui.qt.startup.desktop import Application
from svmgui.qt.startup.recovery import offer_recovery
from svmgui.qt.state.session import Session
from svmgui.qt.widgets.worker import Worker

_SIGNAL_MS = 100

_USUAL_THRESHOLD = 700  # Python's own; the command line raises it while it imports


@contextmanager
def application() -> Iterator[QApplication]:
    """Sets the process up for a window with worker threads, and leaves it as it was found."""
    app = QApplication.instance() or Application()
    assert isinstance(app, QApplication)
    app.setWindowIcon(QIcon(str(resource("icons", "app.svg"))))
    hook, interval, collecting = sys.excepthook, sys.getswitchinterval(), gc.isenabled()
    sys.excepthook = _report
    sys.setswitchinterval(0.0005)  # painting takes the GIL hundreds of times a frame
    collector = GarbageCollector()  # a worker thread must never be the one to free a Qt object
    try:
        with threadpool_limits(1):
            yield app
            Worker.finish_all()
    finally:
        collector.timer.stop()
        sys.excepthook = hook
        sys.setswitchinterval(interval)
        if collecting:
            gc.enable()


def _report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    traceback.print_exception(error)
    for window in Window.opened:
        window.workspace.warned.emit(f"Something went wrong ({kind.__name__}: {error}). Your work is intact.")


def _pass_on(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
    """Qt's messages go through Python's standard error, and so into the log."""
    sys.stderr.write(f"{qFormatLogMessage(kind, context, text)}\n")


@contextmanager
def _logging_qt() -> Iterator[None]:
    qInstallMessageHandler(_pass_on)
    try:
        yield
    finally:
        qInstallMessageHandler(None)


def run(file: Path | None, lesson: Lesson | None, source: str | None, present: bool) -> None:
    gc.freeze()  # the modules are in, and need never be searched for garbage
    gc.set_threshold(_USUAL_THRESHOLD)
    with _logging_qt(), application() as app:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # autosave has the work
        window = Window()
        window.show()

        def begin() -> None:
            if file:
                window.file_actions.open(file)
            offer_recovery(window)
            if lesson:
                window.stage.player.start(lesson, source=source)
            if present:
                window.set_presenting(True)
            if isinstance(app, Application):
                app.requests.begin()

        QTimer.singleShot(0, begin)
        app.exec()


def explore(document: Document) -> Document:
    """Ctrl+C raises KeyboardInterrupt, and leaves any edits for the next start to offer back."""
    with application():
        window = Window(Session.of(document, "From Python"), asks_on_close=False)
        loop = QEventLoop()
        window.closed.connect(loop.quit)
        window.show()
        try:
            with _interruptible(loop):
                loop.exec()
            return window.workspace.document
        finally:
            _dispose_of(window)


@contextmanager
def _interruptible(loop: QEventLoop) -> Iterator[None]:
    """Python sees no signal while Qt waits, and an exception inside a slot would only be reported."""
    if threading.current_thread() is not threading.main_thread():  # only that one is sent signals
        yield
        return
    caught: list[int] = []

    def stop_if_caught() -> None:
        if caught and (blocking := QApplication.activeModalWidget() or QApplication.activePopupWidget()):
            blocking.close()
        elif caught:
            loop.quit()

    timer = QTimer(interval=_SIGNAL_MS)
    timer.timeout.connect(stop_if_caught)
    timer.start()
    before = signal.signal(signal.SIGINT, lambda number, frame: caught.append(number))
    try:
        yield
    finally:
        timer.stop()
        signal.signal(signal.SIGINT, before)
    if caught:
        raise KeyboardInterrupt


def _dispose_of(window: Window) -> None:
    window.stage.player.leave()
    window.autosave.close(keep=True)  # unless it was closed properly
    window.hide()
    if window in Window.opened:
        Window.opened.remove(window)
    Worker.finish_all()
    # Their connections hold the window's parts from outside Python, where no collector can see it.
    workers = () if Window.opened else Worker.release_all()
    for part in (window, window.workspace, *vars(window.workspace).values(), *workers):
        if isinstance(part, QObject):
            part.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
