"""Pinned models, and the same model on other samples."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu, QToolButton

from svmgui.document.datasets import SHAPES
from svmgui.document.resampling import RESAMPLES, recipe_of
from svmgui.qt.panels.evaluation.page import TunePage
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import STRETCH, button, check_box, described, row
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.views.evaluation.compare import can_overlay, compare_figure
from svmgui.scene.views.evaluation.settings import PIN_LETTERS, Pin
from svmgui.scene.views.kind import Scene


class Drawn(NamedTuple):
    figure: Figure
    done: float = 1.0


class ComparePage(TunePage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "The pinned models", with_axes=False, with_legend=True)
        judging = workspace.judging
        self.pin = button(
            "Pin", "Keep this model, to compare it with others", lambda: judging.pin(workspace.solution)
        )
        self.chips = {letter: self._chip(letter) for letter in PIN_LETTERS}
        tip = "Give each pinned model a picture of its own"
        self.side_by_side = check_box("Side by side", tip, lambda on: judging.set(side_by_side=on))
        tip = f"Fit this model to {RESAMPLES} other samples, and draw every boundary"
        self.resample = check_box("Resample", tip, lambda on: judging.set(resampling=on))
        self.plot.resized.connect(self.schedule)
        self.arrange(
            [self.side_by_side, self.resample], row(self.pin, *self.chips.values(), STRETCH), self.plot
        )

    def _chip(self, letter: str) -> QToolButton:
        chip = described(QToolButton(), f"Pin {letter}", f"Name or remove pin {letter}")
        chip.setText(f"{letter}  ")
        chip.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        chip.setMenu(menu := QMenu(chip))
        menu.addAction("&Name…", partial(self._name, letter))
        menu.addAction("&Remove", partial(self._replace, letter, None))
        return chip

    def _name(self, letter: str) -> None:
        pin = next(pin for pin in self.evaluation.pins if pin.letter == letter)
        field = dialogs.text_field(pin.name)
        if dialogs.run(dialogs.Form(self, f"Pin {letter}", {"Name": field}, lambda: None)):
            self._replace(letter, replace(pin, name=field.text().strip()))

    def _replace(self, letter: str, new: Pin | None) -> None:
        pins = (new if pin.letter == letter else pin for pin in self.evaluation.pins)
        self.workspace.judging.set(pins=tuple(filter(None, pins)))

    @property
    def _scene(self) -> Scene:
        workspace = self.workspace
        return Scene(
            workspace.solution,
            workspace.screen,
            workspace.theme,
            workspace.display.extras,
            evaluation=self.evaluation,
        )

    def refresh(self) -> None:
        workspace, evaluation, flat = self.workspace, self.evaluation, can_overlay(self._scene)
        ready = workspace.revealed and workspace.fitter.current and workspace.solution.solved
        self.pin.setEnabled(ready and len(evaluation.pins) < len(PIN_LETTERS))
        for letter, chip in self.chips.items():
            chip.setVisible(any(pin.letter == letter for pin in evaluation.pins))
        self.side_by_side.setChecked(evaluation.side_by_side)
        self.side_by_side.setVisible(bool(evaluation.pins) and flat)
        self.resample.setChecked(evaluation.resampling)
        self.resample.setVisible(
            evaluation.resampling
            or can_overlay(replace(self._scene, evaluation=replace(evaluation, pins=())))
        )
        super().refresh()

    def study(self) -> None:
        scene, size = self._scene, self.plot.plot_size
        question = (scene.solution, scene.screen, scene.theme, scene.extras.overlays, scene.evaluation, size)
        self.ask(
            question, lambda checkpoint: Drawn(compare_figure(replace(scene, checkpoint=checkpoint), size))
        )

    def figure(self) -> Figure:
        figure, evaluation, theme = self.model.figure, self.evaluation, self.workspace.theme
        if evaluation.resampling:
            recipe = recipe_of(self.workspace.document)
            source = f"fresh samples of {SHAPES[recipe.name].title}" if recipe else "draws with replacement"
            caption = f"The same model on {RESAMPLES} {source}. Their spread is its variance."
        elif not evaluation.pins:
            caption = "Pin this model, then change its settings or its points."
        elif self.height() > 480 * theme.scale:
            caption = figure.caption
        else:
            caption = "File → Export → Figure saves this, with the settings."
        return replace(figure, axes=None, caption=caption)
