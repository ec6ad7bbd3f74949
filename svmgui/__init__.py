"""A desktop explorer for support vector machines. Importing it loads no Qt."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from svmgui.version import VERSION

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from svmgui.svm.analysis.cross_validate import cross_validate
    from svmgui.svm.methods.interface import fit, fit_classes, fit_one_class, fit_regression
    from svmgui.svm.methods.predictor import Predictor
    from svmgui.svm.methods.result import Fit, Status

__version__ = VERSION
__all__ = [
    "Fit",
    "Predictor",
    "Status",
    "__version__",
    "cross_validate",
    "explore",
    "fit",
    "fit_classes",
    "fit_one_class",
    "fit_regression",
]


# Each is imported on first use, so that a command loads only what it needs.
_HOMES = {
    "cross_validate": "analysis.cross_validate",
    "Predictor": "methods.predictor",
    **dict.fromkeys(("Fit", "Status"), "methods.result"),
    **dict.fromkeys(("fit", "fit_classes", "fit_one_class", "fit_regression"), "methods.interface"),
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'svmgui' has no attribute {name!r}")
    return globals().setdefault(name, getattr(import_module(f"svmgui.svm.{_HOMES[name]}"), name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def explore(
    X: "ArrayLike | None" = None, y: "ArrayLike | None" = None, **settings: Any
) -> "tuple[NDArray[Any], NDArray[Any]]":
    """Open the window on X and y, and return the edited (X, y) when it closes.

    X is (n, m) numbers or n texts. `settings` are the keywords of `fit` and `fit_regression`, with
    task="classes", "regression" or "one-class", and multiclass="ovo" or "ovr" to keep several classes.
    """
    from svmgui.qt.startup.launch import explore_points

    return explore_points(X, y, settings)
