"""The Gram and Lift tabs."""

from PySide6.QtCore import QPointF

from svmgui.document import edits
from svmgui.document.datasets import MOTIF, generate, real_data
from svmgui.scene.drawing.shapes import Picture


def test_the_lift_turns_and_shares_the_hover(app):
    panel = app.panel("Kernel", "Feature space")
    before = panel.plot.figure.places.copy()
    app.drag(QPointF(20, 20), QPointF(80, 30), view=panel.plot)
    assert abs(panel.plot.figure.places - before).max() > 0.1
    app.hover(panel.plot.figure.places[2], view=panel.plot)
    assert app.workspace.selection.hover == (2,)
    assert "fitted f(x)" in panel.caption.text()
    app.pick(panel.height_choice, "Height: x₁x₂")
    assert "A second SVM" in panel.caption.text()


def test_hiding_the_solution_clears_it_from_both_pages(app):
    panel = app.panel("Kernel", "Feature weights")
    assert panel.plot.figure.shapes
    app.canvas.setFocus()
    app.key("H")
    assert not panel.plot.figure.shapes and "hidden" in panel.caption.text()
    lift = app.panel("Kernel", "Feature space")
    assert "hidden" in lift.caption.text() and lift.result.model.plane is None


def test_the_panel_shows_the_first_page_that_applies(app):
    app.panel("Kernel")
    app.load(real_data("cancer-30"))
    assert app.panel("Kernel").view.name == "gram"
    page = app.panel("Kernel", "Feature weights")
    assert page.view.name == "weights" and "features" in page.caption.text()
    app.load(edits.configure(real_data("cancer-30"), kernel="rbf"))
    assert app.panel("Kernel").view.name == "gram"
    assert [tab.text() for tab in app.stage.panels.host.panel.tabs.buttons() if tab.isVisible()] == [
        "Gram matrix"
    ]
    app.load(generate("rings"))
    page = app.panel("Kernel", "Feature space")
    assert page.view.name == "lift" and page.height_choice.currentText() == "Height: x₁² + x₂²"


def test_the_text_that_is_pointed_at_is_marked(app):
    app.load(real_data("dna"))
    panel = app.panel("Kernel", "Feature weights")
    app.workspace.selection.point_at(4)
    assert panel.marked_text.toPlainText().endswith(app.workspace.document.texts[4])
    assert f">{MOTIF}</span>" in panel.marked_text.document().toHtml()


def test_a_gram_cell_marks_two_points_and_a_selected_point_shades_the_plane(app):
    def shaded():
        return any(isinstance(shape, Picture) for shape in app.canvas.figure.shapes)

    panel = app.panel("Kernel", "Gram matrix")
    app.hover((3.5, -1.5), view=panel.plot)
    assert (app.workspace.selection.hover, panel.readout.text()) == ((1, 3), "k(x₂, x₄) = 8")
    app.click((3, 3))
    assert shaded()
    app.panel("Table")
    assert not shaded()
    app.load(generate("moons", 400))
    assert "sample of 150 of the 400" in app.panel("Kernel", "Gram matrix").caption.text()
