"""A lesson's progress: one dot for each step, which a click goes to."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSize, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from svmgui.lessons.lesson import Feedback, Lesson
from svmgui.lessons.progress import Progress
from svmgui.qt.widgets.basic import described
from svmgui.scene.drawing.theme import Theme

_FULL_SIZE_DOTS = 8  # more dots than these share the same room


class StepsBar(QWidget):
    """A row of dots: hollow for a step not yet seen, green for one that is done, ringed for this one."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.colors: Sequence[str | None] = ()  # None for a hollow dot
        self._current = 0
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        described(self, "Progress", "The lesson's steps; click one to go there")

    def show_progress(self, lesson: Lesson, progress: Progress, theme: Theme) -> None:
        colors: list[str | None] = [None] * len(lesson.steps)
        finished = theme.good if lesson.feedback == Feedback.NOW else theme.ink  # green would say "right"
        for at, attempt in progress.attempts.items():
            if lesson.steps[at].prediction and not attempt.tried:
                colors[at] = theme.muted
                continue
            step = lesson.steps[at]
            done = attempt.is_done(lesson, step) and (step.marks or at != progress.at)
            colors[at] = finished if done else theme.muted
        if (colors, progress.at) != (self.colors, self._current):
            self.colors, self._current = colors, progress.at
            ended = progress.at == len(colors)
            self.setAccessibleDescription("Finished" if ended else f"Step {progress.at + 1} of {len(colors)}")
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        pitch = self.fontInfo().pixelSize() + 2
        return QSize(pitch * min(len(self.colors), _FULL_SIZE_DOTS), pitch)

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch, palette = self.width() / max(len(self.colors), 1), self.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, color in enumerate(self.colors):
                centre = QPointF((at + 0.5) * pitch, self.height() / 2)
                painter.setPen(QColor(color) if color else palette.placeholderText().color())
                painter.setBrush(QColor(color or Qt.GlobalColor.transparent))
                painter.drawEllipse(centre, 0.23 * pitch, 0.23 * pitch)
                if at == self._current:
                    painter.setPen(QPen(palette.text(), 0.09 * pitch))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawEllipse(centre, 0.43 * pitch, 0.43 * pitch)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(int(event.position().x() / self.width() * len(self.colors)))
