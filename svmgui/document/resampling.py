"""The same model on other samples, to show how much its boundary owes to chance."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from svmgui.document.datasets import generate
from svmgui.document.document import Document, Recipe
from svmgui.document.solution import Solution, solve
from svmgui.svm.arrays import Checkpoint

RESAMPLES = 20  # enough to show the spread, and few enough to follow a slider


def recipe_of(document: Document) -> Recipe | None:
    """The ready-made shape that most of the points still come from."""
    recipe = document.recipe
    if recipe is None or document.X.shape[1] != 2 or not len(document.training_points):
        return None
    unmoved = np.isin(document.X[:, 0].round(9), _drawn(document, recipe).X[:, 0].round(9))
    return recipe._replace(size=len(document.training_points)) if unmoved.mean() > 0.5 else None


def _drawn(document: Document, recipe: Recipe) -> Document:
    """Another sample, with this one's columns, scale and model."""
    fresh = generate(*recipe)
    X = fresh.X if document.scaling is None else (fresh.X - document.scaling[0]) / document.scaling[1]
    shared = ("settings", "column_names", "features", "target", "scaling", "scaled_as")
    return replace(fresh, X=X, **{name: getattr(document, name) for name in shared})


def resampled(document: Document, checkpoint: Checkpoint) -> Iterator[tuple[Solution, ...]]:
    """The solutions so far: for fresh samples of its shape, or else for draws with replacement."""
    recipe, points = recipe_of(document), document.training_points
    solutions: tuple[Solution, ...] = ()
    for turn in range(1, RESAMPLES + 1):
        if recipe:
            sample = _drawn(document, recipe._replace(seed=recipe.seed + turn))
        else:  # a weight of 2 is a point drawn twice
            draws = np.bincount(
                np.random.default_rng(turn).choice(points, len(points)), minlength=len(document)
            )
            sample = replace(document, weights=document.point_weights * draws)
        solutions += (solve(sample, None, checkpoint),)
        yield solutions
