import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.driver import LEFT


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


def test_a_panel_can_swap_with_the_plane_or_float(app):
    panel, panels = app.panel("Gram"), app.stage.panels
    narrow = panel.width()
    app.press(panels.swap)
    assert panel.width() > 2 * narrow > 1.8 * app.canvas.width() and app.canvas.isVisible()
    app.drag((3, 3), (2, 2))
    assert app.function.startswith("f(x) = ") and app.results["Support vectors"] == "2 of 6"
    app.key("Ctrl+0")
    assert panel.width() == narrow
    app.press(panels.detach)
    app.panel("Points")
    app.click((5, 4))
    assert panel.window() is not app.window and len(panel.model.points) == 7
    panel.window().close()
    assert panel.window() is app.window
