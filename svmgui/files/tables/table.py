"""What every reader produces: named columns, and the line that each row came from."""

import math
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from svmgui.document.document import MAX_CELLS, MAX_CLASSES
from svmgui.errors import UserError
from svmgui.files.tables import cells
from svmgui.svm.arrays import Array

MAX_ROWS = 1_000_000
MAX_COLUMNS = 60_000  # the probes of a gene chip
_FEW_COLUMNS = 2_000  # up to here, a sparse file's unused columns cost little, and w keeps its numbering
_CODE = re.compile(r"^(0\d+|\+\d+|\d{16,})$", re.MULTILINE)  # digits that a number does not give back


def check_size(rows: int, columns: int) -> None:
    limits = (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    )
    for count, limit, what in limits:
        if count > limit:
            raise UserError(f"the table has more than the limit of {limit:,} {what}")


def kept_indices(rows: int, every: range, used: Iterable[int]) -> list[int]:
    """The columns of a sparse file that become the table's: of very many, only those in use."""
    few = every.stop - every.start <= min(_FEW_COLUMNS, MAX_CELLS // max(rows, 1))
    kept = list(every) if few else sorted(set(used))
    check_size(rows, len(kept))
    return kept


class Note(NamedTuple):
    """Something assumed or left out, and the option that changes it."""

    text: str
    option: str = ""

    def __str__(self) -> str:
        return f"{self.text} ({self.option})" if self.option else self.text


SAMPLES_AS_COLUMNS = Note(
    "each row was read as a sample, but the samples could be the columns", "--transpose"
)


class Role(Enum):
    """The purpose that a file states for a column."""

    LABEL = auto()
    WEIGHT = auto()
    TEST = auto()  # 1 marks a test point
    SIGN = auto()  # the ±1 that our own CSV adds when the names of two classes do not tell which is +1
    NAME = auto()
    ASIDE = auto()  # row names, results and whatever else is no feature


class Kind(Enum):
    """The type that a file states for a column."""

    CONTINUOUS = auto()
    NOMINAL = auto()  # its values are names as they stand, so only an empty cell is missing
    TEXT = auto()
    DATE = auto()


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a table: its cells as numbers and, where needed, as texts."""

    name: str
    numbers: Array  # (rows,), NaN where a cell is not a number
    texts: Sequence[str] | None = None  # kept only if some cell is not a number, or the kind is stated
    role: Role | None = None  # the role and the kind are None unless the file states them
    kind: Kind | None = None
    codes: Sequence[str] | None = None  # in place of `texts`, if all cells are numbers but some are like 007

    @classmethod
    def of_text(
        cls,
        name: str,
        texts: Sequence[str],
        decimal: str = ".",
        role: Role | None = None,
        kind: Kind | None = None,
    ) -> "Column":
        numbers = cells.numbers(texts, decimal)
        if kind or np.isnan(numbers).any():
            return cls(name, numbers, texts, role, kind)
        coded = (numbers == numbers.round()).all() and _CODE.search("\n".join(texts))
        return cls(name, numbers, None, role, kind, texts if coded else None)

    @cached_property
    def numeric(self) -> bool:
        """Whether most of what it holds are numbers."""
        if self.kind is Kind.TEXT:
            return False
        others = np.isnan(self.numbers).nonzero()[0].tolist()
        count = len(self.numbers) - len(others)
        if self.texts is None or count == 0:
            return count > 0
        words = sum(not cells.is_missing(self.texts[row]) for row in others)
        grades = words > max(2, count / 10) and len(self.values) <= MAX_CLASSES  # such as 2, 4 and "more"
        return count > words and not grades

    def text(self, row: int) -> str:
        """The cell as it was written."""
        if self.texts is not None:
            return cells.unescaped(self.texts[row])
        return cells.label_of(value) if math.isfinite(value := float(self.numbers[row])) else ""

    def verbatim(self, row: int) -> str:
        """Like `text`, but an ID or a postcode keeps all its digits."""
        return self.text(row) if self.codes is None else self.codes[row]

    @cached_property
    def written(self) -> Array:
        """(rows,) each cell as a name, with 1, +1 and 1.0 alike."""
        if self.kind is Kind.TEXT:
            return np.array([self.text(row) for row in range(len(self.numbers))], object)
        values, places = np.unique(self.numbers, return_inverse=True)
        names = np.array([cells.label_of(value) for value in values.tolist()], object)[places]
        for row in np.isnan(self.numbers).nonzero()[0].tolist():
            names[row] = self.text(row)
        return names

    @cached_property
    def blanks(self) -> frozenset[str]:
        """The names in `written` that stand for a missing value."""
        counts = Counter(self.written)
        marks = set() if self.kind is Kind.NOMINAL else set(filter(cells.is_missing, counts))
        names = set(counts) - marks
        return frozenset({"", *(mark for mark in marks if not _is_name(mark, names, counts))})

    @cached_property
    def counts(self) -> dict[str, int]:
        """How often each name occurs."""
        return {name: count for name, count in Counter(self.written).items() if name not in self.blanks}

    @cached_property
    def tally(self) -> tuple[Array, Array]:
        """The distinct numbers, sorted, and how often each occurs."""
        return np.unique(self.numbers[np.isfinite(self.numbers)], return_counts=True)

    @property
    def values(self) -> Array:
        return self.tally[0]

    @cached_property
    def whole(self) -> bool:
        return bool((self.values == self.values.round()).all())


def _is_name(mark: str, names: set[str], counts: Counter[str]) -> bool:
    """Whether what usually marks a missing value is a class here: - beside +, or NA beside EU and AS."""
    if mark in ("-", "–", "--"):
        return mark.replace("–", "-").replace("-", "+") in names
    if not mark.isalpha() or mark.lower() == "nan" or not names or any(map(cells.is_number, names)):
        return False
    codes = mark == "NA" and all(name.isupper() and len(name) > 1 for name in names)
    as_common = 4 * counts[mark] * len(names) >= sum(counts[name] for name in names)
    return as_common and (len(names) == 1 or (codes and not names & {"YES", "TRUE"}))


@dataclass(frozen=True)
class Layout:
    """What the user says of a file. None is to be guessed."""

    encoding: str | None = None
    transposed: bool = False
    header: bool | None = None
    texts: bool = False  # texts are expected, so even a few lines of words are a table


GUESSED = Layout()


@dataclass(frozen=True, eq=False)
class Table:
    """The columns of a file, before any is chosen as a feature or a label."""

    columns: tuple[Column, ...]
    lines: Array  # (rows,), from 1
    notes: tuple[Note, ...] = ()
    unfinished: bool = False  # the last line has no line end, so it may be cut short
    sparse: bool = False  # a column that is not here is all zeros
    may_be_transposed: bool = False  # one of its rows looks like labels
    layout: Layout = GUESSED  # how it was asked to be read

    def __post_init__(self) -> None:
        if not len(self.lines):
            raise UserError("there are no rows of data")

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def flagged(self) -> bool:
        """Whether its header states that all its data are continuous, or texts."""
        kinds = {column.kind for column in self.columns if column.role is None}
        return kinds <= {Kind.CONTINUOUS, Kind.TEXT}

    def argument(self, at: int) -> str:
        """How the command line names a column."""
        return str(at + 1) if self.names[at] == unnamed(at) else shlex.quote(self.names[at])

    def having(self, role: Role) -> list[int]:
        return [at for at, column in enumerate(self.columns) if column.role is role]


def unnamed(position: int) -> str:
    return f"column {position + 1}"


def listed(names: Sequence[str]) -> str:
    return ", ".join(name[:40] for name in names[:12]) + (
        f", … ({len(names):,} in all)" if len(names) > 12 else ""
    )
