"""The optimization problem, typeset, with its live numbers."""

from PySide6.QtCore import QUrl

from svmgui.lessons.lesson import Page
from svmgui.qt.panels.base import Panel
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import check_box, column
from svmgui.qt.widgets.rich_text import RichText
from svmgui.scene.views.mathematics.pages import Pages

_PAGES = {
    Page.PRIMAL: ("Primal", "The primal problem and its Lagrangian"),
    Page.DUAL: ("Dual", "The dual problem, and w as a sum over the support vectors"),
    Page.KKT: ("KKT", "The conditions that prove this is the optimum"),
    Page.QP: ("QP", "The matrices that a QP solver takes"),
}


def _point(link: QUrl) -> int | None:
    return int(link.path()) if link.scheme() == "point" else None


class MathPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.text = RichText("Mathematics")
        self.dual = check_box(
            "The dual's matrices", "Show the dual in standard form", lambda _: self.refresh()
        )
        self.setLayout(column(self.page_buttons(_PAGES), self.dual, self.text, margin=4))
        self.dual.hide()
        self.text.highlighted.connect(lambda link: workspace.pointing.point_at(_point(link)))
        self.text.anchorClicked.connect(lambda link: workspace.pointing.select([_point(link) or 0]))
        self.pages.idToggled.connect(lambda: self.text.verticalScrollBar().setValue(0))

    def refresh(self) -> None:
        workspace = self.workspace
        pages = Pages(
            workspace.solution,
            workspace.theme,
            [*workspace.pointing.hover, *workspace.pointing.selection[:50].tolist()],
        )
        linear = workspace.solution.document.settings.linear  # a kernel's primal has no finite matrices
        self.dual.setVisible(self.page is Page.QP and linear)
        page = (
            pages.primal,
            pages.dual,
            pages.kkt,
            lambda: pages.standard_form(self.dual.isChecked() or not linear),
        )
        if workspace.fitter.busy or not workspace.revealed:
            self.text.show_text(
                "Solving…" if workspace.fitter.busy else "The solution is hidden. Press H to reveal it."
            )
        else:
            self.text.show_text(page[self.pages.checkedId()]())

    def follow_pointing(self) -> None:
        if self.page is Page.DUAL:
            self.refresh()
