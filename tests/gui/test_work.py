"""Files, the clipboard and recovery: nothing is lost."""

import os
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import svmgui
from svmgui.files.readers import reading
from svmgui.qt.shell.window import Window
from svmgui.qt.startup.recovery import offer_recovery
from svmgui.qt.storage import autosave
from tests.gui.driver import LEFT, PLAIN, Driver, answer, file, fill
from tests.samples import A_POINTS, set_a

PLAIN_CSV = "u,v,kind\n1,2,a\n2,3,b\nNA,1,a\n0,1,a\n"


def test_the_title_shows_the_name_and_unsaved_changes(app, tmp_path):
    app.click((5, 4))
    assert app.window.windowHandle().title() == "Set A* – svmgui"
    app.expect(file(tmp_path / "mine.json"))
    app.key("Ctrl+S")
    assert app.window.windowHandle().title() == "mine.json – svmgui"
    app.key("Ctrl+N")
    recent = next(
        action.menu() for action in app.window.commands.menus[0].actions() if "recent" in action.text()
    )
    recent.popup(app.window.pos())
    QTest.mouseClick(recent, LEFT, pos=recent.actionGeometry(recent.actions()[0]).center())
    assert len(app.points) == 7


def test_unsaved_work_is_not_discarded_without_asking(app, tmp_path):
    app.click((5, 4))
    app.expect(answer("Cancel"), answer("Cancel"), answer("Save"), answer("Cancel"))
    app.key("Ctrl+N", "Ctrl+Q", "Ctrl+Q")
    assert app.window.isVisible() and len(app.points) == 7
    app.expect(answer("Save"), file(tmp_path / "kept.json"))
    app.key("Ctrl+Q")
    assert not app.window.isVisible() and len(reading.read_file(tmp_path / "kept.json").document) == 7


def test_a_failed_save_says_why_and_the_work_stays_unsaved(app, tmp_path):
    app.workspace.editor.session.path = tmp_path / "gone" / "mine.json"
    app.click((5, 4))
    app.expect(answer("OK", seen := []))
    app.key("Ctrl+S")
    assert "mine.json was not written: No such file" in seen[0] and app.window.isWindowModified()


def test_a_dropped_plain_file_just_opens_and_is_never_overwritten(app, tmp_path):
    (path := tmp_path / "plain.csv").write_text(PLAIN_CSV)
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(path)])
    drop = (Qt.DropAction.CopyAction, data, LEFT, PLAIN)
    QApplication.sendEvent(app.window, QDragEnterEvent(QPointF(300, 300), *drop))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(300, 300), *drop))
    app.settle()
    assert app.points == [[1, 2], [2, 3], [0, 1]] and "line 4" in app.warning
    app.expect(file(tmp_path / "plain.json"))
    app.key("Ctrl+S")
    assert path.read_text() == PLAIN_CSV and (tmp_path / "plain.json").exists()


@pytest.mark.parametrize(("content", "cause"), [("", "empty"), ("Dear all,\n", "no table")])
def test_a_bad_file_leaves_the_work_as_it_was(app, tmp_path, content, cause):
    (path := tmp_path / "bad.csv").write_text(content)
    app.click((5, 4))
    app.expect(file(path), answer("OK", seen := []))
    app.key("Ctrl+O")
    assert "bad.csv" in seen[0] and cause in seen[0] and len(app.points) == 7


def test_a_slow_load_can_be_cancelled(app, tmp_path, monkeypatch):
    def endless(path, checkpoint):
        while True:
            checkpoint()
            time.sleep(0.005)

    monkeypatch.setattr(reading, "read_file", endless)
    (path := tmp_path / "slow.csv").write_text(PLAIN_CSV)
    cancel = answer("Cancel")
    cancel.for_progress = True
    app.expect(file(path), cancel)
    app.key("Ctrl+O")
    assert len(app.points) == 6


def test_copying_and_pasting_points_and_the_picture(app):
    app.click((3, 3))
    app.key("Ctrl+C")
    assert QApplication.clipboard().text() == "x1\tx2\tclass\n3.0\t3.0\t1\n"
    QApplication.clipboard().setText("0\t0\t-1\n9\t9\t1\n")
    app.key("Ctrl+V")
    assert (app.points[6:], app.workspace.document.y[6:].tolist()) == ([[0, 0], [9, 9]], [-1, 1])
    QApplication.clipboard().setText("no numbers here")
    app.key("Ctrl+V", "Ctrl+Shift+C")
    assert "not pasted" in app.warning and QApplication.clipboard().image().width() == 1600


def test_names_stay_text(app):
    app.expect(fill("<b>bold</b>", "v", "<i>a", "b"))
    app.menu("Names")
    assert app.canvas.plotItem.getAxis("bottom").label.toPlainText().strip() == "<b>bold</b>"
    assert app.workspace.document.same_as(replace(set_a(), axes=("<b>bold</b>", "v"), classes=("<i>a", "b")))


def test_the_layout_is_remembered(app):
    app.panel("Gram")
    app.menu("Dark")
    app.key("Ctrl+Q")
    window = Window()
    assert (window.stage.panels.host.tab.title, window.workspace.theme.title) == ("Gram", "Dark")


def test_explore_returns_the_edited_points_with_their_labels():
    def edit_and_close():
        app = Driver(Window.opened[-1])
        app.click((5, 4))
        app.window.close()
        app.finish()

    QTimer.singleShot(50, edit_and_close)
    X, y = svmgui.explore(A_POINTS, ["yes"] * 3 + ["no"] * 3, C=np.inf)
    assert X[6] == pytest.approx([5, 4]) and y.tolist() == ["yes"] * 3 + ["no"] * 3 + ["yes"]
    with pytest.raises(ValueError, match="X must have 2 columns"):
        svmgui.explore([[1, 2, 3]], [1])


EDITING_FOR_EVER = """
import sys, pathlib
from svmgui.document import edits
from svmgui.qt.startup import app
from svmgui.qt.storage import autosave
autosave.recovery_root = lambda: pathlib.Path(sys.argv[1])
with app.application() as application:
    window = app.Window()
    added = edits.add_signed(window.workspace.document, (float(sys.argv[2]), 0), 1)
    window.workspace.editor.apply("Add", added)
    application.exec()
"""


def test_work_is_offered_back_after_two_windows_are_killed(app, qtbot, tmp_path):
    root, environment = autosave.recovery_root(), os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
    others = [
        subprocess.Popen([sys.executable, "-c", EDITING_FOR_EVER, root, x], env=environment)
        for x in ("7", "8")
    ]
    try:
        qtbot.waitUntil(lambda: len(list(root.glob("*/work.json"))) == 2, timeout=60_000)
        offer_recovery(app.window)  # they are alive, so any dialog now fails the test
    finally:
        for other in others:
            other.kill()
            other.wait()
    app.expect(answer("Recover", seen := []), answer("Recover"))
    offer_recovery(app.window)
    assert "Example, with 21 points" in seen[0]
    assert sorted(window.workspace.document.X[-1, 0] for window in Window.opened) == [7, 8]
    assert all(window.isWindowModified() for window in Window.opened)
    assert len(list(root.glob("*/work.json"))) == 2  # only the two new windows' own


def test_saving_or_quitting_leaves_nothing_to_recover(app, qtbot):
    app.click((5, 4))
    qtbot.waitUntil(lambda: any(autosave.recovery_root().glob("*/work.json")))
    app.expect(answer("Discard"))
    app.key("Ctrl+Q")
    assert list(autosave.recovery_root().iterdir()) == []
