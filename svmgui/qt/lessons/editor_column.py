"""How the lesson editor looks: its title, its steps, the pages of one step, and the buttons at its foot."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QMenu,
    QPushButton,
    QStackedWidget,
    QTabBar,
    QToolButton,
    QWidget,
)

from svmgui.qt.lessons.exercise_forms import GoalForm, PredictionForm, QuestionForm
from svmgui.qt.lessons.step_forms import ScreenForm, StepForm, WordsForm
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, column, described, holder, plain_label, row
from svmgui.qt.widgets.rich_text import tint
from svmgui.qt.widgets.scrolling import Scrolled

_LISTED_STEPS = 4


class EditorColumn(QWidget):
    """The widgets of the lesson editor, laid out. `LessonEditor` fills them in and acts on them."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.done = _flat(
            "‹ Close", "Close the editor", "Put the editor away; the lesson is kept until you quit"
        )
        self.title = described(QLineEdit(), "Lesson title")
        self.more = _flat(
            "Lesson", "The whole lesson", "Open, save or export it, and set its rules for answers"
        )
        self.menu = QMenu(self)
        self.more.setMenu(self.menu)
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.steps = described(QListWidget(), "Steps", "The steps. Double-click one to show its state")
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.up = _flat("↑", "Up", "Move the step earlier")
        self.down = _flat("↓", "Down", "Move the step later")
        self.copy = _flat("Copy", "Copy", "Add a copy of the step after it")
        self.delete = _flat("Delete", "Delete", "Delete the step; Undo brings it back")
        self.add = _push("Add step", "Add all that the window shows as a step (Ctrl+L)")
        self.recall = _push("Show state", "Show this step's points and model in the window")
        self.retake = _push("Replace state", "Give this step what the window shows; its words stay")
        self.words, self.screen_form, self.prediction = WordsForm(), ScreenForm(), PredictionForm()
        self.goal, self.question = GoalForm(workspace), QuestionForm(workspace)
        self._model_place = column()
        self.model_page, self.pages = holder(self._model_place), QStackedWidget()
        # It gets a parent of its own, since its style sheet stops that parent from following the theme.
        self.tabs = described(QTabBar(drawBase=False), "The step's parts")
        self.pages.addWidget(self.model_page)
        self.tabs.addTab("Model")
        self._page_of: dict[StepForm, QWidget] = {}
        for form in (self.words, self.screen_form, self.prediction, self.goal, self.question):
            self._page_of[form] = page = Scrolled(form)
            page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.pages.addWidget(page)
            self.tabs.addTab(form.heading)
        self.tabs.currentChanged.connect(self.pages.setCurrentIndex)
        self.pages.currentChanged.connect(self.tabs.setCurrentIndex)
        self.problem = plain_label(wrap=True)
        self.problem.setMinimumWidth(1)  # or one long word would widen the column
        self.undo, self.redo = _flat("Undo", "Undo", ""), _flat("Redo", "Redo", "")
        self.play = _push("Try it", "Play the lesson from this step")
        self.save_button = _push("Save", "Save the lesson as one file to hand out")
        self._lay_out()
        workspace.display.restyled.connect(self._restyle)
        self._restyle()

    def _lay_out(self) -> None:
        order = column(row(self.up, self.down), self.copy, self.delete)
        order.setSpacing(0)
        top = column(
            row(self.done, self.title, self.more),
            row(self.steps, order),
            row(self.add, self.recall, self.retake),
        )
        foot = column(self.problem, row(self.undo, self.redo, STRETCH, self.play, self.save_button))
        for part in (top, foot):
            part.setContentsMargins(8, 0, 8, 0)
            part.setSpacing(4)
        layout = column(top, holder(row(self.tabs)), self.pages, foot)
        layout.setContentsMargins(0, 4, 0, 6)
        layout.setStretchFactor(self.pages, 1)
        self.setLayout(layout)

    @property
    def forms(self) -> list[StepForm]:
        return list(self._page_of)

    def page_of(self, form: StepForm) -> QWidget:
        return self._page_of[form]

    def set_model(self, model: QWidget) -> None:
        """Take in the model's controls and results. Adding them to another layout takes them back."""
        self._model_place.addWidget(model)

    def show_model(self) -> None:
        self.pages.setCurrentWidget(self.model_page)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._restyle()

    def _restyle(self) -> None:
        theme = self._workspace.theme
        tint(self.problem, theme.warning)
        self.steps.setFixedHeight(_LISTED_STEPS * (self.fontMetrics().height() + 2) + 6)
        self.tabs.setStyleSheet(
            f"QTabBar::tab {{ padding: 5px 5px; color: {theme.ink};"
            f" font-size: {self.fontInfo().pixelSize()}px;"
            f" border-bottom: 2px solid {theme.wash(theme.ink, 0.15)} }}"
            f"QTabBar::tab:selected {{ color: {theme.positive}; border-color: {theme.positive} }}"
            f"QTabBar::tab:disabled {{ color: {theme.muted} }}"
        )


def _flat(text: str, name: str, tip: str) -> QToolButton:
    widget = QToolButton(autoRaise=True)
    widget.setText(text)
    return described(widget, name, tip)


def _push(text: str, tip: str) -> QPushButton:
    return described(QPushButton(text), text, tip)
