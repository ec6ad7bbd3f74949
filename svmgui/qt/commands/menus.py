"""Every command, in the table that feeds the menus, the keys, the toolbar and the manual."""

from functools import partial
from typing import TYPE_CHECKING

from svmgui.document import datasets
from svmgui.document.model import Layer
from svmgui.lessons.library import built_in_lessons, title_of
from svmgui.qt.commands.actions import Command, Entries, Menu
from svmgui.qt.shell.sidebar import TABS
from svmgui.qt.state.workspace import Tool
from svmgui.qt.storage.filing import recent_files
from svmgui.qt.widgets.appearance import SYSTEM
from svmgui.scene.drawing.theme import THEMES

if TYPE_CHECKING:
    from svmgui.qt.shell.window import Window

TOOLBAR = (
    *(tool.value for tool in Tool),
    None,
    "Class +1",
    "Class −1",
    None,
    "Snap",
    "Fit",
    None,
    "Undo",
    "Redo",
    None,
    "Present",
)
_TOOLS = {
    Tool.POINTS: ("P", "Click to add a point, drag to move one"),
    Tool.SPRAY: ("S", "Spray many points"),
    Tool.SELECT: ("V", "Select points with a box"),
    Tool.ERASE: ("E", "Erase points"),
    Tool.LINE: ("L", "Draw your own line"),
}
_LAYERS = {
    Layer.MARGINS: ("&Margins", "Show the lines f = ±1", ""),
    Layer.REGIONS: ("&Regions", "Tint each class's side", ""),
    Layer.SUPPORT: ("Support &vectors", "Mark the support vectors", ""),
    Layer.SLACK: ("&Slack", "Join each point with slack to its margin", ""),
}
_GEOMETRY = {
    Layer.NORMAL: ("&w arrow", "Show w's direction, as long as the margin (linear kernel)", "W"),
    Layer.ALPHA: ("Si&ze by α", "Draw points with a larger α larger", "A"),
    Layer.GHOST: ("&Ghost", "Keep the boundary from before the gesture", "B"),
    Layer.HULLS: ("&Convex hulls", "Show the hulls and the shortest segment between them", "U"),
}


def menus(window: "Window") -> list[Menu]:
    parts = {
        "&File": _file,
        "&Edit": _edit,
        "&Data": _data,
        "&View": _view,
        "&Lessons": _lessons,
        "&Help": _help,
    }
    return [Menu(title, entries(window)) for title, entries in parts.items()]


def _file(window: "Window") -> Entries:
    filing = window.filing

    def recent() -> Entries:
        files = [
            Command(path.name.replace("&", "&&"), str(path), partial(filing.open, path))
            for path in recent_files()
        ]
        return files or [Command("None yet", "", lambda: None, enabled=lambda: False)]

    def data(text: str, tip: str, kind: str, ending: str, with_results: bool = False) -> Command:
        return Command(text, tip, lambda: window.exporting.data(kind, ending, with_results))

    exports = [
        Command(
            "&Figure…", "Export a figure as PNG, SVG or PDF", lambda: window.exporting.figure(), "Ctrl+E"
        ),
        None,
        data("&CSV…", "Export the points as a table", "CSV", ".csv"),
        data(
            "CSV with r&esults…",
            "Export the points with α, ξ, f(x) and role",
            "CSV",
            ".csv",
            with_results=True,
        ),
        data("&LIBSVM text…", "Export the points for svm-train", "LIBSVM text", ".libsvm"),
        None,
        data("&Python script…", "Export a script that solves this QP with quadprog", "Python script", ".py"),
        data("&R script…", "Export a script that solves this QP with solve.QP", "R script", ".R"),
    ]
    return [
        Command("&New", "Start with no points", filing.new, "Ctrl+N"),
        Command("&Open…", "Open a saved document or a table", filing.choose_and_open, "Ctrl+O"),
        Menu("Open &recent", recent),
        Command(
            "Choose &columns…",
            "Try other columns of the imported file",
            filing.choose_columns,
            "Ctrl+I",
            enabled=lambda: window.workspace.session.imported is not None,
        ),
        None,
        Command("&Save", "Save the points, settings and view", filing.save, "Ctrl+S"),
        Command("Save &as…", "Save under another name", partial(filing.save, choose=True), "Ctrl+Shift+S"),
        Menu("&Export", exports),
        Command(
            "Copy &picture",
            "Copy the picture to the clipboard",
            lambda: window.exporting.copy_picture(),
            "Ctrl+Shift+C",
        ),
        None,
        Command("&Quit", "Quit svmgui", window.quit, "Ctrl+Q"),
    ]


def _edit(window: "Window") -> Entries:
    workspace, editing = window.workspace, window.editing

    def tool(tool: Tool) -> Command:
        key, tip = _TOOLS[tool]
        return Command(
            tool.value,
            tip,
            partial(window.use_tool, tool),
            key,
            tool.name.lower(),
            lambda: workspace.tool is tool,
        )

    def side(sign: int, name: str, key: str, icon: str) -> Command:
        run = partial(workspace.set_mode, sign=sign)
        return Command(
            f"Class {name}", f"Left-click adds class {name}", run, key, icon, lambda: workspace.sign == sign
        )

    def has_points() -> bool:
        return len(workspace.document) > 0

    def toggle_snap() -> None:
        workspace.set_mode(snap=not workspace.snap)

    return [
        Command(
            "&Undo",
            "Undo",
            workspace.undo,
            "Ctrl+Z",
            "undo",
            enabled=lambda: workspace.session.history.stack.canUndo(),
        ),
        Command(
            "&Redo",
            "Redo",
            workspace.redo,
            "Ctrl+Shift+Z; Ctrl+Y",
            "redo",
            enabled=lambda: workspace.session.history.stack.canRedo(),
        ),
        None,
        Command(
            "Cu&t",
            "Cut the selected points",
            editing.cut,
            "Ctrl+X",
            enabled=lambda: len(workspace.selection) > 0,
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
        Command(
            "Cancel", "Cancel the gesture, clear the selection, or stop presenting", window.escape, "Esc"
        ),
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
        Command("&Snap", "Snap points to the grid", toggle_snap, "G", "snap", lambda: workspace.snap),
    ]


def _data(window: "Window") -> Entries:
    def real(name: str, title: str) -> Command:
        return Command(
            f"&{title}",
            f"Open two features of the {title} data",
            lambda: window.filing.show_data(datasets.real_data(name), title),
        )

    def shape(name: str, title: str) -> Command:
        return Command(
            f"{title}…",
            "Generate points of this shape",
            lambda: window.filing.show_data(window.editing.ask_for_shape(name), title),
        )

    return [
        *(real(name, title) for name, title in datasets.REAL_DATA.items()),
        None,
        *(shape(name, each.title) for name, each in datasets.SHAPES.items()),
        None,
        Command("Standardi&ze", "Scale each axis to mean 0 and deviation 1", window.editing.standardize),
        Command("R&andom sample…", "Keep a seeded random sample of the points", window.editing.sample),
    ]


def _view(window: "Window") -> Entries:
    workspace, stage = window.workspace, window.stage

    def layer(layer: Layer, text: str, tip: str, key: str) -> Command:
        def shown() -> bool:
            return layer in workspace.view.layers

        return Command(text, tip, lambda: workspace.set_layer(layer, not shown()), key, checked=shown)

    def theme(name: str, title: str) -> Command:
        return Command(
            f"&{title}",
            "Change the colours",
            partial(window.set_theme, name),
            checked=lambda: window.theme_name == name,
        )

    def toggle_scales() -> None:
        workspace.set_view(equal_scales=not workspace.view.equal_scales)

    panels = [
        Command(f"&{tab.title} panel", tab.tip, partial(stage.toggle_panel, at), f"Ctrl+{at + 1}")
        for at, tab in enumerate(TABS)
    ]
    panels_more = [
        Command(
            "&Enlarge panel", "Give the panel more room, or less", stage.sidebar.enlarge.toggle, "Ctrl+0"
        ),
        Command("&Float panel", "Show the panel in a window of its own", stage.sidebar.detach.click),
    ]
    return [
        Command("&Fit", "Fit the view to the points", workspace.fit_view, "F", "fit"),
        Command("Zoom &in", "Zoom in", partial(stage.canvas.zoom, 2), "+; Ctrl++; ="),
        Command("Zoom &out", "Zoom out", partial(stage.canvas.zoom, -2), "-; Ctrl+-"),
        Command(
            "&Equal scales",
            "Use one scale on both axes",
            toggle_scales,
            checked=lambda: workspace.view.equal_scales,
        ),
        None,
        layer(Layer.SOLUTION, "Sol&ution", "Hide or reveal the solution", "H"),
        *(layer(each, *words) for each, words in _LAYERS.items()),
        None,
        *(layer(each, *words) for each, words in _GEOMETRY.items()),
        None,
        Menu("P&anels", [*panels, None, *panels_more]),
        Menu(
            "&Theme", [theme(SYSTEM, "System"), *(theme(name, each.title) for name, each in THEMES.items())]
        ),
        Command(
            "&Present",
            "Start or stop presenting",
            lambda: window.set_presenting(not stage.presenting),
            "F5",
            "present",
        ),
    ]


def _lessons(window: "Window") -> Entries:
    player = window.stage.player

    def playing() -> bool:
        return player.lesson is not None

    lessons = enumerate(built_in_lessons().items(), 1)
    return [
        *(
            Command(
                f"&{at} {title_of(path)}",
                "Start this lesson; your work is kept",
                partial(window.start_lesson, name),
            )
            for at, (name, path) in lessons
        ),
        Command("&Open a lesson…", "Play a lesson file", window.choose_lesson),
        None,
        Command(
            "&Next step", "Go to the lesson's next step", partial(player.go, 1), "PgDown", enabled=playing
        ),
        Command(
            "&Previous step",
            "Go to the lesson's previous step",
            partial(player.go, -1),
            "PgUp",
            enabled=playing,
        ),
        Command(
            "&Reset step", "Put the lesson's step back as it began", player.reset, "Ctrl+R", enabled=playing
        ),
        Command(
            "&Leave lesson",
            "Leave the lesson and return to your work",
            player.leave,
            "Ctrl+W",
            enabled=playing,
        ),
        None,
        Command(
            "&Add as a step",
            "Add the current state to your own lesson",
            lambda: window.lesson_editor.add_step(),
            "Ctrl+L",
        ),
        Command(
            "Lesson &editor…", "Write, order and save your own lesson", lambda: window.lesson_editor.show()
        ),
    ]


def _help(window: "Window") -> Entries:
    return [
        Command("&Manual", "Show the manual", window.show_manual, "F1"),
        Command("&About", "The version, the licence and the data's credit", window.show_about),
    ]
