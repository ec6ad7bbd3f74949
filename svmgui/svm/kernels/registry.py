"""Every kernel that has a name."""

from dataclasses import fields

from svmgui.svm.kernels.gaussian import Gaussian
from svmgui.svm.kernels.graphs.kernel import WeisfeilerLehman
from svmgui.svm.kernels.linear import Linear
from svmgui.svm.kernels.polynomial import Polynomial
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.kernels.sigmoid import Sigmoid
from svmgui.svm.kernels.texts import Spectrum, Words

_ROWS: tuple[type[Kernel], ...] = (Linear, Polynomial, Gaussian, Sigmoid, Spectrum, Words, WeisfeilerLehman)
KERNELS = {row.name: row for row in _ROWS}


def built_in(name: str, values: dict[str, float]) -> Kernel:
    """The kernel of that name, with those of the values that it uses."""
    row = KERNELS[name]
    return row(**{field.name: values[field.name] for field in fields(row) if field.name in values})
