import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from svmgui.document import edits
from tests.qt.driver import LEFT
from tests.samples import set_b


def type_cells(app, *texts, last=Qt.Key.Key_Return):
    for at, text in enumerate(texts, 1):
        QTest.keyClicks(app.window.focusWidget(), str(text))
        QTest.keyClick(app.window.focusWidget(), last if at == len(texts) else Qt.Key.Key_Tab)
        app.settle()


def type_rows(app, rows, **how):
    app.new()
    app.press(app.panel("Table").add)
    type_cells(app, *(cell for row in rows for cell in row), **how)


def edit(app, point, heading, text):
    table = app.panel("Table").table
    at = [column.heading for column in table.points.columns].index(heading)
    index = table.points.index(table.points.order.tolist().index(point), at)
    table.scrollTo(index)
    app.window.activateWindow()
    app.settle()
    for click in (QTest.mouseClick, QTest.mouseDClick):
        click(table.viewport(), LEFT, pos=table.visualRect(index).center())
    type_cells(app, text)


def test_tab_from_the_last_cell_starts_a_new_row(app):
    type_rows(app, [(1, 1, -1), (2, 0, -1), (2, 3, 1)])
    assert app.function == "f(x) = 0.4 x₁ + 0.8 x₂ − 2.2" and app.workspace.document.settings.C == 1


@pytest.mark.parametrize("key", [Qt.Key.Key_Escape, Qt.Key.Key_Return])
def test_one_tab_too_many_leaves_no_stray_point(app, key):
    type_rows(app, [(1, 1, -1), (2, 3, 1)], last=Qt.Key.Key_Tab)
    type_cells(app, "", last=key)
    assert app.points == [[1, 1], [2, 3]]


@pytest.mark.parametrize("step", [1, -1])
def test_the_same_points_have_one_answer_in_any_order(app, step):
    rows = [(3, 4, 1), (2, 2, 1), (4, 4, 1), (1, 4, 1), (2, 1, -1), (4, 3, -1), (4, 1, -1)]
    type_rows(app, rows[::step])
    assert app.function == "f(x) = −2 x₁ + 2 x₂ + 1" and "α is not unique" in app.results
    alphas = [float(app.table_row(number)[3]) for number in range(1, 8)]
    assert alphas[::step] == [0, 2.5, 1.5, 0, 1.5, 2.5, 0]


def test_fractions(app):
    type_rows(app, [(0, 0, -1), ("3/2", "1,5", 1)])
    app.press(app.panel("Table").fractions)
    assert app.function == "f(x) = 2/3 x₁ + 2/3 x₂ − 1" and app.table_row(2)[3] == "4/9"


def test_a_weight_of_two_is_a_copy_of_the_point(app):
    app.load(edits.add_signed(set_b(), (4, 3.3), -1))
    with_copy = app.function
    app.load(set_b())
    assert app.function != with_copy
    app.press(app.panel("Table").weights)
    edit(app, 6, "Point\nweight", -2)
    assert "at least 0" in app.warning
    edit(app, 6, "Point\nweight", 2)
    assert app.function == with_copy


def test_a_name_stays_when_another_point_is_deleted(app):
    edit(app, 3, "#", "P")
    app.click((3, 3))
    app.key("Del")
    assert app.table_row("P")[:2] == ["1", "1"]


def test_texts_and_class_names_are_typed(app):
    app.menu("DNA")
    edit(app, 0, "Text", "<b>GATTACA")
    edit(app, 0, "y", "None")
    assert app.table_row(1)[:2] == ["<b>GATTACA", "▲ −1"]


def test_regression_is_typed_without_a_class(app):
    app.task("Regression")
    app.enter(app.controls.C, 10)
    app.enter(app.controls.epsilon, 0.5)
    type_rows(app, [(0, 0), (1, 1), (2, 2)])
    assert app.function == "f(x) = 0.5 x + 0.5"
    assert [app.table_row(number)[2] for number in (1, 2, 3)] == ["−0.250", "0.000", "0.250"]


def test_the_table_sorts_and_shares_the_selection(app):
    table = app.panel("Table").table
    assert table.points.order[:2].tolist() in ([0, 3], [3, 0])
    header = table.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPointF(header.sectionPosition(1) + 20, 8).toPoint())
    assert table.points.order[[0, -1]].tolist() == [4, 2]
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.points.index(0, 1)).center())
    assert app.workspace.selection.points.tolist() == [4]
    app.click((5, 3))
    assert [index.row() for index in table.selectionModel().selectedRows()] == [5]


def test_other_data_open_on_their_support_vectors(app):
    app.menu("Iris")
    table = app.panel("Table").table
    app.workspace.selection.select([int(table.points.order[-1])])
    assert table.rowAt(0) > 100
    app.menu("Breast cancer")
    assert table.rowAt(0) == 0
