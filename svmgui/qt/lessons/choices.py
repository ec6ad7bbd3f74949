"""The choices of a question or of a prediction, each of which is a button."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from svmgui.qt.lessons.fitted_text import Paragraphs
from svmgui.qt.widgets.basic import column


class ChoiceButton(QAbstractButton):
    """One answer to a choice question: a full-width button, whose text wraps and may hold formulas."""

    def __init__(self, letter: str) -> None:
        super().__init__()
        self.letter, self.taken = letter, False
        self.words = Paragraphs("Choice")
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.words.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.words.textChanged.connect(self._name)
        layout = column(self.words)
        layout.setContentsMargins(10, 4, 10, 4)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setToolTip(f"Answer {letter}")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_choice(self, text: str, taken: bool) -> None:
        self.words.show_text(f"**{self.letter}**\xa0\xa0{text}", markdown=True)
        if taken != self.taken:
            self.taken = taken
            self.setAccessibleDescription("Your answer" if taken else "")
            self.update()

    def _name(self) -> None:
        """As it reads, with its formulas in words."""
        words = self.words.toPlainText().replace("\ufffc", "").split()
        self.setAccessibleName(f"{self.letter}: {' '.join(words[1:])}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, lit = self.palette(), self.underMouse() or self.hasFocus()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(palette.highlight() if lit else palette.mid(), 1.5 if lit else 1))
            (wash := palette.highlight().color()).setAlphaF(0.18)
            painter.setBrush(wash if self.taken or self.isDown() else palette.base().color())
            painter.drawRoundedRect(self.rect().toRectF().adjusted(1, 1, -1, -1), 5, 5)


class Choices(QWidget):
    """One button under another."""

    chosen = Signal(str)  # its letter

    def __init__(self, after: QWidget) -> None:
        """Tab goes from `after` to the first button."""
        super().__init__()
        self._after = after
        self.buttons: list[ChoiceButton] = []  # made when they are first needed
        self._column = column()
        self._column.setSpacing(2)
        self.setLayout(self._column)
        self.hide()

    def show_choices(self, lettered: dict[str, str], taken: str = "") -> None:
        for letter in list(lettered)[len(self.buttons) :]:
            choice = ChoiceButton(letter)
            choice.clicked.connect(partial(self._choose, letter))
            self._column.addWidget(choice)
            self.setTabOrder(self.buttons[-1] if self.buttons else self._after, choice)
            self.buttons.append(choice)
        for choice in self.buttons:
            if choice.letter in lettered:
                choice.show_choice(lettered[choice.letter], choice.letter == taken)
            choice.setVisible(choice.letter in lettered)
        self.setVisible(bool(lettered))

    def _choose(self, letter: str, _checked: bool = False) -> None:
        self.chosen.emit(letter)
