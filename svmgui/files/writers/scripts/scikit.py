"""A script that fits the same model with scikit-learn."""

import math
from collections.abc import Iterable

from svmgui.document.document import Document
from svmgui.document.solution import Solution, solve
from svmgui.errors import UserError
from svmgui.files.writers.scripts.source import LANGUAGES, Points
from svmgui.svm.arguments import MAX_MATRIX_POINTS
from svmgui.svm.methods.method import DEFAULT_LOSS
from svmgui.svm.methods.result import Fit, Status

_ITS_KERNELS = ("linear", "poly", "rbf", "sigmoid")  # any other is passed as a function
_TOLERANCE = 1e-8  # its default of 10⁻³ would leave b different in the third digit
_MAX_PASSES = 10**7  # of LIBLINEAR, whose default of 1,000 often stops short
_BELOW_LIMIT = 1e-9  # of ν: enough to take one multiplier off its bound


def sklearn_script(document: Document, known: Solution | None = None) -> str:
    points, model, language = Points(document), document.model, LANGUAGES["py"]
    if model.method.script.estimator is None and not _has_estimator_without_bias(points):
        raise UserError(
            f"scikit-learn cannot fit this {model.method.title}. Without a bias it has only kernel ridge "
            "regression, and the linear kernel for regression, two classes or one against the rest; "
            "use a quadprog script"
        )
    solution = solve(document, known)
    if not (solution.predictor and solution.solved):
        cause = solution.predictor.explanation if solution.predictor else solution.refusal
        raise UserError(f"there is no model for scikit-learn to fit. {cause}")
    if not model.method.fit_intercept:
        return _script_without_bias(points, solution.predictor.machines.values())
    machines, test = solution.predictor.machines.values(), document.held_out
    script, hard = model.method.script, document.settings.is_hard
    precomputed = bool(script.diagonal)  # scikit-learn itself can add nothing to a kernel matrix
    if precomputed:
        _check_matrix_size(points)
    built_in = model.kernel.name in _ITS_KERNELS and not precomputed
    kernel = language.literal(model.kernel.name) if built_in else "k"
    inputs = {"fitted": "X", "training": "X", "test": "X_test"}
    if precomputed:
        kernel = language.literal("precomputed")
        inputs = {"fitted": "K", "training": "k(X, X)", "test": "k(X_test, X)"}
    arguments = {name: model.value(name) for name in (model if built_in else model.method).parameters}
    if hard or precomputed:
        arguments["C"] = _above_every_multiplier(machines)
    if at_limit := any(map(_is_at_largest_nu, machines)):
        arguments["nu"] *= 1 - _BELOW_LIMIT
    arguments["tol"] = float(f"{_TOLERANCE * min(fit.problem.unit for fit in machines if fit.problem):.0e}")
    given = "".join(f", {name}={value!r}" for name, value in arguments.items())
    against_rest = points.voting == "ovr"
    imports = ["import numpy as np"]
    if against_rest:
        imports += ["import sklearn", "from sklearn.multiclass import OneVsRestClassifier"]
    imports.append(f"from sklearn.svm import {script.estimator}")
    stationary = solution.status is Status.STATIONARY
    widths = [_width_note(each) for each in solution.machines if each.fit.width_interval]
    optional = {
        "test points": test.any(),
        "kernel": not built_in,
        "hard margin": hard,
        "largest nu": at_limit,
        "added diagonal": precomputed,
        "estimator": True,
        "against the rest": against_rest,
        "fit": True,
        "w": built_in and model.kernel.linear,
        "w from the multipliers": precomputed and model.kernel.linear and points.voting != "ovo",
        "b": True,
        "support": points.voting != "ovo",
        "not unique": any(fit.multipliers_vary for fit in machines),
        "other widths": bool(widths),
        "stationary": stationary,
        f"error of {model.task}": True,
        "training error": True,
        "test error": test.any(),
    }
    values = points.values(language) | {
        "widths": "\n".join(f"print({language.literal(note)})" for note in widths),
        "imports": "\n".join(imports),
        **_test_points(points),
        "estimator": f"{script.estimator}(kernel={kernel}{given})",
        "diagonal": points.filled(script.diagonal, language),
        **inputs,
        "machines": "model.estimators_" if against_rest else "[model]",
        "signed": model.task.multiplier_code.format("beta"),
    }
    sections = ["sklearn", *points.sections, *(name for name, wanted in optional.items() if wanted)]
    return language.script(sections, values)


def _is_ridge(document: Document) -> bool:
    model = document.model
    return not document.class_names and model.method.loss != DEFAULT_LOSS and not model.epsilon


def _has_estimator_without_bias(points: Points) -> bool:
    model = points.document.model
    is_linear = model.kernel.name == "linear" and points.voting != "ovo"
    return not model.method.fit_intercept and (is_linear or _is_ridge(points.document))


def _script_without_bias(points: Points, machines: Iterable[Fit]) -> str:
    """LIBSVM always has a bias, so this uses KernelRidge, or else LIBLINEAR."""
    document, model, language = points.document, points.document.model, LANGUAGES["py"]
    hard, has_test, ridge = document.settings.is_hard, document.held_out.any(), _is_ridge(document)
    arguments: dict[str, object]
    if ridge:
        _check_matrix_size(points)
        module, estimator = "kernel_ridge", "KernelRidge"
        arguments = {"kernel": "precomputed", "alpha": 1 / (2 * model.C)}
        training, test = "k(X, X)", "k(X_test, X)"
    else:
        module, training, test = "svm", "X", "X_test"
        estimator, loss = ("LinearSVC", "hinge") if points.labels else ("LinearSVR", "epsilon_insensitive")
        arguments = {name: model.value(name) for name in model.method.parameters}
        if hard:
            arguments["C"] = _above_every_multiplier(machines)
        arguments["loss"] = loss if model.method.loss == DEFAULT_LOSS else f"squared_{loss}"
        arguments |= {"fit_intercept": False, "dual": True, "tol": _TOLERANCE, "max_iter": _MAX_PASSES}
    given = ", ".join(f"{name}={language.literal(value)}" for name, value in arguments.items())
    optional = {
        "test points": has_test,
        "kernel": ridge,
        "hard margin": hard,
        "estimator": True,
        "fit without bias": True,
        "ridge multipliers": ridge,
        "w without bias": not ridge,
        f"error of {model.task}": True,
        "training error": True,
        "test error": has_test,
    }
    values = points.values(language) | {
        "imports": f"import numpy as np\nfrom sklearn.{module} import {estimator}",
        "estimator": f"{estimator}({given})",
        "training": training,
        "test": test,
        **_test_points(points),
    }
    sections = ["sklearn", *points.sections, *(name for name, wanted in optional.items() if wanted)]
    return language.script(sections, values)


def _test_points(points: Points) -> dict[str, str]:
    test, listed = points.document.held_out, LANGUAGES["py"].listed
    if not test.any():
        return {}
    return {"X_test": listed(points.document.inputs[test]), "y_test": listed(points.y[test])}


def _check_matrix_size(points: Points) -> None:
    if len(points.rows) > MAX_MATRIX_POINTS:
        raise UserError(
            f"this script holds the whole kernel matrix, which is too large above {MAX_MATRIX_POINTS:,} "
            "points; use a random sample"
        )


def _above_every_multiplier(machines: Iterable[Fit]) -> float:
    largest = max((fit.alpha[fit.support] / fit.weights[fit.support]).max(initial=0) for fit in machines)
    return 10.0 ** math.ceil(2 + math.log10(largest or 1))


def _is_at_largest_nu(fit: Fit) -> bool:
    """Whether ν puts a whole class at its bound. LIBSVM's b is then infinite."""
    if fit.nu is None or fit.problem is None or fit.problem.has_twins:
        return False
    sides = (fit.y > 0, fit.y < 0)
    return any(side.any() and fit.alpha @ side >= (1 - _BELOW_LIMIT) * (fit.upper @ side) for side in sides)


def _width_note(machine: Solution) -> str:
    widths = machine.fit.width_interval
    assert widths is not None
    number = machine.keys.index(machine.key) + 1
    whose = f" of machine {number}" if len(machine.keys) > 1 else ""
    return (
        f"The {widths.name}{whose} is not unique: {widths.text('{:.6g}'.format)} is optimal. "
        f"svmgui shows {getattr(machine.fit, widths.name):.6g}, and this may be another, with another f."
    )
