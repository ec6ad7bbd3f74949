"""From what a user writes to a kernel."""

from dataclasses import replace
from typing import Any

from svmgui.errors import UserError
from svmgui.svm.kernels.formula.error import FormulaError
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.kernels.registry import KERNELS, built_in
from svmgui.svm.parameters import PARAMETERS

__all__ = ["KERNELS", "FormulaError", "kernel_of"]


def kernel_of(description: str, phi: str | None = None, **parameters: object) -> Kernel:
    """A name in `KERNELS` or a formula for k(x, z); or, with `phi`, the dot product of that map.

    Every parameter is checked; the kernel keeps those that it uses.
    """
    values: dict[str, Any] = {name: PARAMETERS[name].checked(value) for name, value in parameters.items()}
    if phi is not None and not isinstance(phi, str):
        raise UserError(f'phi must be a text such as "x1, x1^2", not {phi!r}')
    if phi is None:
        word = description.strip() if isinstance(description, str) else None
        if word in KERNELS:
            return built_in(word, values)
        if word is None or (word.isalpha() and len(word) > 2):
            problem = f"kernel must be one of {', '.join(KERNELS)} or a formula, not {description!r:.60}"
            raise FormulaError(problem, 0, len(str(description)), placed=False)
    from svmgui.svm.kernels.formula.custom import FeatureMap, Formula  # slow to import

    kernel = Formula(description) if phi is None else FeatureMap(phi)
    return replace(kernel, **{name: values[name] for name in kernel.parameters if name in values})
