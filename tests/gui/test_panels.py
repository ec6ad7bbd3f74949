import re

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.document.datasets import generate
from svmgui.qt.widgets import formulas
from svmgui.scene.drawing.shapes import Picture
from tests.gui.driver import LEFT, press
from tests.samples import set_a


def test_an_exercise_can_be_typed_into_the_table(app):
    app.key("Ctrl+N")
    panel = app.panel("Points")
    for row in (("1", "1", "-1"), ("2", "0", "-1"), ("2", "3", "1")):
        app.press(panel.add)
        for text, key in zip(row, (Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Return), strict=True):
            QTest.keyClicks(QApplication.focusWidget(), text)
            QTest.keyClick(QApplication.focusWidget(), key)
            app.settle()
    assert app.function == "f(x) = 0.4 x₁ + 0.8 x₂ − 2.2"


def test_the_table_sorts_and_shares_the_selection(app):
    table = app.panel("Points").table
    assert table.points.order[:2].tolist() in ([0, 3], [3, 0])
    header = table.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPointF(header.sectionPosition(1) + 20, 8).toPoint())
    assert table.points.order[[0, -1]].tolist() == [4, 2]
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.points.index(0, 1)).center())
    assert app.workspace.pointing.selection.tolist() == [4]
    app.click((5, 3))
    assert [index.row() for index in table.selectionModel().selectedRows()] == [5]


def test_a_panel_follows_a_drag_and_rests_while_hidden(app, qtbot, monkeypatch):
    panel = app.panel("Math", "Dual")
    app.drag((3, 3), (2, 2), release=False)
    qtbot.waitUntil(lambda: "primal = dual = 1" in panel.text.toPlainText())
    app.key("Esc")
    app.panel("Points")
    monkeypatch.setattr(panel, "refresh", lambda: pytest.fail("a hidden panel worked"))
    app.key("Ctrl+A", "Up")


@pytest.mark.parametrize(
    "settings", [{}, {"hard": False}, {"kernel": "rbf"}, {"kernel": "poly", "hard": False}]
)
def test_every_formula_is_typeset(app, settings):
    app.load(set_a(**settings))
    for page in ("Primal", "Dual", "KKT", "QP"):
        text = app.math(page)
        assert "\ufffc" in text and "$" not in text and "…" not in text
        for formula in re.findall(r"\$(.*?)\$", app.panel("Math").text.source_text):
            assert formulas.picture(formula, 10, "#000000", 1000, 1).height() < 45, formula


def test_the_interval_of_b_and_the_matrices(app):
    assert "A 6 × 3 3 3 1 4 4 1 5 3 1 −1 −1 −1 0 −1 −1 −1 1 −1" in app.math("QP")
    app.press(app.panel("Math").dual)
    assert "D 6 × 6 18 24 24 −6 −3 0" in app.math("QP")
    app.load(set_a(hard=False, C=0.01))
    assert "b is not unique" in app.math("Primal")


def test_the_perceptron_steps_and_says_why_it_stops(app, qtbot):
    panel = app.panel("Line")
    app.press(panel.step)
    assert (
        panel.report.text().startswith("Update 1: point")
        and app.workspace.display.extras.running_line is not None
    )
    app.press(panel.play)
    qtbot.waitUntil(lambda: panel.report.text().startswith("Separated after"), timeout=30_000)
    app.load(generate("xor", 4, 0))
    app.press(panel.many)
    assert "No line separates" in panel.report.text() and app.workspace.display.extras.finished_lines == ()


def test_the_lift_turns_and_shares_the_hover(app):
    panel = app.panel("Lift")
    before = panel.plot.figure.places.copy()
    app.drag(QPointF(20, 20), QPointF(80, 30), view=panel.plot)
    assert abs(panel.plot.figure.places - before).max() > 0.1
    app.hover(panel.plot.figure.places[2], view=panel.plot)
    assert app.workspace.pointing.hover == (2,)
    app.pick(panel.height_choice, "Height: f(x)")
    assert "fitted f(x)" in panel.caption.text()


def test_a_gram_cell_marks_two_points_and_a_selected_point_shades_the_plane(app):
    panel = app.panel("Gram")
    app.hover((3.5, -1.5), view=panel.plot)
    assert (app.workspace.pointing.hover, panel.readout.text()) == ((1, 3), "k(x₂, x₄) = 8")
    app.click((3, 3))
    assert isinstance(app.canvas.figure.shapes[0], Picture)
    app.panel("Points")
    assert not isinstance(app.canvas.figure.shapes[0], Picture)
    app.load(generate("moons", 400))
    assert "sample of 150 of the 400" in app.panel("Gram").caption.text()


def test_the_sweep_is_one_undo_step(app, qtbot):
    panel = app.panel("Tune")
    app.press(panel.run)
    qtbot.waitUntil(lambda: 0.001 < app.workspace.document.settings.C < 0.5)
    app.press(panel.run)
    app.key("Ctrl+Z")
    assert app.workspace.document.same_as(set_a())


def test_the_map_fills_and_a_click_uses_a_cell(app):
    app.load(generate("moons", 40))
    panel = app.panel("Tune", "C–γ map")
    assert panel.progress.value() == 100 and "Best:" in panel.caption.text()
    app.click((4.5, -4.5), view=panel.plot)
    assert (app.controls.C.text(), app.controls.gamma.text()) == ("100", "0.1")


def test_the_map_can_be_cancelled(app, qtbot):
    app.load(generate("moons", 1000, 1.0))
    panel = app.panel("Tune")
    press(panel.pages.button(1))
    qtbot.waitUntil(lambda: panel.run.text() == "Cancel")
    app.press(panel.run)
    assert panel.run.text() == "Restart" and panel.progress.value() < 100


def test_a_panel_can_be_enlarged_or_floated(app):
    panel, sidebar = app.panel("Gram"), app.stage.sidebar
    narrow = panel.width()
    app.press(sidebar.enlarge)
    assert panel.width() > 1.6 * narrow
    app.press(sidebar.detach)
    app.panel("Points")
    app.click((5, 4))
    assert panel.window() is not app.window and len(panel.model.points) == 7
    panel.window().close()
    assert panel.window() is app.window
