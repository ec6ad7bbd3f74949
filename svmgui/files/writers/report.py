"""What `svmgui fit` prints."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from svmgui.document.caveats import held_out_caveats
from svmgui.document.learning import learner_C, train_beside, voted_errors
from svmgui.document.solution import Solution
from svmgui.files.tables.targets import target_format
from svmgui.svm.analysis.scoring import baseline_errors, confusion
from svmgui.svm.learners.learner import Learner, Trained
from svmgui.svm.methods.method import Method
from svmgui.svm.methods.model import Model
from svmgui.svm.methods.registry import METHODS
from svmgui.svm.methods.result import Fit, Status

_ATTRIBUTES = ["status", "alpha", "b", "w", "support", "margin", "slack", "primal", "dual", "gap"]
_ATTRIBUTES += ["kkt_violation", "b_interval", "beta", "unique", "C", "nu", "epsilon"]
_ATTRIBUTES += ["margin_interval", "epsilon_interval"]
_ADVICE = {
    Status.OPTIMAL: "the KKT conditions hold",
    Status.NOT_SEPARABLE: "the classes overlap, so there is no hard margin; use -C or another --kernel",
    Status.NEEDS_BOTH_CLASSES: "the points are not of two classes",
    Status.INEXACT: "double precision cannot certify this result; try --standardize or a smaller -C",
}
_FOUND = {"C": ("same as", "C = {:.10g}"), "epsilon": ("epsilon", "{:.10g}")}  # each row's title and form
_MAX_LISTED = 20
Rows = list[tuple[str, str]]


class Against(NamedTuple):
    """Another learner in the place of every machine, with the errors of their vote."""

    learner: Learner
    machines: list[Trained]
    error: float
    test_error: float

    @classmethod
    def of(cls, solution: Solution, learner: Learner) -> "Against":
        errors = voted_errors(solution, learner)
        return cls(learner, [train_beside(each, learner) for each in solution.machines], *errors)


def status_text(solution: Solution) -> str:
    if solution.status is Status.NOT_SEPARABLE and not solution.document.model.fit_intercept:
        return f"{solution.status}: no boundary with b = 0 separates the classes; use -C or another --kernel"
    return f"{solution.status}: {_ADVICE.get(solution.status) or solution.worst.fit.explanation}"


def _plain(value: object) -> object:
    """JSON has no NaN or infinity; they become null."""
    if isinstance(value, np.ndarray | tuple):
        return [_plain(item) for item in np.asarray(value).tolist()]
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _attributes(fit: Fit) -> dict[str, object]:
    return {name: _plain(getattr(fit, name)) for name in _ATTRIBUTES}


def _sides(solution: Solution) -> list[str]:
    return ["the rest" if label is None else solution.document.classes[label] for label in solution.sides]


def json_report(
    solution: Solution,
    about: dict[str, object],
    cv_error: float | None = None,
    cv_caveats: Sequence[str] = (),
    against: Against | None = None,
) -> str:
    """With several machines, the first one's numbers stand at the top, and all of them in `machines`."""
    document = solution.document
    report = _attributes(solution.fit) | {"status": solution.status, "n": len(document.training_points)}
    report |= {"notes": []} | about | {"task": document.task.name, "error": _plain(solution.error)}
    if document.scaling is not None and document.scaling_kind:
        offset, divisor = document.scaling[:, list(document.input_columns)].tolist()
        report["scaling"] = {"kind": document.scaling_kind, "offset": offset, "divisor": divisor}
    if document.held_out.any():
        report["test_error"] = _plain(solution.test_error)
    if cv_error is not None:
        report["cv_error"] = _plain(cv_error)
    if caveats := [*held_out_caveats(document), *cv_caveats]:
        report["caveats"] = caveats
    if document.class_names and solution.solved:
        labels, predictions = map(document.of_training, (document.labels, solution.predictions))
        report |= {
            "confusion": confusion(labels, predictions, len(document.class_names)).tolist(),
            "confusion_classes": document.classes,
            "on_boundary": solution.boundary_count,
            "baseline_error": baseline_errors(labels, labels) / len(labels),
        }
    if len(solution.keys) > 1:
        report["machines"] = [
            dict(zip(("positive", "negative"), _sides(each), strict=True))
            | {"points": _plain(each.members)}
            | _attributes(each.fit)
            for each in solution.machines
        ]
    if against:
        report["against"] = _against_attributes(against)
    return json.dumps(report)


def _against_attributes(against: Against) -> dict[str, object]:
    machines = [
        {"w": _plain(each.w) if each.kernel.linear else None, "b": each.b, "finished": each.finished}
        for each in against.machines
    ]
    errors = {"error": _plain(against.error), "test_error": _plain(against.test_error)}
    several = {"machines": machines} if len(machines) > 1 else {}
    return {"learner": against.learner.name, **machines[0], **errors, **several}


def model_text(solution: Solution) -> str:
    document, model = solution.document, solution.document.model
    parts = []
    if model.method.name != Model(model.kernel).method.name:  # the default method goes without saying
        parts.append(model.title)
    kernel = f"{document.kernel.name} kernel"
    parts.append(f"{kernel} {document.kernel.text}" if document.kernel.title == "custom" else kernel)
    for name in (*model.kernel.parameters, *model.method.parameters):
        parts.append("hard margin" if model.value(name) == math.inf else f"{name} = {model.value(name):g}")
    if document.settings.penalizes:
        parts.append("b penalized")
    if len(solution.keys) > 1:
        parts.append(model.strategy)
    return ", ".join(parts)


def _listed(texts: Iterable[str], count: int) -> str:
    return ", ".join(texts) + (", ..." if count > _MAX_LISTED else "")


def _found_parameters(method: Method) -> list[str]:
    """The results of a fit that other methods for its task take as parameters, and this one finds itself."""
    others = (other for other in METHODS.values() if other.task == method.task)
    theirs = {name for other in others for name in other.parameters}
    return [name for name in _FOUND if name in theirs and name not in method.parameters]


def _machine_rows(solution: Solution) -> Rows:
    fit = solution.fit
    if not fit.solved:
        return []
    rows = [] if fit.w is None else [("w", f"({', '.join(f'{value + 0:.10g}' for value in fit.w)})")]
    low, high = fit.b_interval
    rows.append(
        ("b", f"{fit.b:.10g}" + (f" (any from {low:.6g} to {high:.6g})" if high - low > 1e-7 else ""))
    )
    numbers = map(str, solution.members[fit.support[:_MAX_LISTED]] + 1)
    rows += [
        ("margin", f"{fit.margin:.10g}"),
        ("support", f"{len(fit.support):,} points: {_listed(numbers, len(fit.support))}"),
    ]
    if fit.multipliers_vary:
        rows.append(("alpha", "is not unique: other multipliers give the same f"))
    for name in _found_parameters(solution.document.model.method):
        title, form = _FOUND[name]
        rows.append((title, form.format(getattr(fit, name))))
    if widths := fit.width_interval:
        others = f" (not unique: {widths.text('{:.6g}'.format)})"
        rows = [(title, text + others if title == widths.name else text) for title, text in rows]
    return [
        *rows,
        ("primal", f"{fit.primal:.10g}"),
        ("dual", f"{fit.dual:.10g}"),
        ("KKT breach", f"{fit.kkt_violation:.1e}"),
    ]


def _error_rows(solution: Solution, cv_error: float | None) -> Rows:
    document, tests = solution.document, int(solution.document.held_out.sum())
    if not document.task.error_unit:  # it is in the target's own unit, and is no share of points
        errors = (
            ("error", solution.error),
            ("test", solution.test_error if tests else None),
            ("cv", cv_error),
        )
        return [(name, f"{error:.6g} (root mean square)") for name, error in errors if error is not None]
    wrong = "wrong" if document.class_names else "outside"
    rows = [(target_format(document.task).wrong_title, f"{solution.errors:,}")]
    if document.class_names:
        labels = document.of_training(document.labels)
        if solution.boundary_count:
            rows.append(
                (
                    "boundary",
                    f"f = 0 at {solution.boundary_count:,} of {len(labels):,} points, and predicts -1",
                )
            )
        guessed = baseline_errors(labels, labels)
        share = f"{guessed:,} of {len(labels):,} wrong ({guessed / len(labels):.1%})"
        rows.append(("baseline", f"{share} by always guessing the commonest class"))
    if tests:
        rows.append(("test", f"{solution.test_errors:,} of {tests:,} {wrong} ({solution.test_error:.1%})"))
    if cv_error is not None:
        count = len(document.training_points)
        rows.append(
            (
                "cv",
                "not certified"
                if math.isnan(cv_error)
                else f"{round(cv_error * count):,} of {count:,} {wrong} ({cv_error:.1%})",
            )
        )
    return rows


def _against_rows(solution: Solution, against: Against) -> Rows:
    rows = [("against", against.learner.title)]
    for machine, trained in zip(solution.machines, against.machines, strict=True):
        if len(solution.keys) > 1:
            rows.append(("  machine", " (+1) against ".join(_sides(machine))))
        if against.learner.uses_C:
            rows.append(("  C", f"{learner_C(machine):g}"))
        if trained.kernel.linear and trained.w is not None:
            rows.append(("  w", f"({', '.join(f'{value + 0:.10g}' for value in trained.w)})"))
        rows.append(("  b", f"{trained.b:.10g}"))
        rows += [("  note", trained.note)] if trained.note else []
    tests = int(solution.document.held_out.sum())
    sets = (
        ("  training", against.error, len(solution.document) - tests),
        ("  test", against.test_error, tests),
    )
    return rows + [
        (name, f"{round(error * count):,} of {count:,} wrong ({error:.1%})")
        for name, error, count in sets
        if count
    ]


def text_report(
    solution: Solution,
    summary: str,
    cv_error: float | None = None,
    cv_caveats: Sequence[str] = (),
    against: Against | None = None,
) -> str:
    rows = [("data", summary), ("model", model_text(solution)), ("status", status_text(solution))]
    for each in solution.machines:
        if len(solution.keys) > 1:
            rows.append(("machine", " (+1) against ".join(_sides(each))))
        rows += _machine_rows(each)
    rows += _error_rows(solution, cv_error) if solution.solved else []
    rows += _against_rows(solution, against) if against else []
    rows += [("note", caveat) for caveat in (*held_out_caveats(solution.document), *cv_caveats)]
    return "\n".join(f"{name:<11}{text}" for name, text in rows)
