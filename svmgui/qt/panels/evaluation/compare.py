"""Pinned models."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton

from svmgui.document.screen import PIN_LETTERS
from svmgui.qt.panels.learner_boxes import LearnerBoxes
from svmgui.qt.panels.page import Page
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import STRETCH, button, check_box, described, row
from svmgui.scene.views.evaluation.compare import Comparison
from svmgui.scene.views.evaluation.compare_figure import can_overlay
from svmgui.scene.views.evaluation.pins import with_new_pin
from svmgui.scene.views.view import View
from svmgui.svm.learners.registry import LEARNERS


class ComparePage(Page[Comparison]):
    """The comparison, with a button to pin the model and a menu for each pin."""

    def __init__(self, workspace: Workspace, view: View[Comparison]) -> None:
        super().__init__(workspace, view)
        editor = workspace.editor
        self.pin = button("Pin this model", "Keep this model, to compare it with others", self._pin)
        self.chips = {letter: self._chip(letter) for letter in PIN_LETTERS}
        tip = "Give each pinned model a picture of its own"
        self.side_by_side = check_box("Side by side", tip, lambda on: editor.set_evaluation(side_by_side=on))
        self.header.addLayout(row(self.pin, *self.chips.values(), STRETCH))
        self.learners = LearnerBoxes(workspace, LEARNERS.values())
        self.header.addWidget(self.learners)
        self.footer.addLayout(row(self.side_by_side, STRETCH))
        self.show_controls()

    def show_controls(self) -> None:
        document, screen = self.workspace.document, self.workspace.screen
        self.learners.show_screen()
        self.pin.setEnabled(self._can_pin)
        for letter, chip in self.chips.items():
            chip.setHidden(all(pin.letter != letter for pin in screen.pins))
        self.side_by_side.setChecked(screen.evaluation.side_by_side)
        self.side_by_side.setVisible(bool(screen.pins) and can_overlay(document, screen))

    @property
    def _can_pin(self) -> bool:
        workspace = self.workspace
        fitted = workspace.revealed and workspace.fitter.current and workspace.solution.solved
        return fitted and len(workspace.screen.pins) < len(PIN_LETTERS)

    def _pin(self) -> None:
        if self._can_pin:
            self.workspace.editor.set_screen(
                pins=with_new_pin(self.workspace.screen, self.workspace.document)
            )

    def _chip(self, letter: str) -> QToolButton:
        chip = described(QToolButton(), f"Pin {letter}", f"Name or remove pin {letter}")
        chip.setText(f"{letter}  ")
        chip.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(chip)
        menu.addAction("&Name…", partial(self._name, letter))
        menu.addAction("&Remove", partial(self._remove, letter))
        chip.setMenu(menu)
        return chip

    def _name(self, letter: str) -> None:
        old = next(pin for pin in self.workspace.screen.pins if pin.letter == letter)
        field = dialogs.text_field(old.name)
        if dialogs.run(dialogs.Form(self, f"Pin {letter}", {"Name": field}, lambda: None)):
            new = replace(old, name=field.text().strip())
            pins = tuple(new if pin is old else pin for pin in self.workspace.screen.pins)
            self.workspace.editor.set_screen(pins=pins)

    def _remove(self, letter: str) -> None:
        pins = tuple(pin for pin in self.workspace.screen.pins if pin.letter != letter)
        self.workspace.editor.set_screen(pins=pins)
