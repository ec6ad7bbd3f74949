"""A lesson in progress: its caption, its goal and its buttons, under the canvas."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QWidget

from svmgui.lessons.lesson import Lesson, Step
from svmgui.qt.state.hand import Tool
from svmgui.qt.state.session import Session
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel, button, column, plain_label, row
from svmgui.qt.widgets.rich_text import RichText

_LEAST_TEXT_PIXELS = 15


class LessonPlayer(QWidget):
    step_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.lesson: Lesson | None = None
        self.index = 0
        self._sessions: dict[int, Session] = {}  # so that going back finds a step as it was left
        self.title, self.goal = FittingLabel(), plain_label(wrap=True)
        self.caption = RichText("Caption")
        self.caption.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.caption.document().documentLayout().documentSizeChanged.connect(
            self._fit_caption, Qt.ConnectionType.QueuedConnection
        )
        self.back = button("Back", "The previous step (Page Up)", lambda: self.go(-1))
        self.next = button("Next", "The next step (Page Down)", lambda: self.go(1))
        self.again = button("Reset", "Put this step back as it began", self.reset)
        self.done = button("Leave", "Leave the lesson and return to your own work", self.leave)
        self.setLayout(
            column(
                row(self.title, self.again, self.done, self.back, self.next),
                self.caption,
                self.goal,
                margin=6,
            )
        )
        self.hide()
        workspace.display.restyled.connect(self._restyle)
        workspace.fitter.solved.connect(self._check_goal)
        workspace.state_changed.connect(self._notice_other_work)

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson else None

    def start(self, lesson: Lesson, index: int = 0) -> None:
        self.lesson, self._sessions = lesson, {}
        self._show(index)

    def go(self, steps: int) -> None:
        if self.lesson and 0 <= self.index + steps < len(self.lesson.steps):
            self._show(self.index + steps)

    def reset(self) -> None:
        """An edit like any other, so it can be undone."""
        if step := self.step:
            self._workspace.editor.apply("Reset the step", step.document)
            self._workspace.editor.set_view(**vars(step.view))
            self.step_changed.emit()

    def leave(self) -> None:
        if self.lesson:
            self._workspace.editor.open(self._workspace.editor.session.own_work)

    def _show(self, index: int) -> None:
        assert self.lesson
        workspace, step, self.index = self._workspace, self.lesson.steps[index], index
        if index not in self._sessions:
            self._sessions[index] = Session.of(step.document, self.lesson.title, step.view)
            self._sessions[index].step = step
            self._sessions[index].put_aside = workspace.editor.session.own_work
        title = f"{index + 1}/{len(self.lesson.steps)}   {step.title or self.lesson.title}"
        self.title.setText(" ".join(title.split("\n")))
        self.back.setEnabled(index > 0)
        self.next.setEnabled(index + 1 < len(self.lesson.steps))
        self.caption.show_text(step.caption, markdown=True)
        self.caption.setVisible(bool(step.caption))
        self.goal.setVisible(step.goal is not None)
        self.show()
        workspace.editor.open(self._sessions[index])
        workspace.hand.set(tool=Tool.POINTS)
        self.step_changed.emit()

    def _notice_other_work(self) -> None:
        if self.lesson and not self._workspace.editor.session.in_lesson:
            self.lesson, self._sessions = None, {}
            self.hide()
            self.step_changed.emit()

    def _fit_caption(self) -> None:
        """As tall as its text; only a very long one scrolls."""
        needed, most = round(self.caption.document().size().height()) + 2, self.window().height() // 3
        policy = (
            Qt.ScrollBarPolicy.ScrollBarAlwaysOn if needed > most else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.caption.setVerticalScrollBarPolicy(policy)
        self.caption.setFixedHeight(min(needed, most))

    def _restyle(self) -> None:
        font = self.font()
        font.setPixelSize(max(self.fontInfo().pixelSize(), _LEAST_TEXT_PIXELS))
        for widget in (self.title, self.caption, self.goal):
            widget.setFont(font)

    def _check_goal(self) -> None:
        workspace = self._workspace
        if self.step and (goal := self.step.goal):
            met = workspace.fitter.figure is not None and goal.is_met(workspace.solution)
            self.goal.setText(f"{'✓ Done' if met else '○ Goal'}: {goal.text}")
            palette = self.goal.palette()
            palette.setColor(
                QPalette.ColorRole.WindowText,
                QColor(workspace.theme.rival if met else workspace.theme.accent),
            )
            self.goal.setPalette(palette)
