"""What every panel shares: it follows the workspace while it is shown, and rests while hidden."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractScrollArea, QButtonGroup, QWidget

from svmgui.lessons.lesson import Page
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.segments import Segments

_GESTURE_MS = 70  # the canvas gets every frame of a drag; a panel, about fourteen a second


class Panel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._pages: list[Page] = []
        self.pages = QButtonGroup(self)
        self.pages.idToggled.connect(self.schedule)
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._refresh_if_shown)
        workspace.fitter.solved.connect(self.schedule)
        workspace.selection.changed.connect(self._point_if_shown)

    def hasHeightForWidth(self) -> bool:
        """So that it scrolls only below its least size; wrapped text would make that its usual size."""
        return False

    def refresh(self) -> None:
        """Show the workspace's latest solution, and what is pointed at."""
        raise NotImplementedError

    def follow_selection(self) -> None:
        """Show the hover and the selection."""

    def page_buttons(self, pages: Mapping[Page, tuple[str, str]]) -> QWidget:
        """The switch between pages, from each one's title and tip."""
        self._pages = list(pages)
        return Segments(pages.values(), self.pages)

    @property
    def page(self) -> Page | None:
        """None for a panel of one page."""
        return self._pages[self.pages.checkedId()] if self._pages else None

    def show_page(self, page: Page) -> None:
        if page in self._pages:
            self.pages.button(self._pages.index(page)).setChecked(True)

    def offer_pages(self, pages: Sequence[Page]) -> None:
        """Hide the buttons of the other pages, which do not apply to this document."""
        for index, page in enumerate(self._pages):
            self.pages.button(index).setVisible(page in pages)
        if self.page not in pages and pages:
            self.show_page(pages[0])

    def take_focus(self) -> None:
        """For its figure or its table, rather than for a button."""
        views = [view for view in self.findChildren(QAbstractScrollArea) if view.isVisible()]
        (views[0] if views else self).setFocus()

    def schedule(self) -> None:
        if self.isVisible() and not (self.workspace.editor.gesture and self._due.isActive()):
            self._due.start(_GESTURE_MS if self.workspace.editor.gesture else 0)

    def showEvent(self, event: QShowEvent) -> None:
        self.schedule()

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()

    def _point_if_shown(self) -> None:
        if self.isVisible():
            self.follow_selection()
