"""The left column: the model's controls and its results, or a lesson or its editor that holds them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from svmgui.lessons.lesson import Results
from svmgui.qt.lessons.player import LessonPlayer
from svmgui.qt.shell.controls.model_controls import ModelControls
from svmgui.qt.shell.results import Certificate, ResultBox
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import STRETCH, column, holder
from svmgui.qt.widgets.scrolling import Snug

if TYPE_CHECKING:
    from svmgui.qt.lessons.editor_column import EditorColumn

WIDTH, LESSON_WIDTH, EDITOR_WIDTH = 270, 320, 350  # at the usual font
_LETTERS = 18  # a larger font makes the column this many font sizes wide
_EDITOR_LETTERS = 26
_MARGIN = 12
_RESULT_LINES = 4  # always in sight outside a lesson: three results, and the heading of the formula


class Sidebar(QWidget):
    """The column to the left of the plane. It sets its own width, from the font."""

    def __init__(self, workspace: Workspace, player: LessonPlayer) -> None:
        super().__init__()
        self._player, self._in_lesson = player, False
        self.editor: EditorColumn | None = None
        self.controls, self.results = ModelControls(workspace), ResultBox(workspace)
        self._rule = rule = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Plain)
        rule.setForegroundRole(QPalette.ColorRole.Mid)
        self._below = column(self.results, STRETCH)
        self._controls_area = Snug(self.controls)
        self._results_area = Snug(holder(self._below))
        self._parts = column(self._controls_area, rule, self._results_area)
        self._model = holder(self._parts)
        player.step_changed.connect(self._follow_step)
        self.controls.emptied.connect(self._controls_area.setHidden)
        self.controls.emptied.connect(self._show_rule)
        self._content = column(self._model)
        self._content.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, 0)
        self.certificate = Certificate(workspace)
        foot = column(self.certificate)
        foot.setContentsMargins(_MARGIN, 0, _MARGIN, 6)
        self._own = holder(column(self._content, foot))
        self._column = column(self._own, player)
        self.setLayout(self._column)
        player.hide()
        self._share_height()
        self._fit_width()

    def add_card(self, card: QWidget) -> None:
        """Under the results."""
        self._below.insertWidget(self._below.count() - 1, card)

    def set_lesson(self, player: LessonPlayer | None) -> None:
        """A player fills the column, and places the controls and the results. None takes them back."""
        if self._in_lesson == (player is not None):
            return
        self._in_lesson = player is not None
        if player:
            self._content.removeWidget(self._model)
            player.set_controls(self._model)
        else:
            self._content.insertWidget(0, self._model)
        # In a lesson the controls stand on the column's foot, where results of any height cannot move them.
        directions = QBoxLayout.Direction
        self._parts.setDirection(directions.BottomToTop if player else directions.TopToBottom)
        self._share_height()
        self.results.put_warnings_first(self._in_lesson)
        self._model.show()
        self._show_occupant()

    def set_editor(self, editor: "EditorColumn | None") -> None:
        """An editor fills the column, with the controls and the results as a page. None takes them back."""
        if editor is self.editor:
            return
        if self.editor:
            self.editor.hide()
        self.editor = editor
        if editor:
            editor.set_model(self._own)
        self._column.insertWidget(0, editor or self._own)
        self._show_occupant()

    def _show_occupant(self) -> None:
        self._own.setVisible(not self._in_lesson)
        if self.editor:
            self.editor.setVisible(not self._in_lesson)
        self._player.setVisible(self._in_lesson)
        self._fit_width()

    def show_model(self, shown: bool) -> None:
        """Its controls and its results."""
        self._model.setVisible(shown)

    def _share_height(self) -> None:
        """In a lesson the results give way to its text, down to one line.

        Otherwise they take what the controls leave, and the controls scroll before the first results go.
        """
        policy, line = QSizePolicy.Policy, self.fontMetrics().height() + 4
        if self._in_lesson:
            controls, results, least = policy.Fixed, policy.Maximum, line
        else:
            controls, results, least = policy.Maximum, policy.Preferred, _RESULT_LINES * (line + 4)
        self._controls_area.setSizePolicy(policy.Preferred, controls)
        self._results_area.setSizePolicy(policy.Preferred, results)
        self._results_area.setMinimumHeight(least)
        self._parts.setStretchFactor(self._results_area, 0 if self._in_lesson else 1)

    def _follow_step(self) -> None:
        """A step says which results show. Afterwards the user's own choice is back."""
        step = self._player.step
        self._results_area.setHidden(step is not None and step.results is Results.NONE)
        self.results.fold.setChecked(
            step.results is Results.FORMULA if step else dialogs.preference("formula_open", False)
        )
        self._show_rule()

    def _show_rule(self) -> None:
        self._rule.setHidden(self._controls_area.isHidden() or self._results_area.isHidden())

    def _fit_width(self) -> None:
        least, letters = LESSON_WIDTH if self._in_lesson else WIDTH, _LETTERS
        if self.editor and not self._in_lesson:
            least, letters = EDITOR_WIDTH, _EDITOR_LETTERS
        self.setFixedWidth(max(least, letters * self.fontInfo().pixelSize()))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_width()
            self._share_height()
