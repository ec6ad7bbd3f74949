"""The tools, in each kind of picture."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from svmgui.document import edits
from svmgui.document.datasets import MOTIF, generate, real_data
from svmgui.document.scaling import standardize, unstandardize
from svmgui.document.screen import Layer, Screen, screen_of
from svmgui.document.settings import Settings
from svmgui.lessons.locks import Lock
from svmgui.qt.plane.hints import hint
from svmgui.scene.drawing.shapes import Cloud, Mark, Markers, Picture, Stroke
from svmgui.scene.drawing.theme import channels
from svmgui.svm.tasks.classification import CLASSIFICATION
from svmgui.svm.tasks.regression import REGRESSION
from tests.qt.driver import LEFT, RELEASE, RIGHT, fill


def places(app):
    return app.workspace.display.projection.places


def shapes(app, kind):
    return [shape for shape in app.canvas.figure.shapes if isinstance(shape, kind)]


def legend(app):
    return [text for _, text in app.canvas.figure.legend]


def titles(app):
    return [axis.title for axis in app.canvas.figure.axes]


def steps(app):
    return app.workspace.editor.session.history.stack.count()


def choose(app, side, text):
    plot = app.canvas.plot_rect
    app.click(QPointF(10, plot.center().y()) if side else QPointF(plot.center().x(), plot.bottom() + 30))
    menu = next(each for each in app.canvas.findChildren(QMenu) if each.isVisible())
    action = next(each for each in menu.actions() if each.text().startswith(text))
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    app.settle()


def test_the_tubes_edge_drags_epsilon_in_one_step(app):
    app.load(edits.new(np.zeros((0, 2)), settings=Settings(task=REGRESSION, C=10.0)), Screen((-1, 3, -1, 3)))
    app.key("G")
    for at in (0, 2, 1):
        app.click((at, at))
    app.key("G")
    app.drag((1.5, 1.55), (1.5, 1.8), (1.5, 1.95))
    fit = app.workspace.solution.fit
    assert (app.workspace.document.settings.epsilon, steps(app)) == (0.5, 4)
    assert [*fit.w, fit.b, *fit.beta] == pytest.approx([0.5, 0.5, -0.25, 0.25, 0])
    app.click((1.5, 1.75))  # on the edge, but a click
    assert (len(app.points), app.workspace.document.settings.epsilon) == (4, 0.5)


def test_regressions_slack_is_vertical_and_ends_on_the_tube(app):
    app.load(generate("wave"))
    fit = app.workspace.solution.fit
    start, end = np.concatenate(
        [each.lines for each in shapes(app, Stroke) if each.mark is Mark.SLACK]
    ).swapaxes(0, 1)
    assert (start[:, 0] == end[:, 0]).all() and len(start) == np.count_nonzero(fit.slack > 1e-6)
    assert np.abs(end[:, 1] - fit.decision_function(end[:, :1])) == pytest.approx(fit.epsilon)


def test_points_are_added_and_moved_on_the_number_line(app):
    app.load(edits.new([[-2.0], [2.0]], [1, 0]))
    app.key("G")
    app.click((-1, 0.5), button=RIGHT)
    app.drag((2, 0), (1, 0.4))
    assert app.points == [[-2], [1], [-1]] and app.workspace.document.labels.tolist() == [1, 0, 1]


def test_a_linear_street_view_holds_still_during_a_drag(app):
    app.load(document := real_data("cancer-30"))
    before, viewport, plane = places(app), app.canvas.mapping, app.workspace.display.projection.plane
    point = before[:, 0].argmax()
    app.drag(before[point], (3, -3), (-3, 4), release=False)
    assert app.canvas.mapping == viewport and places(app)[point] == pytest.approx([-3, 4])
    assert np.delete(places(app) - before, point, 0) == pytest.approx(0, abs=1e-9)
    assert f"slice through point {point + 1}; faint points lie off it" in legend(app)
    assert app.workspace.document.X[point] - document.X[point] == pytest.approx(
        ((-3, 4) - before[point]) @ plane.basis
    )
    app.mouse(RELEASE, (-3, 4), LEFT)
    app.settle()
    solution = app.workspace.solution
    assert places(app)[:, 0] == pytest.approx(solution.values * solution.fit.margin) and steps(app) == 1
    assert places(app)[:, 1] @ before[:, 1] > 0


def test_texts_are_selected_relabelled_weighed_and_deleted_but_not_moved(app):
    app.load(document := edits.sample(real_data("dna"), 20))
    app.drag(places(app)[0], places(app)[0] + (0.1, 0.1))
    (point,) = app.workspace.selection.points
    assert steps(app) == 0 and "linear kernel" in app.window.status.currentMessage()
    app.key("X")
    app.expect(fill("2"))
    app.key("Shift+W", "Shift+T")
    changed = app.workspace.document
    assert (changed.labels[point], changed.weights[point], changed.held_out[point]) == (
        1 - document.labels[point],
        2,
        True,
    )
    app.key("Del")
    app.drag(*app.canvas.mapping.corners[::2] * 0.98)
    assert len(app.workspace.selection.points) == len(app.workspace.document) == 19


def test_the_motif_is_marked_in_the_text_under_the_pointer(app):
    app.load(real_data("dna"))
    app.hover(places(app)[app.workspace.solution.values.argmax()])
    card = app.canvas.helpers()[-1]
    assert MOTIF in [card.text[start:end].replace("\n", "") for start, end, _ in card.spans]
    app.key("H")
    app.hover(places(app)[0])
    assert app.canvas.helpers()[-1].spans == ()


def test_digits_show_beside_support_vectors_and_on_hover(app):
    app.load(document := standardize(original := real_data("digits")))
    assert len(shapes(app, Picture)) >= 8
    point = places(app)[:, 1].argmax()
    app.hover(places(app)[point])
    (picture,) = [shape for shape in app.canvas.helpers() if isinstance(shape, Picture)]
    assert (
        abs(np.corrcoef(picture.pixels[..., 0].ravel(), original.X[point])[0, 1]) > 0.999 and document.image
    )


def test_a_hidden_solution_does_not_shape_the_street_view(app):
    app.load(document := real_data("cancer-30"))
    app.key("H")
    hidden = places(app)
    app.load(edits.configure(document, C=100.0), app.workspace.screen)
    assert places(app) == pytest.approx(hidden) and titles(app)[0] == "widest direction" and not app.labels


def test_the_street_views_bounds_follow_the_fit_until_it_is_zoomed(app):
    app.load(edits.configure(real_data("wine"), kernel="rbf", gamma=0.1))
    for gamma in ("0.001", "0.1"):
        app.enter(app.controls.gamma, gamma)
        assert app.canvas.mapping.holds(places(app)).all()
        assert (np.ptp(places(app), axis=0) > 0.45 * np.ptp(app.canvas.mapping.corners, axis=0)).all()
    app.canvas.setFocus()
    app.key("+")
    zoomed = app.canvas.mapping
    app.enter(app.controls.gamma, "0.05")
    assert app.canvas.mapping.bounds == zoomed.bounds
    app.key("F")
    assert app.canvas.mapping.holds(places(app)).all()


def test_two_features_show_the_street_view_on_request(app):
    app.load(generate("rings"))
    home = app.canvas.mapping.bounds
    app.key("T")
    solution = app.workspace.solution
    free = (solution.alpha > 0) & ~solution.at_bound
    assert np.abs(places(app)[free, 0]) == pytest.approx(solution.fit.margin)
    app.key("T")
    assert app.canvas.mapping.bounds == pytest.approx(home, rel=0.05) and steps(app) == 0


def test_the_axis_titles_choose_columns(app):
    app.load(document := real_data("wine"))
    choose(app, 0, document.column_names[6])
    choose(app, 1, document.column_names[9])
    assert (
        titles(app) == [document.column_names[6], document.column_names[9]]
        and (places(app) == document.X[:, [6, 9]]).all()
    )
    assert app.canvas.mapping.holds(places(app)).all() and "f = 0" not in app.labels
    app.drag(places(app)[5], places(app)[5] + 0.5)
    assert (app.workspace.document.X != document.X).any(axis=0).nonzero()[0].tolist() == [6, 9]
    choose(app, 0, "Slice")
    assert any(text.startswith("slice through point") for text in legend(app))
    choose(app, 1, "Street view")
    assert titles(app)[0].startswith("signed distance")


def test_the_view_follows_the_models_columns_and_their_scale(app):
    app.load(real_data("iris-species"))
    for edit in (standardize, unstandardize, lambda each: edits.use_columns(each, (0, 1))):
        app.workspace.editor.apply("Change", edit(app.workspace.document))
        app.settle()
        assert app.workspace.screen.bounds == screen_of(app.workspace.document).bounds


def test_the_machine_in_focus_has_the_rings_and_the_other_classes_are_faint(app):
    app.load(document := generate("three-blobs"), replace(screen_of(document), focus=2))
    ringed = np.concatenate([each.places for each in shapes(app, Markers) if each.mark])
    assert {int(document.labels[(place == document.X).all(axis=1)][0]) for place in ringed} == {1, 2}
    assert shapes(app, Cloud)[0].faint == {0}
    app.key("3")
    app.click((3, -3))
    assert app.workspace.document.labels[-1] == 2


def test_a_markers_area_shows_its_weight_and_its_classs(app):
    app.click((3, 3))
    app.expect(fill("2"))
    app.menu("Point weight")
    app.workspace.editor.apply("Weigh", edits.configure(app.workspace.document, class_weights=(1.0, 3.0)))
    app.settle()
    assert shapes(app, Cloud)[0].growth ** 2 == pytest.approx([2, 1, 1, 3, 3, 3])


def test_names_f_under_the_pointer_and_the_probe(app):
    app.key("Shift+L", "G", "O")
    assert set("ABCDEF") <= set(app.labels)
    app.hover((4, 1))
    assert app.canvas.helpers()[-1].text == "f(4, 1) = 0.5"
    assert app.workspace.selection.place == pytest.approx([4, 1])
    app.click((4.1, 1.1))
    assert app.workspace.selection.probe.tolist() == [4, 1] and len(app.points) == 6
    app.key("H")
    assert not any("f(" in getattr(shape, "text", "") for shape in app.canvas.helpers())


def test_the_readout_follows_a_view_that_changes_under_the_mouse(app):
    app.hover((4, 1))
    app.workspace.display.show_bounds(tuple(np.add(app.canvas.mapping.bounds, (2, 2, 0, 0)).tolist()))
    app.settle()
    assert app.canvas.helpers()[-1].text == "f(6, 1) = 1.5"


def test_the_hint_offers_no_edit_of_locked_points(app, monkeypatch):
    monkeypatch.setattr(app.workspace.editor, "locked", lambda lock: lock is Lock.POINTS)
    assert hint(app.workspace) == "The points are locked   The wheel zooms   Click selects"


def test_forces_push_on_the_street_and_balance(app):
    app.load(generate("overlap", 30))
    app.key("Shift+A")
    arrows = [each.lines for each in shapes(app, Stroke) if each.width == 2.2]
    up, down = (np.diff(lines[: len(lines) // 3], axis=1).sum(axis=0)[0] for lines in arrows)
    assert up == pytest.approx(-down) and up @ app.workspace.solution.fit.w < 0


def test_w_is_drawn_at_its_true_length(app):
    app.key("W")
    (arrow,) = [each for each in shapes(app, Stroke) if each.mark is Mark.NORMAL]
    assert np.diff(arrow.lines[0], axis=0)[0] == pytest.approx([0.5, 0.5])


def test_rings_fade_when_most_points_have_one(app):
    def opacity(gamma):
        app.load(edits.configure(generate("rings", 100, 0.3), gamma=gamma))
        return min(len(each.edge) == 7 or channels(each.edge)[0] / 255 for each in shapes(app, Markers))

    assert opacity(11.0) < 0.4 and opacity(0.1) == 1 and "support vector" in legend(app)


@pytest.mark.parametrize("mark", Mark)
def test_a_mark_lights_up_even_with_its_layer_off(app, mark):
    document = edits.hold_out(generate("overlap", 100), 0.4)
    app.load(document, replace(screen_of(document), layers=frozenset({Layer.SOLUTION})))
    before = app.canvas.grab().toImage()
    for lit in (mark, None):
        app.workspace.selection.light(lit)
        app.settle()
        assert (app.canvas.grab().toImage() == before) == (lit is None)


@pytest.mark.parametrize("size", [(960, 520), (1280, 800)])
def test_a_card_covers_no_point(app, size):
    app.window.resize(*size)
    X = np.random.default_rng(0).random((150, 2))
    app.load(edits.new(X, np.arange(150) % 2, settings=Settings(hard=True)), Screen((0, 1, 0, 1), False))
    card = app.stage.notices.explanation
    assert app.notice.startswith("Not separable")
    assert not any(card.geometry().contains(app.canvas.pixel_of(place).toPoint()) for place in X)


def test_a_small_plane_makes_room_for_its_cards_and_takes_it_back(app):
    app.canvas.setFixedSize(400, 420)
    X = np.random.default_rng(0).random((6, 2)).repeat(2, axis=0)
    app.load(edits.new(X, np.arange(12) % 2, settings=Settings(hard=True)), Screen((0, 1, 0, 1), False))
    card, low = app.stage.notices.explanation, app.canvas.plot_rect
    assert app.notice and card.y() > low.bottom() + 30 and app.canvas.rect().contains(card.geometry())
    assert card.label.height() >= card.label.heightForWidth(card.label.width())
    app.press(card.buttons[0])
    app.load(generate("blobs", 10))
    assert card.isHidden() and app.canvas.plot_rect.height() > low.height() + 30


def test_a_card_narrows_into_a_corner_before_it_covers_the_legend(app):
    app.window.resize(1024, 600)
    X = np.column_stack((np.full(40, 0.7), np.linspace(0, 1, 40)))
    app.load(edits.new(X, np.arange(40) % 2, settings=Settings(hard=True)), Screen((0, 1, 0, 1), False))
    card = app.stage.notices.explanation.geometry()
    assert app.canvas.plot_rect.contains(card) and card.right() < app.canvas.pixel_of(X[0]).x()


def test_the_tubes_handles_keep_off_the_points(app):
    app.load(generate("wave", 40))
    (handles,) = [each.places for each in app.canvas.helpers() if getattr(each, "symbol", "") == "diamond"]
    assert [app.canvas.mapping.nearest(places(app), handle, 15) for handle in handles] == [None, None]


def test_a_tube_of_no_width_keeps_a_handle(app):
    app.load(edits.configure(generate("trend", 10), epsilon=0.0))
    assert [
        len(each.places) for each in app.canvas.helpers() if getattr(each, "symbol", "") == "diamond"
    ] == [1]


def test_the_scales_become_equal_when_the_target_becomes_a_feature(app):
    app.load(document := generate("trend", 10))
    assert not app.workspace.screen.equal_scales
    app.workspace.editor.apply("Task", edits.configure(document, task=CLASSIFICATION))
    assert app.workspace.screen.equal_scales


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_a_change_of_task_leaves_no_ghost_of_other_inputs(app, kernel):
    app.load(document := edits.configure(generate("moons", 20), kernel=kernel))
    app.key("B")
    for task in (REGRESSION, CLASSIFICATION):
        app.workspace.editor.apply("Task", edits.configure(document, task=task))
        app.settle()
        assert app.workspace.solution.solved and "before" not in app.labels


def test_many_points_on_the_number_line_get_a_lane_for_each_class(app):
    app.load(document := edits.use_columns(real_data("iris-species"), (2,)))
    assert [len(set(places(app)[document.labels == label, 1])) for label in range(3)] == [1, 1, 1]
    assert len(set(places(app)[:, 1])) == 3
    slacks = [each.lines for each in shapes(app, Stroke) if each.mark is Mark.SLACK]
    assert slacks and not any(np.diff(lines[..., 1]).any() for lines in slacks)


def test_a_slice_fades_the_points_off_it_and_says_if_it_misses_the_boundary(app):
    app.load(real_data("cancer-30"), Screen(columns=(0, 1), through=461))
    assert shapes(app, Cloud)[0].faint == {0, 1} and app.notice.startswith("This slice misses the boundary")


def test_a_long_legend_takes_two_rows(app):
    app.window.resize(1024, 600)
    app.load(edits.new(np.eye(12, 2), np.arange(12), classes=tuple(f"class {k}" for k in range(12))))
    image, band = app.canvas.viewport().grab().toImage(), app.canvas.plot_rect.top()
    rows = [
        {y for x in range(image.width()) for y in range(band) if image.pixelColor(x, y).name() == color}
        for color in (app.workspace.theme.classes[0], app.workspace.theme.classes[11])
    ]
    assert max(rows[0]) < band / 2 <= min(rows[1])


def test_a_control_click_toggles_a_point(app):
    for wanted in ([0], []):
        app.click((3, 3), modifiers=Qt.KeyboardModifier.ControlModifier)
        assert app.workspace.selection.points.tolist() == wanted


def test_in_the_street_view_the_eraser_takes_its_points_at_the_release(app):
    app.load(real_data("wine"))
    app.key("E")
    before, target = places(app), places(app)[:, 0].argmax()
    app.drag(before[target], release=False)
    assert places(app) is before
    app.mouse(RELEASE, before[target], LEFT)
    app.settle()
    assert len(places(app)) == np.count_nonzero(app.canvas.mapping.distances(before, before[target]) > 18)
