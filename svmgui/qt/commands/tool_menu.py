"""The tools, and the keys that choose the class in hand."""

from collections.abc import Callable
from functools import partial

from svmgui.document.document import MAX_CLASSES
from svmgui.qt.commands.actions import Command, Kind, Menu, Toolbar
from svmgui.qt.plane.reach import takes_a_line
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.drawing.symbols import GLYPHS
from svmgui.scene.views.plane.projection import Section

_TOOLS = {
    Tool.POINTS: ("P", "Click to add a point, drag to move one"),
    Tool.SPRAY: ("S", "Spray many points"),
    Tool.SELECT: ("V", "Select points with a box"),
    Tool.ERASE: ("E", "Erase points"),
    Tool.LINE: ("L", "Draw your own line"),
    Tool.PROBE: ("O", "Click a place to see how f is made there"),
}


def tool_menu(workspace: Workspace, on_plane: Callable[[Callable[[], object]], Callable[[], None]]) -> Menu:
    """A tool that cannot act on what the plane shows is not offered, and does not stay in hand."""
    tool_state = workspace.tool_state

    def shows_columns() -> bool:
        return isinstance(workspace.display.projection, Section)

    conditions: dict[Tool, tuple[Callable[[], bool], str]] = {
        Tool.SPRAY: (shows_columns, "two columns on the axes, not the street view"),
        Tool.LINE: (partial(takes_a_line, workspace), "classes, and two features that are both on the axes"),
    }

    def put_down_useless_tool() -> None:
        if tool_state.tool in conditions and not conditions[tool_state.tool][0]():
            tool_state.set(tool=Tool.POINTS)

    workspace.state_changed.connect(put_down_useless_tool)

    def tool(tool: Tool) -> Command:
        key, tip = _TOOLS[tool]
        applies, needs = conditions.get(tool, (None, ""))
        return Command(
            tool.value,
            tip,
            on_plane(partial(tool_state.set, tool=tool)),
            key,
            tool.name.lower(),
            checked=lambda: tool_state.tool is tool,
            visible=applies,
            toolbar=None if tool is Tool.PROBE else Toolbar.TOOLS,
            kind=Kind.TOOL,
            needs=needs,
        )

    def class_in_hand(label: int) -> Command:
        return Command(
            f"Class {GLYPHS[label]}",
            f"Left-click adds class {GLYPHS[label]}",
            on_plane(partial(tool_state.set, label=label)),
            str(label + 1) if label < 9 else "",
            checked=lambda: tool_state.label == label,
            visible=lambda: label < len(workspace.document.class_names),
            in_menu=False,
            needs="more classes: add one with + in the toolbar",
        )

    return Menu("T&ool", [*map(tool, Tool), *map(class_in_hand, range(MAX_CLASSES))])
