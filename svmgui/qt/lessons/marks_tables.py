"""The two tables of a class's marks: by student, and by goal or question."""

from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSortFilterProxyModel, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from svmgui.marking.marks import ClassMarks, Item, Kind, Row
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import described
from svmgui.scene.text.words import counted, shortened

Index = QModelIndex | QPersistentModelIndex
FIRST_ITEM = 2  # the column of the first goal or question, after the name and the marks
_ORDER, _SHARE = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_MAX_ANSWER, _MAX_NOTES = 16, 200  # characters
_MAX_WRONG = 3  # answers
_PADDING, _LAST_WIDTH = 12, 200  # pixels
_ROWS_MEASURED = 50  # for the widths of the columns


class Cell(NamedTuple):
    """What a table shows in one place."""

    text: str = ""
    color: str | None = None
    order: float | None = None  # to sort by, in place of the text
    share: float | None = None  # drawn as a bar under the text


class _Cells(QAbstractTableModel):
    def __init__(self, headings: list[str], rows: int, cell: Callable[[int, int], Cell]) -> None:
        super().__init__()
        self._headings, self._rows, self._cell = headings, rows, cell

    def rowCount(self, parent: Index | None = None) -> int:
        return self._rows

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        shown = role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal
        return self._headings[section] if shown else None

    def data(self, index: Index, role: int = 0) -> object:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ForegroundRole, _ORDER, _SHARE):
            return None
        cell = self._cell(index.row(), index.column())
        if role == Qt.ItemDataRole.ForegroundRole:
            return cell.color and QColor(cell.color)
        if role == _SHARE:
            return cell.share
        return cell.order if role == _ORDER and cell.order is not None else cell.text


class _Bars(QStyledItemDelegate):
    def __init__(self, table: QTableView, workspace: Workspace) -> None:
        super().__init__(table)
        self._workspace = workspace

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if (share := index.data(_SHARE)) is not None:
            theme = self._workspace.theme
            bar = option.rect.adjusted(4, option.rect.height() - 6, -4, -2)
            painter.fillRect(bar, QColor(theme.wash(theme.ink, 0.15)))
            bar.setWidth(round(share * bar.width()))
            painter.fillRect(bar, QColor(theme.good))


class MarksTable(QTableView):
    """A table of cells, which a click on a heading sorts."""

    def __init__(self, name: str, tip: str, cells: _Cells, workspace: Workspace) -> None:
        super().__init__()
        described(self, name, tip)
        self._sorted = QSortFilterProxyModel(self)
        cells.setParent(self)
        self._sorted.setSourceModel(cells)
        self._sorted.setSortRole(_ORDER)
        self._sorted.setSortCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setModel(self._sorted)
        self.setItemDelegate(_Bars(self, workspace))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 14)
        header: QHeaderView = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(_ROWS_MEASURED)
        self.resizeColumnsToContents()
        for section in range(header.count()):
            header.resizeSection(section, header.sectionSize(section) + _PADDING)
        header.resizeSection(header.count() - 1, _LAST_WIDTH)
        header.setStretchLastSection(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.setCurrentIndex(self._sorted.index(0, 0))

    @property
    def place(self) -> tuple[int, int]:
        """The current cell's row before sorting, and its column."""
        index = self._sorted.mapToSource(self.currentIndex())
        return max(index.row(), 0), max(index.column(), 0)


def student_of(row: Row) -> str:
    return shortened(row.name or PurePath(row.place).name, 32)


def students_table(marks: ClassMarks, workspace: Workspace) -> MarksTable:
    headings = ["Student", "Marks", *(f"Step {item.at + 1}\n{item.kind}" for item in marks.items), "Notes"]
    out_of = marks.lesson.marks

    def cell(at: int, column: int) -> Cell:
        row, theme = marks.rows[at], workspace.theme
        if column == 0:
            return Cell(student_of(row), None if row.progress else theme.warning)
        if column == len(headings) - 1:
            return Cell(
                shortened("; ".join(row.notes).removeprefix("not marked: "), _MAX_NOTES), theme.warning
            )
        if not row.progress:
            return Cell("not marked", theme.warning, -1.0) if column == 1 else Cell()
        if column == 1:
            return Cell(f"{row.marks} of {out_of}", None, float(row.marks), row.marks / (out_of or 1))
        kind, outcome = marks.items[column - FIRST_ITEM].kind, row.outcomes[column - FIRST_ITEM]
        answer = shortened(outcome.answer, _MAX_ANSWER)
        if kind is not Kind.GOAL and not outcome.answer:
            return Cell("–", theme.muted)
        if kind is Kind.WRITTEN:
            return Cell(answer)
        return Cell(f"✓ {answer}", theme.good) if outcome.right else Cell(f"✗ {answer}", theme.warning)

    tip = "Double-click a cell to see that student's step on the plane"
    return MarksTable("Marks by student", tip, _Cells(headings, len(marks.rows), cell), workspace)


def questions_table(marks: ClassMarks, workspace: Workspace) -> MarksTable:
    headings = ["Step", "Task", "Students who were right", "No answer", "Commonest wrong answers"]
    rows = [_item_cells(marks, index, item) for index, item in enumerate(marks.items)]
    cells = _Cells(headings, len(rows), lambda row, column: rows[row][column])
    table = MarksTable("Marks by question", "Click a row to read its question and answers", cells, workspace)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.selectRow(0)
    return table


def _item_cells(marks: ClassMarks, index: int, item: Item) -> list[Cell]:
    tally, students = marks.tally(index), len(marks.marked)
    title = shortened(marks.lesson.steps[item.at].title or item.text, 32)
    share, silent = tally.right / (students or 1), students - tally.answered
    right = Cell(f"{share:.0%}  ({tally.right} of {students})", None, share, share)
    wrong = [
        f"{shortened(text, _MAX_ANSWER)}  ({count}×)" for text, count in tally.wrong_answers[:_MAX_WRONG]
    ]
    if item.kind is Kind.WRITTEN:
        right, wrong = Cell(f"{counted(tally.answered, 'answer')} to read", order=2.0), []
    return [
        Cell(f"{item.at + 1}  {title}", order=float(index)),
        Cell(item.kind),
        right,
        Cell(order=-1.0) if item.kind is Kind.GOAL else Cell(str(silent), order=float(silent)),
        Cell("      ".join(wrong)),
    ]
