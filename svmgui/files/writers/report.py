"""What `svmgui fit` prints."""

import json
import math
from typing import Any

import numpy as np

from svmgui.document.model import Settings
from svmgui.files.tables.choice import Points, listed
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.solver.certificate import misclassified

_ATTRIBUTES = ["status", "alpha", "b", "w", "support", "margin", "slack", "primal", "dual", "gap"]
_ATTRIBUTES += ["kkt_violation", "b_interval"]
EXPLANATIONS = {
    Status.OPTIMAL: "the KKT conditions hold",
    Status.NOT_SEPARABLE: "the classes overlap, so there is no hard margin; use -C or another --kernel",
    Status.NEEDS_BOTH_CLASSES: "the points are not of two classes",
    Status.INEXACT: "double precision cannot certify this result; try --standardize or a smaller -C",
}


def _plain(value: Any) -> Any:
    """JSON has no NaN or infinity; they become null."""
    if isinstance(value, np.ndarray | tuple):
        return [_plain(item) for item in np.asarray(value).tolist()]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def json_report(points: Points, fit: Fit) -> str:
    report = {name: _plain(getattr(fit, name)) for name in _ATTRIBUTES} | {"n": len(points.y)}
    about = ("features", "label", "classes", "positive", "negative", "skipped")
    return json.dumps(report | {name: getattr(points, name) for name in about})


def columns_taken(points: Points) -> str:
    others = [f"{label} ({count:,})" for label, count in points.classes.items() if label != points.positive]
    negative = (
        points.negative if points.negative in points.classes else f"{points.negative}: {listed(others)}"
    )
    return (
        f"{len(points.y):,} points; features {', '.join(points.features)}; "
        f"label {points.label}: +1 is {points.positive}, -1 is {negative}"
    )


def text_report(points: Points, settings: Settings, fit: Fit) -> str:
    names = {"linear": (), "rbf": ("gamma",), "poly": ("degree", "gamma", "coef0")}[settings.kernel]
    model = [f"{settings.kernel} kernel", *(f"{name} = {getattr(settings, name):g}" for name in names)]
    model.append("hard margin" if settings.hard else f"C = {settings.C:g}")
    model += ["b penalized"] * settings.penalize_bias
    rows = [("data", columns_taken(points)), ("model", ", ".join(model))]
    rows.append(("status", f"{fit.status}: {EXPLANATIONS[fit.status]}"))
    if fit.solved:
        if fit.w is not None:
            rows.append(("w", f"({', '.join(f'{value + 0:.10g}' for value in fit.w)})"))
        low, high = fit.b_interval
        rows.append(
            ("b", f"{fit.b:.10g}" + (f" (any from {low:.6g} to {high:.6g})" if high - low > 1e-7 else ""))
        )
        numbers = ", ".join(map(str, fit.support[:20] + 1)) + (", ..." if len(fit.support) > 20 else "")
        rows += [
            ("margin", f"{fit.margin:.10g}"),
            ("support", f"{len(fit.support):,} points: {numbers}"),
            ("errors", f"{misclassified(points.y, fit.values).sum():,}"),
            ("primal", f"{fit.primal:.10g}"),
            ("dual", f"{fit.dual:.10g}"),
            ("KKT breach", f"{fit.kkt_violation:.1e}"),
        ]
    return "\n".join(f"{name:<11}{text}" for name, text in rows)
