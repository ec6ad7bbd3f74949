"""What the pages of mathematics are written with: HTML in which $…$ is a formula."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from svmgui.document.fractions import fractions_of
from svmgui.document.screen import Layer, Screen
from svmgui.document.solution import Solution
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.fractions import written, written_vector
from svmgui.scene.text.results import certificate_text, machine_title
from svmgui.scene.text.words import number, shortened, subscript, tidy, tidy_coefficients
from svmgui.svm.analysis.exact import Exact
from svmgui.svm.arrays import Array
from svmgui.svm.methods.presentation import Lagrangian, Notation
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.solver.working_set import MAX_SHORTENED
from svmgui.svm.tasks.task import Task

MAX_TERMS = 8  # of a sum that is written out
_MAX_COORDINATES = 4


def escaped(text: str) -> str:
    """A user's text, which must become neither markup nor a formula."""
    return html.escape(text).replace("$", "&#36;").replace("`", "&#96;")


def line(text: str) -> str:
    return f'<p style="margin: 6px 0">{text}</p>'


def formulas(*lines: str) -> str:
    return "".join(f'<p style="margin: 3px 0 3px 10px">$\\displaystyle {each}$</p>' for each in lines)


def colored(text: str, color: str) -> str:
    return f'<span style="color: {color}">{text}</span>'


def link(text: str, address: str, color: str) -> str:
    return f'<a href="{address}" style="color: {color}; text-decoration: none">{text}</a>'


NUMBER_CELL = 'align="right" style="white-space: nowrap"'  # a number must never break in two


def table_row(cells: Iterable[str], right: Sequence[int] = (), shade: str | None = None) -> str:
    parts = (
        f"<td {NUMBER_CELL if at in right else ''}>{cell}&nbsp;&nbsp;</td>" for at, cell in enumerate(cells)
    )
    return f"<tr{f' bgcolor={shade}' if shade else ''}>{''.join(parts)}</tr>"


def table(rows: Iterable[str]) -> str:
    return f'<table style="margin-left: 10px" cellspacing="0" cellpadding="1">{"".join(rows)}</table>'


def summed(*terms: Any) -> str:
    """As in "1 + 2 − 4". What is lost in the largest term's rounding is 0."""
    noise = 1e-10 * max(map(abs, terms))
    parts = [
        f"{'−' if term < -noise else '+'} {written(abs(term) if abs(term) > noise else 0)}" for term in terms
    ]
    return " ".join([parts[0].replace(" ", "").removeprefix("+"), *parts[1:]])


def largest(sizes: Array, most: int = MAX_TERMS) -> Array:
    """The positions of all sizes in their order; or if they are many, of the largest, largest first."""
    return np.arange(len(sizes)) if len(sizes) <= most else (-sizes).argsort(kind="stable")[:most]


def indexed(letter: str, name: str) -> str:
    """α₄ for the point numbered 4, and α(A) for the one named A."""
    return letter + (
        subscript(int(name)) if name.isdecimal() and len(name) < 7 else f"({shortened(name, 12)})"
    )


@dataclass(frozen=True)
class Writer:
    """The machine in focus, as its pages write it."""

    solution: Solution
    screen: Screen
    theme: Theme
    pointed: Sequence[int] = ()

    @cached_property
    def exact(self) -> Exact | None:
        return fractions_of(self.solution) if Layer.FRACTIONS in self.screen.layers else None

    @property
    def fit(self) -> Fit:
        return self.solution.fit

    @property
    def numbers(self) -> Exact | Fit:
        return self.exact or self.fit

    @property
    def per_point(self) -> Exact | Solution:
        return self.exact or self.solution

    @property
    def support(self) -> Array:
        """In the document's numbering."""
        return self.solution.members[self.fit.support]

    @property
    def task(self) -> Task:
        return self.solution.document.task

    @property
    def weighted(self) -> bool:
        return bool((self.fit.weights != 1).any())

    @property
    def notation(self) -> Notation:
        settings = self.solution.document.settings
        return Notation.of(settings.is_hard, settings.linear, self.weighted)

    @cached_property
    def lagrangian(self) -> Lagrangian:
        return self.solution.document.model.method.lagrangian(self.notation)

    def filled(self, template: str, style: str = "{}") -> str:
        """One of the Lagrangian's texts about what ν has found. `style` wraps "C = …" and "ε = …"."""
        if not template:
            return ""
        numbers = self.numbers
        return template.format(
            rho=written(1 / numbers.C),
            C=style.format(f"C = {written(numbers.C)}"),
            epsilon=style.format(f"ε = {written(numbers.epsilon or 0)}"),
        )

    @property
    def w(self) -> Array | None:
        if self.exact or self.fit.w is None:
            return self.numbers.w
        return tidy_coefficients(self.fit, self.solution.training[0])[0]

    @property
    def b(self) -> Any:
        return self.exact.b if self.exact else tidy(self.fit.b)

    @property
    def coefficients(self) -> str:
        text = f"b\xa0=\xa0{written(self.b, decimals=4)}"
        if self.w is not None:
            text = f"w = {written_vector(self.w)}, {text}"
        low, high = self.fit.b_interval
        if high - low > self.fit.tolerance / 10:
            text += f"<br>b is not unique: all of [{number(tidy(low))}, {number(tidy(high))}] is optimal."
        return text

    @property
    def other_widths(self) -> str:
        """A line, or nothing."""
        widths = self.fit.width_interval
        return line(f"{widths.title} is not unique: {widths.text(number)} is optimal.") if widths else ""

    @property
    def uniqueness(self) -> str:
        """A line for each way in which other answers are optimal too."""
        if not self.fit.multipliers_vary:
            return self.other_widths
        letter = self.task.letter
        return self.other_widths + line(
            f"<b>{letter} is not unique:</b> others give the same f. {self.muted(_shortest(self.fit))}"
        )

    def muted(self, text: str) -> str:
        return colored(text, self.theme.muted)

    def heading(self, title: str) -> str:
        return line(f"<b>{self.muted(title)}</b>")

    def shade(self, point: int) -> str | None:
        return self.theme.wash(self.theme.accent, 0.2) if point in self.pointed else None

    def point(self, point: int) -> str:
        """Its name, as a link."""
        document = self.solution.document
        color = self.theme.of_label(int(document.strata[point]))
        name = escaped(shortened(document.point_name(point), 14)).replace(" ", "&nbsp;")
        return link(f"point&nbsp;{name}", f"point:{point}", color)

    def place(self, point: int) -> str:
        """As the kernel reads it."""
        document = self.solution.document
        if document.texts is not None:
            return f"(“{escaped(shortened(document.texts[point], 16))}”)"
        if document.rows is not None:
            return f"({escaped(indexed('x', document.point_name(point)))})"
        inputs = document.inputs[point]
        return written_vector(inputs, 2 if len(inputs) > _MAX_COORDINATES else len(inputs), None)

    def page(self, *parts: str) -> str:
        """Under the machine's name, and the cause if the fit is not optimal."""
        solution, top = self.solution, []
        if len(solution.keys) > 1:
            top.append(line(self.muted(f"{escaped(machine_title(solution.document, solution.key))}:")))
        if self.fit.solved and self.fit.explanation:  # the warning itself stands above every view
            top.append(line(self.muted(escaped(self.fit.explanation))))
        elif self.fit.status is not Status.OPTIMAL:
            warning = colored(f"<b>{certificate_text(solution)}</b>", self.theme.warning)
            top.append(
                line(f"{warning}<br>{escaped(self.fit.explanation)}" if self.fit.explanation else warning)
            )
        return "".join((*top, *parts))


def _shortest(fit: Fit) -> str:
    tied = np.count_nonzero(np.abs(fit.excess) <= fit.tolerance)
    return "This is the shortest." if tied <= MAX_SHORTENED else ""
