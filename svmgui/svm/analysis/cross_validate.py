"""Cross-validation in the Python interface."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from svmgui.errors import UserError
from svmgui.svm import arguments
from svmgui.svm import scaling as scales
from svmgui.svm.analysis.sampling import FOLDS, Folds
from svmgui.svm.analysis.validation import Validation, checked_folds, validate
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.methods.interface import AnyKernel, Training, fit_classes, fit_one_class, fit_regression
from svmgui.svm.methods.labels import checked_labels
from svmgui.svm.methods.method import DEFAULT_LOSS
from svmgui.svm.methods.predictor import Predictor
from svmgui.svm.methods.registry import method_of
from svmgui.svm.methods.result import Fit
from svmgui.svm.tasks.registry import task_for, task_named
from svmgui.svm.tasks.task import Targets, Task


def cross_validate(
    X: Any,
    y: ArrayLike | None = None,
    folds: Folds = FOLDS,
    kernel: AnyKernel = "linear",
    C: float = 1.0,
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
    start: Fit | Predictor | None = None,
    *,
    task: Literal["classes", "regression", "one-class"] | None = None,
    strategy: Literal["ovo", "ovr"] = "ovo",
    nu: float | None = None,
    epsilon: float | None = None,
    loss: str = DEFAULT_LOSS,
    fit_intercept: bool = True,
    class_weight: Any = None,
    sample_weight: ArrayLike | None = None,
    k: int = 3,
    phi: str | None = None,
    scaling: Literal["standard", "min-max"] | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> Validation:
    """Predict each point by a model fitted without it. The result has `.error` and `.predictions` (n,).

    folds: a number of seeded, stratified folds, or "loo" to leave one point out at a time.
    task: if not given, one class without y, regression with an epsilon, and otherwise all of y's classes.
    scaling: each fold scales its training points to mean 0 and deviation 1, or to the range [−1, 1].

    The other arguments are those of `fit_classes`, `fit_regression` or `fit_one_class`.
    """
    folds = checked_folds(folds)
    chosen = _checked_task(task, y, epsilon)
    if class_weight is not None and chosen.targets is not Targets.LABELS:
        raise UserError(f'class_weight does not apply to the task "{chosen}"')
    data = Training.of(X, kernel, phi, gamma=gamma, degree=degree, coef0=coef0, k=k)
    weights = arguments.checked_weights(sample_weight, len(data.X))
    points, divisors = _scaled(data, scales.checked_scaling(scaling))
    shared: dict[str, Any] = {"kernel": data.kernel, "sample_weight": weights, "checkpoint": checkpoint}
    shared |= {name: value for name, value in (("nu", nu), ("epsilon", epsilon)) if value is not None}
    method = method_of(chosen, nu is not None, loss, fit_intercept)  # it refuses what does not apply
    if not method.fit_intercept:
        shared["fit_intercept"] = False
    if method.loss != DEFAULT_LOSS:
        shared["loss"] = loss
    if chosen.targets is Targets.LABELS:
        assert y is not None
        first = None if isinstance(start, Fit) else start  # its +1 is the other class, so it is no help
        whole = fit_classes(points, y, strategy, C=C, start=first, class_weight=class_weight, **shared)
        assert whole.model.task == chosen, f"no function fits the task {chosen}"
        return validate(
            whole, checked_labels(y), weights, folds, checkpoint, scaling=scaling, divisors=divisors
        )
    shared["start"] = start
    if chosen.targets is Targets.VALUES:
        assert y is not None
        fit = fit_regression(points, y, C=C, **shared)
    else:
        fit = fit_one_class(points, **shared)
    assert fit.model.task == chosen, f"no function fits the task {chosen}"
    whole = Predictor(fit.model, [], {None: fit}, {None: np.arange(len(data.X))}, points, weights)
    return validate(whole, fit.y, weights, folds, checkpoint, scaling=scaling, divisors=divisors)


def _scaled(data: Training, kind: str | None) -> tuple[Array, Array | float]:
    """The points, and what each column was divided by."""
    if kind is None or not len(data.X):
        return data.X, 1.0
    if data.kernel.reads is not Reads.NUMBERS or data.X.dtype.kind != "f":
        raise UserError("scaling needs features that are numbers, not texts or a kernel matrix")
    scale = scales.learn(kind, data.X)
    return scales.apply(scale, data.X), scale[1]


def _checked_task(name: str | None, y: ArrayLike | None, epsilon: float | None) -> Task:
    if name is not None:
        task = task_named(name)
    elif y is None:
        task = task_for(Targets.NONE)
    else:
        task = task_for(Targets.LABELS if epsilon is None else Targets.VALUES)
    if y is None and task.targets is not Targets.NONE:
        raise UserError(f'the task "{task}" needs y')
    if epsilon is not None and task.targets is not Targets.VALUES:
        raise UserError(f'epsilon does not apply to the task "{task}"')
    return task
