"""The text of the point that is pointed at, with the pieces that push hardest marked."""

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor, QTextOption
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from svmgui.document.solution import Solution
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.words import number, shortened
from svmgui.scene.views.space.subject import side_colors
from svmgui.scene.views.space.weights import marked_spans

_LINES = 4
_MAX_LETTERS = 5_000  # more would make the pointer lag


class MarkedText(QPlainTextEdit):
    """One point's text, with the pieces that have the largest weights in colour."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName("The text that is pointed at")
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(24)

    def show_point(self, solution: Solution, point: int, theme: Theme) -> None:
        document = solution.document
        assert document.texts is not None
        text, colors = document.texts[point][:_MAX_LETTERS], side_colors(solution, theme)
        self.setMaximumHeight(_LINES * self.fontMetrics().lineSpacing() + 12)
        self.clear()
        cursor, plain, heading = QTextCursor(self.document()), QTextCharFormat(), QTextCharFormat()
        heading.setForeground(QColor(theme.muted))
        name = shortened(document.point_name(point))
        cursor.insertText(f"Point {name}, f = {number(solution.values[point], 3)}\n", heading)
        done = 0
        for start, end, sign in marked_spans(solution, text):
            mark = QTextCharFormat()
            mark.setBackground(QColor(theme.wash(colors[sign > 0], 0.35)))
            # The two ways differ by more than colour.
            mark.setFontWeight(700 if sign > 0 else 400)
            mark.setFontUnderline(sign < 0)
            cursor.insertText(text[done:start], plain)
            cursor.insertText(text[start:end], mark)
            done = end
        cursor.insertText(text[done:], plain)
        if len(document.texts[point]) > len(text):
            cursor.insertText("…", plain)
        self.moveCursor(QTextCursor.MoveOperation.Start)
