"""The choices that several pages offer: the folds, the test points and the ranges."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from svmgui.document import edits
from svmgui.errors import UserError
from svmgui.lessons.locks import Lock
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import check_box, combo_box, described, row
from svmgui.qt.widgets.range_fields import RangeFields
from svmgui.scene.views.evaluation.labels import folds_title
from svmgui.scene.views.evaluation.ranges import ranges_in
from svmgui.svm.analysis.sampling import Folds
from svmgui.svm.ranges import Range

_FOLDS: tuple[Folds, ...] = (*range(2, 11), 20, "loo")
_HOLD_OUT_TIP = "Keep a random share of the points out of the fit, as a test"
_LOADED_TIP = "The test set came from a file, so it stays the test set"
_MIN_BOX = 64  # pixels: it gives way before its row would scroll


def folds_box(workspace: Workspace) -> QComboBox:
    tip = "Split the training points into this many parts, and predict each part from the others"
    box = combo_box("Folds", tip, [(folds_title(folds), folds) for folds in _FOLDS])
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setMinimumWidth(_MIN_BOX)
    box.setMaxVisibleItems(len(_FOLDS))

    def show_folds() -> None:
        folds = workspace.screen.evaluation.folds
        if box.findData(folds) < 0:  # a file may hold any number
            box.addItem(folds_title(folds), folds)
        box.setCurrentIndex(box.findData(folds))

    box.activated.connect(lambda: workspace.editor.set_evaluation(folds=box.currentData()))
    workspace.editor.screen_changed.connect(show_folds)
    workspace.editor.opened.connect(show_folds)
    show_folds()
    return box


def _share_box(percent: int) -> QSpinBox:
    return QSpinBox(minimum=5, maximum=90, value=percent, singleStep=5, suffix="%")


class HoldOut(QWidget):
    """A box that makes a share of the points the test set, and that share."""

    def __init__(self, workspace: Workspace, shows_share: bool = True) -> None:
        super().__init__()
        self._shows_share = shows_share
        self._workspace = workspace
        self.box = check_box("Hold out", _HOLD_OUT_TIP, lambda _: self._apply())
        self.share = _share_box(30)
        self.share.setKeyboardTracking(False)
        described(self.share, "Share held out").valueChanged.connect(self._apply)
        self.setLayout(layout := row(self.box, self.share))
        layout.setSpacing(2)
        workspace.editor.settled.connect(self._follow)
        self._follow()

    def ask(self) -> bool:
        """Ask for the share, and hold it out. False if cancelled."""
        share = _share_box(self.share.value())
        form = dialogs.Form(
            self.window(), "Hold out test points", {"Share of the points": share}, lambda: None
        )
        if accepted := bool(dialogs.run(form)):
            self._hold_out(share.value() / 100)
        return accepted

    def _apply(self) -> None:
        self._hold_out(self.share.value() / 100 if self.box.isChecked() else 0.0)

    def _hold_out(self, share: float) -> None:
        self._workspace.editor.apply("Hold out test points", edits.hold_out(self._workspace.document, share))
        self._follow()

    def _follow(self) -> None:
        document = self._workspace.document
        held = document.held_out[~document.in_test_set]
        only_loaded = document.test_set is not None and not held.any()
        self.setEnabled(not (only_loaded or self._workspace.editor.locked(Lock.POINTS)))
        self.box.setChecked(bool(document.held_out.any()))
        self.box.setText("Loaded test set" if only_loaded else "Hold out")
        self.box.setToolTip(_LOADED_TIP if only_loaded else _HOLD_OUT_TIP)
        self.share.setVisible(self._shows_share and not only_loaded)
        if held.any() and round(self.share.value() * len(held) / 100) != held.sum():
            self.share.blockSignals(True)
            self.share.setValue(round(100 * held.mean()))
            self.share.blockSignals(False)


def ask_ranges(parent: QWidget, workspace: Workspace, spans: Sequence[Range]) -> tuple[str, ...]:
    """Let the user change these ranges. Returns their parameters, or nothing if cancelled."""
    offered = ranges_in(workspace.screen.evaluation, workspace.document)
    rows, fields = [RangeFields(offered, span) for span in spans], dict[str, QWidget]()
    for title, each in zip(("Across", "Up"), rows, strict=False):
        fields |= {title: each.name, f"{title} from": each.low, f"{title} to": each.high}

    def keep() -> None:
        chosen = {each.range.name: each.range for each in rows}
        if len(chosen) < len(rows):
            raise UserError("the two parameters must differ")
        earlier = {span.name: span for span in workspace.screen.evaluation.ranges}
        workspace.editor.set_evaluation(ranges=tuple((earlier | chosen).values()))

    accepted = dialogs.run(dialogs.Form(parent, "Ranges", fields, keep))
    return tuple(each.name.currentData() for each in rows) if accepted else ()
