"""One word for one thing, and no line break inside a relation."""

from PySide6.QtCore import Qt

from svmgui.qt.widgets.rich_text import FormulaDocument


def test_the_axes_of_drawn_points_are_named_as_in_the_table(app):
    for task, names in (("Regression", ["x", "y"]), ("Classes", ["x₁", "x₂"])):
        app.task(task)
        model = app.panel("Table").table.model()
        headings = [model.headerData(column, Qt.Orientation.Horizontal) for column in (1, 2)]
        assert [axis.title for axis in app.canvas.figure.axes] == headings == names


def test_the_chart_of_smo_names_its_axes(app):
    app.stage.open_page("smo")
    app.settle()
    chart = app.stage.panels.host.panel.page.plots[-1].figure
    assert [axis.title for axis in chart.axes] == ["steps", "objective"]


def test_a_relation_stays_on_one_line_but_code_and_quotations_are_left_alone(qapp):
    document = FormulaDocument()
    document.fill("So λ ≥ 0 and `a = 1`.\n\n> > b < 2", markdown=True)
    assert document.toRawText().split("\u2029") == ["So λ\xa0≥\xa00 and a = 1.", "b\xa0<\xa02"]
