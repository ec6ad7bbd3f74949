"""f at the probe, or at the selected point, term by term."""

import numpy as np

from svmgui.document.screen import shown_columns
from svmgui.qt.panels.base import Panel
from svmgui.qt.panels.by_hand.controls import NumbersField, small_button
from svmgui.qt.panels.writing import SOLVING, linked_text, writer_of
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import column, holder, plain_label, row
from svmgui.scene.text.results import point_title
from svmgui.scene.views.by_hand.probe import probe_page
from svmgui.scene.views.mathematics.markup import escaped, line
from svmgui.svm.kernels.protocol import Reads

_HINTS = {
    Reads.NUMBERS: "Type a place, or select a point, to see f there term by term.",
    Reads.TEXTS: "Type a text, or select a point, to see its f term by term.",
    Reads.MATRIX: "Select a point to see its f term by term.",
}


class ProbePage(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.place = NumbersField("x", "The probe's place. It adds no point")
        self.pin = small_button(
            "Pin", "Click on the plane to pin the probe", lambda: workspace.tool_state.set(tool=Tool.PROBE)
        )
        self.clear = small_button("Clear", "Remove the probe", self._clear)
        self.text = linked_text("f term by term", workspace)
        self._typing = holder(row(plain_label("x"), self.place, self.pin, self.clear))
        self.setLayout(column(self._typing, self.text))
        self._mistake = ""
        self.place.editingFinished.connect(self._type)
        workspace.selection.probed.connect(self._follow_probe)

    def refresh(self) -> None:
        workspace, document = self.workspace, self.workspace.solution.document
        x, selection, title = workspace.selection.probe, workspace.selection.points, ""
        self._typing.setVisible(document.reads is not Reads.MATRIX)
        self.pin.setVisible(shown_columns(document, workspace.screen) is not None)
        self.clear.setEnabled(x is not None or bool(self._mistake))
        if x is None and len(selection) == 1 and selection[0] < len(document):
            x, title = document.inputs[selection[0], ...], line(escaped(point_title(document, selection[0])))
        if document.reads is Reads.NUMBERS:
            self.place.show_numbers([] if x is None else x.tolist())
        if self._mistake or x is None:
            self.text.show_text(escaped(self._mistake or _HINTS[document.reads]))
        elif workspace.fitter.busy or x.shape != document.inputs.shape[1:]:
            self.text.show_text(SOLVING)
        else:
            self.text.show_text(title + probe_page(writer_of(workspace), x, workspace.revealed))

    def follow_selection(self) -> None:
        self.refresh()

    def _type(self) -> None:
        document, text = self.workspace.document, self.place.text()
        if not self.place.isModified():
            return
        try:
            if not text.strip():
                self._clear()
            elif document.reads is Reads.TEXTS:
                self.workspace.selection.set_probe(np.array(text, object))
            else:
                self.workspace.selection.set_probe(np.array(self.place.numbers(len(document.input_columns))))
        except ValueError as mistake:
            self._mistake = f"{mistake}."
            self.refresh()

    def _follow_probe(self) -> None:
        self._mistake = ""
        self.place.setModified(False)
        if self.workspace.selection.probe is None:
            self.place.reset()
        self.schedule()

    def _clear(self) -> None:
        self.workspace.selection.set_probe(None)
        self._follow_probe()
