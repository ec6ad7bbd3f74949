"""The model's controls."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLineEdit, QRadioButton, QSlider, QSpinBox, QWidget

from svmgui.document import edits
from svmgui.lessons.lesson import Control
from svmgui.qt.state.editor import Gesture
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, check_box, combo_box, described, holder, plain_label, row
from svmgui.qt.widgets.indicators import indicator_style
from svmgui.qt.widgets.typed import typed_number
from svmgui.scene.text.words import number
from svmgui.svm.parameters import PARAMETERS

_NOTCHES = 20  # to a power of ten
_KERNELS = (
    ("Linear   x·z", "linear"),
    ("Polynomial   (γ x·z + c₀)ᵈ", "poly"),
    ("RBF   exp(−γ‖x − z‖²)", "rbf"),
)


class SettingField(QLineEdit):
    """A typed number. One that the setting cannot take is refused with the reason."""

    entered = Signal()

    def __init__(self, workspace: Workspace, setting: str, name: str, tip: str) -> None:
        super().__init__()
        self._workspace, self._setting, self._name = workspace, setting, name
        described(self, name, tip)
        self.editingFinished.connect(self._commit)
        self.returnPressed.connect(self.entered)

    def follow(self) -> None:
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0.00001") + 12)
        text = f"{getattr(self._workspace.document.settings, self._setting):.6g}"
        if text != self.text():
            self.setText(text)

    def _commit(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        try:
            value = typed_number(self.text())
            self._workspace.editor.apply(
                f"Set {self._name}", edits.configure(self._workspace.document, **{self._setting: value})
            )
        except ValueError as refusal:
            self._workspace.warned.emit(f"{self._name} was not changed: {refusal}.")
        self.follow()


class LogSlider(QSlider):
    def __init__(
        self, workspace: Workspace, setting: str, name: str, tip: str, powers: tuple[int, int]
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._workspace, self._setting, self._text = workspace, setting, f"Set {name}"
        self._gesture: Gesture | None = None
        described(self, f"{name} slider", tip)
        self.setRange(powers[0] * _NOTCHES, powers[1] * _NOTCHES)
        self.setPageStep(_NOTCHES // 2)
        self.setMinimumWidth(90)
        self.sliderPressed.connect(self._begin)
        self.sliderReleased.connect(self._end)
        self.actionTriggered.connect(self._move)

    def follow(self) -> None:
        if not self.isSliderDown():
            self.setValue(
                round(_NOTCHES * math.log10(getattr(self._workspace.document.settings, self._setting)))
            )

    def _begin(self) -> None:
        self._gesture = self._workspace.editor.begin(self._text)

    def _move(self) -> None:
        value = float(f"{10 ** (self.sliderPosition() / _NOTCHES):.2g}")
        document = edits.configure(self._workspace.document, **{self._setting: value})
        if self._gesture:
            self._gesture.preview(document)
        else:
            self._workspace.editor.apply(self._text, document)

    def _end(self) -> None:
        if self._gesture:
            self._gesture.end()
        self._gesture = None
        self.follow()


class ModelControls(QWidget):
    """A column for the sidebar, or a `strip` for presenting. Only the controls in use are shown."""

    entered = Signal()

    def __init__(self, workspace: Workspace, strip: bool = False) -> None:
        super().__init__()
        self._workspace, self._strip = workspace, strip
        self._allowed = frozenset(Control)
        self._state: object = None
        self.hard = described(QRadioButton("Hard"), "Hard margin", "No point may enter the street")
        self.soft = described(
            QRadioButton("Soft"), "Soft margin", "Points may enter the street, at the price C"
        )
        margins = QButtonGroup(self)
        for choice in (self.hard, self.soft):
            choice.setStyle(indicator_style())
            margins.addButton(choice)
        margins.buttonClicked.connect(lambda: self._set("Change the margin", hard=self.hard.isChecked()))
        tip = "The price of slack: a larger C allows fewer violations"
        self.C_slider = LogSlider(workspace, "C", "C", tip, (-3, 6))
        self.C = SettingField(workspace, "C", "C", tip)
        tip = "The kernel's scale: a larger γ bends the boundary more"
        self.gamma_slider = LogSlider(workspace, "gamma", "γ", tip, (-3, 3))
        self.gamma = SettingField(workspace, "gamma", "γ", tip)
        self.sigma = described(plain_label(muted=True), "σ", "σ = 1/√γ, for the form exp(−‖x − z‖²/σ²)")
        self.kernel = combo_box("Kernel", "k(x, z): how the model compares two points", _KERNELS)
        self.kernel.activated.connect(
            lambda: self._set("Change the kernel", kernel=self.kernel.currentData())
        )
        self.degree = described(QSpinBox(minimum=1, maximum=int(PARAMETERS["degree"].high)), "Degree")
        self.degree.setKeyboardTracking(False)
        self.degree.valueChanged.connect(lambda degree: self._set("Set the degree", degree=degree))
        self.coef0 = SettingField(workspace, "coef0", "c₀", "The polynomial's constant, coef0")
        tip = "Also draw the line that minimizes ½(‖w‖² + b²), as notes with D = I do"
        self.penalize = check_box("Penalize b", tip, lambda on: self._set("Penalize b", penalize_bias=on))
        self._lay_out()
        for field in (self.C, self.gamma, self.coef0):
            field.entered.connect(self.entered)
        workspace.editor.document_changed.connect(self._follow)
        workspace.display.restyled.connect(self._follow)
        self._follow()

    def _lay_out(self) -> None:
        coef0 = holder(row(plain_label("c₀"), self.coef0, STRETCH))
        margin = holder(row(self.hard, self.soft))
        self._rows: list[tuple[str, dict[Control, QWidget]]] = [
            ("Margin", {Control.MARGIN: margin, Control.PENALIZE_BIAS: self.penalize}),
            ("C", {Control.C: holder(row(self.C_slider, self.C))}),
            ("Kernel", {Control.KERNEL: self.kernel}),
            ("γ", {Control.GAMMA: holder(row(self.gamma_slider, self.gamma, self.sigma))}),
            ("Degree", {Control.DEGREE: self.degree, Control.COEF0: coef0}),
        ]
        self._titles = [plain_label(title) for title, _ in self._rows]
        self._holders = [
            holder(row(*parts.values(), *[STRETCH] * (len(parts) > 1))) for _, parts in self._rows
        ]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        if self._strip:
            for at in range(self.kernel.count()):
                self.kernel.setItemText(at, self.kernel.itemText(at).split()[0])
            pairs = list(zip(self._titles, self._holders, strict=True))
            for line, group in enumerate((pairs[:3], pairs[3:])):
                widgets = row(*(widget for pair in group for widget in pair), STRETCH)
                widgets.setSpacing(12)
                widgets.setStretch(1 if line else 3, 1)  # the slider takes the spare room
                grid.addLayout(widgets, line, 0)
            return
        for line, (title, parts) in enumerate(zip(self._titles, self._holders, strict=True)):
            grid.addWidget(title, line, 0)
            grid.addWidget(parts, line, 1)

    def _set(self, text: str, **settings: object) -> None:
        self._workspace.editor.apply(text, edits.configure(self._workspace.document, **settings))

    def allow(self, controls: frozenset[Control]) -> None:
        self._allowed = controls
        self._follow()

    @property
    def in_use(self) -> frozenset[Control]:
        settings = self._workspace.document.settings
        unused = {
            Control.C: settings.hard,
            Control.PENALIZE_BIAS: not settings.can_penalize,
            Control.GAMMA: settings.linear,
            Control.DEGREE: settings.kernel != "poly",
            Control.COEF0: settings.kernel != "poly",
        }
        return frozenset(control for control in self._allowed if not unused.get(control))

    def _follow(self) -> None:
        settings = self._workspace.document.settings
        if self._state == (state := (settings, self._allowed, self._workspace.theme)):
            return
        self._state = state
        (self.hard if settings.hard else self.soft).setChecked(True)
        self.kernel.setCurrentIndex(self.kernel.findData(settings.kernel))
        self.degree.blockSignals(True)
        self.degree.setValue(settings.degree)
        self.degree.blockSignals(False)
        self.penalize.setChecked(settings.penalize_bias)
        for follower in (self.C, self.C_slider, self.gamma, self.gamma_slider, self.coef0):
            follower.follow()
        self.sigma.setText(f"σ = {number(settings.gamma**-0.5, 3)}")
        self.sigma.setMinimumWidth(self.fontMetrics().horizontalAdvance("σ = 0.0000"))
        self.sigma.setVisible(settings.kernel == "rbf")
        in_use = self.in_use
        for (_, parts), title, parts_holder in zip(self._rows, self._titles, self._holders, strict=True):
            for control, widget in parts.items():
                widget.setVisible(control in in_use)
            title.setVisible(next(iter(parts)) in in_use)
            parts_holder.setVisible(bool(in_use & parts.keys()))
