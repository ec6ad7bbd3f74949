"""One word for one thing, and no line break inside a relation."""

from PySide6.QtCore import Qt


def test_the_axes_of_drawn_points_are_named_as_in_the_table(app):
    for task, names in (("Regression", ["x", "y"]), ("Classes", ["x₁", "x₂"])):
        app.task(task)
        model = app.panel("Table").table.model()
        headings = [model.headerData(column, Qt.Orientation.Horizontal) for column in (1, 2)]
        assert [axis.title for axis in app.canvas.figure.axes] == headings == names
