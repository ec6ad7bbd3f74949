"""Every kernel that has a name."""

from dataclasses import fields
from typing import Any

from svmgui.svm.kernels.gaussian import Gaussian
from svmgui.svm.kernels.linear import Linear
from svmgui.svm.kernels.polynomial import Polynomial
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.kernels.sigmoid import Sigmoid
from svmgui.svm.parameters import PARAMETERS

_ROWS: tuple[type[Kernel], ...] = (Linear, Polynomial, Gaussian, Sigmoid)
KERNELS = {row.name: row for row in _ROWS}


def kernel_of(description: str, **parameters: Any) -> Kernel:
    """Every parameter is checked; the kernel keeps those that it uses."""
    if not isinstance(description, str) or description not in KERNELS:
        raise ValueError(f"kernel must be one of {', '.join(KERNELS)}, not {description!r}")
    values = {name: PARAMETERS[name].checked(value) for name, value in parameters.items()}
    row = KERNELS[description]
    return row(**{field.name: values[field.name] for field in fields(row) if field.name in values})
