"""The features' weights, and for texts, where they count in one text."""

import numpy as np

from svmgui.qt.panels.marked_text import MarkedText
from svmgui.qt.panels.page import Page
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.views.space.weights import Weights
from svmgui.scene.views.view import View


class WeightsPage(Page[Weights]):
    """The weights as bars. If the points are texts, the one that is pointed at stands below them."""

    def __init__(self, workspace: Workspace, view: View[Weights]) -> None:
        super().__init__(workspace, view)
        self.marked_text = MarkedText()
        self.body.insertWidget(self.body.indexOf(self.caption), self.marked_text)

    def show_selection(self) -> None:
        solution = self.result.solution if self.result else None
        has_texts = solution is not None and solution.document.texts is not None
        self.marked_text.setVisible(has_texts)
        if solution and has_texts:
            selection = self.workspace.selection
            candidates = (*selection.hover, *selection.points[:1], np.argmax(solution.values))
            point = next(int(at) for at in candidates if at < len(solution.document))
            self.marked_text.show_point(solution, point, self.workspace.theme)
