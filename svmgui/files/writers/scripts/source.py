"""A script as sections of a template, and a document's points as source code."""

import re
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from string import Template
from typing import Any

import numpy as np

from svmgui.document.document import Document
from svmgui.errors import UserError
from svmgui.locate import resource
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.methods.presentation import Script
from svmgui.svm.methods.weights import class_weighted
from svmgui.svm.scaling import SCALINGS

_WIDTH = 100
_MAX_NAMED = 8  # columns, in the comment above X


@dataclass(frozen=True)
class Language:
    """A language that scripts are written in: its template, and how it spells values."""

    name: str  # as `Kernel.code` takes it
    template: str  # its sections begin with a line "@ name"
    constants: dict[str, str]  # in place of Python's reprs
    mean: str  # of the points being fitted
    origin: str
    machine: Callable[[Script], str]  # picks a method's code in this language

    def script(self, sections: Iterable[str], values: dict[str, Any]) -> str:
        parts = re.split(r"(?m)^@ (.+)\n", resource("scripts", self.template).read_text("utf-8"))
        known = dict(zip(parts[1::2], parts[2::2], strict=True))
        return Template("".join(known[name] for name in sections)).substitute(values)

    def literal(self, value: Any) -> str:
        if isinstance(value, str):  # in ASCII, so that it means the same in any locale
            return '"' + re.sub(r'[^ -~]|["\\]', _escape, value.replace("\0", " ")) + '"'
        return self.constants.get(repr(value), repr(value))

    def listed(self, values: Array) -> str:
        """The entries row by row. Lines break only between them."""
        items = [self.literal(value) for value in values.ravel().tolist()]
        if values.dtype == object:
            return ",\n".join(f"    {item}" for item in items)
        width = values.shape[1] if values.ndim == 2 and values.shape[1] > 1 else len(items)
        rows = (", ".join(items[at : at + width]) for at in range(0, len(items), width))
        return ",\n".join(
            textwrap.fill(row, _WIDTH, initial_indent="    ", subsequent_indent="    ") for row in rows
        )


def _escape(match: re.Match[str]) -> str:
    return f"\\{match[0]}" if match[0] in '"\\' else f"\\U{ord(match[0]):08x}"


LANGUAGES = {
    "py": Language(
        "py",
        "python.template",
        {"inf": "np.inf"},
        "X[rows].mean(axis=0)",
        "np.zeros(X.shape[1])",
        lambda script: script.python,
    ),
    "R": Language(
        "R",
        "R.template",
        {"inf": "Inf", "True": "TRUE", "False": "FALSE"},
        "colMeans(own)",
        "numeric(ncol(X))",
        lambda script: script.r,
    ),
}


def _quoted(name: str) -> str:
    """For a comment: as it reads, but on one line."""
    return '"' + "".join(letter if letter.isprintable() else " " for letter in name[:60]) + '"'


@dataclass(frozen=True)
class Points:
    """The training points that have a weight."""

    document: Document

    def __post_init__(self) -> None:
        if self.document.class_names and len(self.labels) < 2:
            raise UserError("a script needs points of both classes")
        if not self.document.inputs[self.rows].size:
            raise UserError("a script needs training points with a feature")

    @cached_property
    def _weights(self) -> Array:
        document = self.document
        labels = np.where(document.held_out, -1, document.labels)
        among = {label: labels == label for label in np.unique(document.of_training(labels)).tolist()}
        return class_weighted(document.point_weights * ~document.held_out, among, document.model.class_weight)

    @cached_property
    def rows(self) -> Array:
        return self._weights.nonzero()[0]

    @cached_property
    def labels(self) -> list[int]:
        return np.unique(self.document.labels[self.rows]).tolist() if self.document.class_names else []

    @property
    def voting(self) -> str | None:
        """None if there is one machine."""
        return self.document.model.strategy if len(self.labels) > 2 else None

    @cached_property
    def y(self) -> Array:
        """(n,) of the whole document. A class with no training point is never predicted."""
        document = self.document
        if not document.class_names:
            return document.task.machine_targets(document.targets, None)
        codes = np.full(len(document.classes), -1 if self.voting else 0)
        codes[self.labels] = range(len(self.labels)) if self.voting else (1, -1)
        return codes[document.labels]

    @property
    def sections(self) -> list[str]:
        return ["points", "weights" if (self._weights[self.rows] != 1).any() else "no weights"]

    def values(self, language: Language) -> dict[str, Any]:
        document, model, rows = self.document, self.document.model, self.rows
        texts = document.reads is Reads.TEXTS
        width = 1 if texts else document.inputs.shape[1]
        return {
            "title": f"{model.title} with the {model.kernel.title} kernel",
            "columns": self._columns,
            "targets": self._targets,
            "X": language.listed(document.inputs[rows]),
            "width": width,
            "shape": ", dtype=object" if texts else f").reshape(-1, {width}",
            "y": language.listed(self.y[rows]),
            "number": language.listed(rows + 1),
            "weight": language.listed(self._weights[rows]),
            "classes": language.listed(np.array(document.classes, object)[self.labels]),
            "kernel": model.kernel.code(language.name),
            "multiplier": document.task.letter_name,
        }

    def filled(self, code: str, language: Language) -> str:
        """A method's code, with the values of its parameters."""
        model = self.document.model
        return Template(code).substitute(
            {name: language.literal(float(model.value(name))) for name in model.method.parameters}
        )

    @property
    def _columns(self) -> str:
        document, columns = self.document, self.document.input_columns
        if document.reads is not Reads.NUMBERS:
            return (
                "Each point is a text." if document.reads is Reads.TEXTS else "Each point's row in K, from 0."
            )
        names = ", ".join(_quoted(document.column_names[column]) for column in columns[:_MAX_NAMED])
        if len(columns) > _MAX_NAMED:
            names += f" and {len(columns) - _MAX_NAMED:,} more"
        if document.scaling_kind:
            names += f", {SCALINGS[document.scaling_kind].adjective} by the training points"
        return f"Each point's {names}."

    @property
    def _targets(self) -> str:
        document, names = self.document, [_quoted(self.document.classes[label]) for label in self.labels]
        if document.target_column is not None:
            return f"The target, {_quoted(document.column_names[document.target_column])}."
        codes = range(len(names)) if self.voting else (1, -1)
        meanings = ", ".join(f"{code} for {name}" for code, name in zip(codes, names, strict=False))
        return f"Each point's class: {meanings}." if names else "All points are of one class."
