"""What the pages of mathematics share: their text, whose links point at points."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QFont, QResizeEvent

from svmgui.lessons.locks import Lock
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.rich_text import RichText
from svmgui.scene.views.mathematics.markup import Writer
from svmgui.scene.views.space.subject import HIDDEN

SOLVING = "Solving…"
_LINE_EMS, _MAX_GROWTH = 40, 1.4
_MAX_MARKED = 50  # of a selection; a page lists fewer points than this


class _GrowingText(RichText):
    """Larger in the main area than in the sidebar."""

    def grow(self) -> None:
        if parent := self.parentWidget():
            usual, font = parent.fontInfo().pixelSize(), QFont()
            font.setPixelSize(round(usual * min(max(self.width() / usual / _LINE_EMS, 1), _MAX_GROWTH)))
            self.setFont(font)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.grow()
        super().resizeEvent(event)


def hidden_text(workspace: Workspace) -> str:
    """A lesson may refuse to reveal it."""
    return HIDDEN if workspace.editor.locked(Lock.SOLUTION) else f"{HIDDEN} Press H to reveal it."


def writer_of(workspace: Workspace) -> Writer:
    pointed = [*workspace.selection.hover, *workspace.selection.points[:_MAX_MARKED].tolist()]
    return Writer(workspace.solution, workspace.screen, workspace.theme, pointed)


def linked_text(name: str, workspace: Workspace) -> RichText:
    def point(link: QUrl) -> int | None:
        return int(link.path()) if link.scheme() == "point" else None

    def select(link: QUrl) -> None:
        if link.scheme() == "point":
            workspace.selection.select([int(link.path())])

    text = _GrowingText(name)
    workspace.display.restyled.connect(text.grow)
    text.highlighted.connect(lambda link: workspace.selection.point_at(point(link)))
    text.anchorClicked.connect(select)
    return text
