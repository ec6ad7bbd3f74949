"""A lesson as 16:9 slides. What does not fit in large type goes on to another slide."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPageSize, QPainter, QPdfWriter

from svmgui.lessons.lesson import Lesson, Step
from svmgui.qt.lessons import paper
from svmgui.qt.lessons.paper import THEME
from svmgui.qt.lessons.picture import decoded, paint_picture
from svmgui.qt.render.paper_text import paint_text, typeset
from svmgui.qt.widgets.rich_text import FormulaDocument
from svmgui.scene.views.printing import Printout
from svmgui.scene.views.view import Drawing
from svmgui.svm.arrays import Checkpoint, never_cancel

_POINTS = QSizeF(960, 540)  # which is 1280 × 720 pixels
_TITLE, _BODY, _FOOT = QRectF(44, 18, 1196, 60), QRectF(40, 88, 1200, 592), QRectF(44, 684, 1192, 26)
_TITLE_PIXELS, _FOOT_PIXELS, _GAP = 40, 16, 20
_ALONE_PIXELS, _TEXT_PIXELS, _PAGE_PIXELS = (36, 32, 28), (28, 26, 24), (24, 21, 19)  # the sizes to try
_COLUMN, _WIDE_COLUMN, _BAND = 500, 620, 250  # the words' width beside the parts, or height over them
_NOTE = QSizeF(_BODY.width(), 70)
_FIGURE_SCALE = 1.5  # at which a figure's labels are about 15 points
_LEAST_FIGURE = QSizeF(340, 240)  # before scaling; a smaller place gets smaller labels

Part = Callable[[QRectF], None]  # paints a figure, a picture or a page into a box
Typesetter = Callable[[float, int], FormulaDocument]  # takes a width and a size of type


class _Heading(NamedTuple):
    """What stands at the top and the foot of each slide of a step."""

    title: str
    about: str
    place: str


class _Layout(NamedTuple):
    """A slide's words in their box, and the place of each of its parts."""

    text: FormulaDocument
    box: QRectF
    places: list[QRectF]

    @property
    def fits(self) -> bool:
        return self.text.size().height() <= self.box.height()


def slides(lesson: Lesson, answers: bool, checkpoint: Checkpoint = never_cancel) -> bytes:
    def paint(pdf: QPdfWriter, painter: QPainter) -> None:
        deck = _Deck(pdf, painter, checkpoint)
        for at, step in enumerate(lesson.steps, 1):
            about = paper.about(step, lesson.steps[: at - 1]) or lesson.title
            heading = _Heading(step.title or lesson.title, about, f"{at} / {len(lesson.steps)}")
            deck.add(
                heading, list(_stages(step)), step.picture, list(paper.printouts_of(step, False, checkpoint))
            )
            if answers and (solved := _answers(step)):
                deck.add(heading, [solved], step.picture, list(paper.printouts_of(step, True, checkpoint)))

    size = QPageSize(_POINTS, QPageSize.Unit.Point, "16:9", QPageSize.SizeMatchPolicy.ExactMatch)
    return paper.pdf_of(lesson.title, size, QMarginsF(), paint)


def _stages(step: Step) -> Iterator[list[str]]:
    """The paragraphs of each slide. A goal or a question follows the prediction, which it could give away."""
    tasks = [*paper.goal_of(step, False)]
    if step.question:
        tasks += [*paper.asking("Question", step.question), paper.given_points(step)]
    if step.prediction:
        yield [step.caption, *paper.predicting(step)]
        yield ["\n\n".join(paper.answering(step.prediction)), *tasks]
    else:
        yield [step.caption, *tasks]


def _answers(step: Step) -> list[str]:
    question = step.question
    answer = list(paper.answering(question)) if question else []
    asked = [f"**Question:** {question.text}"] if question and answer else []
    return [*paper.goal_of(step, True), *asked, *answer]


def _fitting(typesetter: Typesetter, room: QSizeF, sizes: Sequence[int]) -> FormulaDocument | None:
    """In the largest of the sizes at which it fits."""
    texts = (typesetter(room.width(), pixels) for pixels in sizes)
    return next((text for text in texts if text.size().boundedTo(room) == text.size()), None)


def _shared(box: QRectF, count: int) -> list[QRectF]:
    """Side by side."""
    width = (box.width() + _GAP) / count
    return [QRectF(box.left() + at * width, box.top(), width - _GAP, box.height()) for at in range(count)]


def _above(note: FormulaDocument | None) -> QRectF:
    return _BODY.adjusted(0, 0, 0, -note.size().height() if note else 0)


def _arranged(words: Typesetter, count: int, body: QRectF) -> _Layout:
    """Words stand alone, beside one part, or over several. Long words stand beside two rows of parts."""
    if not count:
        box = body.adjusted(60, 20, -60, 0)
        return _Layout(
            _fitting(words, box.size(), _ALONE_PIXELS) or words(box.width(), _ALONE_PIXELS[-1]), box, []
        )
    band = body.adjusted(0, 0, 0, _BAND - body.height())
    if (text := _fitting(words, band.size(), _TEXT_PIXELS[1:])) and (count > 1 or text.isEmpty()):
        return _Layout(text, band, _shared(body.adjusted(0, text.size().height(), 0, 0), count))
    for width in (_COLUMN, _WIDE_COLUMN):
        box = body.adjusted(0, 0, width - body.width(), 0)
        if text := _fitting(words, box.size(), _TEXT_PIXELS):
            break
    places = [rest := body.adjusted(width + _GAP, 0, 0, 0)]
    if count > 1:
        half = rest.height() / 2
        places = [rest.adjusted(0, 0, 0, -half), *_shared(rest.adjusted(0, half, 0, 0), count - 1)]
    return _Layout(text or words(width, _TEXT_PIXELS[-1]), box, places)


class _Deck:
    """The slides of a PDF, which are added step by step."""

    def __init__(self, pdf: QPdfWriter, painter: QPainter, checkpoint: Checkpoint) -> None:
        self._pdf, self._painter, self._checkpoint = pdf, painter, checkpoint
        self._is_empty = True

    def add(
        self, heading: _Heading, stages: list[list[str]], picture: bytes, printouts: list[Printout]
    ) -> None:
        """A slide for each stage's paragraphs, all with the plane, the page and the picture."""
        parts: list[Part] = [
            partial(self._figure, drawing) for each in printouts for drawing in each.drawings
        ]
        if picture:
            parts.append(partial(paint_picture, self._painter, decoded(picture)))
        warning = "".join(f"**{paper.literal(each.warning, 600)}**" for each in printouts[:1] if each.warning)
        html = "".join(each.text for each in printouts[1:])
        page = self._html(html) if html else None
        # A page's figure has the place beside the plane, and a few words of it fit at the foot.
        has_figure = bool(page and printouts[-1].drawings)
        note = _fitting(page, _NOTE, _PAGE_PIXELS[1:]) if page and has_figure else None
        beside, page_is_shown = None if has_figure else page, note is not None
        for first, *others in stages:
            whole, count = [first, *others, warning], len(parts) + (beside is not None)
            # Rather than part a question from its choices, the first paragraph gets a slide to itself.
            together = (
                not (first and any(others)) or _arranged(self._markdown(whole), count, _above(note)).fits
            )
            for words in [whole] if together else [[first, warning], [*others, warning]]:
                page_is_shown |= self._lay_out(heading, self._markdown(words), parts, beside, note)
        if page and not page_is_shown:
            box, place = _BODY.adjusted(_COLUMN + _GAP, 0, 0, 0), QRectF(_BODY)
            place.setWidth(_COLUMN)
            text = _fitting(page, box.size(), _PAGE_PIXELS) or page(box.width(), _PAGE_PIXELS[1])
            self._flow(heading, text, box, [(part, place) for part in parts[:1]])

    def _lay_out(
        self,
        heading: _Heading,
        words: Typesetter,
        parts: list[Part],
        page: Typesetter | None,
        note: FormulaDocument | None,
    ) -> bool:
        """Returns whether the page is shown. One that has no room is left out."""
        body = _above(note)
        text, box, places = _arranged(words, len(parts) + (page is not None), body)
        if page:
            if not (shown := _fitting(page, places[-1].size(), _PAGE_PIXELS)):
                return self._lay_out(heading, words, parts, None, note)
            parts = [*parts, partial(self._write, shown, 0)]
        placed = list(zip(parts, places, strict=True))
        if note:
            placed.append((partial(self._write, note, 0), _BODY.adjusted(0, body.height(), 0, 0)))
        self._flow(heading, text, box, placed)
        return page is not None

    def _flow(
        self, heading: _Heading, text: FormulaDocument, box: QRectF, parts: list[tuple[Part, QRectF]]
    ) -> None:
        """As many slides as the text needs in that box, each with the parts."""
        if text.size().height() > box.height():
            text.setPageSize(box.size())
        for page in range(text.pageCount()):
            self._begin_slide(heading)
            for part, place in parts:
                part(place)
            self._write(text, page, box)

    def _markdown(self, paragraphs: list[str]) -> Typesetter:
        text = "\n\n".join(filter(None, paragraphs))
        return lambda width, pixels: paper.paragraphs(text, width, pixels, self._checkpoint)

    def _html(self, text: str) -> Typesetter:
        return lambda width, pixels: typeset(text, False, width, pixels, THEME, self._checkpoint)

    def _figure(self, drawing: Drawing, box: QRectF) -> None:
        scale = min(_FIGURE_SCALE, box.width() / _LEAST_FIGURE.width(), box.height() / _LEAST_FIGURE.height())
        paper.place_figure(self._painter, drawing, box, scale)

    def _write(self, text: FormulaDocument, page: int, box: QRectF) -> None:
        part = QRectF(0, page * box.height(), box.width(), box.height())
        self._painter.save()
        self._painter.translate(box.topLeft() - part.topLeft())
        paint_text(self._painter, text, part, THEME)
        self._painter.restore()

    def _begin_slide(self, heading: _Heading) -> None:
        self._checkpoint()
        if not self._is_empty:
            self._pdf.newPage()
        self._is_empty = False
        self._line(heading.title, _TITLE, _TITLE_PIXELS, THEME.positive, bold=True)
        about = _FOOT.adjusted(0, 0, -100, 0)
        self._line(heading.about, about, _FOOT_PIXELS, THEME.muted)
        self._painter.drawText(
            _FOOT, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, heading.place
        )

    def _line(self, text: str, box: QRectF, pixels: int, color: str, bold: bool = False) -> None:
        """A long one gets smaller type, and then ends in dots."""
        painter, font, text = self._painter, QFont(), " ".join(text.split())
        font.setBold(bold)
        for size in range(pixels, round(0.65 * pixels), -1):
            font.setPixelSize(size)
            painter.setFont(font)
            if painter.fontMetrics().horizontalAdvance(text) <= box.width():
                break
        painter.setPen(QColor(color))
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(box.width()))
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, shown)
