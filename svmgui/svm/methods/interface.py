"""The Python interface: check a caller's arguments, and fit."""

import math
import warnings
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from svmgui.errors import UserError
from svmgui.svm import arguments
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.kernels.registry import KERNELS, built_in
from svmgui.svm.methods.labels import SIGNS, checked_labels, looks_continuous, signs_of, sorted_labels
from svmgui.svm.methods.machine import fit_machine
from svmgui.svm.methods.method import DEFAULT_LOSS
from svmgui.svm.methods.model import Model
from svmgui.svm.methods.own_kernel import KernelFunction, OwnKernel
from svmgui.svm.methods.registry import checked_loss
from svmgui.svm.methods.result import Fit
from svmgui.svm.methods.status import WEIGHTLESS, Status
from svmgui.svm.methods.weights import checked_class_weight, class_weighted
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.tasks.outlier_detection import OUTLIER_DETECTION
from svmgui.svm.tasks.regression import REGRESSION

if TYPE_CHECKING:
    from svmgui.svm.methods.predictor import Predictor

AnyKernel = str | KernelFunction | Kernel
Result = TypeVar("Result", Fit, "Predictor")
_MAX_CLASSES = 100  # 4,950 pairs; more is a column of names or numbers, not of classes
_PLAIN = {str, int, float, type(None)}


def _kernel_of(description: Any, phi: Any, **parameters: Any) -> Kernel:
    """A kernel with a name is made without loading the parser of formulas."""
    if phi is None and isinstance(description, str) and description in KERNELS:
        return built_in(
            description, {name: PARAMETERS[name].checked(given) for name, given in parameters.items()}
        )
    from svmgui.svm.kernels.from_text import kernel_of

    return kernel_of(description, phi, **parameters)


_remembered_kernel = lru_cache(maxsize=16, typed=True)(_kernel_of)  # a loop of fits parses its formula once


class Training(NamedTuple):
    """A caller's points, checked."""

    kernel: Kernel
    X: Array  # as the kernel reads it
    own: OwnKernel | None
    names: list[str] | None = None  # of a DataFrame's columns

    @classmethod
    def of(cls, X: Any, kernel: AnyKernel, phi: str | None = None, **parameters: Any) -> "Training":
        if not isinstance(kernel, Kernel):
            if callable(kernel) or (isinstance(kernel, str) and kernel == "precomputed"):
                own = OwnKernel.of(X, kernel if callable(kernel) else None)
                return cls(own.given, own.row_numbers, own, arguments.column_names(X))
            plain = _PLAIN.issuperset(map(type, (kernel, phi, *parameters.values())))
            kernel = (_remembered_kernel if plain else _kernel_of)(kernel, phi, **parameters)
        points = arguments.reader_of(kernel)(X)
        arguments.check_size(len(points), kernel, points.shape[-1])
        kernel.check(points)
        return cls(kernel, points, None, arguments.column_names(X))

    def fit(
        self,
        model: Model,
        y: Array,
        weights: Array,
        start: Any,
        checkpoint: Checkpoint,
        labels: Array | None = None,
    ) -> Fit:
        result = fit_machine(model, self.X, y, weights, _checked_start(start, Fit), checkpoint, labels)
        return self.adopt(result, np.arange(len(y))) if self.own or self.names else result

    def adopt(self, fit: Fit, rows: Array) -> Fit:
        """A machine that was trained on these rows, made to take the caller's kind of points."""
        if self.own:
            fit = self.own.adopt(fit, rows)
        if self.names is None or fit._decision is None:
            return fit
        reader = partial(arguments.read_by_name, self.names, fit._decision.reader)
        return replace(fit, _decision=fit._decision._replace(reader=reader))


def fit(
    X: Any,
    y: ArrayLike,
    kernel: AnyKernel = "linear",
    C: float = 1.0,
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
    start: Fit | None = None,
    *,
    nu: float | None = None,
    loss: str = DEFAULT_LOSS,
    fit_intercept: bool = True,
    class_weight: Any = None,
    sample_weight: ArrayLike | None = None,
    k: int = 3,
    phi: str | None = None,
    penalize_bias: bool = False,
    checkpoint: Checkpoint = never_cancel,
) -> Fit:
    """Fit a support vector machine to X and y (n labels), and certify the result.

    Of two labels the later is +1. Of more, the first is +1 against the rest; see `fit_classes`.

    X: n × m numbers, as an array, a DataFrame or a sparse matrix; or n texts.
    kernel: "linear", "poly", "rbf", "sigmoid", "spectrum" (runs of k letters), "words", "graph" (molecules
        in SMILES or trees in brackets, with k rounds), a formula such
        as "(dot(x, z) + 1)^2", a function of two arrays of points that returns their kernel matrix, or
        "precomputed", when X is the n × n kernel matrix.
    C: the price of slack; `math.inf` is the hard margin.
    start: an earlier result. It changes the speed, and the answer only if that is stationary.
    nu: fit a ν-SVC instead, and find the C that it equals.
    loss: "hinge" pays C for each unit of slack, and "squared" pays C times its square. Not with nu.
    fit_intercept: False fixes b at 0. Not with nu.
    class_weight: "balanced", or a dict by label. sample_weight: (n,). Both multiply a point's C.
    phi: a feature map such as "x1, x1^2", in place of the kernel.
    penalize_bias: minimize ½(‖w‖² + b²); for the linear hard margin only.
    checkpoint: called often; an exception that it raises abandons the fit.
    """
    C, nu = arguments.checked_C(C), _checked_nu(nu)
    signs, labels = signs_of(y)
    data = Training.of(X, kernel, phi, gamma=gamma, degree=degree, coef0=coef0, k=k)
    if penalize_bias and not fit_intercept:
        raise UserError("with fit_intercept=False there is no bias to penalize")
    if penalize_bias and (not data.kernel.linear or math.isfinite(C) or nu):
        raise UserError("penalize_bias needs the linear kernel and the hard margin (C = inf)")
    arguments.check_lengths(data.X, signs)
    if labels is SIGNS:
        given = checked_labels(y)
        _warn_if_continuous(given, sorted_labels(given.tolist()))
    weights = arguments.checked_weights(sample_weight, len(signs))
    if class_weight is not None:
        given = checked_labels(y)
        class_weight = checked_class_weight(class_weight, classes := sorted_labels(given.tolist()))
        column, names = (signs, [-1, 1]) if class_weight == "balanced" else (given, classes)
        weights = class_weighted(weights, {name: column == name for name in names}, class_weight)
    model = Model(
        data.kernel,
        C=C,
        nu=nu,
        class_weight=class_weight,
        loss=checked_loss(loss),
        fit_intercept=fit_intercept,
    )
    result = data.fit(model, signs, weights, start, checkpoint, labels)
    if result.status is Status.NEEDS_BOTH_CLASSES and labels is not SIGNS and labels[0] != labels[1]:
        lacking = labels[int(weights[signs < 0].any())]
        return replace(result, explanation=WEIGHTLESS.format(lacking))
    if not (penalize_bias and result.solved):
        return result
    from svmgui.svm.methods.penalized import fit_penalized

    return fit_penalized(data.X, result)


def fit_classes(
    X: Any,
    y: ArrayLike,
    strategy: Literal["ovo", "ovr"] = "ovo",
    kernel: AnyKernel = "linear",
    C: float = 1.0,
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
    start: "Predictor | None" = None,
    *,
    nu: float | None = None,
    loss: str = DEFAULT_LOSS,
    fit_intercept: bool = True,
    class_weight: Any = None,
    sample_weight: ArrayLike | None = None,
    k: int = 3,
    phi: str | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> "Predictor":
    """Fit several classes. The other arguments are those of `fit`.

    strategy: "ovo" has a machine for each pair of labels (a, b), with a as +1, and they vote; a tie goes
        to the first class. "ovr" has one for each label against the rest, and the largest f wins.
    """
    from svmgui.svm.methods.predictor import Predictor, train

    if strategy not in ("ovo", "ovr"):
        raise UserError(f'strategy must be "ovo" or "ovr", not {strategy!r}')
    labels = checked_labels(y)
    data = Training.of(X, kernel, phi, gamma=gamma, degree=degree, coef0=coef0, k=k)
    arguments.check_lengths(data.X, labels)
    classes = sorted_labels(labels.tolist())
    if len(classes) > _MAX_CLASSES:
        raise UserError(
            f"y has {len(classes):,} classes: the limit is {_MAX_CLASSES}. For numbers, use fit_regression"
        )
    _warn_if_continuous(labels, classes)
    class_weight = checked_class_weight(class_weight, classes)
    model = Model(
        data.kernel,
        C=arguments.checked_C(C),
        nu=_checked_nu(nu),
        class_weight=class_weight,
        strategy=strategy,
        loss=checked_loss(loss),
        fit_intercept=fit_intercept,
    )
    weights = arguments.checked_weights(sample_weight, len(labels))
    result = train(
        model, data.X, labels, weights, _checked_start(start, Predictor), checkpoint, merge_two=False
    )
    if not (data.own or data.names):
        return result
    machines = {key: data.adopt(machine, result.members[key]) for key, machine in result.machines.items()}
    return replace(result, machines=machines, X=data.own.points if data.own else result.X)


def fit_regression(
    X: Any,
    y: ArrayLike,
    epsilon: float = 0.1,
    nu: float | None = None,
    kernel: AnyKernel = "linear",
    C: float = 1.0,
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
    start: Fit | None = None,
    *,
    loss: str = DEFAULT_LOSS,
    fit_intercept: bool = True,
    sample_weight: ArrayLike | None = None,
    k: int = 3,
    phi: str | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> Fit:
    """Fit f to y (n numbers). The other arguments are those of `fit`, but C must be finite.

    epsilon: half the tube's height; a smaller error costs nothing.
    nu: fit a ν-SVR instead, which finds its own ε.
    """
    C, epsilon = PARAMETERS["C"].checked(C), PARAMETERS["epsilon"].checked(epsilon)
    data = Training.of(X, kernel, phi, gamma=gamma, degree=degree, coef0=coef0, k=k)
    model = Model(
        data.kernel,
        REGRESSION,
        C,
        _checked_nu(nu),
        epsilon,
        loss=checked_loss(loss),
        fit_intercept=fit_intercept,
    )
    n = len(data.X)
    values = arguments.checked_column("y", y, n)
    return data.fit(model, values, arguments.checked_weights(sample_weight, n), start, checkpoint)


def fit_one_class(
    X: Any,
    nu: float = 0.5,
    kernel: AnyKernel = "linear",
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
    start: Fit | None = None,
    *,
    sample_weight: ArrayLike | None = None,
    k: int = 3,
    phi: str | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> Fit:
    """Find a region f ≥ 0 that leaves out at most a share ν of X, counted by weight.

    The other arguments are those of `fit`.
    """
    data = Training.of(X, kernel, phi, gamma=gamma, degree=degree, coef0=coef0, k=k)
    model, n = Model(data.kernel, OUTLIER_DETECTION, nu=PARAMETERS["nu"].checked(nu)), len(data.X)
    return data.fit(model, np.ones(n), arguments.checked_weights(sample_weight, n), start, checkpoint)


def _checked_nu(nu: Any) -> float | None:
    return None if nu is None else PARAMETERS["nu"].checked(nu)


def _checked_start(start: Any, kind: type[Result]) -> Result | None:
    if start is not None and not isinstance(start, kind):
        raise UserError(
            f"start must be the result of an earlier fit of this kind, not {type(start).__name__}"
        )
    return start


def _warn_if_continuous(labels: Array, classes: list[Any]) -> None:
    if looks_continuous(labels, classes):
        message = (
            "y looks continuous, but each of its values is taken as a class; for numbers, use fit_regression"
        )
        warnings.warn(message, stacklevel=3)
