"""The plane that people click in."""

import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from svmgui.qt.plane import tools
from svmgui.qt.plane.keyboard import Keyboard
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.render.painter import Painter
from svmgui.qt.render.point_layer import PointLayer
from svmgui.qt.state.hand import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.drawing.hover_card import card_at
from svmgui.scene.drawing.marks import cloud_of, pointing_marks
from svmgui.scene.drawing.shapes import Cloud, Grid, Label, Markers, Shape
from svmgui.scene.drawing.theme import translucent
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.results import point_card
from svmgui.scene.text.words import vector
from svmgui.scene.views.plane.figure import axes_of, points_figure
from svmgui.svm.arrays import Array

_RIPPLE_SECONDS = 0.45
_ZOOM_PER_NOTCH = 0.85


class Canvas(FigureView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Plane of points")
        self.workspace, self.keyboard = workspace, Keyboard(workspace)
        self.marks_clicks = False
        self._points = PointLayer()
        self._drag: tools.Drag | None = None
        self._button = Qt.MouseButton.NoButton
        self._moved = False
        self._brush: Array | None = None
        self._click: tuple[Array, float] | None = None
        self._ripple = QTimer(self, interval=25)
        self._ripple.timeout.connect(self._advance_ripple)
        self.setMinimumSize(320, 240)
        self.setAccessibleDescription("Arrow keys move a cursor, and Enter adds a point there.")
        self.resized.connect(lambda: workspace.display.set_plot_size(self.plot_size))
        for signal in (workspace.display.changed, workspace.editor.document_changed, workspace.fitter.solved):
            signal.connect(self._follow)
        workspace.editor.opened.connect(self._start_afresh)
        workspace.pointing.changed.connect(self.repaint_plot)
        workspace.state_changed.connect(self.repaint_plot)

    @property
    def mapping(self) -> Viewport:
        return self.workspace.display.viewport

    def _start_afresh(self) -> None:
        self.keyboard.cursor = None
        self.setFocus()

    def _follow(self) -> None:
        workspace, document = self.workspace, self.workspace.document
        figure = workspace.fitter.figure or points_figure(document, self.mapping, workspace.theme)
        self.show_figure(replace(figure, axes=axes_of(document)), workspace.theme)

    def paint_plot(self, painter: Painter) -> None:
        """The points are always the newest, even while their boundary is still being solved."""
        workspace, document = self.workspace, self.workspace.document
        cloud = cloud_of(document, painter.viewport)
        for shape in self.figure.shapes:
            painter.qt.setOpacity(0.3 if workspace.fitter.busy and not isinstance(shape, Cloud | Grid) else 1)
            if isinstance(shape, Cloud):
                growth = shape.growth if len(shape.labels) == len(document) else None
                self._points.draw(painter, replace(cloud, growth=growth))
            else:
                painter.draw([shape])
            if isinstance(shape, Grid) and workspace.hand.snap:
                painter.snap_grid()
        painter.qt.setOpacity(1)
        painter.draw(
            pointing_marks(
                document.X, cloud.radius, workspace.pointing.selection, workspace.pointing.hover, self.theme
            )
        )
        painter.draw([*self.marks, *self.helpers()])

    def helpers(self) -> list[Shape]:
        workspace, theme, viewport = self.workspace, self.theme, self.mapping
        shapes: list[Shape] = []
        if line := workspace.document.line:
            shapes.append(Markers(np.array(line), "circle", 6.5, theme.paper, theme.accent, 2.4))
            if workspace.hand.tool is Tool.LINE and self.hasFocus():
                shapes.append(Markers(np.array([line[self.keyboard.handle]]), "circle", 2.8, theme.accent))
        if self._brush is not None and workspace.hand.tool in tools.BRUSH_RADII:
            shapes.append(
                Markers(
                    self._brush[None], "circle", tools.BRUSH_RADII[workspace.hand.tool], None, theme.muted
                )
            )
        if (cursor := self.keyboard.cursor) is not None and not len(workspace.pointing.selection):
            shapes += [
                Markers(cursor[None], "cross", 8, None, theme.accent, 2),
                self._card(cursor, vector(cursor)),
            ]
        if self._click:
            age = round(min((time.monotonic() - self._click[1]) / _RIPPLE_SECONDS, 1) * 12) / 12
            shapes.append(
                Markers(
                    self._click[0][None], "circle", 10 + 20 * age, None, translucent(theme.accent, 1 - age), 3
                )
            )
        solved = workspace.solution.document
        if len(workspace.pointing.hover) == 1 and not self._drag and len(solved) == len(workspace.document):
            place = solved.X[workspace.pointing.hover[0]]
            if viewport.holds(place):
                shapes.append(
                    self._card(
                        place, point_card(workspace.solution, workspace.pointing.hover[0], workspace.view)
                    )
                )
        if workspace.fitter.busy:
            shapes.append(
                Label(viewport.corners[2], "Solving…", theme.ink, (1, 0), (-8, 8), theme.paper, theme.muted)
            )
        return shapes

    def _card(self, place: Array, text: str) -> Label:
        return card_at(place, text, self.workspace.document.X, self.mapping, self.theme)

    def _advance_ripple(self) -> None:
        if self._click and time.monotonic() - self._click[1] > _RIPPLE_SECONDS:
            self._click = None
            self._ripple.stop()
        self.repaint_plot()

    def _pointer(self, event: QMouseEvent) -> tools.Pointer:
        pixel, shift = event.position(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        other_button = event.button() == Qt.MouseButton.RightButton
        return tools.Pointer(self.place_of(pixel), np.array(pixel.toTuple()), other_button, shift)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        if self._drag and not event.buttons() & self._button & ~event.button():
            self._end_drag()  # its release went to another window
        if self._drag or not self.plot_rect.contains(event.position().toPoint()):
            return
        pointer, self._button, self.keyboard.cursor = self._pointer(event), event.button(), None
        if self.marks_clicks:
            self._click = (pointer.place, time.monotonic())
            self._ripple.start()
        self.workspace.editor.end_gesture()
        if (
            self._button == Qt.MouseButton.MiddleButton
            or event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            self._drag = tools.pan(self.workspace, pointer)
        elif self._button in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            self._drag = tools.start_drag(self.workspace, pointer)
        self._moved = False
        self._send(None)

    def _send(self, pointer: tools.Pointer | None) -> None:
        drag, self._drag = self._drag, None
        try:
            self.marks = drag.send(pointer) if drag else []
            self._drag = drag
        except StopIteration:
            self.marks = []
        except ValueError as refusal:  # such as the limit on points
            self.marks = []
            self.workspace.warned.emit(str(refusal))
        self.repaint_plot()

    def _end_drag(self) -> None:
        self._send(None)
        self.cancel_drag()

    def cancel_drag(self) -> bool:
        """Whether there was one."""
        drag, self._drag = self._drag, None
        if drag:
            drag.close()
            self.show_marks([])
        return drag is not None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        workspace, pointer = self.workspace, self._pointer(event)
        self._brush = pointer.place
        if self.keyboard.cursor is not None:  # the mouse has taken over
            self.keyboard.cursor = None
            self.repaint_plot()
        if self._drag:
            self._moved = True
            self._send(pointer)
            return
        point = (
            None
            if workspace.hand.tool in tools.BRUSH_RADII
            else self.mapping.nearest(workspace.document.X, pointer.place)
        )
        workspace.pointing.point_at(point)
        grabs = point is not None and workspace.hand.tool is not Tool.LINE
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if grabs else Qt.CursorShape.CrossCursor)
        if workspace.hand.tool in tools.BRUSH_RADII:
            self.repaint_plot()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag and event.button() == self._button:
            self._end_drag()
            if self._moved:  # no card over the result of a drag
                self.workspace.pointing.point_at()

    def leaveEvent(self, event: QEvent) -> None:
        self._brush = None
        self.workspace.pointing.point_at()
        self.repaint_plot()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._drag:
            self.zoom(event.angleDelta().y() / 120, self.place_of(event.position()))

    def zoom(self, notches: float, about: Array | None = None) -> None:
        about = self.mapping.middle if about is None else about
        self.workspace.editor.set_view(bounds=self.mapping.zoomed(_ZOOM_PER_NOTCH**notches, about))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._drag and self.keyboard.press(event):
            self.repaint_plot()
        else:
            event.ignore()
