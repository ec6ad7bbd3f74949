"""The page on which multipliers are typed, one beside each point."""

import math
from dataclasses import replace

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QLabel, QTableView

from svmgui.document.document import MAX_COORDINATE
from svmgui.document.screen import Multiplier, Playback, Start
from svmgui.document.solution import Solution
from svmgui.document.typed_numbers import typed_number
from svmgui.errors import UserError
from svmgui.qt.panels.by_hand.controls import small_button
from svmgui.qt.panels.page import Page
from svmgui.qt.state.view_runner import WORKING
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, described, row
from svmgui.scene.text.results import sentence
from svmgui.scene.text.words import number, shortened
from svmgui.scene.views.by_hand.algorithms.smo import SmoView
from svmgui.scene.views.by_hand.multipliers import Column, MultipliersReport
from svmgui.scene.views.by_hand.task_words import words_for
from svmgui.scene.views.by_hand.trial import best_multipliers, typed_for
from svmgui.scene.views.mathematics.markup import escaped
from svmgui.scene.views.view import Content, Scene, View
from svmgui.svm.arrays import Array

Index = QModelIndex | QPersistentModelIndex
_MEASURED_ROWS = 50  # for the columns' widths; all of them would slow a drag
_Role = Qt.ItemDataRole


class _Rows(QAbstractTableModel):
    """The table's cells. A multiplier comes from the screen, so it shows before its f is computed."""

    typed = Signal(int, str)  # the row, and the text

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.report: MultipliersReport | None = None
        self._with_places, self._outdated = True, False

    def show(self, report: MultipliersReport | None, with_places: bool, outdated: bool) -> bool:
        """Whether any text may have changed. An open editor stays, unless the number of rows changes."""
        if (report, with_places, outdated) == (self.report, self._with_places, self._outdated):
            return False
        reworded = report is not self.report or with_places != self._with_places
        resized = (len(report.failing) if report else 0) != self.rowCount()
        if resized:
            self.beginResetModel()
        self.report, self._with_places, self._outdated = report, with_places, outdated
        if resized:
            self.endResetModel()
        elif last := self.rowCount():
            # Not the multipliers' column, since Qt would overwrite what is being typed there.
            self.dataChanged.emit(self.index(0, Column.NAME), self.index(last - 1, Column.TARGET))
            self.dataChanged.emit(self.index(0, Column.VALUE), self.index(last - 1, Column.NEED))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(Column) - 1)
        return reworded

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.report.failing) if self.report else 0

    def columnCount(self, parent: Index | None = None) -> int:
        return len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if role == _Role.DisplayRole and orientation is Qt.Orientation.Horizontal:
            return Column(section).heading(self.workspace.document)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        typing = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable | Qt.ItemFlag.ItemIsSelectable
        return typing if index.column() == Column.MULTIPLIER else Qt.ItemFlag.NoItemFlags  # so Tab goes down

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        report, theme = self.report, self.workspace.theme
        if report is None:
            return None
        at, column = index.row(), Column(index.column())
        if role == _Role.EditRole:
            return f"{self._multiplier(report.solution, at):.15g}"
        if role == _Role.DisplayRole:
            if column is Column.MULTIPLIER:
                return number(self._multiplier(report.solution, at))
            return report.text(at, column, self._with_places)
        if role == _Role.TextAlignmentRole:
            is_text = column in (Column.NAME, Column.NEED)
            across = Qt.AlignmentFlag.AlignLeft if is_text else Qt.AlignmentFlag.AlignHCenter
            return across | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.ForegroundRole:
            veiled = self._outdated and column in (Column.VALUE, Column.NEED)
            return QColor(theme.wash(theme.ink, 0.25) if veiled else report.color(at, column, theme))
        if role == _Role.BackgroundRole:
            point, selection = int(report.solution.members[at]), self.workspace.selection
            if point in selection.hover or point in selection.points:
                return QColor(theme.wash(theme.accent, 0.15))
            return QColor(theme.wash(theme.own, 0.07)) if column is Column.MULTIPLIER else None
        return None

    def _multiplier(self, solution: Solution, at: int) -> float:
        point, typed = int(solution.members[at]), self.workspace.screen.multipliers
        return next(
            (each.value for each in typed if each.point == point and each.machine == solution.focus), 0.0
        )

    def setData(self, index: Index, value: object, role: int = _Role.EditRole) -> bool:
        self.typed.emit(index.row(), str(value))
        return True


class MultipliersPage(Page[MultipliersReport]):
    """The report on the typed multipliers, above the table in which they are typed."""

    def __init__(self, workspace: Workspace, view: View[MultipliersReport]) -> None:
        super().__init__(workspace, view)
        self._mistake = ""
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
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(Column.MULTIPLIER, QHeaderView.ResizeMode.Stretch)
        self.zero = small_button("Clear", "Set every multiplier to 0", lambda: self._store(None))
        self.best = small_button("Optimum", "Start from the optimal multipliers", self._copy_best)
        self.smo = small_button("SMO from here", "Let SMO improve these, step by step", self._open_smo)
        self.header.addWidget(self.report)
        self.body.insertWidget(self.body.indexOf(self.text), self.table, 1)
        self.footer.addLayout(row(self.zero, self.best, STRETCH, self.smo))
        self.rows.typed.connect(self._type)
        self.table.clicked.connect(self._edit)
        self.table.entered.connect(self._point_at)
        workspace.editor.document_changed.connect(self._drop_mistake)

    def content(self, result: MultipliersReport, scene: Scene) -> Content:
        return Content()  # the page's own label shows it

    def show_controls(self) -> None:
        workspace, result, fresh = self.workspace, self.result, self.fresh_result
        words = words_for(workspace.solution.document.task)
        ems = self.width() / self.fontInfo().pixelSize()
        reworded = self.rows.show(result, ems >= words.ems_for_place, self.runner.outdated)
        no_target = words.target is None or ems < words.ems_for_target
        if reworded or no_target != self.table.isColumnHidden(Column.TARGET):
            self.table.setColumnHidden(Column.TARGET, no_target)
            self._fit_columns()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.table.setVisible(result is not None)
        self.table.setEnabled(self._rows_are_current)
        mistake = f"<b>{escaped(self._mistake)}</b><br>" if self._mistake else ""
        self.report.setText(mistake + (fresh.summary if fresh else WORKING))
        self.report.setMinimumHeight(4 * self.fontMetrics().lineSpacing())  # so that the rows seldom jump
        self.report.setVisible(result is not None)
        self.zero.setEnabled(
            any(each.machine == workspace.solution.focus for each in workspace.screen.multipliers)
        )
        self.best.setEnabled(fresh is not None and workspace.revealed and fresh.solution.fit.solved)
        self.smo.setVisible(SmoView().applies(workspace.document))
        self.smo.setEnabled(fresh is not None and workspace.revealed and fresh.trial.feasible)

    def _fit_columns(self) -> None:
        """Once for each result. Left to itself, the header measures the cells again at every change."""
        for column in Column:
            if column is not Column.MULTIPLIER:
                self.table.resizeColumnToContents(column)

    def show_selection(self) -> None:
        self.table.viewport().update()

    @property
    def _rows_are_current(self) -> bool:
        """Whether the rows stand for the points and the machine that a typed number would go to."""
        if self.result is None:
            return False
        shown = self.result.solution
        return (
            len(shown.document) == len(self.workspace.document)
            and shown.focus == self.workspace.solution.focus
        )

    def _point_at(self, index: QModelIndex) -> None:
        if self.rows.report:
            self.workspace.selection.point_at(int(self.rows.report.solution.members[index.row()]))

    def _edit(self, index: QModelIndex) -> None:
        if index.column() == Column.MULTIPLIER and not self.table.isPersistentEditorOpen(index):
            self.table.edit(index)

    def _store(self, multipliers: Array | None) -> None:
        """(n,) multipliers for the machine in focus, or none at all."""
        screen, machine = self.workspace.screen, self.workspace.solution.focus
        typed = [each for each in screen.multipliers if each.machine != machine]
        if multipliers is not None:
            points = multipliers.nonzero()[0].tolist()
            typed += [Multiplier(machine, point, float(multipliers[point])) for point in points]
        typed.sort(key=lambda each: each.machine)
        smo = screen.playback(SmoView.name)
        if smo.start is Start.TYPED and tuple(typed) != screen.multipliers:
            smo = replace(smo, steps=0)
        self._mistake = ""
        self.workspace.editor.set_screen(multipliers=tuple(typed), algorithms=screen.algorithms_with(smo))

    def _copy_best(self) -> None:
        if self.fresh_result:
            self._store(best_multipliers(self.fresh_result.solution))

    def _open_smo(self) -> None:
        algorithms = self.workspace.screen.algorithms_with(Playback(SmoView.name, start=Start.TYPED))
        self.workspace.editor.set_screen(page=SmoView.name, algorithms=algorithms)

    def _type(self, at: int, text: str) -> None:
        if not (self.rows.report and self._rows_are_current):
            return
        solution = self.rows.report.solution
        try:
            value = _typed_multiplier(text, float(self.rows.report.trial.problem.upper[at]))
        except UserError as mistake:
            self._mistake = sentence(mistake)
            self.redraw()
            return
        multipliers = typed_for(solution, self.workspace.screen.multipliers)
        multipliers[solution.members[at]] = value
        self._store(multipliers)

    def _drop_mistake(self) -> None:
        self._mistake = ""

    def leaveEvent(self, event: QEvent) -> None:
        self.workspace.selection.point_at()


def _typed_multiplier(text: str, bound: float) -> float:
    """A number; or C for the bound, if there is one."""
    text = text.strip().replace("−", "-")
    if text.upper() in ("C", "-C") and math.isfinite(bound):
        return -bound if "-" in text else bound
    value = typed_number(text or "0")
    if abs(value) > MAX_COORDINATE**0.5:
        raise UserError(f"{shortened(text)} is too large")
    return value
