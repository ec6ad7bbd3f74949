"""The optimization problem, typeset, with its live numbers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QUrl

from svmgui.lessons.lesson import Page
from svmgui.qt.panels.base import Panel
from svmgui.qt.panels.math.loss import LossPage
from svmgui.qt.panels.writing import SOLVING, hidden_text, linked_text, writer_of
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import check_box, column
from svmgui.scene.views.mathematics.derivation import derivation_page
from svmgui.scene.views.mathematics.markup import Writer
from svmgui.scene.views.mathematics.matrices import matrices_page
from svmgui.scene.views.mathematics.pages import dual_page, kkt_page, primal_page

_PAGES = {
    Page.PRIMAL: ("Primal", "The primal problem"),
    Page.DERIVATION: ("Derive", "From the Lagrangian to the dual, step by step"),
    Page.DUAL: ("Dual", "The dual problem, and w as a sum over the support vectors"),
    Page.KKT: ("KKT", "The conditions that prove this is the optimum"),
    Page.QP: ("QP", "The matrices that a QP solver takes"),
    Page.LOSS: ("Loss", "The points on the hinge, and on other losses"),
}


class MathPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.text, self.loss = linked_text("Mathematics", workspace), LossPage(workspace)
        self.dual = check_box(
            "The dual's matrices", "Show the dual in standard form", lambda _: self.refresh()
        )
        self.setLayout(column(self.page_buttons(_PAGES), self.dual, self.text, self.loss, margin=4))
        self.dual.hide()
        self.loss.hide()
        self._unfolded = {1}
        self.text.anchorClicked.connect(self._unfold)
        self.pages.idToggled.connect(lambda: self.text.verticalScrollBar().setValue(0))

    def refresh(self) -> None:
        workspace, page = self.workspace, self.page or Page.PRIMAL
        linear = workspace.solution.document.settings.linear  # a kernel's primal has no finite matrices
        self.dual.setVisible(page is Page.QP and linear and workspace.revealed)
        self.text.setVisible(page is not Page.LOSS)
        self.loss.setVisible(page is Page.LOSS)
        writers: dict[Page, Callable[[Writer], str]] = {
            Page.PRIMAL: primal_page,
            Page.DERIVATION: partial(derivation_page, unfolded=self._unfolded),
            Page.DUAL: dual_page,
            Page.KKT: kkt_page,
            Page.QP: partial(matrices_page, dual=self.dual.isChecked() or not linear),
        }
        if not workspace.revealed or workspace.fitter.busy:
            self.text.show_text(SOLVING if workspace.revealed else hidden_text(workspace))
        elif page in writers:
            self.text.show_text(writers[page](writer_of(workspace)))

    def follow_selection(self) -> None:
        if self.page in (Page.DUAL, Page.DERIVATION):
            self.refresh()

    def _unfold(self, link: QUrl) -> None:
        if link.scheme() == "step":
            self._unfolded ^= {int(link.path())}
            self.refresh()
