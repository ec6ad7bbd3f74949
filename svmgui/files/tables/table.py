"""What every reader produces: named columns, and the line that each row came from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.files.tables import cells
from svmgui.svm.arrays import Array

MOST_ROWS = 1_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 8_000_000


def check_size(rows: int, columns: int) -> None:
    limits = (
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (rows * columns, MOST_CELLS, "cells"),
    )
    for count, limit, what in limits:
        if count > limit:
            raise ValueError(f"the table has more than the limit of {limit:,} {what}")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Array  # NaN where a cell is not a number
    texts: Sequence[str] | None = None  # kept only if some cell is not a number
    is_feature: bool = True  # False if the file says that it is not

    @classmethod
    def of_text(
        cls, name: str, texts: Sequence[str], decimal: str = ".", is_feature: bool = True
    ) -> "Column":
        values = {text: cells.number(text, decimal) for text in set(texts)}
        numbers = np.fromiter(map(values.__getitem__, texts), float, len(texts))
        return cls(name, numbers, texts if np.isnan(numbers).any() else None, is_feature)

    @cached_property
    def numeric(self) -> bool:
        """Whether most of what it holds are numbers."""
        count = int(np.isfinite(self.numbers).sum())
        if self.texts is None or count == 0:
            return count > 0
        others = np.isnan(self.numbers).nonzero()[0].tolist()
        return count > sum(not cells.is_missing(self.texts[row]) for row in others)

    def label(self, row: int) -> str:
        """The cell as a class label; empty if it is missing."""
        if math.isfinite(value := float(self.numbers[row])):
            return cells.label_of(value)
        text = self.texts[row] if self.texts else ""
        missing = cells.is_missing(text) and not (text == "-" and self._has_plus)
        return "" if missing else cells.unescaped(text)

    @cached_property
    def _has_plus(self) -> bool:
        return "+" in (self.texts or ())

    @cached_property
    def labels(self) -> Array:
        return np.array([self.label(row) for row in range(len(self.numbers))], object)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Array  # (rows,), from 1
    label: int | None = None  # the class column, if the file says which it is
    unfinished: bool = False  # the last line has no line end, so it may be cut short
    notes: tuple[str, ...] = ()  # what was assumed, for the user to check

    def __post_init__(self) -> None:
        if not len(self.lines):
            raise ValueError("there are no rows of data")

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]


def unnamed(position: int) -> str:
    return f"column {position + 1}"
