"""Keep a screen true when its document is edited."""

from dataclasses import replace
from typing import Any

from svmgui.document.document import Document
from svmgui.document.screen import Multiplier, Screen

_FOLLOWING = ("through", "probe", "multipliers", "algorithms")  # the work that an edit can take away


def after_edit(screen: Screen, old: Document, new: Document) -> Screen:
    """The screen without what has lost its meaning. It is the same object if nothing has."""
    changes: dict[str, Any] = {}
    if screen.selected and len(old) != len(new):
        changes["selected"] = ()
    if screen.through is not None and len(old) != len(new):
        changes["through"] = next(iter(_same_points(screen.through, old, new)), None)
    if screen.probe is not None and input_space(old) != input_space(new):
        changes["probe"] = None
    if screen.multipliers and _machines(old) != _machines(new):
        changes["multipliers"] = ()
    elif screen.multipliers and len(old) != len(new):
        changes["multipliers"] = _renumbered(screen.multipliers, old, new)
    if screen.algorithms and not old.same_problem(new):
        keeps_runs = old.same_points(new)
        restarted = (
            replace(each, steps=0, runs=each.runs if keeps_runs else 0) for each in screen.algorithms
        )
        if (algorithms := screen.algorithms_with(*restarted)) != screen.algorithms:
            changes["algorithms"] = algorithms
    return replace(screen, **changes) if changes else screen


def work_to_restore(now: Screen, before: Screen, after: Screen) -> dict[str, Any]:
    """The fields that an edit changed, from `before` to `after`, unless the user has set them since."""
    changed = [name for name in _FOLLOWING if getattr(before, name) != getattr(after, name)]
    return {name: getattr(before, name) for name in changed if getattr(now, name) == getattr(after, name)}


def input_space(document: Document) -> object:
    """It changes when the same numbers would mean another input."""
    return document.reads, document.input_columns, document.scaling_kind


def _machines(document: Document) -> object:
    """It changes when the same position would mean another machine."""
    count = len(document.class_names)
    return document.task, count, document.settings.multiclass if count > 2 else None


def _renumbered(typed: tuple[Multiplier, ...], old: Document, new: Document) -> tuple[Multiplier, ...]:
    """After points were added or deleted, each multiplier stays with its point."""
    kept: dict[tuple[int, int], Multiplier] = {}
    for each in typed:
        free = [point for point in _same_points(each.point, old, new) if (each.machine, point) not in kept]
        if free:
            kept[each.machine, free[0]] = replace(each, point=free[0])
    return tuple(kept.values())


def _same_points(point: int, old: Document, new: Document) -> list[int]:
    """The points of `new` that equal this point of `old`, the nearest in number first."""
    if old.inputs.shape[1:] != new.inputs.shape[1:] or not len(new) or point >= len(old):
        return []
    same = (new.inputs == old.inputs[point]).reshape(len(new), -1).all(axis=1)
    twins = (same & (new.labels == old.labels[point])).nonzero()[0].tolist()
    return sorted(twins, key=lambda twin: abs(twin - point))
