"""The part of the lesson card that holds a step's goal and its question."""

import math
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLineEdit, QWidget

from svmgui.document.typed_numbers import number_or_nan
from svmgui.lessons.lesson import Step
from svmgui.lessons.progress import MAX_RESPONSE, Attempt
from svmgui.lessons.questions import (
    MAX_CHOICES,
    ChoiceQuestion,
    NumberQuestion,
    PointsQuestion,
    Question,
    listed,
)
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel, button, column, described, holder, row
from svmgui.qt.widgets.rich_text import RichText, tint
from svmgui.scene.text.words import counted

_ONE_LINE = 45  # characters of choices that share a line


class ExercisePane(QWidget):
    """A step's goal and question, with the fields for an answer and the feedback on it."""

    answered = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._open: Question | None = None  # until it has its right answer
        self._response = ""
        self.text = RichText("Task")
        self.number = described(QLineEdit(maxLength=MAX_RESPONSE), "Your answer", "Such as 0.25 or 1/4")
        self.number.setPlaceholderText("a number")
        self.number.setMaximumWidth(130)
        self.number.returnPressed.connect(self.commit)
        self.check = button("Check", "Give this answer", self.commit)
        self.choices = [
            button(letter, f"Answer {letter}", partial(self.answered.emit, letter))
            for letter in ascii_uppercase[:MAX_CHOICES]
        ]
        for choice in self.choices:
            choice.setFixedWidth(40)
        self.feedback = FittingLabel()
        self._answering = holder(row(self.number, self.check, *self.choices, self.feedback))
        layout = column(self.text, self._answering)
        layout.setSpacing(0)
        self._answering.setContentsMargins(6, 0, 6, 3)
        self.setLayout(layout)
        self.setAutoFillBackground(True)  # so that the answer's field stands out in every theme
        self.setBackgroundRole(QPalette.ColorRole.Window)
        self.text.viewport().setBackgroundRole(QPalette.ColorRole.Window)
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
        if question:
            parts.append(_settled(question) if right else _asked(question))
        self.text.show_text("\n\n".join(parts), markdown=True)
        theme, done = self._workspace.theme, attempt.score(step) == step.marks
        tint(self, theme.wash(theme.good if done else theme.ink, 0.16 if done else 0.06), ground=True)
        self._answering.setVisible(self._open is not None)
        self.number.setVisible(isinstance(question, NumberQuestion))
        self.check.setVisible(not isinstance(question, ChoiceQuestion))
        for at, choice in enumerate(self.choices):
            choice.setVisible(isinstance(question, ChoiceQuestion) and at < len(question.choices))
        self._show_feedback()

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


def _asked(question: Question) -> str:
    lettered = question.lettered.items() if isinstance(question, ChoiceQuestion) else ()
    choices = [f"**{letter}**\xa0\xa0{choice}" for letter, choice in lettered]
    between = "\u2003\u2003" if sum(len(choice) for _, choice in lettered) <= _ONE_LINE else "\u2028"
    return "\u2028".join(filter(None, (f"**Question:** {question.text}", between.join(choices))))


def _settled(question: Question) -> str:
    return f"**✓ Right:** {question.stated.removesuffix('.')}. {question.explanation}"
