"""Keep a screen true when its document is edited."""

from dataclasses import replace
from typing import Any

from svmgui.document.document import Document
from svmgui.document.screen import Multiplier, PerceptronRuns, Screen


def after_edit(screen: Screen, old: Document, new: Document) -> Screen:
    """The screen without what has lost its meaning. It is the same object if nothing has."""
    changes: dict[str, Any] = {}
    if screen.selected and len(old) != len(new):
        changes["selected"] = ()
    if screen.probe is not None and input_space(old) != input_space(new):
        changes["probe"] = None
    if screen.multipliers and _machines(old) != _machines(new):
        changes["multipliers"] = ()
    elif screen.multipliers and len(old) != len(new):
        changes["multipliers"] = _renumbered(screen.multipliers, old, new)
    if screen.perceptron != PerceptronRuns() and not old.same_points(new):
        changes["perceptron"] = PerceptronRuns()
    if screen.smo.steps and not old.same_problem(new):
        changes["smo"] = replace(screen.smo, steps=0)
    return replace(screen, **changes) if changes else screen


def input_space(document: Document) -> object:
    """It changes when the same numbers would mean another input."""
    return document.reads, document.input_columns, document.scaling is None


def _machines(document: Document) -> object:
    """It changes when the same position would mean another machine."""
    count = len(document.class_names)
    return document.task, count, document.settings.multiclass if count > 2 else None


def _renumbered(typed: tuple[Multiplier, ...], old: Document, new: Document) -> tuple[Multiplier, ...]:
    """After points were added or deleted, each multiplier stays with its point."""
    if old.inputs.shape[1:] != new.inputs.shape[1:] or not len(new):
        return ()
    kept: dict[tuple[int, int], Multiplier] = {}
    for each in typed:
        same = (new.inputs == old.inputs[each.point]).reshape(len(new), -1).all(axis=1)
        twins = (same & (new.labels == old.labels[each.point])).nonzero()[0].tolist()
        if free := [point for point in twins if (each.machine, point) not in kept]:
            nearest = min(free, key=lambda point: abs(point - each.point))
            kept[each.machine, nearest] = replace(each, point=nearest)
    return tuple(kept.values())
