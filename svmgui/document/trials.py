"""Trials: the same model on many other samples, to show how much of a result is chance."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmgui.document.evaluation import TrialSettings
from svmgui.document.learning import takes_learners, train_beside, voted_errors
from svmgui.document.samples import Samples
from svmgui.document.solution import Solution, solve
from svmgui.svm import parallel
from svmgui.svm.analysis.scoring import support_count
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.learners.learner import Learner
from svmgui.svm.learners.registry import LEARNERS
from svmgui.svm.methods.status import Status

MAX_BOUNDARIES = 20  # enough to show the spread, and few enough to follow a slider
_CURVE_SIZES = 8
_REPORT_SECONDS = 0.15  # between partial results, each of which is drawn


@dataclass(frozen=True)
class Trial:
    """One fit to one sample. Its numbers are NaN unless the fit is a certified optimum."""

    size: int
    status: Status
    error: float = math.nan
    test_error: float = math.nan
    support_vectors: float = math.nan
    against_error: float = math.nan  # the other learner's test error
    against_finished: bool = True  # False if that learner stopped at its limit of steps


@dataclass(frozen=True, eq=False)
class Trials:
    """The trials so far. Every mean is over the certified ones."""

    samples: Samples
    sizes: tuple[int, ...]
    repeat: int  # for each size
    against: Learner | None
    bayes_error: float | None
    trials: tuple[Trial, ...] = ()
    solutions: tuple[Solution, ...] = ()  # of the first certified trials, if they can be drawn together

    @property
    def done(self) -> float:
        return len(self.trials) / (self.repeat * len(self.sizes))

    @cached_property
    def certified(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.status is Status.OPTIMAL]

    @property
    def failures(self) -> Counter[Status]:
        return Counter(trial.status for trial in self.trials if trial.status is not Status.OPTIMAL)

    def values(self, name: str) -> Array:
        """A field of `Trial`, for each certified one."""
        return np.array([getattr(trial, name) for trial in self.certified], float)

    def mean(self, name: str) -> float:
        return float(self.values(name).mean()) if self.certified else math.nan

    @property
    def wins(self) -> float:
        """The share in which the SVM's test error is less than the other learner's."""
        return self._share(self.values("test_error") < self.values("against_error"))

    @property
    def ties(self) -> float:
        return self._share(self.values("test_error") == self.values("against_error"))

    def _share(self, holds: Array) -> float:
        return float(holds.mean()) if self.against and len(holds) else math.nan

    @cached_property
    def by_size(self) -> dict[int, "Trials"]:
        return {
            size: replace(
                self, sizes=(size,), trials=tuple(each for each in self.trials if each.size == size)
            )
            for size in self.sizes
        }


def repeated(
    samples: Samples, settings: TrialSettings, checkpoint: Checkpoint = never_cancel
) -> Iterator[Trials]:
    """Trials of one size. Partial results come first."""
    samples.check(size := settings.size or samples.usual_size)
    draws = samples.share_a_target and 0 < len(samples.document.chosen) <= 2
    return _run(samples, (size,), settings, MAX_BOUNDARIES if draws else 0, checkpoint)


def learning_curve(
    samples: Samples, settings: TrialSettings, checkpoint: Checkpoint = never_cancel
) -> Iterator[Trials]:
    """Trials of sizes that grow by equal factors. Partial results come first."""
    samples.check(end := settings.curve_end or samples.curve_end)
    # Multiples of the number of classes, since one point more in one class makes the curve zigzag.
    classes = max(len(samples.document.class_names), 2)
    counts = np.geomspace(2, end / classes, _CURVE_SIZES)[:-1].round()
    sizes = {min(classes * int(count), end) for count in counts.clip(2)} | {end}
    return _run(samples, tuple(sorted(sizes)), settings, 0, checkpoint)


def _run(
    samples: Samples, sizes: tuple[int, ...], settings: TrialSettings, kept: int, checkpoint: Checkpoint
) -> Iterator[Trials]:
    """The sizes take turns, so that a partial result has them all."""
    against = LEARNERS[settings.against] if settings.against and takes_learners(samples.document) else None
    result = Trials(samples, sizes, settings.repeat, against, samples.bayes_error)

    def attempt(job: tuple[int, int], checkpoint: Checkpoint) -> tuple[Trial, Solution]:
        checkpoint()
        turn, size = job
        seed = int(np.random.SeedSequence((settings.seed, turn, size)).generate_state(1)[0])
        solution = solve(samples.draw(size, seed), None, checkpoint).with_bias_penalized()
        if solution.refusal:
            raise solution.refusal
        return _measured(solution, against, checkpoint), solution

    jobs = ((turn, size) for turn in range(settings.repeat) for size in sizes)
    trials: list[Trial] = []
    solutions: list[Solution] = []
    reported = time.monotonic()
    for trial, solution in parallel.results(attempt, jobs, max(sizes), checkpoint):
        trials.append(trial)
        if len(solutions) < kept and trial.status is Status.OPTIMAL:
            solutions.append(_lightened(solution))
        if time.monotonic() - reported > _REPORT_SECONDS:
            yield replace(result, trials=tuple(trials), solutions=tuple(solutions))
            reported = time.monotonic()
    yield replace(result, trials=tuple(trials), solutions=tuple(solutions))


def _measured(solution: Solution, against: Learner | None, checkpoint: Checkpoint) -> Trial:
    document, predictor = solution.document, solution.predictor
    size = len(document.training_points)
    if predictor is None or solution.status is not Status.OPTIMAL:
        return Trial(size, solution.status)
    trial = Trial(size, solution.status, solution.error, solution.test_error, support_count(predictor))
    if against is None:
        return trial
    finished = all(train_beside(each, against, checkpoint).finished for each in solution.machines)
    return replace(
        trial, against_error=voted_errors(solution, against, checkpoint)[1], against_finished=finished
    )


def _lightened(solution: Solution) -> Solution:
    """Without the kernel matrices, which only a warm start needs."""
    assert solution.predictor
    machines = {key: replace(fit, _memory=None) for key, fit in solution.predictor.machines.items()}
    return replace(solution, predictor=replace(solution.predictor, machines=machines))
