import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.qt.shell.window import Window
from svmgui.qt.state import fitter, history
from svmgui.scene.drawing.shapes import Cloud
from tests.qt.driver import LEFT, MIDDLE, MOVE, PRESS, RELEASE, RIGHT, Driver, answer
from tests.samples import set_a


def undo_steps(app):
    return app.workspace.editor.session.history.stack.count()


def color_at(app, place):
    return app.canvas.grab().toImage().pixelColor(app.canvas.pixel_of(np.array(place)).toPoint()).name()


def test_the_first_start_shows_a_fitted_example_and_a_hint():
    (window := Window()).show()
    (app := Driver(window)).settle()
    assert app.function.startswith("f(x) =") and {"f = 0", "f = +1", "f = −1"} <= set(app.labels)
    assert window.status.hint.text().startswith("Left-click adds ●")
    assert window.stage.sidebar.certificate.text() == "✓ Certified optimum"
    app.finish()


def test_the_buttons_and_keys_pick_the_class_and_the_view_stays_put(app):
    viewport = app.canvas.mapping
    app.click((5, 4))
    app.click((0, 0), button=RIGHT)
    app.key("2")
    app.click((0, -1))
    app.click((4, 4.5), button=RIGHT)
    assert app.workspace.document.y[6:].tolist() == [1, -1, -1, 1]
    assert (app.canvas.mapping, undo_steps(app)) == (viewport, 4)


def test_a_drag_is_one_step_and_escape_cancels_it(app):
    app.drag((3, 3), (3, 2.5), (2.5, 2.5), (2, 2))
    assert (app.points[0], undo_steps(app)) == ([2, 2], 1)
    app.drag((2, 2), (4, 1), release=False)
    app.key("Esc")
    app.mouse(MOVE, (5, 1))
    app.mouse(RELEASE, (5, 1), LEFT)
    assert (app.points[0], undo_steps(app)) == ([2, 2], 1)
    app.key("Ctrl+Z")
    assert app.points[0] == [3, 3] and not app.window.isWindowModified()
    app.key("Ctrl+Shift+Z")
    assert app.points[0] == [2, 2]


def test_a_selection_moves_nudges_flips_and_goes(app):
    app.key("V", "G")
    app.drag((2.5, 2.5), (5.5, 4.5))
    assert app.workspace.selection.points.tolist() == [0, 1, 2]
    app.drag((3, 3), (3, 2))
    app.key("Left")
    assert app.points[:3] == [[2.5, 2], [3.5, 3], [4.5, 2]]
    app.key("X")
    assert "needs both classes" in app.notice
    app.key("Del")
    assert (len(app.points), undo_steps(app)) == (3, 4)


def test_delete_takes_the_point_that_was_pointed_at_last(app):
    app.click((5, 3))
    app.hover((0, 1))
    app.key("Del")
    assert [0, 1] not in app.points and [5, 3] in app.points
    app.hover((1, 1))
    app.key("N", "Del")
    assert app.points == [[4, 4], [5, 3], [1, 1], [1, -1]]


def test_spraying_and_erasing(app):
    app.key("S")
    app.drag((4, 0), (4.3, 0), (4.6, 0))
    assert (len(app.points), undo_steps(app)) == (12, 1)
    app.key("Ctrl+Z", "E")
    app.drag((-0.5, 1), (2, 1))
    assert app.points == [[3, 3], [4, 4], [5, 3], [1, -1]]


def test_zoom_keeps_the_place_under_the_pointer_and_pan_follows_it(app):
    home, pixel = app.canvas.mapping, app.canvas.pixel_of(np.array([1.0, 1.0]))
    rest = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(app.canvas.viewport(), QWheelEvent(pixel, pixel, QPoint(), QPoint(0, 240), *rest))
    assert app.canvas.place_of(pixel) == pytest.approx([1, 1])
    assert app.canvas.mapping.pixel[0] < home.pixel[0]
    app.drag(pixel, pixel + QPoint(50, 20), button=MIDDLE)
    assert app.canvas.place_of(pixel + QPoint(50, 20)) == pytest.approx([1, 1])
    app.key("F")
    assert (app.canvas.mapping, undo_steps(app)) == (home, 0)


def test_hovering_gives_alpha_slack_and_role(app):
    app.hover((3, 3))
    assert app.canvas.helpers()[-1].text == "Point 1 at (3, 3)\non the margin\nα = 0.25    ξ = 0"


def test_a_point_can_be_placed_and_moved_by_keyboard_alone(app):
    app.key("G", "Right", "Up", "Shift+Return")
    cursor = app.canvas.keyboard.cursor.tolist()
    assert (app.points[6], app.workspace.document.y[6]) == (cursor, -1)
    app.key("Return", "Down")
    assert app.points[6] == [cursor[0], cursor[1] - 0.5]


def test_a_slider_drag_refits_live_and_is_one_step(app):
    app.press(app.controls.soft)
    slider = app.controls.C_slider
    start = QPoint(slider.width() // 3, slider.height() // 2)
    QTest.mousePress(slider, LEFT, pos=start)
    for x in (50, 30, 0):
        QTest.mouseMove(slider, QPoint(x, start.y()))
    app.settle()
    assert (app.controls.C.text(), app.results["Support vectors at C"]) == ("0.001", "6")
    QTest.mouseRelease(slider, LEFT, pos=QPoint(0, start.y()))
    app.key("Ctrl+Z")
    assert (app.controls.C.text(), undo_steps(app)) == ("1", 2)


@pytest.mark.parametrize(("text", "cause"), [("-3", "greater than 0"), ("abc", "not a number")])
def test_a_bad_typed_value_is_refused(app, text, cause):
    app.press(app.controls.soft)
    app.enter(app.controls.C, text)
    assert cause in app.warning and app.controls.C.text() == "1"


def test_the_geometry_layers(app):
    app.key("W", "A", "B", "U")
    assert {"‖w‖ = 0.7071", "margin 1.414", "gap 2.828"} <= set(app.labels)
    growth = next(shape for shape in app.canvas.figure.shapes if isinstance(shape, Cloud)).growth
    assert growth[0] > 2 * growth[1]
    app.drag((3, 3), (3, 2))
    assert "before" in app.labels


@pytest.mark.parametrize("n", [1_000, 20_000])
def test_a_point_among_many_leaves_no_copy_behind(app, n):
    app.load(edits.add_signed(generate("blobs", n, 0.2), (-3, -0.5), 1))
    app.hover((0, 1.5))
    assert color_at(app, (-3, -0.5)) == app.canvas.theme.positive
    app.drag((-3, -0.5), (-2.9, -0.7), (-2.8, -0.8))
    app.hover((0, 1.5))
    app.key("Esc")
    assert color_at(app, (-2.8, -0.8)) < "#60" and color_at(app, (-3, -0.5)) > "#a0"  # blue, and pale


def test_an_inexact_fit_says_so_and_offers_to_standardize(app):
    document = generate("overlap", 200)
    app.load(
        edits.configure(
            edits.place(document, np.arange(200), document.X * (9, 3e4) + (40, 7e4)),
            kernel="formula",
            formula="(dot(x, z) + 1)^3",
        )
    )
    assert "Not a certified optimum" in app.notice and "f = 0" not in app.labels
    app.press(app.stage.notices.explanation.buttons[0])
    assert (app.notice, app.workspace.document.column_names[0]) == ("", "x₁ (standardized)")
    assert app.canvas.mapping.holds(app.workspace.document.X).all()


def test_past_the_kernels_limit_it_offers_a_sample(app):
    app.load(generate("blobs", 20_500, 0.3))
    app.pick(app.controls.kernel, "RBF")
    assert "up to 20,000" in app.notice
    app.press(app.stage.notices.explanation.buttons[0])
    assert (len(app.points), app.notice) == (20_000, "")


@pytest.fixture
def endless_solve(monkeypatch):
    """Seven points take for ever, until they are cancelled."""
    solve, cancelled = fitter.solve, threading.Event()

    def slow(document, start=None, checkpoint=lambda: None):
        try:
            while len(document) == 7 and not cancelled.wait(0.005):
                checkpoint()
        finally:
            if len(document) == 7 and threading.current_thread() is not threading.main_thread():
                cancelled.set()
        return solve(document, start, checkpoint)

    monkeypatch.setattr(fitter, "solve", slow)
    return cancelled


def add_without_waiting(app, place):
    app.mouse(PRESS, place, LEFT)
    app.mouse(RELEASE, place, LEFT)


def test_a_long_solve_shows_that_it_is_busy_and_gives_way(app, qtbot, endless_solve):
    boundary = color_at(app, (2, 2))
    add_without_waiting(app, (5, 4))
    qtbot.waitUntil(lambda: app.function == "Solving…")
    assert color_at(app, (2, 2)) > boundary and color_at(app, (5, 4)) == app.canvas.theme.positive
    add_without_waiting(app, (5, 2))
    app.settle()
    assert endless_solve.is_set() and app.results["Support vectors"] == "2 of 8"


def test_a_quick_drag_that_turns_slow_leaves_the_window_answering(app, qtbot, endless_solve):
    app.workspace.fitter._quick = True
    app.mouse(PRESS, (5, 4), LEFT)
    assert not app.workspace.fitter.worker.idle and not app.workspace.fitter.current
    app.mouse(RELEASE, (5, 4), LEFT)
    add_without_waiting(app, (5, 2))
    app.settle()
    assert app.results["Support vectors"] == "2 of 8"


def test_quitting_cancels_a_long_solve(app, endless_solve):
    add_without_waiting(app, (5, 4))
    app.expect(answer("Discard"))
    app.key("Ctrl+Q")
    assert endless_solve.is_set() and not app.window.isVisible()


def test_a_failure_in_the_worker_is_a_message_and_work_goes_on(app, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(fitter, "figure_on", lambda *_: 1 / 0)
        app.click((5, 4))
    assert "ZeroDivisionError" in app.warning and app.labels == []
    app.click((5, 2))
    assert app.results["Support vectors"] == "2 of 8"


def test_the_undo_history_is_bounded_in_bytes(app, monkeypatch):
    monkeypatch.setattr(history, "MAX_BYTES", 10 * set_a().X.nbytes)
    app.click((3, 3))
    app.key(*["Up"] * 30)
    assert 5 <= undo_steps(app) <= 10
    newest = app.points
    app.key("Ctrl+Z", "Ctrl+Y")
    assert app.points == newest


def test_the_legend_is_repainted_when_only_its_colours_change(app, qtbot, monkeypatch):
    canvas, painted = app.canvas, []
    QApplication.processEvents()
    monkeypatch.setattr("svmgui.qt.render.figure_view.draw_legend", lambda *args: painted.append(args))
    (sample, text), *others = canvas.figure.legend
    legend = [(replace(sample, fill="#123456"), text), *others]
    canvas.show_figure(replace(canvas.figure, legend=legend), canvas.theme)
    qtbot.waitUntil(lambda: bool(painted))
