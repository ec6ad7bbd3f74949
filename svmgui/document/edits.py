"""Pure edits: each takes a Document and returns another."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmgui.document.model import LARGEST_COORDINATE, Document
from svmgui.svm.analysis.tuning import stratified_sample
from svmgui.svm.arguments import MOST_POINTS, TooManyPoints
from svmgui.svm.arrays import Array

_STANDARDIZED = " (standardized)"


def _coordinates(values: ArrayLike) -> Array:
    points = np.array(values, float).reshape(-1, 2)
    if not (np.abs(points) <= LARGEST_COORDINATE).all():
        raise ValueError(f"a coordinate must be a finite number of size at most {LARGEST_COORDINATE:g}")
    return points


def add(document: Document, points: ArrayLike, signs: ArrayLike) -> Document:
    new = _coordinates(points)
    if len(document) + len(new) > MOST_POINTS:
        raise TooManyPoints(len(document) + len(new), MOST_POINTS, "one document")
    return replace(
        document,
        X=np.concatenate((document.X, new)),
        y=np.append(document.y, np.broadcast_to(signs, len(new))).astype(np.int8),
        held_out=np.append(document.held_out, np.zeros(len(new), bool)),
    )


def place(document: Document, points: Array, places: ArrayLike) -> Document:
    X = document.X.copy()
    X[points] = _coordinates(places)
    return replace(document, X=X)


def shift(document: Document, points: Array, by: ArrayLike) -> Document:
    return place(document, points, document.X[points] + by)


def keep(document: Document, points: Array) -> Document:
    return replace(document, X=document.X[points], y=document.y[points], held_out=document.held_out[points])


def delete(document: Document, points: Array) -> Document:
    return keep(document, np.delete(np.arange(len(document)), points))


def flip(document: Document, points: Array) -> Document:
    y = document.y.copy()
    y[points] *= -1
    return replace(document, y=y)


def configure(document: Document, **settings: Any) -> Document:
    return replace(document, settings=replace(document.settings, **settings))


def sample(document: Document, count: int) -> Document:
    return keep(document, stratified_sample(document.y, count))


def hold_out(document: Document, share: float) -> Document:
    held_out = np.zeros(len(document), bool)
    held_out[stratified_sample(document.y, round(share * len(document)))] = True
    return replace(document, held_out=held_out)


def standard_scores(X: Array, of: Array) -> Array:
    """X in standard deviations from the mean, both taken from `of`."""
    spread = of.std(axis=0)
    return (X - of.mean(axis=0)) / np.where(spread > 0, spread, 1)


def standardized_name(name: str) -> str:
    return name.removesuffix(_STANDARDIZED) + _STANDARDIZED


def standardize(document: Document) -> Document:
    """The scale comes from the training points alone, so that the test stays fair."""
    basis = document.training[0]
    if not len(basis):
        return document
    first, second = map(standardized_name, document.axes)
    return replace(document, X=standard_scores(document.X, basis), axes=(first, second), line=None)
