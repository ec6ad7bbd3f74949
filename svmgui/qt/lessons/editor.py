"""Build a lesson from states of the window. It stays open while the teacher sets up each step."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QListWidget, QPlainTextEdit, QWidget

from svmgui.files.disk import write_atomically
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.library import MOST_BYTES, load_lesson
from svmgui.lessons.toml_format import MOST_STEPS, dump_lesson
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import STRETCH, button, column, described, row
from svmgui.scene.text.words import counted, shortened
from svmgui.svm.arrays import Cancelled

FILTERS = ("svmgui lesson (*.toml)", "All files (*)")


class LessonEditor(QDialog):
    changed = Signal()
    played = Signal(Lesson, int)

    def __init__(self, parent: QWidget, current_state: Callable[[], Step]) -> None:
        super().__init__(parent)
        self._current_state = current_state
        self.lesson = self._saved = Lesson("My lesson", ())
        self._path: Path | None = None
        self._deleted: list[tuple[int, Step]] = []
        self.setWindowTitle("Lesson editor[*]")
        self.title = described(QLineEdit(self.lesson.title), "Lesson title")
        self.steps = described(QListWidget(), "Steps")
        self.step_title = described(QLineEdit(), "Step title")
        self.caption = described(
            QPlainTextEdit(tabChangesFocus=True), "Caption", "Markdown, with formulas between $ signs"
        )
        self.caption.setPlaceholderText("Markdown, with formulas such as $\\alpha_i > 0$")
        self.add = button(
            "Add current state",
            "Add the window's points, settings, layers and panel as a step",
            self.add_step,
        )
        self.retake = button(
            "Replace state", "Give this step the window's state; its words stay", self._retake
        )
        self.up = button("Up", "Move the step earlier", lambda: self._move(-1))
        self.down = button("Down", "Move the step later", lambda: self._move(1))
        self.delete = button("Delete", "Delete the step", self._delete)
        self.restore = button("Undelete", "Bring back the step deleted last", self._restore)
        self.play = button("Try it", "Play the lesson from this step", self._play)
        self.save_button = button("Save…", "Save the lesson as one file to hand out", self.save)
        self._lay_out()
        self.title.textEdited.connect(lambda title: self._set(replace(self.lesson, title=title)))
        self.step_title.textEdited.connect(lambda title: self._edit_step(title=title))
        self.caption.textChanged.connect(lambda: self._edit_step(caption=self.caption.toPlainText()))
        self.steps.currentRowChanged.connect(self._show_step)
        self._list(0)

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow("Lesson", self.title)
        form.addRow(
            "Steps",
            row(
                self.steps,
                column(
                    self.add, self.retake, row(self.up, self.down), row(self.delete, self.restore), STRETCH
                ),
            ),
        )
        form.addRow("Step title", self.step_title)
        form.addRow("Caption", self.caption)
        new = button("New", "Start an empty lesson", self._new)
        opening = button("Open…", "Edit a lesson file", self._open)
        close = button("Close", "Hide the editor; the lesson is kept until you quit", self.hide)
        self.setLayout(
            column(form, row(new, opening, self.save_button, STRETCH, self.play, close), margin=12)
        )
        self.resize(520, 400)
        if parent := self.parentWidget():  # over the sidebar, not the plane
            self.move(parent.geometry().bottomRight() - self.rect().bottomRight() - QPoint(8, 40))

    @property
    def _at(self) -> int:
        return self.steps.currentRow()

    @property
    def unsaved(self) -> Lesson | None:
        return self.lesson if self.lesson is not self._saved and self.lesson.steps else None

    def may_discard(self) -> bool:
        return not self.unsaved or dialogs.may_discard(self, f'the lesson "{self.lesson.title}"', self.save)

    def show_lesson(self, lesson: Lesson, saved: bool = True) -> None:
        self._saved, self._deleted = lesson if saved else self._saved, []
        self.title.setText(lesson.title)
        self._set(lesson)
        self._list(0)
        self.show()

    def _set(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.setWindowModified(self.unsaved is not None)
        self.changed.emit()

    def _set_steps(self, steps: list[Step], current: int) -> None:
        self._set(replace(self.lesson, steps=tuple(steps)))
        self._list(current)

    def _list(self, current: int) -> None:
        self.steps.blockSignals(True)
        self.steps.clear()
        self.steps.addItems([_summary(at, step) for at, step in enumerate(self.lesson.steps)])
        self.steps.setCurrentRow(min(current, len(self.lesson.steps) - 1))
        self.steps.blockSignals(False)
        self._show_step()

    def _show_step(self) -> None:
        steps = self.lesson.steps
        step = steps[self._at] if 0 <= self._at < len(steps) else None
        for widget in (self.step_title, self.caption, self.retake, self.delete, self.play, self.save_button):
            widget.setEnabled(step is not None)
        self.up.setEnabled(self._at > 0)
        self.down.setEnabled(0 <= self._at < len(steps) - 1)
        self.add.setEnabled(len(steps) < MOST_STEPS)
        self.restore.setEnabled(bool(self._deleted) and len(steps) < MOST_STEPS)
        self.step_title.setText(step.title if step else "")
        self.caption.blockSignals(True)
        self.caption.setPlainText(step.caption if step else "")
        self.caption.blockSignals(False)

    def _edit_step(self, **changes: object) -> None:
        steps, at = list(self.lesson.steps), self._at
        steps[at] = replace(steps[at], **changes)  # type: ignore[arg-type]
        self._set(replace(self.lesson, steps=tuple(steps)))
        self.steps.item(at).setText(_summary(at, steps[at]))

    def add_step(self) -> None:
        if len(self.lesson.steps) < MOST_STEPS:
            self._set_steps([*self.lesson.steps, self._current_state()], len(self.lesson.steps))
        self.show()
        self.activateWindow()
        self.caption.setFocus()

    def _play(self) -> None:
        self.hide()
        self.played.emit(self.lesson, self._at)

    def _retake(self) -> None:
        state = self._current_state()
        self._edit_step(document=state.document, view=state.view, panel=state.panel, controls=state.controls)

    def _move(self, by: int) -> None:
        steps = list(self.lesson.steps)
        steps.insert(self._at + by, steps.pop(self._at))
        self._set_steps(steps, self._at + by)

    def _delete(self) -> None:
        steps = list(self.lesson.steps)
        self._deleted.append((self._at, steps.pop(self._at)))
        self._set_steps(steps, self._at)

    def _restore(self) -> None:
        steps, (at, step) = list(self.lesson.steps), self._deleted.pop()
        steps.insert(at, step)
        self._set_steps(steps, at)

    def _new(self) -> None:
        if self.may_discard():
            self._path = None
            self.show_lesson(Lesson("My lesson", ()))

    def _open(self) -> None:
        path = dialogs.choose_file(self, "Edit a lesson", FILTERS)
        if path and (lesson := read_lesson(self, str(path))) and self.may_discard():
            self._path = path
            self.show_lesson(lesson)

    def save(self) -> bool:
        path = dialogs.choose_file(
            self, "Save the lesson", FILTERS, self._path.name if self._path else "lesson.toml"
        )
        if path is None:
            return False
        try:
            if len(data := dump_lesson(self.lesson)) > MOST_BYTES:
                raise ValueError(f"A lesson can hold {MOST_BYTES // 2**20} MB. Use fewer points in its steps")
            write_atomically(path, data)
        except ValueError as problem:
            dialogs.complain(self, problem)
            return False
        self._saved, self._path = self.lesson, path
        self._set(self.lesson)
        return True


def _summary(at: int, step: Step) -> str:
    return f"{at + 1}. {shortened(step.title or step.caption or counted(len(step.document), 'point'), 40)}"


def read_lesson(parent: QWidget, name_or_file: str) -> Lesson | None:
    """None, after a message, if it cannot be read."""
    try:
        return dialogs.with_progress(parent, "Reading the lesson…", lambda _: load_lesson(name_or_file))
    except Cancelled:
        return None
    except ValueError as problem:
        dialogs.complain(parent, problem)
        return None
