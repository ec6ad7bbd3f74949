"""The Math panel's pages: HTML in which $…$ is a formula, with the live numbers filled in."""

import math
from collections.abc import Sequence

from svmgui.document.settings import Settings
from svmgui.document.solution import Solution
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.results import certificate_text
from svmgui.scene.text.words import number, subscript, tidy, tidy_coefficients, vector
from svmgui.svm.analysis.standard_form import Matrix, dual_form, primal_form
from svmgui.svm.methods.result import Status
from svmgui.svm.solver.certificate import TOLERANCE, kkt_residuals

_SUCH_THAT = r"\text{subject to}\;\;"
_MOST_TERMS = 8
_KERNELS = {
    "linear": r"x \cdot z",
    "poly": r"(\gamma\, x \cdot z + c_0)^d",
    "rbf": r"\exp(-\gamma \Vert x - z \Vert^2)",
}


class Pages:
    def __init__(self, solution: Solution, theme: Theme, pointed: Sequence[int] = ()) -> None:
        self.solution, self.theme, self.pointed = solution, theme, pointed
        self.fit, self.document = solution.fit, solution.document
        self.settings: Settings = solution.document.settings
        self.numbers = self.document.training_points

    def primal(self) -> str:
        fit, hard = self.fit, self.settings.hard
        x = "x_i" if self.settings.linear else r"\varphi(x_i)"
        page = [self._heading("Primal")]
        if hard:
            page += _formulas(
                r"\min_{w,\,b}\;\; \tfrac12 \Vert w \Vert^2", rf"{_SUCH_THAT} y_i\,(w \cdot {x} + b) \geq 1"
            )
        else:
            objective = r"\min_{w,\,b,\,\xi}\;\; \tfrac12 \Vert w \Vert^2 + C \sum_i \xi_i"
            page += _formulas(
                objective, rf"{_SUCH_THAT} y_i\,(w \cdot {x} + b) \geq 1 - \xi_i, \quad \xi_i \geq 0"
            )
        if fit.solved:
            size, price = map(number, self.solution.objective_terms)
            value = (
                f"½‖w‖² = <b>{size}</b>"
                if hard
                else f"½‖w‖² + C Σξ = {size} + {price} = <b>{number(fit.primal)}</b>"
            )
            page += [_line(value), _line(self._coefficients())]
        page += [self._heading("Lagrangian")]
        if hard:
            page += _formulas(r"L = \tfrac12 \Vert w \Vert^2 - \sum_i \alpha_i\,(y_i f(x_i) - 1)")
        else:
            first = r"L = \tfrac12 \Vert w \Vert^2 + \sum_i (C - \mu_i)\,\xi_i"
            page += _formulas(first, r"\qquad - \sum_i \alpha_i\,(y_i f(x_i) - 1 + \xi_i)")
        return self._finished(page)

    def _coefficients(self) -> str:
        fit = self.fit
        text = f"b = {number(tidy(fit.b), decimals=4)}"
        if fit.w is not None:
            text = f"w = {vector(tidy_coefficients(fit, self.document.training[0])[0], 4)}, {text}"
        low, high = fit.b_interval
        if high - low > 1e-7:
            text += f"<br>b is not unique: all of [{number(tidy(low))}, {number(tidy(high))}] is optimal."
        return text

    def dual(self) -> str:
        fit, settings = self.fit, self.settings
        box = r"\alpha_i \geq 0" if settings.hard else r"0 \leq \alpha_i \leq C"
        page = _formulas(
            r"\max_{\alpha}\; \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j\, k(x_i, x_j)",
            rf"{_SUCH_THAT} {box}, \quad \sum_i \alpha_i y_i = 0",
        )
        if fit.solved:
            total = float(fit.alpha.sum())
            page.append(_line(f"dual = {number(total)} − {number(total - fit.dual)} = {number(fit.dual)}"))
            same = fit.status is Status.OPTIMAL and number(fit.primal) == number(fit.dual)
            rest = "" if same else f"{number(fit.primal)}, "
            page.append(_line(f"<b>primal = {rest}dual = {number(fit.dual)}</b>"))
            x = "x_i" if settings.linear else r"\varphi(x_i)"
            page += [*_formulas(rf"w = \sum_i \alpha_i y_i\, {x}"), self._expansion()]
        page += _formulas(f"k(x, z) = {_KERNELS[settings.kernel]}")
        return self._finished(page)

    def _expansion(self) -> str:
        """w written out over the support vectors, the largest α first when there are many."""
        fit, (X, y) = self.fit, self.document.training
        support = fit.support
        if len(support) > _MOST_TERMS:
            support = support[(-fit.alpha[support]).argsort(kind="stable")[:_MOST_TERMS]]
        rows = []
        for at in support.tolist():
            point = int(self.numbers[at])
            place = vector(X[at]) if self.settings.linear else f"φ{vector(X[at])}"
            cells = ("+" if y[at] > 0 else "−", f"{number(fit.alpha[at])} · {place}", self._link(point))
            mark = f' bgcolor="{self.theme.wash(self.theme.accent, 0.2)}"' if point in self.pointed else ""
            rows.append(f"<tr{mark}>{''.join(f'<td>{cell}&nbsp;&nbsp;</td>' for cell in cells)}</tr>")
        if more := len(fit.support) - len(support):
            rows.append(f"<tr><td>±</td><td>{more:,} more terms</td></tr>")
        if fit.w is not None:
            rows.append(f"<tr><td>=</td><td><b>{vector(tidy_coefficients(fit, X)[0], 4)}</b></td></tr>")
        return f'<table style="margin-left: 10px">{"".join(rows)}</table>'

    def _link(self, point: int) -> str:
        color = self.theme.of_class(self.document.y[point])
        return f'<a href="point:{point}" style="color: {color}; text-decoration: none">point {point + 1}</a>'

    def kkt(self) -> str:
        fit, hard = self.fit, self.settings.hard
        xi = "" if hard else r" + \xi_i"
        conditions = [
            ("balance", "The classes balance", r"\sum_i \alpha_i y_i = 0"),
            ("primal", "Points keep their side", rf"y_i f(x_i){xi} \geq 1"),
            ("dual", "Multipliers are in range", r"\alpha_i \geq 0" if hard else r"0 \leq \alpha_i \leq C"),
            ("margin", "Only tight points push", rf"\alpha_i\,(y_i f(x_i) - 1{xi}) = 0"),
            ("slack", "Slack only at α = C", r"(C - \alpha_i)\,\xi_i = 0"),
        ][: 4 if hard else 5]
        y, residuals = self.document.training[1], {}
        if fit.solved:
            residuals = kkt_residuals(y, fit.alpha, fit.values, fit.slack, self.settings.price)
        rows = [
            f'<tr><td>{self._muted("Condition")}</td><td align="right">{self._muted("Residual")}</td></tr>'
        ]
        for key, title, formula in conditions:
            residual = number(residuals.get(key, math.nan), 1)
            rows.append(
                f'<tr><td>{title}<br>&nbsp;&nbsp;${formula}$</td><td align="right">{residual}</td></tr>'
            )
        page = [f'<table width="100%" cellpadding="2">{"".join(rows)}</table>']
        page.append(_line(self._muted("w = Σ αᵢyᵢφ(xᵢ) holds exactly, since w is computed that way.")))
        if fit.solved:
            breach = f"Largest breach in f: {number(fit.kkt_violation, 1)}, of {number(TOLERANCE)} allowed."
            page.append(_line(f"<b>{certificate_text(self.solution)}</b><br>{breach}"))
        return self._finished(page)

    def standard_form(self, dual: bool) -> str:
        (X, y), settings, rival = self.document.training, self.settings, self.solution.penalized
        page = _formulas(
            r"\min_{\omega}\; \tfrac12\, \omega^T D\, \omega + W^T \omega, \quad A\,\omega \geq z"
        )
        if not len(y):
            return self._finished(page)
        if dual:
            form, unknowns = dual_form(X, y, settings.price, settings.kernel_function), "α"
            note = "The first row of A is an equality."
        else:
            penalized = settings.penalizes
            form = primal_form(X, y, settings.price, penalized)
            unknowns = "(w₁, w₂, b" + (")" if settings.hard else ", ξ)")
            note = "D = I: b is penalized too." if penalized else "The 0 for b in D leaves it unpenalized."
        page.append(_line(f"ω = {unknowns}. {note}"))
        if rival and not dual:
            w, b = tidy_coefficients(rival, X)
            page.append(_line(f"<b>w = {vector(w, 4)}, b = {number(b, decimals=4)}</b>"))
        elif self.fit.solved and not dual:
            page.append(_line(f"<b>{self._coefficients()}</b>"))
        if self.fit.solved and len(self.fit.support) <= _MOST_TERMS:
            alpha = (rival if rival and not dual else self.fit).alpha
            terms = (
                f"α{subscript(self.numbers[at] + 1)}\xa0=\xa0{number(alpha[at])}" for at in alpha.nonzero()[0]
            )
            page.append(_line(", ".join(terms)))
        page += [
            self._matrix(name, matrix)
            for name, matrix in (("D", form.D), ("Wᵀ", form.W), ("A", form.A), ("zᵀ", form.z))
        ]
        return self._finished(page)

    def _matrix(self, name: str, matrix: Matrix) -> str:
        def cell(row: int | None, column: int | None) -> str:
            if row is None or column is None:
                return "⋱" if row is column else "⋮" if row is None else "⋯"
            return number(tidy(matrix.entry(row, column)) if name == "D" else matrix.entry(row, column), 3)

        columns = _abridged(matrix.columns, 6)
        rows = "".join(
            "<tr>"
            + "".join(f'<td align="right">&nbsp;{cell(row, column)}&nbsp;</td>' for column in columns)
            + "</tr>"
            for row in _abridged(matrix.rows, 8)
        )
        size = self._muted(f"{matrix.rows:,} × {matrix.columns:,}")
        shade = self.theme.wash(self.theme.ink, 0.06)
        title = _line(f"<b>{name}</b> &nbsp;{size}")
        return f'{title}<table bgcolor="{shade}" cellspacing="0" cellpadding="1">{rows}</table>'

    def _heading(self, title: str) -> str:
        return _line(f"<b>{self._muted(title)}</b>")

    def _muted(self, text: str) -> str:
        return f'<span style="color: {self.theme.muted}">{text}</span>'

    def _finished(self, page: list[str]) -> str:
        if self.fit.status is not Status.OPTIMAL:
            page = [_line(f"<b>{certificate_text(self.solution)}</b>"), *page]
        return "".join(page)


def _line(html: str) -> str:
    return f'<p style="margin: 7px 0">{html}</p>'


def _formulas(*formulas: str) -> list[str]:
    return [f'<p style="margin: 3px 0 3px 10px">$\\displaystyle {formula}$</p>' for formula in formulas]


def _abridged(count: int, most: int) -> list[int | None]:
    """Every index, or the first few and the last around a gap."""
    return list(range(count)) if count <= most else [*range(most - 2), None, count - 1]
