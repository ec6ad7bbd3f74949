"""The buttons at the stage's two edges: the rail that opens the panels, and the handle of the left column."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QSizePolicy, QWidget

from svmgui.qt.shell.pen import Pen
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.appearance import icon
from svmgui.qt.widgets.basic import STRETCH, column, described, plain_label
from svmgui.scene.drawing.symbols import GLYPHS
from svmgui.scene.views.panels import Panel

_PRESENTED_TEXT = 0.75  # of the window's font size: the rail is for the speaker, not for the room
_CENTRE = Qt.AlignmentFlag.AlignCenter


class _EdgeButton(QAbstractButton):
    """A flat button that is tinted while it is checked or under the mouse."""

    def __init__(self, title: str, tip: str) -> None:
        super().__init__()
        self.setText(title)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        described(self, title, tip)

    def _paint_background(self, painter: QPainter, opacity: float) -> None:
        accent = self.palette().highlight().color()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(accent if self.hasFocus() else Qt.GlobalColor.transparent)
        accent.setAlphaF(opacity + 0.1 * self.underMouse())
        painter.setBrush(accent)
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.setPen(self.palette().windowText().color())


class RailButton(_EdgeButton):
    """An icon over a word."""

    def __init__(self, title: str, tip: str) -> None:
        super().__init__(title, tip)
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + 10, round(3.8 * metrics.height()))

    def minimumSizeHint(self) -> QSize:
        """Without the gap under its word, for a low screen."""
        return QSize(self.sizeHint().width(), round(3.2 * self.fontMetrics().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.fontMetrics().height()
        with QPainter(self) as painter:
            self._paint_background(painter, 0.24 * self.isChecked())
            self.icon().paint(painter, 0, line // 2, self.width(), round(1.5 * line))
            painter.drawText(QRectF(0, 2.2 * line, self.width(), line), _CENTRE, self.text())


class ColumnHandle(_EdgeButton):
    """A slim button of full height, which folds the left column away and brings it back."""

    def __init__(self) -> None:
        super().__init__("Show the model", "Fold the left column away, or bring it back")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self._folded = True

    def follow(self, folded: bool, in_lesson: bool) -> None:
        self.setText(f"{'Show' if folded else 'Hide'} the {'lesson' if in_lesson else 'model'}")
        self.setAccessibleName(self.text())
        self._folded = folded

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height() + 8, 100)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_background(painter, 0.2 if self._folded else 0.05)
            painter.rotate(-90)
            arrow = "▾" if self._folded else "▴"  # turned with the text, it points where the column will go
            box = QRectF(-self.height(), 0, self.height(), self.width())
            painter.drawText(box, _CENTRE, f"{arrow}  {self.text()}  {arrow}")


class Rail(QWidget):
    """A button for each panel. While presenting, it also stands in for the toolbar and the menu bar."""

    chosen = Signal(Panel)

    def __init__(self, workspace: Workspace, menu: QMenu, pen: Pen) -> None:
        super().__init__()
        self._workspace, self._pen = workspace, pen
        self.setAccessibleName("Panels")
        self.buttons = {panel: RailButton(panel.title, panel.tip) for panel in Panel}
        for panel, button in self.buttons.items():
            button.setCheckable(True)
            button.clicked.connect(partial(self._choose, panel))
        self.mode = described(plain_label(muted=True), "Mode", "The class and the tool in hand")
        self.mode.setAlignment(_CENTRE)
        self.menu_button = RailButton("Menu", "Every command")
        self.menu_button.clicked.connect(lambda: menu.popup(self.mapToGlobal(self.menu_button.pos())))
        self.pen_button = RailButton("Pen", "Draw over anything, or stop drawing (D)")
        self.pen_button.setCheckable(True)
        self.pen_button.clicked.connect(pen.toggle)
        self.wipe_button = RailButton("Wipe", "Remove what the pen has drawn here (Shift+D)")
        self.wipe_button.clicked.connect(pen.wipe)
        foot = (self.wipe_button, self.pen_button, self.mode, self.menu_button)
        layout = column(*self.buttons.values(), STRETCH, *foot, margin=3)
        layout.setSpacing(2)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        workspace.display.restyled.connect(self._restyle)
        workspace.tool_state.changed.connect(self._follow_tool)
        pen.changed.connect(self._follow_pen)
        self._follow_tool()
        self._follow_pen()

    def follow(self, offered: list[Panel], opened: Panel | None, presenting: bool) -> None:
        for panel, button in self.buttons.items():
            button.setVisible(panel in offered)
            button.setChecked(panel is opened)
        for widget in (self.mode, self.menu_button):
            widget.setVisible(presenting)

    def _choose(self, panel: Panel, checked: bool = False) -> None:
        self.chosen.emit(panel)

    def _follow_pen(self) -> None:
        self.pen_button.setVisible(self._pen.available)
        self.pen_button.setChecked(self._pen.is_on)
        self.wipe_button.setVisible(self._pen.has_ink)

    def _follow_tool(self) -> None:
        tool_state = self._workspace.tool_state
        self.mode.setText(f"{GLYPHS[tool_state.label]}\n{tool_state.tool.value}")

    def _restyle(self) -> None:
        theme, font = self._workspace.theme, QFont()
        if theme.scale > 1:
            font.setPixelSize(round(_PRESENTED_TEXT * self.window().fontInfo().pixelSize()))
        self.setFont(font)
        for panel, button in self.buttons.items():
            button.setIcon(icon(panel.name.lower(), theme.ink))
        for button in (self.wipe_button, self.pen_button, self.menu_button):
            button.setIcon(icon(button.text().lower(), theme.ink))
