"""The weights of classes."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.arrays import Array
from svmgui.svm.methods.model import ClassWeight
from svmgui.svm.parameters import as_number


def balanced_factors(weights: Array, among: dict[Any, Array]) -> dict[Any, float]:
    """By label: n / (classes · the class's count), where a point with a weight of 0 does not count."""
    counts = {label: count for label, own in among.items() if (count := int(np.count_nonzero(weights[own])))}
    return {label: sum(counts.values()) / (len(counts) * count) for label, count in counts.items()}


def class_weighted(weights: Array, among: dict[Any, Array], class_weight: ClassWeight) -> Array:
    """(n,): each point's weight times its class's. `among` marks each label's points."""
    if class_weight is None:
        return weights
    if class_weight == "balanced":
        factors = balanced_factors(weights, among)
    else:
        factors = {label: _checked_factor(label, factor) for label, factor in class_weight}
    weights = weights.copy()
    with np.errstate(over="ignore"):  # the fit says so
        for label, own in among.items():
            weights[own] *= factors.get(label, 1.0)
    return weights


def checked_class_weight(class_weight: Any, classes: list[Any]) -> ClassWeight:
    """A caller's "balanced" or dict, as a model holds it."""
    if class_weight is None or (isinstance(class_weight, str) and class_weight == "balanced"):
        return None if class_weight is None else "balanced"
    if not isinstance(class_weight, Mapping):
        raise UserError(f'class_weight must be "balanced" or a dict by label, not {class_weight!r:.60}')
    for label in class_weight:
        if label not in classes:
            known = ", ".join(map(repr, classes[:12]))
            raise UserError(
                f"class_weight names the class {label!r}, which has no training point; y has {known}"
            )
    return tuple((label, _checked_factor(label, factor)) for label, factor in class_weight.items())


def _checked_factor(label: Any, factor: Any) -> float:
    if not 0 <= (number := as_number("class_weight", factor)) < math.inf:
        raise UserError(f"a weight must be finite and not negative, but class {label!r} has {factor!r}")
    return number
