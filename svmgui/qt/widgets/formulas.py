"""LaTeX as pictures. Typesetting is slow, so it happens off the window's thread and is kept."""

import math
import re
import threading
from collections.abc import Iterable
from functools import lru_cache
from itertools import filterfalse

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from svmgui.svm.arrays import Checkpoint

_EM = 100
_AXIS = 0.1 * _EM  # how far above the text's baseline Qt puts the middle of a picture
_LEAST_HALF = 0.62 * _EM  # Qt centres a picture that is lower than the text elsewhere
_drawings: dict[str, bytes | None] = {}  # None for what is not valid LaTeX
_typesetting = threading.Lock()


def is_ready(formula: str) -> bool:
    return formula in _drawings


def is_valid(formula: str) -> bool:
    return _drawings.get(formula, b"") is not None


def typeset(formulas: Iterable[str], checkpoint: Checkpoint) -> None:
    with _typesetting:
        import ziamath

        ziamath.config.svg2 = False  # Qt cannot draw SVG 2's symbols
        for formula in filterfalse(is_ready, formulas):  # an earlier job may have done some
            checkpoint()
            # ziamath stretches a bare norm bar without limit beside a large operator.
            source = re.sub(r"(?<!\\left)(?<!\\right)(\\[lr]?Vert\b|\\\|)", r"\\text{‖}", formula)
            try:
                _drawings[formula] = ziamath.Latex(source, size=_EM, inline=True).svg().encode()
            except Exception:  # the parser raises errors of many kinds on bad input
                _drawings[formula] = None


@lru_cache(maxsize=256)
def picture(formula: str, pixels: float, color: str, most_width: int, ratio: float) -> QImage:
    renderer = QSvgRenderer(_drawings[formula] or b"")
    box = renderer.viewBoxF()  # the baseline is at y = 0
    scale = min(pixels / _EM, most_width / max(box.width(), 1)) * ratio
    half = max(-_AXIS - box.top(), box.bottom() + _AXIS, _LEAST_HALF)
    image = QImage(
        math.ceil(box.width() * scale) + 1,
        math.ceil(2 * half * scale),
        QImage.Format.Format_ARGB32_Premultiplied,
    )
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        renderer.render(
            painter, QRectF(0, (half + _AXIS + box.top()) * scale, box.width() * scale, box.height() * scale)
        )
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), QColor(color))
    image.setDevicePixelRatio(ratio)
    return image
