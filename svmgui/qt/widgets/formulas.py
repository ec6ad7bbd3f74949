"""LaTeX as pictures and words. Typesetting is slow, so it happens off the window's thread and is kept."""

import math
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from itertools import accumulate, count

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from svmgui.lessons.captions import excess_of, formulas_of
from svmgui.scene.text.spoken_formulas import spoken
from svmgui.svm.arrays import Checkpoint

_EM = 100
_AXIS = 0.1 * _EM  # how far above the text's baseline Qt puts the middle of a picture
_MIN_HALF = 0.62 * _EM  # Qt centres a picture that is lower than the text elsewhere
_MAX_LINES = 12  # a taller formula is scaled down
_MAX_CHEAP_DEPTH = 3
_MAX_CALLS = 1_000_000  # about a second; a whole line of the dual takes 60,000
_drawings: dict[str, bytes | None] = {}  # None for what is not valid LaTeX
_words: dict[str, str] = {}
_typesetting = threading.Lock()


def is_ready(formula: str) -> bool:
    return formula in _drawings


def is_valid(formula: str) -> bool:
    return _drawings[formula] is not None if is_ready(formula) else not excess_of(formula)


def in_words(formula: str) -> str:
    """Of a valid formula that is ready."""
    return _words[formula]


@contextmanager
def _within_budget() -> Iterator[None]:
    """The library has no checkpoint, and some short formulas take it years."""
    calls, before = count(), sys.gettrace()

    def notice_call(*_: object) -> None:
        if next(calls) > _MAX_CALLS:
            raise TimeoutError

    sys.settrace(notice_call)
    try:
        yield
    finally:
        sys.settrace(before)


def missing_from(text: str) -> list[str]:
    """Its formulas that have yet to be typeset."""
    return [each for each in formulas_of(text) if not is_ready(each) and is_valid(each)]


def typeset(formulas: Iterable[str], checkpoint: Checkpoint, generated: bool = False) -> None:
    """`generated` formulas were written by this program, so their cost shows in how deeply they nest."""
    for formula in formulas:
        checkpoint()
        with _typesetting:  # for one at a time, so that a slow text holds up no other
            if not is_ready(formula):  # another job may have done it
                _drawings[formula] = _drawing(formula, generated and _is_shallow(formula))


def _is_shallow(formula: str) -> bool:
    steps = ({"{": 1, "}": -1}.get(letter, 0) for letter in formula)
    return "\\left" not in formula and max(accumulate(steps), default=0) <= _MAX_CHEAP_DEPTH


def _drawing(formula: str, cheap: bool) -> bytes | None:
    import ziamath

    ziamath.config.svg2 = False  # Qt cannot draw SVG 2's symbols
    # ziamath stretches a bare norm bar without limit beside a large operator.
    source = re.sub(r"(?<!\\left)(?<!\\right)(\\[lr]?Vert\b|\\\|)", r"\\text{‖}", formula)
    try:
        with nullcontext() if cheap else _within_budget():  # counting calls more than doubles the time
            drawing = bytes(ziamath.Latex(source, size=_EM, inline=True).svg(), "utf-8")
    except Exception:  # the parser raises errors of many kinds on bad input
        return None
    try:
        _words[formula] = spoken(formula)
    except Exception:  # ziamath mends some input that the parser alone refuses
        _words[formula] = formula
    return drawing


@lru_cache(maxsize=256)
def picture(formula: str, pixels: float, color: str, max_width: int, ratio: float) -> QImage:
    renderer = QSvgRenderer(_drawings[formula] or b"")
    box = renderer.viewBoxF()  # the baseline is at y = 0
    half = max(-_AXIS - box.top(), box.bottom() + _AXIS, _MIN_HALF)
    scale = min(pixels / max(_EM, 2 * half / _MAX_LINES), max_width / max(box.width(), 1)) * ratio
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
