"""Read a table's rows as inputs for a document's model: in its columns, its 0/1 coding and its scaling."""

import re
from dataclasses import dataclass, replace

import numpy as np

from svmgui.document import edits
from svmgui.document.document import MAX_COORDINATE, Document
from svmgui.document.scaling import unstandardize
from svmgui.errors import UserError
from svmgui.files.saved import Saved
from svmgui.files.tables import cells, classes, features
from svmgui.files.tables.choice import Choice
from svmgui.files.tables.columns import holds_graphs
from svmgui.files.tables.stated import table_of
from svmgui.files.tables.table import Column, Layout, Role, Table, listed, unnamed
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads

Source = tuple[Table, Choice] | None  # what a document was read from, if that is known
_OF_MATRIX = re.compile(r".+\(:,\d+\)")  # the name that a reader gives to a matrix's column


@dataclass(frozen=True, eq=False)
class NewRows:
    """Every row of a table, as a model reads it. None is dropped: one that cannot be read has a reason."""

    table: Table  # with the file's own names
    X: Array  # (rows, the document's columns), scaled; NaN where the table has no value
    inputs: Array  # as the kernel reads them
    reasons: Array  # (rows,) texts; empty for a row that can be predicted
    used: frozenset[int]  # the table's columns that stand for one of the document's inputs or spare columns
    target: int | None  # the table's column of true labels or values, if it has one
    by_position: bool
    notes: tuple[str, ...]


def as_table(content: Saved | Table) -> Table:
    return table_of(unstandardize(content.document))[0] if isinstance(content, Saved) else content


def layout_for(document: Document) -> Layout:
    """How to read a file of rows for this document's model."""
    return Layout(texts=document.reads is Reads.TEXTS)


def has_names(table: Table) -> bool:
    return not table.sparse and any(
        name != unnamed(at) and not _OF_MATRIX.fullmatch(name) for at, name in enumerate(table.names)
    )


def match_rows(document: Document, table: Table, source: Source = None) -> NewRows:
    """Columns are matched by name where both have names, and else by position."""
    if document.reads is Reads.MATRIX:
        raise UserError("a model of a given kernel matrix takes new rows only as a test set, with labels")
    plain = unstandardize(document)
    needed = _needed(plain, table, source)
    table = _with_header(table, needed)
    notes = [note.text for note in table.notes]
    names = table.names
    by_position = not (
        (has_names(table) and None not in (_find(names, name) for name in needed))
        or all(name in names and _OF_MATRIX.fullmatch(name) for name in needed)
        or (table.sparse and all(map(str.isdecimal, needed)))
    )
    if by_position:
        names = _names_by_position(plain, table, source, needed)
        notes.append("the columns were matched by their order")
    reasons = np.full(len(table.lines), "", object)
    X = _numbers(plain, table, names, reasons)
    if document.scaling is not None:
        X = (X - document.scaling[0]) / document.scaling[1]
    inputs = X[:, list(document.input_columns)]
    used = {at for name in (*needed, *_stems(plain)) if (at := _find(names, name)) is not None}
    if document.reads is Reads.TEXTS:
        places = [at for name in needed if (at := _find(names, name)) is not None]
        inputs = features.texts_in(table, tuple(places))
        reasons[inputs == ""] = "it has no text"
        for row, fault in document.kernel.faults(inputs).items():
            reasons[row] = fault
    if table.sparse and (new := [n for at, n in enumerate(names) if n.isdecimal() and at not in used]):
        notes.append(f"the model has no features {listed(new)}, so they were left out")
    target = _target(plain, table, names, source, used)
    return NewRows(table, X, inputs, reasons, frozenset(used), target, by_position, tuple(notes))


def _find(names: list[str], name: str) -> int | None:
    """Case, spaces and subscripts do not count."""
    if name in names:
        return names.index(name)
    if name.isdecimal():
        return None
    gist = cells.gist(name)
    return next((at for at, other in enumerate(names) if cells.gist(other) == gist), None)


def _stem(name: str) -> str:
    """The name of the table's column that a document's column was made from."""
    stem, _, value = name.partition(features.EQUALS)
    return stem if stem and value else name


def _stems(plain: Document) -> list[str]:
    """Of all columns but the target."""
    names = [name for at, name in enumerate(plain.column_names) if at != plain.target_column]
    return list(dict.fromkeys(map(_stem, names)))


def _needed(plain: Document, table: Table, source: Source) -> list[str]:
    """The names of the columns without which nothing can be predicted."""
    if plain.reads is Reads.NUMBERS:
        own, given = [plain.column_names[at] for at in plain.input_columns], set(table.names)
        if len(set(own)) < len(own):
            raise UserError("the model has two columns of one name, so no column can be matched with them")
        return list(dict.fromkeys(name if name in given else _stem(name) for name in own))
    if source:
        return [source[0].names[at] for at in source[1].features]
    # A saved document does not keep the name of its column of texts, so the longest texts stand for it.
    worded = [column for column in table.columns if not column.numeric]
    if not worded:
        raise UserError("the model reads texts, and no column holds any")
    if plain.kernel.reads_graphs:
        worded = list(filter(holds_graphs, worded)) or worded
    return [max(worded, key=lambda column: sum(map(len, column.written[:200]))).name]


def _with_header(table: Table, needed: list[str]) -> Table:
    """Above columns of words, a header looks like data. The model's own names show that it is not."""
    first = [column.text(0) for column in table.columns]
    if has_names(table) or len(table.lines) < 2 or any(_find(first, name) is None for name in needed):
        return table
    if any(map(cells.is_number, first)):
        return table
    columns = (
        Column.of_text(name, [column.text(row) for row in range(1, len(table.lines))])
        for name, column in zip(first, table.columns, strict=True)
    )
    return replace(table, columns=tuple(columns), lines=table.lines[1:])


def _names_by_position(plain: Document, table: Table, source: Source, needed: list[str]) -> list[str]:
    """For each of the table's columns, the name that the model knows it by."""
    stems = _stems(plain)
    defaults = edits.default_column_names(len(plain.column_names))
    nameless = all(
        name in defaults or name.removeprefix("column ").isdecimal() or _OF_MATRIX.fullmatch(name)
        for name in needed
    )
    if table.sparse and plain.reads is Reads.NUMBERS:
        own = dict(enumerate(stems, 1))
        if all(int(name) in own for name in table.names if name.isdecimal()):
            return [own[int(name)] if name.isdecimal() else name for name in table.names]
    elif nameless or not has_names(table) or (plain.reads is Reads.TEXTS and len(table.columns) == 1):
        orders = [needed, stems]
        if source:
            whole, choice = source
            without = [name for at, name in enumerate(whole.names) if at != choice.learned_column]
            orders = [without, *orders, whole.names]
        else:  # a last column may hold the true values
            last = "" if plain.target_column is None else plain.column_names[plain.target_column]
            if last or set(table.columns[-1].counts) <= set(classes.class_labels(plain)):
                orders += [[*needed, last], [*stems, last]]
        for order in orders:
            if len(order) == len(table.columns) and set(needed) <= set(order):
                return order
    if has_names(table) and not nameless:
        missing = [name for name in needed if _find(table.names, name) is None]
        raise UserError(f"the model needs the columns {listed(missing)}, but it has {listed(table.names)}")
    count = sum(column.role is not Role.LABEL for column in table.columns)
    raise UserError(
        f"its number of columns is {count:,}, but the model reads {len(needed):,}: {listed(needed)}"
    )


def _numbers(plain: Document, table: Table, names: list[str], reasons: Array) -> Array:
    """(rows, the document's columns), unscaled. Writes into `reasons` why a row lacks an input."""
    X = np.full((len(table.lines), len(plain.column_names)), np.nan)
    inputs, places = set(plain.input_columns), {name: at for at, name in reversed(list(enumerate(names)))}
    for index, name in enumerate(plain.column_names):
        stem = name if name in places else _stem(name)
        if (at := places[stem] if stem in places else _find(names, stem)) is None:
            X[:, index] = 0 if table.sparse else np.nan
            continue
        column = table.columns[at]
        if stem == name:
            amounts = features.amounts(table, at)
            numbers, problem = column.numbers if amounts is None else amounts, "is not a usable number"
            X[:, index] = np.where(np.abs(numbers) <= MAX_COORDINATE, numbers, np.nan)
        else:
            words = [other[len(stem) + 1 :] for other in plain.column_names if _stem(other) == stem]
            known = {cells.gist(word): word for word in words} | {word: word for word in words}
            read = np.array([known.get(cell) or known.get(cells.gist(cell), "") for cell in column.written])
            X[:, index] = np.where(read == "", np.nan, read == name[len(stem) + 1 :])
            problem = "is not in the training data"
        if index in inputs:
            for row in (np.isnan(X[:, index]) & (reasons == "")).nonzero()[0].tolist():
                cell, title = column.text(row), column.name
                missing = cells.is_missing(cell)
                reasons[row] = f"{title} is missing" if missing else f'"{cell[:40]}" in {title} {problem}'
    return X


def _target(plain: Document, table: Table, names: list[str], source: Source, used: set[int]) -> int | None:
    free = [at for at in range(len(names)) if at not in used and table.columns[at].counts]
    if plain.target_column is not None:
        at = _find(names, plain.column_names[plain.target_column])
        return at if at in free else None
    known = set(classes.class_labels(plain)) if plain.class_names else set()
    named = source[0].names[source[1].label] if source and source[1].label is not None else None
    for at in reversed(free):
        found = set(table.columns[at].counts)
        if found <= known or (found & known and (names[at] == named or table.columns[at].role is Role.LABEL)):
            return at
    return None
