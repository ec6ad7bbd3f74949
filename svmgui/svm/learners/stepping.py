"""Learners that look at one point at a time, and can be watched doing so."""

from abc import abstractmethod
from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np

from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.learners.features import Expansion
from svmgui.svm.learners.learner import Learner, Trained, Training

MAX_PASSES = 1_000
MIN_PASSES = 5
MAX_STEPS = 100_000  # unless `MIN_PASSES` takes more
_STEPS_PER_CHECKPOINT = 256


class State(Expansion):
    """The function so far: `scale` times the expansion, plus b."""

    scale = 1.0
    b = 0.0
    note = ""  # these two are set at the end, as in `Trained`
    finished = False

    def trained(self) -> Trained:
        w = None if self.w is None else self.scale * self.w
        return Trained(self.kernel, self.X, self.scale * self.beta, self.b, w, self.note, self.finished)


Step = tuple[int, float, bool, float]
"""The `row`, `value`, `changed` and `step_size` of an `Update`."""


@dataclass(frozen=True, eq=False)
class Update:
    """One look at one point."""

    number: int  # t, from 1
    row: int
    value: float  # f at that point, before the update
    changed: bool  # whether the point was added to w; Pegasos shrinks w even if it was not
    step_size: float  # η: the point is added as η s y φ(x), where s is its weight
    trained: Trained  # after the update


class SteppingLearner(Learner):
    """A learner that passes over the rows again and again."""

    def run(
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
    ) -> Generator[Update, None, Trained]:
        """Yields every step of `train`, and returns its result."""
        training, state = self._training(kernel, X, y, C, weights, seed, checkpoint, bias), State(kernel, X)
        for number, step in enumerate(self._steps(training, state), 1):
            yield Update(number, *step, state.trained())
        return state.trained()

    def _train(self, training: Training) -> Trained:
        state = State(training.kernel, training.X)
        for count, _ in enumerate(self._steps(training, state)):
            if not count % _STEPS_PER_CHECKPOINT:
                training.checkpoint()
        return state.trained()

    @abstractmethod
    def _steps(self, training: Training, state: State) -> Iterator[Step]:
        """Changes the state, and yields after each point."""


def pass_limit(n: int) -> int:
    """The most passes over n points."""
    return min(MAX_PASSES, max(MIN_PASSES, MAX_STEPS // n))


def passes(training: Training) -> Iterator[list[int]]:
    """The rows of each pass up to the limit. A seed shuffles them anew. Weightless rows are left out."""
    rows = training.weights.nonzero()[0]
    rng = None if training.seed is None else np.random.default_rng(training.seed)
    for _ in range(pass_limit(len(rows))):
        training.checkpoint()
        yield (rows if rng is None else rng.permutation(rows)).tolist()
