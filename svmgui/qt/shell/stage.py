"""The window's middle: canvas, sidebar and lesson, arranged for working or for presenting."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMenu, QSplitter, QToolButton, QWidget

from svmgui.lessons.lesson import Control, Page, Step
from svmgui.qt.commands.actions import Command, Menu
from svmgui.qt.lessons.player import LessonPlayer
from svmgui.qt.panels.tabs import TABS, Tab
from svmgui.qt.plane.canvas import Canvas
from svmgui.qt.plane.notices import Notices
from svmgui.qt.shell import sidebar
from svmgui.qt.shell.controls import ModelControls
from svmgui.qt.shell.results import ResultStrip
from svmgui.qt.state.hand import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.appearance import icon
from svmgui.qt.widgets.basic import column, described, holder, plain_label, row

_TOOL_PAGES = {Tool.LINE: Page.LINE}


class Stage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.presenting, self._tool = False, workspace.hand.tool
        self._panel_wanted = False  # by a lesson's step or by its key; otherwise only working shows it
        self.canvas = Canvas(workspace)
        self.sidebar = sidebar.Sidebar(workspace)
        self.player = LessonPlayer(workspace)
        self.notices = Notices(self.canvas)
        self.results, self.controls = ResultStrip(workspace), ModelControls(workspace, strip=True)
        self.mode = described(plain_label(muted=True), "Mode", "The class and the tool in hand")
        self.menu = QMenu(self)
        self.menu_button = described(QToolButton(autoRaise=True), "Menu", "Every command")
        self.menu_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.menu_button.setIconSize(QSize(30, 30))
        self.menu_button.setMenu(self.menu)
        self._top = holder(row(self.results, self.mode, self.menu_button, margin=8))
        self._bottom = holder(row(self.controls, margin=6))
        self._left, self._whole = column(self.canvas), column()
        self.splitter = QSplitter(childrenCollapsible=False)
        self.splitter.addWidget(holder(self._left))
        self.splitter.addWidget(self.sidebar)
        self.splitter.setStretchFactor(0, 1)
        for widget in (self._top, self.splitter, self._bottom):
            self._whole.addWidget(widget, int(widget is self.splitter))
        self._left.setStretch(0, 1)
        for layout in (self._left, self._whole):
            layout.setSpacing(0)
        self.setLayout(self._whole)
        for controls in (self.controls, self.sidebar.controls):
            # So that the next Ctrl+Z undoes the edit, not the typing.
            controls.entered.connect(self.canvas.setFocus)
        self.sidebar.put_away.clicked.connect(self._put_panel_away)
        workspace.state_changed.connect(self._show_mode)
        workspace.hand.changed.connect(self._follow_tool)
        self.sidebar.enlarge_toggled.connect(self._share_width)
        self.player.step_changed.connect(self._follow_step)
        workspace.display.restyled.connect(
            lambda: self.menu_button.setIcon(icon("menu", workspace.theme.muted))
        )
        self._arrange()

    def set_presenting(self, presenting: bool) -> None:
        self.presenting = self.canvas.marks_clicks = presenting
        self._panel_wanted &= self.player.step is not None or self._workspace.hand.tool is Tool.LINE
        self._arrange()
        self._share_width()

    def panel_menu(self) -> Menu:
        panels = [
            Command(f"&{tab.title} panel", tab.tip, partial(self.toggle_panel, tab), f"Ctrl+{number}")
            for number, tab in enumerate(TABS, 1)
        ]
        enlarge = Command(
            "&Enlarge panel", "Give the panel more room, or less", self.sidebar.enlarge.toggle, "Ctrl+0"
        )
        detach = Command("&Float panel", "Show the panel in a window of its own", self.sidebar.detach.click)
        return Menu("P&anels", [*panels, None, enlarge, detach])

    def toggle_panel(self, tab: Tab) -> None:
        """While presenting, a panel's key also puts it away again."""
        shown = self.sidebar.tabs.isVisible() and self.sidebar.host.tab is tab
        self._panel_wanted = not (self.presenting and shown)
        self.sidebar.tabs.setCurrentIndex(TABS.index(tab))
        self._arrange()

    def open_page(self, page: Page) -> None:
        self._panel_wanted = True
        self.sidebar.show_page(page)
        self._arrange()

    def current_step(self) -> Step:
        page = self.sidebar.page if self.sidebar.tabs.isVisible() else Page.NONE
        return Step("", "", self._workspace.document, self._workspace.view, page)

    def _follow_step(self) -> None:
        step = self.player.step
        self._panel_wanted = step is not None and step.panel is not Page.NONE
        if step:
            self.sidebar.show_page(step.panel)
        self._arrange()
        self.canvas.setFocus()

    def _arrange(self) -> None:
        """Without a panel, or when presenting, strips above and below stand in for the sidebar's boxes."""
        step = self.player.step
        controls = step.controls if step else frozenset(Control)
        with_panel = self._panel_wanted or not (self.presenting or step)
        with_strips = self.presenting or not with_panel
        self.controls.allow(controls)
        self._top.setVisible(with_strips)
        self._bottom.setVisible(with_strips and bool(controls))
        for widget in (self.mode, self.menu_button):
            widget.setVisible(self.presenting)
        self.sidebar.arrange(self.presenting, not (self.presenting and step), controls)
        self.sidebar.setVisible(with_panel)
        (self._whole if with_strips else self._left).addWidget(self.player, 0, Qt.AlignmentFlag.AlignBottom)
        self.player.setVisible(step is not None)

    def _put_panel_away(self) -> None:
        self._panel_wanted = False
        self._arrange()

    def _follow_tool(self) -> None:
        tool, self._tool = self._tool, self._workspace.hand.tool
        if self._tool is not tool and self._tool in _TOOL_PAGES:
            self.open_page(_TOOL_PAGES[self._tool])

    def _show_mode(self) -> None:
        workspace = self._workspace
        self.mode.setText(f"{'●' if workspace.hand.sign > 0 else '▲'} {workspace.hand.tool.value}")

    def _share_width(self) -> None:
        total = self.window().screen().size().width() if self.presenting else self.width()
        share = 0.61 if self.sidebar.enlarge.isChecked() else 0.47 if self.presenting else 0
        width = max(round(share * total), sidebar.WIDTH)
        self.splitter.setSizes([max(self.width() - width, 1), width])
