"""One or more machines, and how they vote."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.methods.labels import sorted_labels
from svmgui.svm.methods.model import Model, Task
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.methods.solve import fit


@dataclass(frozen=True, eq=False)
class Predictor:
    model: Model
    classes: list[Any]  # sorted; empty unless the task is classes
    machines: dict[Any, Fit]  # by (a, b) with a as +1, by the label that is +1, or under None
    members: dict[Any, Array] = field(repr=False)  # the rows of X that each machine was fitted to
    X: Array = field(repr=False)

    @property
    def status(self) -> Status:
        """The worst of its machines'."""
        statuses = [machine.status for machine in self.machines.values()]
        return max(statuses, key=list(Status).index, default=Status.NEEDS_BOTH_CLASSES)

    @property
    def solved(self) -> bool:
        return bool(self.machines) and all(machine.solved for machine in self.machines.values())

    def values(self, X: Array) -> Array:
        """(n, machines): f of each machine at each row of X."""
        return np.column_stack([machine.decision_function(X) for machine in self.machines.values()])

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
        return np.array(self.classes)[self._merits(values).argmax(axis=1)]

    def tied(self, values: Array) -> Array:
        """(n,): where no class has more votes than all others."""
        if len(self.classes) < 3 or self.model.strategy == "ovr":
            return np.zeros(len(values), bool)
        votes = self._merits(values)
        return (votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1

    def predict(self, X: Array) -> Array:
        return self.decide(self.values(X))

    def _merits(self, values: Array) -> Array:
        """(n, classes): each class's votes, or its f against the rest."""
        if not _by_pairs(self.model, self.classes):
            return values
        first, second = np.eye(len(self.classes))[np.array(np.triu_indices(len(self.classes), 1))]
        return (values > 0) @ (first - second) + second.sum(axis=0)


def _by_pairs(model: Model, classes: list[Any]) -> bool:
    return model.strategy == "ovo" or len(classes) == 2


def train(
    model: Model,
    X: Array,
    target: Array,
    weights: Array | None = None,
    start: Predictor | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> Predictor:
    """Fit every machine. X is as the kernel reads it; target and weights are (n,)."""
    assert model.task is Task.CLASSES
    classes = sorted_labels(target.tolist())
    among = {label: target == label for label in classes}
    if _by_pairs(model, classes):
        sides = {(a, b): (among[a], among[a] | among[b]) for a, b in combinations(classes, 2)}
    else:
        sides = {label: (among[label], np.ones(len(X), bool)) for label in classes}
    machines, members = {}, {}
    settings: dict[str, Any] = {name: model.value(name) for name in model.parameters}
    for key, (positive, inside) in sides.items():
        rows = members[key] = inside.nonzero()[0]
        earlier = start.machines.get(key) if start else None
        signs = positive[rows] * 2.0 - 1
        machines[key] = fit(
            X[rows], signs, model.kernel.name, start=earlier, checkpoint=checkpoint, **settings
        )
    return Predictor(model, classes, machines, members, X)
