"""A script that fits the same model with scikit-learn."""

import math

from svmgui.document.document import Document
from svmgui.document.solution import Solution, solve
from svmgui.errors import UserError
from svmgui.files.writers.scripts.source import LANGUAGES, Points
from svmgui.svm.methods.model import Task
from svmgui.svm.methods.result import Status

_ESTIMATORS = {
    "c-svc": "SVC",
    "nu-svc": "NuSVC",
    "epsilon-svr": "SVR",
    "nu-svr": "NuSVR",
    "one-class": "OneClassSVM",
}
_ITS_KERNELS = ("linear", "poly", "rbf", "sigmoid")  # any other is passed as a function
_TOLERANCE = 1e-8  # its default of 10⁻³ would leave b different in the third digit


def sklearn_script(document: Document, known: Solution | None = None) -> str:
    points, model, language = Points(document), document.model, LANGUAGES["py"]
    solution = solve(document, known)
    if not (solution.predictor and solution.solved):
        cause = solution.predictor.explanation if solution.predictor else solution.refusal
        raise UserError(f"there is no model for scikit-learn to fit. {cause}")
    machines, test = solution.predictor.machines.values(), document.held_out
    built_in, hard = model.kernel.name in _ITS_KERNELS, document.settings.is_hard
    arguments = {name: model.value(name) for name in (model if built_in else model.method).parameters}
    if hard:
        arguments["C"] = 10.0 ** math.ceil(
            2 + math.log10(max((fit.alpha[fit.support] / fit.weights[fit.support]).max() for fit in machines))
        )
    arguments["tol"] = float(f"{_TOLERANCE * min(fit.problem.unit for fit in machines if fit.problem):.0e}")
    given = "".join(f", {name}={value!r}" for name, value in arguments.items())
    estimator, against_rest = _ESTIMATORS[model.method.name], points.voting == "ovr"
    imports = [
        "import numpy as np",
        *["import sklearn", "from sklearn.multiclass import OneVsRestClassifier"] * against_rest,
        f"from sklearn.svm import {estimator}",
    ]
    stationary = solution.status is Status.STATIONARY
    optional = {
        "test points": test.any(),
        "kernel": not built_in,
        "hard margin": hard,
        "estimator": True,
        "against the rest": against_rest,
        "fit": True,
        "w": built_in and model.kernel.linear,
        "b": True,
        "support": points.voting != "ovo",
        "not unique": not stationary and not all(fit.unique for fit in machines),
        "stationary": stationary,
        f"error of {model.task}": True,
        "training error": True,
        "test error": test.any(),
    }
    values = points.values(language) | {
        "imports": "\n".join(imports),
        "X_test": language.listed(document.inputs[test]) if test.any() else "",
        "y_test": language.listed(points.y[test]) if test.any() else "",
        "estimator": f"{estimator}(kernel={language.literal(model.kernel.name) if built_in else 'k'}{given})",
        "machines": "model.estimators_" if against_rest else "[model]",
        "signed": "abs(beta)" if model.task is Task.CLASSES else "beta",
    }
    sections = ["sklearn", *points.sections, *(name for name, wanted in optional.items() if wanted)]
    return language.script(sections, values)
