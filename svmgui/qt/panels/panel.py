"""A panel: its tabs, and the page that is open."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from svmgui.qt.panels.page import Page
from svmgui.qt.panels.registry import page_for
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import column
from svmgui.qt.widgets.segments import Segments
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.registry import pages_of, tabs_of
from svmgui.scene.views.view import View


class PanelWidget(QWidget):
    """The pages of one panel. It offers only those that apply, and builds each when it is first shown."""

    page_chosen = Signal(str)  # the name of its view

    def __init__(self, panel: Panel, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._views = workspace, pages_of(panel)
        self._built: dict[str, Page[Any]] = {}
        self._wanted = self._views[0]
        self._tab_views = tabs_of(panel)
        self._last_in_tab = [views[0] for views in self._tab_views]
        self.tabs, self.subtabs = QButtonGroup(self), QButtonGroup(self)
        tips = [
            "\n".join(f"{view.title}: {view.tip}" if view.tab else view.tip for view in views)
            for views in self._tab_views
        ]
        titles = [views[0].tab or views[0].title for views in self._tab_views]
        self._tab_row = Segments(zip(titles, tips, strict=True), self.tabs)
        self._subtab_row = Segments([(view.title, view.tip) for view in self._views], self.subtabs)
        # Unlike a stack, a column needs no room for hidden pages.
        self._column = column(self._tab_row, self._subtab_row, margin=4)
        self._column.setSpacing(4)
        self.setLayout(self._column)
        self.tabs.idToggled.connect(self._choose_tab)
        self.subtabs.idToggled.connect(self._choose_subtab)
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

    @property
    def _tab(self) -> int:
        view = self.view
        return next(index for index, views in enumerate(self._tab_views) if view in views)

    def _choose_tab(self, index: int, checked: bool) -> None:
        if checked and index != self._tab:
            views = (self._last_in_tab[index], *self._tab_views[index])
            self._choose(next(view for view in views if view.applies(self._workspace.document)))

    def _choose_subtab(self, index: int, checked: bool) -> None:
        if checked and self._views[index] is not self.view:
            self._choose(self._views[index])

    def _choose(self, view: View[Any]) -> None:
        self.show_view(view)
        self.page_chosen.emit(view.name)

    def _follow_document(self) -> None:
        document = self._workspace.document
        offered = [(view.applies(document), view.title_for(document)) for view in self._views]
        if offered == self._offered:
            return
        self._offered = offered
        usable = [any(view.applies(document) for view in views) for views in self._tab_views]
        for index, (first, *_) in enumerate(self._tab_views):
            self.tabs.button(index).setVisible(usable[index])
            self.tabs.button(index).setText(first.tab or first.title_for(document))
        self._tab_row.setVisible(len(self._tab_views) > 1)
        self._show_page()

    def _show_page(self) -> None:
        shown, tab, document = self.page, self._tab, self._workspace.document
        self._last_in_tab[tab] = shown.view
        siblings = [view for view in self._tab_views[tab] if view.applies(document)]
        for index, view in enumerate(self._views):
            self.subtabs.button(index).setVisible(view in siblings)
        self._subtab_row.setVisible(len(siblings) > 1)
        self.tabs.button(tab).setChecked(True)
        self.subtabs.button(self._views.index(shown.view)).setChecked(True)
        for page in self._built.values():  # the others go first, so that two never share the room
            if page is not shown:
                page.hide()
        shown.show()
