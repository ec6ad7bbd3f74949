"""The main picture, put together from its layers."""

from dataclasses import replace

import numpy as np

from svmgui.document.document import Document
from svmgui.document.screen import Layer, Screen
from svmgui.document.solution import Solution
from svmgui.scene.drawing.marks import class_legend, cloud_of
from svmgui.scene.drawing.shapes import Cloud, Figure, Grid, Mark, Picture, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.thumbnails import has_thumbnails
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.views.notices import notice_of
from svmgui.scene.views.plane import overlays, point_marks
from svmgui.scene.views.plane.bayes import bayes_boundary
from svmgui.scene.views.plane.extras import Extras
from svmgui.scene.views.plane.feature_projection import project
from svmgui.scene.views.plane.hiding import visible_solution
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.scene.views.plane.projection import Projection, Section
from svmgui.scene.views.plane.regions import Regions
from svmgui.scene.views.plane.ruler import margin_ruler
from svmgui.svm.methods.result import Status

NO_EXTRAS = Extras()
# A mark is drawn while it is lit, even if its layer is off.
_LAYER_OF = {Mark.MARGINS: Layer.MARGINS, Mark.SLACK: Layer.SLACK, Mark.NORMAL: Layer.NORMAL}
_CROWDED_RADIUS = 4  # so many points would bury the lines
_MAX_LINES_ON_TOP = 20  # more are islands, which would blot out their points


def bare_figure(projection: Projection, viewport: Viewport, theme: Theme) -> Figure:
    """The points alone, before there is a fit."""
    document, places = projection.document, projection.places
    shapes: list[Shape] = [Grid(not projection.is_line), cloud_of(document, places, viewport)]
    return Figure(viewport.bounds, shapes, projection.axes, class_legend(document, theme), places=places)


def points_figure(document: Document, viewport: Viewport, theme: Theme) -> Figure:
    """Any document's points, as they are shown without a fit."""
    unfitted = Solution(document, None, np.zeros((len(document), 0)))
    return bare_figure(project(unfitted, Screen()), viewport, theme)


def figure_on(context: PlotContext, extras: Extras = NO_EXTRAS) -> Figure:
    document = context.solution.document
    solution = visible_solution(context.solution, context.screen)
    layers = context.screen.layers | {layer for mark, layer in _LAYER_OF.items() if mark is extras.lit}
    shown = context.visible_fit is not None
    cloud = _cloud(context)
    context.labeller.avoid(document.line or () if context.is_input_plane else ())
    # Overlays come first, so that every label can avoid their marks; in the legend they follow the fit.
    added = [shape for overlay in extras.overlays for shape in overlay(context)]
    added_legend = context.legend.copy()
    context.legend[:] = class_legend(document, context.theme)
    overlapping = solution is not None and solution.fit.status is Status.NOT_SEPARABLE
    overlapping &= document.settings.fit_intercept  # without a bias, the hulls are not the cause
    lines = (
        overlays.hulls(context) if Layer.HULLS in layers or (overlapping and document.settings.linear) else []
    )
    if context.projection.is_line:
        ends, lanes = context.viewport.corners[:2] * (1, 0), set(context.places[:, 1].tolist()) or {0.0}
        lines.append(Stroke([ends + np.array([0, lane]) for lane in lanes], context.theme.muted, 1.2))
    marks = overlays.culprits(context) if overlapping else []
    marks += point_marks.forces(context) if shown and Layer.FORCES in layers else []
    marks += overlays.normal(context) if shown and Layer.NORMAL in layers else []
    if shown and layers & {Layer.MARGINS, Layer.NORMAL}:
        lines += margin_ruler(context, always_named=Layer.NORMAL in layers)
    if Layer.NAMES in layers:
        lines += point_marks.names(context, cloud.growth, ringed=shown and Layer.SUPPORT in layers)
    regions = Regions(context) if shown else None
    if regions:
        marks += point_marks.rings(context, cloud.growth) if Layer.SUPPORT in layers else []
        marks += overlays.slice_marks(context) if isinstance(context.projection, Section) else []
        lines += (
            point_marks.slacks(context, {0: regions.boundary} | regions.margins)
            if Layer.SLACK in layers
            else []
        )
        on_top = context.radius < _CROWDED_RADIUS and len(regions.boundary) <= _MAX_LINES_ON_TOP
        if on_top:
            marks += regions.lines(Layer.MARGINS in layers)
        else:
            lines += regions.lines(Layer.MARGINS in layers)
        marks += point_marks.pictures(context) if has_thumbnails(document) and Layer.SUPPORT in layers else []
    if solution:
        lines = (
            overlays.ghost(context, extras.ghost if Layer.GHOST in layers else None)
            + lines
            + overlays.penalized(context)
        )
    if Layer.BAYES in layers:
        (marks if context.radius < _CROWDED_RADIUS else lines).extend(bayes_boundary(context))
    context.legend.extend(added_legend)
    marks += extras.new_points.marks(context) if extras.new_points else []
    under: list[Shape] = [shape for shape in added if isinstance(shape, Picture)]
    lines += [shape for shape in added if not isinstance(shape, Picture)] + overlays.your_line(context)
    if regions and Layer.REGIONS in layers and not under:
        under = regions.tints(Layer.MARGINS in layers)
    glow = overlays.glow(context, extras.lit, lines + marks) if shown and extras.lit else []
    notice = notice_of(solution) if solution else None
    caption = ""
    if notice:
        caption = notice.text
    elif regions:
        caption = regions.remark()
    return Figure(
        context.viewport.bounds,
        [
            *under,
            Grid(not context.projection.is_line),
            *glow,
            *lines,
            cloud,
            *marks,
            *context.labeller.labels,
        ],
        context.projection.axes,
        context.legend,
        caption,
        context.places,
    )


def _cloud(context: PlotContext) -> Cloud:
    solution = context.solution
    cloud = cloud_of(solution.document, context.places, context.viewport)
    if context.visible_fit is None:
        return cloud
    if len(solution.keys) > 1 and None not in solution.sides:
        cloud = replace(cloud, faint=frozenset(range(len(solution.document.classes))) - set(solution.sides))
    if context.section and not context.section.holds_points:  # they lie off the slice
        cloud = replace(cloud, faint=frozenset(range(len(solution.document.classes))))
    if Layer.ALPHA in context.screen.layers and solution.alpha.any():
        cloud = replace(cloud, growth=0.6 + 1.3 * np.sqrt(solution.alpha / solution.alpha.max()))
    return cloud
