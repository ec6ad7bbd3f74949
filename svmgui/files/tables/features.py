"""From a table's columns to a document's: numbers, dates, indicators, texts or a kernel matrix."""

import numpy as np

from svmgui.document.document import MAX_COORDINATE
from svmgui.errors import UserError
from svmgui.files.tables import dates
from svmgui.files.tables.columns import MAX_CATEGORIES, Use, uses
from svmgui.files.tables.table import Column, Table, check_size
from svmgui.svm.arrays import Array
from svmgui.svm.methods.labels import sorted_labels

EQUALS = "="  # between a column's name and a value, in the name of an indicator
# For columns of the table, by position, the names and numbers of the columns that each becomes.
Columns = dict[int, list[tuple[str, Array]]]


def amounts(table: Table, at: int) -> Array | None:
    """(rows,) with NaN for what cannot be used; None if the column holds neither numbers nor dates."""
    column = table.columns[at]
    if uses(table)[at] is Use.DATE and np.isfinite(years := dates.years(column.written.tolist())).any():
        return years
    return (
        np.where(np.abs(column.numbers) <= MAX_COORDINATE, column.numbers, np.nan) if column.numeric else None
    )


def standardized(X: Array) -> Array:
    """Each column with mean 0 and deviation 1; a constant one as zeros."""
    deviations = X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(deviations > 0, deviations, 1)


def is_present(column: Column) -> Array:
    return np.array([name not in column.blanks for name in column.written])


def indicator(column: Column, value: str) -> Array:
    return np.where(is_present(column), column.written == value, np.nan)


def feature_columns(table: Table, at: int) -> list[tuple[str, Array]]:
    """The column's name and numbers; or those of a 0/1 column for each of its values."""
    column = table.columns[at]
    if (numbers := amounts(table, at)) is not None:
        return [(column.name, numbers)]
    if not 0 < len(column.counts) <= MAX_CATEGORIES:
        what = f"neither numbers nor up to {MAX_CATEGORIES} categories"
        raise UserError(f'"{column.name}" holds {what}; name it alone to read it as texts')
    check_size(len(table.lines), len(column.counts))
    blank = np.where(is_present(column), 0, np.nan)
    return [
        (f"{column.name}{EQUALS}{value}", blank + (column.written == value))
        for value in sorted_labels(column.counts)
    ]


def texts_in(table: Table, features: tuple[int, ...]) -> Array:
    """(rows,) the columns joined: by spaces, unless each holds one letter."""
    parts = [[table.columns[at].text(row) for at in features] for row in range(len(table.lines))]
    glue = " " if any(len(part) > 1 for row in parts for part in row) else ""
    return np.array([glue.join(row).strip() for row in parts], object)


def extended_kernel(matrix: Array, known: Array, block: Array) -> Array:
    """The matrix with more points, from their (m, len(known)) kernel values with its rows `known`.

    Their values with all other points are those of their projections onto the known ones.
    """
    weights = np.linalg.lstsq(matrix[np.ix_(known, known)], block.T, rcond=1e-10)[0]
    across = weights.T @ matrix[known]
    across[:, known] = block
    own = block @ weights
    return np.block([[matrix, across.T], [across, (own + own.T) / 2]])


def kernel_matrix(rows: Array) -> Array:
    """From (n, m) kernel values, whose first m rows are the points that its columns stand for."""
    count = rows.shape[1]
    square = rows[:count]
    if not np.isfinite(rows).all():
        raise UserError("its kernel matrix has a missing or unreadable value")
    if len(square) < count or not np.allclose(square, square.T, rtol=1e-3, atol=1e-6):
        raise UserError("its kernel matrix is not symmetric")
    square = (square + square.T) / 2
    return square if len(rows) == count else extended_kernel(square, np.arange(count), rows[count:])
