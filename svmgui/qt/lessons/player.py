"""The lesson card: progress, caption, task and buttons. It has one size, so that Next stays put."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetrics, QPalette, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.library import built_in_lessons, lesson_after
from svmgui.lessons.locks import Lock
from svmgui.lessons.questions import ChoiceQuestion
from svmgui.qt.lessons import files
from svmgui.qt.lessons.ending import ending_of, hand_in
from svmgui.qt.lessons.exercise_pane import ExercisePane
from svmgui.qt.lessons.lesson_session import LessonSession
from svmgui.qt.lessons.steps_bar import StepsBar
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs, formulas
from svmgui.qt.widgets.basic import FittingLabel, button, column, holder, row
from svmgui.qt.widgets.rich_text import RichText, tint
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.text.words import shortened

_TEXT_PIXELS, _MIN_PIXELS = 15, 12
_LINES = 7  # of text, if the window has room
_MAX_SHARE = 0.29  # of the window's height
_MIN_HEIGHT = 110
_MAX_TITLE = 45  # characters; more would shrink until they cannot be read
_FLASH_MS = 2_000
_REFUSALS = {
    Lock.POINTS: "The points are locked in this step.",
    Lock.SETTINGS: "That setting is locked in this step.",
    Lock.SOLUTION: "The solution stays hidden in this step.",
}


class LessonPlayer(QWidget):
    """The card that plays a lesson, one step at a time."""

    step_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.lesson_session: LessonSession | None = None
        self.bar, self.title, self.locks = StepsBar(), FittingLabel(), FittingLabel()
        self.caption, self.task = RichText("Caption"), ExercisePane(workspace)
        self.afresh = button("Start again", "Forget your earlier work in this lesson", self.start_again)
        self.again = button("Reset", "Put this step back as it began", self.reset)
        self.handing_in = button("Hand in…", "Write your answers to one file for your teacher", self.hand_in)
        self.done = button("Leave", "Return to your own work; your progress is kept", self.leave)
        self.back = button("Back", "The previous step (Page Up)", lambda: self.go(-1))
        self.next = button("Next", "The next step (Page Down)", lambda: self.go(1))
        self._typesetter = Worker()
        self._flash = QTimer(self, singleShot=True, interval=_FLASH_MS)
        self._flash.timeout.connect(self._follow)
        self._lay_out()
        self.hide()
        self.bar.chosen.connect(self._show)
        self.task.answered.connect(self._answer)
        workspace.display.restyled.connect(self._restyle)
        workspace.editor.refused.connect(self._explain_refusal)
        workspace.editor.opened.connect(self._notice_other_work)
        workspace.fitter.solved.connect(self._follow)
        workspace.editor.settled.connect(self._follow)
        workspace.editor.screen_changed.connect(self._follow_screen)

    def _lay_out(self) -> None:
        buttons = (self.afresh, self.again, self.handing_in, self.done, self.back, self.next)
        self._head = row(self.title, self.locks, *buttons)
        self._head.setContentsMargins(6, 0, 0, 0)
        self._head.setStretch(0, 5)
        self._head.setStretch(1, 4)
        for each in (self.again, self.done):
            each.setFlat(True)
        self.next.setDefault(True)
        for text in (self.caption, self.task.text):
            text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            text.least_pixels = _MIN_PIXELS  # a clicker cannot scroll
            text.document().setDocumentMargin(6)
        self._body = row(self.caption, self.task)
        body = holder(self._body)
        for part in (body, self.caption, self.task):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = column(self.bar, self._head, body, margin=6)
        layout.setSpacing(2)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        wanted = self.next.sizeHint().height() + _LINES * self.caption.fontMetrics().lineSpacing() + 38
        return QSize(600, max(min(wanted, round(_MAX_SHARE * self.window().height())), _MIN_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(600, _MIN_HEIGHT)

    def showEvent(self, event: QShowEvent) -> None:
        self.window().installEventFilter(self)
        self.updateGeometry()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.updateGeometry()
        return False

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
        self._end_session()
        if source and source not in built_in_lessons():
            source = str(Path(source).absolute())
        self.lesson_session = lesson_session = LessonSession(self.workspace, lesson, source)
        resumed = lesson_session.resume()
        self.afresh.setVisible(resumed)
        self._show(
            lesson_session.progress.at if resumed and not lesson_session.ended else index, leaving=False
        )
        if resumed:
            self.workspace.told.emit("Your earlier work in this lesson is back.")

    def start_again(self) -> None:
        question = "Forget your answers and changes in this lesson, and start it again?"
        if (lesson_session := self.lesson_session) and dialogs.ask(
            self, question, ["Start again", "Cancel"]
        ) != "Cancel":
            self._end_session()
            lesson_session.forget()
            self.start(lesson_session.lesson, source=lesson_session.source)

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
            self.task.commit()
            self.workspace.editor.open(self.workspace.editor.session.own_work)

    def hand_in(self) -> None:
        if self.lesson_session:
            self.task.commit()
            hand_in(self, self.workspace, self.lesson_session)

    def _end_session(self) -> None:
        if self.lesson_session:
            self.task.commit()
            self.lesson_session.flush()
        self.lesson_session = None

    def _show(self, at: int, leaving: bool = True) -> None:
        lesson_session = self.lesson_session
        assert lesson_session
        if leaving:
            self.task.commit()
            self.afresh.hide()
        self._flash.stop()
        self.show()
        lesson_session.go_to(at)
        self.task.begin(lesson_session.step, lesson_session.attempt)
        self._follow()
        for text in (self.caption, self.task.text):
            text.verticalScrollBar().setValue(0)
        if at + 1 < len(lesson_session.lesson.steps):  # so that the next step shows no dots for its formulas
            ahead = formulas.missing_from("\n\n".join(lesson_session.lesson.steps[at + 1].texts.values()))
            self._typesetter.submit(partial(formulas.typeset, ahead))
        self.step_changed.emit()
        self.workspace.state_changed.emit()

    def _answer(self, response: str) -> None:
        if self.lesson_session and self.workspace.editor.session.step is self.lesson_session.step:
            self.lesson_session.note(response=response)
            self._follow()
            self.workspace.state_changed.emit()

    def _notice_other_work(self) -> None:
        if self.lesson_session and not self.workspace.editor.session.in_lesson:
            self._end_session()
            self.hide()
            self.step_changed.emit()

    def _follow_screen(self) -> None:
        if self.lesson_session:
            self.lesson_session.follow_screen()

    def _follow(self) -> None:
        if not (lesson_session := self.lesson_session):
            return
        lesson_session.follow()
        lesson, step = lesson_session.lesson, lesson_session.step
        at, ended = lesson_session.progress.at, lesson_session.ended
        place = "Finished" if ended else f"{at + 1}/{len(lesson.steps)}"
        title = lesson.title if ended else step.title or lesson.title
        self.title.setText(f"{place}   {shortened(title, _MAX_TITLE)}")
        self.caption.show_text(ending_of(lesson_session) if ended else step.caption, markdown=True)
        self.caption.setVisible(ended or bool(step.caption) or not step.marks)
        self.task.setVisible(bool(step.marks) and not ended)
        self.task.follow(step, lesson_session.attempt)
        self._body.setStretch(0, 1 if isinstance(step.question, ChoiceQuestion) else 2)
        self._body.setStretch(1, 1)
        self.back.setEnabled(at > 0)
        following = lesson_after(lesson_session.source or "") if ended else None
        if following:
            self.next.setText("Next lesson")
        else:
            self.next.setText("Finish" if at + 1 >= len(lesson.steps) else "Next")
        self.next.setEnabled(not ended or following is not None)
        self.handing_in.setVisible(
            lesson.marks > 0 and (ended or lesson_session.source not in built_in_lessons())
        )
        self._show_progress(lesson_session)
        if not self._flash.isActive():
            names = {Lock.SETTINGS: "other settings"} if step.controls else {}
            locks = ", ".join(names.get(lock, lock) for lock in Lock if lock in step.locks and not ended)
            self._say(f"Locked: {locks}" if locks else "", self.workspace.theme.muted)

    def _show_progress(self, lesson_session: LessonSession) -> None:
        theme, progress = self.workspace.theme, lesson_session.progress
        colors = []
        for at, step in enumerate(lesson_session.lesson.steps):
            attempt = progress.attempts.get(at)
            done = attempt is not None and attempt.score(step) == step.marks
            strength = 0.4 if attempt else 0.13
            if at == progress.at:
                strength = 0.75
            colors.append(
                theme.good if done and (step.marks or at != progress.at) else theme.wash(theme.ink, strength)
            )
        self.bar.show_steps(colors, progress.at)

    def _say(self, text: str, color: str) -> None:
        self.locks.setText(text)
        tint(self.locks, color)

    def _explain_refusal(self, lock: Lock) -> None:
        self._say(_REFUSALS[lock], self.workspace.theme.warning)
        self._flash.start()

    def _restyle(self) -> None:
        font = self.font()
        font.setPixelSize(max(self.fontInfo().pixelSize(), _TEXT_PIXELS))
        for widget in (self.caption, self.task):
            widget.setFont(font)
        font.setBold(True)
        self.title.setFont(font)
        self.next.setFixedWidth(QFontMetrics(self.font()).horizontalAdvance("Next lesson") + 28)
        self.updateGeometry()
        self._follow()
