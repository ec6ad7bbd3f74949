"""A lesson on paper: each step's words and figures, with room for its answers or with the answers."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlockFormat,
    QTextCursor,
)

from svmgui.document.screen import Layer
from svmgui.document.solution import solve
from svmgui.errors import UserError
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.questions import ChoiceQuestion, PointsQuestion
from svmgui.qt.render.framed_figure import paint_figure
from svmgui.qt.render.paper_text import paint_text, typeset
from svmgui.qt.widgets.rich_text import FormulaDocument
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.text.settings import settings_text
from svmgui.scene.text.words import number, shortened, vector
from svmgui.scene.views.printing import Printout, printout
from svmgui.scene.views.registry import PAGES, VIEWS
from svmgui.scene.views.view import Scene
from svmgui.svm.arrays import Checkpoint, never_cancel

_THEME = THEMES["light"]
_TEXT_PIXELS, _GAP, _FOOT = 13, 16, 24  # at 96 to the inch
_PAGE_TEXT_PIXELS = 11  # for the words of a step's page
_FIGURE_HEIGHT, _LONE_FIGURE = 250, 0.7  # a figure by itself takes this share of the width
_REDUCTION = 0.75  # of a figure, whose labels are then about 7 points
_MAX_LISTED = 12  # points, whose coordinates are printed so that the step can be worked on paper
_BLANK = "\\_" * 24


def handout(lesson: Lesson, answers: bool, checkpoint: Checkpoint = never_cancel) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setCreator("svmgui")
    pdf.setTitle(lesson.title)
    pdf.setResolution(96)
    pdf.setPageSize(QPageSize.PageSizeId.A4)
    pdf.setPageMargins(QMarginsF(18, 16, 18, 16), QPageLayout.Unit.Millimeter)
    with QPainter(pdf) as painter:
        footer = shortened(lesson.title, 70)
        pages = _Pages(pdf, painter, f"{footer} (with answers)" if answers else footer, checkpoint)
        blank = f"\n\nName: {_BLANK * 2}" if lesson.marks and not answers else ""
        pages.add(f"# {_literal(lesson.title)}{blank}", [], "")
        for at, step in enumerate(lesson.steps, 1):
            heading = f"{at}\\. {_literal(step.title)}" if step.title else f"Step {at}"
            words = f"### {heading}\n\n{step.caption}\n\n{_given(step)}"
            below = "\n\n".join((_about(step, lesson.steps[: at - 1]), *_tasks(step, answers)))
            pages.add(words, list(_printouts(step, answers, checkpoint)), below)
    return bytes(buffer.data().data())


def _literal(name: str, most: int = 200) -> str:
    """As Markdown that shows just this."""
    return "".join(f"\\{c}" if c in "\\`*_[]<>#$~&|" else c for c in shortened(name, most))


def _given(step: Step) -> str:
    document = step.document
    if not (step.marks and 0 < len(document) <= _MAX_LISTED and 0 < len(document.chosen) <= 3):
        return ""
    classes = [
        f" {_literal(document.classes[label])}" if document.has_both_classes else ""
        for label in document.labels
    ]
    points = [
        f"**{_literal(document.point_name(at))}**: {vector(place)}{classes[at]}".replace(" ", "\xa0")
        for at, place in enumerate(document.X[:, document.chosen].tolist())
    ]
    return f"The points are {'; '.join(points)}."


def _about(step: Step, earlier: tuple[Step, ...]) -> str:
    credited = {each.document.credit for each in earlier}
    credit = "" if step.document.credit in credited else step.document.credit
    return f"*{_literal(f'{settings_text(step.document)} {credit}', 600)}*"


def _tasks(step: Step, answers: bool) -> Iterator[str]:
    if goal := step.goal:
        yield f"**Goal:** {goal.text}"
        if answers:
            yield f"**Met by** {'; '.join(_limits(*each) for each in goal.ranges)}."
    if question := step.question:
        yield f"**Question:** {question.text}"
        if isinstance(question, ChoiceQuestion):
            yield from (f"☐ **{letter}** {choice}" for letter, choice in question.lettered.items())
        if answers:
            yield f"**Answer:** {question.stated.removesuffix('.')}. {question.explanation}"
        elif not isinstance(question, ChoiceQuestion):
            yield f"**Answer:** {_BLANK}"


def _limits(measure: str, least: float, most: float) -> str:
    ends = [
        f"{word} {number(end)}"
        for word, end in (("at least", least), ("at most", most))
        if math.isfinite(end)
    ]
    allowed = number(least) if least == most else " and ".join(ends) or "defined"
    return f"{measure.replace('_', ' ')}: {allowed}"


def _printouts(step: Step, answers: bool, checkpoint: Checkpoint) -> Iterator[Printout]:
    """The plane, and the step's page if it has one. They hide what the step hides."""
    layers = step.screen.layers | {Layer.SOLUTION} if answers and step.marks else step.screen.layers
    screen = replace(
        step.screen, layers=layers | {Layer.NAMES} if isinstance(step.question, PointsQuestion) else layers
    )
    scene = Scene(
        solve(step.document, None, checkpoint).focused(screen.focus), screen, _THEME, checkpoint=checkpoint
    )
    for view in filter(None, (VIEWS["plane"], PAGES.get(screen.page))):
        try:
            yield printout(view, scene)
        except UserError:  # the page is hidden, or has nothing to show, as in the window
            continue


def _words_of(printouts: list[Printout]) -> list[str]:
    """As HTML. The plane and the page are of one fit, so any warning is given once."""
    words = [printouts[0].html(_THEME)] if printouts else []
    words += [each.text for each in printouts[1:]]
    return [html for html in words if html]


class _Pages:
    """The pages of a PDF, which are filled from the top."""

    def __init__(self, pdf: QPdfWriter, painter: QPainter, footer: str, checkpoint: Checkpoint) -> None:
        self._pdf, self._painter, self._footer, self._checkpoint = pdf, painter, footer, checkpoint
        self._width, self._height, self._numbers = pdf.width(), pdf.height() - _FOOT, count(1)
        self._font = QFont()
        self._font.setPixelSize(_TEXT_PIXELS)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        self._begin_page()

    def _begin_page(self) -> None:
        self._top = 0.0
        self._painter.setFont(self._font)
        self._painter.setPen(QColor(_THEME.muted))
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

    def add(self, above: str, printouts: list[Printout], below: str) -> None:
        """Markdown, the printouts' figures in a row, their words, and Markdown; on one page, if they fit."""
        figures = [drawing for each in printouts for drawing in each.drawings]
        width = self._width * min(_LONE_FIGURE, 1 / max(len(figures), 1))
        height = _FIGURE_HEIGHT if figures else 0
        first = self._markdown(above)
        rest = [
            typeset(html, False, self._width, _PAGE_TEXT_PIXELS, _THEME, self._checkpoint)
            for html in _words_of(printouts)
        ]
        if below:
            rest.append(self._markdown(below))
        whole = height + sum(text.size().height() for text in (first, *rest))
        self._make_room(whole if whole <= self._height else 0)
        self._write(first)
        self._make_room(height)
        for at, figure in enumerate(figures):
            left = (self._width - len(figures) * width) / 2 + at * width
            self._painter.save()
            self._painter.translate(left, self._top)
            self._painter.scale(_REDUCTION, _REDUCTION)
            paint_figure(
                self._painter, figure, _THEME, (round(width / _REDUCTION), round(height / _REDUCTION))
            )
            self._painter.restore()
        self._top += height
        for text in rest:
            self._write(text)
        self._top += _GAP

    def _markdown(self, text: str) -> FormulaDocument:
        document = typeset(text, True, self._width, _TEXT_PIXELS, _THEME, self._checkpoint)
        spacing = QTextBlockFormat()
        spacing.setBottomMargin(_TEXT_PIXELS / 3)
        (whole := QTextCursor(document)).select(QTextCursor.SelectionType.Document)
        whole.mergeBlockFormat(spacing)
        return document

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
            paint_text(self._painter, document, part, _THEME)
            self._painter.restore()
            self._top += min(height, self._height)
