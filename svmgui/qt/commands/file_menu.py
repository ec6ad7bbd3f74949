"""The File menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from svmgui.lessons.locks import Lock
from svmgui.qt.commands.actions import Command, Entries, Menu
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.storage.file_actions import FileActions, recent_files

if TYPE_CHECKING:
    from svmgui.qt.storage.exporting import Exporting

_UNLOCKED = "the solution, which this step of the lesson hides"


def file_menu(
    window: QWidget, workspace: Workspace, file_actions: FileActions, quit: Callable[[], None]
) -> Menu:
    @cache
    def exporting() -> "Exporting":
        """On first use, since it loads every view."""
        from svmgui.qt.storage.exporting import Exporting

        return Exporting(window, workspace, file_actions)

    def recent() -> Entries:
        files = [
            Command(path.name.replace("&", "&&"), str(path), partial(file_actions.open, path))
            for path in recent_files()
        ]
        return files or [Command("None yet", "", lambda: None, enabled=lambda: False)]

    def unlocked() -> bool:
        return not workspace.editor.locked(Lock.SOLUTION)

    def data(text: str, tip: str, kind: str, ending: str, with_results: bool = False) -> Command:
        return Command(text, tip, lambda: exporting().data(kind, ending, with_results))

    def script(text: str, how: str, *kind: str) -> Command:
        return Command(
            text, f"Export a script that solves this problem {how}", lambda: exporting().script(*kind)
        )

    exports = [
        Command(
            "&Figure…",
            "Export a figure as PNG, SVG or PDF",
            lambda: exporting().figure(),
            "Ctrl+E",
            keywords=("export", "image", "picture", "screenshot", "print"),
        ),
        None,
        data("&CSV…", "Export the points as a table", "CSV", ".csv"),
        data(
            "CSV with r&esults…",
            "Export the points with α, ξ, f(x) and role",
            "CSV",
            ".csv",
            with_results=True,
        ),
        data("&LIBSVM text…", "Export the points for svm-train", "LIBSVM text", ".libsvm"),
        None,
        script("&Python script…", "with quadprog", "Python script", ".py"),
        script("&R script…", "with solve.QP", "R script", ".R"),
        script("sci&kit-learn script…", "with scikit-learn", "scikit-learn script", ".py", "sklearn"),
        None,
        Command(
            "Record a s&weep…",
            "Sweep a parameter, and save it as a GIF",
            lambda: exporting().record_sweep(),
            keywords=("animation", "movie"),
        ),
        Command(
            "Record the next &drag",
            "Save your next drag of a point or a slider as a GIF",
            lambda: exporting().record_drag(),
            checked=lambda: exporting.cache_info().currsize > 0 and exporting().recorder.armed,
            keywords=("animation", "movie"),
        ),
    ]
    entries: Entries = [
        Command("&New", "Start with no points", file_actions.new, "Ctrl+N", keywords=("clear", "empty")),
        Command(
            "&Open…",
            "Open a saved document or a table",
            file_actions.choose_and_open,
            "Ctrl+O",
            keywords=("import", "load", "CSV", "Excel", "ARFF", "LIBSVM", "MATLAB"),
        ),
        Menu("Open &recent", recent),
        Command(
            "Choose &columns…",
            "Try other columns of the imported file",
            file_actions.choose_columns,
            "Ctrl+I",
            enabled=lambda: workspace.editor.session.imported is not None,
            keywords=("target", "label column"),
            needs="a table that was opened from a file",
        ),
        Command(
            "Open a &test set…",
            "Add a second file's rows as test points",
            file_actions.importing.open_test_set,
            enabled=lambda: len(workspace.document) > 0 and not workspace.editor.locked(Lock.POINTS),
            keywords=("validation set",),
            needs="points that may be changed",
        ),
        Command(
            "Predict new ro&ws…",
            "Show and save the model's predictions for the rows of another file",
            file_actions.predicting.choose_and_predict,
            enabled=lambda: len(workspace.document) > 0 and not workspace.editor.locked(Lock.SOLUTION),
            keywords=("classify", "unlabelled", "no labels", "apply the model"),
            needs="points, and a solution that may be shown",
        ),
        None,
        Command(
            "&Save",
            "Save the points, the settings and all that is on the screen",
            file_actions.save,
            "Ctrl+S",
        ),
        Command(
            "Save &as…", "Save under another name", partial(file_actions.save, choose=True), "Ctrl+Shift+S"
        ),
        Menu("&Export", [each and replace(each, enabled=unlocked, needs=_UNLOCKED) for each in exports]),
        Command(
            "Copy &picture",
            "Copy the picture to the clipboard",
            lambda: exporting().copy_picture(),
            "Ctrl+Shift+C",
            enabled=unlocked,
            keywords=("screenshot", "image"),
            needs=_UNLOCKED,
        ),
        None,
        Command("&Quit", "Quit svmgui", quit, "Ctrl+Q", keywords=("exit",)),
    ]
    return Menu("&File", entries)
