"""Rosenblatt's perceptron, update by update."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.kernels.linear import Linear
from svmgui.svm.solver.separability import overlap_witness
from svmgui.svm.solver.spaces import space_of

MAX_UPDATES = 5_000
HOPELESS_UPDATES = 30  # enough to watch it wander when no line exists


class Ending(Enum):
    """Why a run stopped."""

    SEPARATED = auto()
    NOT_SEPARABLE = auto()
    TOO_SLOW = auto()


@dataclass(frozen=True, eq=False)
class Run:
    """One run of the perceptron, with every update that it made."""

    lines: Array  # (updates, m + 1): w and b after each update
    mistakes: Array  # (updates,): the point that caused it
    ending: Ending


def run_perceptron(X: Array, y: Array, seed: int, checkpoint: Checkpoint = never_cancel) -> Run:
    """From a seeded random line, add yx for a random misclassified point until none is left.

    It works on centred points of unit size, so its pace does not depend on the axes' units.
    """
    separable = overlap_witness(space_of(X, Linear(), checkpoint), y) is None
    middle = X.mean(axis=0)
    size = np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    rows = np.column_stack(((X - middle) / size, np.ones(len(X)))) * y[:, None]
    rng = np.random.default_rng(seed)
    line = 3 * rng.normal(size=rows.shape[1])  # long enough for one update to be a turn, not a new start
    if (rows @ line > 0).all():
        line = -line  # so that there is an update to watch
    lines: list[Array] = []
    mistakes = []
    while len(wrong := (rows @ line <= 0).nonzero()[0]):
        checkpoint()
        if len(lines) == (MAX_UPDATES if separable else HOPELESS_UPDATES):
            break
        mistakes.append(rng.choice(wrong))
        line = line + rows[mistakes[-1]]
        lines.append(line)
    w = np.array(lines)[:, :-1] / size
    b = np.array(lines)[:, -1] - w @ middle
    failure = Ending.TOO_SLOW if separable else Ending.NOT_SEPARABLE
    return Run(np.column_stack((w, b)), np.array(mistakes), failure if len(wrong) else Ending.SEPARATED)
