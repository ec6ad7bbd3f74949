"""Scaling a document's features, and undoing it: edits like those of `edits`."""

from dataclasses import replace

import numpy as np

from svmgui.document.document import Document
from svmgui.svm import scaling
from svmgui.svm.scaling import SCALINGS, STANDARD

_KEPT_DIGITS = 13  # of a column's largest number, when scaling is undone; the rest is rounding


def unscaled_name(name: str) -> str:
    for kind in SCALINGS.values():
        name = name.removesuffix(f" ({kind.adjective})")
    return name


def scaled_name(name: str, kind: str) -> str:
    return f"{unscaled_name(name)} ({SCALINGS[kind].adjective})"


def standardized_name(name: str) -> str:
    return scaled_name(name, STANDARD)


def standardize(document: Document) -> Document:
    return rescale(document, STANDARD)


def rescale(document: Document, kind: str | None) -> Document:
    """All but the target. The scale comes from the training points alone, so that the test stays fair."""
    document = unstandardize(document)
    basis = document.of_training(document.X)
    if kind is None or not basis.size:
        return document
    scale = scaling.learn(kind, basis)
    column_names = [scaled_name(name, kind) for name in document.column_names]
    if (target := document.target_column) is not None:
        scale[:, target], column_names[target] = (0, 1), document.column_names[target]
    return replace(
        document,
        X=scaling.apply(scale, document.X),
        column_names=tuple(column_names),
        line=None,
        typed_line=None,
        scaling=scale,
        scaled_as=kind,
    )


def relearn(document: Document) -> Document:
    """With the scale of its present training points. "Your line" keeps its place on the scaled axes."""
    if document.scaling_kind is None or not len(document.training_points) or not document.input_columns:
        return document
    if scaling.is_identity(scaling.learn(document.scaling_kind, document.training[0], document.divisors)):
        return document
    return replace(
        rescale(document, document.scaling_kind), line=document.line, typed_line=document.typed_line
    )


def following_test_points(old: Document, new: Document) -> Document:
    """`new`, with its scale learnt again if the edit changed which points are test points.

    Other edits keep the scale, or else moving one point would move all the others.
    """
    if new.scaling is None:
        return new
    if len(old) == len(new):
        return new if np.array_equal(old.held_out, new.held_out) else relearn(new)
    return new if old.held_out.sum() == new.held_out.sum() else relearn(new)


def unstandardize(document: Document) -> Document:
    """In its raw units, whatever the kind of scaling."""
    if document.scaling is None:
        return document
    offset, divisor = document.scaling
    X = document.X * divisor + offset
    size = np.maximum(np.abs(X).max(axis=0, initial=0), np.abs(offset))
    # Powers of ten are exact up to 10²², so there this gives back the very numbers that were typed.
    decimals = _KEPT_DIGITS - np.ceil(np.log10(np.where(size > 0, size, 1)))
    unit = 10.0 ** decimals.clip(0, 22)
    rounded = (decimals >= 0) & (decimals <= 22) & ((offset != 0) | (divisor != 1))
    column_names = tuple(map(unscaled_name, document.column_names))
    return replace(
        document,
        X=np.where(rounded, np.round(X * unit) / unit + 0.0, X),
        column_names=column_names,
        line=None,
        typed_line=None,
        scaling=None,
        scaled_as=STANDARD,
    )
