"""Whether a document's points still come from a shape."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from svmgui.document.datasets import bayes_of, generate
from svmgui.document.document import Document, Recipe
from svmgui.document.shapes import SHAPES
from svmgui.svm.arrays import Array

_SAME = 1e-9  # more than scaling and unscaling move a point


class Origin(NamedTuple):
    """The recipe that most of a document's points come from."""

    recipe: Recipe
    edited: bool  # whether any point was added, deleted, moved, relabelled or weighted


def known_origin(document: Document) -> Origin | None:
    """None unless the recipe has a Bayes rule, and the document still asks what that rule answers."""
    if (origin := origin_of(document)) is None:
        return None
    same_question = document.task == SHAPES[origin.recipe.name].settings.task and document.target_column != 0
    return origin if same_question and bayes_of(origin.recipe) else None


def origin_of(document: Document) -> Origin | None:
    recipe = document.recipe
    if recipe is None or document.X.shape[1] != 2 or not len(document):
        return None
    raw = document.X if document.scaling is None else document.X * document.scaling[1] + document.scaling[0]
    own, present = _own_keys(recipe), _keys(raw, document.labels)
    kept = own.searchsorted(present + _SAME) > own.searchsorted(present - _SAME)
    if kept.mean() <= 0.5:
        return None
    whole = len(present) == len(own) and np.allclose(np.sort(present), own, 0, _SAME)
    return Origin(recipe, not whole or bool(np.ptp(document.point_weights)))


def _keys(X: Array, labels: Array) -> Array:
    """One number for each point, which changes with its place and its class."""
    return X @ (1, np.pi) + np.e * labels.astype(float)


@lru_cache(maxsize=4)
def _own_keys(recipe: Recipe) -> Array:
    made = generate(*recipe)
    return np.sort(_keys(made.X, made.labels))
