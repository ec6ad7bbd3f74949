"""f at one place, term by term."""

import math
from typing import Any

import numpy as np

from svmgui.scene.text.fractions import written
from svmgui.scene.text.results import machine_title
from svmgui.scene.text.words import number, shortened, tidy
from svmgui.scene.views.by_hand.lines import your_score
from svmgui.scene.views.mathematics.markup import (
    Writer,
    colored,
    escaped,
    largest,
    line,
    table,
    table_row,
)
from svmgui.svm.analysis.geometry import affine
from svmgui.svm.arrays import Array
from svmgui.svm.methods.method import Task

_MAX_TERMS = 12
_MAX_PRODUCTS = 4  # of w·x, written out


def probe_page(write: Writer, x: Array, revealed: bool) -> str:
    """x is one point, as the kernel reads it."""
    yours = your_score(write.solution)
    own = ""
    if yours:
        value = float(affine(yours.written, x[None])[0])
        distance = number(tidy(abs(value) / math.hypot(*yours.written[:-1])))
        text = f"Your line has f = {number(tidy(value))} here, at a distance of {distance}."
        own = line(colored(text, write.theme.own))
    if not revealed:
        return own + line("The solution is hidden. Press H to reveal it.")
    if not write.fit.solved:
        return write.page(own)
    with np.errstate(all="ignore"):
        return write.page(*_terms(write, x), own, _votes(write, x))


def _terms(write: Writer, x: Array) -> list[str]:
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
        return [line("The kernel has no value here.")]
    shown = largest(np.abs(terms).astype(float), _MAX_TERMS)
    name, right = "αy" if write.task is Task.CLASSES else "β", (1, 2, 3)
    rows = [table_row(map(write.muted, ("", name, "k(xᵢ, x)", "term")), right)]
    for at in shown.tolist():
        cells = (write.point(int(support[at])), *map(written, (beta[at], similarities[at], terms[at])))
        rows.append(table_row(cells, right, write.shade(support[at])))
    if more := len(support) - len(shown):
        rows.append(table_row((f"{more:,} more", "", "", written(np.delete(terms, shown).sum())), right))
    rows.append(table_row(("b", "", "", written(write.b)), right))
    shade = write.theme.wash(write.theme.ink, 0.06)
    rows.append(table_row(("<b>f(x)</b>", "", "", f"<b>{written(value)}</b>"), right, shade))
    return [
        line(f"<b>f(x) = {written(value)}</b>{_meaning(write, value)}"),
        table(rows),
        _products(write, x, value),
    ]


def _meaning(write: Writer, value: Any) -> str:
    solution = write.solution
    if write.task is Task.REGRESSION:
        return ", the predicted value"
    if abs(value) <= write.fit.tolerance:
        return ": on the boundary"
    if write.task is Task.ONE_CLASS:
        return ": inside" if value > 0 else ": outside"
    side = solution.sides[int(value < 0)]
    name = "the rest" if side is None else escaped(shortened(solution.document.classes[side]))
    return f": the side of {name}" + ", within the street" * (abs(value) < 1 - write.fit.tolerance)


def _products(write: Writer, x: Array, value: Any) -> str:
    """The same f by way of w."""
    if write.fit.w is None or write.w is None or len(x) > _MAX_PRODUCTS:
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
    tie = ", as the first of a tie" * bool(predictor.tied(values)[0])
    return line(f"All machines together choose <b>{winner}</b>{tie}.") + table(rows)
