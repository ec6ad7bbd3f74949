"""The controls for settings that are on or off."""

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from svmgui.document import edits
from svmgui.document.screen import Layer
from svmgui.qt.shell.controls.titles import beside
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, check_box, described, row
from svmgui.qt.widgets.indicators import indicator_style


class MarginControl(QWidget):
    """The choice between the hard and the soft margin."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.hard = described(QRadioButton("Hard"), "Hard margin", "No point may enter the street")
        self.soft = described(
            QRadioButton("Soft"), "Soft margin", "Points may enter the street, at the price C"
        )
        margins = QButtonGroup(self)
        for choice in (self.hard, self.soft):
            choice.setStyle(indicator_style())
            margins.addButton(choice)
        margins.buttonClicked.connect(self._choose)
        self.setLayout(beside("Margin", self.hard, self.soft, STRETCH))

    def _choose(self) -> None:
        document, hard = self._workspace.document, self.hard.isChecked()
        document = edits.configure(document, hard=hard, use_nu=document.settings.use_nu and not hard)
        self._workspace.editor.apply("Change the margin", document)
        self.follow()

    def follow(self) -> None:
        (self.hard if self._workspace.document.settings.is_hard else self.soft).setChecked(True)


class Switch(QWidget):
    """A check box for one setting. An `inverted` one is checked while the setting is off."""

    def __init__(
        self, workspace: Workspace, setting: str, title: str, tip: str, inverted: bool = False
    ) -> None:
        super().__init__()
        self._workspace, self._setting, self._inverted = workspace, setting, inverted
        self.box = check_box(title, tip, self._set)
        self.setLayout(row(self.box, STRETCH))

    def _set(self, on: bool) -> None:
        self._workspace.editor.apply(
            self.box.text(),
            edits.configure(self._workspace.document, **{self._setting: on != self._inverted}),
        )
        self.follow()

    def follow(self) -> None:
        self.box.setChecked(getattr(self._workspace.document.settings, self._setting) != self._inverted)


class FractionsSwitch(QWidget):
    """The check box for the layer that writes numbers as fractions."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.box = check_box("Fractions", "Write numbers as exact fractions, where they are", self._set)
        self.setLayout(row(self.box, STRETCH))

    def _set(self, on: bool) -> None:
        self._workspace.editor.set_layer(Layer.FRACTIONS, on)

    def follow(self) -> None:
        self.box.setChecked(Layer.FRACTIONS in self._workspace.screen.layers)
