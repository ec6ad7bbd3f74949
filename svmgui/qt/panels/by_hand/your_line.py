"""Your line, drawn or typed, against the optimum."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QGridLayout

from svmgui.document.document import MAX_COORDINATE
from svmgui.document.screen import Layer
from svmgui.errors import UserError
from svmgui.qt.panels.by_hand.controls import NumbersField, small_button
from svmgui.qt.panels.page import Page
from svmgui.qt.plane import tools
from svmgui.qt.plane.keyboard import draw_a_line
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.view_runner import WORKING
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import (
    STRETCH,
    FittingLabel,
    button,
    check_box,
    column,
    described,
    holder,
    plain_label,
    row,
)
from svmgui.qt.widgets.scrolling import Scrolled
from svmgui.scene.text.words import number, subscript
from svmgui.scene.views.by_hand.algorithms.perceptron import PerceptronView
from svmgui.scene.views.by_hand.lines import MAX_FEATURES, MEASURES, LineReport, handles_of, your_measures
from svmgui.scene.views.view import Content, Scene, View
from svmgui.svm.arrays import Array


class LinePage(Page[LineReport]):
    """The fields for w and b, and the measures of that line and of the optimum."""

    def __init__(self, workspace: Workspace, view: View[LineReport]) -> None:
        super().__init__(workspace, view)
        tip = "Hide the boundary and its numbers, so that you can guess first"
        self.hide_solution = check_box("Hide the solution", tip, self._hide)
        self.draw = button(
            "Draw a line", "Put a line with two handles on the plane, or remove it", self._toggle
        )
        self.w = NumbersField("w", "Your line's w, such as 1, 1/2")
        self.b = NumbersField("b", "Your line's b")
        self.double = small_button("×2", "Double w and b: the same line", lambda: self._type(2))
        self.halve = small_button("÷2", "Halve w and b: the same line", lambda: self._type(0.5))
        self.equation = FittingLabel(1.1)
        self.comment = plain_label(wrap=True)
        self.cells = {name: (FittingLabel(), FittingLabel()) for name in MEASURES}
        self.perceptron = button(
            "Run the perceptron",
            "Open the page on which the perceptron finds lines",
            lambda: workspace.editor.set_screen(page=PerceptronView.name),
        )
        for field in (self.w, self.b):
            field.editingFinished.connect(self._finish_typing)
            workspace.editor.opening.connect(field.reset)
        self._mistake = ""
        workspace.editor.document_changed.connect(self._drop_mistake)
        self._lay_out_controls()

    def _lay_out_controls(self) -> None:
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.addWidget(self.equation, 0, 0)
        for at, title in enumerate(("Yours", "Optimum"), 1):
            grid.addWidget(plain_label(title, muted=True), 0, at)
        for line, (name, values) in enumerate(self.cells.items(), 1):
            for at, widget in enumerate(
                (described(plain_label(name, muted=True), name, MEASURES[name]), *values)
            ):
                grid.addWidget(widget, line, at)
        for at, share in enumerate((5, 2, 2)):
            grid.setColumnStretch(at, share)
        typing = row(plain_label("w"), self.w, plain_label("b"), self.b, self.double, self.halve)
        typing.setStretchFactor(self.w, 2)
        typing.setStretchFactor(self.b, 1)
        for each in (self.double, self.halve):
            each.setFixedWidth(each.fontMetrics().horizontalAdvance("×2") + 24)
        top = row(self.hide_solution, STRETCH, self.draw)
        body = column(top, typing, grid, self.comment, row(self.perceptron, STRETCH), STRETCH, margin=4)
        self.header.addWidget(Scrolled(holder(body)))
        self.body.setStretchFactor(self.header, 1000)

    def content(self, result: LineReport, scene: Scene) -> Content:
        return Content()  # the page's own labels show it

    def show_controls(self) -> None:
        workspace, solution = self.workspace, self.workspace.solution
        result, fresh = self.result, self.fresh_result
        score = result.score if result else None
        self.hide_solution.setChecked(not workspace.revealed)
        self.draw.setText("Remove line" if score or solution.document.line else "Draw a line")
        self.draw.setVisible(solution.is_two_sided_plane or score is not None)
        self.perceptron.setVisible(solution.is_two_sided_plane)
        count = min(len(solution.document.input_columns), MAX_FEATURES)
        self.w.setPlaceholderText(", ".join(f"w{subscript(at + 1)}" for at in range(count)))
        self.b.setPlaceholderText("0")
        current = result is not None and result.solution is solution and workspace.fitter.current
        if current and (score or not self._mistake):
            self.w.show_numbers(score.written[:-1].tolist() if score else [])
            self.b.show_numbers(score.written[-1:].tolist() if score else [])
        self.equation.setText(result.equation if result else "")
        for each in (self.double, self.halve):
            each.setEnabled(score is not None)
        yours = result.yours if result else your_measures(None)
        best = fresh.best if fresh else your_measures(None)
        for labels, *values in zip(self.cells.values(), yours, best, strict=True):
            for label, value in zip(labels, values, strict=True):
                label.setText(number(value))
        self.comment.setText(self._mistake or (fresh.comment if fresh else WORKING))

    def _hide(self, hidden: bool) -> None:
        self.workspace.editor.set_layer(Layer.SOLUTION, not hidden)
        self.hide_solution.setChecked(not self.workspace.revealed)  # a lesson may have refused

    def _finish_typing(self) -> None:
        if self.w.isModified() or self.b.isModified():
            self._type()

    def _type(self, factor: float = 1) -> None:
        self._mistake = ""
        try:
            if self.w.text().strip():
                b = self.b.numbers(1) if self.b.text().strip() else [0.0]
                self._apply(
                    np.array([*self.w.numbers(len(self.workspace.document.input_columns)), *b]) * factor
                )
        except UserError as mistake:
            self._mistake = f"{mistake}."
        self.workspace.views.schedule()

    def _apply(self, line: Array) -> None:
        workspace = self.workspace
        size = np.abs(line[:-1]).max()
        if not 1 / MAX_COORDINATE <= size <= MAX_COORDINATE:
            raise UserError("w = 0 makes no line" if size < 1 else "w is too long")
        document, ends = workspace.document, None
        if len(line) == 3:
            if not tools.takes_a_line(workspace):
                workspace.display.show_columns(None)
            ends = handles_of(line, document, workspace.display.viewport)
        workspace.editor.apply(
            "Type your line", replace(document, line=ends, typed_line=tuple(line.tolist()))
        )

    def _drop_mistake(self) -> None:
        """Once the document has moved on, the fields show its line again."""
        if self._mistake:
            self._mistake = ""
            self.w.reset()
            self.b.reset()

    def _toggle(self) -> None:
        workspace = self.workspace
        self._mistake = ""
        self.w.reset()
        self.b.reset()
        if workspace.document.line or not workspace.solution.is_two_sided_plane:
            workspace.editor.apply(
                "Remove your line", replace(workspace.document, line=None, typed_line=None)
            )
        else:
            draw_a_line(workspace)
        workspace.tool_state.set(tool=Tool.LINE if workspace.document.line else Tool.POINTS)
