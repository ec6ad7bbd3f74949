"""The problem in standard form: the matrices that a QP solver takes."""

from svmgui.scene.text.fractions import written, written_vector
from svmgui.scene.text.words import number, subscript, tidy, tidy_coefficients
from svmgui.scene.views.mathematics.markup import (
    MAX_TERMS,
    NUMBER_CELL,
    Writer,
    escaped,
    formulas,
    indexed,
    line,
)
from svmgui.svm.analysis.multipliers import problem_of
from svmgui.svm.analysis.standard_form import Matrix, dual_form, primal_form

_ROWS, _COLUMNS = 8, 6  # that are shown of a matrix


def matrices_page(write: Writer, dual: bool) -> str:
    solution, fit, X = write.solution, write.fit, write.solution.training[0]
    parts = [formulas(r"\min_{\omega}\; \tfrac12\, \omega^T D\, \omega + W^T \omega, \quad A\,\omega \geq z")]
    if (problem := problem_of(fit)) is None:
        return write.page(*parts)
    rival = None if dual else solution.penalized
    if dual:
        form = dual_form(problem, X, fit.model.kernel)
        unknowns = "(α, α*), with β = α − α*" if problem.has_twins else write.task.letter
        note = "The first row of A is an equality." if problem.totals else "With no b, A has no equality."
        if problem.diagonal is not None:
            note += " The cost of slack adds to the diagonal of D."
    else:
        form, m = primal_form(problem, X, rival is not None), X.shape[1]
        w = [f"w{subscript(at)}" if at else "…" for at in (range(1, m + 1) if m < 4 else (1, 0, m))]
        slack = [] if write.notation.hard else ["ξ"]
        if problem.has_twins:
            slack.append("ξ*")
        bias = ["b"] if problem.totals else []
        unknowns = f"({', '.join([*w, *bias, *slack])})"
        note = "D = I: b is penalized too." if rival else "The 0 for b in D leaves it unpenalized."
        note = note if bias else "There is no b."
    parts.append(line(f"ω = {unknowns}. {note}"))
    if equal := plain_equivalent(write):
        parts.append(line(f"This is {equal}, which has the same answer."))
    if rival:
        weights, b = tidy_coefficients(rival, X)
        parts.append(line(f"<b>w = {written_vector(weights)}, b = {number(b, decimals=4)}</b>"))
    elif fit.solved and not dual:
        parts.append(line(f"<b>{write.coefficients}</b>"))
    if fit.solved and len(fit.support) <= MAX_TERMS:
        beta = solution.per_point(rival.beta) if rival else write.per_point.beta
        names = (
            (at, indexed(write.task.letter, solution.document.point_name(at)))
            for at in beta.nonzero()[0].tolist()
        )
        shown = write.task.multipliers(beta)
        parts.append(line(", ".join(f"{escaped(name)}\xa0=\xa0{written(shown[at])}" for at, name in names)))
    parts.append("" if rival else write.uniqueness)
    parts += [_matrix(write, *each) for each in zip(("D", "Wᵀ", "A", "zᵀ"), vars(form).values(), strict=True)]
    return write.page(*parts)


def plain_equivalent(write: Writer) -> str:
    """The problem without ν that stands in for a method's own, or nothing."""
    return write.filled(write.lagrangian.equivalent)


def _matrix(write: Writer, name: str, matrix: Matrix) -> str:
    columns, rows = _abridged(matrix.columns, _COLUMNS), _abridged(matrix.rows, _ROWS)
    entries = {(i, j): matrix.entry(i, j) for i in rows for j in columns if i is not None and j is not None}
    size = max(map(abs, entries.values()), default=0) or 1

    def cell(row: int | None, column: int | None) -> str:
        if row is None:
            return "⋱" if column is None else "⋮"
        if column is None:
            return "⋯"
        entry = entries[row, column]
        return number(entry if name != "D" or tidy(entry / size) else 0, 3)

    body = "".join(
        "<tr>"
        + "".join(f"<td {NUMBER_CELL}>&nbsp;{cell(row, column)}&nbsp;</td>" for column in columns)
        + "</tr>"
        for row in rows
    )
    shade = write.theme.wash(write.theme.ink, 0.06)
    title = line(f"<b>{name}</b> &nbsp;{write.muted(f'{matrix.rows:,} × {matrix.columns:,}')}")
    return f'{title}<table bgcolor="{shade}" cellspacing="0" cellpadding="1">{body}</table>'


def _abridged(count: int, most: int) -> list[int | None]:
    """Every index, or the first few and the last around a gap."""
    return list(range(count)) if count <= most else [*range(most - 2), None, count - 1]
