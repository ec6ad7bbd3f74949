"""The status bar: how to use the tool in hand, and the certificate."""

from PySide6.QtWidgets import QStatusBar

from svmgui.qt.plane.hints import hint
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel, plain_label
from svmgui.scene.text.results import certificate_text

_MESSAGE_MS = 8_000


class StatusBar(QStatusBar):
    """The bar under the window, with the tool's hint and the fit's certificate."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(sizeGripEnabled=False)
        self._workspace = workspace
        self.hint, self.certificate = FittingLabel(), plain_label()
        self.setContentsMargins(6, 0, 6, 0)
        self.addWidget(self.hint, 1)
        self.addPermanentWidget(self.certificate)
        workspace.told.connect(lambda text: self.showMessage(text, _MESSAGE_MS))
        workspace.editor.starting.connect(self.clearMessage)  # it was about the document as it was
        workspace.state_changed.connect(self._show_hint)
        workspace.fitter.solved.connect(self._show_hint)
        workspace.fitter.solved.connect(self._show_certificate)

    def _show_hint(self) -> None:
        self.hint.setText(hint(self._workspace))

    def _show_certificate(self) -> None:
        workspace, fitter = self._workspace, self._workspace.fitter
        if fitter.busy:
            text = "Solving…"
        elif not workspace.revealed:  # even "Not separable" would give an answer away
            text = "The solution is hidden"
        else:
            text = certificate_text(workspace.solution) if fitter.figure else ""
        self.certificate.setText(text)
