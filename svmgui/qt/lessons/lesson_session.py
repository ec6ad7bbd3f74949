"""One student's way through one lesson, which is kept on disk as it goes."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from svmgui.document.document import Document
from svmgui.errors import UserError
from svmgui.lessons.homework import with_goals_checked
from svmgui.lessons.lesson import Feedback, Lesson, Step
from svmgui.lessons.progress import Attempt, Progress
from svmgui.qt.lessons.progress_file import ProgressFile, progress_folder
from svmgui.qt.state.session import Session
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.worker import Job, Worker
from svmgui.scene.text.words import shortened
from svmgui.svm.arrays import Cancelled

_RETRY_MS = 3000
_DELAY_MS = 700


def _same_problem(attempt: Attempt, document: Document, focus: int) -> bool:
    return attempt.screen.focus == focus and attempt.document.same_as(document)


class LessonSession(QObject):
    """A lesson that is being played: the step that is shown, and the student's progress."""

    checked = Signal()  # goals that were judged in the background

    def __init__(self, workspace: Workspace, lesson: Lesson, source: str | None, name: str = "") -> None:
        """`source` is the lesson's name or file. One that is only being tried has none, and is not kept.

        `name` is the student's, if this is a variant for that student.
        """
        super().__init__()
        self._workspace, self.lesson, self.source = workspace, lesson, source
        self.progress = Progress(name=name)
        self._sessions: dict[int, Session] = {}  # so that going back finds a step as it was left
        self._file = ProgressFile(progress_folder(), lesson, name)
        self._checker = Worker()
        self._checker.done.connect(self._take_goals)
        self._worker = Worker()
        self._worker.done.connect(self._tell_of_sharing)
        self._worker.failed.connect(
            lambda error: workspace.warned.emit(f"Your progress is not kept. {error}"),
            Qt.ConnectionType.SingleShotConnection,  # or it would come back at each change
        )
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._keep)
        self._worker.failed.connect(self._try_again_later)
        self._closed = False

    @property
    def index(self) -> int:
        """At the ending, the last step stays on the plane."""
        return min(self.progress.at, len(self.lesson.steps) - 1)

    @property
    def ended(self) -> bool:
        return self.progress.at == len(self.lesson.steps)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def attempt(self) -> Attempt:
        return self.progress.attempts.get(self.index) or Attempt.untouched(self.step)

    def resume(self) -> bool:
        """Whether there is earlier work to go on with."""
        if self.source:
            try:
                kept = self._file.read()
                self.progress = replace(kept, name=self.progress.name or kept.name)
            except UserError as problem:
                self._workspace.warned.emit(f"Your earlier progress cannot be read. {problem}.")
        return self.progress.has_work(self.lesson)

    def forget(self) -> None:
        self.end()
        self._worker.submit(lambda _: self._file.forget())
        self._worker.wait(None)

    def go_to(self, at: int) -> None:
        workspace, editor = self._workspace, self._workspace.editor
        editor.end_gesture()
        if self._sessions:
            self.follow()
        self.change(at=at)
        step, attempt = self.step, self.attempt
        if self.index in self._sessions:
            editor.open(self._sessions[self.index])
        else:
            screen = replace(step.screen, focus=attempt.screen.focus)
            session = Session.of(step.document, shortened(self.lesson.title, 80), screen)
            session.step, session.put_aside = step, editor.session.own_work
            editor.open(session)
            editor.apply("Go on with your work", attempt.document, reveals=True)
            if attempt.screen != screen:  # after the edit, which can move the plane and clear work
                editor.set_screen(**vars(attempt.screen))
        workspace.tool_state.set(tool=Tool.POINTS)
        self._check_goals()

    def _check_goals(self) -> None:
        """Those that refit, whose fit was left before it ended, or that the teacher has changed."""
        if job := self._checking():
            self._checker.submit(job)

    def wait_for_goals(self, parent: QWidget) -> bool:
        """Until the score is final. False if the student does not want to wait."""
        self.follow()
        try:
            if job := self._checking():
                self._take_goals(dialogs.with_progress(parent, "Checking your work…", job))
        except Cancelled:
            return False
        return True

    def _checking(self) -> Job | None:
        unknown = {at: each for at, each in self.progress.attempts.items() if each.met is None}
        if not unknown or self.lesson.feedback == Feedback.LATER:
            return None
        return partial(with_goals_checked, self.lesson, Progress(unknown))

    def _take_goals(self, checked: Progress) -> None:
        attempts = dict(self.progress.attempts)
        for at, each in checked.attempts.items():
            if _same_problem(attempts[at], each.document, each.screen.focus):
                attempts[at] = replace(attempts[at], met=each.met)
        self.change(attempts=attempts)
        self.checked.emit()

    def follow(self) -> None:
        """Take the step's document, screen and goal from the window."""
        workspace, goal = self._workspace, self.step.goal
        if workspace.editor.session.step is not self.step:
            return
        self._sessions[self.index] = workspace.editor.session
        document, screen, met = workspace.document, workspace.screen, self.attempt.met
        if self.lesson.feedback == Feedback.LATER:
            met = None if goal else False  # so that nothing can give it away
        elif goal and not goal.refits and workspace.solution.document.same_as(document):
            met = self.step.is_met(workspace.solution.focused(screen.focus))
        elif goal and not _same_problem(self.attempt, document, screen.focus):
            met = None  # until the fit has caught up
        self.note(document=document, screen=screen, met=met)
        if goal and goal.refits and met is None and not workspace.editor.gesture:
            self._check_goals()

    def follow_screen(self) -> None:
        if self._workspace.editor.session is self._sessions.get(self.index):
            if self._workspace.screen.focus != self.attempt.screen.focus:
                self.follow()
            self.note(screen=self._workspace.screen)

    def answer(self, response: str) -> None:
        self.note(**vars(self.attempt.with_response(self.step, response)))

    def note(self, **changes: Any) -> None:
        if (attempt := replace(self.attempt, **changes)) != self.progress.attempts.get(self.index):
            self.change(attempts=self.progress.attempts | {self.index: attempt})

    def change(self, **changes: Any) -> None:
        self.progress = replace(self.progress, **changes)
        if self.source and not self._due.isActive():
            self._due.start(_DELAY_MS)

    def _keep(self) -> None:
        progress = self.progress
        self._worker.submit(lambda _: self._file.write(progress))

    def _try_again_later(self) -> None:
        if not self._closed:
            self._due.start(_RETRY_MS)

    def _tell_of_sharing(self, found: bool) -> None:
        if found:
            self._workspace.warned.emit(
                "Another window has work in this lesson too. Each step keeps what was done last; "
                "open the lesson again to see it all."
            )

    def end(self) -> None:
        self._checker.cancel()
        self.flush()
        self._closed = True
        self._due.stop()

    def flush(self) -> None:
        self._worker.wait(None)  # a write that fails is due again
        if self._due.isActive():
            self._due.stop()
            self._keep()
        self._worker.wait(None)
