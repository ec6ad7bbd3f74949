"""What every task knows about itself."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, ClassVar, TypeVar

import numpy as np

from svmgui.svm.arrays import Array

Weights = TypeVar("Weights")


class Targets(Enum):
    """What is known of each training point, besides its features."""

    LABELS = auto()  # its class
    VALUES = auto()  # a number to predict
    NONE = auto()


class Task(ABC):
    """A kind of learning problem: its targets, its machines, its folds, its measure of error and its words.

    There is one instance of each subclass, and `registry.py` lists them.
    """

    name: ClassVar[str]  # in files and on the command line
    title: ClassVar[str]  # in the window
    description: ClassVar[str]
    targets: ClassVar[Targets]

    letter: ClassVar[str] = "β"  # of a point's multiplier, as textbooks write it for this task
    letter_name: ClassVar[str] = "beta"  # the same in a script
    multiplier_code: ClassVar[str] = "{}"  # `multipliers` in a script, with β in the braces
    coefficient: ClassVar[str] = "βᵢ"  # what multiplies k(xᵢ, x) in f
    error_name: ClassVar[str]  # within a sentence
    error_unit: ClassVar[str] = "%"  # empty if the error is in the target's own unit
    can_be_tuned: ClassVar[bool] = True  # whether a lower error means a better model
    first_kernel: ClassVar[str | None] = None  # what the window starts it with, in place of the linear kernel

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

    def class_weight(self, chosen: Weights) -> Weights | None:
        """The weights of classes, if there are classes to weigh."""
        return None

    def target_column(self, offered: int | None) -> int | None:
        """The column that it predicts, when this one is offered. None if it predicts no column."""
        return None

    def missing_target(self, offered: int | None) -> str:
        """Why it cannot be learned when this column is offered as the target. Empty if it can."""
        return ""

    def default_targets(self, n: int) -> Array | None:
        """(n,): the targets of points that come without any. None if they must be given."""
        return None

    def labels_in(self, target: Array) -> set[Any]:
        """The classes among (n,) targets."""
        return set()

    def machine_keys(self, classes: list[Any], strategy: str, merge_two: bool) -> list[Any]:
        """A key for each machine: a pair of labels, one label against the rest, or None for the only one.

        With `merge_two`, two classes have one machine whatever the strategy.
        """
        return [None]

    @abstractmethod
    def machine_targets(self, target: Array, key: Any) -> Array:
        """(n,): the y of the machine with this key, at every point."""

    def members(self, y: Array) -> Array:
        """The points that a machine is fitted to, from its `machine_targets`."""
        return np.arange(len(y))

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
