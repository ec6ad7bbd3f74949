"""Your multipliers: typed beside each point, and judged by the KKT conditions."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QLabel, QTableView

from svmgui.document.document import MAX_COORDINATE, Document
from svmgui.errors import UserError
from svmgui.qt.panels.base import Panel
from svmgui.qt.panels.by_hand.controls import small_button
from svmgui.qt.panels.writing import SOLVING, hidden_text, writer_of
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, column, described, row
from svmgui.qt.widgets.typed import typed_number
from svmgui.scene.text.results import sentence
from svmgui.scene.text.words import number, shortened, tidy
from svmgui.scene.views.by_hand.trial import (
    YourMultipliers,
    best_multipliers,
    need_text,
    obstacle,
    trial_of,
    trial_report,
)
from svmgui.scene.views.mathematics.markup import escaped, letter_of
from svmgui.scene.views.mathematics.matrices import plain_equivalent
from svmgui.svm.analysis.multipliers import Trial
from svmgui.svm.methods.method import Task

Index = QModelIndex | QPersistentModelIndex
NAME, TARGET, MULTIPLIER, VALUE, NEED = range(5)
_ROOMY_EMS, _ROOMY_REGRESSION_EMS = 27, 36  # widths that leave room for the points' coordinates
_MEASURED_ROWS = 50  # for the columns' widths; all of them would slow a drag
_Role = Qt.ItemDataRole


class _Rows(QAbstractTableModel):
    typed = Signal(int, str)  # the row

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.solution = workspace, workspace.solution
        self.trial: Trial | None = None
        self.with_places = True

    def show(self, trial: Trial | None) -> None:
        """An open editor stays open, unless the number of rows changes."""
        resized = (len(trial.X) if trial else 0) != self.rowCount()
        if resized:
            self.beginResetModel()
        self.trial, self.solution = trial, self.workspace.solution
        if resized:
            self.endResetModel()
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, NEED))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, NEED)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.trial.X) if self.trial else 0

    def columnCount(self, parent: Index | None = None) -> int:
        return NEED + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        titles = ("Point", "y", letter_of(self.solution.document.task), "f", "KKT needs")
        return (
            titles[section]
            if role == _Role.DisplayRole and orientation is Qt.Orientation.Horizontal
            else None
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        typing = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable | Qt.ItemFlag.ItemIsSelectable
        return typing if index.column() == MULTIPLIER else Qt.ItemFlag.NoItemFlags  # so Tab goes down

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        trial, at, theme = self.trial, index.row(), self.workspace.theme
        if trial is None:
            return None
        document, point = self.solution.document, int(self.solution.members[at])
        if role == _Role.EditRole:
            return f"{trial.multipliers[at]:.15g}"
        if role == _Role.DisplayRole:
            return self._text(trial, at, index.column())
        if role == _Role.TextAlignmentRole:
            across = (
                Qt.AlignmentFlag.AlignLeft
                if index.column() in (NAME, NEED)
                else Qt.AlignmentFlag.AlignHCenter
            )
            return across | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.ForegroundRole:
            own = theme.of_label(int(document.labels[point]) if document.task is Task.CLASSES else 0)
            return QColor(
                (own, own, theme.own, theme.ink, theme.warning if trial.failing[at] else theme.good)[
                    index.column()
                ]
            )
        if role == _Role.BackgroundRole:
            if point in self.workspace.selection.hover or point in self.workspace.selection.points:
                return QColor(theme.wash(theme.accent, 0.15))
            return QColor(theme.wash(theme.own, 0.07)) if index.column() == MULTIPLIER else None
        return None

    def _text(self, trial: Trial, at: int, column: int) -> str:
        document, point, y = self.solution.document, self.solution.members[at], self.solution.fit.y[at]
        if column == NAME:
            inputs = trial.X[at] if self.with_places and len(document.input_columns) in (1, 2) else ()
            place = f"  ({', '.join(number(value, 3) for value in inputs)})" if len(inputs) else ""
            return shortened(document.point_name(point), 12) + place
        if column == NEED:
            return f"{'✗' if trial.failing[at] else '✓'} {need_text(trial, at)}"
        if column == TARGET:
            return "+1" if y == 1 and document.task is not Task.REGRESSION else number(y, 3)
        return number(trial.multipliers[at] if column == MULTIPLIER else tidy(trial.values[at]))

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        self.typed.emit(index.row(), str(value))
        return True


class MultipliersPage(Panel):
    continued = Signal()  # with SMO

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._document, self._mistake = workspace.document, ""
        self._typed: dict[Any, dict[int, float]] = {}  # by machine, then by point
        self.report = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.report.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.rows = _Rows(workspace)
        self.table = described(QTableView(showGrid=False, wordWrap=False), "Your multipliers")
        self.table.setToolTip("Type a number, a fraction such as 4/9, or C for the bound")
        self.table.setModel(self.rows)
        self.table.setMouseTracking(True)
        triggers = QTableView.EditTrigger  # after SelectedClicked, Qt would drop the keys typed in its delay
        self.table.setEditTriggers(triggers.CurrentChanged | triggers.AnyKeyPressed | triggers.EditKeyPressed)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setMinimumSectionSize(10)
        header = self.table.horizontalHeader()
        header.setResizeContentsPrecision(_MEASURED_ROWS)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(MULTIPLIER, QHeaderView.ResizeMode.Stretch)
        self.zero = small_button("Clear", "Set every multiplier to 0", lambda: self._replace({}))
        self.best = small_button("Optimum", "Start from the optimal multipliers", self._copy_best)
        self.smo = small_button("SMO from here", "Let SMO improve these, step by step", self.continued.emit)
        self.setLayout(column(self.report, self.table, row(self.zero, self.best, STRETCH, self.smo)))
        self.rows.typed.connect(self._type)
        self.table.clicked.connect(self._edit)
        self.table.entered.connect(
            lambda index: workspace.selection.point_at(int(self.rows.solution.members[index.row()]))
        )
        workspace.editor.opening.connect(self._typed.clear)

    @property
    def yours(self) -> YourMultipliers:
        """For the solution as it is now."""
        solution = self.workspace.solution
        old, new = self._document, solution.document
        if old.task is not new.task:
            self._typed.clear()
        elif len(old) != len(new):
            self._typed.update({key: _renumbered(typed, old, new) for key, typed in self._typed.items()})
        self._document = new
        return YourMultipliers(self._typed.get(solution.key, {}), len(new))

    def refresh(self) -> None:
        workspace, solution, yours = self.workspace, self.workspace.solution, self.yours
        write = writer_of(workspace)
        if workspace.fitter.busy:
            refusal: str | None = SOLVING
        else:  # the bounds that ν leads to are part of the solution
            refusal = obstacle(solution) or (
                hidden_text(workspace) if plain_equivalent(write) and not workspace.revealed else None
            )
        trial = None if refusal else trial_of(solution, yours.array)
        task, ems = solution.document.task, self.width() / self.fontInfo().pixelSize()
        wide = ems >= _ROOMY_EMS
        self.rows.with_places = ems >= _ROOMY_REGRESSION_EMS if task is Task.REGRESSION else wide
        self.rows.show(trial)
        self.table.setColumnHidden(TARGET, task is Task.ONE_CLASS or (task is Task.REGRESSION and not wide))
        mistake = f"<b>{escaped(self._mistake)}</b><br>" * bool(self._mistake)
        self.report.setText(
            mistake + trial_report(write, trial, workspace.revealed) if trial else escaped(refusal or "")
        )
        self.report.setMinimumHeight(4 * self.fontMetrics().lineSpacing())  # so that the rows seldom jump
        self.table.setVisible(trial is not None)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.zero.setEnabled(bool(yours.typed))
        self.best.setEnabled(trial is not None and workspace.revealed and solution.fit.solved)
        self.smo.setEnabled(trial is not None and trial.feasible and workspace.revealed)
        workspace.display.set_overlay(self, yours if trial and yours.typed and self.isVisible() else None)

    def follow_selection(self) -> None:
        self.table.viewport().update()

    def _edit(self, index: QModelIndex) -> None:
        if index.column() == MULTIPLIER and not self.table.isPersistentEditorOpen(index):
            self.table.edit(index)

    def _replace(self, typed: dict[int, float]) -> None:
        self._typed[self.workspace.solution.key], self._mistake = typed, ""
        self.refresh()

    def _copy_best(self) -> None:
        best = best_multipliers(self.workspace.solution)
        self._replace({point: float(best[point]) for point in best.nonzero()[0].tolist()})

    def _type(self, at: int, text: str) -> None:
        solution, text = self.rows.solution, text.strip().replace("−", "-")
        try:
            if text.upper() in ("C", "-C") and np.isfinite(bound := solution.fit.upper[at]):
                value = -bound if "-" in text else bound
            elif abs(value := typed_number(text or "0")) > MAX_COORDINATE**0.5:
                raise UserError(f"{shortened(text)} is too large")
        except ValueError as mistake:
            self._mistake = sentence(mistake)
            self.refresh()
            return
        typed = {**self.yours.typed, int(solution.members[at]): float(value)}
        self._replace({point: value for point, value in typed.items() if value})

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.schedule()

    def leaveEvent(self, event: QEvent) -> None:
        self.workspace.selection.point_at()

    def hideEvent(self, event: QHideEvent) -> None:
        self.workspace.display.set_overlay(self, None)


def _renumbered(typed: dict[int, float], old: Document, new: Document) -> dict[int, float]:
    """After points were added or deleted, each multiplier stays with its point."""
    if old.inputs.shape[1:] != new.inputs.shape[1:]:
        return {}
    kept: dict[int, float] = {}
    for point, value in sorted(typed.items()):
        same = (
            (new.inputs == old.inputs[point]).reshape(len(new), -1).all(axis=1) if len(new) else new.held_out
        )
        twins = [
            at for at in (same & (new.labels == old.labels[point])).nonzero()[0].tolist() if at not in kept
        ]
        if twins:
            kept[min(twins, key=lambda at: abs(at - point))] = value
    return kept
