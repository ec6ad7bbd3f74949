"""What a document must be, and the refusals of one that is not."""

import numpy as np
from numpy.typing import ArrayLike

from svmgui.document.model import (
    LARGEST_COORDINATE,
    MOST_CELLS,
    MOST_CLASSES,
    MOST_COLUMNS,
    PER_POINT,
    Document,
)
from svmgui.document.settings import FORMULA, GIVEN, PHI
from svmgui.svm.arguments import MOST_POINTS, TooManyPoints
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.kernels.table import KERNELS


def kernels_for(document: Document) -> list[str]:
    """The values of `Settings.kernel` that can read its points, the most usual first."""
    own = {Reads.NUMBERS: [FORMULA, PHI], Reads.TEXTS: [FORMULA], Reads.MATRIX: [GIVEN]}[document.reads]
    return [name for name, row in KERNELS.items() if row().reads is document.reads] + own


def checked(document: Document) -> Document:
    """The same document, if its parts agree and it is within the limits."""
    n, width = len(document), len(document.axes)
    if n > MOST_POINTS:
        raise TooManyPoints(n, MOST_POINTS, "one document")
    if max(document.X.size, 0 if document.matrix is None else document.matrix.size) > MOST_CELLS:
        raise ValueError(f"a document holds at most {MOST_CELLS:,} numbers")
    if width > MOST_COLUMNS:
        raise ValueError(f"a document holds at most {MOST_COLUMNS:,} columns")
    for name in PER_POINT:
        if (part := getattr(document, name)) is not None and len(part) != n:
            raise ValueError(f'"{name}" has {len(part):,} entries for {n:,} points')
    if document.X.shape[1] != width:
        raise ValueError(f'"axes" names {width} columns, but the points have {document.X.shape[1]}')
    if not 2 <= len(document.classes) <= MOST_CLASSES:
        raise ValueError(f'"classes" must be from 2 to {MOST_CLASSES} names, not {len(document.classes):,}')
    if n and not 0 <= document.labels.min() <= document.labels.max() < len(document.classes):
        raise ValueError(f"a point's class is not one of the {len(document.classes)} classes")
    if not all(
        0 <= column < width for column in (*(document.features or ()), *_one_or_none(document.target))
    ):
        raise ValueError(f'"features" and "target" must be columns from 1 to {width}')
    if document.weights is not None and not ((document.weights >= 0) & np.isfinite(document.weights)).all():
        raise ValueError("a weight must be finite and at least 0")
    if document.image and (min(document.image) < 1 or document.image[0] * document.image[1] != width):
        raise ValueError(f'"image" must be rows and columns that make {width} pixels')
    if document.scaling is not None and not (
        document.scaling.shape == (2, width) and (document.scaling[1] > 0).all()
    ):
        raise ValueError('"scaling" must hold a mean, and a deviation above 0, for each column')
    return document


def _one_or_none(value: int | None) -> tuple[int, ...]:
    return () if value is None else (value,)


def checked_numbers(values: ArrayLike, what: str = "a coordinate") -> Array:
    numbers = np.array(values, float)
    if not (np.abs(numbers) <= LARGEST_COORDINATE).all():
        raise ValueError(f"{what} must be a finite number of size at most {LARGEST_COORDINATE:g}")
    return numbers
