"""The boundary of another document's model, in the units of the plane that is shown."""

from collections.abc import Hashable
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from svmgui.document.document import Document
from svmgui.document.scaling import unscaled_name
from svmgui.document.solution import Solution
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.arrays import Array

_MAX_TRACINGS = 4  # of one solution: the plane and the page each have a draft and a fine one
# Such a boundary stays where it is while a point is dragged, so its tracings are kept.
_TRACINGS: WeakKeyDictionary[Solution, dict[Hashable, list[Array]]] = WeakKeyDictionary()


def shares_axes(first: Document, second: Document) -> bool:
    """Whether both models use the same columns, whatever their scaling."""

    def axes(document: Document) -> object:
        return [unscaled_name(document.column_names[at]) for at in document.chosen], document.target_column

    return axes(first) == axes(second)


def same_units(first: Document, second: Document) -> bool:
    """Of two documents that share their axes."""
    return np.array_equal(_scaling(first), _scaling(second))


def boundary_in(context: PlotContext, other: Solution) -> list[Array]:
    """Its lines in this picture, or none if it cannot be drawn truly there."""
    document, section = context.solution.document, context.section
    if not (context.revealed and section and shares_axes(document, other.document)):
        return []
    key = (
        context.viewport,
        context.detail,
        section.embedding.tobytes(),
        _scaling(document).tobytes(),
        document.chosen,
    )
    known = _TRACINGS.get(other, {})
    if key not in known:
        known = dict([*known.items(), (key, _traced(context, other))][-_MAX_TRACINGS:])
        _TRACINGS[other] = known
    return known[key]


def _scaling(document: Document) -> Array:
    """(2, chosen columns): the offset and the divisor that were taken out."""
    if document.scaling is None:
        return np.repeat([[0.0], [1.0]], len(document.chosen), axis=1)
    return document.scaling[:, list(document.chosen)]


def _traced(context: PlotContext, other: Solution) -> list[Array]:
    """The picture is put into the other model's units, and the lines that are traced there are put back."""
    document, section = context.solution.document, context.section
    assert section
    if same_units(document, other.document):
        return context.boundary_of(other)
    if section.plane.offset is not None:  # a slanted plane is another plane in other units
        return []
    (mean, deviation), (other_mean, other_deviation) = _scaling(document), _scaling(other.document)
    factors, shifts = np.ones(len(document.column_names)), np.zeros(len(document.column_names))
    factors[list(document.chosen)] = deviation / other_deviation
    shifts[list(document.chosen)] = (mean - other_mean) / other_deviation
    columns = list(section.plane.columns)
    factor, shift = np.ones(2), np.zeros(2)  # along the picture's axes; a number line has only the first
    factor[: len(columns)], shift[: len(columns)] = factors[columns], shifts[columns]
    converted = replace(
        section,
        document=replace(document, X=document.X * factors + shifts),
        places=section.places * factor + shift,
    )
    left, right, bottom, top = context.viewport.bounds
    (left, bottom), (right, top) = (np.array([(left, bottom), (right, top)]) * factor + shift).tolist()
    viewport = replace(context.viewport, bounds=(left, right, bottom, top))
    lines = replace(context, projection=converted, viewport=viewport).boundary_of(other)
    return [(line - shift) / factor for line in lines]
