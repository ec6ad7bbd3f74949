"""What every learner can do, and what it gives back."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.learners.features import written_features
from svmgui.svm.learners.losses import Loss


@dataclass(frozen=True, eq=False)
class Trained:
    """A learner's function f(x) = w·φ(x) + b = Σ βᵢ k(xᵢ, x) + b."""

    kernel: Kernel
    X: Array = field(repr=False)  # the training points
    beta: Array = field(repr=False)  # (n,)
    b: float
    w: Array | None  # for `written_features`, or None if the kernel has none
    note: str = ""  # a sentence on how the training ended, unless it found an optimum
    finished: bool = True  # False if it stopped at a limit

    @np.errstate(all="ignore")  # far from the points, a kernel's value may be infinite
    def values(self, X: Array, checkpoint: Checkpoint = never_cancel) -> Array:
        """(len(X),): f at points that are as the kernel reads them."""
        if self.w is not None:
            return written_features(self.kernel, X) @ self.w + self.b
        if not len(used := self.beta.nonzero()[0]):
            return np.full(len(X), self.b)
        return self.kernel.weighted_sum(X, self.X[used], self.beta[used], checkpoint) + self.b

    @cached_property
    def training_values(self) -> Array:
        return self.values(self.X)

    @property
    def w_norm_squared(self) -> float:
        return float(self.beta @ (self.training_values - self.b) if self.w is None else self.w @ self.w)


@dataclass(frozen=True, eq=False)
class Training:
    """All that a learner is given."""

    kernel: Kernel
    X: Array  # as the kernel reads it
    y: Array  # (n,), ±1
    C: float
    weights: Array  # (n,)
    seed: int | None  # of the order of the rows; None takes them as given
    checkpoint: Checkpoint
    bias: bool  # False fixes b = 0


class Learner(ABC):
    """A way to learn two classes in a kernel's feature space."""

    name: ClassVar[str]  # in files and on the command line
    title: ClassVar[str]  # within a sentence
    tip: ClassVar[str]
    loss: ClassVar[Loss]
    uses_C: ClassVar[bool] = True  # whether it minimizes ½‖w‖² + C Σ sᵢ loss, which needs a finite C

    @property
    def label(self) -> str:
        """Its name where it stands alone."""
        title = self.title.removeprefix("the ")
        return title[0].upper() + title[1:]

    def train(
        self,
        kernel: Kernel,
        X: Array,
        y: Array,
        C: float = 1.0,
        weights: Array | None = None,
        seed: int | None = None,
        checkpoint: Checkpoint = never_cancel,
        *,
        bias: bool = True,
    ) -> Trained:
        """The arguments are the fields of `Training`. A `UserError` says why there is no result."""
        with np.errstate(all="ignore"):
            trained = self._train(self._training(kernel, X, y, C, weights, seed, checkpoint, bias))
        if not (np.isfinite(trained.beta).all() and np.isfinite(trained.training_values).all()):
            raise UserError(f"the numbers of {self.title} grew too large; scale the features")
        return trained

    def objective(self, trained: Trained, y: Array, C: float, weights: Array | None = None) -> float:
        """½‖w‖² + C Σ sᵢ loss(yᵢ f(xᵢ)); for a learner without C, only the sum."""
        losses = self.loss.value(y * trained.training_values)
        total = float(losses.sum() if weights is None else weights @ losses)
        return trained.w_norm_squared / 2 + C * total if self.uses_C else total

    @abstractmethod
    def _train(self, training: Training) -> Trained: ...

    def _training(
        self,
        kernel: Kernel,
        X: Array,
        y: Array,
        C: float,
        weights: Array | None,
        seed: int | None,
        checkpoint: Checkpoint,
        bias: bool,
    ) -> Training:
        if self.uses_C and math.isinf(C):
            raise UserError(f"{self.title} has no hard margin; give it a finite C")
        weights = np.ones(len(y)) if weights is None else weights
        if not (weights @ (y > 0) and weights @ (y < 0)):
            raise UserError(f"{self.title} needs training points of both classes")
        return Training(kernel, X, y, C, weights, seed, checkpoint, bias)
