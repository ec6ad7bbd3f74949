"""What a student can read in the window, beside the lesson's own words."""

import re

from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLabel,
    QLineEdit,
    QTableView,
    QTextEdit,
    QWidget,
)

from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.shell.results import ResultRow

NUMBER = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?")
_TABLE_ROWS = 12  # about so many are in sight


def plain(text):
    return text.replace("−", "-").replace("\xa0", " ")


def prose(markdown):
    """Without formulas and code."""
    return plain(re.sub(r"\$\$[^$]*\$\$|\$[^$]*\$|`[^`]*`", " ", markdown))


def _figure_texts(figure):
    """The ticks are left out, since they hold every round number."""
    yield from (shape.text for shape in figure.shapes if hasattr(shape, "text"))
    yield from (title for _, title in figure.legend)


def _texts(widget):
    match widget:
        case ResultRow():
            yield f"{widget.line.name} {widget.text()}"
        case QLabel() | QLineEdit() | QAbstractButton():
            yield widget.text().replace("&", "")
        case QComboBox():
            yield widget.currentText()
        case QTextEdit():
            yield widget.toPlainText()
        case QTableView():
            model = widget.model()
            for row in range(min(model.rowCount(), _TABLE_ROWS)):
                yield " ".join(str(model.index(row, at).data()) for at in range(model.columnCount()))
        case FigureView():
            yield from _figure_texts(widget.figure)


def screen_text(app):
    """One line for each text that shows."""
    player = app.stage.player
    lesson_words = (player.text, player.title, player.name)
    widgets = [
        widget
        for widget in app.window.findChildren(QWidget)
        if widget.isVisible() and not any(part.isAncestorOf(widget) for part in lesson_words)
    ]
    texts = [text for widget in widgets for text in _texts(widget)]
    if app.canvas.isVisible():
        texts += _figure_texts(app.canvas.figure)
    return plain("\n".join(texts))


def is_among(quoted, values):
    """Whether one of the values rounds to the quoted number."""
    digits = len(quoted.partition(".")[2])
    return any(f"{value:.{digits}f}" == quoted.replace(",", "") for value in values)


def numbers_in(text):
    return [float(each.replace(",", "")) for each in NUMBER.findall(text)]
