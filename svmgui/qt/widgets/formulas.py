"""LaTeX as pictures. Typesetting is slow, so it happens off the window's thread and is kept."""

import math
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count, filterfalse

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from svmgui.lessons.captions import excess_of
from svmgui.svm.arrays import Checkpoint

_EM = 100
_AXIS = 0.1 * _EM  # how far above the text's baseline Qt puts the middle of a picture
_LEAST_HALF = 0.62 * _EM  # Qt centres a picture that is lower than the text elsewhere
_MOST_LINES = 12  # a taller formula is scaled down
_MOST_CALLS = 1_000_000  # about a second; a whole line of the dual takes 60,000
_drawings: dict[str, bytes | None] = {}  # None for what is not valid LaTeX
_typesetting = threading.Lock()


def is_ready(formula: str) -> bool:
    return formula in _drawings


def is_valid(formula: str) -> bool:
    return _drawings[formula] is not None if is_ready(formula) else not excess_of(formula)


@contextmanager
def _within_budget() -> Iterator[None]:
    """The library has no checkpoint, and some short formulas take it years."""
    calls, before = count(), sys.gettrace()

    def notice_call(*_: object) -> None:
        if next(calls) > _MOST_CALLS:
            raise TimeoutError

    sys.settrace(notice_call)
    try:
        yield
    finally:
        sys.settrace(before)


def typeset(formulas: Iterable[str], checkpoint: Checkpoint) -> None:
    with _typesetting:
        import ziamath

        ziamath.config.svg2 = False  # Qt cannot draw SVG 2's symbols
        for formula in filterfalse(is_ready, formulas):  # an earlier job may have done some
            checkpoint()
            # ziamath stretches a bare norm bar without limit beside a large operator.
            source = re.sub(r"(?<!\\left)(?<!\\right)(\\[lr]?Vert\b|\\\|)", r"\\text{‖}", formula)
            try:
                with _within_budget():
                    _drawings[formula] = ziamath.Latex(source, size=_EM, inline=True).svg().encode()
            except Exception:  # the parser raises errors of many kinds on bad input
                _drawings[formula] = None


@lru_cache(maxsize=256)
def picture(formula: str, pixels: float, color: str, most_width: int, ratio: float) -> QImage:
    renderer = QSvgRenderer(_drawings[formula] or b"")
    box = renderer.viewBoxF()  # the baseline is at y = 0
    half = max(-_AXIS - box.top(), box.bottom() + _AXIS, _LEAST_HALF)
    scale = min(pixels / max(_EM, 2 * half / _MOST_LINES), most_width / max(box.width(), 1)) * ratio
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
