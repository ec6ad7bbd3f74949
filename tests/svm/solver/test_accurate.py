"""Sums of two doubles, against decimal arithmetic with 60 digits."""

from decimal import Decimal, localcontext
from pathlib import Path

import numpy as np
import pytest

import svmgui
from svmgui.svm.kernels.gaussian import Gaussian
from svmgui.svm.kernels.polynomial import Polynomial
from svmgui.svm.solver.accurate import accurate_kernel_sum, kernel_sum_epsilon


def exact_value(kernel, x, z):
    pairs = [(Decimal(a), Decimal(b)) for a, b in zip(x, z, strict=True)]
    if isinstance(kernel, Gaussian):
        return (-Decimal(kernel.gamma) * sum((a - b) ** 2 for a, b in pairs)).exp()
    return (Decimal(kernel.gamma) * sum(a * b for a, b in pairs) + Decimal(kernel.coef0)) ** kernel.degree


@pytest.mark.parametrize(
    "kernel", [Gaussian(0.01), Gaussian(3.3), Gaussian(1e4), Polynomial(0.3, 7, 1.1)], ids=str
)
def test_a_sum_that_cancels_is_as_accurate_as_it_claims(kernel, each_solver):
    rng = np.random.default_rng(0)
    centers = rng.normal(size=(12, 3))
    X = centers[:5] + 0.01 * rng.normal(size=(5, 3))
    weights = np.linalg.svd(kernel(X, centers))[2][-1] * 1e12  # every sum is nearly 0
    with localcontext(prec=60):
        exact = [
            sum(Decimal(w) * exact_value(kernel, x, z) for w, z in zip(weights, centers, strict=True))
            for x in X
        ]
    size = np.sqrt(kernel.diagonal(X)) * (np.abs(weights) @ np.sqrt(kernel.diagonal(centers)))
    errors = accurate_kernel_sum(kernel, centers, weights, X) - np.array(exact, float)
    assert (np.abs(errors) <= kernel_sum_epsilon(kernel) * size).all()


def test_the_product_has_no_long_double():
    """Windows and Apple silicon lack it, so a certificate that used it would differ between machines."""
    sources = [path for path in Path(svmgui.__file__).parent.rglob("*") if path.suffix in (".py", ".c", ".h")]
    words = ("longdouble", "long double", "float128", "float96")
    assert len(sources) > 100
    assert not [path.name for path in sources if any(word in path.read_text("utf-8") for word in words)]
