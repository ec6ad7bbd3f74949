"""The window takes up what release 2.0 left on disk. The fixtures and the values may not be edited."""

import gc
import shutil
import signal

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from tests.qt.driver import Driver, answer
from tests.test_release_2_0 import FIXTURES


@pytest.fixture
def start(cli, tmp_path, monkeypatch):
    """Runs `svmgui` with the settings and progress of release 2.0, and gives a driver of its window."""
    shutil.copytree(FIXTURES / "config", tmp_path / "config" / "svmgui")
    drivers, on_interrupt = [], signal.getsignal(signal.SIGINT)

    def run(*arguments, answers=()):
        def take_over(*_):
            windows = QApplication.topLevelWidgets()
            (window,) = (each for each in windows if each.inherits("QMainWindow") and each.isVisible())
            drivers.append(driver := Driver(window))
            driver.expect(*answers)
            driver.settle()
            return 0

        monkeypatch.setattr(QApplication, "exec", take_over)
        assert cli(*arguments)[0] == 0
        return drivers[-1]

    yield run
    signal.signal(signal.SIGINT, on_interrupt)
    gc.unfreeze()
    for driver in drivers:
        driver.finish()


def test_settings_are_taken_up(start):
    app = start()
    assert app.action("Dark").isChecked() and app.stage.panels.page == "gram"
    assert app.stage.panels.isVisible() and app.stage.saved_layout.panel_width == 410
    assert app.controls.all.sigma.form.currentIndex() == 1
    for action in app.window.findChildren(QAction):
        if action.text().replace("&", "") == "Open recent":
            action.menu().aboutToShow.emit()
            assert "second.csv" in action.menu().actions()[1].text()
            break
    else:
        pytest.fail("there is no menu of recent files")


def test_progress_in_a_lesson_is_taken_up(start):
    assert start("--lesson", "support-vectors", "--present").points[0] == pytest.approx([2, 2])


def test_unsaved_work_is_offered_back(start, tmp_path):
    shutil.copytree(FIXTURES / "recovery", tmp_path / "data" / "svmgui" / "recovery")
    app = start(answers=[answer("Recover", seen := [])])
    assert all(name in seen[0] for name in ("Set A", "Moons", "My lesson", "support-vectors"))
    assert app.points[0] == pytest.approx([2, 2])
    app.press(app.stage.player.done)
    assert len(app.points) == 10
    app.key("Ctrl+Z")
    assert len(app.points) == 7 and app.points[6] == pytest.approx([5, 4])
