"""What the mouse does. A drag is one generator from press to release.

It is sent each new Pointer and then None at the release; Escape closes it. It yields the
shapes that show it. Tools make edits and touch no widget.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from svmgui.document import edits
from svmgui.document.document import Point
from svmgui.errors import UserError
from svmgui.qt.plane.reach import (
    adds_points,
    columns_in_view,
    label_in_hand,
    line_in_view,
    on_grid,
    on_tube_edge,
    takes_a_line,
)
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.drawing.shapes import Fill, Label, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import translucent
from svmgui.scene.drawing.viewport import closed, corners_of, within
from svmgui.scene.text.words import number
from svmgui.scene.views.plane.projection import Section
from svmgui.scene.views.plane.readouts import inputs_at
from svmgui.svm.arrays import Array

BRUSH_RADII = {Tool.SPRAY: 34, Tool.ERASE: 18}
_SPRAY_STEP = 9
_SHORTEST_LINE = 6  # pixels between its handles
_EPSILON_PIXELS = 1.5  # a dragged ε moves in round steps of at least this


@dataclass(frozen=True)
class Pointer:
    """The state of the mouse or a finger at one moment of a drag."""

    place: Array
    pixel: Array
    other_button: bool = False
    shift: bool = False
    dragging: bool = False  # it has gone further than a tap may slip


Drag = Generator[list[Shape], Pointer | None, None]


def start_drag(workspace: Workspace, press: Pointer) -> Drag:
    tool_state, viewport, projection = (
        workspace.tool_state,
        workspace.display.viewport,
        workspace.display.projection,
    )
    tool, label = tool_state.tool, label_in_hand(workspace, press.other_button)
    if tool is Tool.SPRAY:
        return _spray(workspace, press, label)
    if tool is Tool.PROBE:
        return _probe(workspace, press)
    if tool is Tool.ERASE:
        return _erase(workspace, press)
    if not press.other_button:
        line = line_in_view(workspace)
        if line and (handle := viewport.nearest(np.array(line), press.place)) is not None:
            return _move_line(workspace, line[1 - handle], handle)
        if tool is not Tool.LINE and (point := viewport.nearest(projection.places, press.place)) is not None:
            return _move_points(workspace, press, point)
        if on_tube_edge(workspace, press.place):
            return _move_tube(workspace, press, label)
    if tool is Tool.LINE:
        return _move_line(workspace, _as_point(on_grid(workspace, press.place)), 1)
    return _add_point(workspace, press, label) if adds_points(workspace) else _select_box(workspace, press)


def _as_point(place: Array) -> Point:
    return float(place[0]), float(place[1])


def _wait_for_drag() -> Generator[list[Shape], Pointer | None, Pointer | None]:
    """The first pointer that has really moved, or None if this was a click."""
    while (pointer := (yield [])) and not pointer.dragging:
        pass
    return pointer


def _add_point(workspace: Workspace, press: Pointer, label: int) -> Drag:
    section = columns_in_view(workspace)
    workspace.selection.select([])
    with workspace.editor.begin("Add point") as gesture:
        gesture.preview(section.added(gesture.before, on_grid(workspace, press.place), label))
        pointer = yield from _wait_for_drag()
        while pointer:
            gesture.preview(section.added(gesture.before, on_grid(workspace, pointer.place), label))
            pointer = yield []


def _toggle(workspace: Workspace, point: int) -> None:
    workspace.selection.select(np.setxor1d(workspace.selection.points, [point]))


def _move_points(workspace: Workspace, press: Pointer, grabbed: int) -> Drag:
    if press.shift:
        _toggle(workspace, grabbed)
        return
    if grabbed not in workspace.selection.points:
        workspace.selection.select([grabbed])
    document, projection, points = (
        workspace.document,
        workspace.display.projection,
        workspace.selection.points,
    )
    if (pointer := (yield from _wait_for_drag())) is None:
        workspace.selection.select([grabbed])
        return
    if document is not workspace.document:  # a key has edited it since the press
        return
    if projection.plane is None:
        workspace.told.emit("Only with the linear kernel can points be dragged in the street view.")
        return
    origin = projection.places[grabbed]
    offsets = projection.places[points] - origin
    try:
        with workspace.editor.begin("Move point" if len(points) == 1 else "Move points") as gesture:
            workspace.display.hold(projection, grabbed)
            while pointer:
                target = on_grid(workspace, origin + pointer.place - press.place)
                gesture.preview(projection.plane.moved(document, points, offsets + target))
                pointer = yield []
    finally:
        workspace.display.release()


def _move_tube(workspace: Workspace, press: Pointer, label: int) -> Drag:
    """ε is measured from the curve as it was at the press, which would otherwise chase the pointer."""
    fit, projection, theme = workspace.solution.fit, workspace.display.projection, workspace.theme
    viewport, adds = workspace.display.viewport, adds_points(workspace)
    if (pointer := (yield from _wait_for_drag())) is None:
        if adds:
            added = columns_in_view(workspace).added(
                workspace.document, on_grid(workspace, press.place), label
            )
            workspace.editor.apply("Add point", added)
        return
    with workspace.editor.begin("Change ε") as gesture:
        while pointer:
            signed = projection.height_at(fit, pointer.place[None])
            assert signed is not None
            height = np.abs(np.nan_to_num(signed))
            epsilon = float(viewport.snapped(on_grid(workspace, height), _EPSILON_PIXELS)[1])
            gesture.preview(edits.configure(gesture.before, epsilon=epsilon))
            words = f"ε = {number(workspace.document.settings.epsilon)}"
            pointer = yield [
                Label(pointer.place, words, theme.ink, (0, 1), (12, -8), theme.paper, theme.muted)
            ]


def _spray(workspace: Workspace, press: Pointer, label: int) -> Drag:
    rng, viewport = np.random.default_rng(len(workspace.document)), workspace.display.viewport
    spread, section = (
        viewport.pixel * viewport.scale * BRUSH_RADII[Tool.SPRAY] / 2,
        columns_in_view(workspace),
    )
    pointer: Pointer | None = press
    last = None
    with workspace.editor.begin("Spray points") as gesture:
        while pointer and gesture.active:
            if last is None or np.hypot(*(pointer.pixel - last)) >= _SPRAY_STEP:
                last, places = pointer.pixel, pointer.place + rng.normal(size=(2, 2)).clip(-2, 2) * spread
                gesture.preview(
                    section.added(workspace.document, [on_grid(workspace, at) for at in places], label)
                )
            pointer = yield []


def _erase(workspace: Workspace, press: Pointer) -> Drag:
    """In the street view they are crossed out until the release, since the others move when they go."""
    radius, viewport, projection = (
        BRUSH_RADII[Tool.ERASE],
        workspace.display.viewport,
        workspace.display.projection,
    )
    erased, last, live = np.zeros(len(projection.places), bool), press, isinstance(projection, Section)
    pointer: Pointer | None = press
    with workspace.editor.begin("Erase points") as gesture:
        while pointer:
            steps = 1 + int(np.hypot(*(pointer.pixel - last.pixel)) / 8)  # a fast stroke erases all its way
            for place in np.linspace(pointer.place, last.place, steps):
                erased |= viewport.distances(projection.places, place) <= radius
            if live and len(erased) - np.count_nonzero(erased) < len(workspace.document):
                gesture.preview(edits.keep(gesture.before, ~erased))
            crosses = Markers(
                projection.places[erased & (not live)], "cross", 7, None, workspace.theme.warning, 2
            )
            last, pointer = pointer, (yield [crosses])
        gesture.preview(edits.keep(gesture.before, ~erased))


def _probe(workspace: Workspace, press: Pointer) -> Drag:
    pointer: Pointer | None = press
    while pointer:
        probe_at(workspace, pointer.place)
        pointer = yield []


def probe_at(workspace: Workspace, place: Array) -> None:
    """That place; or, where a place is no single input, the point there."""
    projection = workspace.display.projection
    inputs = inputs_at(projection, on_grid(workspace, place))
    if inputs is None and (point := workspace.display.viewport.nearest(projection.places, place)) is not None:
        inputs = workspace.document.inputs[point, ...]
    if inputs is None:
        workspace.told.emit("In this picture, only the points themselves can be probed.")
    else:
        workspace.selection.set_probe(inputs)


def _select_box(workspace: Workspace, press: Pointer) -> Drag:
    original, color = workspace.selection.points, workspace.theme.accent
    kept = original if press.shift else original[:0]
    pointer: Pointer | None = press
    try:
        while pointer:
            (left, bottom), (right, top) = np.sort([press.place, pointer.place], axis=0).tolist()
            box = (left, right, bottom, top)
            workspace.selection.select(
                np.append(kept, within(box, workspace.display.projection.places).nonzero()[0])
            )
            outline = closed(corners_of(box))
            pointer = yield [Fill([outline], translucent(color, 0.08)), Stroke([outline], color, 1)]
    except GeneratorExit:
        workspace.selection.select(original)
        raise


def _move_line(workspace: Workspace, fixed: Point, handle: int) -> Drag:
    if not takes_a_line(workspace):
        raise UserError("Your line needs the plane of the model's two features.")
    with workspace.editor.begin("Move your line") as gesture:
        pointer = yield from _wait_for_drag()
        while pointer:
            moving = _as_point(on_grid(workspace, pointer.place))
            if workspace.display.viewport.distances(np.array([fixed]), moving)[0] > _SHORTEST_LINE:
                gesture.preview(replace(gesture.before, line=(fixed, moving) if handle else (moving, fixed)))
            pointer = yield []


def pan(workspace: Workspace, press: Pointer) -> Drag:
    """Without a move, it is a click that adds a point to the selection, or takes it out."""
    viewport, screen = workspace.display.viewport, workspace.screen
    try:
        pointer = yield from _wait_for_drag()
        if (
            not pointer
            and (point := viewport.nearest(workspace.display.projection.places, press.place)) is not None
        ):
            _toggle(workspace, point)
        while pointer:
            workspace.display.show_bounds(viewport.panned(pointer.pixel - press.pixel))
            pointer = yield []
    except GeneratorExit:
        workspace.editor.set_screen(bounds=screen.bounds, zoom=screen.zoom)
        raise
