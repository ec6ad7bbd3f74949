"""The result: a few plain numbers and any warnings, over a fold-out with the formula."""

import textwrap
from itertools import zip_longest

from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from svmgui.document.screen import Layer
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import STRETCH, FittingLabel, column, holder
from svmgui.qt.widgets.fold import FoldButton
from svmgui.scene.painters.parts import Line
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.text.results import certificate_text
from svmgui.scene.views.registry import hides_test_error
from svmgui.scene.views.summary import summary

_GESTURE_MS = 40  # digits that change faster than this cannot be read
_TIP_LETTERS = 60  # to a line
_GAP = 10  # at least, between a name and its value
_BLANK = Line("", "")
_WRAPPED = Qt.TextFlag.TextWordWrap


def unsolved_text(workspace: Workspace) -> str:
    """What stands in the place of a result. Empty if there is one."""
    if workspace.fitter.busy or workspace.fitter.figure is None:
        return "Solving…"
    if not workspace.revealed:  # even "Not separable" would give an answer away
        return "The solution is hidden"
    return "" if workspace.solution.solved else certificate_text(workspace.solution)


def _is_warning(line: Line) -> bool:
    return line.text.startswith("⚠")


class ResultRow(QWidget):
    """A name with its value at the right, or a text that wraps. New digits only repaint it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self.line = workspace, _BLANK
        self.hide()

    def text(self) -> str:
        return self.line.text

    def show_line(self, line: Line) -> None:
        if line.tip != self.line.tip:
            self.setToolTip(textwrap.fill(line.tip, _TIP_LETTERS))
        if line != self.line:
            self.line = line
            self.setAccessibleName(f"{line.name}: {line.text}".removeprefix(": "))
            self.setVisible(bool(line.text))
            self.update()
        self._fit_height()

    @property
    def _value_font(self) -> QFont:
        font = self.font()
        font.setBold(bool(self.line.name) and self.line.brief)
        return font

    @property
    def _value_top(self) -> int:
        """A value that does not fit beside its name goes under it."""
        name, value = self.fontMetrics(), QFontMetrics(self._value_font)
        needed = name.horizontalAdvance(self.line.name) + _GAP + value.horizontalAdvance(self.line.text)
        return name.height() if self.line.name and needed > self.width() else 0

    def _fit_height(self) -> None:
        """In a gesture it never shrinks, so that the rows below it stay still."""
        room = QRect(0, 0, self.width(), 0)
        height = (
            self._value_top
            + QFontMetrics(self._value_font).boundingRect(room, _WRAPPED, self.text()).height()
        )
        if height > self.minimumHeight() or (
            height < self.minimumHeight() and not self._workspace.editor.gesture
        ):
            self.setFixedHeight(height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Later: a new height during a scroll area's own resizing would start that again, without end."""
        if event.size().width() != event.oldSize().width():
            QTimer.singleShot(0, self, self._fit_height)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self._workspace.selection.light(self.line.mark if event.type() == QEvent.Type.Enter else None)
        elif event.type() == QEvent.Type.FontChange:
            self._fit_height()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        line, theme = self.line, self._workspace.theme
        side = Qt.AlignmentFlag.AlignRight if line.name else Qt.AlignmentFlag.AlignLeft
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.muted))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft, line.name)
            painter.setPen(QColor(theme.warning if _is_warning(line) else theme.ink))
            painter.setFont(self._value_font)
            painter.drawText(self.rect().adjusted(0, self._value_top, 0, 0), side | _WRAPPED, line.text)


class ResultBox(QWidget):
    """The result, one line under another. It is one Tab stop, whose description reads all that shows."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._names: dict[object, list[str]] = {}  # of the plain lines last shown, for each kind of problem
        self._warnings_first = False
        self.lines: list[ResultRow] = []
        self.details: list[ResultRow] = []
        self.message, self.function = ResultRow(workspace), ResultRow(workspace)
        self.fold = FoldButton("The formula and the objective", "Show or hide f(x), and what is minimized")
        self._plain, self._folded = column(self.message), column(self.function)
        self._fold_out = holder(self._folded)
        layout = column(self._plain, self.fold, self._fold_out, STRETCH)
        layout.setContentsMargins(0, 2, 0, 2)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Results")
        self.fold.setChecked(dialogs.preference("formula_open", False))
        self.fold.toggled.connect(self._follow)
        self.fold.clicked.connect(lambda on: dialogs.preferences().setValue("formula_open", on))
        self._due = QTimer(self, singleShot=True, interval=_GESTURE_MS)
        self._due.timeout.connect(self._follow)
        workspace.fitter.solved.connect(self._schedule)
        self._hides_test = False
        workspace.editor.screen_changed.connect(self._follow_page)
        self._follow()

    @property
    def is_due(self) -> bool:
        return self._due.isActive()

    @property
    def rows(self) -> dict[str, str]:
        """The lines that show, but for f and the message. A text that stands alone is its own name."""
        shown = (each.line for each in (*self.lines, *self.details) if each.isVisibleTo(self))
        return {line.name or line.text: line.text for line in shown}

    def put_warnings_first(self, first: bool) -> None:
        """For a place in which only the first lines may be in sight."""
        self._warnings_first = first
        self._plain.removeWidget(self.message)
        self._plain.insertWidget(0 if first else -1, self.message)
        self._follow()

    def _schedule(self) -> None:
        if not self._workspace.editor.gesture:
            self._due.stop()
            self._follow()
        elif self.isVisible() and not self.is_due:
            self._due.start()

    def _follow_page(self) -> None:
        if hides_test_error(self._workspace.screen) != self._hides_test:
            self._follow()

    def _follow(self) -> None:
        workspace, document = self._workspace, self._workspace.document
        self._hides_test = hides_test_error(workspace.screen)
        kind = (document.task, len(document.class_names), bool(document.held_out.any()))
        if message := unsolved_text(workspace):  # the names stay, so that the numbers come back in place
            names = self._names.get(kind, painter_of(document).result_names)
            function, lines = _BLANK, [Line(name, "–") for name in names]
        else:
            function, *lines = summary(
                workspace.solution, Layer.FRACTIONS in workspace.screen.layers, self._hides_test
            )
            self._names[kind] = [line.name for line in lines if line.name and line.brief]
        self.message.show_line(Line("", message))
        self.function.show_line(function)
        brief = [line for line in lines if line.brief]
        if self._warnings_first:
            brief.sort(key=lambda line: not _is_warning(line))
        self._fill(self.lines, self._plain, int(self._warnings_first), brief)
        self._fill(self.details, self._folded, 1, [line for line in lines if not line.brief])
        self.fold.setVisible(not message)
        self._fold_out.setVisible(self.fold.isChecked() and not message)
        rows = (*self.lines, self.message, self.function, *self.details)
        spoken = (each.accessibleName() for each in rows if each.isVisibleTo(self))
        self.setAccessibleDescription(". ".join(spoken))

    def _fill(self, rows: list[ResultRow], layout: QBoxLayout, first: int, lines: list[Line]) -> None:
        while len(rows) < len(lines):
            rows.append(ResultRow(self._workspace))
            layout.insertWidget(first + len(rows) - 1, rows[-1])
        for row, line in zip_longest(rows, lines):
            row.show_line(line or _BLANK)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.fillRect(
                    self.rect(), QColor(self._workspace.theme.wash(self._workspace.theme.positive, 0.15))
                )
                painter.setPen(self.palette().highlight().color())
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))


class Certificate(FittingLabel):
    """Whether the picture is a certified optimum."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setToolTip(
            "A fit is certified when every point meets the KKT conditions, which prove it optimal"
        )
        workspace.fitter.solved.connect(self._follow)

    def _follow(self) -> None:
        self.setText(unsolved_text(self._workspace) or certificate_text(self._workspace.solution))
