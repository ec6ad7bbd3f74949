"""Which column holds the class, and which are features."""

import re

import numpy as np

from svmgui.files.tables.table import Column, Table

LABEL_NAME = re.compile(
    r"(.*[ _.])?(class(es)?|labels?|target|species|diagnosis|outcome|category|variety|response|survived)"
    r"([ _.]\w+)?",
    re.IGNORECASE,
)
_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _.-].*|index|idx|row[ _.]?(names?|number)?|no\.?|nr\.?|#|unnamed: ?\d+"
    r"|(serial|sample|case|obs|record)[ _.]?(no\.?|number|code number))|.*[a-z](Id|ID)"
)
RESULT_COLUMNS = ("alpha", "xi", "f(x)", "role")
SIGN_COLUMN = "sign"
MOST_CLASSES = 50


def sign_column(table: Table) -> int | None:
    """The ±1 that our own CSV puts after the class when its names do not tell which is +1."""
    ours = table.names[2:4] == ["class", SIGN_COLUMN]
    return 3 if ours and np.isin(table.columns[3].numbers, (-1, 1)).all() else None


def data_columns(table: Table) -> list[int]:
    """Every column but the results that our own CSV adds."""
    with_results = tuple(table.names[-len(RESULT_COLUMNS) :]) == RESULT_COLUMNS
    count = len(table.columns) - len(RESULT_COLUMNS) * with_results
    signs = sign_column(table)
    return [at for at in range(count) if at != signs]


def _has_our_layout(table: Table) -> bool:
    return table.names[2:3] == ["class"] and len(data_columns(table)) == 3


def _class_count(column: Column) -> int | None:
    """How many classes it would give; None if it cannot be a label."""
    if not column.numeric:
        count = len(set(column.labels) - {""})
        return count if 0 < count <= MOST_CLASSES else None
    values = np.unique(column.numbers[np.isfinite(column.numbers)])
    whole = len(values) <= 2 or (values == values.round()).all()
    return len(values) if whole and len(values) <= MOST_CLASSES else None


def guess_label(table: Table, features: tuple[int, ...] = ()) -> int | None:
    if table.label is not None:
        return table.label
    usable = data_columns(table)
    if _has_our_layout(table):
        return 2
    counts = {at: count for at in usable if at not in features and (count := _class_count(table.columns[at]))}
    first = next((at for at in usable if not _is_id(table, at, spare=len(usable) > 3)), 0)

    def merit(at: int) -> tuple[bool | int, ...]:
        column, count = table.columns[at], counts[at]
        years = column.numeric and np.nanmin(column.numbers) >= 1900 and np.nanmax(column.numbers) <= 2100
        repeats = count <= max(2, len(table.lines) // 2)
        named = bool(LABEL_NAME.fullmatch(column.name)) or (column.name.lower() == "y" and "x" not in lowered)
        few = count <= 3 or not column.numeric
        at_an_end = at in (first, usable[-1])
        leaves_a_plane = numeric - column.numeric >= 2
        return (
            named and (repeats or few),
            leaves_a_plane,
            repeats and not years,
            count > 1,
            at_an_end,
            few,
            named,
            at,
        )

    numeric = sum(table.columns[at].numeric for at in usable)
    lowered = [name.lower() for name in table.names]
    return max(counts, key=merit, default=None)


def feature_columns(table: Table, label: int | None) -> list[int]:
    """The columns of numbers, without row names and IDs."""
    numeric = [at for at in data_columns(table) if at != label and table.columns[at].numeric]
    stated = [at for at in numeric if table.columns[at].is_feature] or numeric
    return [at for at in stated if not _is_id(table, at, spare=len(stated) > 2)]


def first_two_features(table: Table, label: int) -> tuple[int, ...]:
    """A constant column is taken only for want of another."""
    features = feature_columns(table, label)
    varies = {at: np.nanmin(numbers := table.columns[at].numbers) < np.nanmax(numbers) for at in features}
    return tuple(sorted(sorted(features, key=lambda at: not varies[at])[:2]))


def _is_id(table: Table, at: int, spare: bool) -> bool:
    """By its name; or, if the other columns can `spare` it, as a first column that numbers the rows."""
    column = table.columns[at]
    if _ID_NAME.fullmatch(column.name) and not _has_our_layout(table):
        return True
    if at or not spare or table.label is not None:
        return False
    if not column.numeric:
        return len(set(column.labels)) == len(table.lines)
    values = column.numbers[np.isfinite(column.numbers)]
    if len(values) < 4 or (values != values.round()).any():
        return False
    serials = (
        column.name.startswith("column ") and values.min() > 1000 and len(set(values)) > 0.9 * len(values)
    )
    return bool(serials or (np.diff(values) == 1).mean() > 0.9)
