"""How to use the plane, with each key named as this system names it."""

from PySide6.QtGui import QKeySequence

from svmgui.lessons.locks import Lock
from svmgui.qt.plane import reach
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.drawing.symbols import GLYPHS
from svmgui.svm.methods.model import Task


def native(keys: str) -> str:
    """Of "Ctrl+Z", or of a modifier alone, as "Ctrl+"."""
    whole = QKeySequence(keys + "A" * keys.endswith("+")).toString(QKeySequence.SequenceFormat.NativeText)
    return whole[:-1].removesuffix("+") if keys.endswith("+") else whole


def hint(workspace: Workspace) -> str:
    """For the tool in hand, in the picture that is shown."""
    tool, projection, classes = (
        workspace.tool_state.tool,
        workspace.display.projection,
        workspace.document.task is Task.CLASSES,
    )
    own, other = (GLYPHS[reach.label_in_hand(workspace, second)] for second in (False, True))
    removes, flips = f"{native('Del')} removes", ["X relabels"] * classes
    tube = ["Drag the tube's edge for ε"] * (
        projection.target_is_up and not workspace.document.settings.has_nu
    )
    if workspace.editor.locked(Lock.POINTS) and tool not in (Tool.LINE, Tool.PROBE):
        return "The points are locked   The wheel zooms" + "   Click selects" * (
            tool in (Tool.POINTS, Tool.SELECT)
        )
    if reach.adds_points(workspace):
        adds = [f"Left-click adds {own}", f"Right-click adds {other}"] if classes else ["Click adds a point"]
        return "   ".join([*adds, "Drag moves", *tube, removes])
    if tool in (Tool.POINTS, Tool.SELECT):
        return "   ".join(["Drag a box to select", f"{native('Shift+')} adds", *(tube or flips), removes])
    return {
        Tool.SPRAY: f"Drag to spray {own}   Right-drag sprays {other}" if classes else "Drag to spray points",
        Tool.ERASE: "Drag over points to erase them",
        Tool.LINE: "Drag to draw your line, or drag one of its handles",
        Tool.PROBE: "Click or drag to probe f there"
        if projection.holds_inputs
        else "Click a point to probe f there",
    }[tool]


def key_rows() -> list[tuple[str, str]]:
    """The keys and gestures that belong to no menu command."""
    shift, control, enter = map(native, ("Shift+", "Ctrl+", "Return"))
    return [
        (
            "Arrows",
            f"Nudge the selection or your line's handle; with neither, move the cursor. {shift}: five steps",
        ),
        (enter, f"Add a point at the cursor, or select the point there. {shift}: the other class"),
        (f"{enter}, with Your line", "Take the other handle"),
        (f"{enter}, with Probe", "Probe at the cursor"),
        (f"{control} with arrows or a drag", "Pan, as two fingers or the middle button do"),
        ("Wheel or pinch", "Zoom"),
    ]
