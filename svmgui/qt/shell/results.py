"""The key numbers: a box for the sidebar, and a strip for presenting."""

import textwrap

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from svmgui.document.screen import Layer
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel, column, holder, plain_label, row
from svmgui.scene.painters.parts import Line
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.text.results import certificate_text
from svmgui.scene.views.summary import summary
from svmgui.svm.tasks.task import Task

_MAX_LINES = 7
_GESTURE_MS = 40  # digits that change faster than this cannot be read
_TIP_LETTERS = 60  # to a line


class _Results(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._explained: dict[QObject, Line] = {}
        self.function = FittingLabel(1.25)
        self._due = QTimer(self, singleShot=True, interval=_GESTURE_MS)
        self._due.timeout.connect(self._follow)
        workspace.fitter.solved.connect(self._schedule)

    @property
    def is_due(self) -> bool:
        return self._due.isActive()

    def _schedule(self) -> None:
        if not self._workspace.editor.gesture:
            self._due.stop()
            self._follow()
        elif self.isVisible() and not self.is_due:
            self._due.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        workspace, solution = self._workspace, self._workspace.solution
        if workspace.fitter.busy or workspace.fitter.figure is None:
            lines = [Line("", "Solving…" if workspace.fitter.busy else "")]
        elif not workspace.revealed:
            lines = [Line("", "The solution is hidden")]
        elif not solution.solved:
            lines = [Line("", certificate_text(solution))]
        else:
            lines = summary(solution, Layer.FRACTIONS in workspace.screen.layers)
        self.function.setText(lines[0].text)
        self._explain(self.function, lines[0])
        self._show_lines(lines[1:])

    def _explain(self, widget: QWidget, line: Line) -> None:
        if widget not in self._explained:
            widget.installEventFilter(self)
        if widget not in self._explained or self._explained[widget].tip != line.tip:
            widget.setToolTip(textwrap.fill(line.tip, _TIP_LETTERS))
        self._explained[widget] = line

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            entered = event.type() == QEvent.Type.Enter
            self._workspace.selection.light(self._explained[watched].mark if entered else None)
        return False

    def _show_lines(self, lines: list[Line]) -> None:
        raise NotImplementedError


class ResultBox(_Results):
    """The result in the sidebar, one line under another."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._cells = [(plain_label(muted=True), FittingLabel()) for _ in range(_MAX_LINES)]
        self.lines = [holder(row(*cells)) for cells in self._cells]
        self._names: dict[Task, list[str]] = {}  # of the lines that were last shown
        layout = column(self.function, *self.lines)
        layout.setSpacing(3)
        self.setLayout(layout)
        self._show_lines([])

    @property
    def rows(self) -> dict[str, str]:
        """A text that stands alone is its own name."""
        return {name.text() or value.text(): value.text() for name, value in self._cells if value.text()}

    def _show_lines(self, lines: list[Line]) -> None:
        """Without a solution the names stay, so that nothing below them jumps."""
        document = self._workspace.solution.document
        names = self._names.get(document.task, painter_of(document).result_names)
        lines = lines or [Line(name, "–") for name in names]
        self._names[document.task] = [line.name for line in lines if line.name]
        width = self.fontMetrics().horizontalAdvance("Support vectors") + 8
        for at, ((name, value), both) in enumerate(zip(self._cells, self.lines, strict=True)):
            line = lines[at] if at < len(lines) else Line("", "")
            name.setText(line.name)
            name.setFixedWidth(width)
            name.setVisible(bool(line.name))
            value.setText(line.text)
            both.setVisible(bool(line.text))
            self._explain(both, line)


class ResultStrip(_Results):
    """The result in two lines, for presenting."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.numbers = FittingLabel()
        self.setLayout(column(self.function, self.numbers))

    def _show_lines(self, lines: list[Line]) -> None:
        texts = (
            f"{line.name.removesuffix(' 1/‖w‖')}: {line.text}".removeprefix(": ")
            for line in lines
            if line.brief
        )
        self.numbers.setText("   ·   ".join(texts))
