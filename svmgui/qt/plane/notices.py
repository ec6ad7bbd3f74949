"""Cards that float on the canvas: why there is no boundary, and warnings."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product, tee

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from svmgui.lessons.locks import Control, Lock
from svmgui.qt.plane.canvas import Canvas
from svmgui.qt.widgets.basic import button, plain_label
from svmgui.scene.drawing.viewport import within
from svmgui.scene.text.results import Notice, Remedy
from svmgui.scene.views.notices import notice_of

Offer = tuple[str, Callable[[], object]]


class Card(QWidget):
    """A message with buttons, which floats on the canvas where it covers the fewest points."""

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
        boxes, again = tee(self._boxes())
        free = next((box for box in boxes if not self._points_under(box)), None)
        self.setGeometry(free or min(again, key=self._points_under))

    def _boxes(self) -> Iterator[QRect]:
        """The best first: wide at an edge, narrow in a corner or at a side, and last beyond the plot."""
        plot = self._canvas.plot_rect.adjusted(8, 8, -8, -8)
        others = sum(each.sizeHint().width() + self._row.spacing() for each in self.buttons) + 30
        text = self.label.fontMetrics().horizontalAdvance(self.label.text())
        widths = [min(text + others, plot.width())]
        widths += [width for width in (text // 2 + others + 30, text // 3 + others + 30) if width < widths[0]]
        least = self._row.totalMinimumSize().height()
        sizes = [QSize(width, max(self._row.totalHeightForWidth(width), least)) for width in widths]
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


class Notices:
    """The canvas's two cards: one explains the solution, and one warns of a refused action."""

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
