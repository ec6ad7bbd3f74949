"""The part of the lesson's column that holds a step's goal and its question."""

from PySide6.QtCore import QSignalBlocker, QSize, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from svmgui.document.typed_numbers import number_or_nan, readings
from svmgui.lessons.lesson import Counts, Feedback, Lesson, Step
from svmgui.lessons.progress import MAX_RESPONSE, Attempt
from svmgui.lessons.questions import (
    MAX_WRITTEN,
    ChoiceQuestion,
    NumberQuestion,
    PointsQuestion,
    Question,
    TextQuestion,
    VectorQuestion,
    listed,
    vector_readings,
)
from svmgui.qt.lessons.choices import Choices
from svmgui.qt.lessons.fitted_text import Paragraphs
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, FittingLabel, button, column, described, holder, row
from svmgui.qt.widgets.rich_text import tint
from svmgui.scene.text.words import counted

_WRITTEN_LINES = 4
_EXAMPLES = {  # the placeholder and the tip of the field
    NumberQuestion: ("a number", "Such as 0.25 or 1/4"),
    VectorQuestion: ("such as 2, −1", "Put a comma between the numbers, as in 0.5, −1/3"),
}


class WrittenAnswer(QPlainTextEdit):
    """A few lines of plain text, up to the limit of a written answer."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True, placeholderText="Write your answer here")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.textChanged.connect(self._keep_to_limit)

    def sizeHint(self) -> QSize:
        return QSize(0, _WRITTEN_LINES * self.fontMetrics().lineSpacing() + 12)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _keep_to_limit(self) -> None:
        """What is cut is the end of what has just come in."""
        if (excess := len(self.toPlainText()) - MAX_WRITTEN) > 0:
            cursor = self.textCursor()
            cursor.movePosition(
                QTextCursor.MoveOperation.PreviousCharacter, QTextCursor.MoveMode.KeepAnchor, excess
            )
            cursor.removeSelectedText()
        self.edited.emit()


class ExercisePane(QWidget):
    """A step's goal and question, with the fields for an answer and the feedback on it.

    In a step with a prediction, the goal waits until that is made, and the question until it is explained.
    """

    answered = Signal(str)
    drafted = Signal(str)  # typed, but not yet given

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._open: Question | None = None  # until it is known to have its right answer
        self._response, self._judged, self._first_counts = "", True, False
        self.text = Paragraphs("Task")
        self._choices = Choices(self.text)
        self.choices = self._choices.buttons
        self.written = described(WrittenAnswer(), "Your answer", "It goes to your teacher when you hand in")
        self.number = described(QLineEdit(maxLength=MAX_RESPONSE), "Your answer")  # or several numbers
        self.check = button("Check", "Give this answer", self.commit)
        self.feedback, self.hint = FittingLabel(), Paragraphs("Hint")
        self._typing = holder(row(self.number, self.check, STRETCH))
        layout = column(self.text, self._choices, self.written, self._typing, self.feedback, self.hint)
        layout.setSpacing(3)
        self.setLayout(layout)
        self._choices.chosen.connect(self.answered)
        self.number.returnPressed.connect(self.commit)
        self.number.textEdited.connect(self._notice_typing)
        self.written.edited.connect(self._notice_typing)
        workspace.selection.selected.connect(self._show_feedback)

    def begin(self, lesson: Lesson, step: Step, attempt: Attempt) -> None:
        """Enter the last response again, or what was typed after it."""
        self._open = None
        typed, is_written = attempt.draft or attempt.response, isinstance(step.question, TextQuestion)
        self.number.setText("" if is_written else typed)
        with QSignalBlocker(self.written):
            self.written.setPlainText(typed if is_written else "")
        is_settled = lesson.feedback is Feedback.NOW and attempt.answered(step)
        if isinstance(step.question, PointsQuestion) and not is_settled:
            self._workspace.tool_state.set(tool=Tool.SELECT)
            numbers = [number_or_nan(number) for number in typed.split(",")]
            self._workspace.selection.select([n - 1 for n in numbers if 1 <= n <= len(step.document)])

    def follow(self, lesson: Lesson, step: Step, attempt: Attempt) -> None:
        self._judged, self._first_counts = lesson.feedback is Feedback.NOW, lesson.counts is Counts.FIRST
        met, right = self._judged and attempt.met, self._judged and attempt.answered(step)
        goal = step.goal if not step.prediction or attempt.prediction or met else None
        question = step.question if not step.prediction or attempt.tried or attempt.response else None
        self._open, self._response = None if right else question, attempt.response
        parts = [f"**{'✓ Done' if met else '○ Goal'}:** {goal.text}"] if goal else []
        if shortcut := step.shortcut_in(attempt.document):
            parts.append(f"✗ Undo your change: {shortcut}.")
        if question:
            parts.append(_settled(question) if right else f"**Question:** {question.text}")
        if question and self._first_counts and attempt.first not in ("", attempt.response):
            parts.append(f"Only your first answer, `{attempt.first}`, counts.")
        self.text.show_text("\n\n".join(parts), markdown=True)
        theme = self._workspace.theme
        tint(self.text, theme.good if (met or not goal) and not self._open else theme.ink)
        self._show_fields()
        self._show_feedback()

    def _show_fields(self) -> None:
        question = self._open
        self._choices.show_choices(
            question.lettered if isinstance(question, ChoiceQuestion) else {}, self._response
        )
        self.written.setVisible(isinstance(question, TextQuestion))
        self._typing.setVisible(isinstance(question, NumberQuestion | VectorQuestion | PointsQuestion))
        self.number.setVisible(isinstance(question, NumberQuestion | VectorQuestion))
        if isinstance(question, NumberQuestion | VectorQuestion):
            placeholder, tip = _EXAMPLES[type(question)]
            self.number.setPlaceholderText(placeholder)
            described(self.number, "Your answer", tip)
        self.check.setText("Check" if self._judged else "Answer")
        self.check.setAccessibleName(self.check.text())

    @property
    def _entered(self) -> str:
        if isinstance(self._open, PointsQuestion):
            return listed((self._workspace.selection.points + 1).tolist())
        if isinstance(self._open, TextQuestion):
            return self.written.toPlainText().strip()
        is_typed = isinstance(self._open, NumberQuestion | VectorQuestion)
        return self.number.text().strip() if is_typed else self._response

    def _notice_typing(self) -> None:
        if self._open:
            self.drafted.emit("" if self._entered == self._response else self._entered)
            self._show_feedback()

    def leave(self) -> None:
        """An answer counts without Check, but leaving its step does not use up the only try that counts."""
        if self._first_counts and not isinstance(self._open, TextQuestion):
            self._notice_typing()
        else:
            self.commit()

    def commit(self) -> None:
        wiped = isinstance(self._open, TextQuestion) and self._response
        if self._open and (self._entered or wiped):
            self.answered.emit(self._entered)

    def _show_feedback(self) -> None:
        question, given = self._open, self._entered
        is_given = bool(given) and given == self._response and not isinstance(question, TextQuestion)
        hint, text = "", ""
        if question and is_given:
            text = _unreadable(question, given) or (_refusal(question, given) if self._judged else "")
            if self._judged and isinstance(question, ChoiceQuestion) and question.hint_for(given):
                hint = f"**Hint:** {question.hint_for(given)}"
        theme = self._workspace.theme
        tint(self.feedback, theme.warning if text else theme.muted)
        if question and not text:
            text = "Your answer is kept" if is_given else self._guidance()
        self.feedback.setText(text)
        self.feedback.setVisible(bool(text))
        self.hint.show_text(hint, markdown=True)
        self.hint.setVisible(bool(hint))

    def _guidance(self) -> str:
        if isinstance(self._open, TextQuestion):
            full = len(self.written.toPlainText()) >= MAX_WRITTEN
            return f"The limit is {MAX_WRITTEN:,} characters" if full else "This answer is kept as you type"
        if isinstance(self._open, PointsQuestion):
            count = len(self._workspace.selection.points)
            if count == 1:
                return "1 point selected. Shift adds more"
            return f"{counted(count, 'point')} selected" if count else "Click points, with Shift for more"
        return "Only your first answer counts" if self._first_counts else ""


def _unreadable(question: Question, given: str) -> str:
    """It gives nothing away, so it is said even when feedback is held back."""
    if isinstance(question, NumberQuestion) and not readings(given):
        return "✗ Not a number"
    if isinstance(question, VectorQuestion):
        lengths = set(map(len, vector_readings(given)))
        if not lengths:
            return "✗ Not a list of numbers"
        if not isinstance(question.answer, str) and len(question.answer) not in lengths:
            return f"✗ Type {counted(len(question.answer), 'number')}"
    return ""


def _refusal(question: Question, given: str) -> str:
    return "✗ Not these points" if isinstance(question, PointsQuestion) else f"✗ Not {given}"


def _settled(question: Question) -> str:
    return f"**✓ Right:** {question.stated.removesuffix('.')}. {question.explanation}"
