"""The panels' pages stay readable where there is little room."""

import pytest
from PySide6.QtWidgets import QScrollArea, QTableView

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.scene.views.registry import PAGES


@pytest.mark.parametrize("name", ["xor", "wave"])
@pytest.mark.parametrize("presenting", [False, True])
def test_no_page_scrolls_sideways_or_cuts_its_caption(app, name, presenting):
    app.load(edits.sample(generate(name), 24))
    if presenting:
        app.key("F5", "Ctrl+3")
        app.window.showNormal()
    app.window.resize(*(1366, 700) if presenting else (960, 520))
    for page in list(PAGES)[1:]:
        app.stage.open_page(page)
        app.settle()
        app.settle()
        host = app.stage.panels.host
        for area in (*host.findChildren(QScrollArea), *host.findChildren(QTableView)):
            assert not (area.isVisible() and area.horizontalScrollBar().maximum()), page
        if (panel := host.panel.page).plots and panel.plot.isVisible():
            assert panel.caption.height() >= panel.caption.heightForWidth(panel.caption.width()), page
            assert panel.plot.height() >= 100, page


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
    box, chart = smo.plots
    texts = [shape.text for shape in chart.figure.shapes if hasattr(shape, "text")]
    assert not box.isVisible() and "best primal 200 ↑" in texts
    app.press(smo.step)
    assert box.isVisible()
