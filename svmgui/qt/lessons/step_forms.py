"""The lesson editor's pages. Each shows some fields of a step, and reads them back."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from svmgui.document.screen import NO_PAGE
from svmgui.lessons.lesson import Step
from svmgui.lessons.locks import Control, Lock
from svmgui.qt.widgets.basic import (
    STRETCH,
    button,
    check_box,
    column,
    combo_box,
    described,
    row,
)
from svmgui.qt.widgets.rich_text import RichText
from svmgui.scene.views.registry import PAGES
from svmgui.svm.parameters import PARAMETERS

MARKDOWN = "Markdown, with $formulas$ and $$displayed formulas$$"
_PREVIEWED = 3_000  # characters; it is laid out again at each key
_LOCKS = {
    Lock.POINTS: "No point can be added, moved, changed or deleted",
    Lock.SETTINGS: "Only the ticked controls can change the model",
    Lock.SOLUTION: "The solution stays hidden, and nothing can be exported",
}


class StepForm(QWidget):
    """One page of the lesson editor."""

    edited = Signal()

    def show_step(self, step: Step) -> None:
        raise NotImplementedError

    def read(self, step: Step) -> Step:
        """The step with this page's fields. A UserError says what is still missing."""
        raise NotImplementedError

    def _line(self, name: str, tip: str = "", placeholder: str = "") -> QLineEdit:
        field = described(QLineEdit(placeholderText=placeholder), name, tip)
        field.textEdited.connect(self.edited)
        return field

    def _lines(self, name: str, tip: str) -> QPlainTextEdit:
        field = described(QPlainTextEdit(tabChangesFocus=True, placeholderText=tip), name, tip)
        field.textChanged.connect(self.edited)
        return field

    def _choice(self, name: str, tip: str, items: Iterable[tuple[str, object]]) -> QComboBox:
        box = combo_box(name, tip, items)
        box.activated.connect(self.edited)
        return box

    def _tick(self, text: str, tip: str) -> QCheckBox:
        return check_box(text, tip, lambda _: self.edited.emit())

    def _form(self, rows: dict[str, Any]) -> QFormLayout:
        form = QFormLayout(self)
        for name, field in rows.items():
            form.addRow(name.strip(), field)
        return form


class WordsForm(StepForm):
    """The editor's page for a step's title, caption and credit."""

    def __init__(self) -> None:
        super().__init__()
        self.title, self.caption = self._line("Step title"), self._lines("Caption", MARKDOWN)
        self.credit = self._line("Credit", "Where the points come from")
        self.preview = RichText("Preview")
        self.caption.textChanged.connect(
            lambda: self.preview.show_text(self.caption.toPlainText()[:_PREVIEWED], markdown=True)
        )
        self._form(
            {"Title": self.title, "Caption": self.caption, "Preview": self.preview, "Credit": self.credit}
        )

    def show_step(self, step: Step) -> None:
        self.title.setText(step.title)
        self.caption.setPlainText(step.caption)
        self.credit.setText(step.document.credit)

    def read(self, step: Step) -> Step:
        document = replace(step.document, credit=self.credit.text())
        return replace(step, title=self.title.text(), caption=self.caption.toPlainText(), document=document)


class ScreenForm(StepForm):
    """The editor's page for a step's panel, controls and locks."""

    def __init__(self) -> None:
        super().__init__()
        pages = [(view.title, name) for name, view in PAGES.items()]
        self.panel = self._choice("Panel", "The panel beside the plane", [("None", NO_PAGE), *pages])
        self.enlarged = self._tick("In the main area", "The panel takes the plane's place, and the focus")
        self.controls = {
            each: self._tick(_title(each), "Show this control, where it applies") for each in Control
        }
        self.locks = {lock: self._tick(lock.capitalize(), tip) for lock, tip in _LOCKS.items()}
        grid = QGridLayout()
        for at, box in enumerate(self.controls.values()):
            grid.addWidget(box, *divmod(at, 4))
        every = button("All", "Tick every control", lambda: self._tick_controls(True))
        none = button("None", "Tick no control", lambda: self._tick_controls(False))
        self.locks[Lock.SETTINGS].clicked.connect(self._untick_controls_for_lock)
        self._form(
            {
                "Panel": row(self.panel, self.enlarged),
                "Controls": column(grid, row(every, none, STRETCH)),
                "Lock": row(*self.locks.values(), STRETCH),
            }
        )

    def _tick_controls(self, ticked: bool) -> None:
        for box in self.controls.values():
            box.setChecked(ticked)
        self.edited.emit()

    def _untick_controls_for_lock(self, locked: bool) -> None:
        """A lock on the settings would hold nothing while every control is offered."""
        if locked and all(box.isChecked() for box in self.controls.values()):
            self._tick_controls(False)

    def show_step(self, step: Step) -> None:
        self.panel.setCurrentIndex(self.panel.findData(step.screen.page))
        self.enlarged.setChecked(step.screen.enlarged)
        for name, box in (*self.controls.items(), *self.locks.items()):
            box.setChecked(name in (step.controls if isinstance(name, Control) else step.locks))

    def read(self, step: Step) -> Step:
        return replace(
            step,
            screen=replace(step.screen, page=self.panel.currentData(), enlarged=self.enlarged.isChecked()),
            controls=frozenset(name for name, box in self.controls.items() if box.isChecked()),
            locks=frozenset(name for name, box in self.locks.items() if box.isChecked()),
        )


def _title(control: Control) -> str:
    return PARAMETERS[control].symbol if control in PARAMETERS else control.replace("_", " ").capitalize()
