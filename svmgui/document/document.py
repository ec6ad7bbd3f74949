"""What a user works on. Every value is frozen, so undo and threads can share them."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from svmgui.document.settings import Settings
from svmgui.svm.arrays import Array, read_only
from svmgui.svm.kernels.given import Given
from svmgui.svm.kernels.protocol import Kernel, Reads
from svmgui.svm.methods.model import Model
from svmgui.svm.scaling import STANDARD
from svmgui.svm.tasks.task import Task

Point = tuple[float, float]
MAX_COORDINATE = 1e100
MAX_CLASSES = 12  # as many as can be told apart by colour and shape
MAX_COLUMNS = 100_000  # above a table's limit, since a column of words becomes several
MAX_CELLS = 8_000_000  # in all columns, or in a given matrix
DEFAULT_COLUMN_NAMES = ("x₁", "x₂")
DEFAULT_CLASSES = ("+1", "−1")
PER_POINT = ("X", "labels", "held_out", "weights", "names", "texts", "rows", "test_set")
_POINTS = (
    "X",
    "labels",
    "held_out",
    "weights",
    "texts",
    "rows",
    "matrix",
    "features",
    "target",
    "scaling_kind",
)


class Recipe(NamedTuple):
    """The arguments of `datasets.generate`."""

    name: str
    size: int
    noise: float
    seed: int


@dataclass(frozen=True, eq=False)
class Document:
    """Points that are numbers, or texts, or rows of a given kernel matrix. `edits.new` makes one."""

    X: Array = field(default_factory=lambda: np.zeros((0, 2)))  # (n, columns), used or not
    labels: Array = field(default_factory=lambda: np.zeros(0, np.int8))  # (n,), positions in `classes`
    held_out: Array = field(default_factory=lambda: np.zeros(0, bool))  # (n,), the test points
    settings: Settings = field(default_factory=Settings)
    column_names: tuple[str, ...] = DEFAULT_COLUMN_NAMES  # each column's name
    classes: tuple[str, ...] = DEFAULT_CLASSES  # at least two; of two, the first is +1
    line: tuple[Point, Point] | None = None  # the handles of "your line"
    credit: str = ""
    features: tuple[int, ...] | None = None  # the columns that the model uses; None is all
    target: int | None = None  # the column that regression predicts; None is the last in use
    weights: Array | None = None  # (n,); None is 1 for all
    names: Array | None = None  # (n,) texts that name the points
    texts: Array | None = None  # (n,), if the points are texts
    matrix: Array | None = None  # a given kernel matrix, which outlives the deletion of points
    rows: Array | None = None  # (n, 1), each point's row in it
    scaling: Array | None = None  # (2, columns), the offset and divisor taken out of X
    image: tuple[int, int] | None = None  # rows and columns, if a point's numbers are pixels
    typed_line: tuple[float, ...] | None = None  # w and b of "your line", as they were typed
    scaled_as: str = STANDARD  # the kind of `scaling`, if there is any
    # (n,), the test points that were loaded as such, or None. It changes only together with `held_out`.
    test_set: Array | None = field(default=None, compare=False)
    features_selected: bool = False  # whether the features were picked by how well they fit the targets
    recipe: Recipe | None = field(default=None, compare=False)  # where its points came from

    def __post_init__(self) -> None:
        if self.test_set is not None and not self.test_set.any():
            object.__setattr__(self, "test_set", None)
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                read_only(value)

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def task(self) -> Task:
        return self.settings.task

    @property
    def class_names(self) -> tuple[str, ...]:
        """The classes that the task tells apart: all of them, or none."""
        return self.task.class_names(self.classes)

    @cached_property
    def strata(self) -> Array:
        """(n,): each point's position in `class_names`, or 0 for all if there are none."""
        return self.task.strata(self.labels)

    @property
    def reads(self) -> Reads:
        if self.texts is not None:
            return Reads.TEXTS
        return Reads.NUMBERS if self.rows is None else Reads.MATRIX

    @property
    def scaling_kind(self) -> str | None:
        """A key of `SCALINGS`, or None if the kernel reads no scaled numbers."""
        return None if self.scaling is None or self.reads is not Reads.NUMBERS else self.scaled_as

    @property
    def divisors(self) -> Array | float:
        """What scaling has divided each input column by."""
        return 1.0 if self.scaling is None else self.scaling[1, list(self.input_columns)]

    @cached_property
    def kernel(self) -> Kernel:
        return self.settings.kernel_function if self.matrix is None else Given(self.matrix)

    @cached_property
    def model(self) -> Model:
        return self.settings.model(self.kernel)

    @cached_property
    def target_column(self) -> int | None:
        """None unless the task is regression and there is a column to predict."""
        last = max(self.features or range(len(self.column_names)), default=None)
        return self.task.target_column(last if self.target is None else self.target)

    @cached_property
    def input_columns(self) -> tuple[int, ...]:
        """The columns that the kernel reads."""
        if self.reads is not Reads.NUMBERS:
            return ()
        used = range(len(self.column_names)) if self.features is None else self.features
        return tuple(column for column in used if column != self.target_column)

    @property
    def chosen(self) -> tuple[int, ...]:
        """The input columns, and then the target's."""
        return self.input_columns + (() if self.target_column is None else (self.target_column,))

    @cached_property
    def inputs(self) -> Array:
        """Every point, as the kernel reads it."""
        if self.texts is not None:
            return self.texts
        if self.rows is not None:
            return self.rows
        whole = self.input_columns == tuple(range(len(self.column_names)))
        return self.X if whole else read_only(self.X.take(self.input_columns, axis=1))

    @cached_property
    def targets(self) -> Array:
        """(n,): what is to be learned: the labels, or the values for regression."""
        return self.labels if self.target_column is None else self.X[:, self.target_column]

    @cached_property
    def y(self) -> Array:
        """(n,): +1 for the first class and −1 for the others."""
        return read_only(np.where(self.labels == 0, np.int8(1), np.int8(-1)))

    @cached_property
    def point_weights(self) -> Array:
        return read_only(np.ones(len(self))) if self.weights is None else self.weights

    @cached_property
    def in_test_set(self) -> Array:
        return read_only(np.zeros(len(self), bool)) if self.test_set is None else self.test_set

    @cached_property
    def training_points(self) -> Array:
        return read_only((~self.held_out).nonzero()[0])

    def of_training(self, per_point: Array) -> Array:
        return per_point if len(self.training_points) == len(self) else per_point[self.training_points]

    @cached_property
    def training(self) -> tuple[Array, Array]:
        """`inputs` and `y` without the test points."""
        return self.of_training(self.inputs), self.of_training(self.y)

    @cached_property
    def problem(self) -> tuple[Array, Array, Array | None]:
        """The inputs, targets and weights that `train` takes."""
        weights = None if self.weights is None else self.of_training(self.weights)
        return self.of_training(self.inputs), self.of_training(self.targets), weights

    @property
    def has_both_classes(self) -> bool:
        labels = self.of_training(self.labels)
        return bool(len(labels) and labels.min() != labels.max())

    def point_name(self, point: int) -> str:
        return (self.names[point] if self.names is not None else "") or str(point + 1)

    def same_points(self, other: "Document") -> bool:
        return all(_same(getattr(self, name), getattr(other, name)) for name in _POINTS)

    def same_problem(self, other: "Document") -> bool:
        return self.settings == other.settings and self.same_points(other)

    def same_as(self, other: "Document") -> bool:
        return all(
            _same(getattr(self, part.name), getattr(other, part.name))
            for part in fields(self)
            if part.compare
        )


def _same(mine: Any, theirs: Any) -> bool:
    if isinstance(mine, np.ndarray) or isinstance(theirs, np.ndarray):
        return mine is theirs or np.array_equal(mine, theirs)
    return bool(mine == theirs)
