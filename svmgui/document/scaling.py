"""Standardizing, and undoing it: edits like those of `edits`."""

from dataclasses import replace

import numpy as np

from svmgui.document.document import (
    Document,
)

_STANDARDIZED = " (standardized)"
_KEPT_DIGITS = 13  # of a column's largest number, when standardizing is undone; the rest is rounding


def standardized_name(name: str) -> str:
    return name.removesuffix(_STANDARDIZED) + _STANDARDIZED


def standardize(document: Document) -> Document:
    """All but the target. The scale comes from the training points alone, so that the test stays fair."""
    document = unstandardize(document)
    basis = document.of_training(document.X)
    if not basis.size:
        return document
    spread = basis.std(axis=0)
    scaling = np.array([basis.mean(axis=0), np.where((spread > 0) & (np.ptp(basis, axis=0) > 0), spread, 1)])
    column_names = list(map(standardized_name, document.column_names))
    if (target := document.target_column) is not None:
        scaling[:, target], column_names[target] = (0, 1), document.column_names[target]
    return replace(
        document,
        X=(document.X - scaling[0]) / scaling[1],
        column_names=tuple(column_names),
        line=None,
        typed_line=None,
        scaling=scaling,
    )


def unstandardize(document: Document) -> Document:
    if document.scaling is None:
        return document
    mean, spread = document.scaling
    X = document.X * spread + mean
    size = np.maximum(np.abs(X).max(axis=0, initial=0), np.abs(mean))
    # Powers of ten are exact up to 10²², so there this gives back the very numbers that were typed.
    decimals = _KEPT_DIGITS - np.ceil(np.log10(np.where(size > 0, size, 1)))
    unit = 10.0 ** decimals.clip(0, 22)
    rounded = (decimals >= 0) & (decimals <= 22) & ((mean != 0) | (spread != 1))
    column_names = tuple(name.removesuffix(_STANDARDIZED) for name in document.column_names)
    return replace(
        document,
        X=np.where(rounded, np.round(X * unit) / unit + 0.0, X),
        column_names=column_names,
        line=None,
        typed_line=None,
        scaling=None,
    )
