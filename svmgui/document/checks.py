"""What a document must be, and the refusals of one that is not."""

import numpy as np
from numpy.typing import ArrayLike

from svmgui.document.document import (
    MAX_CELLS,
    MAX_CLASSES,
    MAX_COLUMNS,
    MAX_COORDINATE,
    PER_POINT,
    Document,
)
from svmgui.document.settings import FORMULA, GIVEN, PHI
from svmgui.errors import UserError
from svmgui.svm.arguments import MAX_POINTS, TooManyPoints
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.from_text import KERNELS
from svmgui.svm.kernels.protocol import Reads


def kernels_for(document: Document) -> list[str]:
    """The values of `Settings.kernel` that can read its points, the most usual first."""
    own = {Reads.NUMBERS: [FORMULA, PHI], Reads.TEXTS: [FORMULA], Reads.MATRIX: [GIVEN]}[document.reads]
    return [name for name, row in KERNELS.items() if row().reads is document.reads] + own


def checked(document: Document) -> Document:
    """The same document, if its parts agree and it is within the limits."""
    n, width = len(document), len(document.column_names)
    if n > MAX_POINTS:
        raise TooManyPoints(n, MAX_POINTS, "one document")
    if max(document.X.size, 0 if document.matrix is None else document.matrix.size) > MAX_CELLS:
        raise UserError(f"a document holds at most {MAX_CELLS:,} numbers")
    if width > MAX_COLUMNS:
        raise UserError(f"a document holds at most {MAX_COLUMNS:,} columns")
    for name in PER_POINT:
        if (part := getattr(document, name)) is not None and len(part) != n:
            raise UserError(f'"{name}" has {len(part):,} entries for {n:,} points')
    if (document.in_test_set & ~document.held_out).any():
        raise UserError('every point of "test_set" must be in "held_out"')
    if document.X.shape[1] != width:
        raise UserError(f'"axes" names {width} columns, but the points have {document.X.shape[1]}')
    if not 2 <= len(document.classes) <= MAX_CLASSES:
        raise UserError(f'"classes" must be from 2 to {MAX_CLASSES} names, not {len(document.classes):,}')
    if n and not 0 <= document.labels.min() <= document.labels.max() < len(document.classes):
        raise UserError(f"a point's class is not one of the {len(document.classes)} classes")
    if not all(
        0 <= column < width for column in (*(document.features or ()), *_one_or_none(document.target))
    ):
        raise UserError(f'"features" and "target" must be columns from 1 to {width}')
    if document.weights is not None and not ((document.weights >= 0) & np.isfinite(document.weights)).all():
        raise UserError("a weight must be finite and at least 0")
    if document.image and (min(document.image) < 1 or document.image[0] * document.image[1] != width):
        raise UserError(f'"image" must be rows and columns that make {width} pixels')
    if document.scaling is not None and not (
        document.scaling.shape == (2, width) and (document.scaling[1] > 0).all()
    ):
        raise UserError('"scaling" must hold an offset, and a divisor above 0, for each column')
    return document


def _one_or_none(value: int | None) -> tuple[int, ...]:
    return () if value is None else (value,)


def checked_numbers(values: ArrayLike, what: str = "a coordinate") -> Array:
    numbers = np.array(values, float)
    if not (np.abs(numbers) <= MAX_COORDINATE).all():
        raise UserError(f"{what} must be a finite number of size at most {MAX_COORDINATE:g}")
    return numbers
