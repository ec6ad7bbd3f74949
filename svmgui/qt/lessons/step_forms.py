"""The lesson editor's pages. Each shows some fields of a step, and reads them back."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QWidget,
)

from svmgui.document.screen import NO_PAGE
from svmgui.lessons.lesson import Results, Show, Step
from svmgui.lessons.locks import Control, Lock
from svmgui.qt.lessons import files
from svmgui.qt.widgets.basic import STRETCH, button, check_box, column, combo_box, described, plain_label, row
from svmgui.qt.widgets.fold import FoldButton
from svmgui.qt.widgets.rich_text import RichText
from svmgui.scene.views.registry import PAGES
from svmgui.svm.parameters import PARAMETERS

MARKDOWN = "Markdown, with $formulas$ and $$displayed formulas$$"
_MARKUP = frozenset("$*_`#|[\\")
_PREVIEWED = 3_000  # characters; it is laid out again at each key
_THUMBNAIL = (72, 40)
_LOCKS = {
    Lock.POINTS: "No point can be added, moved, changed or deleted",
    Lock.SETTINGS: "Only the ticked controls can change the model",
    Lock.SOLUTION: "The solution stays hidden, and nothing can be exported",
}
_RESULTS = {"None": Results.NONE, "Plain": Results.PLAIN, "With the formula": Results.FORMULA}


def text_of(field: QPlainTextEdit) -> str:
    """With its no-break spaces, which `toPlainText` turns into plain ones."""
    return field.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")


class Fields(QWidget):
    """Fields that tell of each edit with one signal."""

    edited = Signal()

    def _line(self, name: str, tip: str = "", placeholder: str = "") -> QLineEdit:
        field = described(QLineEdit(placeholderText=placeholder), name, tip)
        field.textEdited.connect(self.edited)
        return field

    def _lines(self, name: str, placeholder: str, lines: int = 2) -> QPlainTextEdit:
        field = described(QPlainTextEdit(tabChangesFocus=True, placeholderText=placeholder), name, MARKDOWN)
        field.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        field.setFixedHeight(lines * field.fontMetrics().lineSpacing() + 14)
        field.textChanged.connect(self.edited)
        return field

    def _choice(self, name: str, tip: str, items: Iterable[tuple[str, object]]) -> QComboBox:
        box = combo_box(name, tip, items)
        box.activated.connect(self.edited)
        return box

    def _tick(self, text: str, tip: str) -> QCheckBox:
        return check_box(text, tip, lambda _: self.edited.emit())


class StepForm(Fields):
    """One page of the lesson editor."""

    heading: str

    def show_step(self, step: Step) -> None:
        raise NotImplementedError

    def read(self, step: Step) -> Step:
        """The step with this page's fields. A UserError says what is still missing."""
        raise NotImplementedError

    def _form(self, *rows: Any) -> QFormLayout:
        """A row is a label and a field, or a field of the whole width."""
        form = QFormLayout(self)
        form.setContentsMargins(8, 8, 8, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for each in rows:
            form.addRow(*each if isinstance(each, tuple) else (each,))
        return form


class WordsForm(StepForm):
    """The editor's page for a step's title, caption, picture and credit."""

    heading = "Words"

    def __init__(self) -> None:
        super().__init__()
        self._picture = b""
        self.title = self._line("Step title", placeholder="The step's title")
        self.caption = self._lines("Caption", "The caption. Write formulas between $ signs.", 7)
        self.credit = self._line("Credit", placeholder="Where the points come from")
        self.preview = RichText("Preview")
        self.preview.setFixedHeight(self.caption.height())
        self.preview.setSizePolicy(self.caption.sizePolicy())
        self.alone = self._tick("Words and picture only", "The step shows no plane")
        self.choose = button("Picture…", "Choose a picture for the lesson file to carry", self._choose)
        self.remove = button("Remove", "Take the picture out of the step", lambda: self._take(b""))
        self._thumbnail = described(plain_label(), "The step's picture")
        picture = row(self.choose, self.remove, self._thumbnail, STRETCH)
        self._rows = self._form(self.title, self.caption, self.preview, picture, self.alone, self.credit)
        self.caption.textChanged.connect(self._show_preview)
        self._show_preview()

    def _show_preview(self) -> None:
        """Only of a caption that will look different from what is typed."""
        text = self.caption.toPlainText()[:_PREVIEWED]
        self._rows.setRowVisible(self.preview, marked_up := not _MARKUP.isdisjoint(text))
        self.preview.show_text(text if marked_up else "", markdown=True)

    def _choose(self) -> None:
        if picture := files.choose_picture(self):
            self.alone.setChecked(True)
            self._take(picture)

    def _take(self, picture: bytes) -> None:
        self._show_picture(picture)
        self.edited.emit()

    def _show_picture(self, picture: bytes) -> None:
        self._picture, pixels = picture, QPixmap()
        if picture and pixels.loadFromData(picture):
            smooth = Qt.TransformationMode.SmoothTransformation
            pixels = pixels.scaled(*_THUMBNAIL, Qt.AspectRatioMode.KeepAspectRatio, smooth)
        self._thumbnail.setPixmap(pixels)
        self.remove.setVisible(bool(picture))

    def show_step(self, step: Step) -> None:
        self.title.setText(step.title)
        self.caption.setPlainText(step.caption)
        self.credit.setText(step.document.credit)
        self.alone.setChecked(step.show is Show.WORDS)
        self._show_picture(step.picture)

    def read(self, step: Step) -> Step:
        return replace(
            step,
            title=self.title.text(),
            caption=text_of(self.caption),
            document=replace(step.document, credit=self.credit.text()),
            show=Show.WORDS if self.alone.isChecked() else Show.PLANE,
            picture=self._picture,
        )


class ScreenForm(StepForm):
    """The editor's page for a step's panel, results, controls and locks."""

    heading = "Screen"

    def __init__(self) -> None:
        super().__init__()
        pages = [(view.title, name) for name, view in PAGES.items()]
        self.panel = self._choice("Panel", "The panel beside the plane", [("None", NO_PAGE), *pages])
        self.enlarged = self._tick("Large", "The panel takes the plane's place, and the focus")
        self.results = self._choice(
            "Results", "Which results stand under the caption", zip(_RESULTS, _RESULTS, strict=True)
        )
        self.controls = {
            each: self._tick(_title(each), "Show this control, where it applies") for each in Control
        }
        self.locks = {lock: self._tick(lock.capitalize(), tip) for lock, tip in _LOCKS.items()}
        self.fold = FoldButton("", "Choose the controls that students get in this step")
        grid = QGridLayout()
        for at, box in enumerate(self.controls.values()):
            grid.addWidget(box, *divmod(at, 3))
        every = button("All", "Tick every control", lambda: self._tick_controls(True))
        none = button("None", "Tick no control", lambda: self._tick_controls(False))
        self.locks[Lock.SETTINGS].clicked.connect(self._untick_controls_for_lock)
        ticks = column(grid, row(every, none, STRETCH))
        rows = self._form(
            ("Panel", row(self.panel, self.enlarged)),
            ("Results", self.results),
            ("Lock", row(*self.locks.values(), STRETCH)),
            self.fold,
            ticks,
        )
        rows.setRowVisible(ticks, False)
        self.fold.toggled.connect(lambda is_open: rows.setRowVisible(ticks, is_open))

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
        self.enlarged.setVisible(step.screen.page != NO_PAGE)
        self.results.setCurrentIndex(list(_RESULTS.values()).index(step.results))
        for name, box in (*self.controls.items(), *self.locks.items()):
            box.setChecked(name in (step.controls if isinstance(name, Control) else step.locks))
        titles = [_title(each) for each in Control if each in step.controls]
        named = ", ".join(titles) if len(titles) <= 4 else f"{len(titles)} of {len(Control)}"
        self.fold.setText(f"Controls: {named or 'none'}")

    def read(self, step: Step) -> Step:
        return replace(
            step,
            screen=replace(step.screen, page=self.panel.currentData(), enlarged=self.enlarged.isChecked()),
            results=_RESULTS[self.results.currentText()],
            controls=frozenset(name for name, box in self.controls.items() if box.isChecked()),
            locks=frozenset(name for name, box in self.locks.items() if box.isChecked()),
        )


def _title(control: Control) -> str:
    return PARAMETERS[control].symbol if control in PARAMETERS else control.replace("_", " ").capitalize()
