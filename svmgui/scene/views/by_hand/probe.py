"""The view of the probe: f at one place, term by term."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.scene.text.fractions import written, written_vector
from svmgui.scene.text.results import machine_title, point_title
from svmgui.scene.text.words import number, shortened, tidy
from svmgui.scene.views.by_hand.lines import your_score
from svmgui.scene.views.by_hand.task_words import coefficient_name, words_for
from svmgui.scene.views.mathematics.markup import (
    Writer,
    colored,
    escaped,
    largest,
    line,
    table,
    table_row,
)
from svmgui.scene.views.mathematics.views import writer_of
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.space.subject import HIDDEN
from svmgui.scene.views.view import Content, Scene, SolutionUse, View
from svmgui.svm.analysis.geometry import affine
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads

_MAX_TERMS = 12
_MAX_PRODUCTS = 4  # of w·x, written out
_NUMBER_COLUMNS = (1, 2, 3)
_HINTS = {
    Reads.NUMBERS: "Type a place, or select a point, to see f there term by term.",
    Reads.TEXTS: "Type a text, or select a point, to see its f term by term.",
    Reads.MATRIX: "Select a point to see its f term by term.",
}


@dataclass(frozen=True)
class ProbeText:
    """The page as HTML, with its terms kept apart so that pointing at one needs no new computation."""

    above: str
    terms: tuple[tuple[int, tuple[str, ...]], ...] = ()  # a support vector, and the cells of its row
    totals: tuple[str, ...] = ()  # the table's last rows; without them there is no table
    below: str = ""


class ProbeView(View[ProbeText]):
    """f at the probe, or else at the selected point, as a sum over the support vectors."""

    name, title, tip = "probe", "Probe", "f at any place, term by term"
    panel = Panel.BY_HAND
    uses_solution = SolutionUse.PART
    keywords = ("predict", "prediction", "decision function", "decision value")

    def question(self, scene: Scene) -> object:
        screen = scene.screen
        point = _probed_point(scene.solution.document, screen)
        return scene.solution, screen.probe, point, screen.layers, scene.theme

    def compute(self, scene: Scene) -> Iterator[ProbeText]:
        document = scene.solution.document
        x = probed_input(document, scene.screen)
        if x is None:
            yield ProbeText(line(_HINTS[document.reads]))
            return
        with np.errstate(all="ignore"):
            text = _probe_text(writer_of(scene), x)
        if (point := _probed_point(document, scene.screen)) is not None:
            text = replace(text, above=line(escaped(point_title(document, point))) + text.above)
        yield text

    def draw(self, result: ProbeText, scene: Scene) -> Content:
        if not result.totals:
            return Content(result.above + result.below)
        write = writer_of(scene)
        headings = ("", coefficient_name(scene.solution.document.task), "k(xᵢ, x)", "term")
        rows = [table_row(map(write.muted, headings), _NUMBER_COLUMNS)]
        rows += [table_row(cells, _NUMBER_COLUMNS, write.shade(point)) for point, cells in result.terms]
        return Content(result.above + table([*rows, *result.totals]) + result.below)

    def draw_on_paper(self, result: ProbeText, scene: Scene) -> Content:
        text, probe = self.draw(result, scene).text, scene.screen.probe
        if probe is None:
            return Content(text)
        place = f"“{shortened(probe, 60)}”" if isinstance(probe, str) else written_vector(np.array(probe))
        return Content(line(f"x = {escaped(place)}") + text)


def probed_input(document: Document, screen: Screen) -> Array | None:
    """The probe, or else the one selected point, as the kernel reads it."""
    if (point := _probed_point(document, screen)) is not None:
        return document.inputs[point, ...]
    x = screen.probe_input
    return x if x is not None and x.shape == document.inputs.shape[1:] else None


def _probed_point(document: Document, screen: Screen) -> int | None:
    if screen.probe is None and len(screen.selected) == 1 and screen.selected[0] < len(document):
        return screen.selected[0]
    return None


def _probe_text(write: Writer, x: Array) -> ProbeText:
    own = ""
    if yours := your_score(write.solution):
        value = float(affine(yours.written, x[None])[0])
        distance = number(tidy(abs(value) / math.hypot(*yours.written[:-1])))
        words = f"Your line has f = {number(tidy(value))} here, at a distance of {distance}."
        own = line(colored(words, write.theme.own))
    if not write.screen.revealed:
        return ProbeText(own + line(HIDDEN))
    if not write.fit.solved:
        return ProbeText(write.page(own))
    text = _terms(write, x)
    return replace(text, above=write.page(text.above), below=text.below + own + _votes(write, x))


def _terms(write: Writer, x: Array) -> ProbeText:
    solution, support = write.solution, write.support
    similarities = write.exact.similarities(x) if write.exact else None
    exact = similarities is not None
    if similarities is None:
        inputs = solution.document.inputs[support]
        similarities = solution.document.kernel(inputs, x[None])[:, 0] if len(support) else np.zeros(0)
    beta = write.per_point.beta[support]
    terms = beta * similarities
    value = terms.sum() + write.b if exact else tidy(float(write.fit.sketch(x[None])[0]))
    if not math.isfinite(value):
        return ProbeText(line("The kernel has no value here."))
    shown = largest(np.abs(terms).astype(float), _MAX_TERMS)
    rows = []
    for at in shown.tolist():
        point = int(support[at])
        rows.append((point, (write.point(point), *map(written, (beta[at], similarities[at], terms[at])))))
    totals = []
    if more := len(support) - len(shown):
        rest = written(np.delete(terms, shown).sum())
        totals.append(table_row((f"{more:,} more", "", "", rest), _NUMBER_COLUMNS))
    totals.append(table_row(("b", "", "", written(write.b)), _NUMBER_COLUMNS))
    shade = write.theme.wash(write.theme.ink, 0.06)
    totals.append(table_row(("<b>f(x)</b>", "", "", f"<b>{written(value)}</b>"), _NUMBER_COLUMNS, shade))
    meaning = escaped(words_for(solution.document.task).meaning(solution, float(value)))
    above = line(f"<b>f(x) = {written(value)}</b>{meaning}")
    return ProbeText(above, tuple(rows), tuple(totals), _products(write, x, value))


def _products(write: Writer, x: Array, value: float | Fraction) -> str:
    """The same f by way of w."""
    if write.fit.w is None or len(x) > _MAX_PRODUCTS or write.w is None:
        return ""
    factors = [
        [f"({text})" if text[0] == "−" else text for text in map(written, pair)]
        for pair in zip(write.w, x, strict=True)
    ]
    b = f"{'−' if write.b < 0 else '+'} {written(abs(write.b))}"
    return line(f"w·x + b = {' + '.join(map('·'.join, factors))} {b} = {written(value)}")


def _votes(write: Writer, x: Array) -> str:
    solution, predictor = write.solution, write.solution.predictor
    if not (predictor and solution.solved and len(solution.keys) > 1):
        return ""
    values, document = predictor.sketch(x[None]), solution.document
    winner = escaped(shortened(document.classes[predictor.decide(values)[0]]))
    rows = [
        table_row((escaped(machine_title(document, key)), f"f = {number(tidy(value))}"))
        for key, value in zip(solution.keys, values[0].tolist(), strict=True)
    ]
    tie = ", as the first of a tie" if predictor.tied(values)[0] else ""
    return line(f"All machines together choose <b>{winner}</b>{tie}.") + table(rows)
