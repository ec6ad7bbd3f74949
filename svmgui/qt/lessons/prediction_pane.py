"""The part of the lesson's column that asks for a prediction, lets it be tried, and then explains it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from svmgui.lessons.lesson import Step
from svmgui.lessons.progress import Attempt
from svmgui.lessons.questions import Prediction
from svmgui.lessons.trying import has_something_to_try
from svmgui.qt.lessons.choices import Choices
from svmgui.qt.lessons.fitted_text import Paragraphs
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, column, holder, link_button, row
from svmgui.qt.widgets.rich_text import tint


class PredictionPane(QWidget):
    """A step's prediction. It shows one stage at a time: the choices, what to try, or the explanation."""

    predicted = Signal(str)  # the letter, or nothing when the prediction is taken back
    skipped = Signal()  # the explanation is wanted without trying

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.text = Paragraphs("Prediction")
        self.choices = Choices(self.text)
        self.chosen, self.remark = Paragraphs("Your prediction"), Paragraphs("Hint or answer")
        self.outcome = Paragraphs("What to try, or the explanation")
        self.change = link_button("Choose again", "Take your prediction back")
        self.skip = link_button("Show the answer", "Read the explanation now")
        self.links = (self.change, self.skip)
        self.links_row = holder(row(*self.links, STRETCH))  # the column puts it below the goal
        layout = column(self.text, self.choices, self.chosen, self.remark, self.outcome)
        layout.setSpacing(6)
        self.setLayout(layout)
        self.choices.chosen.connect(self._choose)
        self.change.clicked.connect(self._take_back)
        self.skip.clicked.connect(self.skipped)

    def follow(self, step: Step, attempt: Attempt, ended: bool) -> None:
        self.setVisible(step.prediction is not None and not ended)
        if ended or not (prediction := step.prediction):
            self.links_row.hide()
            return
        theme, letter = self._workspace.theme, attempt.prediction
        made = letter in prediction.lettered
        explained, right = made and attempt.tried, prediction.is_right(letter)
        self.text.show_text(prediction.text if made else f"**Predict:** {prediction.text}", markdown=True)
        tint(self.text, theme.muted if made else theme.ink)
        self.choices.show_choices({} if made else prediction.lettered)
        self.links_row.setVisible(made and not explained)
        chosen = remark = outcome = ""
        if made:
            chosen = f"**{'✓ ' if explained and right else ''}You chose:** {prediction.lettered[letter]}"
            remark = "" if right else _correction(step, prediction, letter, explained)
            outcome = prediction.explanation if explained else _instruction(step, prediction)
        tint(self.chosen, theme.good if explained and right else theme.muted)
        for part, text in ((self.chosen, chosen), (self.remark, remark), (self.outcome, outcome)):
            part.show_text(text, markdown=True)
            part.setVisible(bool(text))

    def _choose(self, letter: str) -> None:
        """The buttons go, so the focus moves to the words that take their place."""
        self.predicted.emit(letter)
        next((part for part in (self.remark, self.outcome) if part.isVisible()), self.chosen).setFocus()

    def _take_back(self) -> None:
        self.predicted.emit("")
        self.text.setFocus()


def _instruction(step: Step, prediction: Prediction) -> str:
    """A goal says by itself what to try."""
    text = prediction.to_try or ("" if step.goal else "Show the solution.")
    return text and f"**Now try:** {text}"


def _correction(step: Step, prediction: Prediction, letter: str, explained: bool) -> str:
    """The hint gives way to the answer, unless there was nothing to try and so no time to read it."""
    parts = []
    if (hint := prediction.hint_for(letter)) and not (explained and has_something_to_try(step)):
        parts.append(f"**Hint:** {hint}")
    if explained:
        parts.append(f"**The answer:** {prediction.lettered[prediction.key]}")
    return "\n\n".join(parts)
