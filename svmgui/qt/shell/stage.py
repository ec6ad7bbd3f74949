"""The window's middle: the left column, the plane, one panel and the rail, and how they share the width."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontInfo, QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QMenu, QSplitter, QWidget

from svmgui.document.screen import NO_PAGE
from svmgui.lessons.lesson import Control, Show
from svmgui.qt.commands.actions import Command, Menu
from svmgui.qt.lessons.board import Board
from svmgui.qt.lessons.picture import PictureView
from svmgui.qt.lessons.player import LessonPlayer
from svmgui.qt.plane.canvas import Canvas
from svmgui.qt.plane.notices import Notices
from svmgui.qt.shell.panels import PanelStack
from svmgui.qt.shell.pen import Pen
from svmgui.qt.shell.rail import ColumnHandle, Rail
from svmgui.qt.shell.saved_layout import SavedLayout
from svmgui.qt.shell.sidebar import Sidebar
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import column, holder, row
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.registry import pages_of

if TYPE_CHECKING:
    from svmgui.qt.lessons.editor_column import EditorColumn

_TOOL_PAGES = {Tool.LINE: "line", Tool.PROBE: "probe"}
_PLANE_WIDTH = 400  # to leave the plane this much, the panel narrows, and then the left column folds
_AXIS_LETTERS = 4.5  # the panel narrows further, by so many font sizes, for the plane's ticks and title
_PICTURE_SHARE = 0.42
_LEAST_PANEL_WIDTH, _LEAST_PANEL_LETTERS = 360, 21.5  # in pixels and in font sizes; the larger counts


class Stage(QWidget):
    """The model on the left, the plane in the middle, and at most one panel on the right."""

    arranged = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.presenting, self._tool = False, workspace.tool_state.tool
        self._arranged_for = (NO_PAGE, False)  # the screen's `page` and `enlarged`
        self._offered = self._panels_that_apply()
        self._panel_width = SavedLayout().panel_width
        self._wants_folded: bool | None = None  # the user's choice, until the panel closes
        self.guest: QWidget | None = None  # shown in the panel's place
        self.canvas, self.panels = Canvas(workspace), PanelStack(workspace)
        self.player = LessonPlayer(workspace)
        self.board, self.picture = Board(), PictureView()  # in the plane's place, and beside it
        self.sidebar = Sidebar(workspace, self.player)
        self.notices = Notices(self.canvas)
        self.menu = QMenu(self)
        self.pen = Pen(self, workspace, (self.player.back, self.player.next))
        self.rail, self.handle = Rail(workspace, self.menu, self.pen), ColumnHandle()
        self._lay_out()
        # So that the next Ctrl+Z undoes the edit, not the typing.
        self.sidebar.controls.entered.connect(self.canvas.setFocus)
        self.rail.chosen.connect(self.toggle_panel)
        self.handle.clicked.connect(self._toggle_column)
        self.splitter.splitterMoved.connect(self._note_panel_width)
        self.panels.put_away.clicked.connect(lambda: self.open_page(NO_PAGE))
        self.panels.swap.clicked.connect(self._toggle_swap)
        for host in self.panels.hosts:
            host.page_chosen.connect(self.open_page)
        workspace.editor.screen_changed.connect(self._follow_screen)
        workspace.editor.opened.connect(self._follow_screen)
        workspace.editor.document_changed.connect(self._follow_document)
        self.player.step_changed.connect(self._follow_step)
        workspace.editor.opened.connect(self._turn_ink)
        self.pen.changed.connect(self._follow_pen)
        workspace.tool_state.changed.connect(self._follow_tool)
        workspace.display.restyled.connect(self._share_width)
        self._arrange()

    def _lay_out(self) -> None:
        self._main, self._side = column(self.canvas), column(self.picture, self.panels)
        self._side.setStretchFactor(self.picture, 1)
        self._side.setStretchFactor(self.panels, 1)
        self.canvas.setMinimumSize(200, 130)
        self._side_holder = holder(self._side)
        self.splitter = QSplitter(childrenCollapsible=False)
        self.splitter.addWidget(holder(self._main))
        self.splitter.addWidget(self._side_holder)
        self.splitter.setStretchFactor(0, 1)
        self._row = row(self.sidebar, self.handle, self.splitter, self.board, self.rail)
        self._row.setStretchFactor(self.board, 1)
        self._row.setStretchFactor(self.splitter, 1)
        self._row.setSpacing(0)
        self.setLayout(self._row)

    @property
    def parts(self) -> list[QWidget]:
        """From left to right, including those that are hidden."""
        side = self.guest or self.panels
        middle = (side, self.canvas) if self._swapped else (self.canvas, side)
        return [self.handle if self.sidebar.isHidden() else self.sidebar, *middle, self.board, self.rail]

    @property
    def saved_layout(self) -> SavedLayout:
        """A page that a lesson opened is not the user's choice."""
        session = self._workspace.editor.session
        return SavedLayout(
            (session.own_work if session.in_lesson else session).screen.page, self._panel_width
        )

    def restore(self, layout: SavedLayout) -> None:
        self._panel_width = layout.panel_width
        if self._workspace.screen.page == NO_PAGE:
            self.open_page(layout.page)

    def set_presenting(self, presenting: bool) -> None:
        self.presenting = self.canvas.marks_clicks = presenting
        self.pen.set_available(presenting)
        self._arrange()

    def set_editor(self, editor: "EditorColumn | None") -> None:
        """The lesson editor stands in the left column whenever no lesson is played. None puts it away."""
        if editor is None:
            self.canvas.setFocus()
        self._wants_folded = None
        self.sidebar.set_editor(editor)
        self._share_width()

    def panel_menu(self) -> Menu:
        panels = [
            Command(
                f"&{panel.title} panel",
                panel.tip,
                partial(self.toggle_panel, panel),
                f"Ctrl+{number}",
                enabled=partial(self._offers, panel),
            )
            for number, panel in enumerate(Panel, 1)
        ]
        swap = Command("&Swap with the plane", self.panels.swap.toolTip(), self._toggle_swap, "Ctrl+0")
        detach = Command(
            "&Float panel",
            self.panels.detach.toolTip(),
            self.panels.detach.click,
            enabled=lambda: self.open_panel is not None,
        )
        return Menu("P&anels", [*panels, None, swap, detach])

    @property
    def open_panel(self) -> Panel | None:
        panel = self.panels.host.tab
        is_open = self._workspace.screen.page != NO_PAGE and self.guest is None and self._offers(panel)
        return panel if is_open else None

    def toggle_panel(self, panel: Panel) -> None:
        """Opens it at the page that it showed last; or closes it, if it is open."""
        host = self.panels.hosts[list(Panel).index(panel)]
        self.open_page(NO_PAGE if self.open_panel is panel else host.panel.view.name)

    def open_page(self, name: str) -> None:
        """`NO_PAGE` closes the panel."""
        enlarged = self._workspace.screen.enlarged and name != NO_PAGE
        self._workspace.editor.set_screen(page=name, enlarged=enlarged)
        if self.guest:
            self.receive(None)

    def receive(self, guest: QWidget | None) -> None:
        if self.guest:
            self.guest.hide()
        self.guest = guest
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def _offers(self, panel: Panel) -> bool:
        return panel in self._offered and not self._shows_words

    @property
    def _shows_words(self) -> bool:
        step = self.player.step
        return step is not None and step.show is Show.WORDS

    def _panels_that_apply(self) -> list[Panel]:
        document = self._workspace.document
        return [panel for panel in Panel if any(view.applies(document) for view in pages_of(panel))]

    @property
    def _swapped(self) -> bool:
        return self._workspace.screen.enlarged and self.open_panel is not None

    def _toggle_swap(self) -> None:
        self._workspace.editor.set_screen(page=self.panels.page, enlarged=not self._swapped)
        self.receive(None)

    def unfold_column(self) -> None:
        """So that the model's controls can be seen."""
        if self.sidebar.editor:
            self.sidebar.editor.show_model()
        if self.sidebar.isHidden():
            self._toggle_column()

    def _toggle_column(self) -> None:
        self._wants_folded = not self.sidebar.isHidden()
        self._share_width()

    def _follow_document(self) -> None:
        if self._workspace.editor.gesture:  # asking every page is too slow for each frame of a drag
            return
        if (offered := self._panels_that_apply()) != self._offered:
            self._offered = offered
            self._arrange()

    def _follow_screen(self) -> None:
        screen = self._workspace.screen
        if self._arranged_for != (screen.page, screen.enlarged):
            swapping = screen.enlarged != self._arranged_for[1]
            self._arranged_for = (screen.page, screen.enlarged)
            focused = self.window().focusWidget()
            self.panels.show_page(screen.page)
            self.panels.swap.setChecked(screen.enlarged)
            self._arrange()
            if swapping or (focused and not focused.isVisible()):
                # A moved or hidden widget drops its focus, which would pass to a control that keys change.
                self.canvas.setFocus()

    def _follow_step(self) -> None:
        self._wants_folded = None  # each step must be read
        self._follow_screen()
        self.receive(None)
        if self._shows_words:
            self.board.setFocus()
        elif self._swapped:
            self.panels.host.panel.page.take_focus()
        else:
            self.canvas.setFocus()
        self._turn_ink()

    def _turn_ink(self) -> None:
        """Each document and each step has ink of its own, and so has a lesson's ending."""
        played = self.player.lesson_session
        self.pen.turn_to(played if played and played.ended else self._workspace.editor.session)

    def _follow_pen(self) -> None:
        if not self.pen.is_on and self.window().focusWidget() is self.pen:
            self.canvas.setFocus()

    def _follow_tool(self) -> None:
        before, self._tool = self._tool, self._workspace.tool_state.tool
        if self._tool is not before and self._tool in _TOOL_PAGES:
            self.open_page(_TOOL_PAGES[self._tool])

    def _arrange(self) -> None:
        step, panel = self.player.step, self.open_panel
        main, side = (self.panels, self.canvas) if self._swapped else (self.canvas, self.panels)
        _put(main, self._main)
        _put(side, self._side)
        self._set_shown(self.panels, panel is not None)
        self.canvas.show()
        if self.guest:
            _put(self.guest, self._side)
            self.guest.show()
        on_board = self._shows_words and not self.guest
        self.board.show_step(step if on_board else None)
        self.splitter.setVisible(not on_board)
        self.picture.show_picture(step.picture if step and not (on_board or self.guest) else b"")
        self._side_holder.setVisible(
            panel is not None or self.guest is not None or not self.picture.isHidden()
        )
        self.panels.detach.setVisible(not self.presenting)
        self.rail.follow(list(filter(self._offers, Panel)), panel, self.presenting)
        self.sidebar.controls.allow(step.controls if step else frozenset(Control))
        self.sidebar.set_lesson(self.player if step else None)
        self.sidebar.show_model(not on_board)
        self._share_width()
        self.arranged.emit()

    def _set_shown(self, part: QWidget, shown: bool) -> None:
        """The focus of a part that goes is given to the plane, where arrow keys change no setting."""
        if not shown and (focused := self.window().focusWidget()) and part.isAncestorOf(focused):
            self.canvas.setFocus()
        part.setVisible(shown)

    @property
    def _font_scale(self) -> float:
        return self.fontInfo().pixelSize() / QFontInfo(QApplication.font()).pixelSize()

    def _note_panel_width(self) -> None:
        if not self._swapped:
            self._panel_width = round(self._side_holder.width() / self._font_scale)

    def _share_width(self) -> None:
        """A lesson's column folds only on request, since it says what to do; the rail gives way instead."""
        with_side, in_lesson = not self._side_holder.isHidden(), self.player.step is not None
        letter = self.fontInfo().pixelSize()
        least = max(_LEAST_PANEL_WIDTH, round(_LEAST_PANEL_LETTERS * letter))
        others = self.sidebar.minimumWidth() + self.rail.sizeHint().width() + self.splitter.handleWidth()
        spare, usual = self.width() - others - _PLANE_WIDTH, round(self._panel_width * self._font_scale)
        narrow = spare < (least if with_side else 0)
        foldable = narrow or self._swapped
        if not foldable:
            self._wants_folded = None
        crowded = narrow or (self._swapped and spare < usual)  # a swap is meant to enlarge the panel
        stays = in_lesson or self.sidebar.editor is not None
        folded = crowded and not stays if self._wants_folded is None else self._wants_folded
        self._set_shown(self.sidebar, not folded)
        self._set_shown(self.handle, foldable)
        self._set_shown(self.rail, self.presenting or not (narrow and in_lesson))
        self.handle.follow(folded, stays)
        self._row.activate()
        self.pen.resize(self.rail.x(), self.height())
        room = self.splitter.width() - self.splitter.handleWidth()
        if self._swapped:
            side = min(_PLANE_WIDTH, max(room - least, room // 3)) if narrow else _PLANE_WIDTH
        else:
            side = max(min(usual, room - _PLANE_WIDTH - round(_AXIS_LETTERS * letter)), least)
        if self.open_panel is None and not self.guest:  # a picture takes less room than the plane
            side = min(side, round(_PICTURE_SHARE * room))
        self.splitter.setSizes([max(room - side, 1), side])


def _put(widget: QWidget, place: QBoxLayout) -> None:
    if place.indexOf(widget) < 0:
        place.addWidget(widget, 1)
