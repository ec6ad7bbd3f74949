"""The search for the best parameters: a coarse grid over all the points, then a fine one around its best.

Each fold runs along the first parameter by itself. A fit then starts from the one before, and keeps its
kernel values where that parameter is the method's, as C is.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from svmgui.errors import UserError
from svmgui.svm import parallel
from svmgui.svm import scaling as scales
from svmgui.svm.analysis.grid_search import CERTIFIED, UNSCALED, FoldScaling, GridSearch, Trial, grid_search
from svmgui.svm.analysis.power_grid import coarse_values, fine_values
from svmgui.svm.analysis.sampling import Folds
from svmgui.svm.analysis.scoring import score
from svmgui.svm.analysis.validation import assigned_folds, possible_folds
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.methods.model import Model
from svmgui.svm.methods.predictor import train
from svmgui.svm.methods.result import Status
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.ranges import Range
from svmgui.svm.solver.spaces import has_few_features

Problem = tuple[Array, Array, Array | None]
_COARSE_SHARE = 0.9  # of the work, about
_MAX_SHARED = 2_000_000  # kernel values between a fold and the other points


@dataclass(frozen=True, eq=False)
class Tuning(GridSearch):
    """The coarse grid of a search, as far as it has got, and at the end the fine one."""

    fine: GridSearch | None = None
    share_done: float = 0.0

    @property
    def done(self) -> float:
        return self.share_done

    @property
    def best(self) -> tuple[int, ...] | None:
        """Of equally good cells, the first that is not on the edge."""
        if super().best is None:
            return None
        errors = self.table("validated")
        cells = map(tuple, np.argwhere(errors == np.nanmin(errors)).tolist())
        return min(cells, key=lambda cell: len(self._at_ends(self.settings(cell))))

    @property
    def winner(self) -> tuple[dict[str, float], float] | None:
        """The best settings and their error, once the search has ended. A tie goes to the coarse grid."""
        if self.done < 1 or self.best is None:
            return None
        found = [
            (search.settings(cell), float(search.table("validated")[cell]))
            for search in (self, self.fine)
            if search and (cell := search.best)
        ]
        return min(found, key=lambda each: each[1])

    @property
    def at_edge(self) -> tuple[str, ...]:
        """The parameters whose best value ends their range, so that a better one may lie beyond."""
        return self._at_ends(self.winner[0]) if self.winner else ()

    def _at_ends(self, settings: dict[str, float]) -> tuple[str, ...]:
        return tuple(
            name
            for (name, value), grid in zip(settings.items(), self.grids, strict=True)
            if value in (grid[0], grid[-1]) and PARAMETERS[name].low < value < PARAMETERS[name].high
        )


def tune(
    model: Model,
    problem: Problem,
    ranges: Sequence[Range],
    folds: Folds,
    checkpoint: Checkpoint = never_cancel,
    scaling: FoldScaling = UNSCALED,
) -> Iterator[Tuning]:
    """The search as it grows. `problem` is as `train` takes it; `scaling` is learnt again in each fold."""
    n, grids = len(problem[0]), tuple(map(coarse_values, ranges))
    tuning = Tuning(model, tuple(ranges), grids, possible_folds(folds, n), n, sampled=False)
    yield tuning
    for share, trials in cross_validated(tuning, problem, checkpoint, scaling):
        yield (tuning := replace(tuning, trials=trials, share_done=_COARSE_SHARE * share))
    if best := tuning.best:
        around = tuple(map(fine_values, ranges, grids, tuning.settings(best).values()))
        fine = GridSearch(model, tuning.ranges, around, tuning.folds, n, sampled=False)
        for share, trials in cross_validated(fine, problem, checkpoint, scaling):
            fine = replace(fine, trials=trials)
            if share < 1:
                yield replace(tuning, share_done=_COARSE_SHARE + (1 - _COARSE_SHARE) * share)
        tuning = replace(tuning, fine=fine)
    yield replace(tuning, share_done=1.0)


class _Tested(NamedTuple):
    """What one fit made of the points of the fold that it did not see."""

    status: Status
    predictions: Array = np.zeros(0)
    wrong: Array = np.zeros(0, bool)
    undecided: int = 0


def cross_validated(
    search: GridSearch, problem: Problem, checkpoint: Checkpoint, scaling: FoldScaling
) -> Iterator[tuple[float, tuple[Trial, ...]]]:
    """The share that is done, and the trials of the search's grid so far."""
    model, (X, target, _) = search.model, problem
    if search.folds == "loo":  # it is found from the fit to all points, and not from a fit for each fold
        grids = dict(zip(search.ranges, search.grids, strict=True))
        for grown in grid_search(model, problem, None, grids, "loo", len(X), checkpoint, scaling):
            yield grown.done, grown.trials
        return
    fold_of = assigned_folds(model.task, target, search.folds)
    tests = [fold_of == fold for fold in range(search.folds)]
    in_fold_order = np.concatenate([target[test] for test in tests])
    rows = [
        [_with(model, search.settings((*row, at))) for at in range(len(search.grids[0]))]
        for row in product(*(range(len(grid)) for grid in search.grids[:0:-1]))
    ]
    jobs = list(product(rows, tests))

    def run(job: tuple[list[Model], Array], checkpoint: Checkpoint) -> list[_Tested]:
        return list(_along_row(*job, problem, checkpoint, scaling))

    trials: tuple[Trial, ...] = ()
    by_fold: list[list[_Tested]] = []
    for done, tested in enumerate(parallel.results(run, jobs, len(X), checkpoint), 1):
        by_fold.append(tested)
        if len(by_fold) == len(tests):
            trials += tuple(_trial(model, in_fold_order, cell) for cell in zip(*by_fold, strict=True))
            by_fold = []
        yield done / len(jobs), trials


def _with(model: Model, settings: dict[str, float]) -> Model:
    for name, value in settings.items():
        model = model.having(name, value)
    return model


def _along_row(
    models: list[Model], test: Array, problem: Problem, checkpoint: Checkpoint, scaling: FoldScaling
) -> Iterator[_Tested]:
    """Fit each model without the `test` points, and try it on them."""
    X, target, weights = problem
    if scaling.kind:
        X = scales.apply(scales.learn(scaling.kind, X[~test], scaling.divisors), X)
    seen, unseen = (X[~test], target[~test], None if weights is None else weights[~test]), X[test]
    fit, K = None, _shared_kernel_values(models, unseen, seen[0])
    for model in models:
        checkpoint()
        try:
            # A stationary answer depends on its start.
            fit = train(model, *seen, fit if fit and fit.status is Status.OPTIMAL else None, checkpoint)
            scores = None
            if fit.status in CERTIFIED:
                values = fit.values(unseen) if K is None else fit.values_with(unseen, K)
                scores = score(fit, values, target[test])
        except UserError:  # such as a formula that overflows at this value
            yield _Tested(Status.REFUSED)
            continue
        if len(fit.classes) == 1:  # the only class that it has seen
            yield _Tested(
                Status.OPTIMAL, np.full(len(unseen), fit.classes[0]), target[test] != fit.classes[0]
            )
        elif scores is None:
            yield _Tested(fit.status)
        else:
            yield _Tested(fit.status, scores.predictions, scores.wrong, scores.undecided)


def _shared_kernel_values(models: list[Model], unseen: Array, seen: Array) -> Array | None:
    """k(unseen, seen), where all the models have one kernel of numbers and the matrix is worth holding."""
    kernel = models[0].kernel
    if kernel != models[-1].kernel or kernel.reads is not Reads.NUMBERS or has_few_features(kernel, seen):
        return None
    if len(unseen) * len(seen) > _MAX_SHARED:
        return None
    with suppress(UserError), np.errstate(all="ignore"):  # each fit then says what is wrong with the kernel
        if np.isfinite(K := kernel(unseen, seen)).all():
            return K
    return None


def _trial(model: Model, target: Array, folds: Sequence[_Tested]) -> Trial:
    statuses, predictions, wrong, undecided = zip(*folds, strict=True)
    status = max(statuses, key=list(Status).index)
    if status not in CERTIFIED:
        return Trial(status)
    error = model.task.error(target, np.concatenate(predictions), np.concatenate(wrong))
    return Trial(status, math.nan, math.nan, error, sum(undecided) / len(target))
