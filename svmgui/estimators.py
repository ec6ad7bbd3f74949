"""svmgui's fits as scikit-learn estimators, with its parameters, defaults, attributes and signs.

`tol`, `shrinking`, `cache_size`, `max_iter`, `verbose` and `random_state` steer LIBSVM's iterations. They
are accepted and have no effect, since every fit is solved until it can be certified.
"""

import warnings
from dataclasses import replace
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from svmgui.errors import UserError
from svmgui.svm import arguments
from svmgui.svm.arrays import Array
from svmgui.svm.methods.interface import fit_classes, fit_one_class, fit_regression
from svmgui.svm.methods.own_kernel import KernelFunction
from svmgui.svm.methods.predictor import Predictor
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.parameters import PARAMETERS

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, OutlierMixin, RegressorMixin
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.utils.class_weight import compute_class_weight
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data
except ImportError as error:
    raise ImportError(
        'svmgui.estimators needs scikit-learn 1.6 or later. Install it with: pip install "svmgui[sklearn]"'
    ) from error

__all__ = ["SVC", "SVR", "NuSVC", "NuSVR", "OneClassSVM"]

_NUMBERS = {"accept_sparse": "csr", "dtype": np.float64}


class _Estimator(BaseEstimator):
    """What all five share: the kernel, the checks of X, and the fitted attributes."""

    kernel: str | KernelFunction
    degree: int
    gamma: str | float
    coef0: float
    n_iter_: int | Array

    def _keep(self, parameters: dict[str, Any]) -> None:
        """Store the arguments of `__init__` unchecked, as scikit-learn's `clone` requires."""
        for name in self._get_param_names():
            setattr(self, name, parameters[name])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"  # folds then cut the columns too
        tags.input_tags.sparse = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_result")

    @property
    def coef_(self) -> Array:
        """(machines, features): w, for the linear kernel only."""
        check_is_fitted(self)
        if self._w is None:
            raise AttributeError("coef_ is only available when using a linear kernel")
        return self._w

    def _training_data(self, X: Any, y: Any) -> tuple[Any, Any]:
        self.__dict__.pop("_result", None)  # a refused fit must not leave the earlier one in use
        if not callable(self.kernel):
            checked = validate_data(self, X, y, **_NUMBERS)
            return (checked, None) if y is None else checked
        validate_data(self, X, y, skip_check_array=True)  # a function's points may be any objects
        return X, None if y is None else column_or_1d(y, warn=True)

    def _new_points(self, X: Any) -> Any:
        check_is_fitted(self)
        checks = {"skip_check_array": True} if callable(self.kernel) else _NUMBERS
        return arguments.dense(validate_data(self, X, reset=False, **checks))

    def _kernel_arguments(self, X: Any) -> dict[str, Any]:
        if callable(self.kernel) or self.kernel in ("linear", "precomputed"):
            return {"kernel": self.kernel}
        gamma = self.gamma
        if gamma == "scale":
            variance = arguments.dense(X).var()
            gamma = 1 / (X.shape[1] * variance) if variance else 1.0
        elif gamma == "auto":
            gamma = 1 / X.shape[1]
        elif isinstance(gamma, str):
            raise UserError(f'gamma must be "scale", "auto" or a number, not {gamma!r}')
        return {"kernel": self.kernel, "gamma": gamma, "degree": self.degree, "coef0": self.coef0}

    def _report(self, result: Fit | Predictor) -> None:
        """Refuse a fit that has no f, and warn of one that is not a certified optimum."""
        if not result.solved:
            raise UserError(f"{type(self).__name__} has no solution ({result.status}). {result.explanation}")
        if result.status is not Status.OPTIMAL:
            message = f"The fit is not a certified optimum ({result.status}). {result.explanation}"
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        self.status_ = result.status
        self.fit_status_ = int(result.status is not Status.OPTIMAL)

    def _describe(self, X: Any, fits: list[Fit], support: Array, dual_coef: Array, sign: int = 1) -> None:
        """Set the fitted attributes. `sign` is −1 where scikit-learn's f is the opposite of the machine's."""
        self.support_ = support.astype(np.int32)
        self.dual_coef_ = sign * dual_coef
        self.intercept_ = sign * np.array([fit.b for fit in fits])
        self._w = None if fits[0].w is None else sign * np.array([fit.w for fit in fits])
        self.shape_fit_ = X.shape if hasattr(X, "shape") else (len(X),)
        if callable(self.kernel) or self.kernel == "precomputed":
            self.support_vectors_ = np.empty((0, 0))
        else:
            self.support_vectors_ = X[support]
            if sparse.issparse(X):
                self.dual_coef_ = type(X)(self.dual_coef_)

    def _adopt(self, X: Any, fit: Fit) -> Self:
        """Become this one machine."""
        self._describe(X, [fit], fit.support, fit.beta[None, fit.support])
        self.n_support_ = np.array([len(fit.support)], np.int32)
        self.n_iter_ = 1  # scikit-learn requires a count; the solver is called once, and keeps none
        self._result: Any = _without_memory(fit)
        return self


class _Classifier(ClassifierMixin, _Estimator):
    """A machine for each pair of classes, and their vote."""

    probability: bool
    class_weight: Any
    decision_function_shape: str
    break_ties: bool

    def _method_arguments(self) -> dict[str, Any]:
        raise NotImplementedError

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to X and its labels y. `sample_weight` multiplies each point's C."""
        self._check_options()
        X, labels = self._training_data(X, y)
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise UserError("The number of classes has to be greater than one; got 1 class")
        self.class_weight_ = compute_class_weight(self.class_weight, classes=self.classes_, y=labels)
        weights = _checked_weights(sample_weight, len(codes)) * self.class_weight_[codes]
        if not (totals := np.bincount(codes, weights)).all():
            raise UserError(f"every point of class {self.classes_[totals.argmin()]} has a weight of zero")
        settings = self._kernel_arguments(X) | self._method_arguments()
        predictor = fit_classes(X, codes, sample_weight=weights, **settings)
        fits = list(predictor.machines.values())
        names = self.classes_.tolist()  # so that a message names the caller's labels
        self._report(replace(predictor, machines=dict(zip(combinations(names, 2), fits, strict=True))))

        # LIBSVM's layout: a point's column holds its β against each other class, in their order.
        beta = np.zeros((len(names) - 1, len(codes)))
        for (first, second), fit in predictor.machines.items():
            beta[np.where(fit.y > 0, second - 1, first), predictor.members[first, second]] = fit.beta
        by_class = codes.argsort(kind="stable")
        support = by_class[np.count_nonzero(beta, axis=0)[by_class] > 0]
        self._describe(X, fits, support, beta[:, support], sign=-1 if len(names) == 2 else 1)
        self.n_support_ = np.bincount(codes[support], minlength=len(names)).astype(np.int32)
        self.n_iter_ = np.ones(len(fits), np.int32)  # one call of the solver for each machine
        machines = {pair: _without_memory(fit) for pair, fit in predictor.machines.items()}
        self._result = replace(predictor, machines=machines)
        return self

    def decision_function(self, X: Any) -> Array:
        """(n,) for two classes, positive for the second. Else (n, classes), or (n, pairs) with "ovo"."""
        X = self._new_points(X)
        by_pairs = self.decision_function_shape == "ovo" and len(self.classes_) > 2
        return self._result.values(X) if by_pairs else self._result.decision_function(X)

    def predict(self, X: Any) -> Array:
        """(n,): the class with the most votes. A tie goes to the first, unless `break_ties`."""
        X = self._new_points(X)
        self._check_options()
        if self.break_ties and len(self.classes_) > 2:
            return self.classes_[self._result.decision_function(X).argmax(axis=1)]
        return self.classes_[self._result.predict(X)]

    def _check_options(self) -> None:
        shape = self.decision_function_shape
        if shape not in ("ovr", "ovo"):
            raise UserError(f'decision_function_shape must be "ovr" or "ovo", not {shape!r}')
        if self.break_ties and shape == "ovo":
            raise UserError("break_ties must be False when decision_function_shape is 'ovo'")
        if self.probability not in (False, "deprecated"):  # the latter is scikit-learn's own default
            raise UserError("probability=True is not offered; wrap the estimator in CalibratedClassifierCV")


class SVC(_Classifier):
    """C-support vector classification, as `sklearn.svm.SVC`. C = `math.inf` is the hard margin."""

    C: float

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str | KernelFunction = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        shrinking: bool = True,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        probability: bool = False,
        class_weight: Any = None,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        random_state: Any = None,
    ) -> None:
        self._keep(locals())

    def _method_arguments(self) -> dict[str, Any]:
        return {"C": self.C}


class NuSVC(_Classifier):
    """ν-support vector classification, as `sklearn.svm.NuSVC`; but here `class_weight` has an effect."""

    nu: float

    def __init__(
        self,
        *,
        nu: float = 0.5,
        kernel: str | KernelFunction = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        shrinking: bool = True,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        probability: bool = False,
        class_weight: Any = None,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        random_state: Any = None,
    ) -> None:
        self._keep(locals())

    def _method_arguments(self) -> dict[str, Any]:
        return {"nu": PARAMETERS["nu"].checked(self.nu)}  # None would mean a C-SVC


class _Regressor(RegressorMixin, _Estimator):
    """One machine, whose f is the prediction."""

    C: float

    def _method_arguments(self) -> dict[str, Any]:
        raise NotImplementedError

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to X and its targets y. `sample_weight` multiplies each point's C."""
        X, values = self._training_data(X, y)
        settings = self._kernel_arguments(X) | self._method_arguments()
        weights = _checked_weights(sample_weight, len(values))
        fit = fit_regression(X, values, C=self.C, sample_weight=weights, **settings)
        self._report(fit)
        return self._adopt(X, fit)

    def predict(self, X: Any) -> Array:
        """(n,): f at each point."""
        X = self._new_points(X)
        return self._result.predict(X)


class SVR(_Regressor):
    """ε-support vector regression, as `sklearn.svm.SVR`."""

    epsilon: float

    def __init__(
        self,
        *,
        C: float = 1.0,
        epsilon: float = 0.1,
        kernel: str | KernelFunction = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        shrinking: bool = True,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
    ) -> None:
        self._keep(locals())

    def _method_arguments(self) -> dict[str, Any]:
        return {"epsilon": self.epsilon}


class NuSVR(_Regressor):
    """ν-support vector regression, as `sklearn.svm.NuSVR`."""

    nu: float

    def __init__(
        self,
        *,
        nu: float = 0.5,
        C: float = 1.0,
        kernel: str | KernelFunction = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        shrinking: bool = True,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
    ) -> None:
        self._keep(locals())

    def _method_arguments(self) -> dict[str, Any]:
        return {"nu": PARAMETERS["nu"].checked(self.nu)}  # None would mean an ε-SVR


class OneClassSVM(OutlierMixin, _Estimator):
    """Outlier detection, as `sklearn.svm.OneClassSVM`. A point on the boundary is inside."""

    nu: float

    def __init__(
        self,
        *,
        nu: float = 0.5,
        kernel: str | KernelFunction = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        shrinking: bool = True,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
    ) -> None:
        self._keep(locals())

    def fit(self, X: Any, y: Any = None, sample_weight: ArrayLike | None = None) -> Self:
        """Find a region that leaves out at most a share ν of X. y is ignored."""
        X, _ = self._training_data(X, None)
        weights = _checked_weights(sample_weight, X.shape[0] if hasattr(X, "shape") else len(X))
        fit = fit_one_class(X, self.nu, sample_weight=weights, **self._kernel_arguments(X))
        self._report(fit)
        self.offset_ = np.array([-fit.b])
        return self._adopt(X, fit)

    def decision_function(self, X: Any) -> Array:
        """(n,): f, which is negative outside. On the boundary, rounding never makes it negative."""
        X = self._new_points(X)
        values = self._result.decision_function(X)
        return np.where(values >= -self._result.tolerance, np.maximum(values, 0), values)

    def score_samples(self, X: Any) -> Array:
        """(n,): f without its bias."""
        return self.decision_function(X) + self.offset_

    def predict(self, X: Any) -> Array:
        """(n,): +1 inside, and −1 outside."""
        return np.where(self.decision_function(X) >= 0, 1, -1)


def _checked_weights(sample_weight: Any, n: int) -> Array:
    """(n,). As in scikit-learn, one number is the weight of every point."""
    weights = np.full(n, sample_weight) if np.isscalar(sample_weight) else sample_weight
    weights = arguments.checked_weights(None if weights is None else np.asarray(weights), n)
    if not weights.any():
        raise UserError("sample_weight must hold at least one weight that is not zero")
    return weights


def _without_memory(fit: Fit) -> Fit:
    """The solver's state serves only warm starts, and can hold a whole kernel matrix."""
    return replace(fit, _memory=None)
