"""Cards on the canvas: why there is no boundary, and warnings."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product, tee

from PySide6.QtCore import QObject, QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QPushButton, QWidget

from svmgui.lessons.locks import Control, Lock
from svmgui.qt.plane.canvas import Canvas
from svmgui.qt.widgets.basic import button, plain_label
from svmgui.scene.drawing.viewport import within
from svmgui.scene.text.results import Notice, Remedy
from svmgui.scene.views.notices import notice_of

Offer = tuple[str, Callable[[], object]]
_MAX_COVERED = 1 / 8  # of the canvas; a larger card stands below the plot
_MIN_WIDTH = 480  # of a canvas on which any card floats
_GAP = 4


class Card(QWidget):
    """A message with buttons, which floats where it covers the fewest points, or stands below the plot."""

    def __init__(self, canvas: Canvas, at_top: bool, on_change: Callable[[], None]) -> None:
        super().__init__(canvas)
        self._canvas, self._at_top, self._on_change = canvas, at_top, on_change
        self.label = plain_label(wrap=True)
        self.buttons: list[QPushButton] = []
        self._row, self._button_row = QHBoxLayout(self), QHBoxLayout()
        self._row.setContentsMargins(12, 6, 10, 6)
        self._row.addWidget(self.label, 1)
        self._row.addLayout(self._button_row)
        self.hide()

    def say(self, text: str, offers: Sequence[Offer] = ()) -> None:
        while self.buttons:
            old = self.buttons.pop()
            old.hide()
            old.deleteLater()
        self.label.setText(text)
        for title, action in offers:
            self.buttons.append(button(title, title, action))
            self._button_row.addWidget(self.buttons[-1])
            self.buttons[-1].show()
        self.setVisible(bool(text))
        self._on_change()

    @property
    def _padding(self) -> int:
        """The width of all but the text."""
        return sum(each.sizeHint().width() + self._row.spacing() for each in self.buttons) + 30

    def _size_for(self, width: int) -> QSize:
        return QSize(width, max(self._row.totalHeightForWidth(width), self._row.totalMinimumSize().height()))

    def wrap(self) -> None:
        """The buttons go under the text if they would leave it a narrow column."""
        stacked = self._padding > self._canvas.width() / 2
        self._row.setDirection(
            QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight
        )

    @property
    def is_too_large(self) -> bool:
        """Whether it would cover too much of the plot."""
        canvas, text = self._canvas, self.label.fontMetrics().horizontalAdvance(self.label.text())
        size = self._size_for(min(text + self._padding, canvas.width() - 2 * _GAP))
        covered = size.width() * size.height() / max(canvas.width() * canvas.height(), 1)
        return canvas.width() < _MIN_WIDTH or covered > _MAX_COVERED

    def stand_on(self, bottom: int) -> int:
        """Across the canvas, above this height. Returns where its own room begins."""
        size = self._size_for(self._canvas.width() - 2 * _GAP)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, False)
        self.setGeometry(QRect(QPoint(_GAP, bottom - _GAP - size.height()), size))
        return self.y()

    def float_on_plot(self) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not self.buttons)
        boxes, again = tee(self._boxes())
        free = next((box for box in boxes if not self._points_under(box)), None)
        self.setGeometry(free or min(again, key=self._points_under))

    def _boxes(self) -> Iterator[QRect]:
        """The best first: wide at an edge, narrow in a corner or at a side, and last beyond the plot."""
        plot = self._canvas.plot_rect.adjusted(8, 8, -8, -8)
        others = self._padding
        text = self.label.fontMetrics().horizontalAdvance(self.label.text())
        widths = [min(text + others, plot.width())]
        widths += [width for width in (text // 2 + others + 30, text // 3 + others + 30) if width < widths[0]]
        sizes = [self._size_for(width) for width in widths]
        edges = (0.0, 1.0) if self._at_top else (1.0, 0.0)
        for rows, size, across in product((edges, (0.5,)), sizes, (0.5, 0, 1)):
            spare = plot.size() - size
            for down in rows if spare.height() >= 0 else ():
                corner = QPoint(round(across * spare.width()), round(down * spare.height()))
                yield QRect(plot.topLeft() + corner, size)
        for top in (self._canvas.height() - sizes[0].height(), 0):
            yield QRect(QPoint(plot.center().x() - widths[0] // 2, top), sizes[0])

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


class Notices(QObject):
    """The canvas's two cards: one explains the solution, and one warns of a refused action."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._workspace = canvas, canvas.workspace
        self.explanation, self.warning = (Card(canvas, top, self._arrange) for top in (False, True))
        self._shown: Notice | None = None
        self._workspace.fitter.solved.connect(self._explain)
        self._workspace.warned.connect(self.warn)
        for signal in (
            self._workspace.display.changed,
            self._workspace.state_changed,
            self._workspace.fitter.solved,
        ):
            signal.connect(self._arrange)

    def _arrange(self) -> None:
        """The plot makes room for large cards, but never moves under the mouse during a gesture."""
        canvas = self._canvas
        shown = [card for card in (self.explanation, self.warning) if not card.isHidden()]
        top = canvas.height()
        for card in shown:
            card.wrap()
            if card.is_too_large:
                top = card.stand_on(top)
            else:
                card.float_on_plot()
        if self._workspace.editor.gesture is None:
            canvas.set_footer(min(canvas.height() - top, canvas.height() // 2))

    def warn(self, text: str) -> None:
        self.warning.say(text, [("OK", partial(self.warning.say, ""))])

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
