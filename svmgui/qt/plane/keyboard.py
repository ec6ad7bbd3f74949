"""Editing on the canvas without a mouse."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from svmgui.qt.plane import reach, tools
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.svm.arrays import Array

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
ACTIVATING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_POINT_STEPS: dict[int, int] = {Qt.Key.Key_Period: 1, Qt.Key.Key_Comma: -1}


class Keyboard:
    """The canvas's keyboard cursor, and the edits that arrows and Enter make."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.cursor: Array | None = None
        self.handle = 0
        self._visited: int | None = None

    @property
    def point(self) -> int | None:
        """The point that period or comma went to, until something else is pointed at."""
        return self._visited if self._workspace.selection.hover == (self._visited,) else None

    def point_at_cursor(self) -> int | None:
        display = self._workspace.display
        if self.cursor is None:
            return None
        return display.viewport.nearest(display.projection.places, self.cursor, 6)

    def press(self, event: QKeyEvent) -> bool:
        """Whether the key was one of ours."""
        workspace, shift = self._workspace, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() in _POINT_STEPS:
            self._visit_next(_POINT_STEPS[event.key()])
        elif event.key() in ACTIVATING_KEYS and (point := self.point) is not None:
            self._toggle(point)
            workspace.selection.point_at(point)  # leaving the selection ends a hover
        elif event.key() in ACTIVATING_KEYS:
            self._activate(shift)
        elif event.key() not in ARROWS:
            return False
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            workspace.display.show_bounds(
                workspace.display.viewport.panned(np.multiply(ARROWS[event.key()], (-60, 60)))
            )
        else:
            if self.point is not None:
                workspace.selection.point_at()
            self._visited = None
            self._move(np.multiply(ARROWS[event.key()], 5 if shift else 1), event.isAutoRepeat())
        return True

    def _visit_next(self, step: int) -> None:
        """It leaves the selection alone, so that any points can be gathered."""
        selection = self._workspace.selection
        if count := len(self._workspace.document):
            known = selection.hover or selection.points.tolist()
            self._visited, self.cursor = (known[-1] + step if known else min(step, 0)) % count, None
            selection.point_at(self._visited)

    def _toggle(self, point: int) -> None:
        self._workspace.selection.select(np.setxor1d(self._workspace.selection.points, [point]))

    def _cursor_in_view(self) -> Array:
        viewport = self._workspace.display.viewport
        if self.cursor is None or not viewport.holds(self.cursor):
            self.cursor = viewport.snapped(viewport.middle)
        return self.cursor

    def _move(self, steps: Array, held: bool) -> None:
        workspace, document, viewport = (
            self._workspace,
            self._workspace.document,
            self._workspace.display.viewport,
        )
        nudge = steps * viewport.snap_steps / (1 if workspace.tool_state.snap else 5)
        if workspace.tool_state.tool is Tool.LINE and reach.line_in_view(workspace):
            ends = np.array(document.line)
            ends[self.handle] += nudge
            first, second = map(tuple, ends.tolist())
            if first != second:
                workspace.editor.apply(
                    "Move your line", replace(document, line=(first, second)), continues=held
                )
        elif len(points := workspace.selection.points):
            if plane := workspace.display.projection.plane:
                moved = plane.moved(document, points, plane.places_of(document.X[points]) + nudge)
                workspace.editor.apply("Nudge", moved, continues=held)
        else:
            target = viewport.snapped(self._cursor_in_view() + steps * viewport.snap_steps)
            self.cursor = target if viewport.holds(target) else self.cursor

    def _activate(self, other_class: bool) -> None:
        workspace = self._workspace
        if workspace.tool_state.tool is Tool.LINE:
            self.handle = 1 - self.handle
            if workspace.document.line is None:
                draw_a_line(workspace)
            return
        was_shown = self.cursor is not None
        cursor = self._cursor_in_view()
        if not was_shown:
            return
        point = self.point_at_cursor()
        if workspace.tool_state.tool is Tool.PROBE:
            tools.probe_at(workspace, cursor)
        elif point is not None and not other_class:
            self._toggle(point)
        else:
            label = reach.label_in_hand(workspace, other_class)
            workspace.editor.apply(
                "Add point", reach.columns_in_view(workspace).added(workspace.document, cursor, label)
            )


def draw_a_line(workspace: Workspace) -> None:
    """An upright line across the middle of the view, to start from."""
    if not reach.takes_a_line(workspace):
        workspace.display.show_columns(None)
    viewport = workspace.display.viewport
    places = viewport.to_data([(viewport.width / 2, viewport.height * share) for share in (0.25, 0.75)])
    first, second = (tuple(viewport.snapped(place).tolist()) for place in places)
    if first != second and reach.takes_a_line(workspace):
        workspace.editor.apply("Draw your line", replace(workspace.document, line=(first, second)))
