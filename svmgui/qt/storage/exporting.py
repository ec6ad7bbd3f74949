"""The File menu's exports."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDoubleSpinBox, QWidget

from svmgui.document.solution import Solution, solve
from svmgui.qt.render.export import HEIGHT, SCALES, WIDTH, figure_bytes, figure_image
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.storage.filing import Filing
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import combo_box
from svmgui.scene.drawing.theme import THEMES, Theme
from svmgui.scene.views.kind import Drawing, Scene
from svmgui.scene.views.table import VIEWS
from svmgui.svm.arrays import Cancelled


class Exporting:
    def __init__(self, window: QWidget, workspace: Workspace, filing: Filing) -> None:
        self._window, self._workspace, self._filing = window, workspace, filing

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Cancelled:
            pass
        except ValueError as problem:
            dialogs.complain(self._window, f"Nothing was exported: {problem}")

    def _solution(self) -> Solution:
        document, start = self._workspace.document, self._workspace.solution
        return dialogs.with_progress(
            self._window, "Solving…", lambda checkpoint: solve(document, start, checkpoint)
        )

    def _drawing(self, name: str, theme: Theme) -> Drawing:
        solution, workspace = self._solution(), self._workspace
        state = (solution, workspace.view, theme, workspace.display.extras, workspace.display.camera)
        return dialogs.with_progress(
            self._window, "Drawing…", lambda checkpoint: VIEWS[name].prepare(Scene(*state, checkpoint))
        )

    def _choose_path(self, kind: str, ending: str) -> Path | None:
        name = Path(self._workspace.editor.session.name).stem
        name += "-points" if ending == ".csv" else ""
        return dialogs.choose_file(self._window, f"Export {kind}", [f"{kind} (*{ending})"], name + ending)

    def figure(self) -> None:
        from svmgui.files.writers.exports import FIGURE_ENDINGS

        view = combo_box("View", "Which figure", [(kind.title, name) for name, kind in VIEWS.items()])
        kind = combo_box(
            "Format", "SVG and PDF are vector formats", [(end[1:].upper(), end) for end in FIGURE_ENDINGS]
        )
        theme = combo_box(
            "Colours", "The figure's theme", [(theme.title, name) for name, theme in THEMES.items()]
        )
        scale = QDoubleSpinBox(
            minimum=SCALES[0], maximum=SCALES[1], value=2, decimals=1, suffix=f" × ({WIDTH} × {HEIGHT})"
        )
        kind.currentIndexChanged.connect(lambda: scale.setEnabled(kind.currentData() == ".png"))
        fields: dict[str, QWidget] = {"View": view, "Format": kind, "Colours": theme, "Size": scale}
        if not dialogs.run(dialogs.Form(self._window, "Export a figure", fields, lambda: None)):
            return
        name = view.currentData()
        ending = kind.currentData()
        colours = THEMES[theme.currentData()]
        size = scale.value()
        if path := self._choose_path(ending[1:].upper(), ending):
            ending = path.suffix.lower() if path.suffix.lower() in FIGURE_ENDINGS else ending
            with self._reporting():
                drawing = self._drawing(name, colours)
                data = dialogs.with_progress(
                    self._window, "Drawing…", lambda _: figure_bytes(drawing, colours, ending, size)
                )
                self._filing.write(path, data)

    def copy_picture(self) -> None:
        theme = replace(self._workspace.theme, scale=1.0)
        with self._reporting():
            drawing = self._drawing("plane", theme)
            image = dialogs.with_progress(self._window, "Drawing…", lambda _: figure_image(drawing, theme, 2))
            QApplication.clipboard().setImage(image)
            self._workspace.told.emit("Copied the picture.")

    def data(self, kind: str, ending: str, with_results: bool = False) -> None:
        from svmgui.files.writers.exports import dump_data

        with self._reporting():
            document, view = self._workspace.document, self._workspace.view
            results = self._solution() if with_results else None
            data = dialogs.with_progress(
                self._window, "Exporting…", lambda _: dump_data(ending.lower(), document, view, results)
            )
            if path := self._choose_path(kind, ending):
                self._filing.write(path, data)
