"""What the next click will do."""

from enum import Enum

from PySide6.QtCore import QObject, Signal


class Tool(Enum):
    POINTS = "Points"
    SPRAY = "Spray"
    SELECT = "Select"
    ERASE = "Erase"
    LINE = "Your line"


class Hand(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tool, self.sign, self.snap = Tool.POINTS, 1, False

    def set(self, tool: Tool | None = None, sign: int | None = None, snap: bool | None = None) -> None:
        self.tool = tool or self.tool
        self.sign = sign or self.sign
        self.snap = self.snap if snap is None else snap
        self.changed.emit()
