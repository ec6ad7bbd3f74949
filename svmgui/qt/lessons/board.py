"""What stands in the plane's place in a step of words."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QPalette
from PySide6.QtWidgets import QWidget

from svmgui.lessons.lesson import Step
from svmgui.qt.lessons.fitted_text import Paragraphs, Shrinking
from svmgui.qt.lessons.picture import PictureView
from svmgui.qt.widgets.basic import STRETCH, column, holder

_LINES = 24  # the board is this many font sizes high
_LETTERS = 36  # and a line is at most this many wide
_WORDS_SHARE = 0.45  # of the height, at most, above a picture


class Board(QWidget):
    """A step's caption in large type, over its picture."""

    def __init__(self) -> None:
        super().__init__()
        self.caption, self.picture = Paragraphs("Caption"), PictureView()
        self._words = Shrinking(holder(column(STRETCH, self.caption, STRETCH)))
        self._layout = column(self._words, self.picture)
        self._layout.setStretchFactor(self.picture, 1)
        self.setLayout(self._layout)
        self.setAccessibleName("The step's words")
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.hide()

    def show_step(self, step: Step | None) -> None:
        """None hides the board."""
        self.setVisible(step is not None)
        if step:
            self.caption.show_text(step.caption, markdown=True)
            self._words.setVisible(bool(step.caption))
            self.picture.show_picture(step.picture)
            self._fit()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest) and self.isVisible():
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        pixels, font = max(self.height() // _LINES, self.fontInfo().pixelSize()), QFont()
        font.setPixelSize(pixels)
        self._words.setFont(font)
        side = max((self.width() - _LETTERS * pixels) // 2, pixels)
        self._layout.setContentsMargins(side, pixels, side, pixels)
        if self.picture.isHidden():
            self._words.setMaximumHeight(self.height())
        else:
            self._words.setMaximumHeight(
                min(self._height_at(font, self.width() - 2 * side), round(_WORDS_SHARE * self.height()))
            )
        self._layout.setStretchFactor(self._words, 1)
        self._words.fit()

    def _height_at(self, font: QFont, width: int) -> int:
        """Of the caption in that font, with a line to spare."""
        text = self.caption.document().clone()
        text.setDefaultFont(font)
        text.setTextWidth(width)
        return round(text.size().height()) + font.pixelSize()
