"""A document as a table whose columns state their roles."""

from collections import Counter

import numpy as np

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.files.tables import cells, names
from svmgui.files.tables.choice import Choice
from svmgui.files.tables.classes import SIGNS, class_labels, usual_positive
from svmgui.files.tables.points import Points
from svmgui.files.tables.table import Column, Kind, Role, Table
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.methods.labels import sorted_labels


def table_of(document: Document) -> tuple[Table, Choice]:
    """The features come first, then the other columns and the label; and the choice that reads it back."""
    target = document.target_column
    numbers = [
        Column(name, values, kind=Kind.CONTINUOUS)
        for name, values in zip(document.column_names, document.X.T, strict=True)
    ]
    inputs = [numbers[at] for at in document.input_columns] or _other_inputs(document)
    chosen = set(document.chosen)
    columns = inputs + [column for at, column in enumerate(numbers) if at not in chosen]
    if target is not None:
        columns.append(
            Column(document.column_names[target], document.targets, role=Role.LABEL, kind=Kind.CONTINUOUS)
        )
    if document.class_names or document.has_both_classes:
        written = np.array(class_labels(document), object)[document.labels]
        columns.append(
            _texts("class", written, Role.LABEL if document.class_names else Role.ASIDE, Kind.NOMINAL)
        )
    if document.class_names and _needs_signs(document):
        columns.append(Column(names.SIGN, document.y.astype(float), role=Role.SIGN))
    if document.weights is not None:
        columns.append(Column(names.WEIGHT, document.weights, role=Role.WEIGHT))
    if document.held_out.any():
        columns.append(Column(names.HELD_OUT, document.held_out.astype(float), role=Role.TEST))
    if document.names is not None:
        columns.append(_texts(names.POINT, document.names, Role.NAME, Kind.TEXT))
    label = next((at for at, column in enumerate(columns) if column.role is Role.LABEL), None)
    choice = Choice(document.task, label, tuple(range(len(inputs))), document.reads, several=True)
    return Table(tuple(columns), np.arange(1, len(document) + 1)), choice


def account_of(document: Document) -> Points:
    """The account of a saved document, as if it had been read from a table."""
    column_names, target = document.column_names, document.target_column
    features = tuple(column_names[at] for at in document.input_columns)
    if document.texts is not None:
        features = ("text",)
    unused = tuple(np.delete(np.array(column_names, object), list(document.chosen)))
    if not document.class_names:
        return Points(document, features, None if target is None else column_names[target], unused=unused)
    labels = class_labels(document)
    counts = Counter(labels[at] for at in document.of_training(document.labels).tolist())
    positive, negative = labels if len(labels) == 2 else (None, None)
    ordered = {name: counts[name] for name in sorted_labels(counts)}
    return Points(document, features, "class", ordered, positive, negative, unused)


def plain_column_names(document: Document) -> tuple[str, ...]:
    """x₁, x₂ as x1, x2, which any program reads."""
    width = len(document.column_names)
    return (
        tuple(f"x{at + 1}" for at in range(width))
        if document.column_names == edits.default_column_names(width)
        else document.column_names
    )


def _texts(name: str, texts: np.ndarray, role: Role | None, kind: Kind) -> Column:
    escaped = {text: cells.escaped(text) for text in set(texts)}
    return Column.of_text(name, [escaped[text] for text in texts], role=role, kind=kind)


def _other_inputs(document: Document) -> list[Column]:
    if document.texts is not None:
        return [_texts("text", document.texts, None, Kind.TEXT)]
    if document.reads is not Reads.MATRIX:
        return []
    matrix = document.kernel(document.inputs, document.inputs)
    return [Column(names.kernel_column(at), values) for at, values in enumerate(matrix.T, 1)]


def _needs_signs(document: Document) -> bool:
    """Whether the names of two classes fail to tell which is +1."""
    labels = class_labels(document)
    if len(labels) > 2 or labels == SIGNS:
        return False
    told = usual_positive(sorted_labels(labels)) == labels[0] and len(set(document.labels.tolist())) == 2
    return not told or any(map(cells.is_missing, labels))
