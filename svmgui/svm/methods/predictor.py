"""One or more machines, and how they vote."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from svmgui.errors import UserError
from svmgui.svm import arguments, parallel
from svmgui.svm.arrays import Array, Checkpoint, chunks, equal, never_cancel
from svmgui.svm.methods.labels import sorted_labels
from svmgui.svm.methods.machine import fit_machine
from svmgui.svm.methods.model import Model
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.methods.status import WEIGHTLESS
from svmgui.svm.methods.weights import class_weighted
from svmgui.svm.solver.certificate import is_positive
from svmgui.svm.solver.least_norm import TIE
from svmgui.svm.solver.spaces import has_few_features


@dataclass(frozen=True, eq=False)
class Predictor:
    """A fitted model: its machines, and how their values become one prediction."""

    model: Model
    classes: list[Any]  # sorted; empty unless the task is classes
    machines: dict[Any, Fit]  # by (a, b) with a as +1, by the label that is +1, or under None
    members: dict[Any, Array] = field(repr=False)  # the rows of X that each machine was fitted to
    X: Array = field(repr=False)
    weights: Array = field(repr=False)  # (n,), each point's weight times its class's
    by_pairs: bool = field(default=False, repr=False)

    @property
    def status(self) -> Status:
        """The worst of its machines'."""
        statuses = [machine.status for machine in self.machines.values()]
        return max(statuses, key=list(Status).index, default=Status.NEEDS_BOTH_CLASSES)

    @property
    def explanation(self) -> str:
        """Of a status that is not optimal. It names the class or the machine that is the cause."""
        status = self.status
        if not self.machines:
            return "There must be training points of at least two classes."
        key, worst = next(item for item in self.machines.items() if item[1].status is status)
        if status is Status.NEEDS_BOTH_CLASSES and self.classes:
            pair = key if self.by_pairs else (key, None)
            lacking = pair[bool(worst.weights @ (worst.y > 0))]
            if lacking is not None:
                return WEIGHTLESS.format(lacking)
        if len(self.machines) == 1 or status in (Status.OPTIMAL, Status.STATIONARY):
            return worst.explanation
        return "{} against {}: {}".format(*(key if self.by_pairs else (key, "the rest")), worst.explanation)

    @property
    def solved(self) -> bool:
        return bool(self.machines) and all(machine.solved for machine in self.machines.values())

    def values(self, X: Any) -> Array:
        """(n, machines): f of each machine at each point."""
        if not self.solved:
            raise UserError(
                f"this fit has no decision function: its status is {self.status}. {self.explanation}"
            )
        return np.column_stack([machine.decision_function(X) for machine in self.machines.values()])

    def values_with(self, X: Array, K: Array) -> Array:
        """`values`, for several fits that share K = k(X, training points)."""
        return np.column_stack(
            [
                machine.values_with(X, K if len(machine.beta) == len(self.X) else K[:, self.members[key]])
                for key, machine in self.machines.items()
            ]
        )

    def decision_function(self, X: Any) -> Array:
        """As in scikit-learn: (n,) for two classes, positive for the later one; else (n, classes).

        A class's column is its f against the rest. By pairs, it is its votes plus its sum of f, squeezed
        into (−⅓, ⅓) so that it only orders classes with equal votes.
        """
        values = self.values(X)
        if len(self.classes) <= 2:
            return -values[:, 0] if self.by_pairs else values[:, -1]
        if not self.by_pairs:
            return values
        first, second = self._sides
        sums = values @ (first - second)
        return self._merits(values) + sums / (3 * (np.abs(sums) + 1))

    def sketch(self, X: Array) -> Array:
        """`values` for drawing: unchecked, in doubles, and with each kernel value computed only once."""
        kernel, machines = self.model.kernel, list(self.machines.values())
        if len(machines) == 1 or has_few_features(kernel, X):
            return np.column_stack([machine.sketch(X) for machine in machines])
        centers, beta = self._expansion
        values = np.empty((len(X), len(machines)))
        for rows in chunks(len(X), len(centers)):
            values[rows] = kernel(X[rows], centers) @ beta
        return values + [machine.b for machine in machines]

    @cached_property
    def _expansion(self) -> tuple[Array, Array]:
        """Every support vector, and (support vectors, machines): their β."""
        beta = np.zeros((len(self.X), len(self.machines)))
        for column, (key, machine) in zip(beta.T, self.machines.items(), strict=True):
            column[self.members[key]] = machine.beta
        support = beta.any(axis=1)
        return self.X[support], beta[support]

    @cached_property
    def training_values(self) -> Array:
        """(n, machines): f at every training point; NaN for a machine that has no f."""
        values = np.full((len(self.X), len(self.machines)), np.nan)
        for column, (key, machine) in zip(values.T, self.machines.items(), strict=True):
            others = np.ones(len(self.X), bool)
            others[self.members[key]] = False
            column[~others] = machine.values
            if machine.solved and others.any():
                column[others] = machine.decision_function(self.X[others])
        return values

    def decide(self, values: Array) -> Array:
        """(n,): from `values`, a label, or f for regression, or +1 inside and −1 outside."""
        if None in self.machines:
            return self.model.method.decide(values[:, 0], self.machines[None].tolerance)
        merits = self._merits(values)
        if not self.by_pairs:  # a tie goes to the first class, whatever rounding says
            merits = merits >= merits.max(axis=1, keepdims=True) - TIE
        mixed = len(set(map(type, self.classes))) > 1  # numbers among texts must not become texts
        return np.array(self.classes, object if mixed else None)[merits.argmax(axis=1)]

    def tied(self, values: Array) -> Array:
        """(n,): where no class has more votes than all others."""
        if len(self.classes) < 3 or not self.by_pairs:
            return np.zeros(len(values), bool)
        votes = self._merits(values)
        return (votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1

    def predict(self, X: Any) -> Array:
        """(n,): what `decide` says of each point."""
        return self.decide(self.values(X))

    def _merits(self, values: Array) -> Array:
        """(n, classes): each class's votes, or its f against the rest."""
        if not self.by_pairs:
            return values
        first, second = self._sides
        return is_positive(values) @ (first - second) + second.sum(axis=0)

    @property
    def _sides(self) -> Array:
        """(2, pairs, classes): 1 at each pair's first class, and at its second."""
        return np.eye(len(self.classes))[np.array(np.triu_indices(len(self.classes), 1))]


def train(
    model: Model,
    X: Array,
    target: Array,
    weights: Array | None = None,
    start: Predictor | None = None,
    checkpoint: Checkpoint = never_cancel,
    *,
    merge_two: bool = True,
) -> Predictor:
    """Fit every machine. X is as the kernel reads it, and is not copied; target and weights are (n,).

    With `merge_two`, two classes have one machine whatever the strategy.
    """
    n = len(X)
    arguments.check_size(n, model.kernel, X.shape[-1])
    model.kernel.check(X)
    if "C" in model.method.parameters and math.isinf(model.C) and not model.method.allows_hard:
        raise UserError(f"C must be finite for {model.method.title}")
    weights = arguments.checked_weights(weights, n)
    task, earlier = model.task, start.machines if start else {}
    classes = sorted_labels(task.labels_in(target))
    if model.class_weight is not None:
        weights = class_weighted(weights, {label: target == label for label in classes}, model.class_weight)
    keys = task.machine_keys(classes, model.strategy, merge_two)
    by_pairs = all(isinstance(key, tuple) for key in keys)
    members: dict[Any, Array] = {}
    targets: dict[Any, Array] = {}
    for key in keys:
        y = task.machine_targets(target, key)
        rows = members[key] = task.members(y)
        targets[key] = y[rows]
    sibling: Fit | None = None

    def fitted(key: Any, checkpoint: Checkpoint) -> Fit:
        rows, y, old = members[key], targets[key].astype(float), earlier.get(key)
        own_X, own_weights = (X, weights) if len(rows) == n else (X.take(rows, axis=0), weights[rows])
        if old is not None and _is_of(old, model, own_X, y, own_weights):
            return old
        labels = np.array(key[::-1], target.dtype) if by_pairs else None
        return fit_machine(model, own_X, y, own_weights, old, checkpoint, labels, sibling)

    machines: dict[Any, Fit] = {}
    points = max(map(len, members.values()), default=0)
    # Machines that all see every point share a kernel matrix: that of the first one that is certified.
    for key in keys if all(len(rows) == n for rows in members.values()) else ():
        machine = machines[key] = fitted(key, checkpoint)
        if machine._memory:
            sibling = machine
            break
    rest = keys[len(machines) :]
    machines.update(zip(rest, parallel.results(fitted, rest, points, checkpoint), strict=True))
    return Predictor(model, classes, machines, members, X, weights, by_pairs)


def _is_of(fit: Fit, model: Model, X: Array, y: Array, weights: Array) -> bool:
    """Whether this is the very machine that was fitted: an edit in one class leaves most pairs alone."""
    if fit._memory is None or not equal(X, fit._memory.space.X):
        return False
    return fit.model == model and equal(y, fit.y) and equal(weights, fit.weights)
