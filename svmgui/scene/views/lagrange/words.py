"""What the Lagrange page says of the user's point."""

import math

from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import counted, number, vector
from svmgui.scene.views.lagrange.landscape import Landscape
from svmgui.svm.analysis.lagrange import Condition, Extremum, Reading

_EXTREMA = {
    Extremum.MINIMUM: "F has a local minimum here",
    Extremum.MAXIMUM: "F has a local maximum here, not a minimum",
    Extremum.NEITHER: "F has neither a minimum nor a maximum here",
    Extremum.CONSTANT: "F does not change near here",
}


def has_wrong_sign(reading: Reading, inequality: bool) -> bool:
    return inequality and reading.multiplier is not None and reading.multiplier < 0


def caption(landscape: Landscape, reading: Reading | None, viewport: Viewport, on_paper: bool) -> str:
    if reading is None:
        relation = "≤" if landscape.problem.inequality else "="
        return (
            f"No place with G {relation} 0 was found in view. Change G or the range. "
            "A curve is found only where G changes its sign."
        )
    f = "" if math.isnan(reading.f) else f", F = {number(reading.f)}"
    return f"At {vector(reading.place)}{f}. {_verdict(landscape, reading, viewport, on_paper)}"


def _verdict(landscape: Landscape, reading: Reading, viewport: Viewport, on_paper: bool) -> str:
    match reading.condition:
        case Condition.UNDEFINED:
            return f"{'F' if math.isnan(reading.f) else 'G'} has no value here."
        case Condition.CORNER:
            name = "F" if math.isnan(reading.f_gradient[0]) else "G"
            return f"{name} has no gradient here, so Lagrange's method does not apply."
        case Condition.SINGULAR:
            which = "no λ gives" if reading.f_gradient.any() else "every λ gives"
            return f"∇G = 0, so {which} ∇F + λ∇G = 0. The method cannot tell whether this is a minimum."
        case Condition.CROSSING:
            advice = _advice(landscape, viewport, on_paper)
            return f"The gradients do not line up, so F can still fall along G\xa0=\xa00. {advice}"
        case Condition.SLOPING:
            advice = _advice(landscape, viewport, on_paper)
            return f"G < 0, so λ must be 0. But ∇F is not 0, so F can still fall. {advice}"
    assert reading.multiplier is not None and reading.extremum
    multiplier = f"λ\xa0=\xa0{number(reading.multiplier)}"
    if reading.condition is Condition.LEVEL:
        cause = f"∇F = 0 and G < 0, so {multiplier}: the constraint has no effect."
    elif has_wrong_sign(reading, landscape.problem.inequality):
        return (
            f"The gradients line up, with {multiplier}. But G ≤ 0 needs λ ≥ 0: "
            "this is not a minimum, because F falls on the allowed side."
        )
    elif reading.multiplier == 0:
        cause = f"∇F = 0, so ∇F + λ∇G = 0 with {multiplier}."
    else:
        cause = f"The gradients line up: ∇F + λ∇G = 0 with {multiplier}."
    extremum = _EXTREMA[reading.extremum]
    if reading.condition is Condition.PARALLEL:
        extremum = f"Along G = 0, {extremum}"
    if reading.extremum is not Extremum.MINIMUM:
        return f"{cause} {extremum}."
    lowest = min([landscape.lowest_in(viewport), *(each.f for each in landscape.special_in(viewport))])
    noise = 1e-9 * abs(reading.f) + 1e-6 * landscape.problem.cell * math.hypot(*reading.f_gradient) + 1e-14
    rank = "but it is lower elsewhere" if lowest < reading.f - noise else "the lowest found in view"
    return f"{cause} {extremum}, {rank}."


def _advice(landscape: Landscape, viewport: Viewport, on_paper: bool) -> str:
    count = sum(each.multiplier is not None for each in landscape.special_in(viewport))
    if not count:
        return "No stationary point of L was found in view."
    found = f"{counted(count, 'stationary point')} found in view"
    return f"{found}, marked by a ring." if on_paper else f"Drag the point to a ring: {found}."
