"""The window's middle: plane, sidebar and lesson, arranged for working or for presenting."""

from functools import cached_property, partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QBoxLayout, QMenu, QSplitter, QToolButton, QWidget

from svmgui.document.screen import NO_PAGE
from svmgui.lessons.lesson import Control
from svmgui.qt.commands.actions import Command, Menu
from svmgui.qt.lessons.player import LessonPlayer
from svmgui.qt.plane.canvas import Canvas
from svmgui.qt.plane.notices import Notices
from svmgui.qt.shell import sidebar
from svmgui.qt.shell.controls.model_controls import ModelControls
from svmgui.qt.shell.panels import PanelTabs
from svmgui.qt.shell.results import ResultStrip
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.appearance import icon
from svmgui.qt.widgets.basic import column, described, holder, plain_label, row
from svmgui.qt.widgets.scrolling import Snug
from svmgui.scene.drawing.symbols import GLYPHS
from svmgui.scene.views.panels import Panel

_TOOL_PAGES = {Tool.LINE: "line", Tool.PROBE: "probe"}
_PRESENTED_SHARE = 0.47  # of the screen's width, for a panel beside the plane
_SWAPPED_SHARE = 0.32  # for the plane beside a panel


class Stage(QWidget):
    """The plane, the sidebar and the lesson's card, arranged as the screen and the mode ask."""

    arranged = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.presenting, self._tool = False, workspace.tool_state.tool
        self._arranged_for = (NO_PAGE, False)  # the screen's `page` and `enlarged`
        self.guest: QWidget | None = None  # shown in the sidebar, in place of the result and the panels
        self.canvas, self.panels = Canvas(workspace), PanelTabs(workspace)
        self.player = LessonPlayer(workspace)
        self.sidebar = sidebar.Sidebar(workspace, self.player)
        self.notices = Notices(self.canvas)
        self.results = ResultStrip(workspace)
        self.mode = described(plain_label(muted=True), "Mode", "The class and the tool in hand")
        self.menu = QMenu(self)
        self.menu_button = described(QToolButton(autoRaise=True), "Menu", "Every command")
        self.menu_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.menu_button.setIconSize(QSize(30, 30))
        self.menu_button.setMenu(self.menu)
        self._lay_out()
        # So that the next Ctrl+Z undoes the edit, not the typing.
        self.sidebar.controls.entered.connect(self.canvas.setFocus)
        self.panels.put_away.clicked.connect(lambda: self.open_page(NO_PAGE))
        self.panels.swap.clicked.connect(self._toggle_swap)
        self.panels.tabBar().currentChanged.connect(self._follow_tabs)
        for host in self.panels.hosts:
            host.page_chosen.connect(self.open_page)
        workspace.editor.screen_changed.connect(self._follow_screen)
        workspace.editor.opened.connect(self._follow_screen)
        self.player.step_changed.connect(self._follow_step)
        workspace.tool_state.changed.connect(self._follow_tool)
        workspace.display.restyled.connect(
            lambda: self.menu_button.setIcon(icon("menu", workspace.theme.muted))
        )
        self._follow_tool()
        self._arrange()

    def _lay_out(self) -> None:
        self._top = holder(row(self.results, self.mode, self.menu_button, margin=8))
        self._strip = row(margin=6)
        self._bottom = Snug(holder(self._strip))
        self._main = column(self.canvas)
        self.canvas.setMinimumSize(200, 130)
        self.splitter = QSplitter(childrenCollapsible=False)
        self.splitter.addWidget(holder(self._main))
        self._side = column()
        self.splitter.addWidget(holder(self._side))
        self.splitter.setStretchFactor(0, 1)
        layout = column(self._top, row(self.sidebar, self.splitter), self._bottom, self.player)
        layout.setStretch(1, 1)
        layout.setSpacing(0)
        self.setLayout(layout)

    @cached_property
    def controls(self) -> ModelControls:
        """The strip, which the first screen does not need."""
        controls = ModelControls(self._workspace, strip=True)
        controls.entered.connect(self.canvas.setFocus)
        self._strip.addWidget(controls)
        return controls

    def set_presenting(self, presenting: bool) -> None:
        self.presenting = self.canvas.marks_clicks = presenting
        screen = self._workspace.screen
        if presenting and not (self.player.step or self._tool in _TOOL_PAGES or screen.enlarged):
            self._workspace.editor.set_screen(page=NO_PAGE)
        self._follow_screen()
        self._arrange()
        self._share_width()

    def _share_width(self) -> None:
        width = self.screen().size().width() if self.presenting else self.width()
        share = _PRESENTED_SHARE if self.presenting else 0.0
        if self._workspace.screen.enlarged:
            share = _SWAPPED_SHARE
        side = max(round(share * width), sidebar.WIDTH)
        self.splitter.setSizes([max(width - side, 1), side])

    def panel_menu(self) -> Menu:
        panels = [
            Command(f"&{tab.title} panel", tab.tip, partial(self.toggle_panel, tab), f"Ctrl+{number}")
            for number, tab in enumerate(Panel, 1)
        ]
        swap = Command("&Swap with the plane", self.panels.swap.toolTip(), self._toggle_swap, "Ctrl+0")
        detach = Command("&Float panel", self.panels.detach.toolTip(), self.panels.detach.click)
        return Menu("P&anels", [*panels, None, swap, detach])

    def toggle_panel(self, panel: Panel) -> None:
        """While presenting, a panel's key also puts it away again."""
        if self.presenting and self.panels.isVisible() and self.panels.host.tab is panel:
            self.open_page(NO_PAGE)
        else:
            self.open_page(self.panels.hosts[list(Panel).index(panel)].panel.view.name)

    def open_page(self, name: str) -> None:
        self._workspace.editor.set_screen(page=name)
        if self.guest:
            self.receive(None)

    def receive(self, guest: QWidget | None) -> None:
        if self.guest:
            self.guest.hide()
        self.guest = guest
        self._arrange()

    @property
    def _with_panel(self) -> bool:
        return self._workspace.screen.page != NO_PAGE or not (self.presenting or self._in_lesson)

    @property
    def _in_lesson(self) -> bool:
        return self._workspace.editor.session.in_lesson

    @property
    def _swapped(self) -> bool:
        return self._workspace.screen.enlarged and self._with_panel and self.guest is None

    def _toggle_swap(self) -> None:
        self._workspace.editor.set_screen(page=self.panels.page, enlarged=not self._swapped)
        self.receive(None)

    def _follow_tabs(self) -> None:
        if self._workspace.screen.page not in (NO_PAGE, self.panels.page):
            self._workspace.editor.set_screen(page=self.panels.page)

    def _follow_screen(self) -> None:
        screen = self._workspace.screen
        if screen.page == NO_PAGE and self._with_panel:  # outside lessons and talks, a page is always open
            self._workspace.editor.set_screen(page=self.panels.page)
        elif self._arranged_for != (screen.page, screen.enlarged):
            swapping = screen.enlarged != self._arranged_for[1]
            self._arranged_for = (screen.page, screen.enlarged)
            self.panels.show_page(screen.page)
            self.panels.swap.setChecked(screen.enlarged)
            self._arrange()
            if swapping:
                self._share_width()
                # Moving a widget drops its focus, which would pass to a control that arrow keys change.
                self.canvas.setFocus()

    def _follow_step(self) -> None:
        self._follow_screen()
        self.receive(None)
        if self._swapped:
            self.panels.host.panel.page.take_focus()
        else:
            self.canvas.setFocus()

    def _arrange(self) -> None:
        """Without a sidebar, or when presenting, strips above and below stand in for its boxes."""
        step, guest = self.player.step, self.guest
        controls = step.controls if step else frozenset(Control)
        with_sidebar = self._with_panel or guest is not None
        with_strips = self.presenting or not with_sidebar
        main, side = (self.panels, self.canvas) if self._swapped else (self.canvas, self.panels)
        _put(main, self._main)
        _put(side, self._side)
        side.setVisible(guest is None)
        if guest:
            _put(guest, self._side)
        if with_strips:
            self.controls.allow(controls)
        self._top.setVisible(with_strips)
        self._bottom.setVisible(with_strips and not self.controls.is_empty)
        for widget in (self.mode, self.menu_button):
            widget.setVisible(self.presenting)
        self.panels.arrange(self.presenting, with_tabs=not (self.presenting and step))
        self.sidebar.controls.allow(controls)
        self.sidebar.setVisible(not with_strips)
        self.splitter.widget(1).setVisible(with_sidebar)
        self.player.setVisible(step is not None)
        self.arranged.emit()

    def _follow_tool(self) -> None:
        tool_state = self._workspace.tool_state
        self.mode.setText(f"{GLYPHS[tool_state.label]} {tool_state.tool.value}")
        tool, self._tool = self._tool, tool_state.tool
        if tool_state.tool is not tool and tool_state.tool in _TOOL_PAGES:
            self.open_page(_TOOL_PAGES[tool_state.tool])


def _put(widget: QWidget, place: QBoxLayout) -> None:
    if place.indexOf(widget) < 0:
        place.addWidget(widget, 1)
    widget.show()
