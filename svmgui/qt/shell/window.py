"""The main window: it puts the parts together, and remembers how it was left."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMenu, QMessageBox

import svmgui
from svmgui.document import datasets
from svmgui.lessons.lesson import Page
from svmgui.qt.commands import menus
from svmgui.qt.commands.actions import Actions
from svmgui.qt.commands.editing import Editing
from svmgui.qt.shell.stage import Stage
from svmgui.qt.shell.status import StatusBar
from svmgui.qt.state.session import Session
from svmgui.qt.state.workspace import Tool, Workspace
from svmgui.qt.storage.autosave import Autosave
from svmgui.qt.storage.filing import Filing
from svmgui.qt.widgets import appearance, dialogs
from svmgui.scene.drawing.theme import PRESENTATION_SCALE

if TYPE_CHECKING:
    from svmgui.qt.lessons.editor import LessonEditor
    from svmgui.qt.shell.manual import Manual
    from svmgui.qt.storage.exporting import Exporting

_FRAME = QSize(4, 32)  # room for the title bar, which is not known before the window is shown
_PRESENTATION_TEXT_PIXELS = 19
_PRESENTATION_HEIGHT = 768  # taller screens get proportionally larger marks and type


class Window(QMainWindow):
    closed = Signal()
    opened: ClassVar[list["Window"]] = []

    def __init__(self, session: Session | None = None, asks_on_close: bool = True) -> None:
        super().__init__()
        self._asks_on_close = asks_on_close
        self._editor: LessonEditor | None = None
        self._state_before_presenting = Qt.WindowState.WindowNoState
        self.theme_name = str(dialogs.preferences().value("theme", appearance.SYSTEM))
        appearance.apply_palette(appearance.theme_named(self.theme_name))
        self.workspace = workspace = Workspace(session or Session.of(datasets.first_example(), "Example"))
        self.filing = Filing(self, workspace, self.start_lesson)
        self.editing = Editing(self, workspace)
        self.stage = Stage(workspace)
        self.autosave = Autosave(workspace, lambda: self._editor.unsaved if self._editor else None)
        self.status = StatusBar(workspace)
        self.commands = Actions(self, menus.menus(self), menus.TOOLBAR)
        for menu in self.commands.menus:
            self.stage.menu.addMenu(menu)
        self.stage.menu.addAction("Stop presenting", lambda: self.set_presenting(False))
        self.setCentralWidget(self.stage)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        workspace.state_changed.connect(self._follow)
        QApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        QApplication.styleHints().accessibility().contrastPreferenceChanged.connect(self._restyle)
        self._restore_layout()
        self._restyle()
        workspace.open(workspace.session)
        self.opened.append(self)

    def _follow(self) -> None:
        session = self.workspace.session
        self.setWindowTitle(f"{session.name.replace('[*]', '[*][*]')}[*] – svmgui")
        self.setWindowModified(session.modified)
        self.commands.follow()

    def _restore_layout(self) -> None:
        saved = dialogs.preferences()
        geometry, splitter, tab = saved.value("geometry"), saved.value("splitter"), str(saved.value("tab"))
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1280, 800)))
        if not (isinstance(splitter, QByteArray) and self.stage.splitter.restoreState(splitter)):
            self.stage.splitter.setSizes([10_000, 1])
        self.stage.sidebar.tabs.setCurrentIndex(int(tab) if tab.isdecimal() else 0)

    def _remember_layout(self) -> None:
        saved = dialogs.preferences()
        saved.setValue("geometry", self.saveGeometry())
        saved.setValue("splitter", self.stage.splitter.saveState())
        saved.setValue("tab", self.stage.sidebar.tabs.currentIndex())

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
        for widget in (self.stage, *self.findChildren(QMenu)):
            widget.setFont(font)
        self.commands.restyle(theme)
        self.commands.follow()
        self.workspace.set_theme(theme)

    def set_presenting(self, presenting: bool) -> None:
        if presenting == self.stage.presenting:
            return
        if presenting:
            self._remember_layout()
            self._state_before_presenting = self.windowState()
        for bar in (self.menuBar(), self.commands.toolbar, self.status):
            bar.setVisible(not presenting)
        self.setWindowState(Qt.WindowState.WindowFullScreen if presenting else self._state_before_presenting)
        self.stage.set_presenting(presenting)
        self._restyle()
        self.stage.canvas.setFocus()

    def use_tool(self, tool: Tool) -> None:
        self.workspace.set_mode(tool=tool)
        if tool is Tool.LINE:
            self.stage.open_page(Page.LINE)

    def escape(self) -> None:
        workspace, canvas = self.workspace, self.stage.canvas
        if canvas.cancel_drag():
            return
        if workspace.gesture:
            workspace.end_gesture(keep=False)
        elif self.stage.notices.warning.isVisible():
            self.stage.notices.warning.hide()
        elif len(workspace.selection):
            workspace.select([])
        elif canvas.keyboard.cursor is not None:
            canvas.keyboard.cursor = None
            canvas.repaint_plot()
        else:
            self.set_presenting(False)

    @cached_property
    def exporting(self) -> "Exporting":
        from svmgui.qt.storage.exporting import Exporting

        return Exporting(self, self.workspace, self.filing)

    @cached_property
    def manual(self) -> "Manual":
        from svmgui.qt.shell.manual import Manual

        return Manual(self, self.commands.values())

    @property
    def lesson_editor(self) -> "LessonEditor":
        from svmgui.qt.lessons.editor import LessonEditor

        if self._editor is None:
            self._editor = LessonEditor(self, self.stage.current_step)
            self._editor.changed.connect(self.autosave.schedule)
            self._editor.played.connect(self.stage.player.start)
        return self._editor

    def start_lesson(self, name_or_file: str) -> None:
        from svmgui.qt.lessons.editor import read_lesson

        if lesson := read_lesson(self, name_or_file):
            self.stage.player.start(lesson)

    def choose_lesson(self) -> None:
        from svmgui.qt.lessons.editor import FILTERS

        if path := dialogs.choose_file(self, "Open a lesson", FILTERS):
            self.start_lesson(str(path))

    def show_manual(self) -> None:
        self.manual.show()
        self.manual.raise_()

    def show_about(self) -> None:
        credits = [datasets.real_data(name).credit + "." for name in datasets.REAL_DATA]
        title = f"svmgui {svmgui.__version__}, an explorer for support vector machines."
        text = "\n\n".join([title, "Free software under the GPL, version 3 or later.", *credits])
        dialogs.ask(self, text, ["OK"], QMessageBox.Icon.Information)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        # Later, since a dialog now would block the program that the file came from.
        QTimer.singleShot(0, self, lambda: self.filing.open(path))

    def quit(self) -> None:
        all(window.close() for window in self.opened.copy())  # stops at the first Cancel

    def closeEvent(self, event: QCloseEvent) -> None:
        if (self._editor and not self._editor.may_discard()) or (
            self._asks_on_close and not self.filing.may_discard()
        ):
            event.ignore()
            return
        if not self.stage.presenting:
            self._remember_layout()
        self.hide()
        self.stage.player.leave()
        for host in self.stage.sidebar.hosts:
            host.dock()
        for dialog in self.findChildren(QDialog):
            dialog.hide()
        self.workspace.worker.cancel()
        self.autosave.close()
        if self in self.opened:
            self.opened.remove(self)
        self.closed.emit()
