"""Build a lesson from states of the window."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.errors import UserError
from svmgui.lessons.draft import Draft, empty_lesson, needed_controls
from svmgui.lessons.homework import lesson_for
from svmgui.lessons.identity import new_id
from svmgui.lessons.lesson import Counts, Feedback, Lesson, Step
from svmgui.lessons.locks import Lock
from svmgui.lessons.questions import ChoiceQuestion
from svmgui.lessons.restating import Doubt, doubt_about, restated
from svmgui.lessons.toml_format import MAX_STEPS
from svmgui.qt.lessons import files
from svmgui.qt.lessons.editor_column import EditorColumn
from svmgui.qt.lessons.lesson_file import LessonFile
from svmgui.qt.lessons.step_forms import StepForm
from svmgui.qt.state.session import Session
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.scene.text.results import sentence
from svmgui.scene.text.words import counted, shortened
from svmgui.svm.arrays import Cancelled


class LessonEditor(EditorColumn):
    """The column in which a teacher writes, orders and saves the steps of a lesson."""

    changed = Signal()
    played = Signal(Lesson, int)
    wanted = Signal(bool)  # whether it is to stand in the left column

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._draft = Draft(empty_lesson())
        self._saved = self.lesson
        self._file = LessonFile(self, workspace)
        self._incomplete: dict[StepForm, str] = {}  # pages whose fields the step cannot take yet, and why
        self.menu.addAction("New lesson", self._new)
        self.menu.addAction("Open…", self._open)
        self._need_steps = [
            self.menu.addAction("Save as…", lambda: self.save(choose_name=True)),
            self.menu.addAction("Handout…", self._export),
            self.menu.addAction("Slides…", self._export_slides),
        ]
        self.menu.addSeparator()
        self.later, self.first = (
            self.menu.addAction(text)
            for text in ("Hold feedback back until marking", "Count only the first try")
        )
        for rule in (self.later, self.first):
            rule.setCheckable(True)
            rule.triggered.connect(self._read_rules)
        for widget, act in (
            (self.done, lambda: self.wanted.emit(False)),
            (self.add, self.add_step),
            (self.recall, self._recall),
            (self.retake, self._retake),
            (self.up, partial(self._arrange, lambda draft: draft.move(-1))),
            (self.down, partial(self._arrange, lambda draft: draft.move(1))),
            (self.copy, partial(self._arrange, _copy_step)),
            (self.delete, partial(self._arrange, Draft.delete)),
            (self.undo, partial(self._arrange, Draft.undo)),
            (self.redo, partial(self._arrange, Draft.redo)),
            (self.play, self._play),
            (self.save_button, self.save),
        ):
            widget.clicked.connect(lambda _=False, act=act: act())
        for form in self.forms:
            form.edited.connect(partial(self._read, form))
        self.title.textEdited.connect(self._read_title)
        self.steps.currentRowChanged.connect(self._choose_step)
        self.steps.itemDoubleClicked.connect(lambda _: self._recall())
        self._show_draft()

    @property
    def lesson(self) -> Lesson:
        return self._draft.lesson

    @property
    def unsaved(self) -> Lesson | None:
        return self.lesson if self.lesson is not self._saved and self.lesson.steps else None

    def may_discard(self) -> bool:
        if not (self.unsaved or self._incomplete):
            return True
        question = f'Save the changes to the lesson "{shortened(self.lesson.title, 60)}"?'
        answer = dialogs.ask(self, question, ["Save", "Discard", "Cancel"])
        return self.save() if answer == "Save" else answer == "Discard"

    def open(self) -> None:
        self.wanted.emit(True)

    def show_lesson(self, lesson: Lesson, saved: bool = True) -> None:
        self._draft = Draft(lesson)
        if saved:
            self._saved = self.lesson
        self._show_draft()
        self.open()

    def event(self, event: QEvent) -> bool:
        """While the focus is on the lesson, the keys for Undo, Redo and Save act on the lesson."""
        if isinstance(event, QKeyEvent) and not self.model_page.isAncestorOf(self.focusWidget()):
            keys = QKeySequence.StandardKey
            for key, widget in (
                (keys.Undo, self.undo),
                (keys.Redo, self.redo),
                (keys.Save, self.save_button),
            ):
                if event.matches(key):
                    if event.type() == QEvent.Type.KeyPress:
                        widget.click()
                    event.accept()
                    return True
        return super().event(event)

    def _show_draft(self) -> None:
        self._incomplete = {}
        self.title.setText(self.lesson.title)
        self.later.setChecked(self.lesson.feedback is Feedback.LATER)
        self.first.setChecked(self.lesson.counts is Counts.FIRST)
        self.steps.blockSignals(True)
        self.steps.clear()
        self.steps.addItems([_summary(at, step) for at, step in enumerate(self.lesson.steps)])
        self.steps.setCurrentRow(self._draft.at)
        self.steps.blockSignals(False)
        self._fill(*self.forms)

    def _fill(self, *forms: StepForm) -> None:
        step = self._draft.step if self.lesson.steps else Step("", "", Document(), Screen())
        for form in forms:
            form.blockSignals(True)
            form.show_step(step)
            form.blockSignals(False)
        problem = next(iter(self._incomplete.values()), _caution(step))
        try:
            step.check()
        except UserError as fault:
            problem = problem or sentence(str(fault))
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self._enable_buttons()
        self.changed.emit()

    def _enable_buttons(self) -> None:
        draft, count = self._draft, len(self.lesson.steps)
        for widget in (self.recall, self.retake, self.delete, self.play, self.save_button):
            widget.setEnabled(count > 0)
        for action in self._need_steps:
            action.setEnabled(count > 0)
        for form in self.forms:
            self.tabs.setTabEnabled(self.pages.indexOf(self.page_of(form)), count > 0)
        self.up.setEnabled(draft.at > 0)
        self.down.setEnabled(0 <= draft.at < count - 1)
        self.add.setEnabled(count < MAX_STEPS)
        self.copy.setEnabled(0 < count < MAX_STEPS)
        for widget, change in ((self.undo, draft.to_undo), (self.redo, draft.to_redo)):
            widget.setEnabled(bool(change))
            widget.setToolTip(f"{widget.text()} in the lesson: {change or 'nothing'}")
        self.save_button.setText("Saved" if count and self._file.path and not self.unsaved else "Save")

    def _choose_step(self, at: int) -> None:
        if at not in (self._draft.at, -1) and self._may_leave_step():
            self._draft.at = at
            self._fill(*self.forms)
        # Later, after the list's own handling.
        QTimer.singleShot(0, self, lambda: self.steps.setCurrentRow(self._draft.at))

    def _may_leave_step(self) -> bool:
        """What was typed into a page that is not complete would be lost."""
        for form, problem in self._incomplete.items():
            self.open()
            self.pages.setCurrentWidget(self.page_of(form))
            answers = ["Discard what I typed", "Keep editing"]
            if dialogs.ask(self, problem, answers, default=1) == answers[1]:
                return False
        if dropped := list(self._incomplete):
            self._incomplete = {}
            self._fill(*dropped)
        return True

    def _read(self, form: StepForm) -> None:
        self._incomplete.pop(form, None)
        try:
            self._draft.set_step(form.heading, form.read(self._draft.step), typed=True)
        except UserError as problem:
            self._incomplete[form] = sentence(str(problem))
        self.steps.item(self._draft.at).setText(_summary(self._draft.at, self._draft.step))
        self._fill(self.screen_form)  # a question about points locks them

    def _read_title(self, title: str) -> None:
        self._draft.change("Lesson title", replace(self.lesson, title=title), typed=True)
        self._fill()

    def _read_rules(self) -> None:
        feedback = Feedback.LATER if self.later.isChecked() else Feedback.NOW
        counts = Counts.FIRST if self.first.isChecked() else Counts.LAST
        self._draft.change("Rules for answers", replace(self.lesson, feedback=feedback, counts=counts))
        self._fill()

    def _arrange(self, act: Callable[[Draft], None]) -> None:
        if self._may_leave_step():
            act(self._draft)
            self._show_draft()

    def add_step(self) -> None:
        workspace, count = self._workspace, len(self.lesson.steps)
        if not workspace.editor.permit(Lock.SOLUTION):  # the copy could show it
            return
        step = Step("", "", workspace.document, workspace.screen, needed_controls(workspace.document))
        was_playing = workspace.editor.session.in_lesson
        self.open()
        if count < MAX_STEPS and self._may_leave_step():
            self._arrange(lambda draft: draft.insert("Add step", step, count))
            if was_playing:
                self._recall()
            self.pages.setCurrentWidget(self.page_of(self.words))
            self.words.caption.setFocus()

    def _is_ready(self) -> bool:
        if not self._may_leave_step():
            return False
        try:
            self.lesson.check()
            dialogs.with_progress(self, "Checking the answers…", partial(lesson_for, self.lesson, ""))
        except Cancelled:
            return False
        except UserError as problem:
            dialogs.complain(self, sentence(str(problem)))
            return False
        return True

    def _play(self) -> None:
        if self._is_ready():
            self.played.emit(self.lesson, self._draft.at)

    def _export(self) -> None:
        if self._is_ready():
            files.export_handout(self, self._workspace, self.lesson, offer_answers=True)

    def _export_slides(self) -> None:
        if self._is_ready():
            files.export_slides(self, self._workspace, self.lesson)

    def _recall(self) -> None:
        step = self._draft.step
        self._workspace.editor.switch(Session.of(step.document, f"Step {self._draft.at + 1}", step.screen))

    def _retake(self) -> None:
        if not self._may_leave_step():
            return
        old = self._draft.step
        try:
            new = restated(old, self._workspace.document, self._workspace.screen)
        except UserError as problem:
            dialogs.complain(self, sentence(str(problem)))
            return
        try:
            doubt = dialogs.with_progress(self, "Checking the answer…", partial(doubt_about, old, new))
        except Cancelled:
            return
        except UserError as problem:
            doubt = Doubt(f"The answer could not be checked: {problem}.")
        if doubt:
            answers = ["Change the answer", "Keep the answer"] if doubt.mended else ["Replace state"]
            answer = dialogs.ask(self, doubt.reason, [*answers, "Cancel"])
            if answer == "Cancel":
                return
            if answer == "Change the answer":
                new = replace(new, question=doubt.mended)
            self.pages.setCurrentWidget(self.page_of(self.question))
        self._arrange(lambda draft: draft.set_step("Replace state", new))

    def _new(self) -> None:
        if self.may_discard():
            self._file.path = None
            self.show_lesson(empty_lesson())

    def _open(self) -> None:
        path = dialogs.choose_file(self, "Edit a lesson", files.FILTERS)
        # Asked before it is read, since the answer may be to save to this very file.
        if path and self.may_discard() and (lesson := self._file.read(path)):
            self.show_lesson(lesson)
            self._recall()

    def save(self, choose_name: bool = False) -> bool:
        if not (self._is_ready() and (path := self._file.choose_path(self.lesson, choose_name))):
            return False
        lesson = self.lesson
        if self._file.is_other(path):
            question = "Is this a new lesson? Students begin a new lesson without their work on the old one."
            answer = dialogs.ask(self, question, ["A new lesson", "The same lesson", "Cancel"])
            if answer == "Cancel":
                return False
            if answer == "A new lesson":
                lesson = replace(lesson, id=new_id())
        if saved := self._file.save(self._draft.to_save(lesson), path):
            self._draft.saved_as(lesson)
            self._saved = self.lesson
            self._fill()
        return saved


def _caution(step: Step) -> str:
    """What can be saved, but is probably a mistake."""
    question = step.question
    is_fixed = not isinstance(question, ChoiceQuestion) and not isinstance(
        getattr(question, "answer", ""), str
    )
    if step.variation and is_fixed:
        return "The points vary by student, but this answer does not. Take the answer from the solution."
    if isinstance(getattr(question, "answer", None), str) and Lock.SOLUTION not in step.locks:
        return "Students may read this answer in the window. To hide it, lock the solution in the tab Screen."
    return ""


def _copy_step(draft: Draft) -> None:
    draft.insert("Copy step", draft.step, draft.at + 1)


def _summary(at: int, step: Step) -> str:
    words = " ".join((step.title or step.caption)[:200].split())
    return f"{at + 1}. {shortened(words or counted(len(step.document), 'point'), 40)}"
