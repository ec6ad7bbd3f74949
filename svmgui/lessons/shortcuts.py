"""Ways round a goal: changes that turn a step's problem into another one, and so earn nothing."""

import re
from enum import StrEnum

import numpy as np

from svmgui.document.datasets import REAL_DATA, SHAPES
from svmgui.document.document import Document
from svmgui.document.scaling import unstandardize
from svmgui.svm.arrays import Array

BY_HAND = 20  # so few points may all have been placed one by one


class Shortcut(StrEnum):
    """Why a goal does not count, in words for the student and for the table of marks."""

    DATA = "the goal needs this step's own data"
    TASK = "the goal needs this step's own task"


def has_same_task(start: Document, document: Document) -> bool:
    return (start.task, start.target_column) == (document.task, document.target_column)


def asks_for_task(text: str, document: Document) -> bool:
    """Whether the text says to take the document's task, as in "switch the task to Regression"."""
    return _says(text, "switch|change|set|choose|pick|select|use", re.escape(document.task.title), 3)


def asks_for_data(text: str) -> bool:
    """Whether the text says to open data, as in "open Iris" or "import your own CSV"."""
    names = [each.title for each in REAL_DATA.values()] + [each.title for each in SHAPES.values()]
    titles = (re.escape(name.split(",")[0]) for name in names)
    return _says(text, "open|import|load", "|".join(("data", "datasets?", "file", "csv", *titles)), 2)


def _says(text: str, verbs: str, things: str, words_between: int) -> bool:
    """A verb that is not negated, and soon after it in the same clause one of the things."""
    gap = r"[^\w.,;!?]+"
    pattern = rf"(?<!not )(?<!n['’]t )(?<!never )\b({verbs}){gap}(\w+{gap}){{0,{words_between}}}({things})\b"
    return bool(re.search(pattern, text, re.IGNORECASE))


def is_edit_of(start: Document, document: Document) -> bool:
    """Whether the points are the start's, edited. A hand-in has no history, so the points must show it."""
    if document.X is start.X or document.same_points(start):
        return True
    if _source(start) != _source(document) or document.recipe not in (None, start.recipe):
        return False
    if len(document) <= BY_HAND or len(start) < 2:
        return True
    if start.texts is not None and document.texts is not None:
        return not set(start.texts).isdisjoint(document.texts)
    if start.matrix is not None and document.matrix is not None:
        return np.array_equal(start.matrix, document.matrix)
    return _share_points(unstandardize(start).X, unstandardize(document).X)


def _source(document: Document) -> tuple[object, ...]:
    return document.reads, len(document.column_names), document.credit


def _share_points(before: Array, after: Array) -> bool:
    """Whether two points are still in their places, or a tenth of them were moved together."""
    # One number for each row. Irrational weights keep different rows apart.
    weights = np.sqrt(np.arange(before.shape[1]) + np.pi)
    old, new = before @ weights, after @ weights
    tolerance = 1e-12 * max(np.abs(old).max(), np.abs(new).max())
    return _count_among(old, new, tolerance) >= 2 or (
        _count_among(np.diff(old), np.diff(new), tolerance) >= max(1, len(old) // 10)
    )


def _count_among(values: Array, others: Array, tolerance: float) -> int:
    others = np.sort(others)
    found = np.searchsorted(others, values + tolerance, "right") > np.searchsorted(others, values - tolerance)
    return int(found.sum())
