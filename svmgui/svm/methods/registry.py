"""Every method."""

from svmgui.svm.methods.c_svc import CSVC
from svmgui.svm.methods.epsilon_svr import EpsilonSVR
from svmgui.svm.methods.method import Method, Task
from svmgui.svm.methods.nu_svc import NuSVC
from svmgui.svm.methods.nu_svr import NuSVR
from svmgui.svm.methods.one_class import OneClass

METHODS = {row.name: row for row in (CSVC(), NuSVC(), EpsilonSVR(), NuSVR(), OneClass())}
_CHOICES = {(row.task, "nu" in row.parameters): row for row in METHODS.values()}


def method_of(task: Task, with_nu: bool) -> Method:
    """The task's method with or without ν, or its only one."""
    return _CHOICES.get((task, with_nu)) or _CHOICES[task, not with_nu]
