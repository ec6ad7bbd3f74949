"""Which features to open a table with: the pair that separates best, or all of them."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from svmgui.files.tables.choice import Choice
from svmgui.files.tables.columns import Use, columns_for
from svmgui.files.tables.features import standardized
from svmgui.files.tables.points import per_point
from svmgui.files.tables.table import Table
from svmgui.svm.arrays import Array

_SHORTLIST, _MAX_FITTED = 16, 300  # features; these keep the search under a tenth of a second
_GAPS = 0.1  # the share of the rows that a suggested column may cost
_WORTH_IT = 0.03  # the fall in error for which a picture of two real features is given up


class Suggestion(NamedTuple):
    """The sets of feature columns that the import dialog offers."""

    best: tuple[int, ...]  # a pair; for regression one column, which plots against the target
    every: tuple[int, ...]
    features: tuple[int, ...]  # the best, or all that have few gaps
    ranked: bool = False  # whether the labels decided which are the best


def suggest(table: Table, choice: Choice) -> Suggestion:
    """By the error of a least-squares fit, which is quick and ranks features much as a linear SVM does.

    Test rows have no part in it.
    """
    every = tuple(columns_for(table, Use.NUMBERS, Use.CONSTANT, without=(choice.label, choice.weights)))
    size = choice.target.plotted_features
    full = tuple(at for at in every if np.isnan(table.columns[at].numbers).mean() <= _GAPS)
    full = full if len(full) >= size else every
    if len(full) <= size or choice.label is None:
        return Suggestion(full[:size], every, full)
    training = ~per_point(table, Choice())["held_out"]
    if (targets := choice.target.ranking_targets(table, choice.label, choice.sides, training)) is None:
        return Suggestion(full[:size], every, full)
    rows, Y = targets
    if len(rows) < 3:
        return Suggestion(full[:size], every, full[:size])
    X = np.array([table.columns[at].numbers[rows] for at in full]).T.clip(-1e100, 1e100)
    present = np.isfinite(X)
    X = standardized(np.where(present, X, np.where(present, X, 0).sum(axis=0) / present.sum(axis=0).clip(1)))
    ranked = np.argsort(-np.square(X.T @ standardized(Y)).sum(axis=1), kind="stable").tolist()
    errors = {pair: _errors(X[:, pair], Y) for pair in combinations(ranked[:_SHORTLIST], size)}
    pair = min(errors, key=errors.__getitem__)
    # Among very many features, a pair looks good by chance. One that does no better than none gives w = 0.
    helpless = errors[pair][0] > 0.9 * _errors(X[:, :0], Y)[0]
    better = (
        len(full) > min(_MAX_FITTED, len(rows)) or helpless or _errors(X, Y)[0] < errors[pair][0] - _WORTH_IT
    )
    best = tuple(sorted(full[at] for at in pair))
    return Suggestion(best, every, full if better else best, ranked=True)


def _errors(X: Array, Y: Array) -> tuple[float, float]:
    """The share misclassified, or the share of variance left; and the residual, to break ties."""
    mean = Y.mean(axis=0)
    fitted = X @ np.linalg.solve(X.T @ X + 1e-6 * len(X) * np.eye(X.shape[1]), X.T @ (Y - mean)) + mean
    residual = float(np.square(Y - fitted).mean())
    if Y.shape[1] == 1:
        return residual, residual
    # The nearest class mean, since the largest fitted value never picks a class between two others.
    centres = Y.T @ fitted / Y.sum(axis=0)[:, None]
    within = fitted - Y @ centres
    metric = np.linalg.inv(within.T @ within / len(Y) + 1e-9 * np.eye(len(mean)))
    scores = fitted @ metric @ centres.T - ((centres @ metric) * centres).sum(axis=1) / 2 + np.log(mean)
    return float((scores.argmax(axis=1) != Y.argmax(axis=1)).mean()), residual
