"""The Edit and Data menus' changes to the open document."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QApplication, QDoubleSpinBox, QLineEdit, QSpinBox, QWidget

from svmgui.document import datasets, edits
from svmgui.document.model import Document
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import combo_box
from svmgui.qt.widgets.dialogs import Form, text_field
from svmgui.qt.widgets.typed import typed_number
from svmgui.scene.text.words import KERNEL_TITLES, counted, shortened
from svmgui.svm.arguments import MOST_KERNEL_POINTS, MOST_POINTS
from svmgui.svm.arrays import Array, Cancelled


def _numbers(*fields: QLineEdit) -> list[float]:
    return [typed_number(field.text()) for field in fields]


class Editing:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace

    @property
    def targets(self) -> Array:
        """The selection; but the point under the mouse, unless several are selected."""
        selection, hover = self._workspace.pointing.selection, self._workspace.pointing.hover
        return np.array(hover) if len(hover) == 1 and len(selection) <= 1 else selection

    def delete(self) -> None:
        self._workspace.editor.apply("Delete", edits.delete(self._workspace.document, self.targets))

    def flip(self) -> None:
        self._workspace.editor.apply("Flip class", edits.flip(self._workspace.document, self.targets))

    def select_all(self) -> None:
        self._workspace.pointing.select(np.arange(len(self._workspace.document)))

    def select_next(self, step: int) -> None:
        workspace = self._workspace
        if count := len(workspace.document):
            point = (
                int(
                    workspace.pointing.selection[0] + step
                    if len(workspace.pointing.selection)
                    else min(step, 0)
                )
                % count
            )
            workspace.pointing.select([point])
            workspace.pointing.point_at(point)

    def copy(self) -> bool:
        from svmgui.files.writers.spreadsheet import points_text

        document, selection = self._workspace.document, self._workspace.pointing.selection
        copied = edits.keep(document, selection) if len(selection) else document
        try:
            text = dialogs.with_progress(
                self._window, "Copying…", lambda _: points_text(copied, delimiter="\t")
            )
        except Cancelled:
            return False
        QApplication.clipboard().setText(text)
        self._workspace.told.emit(f"Copied {counted(len(copied), 'point')}.")
        return True

    def cut(self) -> None:
        workspace = self._workspace
        if self.copy():
            workspace.editor.apply("Cut", edits.delete(workspace.document, workspace.pointing.selection))

    def paste(self) -> None:
        from svmgui.files.writers.spreadsheet import pasted_points

        workspace, text = self._workspace, QApplication.clipboard().text()
        document, sign = workspace.document, workspace.hand.sign
        try:
            points = dialogs.with_progress(
                self._window, "Pasting…", lambda _: pasted_points(text, document, sign)
            )
            pasted = edits.add_signed(document, points.X, points.y)
        except Cancelled:
            return
        except ValueError as problem:
            workspace.warned.emit(f"The clipboard was not pasted: {problem}.")
            return
        if not len(document) and points.label:
            pasted = replace(pasted, classes=points.document().classes)
        workspace.editor.apply("Paste", pasted, reveals=True)
        workspace.pointing.select(np.arange(len(document), len(pasted)))
        workspace.warned.emit(points.remarks)

    def add_typed_point(self) -> None:
        workspace, first, second = self._workspace, text_field("0"), text_field("0")
        names = [(shortened(workspace.document.classes[sign < 0]), sign) for sign in (1, -1)]
        sign = combo_box("Class", "The new point's class", names)
        sign.setCurrentIndex(sign.findData(workspace.hand.sign))

        def add() -> None:
            document = edits.add_signed(workspace.document, _numbers(first, second), sign.currentData())
            workspace.editor.apply("Add point", document, reveals=True)

        dialogs.run(Form(self._window, "Add a point", {"x₁": first, "x₂": second, "Class": sign}, add))

    def move_by(self) -> None:
        workspace, right, up = self._workspace, text_field("0"), text_field("0")
        points = (
            workspace.pointing.selection
            if len(workspace.pointing.selection)
            else np.arange(len(workspace.document))
        )

        def move() -> None:
            workspace.editor.apply(
                "Move points", edits.shift(workspace.document, points, _numbers(right, up)), reveals=True
            )

        dialogs.run(
            Form(
                self._window, f"Move {counted(len(points), 'point')}", {"Right by": right, "Up by": up}, move
            )
        )

    def rename(self) -> None:
        workspace, document = self._workspace, self._workspace.document
        titles = ("Horizontal axis", "Vertical axis", "Class +1", "Class −1")
        fields = [text_field(name) for name in (*document.axes, *document.classes)]

        def rename() -> None:
            across, up, positive, negative = (field.text().strip() for field in fields)
            if not (across and up and positive and negative) or positive == negative:
                raise ValueError("Each needs a name, and the two classes need different ones")
            workspace.editor.apply(
                "Rename", replace(document, axes=(across, up), classes=(positive, negative))
            )

        dialogs.run(Form(self._window, "Names", dict(zip(titles, fields, strict=True)), rename))

    def standardize(self) -> None:
        self._workspace.editor.apply("Standardize", edits.standardize(self._workspace.document), reveals=True)

    def sample(self) -> None:
        workspace, count = self._workspace, len(self._workspace.document)
        size = QSpinBox(minimum=1, maximum=max(count, 1), value=min(count // 2, MOST_KERNEL_POINTS))

        def keep() -> None:
            workspace.editor.apply("Random sample", edits.sample(workspace.document, size.value()))

        dialogs.run(Form(self._window, "Random sample", {"Points to keep": size}, keep))

    def ask_for_shape(self, name: str) -> Document | None:
        size = QSpinBox(minimum=2, maximum=MOST_POINTS, value=100, singleStep=20)
        noise = QDoubleSpinBox(maximum=10, singleStep=0.05, value=datasets.SHAPES[name].noise)
        seed = QSpinBox(maximum=999_999)
        noise.setToolTip("The standard deviation added to each coordinate")
        seed.setToolTip("The same seed gives the same points")
        shape, present = datasets.SHAPES[name], self._workspace.document.settings
        suited = (f"One that suits it: {KERNEL_TITLES[shape.settings.kernel]}", None)
        model = combo_box("Model", "The settings to start with", [suited, ("Keep the present one", None)])
        fields: dict[str, QWidget] = {"Points": size, "Noise": noise, "Seed": seed, "Model": model}
        if not dialogs.run(Form(self._window, shape.title, fields, lambda: None)):
            return None
        document = datasets.generate(name, size.value(), noise.value(), seed.value())
        return replace(document, settings=present) if model.currentIndex() else document
