"""Where the user writes a kernel. Each good formula is fitted as it is typed; a mistake is only marked."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QKeySequence, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QPushButton, QSizePolicy, QTextEdit, QWidget

from svmgui.document import edits
from svmgui.document.checks import kernels_for
from svmgui.document.document import Document
from svmgui.document.settings import FORMULA, PHI
from svmgui.errors import UserError
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, column, combo_box, described, plain_label, row
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.drawing.theme import translucent
from svmgui.svm.kernels.formula.operations import FUNCTIONS
from svmgui.svm.kernels.from_text import KERNELS, FormulaError, kernel_of
from svmgui.svm.kernels.protocol import Reads

_TIP = (
    "The points are x and z, with coordinates x1, z1, x2, …\n"
    f"Operators: + - * / ^\nFunctions: {', '.join(FUNCTIONS)}\n"
    f"Kernels: {', '.join(KERNELS)}\ngamma, degree and coef0 get sliders"
)
_HINT = "Use x, z, x1, z1, …, dot, dist, sum, exp, + - * / ^ and gamma. The field's tooltip lists the rest."
_TYPING = "Edit the kernel"


class KernelText(NamedTuple):
    """A kernel as it is typed: a formula for k(x, z), or a feature map."""

    form: str  # FORMULA or PHI: the value of `Settings.kernel`, and the name of the setting for its text
    source: str

    def applied_to(self, document: Document) -> Document:
        return edits.configure(document, **{"kernel": self.form, self.form: self.source})


EXAMPLES = {
    Reads.NUMBERS: {
        "A polynomial": KernelText(FORMULA, "(dot(x, z) + 1)^2"),
        "A sum": KernelText(FORMULA, "rbf(x, z) + linear(x, z)"),
        "A product": KernelText(FORMULA, "rbf(x, z) * (1 + dot(x, z))"),
        "Laplacian": KernelText(FORMULA, "exp(-gamma * dist(x, z))"),
        "Periodic": KernelText(FORMULA, "exp(-gamma * sum(sin(x - z)^2))"),
        "Not a valid kernel": KernelText(FORMULA, "dist(x, z)"),
        "Map to a parabola": KernelText(PHI, "x1, x1^2"),
        "Map to a bowl": KernelText(PHI, "x, dot(x, x)"),
        "Map to a saddle": KernelText(PHI, "x1, x2, x1 * x2"),
        "Map to a circle": KernelText(PHI, "cos(x1), sin(x1)"),
    },
    Reads.TEXTS: {
        "A sum": KernelText(FORMULA, "spectrum(x, z) + words(x, z)"),
        "A product": KernelText(FORMULA, "spectrum(x, z) * words(x, z)"),
        "A power": KernelText(FORMULA, "spectrum(x, z)^degree"),
        "Gaussian": KernelText(FORMULA, "exp(gamma * (spectrum(x, z) - 1))"),
    },
}


def with_custom_kernel(document: Document) -> Document:
    """With the formula that it last had, or else an example that can read its points."""
    formula = document.settings.formula
    fits = kernel_of(formula).reads is document.reads
    first = next(iter(EXAMPLES[document.reads].values()))
    return (KernelText(FORMULA, formula) if fits else first).applied_to(document)


def _checked(typed: KernelText, document: Document, _: object) -> tuple[KernelText, UserError | None]:
    try:
        typed.applied_to(document).kernel.check(document.training[0])
    except UserError as mistake:
        return typed, mistake
    return typed, None


class _Field(QPlainTextEdit):
    """Two lines that wrap. Undo and redo are left to the document."""

    finished = Signal()
    reverted = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self.faulty = False
        self.document().setDocumentMargin(3)
        self._fit_height()

    def _fit_height(self) -> None:
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 11)

    def mark(self, start: int, end: int, color: str) -> None:
        """From `start` to `end`, counted in characters; past the end, the last character."""
        text, marked = self.toPlainText(), QTextEdit.ExtraSelection()
        cursor, look = self.textCursor(), QTextCharFormat()
        start = max(min(start, len(text.rstrip()) - 1), 0)
        for at, mode in ((start, QTextCursor.MoveMode.MoveAnchor), (end, QTextCursor.MoveMode.KeepAnchor)):
            cursor.setPosition(len(text[:at].encode("utf-16-le", "surrogatepass")) // 2, mode)
        look.setBackground(QColor(translucent(color, 0.25)))
        look.setUnderlineColor(QColor(color))
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        marked.cursor, marked.format = cursor, look
        self.setExtraSelections([marked])

    def _is_revert(self, key: QKeyEvent) -> bool:
        return self.faulty and (key.key() == Qt.Key.Key_Escape or key.matches(QKeySequence.StandardKey.Undo))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange:
            self._fit_height()
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            history = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
            if self._is_revert(event) or any(map(event.matches, history)):
                event.setAccepted(self._is_revert(event))
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_revert(event):
            self.reverted.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.finished.emit()


class KernelEditor(QWidget):
    """The field for a custom kernel, with its examples and a message for any mistake."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._applied: KernelText | None = None  # the document's, when it was last looked at
        self._typing = False  # whether the next change shares the last one's undo step
        self._mistake: UserError | None = None
        forms = [("k(x, z) =", FORMULA), ("φ(x) =", PHI)]
        self.form = combo_box("Form", "Write the kernel itself, or a feature map as a list of parts", forms)
        self.form.setMinimumContentsLength(6)
        self.field = described(_Field(), "Formula", _TIP)
        self.examples = described(QPushButton("Examples", autoDefault=False), "Examples", "Start from one")
        self._menu = QMenu(self.examples)
        self._menu.aboutToShow.connect(self._list_examples)
        self.examples.setMenu(self._menu)
        self.message = plain_label(wrap=True)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = column(row(self.form, STRETCH, self.examples), self.field, self.message)
        layout.setSpacing(3)
        self.setLayout(layout)
        self.worker = Worker()
        self.worker.done.connect(self._receive)
        self.form.activated.connect(self._change_form)
        self.field.textChanged.connect(self._try)
        self.field.finished.connect(self._finish)
        self.field.reverted.connect(self._show_document)
        workspace.editor.document_changed.connect(self._follow)
        workspace.editor.opened.connect(self._show_document)
        workspace.fitter.solved.connect(self._follow_refusal)
        workspace.display.restyled.connect(lambda: self._explain(self._mistake))
        self._show_document()

    @property
    def _written(self) -> KernelText:
        return KernelText(self.form.currentData(), self.field.toPlainText())

    @property
    def _in_document(self) -> KernelText:
        settings = self.workspace.document.settings
        return (
            KernelText(PHI, settings.phi) if settings.kernel == PHI else KernelText(FORMULA, settings.formula)
        )

    def _write(self, typed: KernelText) -> None:
        self.form.setCurrentIndex(self.form.findData(typed.form))
        with QSignalBlocker(self.field):
            self.field.setPlainText(typed.source)
        self.field.moveCursor(QTextCursor.MoveOperation.End)

    def _show_document(self) -> None:
        self.worker.cancel()
        self._applied, self._typing = self._in_document, False
        self._write(self._applied)
        self.form.setEnabled(PHI in kernels_for(self.workspace.document))
        self._explain(None)

    def _follow(self) -> None:
        if self._in_document != self._applied:
            self._show_document()
        elif self._mistake and self.isVisible():  # other points or columns may have cured it
            self._try()

    def _follow_refusal(self) -> None:
        solution = self.workspace.solution
        if self._written == self._applied and solution.document.settings == self.workspace.document.settings:
            self._explain(solution.refusal if isinstance(solution.refusal, FormulaError) else None)

    def _try(self) -> None:
        self.worker.submit(partial(_checked, self._written, self.workspace.document))

    def _receive(self, result: tuple[KernelText, UserError | None]) -> None:
        typed, mistake = result
        if typed != self._written:
            return
        self._explain(mistake)
        editor = self.workspace.editor
        if mistake is None and typed != self._applied and not editor.gesture:
            self._applied = typed
            if editor.apply(_TYPING, typed.applied_to(editor.document), continues=self._typing):
                self._typing = self.field.hasFocus()
            else:  # a lesson has locked the model
                self._show_document()

    def _finish(self) -> None:
        self.worker.wait(0.2)
        self._typing = False
        self.message.setVisible(self._mistake is not None)

    def _start_from(self, typed: KernelText) -> None:
        self._write(typed)
        self._typing = False
        self._try()
        self._finish()

    def _change_form(self) -> None:
        form = self.form.currentData()
        self._start_from(KernelText(form, getattr(self.workspace.document.settings, form)))

    def _list_examples(self) -> None:
        self._menu.clear()
        document = self.workspace.document
        for title, typed in EXAMPLES[document.reads].items():
            if "x2" not in typed.source or len(document.input_columns) > 1:
                self._menu.addAction(f"{title}\t{typed.source}", partial(self._start_from, typed))

    def _explain(self, mistake: UserError | None) -> None:
        self._mistake, color = mistake, self.workspace.theme.warning
        self.field.faulty = mistake is not None and self._written != self._applied
        self.field.setExtraSelections([])
        if isinstance(mistake, FormulaError):
            self.field.mark(mistake.position, mistake.end, color)
        problem = mistake.problem if isinstance(mistake, FormulaError) else mistake
        self.message.setText(f"⚠ {problem}" if mistake else _HINT)
        # Once shown it keeps its room until the typing ends, or all below would jump with each key.
        self.message.setMinimumHeight(2 * self.message.fontMetrics().lineSpacing())
        self.message.setVisible(mistake is not None or (self.message.isVisible() and self.field.hasFocus()))
