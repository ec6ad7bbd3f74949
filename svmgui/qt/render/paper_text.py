"""Text with formulas, laid out and painted for paper."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QAbstractTextDocumentLayout, QColor, QFont, QPainter, QPalette

from svmgui.qt.widgets import formulas
from svmgui.qt.widgets.rich_text import FormulaDocument
from svmgui.scene.drawing.theme import Theme
from svmgui.svm.arrays import Checkpoint

_SHARPNESS = 4  # pixels of a formula's picture to one pixel of the page


def typeset(
    text: str, markdown: bool, width: float, pixels: int, theme: Theme, checkpoint: Checkpoint
) -> FormulaDocument:
    """HTML or Markdown at this width and this size of type. It is slow, so not for the window's thread."""
    formulas.typeset(formulas.missing_from(text), checkpoint, generated=not markdown)
    document, font = FormulaDocument(), QFont()
    font.setPixelSize(pixels)
    document.color, document.pixels = theme.ink, pixels
    document.room, document.ratio = round(width) - 10, _SHARPNESS
    document.setDefaultFont(font)
    document.fill(text, markdown)
    document.setTextWidth(width)
    return document


def paint_text(painter: QPainter, document: FormulaDocument, part: QRectF, theme: Theme) -> None:
    """That part of the document, in the theme's ink whatever the window's colours are."""
    context = QAbstractTextDocumentLayout.PaintContext()
    palette = QPalette(QColor(theme.paper))
    palette.setColor(QPalette.ColorRole.Text, QColor(theme.ink))
    context.palette, context.clip = palette, part
    painter.save()
    painter.setClipRect(part)
    document.documentLayout().draw(painter, context)
    painter.restore()
