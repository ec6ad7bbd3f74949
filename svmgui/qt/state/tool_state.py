"""What the next click will do."""

from enum import Enum

from PySide6.QtCore import QObject, Signal


class Tool(Enum):
    """What the mouse does on the plane."""

    POINTS = "Points"
    SPRAY = "Spray"
    SELECT = "Select"
    ERASE = "Erase"
    LINE = "Your line"
    PROBE = "Probe"


class ToolState(QObject):
    """The chosen tool, the class that it adds, and whether it snaps to the grid."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tool, self.snap = Tool.POINTS, False
        self.label = 0  # a position in the document's classes

    @property
    def other_label(self) -> int:
        """What the right button adds."""
        return int(self.label == 0)

    def set(self, tool: Tool | None = None, label: int | None = None, snap: bool | None = None) -> None:
        self.tool = tool or self.tool
        self.label = self.label if label is None else label
        self.snap = self.snap if snap is None else snap
        self.changed.emit()
