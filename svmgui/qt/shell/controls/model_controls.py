"""The model's controls put together: a table of rows, each with the condition under which it shows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.document.settings import METHOD_PARAMETERS
from svmgui.lessons.lesson import Control
from svmgui.qt.shell.controls.columns import ColumnControl
from svmgui.qt.shell.controls.kernel import KernelControl
from svmgui.qt.shell.controls.machines import FocusControl, StrategyControl
from svmgui.qt.shell.controls.parameter import ParameterControl, SigmaControl
from svmgui.qt.shell.controls.slack import SlackControl
from svmgui.qt.shell.controls.switches import MarginControl, Switch
from svmgui.qt.shell.controls.weights import WeightControl, class_weights_of
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import described, holder, plain_label, row
from svmgui.qt.widgets.segments import Segments
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.methods.method import DEFAULT_LOSS
from svmgui.svm.methods.registry import has_nu_choice, plain_method
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.tasks.registry import TASKS

_TASKS = list(TASKS.values())


@dataclass(frozen=True, eq=False)
class Row:
    """One control, with its title and the condition under which it shows."""

    title: str
    control: Control | None  # the name by which a lesson allows it; None is always
    widget: Any  # it has `follow`, and may have `entered`
    applies: Callable[[Document], bool]
    narrow: bool = False  # two narrow rows share a line


def _uses(name: str, document: Document) -> bool:
    return name in document.model.parameters and not (name == "C" and document.settings.is_hard)


def _has_many_classes(document: Document) -> bool:
    return len(document.class_names) > 2


class ModelControls(QWidget):
    """A column for the sidebar, or a wide `strip` for presenting."""

    entered = Signal()  # a typed number was confirmed

    def __init__(self, workspace: Workspace, strip: bool = False) -> None:
        super().__init__()
        self._workspace, self._strip = workspace, strip
        self._allowed = frozenset(Control)
        self._state: object = None
        self._shown: list[Row] | None = None
        self.tasks = Segments((task.title, task.description) for task in _TASKS)
        self.tasks.group.idClicked.connect(self._choose_task)
        self.more = described(
            QToolButton(autoRaise=True), "More", "Show ν, the slack, the weights and the features"
        )
        self.more.setText("More")
        self.more.setCheckable(True)
        self.more.toggled.connect(self._follow)
        self.margin, self.kernel = MarginControl(workspace), KernelControl(workspace, brief=strip)
        tip = "Also draw the line that minimizes ½(‖w‖² + b²), as notes with D = I do"
        self.penalize = Switch(workspace, "penalize_bias", "Penalize b", tip)
        tip = "Set the share of margin errors and support vectors, and let the method find C or ε"
        self.use_nu = Switch(workspace, "use_nu", "Use ν", tip)
        self.parameters = {name: ParameterControl(workspace, each) for name, each in PARAMETERS.items()}
        self.sigma, self.weights = SigmaControl(workspace), WeightControl(workspace)
        self.strategy, self.focus = StrategyControl(workspace), FocusControl(workspace)
        self.slack = SlackControl(workspace)
        self.columns = ColumnControl(workspace)
        self._rows = self._table()
        self._titles = {each: plain_label(each.title) for each in self._rows}
        self._heading = holder(row(self.tasks, self.more))
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        self._grid.setHorizontalSpacing(14 if strip else 6)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.addWidget(self._heading, 0, 0, 1, 4)
        self.setLayout(self._grid)
        for each in self._rows:
            for widget in (self._titles[each], each.widget):
                widget.setParent(self)
                widget.hide()
            if hasattr(each.widget, "entered"):
                each.widget.entered.connect(self.entered)
        workspace.editor.document_changed.connect(self._follow)
        workspace.display.restyled.connect(self._follow)
        self._follow()

    def _table(self) -> list[Row]:
        """What waits behind More also shows whenever it is in use."""

        def parameters(*names: str) -> list[Row]:
            return [
                Row(
                    PARAMETERS[name].symbol,
                    Control(name),
                    self.parameters[name],
                    partial(_uses, name),
                    not self.parameters[name].slider,
                )
                for name in names
            ]

        def offers_nu(document: Document) -> bool:
            return has_nu_choice(document.task) and (self.more.isChecked() or document.settings.use_nu)

        def offers_losses(document: Document) -> bool:
            used = document.settings.loss != DEFAULT_LOSS
            return len(document.settings.loss_choices) > 1 and (self.more.isChecked() or used)

        def has_weights(document: Document) -> bool:
            used = document.settings.balanced or bool(document.settings.class_weights)
            return (
                bool(document.class_names)
                and not document.settings.is_hard
                and (self.more.isChecked() or used)
            )

        def has_columns(document: Document) -> bool:
            unusual = (
                len(document.column_names) > 2
                or document.scaling is not None
                or document.features is not None
            )
            return document.reads is Reads.NUMBERS and (self.more.isChecked() or unusual)

        of_method = [name for name in PARAMETERS if name in METHOD_PARAMETERS]
        return [
            Row(
                "Margin",
                Control.MARGIN,
                self.margin,
                lambda document: plain_method(document.task).allows_hard,
                True,
            ),
            Row("", Control.MARGIN, self.use_nu, offers_nu, True),
            Row(
                "",
                Control.PENALIZE_BIAS,
                self.penalize,
                lambda document: document.settings.can_penalize and len(document.classes) == 2,
                True,
            ),
            *parameters(*of_method),
            Row("Slack", Control.LOSS, self.slack, offers_losses),
            Row("Kernel", Control.KERNEL, self.kernel, lambda document: True),
            *parameters(*(name for name in PARAMETERS if name not in of_method)),
            Row(
                "σ",
                Control.GAMMA,
                self.sigma,
                lambda document: document.kernel.gaussian_gamma == document.settings.gamma,
            ),
            Row("Machines", Control.CLASSES, self.strategy, _has_many_classes),
            Row("Focus", None, self.focus, _has_many_classes),
            Row("Features", Control.COLUMNS, self.columns, has_columns),
            Row("Weights", Control.WEIGHTS, self.weights, has_weights),
        ]

    def allow(self, controls: frozenset[Control]) -> None:
        self._allowed = controls
        self._follow()

    @property
    def is_empty(self) -> bool:
        """Whether it can never show anything for these points."""
        return not self._allowed and not self._shown

    def _choose_task(self, index: int) -> None:
        document = edits.configure(self._workspace.document, task=_TASKS[index])
        self._workspace.editor.apply("Change the task", document, reveals=True)
        self._follow_task()

    def _follow_task(self) -> None:
        document = self._workspace.document
        self.tasks.group.button(_TASKS.index(document.task)).setChecked(True)
        features_needed = 1 if document.reads is Reads.NUMBERS else 0
        last = len(document.column_names) - 1
        spare_column = last if last >= features_needed else None
        for at, task in enumerate(_TASKS):
            self.tasks.group.button(at).setEnabled(not task.missing_target(spare_column))

    def _follow(self) -> None:
        document = self._workspace.document
        # A drag changes none of this, so it costs the controls nothing.
        state = (
            (
                document.settings,
                document.classes,
                document.chosen,
                len(document.column_names),
                document.reads,
            ),
            (document.scaling is None, class_weights_of(document)),
            (self._allowed, self._workspace.theme, self.more.isChecked()),
        )
        if state == self._state:
            return
        self._state = state
        allowed = (None, *self._allowed)
        shown = [each for each in self._rows if each.control in allowed and each.applies(document)]
        had_heading = not self._heading.isHidden()
        self._heading.setVisible(Control.TASK in self._allowed)
        self._follow_task()
        for each in shown:
            each.widget.follow()
            # Level with the first line of a tall control.
            first_line = min(each.widget.sizeHint().height(), self.kernel.list.sizeHint().height())
            self._titles[each].setMinimumHeight(first_line)
        if shown != self._shown or had_heading == self._heading.isHidden():
            self._lay_out(shown)

    def _lay_out(self, shown: list[Row]) -> None:
        self._shown, grid = shown, self._grid
        for each in self._rows:
            grid.removeWidget(self._titles[each])
            grid.removeWidget(each.widget)
        lines: list[list[Row]] = []
        for each in shown:
            if each.narrow and lines and [other.narrow for other in lines[-1]] == [True]:
                lines[-1].append(each)
            else:
                lines.append([each])
        across = 2 if self._strip else 1
        for at, (first, *others) in enumerate(lines, int(not self._heading.isHidden())):
            line, left = at // across, 4 * (at % across)
            grid.addWidget(self._titles[first], line, left, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(first.widget, line, left + 1, 1, 1 if others else 3)
            for each in others:
                if each.title:
                    grid.addWidget(self._titles[each], line, left + 2)
                grid.addWidget(each.widget, line, left + 2 + bool(each.title), 1, 2 - bool(each.title))
            grid.setColumnStretch(left + 3, 1)
        for each in self._rows:
            self._titles[each].setVisible(each in shown and bool(each.title))
            each.widget.setVisible(each in shown)
