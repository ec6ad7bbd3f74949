"""The ways to read a table, as one scored list: which task, and which column is its label."""

import re
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from svmgui.document.document import MAX_CLASSES
from svmgui.errors import UserError
from svmgui.files.tables import names
from svmgui.files.tables.columns import Use, columns_for, mostly_empty, uses
from svmgui.files.tables.table import SAMPLES_AS_COLUMNS, Column, Kind, Note, Role, Table, listed
from svmgui.svm.tasks.classification import CLASSIFICATION
from svmgui.svm.tasks.outlier_detection import OUTLIER_DETECTION
from svmgui.svm.tasks.regression import REGRESSION
from svmgui.svm.tasks.task import Task

_MAX_LABELS = 50  # a column with more values is no guess for the classes
_FEW_CLASSES = 6
# A reading's score is a sum of points.
_STATED = 200  # for a label that the file or the user states
_NAMED = 100  # for a label whose name says that it is one
_SOUND = 45  # from here up, a reading is more than a last resort
_DOUBT = 10  # a reading this close to the best is named in a note
_LAST, _FIRST, _BETWEEN = range(3)
# For each task that has a label: the points for the label's place, and what a message calls it.
_BY_PLACE: dict[Task, tuple[int, int, int]] = {CLASSIFICATION: (60, 57, 30), REGRESSION: (40, 26, 10)}
_MISSING_LABEL = {CLASSIFICATION: "a class label", REGRESSION: "a target"}
_LABEL_ROLE = {CLASSIFICATION: "the class", REGRESSION: "the target of a regression"}
_CANDIDATES = (Use.NUMBERS, Use.CONSTANT, Use.CATEGORIES, Use.TEXT, Use.NAMES)
Clues = list[tuple[int, bool]]  # points, and whether they apply


class Reading(NamedTuple):
    """One way to read a table: a task and its label column, with a score for how likely it is meant."""

    score: float
    task: Task
    label: int | None


def readings(table: Table, features: tuple[int, ...] = (), label: int | None = None) -> list[Reading]:
    """The best first. Columns that are given as `features` are no labels."""
    stated = table.having(Role.LABEL) if label is None else [label]
    varying = [at for at in columns_for(table, Use.NUMBERS, Use.CATEGORIES) if _is_varied(table.columns[at])]
    numbers = [at for at in varying if table.columns[at].numeric]
    first, last = min(varying, default=0), max(varying, default=0)
    candidates = columns_for(table, *_CANDIDATES, without=features) if len(table.columns) > 1 else []
    y_is_target = not any(name.lower() in ("x", "z") for name in table.names)
    groupings = {at for at in stated or candidates if _can_be_classes(table.columns[at], bool(stated))}
    compared = {} if stated else _compared_clues(table, groupings, varying)
    found = [Reading(_total(_unlabelled_clues(table, numbers)), OUTLIER_DETECTION, None)]
    for at in stated or candidates:
        column = table.columns[at]
        place = _LAST if stated else _place(at, first, last)
        is_y = y_is_target and column.name.lower() == "y"
        options: dict[Task, tuple[bool, Clues]] = {}  # whether its name suits the task, and other clues
        if at in groupings:
            clues = _class_clues(column, uses(table)[at], place, len(numbers), len(groupings) > 1)
            clues += compared.get(at, [])
            options[CLASSIFICATION] = is_y or bool(names.LABEL.fullmatch(column.name)), clues
        if _can_be_amounts(column):
            inner_y = is_y and place == _BETWEEN  # a target, or a coordinate before the class
            named = (is_y and not inner_y) or bool(names.TARGET.fullmatch(column.name))
            options[REGRESSION] = named, [*_amount_clues(column), (+45, inner_y)]
        for task, (named, clues) in options.items():
            score: float = _BY_PLACE[task][place]
            if stated:
                score += _STATED
            elif named:  # a name also makes up for most of a wrong place
                score += _NAMED
                score += 0.8 * (_BY_PLACE[task][_LAST] - _BY_PLACE[task][place])
            found.append(Reading(score + _total(clues), task, at))
    return sorted(found, key=lambda reading: (reading.score, reading.label or 0), reverse=True)


def _place(at: int, first: int, last: int) -> int:
    if at >= last:
        return _LAST
    return _FIRST if at <= first else _BETWEEN


def _total(clues: Clues) -> int:
    return sum(points for points, holds in clues if holds)


def _count(column: Column) -> int:
    return len(column.values if column.numeric else column.counts)


def _is_varied(column: Column) -> bool:
    """Whether it counts for the first and last place. Occasional remarks do not."""
    return _count(column) > 1 and (column.numeric or not mostly_empty(column))


def _numbers_groups(column: Column) -> bool:
    """0, 1, 2… or 1, 2, 3…, each about as often."""
    values, counts = column.tally
    return bool(values[0] in (0, 1) and (np.diff(values) == 1).all() and 4 * counts.min() >= counts.mean())


def _can_be_classes(column: Column, stated: bool) -> bool:
    rows, count = len(column.numbers), _count(column)
    if not count or (stated and column.kind is Kind.CONTINUOUS):
        return False
    called = column.kind is Kind.NOMINAL or bool(names.CLASS.fullmatch(column.name))
    if column.kind is Kind.NOMINAL or not column.numeric:
        return stated or (count <= _MAX_LABELS and (called or count <= max(3, 2 * rows // 3)))
    if count > MAX_CLASSES:
        codes = count <= _MAX_LABELS and (called or (stated and column.values[0] in (0, 1)))
        return 2 * count <= rows and column.whole and (codes or _numbers_groups(column))
    repeats = count <= max(3, rows // 2) or (called and count < rows)
    return count <= 2 or (repeats and (column.whole or (called and 2 * count <= rows)))


def _class_clues(column: Column, use: Use, place: int, numeric_columns: int, rivalled: bool) -> Clues:
    count = _count(column)
    numeric = column.numeric
    free = column.role is not Role.LABEL
    inner_words = not numeric and place == _BETWEEN and not names.LABEL.fullmatch(column.name)
    trait = place != _LAST and bool(names.TRAIT.fullmatch(column.name))
    counts = numeric and count > MAX_CLASSES and not _numbers_groups(column)
    event = not inner_words and 1 < count <= 3 and bool(names.EVENT.fullmatch(column.name))
    group = numeric and (place == _LAST or count == 2) and bool(names.WEAK_GROUP.fullmatch(column.name))
    return [
        (+20, event or (group and 1 < count <= MAX_CLASSES)),
        (-30, free and mostly_empty(column)),
        (+18, inner_words),  # they stand out wherever they are; a 0/1 flag does not
        (+2, inner_words and count == 2),
        (-5, numeric and count > 3),
        (-12, numeric and place == _FIRST and len(column.numbers) < 10),  # in so few rows, any number repeats
        (-15, use is Use.TEXT),
        (-15, numeric and free and numeric_columns == 2),  # it would leave one coordinate
        (-24, count == 1),
        (-25, numeric and free and 2 < count == len(column.numbers)),
        (-9, trait),
        (-16, trait and (rivalled or count > 2)),
        (-12, counts and not (free and names.CLASS.fullmatch(column.name))),
        (-40, numeric and 1900 <= column.values[0] <= 2100),  # years
    ]


def _compared_clues(table: Table, groupings: set[int], varying: list[int]) -> dict[int, Clues]:
    """Clues for each flag, a column of two numbers such as 0 and 1, from the other possible labels."""
    rivals = {at for at in groupings.intersection(varying) if not names.TRAIT.fullmatch(table.names[at])}
    flags = {at for at in rivals if table.columns[at].numeric and _count(table.columns[at]) == 2}
    if not flags:
        return {}
    first, last = varying[0], varying[-1]
    words = [
        at for at in rivals if not table.columns[at].numeric and _count(table.columns[at]) <= MAX_CLASSES
    ]
    # Several columns of words between the others are features, and words in the last place win as it is.
    alone = len(words) == 1 and _count(table.columns[words[0]]) <= _FEW_CLASSES
    words_win = last not in words and (alone or first in words)
    closing = set(takewhile(flags.__contains__, reversed(varying)))
    return {
        at: [
            (-13, words_win and at in closing),
            (-10, words_win and at == first),
            (+20, at in closing and at != last),  # of a row of flags at the end, any could be the label
            (+15, len(rivals) == 1 and at in varying[1:-2]),  # alone, and well among the measurements
        ]
        for at in flags
        if not names.LABEL.fullmatch(table.names[at])
    }


def _can_be_amounts(column: Column) -> bool:
    return (
        column.numeric
        and column.kind is not Kind.NOMINAL
        and (len(column.values) > 2 or column.kind is Kind.CONTINUOUS)
    )


def _amount_clues(column: Column) -> Clues:
    count = len(column.values)
    many = count > MAX_CLASSES or 2 * count > len(column.numbers) > 7
    few = 3 < count <= min(_MAX_LABELS, len(column.numbers) // 2) and column.whole
    return [
        (+24, many and bool(names.AMOUNT.fullmatch(column.name))),
        (+8, few and not _numbers_groups(column)),  # grades and counts, such as a wine's quality
        (-40, count <= MAX_CLASSES and column.role is None and bool(names.CLASS.fullmatch(column.name))),
    ]


def _unlabelled_clues(table: Table, numbers: list[int]) -> Clues:
    stems = {re.sub(r"[\d₁₂]+", "", table.names[at]) for at in numbers}
    timed = len(numbers) == 1 and bool(columns_for(table, Use.DATE, Use.COUNTER))
    alike = len(stems) == 1 and stems != {"column "} and not columns_for(table, Use.CATEGORIES, Use.TEXT)
    rises = len(table.lines) > 4 and any(
        not (np.diff(table.columns[at].numbers) < 0).any() for at in numbers[:-1][:3]
    )
    return [
        (+30, True),
        (+15, alike and not timed),  # x1, x2, x3 single out no column
        (-10, rises or timed),  # such a column is an input, so something depends on it
        (_STATED, table.flagged),  # the flags would have marked a label
    ]


def task_for_label(label: int | None, task: Task | None) -> Task | None:
    """The task, once the label is settled. With no label, the only one left is to find outliers."""
    return OUTLIER_DETECTION if label is None else task


def guess_reading(
    table: Table,
    task: Task | None = None,
    label: int | None = None,
    features: tuple[int, ...] = (),
    names_a_class: bool = False,
) -> tuple[Reading, list[Note]]:
    """The best reading that agrees with what is given, and a note for each one that is nearly as good."""
    if task is None and names_a_class:
        task = CLASSIFICATION
    stated = table.having(Role.LABEL) if label is None else [label]
    if len(stated) > 1:
        several = f"several labels a row ({listed([table.names[at] for at in stated])})"
        raise UserError(f"it has {several}, and a point can have only one; pick it with --label")
    ranked = readings(table, features, label)
    if task is OUTLIER_DETECTION:
        return _as_outliers(table, ranked[0], label, features)
    ranked = [each for each in ranked if task in (None, each.task) and (not stated or each.label in stated)]
    if not ranked and stated:
        return Reading(_STATED, task or CLASSIFICATION, stated[0]), []
    if not ranked:
        what = _MISSING_LABEL[task or CLASSIFICATION]
        raise UserError(f"no column looks like {what}, so name one with --label: {listed(table.names)}")
    best = ranked[0]
    notes = _doubts(table, best, [other for other in ranked[1:] if other.score >= best.score - _DOUBT])
    # Among very many columns of numbers, one looks like classes by chance.
    wide = len(table.columns) > max(8, 2 * len(table.lines))
    by_chance = (
        len(table.columns) > len(table.lines) + 2
        and best.label is not None
        and table.columns[best.label].numeric
        and not names.WEAK_GROUP.fullmatch(table.names[best.label])
    )
    sound = best.score >= (_NAMED if by_chance else _SOUND) and (best.label is not None or table.flagged)
    if not sound and (table.may_be_transposed or wide) and not table.layout.transposed:
        notes.insert(0, SAMPLES_AS_COLUMNS)
    return best, notes


def _as_outliers(
    table: Table, best: Reading, label: int | None, features: tuple[int, ...]
) -> tuple[Reading, list[Note]]:
    """A column that is surely a label is kept out of the features."""
    sure = best.score >= (_SOUND if best.task is CLASSIFICATION else _NAMED)
    if label is not None or best.label is None or best.label in features or not sure:
        return Reading(_STATED, OUTLIER_DETECTION, label), []
    note = Note(
        f'"{table.names[best.label]}" was read as a label, which outliers do not use', "--features A,B"
    )
    return best._replace(task=OUTLIER_DETECTION), [note]


def _doubts(table: Table, best: Reading, rivals: list[Reading]) -> list[Note]:
    """A note for each of the two nearest rivals, and one for all further columns of classes."""
    notes = [_doubt(table, best, other, other is rivals[0]) for other in rivals[:2]]
    further = sorted(
        other.label for other in rivals[2:] if other.task is CLASSIFICATION and other.label is not None
    )
    if further:
        columns = listed([f'"{table.names[at]}"' for at in further])
        notes.append(Note(f"the class could also be in {columns}", f"--label {table.argument(further[0])}"))
    return notes


def _doubt(table: Table, best: Reading, other: Reading, first: bool) -> Note:
    def phrase(reading: Reading) -> str:
        if reading.label is None:
            return "no label, to find outliers"
        return f'"{table.names[reading.label]}" as {_LABEL_ROLE[reading.task]}'

    options = []
    if other.label is not None and other.label != best.label:
        options.append(f"--label {table.argument(other.label)}")
    if other.task is not best.task:
        options.append(f"--task {other.task}")
    opening = f"it was read with {phrase(best)}, but could" if first else "it could also"
    return Note(f"{opening} be read with {phrase(other)}", " ".join(options))
