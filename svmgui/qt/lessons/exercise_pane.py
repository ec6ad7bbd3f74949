"""The part of the lesson's column that holds a step's goal and its question."""

import math
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QSizePolicy, QWidget

from svmgui.document.typed_numbers import number_or_nan
from svmgui.lessons.lesson import Step
from svmgui.lessons.progress import MAX_RESPONSE, Attempt
from svmgui.lessons.questions import (
    ChoiceQuestion,
    NumberQuestion,
    PointsQuestion,
    Question,
    listed,
)
from svmgui.qt.lessons.fitted_text import Paragraphs
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel, button, column, described, holder, row
from svmgui.qt.widgets.rich_text import tint
from svmgui.scene.text.words import counted


class ChoiceButton(QAbstractButton):
    """One answer to a choice question: a full-width button, whose text wraps and may hold formulas."""

    def __init__(self) -> None:
        super().__init__()
        self.words = Paragraphs("Choice")
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.words.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = column(self.words)
        layout.setContentsMargins(10, 4, 10, 4)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_choice(self, letter: str, text: str) -> None:
        self.words.show_text(f"**{letter}**\xa0\xa0{text}", markdown=True)
        described(self, f"{letter}: {text}", f"Answer {letter}")

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, lit = self.palette(), self.underMouse() or self.hasFocus()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(palette.highlight() if lit else palette.mid(), 1.5 if lit else 1))
            painter.setBrush(palette.alternateBase() if self.isDown() else palette.base())
            painter.drawRoundedRect(self.rect().toRectF().adjusted(1, 1, -1, -1), 5, 5)


class ExercisePane(QWidget):
    """A step's goal and question, with the fields for an answer and the feedback on it."""

    answered = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._open: Question | None = None  # until it has its right answer
        self._response = ""
        self.text = Paragraphs("Task")
        self.number = described(QLineEdit(maxLength=MAX_RESPONSE), "Your answer", "Such as 0.25 or 1/4")
        self.number.setPlaceholderText("a number")
        self.number.returnPressed.connect(self.commit)
        self.check = button("Check", "Give this answer", self.commit)
        self.choices: list[ChoiceButton] = []  # made when a question first needs them
        self._choices_place = column()
        self._choices_place.setSpacing(2)
        self.feedback = FittingLabel()
        self._answering = holder(row(self.number, self.check, self.feedback))
        self.number.setMaximumWidth(100)
        layout = column(self.text, self._choices_place, self._answering)
        layout.setSpacing(3)
        self.setLayout(layout)
        self.number.textEdited.connect(self._show_feedback)
        workspace.selection.selected.connect(self._show_feedback)

    def begin(self, step: Step, attempt: Attempt) -> None:
        """Enter the last response again."""
        self._open = None
        self.number.setText(attempt.response)
        if isinstance(step.question, PointsQuestion) and not attempt.answered(step):
            self._workspace.tool_state.set(tool=Tool.SELECT)
            numbers = [number_or_nan(number) for number in attempt.response.split(",")]
            self._workspace.selection.select([n - 1 for n in numbers if 1 <= n <= len(step.document)])

    def follow(self, step: Step, attempt: Attempt) -> None:
        question, right = step.question, attempt.answered(step)
        self._open, self._response = None if right else question, attempt.response
        parts = [f"**{'✓ Done' if attempt.met else '○ Goal'}:** {step.goal.text}"] if step.goal else []
        if shortcut := step.shortcut_in(attempt.document):
            parts.append(f"✗ Undo your change: {shortcut}.")
        if question:
            parts.append(_settled(question) if right else f"**Question:** {question.text}")
        self.text.show_text("\n\n".join(parts), markdown=True)
        theme, done = self._workspace.theme, attempt.score(step) == step.marks
        tint(self.text, theme.good if done else theme.ink)
        self._answering.setVisible(self._open is not None)
        self.number.setVisible(isinstance(question, NumberQuestion))
        self.check.setVisible(not isinstance(question, ChoiceQuestion))
        self._show_choices(self._open.lettered if isinstance(self._open, ChoiceQuestion) else {})
        self._show_feedback()

    def _show_choices(self, lettered: dict[str, str]) -> None:
        for letter in list(lettered)[len(self.choices) :]:
            self.choices.append(choice := ChoiceButton())
            choice.clicked.connect(partial(self._choose, letter))
            self._choices_place.addWidget(choice)
            self.setTabOrder(self.choices[-2] if len(self.choices) > 1 else self.text, choice)
        for choice, (letter, text) in zip(self.choices, lettered.items(), strict=False):
            choice.show_choice(letter, text)
        for at, choice in enumerate(self.choices):
            choice.setVisible(at < len(lettered))

    def _choose(self, letter: str, _checked: bool = False) -> None:
        self.answered.emit(letter)

    @property
    def _entered(self) -> str:
        if isinstance(self._open, PointsQuestion):
            return listed((self._workspace.selection.points + 1).tolist())
        return self.number.text().strip() if isinstance(self._open, NumberQuestion) else self._response

    def commit(self) -> None:
        """Also before the step is left, so that an answer counts without Check."""
        if self._open and self._entered:
            self.answered.emit(self._entered)

    def _show_feedback(self) -> None:
        theme, given = self._workspace.theme, self._entered
        wrong = bool(given) and given == self._response
        if isinstance(self._open, PointsQuestion):
            count = len(self._workspace.selection.points)
            hint = f"{counted(count, 'point')} selected" if count else "Click points, with Shift for more"
            text = "✗ Not these points" if wrong else hint
        elif isinstance(self._open, NumberQuestion) and math.isnan(number_or_nan(given)):
            text = "✗ Not a number" if wrong else ""
        else:
            text = f"✗ Not {given}" if wrong else ""
        self.feedback.setText(text)
        tint(self.feedback, theme.warning if wrong else theme.muted)


def _settled(question: Question) -> str:
    return f"**✓ Right:** {question.stated.removesuffix('.')}. {question.explanation}"
