"""How a document is looked at."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from svmgui.document.document import Document
from svmgui.errors import UserError
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads

Bounds = tuple[float, float, float, float]  # left, right, bottom, top


class Layer(StrEnum):
    SOLUTION = "solution"  # off hides all that would give the answer away
    MARGINS = "margins"
    REGIONS = "regions"
    SUPPORT = "support"
    SLACK = "slack"
    NORMAL = "w"
    ALPHA = "alpha"
    GHOST = "ghost"
    HULLS = "hulls"
    FORCES = "forces"
    NAMES = "names"
    FRACTIONS = "fractions"  # numbers as exact fractions, where they are


class Lift(StrEnum):
    AUTO = "auto"  # whichever suits the data
    RADIUS = "radius"
    PRODUCT = "product"
    SURFACE = "surface"
    MAP = "map"  # the user's own φ


DEFAULT_LAYERS = frozenset({Layer.SOLUTION, Layer.MARGINS, Layer.REGIONS, Layer.SUPPORT, Layer.SLACK})


@dataclass(frozen=True)
class View:
    """How a document is looked at. It is saved, but changing it is not an edit."""

    bounds: Bounds = (-6.0, 6.0, -5.0, 5.0)  # of the model's own columns
    equal_scales: bool = True
    layers: frozenset[Layer] = DEFAULT_LAYERS
    lift: Lift = Lift.AUTO
    focus: int = 0  # which machine shows its street, when there are several
    street: bool = False  # the street view, although the plane could show the features themselves
    columns: tuple[int, int] | None = None  # two columns in place of the street view
    through: int | None = None  # the point through which those columns slice the boundary
    zoom: Bounds | None = None  # of the street view or those columns; None follows the points

    def __post_init__(self) -> None:
        if self.zoom and not (max(map(abs, self.zoom)) < 1e150 and (np.diff(self.zoom)[::2] > 0).all()):
            raise UserError('"zoom" must be [left, right, bottom, top], with left < right and bottom < top')


def own_columns(document: Document) -> tuple[int, ...] | None:
    """The one or two columns that show all that the model uses, if there are so few."""
    return document.chosen if document.reads is Reads.NUMBERS and 0 < len(document.chosen) <= 2 else None


def shown_columns(document: Document, view: View) -> tuple[int, ...] | None:
    """Those on the axes; None in the street view."""
    if view.columns and len(set(view.columns) & set(range(len(document.column_names)))) == 2:
        return view.columns
    return None if view.street else own_columns(document)


def places_in(X: Array, columns: tuple[int, ...]) -> Array:
    """(n, 2). One column is a number line, at the height 0."""
    if len(columns) == 1:
        return np.column_stack((X[:, columns[0]], np.zeros(len(X))))
    return X if columns == (0, 1) and X.shape[1] == 2 else X[:, list(columns)]


def bounds_around(X: Array, padding: float = 0.14) -> Bounds:
    if not len(X):
        return View().bounds
    low, high = X.min(axis=0), X.max(axis=0)
    span = np.where(high > low, high - low, (high - low).max() or 6.0)
    room = np.maximum(span * (0.5 + padding), np.maximum(np.abs(high) * 1e-9, 1e-100))
    (left, bottom), (right, top) = (low + high) / 2 - room, (low + high) / 2 + room
    return float(left), float(right), float(bottom), float(top)


def ranges_differ_widely(X: Array) -> bool:
    spans = np.ptp(X, axis=0) if len(X) else np.zeros(1)
    return bool(spans.max() > 10 * spans.min() > 0)


def view_of(document: Document) -> View:
    """All the points; on equal scales, unless that would flatten them or one axis is a target."""
    if (columns := own_columns(document)) is None:
        return View()
    places = places_in(document.X, columns)
    return View(bounds_around(places), document.target_column is None and not ranges_differ_widely(places))
