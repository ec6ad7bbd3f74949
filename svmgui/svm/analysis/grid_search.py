"""The errors of a model over a range of one or two of its parameters."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from svmgui.errors import UserError
from svmgui.svm import parallel
from svmgui.svm.analysis.sampling import Folds, stratified_sample
from svmgui.svm.analysis.scoring import score
from svmgui.svm.analysis.validation import possible_folds, strata_of, validating
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.kernels.protocol import Kernel, Reads
from svmgui.svm.methods.model import Model
from svmgui.svm.methods.predictor import Predictor, train
from svmgui.svm.methods.result import Status
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.progress import finished
from svmgui.svm.ranges import Range

CERTIFIED = (Status.OPTIMAL, Status.STATIONARY)
_WIDEST = 250  # powers of ten: a natural scale beyond this would overflow the kernel
_MANY_FEATURES = 10  # distances then vary so little that a narrow kernel sees no neighbour at all


def usual_range(name: str, model: Model, X: Array, target: Array) -> Range:
    """Where the parameter matters, on the scale of these points."""
    scale = _magnitude(model.task.error_scale(target))
    if name == "gamma":
        ends = _gamma_range(model.kernel, X)
    else:
        ends = {
            # Where errors are in the target's own unit, so is C.
            "C": (1e-2, 1e4) if model.task.error_unit else (1e-3 * scale, 1e3 * scale),
            "epsilon": (1e-3 * scale, 3 * scale),
            "nu": (0.05, 0.95),
        }.get(name, PARAMETERS[name].usual or (0, 3))
    return Range(name, *(float(f"{end:.2g}") for end in ends))


def _gamma_range(kernel: Kernel, X: Array) -> tuple[float, float]:
    """Five powers of ten, placed by the size of the distances or the products that γ multiplies."""
    by_distance = kernel.gaussian_gamma is not None
    size, many_features = 1.0, False
    if kernel.reads is Reads.NUMBERS and X.size:
        vectors = X - X.mean(axis=0) if by_distance else X
        size = float(np.square(vectors).sum(axis=1).mean()) / 2
        many_features = X.shape[1] > _MANY_FEATURES
    low = (1e-2 if by_distance and not many_features else 1e-3) / _magnitude(size)
    return low, low * 1e5


def _magnitude(size: float) -> float:
    return 10.0 ** round(min(max(math.log10(size or 1.0), -_WIDEST), _WIDEST))


class FoldScaling(NamedTuple):
    """The scaling that each fold learns again, as `validate` takes it."""

    kind: str | None = None
    divisors: Array | float = 1.0


UNSCALED = FoldScaling()


class Trial(NamedTuple):
    """The errors at one setting. An error is NaN unless every fit behind it meets its KKT conditions."""

    status: Status
    training: float = math.nan
    test: float = math.nan
    validated: float = math.nan
    undecided: float = 0.0  # the share of left-out points at which f is 0


@dataclass(frozen=True, eq=False)
class GridSearch:
    """The trials of a model on a grid of settings, as far as they have got."""

    model: Model
    ranges: tuple[Range, ...]
    grids: tuple[tuple[float, ...], ...]  # the values that are tried of each range
    folds: Folds
    points: int
    sampled: bool  # whether those are only a sample of the training points
    trials: tuple[Trial, ...] = ()  # so far; the first range runs fastest

    @property
    def done(self) -> float:
        return len(self.trials) / math.prod(map(len, self.grids))

    def table(self, measure: str) -> Array:
        """A field of `Trial`, with the first range along the last axis. NaN where it is not known."""
        values = np.full([len(grid) for grid in self.grids[::-1]], math.nan)
        values.flat[: len(self.trials)] = [getattr(trial, measure) for trial in self.trials]
        return values

    @property
    def best(self) -> tuple[int, ...] | None:
        """In `table`, the first of the least cross-validated errors, if a lower error is better."""
        errors = self.table("validated")
        if not self.model.task.can_be_tuned or np.isnan(errors).all():
            return None
        return tuple(map(int, np.unravel_index(np.nanargmin(errors), errors.shape)))

    def rows(self, measures: Sequence[str]) -> list[list[object]]:
        """For each trial: its settings, these fields of it, and its status."""
        cells = product(*(range(len(grid)) for grid in self.grids[::-1]))
        return [
            [*self.settings(cell).values(), *(getattr(trial, name) for name in measures), str(trial.status)]
            for cell, trial in zip(cells, self.trials, strict=False)
        ]

    def settings(self, cell: Sequence[int]) -> dict[str, float]:
        """Of a position in `table`."""
        return {
            span.name: grid[at] for span, grid, at in zip(self.ranges, self.grids, cell[::-1], strict=True)
        }


def grid_search(
    model: Model,
    problem: tuple[Array, Array, Array | None],
    test: tuple[Array, Array] | None,
    counts: Mapping[Range, int | tuple[float, ...]],
    folds: Folds,
    max_points: int,
    checkpoint: Checkpoint = never_cancel,
    scaling: FoldScaling = UNSCALED,
) -> Iterator[GridSearch]:
    """The search as it grows. `problem` is as `train` takes it, and `test` holds inputs and targets.

    `counts` says how many values of each range to try, or which.
    """
    X, target, weights = problem
    if sampled := len(X) > max_points:
        sample = stratified_sample(strata_of(model.task, target), max_points)
        X, target, weights = X[sample], target[sample], None if weights is None else weights[sample]
    folds = possible_folds(folds, len(X))
    grids = tuple(span.values(count) if isinstance(count, int) else count for span, count in counts.items())
    search = GridSearch(model, tuple(counts), grids, folds, len(X), sampled)
    yield search

    def tried(whole: Predictor | None, checkpoint: Checkpoint) -> Trial:
        with suppress(UserError):
            if whole:
                return _trial(whole, target, weights, test, folds, checkpoint, scaling)
        return Trial(Status.REFUSED)

    # Each fit to all points starts from the one before. Their validations, most of the work, are independent.
    for trial in parallel.results(tried, _fits(search, X, target, weights, checkpoint), len(X), checkpoint):
        search = replace(search, trials=(*search.trials, trial))
        yield search


def _fits(
    search: GridSearch, X: Array, target: Array, weights: Array | None, checkpoint: Checkpoint
) -> Iterator[Predictor | None]:
    """The fit to all points at each cell of the grid, or None where it is refused."""
    model, start = search.model, None
    for cell in product(*(range(len(grid)) for grid in search.grids[::-1])):
        for name, value in search.settings(cell).items():
            model = model.having(name, value)
        try:
            start = train(model, X, target, weights, start if cell[-1] else None, checkpoint)
            if start.status is Status.STATIONARY:  # it depends on its start
                start = train(model, X, target, weights, None, checkpoint)
        except UserError:  # such as a formula that overflows at this value
            yield None
        else:
            yield start


def _trial(
    whole: Predictor,
    target: Array,
    weights: Array | None,
    test: tuple[Array, Array] | None,
    folds: Folds,
    checkpoint: Checkpoint,
    scaling: FoldScaling,
) -> Trial:
    if whole.status not in CERTIFIED:
        return Trial(whole.status)
    validation = finished(
        validating(whole, target, weights, folds, checkpoint, scaling=scaling.kind, divisors=scaling.divisors)
    )
    return Trial(
        validation.status,
        score(whole, whole.training_values, target).error,
        score(whole, whole.values(test[0]), test[1]).error if test else math.nan,
        validation.error if validation.status in CERTIFIED else math.nan,
        validation.undecided / len(target),
    )
