"""The Edit menu."""

from collections.abc import Callable
from functools import partial

from svmgui.qt.commands.actions import Command, Entries, Menu, Toolbar
from svmgui.qt.commands.editing import Editing
from svmgui.qt.commands.tool_menu import tool_menu
from svmgui.qt.state.workspace import Workspace


def edit_menu(workspace: Workspace, editing: Editing, escape: Callable[[], None]) -> Menu:
    def on_plane(run: Callable[[], object]) -> Callable[[], None]:
        """Also moves the focus to the plane, or the next arrow key would change some control."""

        def run_there() -> None:
            workspace.plane_wanted.emit()
            run()

        return run_there

    def has_classes() -> bool:
        return bool(workspace.document.class_names)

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
            keywords=("back",),
            needs="a change to undo",
        ),
        Command(
            "&Redo",
            "Redo",
            workspace.editor.redo,
            "Ctrl+Shift+Z; Ctrl+Y",
            "redo",
            toolbar=Toolbar.HISTORY,
            enabled=lambda: workspace.editor.session.history.stack.canRedo(),
            needs="a change that was undone",
        ),
        None,
        Command(
            "Cu&t",
            "Cut the selected points",
            editing.cut,
            "Ctrl+X",
            enabled=lambda: len(workspace.selection.points) > 0,
            needs="selected points",
        ),
        Command(
            "&Copy",
            "Copy the selection, or all points, for a spreadsheet",
            editing.copy,
            "Ctrl+C",
            enabled=has_points,
            keywords=("clipboard",),
            needs="some points",
        ),
        Command(
            "&Paste",
            "Paste points from a spreadsheet",
            editing.paste,
            "Ctrl+V",
            keywords=("clipboard", "Excel"),
        ),
        Command(
            "&Delete",
            "Delete the selection, or the point under the mouse",
            editing.delete,
            "Del; Backspace",
            enabled=has_points,
            keywords=("remove",),
            needs="some points",
        ),
        Command(
            "&Flip class",
            "Give the selection, or the point under the mouse, the next class",
            editing.flip,
            "X",
            enabled=has_points,
            visible=has_classes,
            keywords=("label noise", "swap label"),
            needs="points with classes",
        ),
        Command(
            "Set c&lass…",
            "Choose the class of the selection",
            editing.relabel,
            enabled=lambda: len(workspace.selection.points) > 0,
            visible=has_classes,
            keywords=("relabel", "label"),
            needs="selected points with classes",
        ),
        Command(
            "Point &weight…",
            "Set the weight of the selection, or of the point under the mouse",
            editing.weigh,
            "Shift+W",
            enabled=has_points,
            keywords=("sample weight", "instance weight", "weigh"),
            needs="some points",
        ),
        Command(
            "T&est point",
            "Hold the selection out of the fit, or take it back in",
            editing.toggle_test,
            "Shift+T",
            enabled=has_points,
            keywords=("mark as test",),
            needs="some points",
        ),
        None,
        Command(
            "Select &all",
            "Select every point",
            on_plane(editing.select_all),
            "Ctrl+A",
            enabled=has_points,
            needs="some points",
        ),
        Command(
            "Select next",
            "Select the next point",
            on_plane(partial(editing.select_next, 1)),
            "N",
            enabled=has_points,
            in_menu=False,
            needs="some points",
        ),
        Command(
            "Select previous",
            "Select the previous point",
            on_plane(partial(editing.select_next, -1)),
            "Shift+N",
            enabled=has_points,
            in_menu=False,
            needs="some points",
        ),
        Command(
            "Cancel",
            "Cancel the gesture, clear the selection, or stop presenting",
            escape,
            "Esc",
            in_menu=False,
        ),
        None,
        Command(
            "Add a po&int…",
            "Add a point by its coordinates",
            editing.add_typed_point,
            "Ctrl+Return",
            enabled=has_columns,
            keywords=("coordinates", "type a point"),
            needs="two columns on the axes, or a few features",
        ),
        Command(
            "&Move by…",
            "Move the selection, or all points, by typed amounts",
            editing.move_by,
            "M",
            enabled=lambda: has_points() and has_columns(),
            keywords=("translate", "shift"),
            needs="points, and two columns on the axes or a few features",
        ),
        Command(
            "Axis and class &names…",
            "Name the axes and the classes",
            editing.rename,
            keywords=("class names", "rename", "axis titles"),
        ),
        None,
        tool_menu(workspace, on_plane),
        Command(
            "&Snap",
            "Snap points to the grid",
            toggle_snap,
            "G",
            "snap",
            lambda: workspace.tool_state.snap,
            toolbar=Toolbar.VIEW,
            keywords=("whole numbers", "integers"),
        ),
    ]
    return Menu("&Edit", entries)
