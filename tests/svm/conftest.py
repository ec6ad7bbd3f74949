import pytest

from svmgui.svm.solver import compiled


@pytest.fixture(params=["numpy", "compiled"])
def each_solver(request, monkeypatch):
    """Runs a test without the extra `fast`, and with it."""
    if request.param == "numpy":
        monkeypatch.setattr(compiled, "ready", lambda: None)
    else:
        pytest.importorskip("numba")
        assert compiled.load()
