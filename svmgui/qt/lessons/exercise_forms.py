"""The lesson editor's pages for a step's goal and its question."""

import math
from dataclasses import replace

from PySide6.QtWidgets import (
    QGridLayout,
    QLineEdit,
    QScrollArea,
)

from svmgui.document.typed_numbers import typed_number
from svmgui.errors import UserError
from svmgui.lessons.goals import MEASURES, Goal
from svmgui.lessons.lesson import Step
from svmgui.lessons.locks import Lock
from svmgui.lessons.questions import (
    ChoiceQuestion,
    NumberQuestion,
    PointsQuestion,
    Question,
    listed,
)
from svmgui.qt.lessons.step_forms import MARKDOWN, StepForm
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import (
    button,
    column,
    described,
    holder,
    plain_label,
    row,
)


def _number(field: QLineEdit, blank: float | None = None) -> float:
    if blank is not None and not field.text().strip():
        return blank
    try:
        return typed_number(field.text())
    except UserError as mistake:
        raise UserError(f"{field.accessibleName()} must be a number: {mistake}") from mistake


def _typed(value: float | None) -> str:
    return "" if value is None else repr(float(value)).removesuffix(".0")


class GoalForm(StepForm):
    """The editor's page for a goal: a row for each measure, of which those with a limit count."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.text = self._line("Goal", MARKDOWN, "What to do, such as: widen the margin to 2.")
        self.limits = {
            name: (self._line(f"The least {name}"), self._line(f"The most {name}")) for name in MEASURES
        }
        self._now = {name: plain_label(muted=True) for name in MEASURES}
        grid = QGridLayout()
        for at, title in enumerate(("Measure", "At least", "At most", "In the window")):
            grid.addWidget(plain_label(title, muted=True), 0, at)
        for line, (name, measure) in enumerate(MEASURES.items(), 1):
            label = described(plain_label(name.replace("_", " ")), name, measure.tip)
            for at, widget in enumerate((label, *self.limits[name], self._now[name])):
                grid.addWidget(widget, line, at)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setWidget(holder(column(grid, margin=6)))
        self._form({"Text": self.text}).addRow(self._area)
        workspace.fitter.solved.connect(self._show_present_values)

    def showEvent(self, event: object) -> None:
        self._show_present_values()

    def _show_present_values(self) -> None:
        workspace = self._workspace
        for name, label in self._now.items() if self.isVisible() else ():
            unused = MEASURES[name].refits and not any(field.text() for field in self.limits[name])
            hidden = unused or workspace.editor.locked(Lock.SOLUTION)
            value = math.nan if hidden else MEASURES[name](workspace.solution)
            label.setText("–" if math.isnan(value) else f"{value:.5g}")

    def show_step(self, step: Step) -> None:
        self.text.setText(step.goal.text if step.goal else "")
        ranges = {name: ends for name, *ends in step.goal.ranges} if step.goal else {}
        for name, fields in self.limits.items():
            for field, end, blank in zip(
                fields, ranges.get(name, (None, None)), (-math.inf, math.inf), strict=True
            ):
                field.setText("" if end == blank else _typed(end))
        if ranges:
            self._area.ensureWidgetVisible(self.limits[next(iter(ranges))][0])

    def read(self, step: Step) -> Step:
        ranges = tuple(
            (name, _number(low, -math.inf), _number(high, math.inf))
            for name, (low, high) in self.limits.items()
            if (low.text() + high.text()).strip()
        )
        if bool(ranges) != bool(text := self.text.text().strip()):
            raise UserError("a goal needs a text, and a limit for at least one measure")
        return replace(step, goal=Goal(text, ranges) if ranges else None)


class QuestionForm(StepForm):
    """The editor's page for a step's question."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        kinds = {
            "Nothing": None,
            "A number": NumberQuestion,
            "A choice": ChoiceQuestion,
            "A set of points": PointsQuestion,
        }
        self._kinds = list(kinds.values())
        self.kind = self._choice("Ask for", "The kind of answer", zip(kinds, kinds, strict=True))
        self.text, self.answer = self._line("Question", MARKDOWN), self._line("The answer")
        self.tolerance = self._line("The tolerance", "How far off an answer may be", "1% of the answer")
        self.choices = self._lines("Choices", "One choice on each line")
        self.explanation = self._line("Explanation", "Shown once the answer is right")
        self.take = button("Use the selection", "Take the points that are selected in the window", self._take)
        self._answer_row = row(self.answer, self.take)
        self._rows = self._form(
            {
                "Ask for": self.kind,
                "Question": self.text,
                "Choices": self.choices,
                "Answer": self._answer_row,
                "Tolerance": self.tolerance,
                "Explanation": self.explanation,
            }
        )
        self.kind.currentIndexChanged.connect(self._show_rows)
        self._show_rows()

    def _show_rows(self) -> None:
        kind = self._kinds[self.kind.currentIndex()]
        for field in (self.text, self._answer_row, self.explanation):
            self._rows.setRowVisible(field, kind is not None)
        self._rows.setRowVisible(self.choices, kind is ChoiceQuestion)
        self._rows.setRowVisible(self.tolerance, kind is NumberQuestion)
        self.take.setVisible(kind is PointsQuestion)
        hints: dict[object, str] = {ChoiceQuestion: "A, B, …", PointsQuestion: "the points' numbers: 1, 4"}
        self.answer.setPlaceholderText(hints.get(kind, ""))

    def _take(self) -> None:
        self.answer.setText(listed((self._workspace.selection.points + 1).tolist()))
        self.edited.emit()

    def show_step(self, step: Step) -> None:
        question = step.question
        self.kind.setCurrentIndex(self._kinds.index(type(question) if question else None))
        self.text.setText(question.text if question else "")
        self.explanation.setText(question.explanation if question else "")
        if isinstance(question, NumberQuestion) and not isinstance(question.answer, str):
            self.answer.setText(_typed(question.answer))
        else:
            self.answer.setText(question.key if question else "")
        self.tolerance.setText(_typed(getattr(question, "tolerance", None)))
        self.choices.setPlainText(
            "\n".join(" ".join(each.split()) for each in getattr(question, "choices", ()))
        )

    def read(self, step: Step) -> Step:
        try:
            return replace(step, question=self._question())
        except UserError as problem:
            raise UserError(f"the question is not complete: {problem}") from problem

    def _question(self) -> Question | None:
        kind, answer = self._kinds[self.kind.currentIndex()], self.answer.text().strip().upper()
        words = {"text": self.text.text().strip(), "explanation": self.explanation.text().strip()}
        if kind is None:
            return None
        if not words["text"]:
            raise UserError("it needs a text")
        if kind is NumberQuestion:
            tolerance = _number(self.tolerance) if self.tolerance.text().strip() else None
            return NumberQuestion(**words, answer=_number(self.answer), tolerance=tolerance)
        if kind is ChoiceQuestion:
            choices = tuple(filter(None, map(str.strip, self.choices.toPlainText().splitlines())))
            if len(answer) != 1:
                raise UserError("its answer must be the letter of a choice")
            return ChoiceQuestion(
                **words,
                choices=choices,
                answer=int(answer) if answer.isdecimal() else ord(answer) - ord("A") + 1,
            )
        numbers = answer.replace(",", " ").split()
        return PointsQuestion(**words, answer=tuple(int(each) if each.isdecimal() else 0 for each in numbers))
