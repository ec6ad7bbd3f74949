"""The Edit menu, with the tools."""

from collections.abc import Callable
from functools import partial

from svmgui.qt.commands.actions import Command, Entries, Menu, Toolbar
from svmgui.qt.commands.editing import Editing
from svmgui.qt.state.hand import Tool
from svmgui.qt.state.workspace import Workspace

_TOOLS = {
    Tool.POINTS: ("P", "Click to add a point, drag to move one"),
    Tool.SPRAY: ("S", "Spray many points"),
    Tool.SELECT: ("V", "Select points with a box"),
    Tool.ERASE: ("E", "Erase points"),
    Tool.LINE: ("L", "Draw your own line"),
    Tool.PROBE: ("O", "Click a place to see how f is made there"),
}


def edit_menu(workspace: Workspace, editing: Editing, escape: Callable[[], None]) -> Menu:
    def tool(tool: Tool) -> Command:
        key, tip = _TOOLS[tool]
        return Command(
            tool.value,
            tip,
            partial(workspace.hand.set, tool=tool),
            key,
            tool.name.lower(),
            lambda: workspace.hand.tool is tool,
            toolbar=None if tool is Tool.PROBE else Toolbar.TOOLS,
        )

    def side(sign: int, name: str, key: str, icon: str) -> Command:
        run = partial(workspace.hand.set, label=int(sign < 0))
        return Command(
            f"Class {name}",
            f"Left-click adds class {name}",
            run,
            key,
            icon,
            lambda: workspace.hand.sign == sign,
            toolbar=Toolbar.CLASSES,
        )

    def has_points() -> bool:
        return len(workspace.document) > 0

    def toggle_snap() -> None:
        workspace.hand.set(snap=not workspace.hand.snap)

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
            enabled=lambda: len(workspace.pointing.selection) > 0,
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
            "Flip the class of the selection, or of the point under the mouse",
            editing.flip,
            "X",
            enabled=has_points,
        ),
        None,
        Command("Select &all", "Select every point", editing.select_all, "Ctrl+A"),
        Command("Select next", "Select the next point", partial(editing.select_next, 1), "N"),
        Command("Select previous", "Select the previous point", partial(editing.select_next, -1), "Shift+N"),
        Command("Cancel", "Cancel the gesture, clear the selection, or stop presenting", escape, "Esc"),
        None,
        Command("Add a po&int…", "Add a point by its coordinates", editing.add_typed_point, "Ctrl+Return"),
        Command(
            "&Move by…",
            "Move the selection, or all points, by typed amounts",
            editing.move_by,
            "M",
            enabled=has_points,
        ),
        Command("&Names…", "Name the axes and the classes", editing.rename),
        None,
        Menu(
            "T&ool", [*map(tool, Tool), None, side(1, "+1", "1", "positive"), side(-1, "−1", "2", "negative")]
        ),
        Command(
            "&Snap",
            "Snap points to the grid",
            toggle_snap,
            "G",
            "snap",
            lambda: workspace.hand.snap,
            toolbar=Toolbar.VIEW,
        ),
    ]
    return Menu("&Edit", entries)
