"""How to use the plane, with each key named as this system names it."""

from PySide6.QtGui import QKeySequence

from svmgui.lessons.locks import Lock
from svmgui.qt.plane import reach
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.drawing.symbols import GLYPHS
from svmgui.scene.painters.registry import painter_of


def native(keys: str) -> str:
    """Of "Ctrl+Z", or of a modifier alone, as "Ctrl+"."""
    text = QKeySequence.SequenceFormat.NativeText
    if keys.endswith("+"):  # Qt writes a modifier only with a key, which is cut off again
        return QKeySequence(keys + "A").toString(text)[:-1].removesuffix("+")
    return QKeySequence(keys).toString(text)


def hint(workspace: Workspace) -> str:
    """For the tool in hand, in the picture that is shown."""
    return "   ".join(_phrases(workspace))


def _phrases(workspace: Workspace) -> list[str]:
    tool, projection = workspace.tool_state.tool, workspace.display.projection
    painter = painter_of(workspace.document)
    own, other = (GLYPHS[reach.label_in_hand(workspace, second)] for second in (False, True))
    selects = tool in (Tool.POINTS, Tool.SELECT)
    if workspace.editor.locked(Lock.POINTS) and tool not in (Tool.LINE, Tool.PROBE):
        locked = ["The points are locked", "The wheel zooms"]
        return [*locked, "Click selects"] if selects else locked
    removes = f"{native('Del')} removes"
    tube = []
    if projection.target_is_up and not workspace.document.settings.has_nu:
        tube.append("Drag the tube's edge for ε")
    if reach.adds_points(workspace):
        return [*painter.click_hints(own, other), "Drag moves", *tube, removes]
    if selects:
        return ["Drag a box to select", f"{native('Shift+')} adds", *tube, *painter.selection_hints, removes]
    probes = "Click or drag" if projection.holds_inputs else "Click a point"
    return {
        Tool.SPRAY: painter.spray_hints(own, other),
        Tool.ERASE: ["Drag over points to erase them"],
        Tool.LINE: ["Drag to draw your line, or drag one of its handles"],
        Tool.PROBE: [f"{probes} to probe f there"],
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
        ("Period, comma", "Go to the next or the previous point, and keep the selection"),
        ("Space, on a point", "Add it to the selection, or take it out"),
        (f"{enter}, with Your line", "Take the other handle"),
        (f"{enter}, with Probe", "Probe at the cursor"),
        (f"{control} with arrows or a drag", "Pan, as two fingers or the middle button do"),
        ("Wheel or pinch", "Zoom"),
    ]
