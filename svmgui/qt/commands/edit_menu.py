"""The Edit menu, with the tools."""

from collections.abc import Callable
from functools import partial

from svmgui.document.document import MAX_CLASSES
from svmgui.qt.commands.actions import Command, Entries, Menu, Toolbar
from svmgui.qt.commands.editing import Editing
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.drawing.symbols import GLYPHS
from svmgui.scene.text.words import shortened

_TOOLS = {
    Tool.POINTS: ("P", "Click to add a point, drag to move one"),
    Tool.SPRAY: ("S", "Spray many points"),
    Tool.SELECT: ("V", "Select points with a box"),
    Tool.ERASE: ("E", "Erase points"),
    Tool.LINE: ("L", "Draw your own line"),
    Tool.PROBE: ("O", "Click a place to see how f is made there"),
}


def edit_menu(workspace: Workspace, editing: Editing, escape: Callable[[], None]) -> Menu:
    def on_plane(run: Callable[[], object]) -> Callable[[], None]:
        """Also moves the focus to the plane, or the next arrow key would change some control."""

        def run_there() -> None:
            workspace.plane_wanted.emit()
            run()

        return run_there

    def tool(tool: Tool) -> Command:
        key, tip = _TOOLS[tool]
        return Command(
            tool.value,
            tip,
            on_plane(partial(workspace.tool_state.set, tool=tool)),
            key,
            tool.name.lower(),
            lambda: workspace.tool_state.tool is tool,
            toolbar=None if tool is Tool.PROBE else Toolbar.TOOLS,
        )

    def has_classes() -> bool:
        return bool(workspace.document.class_names)

    def side(label: int) -> Command:
        return Command(
            f"Class {GLYPHS[label]}",
            f"Left-click adds class {GLYPHS[label]}",
            on_plane(partial(workspace.tool_state.set, label=label)),
            str(label + 1) if label < 9 else "",
            checked=lambda: workspace.tool_state.label == label,
            visible=lambda: label < len(workspace.document.class_names),
        )

    def relabelling() -> Entries:
        names = (shortened(name).replace("&", "&&") for name in workspace.document.classes)
        return [
            Command(
                f"{GLYPHS[label]} {name}",
                "Give the selection this class",
                partial(editing.relabel, label),
                enabled=lambda: has_classes() and len(editing.targets) > 0,
            )
            for label, name in enumerate(names)
        ]

    def has_columns() -> bool:
        return bool(editing.typed_columns)

    def has_points() -> bool:
        return len(workspace.document) > 0

    def toggle_snap() -> None:
        workspace.tool_state.set(snap=not workspace.tool_state.snap)

    entries: Entries = [
        Command(
            "&Undo",
            "Undo",
            workspace.editor.undo,
            "Ctrl+Z",
            "undo",
            toolbar=Toolbar.HISTORY,
            enabled=lambda: workspace.editor.session.history.stack.canUndo(),
        ),
        Command(
            "&Redo",
            "Redo",
            workspace.editor.redo,
            "Ctrl+Shift+Z; Ctrl+Y",
            "redo",
            toolbar=Toolbar.HISTORY,
            enabled=lambda: workspace.editor.session.history.stack.canRedo(),
        ),
        None,
        Command(
            "Cu&t",
            "Cut the selected points",
            editing.cut,
            "Ctrl+X",
            enabled=lambda: len(workspace.selection.points) > 0,
        ),
        Command(
            "&Copy",
            "Copy the selection, or all points, for a spreadsheet",
            editing.copy,
            "Ctrl+C",
            enabled=has_points,
        ),
        Command("&Paste", "Paste points from a spreadsheet", editing.paste, "Ctrl+V"),
        Command(
            "&Delete",
            "Delete the selection, or the point under the mouse",
            editing.delete,
            "Del; Backspace",
            enabled=has_points,
        ),
        Command(
            "&Flip class",
            "Give the selection, or the point under the mouse, the next class",
            editing.flip,
            "X",
            enabled=has_points,
            visible=has_classes,
        ),
        Menu("Set c&lass", relabelling),
        Command(
            "&Weigh…",
            "Weigh the selection, or the point under the mouse",
            editing.weigh,
            "Shift+W",
            enabled=has_points,
        ),
        Command(
            "T&est point",
            "Hold the selection out of the fit, or take it back in",
            editing.toggle_test,
            "Shift+T",
            enabled=has_points,
        ),
        None,
        Command("Select &all", "Select every point", on_plane(editing.select_all), "Ctrl+A"),
        Command("Select next", "Select the next point", on_plane(partial(editing.select_next, 1)), "N"),
        Command(
            "Select previous",
            "Select the previous point",
            on_plane(partial(editing.select_next, -1)),
            "Shift+N",
        ),
        Command("Cancel", "Cancel the gesture, clear the selection, or stop presenting", escape, "Esc"),
        None,
        Command(
            "Add a po&int…",
            "Add a point by its coordinates",
            editing.add_typed_point,
            "Ctrl+Return",
            enabled=has_columns,
        ),
        Command(
            "&Move by…",
            "Move the selection, or all points, by typed amounts",
            editing.move_by,
            "M",
            enabled=lambda: has_points() and has_columns(),
        ),
        Command("&Names…", "Name the axes and the classes", editing.rename),
        None,
        Menu("T&ool", [*map(tool, Tool), None, *map(side, range(MAX_CLASSES))]),
        Command(
            "&Snap",
            "Snap points to the grid",
            toggle_snap,
            "G",
            "snap",
            lambda: workspace.tool_state.snap,
            toolbar=Toolbar.VIEW,
        ),
    ]
    return Menu("&Edit", entries)
