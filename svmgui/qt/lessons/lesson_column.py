"""How a lesson's column looks: its heading, its text, the step's controls and the buttons at its foot."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QPushButton, QWidget

from svmgui.qt.lessons.exercise_pane import ExercisePane
from svmgui.qt.lessons.fitted_text import ElidedLabel, Paragraphs, Shrinking
from svmgui.qt.lessons.prediction_pane import PredictionPane
from svmgui.qt.lessons.steps_bar import StepsBar
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import (
    STRETCH,
    FittingLabel,
    column,
    described,
    holder,
    link_button,
    plain_label,
    row,
)
from svmgui.qt.widgets.rich_text import tint

_TEXT_PIXELS = 15  # unless the window's font is larger
_TITLE_SIZE = 1.2


class LessonColumn(QWidget):
    """The widgets of a lesson, laid out. `LessonPlayer` fills them in and acts on them.

    The text hangs from the top and the controls stand on the foot, so a longer caption moves no control.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.done = link_button(
            "‹ Lessons", "Leave the lesson and return to your own work; your progress is kept"
        )
        self.done.setAccessibleName("Leave the lesson")
        self.name, self.bar, self.title = ElidedLabel(), StepsBar(), plain_label(wrap=True)
        self.caption, self.task = Paragraphs("Caption"), ExercisePane(workspace)
        self.prediction = PredictionPane(workspace)
        self.locks = FittingLabel(0.85)
        self.afresh = link_button("Start again", "Forget your earlier work in this lesson")
        self.back = link_button("Back", "The previous step (Page Up)")
        self.again = link_button("Reset", "Put this step back as it began")
        self.handing_in = link_button("Hand in…", "Write your answers to one file for your teacher")
        self.next = described(QPushButton("Next"), "Next", "The next step (Page Down)")
        self.title.setMinimumWidth(1)  # or one long word would widen the column
        text = column(
            self.caption,
            self.prediction,
            self.task,
            self.prediction.links_row,
            self.locks,
            row(self.afresh, STRETCH),
            STRETCH,
        )
        text.setSpacing(6)
        self.text = Shrinking(holder(text))
        self._controls_place = column()
        foot = row(self.back, self.again, self.handing_in, STRETCH, self.next)
        foot.setSpacing(2)
        foot.setStretchFactor(self.next, 100)
        layout = column(
            row(self.done, self.name, self.bar), self.title, self.text, self._controls_place, foot
        )
        layout.setContentsMargins(12, 2, 12, 6)
        layout.setSpacing(4)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        workspace.display.restyled.connect(self._restyle)

    def set_controls(self, controls: QWidget) -> None:
        """Take in the model's controls and results. Adding them to another layout takes them back."""
        if self._controls_place.indexOf(controls) < 0:
            self._controls_place.addWidget(controls)

    def minimumSizeHint(self) -> QSize:
        """The text claims its room from the results, and never from the window."""
        return super().minimumSizeHint() - QSize(0, self.text.minimumHeight())

    def event(self, event: QEvent) -> bool:
        """On a small screen the results scroll before the text does."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest) and (layout := self.layout()):
            others = layout.minimumSize().height() - self.text.minimumHeight()
            self.text.room = max(self.height() - others, 0)
            self.text.fit()
        return super().event(event)

    @property
    def _text_pixels(self) -> int:
        return max(self.fontInfo().pixelSize(), _TEXT_PIXELS)

    def _restyle(self) -> None:
        theme, font = self.workspace.theme, QFont()
        font.setPixelSize(self._text_pixels)
        self.text.setFont(font)
        font.setBold(True)
        font.setPixelSize(round(_TITLE_SIZE * self._text_pixels))
        self.title.setFont(font)
        tint(self.name, theme.muted)
        links = QPalette()
        for group in (QPalette.ColorGroup.Active, QPalette.ColorGroup.Inactive):
            links.setColor(group, QPalette.ColorRole.ButtonText, QColor(theme.positive))
        for link in (self.done, self.afresh, self.back, self.again, self.handing_in, *self.prediction.links):
            link.setPalette(links)
        self.next.setStyleSheet(
            f"QPushButton {{ background: {theme.positive}; color: {theme.paper}; border-radius: 5px;"
            f" font: bold {self.fontInfo().pixelSize()}px }}"
            f"QPushButton:focus, QPushButton:hover {{ border: 2px solid {theme.ink} }}"
            f"QPushButton:disabled {{ background: {theme.wash(theme.ink, 0.15)}; color: {theme.muted} }}"
        )
        metrics = self.fontMetrics()
        self.next.setFixedHeight(metrics.height() + 14)
        self.next.setMinimumWidth(metrics.horizontalAdvance("Finish") + 24)  # in large type, beside Hand in
        self.next.setMaximumWidth(metrics.horizontalAdvance("Next lesson") + 32)
        self.updateGeometry()
        self.text.fit()
