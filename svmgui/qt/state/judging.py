"""The plan by which the model is judged, and the pins and resamples that it lays over the plane."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from svmgui.document.document import Document
from svmgui.document.solution import Solution
from svmgui.qt.state.display import Display
from svmgui.qt.state.editor import Editor
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.views.evaluation.settings import PIN_LETTERS, EvaluationSettings, Pin


class Judging(QObject):
    changed = Signal()

    def __init__(self, editor: Editor, display: Display) -> None:
        super().__init__()
        self._editor, self._display = editor, display
        self.evaluation = EvaluationSettings()
        self._resampled: Document | None = None
        self._worker = Worker()
        self._show_resamples = partial(display.set_overlay, "resamples")
        self._worker.done.connect(self._show_resamples)
        editor.opening.connect(self._start_afresh)
        editor.document_changed.connect(self._resample)

    def set(self, **changes: Any) -> None:
        from svmgui.scene.views.evaluation.overlays import Pinned  # not at start-up

        self.evaluation = evaluation = replace(self.evaluation, **changes)
        overlaid = evaluation.pins and not evaluation.side_by_side
        self._display.set_overlay("pins", Pinned(evaluation.pins) if overlaid else None)
        self._resample()
        self.changed.emit()

    def pin(self, solution: Solution) -> None:
        """There must be a free letter."""
        pins = {pin.letter: pin for pin in self.evaluation.pins}
        letter = next(letter for letter in PIN_LETTERS if letter not in pins)
        pins[letter] = Pin(letter, solution, self._editor.screen)
        self.set(pins=tuple(pins[letter] for letter in sorted(pins)))

    def _start_afresh(self) -> None:
        self._worker.cancel()
        self.evaluation, self._resampled = EvaluationSettings(self.evaluation.folds), None
        self.changed.emit()

    def _resample(self) -> None:
        document, last = self._editor.document, self._resampled
        if self.evaluation.resampling and not (last and last.same_problem(document)):
            from svmgui.document.resampling import resampled
            from svmgui.scene.views.evaluation.overlays import Resampled

            self._resampled = document
            self._worker.submit(
                lambda checkpoint: (Resampled(document, some) for some in resampled(document, checkpoint))
            )
        elif last and not self.evaluation.resampling:
            self._worker.cancel()
            self._resampled = None
            self._show_resamples(None)
