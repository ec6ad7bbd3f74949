"""The panels. A panel is built when it is first shown, and can float in a window of its own."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QFont, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QToolButton, QWidget

from svmgui.qt.panels.panel import PanelWidget
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.appearance import icon
from svmgui.qt.widgets.basic import STRETCH, button, column, described, holder, plain_label, row
from svmgui.qt.widgets.scrolling import Scrolled
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.registry import PAGES


class _FloatingWindow(QWidget):
    closed = Signal()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()


class PanelHost(QWidget):
    """The place of one panel in the stack."""

    page_chosen = Signal(str)

    def __init__(self, tab: Panel, workspace: Workspace) -> None:
        super().__init__()
        self.tab, self._workspace = tab, workspace
        self._panel: PanelWidget | None = None
        self._column = column()
        self.setLayout(column(Scrolled(holder(self._column))))
        self._return = button("Bring the panel back", "Close its window and show it here", self.dock)
        self._column.addWidget(self._return, alignment=Qt.AlignmentFlag.AlignCenter)
        self._return.hide()
        self.floating: _FloatingWindow | None = None

    @property
    def panel(self) -> PanelWidget:
        if self._panel is None:
            self._panel = PanelWidget(self.tab, self._workspace)
            self._panel.page_chosen.connect(self.page_chosen)
            self._column.addWidget(self._panel)
        return self._panel

    def showEvent(self, event: QShowEvent) -> None:
        self.panel.show()

    def detach(self) -> None:
        if self.floating is None:
            self.floating = _FloatingWindow(self.window(), Qt.WindowType.Tool)
            self.floating.setWindowTitle(self.tab.title)
            self.floating.setLayout(column(self.panel))
            self.floating.resize(560, 560)
            self.floating.closed.connect(self.dock)
            self._return.show()
        self.floating.show()
        self.panel.show()

    def dock(self) -> None:
        floating, self.floating = self.floating, None
        if floating:
            self._return.hide()
            self._column.addWidget(self.panel)
            self.panel.show()
            floating.hide()
            floating.deleteLater()


class PanelStack(QWidget):
    """The panels, of which one is shown, under its title and the buttons that swap, float and close it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.hosts = [PanelHost(tab, workspace) for tab in Panel]
        self._stack = QStackedWidget()
        for host in self.hosts:
            self._stack.addWidget(host)
        self._title, bold = plain_label(self.host.tab.title), QFont()
        bold.setBold(True)
        self._title.setFont(bold)
        self.swap = described(QToolButton(autoRaise=True), "Swap", "Let the panel and the plane swap places")
        self.detach = described(QToolButton(autoRaise=True), "Float", "Show the panel in a window of its own")
        self.put_away = described(QToolButton(autoRaise=True), "Close", "Close the panel")
        self.swap.setCheckable(True)
        self.detach.clicked.connect(lambda: self.host.detach())
        head = row(self._title, STRETCH, self.swap, self.detach, self.put_away)
        head.setContentsMargins(8, 4, 4, 0)
        layout = column(head, self._stack)
        for each in (head, layout):
            each.setSpacing(0)
        self.setLayout(layout)
        workspace.display.restyled.connect(self._restyle)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 170)

    @property
    def host(self) -> PanelHost:
        return self.hosts[self._stack.currentIndex()]

    @property
    def page(self) -> str:
        """The name of the view on the open page."""
        return self.host.panel.view.name

    def show_page(self, name: str) -> None:
        for host in self.hosts:
            if name in PAGES and PAGES[name].panel is host.tab:
                host.panel.show_view(PAGES[name])
                self._stack.setCurrentWidget(host)
                self._title.setText(host.tab.title)

    def _restyle(self) -> None:
        theme = self._workspace.theme
        for each, name in ((self.swap, "enlarge"), (self.detach, "float"), (self.put_away, "close")):
            each.setIcon(icon(name, theme.ink))
            each.setIconSize(QSize(16, 16) * theme.scale**0.7)
