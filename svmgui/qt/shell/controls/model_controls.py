"""The model's controls put together: a table of rows, each with the condition under which it shows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from svmgui.document.document import Document
from svmgui.document.screen import Layer
from svmgui.document.settings import METHOD_PARAMETERS
from svmgui.lessons.lesson import Control
from svmgui.qt.shell.controls.columns import ColumnControl
from svmgui.qt.shell.controls.kernel import KernelControl
from svmgui.qt.shell.controls.machines import FocusControl, StrategyControl
from svmgui.qt.shell.controls.parameter import ParameterControl, SigmaControl
from svmgui.qt.shell.controls.slack import SlackControl
from svmgui.qt.shell.controls.switches import FractionsSwitch, MarginControl, Switch
from svmgui.qt.shell.controls.task import TaskControl
from svmgui.qt.shell.controls.weights import WeightControl, class_weights_of
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import column
from svmgui.qt.widgets.fold import FoldButton
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.methods.method import DEFAULT_LOSS
from svmgui.svm.methods.registry import has_nu_choice, plain_method
from svmgui.svm.parameters import PARAMETERS


def _always(document: Document) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class Row:
    """One control, with the conditions under which it shows."""

    widget: Any  # it has `follow`, and may have `entered`
    control: Control | None  # the name by which a lesson allows it; None is always
    applies: Callable[[Document], bool] = _always
    in_use: Callable[[Document], bool] = _always  # until then it waits under More
    main: bool = True  # whether a lesson that names `control` asks for this very row


def _uses(name: str, document: Document) -> bool:
    return name in document.model.parameters and not (name == "C" and document.settings.is_hard)


def _has_many_classes(document: Document) -> bool:
    return len(document.class_names) > 2


def _has_unusual_columns(document: Document) -> bool:
    return len(document.column_names) > 2 or document.scaling is not None or document.features is not None


class ModelControls(QWidget):
    """The controls of the model, one under another."""

    entered = Signal()  # a typed number was confirmed
    emptied = Signal(bool)  # whether no control shows

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._allowed = frozenset(Control)
        self._state: object = None
        self._shown: list[QWidget] = []
        self._in_use: list[Row] = []  # when More was last closed, so that no row moves while it is open
        self.task, self.kernel = TaskControl(workspace), KernelControl(workspace)
        self.margin = MarginControl(workspace)
        self.more = FoldButton("More", "Show or hide the settings that are seldom needed")
        self.more.toggled.connect(self._follow)
        tip = "Also draw the line that minimizes ½(‖w‖² + b²), as notes with D = I do"
        self.penalize = Switch(workspace, "penalize_bias", "Penalize b", tip)
        tip = "Fix b at 0. A straight boundary then passes through the origin"
        self.no_bias = Switch(workspace, "fit_intercept", "No bias", tip, inverted=True)
        tip = "Set the share of margin errors and support vectors, and let the method find C or ε"
        self.use_nu = Switch(workspace, "use_nu", "Use ν", tip)
        self.parameters = {name: ParameterControl(workspace, each) for name, each in PARAMETERS.items()}
        self.sigma, self.weights = SigmaControl(workspace), WeightControl(workspace)
        self.strategy, self.focus = StrategyControl(workspace), FocusControl(workspace)
        self.slack, self.columns = SlackControl(workspace), ColumnControl(workspace)
        self.fractions = FractionsSwitch(workspace)
        self.rows = self._table()
        self._column = column()
        self._column.setSpacing(7)
        self.setLayout(self._column)
        for widget in (self.more, *(each.widget for each in self.rows)):
            self._column.addWidget(widget)
            widget.hide()
            if hasattr(widget, "entered"):
                widget.entered.connect(self.entered)
        for choices in self.findChildren(QComboBox):
            choices.installEventFilter(self)
        workspace.editor.document_changed.connect(self._follow)
        workspace.editor.screen_changed.connect(self._follow)
        workspace.display.restyled.connect(self._follow)
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Over a list, the wheel scrolls the column and leaves the model alone."""
        if event.type() != QEvent.Type.Wheel:
            return False
        event.ignore()
        return True

    def _table(self) -> list[Row]:
        names = sorted(PARAMETERS, key=lambda name: name not in METHOD_PARAMETERS)
        return [
            Row(self.task, Control.TASK),
            Row(self.kernel, Control.KERNEL),
            Row(self.margin, Control.MARGIN, lambda document: plain_method(document.task).allows_hard),
            *(Row(self.parameters[name], Control(name), partial(_uses, name)) for name in names),
            Row(self.focus, None, _has_many_classes),
            Row(
                self.sigma,
                Control.GAMMA,
                lambda document: document.kernel.gaussian_gamma == document.settings.gamma,
                lambda document: False,
                main=False,
            ),
            Row(
                self.strategy,
                Control.CLASSES,
                _has_many_classes,
                lambda document: document.settings.multiclass != "ovo",
            ),
            Row(
                self.slack,
                Control.LOSS,
                lambda document: len(document.settings.loss_choices) > 1,
                lambda document: document.settings.loss != DEFAULT_LOSS,
            ),
            Row(
                self.columns,
                Control.COLUMNS,
                lambda document: document.reads is Reads.NUMBERS,
                _has_unusual_columns,
            ),
            Row(
                self.weights,
                Control.WEIGHTS,
                lambda document: bool(document.class_names) and not document.settings.is_hard,
                lambda document: document.settings.balanced or bool(document.settings.class_weights),
            ),
            Row(
                self.use_nu,
                Control.MARGIN,
                lambda document: has_nu_choice(document.task),
                lambda document: document.settings.use_nu,
                main=False,
            ),
            Row(
                self.no_bias,
                Control.BIAS,
                lambda document: document.settings.has_bias_choice,
                lambda document: not document.settings.fit_intercept,
            ),
            Row(
                self.penalize,
                Control.PENALIZE_BIAS,
                lambda document: document.settings.can_penalize and len(document.classes) == 2,
                lambda document: document.settings.penalize_bias,
            ),
            Row(self.fractions, Control.TASK, in_use=lambda document: self._with_fractions, main=False),
        ]

    @property
    def _with_fractions(self) -> bool:
        return Layer.FRACTIONS in self._workspace.screen.layers

    def allow(self, controls: frozenset[Control]) -> None:
        self._allowed = controls
        self._follow()

    def offers(self, row: Row) -> bool:
        """Whether it shows, or would show if More were opened."""
        return row.widget in self._shown or (self.more in self._shown and row.control in self._allowed)

    @property
    def is_empty(self) -> bool:
        return not self._shown

    def _follow(self) -> None:
        document = self._workspace.document
        # A drag changes none of this, so it costs the controls nothing.
        state = (
            (document.settings, document.classes, document.chosen, len(document.column_names)),
            (document.reads, document.scaling is None, class_weights_of(document), self._with_fractions),
            (self._allowed, self._workspace.theme, self.more.isChecked()),
        )
        if state == self._state:
            return
        self._state = state
        shown = self._wanted(document)
        for widget in shown:
            if widget is not self.more:
                widget.follow()
        if shown != self._shown:
            self._lay_out(shown)

    def _wanted(self, document: Document) -> list[Any]:
        """The widgets to show, from the top. A lesson's step that picks its controls has no More."""
        rows = [
            each for each in self.rows if each.control in (None, *self._allowed) and each.applies(document)
        ]
        if Control.TASK not in self._allowed:
            return [each.widget for each in rows if each.main or each.in_use(document)]
        if not self.more.isChecked():
            self._in_use = [each for each in rows if each.in_use(document)]
        above = [each for each in rows if each.in_use is _always or each in self._in_use]
        below = [each for each in rows if each not in above and self.more.isChecked()]
        return [*(each.widget for each in above), self.more, *(each.widget for each in below)]

    def _lay_out(self, shown: list[QWidget]) -> None:
        for widget in set(self._shown) - set(shown):
            widget.hide()
        self._shown = shown
        for at, widget in enumerate(shown):
            self._column.removeWidget(widget)
            self._column.insertWidget(at, widget)
            widget.show()
        self._order_tabs()
        self.emptied.emit(not shown)

    def _order_tabs(self) -> None:
        """Tab goes down the column."""
        stops = [part for widget in self._shown for part in (widget, *widget.findChildren(QWidget))]
        stops = [part for part in stops if part.focusPolicy() & Qt.FocusPolicy.TabFocus]
        stops = [part for part in stops if part.window() is self.window() and not part.focusProxy()]
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)
