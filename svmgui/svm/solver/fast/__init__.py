"""The inner loops that numba compiles. Only `compiled` imports this package."""

from svmgui.svm.solver.fast.pivoting import pivot
from svmgui.svm.solver.fast.smo import descend

__all__ = ["descend", "pivot"]
