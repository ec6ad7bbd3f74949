"""The Lagrange page, with the mouse and the keyboard."""

import pytest

from svmgui.document.document import Document
from svmgui.files.saved import dump_saved, parse_saved
from svmgui.lessons.toml_format import dump_lesson, parse_lesson
from svmgui.qt.panels.lagrange import LagrangePage


@pytest.fixture
def page(app):
    return app.panel("Theory", "Lagrange")


def said(page):
    return page.caption.text().replace("\xa0", " ")


def test_a_drag_finds_where_the_gradients_line_up_and_where_the_multiplier_is_zero(app, page):
    app.pick(page.examples, "A slope")
    app.enter(page.fields["objective"], "x1^2 + x2^2")
    app.enter(page.fields["constraint"], "x1 + x2 - 2")
    app.drag((2, 0), (1.8, 0.6), view=page.plot)
    assert app.workspace.screen.lagrange.point == pytest.approx((1.6, 0.4))
    assert "do not line up" in said(page)
    app.drag((1.6, 0.4), (1.3, 0.7), (1.06, 0.98), view=page.plot)
    assert said(page).startswith("At (1, 1), F = 2. The gradients line up: ∇F + λ∇G = 0 with λ = −2.")
    assert {"∇F", "∇G", "λ = −2"} <= {getattr(shape, "text", "") for shape in page.plot.figure.shapes}

    app.pick(page.relation, "≤")
    assert "needs λ ≥ 0" in said(page)
    app.drag((1, 1), (0.5, 0.4), view=page.plot)
    assert "λ must be 0" in said(page)
    app.drag((0.5, 0.4), (0.04, -0.03), view=page.plot)
    assert said(page).startswith("At (0, 0), F = 0. ∇F = 0 and G < 0, so λ = 0")


def test_the_arrow_keys_stop_at_the_stationary_point_and_go_on(app, page):
    page.plot.setFocus()
    points = []
    for _ in range(14):
        app.key("Left")
        points.append(app.workspace.screen.lagrange.point)
    assert points.count((1, 1)) == 1 and points[-1][0] < 1
    assert [sum(point) for point in points] == pytest.approx([2] * 14)


def test_max_min_meets_min_max_from_below(app, page):
    app.pick(page.examples, "The SVM")
    app.drag((1.5, 1), (6, 1), view=page.plot)
    assert "the least L is 1.5, at w = 3. That is below min-max" in said(page)
    app.drag((6, 1), (4.1, 1), view=page.plot)
    assert "At α = 4, the least L is 2, at w = 2. Max-min meets min-max" in said(page)
    page.alpha.setFocus()
    app.key("Right")
    assert app.workspace.screen.lagrange.alpha == 4.1 and "below" in said(page)


def test_a_mistake_is_pointed_out_and_stays_in_its_field(app, page):
    app.enter(page.fields["objective"], "x1 + (x2")
    app.drag((1, 1), view=page.plot)
    assert (
        page.mistake.isVisible() and "F, at character 6: this bracket is never closed" in page.mistake.text()
    )
    assert page.fields["objective"].text() == "x1 + (x2" and app.workspace.screen.lagrange.objective == "x1 "
    app.pick(page.examples, "An inequality")
    assert not page.mistake.isVisible() and page.fields["objective"].text() == "x1^2 + x2^2"


def test_it_is_saved_and_needs_no_points_and_no_solution(app, page):
    app.pick(page.examples, "Two minima")
    app.drag((2, -1), view=page.plot)
    app.key("H")
    caption, saved = said(page), parse_saved(dump_saved(Document(), app.workspace.screen))
    app.pick(page.examples, "The SVM")
    app.load(saved.document, saved.screen)
    assert not app.workspace.revealed and "λ = 1" in caption
    assert page.isVisible() and said(page) == caption and page.examples.currentText().startswith("Two minima")


LESSON = """
format = "svmgui-lesson"
version = 3
title = "Multipliers"

[[step]]
caption = "Find the minimum."
panel = "lagrange"
screen.lagrange = { constraint = "x1 + x2 - 4", point = [3, 1], extent = 5 }
"""


def test_a_lesson_sets_the_problem_and_the_point_can_be_dragged(app):
    app.stage.player.start(parse_lesson(dump_lesson(parse_lesson(LESSON)).decode()))
    app.settle()
    page = app.window.findChild(LagrangePage)
    assert page.isVisible() and said(page).startswith("At (3, 1), F = 10.")
    app.drag((3, 1), (2.02, 1.98), view=page.plot)
    assert "λ = −4" in said(page)
