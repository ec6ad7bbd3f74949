"""The panels' pages stay readable where there is little room."""

import pytest

from svmgui.document import edits
from svmgui.document.datasets import generate


def test_a_number_never_breaks_in_two(app):
    app.load(generate("moons", 20))
    app.key("F5", "Ctrl+3")
    for page in ("KKT", "QP"):
        text = app.panel("Theory", page).text.document()
        text.setTextWidth(200)
        text.size()
        blocks = map(text.findBlockByNumber, range(text.blockCount()))
        numbers = [block for block in blocks if block.text().strip()[:1] in tuple("−0123456789")]
        assert numbers and {block.layout().lineCount() for block in numbers} == {1}


@pytest.mark.parametrize("page", ["Curve", "Map"])
def test_a_search_outlives_its_parameter(app, page):
    app.load(edits.sample(generate("xor"), 16))
    panel = app.panel("Evaluate", page)
    assert "degree" in [span.name for span in panel.result.ranges]
    app.pick(app.controls.kernel, "Linear")
    assert [span.name for span in panel.result.ranges] == ["C"]


def test_a_point_on_the_margin_has_no_loss(app):
    app.load(edits.configure(generate("moons", 20, 0), hard=True))
    assert "hinge\xa0=\xa00, squared hinge\xa0=\xa00," in app.panel("Theory", "Loss").caption.text()


def test_smo_shows_a_box_only_for_a_step_and_names_a_primal_off_the_chart(app):
    app.load(generate("moons", 20))
    smo = app.panel("By hand", "SMO")
    box, parabola, chart = smo.plots
    texts = [shape.text for shape in chart.figure.shapes if hasattr(shape, "text")]
    assert not box.isVisible() and not parabola.isVisible() and "best primal 200 ↑" in texts
    app.press(smo.step)
    assert box.isVisible() and parabola.isVisible()
