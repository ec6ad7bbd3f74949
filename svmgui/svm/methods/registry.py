"""Every method, by name, and how the settings choose one."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.methods import c_svc, epsilon_svr, no_bias, nu_svc, nu_svr, one_class, squared_slack
from svmgui.svm.methods.method import DEFAULT_LOSS, Method
from svmgui.svm.tasks.task import Task


class Choice(NamedTuple):
    """The settings that choose a method."""

    task: Task
    with_nu: bool
    loss: str
    fit_intercept: bool = True

    @classmethod
    def of(cls, method: Method) -> "Choice":
        return cls(method.task, "nu" in method.parameters, method.loss, method.fit_intercept)


def registered(methods: Iterable[Method]) -> dict[str, Method]:
    """By name. Two methods with one name, or with one choice, are a fault of the program."""
    known: dict[str, Method] = {}
    for method in methods:
        for other in known.values():
            if other.name == method.name:
                raise ValueError(f"two methods are named {method.name}")
            if Choice.of(other) == Choice.of(method):
                raise ValueError(f"the same settings choose both {other.name} and {method.name}")
        known[method.name] = method
    return known


METHODS = registered(
    (
        c_svc.CSVC(),
        nu_svc.NuSVC(),
        epsilon_svr.EpsilonSVR(),
        nu_svr.NuSVR(),
        one_class.OneClass(),
        *squared_slack.METHODS,
        *no_bias.METHODS,
    )
)
LOSSES = tuple(dict.fromkeys(method.loss for method in METHODS.values()))
_BY_CHOICE = {Choice.of(method): method for method in METHODS.values()}


def checked_loss(loss: object) -> str:
    if not isinstance(loss, str) or loss not in LOSSES:
        raise UserError(f"loss must be one of {', '.join(LOSSES)}, not {loss!r:.40}")
    return loss


def plain_method(task: Task, with_nu: bool = False) -> Method:
    """The task's method with the default loss: with or without ν, or else its only one."""
    return (
        _BY_CHOICE.get(Choice(task, with_nu, DEFAULT_LOSS))
        or _BY_CHOICE[Choice(task, not with_nu, DEFAULT_LOSS)]
    )


def has_nu_choice(task: Task) -> bool:
    """Whether the task has both a method with ν and one without."""
    return plain_method(task, True) is not plain_method(task, False)


def variants(task: Task, with_nu: bool) -> dict[str, Method]:
    """By loss: `plain_method`, and the methods that differ from it only in their loss."""
    plain = Choice.of(plain_method(task, with_nu))
    return {
        loss: _BY_CHOICE[choice] for loss in LOSSES if (choice := plain._replace(loss=loss)) in _BY_CHOICE
    }


def without_bias(method: Method) -> Method | None:
    """The same method with b fixed at 0, if there is one."""
    return _BY_CHOICE.get(Choice.of(method)._replace(fit_intercept=False))


def checked_fit_intercept(fit_intercept: object) -> bool:
    if not isinstance(fit_intercept, bool | np.bool_):
        raise UserError(f"fit_intercept must be True or False, not {fit_intercept!r:.40}")
    return bool(fit_intercept)


def method_of(task: Task, with_nu: bool, loss: str = DEFAULT_LOSS, fit_intercept: bool = True) -> Method:
    """The method that these settings choose. A setting that does not apply is refused."""
    plain = plain_method(task, with_nu)
    if not checked_fit_intercept(fit_intercept):
        if method := without_bias(method_of(task, with_nu, loss)):
            return method
        raise UserError(f"the {plain.title} needs its bias; b can be fixed at 0 only in a model without ν")
    if loss == DEFAULT_LOSS:
        return plain
    if checked_loss(loss) not in (choices := variants(task, with_nu)):
        raise UserError(f'the loss "{loss}" does not apply to the {plain.title}')
    return choices[loss]
