"""Each method's Lagrangian, and the names of the terms of its objectives."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from svmgui.scene.views.mathematics.markup import Writer
from svmgui.svm.methods.c_svc import ALPHA_QUADRATIC
from svmgui.svm.methods.method import QUADRATIC, SQUARE, Notation


@dataclass(frozen=True)
class Lagrangian:
    aim: str  # the primal in a sentence
    primal: tuple[str, ...]  # ½‖w‖², the price of slack, and any other term, in plain text
    dual: str  # what the dual adds to −½‖w‖², in plain text
    lines: tuple[str, ...]  # LaTeX, as are the rest
    w: str  # what its derivative by w says
    b: str
    slack: str | None
    substituted: tuple[str, ...]
    tuned: tuple[str, str] | None = None  # the variable that ν adds, and what its derivative says
    rescaled: bool = False  # whether the machine is reported divided by ρ


def _price(the: Notation, C: str = "C ") -> str:
    return f"{C}Σ{'s' * bool(the.s)}ξ"


def _c_svc(the: Notation) -> Lagrangian:
    soft = (
        rf"L = {SQUARE} + C \sum_i {the.s}\xi_i - \sum_i \mu_i \xi_i",
        r"\qquad - \sum_i \alpha_i\,(y_i f(x_i) - 1 + \xi_i)",
    )
    return Lagrangian(
        "A short w is a wide street. "
        + ("Every point must keep out of it." if the.hard else "A point pays C for each unit of slack ξ."),
        ("½‖w‖²",) if the.hard else ("½‖w‖²", _price(the)),
        "Σα",
        (rf"L = {SQUARE} - \sum_i \alpha_i\,(y_i f(x_i) - 1)",) if the.hard else soft,
        rf"w = \sum_i \alpha_i y_i\, {the.x}",
        r"\sum_i \alpha_i y_i = 0",
        None if the.hard else rf"\mu_i = {the.C} - \alpha_i",
        (rf"L = \sum_i \alpha_i - {ALPHA_QUADRATIC}",),
    )


def _nu_svc(the: Notation) -> Lagrangian:
    return replace(
        _c_svc(the),
        aim="The margins are f = ±ρ, and ν rewards a large ρ. At most a share ν of the points have slack.",
        lines=(
            rf"L = {SQUARE} + \sum_i {the.s}\xi_i - \rho\, \nu {the.n} - \sum_i \mu_i \xi_i",
            r"\qquad - \sum_i \alpha_i\,(y_i f(x_i) - \rho + \xi_i)",
        ),
        slack=rf"\mu_i = {the.s or 1} - \alpha_i",
        substituted=(rf"L = -{ALPHA_QUADRATIC}",),
        tuned=(r"\rho", rf"\sum_i \alpha_i = \nu {the.n}"),
        rescaled=True,
    )


def _epsilon_svr(the: Notation) -> Lagrangian:
    return Lagrangian(
        "A short w is a flat f. A point within ε of it is free, and the others pay C for each unit beyond.",
        ("½‖w‖²", _price(the)),
        "Σyβ − ε Σ|β|",
        (
            rf"L = {SQUARE} + C \sum_i {the.s}\xi_i - \sum_i \mu_i \xi_i",
            r"\qquad - \sum_i \alpha_i\,(\varepsilon + \xi_i - y_i + f(x_i))",
            r"\qquad - \sum_i \alpha_i^*\,(\varepsilon + \xi_i + y_i - f(x_i))",
            r"\text{with } \beta_i = \alpha_i - \alpha_i^*",
        ),
        rf"w = \sum_i \beta_i\, {the.x}",
        r"\sum_i \beta_i = 0",
        rf"\mu_i = {the.C} - \alpha_i - \alpha_i^*",
        (r"L = \sum_i y_i \beta_i - \varepsilon \sum_i |\beta_i|", rf"\qquad - {QUADRATIC}"),
    )


def _nu_svr(the: Notation) -> Lagrangian:
    plain = _epsilon_svr(the)
    price = rf"C\,(\sum_i {the.s}\xi_i + \varepsilon\, \nu {the.n})"
    return replace(
        plain,
        aim="The tube's ε has a price too, which leaves at most a share ν of the points outside it.",
        primal=(*plain.primal, f"C ε ν {'Σs' if the.s else 'n'}"),
        dual="Σyβ",
        lines=(rf"L = {SQUARE} + {price} - \sum_i \mu_i \xi_i", *plain.lines[1:]),
        substituted=(rf"L = \sum_i y_i \beta_i - {QUADRATIC}",),
        tuned=(r"\varepsilon", rf"\sum_i (\alpha_i + \alpha_i^*) = C \nu {the.n}"),
    )


def _one_class(the: Notation) -> Lagrangian:
    return Lagrangian(
        "Part the points from the origin of feature space. At most a share ν of them are left outside.",
        ("½‖w‖²", _price(the, ""), f"b ν {'Σs' if the.s else 'n'}"),
        "",
        (
            rf"L = {SQUARE} + \sum_i {the.s}\xi_i + b\, \nu {the.n} - \sum_i \mu_i \xi_i",
            r"\qquad - \sum_i \beta_i\,(f(x_i) + \xi_i)",
        ),
        rf"w = \sum_i \beta_i\, {the.x}",
        rf"\sum_i \beta_i = \nu {the.n}",
        rf"\mu_i = {the.s or 1} - \beta_i",
        (rf"L = -{QUADRATIC}",),
    )


_LAGRANGIANS: dict[str, Callable[[Notation], Lagrangian]] = {
    "c-svc": _c_svc,
    "nu-svc": _nu_svc,
    "epsilon-svr": _epsilon_svr,
    "nu-svr": _nu_svr,
    "one-class": _one_class,
}


def lagrangian_of(write: Writer) -> Lagrangian:
    return _LAGRANGIANS[write.solution.document.model.method.name](write.notation)
