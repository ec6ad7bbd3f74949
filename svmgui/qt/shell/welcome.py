"""What an SVM does, and what to do first: said beside the opening example."""

from collections.abc import Callable

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QToolButton, QWidget

from svmgui.lessons.library import built_in_lessons
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, button, column, described, plain_label, row

_TEXT = (
    "An SVM finds the widest street between two classes. "
    "Only the points in a ring or a square hold it in place: drag one."
)
_BUTTON_STYLE = """
QPushButton { background: palette(highlight); color: palette(highlighted-text);
              border: 2px solid palette(highlight); border-radius: 5px; padding: 4px 10px }
QPushButton:focus, QPushButton:hover { border-color: palette(text) }
"""


class Welcome(QWidget):
    """The card that offers the first lesson. It stays until it is closed, or the task or data set changes."""

    def __init__(self, workspace: Workspace, start_lesson: Callable[[str], None]) -> None:
        super().__init__()
        self._workspace, self._task, self._name = (
            workspace,
            workspace.document.task,
            workspace.editor.session.name,
        )
        self.label = plain_label(_TEXT, wrap=True)
        first = next(iter(built_in_lessons()))
        self.start = button("Start the first lesson", "Learn it step by step", lambda: start_lesson(first))
        self.start.setStyleSheet(_BUTTON_STYLE)
        workspace.display.restyled.connect(self._restyle)
        self.dismiss = described(QToolButton(autoRaise=True), "Close the welcome")
        self.dismiss.setText("✕")
        self.dismiss.clicked.connect(self.hide)
        self.setLayout(column(self.label, row(self.start, STRETCH, self.dismiss), margin=11))
        workspace.editor.document_changed.connect(self._follow)

    def _restyle(self) -> None:
        """A style sheet reads the palette only when it is set."""
        self.start.setStyleSheet(_BUTTON_STYLE)

    def _follow(self) -> None:
        if (self._workspace.document.task, self._workspace.editor.session.name) != (self._task, self._name):
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.palette().mid().color())
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
