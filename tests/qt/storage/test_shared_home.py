"""Recovery where several computers share the home folder, and saving while a file is open elsewhere."""

import os
import shutil
import sys
import time

import pytest
from PySide6.QtCore import QSysInfo

from svmgui.files import disk
from svmgui.files.autosaved import read_work
from svmgui.files.saved import dump_saved
from svmgui.qt.lessons.progress_file import progress_folder
from svmgui.qt.shell.window import Window
from svmgui.qt.startup.recovery import offer_recovery
from svmgui.qt.storage import autosave, slots
from tests.in_use import in_use
from tests.qt.driver import answer, file


def own_folder(app):
    app.click((5, 4))
    assert app.window.autosave.flush()
    return next(autosave.recovery_root().iterdir())


def age(folder, seconds):
    for path in folder.iterdir():
        os.utime(path, (time.time() - seconds,) * 2)


def from_another_computer(app, seconds_ago, machine="0123"):
    """A copy of the window's work, with a lock that no system holds."""
    folder = shutil.copytree(
        own_folder(app), autosave.recovery_root() / "other", copy_function=shutil.copyfile
    )
    (folder / "lock").write_bytes(f"4000000\npython\nlab-pc-12\n{machine}\nanother-boot\n".encode())
    age(folder, seconds_ago)
    return folder


@pytest.mark.parametrize("with_heartbeat", [True, False], ids=["this release", "release 2.0"])
def test_work_that_crashed_on_another_computer_is_recovered(app, with_heartbeat):
    folder = from_another_computer(app, 60)
    if not with_heartbeat:
        (folder / slots.HEARTBEAT).unlink()
    app.expect(answer("Recover"))
    offer_recovery(window := Window())
    assert len(window.workspace.document) == 7 and not folder.exists()


@pytest.mark.parametrize("cloned", [False, True])
def test_a_window_with_a_heartbeat_keeps_its_work(app, monkeypatch, cloned):
    folder = from_another_computer(app, 3600, QSysInfo.machineUniqueId().toStdString() if cloned else "0123")
    slots.Slot.at(folder).beat()
    before = {path: path.read_bytes() for path in folder.iterdir()}
    monkeypatch.setattr(time, "time", lambda: 1e10)  # this computer's clock is far ahead
    assert not list(slots.abandoned([folder]))
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_silent_window_whose_lock_is_held_keeps_its_work(app, monkeypatch):
    folder = own_folder(app)
    monkeypatch.setattr(slots, "_is_this_computer", lambda host: False)
    monkeypatch.setattr(slots, "SILENCE_SECONDS", -10)
    assert not list(slots.abandoned([folder])) and not slots.Slot.at(folder).lost


def test_a_crash_of_a_moment_ago_is_offered_soon_and_replaces_no_work(app, qtbot, monkeypatch):
    monkeypatch.setattr(slots, "SILENCE_SECONDS", 2)
    folder = from_another_computer(app, 0)
    offer_recovery(app.window)
    app.click((2, 4))
    app.expect(answer("Recover"))
    qtbot.waitUntil(lambda: not folder.exists(), timeout=20_000)
    assert len(app.points) == 8 and len(Window.opened[-1].workspace.document) == 7


def test_an_idle_window_beats_and_replaces_a_folder_that_was_claimed(app, qtbot):
    folder = own_folder(app)
    os.utime(heartbeat := folder / slots.HEARTBEAT, (1e9, 1e9))
    app.window.autosave._heartbeat.setInterval(50)
    qtbot.waitUntil(lambda: heartbeat.stat().st_mtime > 1e9)
    app.window.autosave.flush()
    heartbeat.unlink()  # as a claim does
    (folder / "work.json").unlink()
    qtbot.waitUntil(lambda: any(autosave.recovery_root().glob("*/work.json")))
    (path,) = autosave.recovery_root().glob("*/work.json")
    assert path.parent != folder and len(read_work(path).document) == 7


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the folder is the same")
def test_work_in_the_folder_of_release_2_0_is_recovered(app):
    (folder := autosave._data_root() / "old").mkdir(parents=True)
    (folder / "work.json").write_bytes(dump_saved(app.workspace.document, app.workspace.screen))
    app.expect(answer("Recover"))
    offer_recovery(window := Window())
    assert len(window.workspace.document) == 6 and not folder.exists()


def test_a_document_that_is_open_elsewhere_stays_unsaved(app, tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "_PAUSES", (0, 0))
    app.expect(file(path := tmp_path / "mine.json"))
    app.key("Ctrl+S")
    app.click((5, 4))
    with in_use(path):
        app.expect(answer("OK", seen := []))
        app.key("Ctrl+S")
    assert "another program" in seen[0] and app.window.isWindowModified()
    app.key("Ctrl+S")
    assert len(read_work(path).document) == 7 and not app.window.isWindowModified()


def test_progress_that_could_not_be_written_is_written_later(app, monkeypatch):
    monkeypatch.setattr(disk, "_PAUSES", (0, 0))
    app.window.teaching.start("widest-street")
    played = app.window.stage.player.lesson_session
    played.answer("1")
    played.flush()
    (path,) = progress_folder().iterdir()
    before = path.read_bytes()
    with in_use(path):
        played.answer("2")
        played.flush()
    assert path.read_bytes() == before
    played.end()
    assert path.read_bytes() != before
