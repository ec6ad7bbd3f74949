"""What a user works on. Every value is frozen, so undo and threads can share them."""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np

from svmgui.svm.arguments import checked_C
from svmgui.svm.arrays import Array, read_only
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.kernels.table import kernel_of

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]  # left, right, bottom, top
LARGEST_COORDINATE = 1e100
DEFAULT_AXES = ("x₁", "x₂")
DEFAULT_CLASSES = ("+1", "−1")


@dataclass(frozen=True)
class Settings:
    kernel: str = "linear"
    hard: bool = False
    C: float = 1.0  # kept while the margin is hard, for when it is soft again
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0
    penalize_bias: bool = False

    def __post_init__(self) -> None:
        kernel_of(self.kernel, gamma=self.gamma, degree=self.degree, coef0=self.coef0)
        if checked_C(self.C) == math.inf:
            raise ValueError("C must be finite; choose the hard margin instead")

    @property
    def price(self) -> float:
        """The C of the problem that is solved."""
        return math.inf if self.hard else self.C

    @property
    def kernel_function(self) -> Kernel:
        return kernel_of(self.kernel, gamma=self.gamma, degree=self.degree, coef0=self.coef0)

    @property
    def linear(self) -> bool:
        return self.kernel == "linear"

    @property
    def can_penalize(self) -> bool:
        return self.linear and self.hard

    @property
    def penalizes(self) -> bool:
        return self.penalize_bias and self.can_penalize


@dataclass(frozen=True, eq=False)
class Document:
    X: Array = field(default_factory=lambda: np.zeros((0, 2)))  # (n, 2)
    y: Array = field(default_factory=lambda: np.zeros(0, np.int8))  # (n,), ±1
    held_out: Array = field(default_factory=lambda: np.zeros(0, bool))  # (n,), the test points
    settings: Settings = Settings()
    axes: tuple[str, str] = DEFAULT_AXES
    classes: tuple[str, str] = DEFAULT_CLASSES  # the names of +1 and −1
    line: tuple[Point, Point] | None = None  # the handles of "your line"
    credit: str = ""

    def __post_init__(self) -> None:
        for array in (self.X, self.y, self.held_out):
            read_only(array)

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def training(self) -> tuple[Array, Array]:
        """X and y without the test points."""
        if self.held_out.any():
            return self.X[~self.held_out], self.y[~self.held_out]
        return self.X, self.y

    @cached_property
    def training_points(self) -> Array:
        """Where each row of `training` is in the document."""
        return read_only((~self.held_out).nonzero()[0])

    @property
    def has_both_classes(self) -> bool:
        y = self.training[1]
        return bool(len(y) and y.min() != y.max())

    def class_name(self, sign: int) -> str:
        return self.classes[0 if sign > 0 else 1]

    def same_points(self, other: "Document") -> bool:
        pairs = ((self.X, other.X), (self.y, other.y), (self.held_out, other.held_out))
        return all(mine is theirs or np.array_equal(mine, theirs) for mine, theirs in pairs)

    def same_problem(self, other: "Document") -> bool:
        return self.settings == other.settings and self.same_points(other)

    def same_as(self, other: "Document") -> bool:
        rest = ("axes", "classes", "line", "credit")
        return self.same_problem(other) and all(getattr(self, name) == getattr(other, name) for name in rest)


class Layer(StrEnum):
    SOLUTION = "solution"  # off hides all that would give the answer away
    MARGINS = "margins"
    REGIONS = "regions"
    SUPPORT = "support"
    SLACK = "slack"
    NORMAL = "w"
    ALPHA = "alpha"
    GHOST = "ghost"
    HULLS = "hulls"


class Lift(StrEnum):
    RADIUS = "radius"
    PRODUCT = "product"
    SURFACE = "surface"


DEFAULT_LAYERS = frozenset({Layer.SOLUTION, Layer.MARGINS, Layer.REGIONS, Layer.SUPPORT, Layer.SLACK})


@dataclass(frozen=True)
class View:
    """How a document is looked at. It is saved, but changing it is not an edit."""

    bounds: Bounds = (-6.0, 6.0, -5.0, 5.0)
    equal_scales: bool = True
    layers: frozenset[Layer] = DEFAULT_LAYERS
    lift: Lift = Lift.RADIUS


def bounds_around(X: Array, padding: float = 0.14) -> Bounds:
    if not len(X):
        return View().bounds
    low, high = X.min(axis=0), X.max(axis=0)
    span = np.where(high > low, high - low, (high - low).max() or 6.0)
    room = np.maximum(span * (0.5 + padding), np.maximum(np.abs(high) * 1e-9, 1e-100))
    (left, bottom), (right, top) = (low + high) / 2 - room, (low + high) / 2 + room
    return float(left), float(right), float(bottom), float(top)


def ranges_differ_widely(X: Array) -> bool:
    spans = np.ptp(X, axis=0) if len(X) else np.zeros(1)
    return bool(spans.max() > 10 * spans.min() > 0)


def view_of(document: Document) -> View:
    """All the points, on equal scales unless that would flatten them to a line."""
    return View(bounds_around(document.X), equal_scales=not ranges_differ_widely(document.X))
