"""The control for one row of `PARAMETERS`, and γ's other spelling, σ."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QLabel, QSpinBox, QWidget

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.errors import UserError
from svmgui.qt.shell.controls.field import EditField
from svmgui.qt.shell.controls.slider import NamedEnds, ParameterSlider, PlayButton
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import STRETCH, column, combo_box, described, plain_label, row
from svmgui.svm.parameters import Parameter

_SIGMA_FORMS = (("exp(−d²/σ²)", 1), ("exp(−d²/2σ²)", 2))


def _symbol(text: str) -> QLabel:
    label, bold = plain_label(text), QFont()
    bold.setBold(True)
    label.setFont(bold)
    return label


class ParameterControl(QWidget):
    """A spin box for a whole number; otherwise a field, with a slider if there is a usual range."""

    entered = Signal()

    def __init__(self, workspace: Workspace, parameter: Parameter) -> None:
        super().__init__()
        self._workspace, self._parameter = workspace, parameter
        self.slider: ParameterSlider | None = None
        self.field: QSpinBox | EditField
        if parameter.whole:
            self.field = QSpinBox(minimum=int(parameter.low), maximum=int(parameter.high))
            self.field.setKeyboardTracking(False)
            self.field.valueChanged.connect(self._set)
            described(self.field, parameter.symbol, parameter.tip)
        else:
            self.field = EditField(workspace, parameter.symbol, parameter.tip, self._read, self._edit)
            self.field.entered.connect(self.entered)
        if parameter.whole or not parameter.usual:
            self.setLayout(row(_symbol(parameter.symbol), STRETCH, self.field))
            return
        self.slider = ParameterSlider(workspace, parameter)
        self.play = PlayButton(self.slider, parameter.symbol)
        heading = row(_symbol(parameter.symbol), STRETCH, self.play, self.field)
        heading.setSpacing(6)
        layout = column(heading, NamedEnds(self.slider, parameter.ends))
        layout.setSpacing(2)
        self.setLayout(layout)

    def _read(self, document: Document) -> float:
        return float(getattr(document.settings, self._parameter.name))

    def _edit(self, document: Document, value: float) -> Document:
        return edits.configure(document, **{self._parameter.name: value})

    def _set(self, value: int) -> None:
        try:
            self._workspace.editor.apply(
                f"Set {self._parameter.symbol}", self._edit(self._workspace.document, value)
            )
        except UserError as refusal:
            self._workspace.warned.emit(f"{self._parameter.symbol} was not changed: {refusal}.")
        self.follow()

    def follow(self) -> None:
        if isinstance(self.field, EditField):
            self.field.follow()
        else:
            with QSignalBlocker(self.field):
                self.field.setValue(int(self._read(self._workspace.document)))
        if self.slider:
            self.slider.follow()


class SigmaControl(QWidget):
    """Courses differ on the 2, so the form is a preference of the user's. The document keeps γ."""

    entered = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.form = combo_box(
            "The form of σ", "How your course writes the RBF kernel, with d = ‖x − z‖", _SIGMA_FORMS
        )
        self.form.setMinimumContentsLength(11)
        self.form.activated.connect(self._choose_form)
        self.field = EditField(
            workspace, "σ", "The kernel's width: another way to set γ", self._read, self._edit
        )
        self.field.entered.connect(self.entered)
        self.setLayout(row(_symbol("σ"), STRETCH, self.form, self.field))
        self._recall_form()

    def _read(self, document: Document) -> float:
        return float(f"{(self.form.currentData() * document.settings.gamma) ** -0.5:.5g}")

    def _edit(self, document: Document, sigma: float) -> Document:
        if not 1e-150 < sigma < 1e150:
            raise UserError(
                "σ must be greater than 0" if sigma <= 0 else f"σ must be from {1e-150:g} to {1e150:g}"
            )
        return edits.configure(document, gamma=1 / (self.form.currentData() * sigma * sigma))

    def _choose_form(self) -> None:
        dialogs.preferences().setValue("sigma_form", self.form.currentIndex())
        self.follow()

    def _recall_form(self) -> None:
        self.form.setCurrentIndex(dialogs.preference("sigma_form", 0, range(len(_SIGMA_FORMS))))

    def showEvent(self, event: object) -> None:
        self._recall_form()
        self.follow()

    def follow(self) -> None:
        self.field.follow()
