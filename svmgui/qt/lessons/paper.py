"""What a handout and slides share: a step's words as Markdown, its figures, and the PDF that holds them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter, QTextBlockFormat, QTextCursor

from svmgui.document.screen import Layer
from svmgui.document.solution import solve
from svmgui.errors import UserError
from svmgui.lessons.goals import measure_title
from svmgui.lessons.lesson import Show, Step
from svmgui.lessons.questions import ChoiceQuestion, PointsQuestion, Question, TextQuestion
from svmgui.qt.render.framed_figure import paint_figure
from svmgui.qt.render.paper_text import typeset
from svmgui.qt.widgets.rich_text import FormulaDocument
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.text.settings import settings_text
from svmgui.scene.text.words import number, shortened, vector
from svmgui.scene.views.printing import Printout, printout
from svmgui.scene.views.registry import PAGES, VIEWS
from svmgui.scene.views.view import Drawing, Scene
from svmgui.svm.arrays import Checkpoint

THEME = THEMES["light"]
_MAX_LISTED = 12  # points, whose coordinates are printed so that the step can be worked on paper


def pdf_of(
    title: str, size: QPageSize, margins: QMarginsF, paint: Callable[[QPdfWriter, QPainter], None]
) -> bytes:
    """The margins are in millimetres, and the painter has 96 pixels to the inch."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setCreator("svmgui")
    pdf.setTitle(title)
    pdf.setResolution(96)
    pdf.setPageSize(size)
    pdf.setPageMargins(margins, QPageLayout.Unit.Millimeter)
    with QPainter(pdf) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        paint(pdf, painter)
    return bytes(buffer.data().data())


def paragraphs(markdown: str, width: float, pixels: int, checkpoint: Checkpoint) -> FormulaDocument:
    document = typeset(markdown, True, width, pixels, THEME, checkpoint)
    spacing = QTextBlockFormat()
    spacing.setBottomMargin(pixels / 3)
    (whole := QTextCursor(document)).select(QTextCursor.SelectionType.Document)
    whole.mergeBlockFormat(spacing)
    return document


def place_figure(painter: QPainter, figure: Drawing, box: QRectF, scale: float) -> None:
    """It fills the box, and `scale` multiplies its type and its marks."""
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(scale, scale)
    paint_figure(painter, figure, THEME, (round(box.width() / scale), round(box.height() / scale)))
    painter.restore()


def literal(name: str, most: int = 200) -> str:
    """As Markdown that shows just this."""
    return "".join(f"\\{c}" if c in "\\`*_[]<>#$~&|" else c for c in shortened(name, most))


def given_points(step: Step) -> str:
    document = step.document
    asks = step.show is Show.PLANE and (step.goal or step.question)
    if not (asks and 0 < len(document) <= _MAX_LISTED and 0 < len(document.chosen) <= 3):
        return ""
    classes = [
        f" {literal(document.classes[label])}" if document.has_both_classes else ""
        for label in document.labels
    ]
    points = [
        f"**{literal(document.point_name(at))}**: {vector(place)}{classes[at]}".replace(" ", "\xa0")
        for at, place in enumerate(document.X[:, document.chosen].tolist())
    ]
    return f"The points are {'; '.join(points)}."


def about(step: Step, earlier: tuple[Step, ...]) -> str:
    """The model's settings, and the data's credit where it first appears. Plain text."""
    if step.show is Show.WORDS:
        return ""
    credited = {each.document.credit for each in earlier if each.show is Show.PLANE}
    credit = "" if step.document.credit in credited else step.document.credit
    return f"{settings_text(step.document)} {credit}".strip()


def asking(heading: str, question: Question, box: str = "") -> Iterator[str]:
    """`box` stands before each choice."""
    yield f"**{heading}:** {question.text}"
    if isinstance(question, ChoiceQuestion):
        yield from (f"{box}**{letter}**\xa0 {choice}" for letter, choice in question.lettered.items())


def predicting(step: Step, box: str = "") -> Iterator[str]:
    if prediction := step.prediction:
        yield from asking("Predict", prediction, box)
        if prediction.to_try:
            yield f"**Then try it:** {prediction.to_try}"


def answering(question: Question) -> Iterator[str]:
    if not isinstance(question, TextQuestion):
        yield f"**Answer:** {question.stated.removesuffix('.')}."
    if question.explanation:
        yield question.explanation


def goal_of(step: Step, answers: bool) -> Iterator[str]:
    if goal := step.goal:
        yield f"**Goal:** {goal.text}"
        if answers:
            yield f"**Met by** {'; '.join(_limits(*each) for each in goal.ranges)}."


def _limits(measure: str, least: float, most: float) -> str:
    ends = [
        f"{word} {number(end)}"
        for word, end in (("at least", least), ("at most", most))
        if math.isfinite(end)
    ]
    allowed = number(least) if least == most else " and ".join(ends) or "defined"
    return f"{measure_title(measure)}: {allowed}"


def printouts_of(step: Step, answers: bool, checkpoint: Checkpoint) -> Iterator[Printout]:
    """The plane, and the step's page if it has one. They hide what the step hides."""
    if step.show is Show.WORDS:
        return
    layers = step.screen.layers | {Layer.SOLUTION} if answers and step.marks else step.screen.layers
    screen = replace(
        step.screen, layers=layers | {Layer.NAMES} if isinstance(step.question, PointsQuestion) else layers
    )
    scene = Scene(
        solve(step.document, None, checkpoint).focused(screen.focus), screen, THEME, checkpoint=checkpoint
    )
    for view in filter(None, (VIEWS["plane"], PAGES.get(screen.page))):
        try:
            yield printout(view, scene)
        except UserError:  # the page is hidden, or has nothing to show, as in the window
            continue
