"""The main window: it puts the parts together, and remembers how it was left."""

import math
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QByteArray, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMenu, QMessageBox

from svmgui.document import datasets
from svmgui.qt.commands.actions import Actions, Command, Entries, Menu, Toolbar
from svmgui.qt.commands.data_menu import data_menu
from svmgui.qt.commands.edit_menu import edit_menu
from svmgui.qt.commands.editing import Editing
from svmgui.qt.commands.file_menu import file_menu
from svmgui.qt.commands.lesson_menu import lesson_menu
from svmgui.qt.commands.view_menu import view_menu
from svmgui.qt.lessons.teaching import Teaching
from svmgui.qt.shell.chips import ClassChips
from svmgui.qt.shell.focus import focus_next_part
from svmgui.qt.shell.saved_layout import SavedLayout
from svmgui.qt.shell.search.button import SearchButton, search_command
from svmgui.qt.shell.stage import Stage
from svmgui.qt.shell.status import StatusBar
from svmgui.qt.shell.welcome import Welcome
from svmgui.qt.state.session import Session
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.storage.autosave import Autosave
from svmgui.qt.storage.file_actions import FileActions
from svmgui.qt.widgets import appearance, dialogs
from svmgui.scene.drawing.theme import PRESENTATION_SCALE, THEMES
from svmgui.version import VERSION

if TYPE_CHECKING:
    from svmgui.qt.shell.gallery import Gallery
    from svmgui.qt.shell.manual import Manual, Section
    from svmgui.qt.shell.search.box import SearchBox

_FRAME = QSize(4, 32)  # room for the title bar, which is not known before the window is shown
_MIN_SIZE = QSize(720, 480)
_SECOND_PRESS_SECONDS = 1.5  # an Escape this soon after one that did something is a slip
_PRESENTATION_TEXT_PIXELS = 19
_PRESENTATION_HEIGHT = 768  # taller screens get proportionally larger marks and type


class Window(QMainWindow):
    """One main window, with its own document."""

    closed = Signal()
    opened: ClassVar[list["Window"]] = []

    def __init__(self, session: Session | None = None, asks_on_close: bool = True) -> None:
        super().__init__()
        self._asks_on_close, self._cancelled_at = asks_on_close, -math.inf
        self._state_before_presenting = Qt.WindowState.WindowNoState
        self.theme_name = dialogs.preference("theme", appearance.SYSTEM, THEMES)
        appearance.apply_palette(appearance.theme_named(self.theme_name))
        self.workspace = workspace = Workspace(session or Session.of(datasets.first_example(), "Example"))
        self.stage = Stage(workspace)
        self.teaching = Teaching(self, self.stage.player)
        self.file_actions = FileActions(self, workspace, self.teaching)
        self.autosave = Autosave(workspace, self.teaching.unsaved)
        self.teaching.changed.connect(self.autosave.schedule)
        self.teaching.editing.connect(self.stage.set_editor)
        self.status = StatusBar(workspace)
        self.chips = ClassChips(workspace)
        self.search_button = SearchButton(self.show_search)
        widgets = {Toolbar.CLASSES: self.chips, Toolbar.SEARCH: self.search_button}
        self.commands = Actions(self, self._menus(), widgets)
        self._menu_keys = [self._menu_key(menu) for menu in self.commands.menus]
        self.stage.menu.addAction("Stop presenting", lambda: self.set_presenting(False))
        for keys, step in (("F6", 1), ("Shift+F6", -1)):
            QShortcut(QKeySequence(keys), self).activated.connect(partial(self._focus_next_part, step))
        self.setCentralWidget(self.stage)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.setMinimumSize(_MIN_SIZE)  # stated, so that no content can make the window grow
        workspace.state_changed.connect(self._follow)
        self.stage.arranged.connect(self.commands.follow)
        self.stage.pen.changed.connect(self.commands.follow)
        QApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        QApplication.styleHints().accessibility().contrastPreferenceChanged.connect(self._restyle)
        self._restore_layout()
        self._restyle()
        workspace.editor.open(workspace.editor.session)
        self.welcome = None if session else Welcome(workspace, self.teaching.start)
        if self.welcome:
            self.stage.sidebar.add_card(self.welcome)
        self.opened.append(self)

    def _menus(self) -> list[Menu]:
        workspace, editing = self.workspace, Editing(self, self.workspace)
        gallery = Command(
            "&Data sets",
            "Show the ready-made data as thumbnails",
            self._toggle_gallery,
            "Ctrl+D",
            "data",
            checked=lambda: self.stage.guest is not None,
            toolbar=Toolbar.DATA,
            keywords=("examples", "datasets", "gallery"),
        )
        help_entries = [
            search_command(self.show_search),
            Command("&Manual", "Show the manual", self.show_manual, "F1", keywords=("help", "documentation")),
            Command(
                "&Log",
                "Show the errors that were recorded",
                self.show_log,
                keywords=("crash", "bug", "report a problem"),
            ),
            Command("&About", "The version, the licence and the data's credit", self.show_about),
        ]
        return [
            file_menu(self, workspace, self.file_actions, self.quit),
            edit_menu(workspace, editing, self.escape),
            data_menu(workspace, editing, gallery),
            view_menu(workspace, self.stage.canvas, self._arrangement()),
            lesson_menu(self.teaching),
            Menu("&Help", help_entries),
        ]

    def _menu_key(self, menu: QMenu) -> QShortcut:
        """Puts the menu under the stage's button too. Its key opens it there while the menu bar is hidden."""
        self.stage.menu.addMenu(menu)
        key = QShortcut(QKeySequence.mnemonic(menu.title()), self)
        key.setEnabled(False)
        key.activated.connect(lambda: menu.popup(self.stage.mapToGlobal(QPoint(8, 8))))
        return key

    def _arrangement(self) -> Entries:
        def theme(name: str, title: str) -> Command:
            run = partial(self.set_theme, name)
            return Command(
                f"&{title}",
                "Change the colours",
                run,
                checked=lambda: self.theme_name == name,
                keywords=(f"{title} theme", f"{title} mode", "colors"),
            )

        def toggle_presenting() -> None:
            self.set_presenting(not self.stage.presenting)

        themes = {appearance.SYSTEM: "System"} | {name: each.title for name, each in THEMES.items()}
        return [
            self.stage.panel_menu(),
            Menu("&Theme", [theme(*item) for item in themes.items()]),
            Command(
                "&Present",
                "Start or stop presenting",
                toggle_presenting,
                "F5",
                "present",
                toolbar=Toolbar.PRESENT,
                keywords=("full screen", "presentation", "projector"),
            ),
            *self.stage.pen.commands(),
        ]

    @cached_property
    def gallery(self) -> "Gallery":
        from svmgui.qt.shell.gallery import Gallery

        gallery = Gallery(self.workspace, self.file_actions.show_data)
        gallery.finished.connect(self._toggle_gallery)
        return gallery

    def _toggle_gallery(self) -> None:
        self.stage.canvas.setFocus()  # first, or hiding the thumbnails would pass the focus on like Tab
        self.stage.receive(None if self.stage.guest else self.gallery)
        if self.stage.guest:
            self.gallery.list.setFocus()

    def _follow(self) -> None:
        session = self.workspace.editor.session
        self.setWindowTitle(f"{session.name.replace('[*]', '[*][*]')}[*] – svmgui")
        self.setWindowModified(session.modified)
        self.commands.follow()

    def _restore_layout(self) -> None:
        if not self.restoreGeometry(dialogs.preference("geometry", QByteArray())):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1280, 800)))
        self.stage.restore(SavedLayout.read())

    def _remember_layout(self) -> None:
        dialogs.preferences().setValue("geometry", self.saveGeometry())
        self.stage.saved_layout.write()

    def _focus_next_part(self, step: int) -> None:
        focus_next_part([self.commands.toolbar, *self.stage.parts], step)

    def set_theme(self, name: str) -> None:
        self.theme_name = name
        dialogs.preferences().setValue("theme", name)
        self._restyle()

    def _restyle(self) -> None:
        theme, font = appearance.theme_named(self.theme_name), QApplication.font()
        if self.stage.presenting:
            growth = max(self.screen().size().height() / _PRESENTATION_HEIGHT, 1.0)
            theme = replace(theme, scale=PRESENTATION_SCALE * growth)
            font.setPixelSize(round(_PRESENTATION_TEXT_PIXELS * growth))
        appearance.apply_palette(theme)
        self.setFont(font)
        appearance.share_font(self)
        self.commands.restyle(theme)
        self.commands.follow()
        self.workspace.display.set_theme(theme)

    def set_presenting(self, presenting: bool) -> None:
        if presenting == self.stage.presenting:
            return
        if presenting:
            self._remember_layout()
            self._state_before_presenting = self.windowState()
        for bar in (self.menuBar(), self.commands.toolbar, self.status):
            bar.setVisible(not presenting)
        for key in self._menu_keys:
            key.setEnabled(presenting)
        self.setWindowState(Qt.WindowState.WindowFullScreen if presenting else self._state_before_presenting)
        self.stage.set_presenting(presenting)
        if self.welcome:
            self.welcome.hide()
        self._restyle()
        self.stage.canvas.setFocus()

    def escape(self) -> None:
        if self._cancel_something():
            self._cancelled_at = monotonic()
        elif monotonic() - self._cancelled_at > _SECOND_PRESS_SECONDS:
            self.set_presenting(False)

    def _cancel_something(self) -> bool:
        workspace, canvas = self.workspace, self.stage.canvas
        if canvas.cancel_drag():
            return True
        if self.stage.pen.is_on:
            self.stage.pen.toggle()
        elif workspace.editor.gesture:
            workspace.editor.end_gesture(keep=False)
        elif self.stage.notices.warning.isVisible():
            self.stage.notices.warning.hide()
        elif len(workspace.selection.points):
            workspace.selection.select([])
        elif canvas.keyboard.cursor is not None:
            canvas.keyboard.cursor = None
            canvas.repaint_plot()
        elif self.stage.guest:
            self._toggle_gallery()
        else:
            return False
        return True

    @cached_property
    def manual(self) -> "Manual":
        from svmgui.qt.shell.manual import Manual

        return Manual(self, self.commands.values())

    def show_manual(self) -> None:
        self.manual.show()
        self.manual.raise_()

    def _show_section(self, section: "Section") -> None:
        self.show_manual()
        self.manual.show_section(section)

    @cached_property
    def search(self) -> "SearchBox":
        from svmgui.qt.shell.search import controls, entries
        from svmgui.qt.shell.search.box import SearchBox

        findable = chain(
            entries.pages(self.stage, self.workspace),
            controls.model_controls(self.stage, self.workspace),
            entries.commands(self.commands),
            entries.data_sets(self.file_actions.show_data),
            entries.lessons(self.teaching.start),
            entries.manual_sections(self.commands.values(), self._show_section),
        )
        return SearchBox(self, entries.Catalogue(findable))

    def show_search(self) -> None:
        self.search.open()

    def show_log(self) -> None:
        from svmgui.qt.shell.log_dialog import LogDialog

        dialogs.run(LogDialog(self))

    def show_about(self) -> None:
        credits = dict.fromkeys(datasets.real_data(name).credit + "." for name in datasets.REAL_DATA)
        title = f"svmgui {VERSION}, an explorer for support vector machines."
        text = "\n\n".join([title, "Free software under the GPL, version 3 or later.", *credits])
        dialogs.ask(self, text, ["OK"], QMessageBox.Icon.Information)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        # Later, since a dialog now would block the program that the file came from.
        QTimer.singleShot(0, self, lambda: self.file_actions.open_dropped(paths))

    def quit(self) -> None:
        all(window.close() for window in self.opened.copy())  # stops at the first Cancel

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.teaching.may_discard() or (self._asks_on_close and not self.file_actions.may_discard()):
            event.ignore()
            return
        if not self.stage.presenting:
            self._remember_layout()
        self.hide()
        self.stage.player.leave()
        for host in self.stage.panels.hosts:
            host.dock()
        for dialog in self.findChildren(QDialog):
            dialog.hide()
        self.workspace.fitter.worker.cancel()
        self.autosave.close()
        if self in self.opened:
            self.opened.remove(self)
        self.closed.emit()
