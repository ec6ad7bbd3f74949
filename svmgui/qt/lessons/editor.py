"""Build a lesson from states of the window. It stays open while the teacher sets up each step."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTabWidget, QWidget

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.errors import UserError
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.locks import Lock
from svmgui.lessons.toml_format import MAX_STEPS
from svmgui.qt.lessons import files
from svmgui.qt.lessons.exercise_forms import GoalForm, QuestionForm
from svmgui.qt.lessons.lesson_file import LessonFile
from svmgui.qt.lessons.step_forms import ScreenForm, StepForm, WordsForm
from svmgui.qt.state.session import Session
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import STRETCH, FittingLabel, button, column, described, plain_label, row
from svmgui.qt.widgets.rich_text import tint
from svmgui.scene.text.results import sentence
from svmgui.scene.text.words import counted, shortened


class LessonEditor(QDialog):
    """The dialog in which a teacher writes, orders and saves the steps of a lesson."""

    changed = Signal()
    played = Signal(Lesson, int)

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.lesson = self._saved = Lesson("My lesson", ())
        self._file = LessonFile(self, workspace)
        self._deleted: list[tuple[int, Step]] = []
        self._at = -1
        self._incomplete: dict[StepForm, str] = {}  # pages whose fields the step cannot take yet, and why
        self.setWindowTitle("Lesson editor[*]")
        self.title = described(QLineEdit(self.lesson.title), "Lesson title")
        self.steps = described(QListWidget(), "Steps")
        self.words, self.screen_form = WordsForm(), ScreenForm()
        self.goal, self.question = GoalForm(workspace), QuestionForm(workspace)
        self._forms = {
            "Words": self.words,
            "Screen and locks": self.screen_form,
            "Goal": self.goal,
            "Question": self.question,
        }
        self.pages, self.problem = QTabWidget(), FittingLabel()
        self.add = button(
            "Add current state",
            "Add all that the window shows as a step",
            self.add_step,
        )
        self.recall = button("Show state", "Show this step in the window", self._recall)
        self.retake = button(
            "Replace state", "Give this step the window's state; the rest stays", self._retake
        )
        self.up = button("Up", "Move the step earlier", lambda: self._move(-1))
        self.down = button("Down", "Move the step later", lambda: self._move(1))
        self.delete = button("Delete", "Delete the step", self._delete)
        self.restore = button("Undelete", "Bring back the step deleted last", self._restore)
        self.play = button("Try it", "Play the lesson from this step", self._play)
        self.save_button = button("Save…", "Save the lesson as one file to hand out", self.save)
        self.handout = button("Handout…", "Export the lesson as a PDF, with or without answers", self._export)
        self._lay_out()
        self.title.textEdited.connect(lambda title: self._set(replace(self.lesson, title=title)))
        self.steps.currentRowChanged.connect(self._choose_step)
        self._list(0)

    def _lay_out(self) -> None:
        for title, form in self._forms.items():
            self.pages.addTab(form, title)
            form.edited.connect(partial(self._read, form))
        pairs = ((self.recall, self.retake), (self.up, self.down), (self.delete, self.restore))
        middle = row(column(self.steps, self.add, *(row(*pair) for pair in pairs)), self.pages)
        middle.setStretch(1, 1)
        self.steps.setMaximumWidth(220)
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        new = button("New", "Start an empty lesson", self._new)
        opening = button("Open…", "Edit a lesson file", self._open)
        close = button("Close", "Hide the editor; the lesson is kept until you quit", self.hide)
        bottom = row(new, opening, self.save_button, self.handout, STRETCH, self.play, close)
        self.setLayout(
            column(row(plain_label("Lesson"), self.title), middle, self.problem, bottom, margin=10)
        )
        self.resize(680, 420)
        if parent := self.parentWidget():  # over the sidebar, not the plane
            self.move(parent.geometry().bottomRight() - self.rect().bottomRight() - QPoint(8, 40))

    @property
    def unsaved(self) -> Lesson | None:
        return self.lesson if self.lesson is not self._saved and self.lesson.steps else None

    def may_discard(self) -> bool:
        if not (self.unsaved or self._incomplete):
            return True
        question = f'Save the changes to the lesson "{shortened(self.lesson.title, 60)}"?'
        answer = dialogs.ask(self, question, ["Save", "Discard", "Cancel"])
        return self.save() if answer == "Save" else answer == "Discard"

    def show_lesson(self, lesson: Lesson, saved: bool = True) -> None:
        if saved:
            self._saved = lesson
        self._deleted = []
        self.title.setText(lesson.title)
        self._set(lesson)
        self._list(0)
        self.show()

    def _set(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.setWindowModified(self.unsaved is not None)
        self.changed.emit()

    def _set_steps(self, steps: list[Step], current: int) -> None:
        self._set(replace(self.lesson, steps=tuple(steps)))
        self._list(current)

    def _list(self, current: int) -> None:
        self._at = min(current, len(self.lesson.steps) - 1)
        self.steps.blockSignals(True)
        self.steps.clear()
        self.steps.addItems([_summary(at, step) for at, step in enumerate(self.lesson.steps)])
        self.steps.setCurrentRow(self._at)
        self.steps.blockSignals(False)
        self._show_step()

    def _choose_step(self, at: int) -> None:
        if at != self._at and self._may_leave_step():
            self._at = at
            self._show_step()
        QTimer.singleShot(
            0, self, lambda: self.steps.setCurrentRow(self._at)
        )  # after the list's own handling

    def _may_leave_step(self) -> bool:
        """What was typed into a page that is not complete would be lost."""
        for form, problem in self._incomplete.items():
            self.show()
            self.pages.setCurrentWidget(form)
            if dialogs.ask(self, problem, ["Drop what I typed", "Go on editing"]) == "Go on editing":
                return False
        if self._incomplete:
            self._show_step()
        return True

    def _show_step(self) -> None:
        steps = self.lesson.steps
        self._incomplete = {}
        for widget in (
            self.pages,
            self.recall,
            self.retake,
            self.delete,
            self.play,
            self.save_button,
            self.handout,
        ):
            widget.setEnabled(bool(steps))
        self.up.setEnabled(self._at > 0)
        self.down.setEnabled(0 <= self._at < len(steps) - 1)
        self.add.setEnabled(len(steps) < MAX_STEPS)
        self.restore.setEnabled(bool(self._deleted) and len(steps) < MAX_STEPS)
        self._fill(*self._forms.values())

    def _fill(self, *forms: StepForm) -> None:
        step = self.lesson.steps[self._at] if self.lesson.steps else Step("", "", Document(), Screen())
        for form in forms:
            form.blockSignals(True)
            form.show_step(step)
            form.blockSignals(False)
        problem = next(iter(self._incomplete.values()), "")
        try:
            step.check()
        except UserError as fault:
            problem = problem or sentence(str(fault))
        self.problem.setText(problem)
        tint(self.problem, self._workspace.theme.warning)

    def _read(self, form: StepForm) -> None:
        self._incomplete.pop(form, None)
        try:
            self._replace_step(form.read(self.lesson.steps[self._at]))
        except UserError as problem:
            self._incomplete[form] = sentence(str(problem))
        self._fill(self.screen_form)  # a question about points locks them

    def _replace_step(self, step: Step) -> None:
        steps = list(self.lesson.steps)
        steps[self._at] = step
        self._set(replace(self.lesson, steps=tuple(steps)))
        self.steps.item(self._at).setText(_summary(self._at, step))

    def add_step(self) -> None:
        if not self._workspace.editor.permit(Lock.SOLUTION):  # the copy could show it
            return
        if len(self.lesson.steps) < MAX_STEPS and self._may_leave_step():
            step = Step("", "", self._workspace.document, self._workspace.screen)
            self._set_steps([*self.lesson.steps, step], len(self.lesson.steps))
            self.pages.setCurrentWidget(self.words)
        self.show()
        self.activateWindow()
        self.words.caption.setFocus()

    def _is_ready(self) -> bool:
        if not self._may_leave_step():
            return False
        try:
            self.lesson.check()
        except UserError as problem:
            dialogs.complain(self, sentence(str(problem)))
            return False
        return True

    def _play(self) -> None:
        if self._is_ready():
            self.hide()
            self.played.emit(self.lesson, self._at)

    def _export(self) -> None:
        if self._is_ready():
            files.export_handout(self, self._workspace, self.lesson, offer_answers=True)

    def _recall(self) -> None:
        """Outside any lesson, so that the step's own locks do not hold its author."""
        step, editor = self.lesson.steps[self._at], self._workspace.editor
        editor.open(editor.session.own_work)
        editor.switch(Session.of(step.document, f"Step {self._at + 1}", step.screen))

    def _retake(self) -> None:
        if not self._workspace.editor.permit(Lock.SOLUTION):
            return
        step, workspace = self.lesson.steps[self._at], self._workspace
        self._replace_step(replace(step, document=workspace.document, screen=workspace.screen))
        self._fill(self.words, self.screen_form)

    def _move(self, by: int) -> None:
        if self._may_leave_step():
            steps = list(self.lesson.steps)
            steps.insert(self._at + by, steps.pop(self._at))
            self._set_steps(steps, self._at + by)

    def _delete(self) -> None:
        steps = list(self.lesson.steps)
        self._deleted.append((self._at, steps.pop(self._at)))
        self._set_steps(steps, self._at)

    def _restore(self) -> None:
        if self._may_leave_step():
            steps, (at, step) = list(self.lesson.steps), self._deleted.pop()
            steps.insert(at, step)
            self._set_steps(steps, at)

    def _new(self) -> None:
        if self.may_discard():
            self._file.path = None
            self.show_lesson(Lesson("My lesson", ()))

    def _open(self) -> None:
        path = dialogs.choose_file(self, "Edit a lesson", files.FILTERS)
        # Asked before it is read, since the answer may be to save to this very file.
        if path and self.may_discard() and (lesson := self._file.read(path)):
            self.show_lesson(lesson)

    def save(self) -> bool:
        if saved := self._is_ready() and self._file.save(self.lesson):
            self._saved = self.lesson
            self._set(self.lesson)
        return saved


def _summary(at: int, step: Step) -> str:
    return f"{at + 1}. {shortened(step.title or step.caption or counted(len(step.document), 'point'), 40)}"
