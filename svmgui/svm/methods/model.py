"""Everything that decides a fit, apart from the data."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.methods.method import Method, Task
from svmgui.svm.methods.registry import method_of
from svmgui.svm.parameters import PARAMETERS

__all__ = ["ClassWeight", "Model", "Task"]

ClassWeight = Literal["balanced"] | tuple[tuple[Any, float], ...] | None


@dataclass(frozen=True)
class Model:
    kernel: Kernel
    task: Task = Task.CLASSES
    C: float = 1.0  # infinite for the hard margin
    nu: float | None = None  # if given, it replaces C for classes and ε for regression
    epsilon: float = 0.1
    class_weight: ClassWeight = None
    strategy: Literal["ovo", "ovr"] = "ovo"

    @property
    def method(self) -> Method:
        return method_of(self.task, self.nu is not None)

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
