"""The presenter's pen: ink over the whole stage, which changes nothing under it."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPaintEvent,
    QPen,
    QPointingDevice,
)
from PySide6.QtWidgets import QAbstractButton, QWidget

from svmgui.qt.commands.actions import Command, Kind
from svmgui.qt.state.workspace import Workspace

_WIDTH, _HALO, _ERASER = 2.6, 1.4, 10  # pixels, before the theme's scale
_TAP = 8  # pixels that a finger may slip and still press a button


class Pen(QWidget):
    """A clear sheet that holds ink. It takes the pointer only while the pen is on.

    Qt turns a stylus and a finger into mouse events, since nothing here accepts their own.
    """

    changed = Signal()

    def __init__(self, parent: QWidget, workspace: Workspace, reachable: Sequence[QAbstractButton]) -> None:
        """A tap on one of the `reachable` buttons presses it through the sheet."""
        super().__init__(parent)
        self._workspace, self._reachable = workspace, reachable
        self.available = self.is_on = False
        self.strokes: list[QPainterPath] = []
        self._sheets: WeakKeyDictionary[object, list[QPainterPath]] = WeakKeyDictionary()
        self._last: QPointF | None = None  # of the stroke that is being drawn
        self.setAccessibleName("Pen")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._follow()

    def commands(self) -> list[Command]:
        return [
            Command(
                "Pen",
                "Draw over anything while presenting",
                self.toggle,
                "D",
                checked=lambda: self.is_on,
                enabled=lambda: self.available,
                in_menu=False,
                kind=Kind.TOOL,
                keywords=("ink", "annotate", "whiteboard", "stylus"),
                needs="the presentation (F5)",
            ),
            Command(
                "Wipe the ink",
                "Remove what the pen has drawn here",
                self.wipe,
                "Shift+D",
                enabled=lambda: self.has_ink,
                in_menu=False,
                keywords=("clear the pen",),
                needs="something drawn with the pen",
            ),
        ]

    @property
    def has_ink(self) -> bool:
        return self.available and bool(self.strokes)

    def set_available(self, available: bool) -> None:
        """The ink is kept, unseen, until it is available again."""
        self.available, self.is_on = available, False
        self._follow()

    def toggle(self) -> None:
        self.is_on, self._last = self.available and not self.is_on, None
        self._follow()

    def turn_to(self, owner: object) -> None:
        """Show the ink that was drawn over this, such as a lesson's step."""
        self.strokes, self._last = self._sheets.setdefault(owner, []), None
        self._follow()

    def wipe(self) -> None:
        self._keep([])

    def _keep(self, strokes: list[QPainterPath]) -> None:
        self.strokes[:], self._last = strokes, None
        self._follow()

    def _follow(self) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not self.is_on)
        self.changed.emit()  # first, so that the stage can take the focus back before this is hidden
        self.setVisible(self.is_on or self.has_ink)
        self.raise_()
        self.update()
        if self.is_on:
            self.setFocus()

    def event(self, event: QEvent) -> bool:
        """With the pen on, Undo takes back a stroke, and not a change of the points."""
        if self.is_on and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo):
            if event.type() == QEvent.Type.KeyPress:
                self._keep(self.strokes[:-1])
            event.accept()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if _erases(event):
            self._erase(event.position())
        elif event.button() == Qt.MouseButton.LeftButton:
            self._last = event.position()
            self.strokes.append(QPainterPath(self._last))
            self._extend(self._last + QPointF(0.1, 0))  # so that a tap leaves a dot

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if _erases(event):
            self._erase(event.position())
        else:
            self._extend(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._last is None:
            return
        self._extend(event.position())
        self.strokes[-1].lineTo(event.position())
        self._last = None
        if self.strokes[-1].length() <= _TAP and (button := self._button_at(event.globalPosition())):
            self._keep(self.strokes[:-1])
            button.click()
        else:
            self._follow()

    def _button_at(self, place: QPointF) -> QAbstractButton | None:
        for button in self._reachable:
            if button.isVisible() and button.rect().contains(button.mapFromGlobal(place.toPoint())):
                return button
        return None

    def _extend(self, place: QPointF) -> None:
        """By a curve between the midpoints of the pointer's moves, which rounds their corners."""
        if self._last is None:
            return
        stroke, piece = self.strokes[-1], QPainterPath(self.strokes[-1].currentPosition())
        for path in (stroke, piece):
            path.quadTo(self._last, (self._last + place) / 2)
        self._last = place
        self.update(self._reach(piece).toAlignedRect())

    def _reach(self, stroke: QPainterPath) -> QRectF:
        margin = (_WIDTH + _HALO) * self._workspace.theme.scale
        return stroke.controlPointRect().adjusted(-margin, -margin, margin, margin)

    def _erase(self, place: QPointF) -> None:
        radius, outliner = _ERASER * self._workspace.theme.scale, QPainterPathStroker()
        eraser = QRectF(place - QPointF(radius, radius), place + QPointF(radius, radius))
        kept = [
            stroke
            for stroke in self.strokes
            if not (
                self._reach(stroke).intersects(eraser) and outliner.createStroke(stroke).intersects(eraser)
            )
        ]
        if len(kept) < len(self.strokes):
            self._keep(kept)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._workspace.theme
        strokes = [each for each in self.strokes if self._reach(each).intersects(QRectF(event.rect()))]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for color, width in ((theme.paper, _WIDTH + _HALO), (theme.warning, _WIDTH)):
                line = QPen(QColor(color), width * theme.scale)
                line.setCapStyle(Qt.PenCapStyle.RoundCap)
                line.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
                for stroke in strokes:
                    painter.strokePath(stroke, line)


def _erases(event: QMouseEvent) -> bool:
    """The right button does, and so does the back of a stylus."""
    return Qt.MouseButton.RightButton in event.buttons() or (
        event.pointerType() == QPointingDevice.PointerType.Eraser and bool(event.buttons())
    )
