"""What each column is good for."""

from collections.abc import Collection
from enum import Enum, auto
from weakref import WeakKeyDictionary

import numpy as np

from svmgui.document.document import MAX_CLASSES
from svmgui.files.tables import cells, dates, names
from svmgui.files.tables.table import Column, Kind, Role, Table, unnamed
from svmgui.svm.kernels.graphs.notation import look_like_graphs

MAX_CATEGORIES = 100  # each becomes a column
_LONG = 20  # letters; few names are longer, and few sequences shorter
_SAMPLE = 50
_SHUFFLED = 15  # rows; fewer measurements could fill a range of whole numbers by chance


class Use(Enum):
    """What a column holds, as far as that decides whether it can be a feature or a label."""

    NUMBERS = auto()
    CONSTANT = auto()
    CATEGORIES = auto()
    TEXT = auto()  # sentences, sequences or graphs
    NAMES = auto()  # short texts that seldom repeat
    COUNTER = auto()
    ID = auto()
    DATE = auto()
    ASIDE = auto()  # the file gives it another role


_known: WeakKeyDictionary[Table, list[Use]] = WeakKeyDictionary()  # a wide table takes a second


def uses(table: Table) -> list[Use]:
    if table not in _known:
        # With few rows and columns, 1, 2, 3, 4 is likelier a typed coordinate than a counter.
        data = [column for column in table.columns if column.role in (None, Role.LABEL)]
        numeric = sum(column.numeric for column in data[:-1])
        spare = len(table.lines) >= 10 or numeric > 2
        _known[table] = [_use(column, at, spare) for at, column in enumerate(table.columns)]
    return _known[table]


def columns_for(table: Table, *wanted: Use, without: Collection[int | None] = ()) -> list[int]:
    taken = set(without)
    return [at for at, use in enumerate(uses(table)) if use in wanted and at not in taken]


def naming_columns(table: Table, without: Collection[int | None]) -> list[int]:
    """The columns that could name the points. Those called a name come first."""
    called = [
        at
        for at in columns_for(table, Use.NAMES, Use.TEXT, without=without)
        if names.NAME.fullmatch(table.names[at])
    ]
    found = dict.fromkeys(called + columns_for(table, Use.NAMES, without=without))
    return [at for at in found if not mostly_empty(table.columns[at])]


def mostly_empty(column: Column) -> bool:
    if column.numeric:
        filled = column.tally[1].sum()
    else:
        few = len(column.counts) <= MAX_CLASSES  # among a few codes, NA can be one of them
        filled = sum(count for name, count in column.counts.items() if few or not cells.is_missing(name))
    return bool(2 * filled <= len(column.numbers))


def holds_graphs(column: Column) -> bool:
    """Whether its cells are molecules or trees."""
    sample = [column.text(row) for row in range(0, len(column.numbers), 1 + len(column.numbers) // _SAMPLE)]
    return look_like_graphs(sample, called_smiles=bool(names.SMILES.fullmatch(column.name)))


def _use(column: Column, at: int, spare: bool) -> Use:
    if column.role not in (None, Role.LABEL):
        return Use.ASIDE
    if column.kind is Kind.DATE:
        return Use.DATE
    if column.kind is Kind.CONTINUOUS and column.numeric:
        return Use.NUMBERS
    is_id = column.role is None and bool(names.ID.fullmatch(column.name))
    if column.numeric and column.kind is None:
        return _use_of_numbers(column, at, spare, is_id)
    sample = [column.text(row) for row in range(0, len(column.numbers), 1 + len(column.numbers) // _SAMPLE)]
    sample = [text for text in sample if text] or [""]
    if is_id:
        return Use.ID
    if column.kind is Kind.NOMINAL:
        return Use.CATEGORIES
    if 2 * sum(map(dates.is_date, sample)) > len(sample):
        return Use.DATE
    repeats = len(column.counts) <= min(MAX_CATEGORIES, max(3, 2 * len(column.numbers) // 3))
    long = sum(map(len, sample)) >= _LONG * len(sample) or 2 * sum(map(cells.is_prose, sample)) > len(sample)
    if names.TEXT.fullmatch(column.name) or column.kind is Kind.TEXT or long:
        return Use.TEXT
    if repeats:
        return Use.CATEGORIES
    return Use.TEXT if holds_graphs(column) else Use.NAMES


def _use_of_numbers(column: Column, at: int, spare: bool, is_id: bool) -> Use:
    values = column.numbers[np.isfinite(column.numbers)]
    if names.DATE.fullmatch(column.name):
        return Use.DATE
    if (
        len(values) >= 4
        and values[0].is_integer()
        and column.role is None
        and not names.COORDINATE.fullmatch(column.name)
    ):
        steady = values[-1] > values[0] and (np.diff(values) == 1).mean() > 0.9
        if steady and (is_id or (spare and (at == 0 or values[0] in (0, 1)))):
            return Use.COUNTER
        distinct = len(column.values)
        serials = column.name == unnamed(0) and values.min() > 10_000 and distinct > 0.9 * len(values)
        shuffled = _SHUFFLED <= len(values) == distinct == np.ptp(values) + 1
        is_id = is_id or (at == 0 and spare and bool(serials or shuffled))
    if is_id and column.whole:
        return Use.ID
    return Use.NUMBERS if values.min() < values.max() else Use.CONSTANT
