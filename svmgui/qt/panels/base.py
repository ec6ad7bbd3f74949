"""What every panel shares: it follows the workspace while it is shown, and rests while hidden."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFont, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QWidget

from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import button, row

_GESTURE_MS = 70  # the canvas gets every frame of a drag; a panel, about fourteen a second


def _embolden(widget: QWidget, bold: bool) -> None:
    font = QFont()  # sets nothing else, so the size still follows the window's
    font.setBold(bold)
    widget.setFont(font)


class Panel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.pages = QButtonGroup(self)
        self.pages.idToggled.connect(self.schedule)
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._refresh_if_shown)
        workspace.solved.connect(self.schedule)
        workspace.pointed.connect(self._point_if_shown)

    def refresh(self) -> None:
        """Show the workspace's latest solution, and what is pointed at."""
        raise NotImplementedError

    def follow_pointing(self) -> None:
        """Show the hover and the selection."""

    def page_buttons(self, pages: Sequence[tuple[str, str]]) -> QHBoxLayout:
        for index, (title, tip) in enumerate(pages):
            choice = button(title, tip, lambda: None)
            choice.setCheckable(True)
            choice.toggled.connect(partial(_embolden, choice))
            choice.setChecked(index == 0)
            self.pages.addButton(choice, index)
        layout = row(*self.pages.buttons())
        layout.setSpacing(2)
        return layout

    @property
    def page_index(self) -> int:
        return max(self.pages.checkedId(), 0)

    @page_index.setter
    def page_index(self, index: int) -> None:
        if self.pages.buttons():
            self.pages.button(index).setChecked(True)

    def schedule(self) -> None:
        if self.isVisible() and not (self.workspace.gesture and self._due.isActive()):
            self._due.start(_GESTURE_MS if self.workspace.gesture else 0)

    def showEvent(self, event: QShowEvent) -> None:
        self.schedule()

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()

    def _point_if_shown(self) -> None:
        if self.isVisible():
            self.follow_pointing()
