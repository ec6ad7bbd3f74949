"""A pytest plug-in for the gaps in Wine, which `.ci/wine-tests` loads. Real Windows needs none of it."""

import _winapi

# Wine 8 aborts in this function. Without it, shutil.copy2 copies in Python.
del _winapi.CopyFile2


def pytest_sessionstart():
    from svmgui.svm.solver import native

    assert native.library(), "the Windows build of the C library must load"
