"""One student's way through one lesson, which is kept on disk as it goes."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer

from svmgui.errors import UserError
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.progress import Attempt, Progress
from svmgui.qt.lessons.progress_file import ProgressFile, progress_folder
from svmgui.qt.state.session import Session
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.text.words import shortened

_DELAY_MS = 700


class LessonSession(QObject):
    """A lesson that is being played: the step that is shown, and the student's progress."""

    def __init__(self, workspace: Workspace, lesson: Lesson, source: str | None) -> None:
        """`source` is the lesson's name or file. One that is only being tried has none, and is not kept."""
        super().__init__()
        self._workspace, self.lesson, self.source = workspace, lesson, source
        self.progress = Progress()
        self._sessions: dict[int, Session] = {}  # so that going back finds a step as it was left
        self._file = ProgressFile(progress_folder(), lesson)
        self._worker = Worker()
        self._worker.done.connect(self._tell_of_sharing)
        self._worker.failed.connect(
            lambda error: workspace.warned.emit(f"Your progress is not kept. {error}"),
            Qt.ConnectionType.SingleShotConnection,  # or it would come back at each change
        )
        self._due = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._due.timeout.connect(self._keep)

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
                self.progress = self._file.read()
            except UserError as problem:
                self._workspace.warned.emit(f"Your earlier progress cannot be read. {problem}.")
        return self.progress.has_work(self.lesson)

    def forget(self) -> None:
        self.flush()
        self._worker.submit(lambda _: self._file.forget())
        self._worker.wait(None)

    def go_to(self, at: int) -> None:
        workspace, editor = self._workspace, self._workspace.editor
        editor.end_gesture()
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

    def follow(self) -> None:
        """Take the step's document, screen and goal from the window."""
        workspace, goal = self._workspace, self.step.goal
        if workspace.editor.session.step is not self.step:
            return
        self._sessions[self.index] = workspace.editor.session
        met = self.attempt.met  # until the fit has caught up
        if goal and workspace.fitter.current:
            met = self.step.is_met(workspace.solution)
        self.note(document=workspace.document, screen=workspace.screen, met=met)

    def follow_screen(self) -> None:
        if self._workspace.editor.session is self._sessions.get(self.index):
            self.note(screen=self._workspace.screen)

    def note(self, **changes: Any) -> None:
        if (attempt := replace(self.attempt, **changes)) != self.progress.attempts.get(self.index):
            self.change(attempts=self.progress.attempts | {self.index: attempt})

    def change(self, **changes: Any) -> None:
        self.progress = replace(self.progress, **changes)
        if self.source and not self._due.isActive():
            self._due.start()

    def _keep(self) -> None:
        progress = self.progress
        self._worker.submit(lambda _: self._file.write(progress))

    def _tell_of_sharing(self, found: bool) -> None:
        if found:
            self._workspace.warned.emit(
                "Another window has work in this lesson too. Each step keeps what was done last; "
                "open the lesson again to see it all."
            )

    def flush(self) -> None:
        if self._due.isActive():
            self._due.stop()
            self._keep()
        self._worker.wait(None)
