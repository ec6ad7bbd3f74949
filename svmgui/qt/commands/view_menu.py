"""The View menu."""

from functools import partial

from svmgui.document.view import Layer
from svmgui.qt.commands.actions import Command, Entries, Menu, Toolbar
from svmgui.qt.plane.canvas import Canvas
from svmgui.qt.state.workspace import Workspace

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


def view_menu(workspace: Workspace, canvas: Canvas, arrangement: Entries) -> Menu:
    """`arrangement` is the commands of the window around the plane."""

    def layer(layer: Layer, text: str, tip: str, key: str) -> Command:
        def shown() -> bool:
            return layer in workspace.view.layers

        return Command(text, tip, lambda: workspace.editor.set_layer(layer, not shown()), key, checked=shown)

    def toggle_scales() -> None:
        workspace.editor.set_view(equal_scales=not workspace.view.equal_scales)

    entries: Entries = [
        Command(
            "&Fit", "Fit the view to the points", workspace.display.fit_view, "F", "fit", toolbar=Toolbar.VIEW
        ),
        Command("Zoom &in", "Zoom in", partial(canvas.zoom, 2), "+; Ctrl++; ="),
        Command("Zoom &out", "Zoom out", partial(canvas.zoom, -2), "-; Ctrl+-"),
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
        *arrangement,
    ]
    return Menu("&View", entries)
