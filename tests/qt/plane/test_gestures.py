"""Touch boards and trackpads, by synthetic events."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.qt.plane import hints
from tests.qt.driver import LEFT, MOVE, NO_BUTTON, PLAIN, PRESS, RELEASE, RIGHT


@pytest.fixture(scope="module")
def board(qapp):
    return QTest.createTouchDevice()


def touch(app, board, *moves):
    """Each move is a kind of step, a finger and a pixel."""
    viewport = app.canvas.viewport()
    sequence = QTest.touchEvent(app.window, board, False)
    for kind, finger, pixel in moves:
        getattr(sequence, kind)(finger, pixel, viewport)
    sequence.commit()
    app.settle()


def pixel(app, *place):
    return app.canvas.pixel_of(np.array(place, float)).toPoint()


def untouched(app):
    return len(app.points) == 6 and not app.workspace.editor.session.history.stack.count()


def test_a_pinch_zooms_and_adds_no_point(app, board):
    first, second, home = pixel(app, 4, 0), pixel(app, 4, 1), app.canvas.mapping
    apart = QPoint(0, (first - second).y() // 2)
    touch(app, board, ("press", 0, first))
    touch(app, board, ("move", 0, first), ("press", 1, second))
    touch(app, board, ("move", 0, first + apart), ("move", 1, second - apart))
    touch(app, board, ("move", 0, first + apart), ("release", 1, second - apart))
    touch(app, board, ("release", 0, first))
    assert untouched(app) and home.pixel / app.canvas.mapping.pixel == pytest.approx(2, rel=0.03)
    assert app.canvas.place_of(QPointF(first + apart)) == pytest.approx([4, 0], abs=0.02)


def test_two_fingers_pan(app, board):
    first, second, by = pixel(app, 3, 3), pixel(app, 4, 1), QPoint(-80, 40)
    touch(app, board, ("press", 0, first), ("press", 1, second))
    touch(app, board, ("move", 0, first + by), ("move", 1, second + by))
    touch(app, board, ("release", 0, first + by), ("release", 1, second + by))
    assert untouched(app) and app.canvas.place_of(QPointF(first + by)) == pytest.approx([3, 3], abs=0.02)


def test_a_tap_may_slip_and_a_finger_drags(app, board):
    start, slip = pixel(app, 3, 3), QPoint(QApplication.startDragDistance() - 1, 0)
    for kind, at in (("press", start), ("move", start + slip), ("release", start + slip)):
        touch(app, board, (kind, 0, at))
    assert untouched(app) and app.workspace.selection.points.tolist() == [0]
    for kind, at in (("press", start), ("move", pixel(app, 4, 2)), ("release", pixel(app, 4, 2))):
        touch(app, board, (kind, 0, at))
    assert app.points[0] == pytest.approx([4, 2], abs=0.02)


@pytest.mark.parametrize(("held_ms", "moves"), [(0, False), (300, True)])
def test_a_quick_click_may_slip_but_an_aimed_mouse_moves_finely(app, monkeypatch, held_ms, moves):
    now = [0.0]
    monkeypatch.setattr("svmgui.qt.plane.canvas.monotonic", lambda: now[0])
    start = QPointF(pixel(app, 3, 3))
    app.mouse(PRESS, start, LEFT)
    now[0] += held_ms / 1000
    app.mouse(MOVE, start + QPointF(5, 0))
    app.mouse(RELEASE, start + QPointF(5, 0), LEFT)
    assert untouched(app) != moves


def test_a_trackpad_pans_with_two_fingers_and_zooms_with_a_pinch(app):
    at, home, viewport = QPointF(pixel(app, 1, 1)), app.canvas.mapping, app.canvas.viewport()
    place, by = app.canvas.place_of(at), QPoint(30, -20)
    scroll = QWheelEvent(at, at, by, 2 * by, NO_BUTTON, PLAIN, Qt.ScrollPhase.ScrollUpdate, False)
    QApplication.sendEvent(viewport, scroll)
    at += QPointF(by)
    assert app.canvas.place_of(at) == pytest.approx(place) and app.canvas.mapping.pixel == pytest.approx(
        home.pixel
    )
    device, zoom = QPointingDevice.primaryPointingDevice(), Qt.NativeGestureType.ZoomNativeGesture
    QApplication.sendEvent(viewport, QNativeGestureEvent(zoom, device, 2, at, at, at, 0.25, QPointF()))
    assert app.canvas.place_of(at) == pytest.approx(place) and untouched(app)
    assert home.pixel / app.canvas.mapping.pixel == pytest.approx(1.25)


@pytest.mark.parametrize(
    ("kind", "pixels", "angle", "phase", "zooms"),
    [
        pytest.param("TouchPad", 0, 120, "NoScrollPhase", True, id="a wheel on Wayland"),
        pytest.param("TouchPad", 0, 30, "NoScrollPhase", True, id="a fine wheel on Wayland"),
        pytest.param("TouchPad", 15, 120, "NoScrollPhase", True, id="a notch with pixels"),
        pytest.param("Mouse", 30, 30, "NoScrollPhase", True, id="a fine wheel on X11"),
        pytest.param("TouchPad", 10, 120, "ScrollUpdate", False, id="fingers on Wayland"),
        pytest.param("TouchPad", 14, 14, "NoScrollPhase", False, id="fingers on X11"),
    ],
)
def test_a_wheel_zooms_and_fingers_pan_whatever_the_device_is_called(app, kind, pixels, angle, phase, zooms):
    at, home = QPointF(pixel(app, 1, 1)), app.canvas.mapping
    kinds = QPointingDevice.DeviceType[kind], QPointingDevice.PointerType.Generic
    device = QPointingDevice("pointer", 7, *kinds, QPointingDevice.Capability.Scroll, 1, 3)
    rest = (
        NO_BUTTON,
        PLAIN,
        Qt.ScrollPhase[phase],
        False,
        Qt.MouseEventSource.MouseEventNotSynthesized,
        device,
    )
    QApplication.sendEvent(
        app.canvas.viewport(), QWheelEvent(at, at, QPoint(0, pixels), QPoint(0, angle), *rest)
    )
    assert app.canvas.mapping.bounds != home.bounds
    assert (app.canvas.mapping.pixel[0] < 0.99 * home.pixel[0]) == zooms


@pytest.mark.parametrize(("button", "key"), [(LEFT, "Control"), (LEFT, "Meta"), (RIGHT, "Meta")])
def test_control_drag_pans_however_a_mac_reports_it(app, button, key):
    start, by = QPointF(pixel(app, 4, 1)), QPointF(40, 30)
    place = app.canvas.place_of(start)
    app.drag(start, start + by, button=button, modifiers=Qt.KeyboardModifier[f"{key}Modifier"])
    assert untouched(app) and app.canvas.place_of(start + by) == pytest.approx(place)


def test_hints_name_keys_as_the_system_does(app, monkeypatch):
    class MacKeys(QKeySequence):
        def toString(self, _):
            return super().toString().replace("Ctrl+", "⌘").replace("Shift+", "⇧").replace("Del", "⌦")

    monkeypatch.setattr(hints, "QKeySequence", MacKeys)
    app.key("V")
    words = " ".join([app.window.status.hint.text(), *sum(hints.key_rows(), ())])
    assert {"⌘", "⇧", "⌦"} <= set(words) and "Ctrl" not in words and "Shift" not in words
