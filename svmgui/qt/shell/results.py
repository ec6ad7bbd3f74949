"""The key numbers: a box for the sidebar, and a strip for presenting."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel, column, plain_label
from svmgui.scene.text.results import certificate_text, function_text, key_numbers
from svmgui.svm.methods.result import Status

_ROWS = 5
_BLANK = [(name, "–") for name in ("Margin 1/‖w‖", "Support vectors", "Misclassified", "Objective")]


class _Results(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.function = FittingLabel(1.25)
        workspace.fitter.solved.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        workspace, solution, rows = self._workspace, self._workspace.solution, _BLANK
        if workspace.fitter.busy or workspace.fitter.figure is None:
            text = "Solving…" if workspace.fitter.busy else ""
        elif not workspace.revealed:
            text = "The solution is hidden"
        elif not solution.fit.solved:
            text = certificate_text(solution)
        else:
            text, rows = function_text(solution), key_numbers(solution)
            text += "" if solution.fit.status is Status.OPTIMAL else "  (not certified)"
        self.function.setText(text)
        self._show_rows(rows)

    def _show_rows(self, rows: list[tuple[str, str]]) -> None:
        raise NotImplementedError


class ResultBox(_Results):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._cells = [(plain_label(muted=True), FittingLabel()) for _ in range(_ROWS)]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(12)
        grid.addWidget(self.function, 0, 0, 1, 2)
        for line, (name, value) in enumerate(self._cells, 1):
            grid.addWidget(name, line, 0)
            grid.addWidget(value, line, 1)

    @property
    def rows(self) -> dict[str, str]:
        return {name.text(): value.text() for name, value in self._cells if name.text()}

    def _show_rows(self, rows: list[tuple[str, str]]) -> None:
        for (name, value), (title, text) in zip(self._cells, [*rows, ("", "")], strict=False):
            name.setText(title)
            value.setText(text)
            name.setVisible(bool(title))
            value.setVisible(bool(title))


class ResultStrip(_Results):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.numbers = FittingLabel()
        self.setLayout(column(self.function, self.numbers))

    def _show_rows(self, rows: list[tuple[str, str]]) -> None:
        shown = [] if rows is _BLANK else rows[:3] + rows[4:]
        self.numbers.setText("   ·   ".join(f"{name.removesuffix(' 1/‖w‖')}: {text}" for name, text in shown))
