import pytest

from svmgui.document.datasets import generate
from svmgui.document.solution import solve
from svmgui.scene.painters.registry import PAINTERS
from svmgui.scene.views.summary import summary
from svmgui.svm.tasks.registry import TASKS


def test_every_task_has_a_painter():
    assert set(PAINTERS) == set(TASKS.values())


def test_a_task_without_a_painter_is_a_fault_and_no_message(monkeypatch):
    solution = solve(generate("moons", 10))
    monkeypatch.delitem(PAINTERS, solution.document.task)
    with pytest.raises(LookupError, match="the task classes has no painter"):
        summary(solution)
