"""One student's way through one lesson, which is kept on disk as it goes."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer

from svmgui.files.disk import blaming, read_bytes, write_atomically
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.progress import Attempt, Progress, dump_progress, edition_of, parse_progress
from svmgui.qt.state.hand import Tool
from svmgui.qt.state.session import Session
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.worker import Worker
from svmgui.svm.arrays import Checkpoint

_DELAY_MS = 700


class Sitting(QObject):
    def __init__(self, workspace: Workspace, lesson: Lesson, source: str | None) -> None:
        """`source` is the lesson's name or file. One that is only being tried has none, and is not kept."""
        super().__init__()
        self._workspace, self.lesson, self.source = workspace, lesson, source
        self.progress = Progress()
        self._sessions: dict[int, Session] = {}  # so that going back finds a step as it was left
        self._path = (
            Path(dialogs.preferences().fileName()).with_name("progress") / f"{edition_of(lesson)}.json"
        )
        self._has_file = False  # until then, a file there may be another window's
        self._worker = Worker()
        self._worker.failed.connect(
            lambda error: workspace.warned.emit(f"Your progress is not kept. {error}")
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
        return self.progress.attempts.get(self.index) or Attempt(self.step.document)

    def resume(self) -> bool:
        """Whether there is earlier work to go on with."""
        if self.source and self._path.exists():
            try:
                with blaming(self._path):
                    self.progress = parse_progress(self.lesson, read_bytes(self._path))
            except ValueError as problem:
                self._workspace.warned.emit(f"Your earlier progress cannot be read. {problem}.")
        self._has_file = self.progress.has_work(self.lesson)
        return self._has_file

    def forget(self) -> None:
        self.change(attempts={})
        self.flush()

    def go_to(self, at: int) -> None:
        workspace, editor = self._workspace, self._workspace.editor
        editor.end_gesture()
        self.change(at=at)
        step, attempt = self.step, self.attempt
        if self.index in self._sessions:
            editor.open(self._sessions[self.index])
        else:
            session = Session.of(step.document, self.lesson.title, replace(step.view, focus=self._focus()))
            session.step, session.put_aside = step, editor.session.own_work
            editor.open(session)
            editor.apply("Go on with your work", attempt.document, reveals=True)
        workspace.hand.set(tool=Tool.POINTS)

    def _focus(self) -> int:
        return self.attempt.focus if self.index in self.progress.attempts else self.step.view.focus

    def follow(self) -> None:
        """Take the step's document and its goal from the window."""
        workspace, goal = self._workspace, self.step.goal
        if workspace.editor.session.step is not self.step:
            return
        self._sessions[self.index] = workspace.editor.session
        met = self.attempt.met  # until the fit has caught up
        if goal and workspace.fitter.current:
            met = goal.is_met(workspace.solution)
        self.note(document=workspace.document, focus=workspace.view.focus, met=met)

    def note(self, **changes: Any) -> None:
        if (attempt := replace(self.attempt, **changes)) != self.progress.attempts.get(self.index):
            self.change(attempts=self.progress.attempts | {self.index: attempt})

    def change(self, **changes: Any) -> None:
        self.progress = replace(self.progress, **changes)
        if self.source and not self._due.isActive():
            self._due.start()

    def _keep(self) -> None:
        lesson, progress, path = self.lesson, self.progress, self._path
        self._has_file |= (has_work := progress.has_work(lesson))

        def job(checkpoint: Checkpoint) -> None:
            if has_work:
                path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                write_atomically(path, dump_progress(lesson, progress))
            else:
                path.unlink(missing_ok=True)

        if self._has_file:
            self._worker.submit(job)

    def flush(self) -> None:
        if self._due.isActive():
            self._due.stop()
            self._keep()
        self._worker.wait(None)
