"""Files that the desktop hands over, the log in Help, and the choice of a display."""

import os
import socket
import subprocess
import sys

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.document.screen import Screen
from svmgui.files.saved import dump_saved
from svmgui.lessons.library import built_in_lessons
from svmgui.log import read_log
from svmgui.qt.shell.window import Window
from svmgui.qt.startup import display
from svmgui.qt.startup.desktop import OpenRequests
from svmgui.qt.widgets import dialogs
from tests.qt.driver import answer
from tests.samples import set_a

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


@pytest.fixture
def saved(tmp_path):
    (path := tmp_path / "mine.svmgui").write_bytes(dump_saved(set_a(), Screen()))
    return path


def names():
    return [window.workspace.editor.session.name for window in Window.opened]


def test_a_handed_file_replaces_no_work_and_opens_once(app, qtbot, saved):
    app.click((5, 4))
    (requests := OpenRequests()).begin()
    requests.add(saved)
    requests.add(saved)
    requests.add(built_in_lessons()["widest-street"])
    qtbot.waitUntil(lambda: Window.opened[-1].stage.player.lesson is not None, timeout=30_000)
    assert names()[:2] == ["Set A", "mine.svmgui"] and len(names()) == 3
    assert len(app.points) == 7 and app.window.isWindowModified()


def test_a_handed_file_waits_for_a_dialog(app, qtbot, saved):
    def meanwhile(dialog):
        requests.add(saved)
        QTest.qWait(300)
        assert names() == ["Set A"]
        answer("OK")(dialog)

    (requests := OpenRequests()).begin()
    app.expect(meanwhile)
    dialogs.complain(app.window, "Wait")
    qtbot.waitUntil(lambda: names() == ["mine.svmgui"])


STARTING = """
import pathlib, sys
from PySide6.QtCore import QTimer, qWarning
from PySide6.QtGui import QFileOpenEvent
from svmgui.cli import main
from svmgui.qt.startup import app
from svmgui.qt.storage import autosave
autosave.recovery_root = lambda: pathlib.Path(sys.argv[1]).with_name("recovery")
application = app.Application()
application.sendEvent(application, QFileOpenEvent(sys.argv[1]))

def look():
    if len(app.Window.opened) == 2 and app.Window.opened[1].workspace.editor.session.path:
        first, second = app.Window.opened
        qWarning(f"{first.stage.player.lesson_session.source} beside {second.workspace.editor.session.name}")
        application.exit()
        raise KeyError("in a slot")

(timer := QTimer(interval=20)).timeout.connect(look)
timer.start()
sys.stdout = sys.stderr = None
sys.exit(main([sys.argv[2]]))
"""


def test_a_start_with_no_console_opens_its_argument_and_an_early_event_and_logs(saved, tmp_path, monkeypatch):
    (lesson := tmp_path / "week.svmlesson").write_bytes(built_in_lessons()["widest-street"].read_bytes())
    monkeypatch.setenv("SVMGUI_LOG", str(tmp_path / "log.txt"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    subprocess.run([sys.executable, "-c", STARTING, saved, lesson], check=True, timeout=120)
    assert "week.svmlesson beside mine.svmgui" in read_log()
    assert "Traceback" in read_log() and "KeyError: 'in a slot'" in read_log()


def test_help_shows_the_log_and_copies_it(app, tmp_path, monkeypatch):
    def copy(dialog):
        assert dialog.text.toPlainText() == "<b>β</b> failed"
        answer("Copy")(dialog)
        answer("Close")(dialog)

    (path := tmp_path / "log.txt").write_text("<b>β</b> failed", encoding="utf-8")
    monkeypatch.setenv("SVMGUI_LOG", str(path))
    app.expect(copy)
    app.menu("Log")
    assert QApplication.clipboard().text() == "<b>β</b> failed"


@pytest.fixture
def wayland(tmp_path, monkeypatch):
    """The socket of a Wayland display, before Qt has started. X11 answers."""
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    for name, value in {"XDG_RUNTIME_DIR": ".", "WAYLAND_DISPLAY": "w", "DISPLAY": "stand-in"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("WAYLAND_SOCKET", raising=False)
    monkeypatch.setattr(display, "_x11_answers", lambda: True)
    monkeypatch.setattr(display, "_load_plugin", lambda name: None)
    with socket.socket(socket.AF_UNIX) as server:
        server.bind("w")
        yield server


def platform_after_check(asked):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QT_QPA_PLATFORM", asked)
        patch.setattr(QApplication, "instance", lambda: None)
        display.check_display()
        return os.environ["QT_QPA_PLATFORM"]


@linux_only
@pytest.mark.parametrize("asked", ["", "wayland", "wayland;xcb"])
def test_x11_stands_in_for_wayland_only_if_that_is_gone(wayland, asked):
    assert platform_after_check(asked) == "xcb"
    wayland.listen()
    assert platform_after_check(asked) == asked


@linux_only
def test_a_stale_wayland_display_with_no_other_is_a_message(wayland, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    with pytest.raises(OSError, match=r"no display: Wayland cannot be used at \./w, and DISPLAY is not set"):
        platform_after_check("")
