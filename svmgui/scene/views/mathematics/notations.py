"""The present model as other books write it: a part of the primal's page that unfolds."""

from svmgui.scene.text.fractions import written, written_vector
from svmgui.scene.text.words import number
from svmgui.scene.views.mathematics.markup import Writer, formulas, line, link
from svmgui.scene.views.mathematics.matrices import plain_equivalent
from svmgui.svm.methods.registry import plain_method

NOTATIONS_LINK = "notations:"
_NORM = r"\Vert w \Vert^2"


def other_notations(write: Writer, unfolded: bool) -> str:
    """Its title links to `NOTATIONS_LINK`."""
    if not write.fit.solved:
        return ""
    title = line(link(f"<b>{'▾' if unfolded else '▸'} Other notations</b>", NOTATIONS_LINK, write.theme.ink))
    return title + _objectives(write) + _width(write) + _letters(write) if unfolded else title


def _objectives(write: Writer) -> str:
    """Multiples of the objective, which have the same minimum."""
    numbers, method = write.numbers, write.fit.method
    if write.notation.hard:
        square = written(numbers.w_norm_squared)
        return line(f"<b>Without the ½,</b> the same w minimizes ‖w‖² = <b>{square}</b>.")
    if "C" not in plain_method(write.task).parameters:
        return ""
    C, n, plain = numbers.C, len(write.fit.y), plain_equivalent(write)
    slack = rf"\sum_i {write.notation.s}\xi_i" + (f"^{method.slack_power}" if method.slack_power > 1 else "")
    forms = {
        f"<b>Without the ½,</b> their C is twice ours: C′ = <b>{written(2 * C)}</b>.": (
            rf"{_NORM} + C^{{\prime}} {slack}"
        ),
        f"<b>As a mean loss</b> over n = {n:,} points, λ = 1/(nC) = <b>{written(1 / (n * C))}</b>.": (
            rf"\frac{{1}}{{n}} {slack} + \frac{{\lambda}}{{2}} {_NORM}"
        ),
        f"<b>As a total loss,</b> as in ridge regression, λ = 1/(2C) = <b>{written(1 / (2 * C))}</b>.": (
            rf"{slack} + \lambda {_NORM}"
        ),
    }
    start = line(write.muted(f"These are for {plain}, which has the same answer.")) if plain else ""
    return start + "".join(line(words) + formulas(rf"\min\;\; {latex}") for words, latex in forms.items())


def _width(write: Writer) -> str:
    if not write.solution.document.class_names:
        return ""
    return line(f"<b>Their margin</b> may be the full width: 2/‖w‖ = <b>{number(2 * write.fit.margin)}</b>.")


def _letters(write: Writer) -> str:
    values = [] if write.w is None else [f"β = {written_vector(write.w)}"]
    names = "β for w"
    if write.fit.method.fit_intercept:
        names += " and β₀ for b"
        values.append(f"β₀\xa0=\xa0{written(write.b, decimals=4)}")
    return line(f"<b>In statistics,</b> books write {names}{': ' if values else ''}{', '.join(values)}.")
