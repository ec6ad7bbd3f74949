"""Validation at the boundary: every refusal names its argument."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.arrays import Array, ones
from svmgui.svm.kernels.protocol import Kernel, Reads
from svmgui.svm.parameters import as_number

MAX_POINTS = 200_000  # with few features, these take seconds
MAX_KERNEL_POINTS = 20_000  # and these take a minute with the narrowest kernels
MAX_MATRIX_POINTS = 5_000  # a matrix of 200 MB
MAX_FEATURE_CELLS = 9_000_000  # written-out features; those of degree 8 in the plane, at the most points
_MAX_SPARSE_CELLS = 50_000_000  # 400 MB once the zeros are filled in


class TooManyPoints(UserError):
    """The refusal of more points than a limit allows."""

    def __init__(self, n: int, limit: int, what: str) -> None:
        super().__init__(f"{n:,} points are too many for {what}: the limit is {limit:,}; use a random sample")
        self.limit = limit


def check_size(n: int, kernel: Kernel, m: int = 2) -> None:
    limit = MAX_MATRIX_POINTS if kernel.reads is Reads.MATRIX else MAX_KERNEL_POINTS
    if n > limit and kernel.reads is Reads.NUMBERS and kernel.has_few_features(m):
        count = kernel.feature_count(m)
        limit = MAX_POINTS if count <= m else min(MAX_POINTS, max(MAX_FEATURE_CELLS // count, limit))
    if n > limit:
        raise TooManyPoints(n, limit, f"the {kernel.name} kernel")


def reader_of(kernel: Kernel, like: Array | None = None) -> Callable[[Any], Array]:
    """The check that makes a caller's X into the kernel's points, shaped `like` the training points."""
    if kernel.reads is Reads.TEXTS:
        return partial(_readable_texts, kernel)
    return partial(checked_points, columns=None if like is None else like.shape[1])


def _readable_texts(kernel: Kernel, X: Any) -> Array:
    kernel.check_readable(texts := checked_texts(X), first_row=0)
    return texts


def column_names(X: Any) -> list[str] | None:
    """Those of a DataFrame, if they are distinct texts."""
    names = list(getattr(X, "columns", ()))
    return names if len({name for name in names if isinstance(name, str)}) == len(names) > 1 else None


def read_by_name(names: list[str], reader: Callable[[Any], Array], X: Any) -> Array:
    """A DataFrame that has all the training columns is read by their names, whatever else it has.

    With any other names it is read by position, and with a warning if some of them are the training ones.
    """
    given = list(getattr(X, "columns", ()))
    known, present = set(names), set(given)
    missing = [name for name in names if name not in present]
    if not missing:
        return reader(X[names])
    if len(missing) < len(names):
        unknown = [name for name in given if name not in known]
        warnings.warn(
            "the column names of X only partly match the training ones, so its columns are read by position; "
            f"missing: {missing!s:.200}, unknown: {unknown!s:.200}",
            stacklevel=4,
        )
    return reader(X)


def dense(X: Any) -> Any:
    """A sparse matrix with its zeros filled in; anything else as it is."""
    if not hasattr(X, "toarray"):
        return X
    if (cells := int(np.prod(X.shape, dtype=float))) > _MAX_SPARSE_CELLS:
        raise UserError(f"X has {cells:,} cells, zeros included: the limit is {_MAX_SPARSE_CELLS:,}")
    return X.toarray()


def checked_texts(X: Any) -> Array:
    """(n,): the texts, as objects."""
    texts = np.array(X, dtype=object)
    texts = texts[:, 0] if texts.shape[1:] == (1,) else texts
    if texts.ndim != 1:
        raise UserError(f"X must be a list of texts for this kernel, but its shape is {texts.shape}")
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            raise UserError(f"X must be a list of texts for this kernel, but row {row} is {text!r:.40}")
    return texts


def checked_points(X: Any, columns: int | None = None) -> Array:
    """A private copy of X as an n × m array of finite doubles."""
    X = dense(X)
    try:
        given = np.asarray(X)
        if given.dtype.kind == "c":
            raise TypeError("it is complex")
        points = np.array(given, dtype=float, order="C")
    except (TypeError, ValueError) as error:
        if "NAType" in str(error):
            raise UserError("X contains missing values (pandas' NA)") from error
        hint = (
            '; for texts, use the kernel "spectrum", "words" or "graph"'
            if "convert string" in str(error)
            else ""
        )
        raise UserError(f"X must be an n × m array of real numbers: {error!s:.120}{hint}") from error
    if points.shape == (0,):
        points = points.reshape(0, columns or 2)
    if points.ndim != 2 or points.shape[1] == 0:
        raise UserError(f"X must be an n × m array with m ≥ 1, but its shape is {points.shape}")
    if columns is not None and points.shape[1] != columns:
        raise UserError(f"X must have {columns} columns, not {points.shape[1]}")
    if np.count_nonzero(np.isfinite(points)) < points.size:
        raise UserError(f"X contains NaN or infinity, first in row {np.argwhere(~np.isfinite(points))[0, 0]}")
    return points


def check_lengths(X: Array, y: Array) -> None:
    if len(X) != len(y):
        raise UserError(f"X and y differ in length: X has {len(X)} rows and y has {len(y)} labels")


def checked_column(name: str, values: Any, n: int) -> Array:
    """(n,): a private copy, as finite doubles."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("they are complex")
        column = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise UserError(f"{name} must hold real numbers: {error!s:.120}") from error
    if column.shape not in ((n,), (n, 1)):
        raise UserError(
            f"{name} must hold a number for each of {n:,} points, but its shape is {column.shape}"
        )
    if not np.isfinite(column).all():
        raise UserError(f"{name} contains NaN or infinity, first in row {np.isfinite(column).argmin()}")
    return column.reshape(n)


def checked_weights(weights: Any, n: int) -> Array:
    """(n,): ones if there are none."""
    if weights is None:
        return ones(n)
    column = checked_column("sample_weight", weights, n)
    if (column < 0).any():
        row = int((column < 0).argmax())
        raise UserError(f"a weight must not be negative, but sample_weight is {column[row]:g} in row {row}")
    return column


def checked_C(C: Any) -> float:
    if not (number := as_number("C", C)) > 0:
        raise UserError(f"C must be greater than 0, not {C!r}")
    return number


def checked_kernel_values(matrix: Any, rows: int, columns: int) -> Array:
    """(rows, columns): what a caller's kernel gives for two sets of points, as finite doubles."""
    try:
        if np.iscomplexobj(matrix := dense(matrix)):
            raise TypeError("they are complex")
        K = np.array(matrix, dtype=float)
    except (TypeError, ValueError) as error:
        raise UserError(f"the kernel matrix must hold numbers: {error}") from error
    if K.shape != (rows, columns):
        form = "square" if rows == columns else "len(A) × len(B) for the points A and B"
        raise UserError(f"the kernel matrix must be {form}, {rows} × {columns}, but its shape is {K.shape}")
    if not np.isfinite(K).all():
        raise UserError("the kernel matrix contains NaN or infinity")
    return K


def checked_gram(matrix: Any, n: int) -> Array:
    """The matrix of a caller's kernel, refused unless it is symmetric."""
    K = checked_kernel_values(matrix, n, n)
    size = float(np.abs(K).max(initial=0.0))
    if size == 0:
        return K
    if np.abs(K - K.T).max() > 1e-7 * size:
        i, j = np.unravel_index(np.abs(K - K.T).argmax(), K.shape)
        raise UserError(
            f"the kernel matrix is not symmetric: [{i}, {j}] is {K[i, j]:g}, [{j}, {i}] {K[j, i]:g}"
        )
    return (K + K.T) / 2
