"""Playing a lesson: moving between its steps, and showing each in the lesson's column."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal

from svmgui.lessons.lesson import Feedback, Lesson, Show, Step
from svmgui.lessons.library import built_in_lessons, lesson_after
from svmgui.lessons.locks import Lock
from svmgui.lessons.progress import Attempt, Progress
from svmgui.lessons.trying import is_tried_out
from svmgui.qt.lessons import files
from svmgui.qt.lessons.ending import ending_of, hand_in
from svmgui.qt.lessons.lesson_column import LessonColumn
from svmgui.qt.lessons.lesson_session import LessonSession
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs, formulas
from svmgui.qt.widgets.rich_text import tint
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.text.words import shortened

_MAX_TITLE = 80  # characters
_FLASH_MS = 2_000
_REFUSALS = {
    Lock.POINTS: "The points are locked in this step.",
    Lock.SETTINGS: "That setting is locked in this step.",
    Lock.SOLUTION: "The solution stays hidden in this step.",
}


class LessonPlayer(LessonColumn):
    """The column that plays a lesson, one step at a time."""

    step_changed = Signal()
    review_ended = Signal()  # the teacher has left a student's work

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.lesson_session: LessonSession | None = None
        self.reviewing = False  # whether the session is a student's hand-in
        self.afresh.clicked.connect(self.start_again)
        self.again.clicked.connect(self.reset)
        self.handing_in.clicked.connect(self.hand_in)
        self.done.clicked.connect(self.leave)
        self.back.clicked.connect(lambda: self.go(-1))
        self.next.clicked.connect(lambda: self.go(1))
        self._untried: Attempt | None = None  # as it was when the prediction was made
        self._typesetter = Worker()
        self._flash = QTimer(self, singleShot=True, interval=_FLASH_MS)
        self._flash.timeout.connect(self._follow)
        self.hide()
        self.bar.chosen.connect(self._show)
        self.task.answered.connect(self._answer)
        self.task.drafted.connect(self._keep_draft)
        self.prediction.predicted.connect(self._predict)
        self.prediction.skipped.connect(self._explain)
        workspace.display.restyled.connect(self._follow)
        workspace.editor.refused.connect(self._explain_refusal)
        workspace.editor.opened.connect(self._notice_other_work)
        workspace.fitter.solved.connect(self._follow)
        workspace.editor.settled.connect(self._follow)
        workspace.editor.screen_changed.connect(self._follow_screen)

    @property
    def lesson(self) -> Lesson | None:
        return self.lesson_session.lesson if self.lesson_session else None

    @property
    def step(self) -> Step | None:
        return self.lesson_session.step if self.lesson_session else None

    def open(self, name_or_file: str) -> None:
        if lesson := files.read_lesson(self.window(), name_or_file):
            self.start(lesson, source=name_or_file)

    def start(self, lesson: Lesson, index: int = 0, source: str | None = None) -> None:
        """With its name or file as `source`, its progress is kept, and earlier progress is taken up."""
        if own := files.own_lesson(self.window(), lesson):
            self._begin(*own, index, source)

    def _begin(self, lesson: Lesson, name: str, index: int, source: str | None) -> None:
        self._end_session()
        if source and source not in built_in_lessons():
            source = str(Path(source).absolute())
        self.lesson_session = lesson_session = LessonSession(self.workspace, lesson, source, name)
        lesson_session.checked.connect(self._follow)
        resumed = lesson_session.resume()
        self.afresh.setVisible(resumed)
        self._show(
            lesson_session.progress.at if resumed and not lesson_session.ended else index, leaving=False
        )
        if lesson_session.progress.aside:
            self.workspace.told.emit(
                "This lesson has changed. Your work on the old steps is kept, but does not count."
            )
        elif resumed:
            self.workspace.told.emit("Your earlier work in this lesson is back.")

    def review(self, lesson: Lesson, progress: Progress, at: int) -> None:
        """Show a hand-in to the teacher, with all feedback and no lock on the solution. It is not kept."""
        self._end_session()
        steps = tuple(replace(step, locks=step.locks - {Lock.SOLUTION}) for step in lesson.steps)
        lesson = replace(lesson, title=progress.name or lesson.title, steps=steps, feedback=Feedback.NOW)
        self.lesson_session, self.reviewing = LessonSession(self.workspace, lesson, None), True
        self.lesson_session.progress = progress
        self.lesson_session.checked.connect(self._follow)
        self.afresh.hide()
        self._show(at, leaving=False)

    def start_again(self) -> None:
        question = "Forget your answers and changes in this lesson, and start it again?"
        if (lesson_session := self.lesson_session) and dialogs.ask(
            self, question, ["Start again", "Cancel"], default=1
        ) != "Cancel":
            self._end_session()
            lesson_session.forget()
            name = lesson_session.progress.name if lesson_session.lesson.varies else ""
            self._begin(lesson_session.lesson, name, 0, lesson_session.source)

    def go(self, steps: int) -> None:
        if not (lesson_session := self.lesson_session):
            return
        if 0 <= lesson_session.progress.at + steps <= len(lesson_session.lesson.steps):
            self._show(lesson_session.progress.at + steps)
        elif steps > 0 and (following := lesson_after(lesson_session.source or "")):
            self.open(following)

    def reset(self) -> None:
        """An edit like any other, so it can be undone."""
        if step := self.step:
            self.workspace.editor.apply("Reset the step", step.document)
            self.workspace.editor.set_screen(**vars(step.screen))
            self.step_changed.emit()

    def leave(self) -> None:
        if self.lesson_session:
            reviewed = self.reviewing
            self.task.leave()
            self.workspace.editor.open(self.workspace.editor.session.own_work)
            if reviewed:
                self.review_ended.emit()

    def hand_in(self) -> None:
        if self.lesson_session:
            self.task.leave()
            hand_in(self, self.workspace, self.lesson_session)
            self._follow()

    def _end_session(self) -> None:
        if self.lesson_session:
            self.task.leave()
            self.lesson_session.end()
        self.lesson_session, self.reviewing = None, False

    def _show(self, at: int, leaving: bool = True) -> None:
        lesson_session = self.lesson_session
        assert lesson_session
        if leaving:
            self.task.leave()
            self.afresh.hide()
        self._flash.stop()
        self.show()
        self._untried = None
        lesson_session.go_to(at)
        self._untried = lesson_session.attempt
        self.task.begin(lesson_session.lesson, lesson_session.step, lesson_session.attempt)
        self._follow()
        self.text.verticalScrollBar().setValue(0)
        if at + 1 < len(lesson_session.lesson.steps):  # so that the next step shows no dots for its formulas
            ahead = formulas.missing_from("\n\n".join(lesson_session.lesson.steps[at + 1].texts.values()))
            self._typesetter.submit(partial(formulas.typeset, ahead))
        self.step_changed.emit()
        self.workspace.state_changed.emit()

    def _answer(self, response: str) -> None:
        if self.lesson_session and self.workspace.editor.session.step is self.lesson_session.step:
            self.lesson_session.answer(response)
            self._follow()
            self.workspace.state_changed.emit()

    def _keep_draft(self, draft: str) -> None:
        if self.lesson_session and self.workspace.editor.session.step is self.lesson_session.step:
            self.lesson_session.note(draft=draft)

    def _predict(self, letter: str) -> None:
        if self.lesson_session:
            self.lesson_session.note(prediction=letter)
            self._untried = self.lesson_session.attempt
            self._follow()

    def _explain(self) -> None:
        if self.lesson_session:
            self.lesson_session.note(tried=True)
            self._follow()

    def _has_just_tried(self, lesson_session: LessonSession) -> bool:
        """Not before the picture shows the outcome, and not under a moving hand."""
        step, attempt, workspace = lesson_session.step, lesson_session.attempt, self.workspace
        if not (self._untried and step.prediction and attempt.prediction) or attempt.tried:
            return False
        if (
            lesson_session.lesson.feedback is Feedback.LATER
        ):  # the explanation would tell that the goal is met
            step = replace(step, goal=None)
        settled = workspace.fitter.current and not workspace.editor.gesture
        return settled and is_tried_out(step, self._untried, attempt)

    def _notice_other_work(self) -> None:
        if self.lesson_session and not self.workspace.editor.session.in_lesson:
            self._end_session()
            self.hide()
            self.step_changed.emit()

    def _follow_screen(self) -> None:
        if self.lesson_session:
            self.lesson_session.follow_screen()
            if self._has_just_tried(self.lesson_session):
                self._explain()

    def _follow(self) -> None:
        if not (lesson_session := self.lesson_session):
            return
        lesson_session.follow()
        if self._has_just_tried(lesson_session):
            lesson_session.note(tried=True)
        lesson, step = lesson_session.lesson, lesson_session.step
        at, ended = lesson_session.progress.at, lesson_session.ended
        self.done.setText("‹ Marks" if self.reviewing else "‹ Lessons")
        self.name.setText(shortened(lesson.title, _MAX_TITLE))
        self.title.setText("Finished" if ended else shortened(step.title or f"Step {at + 1}", _MAX_TITLE))
        self.caption.show_text(ending_of(lesson_session) if ended else step.caption, markdown=True)
        self.caption.setVisible(ended or (bool(step.caption) and step.show is Show.PLANE))
        self.prediction.follow(step, lesson_session.attempt, ended)
        self.task.follow(lesson, step, lesson_session.attempt)
        self.task.setVisible(bool(self.task.text.source_text) and not ended)
        self.back.setEnabled(at > 0)
        following = lesson_after(lesson_session.source or "") if ended else None
        if following:
            self.next.setText("Next lesson")
        else:
            self.next.setText("Finish" if at + 1 >= len(lesson.steps) else "Next")
        self.again.setVisible(not following)  # the longer button needs its room
        self.next.setAccessibleName(self.next.text())
        self.next.setEnabled(not ended or following is not None)
        self.handing_in.setVisible(
            any(each.goal or each.question for each in lesson.steps)
            and not self.reviewing
            and (ended or lesson_session.source not in built_in_lessons())
        )
        self.bar.show_progress(lesson, lesson_session.progress, self.workspace.theme)
        if not self._flash.isActive():
            names = {Lock.SETTINGS: "other settings"} if step.controls else {}
            locks = ", ".join(names.get(lock, lock) for lock in Lock if lock in step.locks and not ended)
            self._say(f"Locked: {locks}" if locks else "", self.workspace.theme.muted)

    def _say(self, text: str, color: str) -> None:
        self.locks.setText(text)
        self.locks.setVisible(bool(text))
        tint(self.locks, color)

    def _explain_refusal(self, lock: Lock) -> None:
        self._say(_REFUSALS[lock], self.workspace.theme.warning)
        self._flash.start()
