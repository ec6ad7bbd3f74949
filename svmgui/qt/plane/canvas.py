"""The plane that people click in."""

from dataclasses import replace
from time import monotonic

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import (
    QEventPoint,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QTouchEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication

from svmgui.errors import UserError
from svmgui.qt.plane import axis_chooser, gestures, helpers, reach, tools
from svmgui.qt.plane.announcer import Announcer
from svmgui.qt.plane.keyboard import Keyboard
from svmgui.qt.plane.picture import Picture
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.drawing.shapes import Markers, Shape
from svmgui.scene.drawing.theme import translucent
from svmgui.scene.views.plane.readouts import inputs_at

_RIPPLE_SECONDS = 0.45
# A mouse that has been down this long is being aimed, so then a smaller move than Qt's counts as a drag.
_AIMING_SECONDS, _AIMED_PIXELS = 0.2, 2
_Button, _Cursor = Qt.MouseButton, Qt.CursorShape
# On a Mac, Qt calls the Control key Meta.
_PANNING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


class Canvas(Picture):
    """The main picture as a widget that takes the mouse, touch and keys, and hands them to the tools."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.keyboard, self.marks_clicks = Keyboard(workspace), False
        self._drag: tools.Drag | None = None
        self._button = _Button.NoButton
        self._press: tuple[tools.Pointer, float] | None = None
        self._moved = False
        self._mouse: QPointF | None = None  # in pixels, since the view may change under it
        self._pinch: gestures.Pinch | None = None
        self._ripple = QTimer(self, interval=25)
        self._ripple.timeout.connect(self._advance_ripple)
        self.setMinimumSize(320, 240)
        self.announcer = Announcer(self, workspace, self.keyboard)
        workspace.plane_wanted.connect(self.setFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        workspace.editor.opened.connect(self._start_afresh)

    def _start_afresh(self) -> None:
        self.keyboard.cursor = None
        self.setFocus()

    def helpers(self) -> list[Shape]:
        workspace, tool, hover = (
            self.workspace,
            self.workspace.tool_state.tool,
            self.workspace.selection.hover,
        )
        shapes = helpers.line_handles(
            workspace, self.keyboard.handle if tool is Tool.LINE and self.hasFocus() else None
        )
        shapes += helpers.tube_handles(workspace, self.figure) + helpers.probe_marks(workspace)
        mouse = None if self._mouse is None else self.place_of(self._mouse)
        if mouse is not None and tool in tools.BRUSH_RADII:
            shapes.append(Markers(mouse[None], "circle", tools.BRUSH_RADII[tool], None, self.theme.muted))
        elif mouse is not None and not hover and (tool is Tool.PROBE or not self._drag):
            shapes += helpers.readout(workspace, mouse)
        if self.keyboard.cursor is not None and not len(workspace.selection.points):
            shapes += helpers.cursor_marks(workspace, self.keyboard.cursor)
        if self._press and self._ripple.isActive():
            age = round(min((monotonic() - self._press[1]) / _RIPPLE_SECONDS, 1) * 12) / 12
            color = translucent(self.theme.accent, 1 - age)
            shapes.append(Markers(self._press[0].place[None], "circle", 10 + 20 * age, None, color, 3))
        if len(hover) == 1 and not self._drag and hover[0] < len(workspace.document):
            shapes += helpers.hover_marks(workspace, hover[0])
        return shapes + (helpers.busy_sign(workspace) if workspace.fitter.busy else [])

    def _advance_ripple(self) -> None:
        if self._press and monotonic() - self._press[1] > _RIPPLE_SECONDS:
            self._ripple.stop()
        self.repaint_plot()

    def _pointer(self, pixel: QPointF, modifiers: Qt.KeyboardModifier) -> tools.Pointer:
        shift = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
        return tools.Pointer(self.place_of(pixel), np.array(pixel.toTuple()), shift=shift)

    def _title_at(self, pixel: QPoint) -> int | None:
        """The axis whose title is a chooser there."""
        plot = self.plot_rect
        if axis_chooser.has_choice(self.workspace) and (pixel.y() > plot.bottom()) != (
            pixel.x() < plot.left()
        ):
            return int(pixel.x() < plot.left()) if pixel.y() > plot.top() else None
        return None

    def _begin(self, pixel: QPointF, button: Qt.MouseButton, modifiers: Qt.KeyboardModifier) -> None:
        self.setFocus()
        if (side := self._title_at(pixel.toPoint())) is not None and button == _Button.LeftButton:
            axis_chooser.pop_up(self, self.workspace, side, self.mapToGlobal(pixel.toPoint()))
        if not self.plot_rect.contains(pixel.toPoint()):
            return
        pointer = replace(self._pointer(pixel, modifiers), other_button=button == _Button.RightButton)
        self._press, self._button, self._moved = (pointer, monotonic()), button, False
        self.keyboard.cursor = None
        if self.marks_clicks:
            self._ripple.start()
        self.workspace.editor.end_gesture()
        if button == _Button.MiddleButton or modifiers & _PANNING:
            self._drag = tools.pan(self.workspace, pointer)
        elif button in (_Button.LeftButton, _Button.RightButton):
            self._drag = tools.start_drag(self.workspace, pointer)
        self._send(None)

    def _continue(self, pointer: tools.Pointer, by_mouse: bool) -> None:
        assert self._press
        aimed = by_mouse and monotonic() - self._press[1] > _AIMING_SECONDS
        slip = np.hypot(*(pointer.pixel - self._press[0].pixel))
        self._moved |= bool(slip >= (_AIMED_PIXELS if aimed else QApplication.startDragDistance()))
        self._send(replace(pointer, dragging=self._moved))

    def _send(self, pointer: tools.Pointer | None) -> None:
        drag, self._drag = self._drag, None
        try:
            self.marks = drag.send(pointer) if drag else []
            self._drag = drag
        except StopIteration:
            self.marks = []
        except UserError as refusal:  # such as the limit on points
            self.marks = []
            self.workspace.warned.emit(str(refusal))
        self.repaint_plot()

    def _end_drag(self) -> None:
        self._send(None)
        self.cancel_drag()
        if self._moved:  # no card over the result of a drag
            self.workspace.selection.point_at()

    def cancel_drag(self) -> bool:
        """Whether there was one."""
        drag, self._drag = self._drag, None
        if drag:
            drag.close()
            self.show_marks([])
        return drag is not None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._drag and not event.buttons() & self._button & ~event.button():
            self._end_drag()  # its release went to another window
        if not (self._drag or self._pinch):
            self._begin(event.position(), event.button(), event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        workspace, pointer = self.workspace, self._pointer(event.position(), event.modifiers())
        inside = self.plot_rect.contains(event.position().toPoint())
        self._mouse, self.keyboard.cursor = event.position() if inside else None, None
        self.repaint_plot()
        if self._drag:
            self._continue(pointer, event.deviceType() != QInputDevice.DeviceType.TouchScreen)
            return
        projection, tool = workspace.display.projection, workspace.tool_state.tool
        point = (
            self.mapping.nearest(projection.places, pointer.place)
            if inside and tool not in tools.BRUSH_RADII
            else None
        )
        workspace.selection.point_at(point)
        workspace.selection.set_place(inputs_at(projection, pointer.place) if inside else None)
        if not inside:
            chooser = self._title_at(event.position().toPoint()) is not None
            cursor = _Cursor.PointingHandCursor if chooser else _Cursor.ArrowCursor
        elif point is not None and tool in (Tool.POINTS, Tool.SELECT):
            cursor = _Cursor.OpenHandCursor if projection.plane else _Cursor.PointingHandCursor
        else:
            cursor = (
                _Cursor.SizeVerCursor if reach.on_tube_edge(workspace, pointer.place) else _Cursor.CrossCursor
            )
        self.viewport().setCursor(cursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag and event.button() == self._button:
            self._end_drag()

    def leaveEvent(self, event: QEvent) -> None:
        self._mouse = None
        self.workspace.selection.point_at()
        self.workspace.selection.set_place(None)
        self.repaint_plot()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if not self._drag:
                gestures.native_gesture(self.workspace.display, event, self.place_of(event.position()))
        elif isinstance(event, QTouchEvent):
            if event.deviceType() == QInputDevice.DeviceType.TouchPad:  # it also sends mouse events
                return False
            self._touch(event)
        else:
            return super().viewportEvent(event)
        event.accept()
        return True

    def _touch(self, event: QTouchEvent) -> None:
        """One finger is the left button. A second takes back what the first did, and they pan and zoom."""
        down = [each.position() for each in event.points() if each.state() != QEventPoint.State.Released]
        if event.type() == QEvent.Type.TouchCancel or len(event.points()) > 1:
            self.cancel_drag()
        if len(down) == 2:
            pixels = np.array([(pixel - self.plot_rect.topLeft()).toTuple() for pixel in down])
            if self._pinch and not event.isBeginEvent():
                self._pinch.follow(pixels)
            else:
                self._pinch = gestures.Pinch(self.workspace.display, pixels)
        elif event.type() == QEvent.Type.TouchBegin and len(down) == 1 and not self._drag:
            self._begin(down[0], _Button.LeftButton, event.modifiers())
        elif self._drag and down:
            self._continue(self._pointer(down[0], event.modifiers()), by_mouse=False)
        elif self._drag:
            self._end_drag()
        if not down:
            self._pinch = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._drag:
            gestures.wheel(self.workspace.display, event, self.place_of(event.position()))

    def zoom(self, notches: float) -> None:
        self.workspace.display.show_bounds(
            self.mapping.zoomed(gestures.ZOOM_PER_NOTCH**notches, self.mapping.middle)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        try:
            event.setAccepted(not self._drag and self.keyboard.press(event))
        except UserError as refusal:
            self.workspace.warned.emit(str(refusal))
        self.announcer.follow()
        self.repaint_plot()
