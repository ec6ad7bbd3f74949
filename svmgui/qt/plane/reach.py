"""What the tool in hand can do in the picture that is shown."""

import numpy as np

from svmgui.document.document import Point
from svmgui.errors import UserError
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.views.plane.projection import Section
from svmgui.svm.arrays import Array

_EDGE_REACH = 7  # pixels from the tube's edge


def label_in_hand(workspace: Workspace, other: bool = False) -> int:
    return min(
        workspace.tool_state.other_label if other else workspace.tool_state.label,
        len(workspace.document.classes) - 1,
    )


def adds_points(workspace: Workspace) -> bool:
    projection = workspace.display.projection
    return (
        workspace.tool_state.tool is Tool.POINTS
        and isinstance(projection, Section)
        and projection.plane.offset is None
    )


def columns_in_view(workspace: Workspace) -> Section:
    if not isinstance(projection := workspace.display.projection, Section):
        raise UserError("A place in the street view is no single point, so none can be added there.")
    return projection


def takes_a_line(workspace: Workspace) -> bool:
    """Your line separates classes, in the plane of the model's two features."""
    projection = workspace.display.projection
    in_plane = isinstance(projection, Section) and projection.is_input_plane
    return in_plane and bool(workspace.document.class_names)


def line_in_view(workspace: Workspace) -> tuple[Point, Point] | None:
    return workspace.document.line if workspace.document.line and takes_a_line(workspace) else None


def on_grid(workspace: Workspace, place: Array) -> Array:
    return workspace.display.viewport.snapped(place) if workspace.tool_state.snap else place


def has_tube_handle(workspace: Workspace) -> bool:
    """With ν, ε is a result and not a setting."""
    settable = workspace.display.projection.target_is_up and not workspace.document.settings.has_nu
    shown = workspace.revealed and workspace.solution.fit.solved and workspace.fitter.current
    return settable and shown and workspace.tool_state.tool in (Tool.POINTS, Tool.SELECT)


def on_tube_edge(workspace: Workspace, place: Array) -> bool:
    if not has_tube_handle(workspace):
        return False
    viewport, projection = workspace.display.viewport, workspace.display.projection
    heights = projection.height_at(
        workspace.solution.fit, place + np.vstack(((0, 0), np.diag(viewport.pixel)))
    )
    if heights is None:
        return False
    per_pixel = np.hypot(*(heights[1:] - heights[0]))
    return bool(
        abs(abs(heights[0]) - workspace.document.settings.epsilon) <= _EDGE_REACH * viewport.scale * per_pixel
    )
