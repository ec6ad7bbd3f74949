"""Everything that decides a fit, apart from the data."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.methods.method import DEFAULT_LOSS, Hyperparameters, Method
from svmgui.svm.methods.registry import method_of
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.tasks.registry import DEFAULT_TASK
from svmgui.svm.tasks.task import Task

ClassWeight = Literal["balanced"] | tuple[tuple[Any, float], ...] | None


@dataclass(frozen=True)
class Model:
    """A kernel, a method and their parameters. The task, ν, the loss and the bias name the method."""

    kernel: Kernel
    task: Task = DEFAULT_TASK
    C: float = 1.0  # infinite for the hard margin
    nu: float | None = None  # if given, it replaces C for classes and ε for regression
    epsilon: float = 0.1
    class_weight: ClassWeight = None
    strategy: Literal["ovo", "ovr"] = "ovo"
    loss: str = DEFAULT_LOSS
    fit_intercept: bool = True

    @cached_property
    def method(self) -> Method:
        method = method_of(self.task, self.nu is not None, self.loss, self.fit_intercept)
        if method.allows_hard and math.isinf(self.C):  # with no slack, every loss is the same
            return method_of(self.task, self.nu is not None, DEFAULT_LOSS, self.fit_intercept)
        return method

    @property
    def title(self) -> str:
        """Its method's, or a better known one that these parameters give it."""
        return self.method.special_case(self.hyperparameters) or self.method.title

    @cached_property
    def hyperparameters(self) -> Hyperparameters:
        return Hyperparameters(self.C, PARAMETERS["nu"].default if self.nu is None else self.nu, self.epsilon)

    @property
    def parameters(self) -> tuple[str, ...]:
        """The rows of `PARAMETERS` that apply: the method's, then the kernel's."""
        return (*self.method.parameters, *self.kernel.parameters)

    def value(self, name: str) -> float:
        value = getattr(self.kernel if name in self.kernel.parameters else self, name)
        return PARAMETERS[name].default if value is None else value

    def having(self, name: str, value: Any) -> "Model":
        """The same model with one parameter changed, be it the method's or the kernel's."""
        if name in self.kernel.parameters:
            return replace(self, kernel=replace(self.kernel, **{name: value}))
        return replace(self, **{name: value})
