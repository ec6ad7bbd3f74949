"""The model, the result and the panels' tabs. A panel is built when it is first shown."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QGroupBox, QSizePolicy, QTabWidget, QToolButton, QWidget

from svmgui.lessons.lesson import Control, Page
from svmgui.qt.panels.base import Panel
from svmgui.qt.panels.tabs import TABS, Tab
from svmgui.qt.shell.controls import ModelControls
from svmgui.qt.shell.results import ResultBox
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.appearance import icon
from svmgui.qt.widgets.basic import STRETCH, button, column, described, holder, row

WIDTH = 410


class _FloatingWindow(QWidget):
    closed = Signal()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()


class PanelHost(QWidget):
    def __init__(self, tab: Tab, workspace: Workspace) -> None:
        super().__init__()
        self.tab, self._workspace = tab, workspace
        self._panel: Panel | None = None
        self._column = column()
        self.setLayout(self._column)
        self._return = button("Bring the panel back", "Close its window and show it here", self.dock)
        self._column.addWidget(self._return, alignment=Qt.AlignmentFlag.AlignCenter)
        self._return.hide()
        self.floating: _FloatingWindow | None = None

    @property
    def panel(self) -> Panel:
        if self._panel is None:
            self._panel = self.tab.build(self._workspace)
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


def _group(title: str, content: QWidget) -> QGroupBox:
    box = QGroupBox(title)
    box.setLayout(column(content, STRETCH, margin=8))
    box.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
    return box


class Sidebar(QWidget):
    enlarge_toggled = Signal(bool)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.controls, self.results = ModelControls(workspace), ResultBox(workspace)
        self._model = _group("Model", self.controls)
        self._result = _group("Result", self.results)
        self._boxes = column(self._model, self._result)
        self._summary = holder(self._boxes)
        self.hosts = [PanelHost(tab, workspace) for tab in TABS]
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Panels")
        for host in self.hosts:
            self.tabs.setTabToolTip(self.tabs.addTab(host, host.tab.title), host.tab.tip)
        self.enlarge = described(QToolButton(autoRaise=True), "Enlarge", "Give the panel more room")
        self.detach = described(QToolButton(autoRaise=True), "Float", "Show the panel in a window of its own")
        self.enlarge.setCheckable(True)
        self.enlarge.toggled.connect(self.enlarge_toggled)
        self.detach.clicked.connect(lambda: self.host.detach())
        self.put_away = described(QToolButton(autoRaise=True), "Close", "Put the panel away")
        corner = row(self.enlarge, self.detach, self.put_away)
        corner.setSpacing(0)
        self._corner = holder(corner)
        self.tabs.setCornerWidget(self._corner)
        layout = column(self._summary, self.tabs, margin=6)
        layout.setStretchFactor(self.tabs, 1)
        self.setLayout(layout)
        self.setMinimumWidth(WIDTH)
        workspace.display.restyled.connect(self._restyle)

    @property
    def host(self) -> PanelHost:
        return self.hosts[self.tabs.currentIndex()]

    @property
    def page(self) -> Page:
        return self.host.panel.page or self.host.tab.pages[0]

    def show_page(self, page: Page) -> None:
        for host in self.hosts:
            if page in host.tab.pages:
                host.panel.show_page(page)
                self.tabs.setCurrentWidget(host)

    def arrange(self, presenting: bool, with_tabs: bool, controls: frozenset[Control]) -> None:
        self.controls.allow(controls)
        self._model.setVisible(bool(controls))
        for widget in (self._summary, self.enlarge, self.detach):
            widget.setVisible(not presenting)
        self.put_away.setVisible(presenting)
        self._corner.setVisible(with_tabs)
        self.tabs.tabBar().setVisible(with_tabs)

    def resizeEvent(self, event: object) -> None:
        """A wide sidebar puts the two boxes side by side, which leaves the panel more height."""
        wide = self.width() >= 1.5 * WIDTH
        self._boxes.setDirection(
            QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom
        )
        for at in (0, 1):
            self._boxes.setStretch(at, int(wide))
        self._boxes.setAlignment(self._result, Qt.AlignmentFlag.AlignTop)

    def _restyle(self) -> None:
        self.enlarge.setIcon(icon("enlarge", self._workspace.theme.ink))
        self.put_away.setIcon(icon("close", self._workspace.theme.ink))
        self.detach.setIcon(icon("float", self._workspace.theme.ink))
