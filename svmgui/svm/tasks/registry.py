"""Every task, by name."""

from svmgui.errors import UserError
from svmgui.svm.tasks.classification import CLASSIFICATION
from svmgui.svm.tasks.outlier_detection import OUTLIER_DETECTION
from svmgui.svm.tasks.regression import REGRESSION
from svmgui.svm.tasks.task import Targets, Task

TASKS: dict[str, Task] = {task.name: task for task in (CLASSIFICATION, REGRESSION, OUTLIER_DETECTION)}
DEFAULT_TASK: Task = CLASSIFICATION


def task_named(name: object) -> Task:
    """The task of that name. A task stands for itself."""
    if isinstance(name, Task):
        return name
    if not isinstance(name, str) or name not in TASKS:
        raise UserError(f"task must be one of {', '.join(TASKS)}, not {name!r:.40}")
    return TASKS[name]


def task_for(targets: Targets) -> Task:
    """The usual task for points with such targets."""
    return next(task for task in TASKS.values() if task.targets is targets)
