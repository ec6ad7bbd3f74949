import gc

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from svmgui.qt.shell.window import Window
from svmgui.qt.state.session import Session
from svmgui.qt.storage import autosave
from svmgui.qt.widgets.worker import Worker
from tests.qt.driver import Driver
from tests.samples import set_a


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch, qapp):
    """No test sees the user's preferences or recovery files, and none leaves a window behind."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "config"))
    monkeypatch.setattr(autosave, "recovery_root", lambda: tmp_path / "data" / "svmgui" / "recovery")
    monkeypatch.setattr(autosave, "_data_root", lambda: tmp_path / "local" / "svmgui" / "recovery")
    gc.disable()  # as in the application: a worker thread must not free Qt objects
    yield
    Worker.finish_all()
    for window in QApplication.topLevelWidgets():
        if isinstance(window, Window):
            window.autosave.close()
            window.hide()
            window.deleteLater()
    Window.opened.clear()
    Worker.finish_all()
    Worker.release_all()  # or every later test would wait for these too
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()
    gc.collect(1)


@pytest.fixture
def app(qtbot):
    """The window on set A, at 1280 × 800."""
    window = Window(Session.of(set_a(), "Set A"))
    window.resize(1280, 800)
    window.show()
    qtbot.waitUntil(window.isActiveWindow)
    driver = Driver(window)
    driver.settle()
    yield driver
    driver.finish()
