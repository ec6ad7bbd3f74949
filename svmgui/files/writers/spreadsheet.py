"""Points as CSV, and as the text that spreadsheets copy and paste."""

import csv
import io
import math
from dataclasses import replace
from functools import partial

import numpy as np

from svmgui.document.document import Document
from svmgui.document.screen import Screen, own_columns
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.files.readers import header, orange
from svmgui.files.readers.header import Row
from svmgui.files.readers.orange import Heading
from svmgui.files.tables import cells, names
from svmgui.files.tables.choice import Choice, guess_choice
from svmgui.files.tables.classes import class_labels, labels_in
from svmgui.files.tables.stated import plain_column_names, table_of
from svmgui.files.tables.table import Column, Kind, Role, Table
from svmgui.files.tables.targets import target_format
from svmgui.svm.analysis.feature_plane import feature_plane_of
from svmgui.svm.arrays import Array


def points_text(
    document: Document, results: Solution | None = None, delimiter: str = ",", screen: Screen | None = None
) -> str:
    if not len(document):
        return delimiter.join([*map(cells.escaped, plain_column_names(document)), "class"]) + "\n"
    table, choice = table_of(replace(document, column_names=plain_column_names(document)))
    titles = _titles(table, choice)
    columns = [_cells(column) for column in table.columns]
    for name, values in (_results(results, screen or Screen()) if results else {}).items():
        titles.append(name)
        columns.append(
            [value if isinstance(value, str) or math.isfinite(value) else "" for value in values.tolist()]
        )
    text = io.StringIO()
    # Quoted, a first name such as "# items" is no comment.
    write = partial(csv.writer, text, delimiter=delimiter, lineterminator="\n")
    write(quoting=csv.QUOTE_ALL if header.COMMENT.match(titles[0]) else csv.QUOTE_MINIMAL).writerow(titles)
    rows = zip(*columns, strict=True)
    write(quoting=csv.QUOTE_MINIMAL if document.texts is None else csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def dump_csv(document: Document, results: Solution | None = None, screen: Screen | None = None) -> bytes:
    text = points_text(document, results, screen=screen)
    # Excel reads UTF-8 only after a byte-order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")


def dump_numbers(rows: list[list[object]]) -> bytes:
    """A table that holds none of the user's text. A number that is not known is an empty cell."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        ["" if isinstance(cell, float) and math.isnan(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode()


def _cells(column: Column) -> list[object]:
    if column.texts is not None:
        return list(column.texts)
    return column.numbers.astype(int if column.role in (Role.SIGN, Role.TEST) else float).tolist()


def _titles(table: Table, choice: Choice) -> list[str]:
    """The plain names; with Orange's flags on the label, or on all, only if they would be misread without."""
    ours = (Role.SIGN, Role.WEIGHT, Role.TEST, Role.NAME)
    flagged = [
        column.name
        if column.role in ours
        else orange.flagged(Heading(column.name or " ", column.role, column.kind))
        for column in table.columns
    ]
    plain = list(map(cells.escaped, table.names))
    partly = [flagged[at] if at == choice.label else name for at, name in enumerate(plain)]
    return next((titles for titles in (plain, partly) if _reads_back(titles, table, choice)), flagged)


def _reads_back(titles: list[str], table: Table, choice: Choice) -> bool:
    headings = header.headings([Row(1, titles, quoted=True)], len(titles), 0, aligned=True)
    if [each.name for each in headings] != table.names or len(set(titles) - {""}) < len(titles):
        return False
    if any(map(cells.is_number, titles)) and not any(map(names.LABEL.fullmatch, titles)):
        return False
    pairs = zip(table.columns, headings, strict=True)
    read = Table(
        tuple(replace(column, role=each.role, kind=each.kind) for column, each in pairs), table.lines
    )
    try:
        guess = guess_choice(read, every=True)
    except UserError:
        return False
    same = (guess.task, guess.label, guess.reads) == (choice.task, choice.label, choice.reads)
    if same and choice.label is not None and table.columns[choice.label].kind is Kind.NOMINAL:
        found, wanted = (labels_in(each, choice.label) for each in (read, table))
        same = np.array_equal(found[0], wanted[0]) and not found[1]
    return same and set(choice.features) <= set(guess.features)


def _results(solution: Solution, screen: Screen) -> dict[str, Array]:
    """Of the machine in focus; with several classes, also the class that they vote for."""
    document = solution.document
    roles = np.array(solution.role_names, object)[solution.roles]
    columns = target_format(document.task).multiplier_column(solution)
    columns |= {"xi": solution.slack, "f(x)": solution.values, "role": roles}
    if len(solution.keys) > 1 and solution.solved:
        columns["predicted"] = np.array([*map(cells.escaped, class_labels(document))], object)[
            solution.predictions
        ]
    if not solution.solved or (own_columns(document) and not screen.street):
        return columns
    if document.target_column is not None:  # the street view plots it against f
        return columns | {"across": solution.values, "along": document.targets}
    street = feature_plane_of(document.kernel, document.inputs, solution.fit, solution.values)
    return columns | {"across": street.across, "along": street.along}
