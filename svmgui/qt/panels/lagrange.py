"""The Lagrange page: the fields for F and G, and the point that is dragged."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit

from svmgui.document.lagrange import (
    EXAMPLES,
    MAX_ALPHA,
    MAX_EXTENT,
    MIN_EXTENT,
    SVM_EXAMPLE,
    LagrangeSettings,
)
from svmgui.qt.panels.page import Page
from svmgui.qt.plane.keyboard import ARROWS
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import combo_box, described, holder, plain_label, row
from svmgui.qt.widgets.rich_text import tint
from svmgui.qt.widgets.typed import NumberBox
from svmgui.qt.widgets.value_slider import ValueSlider
from svmgui.scene.text.results import sentence
from svmgui.scene.text.words import number
from svmgui.scene.views.lagrange import duality
from svmgui.scene.views.lagrange.landscape import Landscape
from svmgui.scene.views.view import View
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.formula.error import FormulaError
from svmgui.svm.kernels.formula.operations import FUNCTIONS
from svmgui.svm.kernels.formula.plane_function import PlaneFunction

_LANGUAGE = f"The variables are x1 and x2.\nOperators: + - * / ^\nFunctions: {', '.join(FUNCTIONS)}"
_LETTERS = {"objective": "F", "constraint": "G"}
_NOTCHES = 10  # of α, in one unit


class LagrangePage(Page[Landscape | None]):
    """Lagrange's method. Each good formula is drawn as it is typed; a mistake is only pointed out."""

    caption_lines = 4

    def __init__(self, workspace: Workspace, view: View[Landscape | None]) -> None:
        super().__init__(workspace, view)
        self._shown: dict[str, str] = {}  # the screen's formulas, when they were last looked at
        titles = [*EXAMPLES, SVM_EXAMPLE]
        self.examples = combo_box("Example", "Choose an example", zip(titles, titles, strict=True))
        self.examples.setPlaceholderText("Your own F and G")
        self.examples.activated.connect(self._choose_example)
        self.fields = {
            "objective": described(QLineEdit(), "F", f"The function to minimize.\n{_LANGUAGE}"),
            "constraint": described(QLineEdit(), "G", f"The constraint.\n{_LANGUAGE}"),
        }
        for name, field in self.fields.items():
            field.textEdited.connect(partial(self._type, name))
        self.relation = combo_box(
            "Constraint", "An equality or an inequality", [("= 0", False), ("≤ 0", True)]
        )
        self.relation.setMinimumContentsLength(2)
        self.relation.activated.connect(lambda: self._set(inequality=self.relation.currentData()))
        self.extent = described(
            NumberBox(1, MIN_EXTENT, MAX_EXTENT), "Range", "How far the picture reaches from the origin"
        )
        self.extent.setKeyboardTracking(False)
        self.extent.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 9))
        self.extent.valueChanged.connect(lambda extent: self._set(extent=extent))
        self.mistake = plain_label(wrap=True)
        self.alpha = ValueSlider("α", "The multiplier of the one constraint")
        self.alpha.setRange(0, round(MAX_ALPHA * _NOTCHES))
        self.alpha.valueChanged.connect(lambda notch: self._set(alpha=notch / _NOTCHES))
        self._add_controls()
        for plot in self.plots:
            self.plot_layout.setStretchFactor(plot, 1)
        self.plot.setCursor(Qt.CursorShape.PointingHandCursor)
        self.plot.pressed.connect(self._drag_to)
        self.plot.dragged_to.connect(self._drag_to)
        self.plot.installEventFilter(self)

    def _add_controls(self) -> None:
        self._range = holder(row(plain_label("Range ±"), self.extent))
        top = row(self.examples, self._range)
        top.setStretch(0, 1)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.addWidget(plain_label("Minimize F ="), 0, 0, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(self.fields["objective"], 0, 1, 1, 2)
        grid.addWidget(plain_label("with G ="), 1, 0, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(self.fields["constraint"], 1, 1)
        grid.addWidget(self.relation, 1, 2)
        grid.setColumnStretch(1, 1)
        self._formulas = holder(grid)
        self._statement = plain_label(duality.STATEMENT, wrap=True)
        self._alpha_row = holder(row(plain_label("α"), self.alpha))
        self.header.setSpacing(3)
        self.header.addLayout(top)
        for widget in (self._formulas, self.mistake, self._statement, self._alpha_row):
            self.header.addWidget(widget)

    @property
    def _settings(self) -> LagrangeSettings:
        return self.workspace.screen.lagrange

    def _set(self, **changes: Any) -> None:
        self.workspace.editor.set_screen(lagrange=replace(self._settings, **changes))

    def show_controls(self) -> None:
        settings = self._settings
        self.examples.setCurrentIndex(self.examples.findData(settings.example))
        for name, field in self.fields.items():
            if self._shown.get(name) != (source := getattr(settings, name)):
                self._shown[name] = source
                field.setText(source)
        self.relation.setCurrentIndex(int(settings.inequality))
        with QSignalBlocker(self.extent), QSignalBlocker(self.alpha):
            if self.extent.value() != settings.extent:
                self.extent.setValue(settings.extent)
            self.alpha.setValue(round(settings.alpha * _NOTCHES))
        self.alpha.set_value_text(number(settings.alpha))
        for widget in (self._formulas, self._range):
            widget.setVisible(not settings.svm)
        for widget in (self._statement, self._alpha_row):
            widget.setVisible(settings.svm)
        self._show_mistake()

    def _mistake_in(self, name: str) -> str:
        try:
            PlaneFunction(_LETTERS[name], self.fields[name].text())
        except FormulaError as mistake:
            return sentence(mistake)
        return ""

    def _show_mistake(self) -> None:
        """Of a text that the screen has not taken."""
        typed = [name for name, field in self.fields.items() if field.text() != self._shown.get(name)]
        mistake = next(filter(None, map(self._mistake_in, typed)), "")
        self.mistake.setText(mistake and f"{mistake} The picture shows the last good formula.")
        self.mistake.setVisible(bool(mistake) and not self._settings.svm)
        tint(self.mistake, self.workspace.theme.warning)

    def _type(self, name: str, source: str) -> None:
        if not self._mistake_in(name):
            self._shown[name] = source
            self._set(**{name: source})
        self._show_mistake()

    def _choose_example(self) -> None:
        self._shown.clear()
        self.workspace.editor.set_screen(lagrange=self._settings.with_example(self.examples.currentData()))

    def _drag_to(self, pointer: Array) -> None:
        if self._settings.svm:
            is_caught = self.plot.mapping.nearest(np.array([(duality.BEST_ALPHA, pointer[1])]), pointer)
            self._move_alpha(pointer[0] if is_caught is None else duality.BEST_ALPHA)
        elif landscape := self.fresh_result:
            self._move_point(landscape.dragged_to(pointer, self.plot.mapping))

    def _step(self, direction: Array) -> None:
        if self._settings.svm:
            self._move_alpha(self._settings.alpha + direction.sum() / _NOTCHES)
        elif landscape := self.fresh_result:
            self._move_point(
                landscape.stepped(np.array(self._settings.point, float), direction, self.plot.mapping)
            )

    def _move_alpha(self, alpha: float) -> None:
        self._set(alpha=round(min(max(float(alpha), 0), MAX_ALPHA) * _NOTCHES) / _NOTCHES)

    def _move_point(self, place: Array | None) -> None:
        if place is not None:
            self._set(point=tuple(place.tolist()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ARROWS:
            self._step(np.array(ARROWS[event.key()], float))
            return True
        return False
