"""The lesson editor's pages for a step's prediction, its goal and its question."""

import math
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QLineEdit

from svmgui.document.typed_numbers import typed_number
from svmgui.errors import UserError
from svmgui.lessons.goals import MEASURES, Goal, measure_title
from svmgui.lessons.lesson import Step
from svmgui.lessons.questions import (
    VECTOR_MEASURES,
    ChoiceQuestion,
    NumberQuestion,
    PointsQuestion,
    Prediction,
    Question,
    TextQuestion,
    VectorQuestion,
    listed,
    vector_readings,
)
from svmgui.lessons.restating import renumbered, varying
from svmgui.qt.lessons.choice_fields import ChoiceFields
from svmgui.qt.lessons.step_forms import Fields, StepForm, text_of
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import button, column, plain_label, row

_KINDS: dict[str, type[Question] | None] = {
    "Nothing": None,
    "A number": NumberQuestion,
    "A choice": ChoiceQuestion,
    "A set of points": PointsQuestion,
    "A vector": VectorQuestion,
    "A few written lines": TextQuestion,
}
_MEASURES_FOR: dict[object, Any] = {NumberQuestion: MEASURES, VectorQuestion: VECTOR_MEASURES}
_EXAMPLES: dict[object, str] = {NumberQuestion: "4/9", VectorQuestion: "0.5, -1", PointsQuestion: "1, 4"}


def _number(field: QLineEdit, blank: float | None = None) -> float:
    if blank is not None and not field.text().strip():
        return blank
    try:
        return typed_number(field.text())
    except UserError as mistake:
        raise UserError(f"{field.accessibleName().lower()} must be a number: {mistake}") from mistake


def _typed(value: float | None) -> str:
    return "" if value is None or math.isinf(value) else repr(float(value)).removesuffix(".0")


class PredictionForm(StepForm):
    """The editor's page for what a student predicts before trying it."""

    heading = "Predict"

    def __init__(self) -> None:
        super().__init__()
        self.text = self._lines("Prediction", "Ask what will happen. It carries no mark.", 3)
        self.choices = ChoiceFields()
        self.choices.edited.connect(self.edited)
        self.to_try = self._lines("What to try", "What to do to find out", 3)
        self.explanation = self._lines("Explanation", "Shown after the try", 3)
        self._form(self.text, self.choices, ("Try", self.to_try), ("Explain", self.explanation))

    def show_step(self, step: Step) -> None:
        prediction = step.prediction
        for name in ("text", "to_try", "explanation"):
            getattr(self, name).setPlainText(getattr(prediction, name, ""))
        self.choices.show_choices(prediction)

    def read(self, step: Step) -> Step:
        words: dict[str, Any] = {
            name: text_of(getattr(self, name)).strip() for name in ("text", "to_try", "explanation")
        }
        if self.choices.is_blank and not any(words.values()):
            return replace(step, prediction=None)
        try:
            if not words["text"]:
                raise UserError("it needs a text")
            return replace(step, prediction=Prediction(**words, **self.choices.read()))
        except UserError as problem:
            raise UserError(f"the prediction is not complete: {problem}") from problem


class LimitFields(Fields):
    """One measure of a goal, with its limits and its value in the window."""

    def __init__(self) -> None:
        super().__init__()
        measures = [("Add a measure", ""), *((measure_title(name), name) for name in MEASURES)]
        self.measure = self._choice("Measure", "What the goal sets a limit for", measures)
        self.low = self._line("The least value", placeholder="at least")
        self.high = self._line("The greatest value", placeholder="at most")
        self.now = plain_label(wrap=True, muted=True)
        self.setLayout(column(self.measure, row(self.low, self.high), self.now))

    @property
    def name(self) -> str:
        return self.measure.currentData()

    def show_range(self, name: str = "", low: float | None = None, high: float | None = None) -> None:
        self.measure.setCurrentIndex(self.measure.findData(name))
        self.low.setText(_typed(low))
        self.high.setText(_typed(high))

    def show_value(self, workspace: Workspace) -> None:
        for widget in (self.low, self.high, self.now):
            widget.setVisible(bool(self.name))
        self.measure.setItemText(0, "Remove this measure" if self.name else "Add a measure")
        if (measure := MEASURES.get(self.name)) and measure.refits:  # too slow to follow the window
            self.now.setText(f"{measure.tip}.")
        elif measure:
            value = measure(workspace.solution)
            self.now.setText(
                f"{measure.tip}. In the window: {'none' if math.isnan(value) else f'{value:.5g}'}"
            )

    def read(self) -> tuple[str, float, float]:
        if not (self.low.text() + self.high.text()).strip():
            raise UserError(f'the goal needs a limit for "{measure_title(self.name)}"')
        return self.name, _number(self.low, -math.inf), _number(self.high, math.inf)


class GoalForm(StepForm):
    """The editor's page for a goal: its text, a row for each of its measures, and one for the next."""

    heading = "Goal"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.text = self._lines("Goal", "What to do, such as: widen the margin to 2.")
        self.limits: list[LimitFields] = []
        self._rows = self._form(self.text)
        self.edited.connect(self._show_rows)
        workspace.fitter.solved.connect(self._show_values)

    def showEvent(self, event: object) -> None:
        self._show_values()

    def _provide(self, count: int) -> None:
        while len(self.limits) < count:
            self.limits.append(fields := LimitFields())
            fields.edited.connect(self.edited)
            self._rows.addRow(fields)

    def _show_rows(self) -> None:
        used = max((at for at, each in enumerate(self.limits, 1) if each.name), default=0)
        self._provide(used + 1)
        for at, each in enumerate(self.limits):
            self._rows.setRowVisible(each, at <= used)
        self._show_values()

    def _show_values(self) -> None:
        for each in self.limits if self.isVisible() else ():
            each.show_value(self._workspace)

    def show_step(self, step: Step) -> None:
        self.text.setPlainText(step.goal.text if step.goal else "")
        ranges = step.goal.ranges if step.goal else ()
        self._provide(len(ranges))
        for at, each in enumerate(self.limits):
            each.show_range(*ranges[at] if at < len(ranges) else ("", None, None))
        self._show_rows()

    def read(self, step: Step) -> Step:
        ranges = tuple(each.read() for each in self.limits if each.name)
        if len({name for name, *_ in ranges}) < len(ranges):
            raise UserError("a goal can use each measure only once")
        if bool(ranges) != bool(text := text_of(self.text).strip()):
            raise UserError("a goal needs a text, and a limit for at least one measure")
        return replace(step, goal=Goal(text, ranges) if ranges else None)


class QuestionForm(StepForm):
    """The editor's page for a step's question, and for whether its points vary by student."""

    heading = "Question"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self.kind = self._choice("Ask for", "The kind of answer", zip(_KINDS, _KINDS, strict=True))
        self.text = self._lines("Question", "The question", 3)
        self.source = self._choice("Answer", "An answer from the solution is not written in the file", ())
        self.answer = self._line("The answer")
        self.take = button("Use the selection", "Take the points that are selected in the window", self._take)
        self._answer_row = row(self.answer, self.take)
        self.tolerance = self._line("The tolerance", "How far off an answer may be", "1% of the answer")
        self.choices = ChoiceFields()
        self.choices.edited.connect(self.edited)
        self.explanation = self._lines("Explanation", "Shown after the answer", 3)
        self.varies = self._tick("Other points for each student", "They are drawn from the student's name")
        self._rows = self._form(
            ("Ask for", self.kind),
            self.text,
            self.choices,
            ("Answer", self.source),
            ("Value", self._answer_row),
            ("Tolerance", self.tolerance),
            ("Explain", self.explanation),
            self.varies,
        )
        self.kind.currentIndexChanged.connect(self._follow_kind)
        self.source.currentIndexChanged.connect(self._show_rows)
        self._follow_kind()

    @property
    def _kind(self) -> type[Question] | None:
        return _KINDS[self.kind.currentText()]

    def _follow_kind(self) -> None:
        self.source.clear()
        self.source.addItem("I type it", "")
        for name in _MEASURES_FOR.get(self._kind, ()):
            self.source.addItem(f"Computed: {measure_title(name)}", name)

    def _show_rows(self) -> None:
        kind = self._kind
        for field in (self.text, self.explanation):
            self._rows.setRowVisible(field, kind is not None)
        for number_field in (self.source, self.tolerance):
            self._rows.setRowVisible(number_field, kind in _MEASURES_FOR)
        self._rows.setRowVisible(self.choices, kind is ChoiceQuestion)
        self._rows.setRowVisible(self._answer_row, kind in _EXAMPLES and not self.source.currentData())
        self.take.setVisible(kind is PointsQuestion)
        self.answer.setPlaceholderText(f"such as {_EXAMPLES.get(kind)}")

    def _take(self) -> None:
        selected = tuple((self._workspace.selection.points + 1).tolist())
        if numbers := renumbered(selected, self._workspace.document, self._document):
            self.answer.setText(listed(numbers))
            self.edited.emit()
        else:
            dialogs.complain(self, "Select points of this step first. Show state brings them into the window")

    def show_step(self, step: Step) -> None:
        question, self._document = step.question, step.document
        self.kind.setCurrentIndex(list(_KINDS.values()).index(type(question) if question else None))
        self.text.setPlainText(question.text if question else "")
        self.explanation.setPlainText(question.explanation if question else "")
        answer = getattr(question, "answer", "")
        self.source.setCurrentIndex(self.source.findData(answer) if isinstance(answer, str) else 0)
        numbers = () if isinstance(answer, str) else answer if isinstance(answer, tuple) else (answer,)
        self.answer.setText("" if isinstance(question, ChoiceQuestion) else ", ".join(map(_typed, numbers)))
        self.tolerance.setText(_typed(getattr(question, "tolerance", None)))
        self.choices.show_choices(question)
        self.varies.setChecked(step.variation is not None)

    def read(self, step: Step) -> Step:
        if self.varies.isChecked() != (step.variation is not None):
            step = varying(step) if self.varies.isChecked() else replace(step, variation=None)
            self._document = step.document
        try:
            return replace(step, question=self._question())
        except UserError as problem:
            raise UserError(f"the question is not complete: {problem}") from problem

    def _question(self) -> Question | None:
        if (kind := self._kind) is None:
            return None
        parts: dict[str, Any] = {
            "text": text_of(self.text).strip(),
            "explanation": text_of(self.explanation).strip(),
        }
        if not parts["text"]:
            raise UserError("it needs a text")
        if kind is ChoiceQuestion:
            parts |= self.choices.read()
        elif kind is PointsQuestion:
            numbers = self.answer.text().replace(",", " ").split()
            parts["answer"] = tuple(
                int(each) if each.isdecimal() and len(each) < 10 else 0 for each in numbers
            )
        elif kind in _MEASURES_FOR:
            parts["answer"] = self.source.currentData() or self._typed_answer()
            parts["tolerance"] = _number(self.tolerance) if self.tolerance.text().strip() else None
        return kind(**parts)

    def _typed_answer(self) -> float | tuple[float, ...]:
        if self._kind is NumberQuestion:
            return _number(self.answer)
        if not (readings := vector_readings(self.answer.text())):
            raise UserError("its answer must be numbers, such as 0.5, -1")
        return tuple(map(typed_number, readings[0]))
