"""A panel: a switch between its pages, and the page that is open."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from svmgui.qt.panels.page import Page
from svmgui.qt.panels.registry import page_for
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import column
from svmgui.qt.widgets.segments import Segments
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.registry import pages_of
from svmgui.scene.views.view import View


class PanelWidget(QWidget):
    """The pages of one panel. It offers only those that apply, and builds each when it is first shown."""

    page_chosen = Signal(str)  # the name of its view

    def __init__(self, panel: Panel, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._views = workspace, pages_of(panel)
        self._built: dict[str, Page[Any]] = {}
        self._wanted = self._views[0]
        self.buttons = QButtonGroup(self)
        self._switch = Segments([(view.title, view.tip) for view in self._views], self.buttons)
        self._column = column(self._switch, margin=4)  # unlike a stack, it needs no room for hidden pages
        self._column.setSpacing(4)
        self.setLayout(self._column)
        self.buttons.idToggled.connect(self._choose)
        workspace.editor.document_changed.connect(self._follow_document)
        self._offered: list[tuple[bool, str]] = []
        self._follow_document()

    def hasHeightForWidth(self) -> bool:
        return False

    @property
    def view(self) -> View[Any]:
        """The one that was asked for; or, while that does not apply, the first that does."""
        document = self._workspace.document
        return next((view for view in (self._wanted, *self._views) if view.applies(document)), self._wanted)

    @property
    def page(self) -> Page[Any]:
        view = self.view
        if view.name not in self._built:
            self._built[view.name] = page_for(view, self._workspace)
            self._column.addWidget(self._built[view.name], 1)
        return self._built[view.name]

    def show_view(self, view: View[Any]) -> None:
        self._wanted = view
        self._show_page()

    def _choose(self, index: int, checked: bool) -> None:
        if checked and self._views[index] is not self.view:
            self.show_view(self._views[index])
            self.page_chosen.emit(self._views[index].name)

    def _follow_document(self) -> None:
        document = self._workspace.document
        offered = [(view.applies(document), view.title_for(document)) for view in self._views]
        if offered == self._offered:
            return
        self._offered = offered
        for index, (applies, title) in enumerate(offered):
            self.buttons.button(index).setVisible(applies)
            self.buttons.button(index).setText(title)
        self._switch.setVisible(sum(applies for applies, _ in offered) > 1)
        self._show_page()

    def _show_page(self) -> None:
        shown = self.page
        self.buttons.button(self._views.index(shown.view)).setChecked(True)
        for page in self._built.values():  # the others go first, so that two never share the room
            if page is not shown:
                page.hide()
        shown.show()
