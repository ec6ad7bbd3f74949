"""A view's printout as PNG, SVG or PDF."""

import math
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from svmgui.errors import UserError
from svmgui.qt.render.framed_figure import MARGIN, paint_figure
from svmgui.qt.render.paper_text import paint_text, typeset
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.views.printing import Printout, printing
from svmgui.scene.views.view import Drawing, Scene, View
from svmgui.svm.arrays import Checkpoint, never_cancel
from svmgui.svm.progress import Work

WIDTH, HEIGHT = 800, 600
SCALES = (0.1, 16.0)
_TEXT_PIXELS = 14
_MIN_FIGURE_HEIGHT = 360  # under a long text, the page grows


class _Sheet:
    """A printout laid out on one page: its words, and under them its figures side by side."""

    def __init__(self, printout: Printout, theme: Theme, checkpoint: Checkpoint) -> None:
        self._drawings, self._theme = printout.drawings, theme
        html = printout.html(theme)
        self._text = (
            typeset(html, False, WIDTH - 2 * MARGIN, _TEXT_PIXELS, theme, checkpoint) if html else None
        )
        self._top = math.ceil(self._text.size().height()) + MARGIN if self._text else 0
        if self._drawings:
            self.height = max(HEIGHT, self._top + _MIN_FIGURE_HEIGHT)
        else:
            self.height = self._top + MARGIN

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, WIDTH, self.height), QColor(self._theme.paper))
        if self._text:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(MARGIN, MARGIN)
            paint_text(painter, self._text, QRectF(0, 0, WIDTH, self._top), self._theme)
            painter.restore()
        for position, drawing in enumerate(self._drawings):
            width = WIDTH / len(self._drawings)
            painter.save()
            painter.translate(position * width, self._top)
            paint_figure(painter, drawing, self._theme, (width, self.height - self._top))
            painter.restore()


def printout_image(
    printout: Printout, theme: Theme, scale: float, checkpoint: Checkpoint = never_cancel
) -> QImage:
    if not SCALES[0] <= scale <= SCALES[1]:
        raise UserError(f"the scale must be from {SCALES[0]:g} to {SCALES[1]:g}; SVG and PDF have no limit")
    sheet = _Sheet(printout, theme, checkpoint)
    image = QImage(round(WIDTH * scale), round(sheet.height * scale), QImage.Format.Format_RGB32)
    image.fill(QColor(theme.paper))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        sheet.paint(painter)
    return image


def figure_image(drawing: Drawing, theme: Theme, scale: float) -> QImage:
    return printout_image(Printout(drawings=(drawing,)), theme, scale)


def printout_bytes(
    printout: Printout, theme: Theme, ending: str, scale: float, checkpoint: Checkpoint = never_cancel
) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if ending == ".png":
        printout_image(printout, theme, scale, checkpoint).save(buffer, "PNG")  # type: ignore[call-overload]
    else:
        sheet = _Sheet(printout, theme, checkpoint)
        page = _svg_page(buffer, sheet.height) if ending == ".svg" else _pdf_page(buffer, sheet.height)
        with QPainter(page) as painter:
            sheet.paint(painter)
    return bytes(buffer.data().data())


def exporting(
    view: View[Any], scene: Scene, ending: str, scale: float, with_settings: bool = False
) -> Work[bytes]:
    """Yields the share that is done, and returns the file."""
    printout = yield from printing(view, scene, with_settings)
    return printout_bytes(printout, scene.theme, ending, scale, scene.checkpoint)


def _svg_page(buffer: QBuffer, height: int) -> QSvgGenerator:
    page = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default, Tiny, has no clipping
    page.setOutputDevice(buffer)
    page.setResolution(96)
    page.setSize(QSize(WIDTH, height))
    page.setViewBox(QRectF(0, 0, WIDTH, height))
    page.setTitle("Support vector machine")
    page.setDescription("Made with svmgui")
    return page


def _pdf_page(buffer: QBuffer, height: int) -> QPdfWriter:
    page = QPdfWriter(buffer)
    page.setCreator("svmgui")
    page.setResolution(96)
    page.setPageSize(QPageSize(QSizeF(WIDTH, height) * 0.75, QPageSize.Unit.Point))
    page.setPageMargins(QMarginsF())
    return page
