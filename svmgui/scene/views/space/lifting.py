"""Points raised into a space of two or three dimensions, where a flat cut divides them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmgui.document.document import Document
from svmgui.document.fractions import fractions_of
from svmgui.document.screen import DEFAULT_LAYERS, Layer, Lift
from svmgui.document.solution import Solution, line_of
from svmgui.errors import UserError
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.text.features import feature_symbols, renamed
from svmgui.scene.text.fractions import written, written_vector
from svmgui.scene.text.words import counted, number, signed_sum, tidy
from svmgui.scene.views.space.subject import HIDDEN, machine_points, whose
from svmgui.svm.analysis.sampling import stratified_sample
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.kernels.feature_map import WrittenMap, feature_map
from svmgui.svm.kernels.linear import Linear
from svmgui.svm.methods.machine import fit_machine
from svmgui.svm.methods.result import Status
from svmgui.svm.solver.certificate import misclassified

_MAX_SHOWN = 1_000
_MAX_WRITTEN = 10  # parts of φ: the polynomial of degree 2 in three features
_FLOOR_FEATURES = (1, 2)  # so many leave an axis free for a height
_HEIGHTS: dict[tuple[Lift, int], tuple[str, Callable[[Array], Array]]] = {
    (Lift.RADIUS, 1): ("x²", lambda X: X[:, 0] ** 2),
    (Lift.RADIUS, 2): ("x₁² + x₂²", lambda X: np.square(X).sum(axis=1)),
    (Lift.PRODUCT, 2): ("x₁x₂", lambda X: X[:, 0] * X[:, 1]),
}


@dataclass(frozen=True, eq=False)
class Lifted:
    """The points and the model in a space of d = 2 or 3 coordinates, or of none if there is no lift."""

    solution: Solution
    lift: Lift
    caption: str
    names: tuple[str, ...] = ()  # of the coordinates
    place: Callable[[Array], Array] = np.asarray  # from inputs (k, m) to (k, d)
    plane: Array | None = None  # (d + 1,): a·(coordinates, 1) is f, or for regression f − y
    levels: tuple[float, ...] = ()  # its values at the margins

    def without_formulas(self) -> "Lifted":
        """With only the caption's first line, which says what is shown."""
        return replace(self, caption=self.caption.partition("\n")[0])

    @cached_property
    def shown(self) -> Array:
        return machine_points(self.solution, _MAX_SHOWN, with_tests=True)

    @cached_property
    def inputs(self) -> Array:
        return self.solution.document.inputs[self.shown]

    @cached_property
    def target_axis(self) -> tuple[str, Array] | None:
        """The name and the values of the last coordinate, if that is the target."""
        document = self.solution.document
        return painter_of(document).target_axis(document)

    @cached_property
    def coordinates(self) -> Array:
        """(len(shown), d). On a target's axis, `place` gives f, and this gives the target itself."""
        coordinates = np.array(self.place(self.inputs))
        if self.target_axis:
            coordinates[:, -1] = self.target_axis[1][self.shown]
        return np.nan_to_num(coordinates).clip(-1e100, 1e100)

    @cached_property
    def stands(self) -> bool:
        """Whether each point rises straight up from its own inputs."""
        return np.array_equal(self.coordinates[:, :-1], self.inputs)


def lifts_for(document: Document) -> dict[Lift, str]:
    """Those that apply, with their titles."""
    m, titles = len(document.input_columns), {}
    if (phi := map_of(document)) and _drawn_parts(phi, document) is not None:
        titles[Lift.MAP] = "The kernel's map φ"
    for lift in painter_of(document).height_lifts:
        if (lift, m) in _HEIGHTS:
            titles[lift] = f"Height: {_height_name(lift, document)}"
    if m in _FLOOR_FEATURES:
        titles[Lift.SURFACE] = "Height: f(x)"
    return titles


def offered_lifts(document: Document) -> dict[Lift, str]:
    """Those that show more than the plane, which in regression on one feature already has x and f(x)."""
    titles = lifts_for(document)
    if len(document.input_columns) == 1 and painter_of(document).target_axis(document):
        del titles[Lift.SURFACE]
        phi = map_of(document)
        if phi and (parts := _drawn_parts(phi, document)) is not None and len(parts) == 1:
            del titles[Lift.MAP]
    return titles


def _height_name(lift: Lift, document: Document) -> str:
    formula, _ = _HEIGHTS[lift, len(document.input_columns)]
    return renamed([formula], document)[0]


def lifted(
    solution: Solution,
    lift: Lift,
    layers: frozenset[Layer] = DEFAULT_LAYERS,
    checkpoint: Checkpoint = never_cancel,
) -> Lifted:
    """A lift that does not apply gives way to the one that suits the data."""
    document, revealed = solution.document, Layer.SOLUTION in layers
    if not len(solution.members):
        return Lifted(solution, lift, "Feature space appears once there are points.")
    lifts = list(lifts_for(document))
    if not lifts:
        why = "A lift can be drawn from one or two features, or from a map φ of two or three parts."
        return Lifted(solution, lift, "\n".join([why, *_phi_and_w(solution, layers)]))
    lift = lift if lift in lifts else _suited(solution, lifts, revealed)
    if lift is Lift.MAP:
        model = _by_the_map(solution, revealed)
    elif lift is Lift.SURFACE:
        model = _by_f(solution, revealed)
    else:
        model = _by_a_height(solution, lift, revealed, checkpoint)
    lines = [whose(solution) + model.caption, *_phi_and_w(solution, layers)]
    if model.names and len(model.shown) == _MAX_SHOWN < len(document):
        lines[0] += f" Showing {_MAX_SHOWN:,} of the points."
    return replace(model, caption="\n".join(lines))


def _suited(solution: Solution, lifts: list[Lift], revealed: bool) -> Lift:
    """The map; or else a height that does far better than none, by least squares; or else f."""
    heights = [lift for lift in lifts if lift not in (Lift.MAP, Lift.SURFACE)]
    if Lift.MAP in lifts or not heights:
        return lifts[0]
    sample = stratified_sample(solution.training[1], _MAX_SHOWN)
    X, y = (part[sample] for part in solution.training)
    X = (X - X.mean(axis=0)) / (np.abs(X - X.mean(axis=0)).max() or 1)

    def error(*extra: Array) -> float:
        design = np.column_stack((X, *extra, np.ones(len(X))))
        return float(np.mean(y * (design @ np.linalg.lstsq(design, y)[0]) < 1e-9))

    errors = {lift: error(_HEIGHTS[lift, X.shape[1]][1](X)) for lift in heights}
    best = min(errors, key=errors.__getitem__)
    helps = errors[best] < min(error() / 2, 0.15)
    return best if helps or not (revealed and solution.has_boundary) else Lift.SURFACE


def map_of(document: Document) -> WrittenMap | None:
    """The kernel's φ in the document's symbols, if it can be written out."""
    try:
        phi = feature_map(document.kernel, document.inputs)
        if phi:
            phi.parts(document.inputs[:1])
    except UserError:  # a formula that these columns do not suit, which the fit reports
        return None
    return replace(phi, names=renamed(phi.names, document)) if phi else None


def _drawn_parts(phi: WrittenMap, document: Document) -> Array | None:
    """Those that are not constant, if with a regression's target they make two or three coordinates."""
    some = document.inputs[:20]
    with np.errstate(all="ignore"):
        parts = np.flatnonzero(np.ptp(phi.parts(np.vstack((some, some * 1.37 + 0.11))), axis=0) != 0)
    count = len(parts) + 1 if painter_of(document).target_axis(document) else len(parts)
    return parts if count in (2, 3) else None


def w_of(phi: WrittenMap, solution: Solution) -> Array:
    """Without the parts that are only rounding."""
    fit = solution.fit
    parts, beta = phi.parts(solution.training[0][fit.support]), fit.beta[fit.support]
    w = beta @ parts
    real = np.abs(w) > 1e-9 * (np.abs(beta) @ np.abs(parts))
    if fit.feature_weights is not None and phi.rows:  # the fit's own w keeps its digits where Σβφ cancels
        own = slice(len(phi.rows))
        w[own] = fit.feature_weights[phi.rows]
        real[own] |= np.abs(w[own]) * np.abs(parts[:, own]).max(axis=0, initial=0) > fit.tolerance
    return np.where(real, w, 0.0)


def _phi_and_w(solution: Solution, layers: frozenset[Layer]) -> list[str]:
    phi = map_of(solution.document)
    if not phi or len(phi.names) > _MAX_WRITTEN:
        return []
    lines = [f"The model's φ(x) = ({', '.join(name.replace(' ', chr(0xA0)) for name in phi.names)})"]
    if Layer.SOLUTION in layers and solution.fit.solved:
        w, exact = w_of(phi, solution), fractions_of(solution) if Layer.FRACTIONS in layers else None
        if exact and exact.w is not None and len(exact.w) == len(w):
            lines.append(f"w = {written_vector(exact.w, len(w))},  b = {written(exact.b)}")
        else:
            lines.append(f"w = {written_vector(w, len(w), None)},  b = {number(tidy(solution.fit.b))}")
    return lines


def _equation(plane: Array, names: tuple[str, ...]) -> str:
    terms = [f"({name})" if {"+", "−"} & set(name) or name[0] in "0123456789" else name for name in names]
    return signed_sum([*zip(plane, terms, strict=False), (tidy(plane[-1]), "")])


def _by_the_map(solution: Solution, revealed: bool) -> Lifted:
    document, fit, phi = solution.document, solution.fit, map_of(solution.document)
    assert phi
    drawn, painter = _drawn_parts(phi, document), painter_of(document)
    assert drawn is not None
    names = tuple(phi.names[at] for at in drawn)
    known = revealed and fit.solved
    target_axis = painter.target_axis(document)

    def place(X: Array) -> Array:
        parts = phi.parts(X)[:, drawn]
        if not target_axis:
            return parts
        return np.column_stack((parts, fit.sketch(X) if known else np.full(len(X), np.nan)))

    axes = (*names, target_axis[0]) if target_axis else names
    bare = Lifted(solution, Lift.MAP, "The points in feature space. ", axes, place)
    if not (known and painter.has_level_lines(fit)):
        return replace(bare, caption=bare.caption + ("No plane divides them." if revealed else HIDDEN))
    w = w_of(phi, solution)
    f = np.append(w[drawn], fit.b + np.delete(w * phi.parts(document.inputs[:1])[0], drawn).sum())
    plane, equation = painter.lifted_plane(document, f, _equation(f, names))
    return replace(
        bare,
        caption=f"The model's {'plane' if len(bare.names) == 3 else 'line'}: {equation}.",
        plane=plane,
        levels=fit.method.levels(fit),
    )


def _by_f(solution: Solution, revealed: bool) -> Lifted:
    document, fit = solution.document, solution.fit
    if not (revealed and fit.solved):
        return Lifted(solution, Lift.SURFACE, "There is no f(x) to show yet." if revealed else HIDDEN)
    inputs = feature_symbols(document)
    model = Lifted(solution, Lift.SURFACE, "", (*inputs, "f(x)"), lambda X: np.c_[X, fit.sketch(X)])
    if model.target_axis:
        caption = "The model's fitted f(x), and each point at the height of its target."
        return replace(model, caption=caption, names=(*inputs, model.target_axis[0]))
    levels = fit.method.levels(fit)
    cuts = "0 and ±1" if levels else "0"
    caption = f"The model's fitted f(x), cut at {cuts}: one direction in feature space."
    plane = np.eye(len(inputs) + 2)[-2]
    return replace(model, caption=caption, plane=plane, levels=levels)


def _by_a_height(solution: Solution, lift: Lift, revealed: bool, checkpoint: Checkpoint) -> Lifted:
    X, y = solution.training
    _, height = _HEIGHTS[lift, X.shape[1]]
    name = _height_name(lift, solution.document)
    names = (*feature_symbols(solution.document), name)
    cut = "plane" if X.shape[1] == 2 else "line"
    bare = Lifted(solution, lift, f"The points at the height {name}. ", names, lambda X: np.c_[X, height(X)])
    if not revealed or y.min() == y.max():
        return replace(bare, caption=bare.caption + (f"A {cut} needs both classes." if revealed else HIDDEN))
    model = replace(solution.document.model, kernel=Linear())
    fit = fit_machine(model, bare.place(X), y, solution.fit.weights, checkpoint=checkpoint)
    caption = "A second SVM, on the lifted points: "
    if fit.status is not Status.OPTIMAL or fit.margin == math.inf:
        reasons = {
            Status.NOT_SEPARABLE: f"no {cut} separates the points",
            Status.INEXACT: "it cannot be certified; standardize the points",
            Status.OPTIMAL: f"w = 0, so there is no {cut}",
        }
        return replace(bare, caption=f"{caption}{reasons.get(fit.status, fit.explanation.rstrip('.'))}.")
    errors = int(misclassified(y, fit.values).sum())
    caption += f"its {cut} misses {counted(errors, 'point')}" if errors else f"a {cut} separates the points"
    plane = line_of(fit)
    plane[:-1] *= np.abs(plane[:-1]) * np.abs(bare.coordinates).max(axis=0) > 1e-9
    caption += f".\n{_equation(plane, names)} = 0"
    return replace(bare, caption=caption, plane=plane, levels=fit.method.levels(fit))
