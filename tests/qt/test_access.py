"""What a screen reader gets, and the plane by keyboard alone."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from svmgui.lessons.library import load_lesson
from svmgui.qt.widgets.rich_text import FormulaDocument, RichText
from svmgui.scene.text.words import vector
from svmgui.scene.views.registry import PAGES
from tests.qt.driver import LEFT, RELEASE

MARKUP = re.compile(r"</?[a-z][^<>]*>|&#?\w+;")


def read(widget, part="Description"):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text[part])


@pytest.fixture
def heard(app, monkeypatch):
    """Gives what was announced since it was last called."""
    messages = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: messages.append(event.message()))

    def since():
        while app.canvas.announcer.pause.isActive():
            QTest.qWait(10)
        said, messages[:] = messages[:], []
        return said

    since()
    return since


def test_the_description_states_the_fit_unless_it_is_hidden(app, heard):
    fit = app.workspace.solution.fit
    stated = f"Misclassified: 0. Margin: {fit.margin:.4g}. Support vectors: {len(fit.support)} of"
    assert read(app.canvas).startswith(stated)
    app.key("H")
    assert not re.search(r"\d", read(app.canvas))
    assert heard() == ["The solution is hidden."]
    app.key("N", "Right")
    assert "Margin" not in " ".join(heard())


def test_a_drag_is_announced_once_when_it_ends(app, heard):
    start = app.workspace.document.X[app.workspace.solution.fit.support[0]]
    before = read(app.canvas)
    app.drag(start, start + 0.2, start + 0.3, release=False)
    assert "Margin" not in " ".join(heard())
    assert read(app.canvas) == before
    app.mouse(RELEASE, start + 0.3, LEFT)
    app.settle()
    (said,) = heard()
    assert f"Margin: {app.workspace.solution.fit.margin:.4g}." in said


def test_the_cursor_is_announced(app, heard):
    app.key("Right")
    (said,) = heard()
    assert said == f"Cursor at {vector(app.canvas.keyboard.cursor)}."


def test_any_points_can_be_selected_and_moved_by_keyboard(app, heard):
    before = app.workspace.document.X
    app.key("N")
    assert heard()[0].startswith("Selected: Point 1 at")
    app.key(".", ".")
    assert heard()[-1].startswith("Point 3 at")
    app.key("Space")
    assert heard() == ["2 points selected: 1, 3."]
    app.key(",", "Space", "Space", "Up")
    assert (before != app.workspace.document.X).any(axis=1).nonzero()[0].tolist() == [0, 2]
    app.key("Esc")
    assert "Nothing is selected." in heard()[-1]


def test_keys_that_start_work_on_the_plane_move_the_focus_there(app):
    for key in ("N", "Shift+N", "Ctrl+A", "L", "O", "P", "2"):
        app.controls.soft.setFocus()
        app.key(key)
        assert app.canvas.hasFocus(), key


@pytest.mark.parametrize("markdown", [True, False])
def test_formulas_are_read_in_words_that_are_not_seen(qtbot, monkeypatch, markdown):
    def shown():
        qtbot.addWidget(text := RichText("Caption"))
        text.resize(400, 200)
        text.show()
        text.show_text(r"The boundary is where $f(x)$ is zero. $$\sum_i \alpha_i y_i = 0$$ So.", markdown)
        assert text.worker.wait(60)
        qtbot.waitUntil(lambda: "…" not in text.toPlainText())
        return text

    text = shown()
    words = " ".join(read(text, "Value").replace("\ufffc", "").split())
    assert words == "The boundary is where f of x is zero. the sum over i of alpha sub i y sub i equals 0 So."
    monkeypatch.setattr(FormulaDocument, "add_spoken_formulas", lambda self: None)
    silent = shown()
    assert text.document().size() == silent.document().size()
    assert text.document().idealWidth() == pytest.approx(silent.document().idealWidth(), abs=1)


def faults_in(window):
    faults = set()
    for widget in window.findChildren(QWidget):
        takes_focus = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if takes_focus and widget.isVisible() and not read(widget, "Name"):
            faults.add(f"no name: {type(widget).__name__} in {type(widget.parent()).__name__}")
        if MARKUP.search(text := read(widget) + read(widget, "Name")):
            faults.add(f"markup: {text}")
    return faults


def test_all_that_takes_the_focus_has_a_name_and_no_markup(app):
    faults = set()
    for name in PAGES:
        app.stage.open_page(name)
        app.settle(slow_panels=False)
        faults |= faults_in(app.window)
    assert not faults


def test_the_gallery_a_lesson_and_the_manual_have_names_and_no_markup(app):
    app.key("Ctrl+D")
    faults = faults_in(app.window)
    app.stage.player.start(load_lesson("slack"))
    app.key("F1")
    assert not faults | faults_in(app.window)
