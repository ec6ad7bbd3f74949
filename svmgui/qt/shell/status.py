"""The status bar: how to use the tool in hand, and passing messages."""

from PySide6.QtWidgets import QStatusBar

from svmgui.lessons.lesson import Show
from svmgui.qt.plane.hints import hint
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel

_MESSAGE_MS = 8_000


class StatusBar(QStatusBar):
    """The bar under the window. It is no taller than its text."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(sizeGripEnabled=False)
        self._workspace = workspace
        self.hint = FittingLabel(0.9)
        self.setContentsMargins(10, 0, 6, 0)
        self.addWidget(self.hint, 1)
        self.setFixedHeight(self.fontMetrics().height() + 4)
        # Qt makes room for a message only while the bar is visible, which it is not while presenting.
        self.messageChanged.connect(lambda text: self.hint.setHidden(bool(text)))
        workspace.told.connect(lambda text: self.showMessage(text, _MESSAGE_MS))
        workspace.editor.starting.connect(self.clearMessage)  # it was about the document as it was
        workspace.state_changed.connect(self._show_hint)
        workspace.fitter.solved.connect(self._show_hint)

    def _show_hint(self) -> None:
        step = self._workspace.editor.session.step
        self.hint.setText("" if step and step.show is Show.WORDS else hint(self._workspace))
