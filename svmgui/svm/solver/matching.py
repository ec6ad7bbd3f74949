"""Which points of an edited set are points of the earlier one: by position, or else by sorted keys."""

from typing import NamedTuple

import numpy as np

from svmgui.svm.arrays import Array, distinct

FEW_MOVED = 16  # an edit of this many points is small, however small the set


class Match(NamedTuple):
    """How the points of an edited set correspond to those of the earlier set."""

    source: Array | None  # (n,), each point's earlier row; None if the rows are the same
    moved: Array  # the points that differ from the one in that row

    @property
    def identical(self) -> bool:
        return self.source is None and not len(self.moved)

    def carry(self, earlier: Array) -> Array:
        """A new array with each point's earlier entry."""
        return earlier.copy() if self.source is None else earlier[self.source]


UNCHANGED = Match(None, np.zeros(0, int))


def matching(X: Array, old: Array) -> Match | None:
    """None if the two sets have too little in common to learn from."""
    if X is old:
        return UNCHANGED
    if X.shape[1:] != old.shape[1:] or X.dtype != old.dtype or not len(old):
        return None
    most = max(FEW_MOVED, len(X) // 2)
    if len(X) == len(old) and len(moved := _differing(X, old)) <= most:
        return Match(None, moved)
    keys, old_keys = place_keys(X), place_keys(old)
    order, old_order = keys.argsort(kind="stable"), old_keys.argsort(kind="stable")
    keys, old_keys = keys[order], old_keys[old_order]
    # The second copy of a point goes with its second earlier copy.
    copy_number = np.arange(len(X)) - np.searchsorted(keys, keys)
    source = np.empty(len(X), int)
    source[order] = old_order[np.minimum(np.searchsorted(old_keys, keys) + copy_number, len(old) - 1)]
    moved = _differing(X, old[source])
    return Match(source, moved) if len(moved) <= most else None


def place_keys(X: Array) -> Array:
    """(n,): a number that is equal for equal points, and seldom for others."""
    if X.dtype == object:
        return np.fromiter(map(hash, X), np.int64, len(X))
    return np.einsum("ij,j->i", X, np.sqrt(np.arange(2, X.shape[1] + 2)))


def _differing(X: Array, old: Array) -> Array:
    cells = (old != X).ravel().nonzero()[0]
    if X.ndim == 1 or not len(cells):
        return cells
    rows = cells // X.shape[1]
    return rows[:1] if rows[0] == rows[-1] else distinct(rows)
