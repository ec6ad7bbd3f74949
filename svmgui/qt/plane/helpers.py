"""What the canvas paints over the figure: handles, cursors, cards and readouts. Exports have none of it."""

from dataclasses import replace

import numpy as np

from svmgui.qt.plane import reach
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.drawing.hover_card import card_at, picture_place
from svmgui.scene.drawing.shapes import Figure, Label, Mark, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import translucent
from svmgui.scene.drawing.thumbnails import thumbnail, thumbnail_size
from svmgui.scene.text.words import vector
from svmgui.scene.views.plane.readouts import card_text, node_marks, place_of_inputs, value_text
from svmgui.scene.views.registry import hides_test_error
from svmgui.svm.arrays import Array

_IMAGE_ROOM, _GRAPH_ROOM = np.array([72, 72]), np.array([320, 190])  # pixels
_HANDLE_SHARES = np.linspace(0.06, 0.6, 12)  # of the tube's length; a handle takes the first that is free
_HANDLE_ROOM = 20  # pixels from every point


def _card(workspace: Workspace, place: Array, text: str) -> Label:
    display = workspace.display
    return card_at(place, text, display.projection.places, display.viewport, workspace.theme)


def _value_at(workspace: Workspace, place: Array) -> str:
    shown = workspace.revealed and workspace.fitter.current
    return value_text(workspace.solution, workspace.display.projection, place) if shown else ""


def line_handles(workspace: Workspace, active: int | None) -> list[Shape]:
    if not (line := reach.line_in_view(workspace)):
        return []
    theme, dot = workspace.theme, np.array([] if active is None else [line[active]])
    return [
        Markers(np.array(line), "circle", 6.5, theme.paper, theme.own, 2.4),
        Markers(dot, "circle", 2.8, theme.own),
    ]


def tube_handles(workspace: Workspace, figure: Figure) -> list[Shape]:
    """One on each edge, to say that it can be dragged."""
    if not reach.has_tube_handle(workspace):
        return []
    theme, viewport, places = workspace.theme, workspace.display.viewport, []
    points = workspace.display.projection.places[:: 1 + len(workspace.document) // 1000]
    edge = Mark.MARGINS if workspace.document.settings.epsilon else Mark.BOUNDARY
    for shape in figure.shapes:
        if isinstance(shape, Stroke) and shape.mark is edge and len(shape.lines):
            line = max(shape.lines, key=len)
            line = np.linspace(line[0], line[1], 40) if len(line) == 2 else line
            spots = line[line[:, 0].argsort()[(_HANDLE_SHARES * len(line)).astype(int)]]
            free = (spot for spot in spots if viewport.nearest(points, spot, _HANDLE_ROOM) is None)
            places.append(next(free, spots[0]))
    return [Markers(np.array(places), "diamond", 4.5, theme.paper, theme.positive, 1.8)]


def cursor_marks(workspace: Workspace, cursor: Array) -> list[Shape]:
    return [
        Markers(cursor[None], "cross", 8, None, workspace.theme.accent, 2),
        _card(workspace, cursor, vector(cursor)),
    ]


def probe_marks(workspace: Workspace) -> list[Shape]:
    probe, theme = workspace.selection.probe, workspace.theme
    solution = workspace.solution if workspace.revealed else None
    place = None if probe is None else place_of_inputs(solution, workspace.display.projection, probe)
    if place is None or not workspace.display.viewport.holds(place):
        return []
    return [
        Markers(place[None], "spark", 7, theme.own, theme.paper, 1),
        Label(place, "probe", theme.own, (0.5, 0), (0, 11), translucent(theme.paper, 0.88)),
    ]


def hover_marks(workspace: Workspace, point: int) -> list[Shape]:
    document, viewport, theme = workspace.document, workspace.display.viewport, workspace.theme
    place = workspace.display.projection.places[point]
    if len(workspace.solution.document) != len(document) or not viewport.holds(place):
        return []
    text, spans = card_text(
        workspace.solution, point, workspace.screen, theme, hides_test_error(workspace.screen)
    )
    card = replace(_card(workspace, place, text), spans=spans)
    if not workspace.fitter.current and not document.image:  # its graph may not have been parsed yet
        return [card]
    if (size := thumbnail_size(document, point, _IMAGE_ROOM if document.image else _GRAPH_ROOM)) is None:
        return [card]
    marks = node_marks(workspace.solution, point, workspace.screen, theme)
    centre = picture_place(card, size, viewport, theme)
    return [*thumbnail(document, point, centre, size, viewport, theme, marks), card]


def readout(workspace: Workspace, place: Array) -> list[Shape]:
    """f under the pointer, in an upper corner away from it."""
    if not (text := _value_at(workspace, place)):
        return []
    viewport, theme = workspace.display.viewport, workspace.theme
    x, y = viewport.to_pixels(place)
    right = int(x < viewport.width / 2 and y < 60 * theme.scale)
    offset, paper = (4 - 8 * right, 4), translucent(theme.paper, 0.8)
    return [Label(viewport.corners[3 - right], text, theme.muted, (right, 0), offset, paper, size=0.92)]


def busy_sign(workspace: Workspace) -> list[Shape]:
    corner, theme = workspace.display.viewport.corners[2], workspace.theme
    return [Label(corner, "Solving…", theme.ink, (1, 0), (-8, 8), theme.paper, theme.muted)]
