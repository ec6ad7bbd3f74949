"""Cards that float on the canvas: why there is no boundary, and warnings."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from svmgui.document import edits
from svmgui.qt.plane.canvas import Canvas
from svmgui.qt.widgets.basic import button, plain_label
from svmgui.scene.drawing.viewport import within
from svmgui.scene.text.results import Notice, Remedy, notice_of
from svmgui.svm.arguments import TooManyPoints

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
        self.setGeometry(high if self._at_top else min((low, high), key=self._points_under))

    def _points_under(self, box: QRect) -> int:
        reach = box.adjusted(-8, -8, 8, 8)
        (left, top), (right, bottom) = (
            self._canvas.place_of(QPointF(at)) for at in (reach.topLeft(), reach.bottomRight())
        )
        return int(within((left, right, bottom, top), self._canvas.workspace.document.X).sum())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().highlight(), 1.5))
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
        notice = (
            notice_of(workspace.solution) if workspace.fitter.figure and not workspace.fitter.busy else None
        )
        if not workspace.revealed and workspace.document.has_both_classes:
            notice = None
        if notice != self._shown:
            self._shown = notice
            offers = [
                (remedy.value, partial(self._apply, remedy)) for remedy in (notice.remedies if notice else ())
            ]
            self.explanation.say(notice.text if notice else "", offers)

    def _apply(self, remedy: Remedy) -> None:
        workspace, document = self._workspace, self._workspace.document
        self._canvas.setFocus()
        if remedy is Remedy.SOFT_MARGIN:
            workspace.editor.apply("Soft margin", edits.configure(document, hard=False))
        elif remedy is Remedy.STANDARDIZE:
            workspace.editor.apply("Standardize", edits.standardize(document), reveals=True)
        elif isinstance(refusal := workspace.solution.refusal, TooManyPoints):
            workspace.editor.apply("Random sample", edits.sample(document, refusal.limit))
