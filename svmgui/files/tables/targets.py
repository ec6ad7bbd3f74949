"""How each task's targets stand in a table: how a column becomes them, and what they are called.

The code that reads and writes tables asks a `TargetFormat`, and names no task. A new task needs one here,
and clues in `guess.py` if it is ever to be guessed.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

import numpy as np

from svmgui.document.document import Document
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.files.tables import cells, classes, features
from svmgui.files.tables.guess import guess_reading
from svmgui.files.tables.table import Note, Role, Table, listed, unnamed
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.tasks.classification import CLASSIFICATION
from svmgui.svm.tasks.outlier_detection import OUTLIER_DETECTION
from svmgui.svm.tasks.regression import REGRESSION
from svmgui.svm.tasks.task import Task

_RANKED_ROWS = 2_000  # enough to rank features by, in a tenth of a second
_MAX_LABELS = 50


class Sides(NamedTuple):
    """The labels that are +1 and −1, where they are known."""

    positive: str | None = None
    negative: str | None = None

    @property
    def are_named(self) -> bool:
        return self.positive is not None or self.negative is not None


class TargetFormat(ABC):
    """One task's way with the label column of a table. `label` is that column's position."""

    column_title: ClassVar[str] = "Label"  # in the import dialog
    suggestion_title: ClassVar[str]  # of the button that picks the suggested features
    wrong_title: ClassVar[str] = "errors"  # in a report, of the count of wrong points
    plotted_features: ClassVar[int] = 2  # as many as one picture shows
    first_kernel: ClassVar[str] = "linear"  # with which a table of numbers opens
    prefers_time: ClassVar[bool] = False  # whether a date or a row counter is a better feature than names

    def learned_column(self, label: int | None) -> int | None:
        """The column that the model learns to predict."""
        return label

    def number_columns(self, table: Table, label: int) -> features.Columns:
        """What the label column adds to the document's columns of numbers."""
        return {}

    @abstractmethod
    def row_labels(self, table: Table, label: int | None, sides: Sides) -> tuple[Array, list[Note]]:
        """(rows,): each row's label, or "" to skip the row; and notes on how they were read."""

    @abstractmethod
    def ranking_targets(
        self, table: Table, label: int, sides: Sides, among: Array
    ) -> tuple[Array, Array] | None:
        """Some of the rows in `among`, and (rows, any) numbers that good features would predict; or None."""

    @abstractmethod
    def find_column(self, document: Document, table: Table, matched: bool) -> int | None:
        """The label column of rows that are added to a document, if it has one that is not yet accounted for.

        `matched` says whether the document's columns of numbers were all found by name.
        """

    @abstractmethod
    def summary(self, column: str | None, counts: Mapping[str, int], sides: Sides) -> str:
        """What is learned, as a phrase, from the column's name and the number of points with each label."""

    def multiplier_column(self, solution: Solution) -> dict[str, Array]:
        """The title and values of the multipliers, in a CSV of results."""
        return {"alpha": solution.alpha}


class _Labels(TargetFormat):
    suggestion_title = "Best pair"

    def row_labels(self, table: Table, label: int | None, sides: Sides) -> tuple[Array, list[Note]]:
        return (_one_label(table), []) if label is None else classes.labels_in(table, label, sides)

    def ranking_targets(self, table: Table, label: int, sides: Sides, among: Array) -> tuple[Array, Array]:
        """A 0/1 column for each class."""
        labels = classes.labels_in(table, label, sides)[0]
        if None in sides:
            rows = _some_rows(among & (labels != ""))
        else:
            rows = _some_rows(among & ((labels == sides.positive) | (labels == sides.negative)))
        labels = labels[rows] if sides.positive is None else labels[rows] == sides.positive
        return rows, (labels[:, None] == np.unique(labels)[:_MAX_LABELS]).astype(float)

    def find_column(self, document: Document, table: Table, matched: bool) -> int | None:
        if len(stated := table.having(Role.LABEL)) == 1:
            return stated[0]
        free = data = _data_columns(table)
        if matched:
            own = {cells.gist(name.partition(features.EQUALS)[0]) for name in document.column_names}
            free = [at for at in data if cells.gist(table.names[at]) not in own]
        numeric = all(table.columns[at].numeric for at in data)
        only_features = numeric and len(data) in (len(document.chosen), len(document.column_names))
        only_texts = document.reads is Reads.TEXTS and len(data) == 1
        if not free or (only_features and not matched) or only_texts:
            return None
        known = set(classes.class_labels(document))
        few_valued = [at for at in free if len(table.columns[at].values) < _MAX_LABELS]
        alike = [at for at in few_valued if (found := set(table.columns[at].counts)) and found <= known]
        if alike and not stated:
            return alike[-1]
        return guess_reading(table, CLASSIFICATION, features=tuple(set(data) - set(free)))[0].label

    def summary(self, column: str | None, counts: Mapping[str, int], sides: Sides) -> str:
        others = listed([f"{name} ({count:,})" for name, count in counts.items() if name != sides.positive])
        if sides.positive is None:
            return f"label {column}: classes {others}"
        if sides.positive in ("1", "+1") and sides.negative in ("-1", "−1"):
            return f'classes +1 and -1 from the column "{column}"'
        text = f"label {column}: +1 is {sides.positive}, -1 is {sides.negative}"
        return f"{text}: {others}" if sides.negative == classes.REST else text


class _Values(TargetFormat):
    column_title = "Target"
    suggestion_title = "Best one"
    plotted_features = 1  # the target takes the other axis
    prefers_time = True

    def number_columns(self, table: Table, label: int) -> features.Columns:
        if (values := features.amounts(table, label)) is None:
            raise UserError(f'regression needs numbers to predict, and "{table.names[label]}" holds none')
        return {label: [(table.names[label], values)]}

    def row_labels(self, table: Table, label: int | None, sides: Sides) -> tuple[Array, list[Note]]:
        if sides.are_named:
            raise UserError("regression has no classes, so none can be positive or negative")
        return _one_label(table), []

    def ranking_targets(self, table: Table, label: int, sides: Sides, among: Array) -> tuple[Array, Array]:
        """The values, standardized."""
        values = table.columns[label].numbers
        rows = _some_rows(among & (np.abs(values) <= 1e100))
        return rows, features.standardized(values[rows, None]) if len(rows) else values[rows, None]

    def find_column(self, document: Document, table: Table, matched: bool) -> int | None:
        if matched:  # the target is one of the document's columns
            return None
        data = _data_columns(table)
        if data and all(table.names[at] == unnamed(at) and table.columns[at].numeric for at in data):
            return data[-1]
        return guess_reading(table, REGRESSION)[0].label

    def summary(self, column: str | None, counts: Mapping[str, int], sides: Sides) -> str:
        return f"regression of {column}"

    def multiplier_column(self, solution: Solution) -> dict[str, Array]:
        return {"beta": solution.beta}


class _NoTargets(TargetFormat):
    """A label column is only kept out of the features, or picks the rows of one class."""

    suggestion_title = "First two"
    wrong_title = "outside"
    first_kernel = "rbf"  # a line cannot enclose the points

    def learned_column(self, label: int | None) -> None:
        return None

    def row_labels(self, table: Table, label: int | None, sides: Sides) -> tuple[Array, list[Note]]:
        if label is None:
            return _one_label(table), []
        written, notes = classes.labels_in(table, label, sides)
        # No row is lost for want of a label that is not needed.
        return written if sides.are_named or all(written) else _one_label(table), notes

    def ranking_targets(self, table: Table, label: int, sides: Sides, among: Array) -> None:
        return None

    def find_column(self, document: Document, table: Table, matched: bool) -> None:
        return None

    def summary(self, column: str | None, counts: Mapping[str, int], sides: Sides) -> str:
        return "outliers, with no label"


_FORMATS: dict[Task, TargetFormat] = {
    CLASSIFICATION: _Labels(),
    REGRESSION: _Values(),
    OUTLIER_DETECTION: _NoTargets(),
}


def target_format(task: Task) -> TargetFormat:
    return _FORMATS[task]


def _one_label(table: Table) -> Array:
    return np.full(len(table.lines), classes.SIGNS[0], object)


def _some_rows(usable: Array) -> Array:
    return np.random.default_rng(0).permutation(usable.nonzero()[0])[:_RANKED_ROWS]


def _data_columns(table: Table) -> list[int]:
    return [at for at, column in enumerate(table.columns) if column.role in (None, Role.LABEL)]
