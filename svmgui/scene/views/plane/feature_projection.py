"""The picture of many features, of texts and of given matrices, in which the boundary is straight."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Axis
from svmgui.scene.text.features import column_titles
from svmgui.scene.text.results import machine_title
from svmgui.scene.views.plane.hiding import visible_fit
from svmgui.scene.views.plane.projection import Plane, Projection, section_of, steady_bounds
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.kernels.linear import Linear
from svmgui.svm.methods.result import Fit

if TYPE_CHECKING:
    from svmgui.svm.analysis.feature_plane import FeaturePlane

_WIDEST = "widest direction"


@dataclass(frozen=True, eq=False)
class FeatureProjection(Projection):
    """The street view: a plane in feature space that contains w.

    Without a fit to show, its axes are the widest directions, which give nothing away.
    """

    fit: Fit | None = None
    line: Array | None = None
    street: "FeaturePlane | None" = None
    machine: int = 0  # the position of the fit among the solution's machines

    @property
    def holds_points(self) -> bool:
        return self.line is not None

    @property
    def target_is_up(self) -> bool:
        return self.document.target_column is not None

    def line_of(self, fit: Fit) -> Array | None:
        return self.line if fit is self.fit else None


def awaited(document: Document, last: FeatureProjection | None = None) -> FeatureProjection:
    """Until the fit has come: the last picture, as far as it still tells where the points are."""
    if last and len(last.places) == len(document):
        movable = (
            last.document.chosen == document.chosen and last.document.column_names == document.column_names
        )
        return last if movable else replace(last, plane=None)
    places = np.full((len(document), 2), math.nan)
    if last:
        return replace(last, document=document, places=places, plane=None)
    return FeatureProjection(document, places, (Axis("", ()), Axis("", ())), None, Screen().bounds, None)


def feature_projection(
    solution: Solution,
    screen: Screen,
    last: FeatureProjection | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> FeatureProjection:
    from svmgui.svm.analysis.feature_plane import feature_plane_of

    document, target = solution.document, solution.document.target_column
    if solution.refusal and not document.input_columns:
        return awaited(document)
    fit = visible_fit(solution, screen)
    if last and last.fit is fit and last.document is document:
        return last
    street, columns = last.street if last else None, document.input_columns
    if fit and target is not None:
        across, line, titles = solution.values, np.array([-1.0, 1.0, 0.0]), ["prediction f(x)", ""]
        basis = None if fit.w is None else np.array([fit.w / (fit.w @ fit.w or 1), 0 * fit.w])
    else:
        kernel = Linear() if solution.refusal else document.kernel
        street = feature_plane_of(kernel, document.inputs, fit, solution.values, street, checkpoint)
        across, basis, line = street.across, street.directions, None
        titles = [_WIDEST, f"next {_WIDEST}"]
        if fit and street.slope:
            line = np.array([street.slope, 0.0, 0.0])
            titles = ["signed distance f(x)/‖w‖" if fit.margin > 0 else "f(x)", f"{_WIDEST} along the street"]
            titles[0] += f", {machine_title(document, solution.key)}" if len(solution.keys) > 1 else ""
    places = np.column_stack((across, street.along if street and target is None else document.targets))
    if target is not None:
        titles[1], columns = column_titles(document)[target], (*columns, target)
        basis = None if basis is None else np.array([[*basis[0], 0], [*0 * basis[0], 1]])
    plane = None
    if basis is not None and len(document):
        plane = Plane(columns, basis, np.zeros(2))
        plane = replace(plane, offset=places[0] - plane.places_of(document.X[:1])[0])
    frame = (*titles, solution.key, document.settings.kernel, document.chosen, document.scaling_kind)
    # The street stays in sight even where every point is on one side of it.
    shown = places if line is None or target is not None else np.vstack((places, (0, 0)))
    home = steady_bounds(shown, last.home if last and last.frame == frame else None)
    axes, machine = (Axis(titles[0]), Axis(titles[1])), solution.keys.index(solution.key) if fit else 0
    return FeatureProjection(document, places, axes, frame, home, plane, fit, line, street, machine)


def project(
    solution: Solution,
    screen: Screen,
    last: FeatureProjection | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> Projection:
    """The picture that this screen asks for."""
    return section_of(solution.document, screen) or feature_projection(solution, screen, last, checkpoint)
