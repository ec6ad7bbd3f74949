"""The places and marks of rows that were opened to be predicted."""

from dataclasses import replace

import numpy as np

from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Markers, Shape
from svmgui.scene.views.plane.feature_projection import FeatureProjection
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.scene.views.plane.projection import Projection
from svmgui.svm.arrays import Array, Checkpoint, never_cancel

MAX_DRAWN = 2_000
_RADIUS = 7


class NewPoints:
    """The first rows that a solution has predicted, as the plane shows them."""

    def __init__(self, solution: Solution, X: Array, inputs: Array, values: Array, decisions: Array) -> None:
        """X has the document's columns, and `values` a column for each machine."""
        predicted = np.isfinite(decisions).nonzero()[0]
        rows = predicted[:MAX_DRAWN]
        self._document = solution.document
        self._X, self._inputs, self._values, self._decisions = (
            X[rows],
            inputs[rows],
            values[rows],
            decisions[rows],
        )
        self._name = "predicted row" if len(rows) == len(predicted) else f"first {MAX_DRAWN:,} predicted rows"
        self._last: tuple[object, Array] | None = None  # a street view with its places, which are costly
        if (target := self._document.target_column) is not None:
            self._X[:, target] = self._decisions

    def places_in(self, projection: Projection, checkpoint: Checkpoint = never_cancel) -> Array:
        """(rows, 2); NaN where this picture has no place for a row."""
        nowhere = np.full((len(self._X), 2), np.nan)
        if not (len(self._X) and self._document.same_problem(projection.document)):
            return nowhere
        if not isinstance(projection, FeatureProjection):
            return projection.plane.places_of(self._X) if projection.plane else nowhere
        if projection.fit and projection.target_is_up:
            return np.column_stack((self._decisions, self._decisions))
        if not (projection.fit and (street := projection.street)):
            return nowhere
        last = self._last
        if last is None or last[0] is not street:
            values = self._values[:, projection.machine]
            last = self._last = street, street.places_of(self._inputs, values, checkpoint)
        return last[1]

    def marks(self, context: PlotContext) -> list[Shape]:
        """The probe's star at each row, in the colour of its predicted class."""
        if not context.visible_fit:
            return []
        places, theme = self.places_in(context.projection, context.checkpoint), context.theme
        shown, classes = np.isfinite(places).all(axis=1), range(len(self._document.class_names))
        groups = [(theme.of_label(at), shown & (self._decisions == at)) for at in classes]
        marks = [
            Markers(places[rows], "spark", _RADIUS, color, theme.ink, 1)
            for color, rows in groups or [(theme.own, shown)]
            if rows.any()
        ]
        if marks:
            context.legend.append((replace(marks[0], places=places[:0], radius=5), self._name))
        return [*marks]
