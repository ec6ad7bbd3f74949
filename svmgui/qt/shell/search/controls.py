"""The model's controls as entries of search."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from svmgui.qt.commands.actions import Kind
from svmgui.qt.shell.controls.model_controls import ModelControls, Row
from svmgui.qt.shell.search.entries import Entry, focus, main_parts
from svmgui.qt.shell.stage import Stage
from svmgui.qt.state.workspace import Workspace
from svmgui.svm.kernels.from_text import KERNELS
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.tasks.registry import TASKS

# A control's title, its other names, and the end of the sentence "It needs …".
_Words = tuple[str, tuple[str, ...], str]

_PARAMETERS = {
    "C": (
        ("cost", "penalty", "regularization", "box constraint"),
        "the soft margin, and a method that uses C",
    ),
    "nu": ((), "“Use ν” under More, or the task of finding outliers"),
    "epsilon": (("tube width",), "regression without ν"),
    "gamma": (("bandwidth", "kernel width"), "a kernel that uses it, such as RBF"),
    "degree": (("polynomial order",), "the polynomial kernel"),
    "coef0": (("offset",), "a kernel that uses it, such as the polynomial one"),
    "k": (("k-mer", "n-gram", "rounds", "Weisfeiler-Lehman"), "texts, such as the data set DNA"),
}
_OTHER_MODEL = "another model or other points"


def _words(controls: ModelControls) -> dict[QWidget, _Words]:
    tasks = tuple(task.title for task in TASKS.values())
    kernels = (*KERNELS, "Gaussian", "radial basis function", "polynomial", "custom", "formula")
    many_classes = "three classes or more"
    words: dict[QWidget, _Words] = {
        controls.task: ("Task", (*tasks, "classification", "SVR", "one-class", "novelty", "anomaly"), ""),
        controls.kernel: ("Kernel", kernels, ""),
        controls.margin: ("Margin", ("hard margin", "soft margin"), "points with classes"),
        controls.focus: ("Focus", ("machine in focus", "pair of classes"), many_classes),
        controls.sigma: ("σ", ("bandwidth", "length scale"), "the RBF kernel"),
        controls.strategy: (
            "Machines",
            ("multiclass", "one vs one", "one vs rest", "ovo", "ovr", "voting"),
            many_classes,
        ),
        controls.slack: (
            "Slack",
            ("squared hinge", "L2 loss", "kernel ridge regression"),
            "the soft margin or regression, without ν",
        ),
        controls.columns: ("Features", ("feature selection", "inputs"), "features that are numbers"),
        controls.weights: (
            "Class weights",
            ("balanced", "imbalanced", "unbalanced"),
            "classes and the soft margin",
        ),
        controls.use_nu: ("Use ν", ("nu-SVM", "nu-SVC", "nu-SVR"), "classes or regression"),
        controls.no_bias: (
            "No bias",
            ("intercept", "offset", "through the origin", "homogeneous"),
            "classes or regression, without ν",
        ),
        controls.penalize: (
            "Penalize b",
            ("bias", "intercept"),
            "two classes, the hard margin and the linear kernel",
        ),
    }
    for name, control in controls.parameters.items():
        keywords, needs = _PARAMETERS.get(name, ((), _OTHER_MODEL))
        words[control] = (PARAMETERS[name].symbol, (name, *keywords), needs)
    return words


def model_controls(stage: Stage, workspace: Workspace) -> Iterator[Entry]:
    """A row that has no words here is found by its accessible name."""
    controls = stage.sidebar.controls
    words = _words(controls)

    def obstacle(row: Row, needs: str) -> str:
        if not row.applies(workspace.document):
            return f"It needs {needs}."
        return "" if controls.offers(row) else "This step of the lesson does not offer it."

    def go(row: Row) -> None:
        stage.unfold_column()
        if row.widget.isHidden():
            controls.more.setChecked(True)
        focus(row.widget)

    for row in controls.rows:
        if row.widget is controls.fractions:  # it is found as a layer
            continue
        first = next(iter(main_parts(row.widget)), row.widget)
        title, keywords, needs = words.get(row.widget, (first.accessibleName(), (), _OTHER_MODEL))
        yield Entry(
            Kind.CONTROL,
            title,
            first.toolTip(),
            partial(go, row),
            keywords,
            obstacle=partial(obstacle, row, needs),
        )
