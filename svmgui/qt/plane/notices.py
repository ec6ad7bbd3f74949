"""Cards that float on the canvas: why there is no boundary, and warnings."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from svmgui.lessons.locks import Control, Lock
from svmgui.qt.plane.canvas import Canvas
from svmgui.qt.widgets.basic import button, plain_label
from svmgui.scene.drawing.viewport import within
from svmgui.scene.text.results import Notice, Remedy, notice_of

Offer = tuple[str, Callable[[], object]]


class Card(QWidget):
    def __init__(self, canvas: Canvas, at_top: bool) -> None:
        super().__init__(canvas)
        self._canvas, self._at_top = canvas, at_top
        self.label = plain_label(wrap=True)
        self.buttons: list[QPushButton] = []
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 6, 10, 6)
        self._row.addWidget(self.label, 1)
        canvas.workspace.display.changed.connect(self._place)
        canvas.workspace.state_changed.connect(self._place)
        canvas.workspace.fitter.solved.connect(self._place)
        self.hide()

    def say(self, text: str, offers: Sequence[Offer] = ()) -> None:
        while self.buttons:
            old = self.buttons.pop()
            old.hide()
            old.deleteLater()
        self.label.setText(text)
        for title, action in offers:
            self.buttons.append(button(title, title, action))
            self._row.addWidget(self.buttons[-1])
            self.buttons[-1].show()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not offers)
        self.setVisible(bool(text))
        self._place()

    def _place(self) -> None:
        if self.isHidden():
            return
        plot = self._canvas.plot_rect
        others = sum(each.sizeHint().width() + self._row.spacing() for each in self.buttons) + 30
        width = min(self.label.fontMetrics().horizontalAdvance(self.label.text()) + others, plot.width() - 24)
        height = max(self._row.totalHeightForWidth(width), self._row.totalMinimumSize().height())
        high = QRect(plot.center().x() - width // 2, plot.top() + 8, width, height)
        low = high.translated(0, plot.height() - height - 16)
        shifts = (0, plot.left() + 8 - high.left(), plot.right() - 8 - high.right())
        rows = (high, low) if self._at_top else (low, high)
        # Where the plot has no free place, the card lies over the legend or the axis.
        beyond = [high.translated(0, y - high.top()) for y in (0, self._canvas.height() - height)]
        boxes = [row.translated(shift, 0) for shift in shifts for row in rows] + beyond
        self.setGeometry(min(boxes, key=self._points_under))

    def _points_under(self, box: QRect) -> int:
        reach = box.adjusted(-12, -12, 12, 12) & self._canvas.plot_rect
        if reach.isEmpty():
            return 0
        (left, top), (right, bottom) = (
            self._canvas.place_of(QPointF(at)) for at in (reach.topLeft(), reach.bottomRight())
        )
        return int(within((left, right, bottom, top), self._canvas.workspace.display.projection.places).sum())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._canvas.workspace.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.warning if self._at_top else theme.muted), 1.5))
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 8, 8)


class Notices:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._workspace = canvas, canvas.workspace
        self.explanation, self.warning = Card(canvas, at_top=False), Card(canvas, at_top=True)
        self._shown: Notice | None = None
        self._workspace.fitter.solved.connect(self._explain)
        self._workspace.warned.connect(self.warn)

    def warn(self, text: str) -> None:
        self.warning.say(text, [("OK", self.warning.hide)])

    def _explain(self) -> None:
        workspace = self._workspace
        figure, notice = None if workspace.fitter.busy else workspace.fitter.figure, None
        if figure and (workspace.revealed or not workspace.solution.keys):
            notice = notice_of(workspace.solution) or Notice(figure.caption)
            notice = Notice(notice.text, tuple(filter(self._may_offer, notice.remedies)))
        if notice != self._shown:
            self._shown = notice
            offers = [
                (remedy.title, partial(self._apply, remedy)) for remedy in (notice.remedies if notice else ())
            ]
            self.explanation.say(notice.text if notice else "", offers)

    def _may_offer(self, remedy: Remedy) -> bool:
        """In a lesson, only what the step's own controls can undo."""
        editor = self._workspace.editor
        return editor.offers(Control(remedy.control)) if remedy.control else not editor.locked(Lock.POINTS)

    def _apply(self, remedy: Remedy) -> None:
        self._canvas.setFocus()
        self._workspace.editor.apply(
            remedy.title, remedy.edit(self._workspace.document), reveals=not remedy.control
        )
