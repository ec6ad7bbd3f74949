"""Points as CSV, and to and from a spreadsheet's clipboard."""

import csv
import io
import math

import numpy as np

from svmgui.document.model import DEFAULT_AXES, DEFAULT_CLASSES, Document
from svmgui.document.solution import Solution
from svmgui.files.readers.reading import read_text
from svmgui.files.tables import cells
from svmgui.files.tables.choice import Choice, Points, extract, guess_choice
from svmgui.files.tables.guess import RESULT_COLUMNS, SIGN_COLUMN
from svmgui.files.tables.table import Column, Table
from svmgui.svm.methods.labels import sorted_labels


def _labels(document: Document) -> tuple[str, ...]:
    return ("1", "-1") if document.classes == DEFAULT_CLASSES else document.classes


def points_text(document: Document, results: Solution | None = None, delimiter: str = ",") -> str:
    positive, negative = _labels(document)
    axes = ("x1", "x2") if document.axes == DEFAULT_AXES else document.axes
    names = [*map(cells.escaped, axes), "class"]
    labels = np.where(document.y > 0, cells.escaped(positive), cells.escaped(negative))
    columns = [*document.X.T.tolist(), labels.tolist()]
    tell_signs = sorted_labels((positive, negative)) == [negative, positive] and len(set(document.y)) == 2
    if (positive, negative) != ("1", "-1") and (
        not tell_signs or any(map(cells.is_missing, document.classes))
    ):
        names.append(SIGN_COLUMN)
        columns.append(document.y.tolist())
    if results:
        names += RESULT_COLUMNS
        for numbers in (results.alpha, results.slack, results.values):
            columns.append([value if math.isfinite(value) else "" for value in numbers.tolist()])
        columns.append([results.role_names[role] for role in results.roles.tolist()])
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerow(names)
    writer.writerows(zip(*columns, strict=True))
    return text.getvalue()


def dump_csv(document: Document, results: Solution | None = None) -> bytes:
    text = points_text(document, results)
    # Excel reads UTF-8 only after a byte-order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")


def table_of(document: Document) -> Table:
    """The training points as a table, so that column options apply to a saved document too."""
    X, y = document.training
    labels = Column.of_text("class", np.where(y > 0, *_labels(document)).tolist())
    features = (Column(name, values) for name, values in zip(document.axes, X.T, strict=True))
    columns = (*features, labels, Column(SIGN_COLUMN, y.astype(float)))
    return Table(columns, document.training_points + 1, label=2)


def pasted_points(text: str, document: Document, sign: int) -> Points:
    """Two columns are points of class `sign`. A label keeps its side if the document has that class."""
    table = read_text(text + "\n")
    if len(table.columns) == 2 and all(column.numeric for column in table.columns):
        label = Column("", np.full(len(table.lines), float(sign)))
        return extract(Table((*table.columns, label), table.lines), Choice((0, 1), 2))
    choice = guess_choice(table)
    points = extract(table, choice)
    if len(points.features) != 2:
        raise ValueError("points need two columns of numbers")
    positive, negative = _labels(document)
    if positive in points.classes:
        return extract(table, Choice(choice.features, choice.label, positive=positive))
    if negative in points.classes and len(points.classes) <= 2:
        return extract(table, Choice(choice.features, choice.label, negative=negative))
    return points
