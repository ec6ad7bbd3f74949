"""Which class is +1."""

import math
from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from svmgui.errors import UserError
from svmgui.svm.arrays import Array, highest, lowest

Label = TypeVar("Label")
SIGNS = np.array([-1, 1])
_MANY_VALUES = 20  # more whole numbers than this, most of them rare, are measurements


def sorted_labels(labels: Iterable[Label]) -> list[Label]:
    """The distinct labels, in numeric order if all of them are numbers."""
    found: list[Any] = sorted(set(labels), key=str)
    try:
        return sorted(found, key=float)
    except (TypeError, ValueError):
        return found


def default_positive(ordered: list[Label]) -> Label:
    """The later of two labels, or the first of more."""
    return ordered[1] if len(ordered) == 2 else ordered[0]


def _column(y: ArrayLike) -> Array:
    labels = np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise UserError(f"y must hold one label for each point, but its shape is {labels.shape}")
    return labels


def checked_labels(y: ArrayLike) -> Array:
    """(n,): y, with no label missing."""
    labels = _column(y)
    if labels.dtype.kind in "biuU":  # these have no way to be missing
        return labels
    try:
        missing = any(
            label is None or label != label or label in (np.inf, -np.inf) for label in set(labels.tolist())
        )
    except TypeError:  # pandas' NA is neither equal nor unequal to itself
        missing = True
    if missing:
        raise UserError("y contains NaN, infinity or None")
    return labels


def looks_continuous(labels: Array, classes: list[Any]) -> bool:
    """`classes` are the distinct labels."""
    if labels.dtype.kind not in "iuf" or len(classes) < 3:
        return False
    return len(classes) > max(_MANY_VALUES, len(labels) // 4) or any(label % 1 for label in classes)


def signs_of(y: ArrayLike) -> tuple[Array, Array]:
    """(n,): y as ±1; and the labels (negative, positive) of the two signs, or else `SIGNS`."""
    labels = _column(y)
    if labels.dtype.kind in "biuf" and len(labels):  # two numbers, the usual case, need no sorting
        low, high = lowest(labels), highest(labels)
        positive = labels == high
        two = np.count_nonzero(positive) + np.count_nonzero(labels == low) == len(labels)
        if two and math.isfinite(high - low):
            return np.where(positive, 1.0, -1.0), np.array((low, high), labels.dtype)
    ordered = sorted_labels(checked_labels(labels).tolist())
    if not ordered:
        return np.zeros(0), SIGNS
    signs = np.where(labels == default_positive(ordered), 1.0, -1.0)
    return signs, np.array(ordered, labels.dtype) if len(ordered) == 2 else SIGNS
