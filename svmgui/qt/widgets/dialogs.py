"""Questions, messages and progress. All text in them is plain."""

from collections.abc import Callable, Container, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QMessageBox,
    QProgressBar,
    QProgressDialog,
    QWidget,
)

from svmgui.errors import UserError
from svmgui.files.disk import Stamp, stamp_of
from svmgui.qt.widgets.basic import described, plain_label
from svmgui.qt.widgets.worker import PATIENCE, Worker
from svmgui.svm.arrays import Cancelled, Checkpoint
from svmgui.svm.progress import Work

Result = TypeVar("Result")
_NOTCHES = 100


def preferences() -> QSettings:
    """For writing. Read with `preference`, since the file can hold anything."""
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "svmgui", "svmgui")


def preference(name: str, default: Result, allowed: Container[object] | None = None) -> Result:
    """The saved value if it has the default's type and is allowed; else the default. A list is of texts."""
    try:
        value = preferences().value(name)
        if isinstance(default, list):  # the file cannot tell a list of one from a text
            value = msgspec.convert([value] if isinstance(value, str) else value, list[str])
        elif not isinstance(value, type(default)):
            value = msgspec.convert(value, type(default), strict=False)
    except Exception:  # Qt's own decoding of a damaged value raises errors of many kinds
        return default
    return cast(Result, value) if allowed is None or value in allowed else default


def run(dialog: QDialog) -> bool:
    """Whether it was accepted. It lives on until control returns to the event loop."""
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def ask(
    parent: QWidget,
    text: str,
    answers: Sequence[str],
    icon: QMessageBox.Icon = QMessageBox.Icon.Question,
    default: int = 0,
) -> str:
    """Enter means the answer at `default`, which must lose no work. Escape means the last."""
    box = QMessageBox(icon, "svmgui", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    role = QMessageBox.ButtonRole
    roles = [role.DestructiveRole] * len(answers)
    roles[0] = role.AcceptRole
    roles[-1] = role.RejectRole
    buttons = [box.addButton(answer, part) for answer, part in zip(answers, roles, strict=True)]
    box.setDefaultButton(buttons[default])
    box.setEscapeButton(buttons[-1])
    run(box)
    return box.clickedButton().text() if box.clickedButton() else answers[-1]


def complain(parent: QWidget, problem: object) -> None:
    text = str(problem)
    ask(parent, text if text.endswith(".") else f"{text}.", ["OK"], QMessageBox.Icon.Warning)


def agreed_path(
    parent: QWidget, path: Path, stamp: Stamp | None, choose: Callable[[], Path | None]
) -> Path | None:
    """Where to save a file that was last seen with this stamp. It asks if somebody has written it since."""
    if stamp_of(path) in (stamp, None):
        return path
    text = f"{path.name} has changed on disk since this window last opened or saved it."
    answer = ask(parent, text, ["Save as…", "Overwrite", "Cancel"], QMessageBox.Icon.Warning)
    if answer == "Save as…":
        return choose()
    return path if answer == "Overwrite" else None


def choose_file(
    parent: QWidget, title: str, filters: Sequence[str], save_as: str | None = None
) -> Path | None:
    """When saving, a name without an ending gets that of `save_as`. With no filters, it asks for a folder."""
    dialog = QFileDialog(parent, title, preference("folder", ""))
    dialog.setNameFilters(filters)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile if filters else QFileDialog.FileMode.Directory)
    if not run(dialog):
        return None
    path = Path(dialog.selectedFiles()[0])
    preferences().setValue("folder", str(path.parent))
    return path


def with_progress(parent: QWidget, text: str, job: Callable[[Checkpoint], Result]) -> Result:
    """Run the job while the window stays alive. Raises what it raises, or Cancelled."""

    def as_work(checkpoint: Checkpoint) -> Work[Result]:
        yield 0.0
        return job(checkpoint)

    return with_progress_bar(parent, text, as_work)


def with_progress_bar(parent: QWidget, text: str, job: Callable[[Checkpoint], Work[Result]]) -> Result:
    """`with_progress`, for work that tells how far it is."""
    worker, share = Worker(), 0.0
    outcome: list[Any] = []

    def whole_job(checkpoint: Checkpoint) -> Result:
        nonlocal share
        work = job(checkpoint)
        try:
            while True:
                share = next(work)
                checkpoint()
        except StopIteration as end:
            return end.value

    def show_share() -> None:
        if share:
            bar.setRange(0, _NOTCHES)
            bar.setValue(round(share * _NOTCHES))

    worker.done.connect(outcome.append)
    worker.failed.connect(outcome.append)
    worker.submit(whole_job)
    if not worker.wait(PATIENCE) and not outcome:
        progress = QProgressDialog("", "Cancel", 0, 0, parent)
        progress.setLabel(plain_label(text))
        bar = QProgressBar(maximum=0)  # its value is set directly: the dialog's setValue runs the event loop
        progress.setBar(bar)
        progress.setWindowTitle("svmgui")
        worker.done.connect(progress.accept)
        worker.failed.connect(progress.accept)
        (timer := QTimer(progress, interval=100)).timeout.connect(show_share)
        timer.start()
        run(progress)
        worker.cancel()
    if not outcome:
        raise Cancelled
    if isinstance(outcome[0], Exception):
        raise outcome[0]
    return outcome[0]


def text_field(text: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.selectAll()
    return field


class Form(QDialog):
    """A dialog of named fields. OK calls `act`; if that raises a UserError, it stays open and shows it."""

    def __init__(
        self, parent: QWidget, title: str, fields: dict[str, QWidget], act: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self.fields, self._act = fields, act
        self.setWindowTitle(title)
        self.setMinimumWidth(320)
        self.problem = plain_label(wrap=True)
        self.problem.hide()
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        for name, field in fields.items():
            if isinstance(field, QComboBox):
                field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            elif isinstance(field, QAbstractSpinBox) and not form.rowCount():
                field.selectAll()  # so that typing replaces the number, as it does in a text field
            form.addRow(plain_label(name), described(field, name, field.toolTip()))
        form.addRow(self.problem)
        form.addRow(buttons)

    def accept(self) -> None:
        try:
            self._act()
        except UserError as refusal:
            self.problem.setText(f"{refusal}.")
            self.problem.show()
        else:
            super().accept()
