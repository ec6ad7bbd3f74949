"""The window that shows a class's marks."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QSplitter, QTabWidget, QWidget

from svmgui.lessons.questions import ChoiceQuestion
from svmgui.marking.gathering import named
from svmgui.marking.marks import ClassMarks, Kind, Row
from svmgui.qt.lessons.marks_tables import FIRST_ITEM, questions_table, student_of, students_table
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, button, column, described, holder, plain_label, row
from svmgui.qt.widgets.rich_text import RichText
from svmgui.scene.text.words import counted, shortened

_SIZE = QSize(1000, 620)


class MarksDialog(QDialog):
    """The marks by student and by question. Under them stand the selected task and its answers."""

    step_wanted = Signal(object, int)  # a row, and the position of a step
    save_wanted = Signal()

    def __init__(self, parent: QWidget, marks: ClassMarks, left_out: list[str], workspace: Workspace) -> None:
        """`left_out` names the files that are no hand-in."""
        super().__init__(parent)
        self.marks = marks
        self.setWindowTitle(f"Marks: {shortened(marks.lesson.title, 60).replace('[*]', '[*][*]')}")
        self.summary = plain_label(_summary(marks, left_out), wrap=True)
        self.students, self.questions = students_table(marks, workspace), questions_table(marks, workspace)
        self.tabs = described(QTabWidget(), "Marks", "The marks by student, or by question")
        self.tabs.addTab(self.students, "Students")
        self.tabs.addTab(self.questions, "Questions")
        self.task = RichText("The selected goal or question")
        self.answers = described(QPlainTextEdit(readOnly=True), "Answers", "What the selected cell holds")
        self.open_step = button(
            "Show on the plane", "See this student's step; your own work is kept", self._open
        )
        self.open_step.setDefault(True)
        self.save = button(
            "Save CSV…", "Write all marks and answers for a spreadsheet", self.save_wanted.emit
        )
        parts = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        parts.addWidget(self.tabs)
        parts.addWidget(holder(details := row(self.task, self.answers)))
        details.setStretchFactor(self.task, 2)
        details.setStretchFactor(self.answers, 3)
        parts.setSizes([400, 150])
        foot = row(self.open_step, STRETCH, self.save, button("Close", "Close the marks", self.reject))
        self.setLayout(layout := column(self.summary, parts, foot, margin=12))
        layout.setStretchFactor(parts, 1)
        self.resize(_SIZE.boundedTo(parent.size() * 0.92))
        self.tabs.currentChanged.connect(self._follow)
        for table in (self.students, self.questions):
            table.selectionModel().currentChanged.connect(self._follow)
        self.students.doubleClicked.connect(self._open)
        self.students.setFocus()
        self._follow()

    def _selected(self) -> tuple[Row | None, int | None]:
        """The student and the position of the item, where there is one."""
        if self.tabs.currentWidget() is self.questions:
            return None, self.questions.place[0]
        at, index = self.students.place[0], self.students.place[1] - FIRST_ITEM
        student = self.marks.rows[at]
        return student, index if student.progress and 0 <= index < len(self.marks.items) else None

    def _follow(self) -> None:
        student, index = self._selected()
        self.open_step.setVisible(student is not None)
        self.open_step.setEnabled(bool(student and student.progress))
        self.task.setVisible(index is not None)
        if index is not None:
            self.task.show_text(_task(self.marks, index), markdown=True)
        if student:
            self.answers.setPlainText(_of_student(self.marks, student, index))
        elif index is not None:
            self.answers.setPlainText(_of_class(self.marks, index))

    def _open(self) -> None:
        student, index = self._selected()
        if student and student.progress:
            self.step_wanted.emit(student, self.marks.items[index or 0].at)


def _summary(marks: ClassMarks, left_out: list[str]) -> str:
    marked, unmarked = marks.marked, len(marks.rows) - len(marks.marked)
    parts = [f"{counted(len(marked), 'hand-in')} marked."]
    if marked and marks.lesson.marks:
        parts.append(
            f"The mean is {sum(each.marks for each in marked) / len(marked):.1f} of {marks.lesson.marks}."
        )
    if unmarked:
        parts.append(f"{unmarked:,} not marked: see the notes.")
    if left_out:
        parts.append(f"Not hand-ins, and left out: {named(shortened(name, 40) for name in left_out)}.")
    return " ".join(parts)


def _task(marks: ClassMarks, index: int) -> str:
    item = marks.items[index]
    question = marks.lesson.steps[item.at].question
    if item.kind is Kind.GOAL:
        return f"**Goal:** {item.text}"
    choices = question.lettered if isinstance(question, ChoiceQuestion) else {}
    return "\n\n".join([item.text, *(f"({letter}) {text}" for letter, text in choices.items())])


def _of_student(marks: ClassMarks, student: Row, index: int | None) -> str:
    if index is None or student.lesson is None:
        return "\n".join([student.place, *student.notes])
    item, outcome = marks.items[index], student.outcomes[index]
    if item.kind is Kind.GOAL:
        lines = ["The goal is met." if outcome.right else "The goal is not met."]
    else:
        lines = [outcome.answer or "No answer."]
    if item.kind is Kind.QUESTION and (question := student.lesson.steps[item.at].question):
        lines.append(f"The right answer: {question.key}")
    return "\n".join([f"{student_of(student)}:", *lines, *student.notes])


def _of_class(marks: ClassMarks, index: int) -> str:
    kind = marks.items[index].kind
    outcomes = [(student_of(each), each.outcomes[index]) for each in marks.marked]
    if kind is Kind.WRITTEN:
        return (
            "\n\n".join(f"{name}:\n{each.answer}" for name, each in outcomes if each.answer) or "No answers."
        )
    if all(each.right for _, each in outcomes):
        return "Nobody was wrong."
    if kind is Kind.GOAL:
        return f"Not met: {', '.join(name for name, each in outcomes if not each.right)}"
    names: dict[str, list[str]] = {answer: [] for answer, _ in marks.tally(index).wrong_answers}
    for name, each in outcomes:
        if not each.right:
            names.setdefault(each.answer, []).append(name)
    return "\n".join(f"✗ {answer or 'No answer'}  ({', '.join(given)})" for answer, given in names.items())
