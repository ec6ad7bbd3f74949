"""The page of the probe."""

import numpy as np

from svmgui.document.screen import shown_columns
from svmgui.errors import UserError
from svmgui.qt.panels.by_hand.controls import NumbersField, small_button
from svmgui.qt.panels.page import Page
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import holder, plain_label, row
from svmgui.scene.views.by_hand.probe import ProbeText, probed_input
from svmgui.scene.views.mathematics.markup import escaped
from svmgui.scene.views.view import Content, Scene, View
from svmgui.svm.kernels.protocol import Reads


class ProbePage(Page[ProbeText]):
    """f term by term, under a field for the probe's place or text."""

    def __init__(self, workspace: Workspace, view: View[ProbeText]) -> None:
        super().__init__(workspace, view)
        self.place = NumbersField("x", "The probe's place. It adds no point")
        self.pin = small_button(
            "Pick", "Then click a place on the plane", lambda: workspace.tool_state.set(tool=Tool.PROBE)
        )
        self.clear = small_button("Clear", "Remove the probe", self._clear)
        self._typing = holder(row(plain_label("x"), self.place, self.pin, self.clear))
        self.header.addWidget(self._typing)
        self._mistake = ""
        self.place.editingFinished.connect(self._type)
        workspace.selection.probed.connect(self._drop_typing)
        workspace.editor.opening.connect(self._drop_typing)

    def show_controls(self) -> None:
        document, screen = self.workspace.document, self.workspace.screen
        self._typing.setVisible(document.reads is not Reads.MATRIX)
        self.pin.setVisible(shown_columns(document, screen) is not None)
        self.clear.setEnabled(screen.probe is not None or bool(self._mistake))
        if document.reads is Reads.NUMBERS:
            x = probed_input(document, screen)
            self.place.show_numbers([] if x is None else x.tolist())
        elif isinstance(screen.probe, str) and not (self.place.isModified() or self.place.text()):
            self.place.setText(screen.probe)

    def content(self, result: ProbeText, scene: Scene) -> Content:
        return Content(escaped(self._mistake)) if self._mistake else super().content(result, scene)

    def _type(self) -> None:
        document, text = self.workspace.document, self.place.text()
        if not self.place.isModified():
            return
        self._mistake = ""
        try:
            if not text.strip():
                self._clear()
            elif document.reads is Reads.TEXTS:
                self.workspace.selection.set_probe(np.array(text, object))
            else:
                self.workspace.selection.set_probe(np.array(self.place.numbers(len(document.input_columns))))
        except UserError as mistake:
            self._mistake = f"{mistake}."
            self.redraw()

    def _drop_typing(self) -> None:
        """The probe has changed, so the field is to show it again."""
        self._mistake = ""
        self.place.setModified(False)
        if not isinstance(self.workspace.screen.probe, tuple):
            self.place.reset()

    def _clear(self) -> None:
        self.workspace.selection.set_probe(None)
        self._drop_typing()
