"""The model as the controls set it. A value that does not apply is kept for when it does again."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from svmgui.errors import UserError
from svmgui.svm.kernels.from_text import KERNELS, kernel_of
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.methods.method import DEFAULT_LOSS, Hyperparameters, Method
from svmgui.svm.methods.model import ClassWeight, Model
from svmgui.svm.methods.registry import checked_loss, plain_method, variants, without_bias
from svmgui.svm.parameters import PARAMETERS, as_number
from svmgui.svm.tasks.registry import DEFAULT_TASK, task_named
from svmgui.svm.tasks.task import Task

# The kernels that are not known by a name alone.
FORMULA, PHI, GIVEN = "formula", "phi", "precomputed"
METHOD_PARAMETERS = Hyperparameters._fields


@dataclass(frozen=True)
class Settings:
    """The value of every control of the model. The task, ν, the loss and the bias name the method."""

    kernel: str = "linear"  # a name in KERNELS, or one of the three above
    hard: bool = False
    C: float = 1.0
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0
    penalize_bias: bool = False
    task: Task = DEFAULT_TASK
    multiclass: Literal["ovo", "ovr"] = "ovo"
    use_nu: bool = False  # ν in place of C for classes, and of ε for regression
    nu: float = 0.5
    epsilon: float = 0.1
    k: int = 3
    formula: str = "(dot(x, z) + 1)^2"
    phi: str = "x1, x1^2"
    balanced: bool = False
    class_weights: tuple[float, ...] = ()  # by class; 1 for those past its end
    loss: str = DEFAULT_LOSS  # how slack is paid for
    fit_intercept: bool = True  # if not, b is fixed at 0

    def __post_init__(self) -> None:
        if math.inf == self.C:
            raise UserError("C must be finite; choose the hard margin instead")
        object.__setattr__(self, "task", task_named(self.task))
        checked_loss(self.loss)
        for name, parameter in PARAMETERS.items():  # plain numbers, whatever kind was given
            object.__setattr__(self, name, parameter.checked(getattr(self, name)))
        for weight in self.class_weights:
            if not 0 <= as_number("a class's weight", weight) < math.inf:
                raise UserError(f"a class's weight must be finite and at least 0, not {weight!r}")
        if self.kernel not in (choices := (*KERNELS, FORMULA, PHI, GIVEN)):
            raise UserError(f"kernel must be one of {', '.join(choices)}, not {self.kernel!r}")
        if self.kernel != GIVEN:
            self.kernel_function  # noqa: B018 - refuses a faulty formula now

    @cached_property
    def kernel_function(self) -> Kernel:
        """Not for a given matrix, which is the document's: see `Document.kernel`."""
        values = {name: getattr(self, name) for name in PARAMETERS if name not in METHOD_PARAMETERS}
        if self.kernel == PHI:
            return kernel_of("linear", phi=self.phi, **values)
        return kernel_of(self.formula if self.kernel == FORMULA else self.kernel, **values)

    def model(self, kernel: Kernel) -> Model:
        weights: ClassWeight = "balanced" if self.balanced else tuple(enumerate(self.class_weights)) or None
        class_weight = self.task.class_weight(weights)
        return Model(
            kernel,
            self.task,
            self.effective_C,
            self.nu if self.has_nu else None,
            self.epsilon,
            class_weight,
            self.multiclass,
            self.method.loss,
            self.method.fit_intercept,
        )

    @property
    def method(self) -> Method:
        method = self.loss_choices.get(self.loss) or plain_method(self.task, self.use_nu)
        return method if self.fit_intercept else without_bias(method) or method

    @property
    def has_bias_choice(self) -> bool:
        """Whether b can be fixed at 0."""
        return without_bias(self.method) is not None

    @cached_property
    def loss_choices(self) -> dict[str, Method]:
        """The method for each loss that applies. The hard margin has no slack, so none does."""
        return {} if self.is_hard else variants(self.task, self.use_nu)

    @property
    def has_nu(self) -> bool:
        return "nu" in self.method.parameters

    @property
    def has_margin_choice(self) -> bool:
        """Whether the margin can be hard."""
        return plain_method(self.task, self.use_nu).allows_hard

    @property
    def is_hard(self) -> bool:
        return self.hard and self.has_margin_choice

    @property
    def effective_C(self) -> float:
        """The C of the problem that is solved."""
        return math.inf if self.is_hard else self.C

    @property
    def linear(self) -> bool:
        return self.kernel != GIVEN and self.kernel_function.linear

    @property
    def can_penalize(self) -> bool:
        return self.linear and self.is_hard and self.fit_intercept

    @property
    def penalizes(self) -> bool:
        return self.penalize_bias and self.can_penalize


def kernel_setting(description: str) -> dict[str, str]:
    """The settings for a kernel as `svmgui.fit` takes it: a name, or else a formula."""
    named = description in KERNELS or description == GIVEN
    return {"kernel": description} if named else {"kernel": FORMULA, "formula": description}
