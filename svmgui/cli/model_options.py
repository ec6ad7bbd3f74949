"""The options that set the model, which `fit` and `export` share, and the exit status of its fit."""

import argparse
import math
from argparse import Namespace
from typing import Any

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.document.settings import PHI, kernel_setting
from svmgui.document.solution import Solution, solve
from svmgui.document.typed_numbers import number_or_nan
from svmgui.errors import UserError
from svmgui.svm.arguments import TooManyPoints
from svmgui.svm.kernels.from_text import KERNELS
from svmgui.svm.methods.registry import LOSSES, has_nu_choice, method_of, plain_method
from svmgui.svm.methods.result import Status
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.tasks.task import Task

DONE, NOT_CERTIFIED = 0, 1


def number(text: str) -> float:
    """As in the window, with 1/2 and 0,5; and inf, for C."""
    return float(text) if math.isnan(value := number_or_nan(text)) else value


def add_model_options(parser: argparse.ArgumentParser) -> None:
    model = parser.add_argument_group("model (overrides a saved document's settings)")
    model.add_argument(
        "--kernel", metavar="NAME|FORMULA", help=f"{', '.join(KERNELS)}, or a formula in x and z"
    )
    model.add_argument("--phi", metavar="MAP", help='a feature map in place of a kernel, such as "x1, x1^2"')
    margin = model.add_mutually_exclusive_group()
    margin.add_argument("--hard", action="store_true", help="the hard margin")
    for name, parameter in PARAMETERS.items():
        note = " for one class; else it chooses nu-SVC or nu-SVR" if name == "nu" else ""
        (margin if name == "C" else model).add_argument(
            f"-{name}" if len(name) == 1 else f"--{name}",
            type=int if parameter.whole else number,
            help=f"default: {parameter.default:g}{note}",
        )
    model.add_argument("--loss", choices=LOSSES, help=f"how slack is paid for; default: {LOSSES[0]}")
    model.add_argument(
        "--class-weight", action="append", metavar="balanced|LABEL=W", help="multiplies C; may be repeated"
    )
    model.add_argument("--no-bias", action="store_true", help="fix b at 0")
    model.add_argument("--penalize-bias", action="store_true", help="add b^2/2 to the linear hard margin")


def configured(document: Document, options: Namespace) -> Document:
    changes: dict[str, Any] = {
        name: value for name in PARAMETERS if (value := getattr(options, name)) is not None
    }
    if options.hard or options.C is not None:
        changes["hard"] = options.hard or math.inf == options.C
    if math.inf == options.C:
        del changes["C"]
    if options.kernel is not None and options.phi is not None:
        raise UserError("give --kernel or --phi, not both")
    if options.kernel is not None:
        changes |= kernel_setting(options.kernel)
    if options.phi is not None:
        changes |= {"kernel": PHI, "phi": options.phi}
    if options.class_weight:
        changes |= _class_weights(document, options.class_weight)
    if options.penalize_bias:
        changes |= {"penalize_bias": True, "hard": changes.get("hard", True)}
    if options.loss is not None:
        changes["loss"] = options.loss
    if options.no_bias:
        changes["fit_intercept"] = False
    if has_nu_choice(document.task):
        changes |= _nu_choice(document.task, options)
    document = edits.configure(document, **changes)
    if changes.get("hard") and not document.settings.is_hard:
        raise UserError(f"the hard margin is for classes, and the task is {document.task}; see --task")
    if options.epsilon is not None and "epsilon" not in plain_method(document.task).parameters:
        raise UserError(f"--epsilon is for regression, and the task is {document.task}; see --task")
    if options.loss is not None:
        method_of(document.task, document.settings.use_nu, options.loss)  # refuses one that does not apply
    if options.no_bias:
        method_of(document.task, document.settings.use_nu, fit_intercept=False)  # refuses a method with ν
    if options.penalize_bias and not document.settings.fit_intercept:
        raise UserError("--penalize-bias needs a bias, and this model has none")
    if options.penalize_bias and not document.settings.can_penalize:
        raise UserError("--penalize-bias needs the linear kernel and the hard margin")
    return document


def _nu_choice(task: Task, options: Namespace) -> dict[str, bool]:
    """ν replaces one parameter of the task's plain method. Giving either of the two chooses its method."""
    (replaced,) = set(plain_method(task).parameters) - set(plain_method(task, with_nu=True).parameters)
    flags, given = f"--{replaced}", getattr(options, replaced) is not None
    if replaced == "C":
        flags, given = "-C and --hard", given or options.hard or options.penalize_bias
    if options.nu is None:
        return {"use_nu": False} if given else {}
    if given:
        raise UserError(f"--nu replaces {flags}: give only one")
    return {"use_nu": True}


def _class_weights(document: Document, words: list[str]) -> dict[str, Any]:
    if not document.class_names:
        raise UserError(f"--class-weight is for classes, and the task is {document.task}")
    if words == ["balanced"]:
        return {"balanced": True}
    spellings = {name.replace("−", "-").removeprefix("+"): at for at, name in enumerate(document.classes)}
    spellings |= {name: at for at, name in enumerate(document.classes)}
    weights = [1.0] * len(document.classes)
    for word in words:
        for pair in [word] if word.rpartition("=")[0] in spellings else word.split(","):
            label, _, weight = pair.strip().rpartition("=")
            if label not in spellings:
                classes = ", ".join(document.classes)
                raise UserError(
                    f'--class-weight takes balanced or LABEL=W, not "{pair}"; the classes are {classes}'
                )
            try:
                weights[spellings[label]] = number(weight)
            except ValueError:
                raise UserError(f'the weight of class {label} must be a number, not "{weight}"') from None
    return {"balanced": False, "class_weights": tuple(weights)}


def solved(document: Document) -> Solution:
    """A refusal is bad input here."""
    solution = solve(document)
    if isinstance(refusal := solution.refusal, TooManyPoints):
        raise UserError(f"{refusal}, with --sample {refusal.limit}")
    if refusal:
        raise refusal
    return solution


def exit_status(solution: Solution) -> int:
    return DONE if solution.status is Status.OPTIMAL else NOT_CERTIFIED
