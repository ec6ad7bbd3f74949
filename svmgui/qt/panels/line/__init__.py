"""Work by hand: your line, your multipliers, a probe, and SMO step by step."""

from svmgui.lessons.lesson import Page
from svmgui.qt.panels.base import Panel
from svmgui.qt.panels.line.multipliers import MultipliersPage
from svmgui.qt.panels.line.probe import ProbePage
from svmgui.qt.panels.line.smo import SmoPage
from svmgui.qt.panels.line.your_line import LinePage, can_be_typed
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import column
from svmgui.scene.views.mathematics.markup import letter_of

_PAGES = {
    Page.LINE: ("Your line", "Draw or type a line, and run the perceptron"),
    Page.ALPHA: ("Your α", "Type multipliers, and see which KKT condition fails where"),
    Page.PROBE: ("Probe", "f at any place, term by term"),
    Page.SMO: ("SMO", "Watch the dual being solved, two multipliers at a time"),
}


class LinePanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.line, self.alpha, self.probe = (
            LinePage(workspace),
            MultipliersPage(workspace),
            ProbePage(workspace),
        )
        self.smo = SmoPage(workspace, lambda: self.alpha.yours)
        self._bodies = dict(zip(_PAGES, (self.line, self.alpha, self.probe, self.smo), strict=True))
        self.setLayout(column(self.page_buttons(_PAGES), *self._bodies.values(), margin=4))
        self.alpha.continued.connect(self._continue_with_smo)
        self.refresh()

    def refresh(self) -> None:
        document = self.workspace.solution.document
        self.offer_pages([page for page in _PAGES if page is not Page.LINE or can_be_typed(document)])
        self.pages.button(list(_PAGES).index(Page.ALPHA)).setText(f"Your {letter_of(document.task)}")
        for page, body in sorted(self._bodies.items(), key=lambda item: item[0] is self.page):
            body.setVisible(page is self.page)  # the others go first, so that two never share the room

    def _continue_with_smo(self) -> None:
        self.smo.start_from_yours()
        self.show_page(Page.SMO)
