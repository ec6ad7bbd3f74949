"""The File menu's exports."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from svmgui.document.solution import Solution, solve
from svmgui.errors import UserError
from svmgui.lessons.locks import Lock
from svmgui.qt.render.export import HEIGHT, SCALES, WIDTH, exporting, printout_image
from svmgui.qt.render.gif import gif_steps
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.storage.file_actions import FileActions
from svmgui.qt.storage.recording import MAX_SECONDS, DragRecorder
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import check_box, combo_box
from svmgui.qt.widgets.range_fields import RangeFields
from svmgui.qt.widgets.typed import NumberBox
from svmgui.scene.drawing.theme import THEMES, Theme
from svmgui.scene.views.evaluation.animation import MAX_FRAMES, SWEEP_FRAMES, Shot, sweep
from svmgui.scene.views.evaluation.ranges import curve_range, ranges_in
from svmgui.scene.views.honesty import is_hidden
from svmgui.scene.views.printing import printing
from svmgui.scene.views.registry import VIEWS
from svmgui.scene.views.view import Scene, View
from svmgui.svm.arrays import Cancelled
from svmgui.svm.progress import Result, Work


def _colours() -> QComboBox:
    return combo_box("Colours", "The figure's theme", [(theme.title, name) for name, theme in THEMES.items()])


class Exporting:
    """The commands that write a figure, a recording, data or a script."""

    def __init__(self, window: QWidget, workspace: Workspace, file_actions: FileActions) -> None:
        self._window, self._workspace, self._file_actions = window, workspace, file_actions
        self.recorder = DragRecorder(workspace.editor)
        self.recorder.recorded.connect(self._save_drag)
        self.recorder.switched.connect(workspace.state_changed)
        full = f"The recording is full: it holds {MAX_SECONDS} seconds of movement."
        self.recorder.full.connect(partial(workspace.told.emit, full))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Cancelled:
            pass
        except UserError as problem:
            dialogs.complain(self._window, f"Nothing was exported: {problem}")

    def _solution(self) -> Solution:
        document, start = self._workspace.document, self._workspace.solution
        solution = dialogs.with_progress(self._window, "Solving…", partial(solve, document, start))
        return solution.focused(self._workspace.screen.focus)

    def _draw(self, theme: Theme, work: Callable[[Scene], Work[Result]]) -> Result:
        """Do this work on the scene as it is now, with a progress bar if it is slow."""
        scene = Scene(self._solution(), self._workspace.screen, theme, self._workspace.display.extras)
        return dialogs.with_progress_bar(
            self._window, "Drawing…", lambda checkpoint: work(replace(scene, checkpoint=checkpoint))
        )

    def _choose_path(self, kind: str, ending: str) -> Path | None:
        name = Path(self._workspace.editor.session.name).stem
        name += "-points" if ending == ".csv" else ""
        return dialogs.choose_file(self._window, f"Export {kind}", [f"{kind} (*{ending})"], name + ending)

    def _views(self) -> list[View[Any]]:
        """Those that apply, and that give no hidden solution away."""
        document, screen = self._workspace.document, self._workspace.screen
        return [view for view in VIEWS.values() if view.applies(document) and not is_hidden(view, screen)]

    def figure(self) -> None:
        from svmgui.files.writers.exports import FIGURE_ENDINGS

        views, theme = self._views(), _colours()
        view = combo_box(
            "View", "Which figure", [(each.title_for(self._workspace.document), each.name) for each in views]
        )
        kind = combo_box(
            "Format", "SVG and PDF are vector formats", [(end[1:].upper(), end) for end in FIGURE_ENDINGS]
        )
        scale = NumberBox(2, *SCALES, suffix=f" × ({WIDTH} × {HEIGHT})")
        kind.currentIndexChanged.connect(lambda: scale.setEnabled(kind.currentData() == ".png"))
        caption = check_box(
            "The model's settings", "Write the method, the kernel and the parameters above it", bool
        )
        fields = {"View": view, "Format": kind, "Colours": theme, "Size": scale, "Caption": caption}
        if not dialogs.run(dialogs.Form(self._window, "Export a figure", dict(fields), lambda: None)):
            return
        chosen, ending, colours = views[view.currentIndex()], kind.currentData(), THEMES[theme.currentData()]
        captioned, size = caption.isChecked(), scale.value()
        if path := self._choose_path(ending[1:].upper(), ending):
            ending = path.suffix.lower() if path.suffix.lower() in FIGURE_ENDINGS else ending
            with self._reporting():
                self._file_actions.write(
                    path, self._draw(colours, lambda scene: exporting(chosen, scene, ending, size, captioned))
                )

    def copy_picture(self) -> None:
        theme = replace(self._workspace.theme, scale=1.0)

        def picture(scene: Scene) -> Work[QImage]:
            plane = yield from printing(VIEWS["plane"], scene)
            return printout_image(plane, theme, 2, scene.checkpoint)

        with self._reporting():
            image = self._draw(theme, picture)
            QApplication.clipboard().setImage(image)
            self._workspace.told.emit("Copied the picture.")

    def record_sweep(self) -> None:
        document, evaluation = self._workspace.document, self._workspace.screen.evaluation
        shots: list[Shot] = []
        span = RangeFields(ranges_in(evaluation, document), curve_range(evaluation, document))
        theme = _colours()
        frames = NumberBox(SWEEP_FRAMES, 2, MAX_FRAMES, whole=True, suffix=f" (at most {MAX_FRAMES})")
        fields = {
            "Parameter": span.name,
            "From": span.low,
            "To": span.high,
            "Frames": frames,
            "Colours": theme,
        }

        def plan_shots() -> None:
            shots.extend(sweep(document, span.range, int(frames.value())))

        if dialogs.run(dialogs.Form(self._window, "Record a sweep", dict(fields), plan_shots)):
            self._save_gif(shots, THEMES[theme.currentData()])

    def record_drag(self) -> None:
        """Arm the recorder, or disarm it."""
        self.recorder.arm(not self.recorder.armed)
        started = (
            f"Recording your next drag of a point or a slider, for up to {MAX_SECONDS} seconds of movement."
        )
        self._workspace.told.emit(started if self.recorder.armed else "Not recording.")

    def _save_drag(self, shots: list[Shot]) -> None:
        self._save_gif(shots, replace(self._workspace.theme, scale=1.0))

    def _save_gif(self, shots: list[Shot], theme: Theme) -> None:
        if path := self._choose_path("GIF", ".gif"):
            with self._reporting():
                self._file_actions.write(path, self._draw(theme, lambda scene: gif_steps(scene, shots)))

    def data(self, kind: str, ending: str, with_results: bool = False) -> None:
        from svmgui.files.writers.exports import dump_data
        from svmgui.files.writers.libsvm import libsvm_remarks

        with self._reporting():
            document, screen = self._workspace.document, self._workspace.screen
            results = self._results() if with_results else None
            saved = self._save(kind, ending, lambda: dump_data(ending.lower(), document, screen, results))
            if saved and ending == ".libsvm":
                self._workspace.warned.emit(libsvm_remarks(document))

    def script(self, kind: str, ending: str, library: str = "quadprog") -> None:
        from svmgui.files.writers.scripts import dump_script

        with self._reporting():
            solution = self._results()
            self._save(kind, ending, lambda: dump_script(solution.document, ending[1:], library, solution))

    def _results(self) -> Solution:
        if self._workspace.editor.locked(Lock.SOLUTION):
            raise UserError("this step of the lesson keeps the solution hidden")
        return self._solution()

    def _save(self, kind: str, ending: str, dump: Callable[[], bytes]) -> bool:
        data = dialogs.with_progress(self._window, "Exporting…", lambda _: dump())
        path = self._choose_path(kind, ending)
        return path is not None and self._file_actions.write(path, data)
