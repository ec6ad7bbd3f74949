"""Pure edits: each takes a Document and returns another. `points` are positions in it."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmgui.document.checks import checked, checked_numbers, kernels_for
from svmgui.document.document import (
    DEFAULT_CLASSES,
    MAX_CLASSES,
    PER_POINT,
    Document,
)
from svmgui.errors import UserError
from svmgui.svm.analysis.sampling import stratified_sample
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.subscripts import SUBSCRIPTS


def default_column_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{number}".translate(SUBSCRIPTS) for number in range(1, count + 1))


def new(X: ArrayLike | None = None, labels: ArrayLike = 0, **parts: Any) -> Document:
    """A checked document, from X (n, columns), labels (n,) and any other of its fields.

    X may be left out beside `texts` or `matrix`.
    A kernel that cannot read the points gives way to one that can.
    """
    if parts.get("texts") is not None:
        parts["texts"] = np.fromiter(parts["texts"], object)
    if parts.get("matrix") is not None:
        matrix = parts["matrix"] = checked_numbers(parts["matrix"], "the kernel matrix")
        if matrix.ndim != 2 or len(matrix) != matrix.shape[1]:
            raise UserError(f"the kernel matrix must be square, but its shape is {matrix.shape}")
        parts.setdefault("rows", np.arange(len(matrix))[:, None])
    if X is None:
        X = np.zeros((len(parts["rows" if parts.get("texts") is None else "texts"]), 0))
    X = checked_numbers(X, "a coordinate")
    n = len(X)
    parts.setdefault("column_names", default_column_names(X.shape[1]))
    for name, kind in (("held_out", bool), ("weights", float), ("names", object)):
        parts[name] = None if parts.get(name) is None else np.array(parts[name], kind)
    parts["held_out"] = np.zeros(n, bool) if parts["held_out"] is None else parts["held_out"]
    document = Document(X, np.array(np.broadcast_to(labels, n) if np.ndim(labels) == 0 else labels), **parts)
    document = replace(checked(document), labels=document.labels.astype(np.int8))
    if document.settings.kernel not in (choices := kernels_for(document)):
        document = configure(document, kernel=choices[0])
    return document


def add(
    document: Document, places: ArrayLike, labels: ArrayLike, columns: Sequence[int] | None = None
) -> Document:
    """New points, with `labels` as positions in `classes`. Columns that are not given get their mean."""
    if document.reads is not Reads.NUMBERS:
        raise UserError("these points are not numbers, so none can be added by its place")
    given = checked_numbers(places).reshape(-1, len(document.column_names if columns is None else columns))
    X = given
    if columns is not None and tuple(columns) != tuple(range(len(document.column_names))):
        X = np.tile(document.X.sum(axis=0) / max(len(document), 1), (len(given), 1))
        X[:, list(columns)] = given
    return _extended(document, X, labels)


def add_signed(document: Document, places: ArrayLike, signs: ArrayLike) -> Document:
    """+1 is the first class, and −1 the second."""
    return add(document, places, np.less(signs, 0))


def add_texts(document: Document, texts: Sequence[str], labels: ArrayLike) -> Document:
    return _extended(
        document, np.zeros((len(texts), len(document.column_names))), labels, texts=np.fromiter(texts, object)
    )


def _extended(document: Document, X: Array, labels: ArrayLike, **parts: Any) -> Document:
    parts = {
        "X": X,
        "labels": labels,
        "held_out": False,
        "test_set": False,
        "weights": 1.0,
        "names": "",
    } | parts
    present = {name: getattr(document, name) for name in PER_POINT} | {"test_set": document.in_test_set}
    longer: dict[str, Any] = {
        name: np.concatenate(
            (old, np.broadcast_to(np.asarray(parts[name], old.dtype), (len(X), *old.shape[1:])))
        )
        for name, old in present.items()
        if old is not None
    }
    return _named_on(checked(replace(document, **longer)), len(document))


def append(document: Document, other: Document) -> Document:
    """The points of `other`, which has the same columns and classes."""
    if other.reads is not document.reads or document.reads is Reads.MATRIX:
        raise UserError(f"points that are {other.reads} cannot be added to these")
    if other.weights is not None:
        document = replace(document, weights=document.point_weights)
    parts = {name: part for name in PER_POINT[2:] if (part := getattr(other, name)) is not None}
    return _extended(document, other.X, other.labels, **parts)


def place(
    document: Document, points: Array, places: ArrayLike, columns: Sequence[int] | None = None
) -> Document:
    X = document.X.copy()
    columns = range(X.shape[1]) if columns is None else columns
    X[np.ix_(points, np.array(columns))] = checked_numbers(places).reshape(-1, len(columns))
    return replace(document, X=X)


def shift(document: Document, points: Array, by: ArrayLike, columns: Sequence[int] | None = None) -> Document:
    X = document.X[points]
    return place(document, points, (X if columns is None else X[:, list(columns)]) + by, columns)


def keep(document: Document, points: Array) -> Document:
    parts = {name: part[points] for name in PER_POINT if (part := getattr(document, name)) is not None}
    return replace(document, **parts)


def delete(document: Document, points: Array) -> Document:
    return keep(document, np.delete(np.arange(len(document)), points))


def _changed(per_point: Array, points: Array, values: Any) -> Array:
    changed = per_point.copy()
    changed[points] = values
    return changed


def relabel(document: Document, points: Array, labels: ArrayLike) -> Document:
    return checked(replace(document, labels=_changed(document.labels, points, labels)))


def flip(document: Document, points: Array) -> Document:
    """To the next class."""
    return relabel(document, points, (document.labels[points] + 1) % len(document.classes))


def weigh(document: Document, points: Array, weights: ArrayLike) -> Document:
    changed = _changed(document.point_weights, points, weights)
    return checked(replace(document, weights=None if (changed == 1).all() else changed))


def mark_test(document: Document, points: Array, held_out: bool = True) -> Document:
    """Only this, which names each point, can take a point out of a loaded test set."""
    if not held_out and document.matrix is not None and document.in_test_set[points].any():
        raise UserError(
            "a loaded test point cannot be trained on, since its kernel values "
            "are known only with the training points"
        )
    marked = _changed(document.held_out, points, held_out)
    return replace(document, held_out=marked, test_set=document.in_test_set & marked)


def retype(document: Document, points: Array, text: str) -> Document:
    assert document.texts is not None
    return replace(document, texts=_changed(document.texts, points, text))


def name_points(document: Document, points: Array | None = None, name: str = "") -> Document:
    """Gives those points the name; or, without any, a letter to each point that has no name."""
    names = np.full(len(document), "", object) if document.names is None else document.names
    if points is None:
        return _named_on(replace(document, names=names), 0)
    return replace(document, names=_changed(names, points, name))


def _named_on(document: Document, first: int) -> Document:
    """Once points have names, those from `first` on get the letters that are free: A to Z, then A2."""
    if document.names is None:
        return document
    nameless, taken = first + (document.names[first:] == "").nonzero()[0], set(document.names)
    letters = (
        f"{ascii_uppercase[at % 26]}{at // 26 + 1 if at >= 26 else ''}" for at in range(2 * len(document))
    )
    free = [name for name in letters if name not in taken][: len(nameless)]
    return replace(document, names=_changed(document.names, nameless, free))


def add_class(document: Document) -> Document:
    """Past two classes, "+1" and "−1" would mislead, so those become letters."""
    if len(document.classes) == MAX_CLASSES:
        raise UserError(f"a document holds at most {MAX_CLASSES} classes")
    classes = ("A", "B") if document.classes == DEFAULT_CLASSES else document.classes
    free = next(letter for letter in ascii_uppercase[len(classes) :] if letter not in classes)
    return replace(document, classes=(*classes, free))


def remove_class(document: Document, label: int) -> Document:
    """With its points."""
    if len(document.classes) == 2:
        raise UserError("a document keeps at least two classes")
    document, weights = keep(document, document.labels != label), document.settings.class_weights
    return replace(
        configure(document, class_weights=weights[:label] + weights[label + 1 :]),
        labels=document.labels - (document.labels > label),
        classes=document.classes[:label] + document.classes[label + 1 :],
    )


def configure(document: Document, **settings: Any) -> Document:
    changed = replace(document, settings=replace(document.settings, **settings))
    if "kernel" in settings and settings["kernel"] not in (choices := kernels_for(document)):
        raise UserError(f"the points are {document.reads}, so the kernel must be one of {', '.join(choices)}")
    return changed


def with_first_kernel(document: Document) -> Document:
    """With its task's `first_kernel` in place of the linear one, and γ near 1 / the points' variance."""
    kernel = document.task.first_kernel
    if document.settings.kernel != "linear" or kernel not in kernels_for(document):
        return document
    points = document.training[0]
    with np.errstate(all="ignore"):
        variance = float(points.var(axis=0).sum()) if len(points) else 0.0
    gamma = float(f"{1 / variance:.1g}") if 1e-300 < variance < 1e300 else document.settings.gamma
    return configure(document, kernel=kernel, gamma=gamma)


def use_columns(document: Document, features: Sequence[int], target: int | None = None) -> Document:
    whole = tuple(features) == tuple(range(len(document.column_names)))
    if document.features_selected and whole:  # any smaller choice may still rest on the selection
        document = replace(document, features_selected=False)
    return checked(
        replace(
            document, features=None if whole else tuple(features), target=target, line=None, typed_line=None
        )
    )


def _strata(document: Document) -> Array:
    # The last class first: lessons' test points are drawn by this order, and must stay the same.
    return -document.strata


def sample(document: Document, count: int) -> Document:
    return keep(document, stratified_sample(_strata(document), count))


def hold_out(document: Document, share: float) -> Document:
    """A seeded share of the points, but never the last training point of a class.

    A loaded test set stays as it is, and the share is of the other points.
    """
    free = (~document.in_test_set).nonzero()[0]
    held_out, strata = np.zeros(len(free), bool), _strata(document)[free]
    held_out[stratified_sample(strata, round(share * len(free)))] = True
    for label in np.setdiff1d(strata, strata[~held_out]):
        held_out[(strata == label).argmax()] = False
    return replace(document, held_out=_changed(document.in_test_set, free, held_out))
