"""A lesson on paper: each step's words and figures, with room for its answers or with the answers."""

import math
from collections.abc import Iterator
from itertools import count

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPageSize, QPainter, QPdfWriter

from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.questions import ChoiceQuestion, TextQuestion, VectorQuestion
from svmgui.qt.lessons import paper
from svmgui.qt.lessons.paper import THEME, literal
from svmgui.qt.lessons.picture import decoded, paint_picture
from svmgui.qt.render.paper_text import paint_text, typeset
from svmgui.qt.widgets.rich_text import FormulaDocument
from svmgui.scene.text.words import shortened
from svmgui.scene.views.printing import Printout
from svmgui.svm.arrays import Checkpoint, never_cancel

_TEXT_PIXELS, _GAP, _FOOT = 13, 16, 24  # at 96 to the inch
_PAGE_TEXT_PIXELS = 11  # for the words of a step's page
_FIGURE_HEIGHT, _LONE_FIGURE = 250, 0.7  # a figure by itself takes this share of the width
_REDUCTION = 0.75  # of a figure, whose labels are then about 7 points
_BLANK = "\\_" * 24
_WRITTEN_LINES = 4
_EXAMPLE = "**These points are only an example.** Each student gets other points in svmgui."


def handout(lesson: Lesson, answers: bool, checkpoint: Checkpoint = never_cancel, student: str = "") -> bytes:
    """`student` is the one for whom the lesson was varied, if any."""

    def paint(pdf: QPdfWriter, painter: QPainter) -> None:
        footer = shortened(lesson.title, 70)
        pages = _Pages(pdf, painter, f"{footer} (with answers)" if answers else footer, checkpoint)
        asks = not answers and any(step.goal or step.question for step in lesson.steps)
        name = f"\n\nName: {literal(student) or _BLANK * 2}" if student or asks else ""
        pages.add(f"# {literal(lesson.title)}{name}", [], "")
        for at, step in enumerate(lesson.steps, 1):
            heading = f"{at}\\. {literal(step.title)}" if step.title else f"Step {at}"
            points = _EXAMPLE if step.variation and not student else paper.given_points(step)
            words = f"### {heading}\n\n{step.caption}\n\n{points}"
            about = literal(paper.about(step, lesson.steps[: at - 1]), 600)
            below = "\n\n".join((about and f"*{about}*", *_tasks(step, answers)))
            pages.add(words, list(paper.printouts_of(step, answers, checkpoint)), below, step.picture)

    return paper.pdf_of(lesson.title, QPageSize(QPageSize.PageSizeId.A4), QMarginsF(18, 16, 18, 16), paint)


def _tasks(step: Step, answers: bool) -> Iterator[str]:
    yield from paper.predicting(step, "☐ ")
    if answers and step.prediction:
        yield from paper.answering(step.prediction)
    yield from paper.goal_of(step, answers)
    if question := step.question:
        yield from paper.asking("Question", question, "☐ ")
        if answers:
            yield from paper.answering(question)
        elif isinstance(question, TextQuestion):
            yield from [f"\xa0\\\n{_BLANK * 3}"] * _WRITTEN_LINES
        elif isinstance(question, VectorQuestion):
            yield f"**Answer:** ( {_BLANK * 2} )"
        elif not isinstance(question, ChoiceQuestion):
            yield f"**Answer:** {_BLANK}"


def _words_of(printouts: list[Printout]) -> list[str]:
    """As HTML. The plane and the page are of one fit, so any warning is given once."""
    words = [printouts[0].html(THEME)] if printouts else []
    words += [each.text for each in printouts[1:]]
    return [html for html in words if html]


class _Pages:
    """The pages of a PDF, which are filled from the top."""

    def __init__(self, pdf: QPdfWriter, painter: QPainter, footer: str, checkpoint: Checkpoint) -> None:
        self._pdf, self._painter, self._footer, self._checkpoint = pdf, painter, footer, checkpoint
        self._width, self._height, self._numbers = pdf.width(), pdf.height() - _FOOT, count(1)
        self._font = QFont()
        self._font.setPixelSize(_TEXT_PIXELS)
        self._begin_page()

    def _begin_page(self) -> None:
        self._top = 0.0
        self._painter.setFont(self._font)
        self._painter.setPen(QColor(THEME.muted))
        foot = QRectF(0, self._height, self._width, _FOOT)
        for text, side in (
            (self._footer, Qt.AlignmentFlag.AlignLeft),
            (str(next(self._numbers)), Qt.AlignmentFlag.AlignRight),
        ):
            self._painter.drawText(foot, side | Qt.AlignmentFlag.AlignBottom, text)

    def _make_room(self, height: float) -> None:
        if self._top and self._top + height > self._height:
            self._pdf.newPage()
            self._begin_page()

    def add(self, above: str, printouts: list[Printout], below: str, picture: bytes = b"") -> None:
        """Markdown, the picture, the figures in a row, their words, and Markdown; on one page if they fit."""
        figures = [drawing for each in printouts for drawing in each.drawings]
        width = self._width * min(_LONE_FIGURE, 1 / max(len(figures), 1))
        height = _FIGURE_HEIGHT if figures else 0
        first = self._markdown(above)
        rest = [
            typeset(html, False, self._width, _PAGE_TEXT_PIXELS, THEME, self._checkpoint)
            for html in _words_of(printouts)
        ]
        if below:
            rest.append(self._markdown(below))
        whole = (
            height + (_FIGURE_HEIGHT if picture else 0) + sum(text.size().height() for text in (first, *rest))
        )
        self._make_room(whole if whole <= self._height else 0)
        self._write(first)
        if picture:
            self._make_room(_FIGURE_HEIGHT)
            paint_picture(self._painter, decoded(picture), QRectF(0, self._top, self._width, _FIGURE_HEIGHT))
            self._top += _FIGURE_HEIGHT
        self._make_room(height)
        for at, figure in enumerate(figures):
            left = (self._width - len(figures) * width) / 2 + at * width
            paper.place_figure(self._painter, figure, QRectF(left, self._top, width, height), _REDUCTION)
        self._top += height
        for text in rest:
            self._write(text)
        self._top += _GAP

    def _markdown(self, text: str) -> FormulaDocument:
        return paper.paragraphs(text, self._width, _TEXT_PIXELS, self._checkpoint)

    def _write(self, document: FormulaDocument) -> None:
        """A text that is longer than a page starts a page, and goes on to the next."""
        self._make_room(height := document.size().height())
        if height > self._height:
            document.setPageSize(QRectF(0, 0, self._width, self._height).size())
        for page in range(document.pageCount()):
            self._make_room(math.inf if page else 0)
            self._painter.save()
            self._painter.translate(QPointF(0, self._top - page * self._height))
            part = QRectF(0, page * self._height, self._width, self._height)
            paint_text(self._painter, document, part, THEME)
            self._painter.restore()
            self._top += min(height, self._height)
