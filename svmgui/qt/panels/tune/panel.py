"""The Tune tab: its pages, of which one is at work."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel

from svmgui.lessons.lesson import Page
from svmgui.qt.panels.base import Panel
from svmgui.qt.panels.tune.compare import ComparePage
from svmgui.qt.panels.tune.errors import ErrorsPage
from svmgui.qt.panels.tune.page import TunePage
from svmgui.qt.panels.tune.ranges import CurvePage, MapPage, PathPage
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import column
from svmgui.scene.views.evaluation.path import has_path

_PAGES: dict[Page, tuple[str, str, Callable[[Workspace], TunePage]]] = {
    Page.ERRORS: ("Errors", "Training, test and cross-validated errors, and where they are", ErrorsPage),
    Page.CURVE: ("Curve", "The errors against one parameter", CurvePage),
    Page.PATH: ("Path", "Margin, support vectors and errors against C", PathPage),
    Page.MAP: ("Map", "Cross-validated error over two parameters", MapPage),
    Page.COMPARE: ("Compare", "Pin models to compare them, and resample the points", ComparePage),
}


class TunePanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._built: dict[Page, TunePage] = {}
        buttons = self.page_buttons({page: (title, tip) for page, (title, tip, _) in _PAGES.items()})
        self._column = column(buttons, margin=4)  # unlike a stack, it needs no room for hidden pages
        self._column.setSpacing(4)
        self.setLayout(self._column)

    @property
    def current(self) -> TunePage:
        """The page, which is built when it is first needed."""
        page = self.page or Page.ERRORS
        if page not in self._built:
            self._built[page] = _PAGES[page][2](self.workspace)
            self._column.addWidget(self._built[page], 1)
        for each, widget in self._built.items():
            widget.setVisible(each is page)
        return self._built[page]

    @property
    def plot(self) -> FigureView:
        return self.current.plot

    @property
    def caption(self) -> QLabel:
        return self.current.caption

    def refresh(self) -> None:
        self.offer_pages(
            [page for page in _PAGES if page is not Page.PATH or has_path(self.workspace.document)]
        )
        self.current.show()
