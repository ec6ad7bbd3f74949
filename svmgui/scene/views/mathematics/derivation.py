"""From the primal to the dual, in steps that unfold, each with the optimum's numbers."""

from collections.abc import Container
from typing import Any

from svmgui.scene.text.fractions import written
from svmgui.scene.text.words import number, tidy
from svmgui.scene.views.mathematics.markup import Writer, formulas, line, link, summed
from svmgui.scene.views.mathematics.pages import expansion
from svmgui.svm.methods.result import Status


def derivation_page(write: Writer, unfolded: Container[int]) -> str:
    """A step's title links to "step:" and its number, from 1."""
    steps, parts = _Steps(write), []
    if steps.own.rescaled and write.fit.solved:
        parts.append(
            line(write.muted(f"The other pages divide this w, b and α by ρ = {written(steps.scale)}."))
        )
    bodies = {
        "The Lagrangian": steps.lagrangian,
        "Set its derivatives to zero": steps.derivatives,
        "Substitute them back": steps.substitution,
        "Maximize what is left": steps.dual,
    }
    for step, (title, body) in enumerate(bodies.items(), 1):
        mark = "▾" if step in unfolded else "▸"
        parts.append(line(link(f"<b>{mark} {step}. {title}</b>", f"step:{step}", write.theme.ink)))
        if step in unfolded:
            parts.append(body())
    return write.page(*parts)


def _derivative(variable: str, result: str) -> str:
    return formulas(rf"\partial L / \partial {variable} = 0: \quad {result}")


class _Steps:
    """The body of each step, with the numbers at the scale of the method's own problem."""

    def __init__(self, write: Writer) -> None:
        self.write = write
        self.own = write.lagrangian
        self.numbers = write.numbers
        self.letter = write.task.letter
        self.scale: Any = 1 / self.numbers.C if self.own.rescaled else 1  # of w, b and the multipliers
        self.size = self.numbers.w_norm_squared / 2 * self.scale**2
        self.value = -self.size if self.own.rescaled else self.numbers.dual
        self.primal = self.value + (self.numbers.primal - self.numbers.dual) * self.scale**2

    def _live(self, text: str) -> str:
        shade = self.write.theme.wash(self.write.theme.ink, 0.06)
        box = f'<table width="100%" cellpadding="4" bgcolor="{shade}"><tr><td>{text}</td></tr></table>'
        return box if self.write.fit.solved else ""

    def lagrangian(self) -> str:
        own, objective = self.own, self.primal
        slack = own.slack.multiplier if own.slack else ""
        paid = (
            f"{written(objective)} − {written(tidy((objective - self.value) / (objective or 1)) * objective)}"
        )
        return (
            line(
                f"Each constraint joins the objective with a price: {own.multiplier} ≥ 0 is that of "
                f"point i's margin{slack}. At the optimum a constraint is tight or its price is 0, so they "
                "add nothing."
            )
            + formulas(*own.lines)
            + self._live(f"L = objective − priced constraints = {paid} = <b>{written(self.value)}</b>")
        )

    def derivatives(self) -> str:
        write, own, fit, scale = self.write, self.own, self.write.fit, self.scale
        beta = write.per_point.beta[write.support] * scale
        up, down = beta[beta > 0].sum(), beta[beta < 0].sum()
        total = up if write.fit.problem and write.fit.problem.total else 0
        parts = [
            line("For fixed prices, L is least where it is flat. Along w, that makes w a sum of points."),
            _derivative("w", own.w),
            self._live(expansion(write, scale)) if fit.solved else "",
        ]
        if own.b is None:
            parts.append(line("There is no b, so the points' pushes need not balance."))
        else:
            outcome = "balance" if own.dual else "add up to a fixed total"
            parts += [
                line(f"Along b, it makes the points' pushes {outcome}."),
                _derivative("b", own.b),
                self._live(f"{summed(up, down)} = <b>{written(total)}</b>"),
            ]
        if own.slack:
            words = {
                "letter": self.letter,
                "count": f"{len(fit.y):,}",
                "at_bound": f"<b>{int(fit.at_bound.sum()):,}</b>",
                "support": f"<b>{len(fit.support):,}</b>",
            }
            parts += [
                line(f"Along ξ, {own.slack.meaning.format(**words)}"),
                _derivative(r"\xi_i", own.slack.derivative),
                self._live(own.slack.example.format(**words)),
            ]
        if own.tuned:
            budget = (fit.nu or 0) * fit.upper.sum() * float(scale)
            spent = f"Σ|β| = {written(up - down)} of" if fit.epsilon == 0 else f"{summed(up, -down)} ="
            parts += [
                line("Along the margin's own size, it lets ν set how much all the points push."),
                _derivative(*own.tuned),
                self._live(f"{spent} <b>{number(budget)}</b>"),
            ]
        return "".join(parts)

    def substitution(self) -> str:
        slack = self.own.slack
        known = "w and that ξ" if slack and not slack.cancels else "w"
        gone = " and ".join(
            name for name, goes in (("b", self.own.b), ("ξ", slack and slack.cancels)) if goes
        )
        cancelled = f"The terms in {gone} cancel, and the" if gone else "The"
        plain = self.own.dual and not self.own.rescaled
        terms = (
            f"{self.own.dual} − ½‖w‖² = {summed(self.value + self.size, -self.size)}" if plain else "−½‖w‖²"
        )
        return (
            line(
                f"Put that {known} into L. {cancelled} points are left only in "
                "products of two, which is where a kernel can stand."
            )
            + formulas(*self.own.substituted)
            + self._live(f"L = {terms} = <b>{written(self.value)}</b>")
        )

    def dual(self) -> str:
        write = self.write
        method = write.solution.document.model.method
        text = f"dual = <b>{written(self.value)}</b>, primal = <b>{written(self.primal)}</b>"
        bound = (
            "Any allowed prices make L a lower bound on the primal. The best ones reach it."
            if write.fit.status is not Status.STATIONARY
            else "With an indefinite kernel L bounds nothing, so equal values prove only a stationary point."
        )
        return line(bound) + formulas(*method.dual(write.notation.hard, write.weighted)) + self._live(text)
