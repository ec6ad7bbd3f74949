"""What a step lets a student change. Locks judge the document itself, so no route gets round them."""

from dataclasses import fields, replace
from enum import StrEnum

from svmgui.document.document import Document
from svmgui.document.settings import Settings
from svmgui.svm.parameters import PARAMETERS


class Control(StrEnum):
    """A control that a step can offer. Each parameter has one of its own name too: `Control("nu")`."""

    TASK = "task"
    MARGIN = "margin"  # hard, soft or ν
    LOSS = "loss"  # hinge or squared slack
    BIAS = "bias"  # whether there is one
    KERNEL = "kernel"
    PENALIZE_BIAS = "penalize_bias"
    CLASSES = "classes"  # how several classes vote
    WEIGHTS = "weights"  # of the classes
    COLUMNS = "columns"
    C = "C"
    GAMMA = "gamma"
    DEGREE = "degree"
    COEF0 = "coef0"
    _ignore_ = "row"
    for row in PARAMETERS:
        if row.upper() not in vars():
            vars()[row.upper()] = row


class Lock(StrEnum):
    """Something that a step keeps a student from changing or seeing."""

    POINTS = "points"
    SETTINGS = "settings"  # all but those of the step's controls
    SOLUTION = "solution"  # it stays hidden


YOUR_LINE = ("line", "typed_line")  # the fields that no lock covers
_COLUMNS = ("features", "target")
# The fields that a control sets, where they are not just its own name.
_GOVERNED = {
    Control.TASK: ("task", *_COLUMNS),
    Control.MARGIN: ("hard", "use_nu"),
    Control.BIAS: ("fit_intercept",),
    Control.KERNEL: ("kernel", "formula", "phi"),
    Control.CLASSES: ("multiclass",),
    Control.WEIGHTS: ("balanced", "class_weights"),
    Control.COLUMNS: _COLUMNS,
}


def _has_same_points(start: Document, document: Document) -> bool:
    model = {name: getattr(start, name) for name in ("settings", *YOUR_LINE, *_COLUMNS)}
    return start.same_as(replace(document, **model))


def broken_lock(
    start: Document, document: Document, locks: frozenset[Lock], controls: frozenset[Control]
) -> Lock | None:
    if Lock.POINTS in locks and not _has_same_points(start, document):
        return Lock.POINTS
    if Lock.SETTINGS in locks:
        free = {name for control in controls for name in _GOVERNED.get(control, (control,))}
        before, after = _model_of(start), _model_of(document)
        if any(before[name] != after[name] for name in before.keys() - free):
            return Lock.SETTINGS
    return None


def _model_of(document: Document) -> dict[str, object]:
    settings = {part.name: getattr(document.settings, part.name) for part in fields(Settings)}
    return settings | {name: getattr(document, name) for name in _COLUMNS}
