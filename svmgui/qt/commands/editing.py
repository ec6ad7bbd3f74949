"""The Edit and Data menus' changes to the open document."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from svmgui.document import edits
from svmgui.document.screen import shown_columns
from svmgui.document.typed_numbers import typed_number
from svmgui.errors import UserError
from svmgui.lessons.locks import Lock
from svmgui.qt.plane.reach import label_in_hand
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.storage.clipboard import copy_points, paste_points
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import combo_box
from svmgui.qt.widgets.dialogs import Form, text_field
from svmgui.scene.drawing.symbols import GLYPHS
from svmgui.scene.text.words import counted, shortened
from svmgui.svm.arguments import MAX_KERNEL_POINTS
from svmgui.svm.arrays import Array

_MAX_FIELDS = 13  # a taller form would not fit on a small screen


def _numbers(*fields: QLineEdit) -> list[float]:
    return [typed_number(field.text()) for field in fields]


class Editing:
    """The commands that change points and names, with the forms that they ask through."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace

    @property
    def targets(self) -> Array:
        """The selection; but the point under the mouse, unless several are selected."""
        selection, hover = self._workspace.selection.points, self._workspace.selection.hover
        return np.array(hover) if len(hover) == 1 and len(selection) <= 1 else selection

    def delete(self) -> None:
        self._workspace.editor.apply("Delete", edits.delete(self._workspace.document, self.targets))

    def flip(self) -> None:
        self._workspace.editor.apply("Flip class", edits.flip(self._workspace.document, self.targets))

    def select_all(self) -> None:
        self._workspace.selection.select(np.arange(len(self._workspace.document)))

    def select_next(self, step: int) -> None:
        workspace = self._workspace
        if count := len(workspace.document):
            point = (
                int(workspace.selection.points[0] + step if len(workspace.selection.points) else min(step, 0))
                % count
            )
            workspace.selection.select([point])
            workspace.selection.point_at(point)

    def copy(self) -> bool:
        # An exercise's points could be pasted elsewhere, and solved there.
        return self._workspace.editor.permit(Lock.SOLUTION) and copy_points(self._window, self._workspace)

    def cut(self) -> None:
        workspace = self._workspace
        if self.copy():
            workspace.editor.apply("Cut", edits.delete(workspace.document, workspace.selection.points))

    def paste(self) -> None:
        paste_points(self._window, self._workspace, label_in_hand(self._workspace))

    def relabel(self) -> None:
        workspace, points, label = self._workspace, self._workspace.selection.points, self._class_box()

        def relabel() -> None:
            workspace.editor.apply(
                "Set class", edits.relabel(workspace.document, points, label.currentIndex())
            )

        dialogs.run(
            Form(self._window, f"Class of {counted(len(points), 'point')}", {"Class": label}, relabel)
        )

    def _class_box(self) -> QComboBox:
        names = [(shortened(name), None) for name in self._workspace.document.classes]
        box = combo_box("Class", "The class to give", names)
        box.setCurrentIndex(label_in_hand(self._workspace))
        return box

    def toggle_test(self) -> None:
        document, points = self._workspace.document, self.targets
        held_out = not document.held_out[points].all()
        self._workspace.editor.apply(
            "Mark as test" if held_out else "Mark as training", edits.mark_test(document, points, held_out)
        )

    def weigh(self) -> None:
        workspace, points = self._workspace, self.targets
        if not len(points):
            workspace.told.emit("Select the points to weigh.")
            return
        weight = text_field(f"{workspace.document.point_weights[points[0]]:g}")
        weight.setToolTip("A weight of 2 doubles the price of the point's slack, and 0 leaves it out")

        def weigh() -> None:
            workspace.editor.apply(
                "Set point weight", edits.weigh(workspace.document, points, _numbers(weight))
            )

        dialogs.run(
            Form(self._window, f"Weight of {counted(len(points), 'point')}", {"Point weight": weight}, weigh)
        )

    @property
    def typed_columns(self) -> tuple[int, ...]:
        """Those that a form asks for: the ones on the axes, or else the model's, if they are few."""
        document = self._workspace.document
        few = document.chosen if document.input_columns and len(document.chosen) <= _MAX_FIELDS else ()
        return shown_columns(document, self._workspace.screen) or few

    def _column_fields(self, text: str) -> dict[str, QLineEdit]:
        names = [shortened(self._workspace.document.column_names[column]) for column in self.typed_columns]
        distinct = len({*names, "Class"}) > len(names)
        return {name if distinct else f"{at}. {name}": text_field(text) for at, name in enumerate(names, 1)}

    def add_typed_point(self) -> None:
        workspace, document, numbers = self._workspace, self._workspace.document, self._column_fields("0")
        label = self._class_box()

        def add() -> None:
            added = edits.add(document, _numbers(*numbers.values()), label.currentIndex(), self.typed_columns)
            workspace.editor.apply("Add point", added, reveals=True)

        fields: dict[str, QWidget] = dict(numbers)
        if document.class_names:
            fields["Class"] = label
        dialogs.run(Form(self._window, "Add a point", fields, add))

    def move_by(self) -> None:
        workspace, steps, selection = (
            self._workspace,
            self._column_fields("0"),
            self._workspace.selection.points,
        )
        points = selection if len(selection) else np.arange(len(workspace.document))

        def move() -> None:
            moved = edits.shift(workspace.document, points, _numbers(*steps.values()), self.typed_columns)
            workspace.editor.apply("Move points", moved, reveals=True)

        dialogs.run(Form(self._window, f"Move {counted(len(points), 'point')} by", dict(steps), move))

    def rename(self) -> None:
        workspace, document = self._workspace, self._workspace.document
        columns = shown_columns(document, workspace.screen) or ()
        axes = {
            title: text_field(document.column_names[at])
            for title, at in zip(("Horizontal axis", "Vertical axis"), columns, strict=False)
        }
        classes = {
            f"Class {GLYPHS[label]}": text_field(name) for label, name in enumerate(document.class_names)
        }

        def rename() -> None:
            titles, names = ([field.text().strip() for field in part.values()] for part in (axes, classes))
            if not all(titles + names) or len(set(names)) < len(names):
                raise UserError("Each needs a name, and the classes need different ones")
            given = dict(zip(columns, titles, strict=True))
            every = tuple(given.get(column, name) for column, name in enumerate(document.column_names))
            workspace.editor.apply(
                "Rename", replace(document, column_names=every, classes=tuple(names) or document.classes)
            )

        dialogs.run(Form(self._window, "Axis and class names", {**axes, **classes}, rename))

    def sample(self) -> None:
        workspace, count = self._workspace, len(self._workspace.document)
        size = QSpinBox(minimum=1, maximum=max(count, 1), value=min(count // 2, MAX_KERNEL_POINTS))

        def keep() -> None:
            workspace.editor.apply("Random sample", edits.sample(workspace.document, size.value()))

        dialogs.run(Form(self._window, "Random sample", {"Points to keep": size}, keep))
