"""What every task knows about itself."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import ClassVar

import numpy as np

from svmgui.svm.arrays import Array


class Targets(Enum):
    """What is known of each training point, besides its features."""

    LABELS = auto()  # its class
    VALUES = auto()  # a number to predict
    NONE = auto()


class Task(ABC):
    """A kind of learning problem: its targets, its folds, its measure of error and its words.

    There is one instance of each subclass, and `registry.py` lists them.
    """

    CLASSES: ClassVar["Task"]  # TRANSITION
    REGRESSION: ClassVar["Task"]  # TRANSITION
    ONE_CLASS: ClassVar["Task"]  # TRANSITION

    name: ClassVar[str]  # in files and on the command line
    title: ClassVar[str]  # in the window
    description: ClassVar[str]
    targets: ClassVar[Targets]

    letter: ClassVar[str] = "β"  # of a point's multiplier, as textbooks write it for this task
    coefficient: ClassVar[str] = "βᵢ"  # what multiplies k(xᵢ, x) in f
    error_name: ClassVar[str]  # within a sentence
    error_unit: ClassVar[str] = "%"  # empty if the error is in the target's own unit
    can_be_tuned: ClassVar[bool] = True  # whether a lower error means a better model

    def __eq__(self, other: object) -> bool:
        """A copy, or a task that was pickled with a fit, is the same task."""
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<task {self.name}>"

    def class_names(self, names: Sequence[str]) -> tuple[str, ...]:
        """Of a document's classes, those that this task tells apart."""
        return ()

    def strata(self, labels: Array) -> Array:
        """(n,): each point's group, which has one colour, and keeps its share in folds and samples."""
        return np.zeros(len(labels), np.int8)

    def multipliers(self, beta: Array) -> Array:
        """The coefficients of f as the multipliers that `letter` names."""
        return beta

    def error(self, target: Array, predictions: Array, wrong: Array) -> float:
        """The measure that `error_name` names, from three (n,) arrays. NaN of no points."""
        return int(np.count_nonzero(wrong)) / len(wrong) if len(wrong) else math.nan

    def error_scale(self, target: Array) -> float:
        """The size of a large error."""
        return 1.0

    @abstractmethod
    def wrong(self, target: Array, predictions: Array, allowance: float) -> Array:
        """(n,): where a prediction counts as wrong. A value may be off by the allowance."""
