"""The controls of the pages of mathematics."""

from PySide6.QtCore import QUrl

from svmgui.qt.panels.learner_boxes import LearnerBoxes
from svmgui.qt.panels.page import Page
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import check_box
from svmgui.scene.views.mathematics.loss import LOSS_LEARNERS
from svmgui.scene.views.mathematics.notations import NOTATIONS_LINK
from svmgui.scene.views.view import View


class PrimalPage(Page[str]):
    """The primal, under which a click folds or unfolds the other notations."""

    def __init__(self, workspace: Workspace, view: View[str]) -> None:
        super().__init__(workspace, view)
        self.text.anchorClicked.connect(self._unfold)

    def _unfold(self, link: QUrl) -> None:
        if link == QUrl(NOTATIONS_LINK):
            self.workspace.editor.set_screen(notations=not self.workspace.screen.notations)


class DerivationPage(Page[str]):
    """The derivation, in which a click on a step's title folds or unfolds it."""

    def __init__(self, workspace: Workspace, view: View[str]) -> None:
        super().__init__(workspace, view)
        self.text.anchorClicked.connect(self._unfold)

    def _unfold(self, link: QUrl) -> None:
        if link.scheme() == "step":
            unfolded = set(self.workspace.screen.unfolded) ^ {int(link.path())}
            self.workspace.editor.set_screen(unfolded=tuple(sorted(unfolded)))


class QPPage(Page[str]):
    """The matrices, with a choice between the primal's and the dual's."""

    def __init__(self, workspace: Workspace, view: View[str]) -> None:
        super().__init__(workspace, view)
        self.dual = check_box(
            "The dual's matrices",
            "Show the dual in standard form",
            lambda on: workspace.editor.set_screen(dual_matrices=on),
        )
        self.header.addWidget(self.dual)

    def show_controls(self) -> None:
        self.dual.setChecked(self.workspace.screen.dual_matrices)
        self.dual.setVisible(self.result is not None and self.workspace.document.settings.linear)


class LossPage(Page[str]):
    """The losses, with a box for each learner that has another loss."""

    def __init__(self, workspace: Workspace, view: View[str]) -> None:
        super().__init__(workspace, view)
        self.learners = LearnerBoxes(workspace, LOSS_LEARNERS)
        self.header.addWidget(self.learners)
        self.plot.pressed.connect(self.select_at)

    def show_controls(self) -> None:
        self.learners.show_screen()
