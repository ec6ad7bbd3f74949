"""The View menu."""

from functools import partial

from svmgui.document import edits
from svmgui.document.origin import known_origin
from svmgui.document.screen import Layer, own_columns, shown_columns
from svmgui.qt.commands.actions import Command, Entries, Kind, Menu, Toolbar
from svmgui.qt.plane import axis_chooser
from svmgui.qt.plane.canvas import Canvas
from svmgui.qt.state.workspace import Workspace

_MAX_LETTERED = 26  # more points keep their numbers
_LAYERS = {
    Layer.MARGINS: ("&Margins", "Show the lines f = ±1, or the tube's edges", ""),
    Layer.REGIONS: ("&Regions", "Tint each class's side", ""),
    Layer.SUPPORT: ("Support &vectors", "Mark the support vectors", ""),
    Layer.SLACK: ("&Slack", "Join each point with slack to its margin", ""),
}
_GEOMETRY = {
    Layer.NORMAL: ("&w arrow", "Show w at its true length, beside the margin 1/‖w‖", "W"),
    Layer.ALPHA: ("Si&ze by α", "Draw points with a larger α larger", "A"),
    Layer.FORCES: ("F&orces", "Draw each α as a force on the street", "Shift+A"),
    Layer.GHOST: ("&Ghost", "Keep the boundary from before the gesture", "B"),
    Layer.HULLS: ("&Convex hulls", "Show the hulls and the shortest segment between them", "U"),
    Layer.BAYES: ("Ba&yes boundary", "Show the best possible boundary for this shape, and its error", ""),
    Layer.FRACTIONS: ("Fr&actions", "Write numbers as exact fractions, where they are", ""),
}
_SELDOM = {Layer.BAYES}  # these leave the menu where they do not apply
_KEYWORDS = {
    Layer.SOLUTION: ("decision boundary", "hyperplane", "answer"),
    Layer.MARGINS: ("street", "gutter", "tube"),
    Layer.REGIONS: ("decision regions", "shading", "background"),
    Layer.SUPPORT: ("rings", "SV"),
    Layer.SLACK: ("ξ", "violations"),
    Layer.NORMAL: ("normal vector", "weight vector"),
    Layer.GHOST: ("previous boundary",),
    Layer.BAYES: ("Bayes error", "optimal classifier", "irreducible error", "true function"),
    Layer.FRACTIONS: ("rational numbers",),
}


def view_menu(workspace: Workspace, canvas: Canvas, arrangement: Entries) -> Menu:
    """`arrangement` is the commands of the window around the plane."""

    conditions = {
        Layer.NORMAL: (
            lambda: workspace.document.settings.linear or in_street(),
            "the linear kernel, or the street view",
        ),
        Layer.HULLS: (lambda: bool(workspace.document.class_names), "points with classes"),
        Layer.BAYES: (
            lambda: known_origin(workspace.document) is not None,
            "a ready-made shape with classes or a target, such as Overlap",
        ),
    }

    def layer(layer: Layer, text: str, tip: str, key: str) -> Command:
        def shown() -> bool:
            return layer in workspace.screen.layers

        applies, needs = conditions.get(layer, (lambda: True, ""))
        return Command(
            text,
            tip,
            lambda: workspace.editor.set_layer(layer, not shown()),
            key,
            checked=shown,
            enabled=lambda: shown() or applies(),
            visible=(lambda: shown() or applies()) if layer in _SELDOM else None,
            kind=Kind.LAYER,
            keywords=_KEYWORDS.get(layer, ()),
            needs=needs,
        )

    def toggle_scales() -> None:
        workspace.editor.set_screen(equal_scales=not workspace.screen.equal_scales)

    def in_street() -> bool:
        return shown_columns(workspace.document, workspace.screen) is None

    def toggle_street() -> None:
        workspace.display.show_columns(None, not in_street() and own_columns(workspace.document) is not None)

    def toggle_names() -> None:
        editor, shown = workspace.editor, Layer.NAMES in workspace.screen.layers
        if not shown and 0 < len(editor.document) <= _MAX_LETTERED and not editor.session.in_lesson:
            editor.apply("Name the points", edits.name_points(editor.document))
        editor.set_layer(Layer.NAMES, not shown)

    entries: Entries = [
        Command(
            "Zoom to the &points",
            "Zoom to the points",
            workspace.display.fit_view,
            "F",
            "fit",
            toolbar=Toolbar.VIEW,
            keywords=("reset view", "show all", "home"),
        ),
        Command("Zoom &in", "Zoom in", partial(canvas.zoom, 2), "+; Ctrl++; =", in_menu=False),
        Command("Zoom &out", "Zoom out", partial(canvas.zoom, -2), "-; Ctrl+-", in_menu=False),
        Command(
            "&Equal scales",
            "Use one scale on both axes",
            toggle_scales,
            checked=lambda: workspace.screen.equal_scales,
            visible=lambda: not (workspace.display.projection.home or workspace.display.projection.is_line),
            keywords=("aspect ratio",),
            needs="the model's own two columns on the axes",
        ),
        None,
        Command(
            "S&treet view",
            "Look along the boundary in the feature space, where it is straight",
            toggle_street,
            "T",
            checked=in_street,
            enabled=lambda: not in_street() or own_columns(workspace.document) is not None,
            keywords=("projection", "PCA"),
            needs="a model of two columns; with any other, the street view is already shown",
        ),
        Command(
            "A&xes…",
            "Show any two columns",
            partial(axis_chooser.ask_for_columns, canvas, workspace),
            visible=partial(axis_chooser.has_choice, workspace),
            keywords=("scatter plot", "pair of columns"),
            needs="more than two columns",
        ),
        Command(
            "S&lice",
            "Show the boundary in the slice through the selected point",
            partial(axis_chooser.toggle_slice, workspace),
            "Shift+S",
            checked=lambda: workspace.screen.through is not None,
            visible=partial(axis_chooser.can_slice, workspace),
            keywords=("cross-section",),
            needs="more than two features, with two of them on the axes",
        ),
        None,
        layer(Layer.SOLUTION, "Sol&ution", "Hide or reveal the solution", "H"),
        *(layer(each, *words) for each, words in _LAYERS.items()),
        None,
        *(layer(each, *words) for each, words in _GEOMETRY.items()),
        Command(
            "Point &names",
            "Write each point's name beside it",
            toggle_names,
            "Shift+L",
            checked=lambda: Layer.NAMES in workspace.screen.layers,
            kind=Kind.LAYER,
            keywords=("letters", "point labels"),
        ),
        None,
        *arrangement,
    ]
    return Menu("&View", entries)
