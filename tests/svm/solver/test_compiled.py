"""When the compiled code is loaded, and that nobody waits for it who should not."""

import subprocess
import sys
import textwrap

import numpy as np
import pytest

import svmgui
from svmgui.svm.arrays import Cancelled

_SETUP = """
import sys, time, numpy as np, svmgui
from svmgui.svm.kernels.from_text import kernel_of
from svmgui.svm.methods.predictor import Model, train
from svmgui.svm.solver import compiled
X = np.random.default_rng(0).normal(size=(900, 2))
y = X[:, 0] * X[:, 1] > 0
"""


def fresh(code):
    return subprocess.check_output([sys.executable, "-c", _SETUP + textwrap.dedent(code)], text=True).split()


def test_small_fits_and_a_single_larger_one_import_neither_numba_nor_scipy():
    code = """
        for _ in range(20):
            svmgui.fit(X[:150], y[:150], "rbf", gamma=50), svmgui.fit(X, y)
        print("scipy" in sys.modules, svmgui.fit(X, y, "rbf").status, "numba" in sys.modules)
    """
    assert fresh(code) == ["False", "optimal", "False"]


def test_a_window_goes_on_fitting_until_the_compiled_code_arrives():
    pytest.importorskip("numba")
    code = """
        statuses = {train(Model(kernel_of("rbf")), X, y).status for _ in range(3)}
        print(compiled.ready())
        while not compiled.ready() and time.process_time() < 60:
            statuses.add(train(Model(kernel_of("rbf")), X, y).status)
            time.sleep(0.05)
        print(bool(compiled.ready()), *statuses)
    """
    assert fresh(code) == ["None", "True", "optimal"]


def test_everything_is_solved_without_numba():
    code = """
        sys.modules["numba"] = None
        print(*{svmgui.fit(X, y, "rbf").status for _ in range(4)}, compiled.ready())
    """
    assert fresh(code) == ["optimal", "None"]


def test_a_long_fit_can_be_cancelled_midway(each_solver):
    calls = []

    def checkpoint():
        calls.append(None)
        if len(calls) == 8:
            raise Cancelled

    X = np.random.default_rng(0).normal(size=(3000, 2))
    with pytest.raises(Cancelled):
        svmgui.fit(X, X[:, 0] > X[::-1, 1], "rbf", gamma=100, checkpoint=checkpoint)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
@pytest.mark.parametrize("nu", [None, 0.5])
def test_targets_whose_squares_are_no_doubles_end_with_a_status(scale, nu, each_solver):
    X = np.random.default_rng(0).normal(size=(60, 2))
    for C in (1e-300, 1, 1e300):
        fit = svmgui.fit_regression(X, X[:, 0] * scale, 0, nu, "rbf", C)
        assert fit.status == "inexact" or (fit.status == "optimal" and np.isfinite(fit.values).all())
