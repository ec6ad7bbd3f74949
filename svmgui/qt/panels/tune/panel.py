"""The Tune tab: its pages, of which one is at work."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLabel, QStackedWidget

from svmgui.lessons.lesson import Page
from svmgui.qt.panels.base import Panel
from svmgui.qt.panels.tune.compare import ComparePage
from svmgui.qt.panels.tune.errors import ErrorsPage
from svmgui.qt.panels.tune.page import TunePage
from svmgui.qt.panels.tune.ranges import CurvePage, MapPage, PathPage
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import column
from svmgui.scene.views.tuning.path import has_path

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
        self._stack = QStackedWidget()
        buttons = self.page_buttons({page: (title, tip) for page, (title, tip, _) in _PAGES.items()})
        self.setLayout(layout := column(buttons, self._stack, margin=4))
        layout.setSpacing(4)

    @property
    def current(self) -> TunePage:
        """The page, which is built when it is first needed."""
        page = self.page or Page.ERRORS
        if page not in self._built:
            self._built[page] = _PAGES[page][2](self.workspace)
            self._stack.addWidget(self._built[page])
        self._stack.setCurrentWidget(self._built[page])
        return self._built[page]

    @property
    def plot(self) -> FigureView:
        return self.current.plot

    @property
    def caption(self) -> QLabel:
        return self.current.caption

    @property
    def hold_out(self) -> QCheckBox:
        return self.current.findChild(QCheckBox)  # type: ignore[return-value]

    def refresh(self) -> None:
        self.offer_pages(
            [page for page in _PAGES if page is not Page.PATH or has_path(self.workspace.document)]
        )
        self.current.show()
