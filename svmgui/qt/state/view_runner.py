"""Keeps one view's result in step with the window, from a thread of its own."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic

from PySide6.QtCore import QObject, QTimer, Signal

from svmgui.errors import UserError
from svmgui.qt.widgets.worker import PATIENCE, Worker
from svmgui.scene.text.results import sentence
from svmgui.scene.views.view import Result, Scene, View
from svmgui.svm.arrays import Checkpoint

WORKING = "Working…"
_BLINK = 0.03  # seconds that an answer may take before the old one is marked as outdated


@dataclass(eq=False)
class _Question:
    """One request. It is compared by identity, and its `value` by equality."""

    value: object
    scene: Scene  # the newest one that has asked it


@dataclass(frozen=True, eq=False)
class Answer(Generic[Result]):
    """A view's result, whole or partial, with the scene to draw it in."""

    result: Result
    question: _Question

    @property
    def scene(self) -> Scene:
        return self.question.scene


class ViewRunner(QObject, Generic[Result]):
    """One view's newest answer, or the message that stands in its place."""

    changed = Signal()

    def __init__(self, view: View[Result]) -> None:
        super().__init__()
        self.view = view
        self.answer: Answer[Result] | None = None
        self.message = WORKING  # why there is no answer
        self.outdated = False  # whether the answer is to an earlier question, and has been for a while
        self.cancelled = False  # whether the user has stopped the work on the present question
        self._question: _Question | None = None
        self._overdue = QTimer(self, singleShot=True, interval=int(PATIENCE * 1000))
        self._overdue.timeout.connect(self._stop_waiting)
        self.worker = Worker()
        self.worker.done.connect(self._receive)
        self.worker.failed.connect(self._explain)

    @property
    def progress(self) -> float:
        """The share that is done of the work on the present question."""
        if self.answer is None or self.outdated:
            return 0.0
        return self.view.progress(self.answer.result)

    @property
    def working(self) -> bool:
        """Whether work is going on that the user can see is not finished."""
        return self._question is not None and self.progress < 1 and not self.worker.idle

    def ask(self, scene: Scene, unasked: bool = True) -> None:
        """Compute the view, unless the same question is already answered or on its way."""
        value = self.view.question(scene)
        if self._question is not None and value == self._question.value:
            self._question.scene = scene
            if self.answer and self.answer.question is self._question:
                self.outdated = False
            self.changed.emit()
            return
        question = self._question = _Question(value, scene)
        self.cancelled = False

        def job(checkpoint: Checkpoint) -> Iterator[Answer[Result] | tuple[_Question, UserError]]:
            try:
                for result in self.view.compute(replace(scene, checkpoint=checkpoint, unasked=unasked)):
                    yield Answer(result, question)
            except UserError as refusal:
                yield question, refusal

        self.worker.submit(job)
        if not self._overdue.isActive():
            self._overdue.start()
        # In a drag, a figure that is a few frames behind is better than one that flickers.
        if not scene.in_gesture:
            self.worker.wait(_BLINK)
            if self._overdue.isActive():  # an answer stops it, also one that comes as the wait runs out
                self.mark_outdated()

    def say(self, message: str) -> None:
        """Show these words in place of any answer."""
        self._forget_question()
        self.answer, self.message, self.outdated = None, message, False
        self.changed.emit()

    def mark_outdated(self) -> None:
        if self.answer is None and self.worker.idle:
            self._forget_question()  # so that it is asked again, since its message is replaced here
        if self.answer is None:
            self.message = WORKING
        self.outdated = True
        self.changed.emit()

    def rest(self) -> None:
        """Give up unfinished work, since nothing shows it."""
        if not self.worker.idle:
            self._forget_question()

    def cancel(self) -> None:
        """Stop, and keep any partial answer. The same question is not asked again until `restart`."""
        self.worker.cancel()
        self._overdue.stop()
        self.cancelled = True
        if self.outdated or self.answer is None:
            self.answer, self.message, self.outdated = None, "Cancelled.", False
        self.changed.emit()

    def restart(self, scene: Scene) -> None:
        """Do the work because the user has asked for it, however long it takes."""
        self._forget_question()
        self.ask(scene, unasked=False)

    def _stop_waiting(self) -> None:
        self.mark_outdated()
        self.worker.deliver_partial()

    def _forget_question(self) -> None:
        self.worker.cancel()
        self._overdue.stop()
        self._question, self.cancelled = None, False

    def _receive(self, outcome: Answer[Result] | tuple[_Question, UserError]) -> None:
        if isinstance(outcome, Answer):
            question, self.answer = outcome.question, outcome
        else:
            question, refusal = outcome
            self.answer, self.message = None, sentence(refusal)
        if question is self._question:
            self.outdated = False
            self._overdue.stop()
        elif not self.outdated:
            self._overdue.start()
        self.changed.emit()

    def _explain(self, error: Exception) -> None:
        """A fault of the program. It is reported like any other, and not shown as advice."""
        self._overdue.stop()
        self.answer, self.outdated = None, False
        self.message = "This page failed because of a fault in svmgui. Your work is safe."
        self.changed.emit()
        sys.excepthook(type(error), error, error.__traceback__)
