"""The window fits a small screen in every state, and scales as a whole for the room."""

import time

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from svmgui.document import datasets, edits
from svmgui.lessons.library import built_in_lessons
from svmgui.qt.shell.window import Window
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.registry import PAGES
from tests.qt.driver import Driver, answer

SMALL = QSize(960, 520)


def assert_fits(app, state):
    app.settle(slow_panels=False)
    needed = app.window.minimumSizeHint()
    assert needed.boundedTo(SMALL) == needed, state
    assert app.stage.presenting or app.window.size() == SMALL, state


@pytest.fixture(params=["working", "presenting"])
def small(app, request):
    app.window.resize(SMALL)
    if request.param == "presenting":
        app.key("F5")
    return app


@pytest.mark.parametrize("name", ["xor", "wine", "wave", "clusters", "dna"])
def test_every_page_fits(small, name):
    document = edits.sample(datasets.ready_made(name)[0], 24)
    small.load(document)
    for controls in (small.controls, small.strip):
        controls.more.setChecked(True)
    for swapped in (False, True):
        small.workspace.editor.set_screen(enlarged=swapped)
        for page in PAGES:
            small.stage.open_page(page)
            assert_fits(small, (page, swapped))
    small.key("Ctrl+D")
    assert_fits(small, "thumbnails")


@pytest.mark.parametrize("name", built_in_lessons())
def test_every_step_of_every_lesson_fits(small, name):
    small.stage.toggle_panel(Panel.EVALUATE)
    small.window.teaching.start(name)
    for number, _ in enumerate(small.stage.player.lesson.steps, 1):
        assert_fits(small, number)
        small.stage.player.go(1)


def test_no_button_of_the_toolbar_is_cut_off(app):
    app.window.resize(SMALL)
    app.load(edits.sample(datasets.real_data("digits-all"), 40))
    toolbar = app.window.commands.toolbar
    assert all(
        toolbar.widgetForAction(action).isVisible() for action in toolbar.actions() if action.isVisible()
    )


def test_presenting_scales_dialogs_and_keeps_the_menu_keys_and_the_class_column(app):
    sizes = []

    def measure(dialog):
        sizes.append(dialog.fontInfo().pixelSize())
        answer("Cancel")(dialog)

    for keys in (["M"], ["F5", "M"], ["F5", "M"]):
        app.expect(measure)
        app.key(*keys)
    assert sizes[0] == sizes[2] < sizes[1]
    app.key("F5", "Alt+D")
    assert QApplication.activePopupWidget().title() == "&Data"
    QApplication.activePopupWidget().close()
    table = app.panel("Table").table
    assert app.table_row(1)[2] == "● +1" and not table.isColumnHidden(3)


def test_an_escape_that_deselects_does_not_also_end_presenting(app, monkeypatch):
    app.key("F5", "Ctrl+A", "Esc", "Esc")
    assert app.stage.presenting and not len(app.workspace.selection.points)
    later = time.monotonic() + 5
    monkeypatch.setattr("svmgui.qt.shell.window.monotonic", lambda: later)
    app.key("Esc")
    assert not app.stage.presenting


def test_the_first_screen_says_what_to_do(qtbot):
    window = Window()
    window.show()
    app = Driver(window)
    app.settle()
    assert window.welcome.isVisible() and "Drag a ringed point" in window.welcome.label.text()
    app.press(window.welcome.buttons[0])
    assert app.stage.player.lesson and not window.welcome.isVisible()
    app.finish()
