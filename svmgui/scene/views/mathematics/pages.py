"""The primal, the dual and the KKT conditions: the method's formulas, with the live numbers filled in."""

from svmgui.scene.text.fractions import written, written_vector
from svmgui.scene.text.results import certificate_text
from svmgui.scene.text.words import number
from svmgui.scene.views.mathematics.markup import (
    Writer,
    escaped,
    formulas,
    largest,
    line,
    summed,
    table,
    table_row,
)
from svmgui.svm.methods.result import Status
from svmgui.svm.solver.certificate import TOLERANCE

_LONGEST_LATEX = 300  # a longer formula would be typeset too small to read


def primal_page(write: Writer, notations: str = "") -> str:
    the, numbers, document = write.notation, write.numbers, write.solution.document
    parts = [formulas(*document.model.method.primal(the.hard, document.settings.linear, write.weighted))]
    weights = " sᵢ is a point's weight times its class's." if write.weighted else ""
    parts.append(line(write.muted(write.lagrangian.aim + weights)))
    if write.fit.solved:
        names = write.lagrangian.primal
        size, cost = numbers.w_norm_squared / 2, numbers.slack_cost
        terms = [size, cost, numbers.primal - size - cost][: len(names)]
        added = f"{summed(*terms)} = " if len(terms) > 1 else ""
        parts += [
            _found(write),
            line(f"{' + '.join(names)} = {added}<b>{written(numbers.primal)}</b>"),
            line(write.coefficients),
            write.other_widths,
            notations,
        ]
    return write.page(*parts)


def _found(write: Writer) -> str:
    """What a method with ν has found in the place of the parameter that ν replaces."""
    sentence = write.filled(write.lagrangian.finds, "<b>{}</b>")
    return line(sentence) if sentence else ""


def dual_page(write: Writer) -> str:
    the, numbers, document = write.notation, write.numbers, write.solution.document
    parts = [formulas(*document.model.method.dual(the.hard, write.weighted))]
    if write.fit.solved:
        lagrangian, dual, size = write.lagrangian, written(numbers.dual), numbers.w_norm_squared / 2
        same = write.fit.certified and written(numbers.primal) == dual
        terms = f"{summed(numbers.dual + size, -size)} = " if lagrangian.dual else ""
        parts += [
            _found(write),
            line(f"dual = {lagrangian.dual}{' − ' if lagrangian.dual else '−'}½‖w‖² = {terms}{dual}"),
            line(f"<b>primal = {'' if same else written(numbers.primal) + ', '}dual = {dual}</b>"),
            write.uniqueness,
            formulas(lagrangian.w),
            expansion(write),
        ]
    kernel = document.kernel
    if len(kernel.latex) > _LONGEST_LATEX:
        return write.page(*parts, line(f"k(x, z) = {escaped(kernel.text)}"))
    return write.page(*parts, formulas(f"k(x, z) = {kernel.latex}"))


def expansion(write: Writer, scale: float = 1) -> str:
    """w written out over the support vectors."""
    support, beta = write.support, write.per_point.beta
    mapped = "" if write.solution.document.settings.linear else "φ"
    rows = [
        table_row(
            (
                "+" if beta[point] > 0 else "−",
                f"{written(abs(beta[point]) * scale)} · {mapped}{write.place(point)}",
                write.point(point),
            ),
            shade=write.shade(point),
        )
        for point in support[largest(write.solution.alpha[support])].tolist()
    ]
    if more := len(support) - len(rows):
        rows.append(table_row(("±", f"{more:,} more")))
    if write.w is not None:
        rows.append(table_row(("=", f"<b>{written_vector(write.w * scale)}</b>")))
    return table(rows)


def kkt_page(write: Writer) -> str:
    fit = write.fit
    if not write.solution.keys:
        return write.page()
    rows = [table_row(map(write.muted, ("Condition", "Residual")), right=[1])]
    for title, latex, residual in fit.conditions:
        shown = "0" if write.exact else number(residual, 1)
        rows.append(table_row((f"{title}<br>&nbsp;&nbsp;${latex}$", shown), right=[1]))
    parts = [f'<table width="100%" cellpadding="2">{"".join(rows)}</table>']
    if fit.solved:
        breach = f"Largest breach in f: {number(fit.kkt_violation, 1)}, of {number(TOLERANCE)} allowed."
        outcome = "They hold exactly, in fractions." if write.exact else breach
        computed = f"w is computed from {write.task.letter}, so its own condition holds exactly."
        certificate = line(f"<b>{certificate_text(write.solution)}</b><br>{outcome}")
        first = write.solution.status is Status.OPTIMAL
        parts = [
            certificate if first else line(outcome),
            write.uniqueness,
            *parts,
            line(write.muted(computed)),
        ]
    return write.page(*parts)
