"""The table's columns for a document and its solution: what each shows, and how it is edited."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from svmgui.document import edits
from svmgui.document.document import DEFAULT_CLASSES, Document
from svmgui.document.solution import Solution
from svmgui.document.typed_numbers import typed_number
from svmgui.errors import UserError
from svmgui.scene.drawing.symbols import GLYPHS
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.text.features import column_titles, feature_symbols, target_symbol
from svmgui.scene.text.fractions import written
from svmgui.scene.text.words import number, shortened, tidy
from svmgui.scene.views.summary import exact_numbers
from svmgui.svm.arrays import Array

_MAX_LEADING = 3  # more features than this come after the results, which must stay in sight
_MAX_FEATURES = 200  # Qt lays out every column at each change
_TEXT_LETTERS, _NAME_LETTERS = 60, 12


@dataclass(frozen=True, eq=False)
class Column:
    """One column of the table: its values, and how they are written and edited."""

    heading: str
    tip: str
    values: Array  # (n,), by which it sorts
    write: Callable[[Any], str]
    edit: Callable[[Document, Array, str], Document] | None = None
    typed: Callable[[Any], str] = lambda value: repr(value).removesuffix(".0")  # what the editor starts with
    widest: str = ""  # a column without one shares the spare room
    share: float = 1.0
    wordy: bool = False  # aligned to the left
    tinted: bool = False  # in its class's colour
    entered: bool = False  # Tab stops here when a row is typed
    sorts_first: bool = False  # until the user picks another, the rows are sorted by this one


def columns_of(document: Document, solution: Solution | None, fractions: bool, weights: bool) -> list[Column]:
    """The first is the point's number. Without a solution, the results' columns are blank."""
    count = len(document)
    number_column = Column(
        "#",
        "The point's number; double-click to give it a name",
        np.arange(count),
        lambda point: shortened(document.point_name(point), _NAME_LETTERS),
        lambda document, points, text: edits.name_points(document, points, text.strip()),
        document.point_name,
        "0" * max(len(str(count)), 2 if document.names is None else _longest_name(document)),
        tinted=True,
    )
    data = _data(document)
    own = [_class(document)] if document.class_names else []
    own += [_weight(document)] if weights or document.weights is not None else []
    results = _results(document, solution, fractions)
    if len(data) > _MAX_LEADING:
        return [number_column, *own, *results, *data]
    return [number_column, *data, *own, *results]


def _longest_name(document: Document) -> int:
    """In letters, among the first points; a longer name further down is written smaller."""
    lengths = (len(document.point_name(point)) for point in range(min(len(document), 200)))
    return min(max([2, *lengths]), _NAME_LETTERS)


def _data(document: Document) -> list[Column]:
    def place(column: int, document: Document, points: Array, text: str) -> Document:
        return edits.place(document, points, typed_number(text), [column])

    few, columns = len(document.chosen) <= _MAX_LEADING, []
    if document.texts is not None:
        write = partial(shortened, most=_TEXT_LETTERS)
        columns.append(
            Column(
                "Text",
                "Double-click to edit",
                document.texts,
                write,
                edits.retype,
                str,
                share=3.0,
                wordy=True,
                entered=True,
            )
        )
    symbols = feature_symbols(document) if few else []  # as in f(x) in the result
    for at, column in enumerate(document.chosen[:_MAX_FEATURES]):
        name = column_titles(document)[column]
        if column == document.target_column:
            heading = target_symbol(document)
        else:
            heading = symbols[at] if few else shortened(name)
        columns.append(
            Column(
                heading,
                f"{name}; double-click to edit",
                document.X[:, column],
                partial(_coordinate, abs(document.X[:100, column]).max(initial=0) >= 1),
                partial(place, column),
                widest="" if few else max("0" * 10, heading, key=len),
                entered=True,
            )
        )
    return columns


def _coordinate(beside_units: bool, value: float) -> str:
    """Beside numbers above 1, a small one needs no more decimals than they have, unless it was typed so."""
    if beside_units and abs(value) < 1 and value != round(value, 4):
        return f"{value:.2f}".replace("-", "−")
    return number(value, 3)


def _class(document: Document) -> Column:
    names = [f"{glyph} {shortened(name)}" for glyph, name in zip(GLYPHS, document.classes, strict=False)]
    spellings = list(document.classes)
    if len(names) == 2:
        names = [f"{glyph} {sign}" for glyph, sign in zip(GLYPHS, DEFAULT_CLASSES, strict=False)]
        spellings = spellings if {"1", "-1", "+1"} & set(spellings) - {spellings[0]} else ["1", "-1"]
    return Column(
        "y",
        "The class; double-click and type " + ("1 or -1" if len(names) == 2 else "its name or its number"),
        document.labels,
        names.__getitem__,
        lambda document, points, text: edits.relabel(
            document, points, _label(text.strip(), document.classes)
        ),
        spellings.__getitem__,
        max(names, key=len),
        wordy=len(names) > 2,
        tinted=True,
        entered=True,
    )


def _label(text: str, classes: tuple[str, ...]) -> int:
    if len(classes) == 2:
        others = dict.fromkeys(("1", "+1", "+"), 0) | dict.fromkeys(("-1", "−1", "-", "−"), 1)
    else:
        others = {str(label + 1): label for label in range(len(classes))}
    labels = others | {name.lower(): label for label, name in enumerate(classes)}
    if text in classes or text.lower() in labels:
        return classes.index(text) if text in classes else labels[text.lower()]
    choices = "1 or -1" if len(classes) == 2 else f"one of {', '.join(map(shortened, classes))}"
    raise UserError(f"the class must be {choices}")


def _weight(document: Document) -> Column:
    return Column(
        "Point\nweight",
        "The weight: 2 doubles the price of the point's slack, and 0 leaves it out; double-click to edit",
        document.point_weights,
        partial(number, digits=3),
        lambda document, points, text: edits.weigh(document, points, typed_number(text)),
        widest="weight",
    )


def _aligned(value: float | Fraction, noisy: bool = True) -> str:
    if not isinstance(value, float):
        return written(value, 3)
    value = tidy(value) if noisy else value
    if value == 0 or 0.001 <= abs(value) < 100:
        return f"{value:.3f}".replace("-", "−")  # so that the digits line up
    return "" if np.isnan(value) else number(value, 3)


def _results(document: Document, solution: Solution | None, fractions: bool) -> list[Column]:
    task, painter = document.task, painter_of(document)
    role_names = (*document.model.method.role_names, "test", "")
    multipliers = values = slack = np.full(len(document), np.nan)
    roles = np.full(len(document), -1)
    if solution:
        numbers = (exact_numbers(solution) if fractions else None) or solution
        inside = solution.per_point(np.ones(len(solution.members), bool), False)
        multipliers = np.where(inside, task.multipliers(numbers.beta), np.nan)
        values = painter.point_values(solution, numbers.values)
        slack, roles = numbers.slack, solution.roles
    return [
        Column(
            task.letter,
            "The multiplier: not 0 for a support vector",
            multipliers,
            partial(_aligned, noisy=False),
            share=painter.multiplier_width,
            sorts_first=True,
        ),
        Column(painter.value_heading, painter.value_tip, values, _aligned, share=1.2),
        Column("ξ", "The slack: how far the point falls short of its margin", slack, _aligned),
        Column(
            "Role",
            "Where the point lies",
            roles,
            role_names.__getitem__,
            widest=max(reversed(role_names), key=len),
            wordy=True,
        ),
    ]
