"""Add a second table's rows to a document, in its columns, classes and scaling: a test set, or a paste."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmgui.document import edits
from svmgui.document.checks import checked
from svmgui.document.document import DEFAULT_CLASSES, Document
from svmgui.document.scaling import standardized_name, unstandardize
from svmgui.errors import UserError
from svmgui.files.saved import Saved
from svmgui.files.tables import cells, classes, features, names
from svmgui.files.tables.choice import Choice, guess_choice
from svmgui.files.tables.classes import REST
from svmgui.files.tables.columns import Use, columns_for
from svmgui.files.tables.guess import task_for_label
from svmgui.files.tables.points import Points, is_usable, per_point
from svmgui.files.tables.stated import table_of
from svmgui.files.tables.table import Note, Role, Table, listed, unnamed
from svmgui.files.tables.targets import target_format
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.methods.labels import sorted_labels


def add_test_set(document: Document, content: Saved | Table, source: tuple[Table, Choice] | None) -> Points:
    table = table_of(unstandardize(content.document))[0] if isinstance(content, Saved) else content
    return add_rows(document, table, source, test=True)


def add_rows(
    document: Document,
    table: Table,
    source: tuple[Table, Choice] | None = None,
    test: bool = False,
    default_label: int | None = None,
) -> Points:
    """`source` is where the document came from. Rows without a class are refused, or get `default_label`."""
    notes = list(table.notes)
    label = None
    weights = next(iter(table.having(Role.WEIGHT)), None)
    if source:
        table = _named_like(table, source[0], notes)
        label, weights = (_place(table, source[0], at) for at in (source[1].label, source[1].weights))
    plain = unstandardize(document)
    found = _by_name(plain, table)
    matched = all(column in found for column in plain.chosen)
    if not matched and plain is not document:
        as_shown = _by_name(document, table)
        matched = all(column in as_shown for column in document.chosen)
        if matched or not test:  # the numbers are those that the document shows
            plain, found = document, as_shown
    elif not matched and test and any(standardized_name(name) == name for name in document.column_names):
        raise UserError("the document was standardized without keeping its scale; open its table again")
    if label is None:
        label = target_format(document.task).find_column(plain, table, matched)
    if not matched:
        found = _by_order(plain, table, label, weights, notes)
    choice = Choice(document.task, label, weights=weights, reads=Reads.NUMBERS)
    if document.reads is Reads.TEXTS:
        known = [_place(table, source[0], at) for at in source[1].features] if source else []
        given = replace(choice, features=tuple(at for at in known if at is not None), reads=Reads.TEXTS)
        choice = guess_choice(table, replace(given, task=task_for_label(label, document.task)))
    parts = per_point(table, choice)
    parts["held_out"] |= test
    parts["test_set"] = parts["held_out"] & test
    block = _kernel_block(document, table, source) if document.reads is Reads.MATRIX else np.zeros((0, 0))
    usable = is_usable([*(found[column] for column in plain.chosen), *block.T], parts, len(table.lines))
    labels, labelled = _labels(document, table, label, default_label, notes)
    usable &= labelled
    if not (kept := usable & (labels >= 0)).any():
        problem = "no row has a value in every column in use"
        if usable.any():
            problem += f", and one of the classes {listed(classes.class_labels(document))}"
        raise UserError(problem)
    parts = {name: part[kept] for name, part in parts.items()}
    X = _scaled(
        document, plain, {column: numbers[kept] for column, numbers in found.items()}, kept.sum(), notes
    )
    added = edits.new(X, labels[kept], classes=document.classes, **parts)
    is_matrix = document.reads is Reads.MATRIX
    longer = _with_kernel_rows(document, added, block[kept]) if is_matrix else edits.append(document, added)
    return Points(longer, skipped=tuple(table.lines[~usable].tolist()), notes=tuple(notes))


def _named_like(table: Table, source: Table, notes: list[Note]) -> Table:
    """With the source's names, if it has as many columns and no name in common but perhaps the label's."""
    shared = set(map(cells.gist, table.names)) & set(map(cells.gist, source.names))
    new = sorted(filter(str.isdecimal, set(table.names) - set(source.names)), key=int)
    if table.sparse and new and not names.KERNEL.fullmatch(source.names[0]):
        notes.append(Note(f"the training file has no features {listed(new)}, so they were left out"))
    if table.sparse or len(table.columns) != len(source.columns) or len(shared) >= min(2, len(table.columns)):
        return table
    notes.append(Note("the columns were matched by their order"))
    return replace(
        table,
        columns=tuple(
            replace(column, name=name) for column, name in zip(table.columns, source.names, strict=True)
        ),
    )


def _place(table: Table, source: Table, at: int | None) -> int | None:
    return None if at is None or source.names[at] not in table.names else table.names.index(source.names[at])


def _by_name(document: Document, table: Table) -> dict[int, Array]:
    """The numbers for each of the document's columns that the table has. Case and subscripts do not count."""
    places = {name: at for at, name in reversed(list(enumerate(table.names)))}
    places = {cells.gist(name): at for name, at in places.items()} | places
    found: dict[int, Array] = {}
    if len(set(document.column_names)) < len(document.column_names):  # names that repeat tell nothing
        return found
    for column, name in enumerate(document.column_names):
        stem, _, value = name.partition(features.EQUALS)
        if (at := places.get(name, places.get(cells.gist(name)))) is not None:
            if (numbers := features.amounts(table, at)) is not None:
                found[column] = numbers
        elif value and stem in places:
            found[column] = features.indicator(table.columns[places[stem]], value)
        elif table.sparse and name.isdecimal():
            found[column] = np.zeros(len(table.lines))
    return found


def _by_order(
    document: Document, table: Table, label: int | None, weights: int | None, notes: list[Note]
) -> dict[int, Array]:
    """The columns of numbers stand for those in use, or for all, if they are as many."""
    free = [at for at, column in enumerate(table.columns) if column.numeric and column.role is None]
    amounts = columns_for(table, Use.NUMBERS, Use.CONSTANT, without=(label, weights))
    target = [label] if document.target_column is not None and label is not None else []
    for columns in (document.chosen, tuple(range(len(document.column_names)))):
        for given in ([at for at in free if at not in (label, weights)] + target, amounts + target):
            theirs, ours = [table.names[at] for at in given], [document.column_names[at] for at in columns]
            crossed = {name for name, own in zip(theirs, ours, strict=False) if name != own} & set(ours)
            if given and len(given) == len(columns) and not crossed:
                if theirs[0] != unnamed(given[0]):
                    notes.append(Note(f"{listed(theirs)} were read as {listed(ours)}"))
                return {column: table.columns[at].numbers for column, at in zip(columns, given, strict=True)}
    needed = listed([document.column_names[column] for column in document.chosen])
    raise UserError(f"it needs the columns {needed}, but has {listed(table.names)}")


def _labels(
    document: Document, table: Table, label: int | None, default: int | None, notes: list[Note]
) -> tuple[Array, Array]:
    """Each row's class, or −1 if the document has no such class; and whether the row has a label at all."""
    count, known = len(table.lines), classes.class_labels(document)
    if not document.class_names:
        return np.zeros(count, int), np.ones(count, bool)
    if label is None and default is not None:
        return np.full(count, default), np.ones(count, bool)
    if label is None:
        raise UserError("it has no column of classes")
    written, merges = classes.labels_in(table, label, known)
    ordered = sorted_labels(set(written) - {""})
    places = {cells.gist(name): at for at, name in enumerate(known)} | {
        name: at for at, name in enumerate(known)
    }
    found = {name: places.get(name, places.get(cells.gist(name), places.get(REST, -1))) for name in ordered}
    unnamed_sides = document.classes == DEFAULT_CLASSES and -1 in found.values() and len(ordered) <= 2
    if unnamed_sides or (default is not None and len(known) == 2 and set(found.values()) == {-1}):
        positive, _ = classes.sides(ordered, None, None, classes.marked_positive(table, label, written))
        found = {name: int(name != positive) for name in ordered}
        notes += [
            Note(f'the label "{name}" was read as {document.classes[at]}') for name, at in found.items()
        ]
    if strange := [name for name in ordered if found[name] < 0]:
        rows = sum(name in strange for name in written)
        notes.append(Note(f"{rows:,} of its rows were left out, since there is no class {listed(strange)}"))
    notes += merges
    return np.array([found.get(name, -1) for name in written]), written != ""


def _scaled(
    document: Document, plain: Document, found: dict[int, Array], count: int, notes: list[Note]
) -> Array:
    X = np.full((count, len(document.column_names)), np.nan)
    for column, numbers in found.items():
        X[:, column] = numbers
    if (gaps := np.isnan(X)).any():
        lacking = listed([plain.column_names[column] for column in gaps.any(axis=0).nonzero()[0]])
        notes.append(Note(f"the mean stands in for values missing from columns not in use: {lacking}"))
        X = np.where(gaps, plain.X.sum(axis=0) / max(len(plain), 1), X)
    return (
        X
        if document.scaling is None or plain is document
        else (X - document.scaling[0]) / document.scaling[1]
    )


def _kernel_block(document: Document, table: Table, source: tuple[Table, Choice] | None) -> Array:
    """(rows, m): each row's kernel values with the first m rows of the document's matrix."""
    assert document.matrix is not None and document.rows is not None
    count = int(document.of_training(document.rows).max(initial=0)) + 1
    wanted: Sequence[str] = (
        [source[0].names[at] for at in source[1].features]
        if source
        else [names.kernel_column(at + 1) for at in range(count)]
    )
    # LIBSVM's test rows have no serial numbers, so they are read as plain features, from 1.
    by_name = {
        names.kernel_column(int(column.name)) if column.name.isdecimal() else column.name: column
        for column in table.columns
    }
    if missing := [name for name in wanted if name not in by_name]:
        raise UserError(f"it lacks {missing[0]}: each row needs its kernel value with every training point")
    return np.column_stack([by_name[name].numbers for name in wanted])


def _with_kernel_rows(document: Document, added: Document, block: Array) -> Document:
    assert document.matrix is not None and document.rows is not None
    matrix = features.extended_kernel(document.matrix, np.arange(block.shape[1]), block)
    rows = np.append(document.rows, np.arange(len(document.matrix), len(matrix)))[:, None]
    longer = edits.append(replace(document, matrix=None, rows=None), added)
    return checked(replace(longer, matrix=matrix, rows=rows))
