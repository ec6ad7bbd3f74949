"""The text of a page, whose links point at points."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QFont, QResizeEvent

from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.rich_text import RichText

_LINE_EMS, _MAX_GROWTH = 40, 1.4


class LinkedText(RichText):
    """A text that is larger where it has more room. A link `point:N` marks point N, and selects it."""

    def __init__(self, name: str, workspace: Workspace) -> None:
        super().__init__(name)
        self._selection = workspace.selection
        workspace.display.restyled.connect(self._grow)
        self.highlighted.connect(lambda link: self._selection.point_at(_point_of(link)))
        self.anchorClicked.connect(self._select)

    def _select(self, link: QUrl) -> None:
        if (point := _point_of(link)) is not None:
            self._selection.select([point])

    def _grow(self) -> None:
        if parent := self.parentWidget():
            usual, font = parent.fontInfo().pixelSize(), QFont()
            font.setPixelSize(round(usual * min(max(self.width() / usual / _LINE_EMS, 1), _MAX_GROWTH)))
            self.setFont(font)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._grow()
        super().resizeEvent(event)


def _point_of(link: QUrl) -> int | None:
    return int(link.path()) if link.scheme() == "point" else None
