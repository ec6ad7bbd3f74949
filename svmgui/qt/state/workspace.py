"""The parts of a window's state, put together. Widgets read and change them, and never each other."""

from PySide6.QtCore import QObject, Signal

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.document.solution import Solution
from svmgui.qt.state.display import Display
from svmgui.qt.state.editor import Editor
from svmgui.qt.state.fitter import Fitter
from svmgui.qt.state.selection import Selection
from svmgui.qt.state.session import Session
from svmgui.qt.state.tool_state import ToolState
from svmgui.qt.state.views import Views
from svmgui.scene.drawing.theme import Theme


class Workspace(QObject):
    """All the state of one window."""

    state_changed = Signal()  # anything that menus or the title show
    plane_wanted = Signal()  # a command began work that the arrow keys go on with
    told = Signal(str)  # for the status bar
    warned = Signal(str)  # must not be missed; an empty one takes the last away

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.editor, self.tool_state = Editor(session), ToolState()
        self.selection, self.display = Selection(self.editor), Display(self.editor)
        self.fitter = Fitter(self.editor, self.display)
        self.views = Views(self.editor, self.selection, self.display, self.fitter)
        self.fitter.failed.connect(self.warned)
        for signal in (
            self.editor.settled,
            self.editor.screen_changed,
            self.tool_state.changed,
            self.selection.selected,
        ):
            signal.connect(self.state_changed)

    @property
    def document(self) -> Document:
        return self.editor.document

    @property
    def screen(self) -> Screen:
        return self.editor.screen

    @property
    def solution(self) -> Solution:
        return self.fitter.solution

    @property
    def theme(self) -> Theme:
        return self.display.theme

    @property
    def revealed(self) -> bool:
        return self.screen.revealed
