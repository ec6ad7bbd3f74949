"""What every method can do."""

from enum import StrEnum


class Task(StrEnum):
    CLASSES = "classes"
    REGRESSION = "regression"
    ONE_CLASS = "one-class"


class Method:
    name = title = "C-SVC"
    task = Task.CLASSES
    parameters: tuple[str, ...] = ("C",)
    role_names: tuple[str, ...] = ("misclassified", "inside", "on the margin", "outside")
