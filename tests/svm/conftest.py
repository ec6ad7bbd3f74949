import pytest

from svmgui.svm.solver import native


@pytest.fixture(params=["numpy", "compiled"])
def each_solver(request, monkeypatch):
    """Runs a test without the C library, and with it."""
    if request.param == "numpy":
        monkeypatch.setattr(native, "library", lambda: None)
    else:
        assert native.library()
