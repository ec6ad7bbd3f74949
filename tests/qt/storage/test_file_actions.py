"""Files, the clipboard and recovery: nothing is lost."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.document import datasets, edits
from svmgui.document.screen import Playback
from svmgui.files.readers import reading
from svmgui.qt.shell.window import Window
from svmgui.qt.startup.recovery import offer_recovery
from svmgui.qt.state.history import Change
from svmgui.qt.storage import autosave
from svmgui.qt.storage.file_actions import recent_files
from svmgui.qt.widgets import dialogs
from tests.qt.driver import LEFT, PLAIN, answer, file, fill, press
from tests.samples import set_a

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
    (path := tmp_path / "plain.csv").write_text(PLAIN_CSV, encoding="utf-8")
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(path)])
    drop = (Qt.DropAction.CopyAction, data, LEFT, PLAIN)
    QApplication.sendEvent(app.window, QDragEnterEvent(QPoint(300, 300), *drop))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(300, 300), *drop))
    app.settle()
    assert app.points == [[1, 2], [2, 3], [0, 1]] and "line 4" in app.warning
    app.expect(file(tmp_path / "plain.json"))
    app.key("Ctrl+S")
    assert path.read_text(encoding="utf-8") == PLAIN_CSV and (tmp_path / "plain.json").exists()


@pytest.mark.parametrize(("content", "cause"), [("", "empty"), ("Dear all,\n", "no table")])
def test_a_bad_file_leaves_the_work_as_it_was(app, tmp_path, content, cause):
    (path := tmp_path / "bad.csv").write_text(content, encoding="utf-8")
    app.click((5, 4))
    app.expect(file(path), answer("OK", seen := []))
    app.key("Ctrl+O")
    assert "bad.csv" in seen[0] and cause in seen[0] and len(app.points) == 7


def test_a_slow_load_can_be_cancelled(app, tmp_path, monkeypatch):
    def endless(path, checkpoint, layout):
        while True:
            checkpoint()
            time.sleep(0.005)

    monkeypatch.setattr(reading, "read_file", endless)
    (path := tmp_path / "slow.csv").write_text(PLAIN_CSV, encoding="utf-8")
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
    app.menu("Axis and class names")
    assert app.canvas.plotItem.getAxis("bottom").label.toPlainText().strip() == "<b>bold</b>"
    assert app.workspace.document.same_as(
        replace(set_a(), column_names=("<b>bold</b>", "v"), classes=("<i>a", "b"))
    )


def test_the_layout_is_remembered(app):
    app.panel("Kernel", "Gram matrix")
    app.menu("Dark")
    app.key("Ctrl+Q")
    window = Window()
    assert (window.workspace.screen.page, window.workspace.theme.title) == ("gram", "Dark")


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
    assert '"Example" (21 points)' in seen[0]
    assert sorted(window.workspace.document.X[-1, 0] for window in Window.opened) == [7, 8]
    assert all(window.isWindowModified() for window in Window.opened)
    assert len(list(root.glob("*/work.json"))) == 2  # only the two new windows' own


def test_saving_or_quitting_leaves_nothing_to_recover(app, qtbot):
    app.click((5, 4))
    qtbot.waitUntil(lambda: any(autosave.recovery_root().glob("*/work.json")))
    app.expect(answer("Discard"))
    app.key("Ctrl+Q")
    assert list(autosave.recovery_root().iterdir()) == []


def saved_as(app, path):
    app.expect(file(path))
    app.key("Ctrl+S")
    return path


def test_opening_the_open_file_after_saving_shows_what_was_saved(app, tmp_path):
    path = saved_as(app, tmp_path / "mine.json")
    app.click((5, 4))
    app.expect(file(path), answer("Save"))
    app.key("Ctrl+O", "Ctrl+S")
    assert len(app.points) == len(reading.read_file(path).document) == 7


def test_a_file_that_changed_on_disk_is_not_overwritten_in_silence(app, tmp_path):
    path = saved_as(app, tmp_path / "mine.json")
    other = Window()
    other.file_actions.open(path)
    other.workspace.editor.apply("Delete", edits.delete(other.workspace.document, [0]))
    assert other.file_actions.save()
    app.click((5, 4))
    app.expect(answer("Cancel", seen := []))
    app.key("Ctrl+S")
    assert "changed on disk" in seen[0] and len(reading.read_file(path).document) == 5
    app.expect(answer("Overwrite"))
    app.key("Ctrl+S", "Ctrl+S")
    assert len(reading.read_file(path).document) == 7


def test_the_imported_file_is_known_under_another_name(app, tmp_path):
    (path := tmp_path / "plain.csv").write_text(PLAIN_CSV, encoding="utf-8")
    (tmp_path / "other.csv").hardlink_to(path)  # as a disk that ignores case has two names for it
    app.window.file_actions.open(path)
    app.expect(answer("OK", seen := []))
    assert not app.window.file_actions.write(tmp_path / "other.csv", b"") and "imported file" in seen[0]


def test_a_data_set_is_an_undo_step_that_keeps_the_file_and_the_view(app, tmp_path):
    path = saved_as(app, tmp_path / "mine.json")
    app.click((5, 4))
    app.key("+")
    screen = app.workspace.screen
    for size in (20, 30, 40):
        app.window.file_actions.show_data(datasets.generate("moons", size), "Moons", continues=size > 20)
    assert len(app.points) == 40 and not app.window.isWindowModified()
    app.expect(answer("Cancel"))  # it asks for a name, so that the user's file is safe
    app.key("Ctrl+S", "Ctrl+Z")
    assert (len(app.points), app.workspace.screen, app.workspace.editor.session.path) == (7, screen, path)
    app.key("Ctrl+Y")
    assert len(app.points) == 40
    app.expect(answer("Save", seen := []))
    app.key("Ctrl+Q")
    assert "mine.json" in seen[0] and len(reading.read_file(path).document) == 7


@pytest.mark.parametrize(
    ("answers", "sizes"),
    [(["Discard all"], [6, 20]), (["Save all"], [7, 19]), (["One by one", "Discard", "Save"], [7, 20])],
)
def test_one_question_covers_all_unsaved_work(app, tmp_path, answers, sizes):
    paths = [saved_as(app, tmp_path / "mine.json")]
    app.click((5, 4))
    app.window.file_actions.show_data(datasets.generate("moons", 20), "Moons")
    paths.append(saved_as(app, tmp_path / "moons.json"))
    app.workspace.selection.select([0])
    app.key("Del")
    seen = []
    app.expect(*(answer(each, seen) for each in answers))
    app.key("Ctrl+N")
    assert seen[0] == 'Save the changes to "moons.json" and "mine.json"?' and not app.points
    assert [len(reading.read_file(path).document) for path in paths] == sizes


def test_history_counts_every_array():
    before = edits.new(labels=[0, 1] * 50, matrix=np.eye(100), weights=np.full(100, 2))
    assert Change("Weigh", before, edits.weigh(before, [0], 3)).size == 800
    assert Change("Load", before, set_a()).size > 80_000


def crashed(app):
    """A copy of the window's recovery folder, as a crash that emptied the lock would leave it."""
    assert app.window.autosave.flush()
    folder = shutil.copytree(next(autosave.recovery_root().iterdir()), autosave.recovery_root() / "crashed")
    (folder / "lock").write_bytes(b"")
    return folder


def test_good_work_is_recovered_from_beside_a_damaged_file(app):
    app.click((5, 4))
    app.window.file_actions.show_data(datasets.generate("moons", 20), "Moons")
    app.key("Ctrl+A", "X")
    folder = crashed(app)
    (folder / "lesson.toml").write_text("format = ", encoding="utf-8")
    (folder / "name.txt").unlink()
    app.expect(answer("Recover", seen := []), lambda box: press(box.defaultButton()))
    offer_recovery(window := Window())
    assert '"Set A" (7 points) and "Recovered" (20 points)' in seen[0] and not folder.exists()
    assert [path.read_text(encoding="utf-8") for path in folder.parent.parent.glob("damaged-*")] == [
        "format = "
    ]
    window.workspace.editor.undo()
    assert len(window.workspace.document) == 7 and window.isWindowModified()


def test_work_inside_a_lesson_is_recovered(app):
    app.window.teaching.start("support-vectors")
    app.key("PgDown")
    app.drag((3, 3), (2, 2))
    app.stage.player.lesson_session.flush()
    crashed(app)
    app.expect(answer("Recover"))
    offer_recovery(window := Window())
    assert window.stage.player.lesson_session.index == 1 and window.workspace.document.X[0] == pytest.approx(
        [2, 2]
    )


@pytest.mark.parametrize(
    "value",
    ["²", "-1", "9" * 30, "a, b", "@Invalid()", "@Size(1 2)", "@ByteArray(x)", "@Variant(\\0\\0\\0\\x7f)"],
)
def test_bad_preferences_are_passed_over(value):
    keys = ("theme", "geometry", "splitter", "tab", "page", "panel_width", "recent", "folder", "sigma_form")
    (path := Path(dialogs.preferences().fileName())).parent.mkdir(parents=True, exist_ok=True)
    path.write_text("[General]\n" + "".join(f"{key}={value}\n" for key in keys), "utf-8")
    assert Window().stage.open_panel is None and all(isinstance(each, Path) for each in recent_files())


def test_a_draft_that_a_killed_save_left_goes_with_the_next_save(app, tmp_path):
    (draft := tmp_path / ".svmgui-0123456789ab.tmp").write_text("half", encoding="utf-8")
    os.utime(draft, (0, 0))
    saved_as(app, tmp_path / "mine.json")
    assert not list(tmp_path.glob(".*"))


def test_recovered_work_does_not_land_in_a_lesson(app):
    app.click((5, 4))
    crashed(app)
    (window := Window()).teaching.start("dual")
    app.expect(answer("Recover"))
    offer_recovery(window)
    assert [len(each.workspace.document) for each in Window.opened[1:]] == [6, 7]


def test_work_on_the_pages_is_unsaved_work_but_a_view_is_not(app, tmp_path):
    editor = app.workspace.editor
    editor.set_screen(page="kkt", camera=(0.0, 0.1), bounds=(0.0, 1.0, 0.0, 1.0))
    assert not app.window.isWindowModified()
    editor.set_screen(algorithms=(Playback("perceptron", runs=4),))
    assert app.window.isWindowModified()
    editor.session.path = tmp_path / "mine.json"
    assert app.window.file_actions.save() and not app.window.isWindowModified()
    app.window.file_actions.open(editor.session.path)
    assert (editor.screen.page, editor.screen.algorithms) == ("kkt", (Playback("perceptron", runs=4),))


def test_large_work_is_recovered_with_its_latest_screen(app):
    large = edits.new(np.random.default_rng(0).normal(size=(30, 1_000)), np.arange(30) % 2)
    app.workspace.editor.apply("Paste", large)
    assert app.window.autosave.flush()
    app.workspace.editor.set_screen(algorithms=(Playback("perceptron", runs=4),))
    folder = crashed(app)
    assert any(folder.glob("*.npz"))
    app.expect(answer("Recover"))
    offer_recovery(window := Window())
    assert window.workspace.document.same_as(large) and not folder.exists()
    assert window.workspace.screen.algorithms == (Playback("perceptron", runs=4),)
