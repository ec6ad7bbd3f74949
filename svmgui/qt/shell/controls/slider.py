"""A parameter's slider, with named ends. A drag, a swipe, a held key and a play are each one undo step."""

import math
import time

from PySide6.QtCore import QPointF, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QSlider, QWidget

from svmgui.document import edits
from svmgui.qt.state.editor import Gesture
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import described
from svmgui.qt.widgets.value_slider import ValueSlider
from svmgui.svm.parameters import Parameter

_NOTCHES = 20  # to a power of ten
_PLAIN_STEP = 0.01
_SAME_SWIPE_SECONDS = 0.5  # a trackpad's events, and a held key's, come far more often than this
_PLAY_SECONDS = 6.0  # from one end to the other
_ENDS_SIZE = 0.82  # of the usual text


class ParameterSlider(ValueSlider):
    """A slider over a parameter's usual range, which can also play through it."""

    playing = Signal(bool)

    def __init__(self, workspace: Workspace, parameter: Parameter) -> None:
        super().__init__(parameter.symbol, parameter.tip)
        assert parameter.usual
        self._workspace, self._parameter, self._text = workspace, parameter, f"Set {parameter.symbol}"
        self._gesture: Gesture | None = None
        self._last_step = -math.inf
        self.setRange(*map(self._notch_of, parameter.usual))
        self.setPageStep(_NOTCHES // 2)
        self.setMinimumWidth(70)
        self._player = QTimer(self, interval=round(1000 * _PLAY_SECONDS / (self.maximum() - self.minimum())))
        self._player.timeout.connect(self._advance)
        self.sliderPressed.connect(self._begin)
        self.sliderReleased.connect(self._end)
        self.actionTriggered.connect(self._move)

    def _notch_of(self, value: float) -> int:
        if self._parameter.logarithmic:
            return round(_NOTCHES * math.log10(max(value, 1e-300)))
        return round(value / _PLAIN_STEP)

    def _value_at(self, notch: int) -> float:
        return float(
            f"{10 ** (notch / _NOTCHES) if self._parameter.logarithmic else notch * _PLAIN_STEP:.2g}"
        )

    def follow(self) -> None:
        value = getattr(self._workspace.document.settings, self._parameter.name)
        self.set_value_text(f"{value:.6g}")
        if not (self.isSliderDown() or self._player.isActive()):
            self.setValue(self._notch_of(value))

    def _begin(self) -> None:
        self._end()
        self._gesture = self._workspace.editor.begin(self._text)

    def _move(self) -> None:
        value = self._value_at(self.sliderPosition())
        document = edits.configure(self._workspace.document, **{self._parameter.name: value})
        if self._gesture:
            self._gesture.preview(document)
            return
        last, self._last_step = self._last_step, time.monotonic()
        self._workspace.editor.apply(
            self._text, document, continues=self._last_step - last < _SAME_SWIPE_SECONDS
        )

    def _end(self) -> None:
        gesture, self._gesture = self._gesture, None
        self._player.stop()
        self.playing.emit(False)
        if gesture:
            gesture.end()
            self.follow()

    def toggle_play(self) -> None:
        """On from where it stands, or from the start if that is the end."""
        if self._player.isActive():
            self._end()
            return
        self._begin()
        self._player.start()
        self.playing.emit(True)
        if self.value() == self.maximum():
            self.triggerAction(QSlider.SliderAction.SliderToMinimum)

    def _advance(self) -> None:
        if (
            not (self._gesture and self._gesture.active and self.isVisible())
            or self.value() == self.maximum()
        ):
            self._end()
        elif self._workspace.fitter.current:  # every value is shown, however slow its fit
            self.triggerAction(QSlider.SliderAction.SliderSingleStepAdd)


class NamedEnds(QWidget):
    """A slider, with what its two ends mean in small words under it."""

    def __init__(self, slider: QSlider, ends: tuple[str, str]) -> None:
        super().__init__()
        self._slider, self._ends = slider, ends
        slider.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        words = round(self.fontMetrics().height() * _ENDS_SIZE)
        return QSize(10 * self.fontMetrics().height(), self._slider.sizeHint().height() + words)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._slider.minimumWidth(), self.sizeHint().height())

    def resizeEvent(self, event: object) -> None:
        self._slider.setGeometry(QRect(0, 0, self.width(), self._slider.sizeHint().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        font = self.font()
        font.setPixelSize(round(self.fontInfo().pixelSize() * _ENDS_SIZE) + 1)
        with QPainter(self) as painter:
            painter.setFont(font)
            if painter.fontMetrics().horizontalAdvance("  ".join(self._ends)) < self.width():
                painter.setPen(self.palette().placeholderText().color())
                for text, side in zip(
                    self._ends, (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight), strict=True
                ):
                    painter.drawText(self.rect(), side | Qt.AlignmentFlag.AlignBottom, text)


class PlayButton(QAbstractButton):
    """The round button that starts and stops a slider's play."""

    def __init__(self, slider: ParameterSlider, symbol: str) -> None:
        super().__init__()
        self._playing = False
        described(self, f"Play {symbol}", f"Let {symbol} run along its slider, or stop it")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(slider.toggle_play)
        slider.playing.connect(self._show)

    def _show(self, playing: bool) -> None:
        self._playing = playing
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(1, 1) * (self.fontMetrics().height() + 5)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, lit = self.palette(), self.underMouse() or self.hasFocus() or self._playing
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.width() / 20, self.height() / 20)
            brush = palette.highlight() if lit else palette.placeholderText()
            painter.setPen(brush.color())
            painter.drawEllipse(1, 1, 18, 18)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(brush)
            if self._playing:
                painter.drawRect(6, 6, 8, 8)
            else:
                painter.drawPolygon(QPolygonF([QPointF(7.5, 5.5), QPointF(14.8, 10), QPointF(7.5, 14.5)]))
