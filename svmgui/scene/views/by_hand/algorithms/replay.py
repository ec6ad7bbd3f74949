"""A learner's run, wound forward to any step."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.arrays import Array, Checkpoint
from svmgui.svm.learners.learner import Trained
from svmgui.svm.learners.stepping import Update

_CHART_GROWTH = 1.02  # every step up to about 50 is charted, and ever fewer of the later ones
_LOOKS_PER_CHECKPOINT = 64


@dataclass(frozen=True, eq=False)
class Position:
    """A run after `count` steps."""

    count: int
    before: Trained  # the function before the last step
    now: Trained
    update: Update | None  # the last step; None at the start
    chart: Array  # (some steps, 2): the step's number and the objective; the last row is of `now`
    ending: Trained | None  # the run's result, if it has no further step


class Replay:
    """It keeps only the newest steps, since all of them would not fit in memory. So it cannot go back."""

    def __init__(
        self,
        updates: Generator[Update, None, Trained],
        zero: Trained,
        is_step: Callable[[Update], bool],
        objective: Callable[[Trained], float],
    ) -> None:
        self._updates, self._is_step, self._objective = updates, is_step, objective
        self.count = 0
        self._before = self._now = zero
        self._last: Update | None = None
        self._next: Update | None = None
        self._ending: Trained | None = None
        self._chart = [(0, objective(zero))]

    @np.errstate(all="ignore")
    def position_at(self, count: int, checkpoint: Checkpoint) -> Position:
        """After so many steps, or after the last if there are fewer."""
        while (update := self._peek(checkpoint)) and self.count < count:
            self.count += 1
            self._before, self._now, self._last, self._next = self._now, update.trained, update, None
            if self.count >= self._chart[-1][0] * _CHART_GROWTH:
                checkpoint()
                self._chart.append((self.count, self._objective(self._now)))
        earlier = [row for row in self._chart if row[0] < self.count]
        chart = np.array([*earlier, (self.count, self._objective(self._now))])
        if not (np.isfinite(chart).all() and np.isfinite(self._now.training_values).all()):
            raise UserError("The numbers grew too large. Scale the features.")
        return Position(self.count, self._before, self._now, self._last, chart, self._ending)

    def _peek(self, checkpoint: Checkpoint) -> Update | None:
        """The next step, if there is one."""
        while self._next is None and self._ending is None:
            try:
                update = next(self._updates)
            except StopIteration as stop:
                self._ending = stop.value
                break
            if self._is_step(update):
                self._next = update
            if not update.number % _LOOKS_PER_CHECKPOINT:
                checkpoint()
        return self._next
