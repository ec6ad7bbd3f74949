"""What the mouse does. A drag is one generator from press to release.

It is sent each new Pointer and then None at the release; Escape closes it. It yields the
shapes that show it. Tools make edits and touch no widget.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from svmgui.document import edits
from svmgui.document.model import Point
from svmgui.qt.state.hand import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.drawing.shapes import Fill, Shape, Stroke
from svmgui.scene.drawing.theme import translucent
from svmgui.scene.drawing.viewport import closed, corners_of, within
from svmgui.svm.arrays import Array

BRUSH_RADII = {Tool.SPRAY: 34, Tool.ERASE: 18}
HINTS = {
    Tool.POINTS: "Left-click adds {0}   Right-click adds {1}   Drag moves   Delete removes",
    Tool.SPRAY: "Drag to spray {0}   Right-drag sprays {1}",
    Tool.SELECT: "Drag a box to select   Shift adds   Arrows nudge   X flips   Delete removes",
    Tool.ERASE: "Drag over points to erase them",
    Tool.LINE: "Drag to draw your line, or drag one of its handles",
    Tool.PROBE: "Click or drag to probe f at a place",
}
_SLOP = 3  # pixels that a click may slip
_SPRAY_STEP = 9


@dataclass(frozen=True)
class Pointer:
    place: Array
    pixel: Array
    other_button: bool = False
    shift: bool = False


Drag = Generator[list[Shape], Pointer | None, None]


def start_drag(workspace: Workspace, press: Pointer) -> Drag:
    tool, viewport = workspace.hand.tool, workspace.display.viewport
    sign = -workspace.hand.sign if press.other_button else workspace.hand.sign
    if tool is Tool.SPRAY:
        return _spray(workspace, press, sign)
    if tool is Tool.PROBE:
        return _probe(workspace, press)
    if tool is Tool.ERASE:
        return _erase(workspace, press)
    if not press.other_button:
        line = workspace.document.line
        if line and (handle := viewport.nearest(np.array(line), press.place)) is not None:
            return _move_line(workspace, line[1 - handle], handle)
        if (
            tool is not Tool.LINE
            and (point := viewport.nearest(workspace.document.X, press.place)) is not None
        ):
            return _move_points(workspace, press, point)
    if tool is Tool.LINE:
        return _move_line(workspace, _as_point(on_grid(workspace, press.place)), 1)
    return _select_box(workspace, press) if tool is Tool.SELECT else _add_point(workspace, press, sign)


def on_grid(workspace: Workspace, place: Array) -> Array:
    return workspace.display.viewport.snapped(place) if workspace.hand.snap else place


def _as_point(place: Array) -> Point:
    return float(place[0]), float(place[1])


def _past_slop(press: Pointer) -> Generator[list[Shape], Pointer | None, Pointer | None]:
    """The first pointer that has really moved, or None if this was a click."""
    while (pointer := (yield [])) and np.hypot(*(pointer.pixel - press.pixel)) < _SLOP:
        pass
    return pointer


def _add_point(workspace: Workspace, press: Pointer, sign: int) -> Drag:
    workspace.pointing.select([])
    with workspace.editor.begin("Add point") as gesture:
        gesture.preview(edits.add_signed(gesture.before, on_grid(workspace, press.place), sign))
        pointer = yield from _past_slop(press)
        while pointer:
            gesture.preview(edits.add_signed(gesture.before, on_grid(workspace, pointer.place), sign))
            pointer = yield []


def _move_points(workspace: Workspace, press: Pointer, grabbed: int) -> Drag:
    if press.shift:
        workspace.pointing.select(np.setxor1d(workspace.pointing.selection, [grabbed]))
        return
    if grabbed not in workspace.pointing.selection:
        workspace.pointing.select([grabbed])
    points = workspace.pointing.selection
    with workspace.editor.begin("Move point" if len(points) == 1 else "Move points") as gesture:
        origin = gesture.before.X[grabbed]
        pointer = yield from _past_slop(press)
        if pointer is None:
            workspace.pointing.select([grabbed])
        while pointer:
            target = on_grid(workspace, origin + pointer.place - press.place)
            gesture.preview(edits.place(gesture.before, points, gesture.before.X[points] - origin + target))
            pointer = yield []


def _spray(workspace: Workspace, press: Pointer, sign: int) -> Drag:
    rng, viewport = np.random.default_rng(len(workspace.document)), workspace.display.viewport
    spread = viewport.pixel * viewport.scale * BRUSH_RADII[Tool.SPRAY] / 2
    pointer: Pointer | None = press
    last = None
    with workspace.editor.begin("Spray points") as gesture:
        while pointer:
            if last is None or np.hypot(*(pointer.pixel - last)) >= _SPRAY_STEP:
                last, places = pointer.pixel, pointer.place + rng.normal(size=(2, 2)).clip(-2, 2) * spread
                gesture.preview(
                    edits.add_signed(workspace.document, [on_grid(workspace, at) for at in places], sign)
                )
            pointer = yield []


def _erase(workspace: Workspace, press: Pointer) -> Drag:
    radius, last = BRUSH_RADII[Tool.ERASE], press
    pointer: Pointer | None = press
    with workspace.editor.begin("Erase points") as gesture:
        while pointer:
            X, under = workspace.document.X, np.zeros(len(workspace.document), bool)
            # A fast stroke erases along its whole way.
            for place in np.linspace(
                pointer.place, last.place, 1 + int(np.hypot(*(pointer.pixel - last.pixel)) / 8)
            ):
                under |= workspace.display.viewport.distances(X, place) <= radius
            if under.any():
                gesture.preview(edits.keep(workspace.document, ~under))
            last, pointer = pointer, (yield [])


def _probe(workspace: Workspace, press: Pointer) -> Drag:
    pointer: Pointer | None = press
    while pointer:
        workspace.pointing.set_probe(on_grid(workspace, pointer.place))
        pointer = yield []


def _select_box(workspace: Workspace, press: Pointer) -> Drag:
    original, color = workspace.pointing.selection, workspace.theme.accent
    kept = original if press.shift else original[:0]
    pointer: Pointer | None = press
    try:
        while pointer:
            (left, bottom), (right, top) = np.sort([press.place, pointer.place], axis=0).tolist()
            box = (left, right, bottom, top)
            workspace.pointing.select(np.append(kept, within(box, workspace.document.X).nonzero()[0]))
            outline = closed(corners_of(box))
            pointer = yield [Fill([outline], translucent(color, 0.08)), Stroke([outline], color, 1)]
    except GeneratorExit:
        workspace.pointing.select(original)
        raise


def _move_line(workspace: Workspace, fixed: Point, handle: int) -> Drag:
    with workspace.editor.begin("Move your line") as gesture:
        while pointer := (yield []):
            moving = _as_point(on_grid(workspace, pointer.place))
            if workspace.display.viewport.distances(np.array([fixed]), moving)[0] > 2 * _SLOP:
                gesture.preview(replace(gesture.before, line=(fixed, moving) if handle else (moving, fixed)))


def pan(workspace: Workspace, press: Pointer) -> Drag:
    viewport = workspace.display.viewport
    try:
        while pointer := (yield []):
            workspace.editor.set_view(bounds=viewport.panned(pointer.pixel - press.pixel))
    except GeneratorExit:
        workspace.editor.set_view(bounds=viewport.bounds)
        raise
