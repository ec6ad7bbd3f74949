"""A document's fit, told point by point in the document's own numbering."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from svmgui.document.document import Document
from svmgui.errors import UserError
from svmgui.svm.analysis.geometry import LineScore, nearest_distance, score_line, score_typed
from svmgui.svm.analysis.scoring import Scores, score
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.methods.interface import fit
from svmgui.svm.methods.predictor import Predictor, train
from svmgui.svm.methods.result import Fit, Status


@dataclass(frozen=True, eq=False)
class Solution:
    """`fit`, and all that is read from it, is the machine in focus; errors are the whole predictor's."""

    document: Document
    predictor: Predictor | None  # None if the document was refused
    scores: Array  # (n, machines), f of each machine at every point
    focus: int = 0
    rival: Fit | None = None  # with b penalized, when asked for
    refusal: UserError | None = None  # such as TooManyPoints

    def focused(self, focus: int) -> "Solution":
        focus = focus if 0 <= focus < len(self.keys) else 0
        return self if focus == self.focus else replace(self, focus=focus)

    def with_bias_penalized(self) -> "Solution":
        """The rival with b penalized in the place of the machine, if it was asked for."""
        if not (self.predictor and self.rival and self.rival.solved):
            return self
        predictor = replace(self.predictor, machines={self.key: self.rival})
        return replace(self, predictor=predictor, scores=predictor.values(self.document.inputs))

    @property
    def penalized(self) -> Fit | None:
        """The rival, if it is certified."""
        return self.rival if self.rival and self.rival.status is Status.OPTIMAL else None

    @property
    def keys(self) -> list[Any]:
        """Of each machine: a pair of labels, one label against the rest, or None."""
        return list(self.predictor.machines) if self.predictor else []

    @property
    def machines(self) -> list["Solution"]:
        """With each machine in focus in turn."""
        return [self.focused(at) for at in range(len(self.keys))]

    @property
    def worst(self) -> "Solution":
        """With a machine in focus whose status is the whole's: this one, if it is such."""
        if self.fit.status is self.status:
            return self
        return next((each for each in self.machines if each.fit.status is self.status), self)

    @property
    def key(self) -> Any:
        return self.keys[self.focus] if self.keys else None

    @property
    def status(self) -> Status:
        """The worst of its machines'."""
        return self.predictor.status if self.predictor else Status.REFUSED

    @property
    def solved(self) -> bool:
        return self.predictor is not None and self.predictor.solved

    @cached_property
    def fit(self) -> Fit:
        if self.predictor and self.keys:
            return self.predictor.machines[self.key]
        width = len(self.document.input_columns) if self.document.settings.linear else None
        return Fit.unsolved(self.status, len(self.members), width)

    @cached_property
    def members(self) -> Array:
        """The points that the machine was fitted to, in the order of its α."""
        points = self.document.training_points
        return points[self.predictor.members[self.key]] if self.predictor and self.keys else points

    @cached_property
    def y(self) -> Array:
        """(n,): the machine's target: ±1, or 0 for a class it does not see; a value; or 1 for one class."""
        return self.document.task.machine_targets(self.document.targets, self.key)

    @cached_property
    def training(self) -> tuple[Array, Array]:
        """The inputs and the `y` of the machine's own points."""
        if len(self.members) == len(self.document):
            return self.document.inputs, self.y
        return self.document.inputs[self.members], self.y[self.members]

    @property
    def sides(self) -> tuple[int, int | None]:
        """The labels on the machine's + side and − side; None is all the others."""
        if self.key is None:
            return 0, 1
        return self.key if isinstance(self.key, tuple) else (self.key, None)

    def per_point(self, per_member: Array, blank: float = 0.0) -> Array:
        if len(per_member) == len(self.document):
            return per_member
        full = np.full(len(self.document), blank)
        full[self.members] = per_member
        return full

    @cached_property
    def values(self) -> Array:
        """(n,): f at every point."""
        return self.scores[:, self.focus] if self.keys else np.full(len(self.document), math.nan)

    @cached_property
    def alpha(self) -> Array:
        return self.per_point(self.fit.alpha)

    @cached_property
    def beta(self) -> Array:
        return self.per_point(self.fit.beta)

    @cached_property
    def slack(self) -> Array:
        return self.per_point(self.fit.slack, math.nan)

    @cached_property
    def at_bound(self) -> Array:
        return (
            self.per_point(self.fit.at_bound, False)
            if self.fit.solved
            else np.zeros(len(self.document), bool)
        )

    @property
    def role_names(self) -> tuple[str, ...]:
        return (*self.document.model.method.role_names, "test", "")

    @cached_property
    def roles(self) -> Array:
        """(n,): positions in `role_names`."""
        none = len(self.role_names) - 1
        roles = self.per_point(self.fit.roles, none) if self.fit.solved else none
        return np.where(self.document.held_out, none - 1, roles)

    @cached_property
    def _scored(self) -> Scores:
        assert self.predictor
        return score(self.predictor, self.scores, self.document.targets)

    @property
    def predictions(self) -> Array:
        """(n,), for a solved predictor: a label, or f for regression, or +1 inside and −1 outside."""
        return self._scored.predictions

    @property
    def wrong(self) -> Array:
        """(n,): misclassified, or outside the tube, or outside the one class."""
        return self._scored.wrong if self.solved else np.zeros(len(self.document), bool)

    @property
    def errors(self) -> int:
        return int(np.count_nonzero(self.wrong & ~self.document.held_out))

    @property
    def boundary_count(self) -> int:
        """The training points of a solved classifier at which every f is 0."""
        return int(np.count_nonzero(self._scored.on_boundary & ~self.document.held_out))

    @property
    def test_errors(self) -> int:
        return int(np.count_nonzero(self.wrong & self.document.held_out))

    @property
    def error(self) -> float:
        """The share of training points that are wrong; for regression, the root mean square."""
        return self._error_of(~self.document.held_out)

    @property
    def test_error(self) -> float:
        return self._error_of(self.document.held_out)

    def _error_of(self, points: Array) -> float:
        if not (self.predictor and self.solved):
            return math.nan
        return score(self.predictor, self.scores[points], self.document.targets[points]).error

    @property
    def has_boundary(self) -> bool:
        return self.fit.solved and self.fit.margin != math.inf  # NaN for some stationary fits

    @property
    def is_two_sided_plane(self) -> bool:
        """Whether the machine parts two sets of points with two features, as a drawn line can."""
        return bool(self.document.class_names) and len(self.document.input_columns) == 2

    @cached_property
    def line_score(self) -> LineScore | None:
        document = self.document
        if document.line is None or not self.is_two_sided_plane:
            return None
        power = document.model.method.slack_power
        return score_line(*self.training, np.array(document.line), self._prices, document.typed_line, power)

    def typed_score(self, typed: Array) -> LineScore:
        """Of (m + 1,) w and b, by the machine's own objective."""
        return score_typed(*self.training, typed, self._prices, self.document.model.method.slack_power)

    @property
    def _prices(self) -> Array | float:
        return self.fit.prices if self.fit.solved else self.document.settings.effective_C

    @property
    def penalized_distance(self) -> float:
        """From the penalized line to the nearest point."""
        if self.penalized is None:
            return math.nan
        return nearest_distance(*self.training, line_of(self.penalized))


def line_of(linear_fit: Fit) -> Array:
    """w and b in one array."""
    assert linear_fit.w is not None
    return np.append(linear_fit.w, linear_fit.b)


def solve(
    document: Document, start: Solution | None = None, checkpoint: Checkpoint = never_cancel
) -> Solution:
    """With the first machine in focus. What cannot be fitted at all comes back as a `refusal`."""
    if start and document.same_problem(start.document):
        start = start.focused(0)
        return start if document is start.document else replace(start, document=document)
    try:
        _require_columns(document)
        if len(document.training_points) < len(document):  # test points too, and by the document's rows
            document.kernel.check_readable(document.inputs)
        predictor = train(document.model, *document.problem, start.predictor if start else None, checkpoint)
    except UserError as refusal:
        return Solution(document, None, np.zeros((len(document), 0)), refusal=refusal)
    scores = predictor.training_values
    if len(scores) < len(document):
        scores = np.full((len(document), len(predictor.machines)), math.nan)
        scores[document.training_points] = predictor.training_values
        if predictor.solved:
            with np.errstate(all="ignore"):
                scores[document.held_out] = predictor.values(document.inputs[document.held_out])
    solution = Solution(document, predictor, scores)
    if document.settings.penalizes and len(solution.keys) == 1 and solution.solved:
        rival = fit(
            *solution.training, C=math.inf, start=solution.fit, penalize_bias=True, checkpoint=checkpoint
        )
        return replace(solution, rival=rival)
    return solution


def _require_columns(document: Document) -> None:
    if reason := document.task.missing_target(document.target_column):
        raise UserError(reason)
    if document.inputs.shape[1:] == (0,):
        besides = "" if document.target_column is None else " besides the target"
        raise UserError(f"the model needs a feature{besides}")
