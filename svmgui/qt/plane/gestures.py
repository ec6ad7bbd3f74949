"""Wheels, trackpads and two fingers on a touch screen: they pan and zoom."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QWheelEvent

from svmgui.qt.state.display import Display
from svmgui.scene.drawing.viewport import Viewport
from svmgui.svm.arrays import Array

ZOOM_PER_NOTCH = 0.85
_NOTCH = 120  # Qt's units of a wheel's angle
_PIXELS_PER_UNIT = 0.4  # where a trackpad reports only an angle


def _is_from_fingers(event: QWheelEvent) -> bool:
    """Fingers scroll in phases, or else by pixels and not by notches.

    The device alone does not tell, since Wayland calls every pointer a touchpad. Nor do the pixels alone,
    since X11 and macOS give them for a wheel too.
    """
    if event.phase() != Qt.ScrollPhase.NoScrollPhase:
        return True
    by_notches = not any(angle % _NOTCH for angle in (event.angleDelta().x(), event.angleDelta().y()))
    touchpad = event.deviceType() == QInputDevice.DeviceType.TouchPad
    return touchpad and not (event.pixelDelta().isNull() or by_notches)


def wheel(display: Display, event: QWheelEvent, place: Array) -> None:
    """Two fingers on a trackpad pan. Windows sends its pinch as the wheel with Ctrl."""
    if _is_from_fingers(event) and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        step = (
            QPointF(event.angleDelta()) * _PIXELS_PER_UNIT
            if event.pixelDelta().isNull()
            else QPointF(event.pixelDelta())
        )
        if not step.isNull():
            display.show_bounds(display.viewport.panned(step.toTuple()))
    elif notches := event.angleDelta().y() / _NOTCH:
        display.show_bounds(display.viewport.zoomed(ZOOM_PER_NOTCH**notches, place))


def native_gesture(display: Display, event: QNativeGestureEvent, place: Array) -> None:
    match event.gestureType():
        case Qt.NativeGestureType.ZoomNativeGesture:
            display.show_bounds(display.viewport.zoomed(1 / max(1 + event.value(), 0.1), place))
        case Qt.NativeGestureType.PanNativeGesture:
            display.show_bounds(display.viewport.panned(event.delta().toTuple()))
        case Qt.NativeGestureType.SmartZoomNativeGesture:
            display.fit_view()


class Pinch:
    """A two-finger gesture, during which the place between the fingers stays between them."""

    def __init__(self, display: Display, pixels: Array) -> None:
        self._display, self._viewport, self._pixels = display, display.viewport, pixels

    def follow(self, pixels: Array) -> None:
        """(2, 2): the fingers, in the plot's pixels."""
        start, before = self._viewport, self._pixels.mean(axis=0)
        factor = max(math.dist(*self._pixels), 1) / max(math.dist(*pixels), 1)
        zoomed = Viewport(start.zoomed(factor, start.to_data(before)), start.width, start.height)
        self._display.show_bounds(zoomed.panned(np.mean(pixels, axis=0) - before))
