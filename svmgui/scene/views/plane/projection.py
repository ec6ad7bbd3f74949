"""Where each point is drawn, and what a place in the picture stands for.

A Section shows columns, and needs no fit. The street view (feature_projection.py) follows the fit.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.document.screen import Bounds, Screen, bounds_around, own_columns, places_in, shown_columns
from svmgui.scene.drawing.shapes import Axis
from svmgui.scene.drawing.viewport import Viewport, within
from svmgui.scene.text.features import column_titles
from svmgui.svm.arrays import Array
from svmgui.svm.methods.result import Fit

_PADDING = 0.1  # at each side, of the points' span
_MAX_IN_ONE_LANE = 24  # on a number line; with more, the classes would hide each other
_LANE = 0.1  # from one class's line to the next, of half the height
_MIN_FILL = 0.6  # of each axis, below which the view closes in again


@dataclass(frozen=True, eq=False)
class Plane:
    """A flat plane among the columns, within which points can be moved."""

    columns: tuple[int, ...]
    basis: Array  # (2, columns): what one unit along each axis adds. Orthogonal, or zero
    offset: Array | None = None  # (2,), the place of the zero row; None if the axes are the columns

    def places_of(self, X: Array) -> Array:
        if self.offset is None:
            return places_in(X, self.columns)
        squares = np.square(self.basis).sum(axis=1)
        return X[:, list(self.columns)] @ (self.basis.T / np.where(squares > 0, squares, 1)) + self.offset

    def moved(self, document: Document, points: Array, places: Array) -> Document:
        if self.offset is None:
            return edits.place(document, points, places[:, : len(self.columns)], self.columns)
        by = (places - self.places_of(document.X[points])) @ self.basis
        return edits.shift(document, points, by, self.columns)


@dataclass(frozen=True, eq=False)
class Projection:
    """The two axes of the picture, and each point's place on them.

    A machine is drawn by its height: f, or for regression the target minus f.
    """

    document: Document
    places: Array  # (n, 2); NaN while a point's place is not known
    axes: tuple[Axis, Axis]
    frame: Hashable  # what the axes measure: a figure in another frame does not fit this picture
    home: Bounds | None  # around the points; None for the model's own plane, whose bounds are the screen's
    plane: Plane | None

    @property
    def is_line(self) -> bool:
        return False

    @property
    def holds_points(self) -> bool:
        """Whether each point's height is the one drawn at its place."""
        return False

    @property
    def holds_inputs(self) -> bool:
        """Whether each place stands for one input."""
        return False

    @property
    def target_is_up(self) -> bool:
        return False

    def reads_as(self, other: Document) -> bool:
        """Whether a model of that document has the same inputs and target, so that it can be drawn here."""
        return (other.chosen, other.target_column) == (self.document.chosen, self.document.target_column)

    def line_of(self, fit: Fit) -> Array | None:
        """(3,): the height as a·place + c, where it is that simple."""
        return None

    def height_at(self, fit: Fit, places: Array) -> Array | None:
        """(k,), or None if the picture does not show this machine."""
        line = self.line_of(fit)
        return None if line is None else places @ line[:2] + line[2]

    def viewport(self, screen: Screen, size: tuple[float, float], scale: float = 1.0) -> Viewport:
        if self.home:
            return Viewport.showing(screen.zoom or self.home, size, False, scale)
        if self.is_line:
            return Viewport.showing((*screen.bounds[:2], -1.0, 1.0), size, False, scale)
        return Viewport.showing(screen.bounds, size, screen.equal_scales, scale)


@dataclass(frozen=True, eq=False)
class Section(Projection):
    """A plane among the columns. Unless it spans all that the model uses, it shows a slice, or no f."""

    plane: Plane
    through: int | None

    @property
    def is_line(self) -> bool:
        return len(self.plane.columns) == 1

    @cached_property
    def holds_points(self) -> bool:
        chosen = self.document.chosen
        spanned = 0 < len(chosen) <= 2 and set(chosen) <= set(self.plane.columns)
        return spanned and bool(self.document.input_columns)

    @property
    def holds_inputs(self) -> bool:
        return self.holds_points or (self.through is not None and bool(self.document.input_columns))

    @property
    def is_input_plane(self) -> bool:
        aligned = self.plane.offset is None and self.plane.columns == self.document.input_columns
        return aligned and self.holds_points and not self.is_line

    @property
    def target_is_up(self) -> bool:
        return self.document.target_column == self.plane.columns[-1] and not self.is_line

    @cached_property
    def embedding(self) -> Array:
        """(3, chosen columns): a place (x, y) stands for (x, y, 1) times this."""
        document, plane, chosen = self.document, self.plane, list(self.document.chosen)
        rows = np.zeros((3, len(document.column_names)))
        rows[:2, list(plane.columns)] = plane.basis
        if self.through is not None:
            rows[2] = document.X[self.through] - self.places[self.through] @ rows[:2]
        return rows[:, chosen]

    def inputs_at(self, places: Array) -> Array:
        """(k, m), if it `holds_inputs`."""
        embedding = self.embedding[:, : len(self.document.input_columns)]
        return places @ embedding[:2] + embedding[2]

    def heights(self, f: Array, x: Array, y: Array) -> Array:
        if self.document.target_column is None:
            return f
        across, up, rest = self.embedding[:, -1]
        return across * x + up * y + rest - f

    def line_of(self, fit: Fit) -> Array | None:
        if fit.w is None or not (fit.solved and self.holds_inputs):
            return None
        line = self.embedding[:, : len(fit.w)] @ fit.w + (0, 0, fit.b)
        return line if self.document.target_column is None else self.embedding[:, -1] - line

    def height_at(self, fit: Fit, places: Array) -> Array | None:
        if not (fit.solved and self.holds_inputs):
            return None
        return self.heights(fit.sketch(self.inputs_at(places)), *places.T)

    def added(self, document: Document, places: ArrayLike, label: int) -> Document:
        """The columns out of sight are those of the slice, or else their means."""
        columns = list(self.plane.columns)
        given = np.reshape(places, (-1, 2))[:, : len(columns)]
        if self.through is None:
            return edits.add(document, given, label, columns)
        rows = np.tile(self.document.X[self.through], (len(given), 1))
        rows[:, columns] = given
        return edits.add(document, rows, label)


def section_of(
    document: Document, screen: Screen, previous: Projection | None = None, still: bool = False
) -> Section | None:
    """None where the street view is shown. `still` keeps the bounds of `previous`, come what may."""
    if (columns := shown_columns(document, screen)) is None:
        return None
    plane, frame = Plane(columns, np.eye(2)[:, : len(columns)]), (columns, document.scaling_kind)
    places, home, through = plane.places_of(document.X), None, None
    if len(columns) == 1 and len(document) > _MAX_IN_ONE_LANE:
        middle = max(len(document.class_names) - 1, 0) / 2
        places[:, 1] = (middle - document.strata) * _LANE
    if columns != own_columns(document):
        before = previous.home if previous and previous.frame == frame else None
        home = before if before and still else steady_bounds(places, before)
        through = screen.through if screen.through in range(len(document)) else None
    titles = column_titles(document)
    up = Axis(titles[columns[1]]) if len(columns) == 2 else Axis("", ())
    return Section(document, places, (Axis(titles[columns[0]]), up), frame, home, plane, through)


def held(projection: Projection, document: Document, point: int) -> Section:
    """The plane of an earlier picture, as a slice through the point that is being dragged in it."""
    assert projection.plane
    places = projection.plane.places_of(document.X)
    return Section(
        document, places, projection.axes, projection.frame, projection.home, projection.plane, point
    )


def steady_bounds(places: Array, before: Bounds | None) -> Bounds:
    """Around the places; but as before while they fit well in those, so that the axes seldom move."""
    places = places[np.isfinite(places[:, 0] + places[:, 1])]
    bounds = bounds_around(places, _PADDING)
    if before is None or not within(before, places).all():
        return bounds
    fill = np.diff(bounds)[::2] / np.diff(before)[::2] / (1 + 2 * _PADDING)
    return before if fill.min() > _MIN_FILL else bounds
