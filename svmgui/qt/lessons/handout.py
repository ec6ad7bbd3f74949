"""A lesson on paper: each step's words and figures, with room for its answers or with the answers."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextBlockFormat,
    QTextCursor,
)

from svmgui.document.screen import Layer
from svmgui.document.solution import solve
from svmgui.lessons.lesson import Lesson, Page, Step
from svmgui.lessons.questions import ChoiceQuestion, PointsQuestion
from svmgui.qt.render.export import paint_page
from svmgui.qt.widgets import formulas
from svmgui.qt.widgets.rich_text import FormulaDocument
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.text.settings import settings_text
from svmgui.scene.text.words import number, shortened, vector
from svmgui.scene.views.kind import Drawing, Scene
from svmgui.scene.views.registry import VIEWS
from svmgui.svm.arrays import Checkpoint, never_cancel

_THEME = THEMES["light"]
_TEXT_PIXELS, _GAP, _FOOT = 13, 16, 24  # at 96 to the inch
_SHARPNESS = 4  # pixels of a formula to one of those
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
        pages = _Pages(pdf, painter, shortened(lesson.title, 70) + " (with answers)" * answers, checkpoint)
        blank = f"\n\nName: {_BLANK * 2}" if lesson.marks and not answers else ""
        pages.add(f"# {_literal(lesson.title)}{blank}", [], "")
        for at, step in enumerate(lesson.steps, 1):
            heading = f"{at}\\. {_literal(step.title)}" if step.title else f"Step {at}"
            words = f"### {heading}\n\n{step.caption}\n\n{_given(step)}"
            below = "\n\n".join((_about(step, lesson.steps[: at - 1]), *_tasks(step, answers)))
            pages.add(words, list(_figures(step, answers, checkpoint)), below)
    return bytes(buffer.data().data())


def _literal(name: str, most: int = 200) -> str:
    """As Markdown that shows just this."""
    return "".join(f"\\{c}" if c in "\\`*_[]<>#$~&|" else c for c in shortened(name, most))


def _given(step: Step) -> str:
    document = step.document
    if not (step.marks and 0 < len(document) <= _MAX_LISTED and 0 < len(document.chosen) <= 3):
        return ""
    classes = [
        f" {_literal(document.classes[label])}" * document.has_both_classes for label in document.labels
    ]
    points = [
        f"**{_literal(document.point_name(at))}**: {vector(place)}{classes[at]}".replace(" ", "\xa0")
        for at, place in enumerate(document.X[:, document.chosen].tolist())
    ]
    return f"The points are {'; '.join(points)}."


def _about(step: Step, earlier: tuple[Step, ...]) -> str:
    credit = step.document.credit * all(step.document.credit != each.document.credit for each in earlier)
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


def _figures(step: Step, answers: bool, checkpoint: Checkpoint) -> Iterator[Drawing]:
    """The plane, and the figure of the step's panel if it has one. They hide what the step hides."""
    layers = step.screen.layers | {Layer.SOLUTION} if answers and step.marks else step.screen.layers
    screen = replace(
        step.screen, layers=layers | {Layer.NAMES} if isinstance(step.question, PointsQuestion) else layers
    )
    scene = Scene(
        solve(step.document, None, checkpoint).focused(screen.focus), screen, _THEME, checkpoint=checkpoint
    )
    shown = Layer.SOLUTION in layers
    of_panel = "confusion" if step.panel is Page.ERRORS else step.panel
    for name in ("plane", *[of_panel] * (shown and of_panel in VIEWS)):
        if VIEWS[name].applies(step.document):
            try:
                yield VIEWS[name].prepare(scene)
            except ValueError:  # such as a sweep of points that have no solution
                continue


class _Pages:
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

    def add(self, above: str, figures: list[Drawing], below: str) -> None:
        """On one page, if they fit on one."""
        width = self._width * min(_LONE_FIGURE, 1 / max(len(figures), 1))
        height = _FIGURE_HEIGHT * bool(figures)
        first, last = self._typeset(above), self._typeset(below)
        whole = first.size().height() + height + last.size().height()
        self._make_room(whole if whole <= self._height else 0)
        self._write(first)
        self._make_room(height)
        for at, figure in enumerate(figures):
            left = (self._width - len(figures) * width) / 2 + at * width
            self._painter.save()
            self._painter.translate(left, self._top)
            self._painter.scale(_REDUCTION, _REDUCTION)
            paint_page(self._painter, figure, _THEME, (round(width / _REDUCTION), round(height / _REDUCTION)))
            self._painter.restore()
        self._top += height
        if below:
            self._write(last)
        self._top += _GAP

    def _typeset(self, text: str) -> FormulaDocument:
        formulas.typeset(formulas.missing_from(text), self._checkpoint)
        document = FormulaDocument()
        document.pixels, document.room, document.ratio = _TEXT_PIXELS, self._width - 10, _SHARPNESS
        document.setDefaultFont(self._font)
        document.fill(text, markdown=True)
        spacing = QTextBlockFormat()
        spacing.setBottomMargin(_TEXT_PIXELS / 3)
        (whole := QTextCursor(document)).select(QTextCursor.SelectionType.Document)
        whole.mergeBlockFormat(spacing)
        document.setTextWidth(self._width)
        return document

    def _write(self, document: FormulaDocument) -> None:
        """A text that is longer than a page starts a page, and goes on to the next."""
        self._make_room(height := document.size().height())
        if height > self._height:
            document.setPageSize(QRectF(0, 0, self._width, self._height).size())
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = QPalette(QColor(_THEME.paper))  # black text, whatever the window's theme
        for page in range(document.pageCount()):
            self._make_room(math.inf if page else 0)
            context.clip = QRectF(0, page * self._height, self._width, self._height)
            self._painter.save()
            self._painter.translate(QPointF(0, self._top - page * self._height))
            self._painter.setClipRect(context.clip)
            document.documentLayout().draw(self._painter, context)
            self._painter.restore()
            self._top += min(height, self._height)
