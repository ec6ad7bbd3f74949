"""The arguments of `svmgui.explore` as a document, and the edited document as (X, y) again."""

import math
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

import numpy as np

from svmgui.document import edits
from svmgui.document.document import DEFAULT_CLASSES, MAX_CLASSES, Document
from svmgui.document.settings import GIVEN, PHI, Settings, kernel_setting
from svmgui.errors import UserError
from svmgui.svm import arguments
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.methods.labels import SIGNS, checked_labels, signs_of, sorted_labels
from svmgui.svm.methods.method import DEFAULT_LOSS
from svmgui.svm.methods.registry import METHODS, has_nu_choice, method_of, plain_method
from svmgui.svm.methods.weights import checked_class_weight, class_weighted
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.tasks.registry import DEFAULT_TASK, task_named

_IGNORED = ("start", "checkpoint")  # they would change only the speed of one fit
_SWITCHES = ("hard", "penalize_bias")
_KNOWN = (
    "task",
    "multiclass",
    "loss",
    "fit_intercept",
    "kernel",
    "phi",
    "class_weight",
    "sample_weight",
    *PARAMETERS,
    *_SWITCHES,
)


@dataclass(frozen=True)
class Explored:
    """A caller's points as a document, and what is needed to give them back in the caller's form."""

    document: Document
    labels: Array  # the caller's label for each of its classes

    @classmethod
    def of(cls, X: Any, y: Any, options: dict[str, Any]) -> "Explored":
        for name in options.keys() - {*_KNOWN, *_IGNORED}:
            raise TypeError(f"explore has no argument {name!r}; it takes {', '.join(_KNOWN)}")
        options = {  # numpy's numbers and texts cannot be saved
            name: value.item() if isinstance(value, np.generic) else value
            for name, value in options.items()
            if value is not None
        }
        settings = _settings(options)
        parts: dict[str, Any] = _points(X, settings) | {"settings": settings}
        n, width = parts["X"].shape
        if y is None:
            y = settings.task.default_targets(n)
        weights, labels = arguments.checked_weights(options.get("sample_weight"), n), SIGNS[::-1]
        if settings.task.target_column(width) is not None:  # y becomes one more column
            name = getattr(y, "name", None) or "y"
            values = arguments.checked_column("y", [] if y is None else y, n)
            parts |= {
                "X": np.column_stack((parts["X"], values)),
                "column_names": (*parts["column_names"], str(name)),
            }
        else:
            given = checked_labels([] if y is None else y)
            arguments.check_lengths(parts["X"], given)
            parts["labels"], labels = _classes(given, "multiclass" in options)
            parts["classes"] = DEFAULT_CLASSES if labels.tolist() == [1, -1] else tuple(map(str, labels))
            names = sorted_labels(given.tolist())
            factors = checked_class_weight(options.get("class_weight"), names)
            if factors == "balanced":
                parts["settings"] = replace(settings, balanced=True)
            elif factors and set(names) <= set(labels.tolist()):
                by_class = tuple(dict(factors).get(label, 1.0) for label in labels.tolist())
                parts["settings"] = replace(settings, class_weights=by_class)
            else:  # "the rest" holds several of the caller's classes
                weights = class_weighted(weights, {name: given == name for name in names}, factors)
        return cls(edits.new(**parts, weights=None if (weights == 1).all() else weights), labels)

    def arrays(self, edited: Document) -> tuple[Array, Array]:
        X, y = edited.X.copy(), self._labels_for(edited.classes)[edited.labels]
        if self.document.target_column is not None and X.shape[1]:
            target = -1 if edited.target_column is None else edited.target_column
            X, y = np.delete(X, target, axis=1), X[:, target]
        if edited.reads is Reads.MATRIX:
            return edited.kernel(edited.inputs, edited.inputs), y
        return X if edited.texts is None else edited.texts.copy(), y

    def _labels_for(self, classes: tuple[str, ...]) -> Array:
        """A class keeps its label if it is renamed. A new one gets the next number, or else its name."""
        known = dict(zip(self.document.classes, self.labels.tolist(), strict=True))
        numbers = self.labels.dtype.kind in "biuf"
        for name, old in zip_longest(classes, self.document.classes[: len(classes)]):
            if name not in known:
                if old is not None and old not in classes:  # it was renamed
                    known[name] = known[old]
                else:
                    known[name] = max(known.values()) + 1 if numbers else name
        labels = [known[name] for name in classes]
        return np.array(labels, self.labels.dtype if set(labels) <= set(self.labels.tolist()) else None)


def _settings(options: dict[str, Any]) -> Settings:
    kernel, usual = options.get("kernel", "linear"), DEFAULT_TASK
    if "epsilon" in options:
        usual = next(method.task for method in METHODS.values() if "epsilon" in method.parameters)
    if not isinstance(kernel, str):
        raise UserError(
            'kernel must be a name, a formula or "precomputed": the window cannot save a function'
        )
    task = task_named(options.get("task", usual))
    plain, use_nu = plain_method(task), "nu" in options and has_nu_choice(task)
    if (multiclass := options.get("multiclass", "ovo")) not in ("ovo", "ovr"):
        raise UserError(f'multiclass must be "ovo" or "ovr", not {multiclass!r}')
    given: dict[str, Any] = {name: options[name] for name in PARAMETERS if name in options}
    given |= {name: bool(options[name]) for name in _SWITCHES if name in options}
    given |= {"kernel": PHI, "phi": str(options["phi"])} if "phi" in options else kernel_setting(str(kernel))
    needs_finite_C = "C" in plain.parameters and not plain.allows_hard
    if not needs_finite_C and arguments.checked_C(options.get("C", 1)) == math.inf:
        given |= {"C": 1.0, "hard": True}
    method = method_of(task, use_nu, options.get("loss", DEFAULT_LOSS), options.get("fit_intercept", True))
    return Settings(
        **given,
        task=task,
        multiclass=multiclass,
        use_nu=use_nu,
        loss=method.loss,
        fit_intercept=method.fit_intercept,
    )


def _points(X: Any, settings: Settings) -> dict[str, Any]:
    """Fields of the document."""
    if settings.kernel == GIVEN:
        matrix = arguments.checked_gram(X, len(X))
        return {"X": np.zeros((len(matrix), 0)), "column_names": (), "matrix": matrix}
    if X is None and settings.kernel_function.reads is Reads.NUMBERS:
        X = Document(settings=settings).inputs  # the empty plane, less any column for y
    points = arguments.reader_of(settings.kernel_function)([] if X is None else X)
    if settings.kernel_function.reads is Reads.TEXTS:
        return {"X": np.zeros((len(points), 0)), "column_names": (), "texts": points}
    return {
        "X": points,
        "column_names": tuple(map(str, getattr(X, "columns", edits.default_column_names(points.shape[1])))),
    }


def _classes(y: Array, several: bool) -> tuple[Array, Array]:
    """Each point's position among the classes, and their labels. Of two, +1 comes first."""
    names = sorted_labels(y.tolist())
    if several and len(names) > 2:
        if len(names) > MAX_CLASSES:
            raise UserError(f"y has {len(names):,} classes, but the window's limit is {MAX_CLASSES}")
        position = {name: at for at, name in enumerate(names)}
        return np.array([position[label] for label in y.tolist()]), np.array(names, y.dtype)
    signs, labels = signs_of(y)
    if labels[0] == labels[1]:
        signs, labels = np.full(len(signs), 1 if labels[0] > 0 else -1), SIGNS
    return (signs < 0).astype(int), labels[::-1]
